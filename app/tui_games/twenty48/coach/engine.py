"""The engine, which autoplay uses. It plays for score alone, by searching with a network.

Unlike the coach, it does not favour a corner, and does not allow for a player's mistakes.

The search works in layers: each layer holds the boards that one more move can lead to.
"""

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
"""On this size only, the search also stops at the first layer that has too many boards."""
TIGHT_EMPTY_CELLS = 4
"""A board with this many empty cells, or fewer, is tight."""
TIGHT_WIDTH = 4000
OPEN_WIDTH = 600
"""The search deepens until a layer has more boards than this. Tight boards get the wider search,
because games are lost on them. Doubling both widths gains no score."""
PERFECT = 100.0
"""The heuristic's rating of a board with no disorder."""
DISORDER_SCALE = 2000.0
"""This much disorder divides the rating by e."""


def engine_move(tiles: Tiles) -> Move | None:
    """Return the move that the engine plays on screen, or None if there is none."""
    size = size_of(tiles)
    [values] = weigh_moves([tiles], DEPTHS[size], engine_for(size), _search_width(tiles))
    if not values:
        return None
    return best_move(values)


def _search_width(tiles: Tiles) -> float:
    """Return how many boards a layer of the search may have before the search stops there."""
    if size_of(tiles) != DEEPENING_SIZE:
        return inf
    if tiles.count(0) <= TIGHT_EMPTY_CELLS:
        return TIGHT_WIDTH
    return OPEN_WIDTH


def best_move(values: dict[Move, float]) -> Move:
    """Return the move with the highest value. If several are equal, return the first of them."""
    return max(values, key=lambda move: values[move])


def weigh_moves(
    boards: Sequence[Tiles], depth: int, evaluator: Evaluator, width: float = inf
) -> list[dict[Move, float]]:
    """Return the value of each legal move on each board. The boards are all of one size."""
    batch = batch_of(boards, evaluator.top)
    values = move_values(batch, depth, evaluator, width)  # [move, board]
    return [_legal_only(board_values) for board_values in values.T.tolist()]


def _legal_only(values: list[float]) -> dict[Move, float]:
    """Given a value for each of the four directions, return those of the legal moves."""
    return {move: value for move, value in zip(DIRECTIONS, values, strict=True) if value != ILLEGAL}


def engine_for(size: int) -> Evaluator:
    """Return what rates boards of this size: a network, or a rule of thumb where there is none."""
    if size in ENGINES:
        return shipped_network(ENGINES[size])
    return Heuristic()


class Heuristic:
    """Rates a board that is too large for a network: few tiles, in lines that slope one way."""

    top = 20
    objective = Objective()

    def values(self, afterstates: Boards) -> Values:
        """Return a rating for each board of a batch, from 0 to `PERFECT`."""
        cell_count = len(afterstates)
        size = isqrt(cell_count)
        # The exponents are squared so that large tiles count for more. Two equal tiles, from 8 up,
        # then count for more than the one tile that they merge into.
        squares = np.square(afterstates, dtype=np.int32)
        heights = squares.reshape(size, size, -1)  # [row, column, board]
        bulk = heights.sum(axis=(0, 1))
        column_bumps = _bumps(heights)
        row_bumps = _bumps(heights.swapaxes(0, 1))
        disorder = bulk + column_bumps + row_bumps
        return np.asarray(PERFECT * np.exp(-disorder / DISORDER_SCALE))


def _bumps(heights: NDArray[np.int32]) -> Values:
    """Return how uneven each board's lines are. It is 0 if each line only rises or only falls.

    The heights are [place in a line, line, board].
    """
    steps = np.abs(np.diff(heights, axis=0))
    up_and_down = steps.sum(axis=0, dtype=np.int32)  # [line, board]
    end_to_end = np.abs(heights[-1] - heights[0])
    # A line that only rises or only falls has steps that add up to exactly `end_to_end`.
    detours = up_and_down - end_to_end
    return np.asarray(detours.sum(axis=0), np.float64)
