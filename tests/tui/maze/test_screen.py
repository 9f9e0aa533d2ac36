import pytest

from tests.maze.helpers import descent_on
from tests.support import HALL, level, maze, played
from tests.tui.maze.support import GUARDED, board_text, lit
from tests.tui.support import (
    KEYS,
    game_of,
    go,
    press,
    running,
    screen_text,
    shows,
    until,
)
from tui_games.core.game import Game
from tui_games.core.text import duration
from tui_games.maze.campaign import CAMPAIGN, CHAPTERS
from tui_games.maze.formats.code import encode
from tui_games.maze.setup import level_rules, named_rules, random_rules
from tui_games.maze.solver import solve
from tui_games.play.open_run import JAMMED


def won(rules):
    return played(Game.begin(rules), solve(rules.level, rules.seed))


async def test_fog_hides_the_map_until_it_is_turned_off_and_a_wall_takes_no_turn(store):
    async with running(maze(HALL)) as pilot:
        await pilot.press("space", ".", "up")
        assert (game_of(pilot).moves, "$" in board_text(pilot)) == ("..", False)
        assert "A wall is in the way." in screen_text(pilot)
        await pilot.press("f")
        assert ("$" in board_text(pilot), "(no fog)" in screen_text(pilot)) == (True, True)
        await pilot.press("F")
        assert ("$" in board_text(pilot), "(no fog)" in screen_text(pilot)) == (False, False)
    assert store.resume("maze").rules.leaderboard.title == "Test (no fog)"


async def test_a_win_offers_the_shortest_way_and_the_next_level(store):
    first, second = list(CAMPAIGN)[:2]
    rules = named_rules(first)
    route = solve(rules.level, rules.seed)
    async with running(played(Game.begin(rules), f".{route[:-1]}")) as pilot:
        await press(pilot, "v", KEYS[route[-1]], "left")
        assert f"{len(route) + 1} moves" in screen_text(pilot)
        await pilot.press("v", "end")
        assert (game_of(pilot).history.line, game_of(pilot).state.won) == (route, True)
        await pilot.press("escape", "enter")
        assert game_of(pilot).rules.origin.name == second
    assert store.scores["maze"].best(rules.leaderboard.key).result == (
        len(route) + 1,
        3,
        len(route),
    )


async def test_a_level_is_played_while_its_shortest_way_is_sought(monkeypatch, endless_job):
    rules = maze("P..$").rules
    endless_job.result = rules
    monkeypatch.setattr("tui_games.play.open_maze.with_par", endless_job)
    async with running() as pilot:
        await pilot.app.play(Game.begin(rules._replace(par=None)))
        await pilot.press("right")
        await shows(pilot, "not known")
        assert (game_of(pilot).moves, "No way" in screen_text(pilot)) == ("R", False)
        endless_job.released.set()
        await shows(pilot, "win in 5")


async def test_a_loss_offers_to_rewind_to_the_last_winnable_turn():
    game = maze("P.....~ O$OOOOO", "RRRRRRR")
    assert (game.state.over, game.state.won) == (True, False)
    winnable = [solve(game.rules.level, 1, state) is not None for state in list(game.positions())]
    async with running(game) as pilot:
        assert "A wanderer bit you." in screen_text(pilot)
        await pilot.press("b")
        assert game_of(pilot).history.cursor == winnable.index(False) - 1
        assert game_of(pilot).meta.undos == winnable.count(False)


async def test_a_seed_with_no_win_is_said_so_and_can_be_played():
    async with running(maze("P.@~@.$")) as pilot:
        assert "No way to win was found" in screen_text(pilot)
        await pilot.press("right")
        assert game_of(pilot).history.line == "R"
        await pilot.press("p", "y", *"++++++")
        await shows(pilot, "sees no way to win")
        assert not pilot.app.screen.autoplaying


async def test_running():
    async with running(maze("P........ OOO.OOOO. OOOOOOOO$")) as pilot:
        await pilot.press("shift+right")
        assert game_of(pilot).moves == "RRR"
        await pilot.press("g", "a")
        assert game_of(pilot).moves == "RRRLLL"


async def test_a_hint_in_the_fog_is_counted_once_and_autoplay_wins_without_a_record(store):
    async with running(game := maze("P.....$")) as pilot:
        await press(pilot, "i", "i")
        assert (game_of(pilot).meta.hints, "Go right →" in screen_text(pilot)) == (1, True)
        await pilot.press("p", "+", "+", "+")
        await until(pilot, lambda: game_of(pilot).state.won)
    assert store.scores["maze"].best(game.rules.leaderboard.key) is None


async def test_any_key_stops_autoplay_and_does_nothing_else():
    async with running(Game.begin(random_rules(41, 41, 1))) as pilot:
        screen = pilot.app.screen
        for key in ("z", "b", "v", "f", "space", "shift+left", "enter", "backspace"):
            await pilot.press("p")
            await until(pilot, lambda: screen.autoplaying)
            await pilot.press(key)
            assert (pilot.app.screen, screen.autoplaying) == (screen, False)
        assert (screen.game.meta.undos, screen.game.rules.fog) == (0, True)


async def test_a_title_is_shown_as_text():
    rules = level_rules(level("P$", title="[/][b]old[/b] $primary"), seed=1)
    async with running(Game.begin(rules)) as pilot:
        for keys in ("right", "c"):
            await press(pilot, keys)
            assert "[/][b]old[/b]" in screen_text(pilot)
        await go(pilot, "records")
        for keys in (("right", "right"), ("right",)):
            await press(pilot, *keys)
            assert "[/][b]old[/b]" in screen_text(pilot)


async def test_a_deadly_step_is_held_until_enter():
    async with running(maze(GUARDED)) as pilot:
        await pilot.press(*["right"] * 3)
        assert (game_of(pilot).moves, game_of(pilot).over) == ("R", False)
        assert "A snake would bite you there. Choose another move." in screen_text(pilot)
        await pilot.press("left", "enter")
        assert game_of(pilot).moves == "RL"
        await pilot.press("right", "right", "enter")
        assert game_of(pilot).state.bite
        assert "PX" in board_text(pilot)
        await shows(pilot, "patroller bit")


@pytest.mark.parametrize("deal", [maze, lambda picture: descent_on(picture, 50)])
async def test_the_footer_is_whole_while_a_step_is_held(deal):
    async with running(played(deal(GUARDED), "R")) as pilot:
        await press(pilot, "right")
        assert pilot.app.screen.owner.stopped_move
        assert screen_text(pilot).rstrip().endswith("q Quit")


async def test_a_jam_is_said_with_the_way_back():
    async with running(played(Game.begin(named_rules("shove")), "RRRR")) as pilot:
        await press(pilot, "right")
        assert f"{JAMMED} Press u to undo." in screen_text(pilot)
        await press(pilot, "u")
        assert "Stuck" not in screen_text(pilot)


async def test_a_puzzles_hints_and_the_hunters_next_steps_show_together():
    async with running(Game.begin(named_rules("the-snag"))) as pilot:
        assert not {"seed", "Fog"} & set(screen_text(pilot).split())
        await press(pilot, "e")
        assert ("─ The hunter ─" in screen_text(pilot), game_of(pilot).untouched) == (True, True)
        await press(pilot, "i")
        assert all(
            part in screen_text(pilot) for part in ("Hint", "The hunter:", "Whatever you do")
        )
        assert ("p" in board_text(pilot), pilot.app.screen.board.marks.step) == (True, None)
        await press(pilot, "e", "i", "i")
        assert CAMPAIGN["the-snag"] in screen_text(pilot)
        assert pilot.app.screen.board.marks.step.arrow in board_text(pilot)
        assert game_of(pilot).meta.hints == 2


async def test_a_lost_position_gets_no_move_and_its_help_is_shown_whole():
    async with running(lit("PB..$ .O.OO ...OO", "RR").with_meta(undos=14, hints=23)) as pilot:
        await press(pilot, "i")
        await shows(pilot, "14 undos, 24 hints")
        assert pilot.app.screen.board.marks.step is None


async def test_backspace_asks_and_then_goes_back_to_the_start():
    async with running(maze(HALL, "RR")) as pilot:
        await press(pilot, "backspace", "y")
        assert (game_of(pilot).moves, game_of(pilot).meta.undos) == ("", 2)


@pytest.mark.parametrize(
    ("chapter", "praise", "offer"),
    [(0, "That ends “", "Next level"), (-2, "That ends the", "Extra levels")],
)
async def test_the_end_of_a_chapter_and_of_the_campaign_are_marked(chapter, praise, offer):
    async with running(won(named_rules(CHAPTERS[chapter].levels[-1]))) as pilot:
        assert (praise in screen_text(pilot), screen_text(pilot).count(offer)) == (True, 2)
        await press(pilot, "enter")
        assert game_of(pilot).rules.origin.name == CHAPTERS[chapter + 1].levels[0]


async def test_the_copied_line_holds_the_level_or_offers_its_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with running(game := maze("P$", "R", seed=9)) as pilot:
        await press(pilot, "c")
        command = f"tui-games maze {encode(game.rules.level)}"
        assert pilot.app.clipboard == f"Maze Test: 1 move ★★★, 0 undos, 0 hints | {command}"
        monkeypatch.setattr("tui_games.tui.maze.screen.MAX_COMMAND_CODE", 5)
        await press(pilot, "escape", "c", "y", "enter")
        assert pilot.app.clipboard.endswith("tui-games maze maze-9.json")
    assert (tmp_path / "maze-9.json").exists()


async def test_library_fills_two_fifths_of_a_window_of_120_by_40():
    async with running(game := Game.begin(named_rules("library")), size=(120, 40)) as pilot:
        board = pilot.app.screen.board
        drawn = board.natural_size(game, board.size)
        assert drawn.area >= 0.4 * 120 * 40
        assert board.size.contains(drawn.width - 1, drawn.height - 1)


async def test_the_footer_offers_the_fog_on_a_foggy_level_with_snakes():
    async with running(Game.begin(named_rules("eyes-in-the-dark"))) as pilot:
        assert "f Fog" in screen_text(pilot).splitlines()[-1]


async def test_a_long_walk_tells_how_to_run_until_the_player_has():
    tip = "To run, press g and then an arrow."
    async with running(lit("P" + "." * 11 + " $" + "." * 11)) as pilot:
        await press(pilot, *["right"] * 3)
        assert tip not in screen_text(pilot)
        await press(pilot, "right")
        assert tip in screen_text(pilot)
        await press(pilot, "g", "right")
        assert game_of(pilot).moves == "R" * 11
        assert tip not in screen_text(pilot)


@pytest.mark.parametrize("game", [lit("P$", "R"), lit("P..H$ OOOOO", "RR")])
async def test_an_ending_gives_the_time_if_it_is_known_and_fits_in_22_rows(game):
    async with running(game.with_meta(seconds=75), size=(80, 22)) as pilot:
        assert f"Time {duration(75)}" in screen_text(pilot)
        assert pilot.app.screen.view.card.region.bottom <= 20
    async with running(game.with_meta(seconds=None, id="older", file="older")) as pilot:
        assert "Time" not in screen_text(pilot)
