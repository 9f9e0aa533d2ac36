"""Carving the walls of a maze with loops and rooms.

A junction is a cell whose row and column are both even. Every junction is floor, and the cell
between two neighbouring junctions is either a passage or a wall.
"""

from typing import NamedTuple

from tui_games.core import progress
from tui_games.maze.generate import Dice
from tui_games.maze.level import FLOOR, WALL

Grid = list[bytearray]
"""Rows of pieces, for a level that is still being made."""
Place = tuple[int, int]
"""A row and a column."""

# A size that is listed twice is picked twice as often.
ROOM_HEIGHTS = (3, 3, 5)
ROOM_WIDTHS = (3, 5, 5)
STEPS_PER_REPORT = 1024


class Openness(NamedTuple):
    loop_percent: int
    """The share of walls to knock down to make loops. Without loops, one snake bars the way."""
    cells_per_room: int


def carve(rows: int, columns: int, openness: Openness, dice: Dice) -> Grid:
    """Return rows of floor and wall in which all floor, the four corners included, is connected."""
    # Only a grid with odd sides has a junction in each corner. So an even side is carved one cell
    # short, and `_widen` adds the missing row or column at the end.
    grid = _perfect_maze(_round_down_to_odd(rows), _round_down_to_odd(columns), dice)
    _open_loops(grid, openness.loop_percent, dice)
    rooms = max(1, rows * columns // openness.cells_per_room)
    for _ in range(rooms):
        _clear_room(grid, dice)
    _widen(grid, rows, columns, dice)
    return grid


def filled_grid(rows: int, columns: int, piece: int) -> Grid:
    return [bytearray([piece]) * columns for _ in range(rows)]


def is_on_grid(grid: Grid, row: int, column: int) -> bool:
    return 0 <= row < len(grid) and 0 <= column < len(grid[0])


def random_even(most: int, dice: Dice) -> int:
    """Pick an even number from 0 to `most`."""
    return 2 * dice.below(most // 2 + 1)


def _round_down_to_odd(number: int) -> int:
    return number - 1 if number % 2 == 0 else number


def _perfect_maze(rows: int, columns: int, dice: Dice) -> Grid:
    """Return a maze with exactly one way between any two cells.

    It is dug by walking at random to junctions not yet visited, and backing up at each dead end.
    """
    grid = filled_grid(rows, columns, WALL)
    first_row = random_even(rows - 1, dice)
    first_column = random_even(columns - 1, dice)
    trail = [(first_row, first_column)]
    junctions = (rows // 2 + 1) * (columns // 2 + 1)
    # The walk steps into every junction but the first, and backs out of every junction once.
    steps = 2 * junctions - 1
    for step in range(steps):
        if step % STEPS_PER_REPORT == 0:
            progress.report(step / steps)
        row, column = trail[-1]
        grid[row][column] = FLOOR
        around = ((row - 2, column), (row + 2, column), (row, column - 2), (row, column + 2))
        unvisited = []
        for to_row, to_column in around:
            is_inside = 0 <= to_row < rows and 0 <= to_column < columns
            if is_inside and grid[to_row][to_column] == WALL:
                unvisited.append((to_row, to_column))
        if unvisited:
            to_row, to_column = dice.pick(unvisited)
            grid[(row + to_row) // 2][(column + to_column) // 2] = FLOOR  # The cell between them.
            trail.append((to_row, to_column))
        else:
            trail.pop()
    return grid


def _open_loops(grid: Grid, percent: int, dice: Dice) -> None:
    """Knock down about this share of the walls that stand between two junctions."""
    for row_number, row in enumerate(grid):
        # Those walls are in the odd columns of an even row, and the even columns of an odd one.
        first_column = 1 if row_number % 2 == 0 else 0
        for column in range(first_column, len(row), 2):
            if row[column] == WALL and dice.below(100) < percent:
                row[column] = FLOOR


def _clear_room(grid: Grid, dice: Dice) -> None:
    """Turn a random rectangle, with junctions at its corners, into floor."""
    height = dice.pick(ROOM_HEIGHTS)
    width = dice.pick(ROOM_WIDTHS)
    top = random_even(len(grid) - height, dice)
    left = random_even(len(grid[0]) - width, dice)
    for row in grid[top : top + height]:
        row[left : left + width] = bytes([FLOOR]) * width


def _widen(grid: Grid, rows: int, columns: int, dice: Dice) -> None:
    """If the grid is a row or a column short, repeat a random even row or column to fill it out."""
    if len(grid) < rows:
        doubled_row = random_even(len(grid) - 1, dice)
        grid.insert(doubled_row, grid[doubled_row].copy())
    if len(grid[0]) < columns:
        doubled_column = random_even(len(grid[0]) - 1, dice)
        for row in grid:
            row.insert(doubled_column, row[doubled_column])
