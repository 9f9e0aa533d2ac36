"""Why a level cannot be won: what would have to be taken away for there to be a win.

A "suspect" is a piece, or a group of pieces, that might be in the way. The solver's "effort" is the
number of cells that it examines.
"""

from collections.abc import Iterator
from typing import NamedTuple

from tui_games.maze.level import FLOOR, GATE, Cell, Level, piece_name
from tui_games.maze.solver import Effort, search

CAUSE_EFFORT = 4_000_000
"""The effort that the solver may spend on all the suspects together."""
SUSPECT_EFFORT = 500_000
"""The effort allowed for one suspect, so that a hard suspect leaves some for the others."""


class Cause(NamedTuple):
    """Pieces without which the level can be won."""

    name: str
    """Such as "hunter", or "snakes"."""
    cells: tuple[Cell, ...]


def find_cause(level: Level, seed: int) -> Cause | None:
    """Return the first suspect whose removal lets the level be won.

    Return None if no such suspect is found within the effort allowed.
    """
    spent = 0
    for suspect in _suspects(level):
        effort = Effort(SUSPECT_EFFORT)
        effort.spend(len(level.cells))  # Copying the level counts as effort too.
        easier_level = without(level, suspect)
        if search(easier_level, seed, effort=effort).moves:
            return suspect
        spent += effort.spent
        if spent >= CAUSE_EFFORT:
            break
    return None


def without(level: Level, cause: Cause) -> Level:
    """Return the level with floor in place of a cause's pieces. Removing gates removes plates."""
    cells = list(cause.cells)
    if any(level.cells[cell] == GATE for cell in cells):
        cells += level.plates
    return level.altered(dict.fromkeys(cells, FLOOR))


def _suspects(level: Level) -> Iterator[Cause]:
    """Yield the suspects in the order in which to try them.

    First come each snake and all the snakes, then each crate and all the crates, then the gates,
    and lastly all of these together.
    """
    yield from _each_and_then_all(level, level.snakes, "snakes")
    yield from _each_and_then_all(level, level.crates, "crates")
    gates = tuple(level.find(GATE))
    if len(gates) == 1:
        yield Cause("gate", gates)
    elif gates:
        yield Cause("gates", gates)
    yield Cause("pieces", (*level.snakes, *level.crates, *gates))


def _each_and_then_all(level: Level, cells: tuple[Cell, ...], plural: str) -> Iterator[Cause]:
    """Yield the piece on each of these cells alone and then, if there are several, all of them."""
    for cell in cells:
        name = piece_name(level.cells[cell])
        yield Cause(name, (cell,))
    if len(cells) > 1:
        yield Cause(plural, cells)
