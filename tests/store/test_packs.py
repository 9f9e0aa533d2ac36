import json
import os

import pytest

from tests.maze.helpers import drawn
from tests.support import mode
from tui_games import InputError, maze
from tui_games.maze.campaign import CAMPAIGN, CAMPAIGN_PACK, bundled_level
from tui_games.maze.formats.code import encode
from tui_games.maze.formats.draft import Draft
from tui_games.maze.formats.packs import own_levels, own_packs, read_pack
from tui_games.play.mazes import named_maze, own_level_run
from tui_games.play.my_levels import join_pack
from tui_games.play.my_packs import keep_pack
from tui_games.store.disk import TEMPORARY
from tui_games.store.drafts import new_level
from tui_games.store.folder import FORMAT
from tui_games.store.store import Store

CAVES = """\
pack: The caves
author: Jo
title: Way in
P.$
---
P.X$
---
P..
---
1 4
3 0 0 5
---
"""


@pytest.fixture
def caves(tmp_path):
    path = tmp_path / "caves.txt"
    path.write_text(CAVES)
    return path


def next_level(store, last):
    return mode(last).next(store, last)


def titles(pack):
    return [level.title for _, level in pack.playable()]


def test_a_bad_level_is_named_with_its_line_and_the_others_play(caves):
    pack = read_pack(caves)
    assert (pack.name, pack.author, titles(pack)) == ("The caves", "Jo", ["Way in", "Level 4"])
    assert pack.entries[1].outcome()[1].startswith("line 6: 'X' is not a piece")
    assert pack.entries[2].outcome()[1] == "line 8: it has no treasure ($)"


def test_a_folder_is_in_the_order_of_its_names(tmp_path):
    for name, text in {"10-last": "P..$", "2-first": "pack: Two\nP$", "README": "Hello"}.items():
        (tmp_path / f"{name}.txt").write_text(text)
    pack = read_pack(tmp_path)
    assert (pack.name, titles(pack), len(pack.entries)) == ("Two", ["First", "Last"], 2)


def test_the_campaign_is_an_ordinary_pack():
    pack = read_pack(CAMPAIGN_PACK.path)
    assert pack == CAMPAIGN_PACK
    assert [Draft.of(level) for _, level in pack.playable()] == [
        Draft.of(bundled_level(name)) for name in CAMPAIGN
    ]


def test_a_pack_starts_at_its_first_unwon_level_and_leads_to_the_next(store, caves):
    game = named_maze(store, str(caves))
    assert next_level(store, game).rules.level.title == "Level 4"
    store.save(game.play("R").play("R"))
    store.writer.flush()
    last = named_maze(store, str(caves))
    assert (last.rules.level.title, bool(mode(last).next_name(last))) == ("Level 4", False)
    assert mode(game).new(store, game).rules.level.title == "Way in"
    assert next_level(store, named_maze(store, "campaign")).rules.origin.name == list(CAMPAIGN)[1]


def test_a_level_is_named_by_its_title_or_its_place(caves):
    assert maze.new_game(f"{caves}:Way in").rules.level.columns == 3
    assert maze.new_game(f"{caves}:4").rules.level.columns == 4
    with pytest.raises(InputError, match="has no level 9: give one from 1 to 4"):
        maze.new_game(f"{caves}:9")


def test_a_kept_pack_is_whole_and_never_replaces_another(store, caves):
    for name in ("The caves", "The caves!"):  # Both would have the same folder.
        kept = keep_pack(store, read_pack(caves)._replace(name=name))
        assert (kept.name, kept.author, len(kept.entries)) == (name, "Jo", 4)
        assert titles(kept) == ["Way in", "Level 4"]
    assert own_level_run(store, kept.path).rules.level.title == "Way in"
    assert (list(own_packs(store.levels)), own_levels(store.levels)) == (
        ["the-caves", "the-caves-2"],
        [],
    )


def test_a_pack_is_not_opened_as_one_level_to_be_saved_over(store, caves):
    with pytest.raises(InputError, match="it is a pack, not one level"):
        store.drafts.open(caves)


def lengths_in_turn(store, pack):
    games = [named_maze(store, str(pack))]
    while bool(mode(games[-1]).next_name(games[-1])):
        games.append(next_level(store, games[-1]))
    return [game.rules.level.columns for game in games]


@pytest.mark.skipif(os.name == "nt", reason="Windows allows none of these names")
@pytest.mark.parametrize(
    "names",
    [("1: In", "2: On", "3: Out"), (" a ", "b\n", "c\x1b[31m"), ("a\x01", "a\x02", "a\x03")],
)
def test_a_folder_plays_through_and_takes_a_level_whatever_its_files_are_called(
    names, store, tmp_path
):
    (folder := tmp_path / "my: pack").mkdir()
    for gap, name in enumerate(names):
        (folder / f"{name}.txt").write_text(f"P{'.' * gap}$")
    assert lengths_in_turn(store, folder) == [2, 3, 4]
    join_pack(store, new_level(Draft.of(drawn("P...$"))), read_pack(folder))
    pack = read_pack(folder)
    assert (lengths_in_turn(store, folder), len(pack.entries)) == ([2, 3, 4, 5], 4)


def test_what_windows_and_authors_leave_in_a_folder_is_no_level(tmp_path):
    for name in ("Thumbs.db", "desktop.ini", "README.md", "README.txt", "desktop.txt"):
        (tmp_path / name).write_text("P$")
    assert [entry.name for entry in read_pack(tmp_path).entries] == ["desktop"]


def test_a_code_among_the_levels_of_a_pack_is_not_dropped_in_silence(caves):
    caves.write_text(f"P$\n---\n{encode(bundled_level('sentry'))}\n---\nP.$")
    assert read_pack(caves).entries[1].outcome()[1].startswith("line 3: there is no level")


def test_a_kept_pack_is_not_hidden_by_a_bundled_level_of_its_name(store, caves):
    pack = keep_pack(store, read_pack(caves)._replace(name="Sentry"))
    assert named_maze(store, pack.path.name).rules.level.title == "Way in"


def test_next_follows_the_map_that_was_won_when_a_level_is_put_before_it(store, tmp_path):
    (pack := tmp_path / "pack.txt").write_text("P.$\n---\nP..$\n---\nP...$\n")
    second = named_maze(store, f"{pack}:2")
    pack.write_text(f"P$\n---\n{pack.read_text()}")
    assert (next_level(store, second).rules.par, mode(second).new(store, second).rules.par) == (
        4,
        3,
    )


@pytest.mark.parametrize("version", [3, FORMAT])
def test_a_run_finds_its_pack_after_the_store_has_moved(store, caves, data_dir, tmp_path, version):
    game = own_level_run(store, keep_pack(store, read_pack(caves)).path).play("R")
    store.save(game)
    store.writer.flush()
    if version == 3:
        [path] = data_dir.glob("games/maze/*.json")
        old = json.loads(path.read_bytes()) | {"format": 3, "source": game.meta.source}
        path.write_text(json.dumps(old))
    moved = Store(data_dir.rename(tmp_path / "elsewhere"))
    assert next_level(moved, moved.resume("maze")).rules.level.title == "Level 4"


def test_a_level_with_no_player_and_no_treasure_is_still_a_level_of_its_pack(caves):
    caves.write_text("P.$\n...\n---\n.#.\n...\n")
    assert [entry.outcome()[1] for entry in read_pack(caves).entries] == [
        "",
        "line 4: it has no player (P)",
    ]


def test_a_half_kept_pack_that_a_kill_left_is_cleared_later(store, caves):
    (left := store.levels / TEMPORARY.format("0")).mkdir(parents=True)
    (left / "way-in.txt").write_text("P$")
    os.utime(left, (0, 0))
    kept = keep_pack(store, read_pack(caves))
    assert list(store.levels.iterdir()) == [kept.path]
