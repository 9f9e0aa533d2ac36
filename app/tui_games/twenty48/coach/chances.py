"""From a move's worth to the chance of reaching the next tile.

The chances are those of one model player, from the first tile to the last. Each tile has a
logistic curve, which `tools/train/calibrate.py` fits to that player's games.
"""

import json
from functools import cache
from math import isqrt
from pathlib import Path

import numpy as np

from tui_games.twenty48.coach.batch import Boards, Values

CURVES_PATH = Path(__file__).parent / "weights" / "chances.json"
LAST_STAGE = 1.25
"""A stage is the sum of the other tiles, as a share of the largest. At 1 they could match it."""
LEAST_HEALTH = 1e-6


def chances_of(boards: Boards, healths: Values) -> Values:
    """Return the chance after each move, from its health. Both are [move, board]."""
    curves = _curves(isqrt(len(boards)))
    weights = curves[np.minimum(boards.max(axis=0), len(curves)) - 1]
    return np.where(healths > 0, logistic((features_of(boards, healths) * weights).sum(axis=-1)), 0)


def features_of(boards: Boards, healths: Values) -> Values:
    """What a curve reads, as [move, board, feature]. Only the last differs from move to move."""
    shares = np.where(boards, np.exp2(boards.astype(np.float64) - boards.max(axis=0)), 0)
    stages = np.minimum(shares.sum(axis=0) - 1, LAST_STAGE)
    logs = np.log(np.maximum(healths, LEAST_HEALTH))
    best = logs.max(axis=0)
    columns = 1.0, stages, stages**2, stages**4, best, best * stages, logs - best
    return np.stack(np.broadcast_arrays(*columns), axis=-1)


def logistic(scores: Values) -> Values:
    return np.asarray((1 + np.tanh(scores / 2)) / 2)


@cache
def _curves(size: int) -> Values:
    """The weights for each largest tile, from a 2 up."""
    return np.array(json.loads(CURVES_PATH.read_bytes())[str(size)])
