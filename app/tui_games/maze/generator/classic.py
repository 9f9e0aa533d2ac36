"""Endless levels: a maze with rooms and loops, furnished, and proved winnable on its seed."""

from typing import NamedTuple

from tui_games.core.errors import InputError
from tui_games.core.text import counted
from tui_games.maze.generator.carving import Dice, carve
from tui_games.maze.level import (
    FLOOR,
    LANTERN,
    MAX_SNAKES,
    PLAYER,
    SNAKE,
    TREASURE,
    Cell,
    Level,
    check_size,
)
from tui_games.maze.rules import HEARING
from tui_games.maze.solver import solve

MIN_SIDE = 7
CELLS_PER_SNAKE = 150
LANTERN_DETOURS = range(4, 11)
"""How many steps fetching the lantern may add to the direct route."""
LANTERN_WITHIN = 30
"""The lantern is this near the start at most, or on a large level nobody would find it."""
GUARD_DETOUR = 2
"""Half of the snakes start where a visit would add no more than this to the direct route."""
MAX_ATTEMPTS = 200
MIN_ATTEMPTS = 4
CELL_BUDGET = 50_000
"""Between those two limits, as many attempts are made as cover this area."""


class Generated(NamedTuple):
    level: Level
    solution: str
    """The shortest win, when the level is played on the seed that made it."""


def generate(rows: int, columns: int, seed: int, snakes: int | None = None) -> Generated:
    if min(rows, columns) < MIN_SIDE:
        raise InputError(
            f"{rows} × {columns} is too small: a random level is at least {MIN_SIDE} × {MIN_SIDE}"
        )
    check_size(rows, columns)
    if snakes is None:
        snakes = min(max(1, rows * columns // CELLS_PER_SNAKE), MAX_SNAKES)
    if not 0 <= snakes <= MAX_SNAKES:
        raise InputError(f"a level has from 0 to {MAX_SNAKES} snakes, not {snakes:,}")
    dice = Dice(seed)
    for _ in range(min(max(MIN_ATTEMPTS, CELL_BUDGET // (rows * columns)), MAX_ATTEMPTS)):
        level = _furnish(carve(rows, columns, dice), snakes, dice)
        if level and (solution := solve(level, seed)):
            return Generated(level, solution)
    raise InputError(
        f"found no {rows} × {columns} level that can be won with {counted(snakes, 'snake')}:"
        " ask for fewer snakes or a larger level"
    )


def _furnish(grid: list[bytearray], snakes: int, dice: Dice) -> Level | None:
    """Put everything in an empty maze. Return None if it has no good place for something."""

    def put(thing: int, cell: Cell) -> None:
        row, column = bare.place(cell)
        grid[row][column] = thing

    # Corners are always floor. A level must have a treasure, so one stands in until it is placed.
    row, column = dice.pick([0, -1]), dice.pick([0, -1])
    grid[row][column], grid[~row][~column] = PLAYER, TREASURE
    bare = Level([bytes(row) for row in grid])
    put(FLOOR, bare.treasure)

    rings = list(bare.rings(bare.start))
    route = len(rings) - 1 - dice.below(len(rings) // 5)
    treasure = dice.pick(rings[route])
    detours = _detours(bare, rings, treasure, route)

    early = (cell for ring in rings[2 : min(route * 2 // 3, LANTERN_WITHIN)] for cell in ring)
    alcoves = [cell for cell in early if detours[cell] in LANTERN_DETOURS]
    if not alcoves:
        return None
    lantern = dice.pick(alcoves)

    free = [
        cell
        for ring in rings
        for cell in ring
        if cell not in (treasure, lantern) and bare.distance(cell, bare.start) > HEARING
    ]
    on_route = [cell for cell in free if detours[cell] <= GUARD_DETOUR]
    guards = set(dice.sample(on_route, (snakes + 1) // 2))
    strays = dice.sample([cell for cell in free if cell not in guards], snakes - len(guards))
    if len(guards) + len(strays) < snakes:
        return None

    put(TREASURE, treasure)
    put(LANTERN, lantern)
    for cell in (*guards, *strays):
        put(SNAKE, cell)
    return Level([bytes(row) for row in grid], f"Random {bare.rows}×{bare.columns}")


def _detours(level: Level, rings: list[list[Cell]], treasure: Cell, route: int) -> list[int]:
    """Return, for each cell, how many steps a visit to it adds to the direct route."""
    detours = [-route] * len(level.cells)
    for from_one_end in (rings, level.rings(treasure)):
        for steps, ring in enumerate(from_one_end):
            for cell in ring:
                detours[cell] += steps
    return detours
