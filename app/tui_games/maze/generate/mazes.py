"""Endless levels: a maze with rooms and loops, furnished, and proved winnable on its seed."""

from typing import NamedTuple

from tui_games.core import progress
from tui_games.core.errors import InputError
from tui_games.core.text import counted
from tui_games.maze.generate import Dice
from tui_games.maze.generate import classic as classic_style
from tui_games.maze.generate import mixed as mixed_style
from tui_games.maze.generate.walls import carve
from tui_games.maze.level import HUNTER, MAX_SNAKES, Level, check_size
from tui_games.maze.solver import Effort, search

MIN_SIDE = 7
MIN_ATTEMPTS, MAX_ATTEMPTS = 4, 200
CELL_BUDGET = 50_000
"""Between those two limits, as many attempts are made as cover this area."""
MIXED_ATTEMPTS_FACTOR = 10
"""A mixed level gets this many times the attempts, since more of its mazes are thrown away."""
HUNT_EFFORT_PER_CELL = 300
"""What the solver may spend on a level with hunters. Dealing another is quicker, and fairer."""


class Generated(NamedTuple):
    level: Level
    solution: str
    """The shortest win, when the level is played on the seed that made it."""


def generate(
    rows: int, columns: int, seed: int, snakes: int | None = None, *, mixed: bool = False
) -> Generated:
    """Make a level. A `mixed` one has patrollers, hunters, a key and a door."""
    if min(rows, columns) < MIN_SIDE:
        raise InputError(
            f"{rows} × {columns} is too small: a random level is at least {MIN_SIDE} × {MIN_SIDE}"
        )
    check_size(rows, columns)
    area, style = rows * columns, mixed_style if mixed else classic_style
    if snakes is None:
        snakes = min(style.usual_snakes(area), MAX_SNAKES)
    if not 0 <= snakes <= MAX_SNAKES:
        raise InputError(f"a level has from 0 to {MAX_SNAKES} snakes, not {snakes:,}")
    attempts = min(max(MIN_ATTEMPTS, CELL_BUDGET // area), MAX_ATTEMPTS)
    dice = Dice(seed)
    for _ in range(attempts * MIXED_ATTEMPTS_FACTOR if mixed else attempts):
        with progress.stage(0, 0.4):
            grid = carve(rows, columns, style.OPENNESS, dice)
        with progress.stage(0.4, 0.65):
            level = style.furnish(grid, snakes, dice)
        if level is None:
            continue
        effort = Effort(HUNT_EFFORT_PER_CELL * area) if HUNTER in level.snake_pieces else Effort()
        with progress.stage(0.65, 1):
            if solution := search(level, seed, effort=effort).moves:
                return Generated(level, solution)
    raise InputError(
        f"found no {rows} × {columns} level that can be won with {counted(snakes, 'snake')}:"
        " ask for fewer snakes or a larger level"
    )
