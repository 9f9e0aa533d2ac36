import pytest

from tests.support import played
from tests.tui.support import click_on, game_of, press, running, screen_text, shows, until
from tui_games import maze
from tui_games.core.game import Game
from tui_games.maze.grades import Grade
from tui_games.maze.setup import puzzle_rules

KEYS = {"U": "up", "D": "down", "L": "left", "R": "right", ".": "."}


async def test_the_daily_puzzle_is_won_counted_and_followed_by_the_next():
    async with running() as pilot:
        await click_on(pilot, "Today")
        await click_on(pilot, "to play, hard")
        await shows(pilot, "Daily puzzle 2031-05-17")
        assert "seed" not in screen_text(pilot)
        assert "A hunter steps sideways first" in screen_text(pilot)
        await press(pilot, *(KEYS[move] for move in maze.solve(game_of(pilot))))
        await shows(pilot, "Next puzzle")
        assert "Next level" not in screen_text(pilot)

        await press(pilot, "enter")
        await until(pilot, lambda: game_of(pilot).rules.seed == 1)
        await shows(pilot, "Maze · Hard puzzle")
        assert "BEST" not in screen_text(pilot)

        await press(pilot, "escape")
        await shows(pilot, "Today 1/3")
        await click_on(pilot, "Today")
        await shows(pilot, "✓ Puzzle")
        assert "streak 1" in screen_text(pilot)

        await press(pilot, "escape")
        await click_on(pilot, "Levels")
        await shows(pilot, "1 solved, 1 at par")


@pytest.mark.parametrize(("watches", "at_par"), [(False, 1), (True, 0)])
async def test_par_after_watching_the_par_route_is_not_par_without_help(watches, at_par):
    game = Game.begin(puzzle_rules(Grade.EASY, 4))
    slow_win = played(game, "RUUULL..LLDDDLL")
    async with running(slow_win) as pilot:
        if watches:
            await press(pilot, "v")
            await shows(pilot, "Par route")
            await press(pilot, "escape")
        assert game_of(pilot).record.unaided
        await press(pilot, "n", *(KEYS[move] for move in maze.solve(game)))
        await shows(pilot, "14 moves: par!")
        await pilot.app.run_action("levels")
        await shows(pilot, f"1 solved, {at_par} at par")
