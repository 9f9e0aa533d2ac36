"""Expectimax, a whole layer of the tree at a time.

An afterstate is a board after a slide and before the new tile. Many paths lead to the same
one, so each layer's afterstates are valued once and shared.
"""

from typing import Protocol

import numpy as np

from tui_games.twenty48.coach.batch import Boards, Values, distinct, slide_all, spawn_all

ILLEGAL = -1.0
"""The value of a move that changes nothing. Every other value is 0 or more."""

CELLS_AT_ONCE = 1 << 17
"""A layer with more cells than this is searched in parts, which bounds memory at any depth."""


class Evaluator(Protocol):
    """Values the afterstates at which the search stops."""

    @property
    def top(self) -> int:
        """The exponent of the largest tile that it knows."""

    @property
    def point_worth(self) -> float:
        """What a point scored on the way adds to a value."""

    def values(self, afterstates: Boards) -> Values: ...


def move_values(boards: Boards, depth: int, evaluator: Evaluator) -> Values:
    """Return values as [move, board], looking `depth` moves ahead, this one included."""
    slid, points = slide_all(boards)
    legal = np.flatnonzero((slid != boards[:, None]).any(axis=0))
    values = np.full(points.size, ILLEGAL)
    if len(legal):
        afterstates, places = distinct(slid.reshape(len(boards), -1), among=legal)
        futures = _afterstate_values(afterstates, depth - 1, evaluator)
        values[legal] = futures[places] + evaluator.point_worth * points.ravel()[legal]
    return values.reshape(points.shape)


def _afterstate_values(afterstates: Boards, depth: int, evaluator: Evaluator) -> Values:
    if afterstates.size > CELLS_AT_ONCE:
        halves = np.array_split(afterstates, 2, axis=1)
        return np.concatenate([_afterstate_values(half, depth, evaluator) for half in halves])
    if depth == 0:
        return evaluator.values(afterstates)
    spawns = spawn_all(afterstates)
    best = move_values(spawns.boards, depth, evaluator).max(axis=0, initial=0)
    return np.asarray(np.bincount(spawns.parents, weights=spawns.chances * best), np.float64)
