"""Dealing a floor. A saved run is replayed, so what a seed deals here must never change."""

from collections.abc import Callable
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from tui_games.core.chance import MAX_SEED, roll
from tui_games.maze.descent.shapes import COLUMNS, ROWS, Grid, caves, corridors, halls, rings
from tui_games.maze.generator import dens
from tui_games.maze.generator.dice import Dice
from tui_games.maze.level import (
    CRATE,
    DOOR,
    FLOOR,
    GATE,
    HUNTER,
    KEY,
    LANTERN,
    PATROLLERS,
    PLATE,
    PLAYER,
    SNAKE,
    TREASURE,
    WALL,
    Cell,
    Level,
)
from tui_games.maze.routes import NO_ROUTE, shortest_route, steps_left
from tui_games.maze.routes import rings as spread
from tui_games.maze.rules import MazeRules
from tui_games.maze.snakes import HUNTING_RANGE, lane, strike_zone
from tui_games.maze.solver import Effort, search

PARS = range(28, 39)
"""Every floor takes about as long, so that no seed is much kinder than another."""
LANTERN_DETOURS = range(6, 15)
"""Steps that fetching the lantern adds to the shortest way."""
SNAKE_DETOUR = 4
"""A snake starts no further off the shortest way than this."""
LANE_LENGTHS = range(4, 10)
TRIES_PER_MAP = 12
EFFORT = 60_000
"""Dealing another floor is quicker than a longer search."""
PATROLLER = PATROLLERS[0]
"""In a plan, one that faces any way."""


class Plan(NamedTuple):
    title: str
    shape: Callable[[Dice], Grid]
    snakes: tuple[int, ...] = ()
    lock: int | None = None
    """The door or gate of a vault round the treasure."""
    tip: str = ""


FIRST_FLOORS = (
    Plan("Halls", halls, tip="Make for the glint. Each move burns one oil."),
    Plan("Corridors", corridors, tip="A lantern gives oil and sight. Is it worth the detour?"),
    Plan("Halls", halls, (PATROLLER,) * 2, tip="Patrollers walk to the wall and back."),
    Plan("Caves", caves, (SNAKE,), tip="A wanderer is loose. Give it room."),
    Plan("Vault", corridors, lock=DOOR, tip="The treasure is locked in. Fetch the key first."),
    Plan("Rings", rings, tip="Each wall has several gaps."),
    Plan("Halls", halls, (HUNTER,), tip="A hunter steps sideways first. Walls can stop it."),
    Plan("Vault", halls, lock=GATE, tip="The gates open while the crate is on the plate."),
)
DEEP_FLOORS = (
    Plan("Caves", caves, (SNAKE, PATROLLER, PATROLLER)),
    Plan("Corridors", corridors, (PATROLLER,) * 2),
    Plan("Halls", halls, (HUNTER, PATROLLER)),
    Plan("Vault", corridors, (PATROLLER,) * 2, DOOR),
    Plan("Caves", caves, (HUNTER,)),
    Plan("Rings", rings, (PATROLLER,)),
    Plan("Halls", halls, (PATROLLER,) * 4),
    Plan("Vault", halls, lock=GATE),
)
"""These go round and round, from a place that depends on the seed."""


@lru_cache(maxsize=64)
def deal_floor(seed: int, number: int) -> MazeRules:
    """Return a run's floor, counted from 1. The solver has won it."""
    if number <= len(FIRST_FLOORS):
        plan = FIRST_FLOORS[number - 1]
    else:
        plan = DEEP_FLOORS[(number + seed % (len(DEEP_FLOORS) - 1) - 1) % len(DEEP_FLOORS)]
    floor_seed = roll(seed, number) % MAX_SEED
    dice = Dice(floor_seed)
    while True:
        walls = plan.shape(dice)
        for _ in range(TRIES_PER_MAP):
            grid = [row.copy() for row in walls]
            if not (_set_goals(grid, plan, dice) and _furnish(grid, plan, dice, number > 1)):
                continue
            level = Level(grid, plan.title, plan.tip, glint=True)
            win = search(level, floor_seed, effort=Effort(EFFORT)).moves
            if win and len(win) in PARS:
                return MazeRules(level, floor_seed, len(win))


def _set_goals(grid: Grid, plan: Plan, dice: Dice) -> bool:
    """Put down the player, the treasure, and what unlocks it. False if they do not fit."""
    outside = set(product(range(ROWS), range(COLUMNS)))
    if plan.lock:
        den = dens.find_site(ROWS, COLUMNS, set(), dice)
        assert den
        dens.build(grid, den, plan.lock, TREASURE, dice)
        outside -= den.places(1)
    free = sorted(place for place in outside if grid[place[0]][place[1]] == FLOOR)
    (row, column), (goal_row, goal_column) = dice.sample(free, 2)
    grid[row][column] = PLAYER
    if plan.lock == GATE:
        # The crate is a knight's move from the plate, so it must be pushed from two sides.
        crate_row, crate_column = goal_row + dice.pick((-1, 1)), goal_column + dice.pick((-2, 2))
        around = product((crate_row - 1, crate_row, crate_row + 1), (crate_column,))
        if not set(around) <= set(free) - {(row, column)}:
            return False
        grid[crate_row][crate_column] = CRATE
    grid[goal_row][goal_column] = {None: TREASURE, DOOR: KEY, GATE: PLATE}[plan.lock]
    return True


def _furnish(grid: Grid, plan: Plan, dice: Dice, with_lantern: bool) -> bool:
    """Add the lantern and the snakes. False if the floor is a poor one."""
    level = Level(grid)
    route = shortest_route(level)
    if route is None or route > PARS[-1]:
        return False
    if plan.lock != GATE and route < PARS[0] - SNAKE_DETOUR * len(plan.snakes[:1]):
        return False
    detours = _detours(level, route)
    if SNAKE in plan.snakes and not _has_way_round(level, detours):
        return False
    used = {level.start}
    for piece in (*plan.snakes, LANTERN) if with_lantern else plan.snakes:
        if piece == PATROLLER:
            piece = dice.pick(PATROLLERS)
        cells = [cell for cell in detours if _suits(level, piece, cell, detours[cell], used)]
        if not cells:
            return False
        cell = dice.pick(cells)
        used |= strike_zone(level, lane(level, cell, piece)) if piece in PATROLLERS else {cell}
        row, column = level.place(cell)
        grid[row][column] = piece
    return True


def _detours(level: Level, route: int) -> dict[Cell, int]:
    """Return, for each bare cell, how much longer the way to the treasure is through it."""
    onward = steps_left(level)[False]
    return {
        cell: steps + onward[cell] - route
        for steps, ring in enumerate(spread(level, level.start, key=False))
        for cell in sorted(ring)
        if level.cells[cell] == FLOOR and onward[cell] != NO_ROUTE
    }


def _suits(level: Level, piece: int, cell: Cell, detour: int, used: set[Cell]) -> bool:
    if cell in used:
        return False
    if piece == LANTERN:
        return detour in LANTERN_DETOURS and level.distance(cell, level.treasure) > HUNTING_RANGE
    if detour > SNAKE_DETOUR or level.distance(cell, level.start) <= HUNTING_RANGE:
        return False
    if piece not in PATROLLERS:
        return level.distance(cell, level.treasure) > SNAKE_DETOUR
    cells = lane(level, cell, piece)
    return len(cells) in LANE_LENGTHS and used.isdisjoint(strike_zone(level, cells))


def _has_way_round(level: Level, detours: dict[Cell, int]) -> bool:
    """True if a wanderer cannot bar the way, except by standing at one of its ends."""
    ends = strike_zone(level, strike_zone(level, (level.start, level.treasure)))
    for snake in detours.keys() - ends:
        if detours[snake] == 0:  # The others bar nothing that one of these does not.
            grid = list(map(bytearray, level.grid))
            for row, column in map(level.place, filter(level.inside, strike_zone(level, [snake]))):
                grid[row][column] = WALL
            if shortest_route(Level(grid)) is None:
                return False
    return True
