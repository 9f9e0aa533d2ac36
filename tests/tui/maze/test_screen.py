from tests.support import AMBUSH, HALL, game_of, level, maze, running, screen_text, settle, until
from tui_games.core.game import Game
from tui_games.maze.levels.campaign import CAMPAIGN
from tui_games.maze.setup import bundled_rules, level_rules, random_rules
from tui_games.maze.solver import solve

KEYS = {"U": "up", "D": "down", "L": "left", "R": "right", ".": "space"}


def board_text(pilot):
    return "\n".join(line[:56] for line in screen_text(pilot).splitlines()[1:22])


async def test_fog_hides_the_map_until_it_is_turned_off(store):
    async with running(maze(HALL)) as pilot:
        assert "$" not in board_text(pilot)
        await pilot.press("f")
        assert "$" in board_text(pilot)
        await pilot.press("F")
        assert "$" not in board_text(pilot)
    assert store.resume("maze").rules.table.title == "Test (no fog)"


async def test_waiting_is_a_turn_and_a_wall_is_not():
    async with running(maze(HALL)) as pilot:
        await pilot.press("space", ".", "up")
        assert game_of(pilot).history.line == ".."
        assert "A wall is in the way." in screen_text(pilot)


async def test_a_win_offers_the_par_route_and_the_next_level(store):
    first, second = list(CAMPAIGN)[:2]
    rules = bundled_rules(first)
    route = solve(rules.level, rules.seed)
    async with running(Game.begin("maze", rules)) as pilot:
        await pilot.press("v", "space", *map(KEYS.get, route), "space", "left")
        assert f"★★★ in {len(route) + 1}" in screen_text(pilot)
        await pilot.press("v", "end")
        assert (game_of(pilot).history.line, game_of(pilot).state.won) == (route, True)
        await pilot.press("escape", "enter")
        assert game_of(pilot).rules.origin == second
    assert store.scores["maze"].best(rules.table.key).result == (len(route) + 1, 3)


async def test_a_loss_offers_to_rewind_to_the_last_winnable_turn():
    game = maze("P.....~ O$OOOOO", "RRRRRRR")
    assert (game.state.over, game.state.won) == (True, False)
    winnable = [solve(game.rules.level, 1, state) is not None for state in game.history.states()]
    async with running(game) as pilot:
        assert "A snake struck." in screen_text(pilot)
        await pilot.press("b")
        assert game_of(pilot).history.cursor == winnable.index(False) - 1
        assert game_of(pilot).undos == winnable.count(False)


async def test_playing_again_draws_a_seed_that_can_be_won():
    async with running(maze(AMBUSH, "R")) as pilot:
        await pilot.press("n", "y")
        rules = game_of(pilot).rules
        assert rules.par == len(solve(rules.level, rules.seed))


async def test_a_seed_with_no_win_is_said_so_and_can_be_played():
    async with running(maze("P.@~@.$")) as pilot:
        assert "No win was found on this seed" in screen_text(pilot)
        await pilot.press("right")
        assert game_of(pilot).history.line == "R"


async def test_shift_runs_and_a_click_walks():
    async with running(maze("P........ OOO.OOOO. OOOOOOOO$")) as pilot:
        await pilot.press("shift+right")
        assert game_of(pilot).history.line == "RRR"
        y, line = next(row for row in enumerate(board_text(pilot).splitlines(), 1) if "P" in row[1])
        await pilot.click(offset=(line.index("P") - 8, y))
        await until(pilot, lambda: game_of(pilot).history.line != "RRR")
        assert game_of(pilot).history.line == "RRRLL"


async def test_a_large_map_scrolls_with_the_player():
    async with running(maze("P" + "." * 98 + "$", "R" * 60)) as pilot:
        assert board_text(pilot).splitlines()[10].index("P") in range(24, 32)


async def test_a_hint_is_counted_once_and_autoplay_wins_without_a_record(store):
    game = Game.begin("maze", bundled_rules(next(iter(CAMPAIGN))))
    async with running(game) as pilot:
        for _ in range(2):
            await pilot.press("i")
            await settle(pilot)
        assert "to unexplored ground" in screen_text(pilot)
        assert game_of(pilot).hints == 1
        await pilot.press("p", *"++++++")
        await until(pilot, lambda: game_of(pilot).state.won)
    assert store.scores["maze"].best(game.rules.table.key) is None


async def test_any_key_stops_autoplay():
    async with running(Game.begin("maze", random_rules(41, 41, 1))) as pilot:
        await pilot.press("p")
        await until(pilot, lambda: game_of(pilot).history.cursor)
        await pilot.press("z")
        assert not pilot.app.screen.autoplaying


async def test_a_title_is_shown_as_text():
    rules = level_rules(level("P$", title="[/][b]old[/b] $primary"), "", 1)
    async with running(Game.begin("maze", rules)) as pilot:
        for keys in ("right", "c", "escape escape", "end up enter right right", "right"):
            await pilot.press(*keys.split())
            await settle(pilot)
            assert "[/][b]old[/b]" in screen_text(pilot)
