"""What the explorer answers."""

from typing import NamedTuple

from tui_games.core.moves import Move


class Step(NamedTuple):
    move: Move
    reason: str
    """Why, in at most 22 characters."""
    hopeless: bool = False
    """True if no win is left, or it has got nowhere for very long. Autoplay stops here."""
