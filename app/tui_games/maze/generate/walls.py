"""The walls of a generated level: mazes with loops and rooms, halls, caves, rings and dens."""

from itertools import product
from typing import NamedTuple

from tui_games.core import progress
from tui_games.maze.generate import Dice
from tui_games.maze.level import FLOOR, WALL

Grid = list[bytearray]
Place = tuple[int, int]
"""A row and a column."""

ROOM_HEIGHTS, ROOM_WIDTHS = (3, 3, 5), (3, 5, 5)
STEPS_PER_REPORT = 1024


class Openness(NamedTuple):
    loop_percent: int
    """The share of a perfect maze's inner walls to open. Without loops, one snake bars the way."""
    cells_per_room: int


def carve(rows: int, columns: int, openness: Openness, dice: Dice) -> Grid:
    """Return rows of floor and wall in which all floor, the four corners included, is connected."""
    # Junctions are where both coordinates are even, which needs odd sides.
    # An even side is made up afterwards, by doubling one line of junctions into a wide corridor.
    grid = _perfect_maze(rows - 1 + rows % 2, columns - 1 + columns % 2, dice)
    for number, row in enumerate(grid):
        for column in range(1 - number % 2, len(row), 2):  # The cells between two junctions.
            if row[column] == WALL and dice.below(100) < openness.loop_percent:
                row[column] = FLOOR
    for _ in range(max(1, rows * columns // openness.cells_per_room)):
        height, width = dice.pick(ROOM_HEIGHTS), dice.pick(ROOM_WIDTHS)
        top, left = _even_up_to(len(grid) - height, dice), _even_up_to(len(grid[0]) - width, dice)
        for row in grid[top : top + height]:
            row[left : left + width] = bytes([FLOOR]) * width
    if len(grid) < rows:
        doubled = _even_up_to(len(grid) - 1, dice)
        grid.insert(doubled, grid[doubled].copy())
    if len(grid[0]) < columns:
        doubled = _even_up_to(len(grid[0]) - 1, dice)
        for row in grid:
            row.insert(doubled, row[doubled])
    return grid


def _perfect_maze(rows: int, columns: int, dice: Dice) -> Grid:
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


def _even_up_to(most: int, dice: Dice) -> int:
    return 2 * dice.below(most // 2 + 1)


DEN_SIZES, SMALL_DEN_SIZES, SMALL_MAP = ((5, 7), (5, 5)), ((3, 5), (5, 3)), 200
"""The rows and columns inside a den's wall. A map of fewer cells than this gets a small den."""
DEN_MARGIN = 2
"""The width of its wall and the walk round it. The walk joins the corridors that it cuts."""
ENTRANCES, INNER_WALL_LENGTH = 3, 3


class Den(NamedTuple):
    """A walled hall for a hunter, with entrances that only the player can pass.

    A hunter loose in a dark maze drives even a careful player into dead ends. In a den it can be
    watched, led about from the walk outside, and fled from.
    """

    rows: range
    columns: range

    def places(self, margin: int = 0) -> set[Place]:
        """Return the hall's places, and with a margin those round it, on the map or not."""
        rows, columns = (range(side.start - margin, side.stop + margin) for side in self)
        return set(product(rows, columns))

    def build(self, grid: Grid, entrance: int, prize: int, dice: Dice) -> None:
        """Build it over whatever is there, with the `prize` just inside an `entrance`."""

        def on_map(row: int, column: int) -> bool:
            return 0 <= row < len(grid) and 0 <= column < len(grid[0])

        for margin, piece in ((DEN_MARGIN, FLOOR), (1, WALL), (0, FLOOR)):
            for row, column in self.places(margin):
                if on_map(row, column):
                    grid[row][column] = piece
        # Add a wall to trap the hunter behind. It touches no other, so it makes no dead end.
        rows, columns = self
        across = product(rows[1:-1], [dice.pick(columns[1:-1])])
        along = product([dice.pick(rows[1:-1])], columns[1:-1][:INNER_WALL_LENGTH])
        for row, column in dice.pick([across, along]):
            grid[row][column] = WALL

        y, x = dice.pick(rows[::2]), dice.pick(columns[::2])
        # A place just inside each side, and the way out from it.
        sides = (
            (rows[0], x, -1, 0),
            (rows[-1], x, 1, 0),
            (y, columns[0], 0, -1),
            (y, columns[-1], 0, 1),
        )
        usable = [(y, x, dy, dx) for y, x, dy, dx in sides if on_map(y + 2 * dy, x + 2 * dx)]
        for y, x, dy, dx in dice.sample(usable, ENTRANCES):
            grid[y + dy][x + dx] = entrance
        grid[y][x] = prize


def draw_den(rows: int, columns: int, dice: Dice) -> Den:
    """Pick a size and a site for a den, on a map of this size."""
    height, width = dice.pick(SMALL_DEN_SIZES if rows * columns < SMALL_MAP else DEN_SIZES)
    top, left = _even_up_to(rows - height, dice), _even_up_to(columns - width, dice)
    return Den(range(top, top + height), range(left, left + width))


ROWS, COLUMNS = 15, 23
"""The size of a descent's floor. The shapes from here on are the descent's."""
CORRIDORS = Openness(loop_percent=30, cells_per_room=170)
"""A descent's maze. It has loops, so a wrong turn costs a detour and not the whole way back."""
DOORWAYS = Openness(loop_percent=45, cells_per_room=ROWS * COLUMNS)
HALL_ROWS, HALL_COLUMNS = 3, 5
BOULDERS, BOULDER_LENGTH = 13, 13
RING_GAPS, RING_BLOCKS = 5, 2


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


def nested_walls(dice: Dice) -> Grid:
    """Wall within wall, with gaps in the walls and blocks in the walks between them."""
    grid = _filled(FLOOR)
    by_depth: dict[int, list[Place]] = {}
    for row, column in product(range(ROWS), range(COLUMNS)):
        depth = min(row, column, ROWS - 1 - row, COLUMNS - 1 - column)
        grid[row][column] = WALL if depth % 2 else FLOOR
        if row % 2 != column % 2:  # Only on these cells can no two gaps or blocks meet.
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
