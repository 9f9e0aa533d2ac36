"""The coach's opinion of a board."""

from collections.abc import Sequence
from functools import cache

from tui_games.core.moves import DIRECTIONS, Move
from tui_games.twenty48.board import Tiles, can_move, size_of, slide
from tui_games.twenty48.coach.advice import Advice, depths_for
from tui_games.twenty48.coach.batch import SPAWN_CHANCES, batch_of
from tui_games.twenty48.coach.heuristic import Heuristic
from tui_games.twenty48.coach.network import LAYOUTS, Network
from tui_games.twenty48.coach.search import ILLEGAL, Evaluator, move_values
from tui_games.twenty48.coach.weights_file import load_weights, shipped_path

BOARDS_AT_ONCE = 16
"""Enough to spread numpy's cost per call, and few enough for a search to stay in the cache."""


def advise(tiles: Tiles, depth: int | None = None) -> Advice:
    """Weigh up one board, at the depth of a hint unless told otherwise."""
    [values] = weigh_moves([tiles], depth or depths_for(size_of(tiles)).hint)
    return Advice(best_move(values), values, {move: _risk(tiles, move) for move in values})


def weigh_moves(boards: Sequence[Tiles], depth: int) -> list[dict[Move, float]]:
    """Return the value of each legal move on each board. The boards are all of one size."""
    weighed = []
    for start in range(0, len(boards), BOARDS_AT_ONCE):
        size = size_of(boards[start])
        evaluator = evaluator_for(size)
        batch = batch_of(boards[start : start + BOARDS_AT_ONCE], evaluator.top)
        values = move_values(batch, min(depth, depths_for(size).limit), evaluator)
        weighed += [
            {move: value for move, value in zip(DIRECTIONS, row, strict=True) if value != ILLEGAL}
            for row in values.T.tolist()
        ]
    return weighed


def best_move(values: dict[Move, float]) -> Move | None:
    return max(values, key=values.__getitem__, default=None)


@cache
def evaluator_for(size: int) -> Evaluator:
    if size not in LAYOUTS:
        return Heuristic()
    return Network(LAYOUTS[size], load_weights(shipped_path(size)))


def _risk(tiles: Tiles, move: Move) -> float:
    slid, _ = slide(tiles, move)
    if slid.count(0) > 1:
        return 0.0
    return float(
        sum(
            chance
            for exponent, chance in SPAWN_CHANCES.items()
            if not can_move(tuple(tile or 2**exponent for tile in slid))
        )
    )
