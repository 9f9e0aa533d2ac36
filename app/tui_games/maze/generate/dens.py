"""Dens: walled halls for a hunter, with entrances that only the player can pass.

A hunter loose in a dark maze drives even a careful player into dead ends. In a den it can be
watched, led about from the walk outside, and fled from.

A place is a row and a column. The "hall" is the inside of a den, and the "walk" is a ring of floor
just outside the den's wall.
"""

from itertools import product
from typing import NamedTuple

from tui_games.maze.generate import Dice
from tui_games.maze.generate.walls import Grid, Place, is_on_grid, random_even
from tui_games.maze.level import FLOOR, HUNTER, WALL

DEN_SIZES = ((5, 7), (5, 5))
"""The rows and columns inside a den's wall."""
SMALL_DEN_SIZES = ((3, 5), (5, 3))
SMALL_MAP = 200
"""A map of fewer cells than this gets a small den."""
WALL_MARGIN = 1
"""The width of a den's wall."""
WALK_MARGIN = 2
"""The width of a den's wall plus its walk. The walk joins the corridors that the den cuts."""
ENTRANCES = 3
INNER_WALL_LENGTH = 3


class _Doorway(NamedTuple):
    """A straight way out of a den: a place in the hall, one in the wall and one on the walk."""

    inside: Place
    in_wall: Place
    outside: Place


class Den(NamedTuple):
    """The rows and columns of a den's hall, without its wall."""

    rows: range
    columns: range

    def places(self, margin: int = 0) -> set[Place]:
        """Return the places of the hall and of a border `margin` wide, even any off the map."""
        rows = range(self.rows.start - margin, self.rows.stop + margin)
        columns = range(self.columns.start - margin, self.columns.stop + margin)
        return set(product(rows, columns))

    def build(self, grid: Grid, entrance: int, prize: int, dice: Dice) -> None:
        """Build the den on the grid, replacing whatever is there.

        `entrance` is the piece to put in each doorway, such as a door. `prize` is the piece to put
        just inside one of the doorways, such as the treasure.
        """
        # Three rectangles, each inside the last, make the walk, the wall and the hall.
        self._fill(grid, FLOOR, margin=WALK_MARGIN)
        self._fill(grid, WALL, margin=WALL_MARGIN)
        self._fill(grid, FLOOR, margin=0)
        self._add_inner_wall(grid, dice)
        doorways = dice.sample(self._possible_doorways(grid, dice), ENTRANCES)
        for doorway in doorways:
            row, column = doorway.in_wall
            grid[row][column] = entrance
        row, column = doorways[-1].inside
        grid[row][column] = prize

    def add_hunter(self, grid: Grid, dice: Dice) -> None:
        """Put a hunter on a random empty cell of the hall."""
        hall = sorted(self.places())
        empty = [(row, column) for row, column in hall if grid[row][column] == FLOOR]
        row, column = dice.pick(empty)
        grid[row][column] = HUNTER

    def _fill(self, grid: Grid, piece: int, margin: int) -> None:
        """Cover the hall, and a margin round it, with one piece."""
        for row, column in self.places(margin):
            if is_on_grid(grid, row, column):
                grid[row][column] = piece

    def _add_inner_wall(self, grid: Grid, dice: Dice) -> None:
        """Add a short wall inside the hall, behind which the hunter can be trapped.

        The new wall does not touch the den's own wall, so it makes no dead end.
        """
        inner_rows = self.rows[1:-1]
        inner_columns = self.columns[1:-1]
        wall_column = dice.pick(inner_columns)
        wall_row = dice.pick(inner_rows)
        upright = [(row, wall_column) for row in inner_rows]
        flat = [(wall_row, column) for column in inner_columns[:INNER_WALL_LENGTH]]
        for row, column in dice.pick([upright, flat]):
            grid[row][column] = WALL

    def _possible_doorways(self, grid: Grid, dice: Dice) -> list[_Doorway]:
        """Pick a doorway in each side of the den. Return the ones that do not lead off the map."""
        # Use an even row and column, since those are where a carved maze has its corridors.
        row = dice.pick(self.rows[::2])
        column = dice.pick(self.columns[::2])
        top = self.rows[0]
        bottom = self.rows[-1]
        left = self.columns[0]
        right = self.columns[-1]
        doorways = (
            _Doorway((top, column), (top - 1, column), (top - 2, column)),
            _Doorway((bottom, column), (bottom + 1, column), (bottom + 2, column)),
            _Doorway((row, left), (row, left - 1), (row, left - 2)),
            _Doorway((row, right), (row, right + 1), (row, right + 2)),
        )
        return [doorway for doorway in doorways if is_on_grid(grid, *doorway.outside)]


def random_den(rows: int, columns: int, dice: Dice) -> Den:
    """Pick a size and a site for a den, on a map of this size."""
    sizes = SMALL_DEN_SIZES if rows * columns < SMALL_MAP else DEN_SIZES
    height, width = dice.pick(sizes)
    top = random_even(rows - height, dice)
    left = random_even(columns - width, dice)
    return Den(range(top, top + height), range(left, left + width))
