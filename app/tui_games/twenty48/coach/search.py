"""Expectimax search: the best of the player's moves, and the average over the new tiles.

The search works on a whole layer of the tree at a time, as a batch of boards: a numpy array of
exponents, indexed as [cell, board].

An afterstate is a board after a slide and before the new tile. Many paths lead to the same
afterstate, so each layer's afterstates are valued once and shared.
"""

from math import inf
from typing import NamedTuple, Protocol

import numpy as np

from tui_games.twenty48.coach.batch import Boards, Values, distinct, slide_all, spawn_all

ILLEGAL = -1.0
"""The value of a move that changes nothing. Every other value is 0 or more."""

CELLS_AT_ONCE = 2**17
"""A layer with more cells than this is searched in parts, which bounds memory at any depth."""


class Objective(NamedTuple):
    """What a value counts, and for what kind of player."""

    per_point: float = 0.0
    """What each point scored adds to a value."""
    per_move: float = 0.0
    """What each move survived adds."""
    slip: float = 0.0
    """How often the player makes a random legal move in place of the best one."""


class Evaluator(Protocol):
    """Values the afterstates at which the search stops."""

    @property
    def top(self) -> int:
        """The exponent of the largest tile that it knows."""

    @property
    def objective(self) -> Objective:
        """What its values count."""

    def values(self, afterstates: Boards) -> Values:
        """Return one value for each board of a batch. More is better, and none is below 0."""


def move_values(boards: Boards, depth: int, evaluator: Evaluator, width: float = inf) -> Values:
    """Return each move's value as [move, board], looking `depth` moves ahead, this one included.

    A move that changes nothing gets `ILLEGAL`. The search stops sooner if it reaches a layer of
    more than `width` afterstates.
    """
    cell_count = len(boards)
    slid, points = slide_all(boards)  # [cell, move, board] and [move, board]
    changes_board = (slid != boards[:, np.newaxis]).any(axis=0)  # [move, board]
    # From here to the last line, the move and the board are flattened into one axis.
    legal = np.flatnonzero(changes_board)
    values = np.full(points.size, ILLEGAL)
    if len(legal):
        # Repeated afterstates are dropped. `places` has each legal move's index among those kept.
        afterstates, places = distinct(slid.reshape(cell_count, -1), among=legal)
        depth_left = depth - 1
        afterstate_count = afterstates.shape[1]
        if afterstate_count > width:
            depth_left = 0
        objective = evaluator.objective
        futures = afterstate_values(afterstates, depth_left, evaluator, width) + objective.per_move
        scored_now = objective.per_point * points.ravel()[legal]
        values[legal] = futures[places] + scored_now
    return values.reshape(points.shape)


def afterstate_values(
    afterstates: Boards, depth: int, evaluator: Evaluator, width: float = inf
) -> Values:
    """Return the value of each board that awaits its new tile, looking `depth` more moves ahead."""
    if afterstates.size > CELLS_AT_ONCE:
        halves = np.array_split(afterstates, 2, axis=1)
        return np.concatenate([afterstate_values(half, depth, evaluator, width) for half in halves])
    if depth == 0:
        return evaluator.values(afterstates)
    spawns = spawn_all(afterstates)
    replies = move_values(spawns.boards, depth, evaluator, width)
    spawn_values = _board_values(replies, evaluator.objective.slip)
    # Average over the new tiles. `parents` has the afterstate that each new board came from, and
    # bincount adds up the weights that have the same parent.
    averages = np.bincount(spawns.parents, weights=spawns.chances * spawn_values)
    return np.asarray(averages, np.float64)


def _board_values(values: Values, slip: float) -> Values:
    """Return the value of each board, given those of its moves as [move, board].

    The player makes the best move, or with the chance `slip` a random legal one. A board with no
    move is worth 0.
    """
    best: Values = values.max(axis=0, initial=0)
    if not slip:
        return best
    legal_count = (values != ILLEGAL).sum(axis=0)
    legal_total = np.maximum(values, 0).sum(axis=0)  # ILLEGAL is negative, so it adds nothing.
    at_random: Values = legal_total / np.maximum(legal_count, 1)  # Never divide by 0.
    return (1 - slip) * best + slip * at_random
