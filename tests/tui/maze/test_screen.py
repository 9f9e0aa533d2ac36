import pytest

from tests.support import AMBUSH, HALL, level, maze, played
from tests.tui.support import (
    KEYS,
    LEVELS,
    RECORDS,
    cell_styles,
    game_of,
    press,
    running,
    screen_text,
    settle,
    shows,
    until,
)
from tui_games.core.game import Game
from tui_games.maze.campaign import CAMPAIGN, CHAPTERS
from tui_games.maze.formats.code import encode
from tui_games.maze.setup import level_rules, named_rules, random_rules
from tui_games.maze.solver import solve
from tui_games.tui.maze.sprites import sprite

DOOMED = ("P.....~ O$OOOOO", "RRRRRRR")
GUARDED = "P.....$ ..O^O.. ...O..."
"""The patroller steps into the top row and back, for ever."""


def board_text(pilot):
    """Return the whole map as the board has it, in letters."""
    scene, look = pilot.app.screen.query_one("MazeBoard").scene(), pilot.app.look
    rows = ([scene.at(y, x) for x in range(scene.columns)] for y in range(scene.rows))
    return "\n".join("".join(sprite(look, tile, 1)[0][0] for tile in row) for row in rows)


def won(rules):
    return played(Game.begin(rules), solve(rules.level, rules.seed))


async def test_fog_hides_the_map_until_it_is_turned_off(store):
    async with running(maze(HALL)) as pilot:
        assert "$" not in board_text(pilot)
        await pilot.press("f")
        assert "$" in board_text(pilot)
        await pilot.press("F")
        assert "$" not in board_text(pilot)
    assert store.resume("maze").rules.leaderboard.title == "Test (no fog)"


async def test_waiting_is_a_turn_and_a_wall_is_not():
    async with running(maze(HALL)) as pilot:
        await pilot.press("space", ".", "up")
        assert game_of(pilot).history.line == ".."
        assert "A wall is in the way." in screen_text(pilot)


def lit_stars(pilot):
    """For each large star on a win's card, whether its tip is gold."""
    y = pilot.app.screen.query_one("Card").content_region.y
    row = zip(screen_text(pilot).splitlines()[y], cell_styles(pilot, y), strict=True)
    tips = (style.color.triplet for glyph, style in row if glyph == "▟")
    return [tip.red > tip.blue + 100 for tip in tips]


@pytest.mark.parametrize(("waits", "earned"), [(0, 3), (4, 2), (20, 1)])
async def test_a_win_lights_the_stars_that_it_earned(waits, earned):
    async with running(maze("P....$", "." * waits + "RRRRR")) as pilot:
        assert lit_stars(pilot) == [star < earned for star in range(3)]
        pilot.app.theme = "classic"
        await settle(pilot)
    async with running(maze("P....$", "." * waits + "RRRRR")) as pilot:
        assert "★" * earned + "☆" * (3 - earned) in screen_text(pilot)


async def test_a_win_offers_the_par_route_and_the_next_level(store):
    first, second = list(CAMPAIGN)[:2]
    rules = named_rules(first)
    route = solve(rules.level, rules.seed)
    async with running(Game.begin(rules)) as pilot:
        await press(pilot, "v", "space", *map(KEYS.get, route), "space", "left")
        assert lit_stars(pilot) == [True] * 3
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


async def test_a_loss_offers_to_rewind_to_the_last_winnable_turn():
    game = maze("P.....~ O$OOOOO", "RRRRRRR")
    assert (game.state.over, game.state.won) == (True, False)
    winnable = [solve(game.rules.level, 1, state) is not None for state in list(game.positions())]
    async with running(game) as pilot:
        assert "A snake struck from" in screen_text(pilot)
        await pilot.press("b")
        assert game_of(pilot).history.cursor == winnable.index(False) - 1
        assert game_of(pilot).meta.undos == winnable.count(False)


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


@pytest.mark.parametrize("run", [["shift+right"], ["g", "right"], ["g", "d"]])
async def test_running(run):
    async with running(maze("P........ OOO.OOOO. OOOOOOOO$")) as pilot:
        await pilot.press(*run)
        assert game_of(pilot).history.line == "RRR"


async def test_a_hint_is_counted_once_and_autoplay_wins_without_a_record(store):
    game = Game.begin(named_rules(next(iter(CAMPAIGN))))
    async with running(game) as pilot:
        for _ in range(2):
            await pilot.press("i")
            await settle(pilot)
        assert game_of(pilot).meta.hints == 1
        assert "to unexplored" in screen_text(pilot)
        await pilot.press("p", *"++++++")
        await until(pilot, lambda: game_of(pilot).state.won)
    assert store.scores["maze"].best(game.rules.leaderboard.key) is None


@pytest.mark.parametrize("key", ["z", "b", "v", "f", "space", "shift+left", "enter", "backspace"])
async def test_any_key_stops_autoplay(key):
    async with running(Game.begin(random_rules(41, 41, 1))) as pilot:
        await pilot.press("p")
        screen = pilot.app.screen
        await until(pilot, lambda: game_of(pilot).history.cursor)
        await pilot.press(key)
        await until(pilot, lambda: not screen.autoplaying)


async def test_a_title_is_shown_as_text():
    rules = level_rules(level("P$", title="[/][b]old[/b] $primary"), seed=1)
    async with running(Game.begin(rules)) as pilot:
        for keys in ("right", "c", "escape escape", " ".join(RECORDS) + " right right", "right"):
            await pilot.press(*keys.split())
            await settle(pilot)
            assert "[/][b]old[/b]" in screen_text(pilot)


async def test_a_deadly_step_is_held_until_enter():
    async with running(maze(GUARDED)) as pilot:
        await pilot.press(*["right"] * 6)
        assert (game_of(pilot).moves, game_of(pilot).over) == ("R", False)
        assert "A snake would strike there. Press Enter to move anyway." in screen_text(pilot)
        await pilot.press("left", "enter")
        assert game_of(pilot).moves == "RL"
        await pilot.press("right", "right", "enter")
        assert game_of(pilot).state.strike
        assert "PX" in board_text(pilot)
        await shows(pilot, "patroller struck")


async def test_a_loss_shows_only_what_had_been_seen_and_who_struck_from_where():
    async with running(maze("P.....H......$", "RRR")) as pilot:
        assert game_of(pilot).over
        assert ("H←" in board_text(pilot), "$" in board_text(pilot)) == (True, False)


async def test_backspace_asks_and_then_goes_back_to_the_start():
    async with running(maze(HALL, "RR")) as pilot:
        await press(pilot, "backspace", "y")
        assert (game_of(pilot).moves, game_of(pilot).meta.undos) == ("", 2)


async def test_the_moves_left_for_the_stars_count_down():
    async with running(maze("P" + "." * 9 + "$")) as pilot:
        await shows(pilot, "17 left")
        await press(pilot, *["space"] * 17)
        assert "★★☆" in screen_text(pilot)
        assert "13 left" in screen_text(pilot)


async def test_autoplay_stops_where_it_cannot_win():
    async with running(maze("P.@~@.$")) as pilot:
        await pilot.press("p", *"++++++")
        await shows(pilot, "no way to win")
        assert not pilot.app.screen.autoplaying


async def test_the_hiss_gives_its_direction_and_a_door_says_what_it_needs():
    async with running(maze("kPD$ OOOO OOOO OOO~")) as pilot:
        await press(pilot, "right")
        assert "The door is locked" in screen_text(pilot)
        await press(pilot, "space")
        assert "a hiss to the south-east" in screen_text(pilot)


@pytest.mark.parametrize(("chapter", "words"), [(0, "That ends “"), (-2, "That ends the")])
async def test_the_end_of_a_chapter_and_of_the_campaign_are_marked(chapter, words):
    async with running(won(named_rules(CHAPTERS[chapter].levels[-1]))) as pilot:
        assert words in screen_text(pilot)
        assert ("Next level" in screen_text(pilot)) == (chapter == 0)


async def test_the_picker_remembers_a_level_played_without_fog_and_counts_its_stars():
    fifth = list(CAMPAIGN)[4]
    async with running(won(named_rules(fifth).with_fog(False))) as pilot:
        await press(pilot, "escape", *LEVELS)
        assert f"3 of {3 * len(CAMPAIGN)}" in screen_text(pilot)
        await press(pilot, "enter")
        assert game_of(pilot).rules.origin.name == fifth
        assert CAMPAIGN[fifth] in screen_text(pilot)


async def test_own_levels_are_in_the_picker_and_n_reads_the_file_again(store):
    store.levels.mkdir(parents=True)
    (store.levels / "bad.txt").write_text("P..")
    (store.levels / "den.txt").write_text("P.$")
    async with running() as pilot:
        await press(pilot, *LEVELS, "end")
        await pilot.press(*["up"] * 10)
        await shows(pilot, "it has no treasure")
        await press(pilot, "down", "enter", "space")
    (store.levels / "den.txt").write_text("P...$")
    async with running() as pilot:
        await press(pilot, "down", "enter", "n", "y")
        assert game_of(pilot).rules.par == 4


async def test_the_copied_line_holds_the_level_or_offers_its_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with running(game := maze("P$", "R", seed=9)) as pilot:
        await press(pilot, "c")
        command = f"tui-games maze {encode(game.rules.level)}"
        assert pilot.app.clipboard == f"Maze Test: 1 ★★★, 0 undos, 0 hints | {command}"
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


async def test_a_generated_map_that_has_been_seen_is_not_dealt_again():
    async with running(seen := Game.begin(random_rules(9, 13, 4))) as pilot:
        await press(pilot, "f", "f", "n")
        rules = game_of(pilot).rules
        assert (rules.leaderboard, rules.level.grid != seen.rules.level.grid) == (
            seen.rules.leaderboard,
            True,
        )
