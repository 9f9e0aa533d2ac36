"""Why a level cannot be won: what would have to be taken away for there to be a win."""

from collections.abc import Iterator
from typing import NamedTuple

from tui_games.maze.level import FLOOR, GATE, Cell, Level, piece_name
from tui_games.maze.solver import Effort, search

CAUSE_EFFORT = 4_000_000
"""What the solver may spend on all the suspects together."""
SUSPECT_EFFORT = 500_000
"""What it may spend on one, so that a hard one leaves some for the others."""


class Cause(NamedTuple):
    """Pieces without which the level can be won."""

    name: str
    """Such as "hunter", or "snakes"."""
    cells: tuple[Cell, ...]


def find_cause(level: Level, seed: int) -> Cause | None:
    """Return what is in the way on a level with no known win. None if that is too hard to tell."""
    spent = 0
    for suspect in _suspects(level):
        effort = Effort(SUSPECT_EFFORT)
        effort.spend(len(level.cells))  # For making the copy of the level.
        easier_level = without(level, suspect)
        if search(easier_level, seed, effort=effort).moves:
            return suspect
        spent += effort.spent
        if spent >= CAUSE_EFFORT:
            break
    return None


def without(level: Level, cause: Cause) -> Level:
    """Return the level with floor in place of these pieces. The plates go with the gates."""
    cells = list(cause.cells)
    if any(level.cells[cell] == GATE for cell in cells):
        cells += level.plates
    return level.altered(dict.fromkeys(cells, FLOOR))


def _suspects(level: Level) -> Iterator[Cause]:
    """Yield what might be in the way: one piece, then all of its kind, and lastly every kind."""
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
