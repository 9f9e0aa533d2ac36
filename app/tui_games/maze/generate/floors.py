"""The descent's floors. Pieces are put down at random until a floor passes every test here.

`hunts.py` adds the lantern and the hunters to these. The first edition of the descent plays them
as `deal_floor` leaves them.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from tui_games.core.chance import MAX_SEED, roll
from tui_games.maze.generate import Dice, walls
from tui_games.maze.generate.walls import COLUMNS, ROWS, Grid, caves, corridors, halls, nested_walls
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
    TREASURE,
    WALL,
    WANDERER,
    Cell,
    Level,
)
from tui_games.maze.routes import NO_ROUTE, Distances, rings, shortest_route, steps_left
from tui_games.maze.rules import LANTERN_SIGHT, MazeRules
from tui_games.maze.snakes import HUNTING_RANGE, bite_zone, lane
from tui_games.maze.solver import Effort, search

PATROLLER = PATROLLERS[0]
"""In a plan, this stands for a patroller that faces any way."""
PARS = range(26, 37)
"""The pars that a floor may have. The range is narrow, so that no seed is much kinder."""


class Plan(NamedTuple):
    title: str
    shape: Callable[[Dice], Grid]
    snakes: tuple[int, ...] = ()
    lock: int | None = None
    """The door or gate of a vault round the treasure."""
    guarded: bool = False
    """True if a hunter is locked in with it."""
    tip: str = ""
    pars: range = PARS


FIRST_FLOORS = (
    Plan("Halls", halls, tip="Go to the treasure. Each move costs 1 oil."),
    Plan("Corridors", corridors, tip="A lantern gives you oil, and you see twice as far."),
    Plan(
        "Halls", halls, (PATROLLER,) * 2, tip="Patrollers walk in a line. Do not step next to one."
    ),
    Plan("Caves", caves, (WANDERER,), tip="A wanderer steps at random. Keep away from it."),
    Plan("Vault", corridors, lock=DOOR, tip="The treasure is behind a door. Get the key first."),
    Plan("Rings", nested_walls, tip="Each wall has several gaps."),
    Plan("Halls", halls, (HUNTER,), tip="A hunter tries left or right first. Walls stop it."),
    Plan("Vault", halls, lock=GATE, tip="Push the crate on to the plate to open the gates."),
)
DEEP_FLOORS = (
    Plan("Caves", caves, (WANDERER, PATROLLER)),
    Plan("Corridors", corridors, (PATROLLER,) * 2),
    Plan("Halls", halls, (HUNTER, PATROLLER)),
    Plan("Rings", nested_walls, (PATROLLER,)),
    Plan("Vault", corridors, lock=DOOR, guarded=True),
    Plan("Caves", caves, (PATROLLER,) * 2),
    Plan("Vault", halls, lock=GATE),
)
"""The floors after the first eight. They repeat, starting from one that the seed picks."""


def plan_for(seed: int, number: int) -> Plan:
    if number <= len(FIRST_FLOORS):
        return FIRST_FLOORS[number - 1]
    first = seed % (len(DEEP_FLOORS) - 1)  # Never the last, which the floor before was like.
    return DEEP_FLOORS[(first + number - len(FIRST_FLOORS) - 1) % len(DEEP_FLOORS)]


PLACES = tuple(product(range(ROWS), range(COLUMNS)))
LEAST_DISTANCE, LEAST_DISTANCE_IN_CAVES = 12, 18
"""The fewest steps from the start to the treasure, walls aside."""
WALKS_BY_THE_PLATE = range(16, 25)
"""The steps from the start to the plate and on to the treasure, walls aside."""
LANTERN_DETOURS = range(6, 15)
"""Steps that fetching the lantern adds to the shortest way."""
WRONG_TURNS = range(4, 15)
"""Steps added by the worst wrong turn that looks like a short cut to the treasure."""
MOST_HIDDEN_STEPS = 24
"""The most that walls may add to the straight distance from any cell to the treasure."""
SNAKE_DETOUR = 4
"""A snake starts no further off the shortest way than this."""
LANE_LENGTHS = range(4, 10)
TRIES_PER_MAP, TRIES_PER_PIECE = 12, 60
EFFORT = 60_000
"""What the solver may spend on a floor. Dealing another is quicker than a longer search."""


@lru_cache(maxsize=64)
def deal_floor(seed: int, number: int) -> MazeRules:
    """Return a floor of the first edition, counted from 1. The solver has won it."""
    floor_seed = seed_of_floor(seed, number)
    levels = drafts(plan_for(seed, number), Dice(floor_seed), with_lantern=number > 1)
    while True:
        level = next(levels)
        win = search(level, floor_seed, effort=Effort(EFFORT)).moves
        if win and len(win) in PARS:
            return MazeRules(level, floor_seed, len(win))


def seed_of_floor(seed: int, number: int) -> int:
    return roll(seed, number) % MAX_SEED


def drafts(plan: Plan, dice: Dice, *, with_lantern: bool) -> Iterator[Level]:
    """Yield floor after floor that follows a plan. The solver has not tried them."""
    while True:
        empty = plan.shape(dice)
        for _ in range(TRIES_PER_MAP):
            grid = [row.copy() for row in empty]
            if _set_goals(grid, plan, dice) and _furnish(grid, plan, dice, with_lantern):
                yield Level(grid, plan.title, plan.tip, glint=True)


def _set_goals(grid: Grid, plan: Plan, dice: Dice) -> bool:
    """Put down the player, the treasure, and what unlocks it. False if they do not fit."""
    outside = set(PLACES)
    if plan.lock:
        den = walls.draw_den(ROWS, COLUMNS, dice)
        den.build(grid, plan.lock, TREASURE, dice)
        outside -= den.places(1)
        if plan.guarded:
            row, column = dice.pick(_floor_among(den.places(), grid))
            grid[row][column] = HUNTER
    free = _floor_among(outside, grid)
    (row, column), (goal_row, goal_column) = dice.sample(free, 2)
    least = LEAST_DISTANCE_IN_CAVES if plan.shape is caves else LEAST_DISTANCE
    if not plan.lock and abs(row - goal_row) + abs(column - goal_column) < least:
        return False
    grid[row][column] = PLAYER
    if plan.lock == GATE:
        # The crate is a knight's move from the plate, so it must be pushed from two sides.
        down, right = dice.pick((-1, 1)), dice.pick((-1, 1))
        room = {(goal_row + y * down, goal_column + x * right) for y in range(3) for x in range(4)}
        if (row, column) in room or not room.issubset(free):
            return False
        grid[goal_row + down][goal_column + 2 * right] = CRATE
    grid[goal_row][goal_column] = {None: TREASURE, DOOR: KEY, GATE: PLATE}[plan.lock]
    return True


def _floor_among(places: set[walls.Place], grid: Grid) -> list[walls.Place]:
    return [(y, x) for y, x in PLACES if grid[y][x] == FLOOR and (y, x) in places]


def _furnish(grid: Grid, plan: Plan, dice: Dice, with_lantern: bool) -> bool:
    """Add the lantern and the snakes. False if the floor is a poor one."""
    level = Level(grid)
    route = shortest_route(level)
    if route is None:
        return False
    if plan.lock == GATE:  # `shortest_route` walks through gates, so measure by the plate.
        plate = level.plates[0]
        walk = level.distance(level.start, plate) + level.distance(plate, level.treasure)
        if walk not in WALKS_BY_THE_PLATE:
            return False
    elif route not in plan.pars:
        return False
    detours = _detours(level, route)
    if not (plan.lock or _is_fair(level, detours)):
        return False
    ends = {level.start, level.treasure, *level.find(KEY)}
    used = set(ends)
    for piece in (*plan.snakes, LANTERN) if with_lantern else plan.snakes:
        if piece == PATROLLER:
            piece = dice.pick(PATROLLERS)
        cells = dice.sample(list(detours), TRIES_PER_PIECE)
        cell = next((cell for cell in cells if _suits(level, piece, cell, detours[cell], used)), 0)
        if not cell:
            return False
        used |= bite_zone(level, lane(level, cell, piece)) if piece in PATROLLERS else {cell}
        row, column = level.place(cell)
        grid[row][column] = piece
    if PATROLLER in plan.snakes:  # There must be a way that crosses no patroller's lane.
        way_round = _way_avoiding(level, used - ends)
        if not way_round or len(way_round) - 1 > route + WRONG_TURNS[-1]:
            return False
    return WANDERER not in plan.snakes or _has_way_round(level)


def _detours(level: Level, route: int) -> dict[Cell, int]:
    """Return, for each bare cell, how much longer the way to the treasure is through it."""
    onward = steps_left(level)[False]
    return {
        cell: steps + onward[cell] - route
        for steps, ring in enumerate(rings(level, level.start, key=False))
        for cell in sorted(ring)
        if level.cells[cell] == FLOOR and onward[cell] != NO_ROUTE
    }


def _is_fair(level: Level, detours: dict[Cell, int]) -> bool:
    """True if the way bends, but no turn that seems to lead to the treasure is very wrong."""
    onward = steps_left(level)[False]

    def hidden_steps(cell: Cell) -> int:
        return onward[cell] - level.distance(cell, level.treasure)

    # A cell is tempting if it would beat the true way, were there no walls beyond it.
    tempting = [detour for cell, detour in detours.items() if hidden_steps(cell) > detour]
    is_misleading = max(map(hidden_steps, detours)) > MOST_HIDDEN_STEPS
    return max(tempting, default=0) in WRONG_TURNS and not is_misleading


def _suits(level: Level, piece: int, cell: Cell, detour: int, used: set[Cell]) -> bool:
    if cell in used:
        return False
    if piece == LANTERN:
        # Keep it away from the treasure, where light is no use, and from the crate's path.
        away = min(level.distance(cell, goal) for goal in (level.treasure, *level.plates))
        return detour in LANTERN_DETOURS and away > LANTERN_SIGHT
    if detour > SNAKE_DETOUR or level.distance(cell, level.start) <= HUNTING_RANGE:
        return False
    if piece not in PATROLLERS:
        return level.distance(cell, level.start) > LEAST_DISTANCE
    cells = lane(level, cell, piece)
    return len(cells) in LANE_LENGTHS and used.isdisjoint(bite_zone(level, cells))


def _has_way_round(level: Level) -> bool:
    """True if one wanderer cannot bar every way, except by standing at the start or the end."""
    ends = bite_zone(level, bite_zone(level, (level.start, level.treasure)))
    near_the_way = bite_zone(level, _way_avoiding(level, set()))
    suspects = {cell for cell in near_the_way - ends if level.cells[cell] != WALL}
    while suspects:
        if not (way := _way_avoiding(level, bite_zone(level, [suspects.pop()]))):
            return False
        suspects &= bite_zone(level, way)
    return True


def _way_avoiding(level: Level, closed: set[Cell]) -> list[Cell]:
    """Return the cells of a shortest way to the treasure, or none, on a floor with no lock."""

    def is_open(cell: Cell) -> bool:
        return level.cells[cell] != WALL and cell not in closed

    return Distances(level.sides, is_open, {level.start: 0}).way_to(level.treasure)
