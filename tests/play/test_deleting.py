"""Deleting the player's own levels and packs takes only what was asked for."""

import os

import pytest

from tests.play.test_my_levels import files, level, redrawn
from tests.store.test_packs import CAVES, titles
from tui_games import InputError
from tui_games.core.moves import Move
from tui_games.maze.formats.packs import own_levels, own_packs, read_pack
from tui_games.play.level_list import list_chapters
from tui_games.play.my_levels import open_named, save_level
from tui_games.play.outcomes import Dealt
from tui_games.play.owners import Owners
from tui_games.store.store import Store


def own_rows(store):
    return [row for chapter in list_chapters(store) for row in chapter.rows if row.deletions]


def parts_of(pack):
    """Return each level's text, and its map if it can be played."""
    maps = {entry.name: level.grid for entry, level in pack.playable()}
    return [(entry.text().strip("-\n"), maps.get(entry.name)) for entry in pack.entries]


@pytest.mark.parametrize("place", range(3))
def test_one_level_leaves_a_pack_with_its_draft(store, make_pack, place):
    names = ["A", "B", "C"]
    pack = make_pack(*names)
    for number, name in enumerate(names, 1):
        store.drafts.keep(redrawn(open_named(store, f"abc:{number}"), f"New {name}"))
    one_level, _ = own_rows(store)[place].deletions()
    assert f"“{names.pop(place)}” will be deleted from abc" in one_level.question.cost
    assert "unsaved changes" in one_level.question.cost
    one_level.carry_out()
    left = read_pack(pack.path)
    assert (left.name, len(left.entries), titles(left)) == ("abc", 2, names)
    drafts = {work.draft.title for work in store.drafts.unsaved()}
    assert drafts == {f"New {name}" for name in names}


@pytest.mark.parametrize("order", [(0, 0, 0), (3, 2, 1), (1, 1, 1), (2, 0, 1)])
def test_the_rest_of_a_file_reads_as_it_did(store, order):
    store.levels.mkdir(parents=True)
    path = store.levels / "caves.txt"
    path.write_text(CAVES)
    texts = parts_of(read_pack(path))
    for place in order:
        own_rows(store)[place].deletions()[0].carry_out()
        del texts[place]
        pack = read_pack(path)
        assert (pack.name, pack.author) == ("The caves", "Jo")
        assert parts_of(pack) == texts


def test_the_last_level_takes_its_pack_with_it(store, make_pack):
    make_pack("A")
    [whole] = own_rows(store)[0].deletions()
    assert whole.question.text == "Delete this pack?"
    whole.carry_out()
    assert list(store.levels.iterdir()) == []


def test_a_folder_keeps_the_name_that_its_first_level_held(store):
    folder = store.levels / "abc"
    folder.mkdir(parents=True)
    (folder / "1.txt").write_text("pack: Named\nP$")
    (folder / "2.txt").write_text("P.$")
    own_rows(store)[0].deletions()[0].carry_out()
    assert (read_pack(folder).name, titles(read_pack(folder))) == ("Named", ["Level 2"])


def test_deleting_a_listing_with_no_name_leaves_the_rest_of_the_contents(store):
    folder = store.levels / "abc"
    folder.mkdir(parents=True)
    (folder / "a.txt").write_text("P$")
    rest = "pack: Caves\nauthor: Jo\nchapter: One\nA note.\n- a\n"
    (folder / "contents.txt").write_text(rest + "-  \n")
    own_rows(store)[-1].deletions()[0].carry_out()
    assert (folder / "contents.txt").read_text() == rest


def test_nothing_is_deleted_from_a_pack_that_changed_while_the_player_was_asked(store, make_pack):
    make_pack("A", "B", "C")
    first, second = (row.deletions()[0] for row in own_rows(store)[:2])
    first.carry_out()
    before = files(store)
    with pytest.raises(InputError, match="nothing was deleted"):
        second.carry_out()
    assert files(store) == before


@pytest.mark.skipif(os.name == "nt", reason="making a link needs a privilege there")
def test_of_a_linked_pack_only_the_link_goes(store, tmp_path):
    folder = tmp_path / "elsewhere"
    folder.mkdir()
    (folder / "a.txt").write_text("P$")
    store.levels.mkdir(parents=True)
    (store.levels / "link").symlink_to(folder)
    own_rows(store)[0].deletions()[-1].carry_out()
    assert (own_packs(store.levels), (folder / "a.txt").exists()) == ({}, True)


@pytest.mark.parametrize("what", ["loose level", "level of a pack", "pack"])
def test_a_saved_game_outlives_its_level(store, make_pack, what):
    if what == "loose level":
        save_level(store, level("Den", "P..$"))
    else:
        make_pack("A", "B")
        save_level(store, open_named(store, "abc:1")._replace(draft=level("Den", "P..$").draft))
    row = own_rows(store)[0]
    Owners(store).open(row.deal()).move(Move.RIGHT)
    row.deletions()[-1 if what == "pack" else 0].carry_out()
    store.writer.flush()
    assert own_levels(store.levels) == []
    assert "Den" not in [row.title for row in own_rows(store)]
    later = Store()
    owner = Owners(later).open(later.resume("maze"))
    owner.move(Move.RIGHT)
    owner.move(Move.RIGHT)
    again = owner.play_again()
    later.writer.flush()
    assert (owner.game.won, owner.title) == (True, "Den")
    assert isinstance(again, Dealt)
    assert again.game.rules.level.digest == owner.game.rules.level.digest
