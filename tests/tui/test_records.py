import json

import pytest

from tests.support import (
    HALL,
    click_on,
    maze,
    played,
    running,
    saved,
    screen_text,
    settle,
    twenty48,
    until,
)
from tui_games.cli.common import open_store

BEST = played(twenty48(seed=7).hinted(), "LDRD" * 9)
UNAIDED = twenty48("LDRD" * 3)


@pytest.fixture(autouse=True)
def games(data_dir):
    saved(maze(HALL, "RR"), BEST, UNAIDED)


async def open_records(pilot):
    await pilot.press("end", "up", "enter")
    await settle(pilot)


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*.json")}


async def test_the_filter_keeps_games_played_without_help():
    async with running() as pilot:
        await open_records(pilot)
        assert f" {BEST.state.score}  2" in screen_text(pilot)
        await click_on(pilot, "without help")
        assert f" {BEST.state.score}  2" not in screen_text(pilot)
        assert f" {UNAIDED.state.score}  2" in screen_text(pilot)


async def test_any_game_can_be_resumed():
    async with running() as pilot:
        await open_records(pilot)
        await pilot.press("right", "down", "enter")
        assert pilot.app.screen.game.state == BEST.state
        await pilot.press("escape")
        await open_records(pilot)
        await click_on(pilot, "Maze games")
        await pilot.press("enter")
        assert pilot.app.screen.game.history.line == "RR"


async def test_deleting_asks_first(store):
    async with running() as pilot:
        await open_records(pilot)
        await pilot.press("right", "x", "n", "down", "x", "y", "left", "enter")
        await pilot.pause()
        assert "file is gone" in screen_text(pilot)
    assert [game.name for game in store.games["2048"].summaries()] == [UNAIDED.id]


async def test_a_game_is_saved_to_a_file_that_never_replaces_another(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "2048-7.json").write_text("mine")
    async with running() as pilot:
        await open_records(pilot)
        await pilot.press("e", "enter")
        assert "Saved as 2048-7-2.json" in screen_text(pilot)
    assert (tmp_path / "2048-7.json").read_text() == "mine"
    assert json.loads((tmp_path / "2048-7-2.json").read_text())["moves"] == BEST.history.moves


async def test_a_replay_steps_seeks_and_changes_nothing(data_dir):
    before, states = contents(data_dir), BEST.history.states()
    async with running() as pilot:
        await open_records(pilot)
        await pilot.press("v")
        viewer = pilot.app.screen
        assert viewer.playing
        for key, cursor in (("home", 0), ("right", 1), ("end", -1), ("right", -1), ("left", -2)):
            await pilot.press(key)
            assert viewer.game.state == states[cursor]
        await pilot.click(offset=(1, 22))
        await until(pilot, lambda: viewer.game.state != states[-2])
        assert (viewer.game.state, viewer.playing) == (states[0], False)
        await pilot.press(*"++++++", "space")
        await until(pilot, lambda: not viewer.playing)
        assert viewer.game.state == states[-1]
        await pilot.press("escape")
        assert "Records" in screen_text(pilot)
    assert contents(data_dir) == before
    assert open_store().resume("2048").state == UNAIDED.state
