"""What other screens, and other windows, do to a game's record."""

from tests.support import daily, maze, played, twenty48
from tests.tui.support import game_of, press, running, screen_text, shows
from tui_games.maze import solve
from tui_games.store.store import Store


async def test_a_second_window_on_the_daily_catches_up():
    async with running(daily(Store(), "2048")) as pilot:
        pilot.app.store.writer.flush()
        other = Store()
        other.save(ahead := played(daily(other, "2048"), "LDRD"))
        other.writer.flush()
        await press(pilot, "up")
        await shows(pilot, "another window")
        assert game_of(pilot).moves == ahead.moves


async def test_the_review_of_a_large_board_warns_that_playing_on_is_a_hint():
    async with running(twenty48("LDRD", size=6)) as pilot:
        await press(pilot, "v")
        assert "counts as using a hint" in screen_text(pilot)


async def test_the_copied_result_of_the_daily_puzzle_opens_it_as_the_daily():
    puzzle = daily(Store(), "puzzle")
    async with running(played(puzzle, solve(puzzle))) as pilot:
        await press(pilot, "c")
        assert pilot.app.clipboard.endswith("| tui-games maze --puzzle --daily")


async def test_a_win_whose_shortest_way_is_not_found_earns_one_star_and_says_why(monkeypatch):
    game = maze("P.$").hinted()
    monkeypatch.setattr("tui_games.play.open_maze.with_par", lambda rules: rules)
    async with running(game.with_rules(game.rules._replace(par=None))) as pilot:
        await shows(pilot, "for one star")
        await press(pilot, "right", "right")
        assert "✦☆☆" in screen_text(pilot)
        assert "No shortest way" in screen_text(pilot)
