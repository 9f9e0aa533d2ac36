"""A game's accuracy: one number, from 0 to 100, for how well its moves were chosen."""

from collections.abc import Sequence

import numpy as np

from tui_games.core.moves import Move
from tui_games.twenty48.coach.advice import BLUNDER, label_for
from tui_games.twenty48.coach.opinion import Opinion

LOST_SHARES = (0, 0.3, 0.6, 2)
ACCURACIES = (100, 70, 15, 0)
"""The accuracy for losing each share of what the second-best moves would have lost. It falls
steeply in the middle, since a fixed pattern of keys, played without looking, loses about 0.6."""
MOST_UNMARKED = 0.2
"""The moves that are not marked can take at most this much off the accuracy, together."""


def accuracy_of(opinions: Sequence[Opinion], moves: Sequence[Move]) -> float | None:
    """Score a game by what its moves lost, beside what the second-best moves would have lost.

    There is an opinion of the board before each move. Return None if no choice mattered.
    """
    losses = []
    stakes = []
    for opinion, move in zip(opinions, moves, strict=True):
        if len(opinion.healths) > 1:
            losses.append(opinion.loss(move))
            second_best = opinion.ranking[1]
            # Capped, or one lucky key where any other was fatal would excuse a whole game.
            stakes.append(min(opinion.loss(second_best), BLUNDER))
    if sum(stakes) == 0:
        return None
    share_lost = sum(losses) / sum(stakes)
    accuracy = float(np.interp(share_lost, LOST_SHARES, ACCURACIES))
    return max(accuracy, _least_accuracy(losses))


def _least_accuracy(losses: list[float]) -> float:
    """Return the lowest accuracy that a game with these losses deserves.

    Where little was at stake, a large share of it can be lost with no real mistake.
    """
    marked_losses = [loss for loss in losses if label_for(loss) is not None]
    counted_loss = min(sum(losses), sum(marked_losses) + MOST_UNMARKED)
    return 100 * (1 - counted_loss)
