"""Hints: the explorer in the fog, the solver on a puzzle, and paid hints in a descent."""

from typing import NamedTuple

from tui_games.core.moves import Move
from tui_games.maze.level import Cell


class Idea(NamedTuple):
    """A puzzle's first hint: a plan, and a position to aim for that lies on a shortest win."""

    text: str
    """The plan, as a sentence with no full stop. It names no place."""
    moves: int
    """How many moves away the position is."""
    cell: Cell
    """Where the player stands in that position."""
    pieces: tuple[tuple[Cell, int], ...]
    """The snakes and crates of that position, as pairs of a cell and a piece."""
    fetch_key: bool
    """True if the player must pick up a key on the way."""


class Step(NamedTuple):
    """The next move to make."""

    move: Move
    reason: str
    """Why, in at most 22 characters."""
    hopeless: bool = False
    """True if no win is left, or the explorer has given up. The `move` should then be ignored."""
    idea: Idea | None = None
    way: tuple[Move, ...] = ()
    """In a descent: the `move`, and the few that follow it."""
