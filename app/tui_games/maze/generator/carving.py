"""The walls of a random level: a perfect maze, then loops and rooms knocked through it."""

from typing import NamedTuple

from tui_games.core import progress
from tui_games.maze.generator.dice import Dice
from tui_games.maze.level import FLOOR, WALL

ROOM_HEIGHTS = (3, 3, 5)
ROOM_WIDTHS = (3, 5, 5)
STEPS_PER_REPORT = 1024


class Openness(NamedTuple):
    loop_percent: int
    """The share of a perfect maze's inner walls to open. Without loops, one snake bars the way."""
    cells_per_room: int


def carve(rows: int, columns: int, openness: Openness, dice: Dice) -> list[bytearray]:
    """Return rows of floor and wall in which all floor, the four corners included, is connected."""
    # Junctions are where both coordinates are even, which needs odd sides.
    # An even side is made up afterwards, by doubling one line of junctions into a wide corridor.
    with progress.stage(0, 0.8):
        grid = _perfect_maze(rows - 1 + rows % 2, columns - 1 + columns % 2, dice)
    with progress.stage(0.8, 1):
        _open_loops(grid, openness.loop_percent, dice)
    for _ in range(max(1, rows * columns // openness.cells_per_room)):
        progress.report(1)
        _open_room(grid, dice)
    if len(grid) < rows:
        doubled = _even_up_to(len(grid) - 1, dice)
        grid.insert(doubled, grid[doubled].copy())
    if len(grid[0]) < columns:
        doubled = _even_up_to(len(grid[0]) - 1, dice)
        for row in grid:
            row.insert(doubled, row[doubled])
    return grid


def _perfect_maze(rows: int, columns: int, dice: Dice) -> list[bytearray]:
    """Walk at random to junctions not yet visited, backing up at each dead end."""
    grid = [bytearray([WALL]) * columns for _ in range(rows)]
    trail = [(_even_up_to(rows - 1, dice), _even_up_to(columns - 1, dice))]
    # Each junction is stepped to once and backed out of once.
    steps = 2 * (rows // 2 + 1) * (columns // 2 + 1) - 1
    for step in range(steps):
        if step % STEPS_PER_REPORT == 0:
            progress.report(step / steps)
        row, column = trail[-1]
        grid[row][column] = FLOOR
        around = ((row - 2, column), (row + 2, column), (row, column - 2), (row, column + 2))
        unvisited = [
            (to_row, to_column)
            for to_row, to_column in around
            if 0 <= to_row < rows and 0 <= to_column < columns and grid[to_row][to_column] == WALL
        ]
        if unvisited:
            to_row, to_column = dice.pick(unvisited)
            grid[(row + to_row) // 2][(column + to_column) // 2] = FLOOR
            trail.append((to_row, to_column))
        else:
            trail.pop()
    return grid


def _open_loops(grid: list[bytearray], percent: int, dice: Dice) -> None:
    for number, row in enumerate(grid):
        progress.report(number / len(grid))
        # These are the cells that lie between two junctions.
        for column in range(1 - number % 2, len(row), 2):
            if row[column] == WALL and dice.below(100) < percent:
                row[column] = FLOOR


def _open_room(grid: list[bytearray], dice: Dice) -> None:
    height, width = dice.pick(ROOM_HEIGHTS), dice.pick(ROOM_WIDTHS)
    top, left = _even_up_to(len(grid) - height, dice), _even_up_to(len(grid[0]) - width, dice)
    for row in grid[top : top + height]:
        row[left : left + width] = bytes([FLOOR]) * width


def _even_up_to(most: int, dice: Dice) -> int:
    return 2 * dice.below(most // 2 + 1)
