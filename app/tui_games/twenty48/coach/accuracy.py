"""A game's accuracy: one number, from 0 to 100, for how well its moves were chosen.

A move's loss is the share of the best move's worth that it gives up. A move is marked if its loss
is large enough to be labelled as a mistake of some size.
"""

from collections.abc import Sequence

import numpy as np

from tui_games.core.moves import Move
from tui_games.twenty48.coach.advice import BLUNDER, label_for
from tui_games.twenty48.coach.opinion import Opinion

LOST_SHARES = (0, 0.3, 0.6, 2)
ACCURACIES = (100, 70, 15, 0)
"""A game's total loss is divided by what always playing the second-best move would have lost. Each
result in `LOST_SHARES` gives the accuracy at the same place here. The accuracy falls steeply in the
middle, since a fixed pattern of keys, played without looking, scores about 0.6."""
MOST_UNMARKED = 0.2
"""The moves that are not marked can take at most this much off the accuracy, together."""


def accuracy_of(opinions: Sequence[Opinion], moves: Sequence[Move]) -> float | None:
    """Score a game by comparing its losses with those of always playing the second-best move.

    `opinions` has the coach's opinion of the board before each move. Return None if no choice
    mattered.
    """
    losses = []
    second_best_losses = []
    for opinion, move in zip(opinions, moves, strict=True):
        if len(opinion.healths) > 1:
            losses.append(opinion.loss(move))
            second_best = opinion.ranking[1]
            # Without this cap, one lucky move on a board where every other move was fatal
            # would make up for a whole game of mistakes.
            second_best_losses.append(min(opinion.loss(second_best), BLUNDER))
    if sum(second_best_losses) == 0:
        return None
    share_lost = sum(losses) / sum(second_best_losses)
    accuracy = float(np.interp(share_lost, LOST_SHARES, ACCURACIES))
    return max(accuracy, _least_accuracy(losses))


def _least_accuracy(losses: list[float]) -> float:
    """Return the lowest accuracy that a game with these losses deserves.

    If the second-best moves were nearly as good as the best, even tiny losses look large beside
    theirs. This floor keeps such a game from scoring badly when it has no real mistake.
    """
    marked_losses = [loss for loss in losses if label_for(loss) is not None]
    counted_loss = min(sum(losses), sum(marked_losses) + MOST_UNMARKED)
    return 100 * (1 - counted_loss)
