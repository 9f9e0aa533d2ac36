"""The coach's one measure. Hints, losses, accuracy, luck and the chart are all read from it.

A move's worth is a network's value of it, which knows how to survive, times the plan's factor,
which knows how people keep order. Either alone gives worse advice.
"""

import json
from collections.abc import Iterator
from functools import cache
from math import isqrt
from pathlib import Path

import numpy as np

from tui_games.core.moves import DIRECTIONS
from tui_games.twenty48.board import exponent_of
from tui_games.twenty48.coach.batch import Boards, Indexes, Values, slide_all
from tui_games.twenty48.coach.engine import engine_for
from tui_games.twenty48.coach.home import SMALLEST_FOR_A_CORNER
from tui_games.twenty48.coach.network import TEACHERS, shipped_network
from tui_games.twenty48.coach.plan import CornerPlan, tidiest, turned
from tui_games.twenty48.coach.search import ILLEGAL, Evaluator, afterstate_values, move_values

DEPTHS = {3: 4, 4: 3, 5: 2, 6: 2, 7: 2, 8: 2}
"""By size, how many moves the coach looks ahead, counting the one that it is choosing."""
HANDOVER_TILES = {3: 256, 4: 2048, 5: 16384}
"""From this tile up the engine's network advises, since the teacher's player seldom gets further.
The engine has met few corner players' boards, and now and then marks down a natural move."""
PLAN_DEPTH, PLAN_DEPTH_ASTRAY = 2, 3
"""How many moves the plan looks ahead. It takes two to see a forced move coming, and three to win
back the corner: lock a line, slide the small tile out, and move in."""
CURVES_PATH = Path(__file__).parent / "weights" / "chances.json"
"""For each tile, a logistic curve from health to the model player's chance of the next tile.
`tools/train/calibrate.py` fits them."""
LAST_STAGE = 1.25
"""A stage is the sum of the other tiles, as a share of the largest. At 1 they could match it."""
LEAST_HEALTH = 1e-6


def move_worths(boards: Boards, homes: Indexes, depth: int) -> Values:
    """Return worths as [move, board], looking `depth` moves ahead, or `ILLEGAL`."""
    worths = np.empty((len(DIRECTIONS), boards.shape[1]))
    for adviser, among in _advisers(boards):
        worths[:, among] = move_values(boards.take(among, axis=1), depth, adviser)
    moves, legal = np.nonzero(worths != ILLEGAL)
    afterstates = turned(slide_all(boards)[0][:, moves, legal], homes[legal])
    tops = boards.max(axis=0)
    is_astray = (turned(boards, homes)[0] < tops) & (tops >= exponent_of(SMALLEST_FOR_A_CORNER))
    ahead = np.minimum(np.where(is_astray, PLAN_DEPTH_ASTRAY, PLAN_DEPTH), depth)[legal] - 1
    later = np.empty(len(legal))
    for steps in set(ahead.tolist()):
        among = np.flatnonzero(ahead == steps)
        later[among] = afterstate_values(afterstates.take(among, axis=1), steps, CornerPlan())
    # Half of the plan's say goes to the board after this move, and half to what can follow.
    worths[moves, legal] *= np.sqrt(CornerPlan().values(afterstates) * later)
    return worths


def full_worths(boards: Boards) -> Values:
    """Return what each board would be worth with its tiles merged and in perfect order."""
    tiles = np.where(boards, np.exp2(np.minimum(boards, CornerPlan.top - 1), dtype=float), 0)
    ideals = tidiest(tiles.sum(axis=0).astype(np.intp), len(boards))
    worths = CornerPlan().values(ideals)
    for adviser, among in _advisers(boards):
        worths[among] *= adviser.values(ideals.take(among, axis=1))
    return worths


def chances_of(boards: Boards, healths: Values) -> Values:
    """Return the chance of the next tile from each health. Both are [move, board]."""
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


def _advisers(boards: Boards) -> Iterator[tuple[Evaluator, Indexes]]:
    """Yield each evaluator that is needed, and the boards that are its to judge."""
    size = isqrt(len(boards))
    is_late = boards.max(axis=0) >= exponent_of(HANDOVER_TILES.get(size, 0))
    if not is_late.all():
        yield shipped_network(TEACHERS[size]), np.flatnonzero(~is_late)
    if is_late.any():
        yield engine_for(size), np.flatnonzero(is_late)
