"""Line mode, played by programs that have nothing but its words."""

import io
import random
import re
import subprocess
import sys

import pytest

from tests.maze.helpers import descent_on
from tests.support import NEARLY_LOST, NEARLY_WON, daily, maze, played, saved, twenty48
from tui_games import maze as mazes
from tui_games.cli.plain import start_session
from tui_games.core.game import Game
from tui_games.core.moves import Move
from tui_games.maze.descent import HINT_OIL, STARTING_OIL, UNDO_OIL, treasure_oil
from tui_games.maze.formats.text import parse_level
from tui_games.maze.level import GLYPHS, Level
from tui_games.maze.setup import level_rules, random_rules
from tui_games.maze.solver import solve
from tui_games.play.one_attempt import descent
from tui_games.play.owners import Owners
from tui_games.store.store import Store

PLATE = "map: lit\nO.OO..G$\nH...O..O\n.OOOP=.O\n....OO..\n........"
CRATE = "map: lit\nO....O.$\n...O..O.\n.O..O...\n.O..B...\nPO.OO..H"
WAYS = {"north": (-1, 0), "south": (1, 0), "west": (0, -1), "east": (0, 1)}
NAMES = {"hunter": "H", "treasure": "$", "plate": "=", "gate": "G", "crate": "B"}


@pytest.fixture
def talk(cli, monkeypatch):
    """Run the real command on some lines, and return its replies."""

    def run(lines, *arguments):
        monkeypatch.setattr(sys, "stdin", io.StringIO(lines))
        monkeypatch.setattr("signal.signal", lambda *_: None)
        status, out, err = cli(*arguments, "--plain")
        assert (status, err) == (0, "")
        return out.partition("Help lists them.\n")[2].splitlines()

    return run


def session_for(store, game):
    return start_session(Owners(store), game)


def session_on(store, text):
    return session_for(store, Game.begin(level_rules(parse_level(text).level, seed=1)))


def level_heard(look):
    """Draw a lit level from what `look` says of it."""

    def numbers(spans):
        found = re.findall(r"(\d+)(?: to (\d+))?", spans)
        return [n for first, last in found for n in range(int(first) - 1, int(last or first))]

    height, width = map(int, re.search(r"(\d+) rows by (\d+)", look).groups())
    grid = [[0] * width for _ in range(height)]
    for rows, ground in re.findall(r"^Rows? ([^:]+): (.*)\.$", look, re.MULTILINE):
        *listed, rest = ground.split("; ")
        for row in numbers(rows):
            grid[row] = [int("wall" in rest)] * width
            for part in listed:
                for column in numbers(part):
                    grid[row][column] = int("wall" in part)
    top, left = (int(n) - 1 for n in re.search(r"row (\d+), column (\d+)", look).groups())
    grid[top][left] = GLYPHS.index("P")
    for name, way in re.findall(rf"({'|'.join(NAMES)})(?: \w+)?, ([^.]+)\.", look.lower()):
        legs = [(int(count), WAYS[side]) for count, side in re.findall(r"(\d+) (\w+)", way)]
        row, column = (sum(count * step[axis] for count, step in legs) for axis in (0, 1))
        grid[top + row][left + column] = GLYPHS.index(NAMES[name])
    return Level(grid, lit=True)


@pytest.mark.parametrize("text", [PLATE, CRATE])
def test_a_lit_puzzle_is_won_at_par_from_what_look_says(store, text):
    session = session_on(store, text)
    replies = [session.answer(Move(move).word) for move in solve(level_heard(session.look()), 0)]
    assert "You win in 24 moves! Par is 24. 3 stars." in replies[-1]
    assert ("The gates open." if text is PLATE else "Pushed the crate.") in " ".join(replies)


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_maze_in_fog_is_won_from_the_line_after_each_move(store, seed):
    """The player takes the least trodden way that it hears to be open and safe."""
    session = session_for(store, Game.begin(random_rules(9, 13, seed)))
    heard, place, visits = session.look().splitlines()[1], (0, 0), {}
    for _ in range(600):
        shut = " ".join(re.findall(r"Walls? [^.]*|[^.]* deadly", heard)).lower()
        onward = {way: (place[0] + y, place[1] + x) for way, (y, x) in WAYS.items()}
        ways = [way for way in onward if way not in shut]
        way = min(ways, key=lambda way: visits.get(onward[way], 0), default="wait")
        place = onward.get(way, place)
        visits[place] = visits.get(place, 0) + 1
        if "You win" in (heard := session.answer(way)):
            break
    assert "You win" in heard
    assert session.owner.game.record.unaided


def test_the_fog_keeps_its_secrets(store):
    said = [
        [session.answer(word) for word in ("look", "right", "look")]
        for session in (
            session_for(store, Game.begin(level_rules(level, seed=1)._replace(par=9)))
            for level in (parse_level(row).level for row in ("P.......k.D^.$", "P........@.$OH"))
        )
    ]
    assert said[0] == said[1]


def test_a_deadly_step_waits_for_yes(store):
    session = session_on(store, "map: lit\nP...$\nOOOvO")
    assert session.answer("d").endswith("2 east and 1 south. East is deadly.")
    assert session.answer("d") == "A snake would strike there. Type yes to move anyway."
    assert session.owner.game.moves == "R"
    assert "A patroller struck from 1 east and 1 south. Game over." in session.answer("yes")
    assert session.answer("left") == "The game is over."


def test_yes_does_not_answer_an_earlier_question(store):
    session = session_on(store, "map: lit\nP...$\nOOOvO")
    replies = [session.answer(word) for word in ("d", "d", "a", "yes")]
    assert ("does nothing" in replies[-1], session.owner.game.moves) == (True, "RL")


def test_a_move_of_2048_is_one_short_line(talk):
    lines = talk("LEFT\n", "2048", "--board", "8,8,2/4,4,0/4,4,0", "--seed", 1)
    [line] = lines
    found = re.fullmatch(
        r"Left\. Two 8s made 16\. Two 4s made 8, twice\. New (\d) at row (\d), column (\d)\.", line
    )
    tile, row, column = map(int, found.groups())
    assert Store().resume("2048").state.board[row - 1][column - 1] == tile
    assert [[16, 2, 0], [8, 0, 0], [8, 0, 0]][row - 1][column - 1] == 0


@pytest.mark.parametrize(("board", "news"), [(NEARLY_WON, "You win!"), (NEARLY_LOST, "Game over.")])
def test_2048_says_how_it_ends(talk, board, news):
    assert news in talk("left\n", "2048", "--board", board)[0]


def test_a_game_moves_between_line_mode_and_the_store(talk):
    saved(game := twenty48("LD"))
    talk("\ufeffd\r\n\n  Up \nhint\nquit\nleft\n", "2048")
    resumed = Store().resume("2048")
    assert (resumed.meta.id, resumed.moves, resumed.meta.hints) == (game.meta.id, "LDRU", 1)


@pytest.mark.parametrize("word", ["dance", "left left", "\x1b[A", "fog", "x" * 9999])
def test_an_unknown_word_gets_one_line_and_changes_nothing(talk, word):
    [line] = talk(f"{word}\n", "2048")
    assert ("The commands are" in line, line.isprintable(), len(line) < 200) == (True,) * 3
    assert Store().resume("2048") is None


def test_new_asks_first(talk):
    saved(game := maze("P...$", "R"))
    assert "Start a new game?" in talk("new\nright\n", "maze")[0]
    assert (Store().resume("maze").meta.id, Store().resume("maze").moves) == (game.meta.id, "RR")
    talk("new\nyes\nright\n", "maze")
    assert Store().resume("maze").moves == "R"


def test_a_helped_win_says_so(store):
    session = session_on(store, "map: lit\nP$")
    session.answer("hint")
    assert "3 stars, with help." in session.answer("right")


def test_the_coach_holds_back_a_blunder(talk, store):
    store.settings.set("coach", "on")
    store.writer.flush()
    held, made = talk("down\nyes\n", "2048", "--board", "8,16,128/16,32,64/32,8,0")
    assert (held.endswith("Type yes to move anyway."), made.startswith("Down.")) == (True, True)


def test_the_players_own_letters_apply(talk, store):
    store.settings.set("keyboard", "AZERTY")
    store.settings.set("key.undo", "x")
    store.writer.flush()
    saved(maze("P...$", "RR"))
    assert [line[:5] for line in talk("q\nx\n", "maze")] == ["West.", "Undon"]


def test_cyrillic_letters_are_read_by_their_keys(talk):
    saved(maze("P...$", "RR"))
    assert [line[:5] for line in talk("Ф\nг\n", "maze")] == ["West.", "Undon"]


def test_running_and_exploring_get_one_line_each(store):
    session = session_on(store, "P....OOOOOOOOO\nOOOO.OOOOOOOOO\nOOO..........$")
    assert session.answer("run") == "Say which way, such as: run east."
    assert session.answer("Run  East") == "6 steps, ending 4 east and 2 south. Wall south."
    assert session.answer("where") == (
        "You are at row 3, column 5. Floor for 2 north, 1 west and 3 east or more. Wall south."
    )
    assert "Now in sight: treasure, 3 east." in session.answer("explore")
    assert "You win" in session.answer("o")
    assert session.answer("o") == session.answer("g a") == "The game is over."


def test_a_hint_in_a_descent_gives_a_way_and_can_be_heard_again_for_nothing(store):
    session = session_for(store, descent(store, 1))
    said = session.answer("hint")
    assert (session.answer("hint"), session.owner.game.meta.hints) == (said, 1)
    for count, way in re.findall(r"(\d) (\w+)", said):
        for _ in range(int(count)):
            session.answer(way)
    assert session.owner.game.moves == "H" + mazes.solve(mazes.new_descent(1))[:6]


def test_a_descent_says_when_its_crate_is_stuck(store):
    game = descent_on("PB=.O ....O OOOGO OOO$O", 50)
    session = session_for(store, game)
    assert "no longer" not in session.answer("east")
    assert session.answer("east").endswith("The crate can no longer reach the plate. Oil 48.")
    assert session.answer("hint").startswith("Hint: no way is left, so go back 1 move.")


def test_the_daily_catches_up_with_another_window(store):
    session = session_for(store, daily(store, "2048"))
    session.greet()
    store.writer.flush()
    other = Store()
    other.save(played(daily(other, "2048"), "LDRD"))
    other.writer.flush()
    assert "another window" in session.answer("up")
    assert session.owner.game.moves == other.resume("2048").moves


def test_a_descent_tells_of_its_oil_and_its_next_floor(store):
    session = session_for(store, descent(store, 1))
    first, *rest = mazes.solve(session.owner.game)
    oil = [STARTING_OIL - spent for spent in (1, 1 + HINT_OIL, 1 + HINT_OIL + UNDO_OIL)]
    for word, left in zip((Move(first).word, "hint", "undo"), oil, strict=True):
        assert session.answer(word).endswith(f"Oil {left}.")
    assert session.answer("undo") == "Nothing to undo."
    *_, arrival = (session.answer(Move(move).word) for move in (first, *rest))
    assert arrival.startswith(f"Treasure! It adds {treasure_oil(1)} oil.\nDescent, floor 2.")
    assert session.answer("undo") == "There is no way back up."
    assert "Type yes" in session.answer("fog")
    assert (session.answer("yes"), bool(session.owner.game.meta.unranked)) == (
        "The fog is off.",
        True,
    )


@pytest.mark.parametrize(
    "options",
    [
        "2048 --size 3",
        "maze --daily",
        "maze --descent",
        "maze --puzzle easy",
        "maze --random 9x13 --mixed",
        "maze the-pack",
    ],
)
def test_any_run_of_commands_gets_plain_answers(talk, options):
    words = [*WAYS] * 5 + ["wait", "undo", "redo", "hint", "look", "fog", "yes", "yes"]
    words += ["where", "explore", "run east", "g s"]
    lines = [*random.Random(0).choices(words, k=250), "rewind", "next", "new", "undo", "help"]
    seed = () if "daily" in options else ("--seed", 2)
    replies = talk("\n".join(lines), *options.split(), *seed)
    assert len(replies) >= len(lines)
    assert [reply for reply in replies if not re.fullmatch(r"[ -~]+[.!]", reply)] == []


def test_a_pipe_plays_without_textual_and_hears_only_ascii():
    code = (
        "import sys; from tui_games.cli.main import main; status = main(['maze', '--plain']);"
        " sys.exit(status or any(name in sys.modules for name in ('textual', 'rich', 'asyncio')))"
    )
    words = b"\xff\xfe\nhint\nright\nfog\nlook\nrewind\nnext\nhelp\n"
    done = subprocess.run(
        [sys.executable, "-c", code], input=words, capture_output=True, check=True
    )
    replies = done.stdout.decode(errors="replace").splitlines()
    assert all(line.isprintable() for line in replies)
    assert (sum(not line.isascii() for line in replies) <= 1, done.stderr) == (True, b"")
