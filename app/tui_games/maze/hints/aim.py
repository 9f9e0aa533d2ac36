"""Following the player's progress toward the position that a puzzle's hint showed.

An `Idea` is the hint: a position to aim for, and how many moves away it is. A game's `moves` are a
string with a letter for each move made so far.
"""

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
    """The moves that had been made when the hint was given."""

    def moves_left(self, moves: str) -> int | None:
        """Return how many of the hint's moves remain, given all the moves of the game.

        Return None if the player has undone moves to before the hint.
        """
        if not moves.startswith(self.after):
            return None
        moves_since_hint = len(moves) - len(self.after)
        return self.idea.moves - moves_since_hint

    def still_ahead(self, moves: str) -> Idea | None:
        """Return the idea, with its count of moves reduced to the number that remain.

        Return None if no moves remain, or if the player has undone moves to before the hint.
        """
        left = self.moves_left(moves)
        if left is None or left <= 0:
            return None
        return self.idea._replace(moves=left)

    def verdict(self, moves: str, state: Position) -> Verdict | None:
        """Say whether the player has reached the hint's position.

        Return None unless the game is still going, and exactly the hint's number of moves have been
        made since the hint.
        """
        if self.moves_left(moves) != 0 or state.over:
            return None
        return Verdict(is_reached(self.idea, state), self.idea.moves)


def is_reached(idea: Idea, state: Position) -> bool:
    """True if the player, snakes and crates are where the idea shows, and any key is fetched."""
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
    """Map each target cell of an idea to the piece that should go there.

    The player comes first. A snake or a crate is left out if it is already on its target cell.
    """
    wanted = {idea.cell: PLAYER}
    for cell, piece in idea.pieces:
        if view.piece(cell) != piece:
            wanted.setdefault(cell, piece)
    return wanted
