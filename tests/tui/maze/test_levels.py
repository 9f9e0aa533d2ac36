"""The list of levels, and what is played from it."""

from functools import cache

import pytest
from textual import events

from tests.maze.helpers import run_on
from tests.store.test_packs import CAVES
from tests.support import played, saved
from tests.tui.support import game_of, go, press, running, screen_text, shows, until
from tui_games import maze
from tui_games.core.game import Game
from tui_games.maze.campaign import CAMPAIGN, CHAPTERS
from tui_games.maze.formats.packs import own_levels, own_packs
from tui_games.maze.setup import named_rules
from tui_games.play.mazes import named_maze
from tui_games.play.one_attempt import Daily, daily, descent


async def test_a_pasted_pack_is_kept_played_through_and_listed_with_its_stars():
    async with running() as pilot:
        await go(pilot, "levels")
        pilot.app.post_message(events.Paste(CAVES.replace("\n", "\r")))
        await shows(pilot, "The caves, by Jo, has 4 levels")
        assert "line 6" in screen_text(pilot)
        await press(pilot, "y", "right", "right", "enter")
        assert game_of(pilot).rules.level.title == "Level 4"
        await press(pilot, "right", "u", "right", "right", "right", "escape")
        text = screen_text(pilot)
        assert "6 of 6 stars, 3 with help" in text
        assert all(words in text for words in ("6/6", "! Level 2", "✦✦✦", "★★★"))


async def test_a_second_pack_of_the_same_name_is_not_kept_but_unnamed_ones_are(store):
    async with running() as pilot:
        await go(pilot, "levels")
        for length, heading in enumerate(["pack: Twin\n", "pack: Twin\n", "", ""], 1):
            pilot.app.post_message(events.Paste(f"{heading}P$\n---\nP{'.' * length}$"))
            await until(pilot, lambda: pilot.app.screen.is_modal)
            await press(pilot, "y", "escape")
    names = [pack.name for pack in own_packs(store.levels).values()]
    assert names == ["Pasted levels", "Pasted levels 2", "Twin"]


async def test_x_deletes_only_the_players_own_and_asks_first(store):
    store.levels.mkdir(parents=True)
    (store.levels / "caves.txt").write_text(CAVES)
    (store.levels / "den.txt").write_text("P.$")
    async with running() as pilot:
        await go(pilot, "levels")
        await press(pilot, "x")
        assert "Delete" not in screen_text(pilot)
        await press(pilot, "left", "left", "left", "x", "n")
        assert ("x Delete" in screen_text(pilot), len(own_levels(store.levels))) == (True, 1)
        await press(pilot, "x", "y")
        assert (own_levels(store.levels), "My levels" in screen_text(pilot)) == ([], False)
        await press(pilot, "left", "x", "enter", "y")
        assert len(own_packs(store.levels)["caves"].entries) == 3
        await press(pilot, "x", "down", "enter")
        assert "with its 3 levels" in screen_text(pilot)
        await press(pilot, "y")
        assert (own_packs(store.levels), "The caves" in screen_text(pilot)) == ({}, False)


async def test_a_pasted_level_is_offered_once_it_has_been_won_and_only_once(store):
    async with running() as pilot:
        pilot.app.post_message(events.Paste("title: Gift\nP.$"))
        await shows(pilot, "Maze · Gift")
        await press(pilot, "right")
        assert "Keep the level" not in screen_text(pilot)
        await press(pilot, "right")
        assert "+ Keep the level" in screen_text(pilot)
        await press(pilot, "+")
        assert "Keep the level" not in screen_text(pilot)
        await press(pilot, "+", "enter", "right", "right")
        assert (game_of(pilot).won, "Keep the level" in screen_text(pilot)) == (True, False)
    assert [own.name for own in own_levels(store.levels)] == ["gift"]


@pytest.mark.parametrize(
    ("keys", "kept"), [("escape", 0), ("right escape n", 0), ("right escape y", 1)]
)
async def test_a_pasted_level_that_is_left_half_played_is_offered(store, keys, kept):
    async with running(run_on("P..$")) as pilot:
        await press(pilot, *keys.split())
        assert type(pilot.app.screen).__name__ == "MenuScreen"
    assert len(own_levels(store.levels)) == kept


async def test_leaving_a_resumed_game_does_not_ask_again():
    async with running(run_on("P...$", "R")) as pilot:
        await press(pilot, "right", "escape")
        assert type(pilot.app.screen).__name__ == "MenuScreen"


async def test_a_level_of_a_pack_in_a_file_can_be_skipped(store, tmp_path):
    path = tmp_path / "sent.txt"
    path.write_text("title: One\nP.H.$\n---\ntitle: Two\nP.$\n---\ntitle: Three\nP..$")
    async with running(named_maze(store, str(path))) as pilot:
        await press(pilot, "right", "enter")
        assert screen_text(pilot).count("] Skip the level") == 2  # On the card and in the footer.
        await press(pilot, "]")
        assert game_of(pilot).rules.level.title == "Two"
        await press(pilot, "ctrl+p", *"skip", "enter")
        assert game_of(pilot).rules.level.title == "Three"
        await press(pilot, "]")
        assert "No level follows this one" in screen_text(pilot)


async def test_the_list_opens_after_a_descent_and_jumps_by_chapters(store):
    async with running(descent(store, 1)) as pilot:
        await press(pilot, "space")
        await go(pilot, "levels")
        await press(pilot, "right", "right", "left", "enter")
        assert game_of(pilot).rules.origin.name == CHAPTERS[1].levels[0]


async def test_the_cursor_is_on_the_level_last_played_whose_stars_are_as_in_the_high_scores():
    game = Game.begin(named_rules("shove")).hinted()
    saved(played(game, maze.solve(game)))
    async with running() as pilot:
        await go(pilot, "records")
        await press(pilot, "right", "right")
        await shows(pilot, "Games won")
        assert ("✦✦✦" in screen_text(pilot), "★★" in screen_text(pilot)) == (True, False)
        await go(pilot, "levels")
        assert f"3 of {3 * len(CAMPAIGN)} stars, 3 with help" in screen_text(pilot)
        assert ("✦✦✦" in screen_text(pilot), "★★" in screen_text(pilot)) == (True, False)
        await press(pilot, "enter")
        assert CAMPAIGN["shove"] in screen_text(pilot)


async def test_own_levels_are_listed_and_n_reads_the_file_again(store, monkeypatch):
    monkeypatch.setattr("tui_games.play.level_list.Grade", ())
    monkeypatch.setattr("tui_games.play.level_list.RANDOM_MAZES", ())
    store.levels.mkdir(parents=True)
    (store.levels / "bad.txt").write_text("P..")
    (store.levels / "den.txt").write_text("P.$")
    async with running() as pilot:
        await go(pilot, "levels")
        await press(pilot, "left")
        await shows(pilot, "it has no treasure")
        await press(pilot, "down", "enter")
        (store.levels / "den.txt").write_text("P...$")
        await press(pilot, "n")
        assert game_of(pilot).rules.par == 4


async def test_the_list_takes_keys_before_a_packs_levels_are_read(store, monkeypatch, endless_job):
    store.levels.mkdir(parents=True)
    (store.levels / "caves.txt").write_text(CAVES)
    monkeypatch.setattr("tui_games.maze.formats.packs.PackLevel.outcome", endless_job)
    async with running() as pilot:
        await pilot.app.run_action("go('levels')")
        await until(pilot, lambda: endless_job.begun)
        await pilot.press("escape")
        await until(pilot, lambda: endless_job.ended)
        assert "First steps" not in screen_text(pilot)


async def test_the_next_maze_puzzle_is_dealt_while_the_daily_one_is_played(store, monkeypatch):
    level, seeds = maze.new_game("shove").rules.level, []
    deal = cache(lambda _, seed: seeds.append(seed) or (level, 14))
    monkeypatch.setattr("tui_games.maze.generate.puzzles.deal", deal)
    game = daily(store, Daily.PUZZLE)
    async with running(played(game, "RRRRDRURRRDDR")) as pilot:
        assert (seeds, "seed" in screen_text(pilot)) == ([20310517, 1], False)
        await press(pilot, "right")
        assert "Next puzzle" in screen_text(pilot)
        await press(pilot, "enter")
        assert (game_of(pilot).rules.seed, seeds) == (1, [20310517, 1, 2])
        assert "BEST" not in screen_text(pilot)
        await go(pilot, "levels")
        await shows(pilot, "You have won 1, and 1 by")


async def test_only_the_highlighted_line_loses_the_colour_of_its_stars():
    async with running() as pilot:
        await go(pilot, "levels")
        await press(pilot, "down", "down")
        options = pilot.app.screen.query_one("LevelList").options
        assert [bool(option.prompt.spans) for option in options[1:5]] == [True, True, False, True]
