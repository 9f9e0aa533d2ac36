"""What the explorer answers."""

from typing import NamedTuple

from tui_games.core.moves import Move
from tui_games.maze.level import Cell


class Idea(NamedTuple):
    """The next thing to achieve in a puzzle."""

    text: str
    cell: Cell
    """The cell that the text calls "here" or "this"."""
    plate: Cell | None = None
    """The one that it calls "the plate", if it does."""


class Step(NamedTuple):
    move: Move
    reason: str
    """Why, in at most 22 characters."""
    hopeless: bool = False
    """True if no win is left, or it has got nowhere for very long. The `move` is then no advice."""
    idea: Idea | None = None
    way: tuple[Move, ...] = ()
    """In a descent: the `move`, and the few that follow it."""
