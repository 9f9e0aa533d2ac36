"""All that a seed deals: random mazes, puzzles and the descent's floors.

Players keep seeds, and saved descents are replayed, so what a seed deals must never change.
"""

from collections.abc import Sequence
from itertools import count
from typing import TypeVar

from tui_games.core.chance import roll

T = TypeVar("T")

# The turn whose rolls deal a level. Snakes roll from turn 1, so their walk is independent of it.
_BEFORE_PLAY = 0


class Dice:
    """One seed's rolls, in order."""

    def __init__(self, seed: int) -> None:
        self._rolls = (roll(seed, _BEFORE_PLAY, stream) for stream in count())

    def below(self, limit: int) -> int:
        return next(self._rolls) % limit

    def pick(self, options: Sequence[T]) -> T:
        return options[self.below(len(options))]

    def sample(self, options: Sequence[T], wanted: int) -> list[T]:
        """Pick different options: as many as are wanted, or as there are."""
        left = list(options)
        return [left.pop(self.below(len(left))) for _ in range(min(wanted, len(left)))]
