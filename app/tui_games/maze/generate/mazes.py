"""The mazes of `--random`. Each is carved, furnished, and dealt again unless the solver wins it.

A classic maze has a lantern and wanderers. A mixed one has every kind of snake, with the treasure
locked in one den and the key in another.
"""

from collections.abc import Callable
from itertools import chain, islice
from math import ceil
from typing import NamedTuple

from tui_games.core import progress
from tui_games.core.errors import InputError
from tui_games.core.text import counted
from tui_games.maze.generate import Dice
from tui_games.maze.generate.walls import DEN_MARGIN, Den, Grid, Openness, Place, carve, draw_den
from tui_games.maze.level import (
    DOOR,
    FLOOR,
    HUNTER,
    KEY,
    LANTERN,
    MAX_SNAKES,
    PATROLLERS,
    PLAYER,
    TREASURE,
    WANDERER,
    Cell,
    Level,
    check_size,
)
from tui_games.maze.routes import rings, steps_from
from tui_games.maze.rules import HEARING
from tui_games.maze.snakes import HUNTING_RANGE, bite_zone, lane
from tui_games.maze.solver import Effort, search

MIN_SIDE = 7
MIN_ATTEMPTS, MAX_ATTEMPTS, CELL_BUDGET = 4, 200, 50_000
"""Between the two limits, as many mazes are tried as cover the budget's area."""
HUNT_EFFORT_PER_CELL = 300
"""What the solver may spend on a level with hunters. Dealing another is quicker, and fairer."""

CLASSIC = Openness(loop_percent=22, cells_per_room=110)
CELLS_PER_WANDERER = 150
LANTERN_DETOURS = range(4, 11)
"""How many steps fetching the lantern may add to the direct route."""
LANTERN_WITHIN = 30
"""The lantern is this near the start at most, or on a large level nobody would find it."""
GUARD_DETOUR = 2
"""Half of the snakes start where a visit would add no more than this to the direct route."""

MIXED = Openness(loop_percent=45, cells_per_room=110)
"""More loops than a classic maze has, since a patroller can fill a corridor."""
MIXED_ATTEMPTS_FACTOR = 10
CELLS_PER_MIXED_SNAKE, SNAKES_PER_HUNTER, SNAKES_PER_WANDERER = 70, 2, 6
LEAST_CELLS_FOR_TWO_DENS = 160
"""On a smaller map the key lies in the open."""
LONGEST_SPAN_WITH_HUNTERS = 160
"""Rows plus columns. On a larger map the dens have no hunter, as the solver would be too slow."""
LANTERN_STEPS = range(3, 9)
SHORTEST_LANE = 5
TRIES = 150
"""Places drawn for each den or snake, before the maze is thrown away."""


class Generated(NamedTuple):
    level: Level
    solution: str
    """The shortest win, when the level is played on the seed that made it."""


def generate(
    rows: int, columns: int, seed: int, snakes: int | None = None, *, mixed: bool = False
) -> Generated:
    if min(rows, columns) < MIN_SIDE:
        raise InputError(
            f"{rows} × {columns} is too small: a random level is at least {MIN_SIDE} × {MIN_SIDE}"
        )
    check_size(rows, columns)
    area, dice = rows * columns, Dice(seed)
    if snakes is None:
        usual = max(2, area // CELLS_PER_MIXED_SNAKE) if mixed else area // CELLS_PER_WANDERER or 1
        snakes = min(usual, MAX_SNAKES)
    if not 0 <= snakes <= MAX_SNAKES:
        raise InputError(f"a level has from 0 to {MAX_SNAKES} snakes, not {snakes:,}")
    openness, furnish = (MIXED, _furnish_mixed) if mixed else (CLASSIC, _furnish_classic)
    attempts = min(max(MIN_ATTEMPTS, CELL_BUDGET // area), MAX_ATTEMPTS)
    for _ in range(attempts * MIXED_ATTEMPTS_FACTOR if mixed else attempts):
        with progress.stage(0, 0.5):
            level = furnish(carve(rows, columns, openness, dice), snakes, dice)
        if level is None:
            continue
        effort = Effort(HUNT_EFFORT_PER_CELL * area) if HUNTER in level.snake_pieces else Effort()
        with progress.stage(0.5, 1):
            if solution := search(level, seed, effort=effort).moves:
                return Generated(level, solution)
    raise InputError(
        f"no {rows} × {columns} level with {counted(snakes, 'snake')} was found that can be won:"
        " ask for fewer snakes or a larger level"
    )


def _furnish_classic(grid: Grid, snakes: int, dice: Dice) -> Level | None:
    """Put everything in an empty maze. Return None if it has no good place for something."""
    # Corners are always floor. A level must have a treasure, so one stands in until it is placed.
    row, column = dice.pick([0, -1]), dice.pick([0, -1])
    grid[row][column], grid[~row][~column] = PLAYER, TREASURE
    bare = Level(grid, f"Random {len(grid)}×{len(grid[0])}")
    by_steps = list(rings(bare, bare.start))
    route = len(by_steps) - 1 - dice.below(len(by_steps) // 5)  # In the furthest fifth.
    treasure = dice.pick(by_steps[route])
    there, onward = steps_from(bare, {bare.start: 0}), steps_from(bare, {treasure: 0})

    early = chain.from_iterable(by_steps[2 : min(route * 2 // 3, LANTERN_WITHIN)])
    alcoves = [cell for cell in early if there[cell] + onward[cell] - route in LANTERN_DETOURS]
    if not alcoves:
        return None
    items = {treasure: TREASURE, dice.pick(alcoves): LANTERN}

    empty = (cell for ring in by_steps for cell in ring if cell not in items)
    free = [cell for cell in empty if bare.distance(cell, bare.start) > HEARING]
    on_route = [cell for cell in free if there[cell] + onward[cell] - route <= GUARD_DETOUR]
    guards = set(dice.sample(on_route, (snakes + 1) // 2))
    strays = dice.sample([cell for cell in free if cell not in guards], snakes - len(guards))
    if len(guards) + len(strays) < snakes:
        return None
    return bare.altered(
        {bare.treasure: FLOOR} | items | dict.fromkeys([*guards, *strays], WANDERER)
    )


def _furnish_mixed(grid: Grid, snakes: int, dice: Dice) -> Level | None:
    """Build the dens and fill them, then the maze outside. None if something does not fit."""
    rows, columns = len(grid), len(grid[0])
    start = dice.pick([0, rows - 1]), dice.pick([0, columns - 1])
    if not (dens := _dens(rows, columns, start, dice)):
        return None
    for den, (entrance, prize) in zip(dens, ((DOOR, TREASURE), (LANTERN, KEY)), strict=False):
        den.build(grid, entrance, prize, dice)
    grid[start[0]][start[1]] = PLAYER
    hunters = ceil(snakes / SNAKES_PER_HUNTER) if rows + columns <= LONGEST_SPAN_WITH_HUNTERS else 0
    for den in dens[:hunters]:
        row, column = dice.pick([(y, x) for y, x in sorted(den.places()) if grid[y][x] == FLOOR])
        grid[row][column] = HUNTER
    level = Level(grid, f"Mixed {rows}×{columns}")
    if any(level.distance(hunter, level.start) <= HUNTING_RANGE for hunter in level.snakes):
        return None
    indoors = {level.cell(*place) for den in dens for place in den.places()}

    def is_free(cell: Cell) -> bool:
        return level.cells[cell] == FLOOR and cell not in indoors

    def remoteness(cell: Cell) -> int:
        return min(level.distance(cell, level.start), level.distance(cell, level.treasure))

    near = islice(rings(level, level.start, key=False), LANTERN_STEPS.start, LANTERN_STEPS.stop)
    if not (alcoves := list(filter(is_free, chain.from_iterable(near)))):
        return None
    level = level.altered({dice.pick(alcoves): LANTERN})
    if len(dens) == 1:
        level = level.altered({max(filter(is_free, level.find(FLOOR)), key=remoteness): KEY})
    return _with_loose_snakes(level, snakes, is_free, dice)


def _dens(rows: int, columns: int, start: Place, dice: Dice) -> list[Den]:
    """Return a site for each den that the map should have, or none at all."""
    wanted = 2 if rows * columns >= LEAST_CELLS_FOR_TWO_DENS else 1
    dens, taken = [], {start}
    for _ in range(TRIES):
        den = draw_den(rows, columns, dice)
        if taken.isdisjoint(den.places(1)):
            dens.append(den)
            taken |= den.places(DEN_MARGIN)
            if len(dens) == wanted:
                return dens
    return []


def _with_loose_snakes(
    level: Level, snakes: int, is_free: Callable[[Cell], bool], dice: Dice
) -> Level | None:
    """Add wanderers and then patrollers until there are enough. No two lanes bite on one cell."""
    added, bitten = dict[Cell, int](), {level.start}

    def suits(piece: int, cell: Cell) -> bool:
        if cell in added or not is_free(cell):
            return False
        if piece == WANDERER:
            return level.distance(cell, level.start) > HEARING
        cells = lane(level, cell, piece)
        return len(cells) >= SHORTEST_LANE and bitten.isdisjoint(bite_zone(level, cells))

    for number in range(snakes - len(level.snakes)):
        piece = WANDERER if number < snakes // SNAKES_PER_WANDERER else dice.pick(PATROLLERS)
        for _ in range(TRIES):
            if suits(piece, cell := level.cell(dice.below(level.rows), dice.below(level.columns))):
                break
        else:
            return None
        added[cell] = piece
        if piece != WANDERER:
            bitten |= bite_zone(level, lane(level, cell, piece))
    return level.altered(added)
