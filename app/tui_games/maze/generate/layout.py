"""Laying out a floor of the descent, by placing pieces at random until the floor is a good one.

A place is a row and a column of a grid, and a cell is an index into a `Level`'s flat map. A cell's
"detour" is how much longer the shortest way to the treasure becomes by passing through the cell.
`level.distance` counts steps as if there were no walls. A "vault" is a locked room round the
treasure, and a "lane" is the line that a patroller walks.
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
"""How long a floor's shortest win may be. The range is narrow, so that no seed is much easier."""

PLACES = tuple(product(range(ROWS), range(COLUMNS)))
FIRST_GOALS = MappingProxyType({None: TREASURE, DOOR: KEY, GATE: PLATE})
"""What the player must reach first, for each kind of lock on the treasure. None is no lock."""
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
    """`DOOR` or `GATE` if the treasure is locked in a vault, and otherwise None."""
    guarded: bool = False
    """True if a hunter is locked in with the treasure."""
    tip: str = ""
    pars: range = PARS
    """How long the shortest way may be, before there are any snakes."""


def seed_of_floor(seed: int, number: int) -> int:
    """Return the seed of one floor, from the seed of its descent and its number."""
    return roll(seed, number) % MAX_SEED


def layouts(plan: Plan, dice: Dice, *, with_lantern: bool) -> Iterator[Level]:
    """Yield an endless series of random floors that follow a plan. They may not be winnable."""
    while True:
        empty = plan.shape(dice)
        for _ in range(TRIES_PER_MAP):
            grid = [row.copy() for row in empty]
            # Both of these calls add pieces to `grid`, and return False if the result is no good.
            if _set_goals(grid, plan, dice) and _furnish(grid, plan, dice, with_lantern):
                yield Level(grid, plan.title, plan.tip, glint=True)


def _set_goals(grid: Grid, plan: Plan, dice: Dice) -> bool:
    """Add the player and the treasure to the grid, and any vault with its key or plate and crate.

    Return False if the random places turn out to be unsuitable.
    """
    vault: set[Place] = set()
    if plan.lock is not None:
        den = random_den(ROWS, COLUMNS, dice)
        den.build(grid, entrance=plan.lock, prize=TREASURE, dice=dice)
        if plan.guarded:
            den.add_hunter(grid, dice)
        vault = den.places(WALL_MARGIN)
    free = _floor_outside(vault, grid)
    start, goal = dice.sample(free, 2)  # The goal is the treasure, the key or the plate.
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
    """Add the lantern and the snakes to the grid. Return False if the floor should be rejected.

    A floor is rejected if its way is the wrong length or unfair, if a piece finds no place, or if
    its snakes could bar the way.
    """
    level = Level(grid)  # This is a copy, so it will not have the pieces that are added below.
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
    used = set(landmarks)  # This grows by each piece's cell, or all the cells a patroller can bite.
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
    cells_to_avoid = used - landmarks
    if PATROLLER in plan.snakes and not _has_fair_way_round(level, cells_to_avoid, way_length):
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
    """Return the detour of each empty floor cell that the player can reach without a key."""
    to_treasure = steps_left(level).without_key
    detours = {}
    for steps, ring in enumerate(rings(level, level.start, key=False)):
        for cell in sorted(ring):
            if level.cells[cell] == FLOOR and to_treasure[cell] != NO_ROUTE:
                detours[cell] = steps + to_treasure[cell] - way_length
    return detours


def _is_fair(level: Level, detours: dict[Cell, int]) -> bool:
    """True if the floor can mislead a player who heads straight for the treasure, but not badly.

    A wrong turn is a cell that looks like a short cut but is a detour. The worst wrong turn must
    cost a number of steps in `WRONG_TURNS`. Also, no cell may be very much further from the
    treasure than it looks.
    """
    to_treasure = steps_left(level).without_key
    worst_wrong_turn = 0
    for cell, detour in detours.items():
        steps_added_by_walls = to_treasure[cell] - level.distance(cell, level.treasure)
        if steps_added_by_walls > MOST_HIDDEN_STEPS:
            return False
        # With no walls between this cell and the treasure, would going this way be a short cut?
        is_tempting = steps_added_by_walls > detour
        if is_tempting and detour > worst_wrong_turn:
            worst_wrong_turn = detour
    return worst_wrong_turn in WRONG_TURNS


def _pick_cell(
    level: Level, piece: int, detours: dict[Cell, int], used: set[Cell], dice: Dice
) -> Cell | None:
    """Try some random cells, and return the first that suits the piece, or None if none does."""
    for cell in dice.sample(list(detours), TRIES_PER_PIECE):
        if cell not in used and _suits(level, piece, cell, detours[cell], used):
            return cell
    return None


def _suits(level: Level, piece: int, cell: Cell, detour: int, used: set[Cell]) -> bool:
    """True if `cell` is a good place for `piece`, which is a lantern or a snake.

    A lantern must cost a moderate detour. A snake must be near the shortest way, but not near the
    start. A patroller also needs a lane of a suitable length, from which it can bite none of the
    `used` cells.
    """
    if piece == LANTERN:
        # Keep the lantern away from the treasure, where light is no use, and from the crate's path.
        goals = (level.treasure, *level.plates)
        nearest_goal = min(level.distance(cell, goal) for goal in goals)
        return detour in LANTERN_DETOURS and nearest_goal > LANTERN_SIGHT
    from_start = level.distance(cell, level.start)
    if detour > SNAKE_DETOUR or from_start <= HUNTING_RANGE:
        return False
    if piece not in PATROLLERS:  # A wanderer or a hunter can roam, so it starts further away still.
        return from_start > LEAST_DISTANCE
    lane_cells = lane(level, cell, piece)
    return len(lane_cells) in LANE_LENGTHS and used.isdisjoint(bite_zone(level, lane_cells))


def _has_fair_way_round(level: Level, closed: set[Cell], way_length: int) -> bool:
    """True if there is a way to the treasure that avoids the `closed` cells and is not too long.

    It may exceed `way_length`, the shortest way, by as much as the worst allowed wrong turn.
    """
    way_round = _way_avoiding(level, closed)
    if not way_round:
        return False
    steps = len(way_round) - 1
    return steps <= way_length + max(WRONG_TURNS)


def _one_wanderer_can_block(level: Level) -> bool:
    """True if there is a cell from which one wanderer could bite on every way to the treasure.

    Cells within two of the start or the treasure do not count, because every way passes near those.
    `bite_zone` returns the given cells and the eight cells around each.
    """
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
        suspects &= bite_zone(level, way_round)  # Keep only those that also block the new way.
    return False


def _way_avoiding(level: Level, closed: set[Cell]) -> list[Cell]:
    """Return the cells of a shortest way to the treasure that avoids the `closed` cells.

    Return an empty list if there is no such way. Doors and gates are treated as open.
    """

    def is_open(cell: Cell) -> bool:
        return level.cells[cell] != WALL and cell not in closed

    return Distances(level.sides, is_open, {level.start: 0}).way_to(level.treasure)
