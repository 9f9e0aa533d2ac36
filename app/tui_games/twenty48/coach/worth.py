"""The coach's one measure. Hints, losses, accuracy, luck and the chart are all read from it.

A move's worth is the product of two numbers. One comes from a trained network, which knows how to
survive. The other comes from the corner plan, which knows how people keep their tiles in order.
Either alone gives worse advice. A move's health is its worth, as a share of the worth of the same
tiles in perfect order.

A batch of boards is a numpy array of exponents (1 for a 2, 11 for 2048), indexed as [cell, board].
An afterstate is a board after a slide and before the new tile.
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
"""By size, the tile from which the engine's network advises in place of the teacher's. The teacher
was trained for a player who sometimes slips, and who seldom gets further. The engine has met few
corner players' boards, and now and then marks down a natural move."""
PLAN_DEPTH = 2
"""How many moves the plan looks ahead. It takes two to see a forced move coming."""
PLAN_DEPTH_ASTRAY = 3
"""The same when the largest tile is out of its corner. It takes three moves to win the corner back:
lock a line, slide the small tile out, and move in."""
CURVES_PATH = Path(__file__).parent / "weights" / "chances.json"
"""For each tile, a logistic curve from health to the model player's chance of the next tile.
`tools/train/calibrate.py` fits them."""
LAST_STAGE = 1.25
"""A board's stage is the sum of its other tiles, as a share of the largest tile. At 1 they could be
merged into a second such tile. A higher stage than this one is counted as this one."""
LEAST_HEALTH = 1e-6
"""Stands in for a health of 0, which has no logarithm and cannot be divided by."""


def move_worths(boards: Boards, homes: Indexes, depth: int) -> Values:
    """Return the worth of each [move, board], looking `depth` moves ahead, or else `ILLEGAL`.

    It is a network's value of the move, times a factor for how well it follows the corner plan.
    `homes` has each board's home, as an index in `HOMES`.
    """
    board_count = boards.shape[1]
    worths = np.empty((len(DIRECTIONS), board_count))
    for network, board_indexes in _advisers(boards):
        worths[:, board_indexes] = move_values(boards.take(board_indexes, axis=1), depth, network)
    # These two have an entry for each legal move: its direction, and the index of its board.
    moves, parents = np.nonzero(worths != ILLEGAL)
    slid, _ = slide_all(boards)  # [cell, move, board]
    afterstates = turned(slid[:, moves, parents], homes[parents])
    plan_depths = np.minimum(_plan_depths(boards, homes), depth)
    depths_left = plan_depths[parents] - 1  # An afterstate has had its first move already.
    worths[moves, parents] *= _plan_factors(afterstates, depths_left)
    return worths


def _plan_depths(boards: Boards, homes: Indexes) -> Indexes:
    """Return how many moves the plan looks ahead on each board: more if the corner is lost."""
    largest = boards.max(axis=0)
    corner_tiles = turned(boards, homes)[0]  # Turning puts each home corner on cell 0.
    needs_a_corner = largest >= exponent_of(SMALLEST_FOR_A_CORNER)
    is_astray = needs_a_corner & (corner_tiles < largest)
    return np.where(is_astray, PLAN_DEPTH_ASTRAY, PLAN_DEPTH)


def _plan_factors(afterstates: Boards, depths: Indexes) -> Values:
    """Return a factor for how well each board follows the plan, both now and some moves later.

    `depths` says, for each board, how many more moves to look ahead.
    """
    plan = CornerPlan()
    now = plan.values(afterstates)
    later = np.empty(len(depths))
    for depth in set(depths.tolist()):  # Boards with the same depth share one search.
        chosen = np.flatnonzero(depths == depth)
        later[chosen] = afterstate_values(afterstates.take(chosen, axis=1), depth, plan)
    return np.sqrt(now * later)  # The geometric mean gives the two an equal say.


def full_worths(boards: Boards) -> Values:
    """Return what each board would be worth with its tiles merged and in perfect order."""
    cell_count = len(boards)
    # A tile that is too large for the plan to judge counts as a smaller one.
    largest_exponent = CornerPlan.top - 1
    exponents = np.minimum(boards, largest_exponent)
    tiles = np.where(boards > 0, np.exp2(exponents, dtype=float), 0)  # [cell, board]
    totals = tiles.sum(axis=0).astype(np.intp)
    tidy_boards = tidiest(totals, cell_count)
    # A worth is the plan's value times the value from the network that advises on that board.
    worths = CornerPlan().values(tidy_boards)
    for network, board_indexes in _advisers(boards):
        worths[board_indexes] *= network.values(tidy_boards.take(board_indexes, axis=1))
    return worths


def chances_of(boards: Boards, healths: Values) -> Values:
    """Estimate the chance of doubling the largest tile after each move, from the move's health.

    The healths and the chances are both [move, board]. Each largest tile has its own fitted curve.
    """
    cell_count = len(boards)
    curves = _curves(size=isqrt(cell_count))
    # A tile that is too large to have a curve uses the last curve.
    largest = np.minimum(boards.max(axis=0), len(curves))
    weights = curves[largest - 1]  # [board, feature]. Curve 0 is for the exponent 1.
    features = features_of(boards, healths)  # [move, board, feature]
    scores = (features * weights).sum(axis=-1)
    return np.where(healths > 0, logistic(scores), 0)


def features_of(boards: Boards, healths: Values) -> Values:
    """Return the numbers from which a chance is estimated, as [move, board, feature].

    They are built from three things: the board's stage, which is the sum of the other tiles as a
    share of the largest; the health of the best move; and how far each move falls short of the
    best. `healths` is [move, board].
    """
    # The boards hold exponents, so 2 to the power of their difference is the ratio of two tiles.
    below_largest = boards.astype(np.float64) - boards.max(axis=0)
    shares_of_largest = np.where(boards > 0, np.exp2(below_largest), 0)  # [cell, board]
    other_tiles = shares_of_largest.sum(axis=0) - 1  # The largest tile's own share is 1.
    stages = np.minimum(other_tiles, LAST_STAGE)
    log_healths = np.log(np.maximum(healths, LEAST_HEALTH))
    best = log_healths.max(axis=0)
    shortfalls = log_healths - best
    features = (1.0, stages, stages**2, stages**4, best, best * stages, shortfalls)
    # Only `shortfalls` differs from move to move. The others are repeated to match its shape.
    return np.stack(np.broadcast_arrays(*features), axis=-1)


def logistic(scores: Values) -> Values:
    """Turn scores into chances, by 1 / (1 + exp(-score)). Written with tanh, it cannot overflow."""
    return np.asarray((1 + np.tanh(scores / 2)) / 2)


@cache
def _curves(size: int) -> Values:
    """Return the fitted weights for a board size, as [largest tile from a 2 up, feature]."""
    curves_by_size = json.loads(CURVES_PATH.read_bytes())
    return np.array(curves_by_size[str(size)])


def _advisers(boards: Boards) -> Iterator[tuple[Evaluator, Indexes]]:
    """Yield each evaluator that a batch needs, with the indexes of the boards that it is to judge.

    The teacher's network, trained for a player who sometimes slips, judges a board until its tiles
    grow large. After that the engine, which plays for score alone, judges it.
    """
    cell_count = len(boards)
    size = isqrt(cell_count)
    # If this size has no teacher, the 0 gives every board to the engine.
    handover_tile = HANDOVER_TILES.get(size, 0)
    is_late = boards.max(axis=0) >= exponent_of(handover_tile)
    if not is_late.all():
        yield shipped_network(TEACHERS[size]), np.flatnonzero(~is_late)
    if is_late.any():
        yield engine_for(size), np.flatnonzero(is_late)
