import json
import re

import pytest
from textual.events import MouseScrollUp
from textual.widgets import Tabs

from tests.support import HALL, daily, maze, played, saved, twenty48
from tests.tui.support import (
    RECORDS,
    click_on,
    game_of,
    press,
    running,
    screen_text,
    settle,
    shows,
    until,
)
from tui_games.core.game import Game
from tui_games.core.rules import Result
from tui_games.maze.campaign import CAMPAIGN, bundled_level
from tui_games.maze.setup import named_rules, random_rules
from tui_games.maze.solver import solve
from tui_games.store.store import Store
from tui_games.tui.screens import listings
from tui_games.tui.screens.result_table import ResultTable

BEST = played(twenty48(seed=7).hinted(), "LDRD" * 9)
UNAIDED = twenty48("LDRD" * 3)


@pytest.fixture(autouse=True)
def games(data_dir):
    saved(maze(HALL, "RR"), BEST, UNAIDED)


async def open_records(pilot):
    await pilot.press(*RECORDS)
    await settle(pilot)


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*.json")}


async def test_the_filter_keeps_games_played_without_help():
    async with running() as pilot:
        await open_records(pilot)
        assert f" {BEST.state.score} " in screen_text(pilot)
        await press(pilot, "f")
        assert f" {BEST.state.score} " not in screen_text(pilot)
        assert f" {UNAIDED.state.score} " in screen_text(pilot)
        await press(pilot, "right")
        assert pilot.app.screen.query_one(ResultTable).row_count == 1


async def test_any_game_can_be_resumed():
    async with running() as pilot:
        await open_records(pilot)
        await pilot.press("right", "down", "enter")
        assert pilot.app.screen.game.state == BEST.state
        await press(pilot, "escape")
        await click_on(pilot, "Maze saved games")
        await pilot.press("enter")
        assert pilot.app.screen.game.history.line == "RR"


async def test_deleting_asks_first(store):
    async with running() as pilot:
        await open_records(pilot)
        await pilot.press("right", "x", "n", "down", "x", "y", "left", "enter")
        await shows(pilot, "That game was deleted")
    assert [game.name for game in store.games["2048"].summaries()] == [UNAIDED.meta.id]


async def test_a_game_is_saved_to_a_file_that_never_replaces_another(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "2048-7.json").write_text("mine")
    async with running() as pilot:
        await open_records(pilot)
        await pilot.press("e", "enter")
        await shows(pilot, "Saved as 2048-7-2.json")
    assert (tmp_path / "2048-7.json").read_text() == "mine"
    assert json.loads((tmp_path / "2048-7-2.json").read_text())["moves"] == BEST.moves


async def test_a_replay_steps_seeks_and_changes_nothing(data_dir):
    saved(game := maze("P........$", "R" * 8))
    before = contents(data_dir)
    async with running() as pilot:
        await open_records(pilot)
        await press(pilot, "left", "v")
        viewer = pilot.app.screen
        assert viewer.playing
        for key, cursor in (("home", 0), ("right", 1), ("end", 8), ("right", 8), ("left", 7)):
            await pilot.press(key)
            assert viewer.game.state == game.at(cursor).state
        for arrow, cursor in (("←", 6), ("→", 7)):
            await click_on(pilot, arrow)
            assert viewer.game.history.cursor == cursor
        await pilot.click(offset=(1, 22))
        await until(pilot, lambda: viewer.game.history.cursor == 0)
        await pilot.press(*"++++++", "space")
        await until(pilot, lambda: not viewer.playing)
        assert viewer.game.state == game.state
        await pilot.press("escape")
        await shows(pilot, "Maze saved games")
    assert contents(data_dir) == before


async def test_the_tab_highlight_follows_keys_and_clicks():
    async with running() as pilot:
        await open_records(pilot)
        tabs = pilot.app.screen.query_one(Tabs)
        await press(pilot, "right")
        assert (tabs.active_tab.label_text, "State" in screen_text(pilot)) == (
            "2048 saved games",
            True,
        )
        await click_on(pilot, "Maze high scores")
        await press(pilot, "right")
        assert tabs.active_tab.label_text == "Maze saved games"


async def test_a_record_is_shown_and_exported_as_it_was_set(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    saved(played(Store().games["2048"].load(BEST.meta.id).undo(20), "U"))
    async with running() as pilot:
        await open_records(pilot)
        assert pilot.app.screen.query_one("Grid").game.state == BEST.state
        await press(pilot, "e", "enter")
    assert json.loads((tmp_path / "2048-7.json").read_text())["moves"] == BEST.moves


async def test_kinds_of_game_are_told_apart_and_totals_keep_to_one_table():
    todays = played(daily(Store(), "2048"), "LDRD")
    saved(
        twenty48("LDRD" * 9, size=5), played(twenty48().with_meta(unranked="set up"), "LD"), todays
    )
    async with running() as pilot:
        await open_records(pilot)
        await press(pilot, "right")
        assert all(
            name in screen_text(pilot) for name in ("Daily 2031-05-17", "4×4 · custom start")
        )
        assert re.search("Games played +3 ", screen_text(pilot))


async def test_a_long_list_is_whole_and_the_wheel_scrolls_it():
    saved(*(twenty48("LD", seed) for seed in range(120)))
    async with running() as pilot:
        await open_records(pilot)
        await press(pilot, "right", "end")
        table = pilot.app.screen.query_one(ResultTable)
        assert (table.cursor, table.show_vertical_scrollbar) == (121, True)
        bottom = table.scroll_y
        table.post_message(MouseScrollUp(table, 5, 5, 0, 0, 0, False, False, False))
        await until(pilot, lambda: table.scroll_y < bottom)


async def test_playing_on_from_a_review_counts_as_a_hint_in_an_unfinished_game(store):
    async with running() as pilot:
        await open_records(pilot)
        await press(pilot, "down", "v", "enter")
        assert game_of(pilot).meta.unranked == "practice"
    assert store.games["2048"].load(UNAIDED.meta.id).meta.hints == 1


async def test_the_best_of_the_maze_are_in_campaign_order_with_their_dates_and_the_daily_named():
    second, first = list(CAMPAIGN)[:2]
    games = [Game.begin(named_rules(name)).hinted() for name in (first, second, "catacombs")]
    games.append(Game.begin(random_rules(9, 9, 1)).with_meta(id="daily-2031-05-17"))
    saved(*(played(game, solve(game.rules.level, game.rules.seed)) for game in games))
    async with running() as pilot:
        await open_records(pilot)
        await press(pilot, "right", "right")
        rows = [line for line in screen_text(pilot).splitlines() if "2031-05-17" in line]
        titles = [bundled_level(name).title for name in (second, first, "catacombs")]
        assert [row[2:].split("  ")[0] for row in rows] == [*titles, "Daily 9×9"]


async def test_todays_daily_is_refused_before_anything_is_asked():
    saved(played(daily(Store(), "2048"), "LDRD"))
    async with running() as pilot:
        await open_records(pilot)
        await press(pilot, "right", "x")
        await shows(pilot, "two days after")
        assert "Delete this game?" not in screen_text(pilot)


async def test_served_to_a_browser_a_game_is_delivered_and_not_written(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    delivered = {}
    async with running() as pilot:
        await open_records(pilot)
        monkeypatch.setattr(type(pilot.app), "is_web", True)
        pilot.app.deliver_text = lambda file, save_filename: delivered.update({save_filename: file})
        await press(pilot, "e")
    assert json.load(delivered["2048-7.json"])["moves"] == BEST.moves
    assert list(tmp_path.glob("*.json")) == []


async def test_only_the_rows_in_view_are_put_into_words(monkeypatch):
    saved(*(twenty48("LD", seed) for seed in range(120)))
    named = set()
    monkeypatch.setattr(listings.labels, "game_name", lambda game: named.add(game.name) or "4×4")
    async with running() as pilot:
        await open_records(pilot)
        await press(pilot, "right", "end", "pageup")
        assert pilot.app.screen.query_one(ResultTable).cursor < 121
        assert 10 < len(named) < 50


async def test_a_click_chooses_a_row_and_another_opens_it():
    async with running() as pilot:
        await open_records(pilot)
        await click_on(pilot, f"{UNAIDED.state.score}   ")
        assert pilot.app.screen.query_one(ResultTable).cursor == 1
        await click_on(pilot, f"{UNAIDED.state.score}   ")
        assert game_of(pilot).state == UNAIDED.state


async def test_the_totals_give_the_fastest_win_and_the_games_that_made_each_tile():
    record = UNAIDED.record._replace(result=Result(20_000, 2048), seconds_to_win=750)
    saved(twenty48(UNAIDED.moves).with_meta(records=(record,)))
    async with running() as pilot:
        await open_records(pilot)
        assert re.search("Fastest win without help +12:30", screen_text(pilot))
        assert re.search("Games that made 2048 +1 ", screen_text(pilot))
        assert re.search(f"Games that made {max(BEST.state.tiles)} +2 ", screen_text(pilot))
