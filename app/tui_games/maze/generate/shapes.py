"""The shapes of the descent's floors: corridors, halls, caves and rings, with nothing in them."""

from collections import defaultdict
from itertools import product

from tui_games.maze.generate import Dice
from tui_games.maze.generate.walls import Grid, Openness, Place, carve, filled_grid, is_on_grid
from tui_games.maze.level import FLOOR, WALL

# The size of every floor.
ROWS = 15
COLUMNS = 23

CORRIDORS = Openness(loop_percent=30, cells_per_room=170)
"""The settings for a maze of corridors. With loops, a wrong turn costs only a detour."""
DOORWAYS = Openness(loop_percent=45, cells_per_room=ROWS * COLUMNS)
"""The settings for the small maze that decides which halls are joined."""
HALL_ROWS = 3
HALL_COLUMNS = 5
BOULDERS = 13
BOULDER_LENGTH = 13
DIRECTIONS = ((-1, 0), (1, 0), (0, -1), (0, 1))
"""What a step up, down, left or right adds to a row and a column."""
GAPS_PER_RING = 5
BLOCKS_PER_RING = 2


def corridors(dice: Dice) -> Grid:
    """Return an ordinary maze, with loops."""
    return carve(ROWS, COLUMNS, CORRIDORS, dice)


def halls(dice: Dice) -> Grid:
    """Return a grid of rectangular halls, joined by doorways one cell wide.

    A small maze is carved, and each of its cells is stretched over a band of rows and a band of
    columns. A cell in an even row and an even column becomes a hall. An open cell between two halls
    becomes a wall with one doorway.
    """
    row_bands = _bands(ROWS, HALL_ROWS)
    column_bands = _bands(COLUMNS, HALL_COLUMNS)
    small_maze = carve(len(row_bands), len(column_bands), DOORWAYS, dice)
    grid = filled_grid(ROWS, COLUMNS, WALL)
    for small_row, rows in enumerate(row_bands):
        for small_column, columns in enumerate(column_bands):
            places = list(product(rows, columns))
            is_hall = small_row % 2 == 0 and small_column % 2 == 0
            is_between_halls = small_row % 2 != small_column % 2
            if is_hall:
                for row, column in places:
                    grid[row][column] = FLOOR
            elif is_between_halls and small_maze[small_row][small_column] == FLOOR:
                row, column = dice.pick(places)
                grid[row][column] = FLOOR
    return grid


def caves(dice: Dice) -> Grid:
    """Return open ground, strewn with boulders. Each is the trail of a random walk."""
    grid = filled_grid(ROWS, COLUMNS, FLOOR)
    for _ in range(BOULDERS):
        row = dice.below(ROWS)
        column = dice.below(COLUMNS)
        for _ in range(BOULDER_LENGTH):
            if is_on_grid(grid, row, column):
                grid[row][column] = WALL
            down, right = dice.pick(DIRECTIONS)
            row += down
            column += right
    return grid


def nested_walls(dice: Dice) -> Grid:
    """Return rectangular rings of wall, one inside another, with corridors between them.

    A ring's depth is its distance from the edge of the map. Rings of odd depth are wall, with a few
    gaps. Rings of even depth are floor, blocked by a few cells of wall.
    """
    grid = filled_grid(ROWS, COLUMNS, FLOOR)
    sites_by_depth: dict[int, list[Place]] = defaultdict(list)
    for row, column in product(range(ROWS), range(COLUMNS)):
        depth = min(row, column, ROWS - 1 - row, COLUMNS - 1 - column)
        if depth % 2 == 1:
            grid[row][column] = WALL
        if row % 2 != column % 2:  # Use every other cell, so that no two gaps or blocks meet.
            sites_by_depth[depth].append((row, column))
    for depth, sites in sites_by_depth.items():
        if depth % 2 == 1:
            for row, column in dice.sample(sites, GAPS_PER_RING):
                grid[row][column] = FLOOR
        else:
            for row, column in dice.sample(sites, BLOCKS_PER_RING):
                grid[row][column] = WALL
    return grid


def _bands(length: int, hall_length: int) -> list[range]:
    """Split the rows (or the columns) of the map into ranges: a hall, a wall, a hall, and so on."""
    bands = []
    for hall_start in range(0, length, hall_length + 1):
        wall = hall_start + hall_length
        bands.append(range(hall_start, wall))
        bands.append(range(wall, wall + 1))
    return bands[:-1]  # The last hall ends at the edge of the map, and needs no wall.
