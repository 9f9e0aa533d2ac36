"""The mazes of `--random`. Each is carved, furnished, and dealt again unless the solver wins it.

A "classic" maze has only wanderers. A "mixed" maze has every kind of snake, and a locked door.
"""

from typing import NamedTuple

from tui_games.core import progress
from tui_games.core.errors import InputError
from tui_games.core.text import counted
from tui_games.maze.generate import Dice
from tui_games.maze.generate.classic import classic_maze
from tui_games.maze.generate.mixed import mixed_maze
from tui_games.maze.level import HUNTER, MAX_SNAKES, Level, check_size
from tui_games.maze.solver import Effort, search

MIN_SIDE = 7
CELLS_PER_WANDERER = 150
CELLS_PER_MIXED_SNAKE = 70

CELL_BUDGET = 50_000
"""Divided by a maze's area, this gives how many mazes to try, within the next two limits."""
MIN_ATTEMPTS = 4
MAX_ATTEMPTS = 200
MIXED_ATTEMPTS_FACTOR = 10
HUNT_EFFORT_PER_CELL = 300
"""The solver's limit on a level with hunters, for each cell of the map.

If the solver needs more, dealing another maze is quicker, and fairer to the player.
"""


class Generated(NamedTuple):
    level: Level
    solution: str
    """The shortest win, when the level is played on the seed that made it."""


def generate(
    rows: int, columns: int, seed: int, snakes: int | None = None, *, mixed: bool = False
) -> Generated:
    """Return a random maze that can be won. If `snakes` is None, choose a number for its size."""
    if min(rows, columns) < MIN_SIDE:
        raise InputError(
            f"{rows} × {columns} is too small: a random level is at least {MIN_SIDE} × {MIN_SIDE}"
        )
    check_size(rows, columns)
    area = rows * columns
    if snakes is None:
        snakes = _usual_snakes(area, mixed)
    if not 0 <= snakes <= MAX_SNAKES:
        raise InputError(f"a level has from 0 to {MAX_SNAKES} snakes, not {snakes:,}")
    dice = Dice(seed)
    make_maze = mixed_maze if mixed else classic_maze
    for _ in range(_attempts(area, mixed)):
        with progress.stage(0, 0.5):
            level = make_maze(rows, columns, snakes, dice)
        if level is None:
            continue
        with progress.stage(0.5, 1):
            solution = search(level, seed, effort=_effort_for(level)).moves
        if solution:
            return Generated(level, solution)
    raise InputError(
        f"no {rows} × {columns} level with {counted(snakes, 'snake')} was found that can be won:"
        " ask for fewer snakes or a larger level"
    )


def _usual_snakes(area: int, mixed: bool) -> int:
    """Return how many snakes suit a maze of this many cells."""
    fewest = 2 if mixed else 1
    cells_per_snake = CELLS_PER_MIXED_SNAKE if mixed else CELLS_PER_WANDERER
    snakes = max(fewest, area // cells_per_snake)
    return min(snakes, MAX_SNAKES)


def _attempts(area: int, mixed: bool) -> int:
    """Return how many mazes of this many cells to try before giving up."""
    attempts = max(MIN_ATTEMPTS, CELL_BUDGET // area)
    attempts = min(attempts, MAX_ATTEMPTS)
    if mixed:
        return attempts * MIXED_ATTEMPTS_FACTOR
    return attempts


def _effort_for(level: Level) -> Effort:
    """Return how much work the solver may do on a maze, before it is thrown away."""
    if HUNTER in level.snake_pieces:
        return Effort(HUNT_EFFORT_PER_CELL * level.rows * level.columns)
    return Effort()
