"""What the coach says, and how far it looks. Needs no numpy, so importing it costs nothing."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from typing import Literal, NamedTuple

from tui_games.core.moves import Move

Label = Literal["inaccuracy", "mistake", "blunder"]

MAX_DEPTH = 6
MAX_SELFPLAY_MOVES = 100_000
"""Self-play stops here: on the large boards a game would otherwise last for days."""
WORST_SHOWN = 5
GENERAL_MISTAKE = "weakening the position"
"""The kind of a mistake that is of no other kind."""
JUDGED_SIZES = (3, 4, 5)
"""Larger boards have no network, so they get hints but no chances, accuracy or labels."""


class Depths(NamedTuple):
    """How many of the player's moves a search looks ahead, counting the one it is choosing."""

    coach: int
    """Hints, reviews and puzzles share it, so that they agree."""
    watched: int
    """The engine playing on screen. On 4×4 it goes this far only where few boards lie ahead."""
    autoplay: int
    limit: int
    """A deeper autoplay is cut to this, because it would take many seconds a move."""


def depths_for(size: int) -> Depths:
    match size:
        case 3:
            return Depths(coach=4, watched=5, autoplay=3, limit=MAX_DEPTH)
        case 4:
            return Depths(coach=3, watched=8, autoplay=3, limit=MAX_DEPTH)
        case 5:
            return Depths(coach=2, watched=3, autoplay=2, limit=4)
        case _:
            return Depths(coach=2, watched=2, autoplay=2, limit=3)


class Hint(NamedTuple):
    move: Move
    reason: str
    goal: int
    """The next tile to reach."""
    chances: dict[Move, float]
    """The chance of reaching it after each legal move. Empty where the coach cannot judge."""
    risks: dict[Move, float]
    """The exact chance that the tile which appears after each legal move ends the game."""
    flawless: bool = False
    """True once the engine has taken over, whose chances are those of play with no slips."""


class Flag(NamedTuple):
    """A move that gave away enough to be worth a second look."""

    index: int  # type: ignore[assignment]  # Hides tuple.index, which nothing needs.
    played: Move
    best: Move
    loss: float
    """How much lower the chance of the next tile was than after the best move, from 0 to 1."""
    label: Label
    reason: str
    """A sentence about the move played."""
    kind: str
    """The kind of mistake, such as "leaving the corner"."""


class Review(NamedTuple):
    """Where the coach cannot judge, there is no accuracy and the rest is empty."""

    accuracy: float | None
    """From 0, no better than random keys, to 100. None if no move was a choice."""
    flagged: list[Flag]
    """In the order of the game."""
    hints: Sequence[Hint]
    """The hint for the board before each move."""
    chances: list[float]
    """The chance of the next tile after each move played."""

    @property
    def worst(self) -> list[Flag]:
        """The flagged moves that lost most, worst first."""
        return worst_first(self.flagged)[:WORST_SHOWN]

    @property
    def goals(self) -> list[tuple[int, int]]:
        """Each tile that the game was trying for, after the index of its first move toward it."""
        found, index = [], 0
        while index < len(self.hints):
            goal = self.hints[index].goal
            found.append((index, goal))
            index = bisect_right(self.hints, goal, index, key=lambda hint: hint.goal)
        return found

    @property
    def turning_point(self) -> Flag | None:
        """The worst move on the way to the last tile that the game was trying for."""
        if not self.flagged:
            return None
        goal = self.hints[self.flagged[-1].index].goal
        return next(
            flag for flag in worst_first(self.flagged) if self.hints[flag.index].goal == goal
        )

    @property
    def commonest_mistake(self) -> str | None:
        """The kind flagged most often. Of two that are as common, the one with the worst move.

        The general kind tells a player nothing, so it is named only if there is no other.
        """
        kinds = Counter(flag.kind for flag in worst_first(self.flagged))
        return max(kinds, key=lambda kind: (kind != GENERAL_MISTAKE, kinds[kind]), default=None)


class PlayedGame(NamedTuple):
    seed: int
    moves: str
    score: int
    max_tile: int


def worst_first(flags: Sequence[Flag]) -> list[Flag]:
    return sorted(flags, key=lambda flag: flag.loss, reverse=True)
