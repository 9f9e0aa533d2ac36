"""The coach's one measure. Hints, losses, accuracy, luck and the chart are all read from it.

A move's worth is a network's value of it, which knows how to survive, times the plan's factor,
which knows how people keep order. Either alone gives worse advice.
"""

from collections.abc import Iterator
from math import isqrt

import numpy as np

from tui_games.core.moves import DIRECTIONS
from tui_games.twenty48.board import exponent_of
from tui_games.twenty48.coach.batch import Boards, Indexes, Values, slide_all
from tui_games.twenty48.coach.engine import engine_for
from tui_games.twenty48.coach.home import SMALLEST_FOR_A_CORNER
from tui_games.twenty48.coach.layouts import HANDOVER_TILES, TEACHERS, shipped_network
from tui_games.twenty48.coach.plan import CornerPlan, tidiest, turned
from tui_games.twenty48.coach.search import ILLEGAL, Evaluator, afterstate_values, move_values

PLAN_DEPTH, PLAN_DEPTH_ASTRAY = 2, 3
"""How many moves the plan looks ahead. It takes two to see a forced move coming, and three to win
back the corner: lock a line, slide the small tile out, and move in."""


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
    totals = np.where(boards, np.exp2(np.minimum(boards, CornerPlan.top - 1), dtype=float), 0).sum(
        axis=0
    )
    ideals = tidiest(totals.astype(np.intp), len(boards))
    worths = CornerPlan().values(ideals)
    for adviser, among in _advisers(boards):
        worths[among] *= adviser.values(ideals.take(among, axis=1))
    return worths


def load_ahead(size: int, top: int) -> None:
    """Load the networks for a board whose largest tile is `top`, and for the tile after that."""
    if top < HANDOVER_TILES.get(size, 0):
        shipped_network(TEACHERS[size])
    if 2 * top >= HANDOVER_TILES.get(size, 0):
        engine_for(size)


def _advisers(boards: Boards) -> Iterator[tuple[Evaluator, Indexes]]:
    """Yield each evaluator that is needed, and the boards that are its to judge."""
    size = isqrt(len(boards))
    is_late = boards.max(axis=0) >= exponent_of(HANDOVER_TILES.get(size, 0))
    if not is_late.all():
        yield shipped_network(TEACHERS[size]), np.flatnonzero(~is_late)
    if is_late.any():
        yield engine_for(size), np.flatnonzero(is_late)
