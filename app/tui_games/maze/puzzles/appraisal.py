"""What a designer wants to know of a level that can be won: its grade, and what does nothing."""

from typing import NamedTuple

from tui_games.core import progress
from tui_games.maze.level import FLOOR, KEY, MAX_HUNTERS, Cell, Level
from tui_games.maze.puzzles.difficulty import MAX_POSITIONS, measure
from tui_games.maze.puzzles.grades import Grade
from tui_games.maze.solver import Effort, search

IDLE_EFFORT = 4_000_000
"""What the solver may spend on all of a level's pieces together."""


class Appraisal(NamedTuple):
    grade: Grade | None
    """None if chance or fog plays a part, or no win is known."""
    idle: list[Cell] | None
    """The snakes, crates and keys that can each be taken away without changing par, in reading
    order. None if the level is too large to tell."""


def appraise(level: Level, seed: int, par: int | None) -> Appraisal:
    """`par` is the level's on this seed, as `check_level` reports it."""
    if par is None:
        return Appraisal(None, [])
    hides_nothing = level.lit or (level.known and not level.snakes)
    with progress.stage(0, 0.5):
        limit = MAX_POSITIONS // max(1, len(level.snakes) // MAX_HUNTERS)  # Each snake takes time.
        grade = measure(level, limit).grade if hides_nothing and not level.has_wanderers else None
    with progress.stage(0.5, 1):
        return Appraisal(grade, _idle_pieces(level, seed, par))


def _idle_pieces(level: Level, seed: int, par: int) -> list[Cell] | None:
    pieces = sorted([*level.snakes, *level.crates, *level.find(KEY)])
    effort_left = IDLE_EFFORT - len(pieces) * len(level.cells)
    idle = []
    for number, cell in enumerate(pieces):
        if effort_left <= 0:
            return None
        effort = Effort(effort_left)
        with progress.stage(number / len(pieces), (number + 1) / len(pieces)):
            moves, gave_up = search(level.altered({cell: FLOOR}), seed, effort=effort)
        if gave_up:
            return None
        if moves and len(moves) == par:
            idle.append(cell)
        effort_left -= effort.spent
    return idle
