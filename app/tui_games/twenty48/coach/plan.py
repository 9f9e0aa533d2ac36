"""The plan that good players follow: the largest tile in a corner, and the rest in order behind it.

Scores are worked out on boards that are turned so that the home corner is their first cell, and
the home row their first row.
"""

from functools import cache
from math import isqrt
from typing import NamedTuple

import numpy as np

from tui_games.twenty48.board import exponent_of
from tui_games.twenty48.coach.batch import Boards, Indexes, Values
from tui_games.twenty48.coach.home import HOMES, SMALLEST_FOR_A_CORNER
from tui_games.twenty48.coach.search import Objective

EMPTY_WORTH, PAIR_WORTH = 2.0, 1.5
CORNER_WORTH, BULK_COST = 0.05, 0.12
"""Added for the corner tile, and taken off for every tile, times the square of its exponent."""
RISE_COST, HOME_ROW_WEIGHT = 0.02, 1.5
"""Taken off for each rise in the cube of the exponent, going away from the corner."""
PLAN_WEIGHT = 0.008
"""A point of the score changes a board's worth by this share."""
DISTANCE_COST = 0.005
"""In choosing a home, for each step between a tile and the corner, times its exponent cubed."""
ROW_STEPS = 3
"""A step away from the home row counts as this many, so that it is the wall of the large tiles."""
LOYALTY = 20.0
"""Another corner must score this much more than the player's own to take its place."""
NO_CORNER = -1


class Anchor(NamedTuple):
    """What the plan gives for holding the corner, and for a home row that keeps it held."""

    corner: float
    row_tile: float
    locked_row: float


TIGHT_ANCHOR, ROOMY_ANCHOR, FIRST_ROOMY_SIZE = Anchor(5, 0, 2), Anchor(15, 3, 3), 5
"""From `FIRST_ROOMY_SIZE` up the corner counts for more, as it is slower to win back there."""
EARLY_CORNER_WORTH = 2
"""The corner's worth while the tiles are small: enough to steer hints, but not to mark a move."""


class CornerPlan:
    """Rates turned boards, as a factor on their worth."""

    top = 20
    objective = Objective()

    def values(self, afterstates: Boards) -> Values:
        return np.exp(PLAN_WEIGHT * plan_scores(afterstates))


def plan_scores(boards: Boards) -> Values:
    size = isqrt(len(boards))
    rows = boards.reshape(size, size, boards.shape[1])
    squares = np.square(rows, dtype=np.int32)
    cubes = squares * rows
    along, across = cubes[:, 1:] - cubes[:, :-1], cubes[1:] - cubes[:-1]
    outward, inward = np.maximum(along, 0).sum(axis=1), np.maximum(-along, 0).sum(axis=1)
    # The other rows may run either way, so that the chain can wind back like a snake.
    rises = np.minimum(outward, inward)[1:].sum(axis=0) + np.maximum(across, 0).sum(axis=(0, 1))
    pairs = ((along == 0) & (rows[:, 1:] > 0)).sum(axis=(0, 1))
    pairs += ((across == 0) & (rows[1:] > 0)).sum(axis=(0, 1))
    anchor = TIGHT_ANCHOR if size < FIRST_ROOMY_SIZE else ROOMY_ANCHOR
    tops = boards.max(axis=0)
    is_early = tops < exponent_of(SMALLEST_FOR_A_CORNER)
    return np.asarray(
        EMPTY_WORTH * (boards == 0).sum(axis=0)
        + PAIR_WORTH * pairs
        + np.where(boards[0] == tops, np.where(is_early, EARLY_CORNER_WORTH, anchor.corner), 0)
        + anchor.row_tile * (rows[0] > 0).sum(axis=0)
        + np.where(rows[0].all(axis=0) & along[0].all(axis=0), anchor.locked_row, 0)
        + CORNER_WORTH * squares[0, 0]
        - BULK_COST * squares.sum(axis=(0, 1))
        - RISE_COST * (rises + HOME_ROW_WEIGHT * outward[0])
    )


def homes_of(boards: Boards, corners: Indexes | int = NO_CORNER) -> Indexes:
    """Return the place in `HOMES` that suits each board, given the player's usual corner cell."""
    orders, size = _cell_orders(len(boards)), isqrt(len(boards))
    every_way = boards[orders].reshape(len(boards), -1)
    distances = np.add.outer(ROW_STEPS * np.arange(size), range(size)).ravel()
    remoteness = np.einsum("c,cb->b", distances, every_way.astype(np.int64) ** 3)
    scores = (plan_scores(every_way) - DISTANCE_COST * remoteness).reshape(len(HOMES), -1)
    is_usual = orders[0][:, None] == corners
    return np.asarray(np.where(is_usual, scores + LOYALTY, scores).argmax(axis=0))


def turned(boards: Boards, homes: Indexes) -> Boards:
    return np.take_along_axis(boards, _cell_orders(len(boards))[:, homes], axis=0)


def tidiest(totals: Indexes, cells: int) -> Boards:
    """Return, already turned, the boards with these sums that have the fewest tiles, in a snake."""
    size = isqrt(cells)
    snake = np.arange(cells).reshape(size, size)
    snake[1::2] = snake[1::2, ::-1]
    exponents = np.arange(max(cells, CornerPlan.top), dtype=np.uint8)[:, None]
    tiles = np.where(totals >> exponents & 1, exponents, 0)
    return np.sort(tiles, axis=0)[::-1][snake.ravel()]


@cache
def _cell_orders(cells: int) -> Indexes:
    """The cell at each [place on the turned board, home]."""
    return np.array([np.ravel(home.rows(cells)) for home in HOMES]).T
