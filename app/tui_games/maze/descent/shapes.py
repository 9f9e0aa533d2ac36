"""The walls of a floor. A saved run is replayed, so what the dice deal here must never change."""

from itertools import product

from tui_games.maze.generator.carving import Openness, carve
from tui_games.maze.generator.dice import Dice
from tui_games.maze.level import FLOOR, WALL

ROWS, COLUMNS = 15, 23
CORRIDORS = Openness(loop_percent=30, cells_per_room=170)
"""With loops, a wrong turn costs a detour rather than the whole way back."""
DOORWAYS = Openness(loop_percent=45, cells_per_room=ROWS * COLUMNS)
HALL_ROWS, HALL_COLUMNS = 3, 5
BOULDERS, BOULDER_LENGTH = 13, 13
RING_GAPS, RING_BLOCKS = 5, 2

Grid = list[bytearray]


def corridors(dice: Dice) -> Grid:
    return carve(ROWS, COLUMNS, CORRIDORS, dice)


def halls(dice: Dice) -> Grid:
    """A small maze, stretched: each junction becomes a hall, and each passage a doorway."""
    rows, columns = _spans(ROWS, HALL_ROWS), _spans(COLUMNS, HALL_COLUMNS)
    plan = carve(len(rows), len(columns), DOORWAYS, dice)
    grid = _filled(WALL)
    for y, x in product(range(len(rows)), range(len(columns))):
        places = list(product(rows[y], columns[x]))
        if y % 2 == x % 2 == 0:
            for row, column in places:
                grid[row][column] = FLOOR
        elif y % 2 != x % 2 and plan[y][x] == FLOOR:
            row, column = dice.pick(places)
            grid[row][column] = FLOOR
    return grid


def caves(dice: Dice) -> Grid:
    """Open ground, strewn with boulders. Each is the trail of a random walk."""
    grid = _filled(FLOOR)
    for _ in range(BOULDERS):
        row, column = dice.below(ROWS), dice.below(COLUMNS)
        for _ in range(BOULDER_LENGTH):
            if 0 <= row < ROWS and 0 <= column < COLUMNS:
                grid[row][column] = WALL
            down, right = dice.pick(((-1, 0), (1, 0), (0, -1), (0, 1)))
            row, column = row + down, column + right
    return grid


def rings(dice: Dice) -> Grid:
    """Wall within wall, with gaps in the walls and blocks in the walks between them."""
    grid = _filled(FLOOR)
    by_depth: dict[int, list[tuple[int, int]]] = {}
    for row, column in product(range(ROWS), range(COLUMNS)):
        depth = min(row, column, ROWS - 1 - row, COLUMNS - 1 - column)
        grid[row][column] = WALL if depth % 2 else FLOOR
        if row % 2 != column % 2:  # A gap or a block on any other cell could meet another.
            by_depth.setdefault(depth, []).append((row, column))
    for depth, places in by_depth.items():
        piece, count = (FLOOR, RING_GAPS) if depth % 2 else (WALL, RING_BLOCKS)
        for row, column in dice.sample(places, count):
            grid[row][column] = piece
    return grid


def _filled(piece: int) -> Grid:
    return [bytearray([piece]) * COLUMNS for _ in range(ROWS)]


def _spans(length: int, hall: int) -> list[range]:
    """Part one side of the map into halls, and the walls between them."""
    spans = []
    for first in range(0, length, hall + 1):
        spans += [range(first, first + hall), range(first + hall, first + hall + 1)]
    return spans[:-1]
