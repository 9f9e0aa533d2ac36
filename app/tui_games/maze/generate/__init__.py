"""All that a seed deals: random mazes, puzzles and the descent's floors.

Players keep seeds, and saved descents are replayed, so what a seed deals must never change. That
makes the order in which the dice are rolled part of the save format.
"""

from collections.abc import Sequence
from typing import TypeVar

from tui_games.core.chance import roll

T = TypeVar("T")

# `roll` takes a turn number. Levels are made with the rolls of turn 0, and snakes roll from turn 1
# onward, so the snakes' steps are independent of the map.
_BEFORE_PLAY = 0


class Dice:
    """Random choices that are the same every time for the same seed."""

    def __init__(self, seed: int) -> None:
        self._seed = seed
        self._rolls_made = 0

    def below(self, limit: int) -> int:
        """Return a random number from 0 to `limit - 1`."""
        number = roll(self._seed, _BEFORE_PLAY, self._rolls_made)
        self._rolls_made += 1
        return number % limit

    def pick(self, options: Sequence[T]) -> T:
        return options[self.below(len(options))]

    def sample(self, options: Sequence[T], wanted: int) -> list[T]:
        """Pick `wanted` different options, in random order. If there are too few, pick all."""
        remaining = list(options)
        picked: list[T] = []
        while remaining and len(picked) < wanted:
            index = self.below(len(remaining))
            picked.append(remaining.pop(index))
        return picked
