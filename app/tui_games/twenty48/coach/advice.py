"""What the coach returns: hints, grades and reviews. Importing this does not import numpy.

A move's loss is the share of the best move's worth that it gives up, from 0 to 1.
"""

from collections.abc import Sequence
from enum import StrEnum
from typing import Literal, NamedTuple

from tui_games.core.moves import Move

Label = Literal["inaccuracy", "mistake", "blunder"]
LABEL_WORDS = {"inaccuracy": "small mistake", "mistake": "mistake", "blunder": "big mistake"}
"""What a player reads for each label, mildest first."""

INACCURACY = 0.04
MISTAKE = 0.10
BLUNDER = 0.25
"""The smallest loss that earns each label."""
EPISODE = 10
"""Troubles within this many moves of each other usually have one cause."""
MAX_DEPTH = 6
"""The most moves that `autoplay` can be told to look ahead."""
LONGEST_REVIEWED_UNASKED = 20_000
"""A game of more moves is reviewed only when the player asks."""
JUDGED_SIZES = (3, 4, 5)
"""Larger boards have no network, so they get hints but no chances, accuracy or labels."""


class Mistake(StrEnum):
    """The kinds of mistake. The values are part of the JSON, and a player reads `in_words`."""

    RISK = "risking the game"
    MISSED_COLLAPSE = "missing a sure merge"
    LOST_CORNER = "leaving the corner"
    STAYED_OUT = "staying out of the corner"
    FORCED_MOVE = "allowing a forced move"
    OPEN_ROW = "leaving the home row open"
    BROKE_CHAIN = "breaking the chain"
    UNFED_CHAIN = "not feeding the chain"
    TRAPPED_TILE = "trapping a small tile"
    SHIFTED_TILE = "shifting large tiles"
    MISSED_MERGE = "missing a merge"
    MISSED_RUN = "missing a run of merges"
    CROWDING = "crowding the board"
    GENERAL = "weakening the position"
    """A mistake that is of no other kind."""

    @property
    def in_words(self) -> str:
        """The kind as a player reads it, to complete "Your most common mistake was …"."""
        return _PLAINER.get(self, self.value)


_PLAINER = {
    Mistake.FORCED_MOVE: "being forced out of the corner",
    Mistake.OPEN_ROW: "leaving a gap by your large tiles",
    Mistake.BROKE_CHAIN: "separating your large tiles",
    Mistake.UNFED_CHAIN: "not building by your large tiles",
    Mistake.SHIFTED_TILE: "moving your large tiles",
    Mistake.MISSED_RUN: "not planning merges ahead",
    Mistake.CROWDING: "letting the board fill up",
}


class Reason(NamedTuple):
    """A sentence about a board, with the cells that it speaks of, so that they can be marked."""

    text: str
    cells: tuple[int, ...] = ()
    """Indexes into the tiles of the board before the move, in order. A cell may be empty."""


class Hint(NamedTuple):
    """The move that the coach advises, and why."""

    move: Move
    reason: str
    goal: int
    """The next tile to reach."""
    chances: dict[Move, float]
    """The chance of reaching it after each legal move. Empty where the coach cannot judge."""
    risks: dict[Move, float]
    """The exact chance that the tile which appears after each legal move ends the game."""
    line: str = ""
    """Moves, starting with `move`, that make the goal whatever tiles appear. The coach counts none
    of them as a mistake."""
    cells: tuple[int, ...] = ()
    """The cells that `reason` speaks of. See `Reason`."""


class MoveGrade(NamedTuple):
    """What the coach thinks of one move."""

    played: Move
    best: Move
    loss: float
    """The share of the best move's worth that it gave up, from 0 to 1."""
    label: Label | None
    reason: str
    """A sentence about the move played."""
    kind: Mistake | None
    """None if the move is as good as the best."""
    cells: tuple[int, ...] = ()
    """The cells that `reason` speaks of. See `Reason`."""

    @property
    def verdict(self) -> str:
        """The grade in a word or two, such as "Big mistake" or "Best move"."""
        if self.label:
            return LABEL_WORDS[self.label].capitalize()
        if self.kind:
            return "Not the best move"
        if self.played is self.best:
            return "Best move"
        return "Good move"


class Flag(NamedTuple):
    """A move of a game that gave away enough to be worth a second look. See `MoveGrade`."""

    index: int  # type: ignore[assignment]  # Hides tuple.index, which nothing needs.
    played: Move
    best: Move
    loss: float
    label: Label
    reason: str
    kind: Mistake
    cells: tuple[int, ...] = ()


class BadLuck(NamedTuple):
    """A new tile that cost much more than the average one would have."""

    index: int  # type: ignore[assignment]
    """The move after which it appeared."""
    loss: float
    """The share of the average tile's worth that it took away."""
    reason: str
    """What appeared, and what could have been done beforehand."""
    cell: int
    """Where it appeared."""


class Review(NamedTuple):
    """What the coach made of a whole game.

    Where it cannot judge, there is no accuracy and the rest is empty.
    """

    accuracy: float | None = None
    """From 0 to 100, which is the best move every time. None if no move was a choice."""
    flagged: Sequence[Flag] = ()
    """In the order of the game."""
    hints: Sequence[Hint] = ()
    """The hint for the board before each move."""
    grades: Sequence[MoveGrade] = ()
    chances: Sequence[float] = ()
    """The chance of the next tile after each move played."""
    health: Sequence[float] = ()
    """The position after each move and its new tile, from 0 for lost to 1 for perfect order."""
    luck: Sequence[BadLuck] = ()
    """The one or two new tiles that cost most, if any cost much."""
    moments: Sequence[Flag] = ()
    """The few flagged moves that have most to teach, in the order of the game."""
    turning_point: Flag | None = None
    """The move with which the game's worst trouble began."""
    commonest_mistake: Mistake | None = None
    """The kind of mistake that stands out, if any. It is `STAYED_OUT` if the largest tile spent
    much of the game out of the corner."""
    summary: str = ""
    """A sentence that names the commonest mistake."""
    losing_move: Flag | None = None
    """The move that lost the game, if another move could have saved it. It is among `moments`."""


def label_for(loss: float) -> Label | None:
    """Return the label for a move with this loss, or None if the loss is too small to matter."""
    if loss >= BLUNDER:
        return "blunder"
    if loss >= MISTAKE:
        return "mistake"
    if loss >= INACCURACY:
        return "inaccuracy"
    return None


def arrows(line: str) -> str:
    """Turn moves such as "DLL" into "↓←←"."""
    return "".join(Move(letter).arrow for letter in line)
