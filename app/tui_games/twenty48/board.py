"""A 2048 board and how its tiles slide. No chance and no history."""

import re
from collections.abc import Callable
from functools import cache
from itertools import compress
from math import isqrt
from operator import itemgetter
from struct import Struct
from typing import NamedTuple

from tui_games.core.moves import DIRECTIONS, Move

Tiles = tuple[int, ...]
"""Tile values row by row, with 0 for an empty cell."""
Cells = bytes
"""The same as exponents: 0 for empty, 1 for a 2, 11 for 2048. Bytes are much faster to play on."""

SIZES = range(3, 9)
DEFAULT_SIZE = 4
FOUR_ONE_IN = 10
"""One new tile in this many is a 4; the others are 2."""
SPAWN_CHANCES = {1: 1 - 1 / FOUR_ONE_IN, 2: 1 / FOUR_ONE_IN}
"""The exponent of each tile that can appear, and its chance."""

EMPTY = b"\0"
NO_TILE = b"\xff"
"""A marker. As an exponent, it is far above any tile that a game can make."""
TILE_VALUES = (0, *(2**exponent for exponent in range(1, NO_TILE[0])))
_POINTS = tuple((exponent - 1) * tile for exponent, tile in enumerate(TILE_VALUES))

_TWO_EQUAL = re.compile(b"([^%b])\\1" % NO_TILE)
_MERGERS = {bytes([each, each]): bytes([each + 1]) for each in range(len(TILE_VALUES))}
_GAP_OR_PAIR = re.compile(rb"\x00[^\x00\xff]|([^\x00\xff])\1")
"""Matches wherever a tile can slide toward the start of its line."""


def size_of(tiles: Tiles | Cells) -> int:
    return isqrt(len(tiles))


def rows_of(tiles: Tiles) -> list[list[int]]:
    size = size_of(tiles)
    return [list(tiles[start : start + size]) for start in range(0, len(tiles), size)]


def exponent_of(tile: int) -> int:
    return (tile >> 1).bit_length()


def cells_of(tiles: Tiles) -> Cells:
    return bytes(map(exponent_of, tiles))


def tiles_of(cells: Cells) -> Tiles:
    tiles: Tiles = itemgetter(*cells)(TILE_VALUES)
    return tiles


def points_in(cells: Cells) -> int:
    """The points scored in building these tiles from 2s, whatever the order of the merges."""
    return sum(itemgetter(*cells)(_POINTS))


def slide(tiles: Tiles, move: Move) -> tuple[Tiles, int]:
    """Return the board after sliding, before a new tile appears, and the points gained."""
    cells = cells_of(tiles)
    slid = slide_cells(cells, move)
    return tiles_of(slid), points_in(slid) - points_in(cells)


def slide_cells(cells: Cells, move: Move) -> Cells:
    """Turn the board so that the move is to the left, slide all its rows at once, and turn it back.

    Opening a save replays every move, so this works on whole boards with the methods of bytes.
    """
    cut, pad, backward, vertical = _turn_for(len(cells), move)
    tiles = NO_TILE.join(cut(cells[::-1] if backward else cells)).translate(None, EMPTY)
    # Matches never overlap, so a tile merges only once.
    merged = _TWO_EQUAL.sub(lambda pair: _MERGERS[pair[0]], tiles)
    slid = pad(*merged.split(NO_TILE))
    if vertical:
        slid = b"".join(cut(slid))
    return slid[::-1] if backward else slid


def with_new_tile(cells: Cells) -> list[tuple[Cells, float]]:
    """Return every board that a new tile can make, each with its chance."""
    empty = [cell for cell, exponent in enumerate(cells) if not exponent]
    return [
        (cells[:cell] + bytes([exponent]) + cells[cell + 1 :], chance / len(empty))
        for cell in empty
        for exponent, chance in SPAWN_CHANCES.items()
    ]


def legal_moves(cells: Cells) -> tuple[Move, ...]:
    """The moves that change the board, in the order of `DIRECTIONS`."""
    columns = NO_TILE.join(_turn_for(len(cells), Move.UP).cut(cells))
    rows = NO_TILE.join(_turn_for(len(cells), Move.LEFT).cut(cells))
    ways = (columns, columns[::-1], rows, rows[::-1])
    return tuple(compress(DIRECTIONS, map(_GAP_OR_PAIR.search, ways)))


def journeys(tiles: Tiles, move: Move) -> list[tuple[int, int]]:
    """Return the cell that each tile leaves and the cell it reaches. Merging tiles share one."""
    slid, _ = slide(tiles, move)
    found = []
    for line in lines_toward(len(tiles), move):
        sources = (cell for cell in line if tiles[cell])
        for target, source in zip(line, sources, strict=False):
            found.append((source, target))
            if slid[target] != tiles[source]:
                found.append((next(sources), target))
    return found


@cache
def lines_toward(cells: int, move: Move) -> tuple[range, ...]:
    """The rows or columns, each running away from the wall that the tiles move toward."""
    size = isqrt(cells)
    if move in (Move.LEFT, Move.RIGHT):
        lines = [range(start, start + size) for start in range(0, cells, size)]
    else:
        lines = [range(start, cells, size) for start in range(size)]
    return tuple(line[::-1] if move in (Move.RIGHT, Move.DOWN) else line for line in lines)


class _Turn(NamedTuple):
    """How to lay a board out as lines that slide toward their starts."""

    cut: Callable[[Cells], tuple[bytes, ...]]
    """Cuts the board into its rows or its columns."""
    pad: Callable[..., Cells]
    """Fills short lines out with empty cells, and joins them."""
    backward: bool
    vertical: bool


@cache
def _turn_for(cells: int, move: Move) -> _Turn:
    size, vertical = isqrt(cells), move in (Move.UP, Move.DOWN)
    lines = lines_toward(cells, Move.UP if vertical else Move.LEFT)
    cut = itemgetter(*(slice(line.start, line.stop, line.step) for line in lines))
    return _Turn(cut, Struct(f"{size}s" * size).pack, move in (Move.DOWN, Move.RIGHT), vertical)
