from tests.tui.support import click_on, game_of, press, running, screen_text, shows, until
from tui_games import maze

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
        await shows(pilot, "You have won 1, and 1 by")
