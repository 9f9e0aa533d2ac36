"""Each level has one home, and nothing done to one level changes another."""

from contextlib import suppress

import pytest

from tests.maze.helpers import drawn
from tests.store.test_packs import CAVES, titles
from tui_games import InputError
from tui_games.core import progress
from tui_games.maze.campaign import CAMPAIGN, CAMPAIGN_PACK, bundled_level
from tui_games.maze.formats.draft import Draft
from tui_games.maze.formats.packs import (
    MAX_LEVELS,
    Pack,
    PackLevel,
    own_levels,
    parse_pack,
    read_pack,
)
from tui_games.play import my_levels
from tui_games.play.level_list import starting_points
from tui_games.play.my_levels import (
    join_pack,
    open_named,
    save_level,
    warning_on_joining,
    warning_on_saving,
)
from tui_games.play.my_packs import keep_pack, new_pack, pack_of
from tui_games.play.pack_file import as_one_file
from tui_games.store.drafts import new_level
from tui_games.store.store import Store


def level(title, picture="P.$"):
    return new_level(Draft.of(drawn(picture, title=title)))


def redrawn(work, title):
    """Give a level a title, and a map that depends on the title."""
    picture = f"P{'.' * (sum(title.encode()) % 50)}$"
    return work._replace(draft=level(title, picture).draft, changed=True)


def files(store):
    return {path: path.read_bytes() for path in store.levels.rglob("*") if path.is_file()}


def test_a_redrawn_level_added_as_a_new_one_leaves_the_first_alone(store, make_pack):
    pack = make_pack("One")
    two = join_pack(store, redrawn(open_named(store, "abc:1"), "Two"), pack)
    save_level(store, redrawn(two, "Two again"))
    assert titles(read_pack(pack.path)) == ["One", "Two again"]


def test_a_saved_level_moves_into_a_pack_and_is_edited_there(store, make_pack):
    pack = make_pack("A", "B")
    work = save_level(store, level("Contents"))
    assert warning_on_joining(store, work, pack) is None
    moved = join_pack(store, work, pack)
    assert (own_levels(store.levels), moved.name) == ([], "abc: Contents")
    assert warning_on_saving(redrawn(moved, "A")) is None
    save_level(store, redrawn(moved, "A"))
    assert titles(read_pack(pack.path)) == ["A", "B", "A"]


def test_saving_one_of_two_levels_with_the_same_text_leaves_the_other_alone(store, make_pack):
    pack = make_pack("First", "Twin", "Twin")
    save_level(store, redrawn(open_named(store, "abc:3"), "Redrawn"))
    assert titles(read_pack(pack.path)) == ["First", "Twin", "Redrawn"]


def test_a_level_that_is_added_to_another_pack_stays_in_its_own_too(store, make_pack):
    pack = make_pack("A", "B")
    copy = join_pack(store, open_named(store, "abc:2"), new_pack(store, "Other", ""))
    save_level(store, redrawn(copy, "New B"))
    assert (titles(read_pack(pack.path)), titles(pack_of(store, copy))) == (["A", "B"], ["New B"])


def test_a_pack_refuses_a_drawing_that_it_has_already(store, make_pack):
    pack = make_pack("A", "B")  # Written by hand, with the same map twice.
    other = join_pack(store, level("C", "P..$"), pack)
    before = files(store)
    with pytest.raises(InputError, match="abc has this drawing already, as “C”"):
        join_pack(store, other, pack)
    with pytest.raises(InputError, match="already, as “A”"):
        save_level(store, other._replace(draft=level("C", "P$").draft))
    assert files(store) == before
    second = open_named(store, "abc:2")
    save_level(store, second._replace(draft=second.draft._replace(title="Renamed")))
    assert titles(read_pack(pack.path)) == ["A", "Renamed", "C"]


@pytest.mark.parametrize("name", ["abc", "ABC", "campaign"])
def test_a_second_pack_of_the_same_name_is_refused(store, make_pack, name):
    pack = make_pack("A")
    with pytest.raises(InputError, match="already have a pack called"):
        new_pack(store, name, "")
    with pytest.raises(InputError, match="already have a pack called"):
        keep_pack(store, pack._replace(name=name))


def test_packs_that_are_given_no_name_are_numbered(store):
    joined = [join_pack(store, level("A"), new_pack(store, "", "")) for _ in range(2)]
    assert [work.pack for work in joined] == ["My pack", "My pack 2"]


def test_moving_a_changed_level_asks_first(store):
    work = redrawn(save_level(store, level("One")), "Two")
    assert "that you last saved" in warning_on_joining(store, work, new_pack(store, "", ""))


def test_a_file_outside_my_levels_is_never_deleted(store, tmp_path):
    (path := tmp_path / "spiral.txt").write_text("P$")
    moved = join_pack(store, open_named(store, str(path)), new_pack(store, "", ""))
    assert (path.read_text(), moved.name) == ("P$", "My pack: Spiral")


def test_the_next_level_joins_its_pack_when_it_is_saved_even_after_quitting(store, make_pack):
    pack = make_pack("A")
    name, opener = starting_points(store, open_named(store, "abc:1"))[0]
    assert name == "The next level of abc"
    with pytest.raises(InputError, match="Only a level that can be played"):
        save_level(store, opener())
    store.drafts.keep(redrawn(opener(), "B"))
    store.writer.flush()
    assert titles(read_pack(pack.path)) == ["A"]
    save_level(store, open_named(Store(), None))
    assert titles(read_pack(pack.path)) == ["A", "B"]


def test_a_draft_follows_its_level_when_an_earlier_one_leaves(store, make_pack):
    pack = make_pack("A", "B", "C")
    store.drafts.keep(redrawn(open_named(store, "abc:2"), "New B"))
    store.writer.flush()
    if pack.path.is_dir():
        pack.entries[0].path.unlink()
        (pack.path / "contents").unlink(missing_ok=True)
    else:
        pack.path.write_text(pack.path.read_text().replace("title: A\nP$\n---\n", ""))
    assert open_named(Store(), "abc:2").draft.title == "C"
    save_level(store, open_named(Store(), "abc:1"))
    assert titles(read_pack(pack.path)) == ["New B", "C"]


def test_saving_in_one_file_changes_nothing_else_and_never_another_level(store, tmp_path):
    (path := tmp_path / "caves.txt").write_text(CAVES.replace("title:", "// Start\ntitle:"))
    first, last = (open_named(store, f"{path}:{place}") for place in (1, 4))
    save_level(store, redrawn(first, "In"))
    save_level(store, redrawn(last, "Out"))
    text = path.read_text()
    assert text.startswith("pack: The caves\nauthor: Jo\n// Start\ntitle: In\n")
    assert ("P.X$\n---\nP..\n" in text, "1 4" in text) == (True, False)
    assert "added at the end" in warning_on_saving(first)
    save_level(store, redrawn(first, "Stale"))
    assert titles(read_pack(path)) == ["In", "Out", "Stale"]


def test_a_level_past_the_limit_is_refused_before_anything_is_written(store, make_pack):
    pack = make_pack(*range(MAX_LEVELS))
    work = save_level(store, level("Extra"))
    before = files(store)
    with pytest.raises(InputError, match="at most 1,000 levels"):
        join_pack(store, work, pack)
    assert files(store) == before


def test_too_many_dropped_files_are_not_kept(store, tmp_path):
    entries = (PackLevel("a", tmp_path / "a"),) * (MAX_LEVELS + 1)
    with pytest.raises(InputError, match="at most 1,000 levels"):
        keep_pack(store, Pack("Many", "", tmp_path, entries))


@pytest.mark.parametrize("cancelled", [True, False])
def test_a_pack_is_kept_whole_or_not_at_all(store, tmp_path, cancelled):
    pack = parse_pack(CAVES, tmp_path / "caves")

    def half_way(fraction):
        if fraction == 0.5 and cancelled:
            raise KeyboardInterrupt
        if fraction == 0.5:  # It is pasted again while the first copy is being written.
            with progress.listening(lambda _: None):
                keep_pack(store, pack)

    with progress.listening(half_way), suppress(KeyboardInterrupt):
        keep_pack(store, pack)
    sizes = [len(read_pack(path).entries) for path in store.levels.iterdir()]
    assert sizes == ([] if cancelled else [4, 4])


def test_the_editor_lists_a_packs_levels_by_their_titles(store, make_pack):
    make_pack("Don't look down!")
    assert "abc: Don't look down!" in dict(starting_points(store, level("")))


def test_a_folders_first_level_may_hold_the_packs_name(store):
    (folder := store.levels / "abc").mkdir(parents=True)
    (folder / "1.txt").write_text("pack: Named\nP$")
    (folder / "2.txt").write_text("P.$")
    save_level(store, redrawn(open_named(store, "abc:1"), "A"))
    assert (read_pack(folder).name, titles(read_pack(folder))) == ("Named", ["A", "Level 2"])


def test_a_pack_saved_as_one_file_is_the_same_pack(tmp_path):
    name, text = as_one_file(CAMPAIGN_PACK)
    assert [Draft.of(level) for _, level in parse_pack(text, tmp_path / name).playable()] == [
        Draft.of(bundled_level(name)) for name in CAMPAIGN
    ]
    with pytest.raises(InputError, match="Level 2 cannot be played: line 6"):
        as_one_file(parse_pack(CAVES, tmp_path))


@pytest.mark.parametrize(
    ("encoding", "asks"),
    [("cp1251", True), ("shift_jis", True), ("utf-8", False), ("utf-16", False)],
)
def test_text_that_may_be_misread_is_never_written_back_unasked(store, tmp_path, encoding, asks):
    text = "title: Пещера\n****\n*P$*\n****\n"
    (alone := tmp_path / "alone.txt").write_text(text, encoding)
    (both := tmp_path / "both.txt").write_text(f"{text}---\n****\n*$P*\n****\n", encoding)
    (folder := tmp_path / "folder").mkdir()
    (folder / "a.txt").write_text("P$")
    (folder / "contents").write_text("- a: Пещера", encoding)
    warnings = [warning_on_saving(open_named(store, name)) for name in (str(alone), f"{both}:2")]
    for pack in map(read_pack, (both, folder)):
        warnings.append(warning_on_saving(my_levels.next_level(pack)))
        warnings.append(warning_on_joining(store, level("New"), pack))
    assert ["not in UTF-8" in (warning or "") for warning in warnings] == [asks] * 6
