"""The engine: the strongest play, for a player who never slips."""

from collections.abc import Sequence
from math import inf

from tui_games.core.moves import DIRECTIONS, Move
from tui_games.twenty48.board import Tiles, size_of
from tui_games.twenty48.coach.advice import depths_for
from tui_games.twenty48.coach.batch import batch_of
from tui_games.twenty48.coach.heuristic import Heuristic
from tui_games.twenty48.coach.layouts import ENGINES, shipped_network
from tui_games.twenty48.coach.search import ILLEGAL, Evaluator, move_values

BOARDS_AT_ONCE = 16
"""Enough to spread numpy's cost per call, and few enough for a search to stay in the cache."""

DEEPENING_SIZE = 4
TIGHT_EMPTY_CELLS = 4
TIGHT_WIDTH, OPEN_WIDTH = 4000, 600
"""The search deepens until a layer has more boards than this. Games are lost on tight boards."""


def engine_move(tiles: Tiles) -> Move | None:
    """Return the move that the engine plays on screen, or None if there is none."""
    size, width = size_of(tiles), inf
    if size == DEEPENING_SIZE:
        width = TIGHT_WIDTH if tiles.count(0) <= TIGHT_EMPTY_CELLS else OPEN_WIDTH
    [values] = weigh_moves([tiles], depths_for(size).watched, engine_for(size), width)
    return best_move(values)


def weigh_moves(
    boards: Sequence[Tiles], depth: int, evaluator: Evaluator, width: float = inf
) -> list[dict[Move, float]]:
    """Return the value of each legal move on each board. The boards are all of one size."""
    weighed = []
    for start in range(0, len(boards), BOARDS_AT_ONCE):
        batch = batch_of(boards[start : start + BOARDS_AT_ONCE], evaluator.top)
        weighed += [
            {move: value for move, value in zip(DIRECTIONS, row, strict=True) if value != ILLEGAL}
            for row in move_values(batch, depth, evaluator, width).T.tolist()
        ]
    return weighed


def best_move(values: dict[Move, float]) -> Move | None:
    return max(values, key=values.__getitem__, default=None)


def engine_for(size: int) -> Evaluator:
    return shipped_network(ENGINES[size]) if size in ENGINES else Heuristic()
