"""Laying out a floor of the descent. Pieces are put down at random until it passes every test here.

A cell's detour is how much longer the shortest way to the treasure becomes by passing through it.
"""

from collections.abc import Callable, Iterator
from itertools import product
from types import MappingProxyType
from typing import NamedTuple

from tui_games.core.chance import MAX_SEED, roll
from tui_games.maze.generate import Dice
from tui_games.maze.generate.dens import WALL_MARGIN, random_den
from tui_games.maze.generate.shapes import COLUMNS, ROWS, caves
from tui_games.maze.generate.walls import Grid, Place
from tui_games.maze.level import (
    CRATE,
    DOOR,
    FLOOR,
    GATE,
    KEY,
    LANTERN,
    PATROL_UP,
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
from tui_games.maze.rules import LANTERN_SIGHT
from tui_games.maze.snakes import HUNTING_RANGE, bite_zone, lane

PATROLLER = PATROL_UP
"""In a plan, this stands for a patroller that faces any way."""
PARS = range(26, 37)
"""The pars that a floor may have. The range is narrow, so that no seed is much kinder."""

PLACES = tuple(product(range(ROWS), range(COLUMNS)))
FIRST_GOALS = MappingProxyType({None: TREASURE, DOOR: KEY, GATE: PLATE})
"""What the player must reach first, by the treasure's lock."""
LEAST_DISTANCE = 12
"""The fewest steps from the start to the treasure, walls aside."""
LEAST_DISTANCE_IN_CAVES = 18
PUSHING_ROWS = 3
PUSHING_COLUMNS = 4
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
TRIES_PER_MAP = 12
TRIES_PER_PIECE = 60


class Plan(NamedTuple):
    """What a floor is to be like."""

    title: str
    shape: Callable[[Dice], Grid]
    snakes: tuple[int, ...] = ()
    lock: int | None = None
    """The door or gate of a vault round the treasure."""
    guarded: bool = False
    """True if a hunter is locked in with the treasure."""
    tip: str = ""
    pars: range = PARS
    """How long the shortest way may be, before there are any snakes."""


def seed_of_floor(seed: int, number: int) -> int:
    """Return the seed of one floor, from the seed of its descent and its number."""
    return roll(seed, number) % MAX_SEED


def layouts(plan: Plan, dice: Dice, *, with_lantern: bool) -> Iterator[Level]:
    """Yield floor after floor that follows a plan. The solver has not tried them."""
    while True:
        empty = plan.shape(dice)
        for _ in range(TRIES_PER_MAP):
            grid = [row.copy() for row in empty]
            if _set_goals(grid, plan, dice) and _furnish(grid, plan, dice, with_lantern):
                yield Level(grid, plan.title, plan.tip, glint=True)


def _set_goals(grid: Grid, plan: Plan, dice: Dice) -> bool:
    """Put down the player, the treasure, and what unlocks it. False if they do not fit."""
    vault: set[Place] = set()
    if plan.lock is not None:
        den = random_den(ROWS, COLUMNS, dice)
        den.build(grid, entrance=plan.lock, prize=TREASURE, dice=dice)
        if plan.guarded:
            den.add_hunter(grid, dice)
        vault = den.places(WALL_MARGIN)
    free = _floor_outside(vault, grid)
    start, goal = dice.sample(free, 2)
    start_row, start_column = start
    goal_row, goal_column = goal
    if plan.lock is None:
        distance = abs(start_row - goal_row) + abs(start_column - goal_column)
        least = LEAST_DISTANCE_IN_CAVES if plan.shape is caves else LEAST_DISTANCE
        if distance < least:
            return False
    grid[start_row][start_column] = PLAYER
    grid[goal_row][goal_column] = FIRST_GOALS[plan.lock]
    if plan.lock == GATE:
        free.remove(start)
        return _add_crate(grid, goal, free, dice)
    return True


def _floor_outside(vault: set[Place], grid: Grid) -> list[Place]:
    """Return the places of bare floor that are not in the vault, in reading order."""
    places = []
    for row, column in PLACES:
        if grid[row][column] == FLOOR and (row, column) not in vault:
            places.append((row, column))
    return places


def _add_crate(grid: Grid, plate: Place, free: list[Place], dice: Dice) -> bool:
    """Put a crate a knight's move from the plate, so that it must be pushed from two sides.

    Return False if the player would have no room to push it.
    """
    plate_row, plate_column = plate
    down = dice.pick((-1, 1))
    right = dice.pick((-1, 1))
    # The room for pushing is a rectangle round the crate, with the plate in one corner.
    rows = [plate_row + steps * down for steps in range(PUSHING_ROWS)]
    columns = [plate_column + steps * right for steps in range(PUSHING_COLUMNS)]
    pushing_room = set(product(rows, columns))
    if not pushing_room.issubset(free):
        return False
    grid[plate_row + down][plate_column + 2 * right] = CRATE
    return True


def _furnish(grid: Grid, plan: Plan, dice: Dice, with_lantern: bool) -> bool:
    """Add the lantern and the snakes to the grid. False if the floor is a poor one."""
    level = Level(grid)
    way_length = shortest_route(level)
    if way_length is None or not _is_right_length(level, plan, way_length):
        return False
    detours = _detours(level, way_length)
    if plan.lock is None and not _is_fair(level, detours):
        return False
    pieces = list(plan.snakes)
    if with_lantern:
        pieces.append(LANTERN)
    landmarks = {level.start, level.treasure, *level.find(KEY)}
    used = set(landmarks)
    for planned_piece in pieces:
        piece = facing_any_way(planned_piece, dice)
        cell = _pick_cell(level, piece, detours, used, dice)
        if cell is None:
            return False
        if piece in PATROLLERS:
            used |= bite_zone(level, lane(level, cell, piece))
        else:
            used.add(cell)
        row, column = level.place(cell)
        grid[row][column] = piece
    if PATROLLER in plan.snakes and not _has_fair_way_round(level, used - landmarks, way_length):
        return False
    if WANDERER in plan.snakes:
        return not _one_wanderer_can_block(level)
    return True


def facing_any_way(piece: int, dice: Dice) -> int:
    """Turn a patroller to face a random way. Any other piece is returned as it is."""
    if piece in PATROLLERS:
        return dice.pick(PATROLLERS)
    return piece


def _is_right_length(level: Level, plan: Plan, way_length: int) -> bool:
    """True if the walk to the treasure is about as long as the plan wants."""
    if plan.lock != GATE:
        return way_length in plan.pars
    # `way_length` was measured straight through the gates, so measure by the plate instead.
    (plate,) = level.plates
    walk = level.distance(level.start, plate) + level.distance(plate, level.treasure)
    return walk in WALKS_BY_THE_PLATE


def _detours(level: Level, way_length: int) -> dict[Cell, int]:
    """Return, for each bare cell, how much longer the way to the treasure is through it."""
    to_treasure = steps_left(level).without_key
    detours = {}
    for steps, ring in enumerate(rings(level, level.start, key=False)):
        for cell in sorted(ring):
            if level.cells[cell] == FLOOR and to_treasure[cell] != NO_ROUTE:
                detours[cell] = steps + to_treasure[cell] - way_length
    return detours


def _is_fair(level: Level, detours: dict[Cell, int]) -> bool:
    """True if the way bends, but no turn that seems to lead to the treasure is very wrong."""
    to_treasure = steps_left(level).without_key
    worst_wrong_turn = 0
    for cell, detour in detours.items():
        steps_added_by_walls = to_treasure[cell] - level.distance(cell, level.treasure)
        if steps_added_by_walls > MOST_HIDDEN_STEPS:
            return False
        # A cell is tempting if it would beat the true way, were there no walls beyond it.
        is_tempting = steps_added_by_walls > detour
        if is_tempting and detour > worst_wrong_turn:
            worst_wrong_turn = detour
    return worst_wrong_turn in WRONG_TURNS


def _pick_cell(
    level: Level, piece: int, detours: dict[Cell, int], used: set[Cell], dice: Dice
) -> Cell | None:
    """Return the first of some random cells that suits a lantern or a snake, if any does."""
    for cell in dice.sample(list(detours), TRIES_PER_PIECE):
        if cell not in used and _suits(level, piece, cell, detours[cell], used):
            return cell
    return None


def _suits(level: Level, piece: int, cell: Cell, detour: int, used: set[Cell]) -> bool:
    """True if a lantern here would be worth a detour, or a snake be in the way but not at once."""
    if piece == LANTERN:
        # Keep it away from the treasure, where light is no use, and from the crate's path.
        goals = (level.treasure, *level.plates)
        nearest_goal = min(level.distance(cell, goal) for goal in goals)
        return detour in LANTERN_DETOURS and nearest_goal > LANTERN_SIGHT
    from_start = level.distance(cell, level.start)
    if detour > SNAKE_DETOUR or from_start <= HUNTING_RANGE:
        return False
    if piece not in PATROLLERS:
        return from_start > LEAST_DISTANCE
    lane_cells = lane(level, cell, piece)
    return len(lane_cells) in LANE_LENGTHS and used.isdisjoint(bite_zone(level, lane_cells))


def _has_fair_way_round(level: Level, closed: set[Cell], way_length: int) -> bool:
    """True if the player can avoid the closed cells at no more cost than a wrong turn."""
    way_round = _way_avoiding(level, closed)
    if not way_round:
        return False
    steps = len(way_round) - 1
    return steps <= way_length + max(WRONG_TURNS)


def _one_wanderer_can_block(level: Level) -> bool:
    """True if a wanderer could bar every way to the treasure, other than by standing at an end."""
    beside_the_ends = bite_zone(level, (level.start, level.treasure))
    near_the_ends = bite_zone(level, beside_the_ends)
    near_the_way = bite_zone(level, _way_avoiding(level, closed=set()))
    # A suspect is a cell from which a snake could bite on every way that has been found so far.
    suspects = {cell for cell in near_the_way - near_the_ends if level.cells[cell] != WALL}
    while suspects:
        snake = suspects.pop()
        way_round = _way_avoiding(level, closed=bite_zone(level, [snake]))
        if not way_round:
            return True
        suspects &= bite_zone(level, way_round)
    return False


def _way_avoiding(level: Level, closed: set[Cell]) -> list[Cell]:
    """Return the cells of a shortest way to the treasure, or none, on a floor with no lock."""

    def is_open(cell: Cell) -> bool:
        return level.cells[cell] != WALL and cell not in closed

    return Distances(level.sides, is_open, {level.start: 0}).way_to(level.treasure)
