"""Where a player keeps the large tiles. Needs no numpy."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from tui_games.core.history import walk
from tui_games.core.moves import Move
from tui_games.twenty48.board import Tiles, lines_toward, size_of
from tui_games.twenty48.rules import Twenty48Game

SMALLEST_FOR_A_CORNER = 32
"""Until the largest tile is this large, it hardly matters where it is."""
HABIT_BOARDS, FEWEST_HABIT_BOARDS = 60, 8
"""A player's corner is learned from this many of their latest boards, and from no fewer."""


class Home(NamedTuple):
    """A corner, and which of its two walls the largest tiles lie along."""

    wall: Move
    """The move toward the home row, which may be a column."""
    side: Move
    """The move along the home row, toward the corner."""

    def rows(self, cells: int) -> tuple[range, ...]:
        """The board's cells, home row first, with each row starting on the corner's side."""
        rows = lines_toward(cells, self.side)
        return rows[::-1] if self.wall in (Move.DOWN, Move.RIGHT) else rows

    def corner(self, cells: int) -> int:
        return self.rows(cells)[0][0]

    def snake(self, cells: int) -> list[int]:
        """The cells along the home row from the corner, then back along the next row, and so on."""
        rows = enumerate(self.rows(cells))
        return [cell for number, row in rows for cell in (reversed(row) if number % 2 else row)]

    @property
    def row_name(self) -> str:
        names = {"U": "top row", "D": "bottom row", "L": "left column", "R": "right column"}
        return names[self.wall]

    @property
    def corner_name(self) -> str:
        height = "top" if Move.UP in self else "bottom"
        return f"{height} {'left' if Move.LEFT in self else 'right'} corner"


HOMES = tuple(
    Home(Move(wall), Move(side)) for wall, side in ("DL", "DR", "UL", "UR", "LD", "LU", "RD", "RU")
)


def opposite(move: Move) -> Move:
    return Move({"U": "D", "D": "U", "L": "R", "R": "L"}[move])


def corners_held(tiles: Tiles) -> list[int]:
    """The corner cells that hold the largest tile."""
    size, top = size_of(tiles), max(tiles)
    return [cell for cell in (0, size - 1, len(tiles) - size, len(tiles) - 1) if tiles[cell] == top]


def usual_corners(boards: Sequence[Tiles]) -> list[int | None]:
    """For each board of a game, return the corner in which the player keeps the largest tile."""
    held = list(map(corners_held, boards))
    return [_usual(held[max(end - HABIT_BOARDS, 0) : end]) for end in range(1, len(held) + 1)]


def usual_corner(game: Twenty48Game) -> int | None:
    """The last of `usual_corners`, without going through the whole game."""
    start = game.at(game.history.cursor - HABIT_BOARDS + 1)
    states = walk(game.rules, start.state, game.moves[start.history.cursor :])
    return _usual([corners_held(state.tiles) for state in states])


def _usual(held: list[list[int]]) -> int | None:
    """The corner that held the largest tile on more than half of some boards, if any did."""
    counts = Counter(chain.from_iterable(held))
    usual = [corner for corner, count in counts.items() if 2 * count > len(held)]
    return min(usual) if usual and len(held) >= FEWEST_HABIT_BOARDS else None
