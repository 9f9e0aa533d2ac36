"""What the coach says, and how far it looks. Needs no numpy, so importing it costs nothing."""

from typing import Literal, NamedTuple

from tui_games.core.moves import Move

Label = Literal["inaccuracy", "mistake", "blunder"]

MAX_DEPTH = 6
MAX_SELFPLAY_MOVES = 100_000
"""Self-play stops here: on the large boards a game would otherwise last for days."""


class Depths(NamedTuple):
    """How many of its own moves the coach looks ahead, counting the one it is choosing."""

    hint: int
    autoplay: int
    review: int
    limit: int
    """A deeper search is cut to this, because it would take many seconds a move."""


def depths_for(size: int) -> Depths:
    match size:
        case 3:
            return Depths(hint=5, autoplay=3, review=4, limit=MAX_DEPTH)
        case 4:
            return Depths(hint=4, autoplay=3, review=3, limit=MAX_DEPTH)
        case 5:
            return Depths(hint=3, autoplay=2, review=3, limit=4)
        case _:
            return Depths(hint=2, autoplay=2, review=2, limit=3)


class Advice(NamedTuple):
    best: Move | None
    """None when no move is left."""
    values: dict[Move, float]
    """The expected remaining score after each legal move; from 6×6 up, a rating out of 100."""
    risks: dict[Move, float]
    """The exact chance that the tile which appears after each legal move ends the game."""


class Hint(NamedTuple):
    move: Move
    reason: str
    goal: int
    """The next tile to reach."""
    chances: dict[Move, float]
    """The chance of reaching it after each legal move. Empty where the coach cannot judge."""
    risks: dict[Move, float]
    """The exact chance that the tile which appears after each legal move ends the game."""


class Flag(NamedTuple):
    """A move that gave away enough to be worth a second look."""

    index: int  # type: ignore[assignment]  # Hides tuple.index, which nothing needs.
    played: Move
    best: Move
    loss: float
    """The share of the best move's value that was lost, from 0 to 1."""
    label: Label


class Review(NamedTuple):
    accuracy: float
    """From 0 to 100."""
    flagged: list[Flag]
    """In the order of the game."""
    values: list[float]
    """The best move's value on each board."""


class PlayedGame(NamedTuple):
    seed: int
    moves: str
    score: int
    max_tile: int
