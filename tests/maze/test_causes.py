from random import Random

from tests.maze.helpers import drawn
from tui_games import InputError
from tui_games.maze.causes import find_cause
from tui_games.maze.formats.draft import Draft
from tui_games.maze.level import GATE, PLATE, piece_name
from tui_games.maze.solver import search


def lost_levels(count):
    """Yield small random levels, as their cells and as levels, that are proved to have no win."""
    chance = Random(1)
    while count:
        cells = [*"P$", *chance.choice(["", "=G"]), *chance.choices("......OOOH>vB", k=12)][:14]
        chance.shuffle(cells)
        try:
            level = Draft.of(two_rows(cells)).level()
        except InputError:
            continue
        if search(level, 0) == (None, False):
            count -= 1
            yield cells, level


def two_rows(cells):
    return drawn("".join(cells[:7]) + " " + "".join(cells[7:]))


def test_a_level_can_be_won_once_the_pieces_that_are_blamed_are_erased():
    names = set()
    for cells, level in lost_levels(150):
        cause = find_cause(level, 0)
        pieces = [level.cells[cell] for cell in cause.cells]
        erased = [*cause.cells, *(level.find(PLATE) if GATE in pieces else ())]
        for row, column in map(level.place, erased):
            cells[7 * row + column] = "."
        assert search(two_rows(cells), 0).moves
        if len(pieces) == 1:
            assert cause.name == ("gate" if pieces == [GATE] else piece_name(pieces[0]))
        names.add(cause.name)
    assert names >= {"hunter", "patroller", "snakes", "crate", "gate", "pieces"}
