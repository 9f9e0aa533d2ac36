"""Expectimax, a whole layer of the tree at a time.

An afterstate is a board after a slide and before the new tile. Many paths lead to the same
one, so each layer's afterstates are valued once and shared.
"""

from math import inf
from typing import NamedTuple, Protocol

import numpy as np

from tui_games.twenty48.coach.batch import Boards, Values, distinct, slide_all, spawn_all

ILLEGAL = -1.0
"""The value of a move that changes nothing. Every other value is 0 or more."""

CELLS_AT_ONCE = 1 << 17
"""A layer with more cells than this is searched in parts, which bounds memory at any depth."""


class Objective(NamedTuple):
    """What a value counts, and for what kind of player."""

    per_point: float = 0.0
    per_move: float = 0.0
    slip: float = 0.0
    """How often the player makes a random legal move in place of the best one."""


class Evaluator(Protocol):
    """Values the afterstates at which the search stops."""

    @property
    def top(self) -> int:
        """The exponent of the largest tile that it knows."""

    @property
    def objective(self) -> Objective: ...

    def values(self, afterstates: Boards) -> Values: ...


def move_values(boards: Boards, depth: int, evaluator: Evaluator, width: float = inf) -> Values:
    """Return values as [move, board], looking `depth` moves ahead, this one included.

    The search stops sooner at a layer of more than `width` afterstates.
    """
    slid, points = slide_all(boards)
    legal = np.flatnonzero((slid != boards[:, None]).any(axis=0))
    values = np.full(points.size, ILLEGAL)
    if len(legal):
        afterstates, places = distinct(slid.reshape(len(boards), -1), among=legal)
        depth_left = 0 if afterstates.shape[1] > width else depth - 1
        futures = afterstate_values(afterstates, depth_left, evaluator, width)
        per_point, per_move, _ = evaluator.objective
        values[legal] = (futures + per_move)[places] + per_point * points.ravel()[legal]
    return values.reshape(points.shape)


def afterstate_values(
    afterstates: Boards, depth: int, evaluator: Evaluator, width: float = inf
) -> Values:
    """Return the value of each afterstate, looking `depth` more moves ahead."""
    if afterstates.size > CELLS_AT_ONCE:
        halves = np.array_split(afterstates, 2, axis=1)
        return np.concatenate([afterstate_values(half, depth, evaluator, width) for half in halves])
    if depth == 0:
        return evaluator.values(afterstates)
    spawns = spawn_all(afterstates)
    replies = move_values(spawns.boards, depth, evaluator, width)
    expected = _expected_value(replies, evaluator.objective.slip)
    return np.asarray(np.bincount(spawns.parents, weights=spawns.chances * expected), np.float64)


def _expected_value(values: Values, slip: float) -> Values:
    """The value of each board, from those of its moves. A board with no move is worth 0."""
    best: Values = values.max(axis=0, initial=0)
    if not slip:
        return best
    legal_moves = np.maximum((values != ILLEGAL).sum(axis=0), 1)
    at_random: Values = np.maximum(values, 0).sum(axis=0) / legal_moves
    return (1 - slip) * best + slip * at_random
