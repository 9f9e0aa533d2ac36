"""The maze in line mode, played by programs that have nothing but its words."""

import re

import pytest

from tests.plain.support import WAYS, game_of, session_for, session_on
from tests.support import maze
from tui_games import maze as mazes
from tui_games.core.game import Game
from tui_games.core.moves import Move
from tui_games.maze.formats.text import parse_level
from tui_games.maze.level import GLYPHS, Level
from tui_games.maze.setup import level_rules, random_rules
from tui_games.maze.solver import solve
from tui_games.plain.menu import Menu
from tui_games.play.open_run import DEADLY, JAMMED

PLATE = "map: lit\nO.OO..G$\nH...O..O\n.OOOP=.O\n....OO..\n........"
CRATE = "map: lit\nO....O.$\n...O..O.\n.O..O...\n.O..B...\nPO.OO..H"
NAMES = {"hunter": "H", "treasure": "$", "plate": "=", "gate": "G", "crate": "B"}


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


def test_a_helped_win_says_so(store):
    session = session_on(store, "map: lit\nP$")
    session.answer("hint")
    assert "3 stars, with help." in session.answer("right")


def test_running_and_exploring_get_one_line_each(store):
    session = session_on(store, "P....OOOOOOOOO\nOOOO.OOOOOOOOO\nOOO..........$")
    assert session.answer("run") == "Say which way, such as: run left."
    assert session.answer("Run  East") == (
        "You walk 6 steps, to the place 4 right and 2 down. You can go up, left or right."
    )
    assert session.answer("where").startswith(
        "There is room for 2 steps up, 1 step to the left and at least 3 steps to the right."
    )
    assert "Treasure, 3 right." in session.answer("explore")
    assert "You win" in session.answer("o")
    assert session.answer("o") == session.answer("g a") == "The game is over."


@pytest.mark.parametrize("row", ["P..D.$\nkOOOOO", "P..G.=$", "P..B..$", "P..H..$"])
def test_the_room_to_walk_ends_at_whatever_is_in_the_way(store, row):
    said = session_on(store, f"map: lit\n{row}").answer("where")
    assert " 2 steps to the right. You can go" in said


def test_the_snakes_next_steps_can_be_heard(store):
    session = session_on(store, "map: lit\nP...H\n.OOOO\n..O>.\n$OOOO")
    assert session.answer("snakes").splitlines() == [
        "Hunter, 4 right. If you go down, go right or wait, it steps left.",
        "Patroller facing right, 3 right and 2 down."
        " It will go 1 step to the right, then turn around.",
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


def test_a_shortest_way_that_is_still_unknown_is_found_when_the_stars_are_asked_for(store):
    game, menu = maze("P...$"), Menu(store)
    assert " way " not in menu.open(game.with_rules(game.rules._replace(par=None)))
    assert "For 3 stars, win within" in menu.answer("stars")


def test_a_row_of_the_maze_names_whatever_bars_the_way(store):
    menu = session_on(store, "map: lit\nP.G.D.B.$\n=k.......")
    row = "closed gate at 2 right; door at 4 right; crate at 6 right; the rest is floor."
    assert f"Your row: {row}" in menu.answer("look")
    assert menu.answer("row 1") == f"Row 1 is your row: {row}"
    assert menu.answer("row 2") == "Row 2 is 1 down: all floor."
