"""A hint's position to aim for, followed from the move on which it was given."""

from typing import NamedTuple

from tui_games.core.text import counted
from tui_games.maze.hints import Idea
from tui_games.maze.level import CRATE, PLAYER, Cell
from tui_games.maze.position import Position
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
    idea: Idea
    after: str
    """The moves that had been made when it was given."""

    def moves_left(self, moves: str) -> int | None:
        """Count down to the position. None if the game has gone back beyond the hint."""
        if not moves.startswith(self.after):
            return None
        return self.idea.moves - (len(moves) - len(self.after))

    def still_ahead(self, moves: str) -> Idea | None:
        """Return the idea as it stands after these moves, unless it is no longer to come."""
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
    if state.player != idea.cell or (idea.fetch_key and not state.key):
        return False
    present = set(zip(state.snakes, state.pieces, strict=True))
    present.update((crate, CRATE) for crate in state.crates)
    return present.issuperset(idea.pieces)


def pieces_to_move(idea: Idea, view: View) -> dict[Cell, int]:
    """Return where an idea wants the player, and then each piece that is not yet in its place."""
    wanted = {idea.cell: PLAYER}
    for cell, piece in idea.pieces:
        if view.piece(cell) != piece:
            wanted.setdefault(cell, piece)
    return wanted
