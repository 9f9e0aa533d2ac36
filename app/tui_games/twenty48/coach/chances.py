"""From a move's value to the chance of reaching the next tile.

The same value means more when the next tile is near. So each network has a table, fitted to its
own player's games, that is read by the largest tile, by how far the rest have got toward
matching it, and by the value. The chance never falls as the value rises.
"""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tui_games.twenty48.coach.batch import Boards, Indexes, Values
from tui_games.twenty48.coach.layouts import name_of
from tui_games.twenty48.coach.network import Layout
from tui_games.twenty48.coach.weights_file import shipped_path

STAGES, STEPS = 11, 17
"""The rows and columns of one tile's grid. Chances in between are interpolated."""
LAST_STAGE = 1.25
"""A stage is the sum of the other tiles, as a share of the largest. At 1 they could match it."""


class ChanceTable(NamedTuple):
    """Both arrays are read first by the exponent of the largest tile."""

    full_values: Values
    """The value at the last column of the grid."""
    grids: Values

    def chances(self, boards: Boards, values: Values) -> Values:
        """Return the chance for each value. The last axis of `values` is the board."""
        tops = np.minimum(boards.max(axis=0), len(self.grids) - 1)
        corners = grid_corners(stages_of(boards), values / self.full_values[tops])
        chances = sum(share * self.grids[tops, row, column] for row, column, share in corners)
        return np.asarray(np.clip(chances, 0, 1))


def stages_of(boards: Boards) -> Values:
    shares = np.exp2(boards.astype(np.float64) - boards.max(axis=0)) * (boards > 0)
    return np.asarray(shares.sum(axis=0) - 1)


def grid_corners(stages: Values, shares: Values) -> Sequence[tuple[Indexes, Indexes, Values]]:
    """Return the row, column and weight of the four points of the grid around each sample."""
    return [
        (row, column, row_weight * column_weight)
        for row, row_weight in _neighbours(stages / LAST_STAGE, STAGES)
        for column, column_weight in _neighbours(shares, STEPS)
    ]


def table_path(layout: Layout) -> Path:
    return shipped_path(f"{name_of(layout)}-chances")


@cache
def shipped_table(layout: Layout) -> ChanceTable:
    with np.load(table_path(layout), allow_pickle=False) as stored:
        return ChanceTable(*(stored[field].astype(np.float64) for field in ChanceTable._fields))


def _neighbours(fractions: Values, points: int) -> Sequence[tuple[Indexes, Values]]:
    places = np.clip(fractions, 0, 1) * (points - 1)
    below = np.minimum(places.astype(np.intp), points - 2)
    return (below, below + 1 - places), (below + 1, places - below)
