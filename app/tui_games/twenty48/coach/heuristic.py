"""A rule of thumb for the boards that are too large to have a network."""

from math import isqrt

import numpy as np
from numpy.typing import NDArray

from tui_games.twenty48.coach.batch import Boards, Values
from tui_games.twenty48.coach.search import Objective

PERFECT = 100.0
DISORDER_SCALE = 2000.0
"""This much disorder divides the rating by e."""


class Heuristic:
    """Rates a board out of 100: few tiles are good, and so are lines that slope one way."""

    top = 20
    objective = Objective()

    def values(self, afterstates: Boards) -> Values:
        size = isqrt(len(afterstates))
        # Squared, so that large tiles count for more, and two tiles for more than their merger.
        heights = np.square(afterstates, dtype=np.int32).reshape(size, size, -1)
        disorder = heights.sum(axis=(0, 1)) + _bumps(heights) + _bumps(heights.swapaxes(0, 1))
        return np.asarray(PERFECT * np.exp(-disorder / DISORDER_SCALE))


def _bumps(heights: NDArray[np.int32]) -> Values:
    """How far the lines along the first axis run against their own main slope."""
    travel = np.abs(np.diff(heights, axis=0)).sum(axis=0, dtype=np.int32)
    return np.asarray((travel - np.abs(heights[-1] - heights[0])).sum(axis=0), np.float64)
