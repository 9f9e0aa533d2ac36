"""A hint's position to aim for, followed from the move on which it was given."""

from typing import NamedTuple

from tui_games.core.text import counted
from tui_games.maze.hints import Idea
from tui_games.maze.level import CRATE, PLAYER, Cell
from tui_games.maze.position import Position
from tui_games.maze.turn import Situation
from tui_games.maze.view import View


class Verdict(NamedTuple):
    """Whether the player had reached a hint's position, once its moves were used up."""

    reached: bool
    moves: int
    """How many moves ago the hint was given."""

    @property
    def text(self) -> str:
        if self.reached:
            return "This is the hint's position. You can win from here."
        return f"This is not the hint's position. Undo {counted(self.moves, 'move')} to try again."


class Aim(NamedTuple):
    """A hint's idea, and the point in the game at which it was given."""

    idea: Idea
    after: str
    """The moves that had been made when it was given."""

    def moves_left(self, moves: str) -> int | None:
        """Return how many of the hint's moves remain, given all the moves of the game.

        Return None if the player has undone moves to before the hint.
        """
        if not moves.startswith(self.after):
            return None
        moves_since_hint = len(moves) - len(self.after)
        return self.idea.moves - moves_since_hint

    def still_ahead(self, moves: str) -> Idea | None:
        """Return the idea with its moves counted down. None if they are used up or undone."""
        left = self.moves_left(moves)
        if left is None or left <= 0:
            return None
        return self.idea._replace(moves=left)

    def verdict(self, moves: str, state: Position) -> Verdict | None:
        """Judge the position, if these moves are just enough to have reached it."""
        if self.moves_left(moves) != 0 or state.over:
            return None
        return Verdict(is_reached(self.idea, state), self.idea.moves)


def is_reached(idea: Idea, state: Position) -> bool:
    """True if the player and the idea's pieces stand where it wants them, with any key fetched."""
    if state.player != idea.cell:
        return False
    if idea.fetch_key and not state.key:
        return False
    return snakes_and_crates(state.situation).issuperset(idea.pieces)


def snakes_and_crates(situation: Situation) -> set[tuple[Cell, int]]:
    """Return a pair of a cell and a piece for each snake and each crate."""
    pieces = set(zip(situation.snakes, situation.pieces, strict=True))
    for crate in situation.crates:
        pieces.add((crate, CRATE))
    return pieces


def pieces_to_move(idea: Idea, view: View) -> dict[Cell, int]:
    """Return where an idea wants the player, and then each piece that is not yet in its place."""
    wanted = {idea.cell: PLAYER}
    for cell, piece in idea.pieces:
        if view.piece(cell) != piece:
            wanted.setdefault(cell, piece)
    return wanted
