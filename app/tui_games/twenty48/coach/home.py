"""Where a player keeps the large tiles. This module does not import numpy.

Cells are numbered row by row. A corner is held when the largest tile is in it.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from tui_games.core.history import walk
from tui_games.core.moves import Move
from tui_games.twenty48.board import Tiles, lines_toward, size_of
from tui_games.twenty48.rules import Twenty48Game

SMALLEST_FOR_A_CORNER = 32
"""Until the largest tile is this large, it hardly matters where it is."""
HABIT_BOARDS = 60
"""A player's usual corner is worked out from this many of their latest boards."""
FEWEST_HABIT_BOARDS = 8
"""With fewer boards than this, the player has no usual corner yet."""

_OPPOSITES = {Move.UP: Move.DOWN, Move.DOWN: Move.UP, Move.LEFT: Move.RIGHT, Move.RIGHT: Move.LEFT}
_ROW_NAMES = {
    Move.UP: "top row",
    Move.DOWN: "bottom row",
    Move.LEFT: "left column",
    Move.RIGHT: "right column",
}


class Home(NamedTuple):
    """A corner, and which of its two walls the largest tiles lie along."""

    wall: Move
    """The move toward the home row, which may be a column."""
    side: Move
    """The move along the home row, toward the corner."""

    def rows(self, cell_count: int) -> tuple[range, ...]:
        """Return the board's cells, home row first, with each row starting on the corner's side."""
        # These come in order from the top of the board, or from its left if they are columns.
        rows = lines_toward(cell_count, self.side)
        if self.wall in (Move.DOWN, Move.RIGHT):
            return rows[::-1]
        return rows

    def corner(self, cell_count: int) -> int:
        """Return the corner's cell, on a board of so many cells."""
        home_row = self.rows(cell_count)[0]
        return home_row[0]

    def snake(self, cell_count: int) -> list[int]:
        """Return the cells along the home row from the corner, back along the next, and so on."""
        path: list[int] = []
        for number, row in enumerate(self.rows(cell_count)):
            if number % 2 == 0:
                path.extend(row)
            else:
                path.extend(reversed(row))
        return path

    @property
    def row_name(self) -> str:
        """Such as "bottom row" or "left column"."""
        return _ROW_NAMES[self.wall]

    @property
    def corner_name(self) -> str:
        """Such as "bottom left corner"."""
        moves = (self.wall, self.side)
        height = "top" if Move.UP in moves else "bottom"
        side = "left" if Move.LEFT in moves else "right"
        return f"{height} {side} corner"


HOMES = (
    Home(wall=Move.DOWN, side=Move.LEFT),
    Home(wall=Move.DOWN, side=Move.RIGHT),
    Home(wall=Move.UP, side=Move.LEFT),
    Home(wall=Move.UP, side=Move.RIGHT),
    Home(wall=Move.LEFT, side=Move.DOWN),
    Home(wall=Move.LEFT, side=Move.UP),
    Home(wall=Move.RIGHT, side=Move.DOWN),
    Home(wall=Move.RIGHT, side=Move.UP),
)
"""All eight homes. If several suit a board equally well, the coach takes the first."""


def opposite(move: Move) -> Move:
    return _OPPOSITES[move]


def corners_held(tiles: Tiles) -> list[int]:
    """Return the corner cells that hold the largest tile."""
    size = size_of(tiles)
    largest = max(tiles)
    corners = (0, size - 1, len(tiles) - size, len(tiles) - 1)
    return [cell for cell in corners if tiles[cell] == largest]


def usual_corners(boards: Sequence[Tiles]) -> list[int | None]:
    """For each board of a game, return the player's usual corner at that time, or None."""
    held_by_board = [corners_held(tiles) for tiles in boards]
    corners = []
    for end in range(1, len(boards) + 1):
        start = max(end - HABIT_BOARDS, 0)
        corners.append(_mostly_held(held_by_board[start:end]))
    return corners


def usual_corner(game: Twenty48Game) -> int | None:
    """Return the corner in which the player has lately kept the largest tile, if there is one."""
    moves_back = HABIT_BOARDS - 1  # The present board is one of the boards that count.
    earlier = game.at(game.history.cursor - moves_back)  # In a shorter game, this is its start.
    moves_since = game.moves[earlier.history.cursor :]
    states = walk(game.rules, earlier.state, moves_since)
    return _mostly_held([corners_held(state.tiles) for state in states])


def _mostly_held(held_by_board: list[list[int]]) -> int | None:
    """Return the corner that held the largest tile on more than half of the boards, or None.

    `held_by_board` lists, for each board, the corners that held its largest tile.
    """
    if len(held_by_board) < FEWEST_HABIT_BOARDS:
        return None
    corners = []
    for held in held_by_board:
        corners += held
    # Equal largest tiles can hold two corners at once. Sorting then picks the lower-numbered cell.
    for corner, count in sorted(Counter(corners).items()):
        if count > len(held_by_board) / 2:
            return corner
    return None
