"""A den: a walled hall for a hunter, with entrances that only the player can pass.

A hunter loose in a dark maze drives even a careful player into dead ends. In a den it can be
watched, led about from the walk outside, and fled from.
"""

from itertools import product
from typing import NamedTuple

from tui_games.maze.generate import Dice
from tui_games.maze.level import FLOOR, WALL

Place = tuple[int, int]
"""A row and a column."""

SIZES, SMALL_SIZES = ((5, 7), (5, 5)), ((3, 5), (5, 3))
"""The rows and columns inside the wall."""
SMALL_MAP = 200
MARGIN = 2
"""The width of the wall and the walk round it. The walk joins the corridors that a den cuts."""
ENTRANCES = 3
BAFFLE_LENGTH = 3


class Den(NamedTuple):
    rows: range
    columns: range

    def places(self, margin: int = 0) -> set[Place]:
        """Return the hall's places, and with a margin those round it, on the map or not."""
        rows, columns = (range(side.start - margin, side.stop + margin) for side in self)
        return set(product(rows, columns))


def find_site(rows: int, columns: int, taken: set[Place], dice: Dice) -> Den | None:
    """Draw a site. Return None if the hall or its wall would cover a place that is `taken`."""
    is_small = rows * columns < SMALL_MAP
    height, width = dice.pick(SMALL_SIZES if is_small else SIZES)
    top = 2 * dice.below((rows - height) // 2 + 1)
    left = 2 * dice.below((columns - width) // 2 + 1)
    den = Den(range(top, top + height), range(left, left + width))
    return den if taken.isdisjoint(den.places(1)) else None


def build(grid: list[bytearray], den: Den, entrance: int, prize: int, dice: Dice) -> None:
    """Build the den over whatever is there, with the `prize` just inside an entrance.

    An `entrance` is a door or a lantern: snakes pass neither.
    """

    def on_map(row: int, column: int) -> bool:
        return 0 <= row < len(grid) and 0 <= column < len(grid[0])

    for margin, piece in ((MARGIN, FLOOR), (1, WALL), (0, FLOOR)):
        for row, column in den.places(margin):
            if on_map(row, column):
                grid[row][column] = piece
    # Add a wall to trap the hunter behind. It touches no other, so it makes no dead end.
    rows, columns = den
    across = product(rows[1:-1], [dice.pick(columns[1:-1])])
    along = product([dice.pick(rows[1:-1])], columns[1:-1][:BAFFLE_LENGTH])
    for row, column in dice.pick([across, along]):
        grid[row][column] = WALL

    row, column = dice.pick(rows[::2]), dice.pick(columns[::2])
    # Each side's threshold, and the way out from it.
    sides = (
        (rows[0], column, -1, 0),
        (rows[-1], column, 1, 0),
        (row, columns[0], 0, -1),
        (row, columns[-1], 0, 1),
    )
    usable = [
        (y, x, down, right) for y, x, down, right in sides if on_map(y + 2 * down, x + 2 * right)
    ]
    for row, column, down, right in dice.sample(usable, ENTRANCES):
        grid[row + down][column + right] = entrance
    grid[row][column] = prize
