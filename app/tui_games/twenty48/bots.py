"""The rules as a searching bot needs them: a move in its two halves, with no seed to peek at."""

from collections.abc import Sequence
from operator import index

from tui_games.core.errors import IllegalMoveError, InputError
from tui_games.core.moves import Move, as_move
from tui_games.twenty48 import board as boards
from tui_games.twenty48.notation import checked_board

Rows = list[list[int]]


def slide(board: Sequence[Sequence[int]], move: Move | str) -> tuple[Rows, int]:
    """Return the board after a move, before its new tile, and the points gained.

    A move that changes nothing returns an equal board.
    """
    direction = as_move(move)
    if direction is Move.WAIT:
        raise IllegalMoveError("wait is not a move of 2048: use up, down, left or right")
    tiles, points = boards.slide(_tiles_in(board), direction)
    return boards.rows_of(tiles), points


def spawns(board: Sequence[Sequence[int]]) -> list[tuple[Rows, float]]:
    """Return every board that a new tile can make of this one, each with its chance."""
    following = boards.with_new_tile(boards.cells_of(_tiles_in(board)))
    return [(boards.rows_of(boards.tiles_of(cells)), chance) for cells, chance in following]


def _tiles_in(board: Sequence[Sequence[int]]) -> boards.Tiles:
    try:
        rows = [list(map(index, row)) for row in board]
    except TypeError:
        raise InputError("a board is rows of whole numbers, like game.state.board") from None
    return checked_board(rows)
