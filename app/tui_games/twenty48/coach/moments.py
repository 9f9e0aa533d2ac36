"""Which of a game's flagged moves are worth a player's time."""

from collections.abc import Sequence
from statistics import median

from tui_games.twenty48.coach.advice import INACCURACY, Flag, Mistake

FEWEST_MOMENTS, MOST_MOMENTS = 3, 5
LEAST_LOSS = 0.01
"""No move that lost less is shown, even in a game with nothing worse."""
EPISODE = 10
"""Mistakes within this many moves of each other usually have one cause."""
TROUBLE = 0.6
"""A game was in trouble if its health fell below this share of its usual level."""


def turning_point_of(losses: Sequence[float], health: Sequence[float]) -> int | None:
    """Go back from the game's lowest point to when it was last sound. Return the index of the
    first move from there on that did real harm, or None if there was no trouble or no such move."""
    if not health:
        return None
    lowest = health.index(min(health))
    usual = median(health[: lowest + 1])
    if health[lowest] > TROUBLE * usual:
        return None
    sound = next((index for index in reversed(range(lowest)) if health[index] >= usual), 0)
    decline = range(max(sound - EPISODE, 0), lowest + 1)
    # The moves that end a game always lose most, so any loss that is large enough will do.
    enough = max(min(max(losses[index] for index in decline) / 2, INACCURACY), LEAST_LOSS)
    return next((index for index in decline if losses[index] >= enough), None)


def moments_of(
    flagged: Sequence[Flag], health: Sequence[float], turning_point: Flag | None
) -> list[Flag]:
    """Pick the moves that did most harm, from different parts of the game and of several kinds."""
    chosen = [turning_point] if turning_point else []

    def is_apart(flag: Flag) -> bool:
        return all(abs(flag.index - other.index) > EPISODE for other in chosen)

    def lesson(flag: Flag) -> tuple[bool, float]:
        repeats = sum(other.kind is flag.kind for other in chosen)
        vagueness = 3 if flag.kind is Mistake.GENERAL else 1
        return is_apart(flag), _harm(flag, health) / (vagueness + repeats)

    while len(chosen) < min(MOST_MOMENTS, len(flagged)):
        flag = max((flag for flag in flagged if flag not in chosen), key=lesson)
        if len(chosen) >= FEWEST_MOMENTS and not is_apart(flag):
            break
        chosen.append(flag)
    return sorted(chosen)


def _harm(flag: Flag, health: Sequence[float]) -> float:
    """The health that a move gave up. On a board that was as good as lost, that is little."""
    return flag.loss * health[max(flag.index - 1, 0)]
