"""The plan that good players follow: the largest tile in a corner, the rest in order behind it.

A home is a corner and one of its two walls. The home row is the row or column along that wall.
Scores are worked out on boards that are turned so that the home corner is their first cell, and the
home row their first row.

A batch of boards is a numpy array indexed as [cell, board]. It holds each tile's exponent: 0 for an
empty cell, 1 for a 2, 11 for 2048.
"""

from functools import cache
from math import isqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tui_games.twenty48.board import exponent_of
from tui_games.twenty48.coach.batch import Boards, Indexes, Values
from tui_games.twenty48.coach.home import HOMES, SMALLEST_FOR_A_CORNER
from tui_games.twenty48.coach.search import Objective

EMPTY_WORTH = 2.0
"""Added to a board's score for each empty cell."""
PAIR_WORTH = 1.5
"""Added for each two equal tiles side by side."""
CORNER_WORTH = 0.05
"""Added for the tile in the corner, times the square of its exponent."""
BULK_COST = 0.12
"""Taken off for every tile, times the square of its exponent."""
RISE_COST = 0.02
"""Tiles should get smaller away from the corner. Where a tile is larger than the one before it,
this is taken off, times the difference between the cubes of their exponents."""
HOME_ROW_WEIGHT = 1.5
"""A tile that is out of order costs this many times as much in the home row."""
PLAN_WEIGHT = 0.008
"""A point of the score changes a board's worth by this share."""
DISTANCE_COST = 0.005
"""When choosing a home, this is taken off for each step between a tile and the corner, times the
cube of the tile's exponent."""
ROW_STEPS = 3
"""A step away from the home row counts as this many steps along it. So the wall that has the large
tiles is chosen as the home row."""
LOYALTY = 20.0
"""Another corner must score this much more than the player's own to take its place."""
NO_CORNER = -1
"""Stands for the corner of a player who has no usual one."""


class Anchor(NamedTuple):
    """What the plan gives for holding the corner, and for a home row that keeps it held."""

    corner: float
    """For the largest tile in the corner."""
    row_tile: float
    """For each tile in the home row."""
    locked_row: float
    """For a home row that is full and has no pair, so that it cannot slide."""


TIGHT_ANCHOR = Anchor(corner=5, row_tile=0, locked_row=2)
ROOMY_ANCHOR = Anchor(corner=15, row_tile=3, locked_row=3)
FIRST_ROOMY_SIZE = 5
"""From this size up the corner counts for more, as it is slower to win back there."""
EARLY_CORNER_WORTH = 2
"""The corner's worth while the tiles are small: enough to steer hints, but not to mark a move."""


class CornerPlan:
    """An `Evaluator` that rates boards by how well they follow the plan."""

    top = 20
    objective = Objective()

    def values(self, afterstates: Boards) -> Values:
        """Return a factor on the worth of each board. They must have their home corner first."""
        return np.exp(PLAN_WEIGHT * plan_scores(afterstates))


def plan_scores(boards: Boards) -> Values:
    """Score each board of a batch for its order, with cell 0 as its corner. More is better."""
    cell_count, board_count = boards.shape
    size = isqrt(cell_count)
    grid = boards.reshape(size, size, board_count)  # [row, column, board]
    # Squares and cubes of the exponents make large tiles count for more.
    squares = np.square(grid, dtype=np.int32)
    cubes: NDArray[np.int32] = np.multiply(squares, grid)
    # Each cell's cube less that of its neighbour on the corner's side. Equal tiles give 0.
    along_rows = cubes[:, 1:] - cubes[:, :-1]
    along_columns = cubes[1:] - cubes[:-1]
    # Each sum over the axes (0, 1) leaves one number for each board.
    row_pairs = ((along_rows == 0) & (grid[:, 1:] > 0)).sum(axis=(0, 1))
    column_pairs = ((along_columns == 0) & (grid[1:] > 0)).sum(axis=(0, 1))
    home_row = grid[0]
    is_locked = home_row.all(axis=0) & along_rows[0].all(axis=0)  # No gap, and no pair.
    anchor = TIGHT_ANCHOR if size < FIRST_ROOMY_SIZE else ROOMY_ANCHOR

    scores = EMPTY_WORTH * (boards == 0).sum(axis=0)
    scores += PAIR_WORTH * (row_pairs + column_pairs)
    scores += _corner_scores(boards, anchor)
    scores += anchor.row_tile * (home_row > 0).sum(axis=0)
    scores += np.where(is_locked, anchor.locked_row, 0)
    scores += CORNER_WORTH * squares[0, 0]
    scores -= BULK_COST * squares.sum(axis=(0, 1))
    scores -= RISE_COST * _disorder(along_rows, along_columns)
    return np.asarray(scores)


def _corner_scores(boards: Boards, anchor: Anchor) -> Values:
    """Return what each board earns by having its largest tile on cell 0, or else nothing."""
    largest = boards.max(axis=0)
    is_early = largest < exponent_of(SMALLEST_FOR_A_CORNER)
    corner_worths = np.where(is_early, EARLY_CORNER_WORTH, anchor.corner)
    return np.where(boards[0] == largest, corner_worths, 0)


def _disorder(along_rows: NDArray[np.int32], along_columns: NDArray[np.int32]) -> Values:
    """Return how far out of order each board's tiles are. It is 0 for perfect order.

    Tiles should get smaller away from the corner. The arguments hold the change from each cell to
    the next one away from the corner, as [row, column, board]. A positive change is a rise, which
    is out of order, and a negative change is a fall.
    """
    rises_by_row = np.maximum(along_rows, 0).sum(axis=1)  # [row, board]
    falls_by_row = np.maximum(-along_rows, 0).sum(axis=1)
    in_home_row = rises_by_row[0]
    # The other rows may be in order from either end, so that the tiles can wind back like a snake.
    # Each of them is charged for its rises or for its falls, whichever is less.
    in_other_rows = np.minimum(rises_by_row[1:], falls_by_row[1:]).sum(axis=0)
    in_columns = np.maximum(along_columns, 0).sum(axis=(0, 1))
    return np.asarray(in_other_rows + in_columns + HOME_ROW_WEIGHT * in_home_row)


def homes_of(boards: Boards, corners: Indexes | int = NO_CORNER) -> Indexes:
    """Return the index in `HOMES` of the home that suits each board of a batch.

    `corners` is the cell of the player's usual corner: one for each board, or one for them all.
    """
    cell_count = len(boards)
    orders = _cell_orders(cell_count)  # [cell, home]
    # Each board turned for each home, as one large batch: [cell, home and board].
    every_way = boards[orders].reshape(cell_count, -1)
    scores = plan_scores(every_way) - DISTANCE_COST * _distance_from_corner(every_way)
    scores = scores.reshape(len(HOMES), -1)  # [home, board]
    home_corners = orders[0]  # For each home, the cell of its corner.
    # A home in the player's usual corner gets a bonus, so that the advice does not keep switching.
    is_usual = home_corners[:, np.newaxis] == corners
    scores = np.where(is_usual, scores + LOYALTY, scores)
    return np.asarray(scores.argmax(axis=0))


def _distance_from_corner(boards: Boards) -> Indexes:
    """Return how far each board's tiles are from cell 0, with large tiles counting for most."""
    cell_count = len(boards)
    rows, columns = np.divmod(np.arange(cell_count), isqrt(cell_count))
    distances = ROW_STEPS * rows + columns  # One for each cell.
    cubes = boards.astype(np.int64) ** 3
    return np.asarray(np.einsum("c,cb->b", distances, cubes))  # Sum over cells c, by board b.


def turned(boards: Boards, homes: Indexes) -> Boards:
    """Turn or mirror each board, so that its home corner is cell 0 and its home row is row 0.

    `homes` has an index in `HOMES` for each board.
    """
    orders = _cell_orders(cell_count=len(boards))[:, homes]  # [cell, board]
    return np.take_along_axis(boards, orders, axis=0)


def tidiest(totals: Indexes, cell_count: int) -> Boards:
    """For each sum of tiles in `totals`, return the best-ordered board with that sum.

    That board has as few tiles as possible. The largest is on cell 0, and the others follow in
    falling order, along a path that winds like a snake.
    """
    size = isqrt(cell_count)
    places_on_path = np.arange(cell_count).reshape(size, size)
    places_on_path[1::2] = places_on_path[1::2, ::-1]  # Every second row runs backward.
    # The fewest tiles that add up to a number are its binary digits.
    # There must be enough digits for the largest tile, and at least one for each cell.
    exponents = np.arange(max(cell_count, CornerPlan.top), dtype=np.uint8)[:, np.newaxis]
    has_tile = (totals >> exponents) & 1  # [exponent, board]
    tiles = np.where(has_tile, exponents, 0)
    largest_first = np.sort(tiles, axis=0)[::-1]
    return largest_first[places_on_path.ravel()]


@cache
def _cell_orders(cell_count: int) -> Indexes:
    """Return the table for turning a board to each home, as [cell of the turned board, home].

    Each entry is the cell of the real board whose tile goes there.
    """
    orders = [np.ravel(home.rows(cell_count)) for home in HOMES]
    return np.array(orders).T
