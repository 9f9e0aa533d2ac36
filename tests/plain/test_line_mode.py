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
from tui_games import twenty48 as twenty48_games
from tui_games.core.game import Game
from tui_games.core.moves import Move
from tui_games.maze.descent import HINT_OIL, STARTING_OIL, UNDO_OIL, treasure_oil
from tui_games.maze.formats.text import parse_level
from tui_games.maze.level import GLYPHS, Level
from tui_games.maze.setup import level_rules, random_rules
from tui_games.maze.solver import solve
from tui_games.plain.menu import Menu
from tui_games.play.one_attempt import descent
from tui_games.play.open_maze import DEADLY, JAMMED
from tui_games.store.store import Store

PLATE = "map: lit\nO.OO..G$\nH...O..O\n.OOOP=.O\n....OO..\n........"
CRATE = "map: lit\nO....O.$\n...O..O.\n.O..O...\n.O..B...\nPO.OO..H"
WAYS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
NAMES = {"hunter": "H", "treasure": "$", "plate": "=", "gate": "G", "crate": "B"}


@pytest.fixture
def pipe(cli, monkeypatch):
    """Run the real command on some bytes, and return its status, stdout and stderr."""

    def run(data, *arguments):
        stream = io.BytesIO(data) if isinstance(data, bytes) else data
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(stream))
        monkeypatch.setattr("signal.signal", lambda *_: None)
        return cli(*arguments, "--plain")

    return run


@pytest.fixture
def talk(pipe):
    """Play a game by some lines, and return the replies."""

    def run(lines, *arguments):
        status, out, err = pipe(lines.encode(), *arguments)
        assert (status, err) == (0, "")
        return out.partition("to hear the commands.\n")[2].splitlines()

    return run


def session_for(store, game):
    menu = Menu(store)
    menu.open(game)
    return menu


def game_of(menu):
    return menu.session.owner.game


def session_on(store, text):
    return session_for(store, Game.begin(level_rules(parse_level(text).level, seed=1)))


def level_heard(look):
    """Draw a lit level from what `look` says of it."""

    def offsets(spans):
        found = []
        for span in spans.split(", "):
            ends = [
                0 if "your" in end else int(end.split()[0]) * sum(WAYS[end.split()[1]])
                for end in span.split(" to ")
            ]
            found += range(ends[0], ends[-1] + 1)
        return found

    things, edges, *lines = look.lower().splitlines()
    across, down = map(offsets, re.fullmatch(r"the map covers (.*), and (.*)\.", edges).groups())
    cells = {}
    for line in lines:
        rows, ground = line.removesuffix(".").split(": ")
        *listed, rest = ground.split("; ")
        for row in offsets(rows):
            cells |= {(row, column): int("wall" in rest) for column in across}
            for kind, _, spans in (part.partition(" at ") for part in listed):
                cells |= {(row, column): int(kind == "wall") for column in offsets(spans)}
    cells[0, 0] = GLYPHS.index("P")
    for name, way in re.findall(rf"({'|'.join(NAMES)}), ([^.]+)\.", things):
        legs = [(int(count), WAYS[side]) for count, side in re.findall(r"(\d+) (\w+)", way)]
        place = tuple(sum(count * step[axis] for count, step in legs) for axis in (0, 1))
        cells[place] = GLYPHS.index(NAMES[name])
    return Level([[cells[row, column] for column in across] for row in down], lit=True)


@pytest.mark.parametrize("text", [PLATE, CRATE])
def test_a_lit_puzzle_is_won_at_par_from_what_look_says(store, text):
    session = session_on(store, text)
    way = solve(level_heard(session.answer("look")), 0)
    replies = [session.answer(Move(move).word) for move in way]
    assert "You win in 24 moves! The shortest way is 24 moves. You get 3 stars." in replies[-1]
    assert ("The gates open." if text is PLATE else "You push the crate.") in " ".join(replies)


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_maze_in_fog_is_won_from_the_line_after_each_move(store, seed):
    """The player takes the least trodden way that it hears to be open and safe."""
    session = session_for(store, Game.begin(random_rules(9, 13, seed)))
    heard, place, visits = session.answer("where"), (0, 0), {}
    for _ in range(600):
        safe = " ".join(re.findall(r"You can go [^.]*", heard))
        onward = {way: (place[0] + y, place[1] + x) for way, (y, x) in WAYS.items()}
        ways = [way for way in onward if way in safe]
        way = min(ways, key=lambda way: visits.get(onward[way], 0), default="wait")
        place = onward.get(way, place)
        visits[place] = visits.get(place, 0) + 1
        if "You win" in (heard := session.answer(way)):
            break
    assert "You win" in heard
    assert game_of(session).record.unaided


def test_the_fog_keeps_its_secrets(store):
    said = [
        [session.answer(word) for word in ("look", "right", "look", "snakes")]
        for session in (
            session_for(store, Game.begin(level_rules(level, seed=1)._replace(par=9)))
            for level in (parse_level(row).level for row in ("P.......k.D^.$", "P........@.$OH"))
        )
    ]
    assert said[0] == said[1]


def test_a_deadly_step_waits_for_yes(store):
    session = session_on(store, "map: lit\nP...$\nOOOvO")
    assert session.answer("d").endswith("2 right and 1 down. You can go left. Right is deadly.")
    assert session.answer("d") == f"{DEADLY} Choose another move, or type yes to make this one."
    assert game_of(session).moves == "R"
    assert "A patroller bit you from 1 right and 1 down. Game over." in session.answer("yes")
    assert session.answer("left") == "The game is over."


def test_yes_does_not_answer_an_earlier_question(store):
    session = session_on(store, "map: lit\nP...$\nOOOvO")
    replies = [session.answer(word) for word in ("d", "d", "a", "yes")]
    assert (replies[-1], game_of(session).moves) == ("Nothing has changed.", "RL")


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


@pytest.mark.parametrize("word", ["dance", "left left", "\x1b[Z", "fog", "x" * 9999])
def test_an_unknown_word_gets_one_line_and_changes_nothing(talk, word):
    [line] = talk(f"{word}\n", "2048")
    assert ("not a command" in line, line.isprintable(), len(line) < 80) == (True,) * 3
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
    store.settings.set("coach", "blunders")
    store.writer.flush()
    held, made = talk("down\nyes\n", "2048", "--board", "8,16,128/16,32,64/32,8,0")
    assert (held.endswith("type yes to make this one."), made.startswith("Down.")) == (True, True)


def test_the_players_own_letters_apply(talk, store):
    store.settings.set("keyboard", "AZERTY")
    store.settings.set("key.undo", "x")
    store.writer.flush()
    saved(maze("P...$", "RR"))
    assert [line[:5] for line in talk("q\nx\n", "maze")] == ["Left.", "Move "]


def test_cyrillic_letters_are_read_by_their_keys(talk):
    saved(maze("P...$", "RR"))
    assert [line[:5] for line in talk("Ф\nг\n", "maze")] == ["Left.", "Move "]


def test_running_and_exploring_get_one_line_each(store):
    session = session_on(store, "P....OOOOOOOOO\nOOOO.OOOOOOOOO\nOOO..........$")
    assert session.answer("run") == "Say which way, such as: run left."
    assert session.answer("Run  East") == (
        "You walk 6 steps, to the place 4 right and 2 down. You can go up, left or right."
    )
    assert session.answer("where").startswith(
        "The floor is free for 2 up, 1 left and at least 3 right."
    )
    assert "Treasure, 3 right." in session.answer("explore")
    assert "You win" in session.answer("o")
    assert session.answer("o") == session.answer("g a") == "The game is over."


def test_a_hint_in_a_descent_gives_a_way_and_can_be_heard_again_for_nothing(store):
    session = session_for(store, descent(store, 1))
    said = session.answer("hint")
    assert (session.answer("hint"), game_of(session).meta.hints) == (said, 1)
    for count, way in re.findall(r"(\d) (\w+)", said):
        for _ in range(int(count)):
            session.answer(way)
    assert game_of(session).moves == "H" + mazes.solve(mazes.new_descent(1))[:6]


def test_a_descent_says_when_its_crate_is_stuck(store):
    game = descent_on("PB=.O ....O OOOGO OOO$O", 50)
    session = session_for(store, game)
    assert JAMMED not in session.answer("east")
    assert session.answer("east").endswith(f"{JAMMED} Type undo. Oil 48.")
    assert session.answer("hint").startswith("Hint: you cannot win from here, so go back 1 move.")


def test_the_daily_catches_up_with_another_window(store):
    session = session_for(store, daily(store, "2048"))
    store.writer.flush()
    other = Store()
    other.save(played(daily(other, "2048"), "LDRD"))
    other.writer.flush()
    assert "another window" in session.answer("up")
    assert game_of(session).moves == other.resume("2048").moves


def test_a_descent_tells_of_its_oil_and_its_next_floor(store):
    session = session_for(store, descent(store, 1))
    first, *rest = mazes.solve(game_of(session))
    oil = [STARTING_OIL - spent for spent in (1, 1 + HINT_OIL, 1 + HINT_OIL + UNDO_OIL)]
    for word, left in zip((Move(first).word, "hint", "undo"), oil, strict=True):
        assert session.answer(word).endswith(f"Oil {left}.")
    assert session.answer("undo") == "Nothing to undo."
    *_, arrival = (session.answer(Move(move).word) for move in (first, *rest))
    assert arrival.startswith(
        f"You reach the treasure, and get {treasure_oil(1)} oil!\nDescent, floor 2."
    )
    assert session.answer("undo") == "There is no way back up."
    assert "Type yes" in session.answer("fog")
    assert (session.answer("yes"), bool(game_of(session).meta.unranked)) == (
        "The fog is off.",
        True,
    )


@pytest.mark.parametrize(
    "options",
    [
        "2048 --size 3",
        "maze --daily",
        "maze --puzzle easy",
        "maze --random 9x13 --mixed",
        "maze the-pack",
    ],
)
def test_any_run_of_commands_gets_plain_answers(talk, options):
    words = [*WAYS] * 5 + ["wait", "undo", "redo", "hint", "look", "fog", "yes", "yes"]
    words += ["where", "explore", "run east", "g s", "snakes", "stars", "scores", "no"]
    lines = [*random.Random(0).choices(words, k=120), "rewind", "next", "new", "undo", "help"]
    seed = () if "daily" in options else ("--seed", 2)
    replies = talk("\n".join(lines), *options.split(), *seed)
    assert len(replies) >= len(lines)
    assert [reply for reply in replies if not re.fullmatch(r"[ -~]+[.!?]", reply)] == []


def test_a_pipe_plays_without_textual_and_hears_only_ascii():
    code = (
        "import sys; from tui_games.cli.main import main; status = main(['maze', '--plain']);"
        " sys.exit(status or any(name in sys.modules for name in ('textual', 'rich', 'asyncio')))"
    )
    words = b"\x81\nhint\nright\nfog\nlook\nrewind\nnext\nhelp\n"
    done = subprocess.run(
        [sys.executable, "-c", code], input=words, capture_output=True, check=True
    )
    replies = done.stdout.decode(errors="replace").splitlines()
    assert all(line.isprintable() for line in replies)
    assert (sum(not line.isascii() for line in replies) <= 1, done.stderr) == (True, b"")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_a_file_of_commands_plays_however_it_was_saved(pipe, encoding, end):
    saved(maze("P....$", "R"))
    pipe(end.join(["right", "café", "east", "left"]).encode(encoding), "maze")
    assert Store().resume("maze").moves == "RRRL"


@pytest.mark.parametrize("byte", [b"x", b"\0"])
def test_an_endless_line_is_refused_and_the_moves_before_it_are_kept(pipe, byte):
    saved(maze("P....$", "R"))
    stream = io.BytesIO(b"right\n" + byte * 5_000_000)
    status, _, err = pipe(stream, "maze")
    assert (status, "longer than 10,000 characters" in err) == (1, True)
    assert (stream.tell() < 3_000_000, Store().resume("maze").moves) == (True, "RR")


def test_arrow_keys_within_a_line_move(talk):
    saved(maze("P....$", "R"))
    talk("\x1b[C\x1bOC\x1b[D\n", "maze")
    assert Store().resume("maze").moves == "RRRL"


@pytest.mark.parametrize("no", ["n", "no"])
def test_n_answers_a_question_with_no(store, no):
    session = session_on(store, "P...$")
    replies = [session.answer(word) for word in ("right", "n", no, "yes")]
    assert (replies[2:], game_of(session).moves) == (["Nothing has changed."] * 2, "R")


@pytest.mark.parametrize("row", ["P..D.$\nkOOOOO", "P..G.=$", "P..B..$", "P..H..$"])
def test_free_floor_ends_at_whatever_is_in_the_way(store, row):
    assert " 2 right. You can go" in session_on(store, f"map: lit\n{row}").answer("where")


def test_the_snakes_next_steps_can_be_heard(store):
    session = session_on(store, "map: lit\nP...H\n.OOOO\n..O>.\n$OOOO")
    assert session.answer("snakes").splitlines() == [
        "Hunter, 4 right. If you go down, go right or wait, it steps left.",
        "Patroller facing right, 3 right and 2 down. It will go 1 right, then turn around.",
    ]


def test_the_moves_to_spare_for_each_star_can_be_heard(store):
    session = session_on(store, "map: lit\nP...$")
    session.answer("wait")
    said = session.answer("stars")
    assert "For 3 stars, win within 3 more moves. For 2 stars, win within 5 more moves." in said


def test_a_jammed_crate_is_told_in_a_level(store):
    session = session_for(store, mazes.new_game("shove"))
    assert [JAMMED in session.answer("right") for _ in range(5)] == [False] * 4 + [True]
    assert JAMMED not in session.answer("undo")


def test_a_hiss_is_given_without_the_compass(store):
    said = session_on(store, "P.....$\nOOOOOOO\nOO~OOOO").answer("where")
    assert "You hear a snake, somewhere down and right." in said


def test_an_empty_board_takes_few_words(store):
    said = Menu(store).open(twenty48_games.new_game(size=8, seed=1))
    assert (len(said.split()) < 30, said.count("at column")) == (True, 2)


def test_a_guided_game_counts_its_stops_and_reports_at_the_end(talk):
    board = "8,16,128/16,32,64/32,8,0"
    held, _ = talk("down\nyes\n", "2048", "--board", board, "--coach", "slips")
    assert held.startswith("The coach has stopped you 1 time.")
    won = talk("left\nyes\n", "2048", "--board", NEARLY_WON, "--coach", "blunders")
    assert "You win! You can keep playing. Stops in 100 moves:" in " ".join(won)


def test_continue_opens_whichever_game_was_played_last(store):
    assert Menu(store).answer("continue").startswith("2048")
    saved(twenty48("LD"), maze("P...$", "R"))
    assert "You have made 1 move." in Menu(store).answer("continue")


def test_a_shortest_way_that_is_still_unknown_is_found_when_the_stars_are_asked_for(store):
    game, menu = maze("P...$"), Menu(store)
    assert " way " not in menu.open(game.with_rules(game.rules._replace(par=None)))
    assert "For 3 stars, win within" in menu.answer("stars")


def test_the_menu_continues_a_game(pipe):
    saved(maze("P...$", "R"))
    status, out, _ = pipe(b"maze\nright\nmenu\n")
    assert (status, out.count("Type maze to continue")) == (0, 2)
    assert Store().resume("maze").moves == "RR"


@pytest.mark.parametrize(
    ("command", "title"),
    [
        ("level 2", "Lamplight."),
        ("Level First steps", "First steps."),
        ("daily 2048", "2048, Daily"),
        ("daily descent", "Daily descent"),
        ("descent", "Descent, floor 1."),
        ("guided", "Guided game 1 of 3."),
        ("level 999", "give one from 1 to"),
        ("level frist-steps", "Did you mean first-steps?"),
    ],
)
def test_a_game_is_chosen_from_the_menu_or_from_another_game(store, command, title):
    assert title in Menu(store).answer(command)
    assert title in session_on(store, "P.$").answer(command)


def test_a_level_chosen_again_goes_on_and_its_win_is_heard_in_the_lists(store):
    menu = Menu(store)
    menu.answer("level 1")
    first, *rest = mazes.solve(game_of(menu))
    for command in (Move(first).word, "2048", "level first-steps"):
        menu.answer(command)
    for move in rest:
        menu.answer(Move(move).word)
    store.writer.flush()
    assert "Level 1, First steps. 3 stars." in menu.answer("chapter 1")
    result = f"{1 + len(rest)} moves, 3 stars."
    assert menu.answer("scores") == f"First steps, place 1: {result}"
    assert Menu(store).answer("high scores") == f"First steps: {result}"


def test_a_reviews_key_moments_can_be_heard(store):
    menu = Menu(store)
    assert "nothing to review" in menu.answer("review")
    menu.open(twenty48_games.new_game(size=3, seed=1))
    for way in [*WAYS] * 20:
        menu.answer(way)
    moments = twenty48_games.review(game_of(menu)).moments
    assert menu.answer("review").count("was better") == len(moments) > 0
    assert f"at move {moments[0].index + 1}." in menu.answer("review 1")
    assert "Row " in menu.answer("review 1")
