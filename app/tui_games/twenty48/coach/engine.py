"""The engine, which autoplay uses: a network's search alone, with no plan and no fear of slips."""

from collections.abc import Sequence
from math import inf, isqrt

import numpy as np
from numpy.typing import NDArray

from tui_games.core.moves import DIRECTIONS, Move
from tui_games.twenty48.board import Tiles, size_of
from tui_games.twenty48.coach.batch import Boards, Values, batch_of
from tui_games.twenty48.coach.network import ENGINES, shipped_network
from tui_games.twenty48.coach.search import ILLEGAL, Evaluator, Objective, move_values

BOARDS_AT_ONCE = 16
"""The boards in one search: enough to spread numpy's cost, and few enough to stay in the cache."""

DEPTHS = {3: 5, 4: 8, 5: 3, 6: 2, 7: 2, 8: 2}
"""By size, the most moves that the engine looks ahead when it plays on screen."""
DEEPENING_SIZE = 4
TIGHT_EMPTY_CELLS = 4
TIGHT_WIDTH, OPEN_WIDTH = 4000, 600
"""The search deepens until a layer has more boards than this. Games are lost on tight boards.
Doubling both widths gains no score."""
PERFECT = 100.0
DISORDER_SCALE = 2000.0
"""This much disorder divides the rating by e."""


def engine_move(tiles: Tiles) -> Move | None:
    """Return the move that the engine plays on screen, or None if there is none."""
    size, width = size_of(tiles), inf
    if size == DEEPENING_SIZE:
        width = TIGHT_WIDTH if tiles.count(0) <= TIGHT_EMPTY_CELLS else OPEN_WIDTH
    [values] = weigh_moves([tiles], DEPTHS[size], engine_for(size), width)
    return max(values, key=values.__getitem__, default=None)


def weigh_moves(
    boards: Sequence[Tiles], depth: int, evaluator: Evaluator, width: float = inf
) -> list[dict[Move, float]]:
    """Return the value of each legal move on each board. The boards are all of one size."""
    values = move_values(batch_of(boards, evaluator.top), depth, evaluator, width)
    return [
        {move: value for move, value in zip(DIRECTIONS, row, strict=True) if value != ILLEGAL}
        for row in values.T.tolist()
    ]


def engine_for(size: int) -> Evaluator:
    return shipped_network(ENGINES[size]) if size in ENGINES else Heuristic()


class Heuristic:
    """Rates a board that is too large for a network: few tiles, in lines that slope one way."""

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
