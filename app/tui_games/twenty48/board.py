"""A 2048 board and how its tiles slide. No chance and no history."""

import re
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from math import isqrt
from operator import itemgetter
from struct import Struct

from tui_games.core.moves import Move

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
LINES_REMEMBERED = 8192
LARGEST_SIZE_REMEMBERED = 4
"""Slid lines are cached up to this size. On a larger board a cache would mostly miss."""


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


_POINTS = tuple((exponent - 1) * tile for exponent, tile in enumerate(TILE_VALUES))


def points_in(cells: Cells) -> int:
    """The points scored in building these tiles from 2s, whatever the order of the merges."""
    return sum(itemgetter(*cells)(_POINTS))


def slide(tiles: Tiles, move: Move) -> tuple[Tiles, int]:
    """Return the board after sliding, before a new tile appears, and the points gained."""
    cells = cells_of(tiles)
    slid = slide_cells(cells, move)
    return tiles_of(slid), points_in(slid) - points_in(cells)


def slide_cells(cells: Cells, move: Move) -> Cells:
    """Turn the board so that the move is to the left, slide its rows, and turn it back."""
    cut, backward, vertical = _TURNS[len(cells)][move]
    lines = cut(cells[::-1] if backward else cells)
    is_small = len(lines) <= LARGEST_SIZE_REMEMBERED
    slid = b"".join(map(_slide_line, lines)) if is_small else _slide_lines(lines)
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
    vertical = horizontal = 0
    for column in _CUT_INTO_COLUMNS[len(cells)](cells):
        vertical |= _ways_to_slide(column)
        if vertical == _BOTH_WAYS:
            break
    for row in _CUT_INTO_ROWS[len(cells)](cells):
        horizontal |= _ways_to_slide(row)
        if horizontal == _BOTH_WAYS:
            break
    return _VERTICAL_MOVES[vertical] + _HORIZONTAL_MOVES[horizontal]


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


def _cutter(cells: int, move: Move) -> Callable[[Cells], tuple[bytes, ...]]:
    lines = lines_toward(cells, move)
    return itemgetter(*(slice(line.start, line.stop, line.step) for line in lines))


_CUT_INTO_ROWS = {size**2: _cutter(size**2, Move.LEFT) for size in SIZES}
_CUT_INTO_COLUMNS = {size**2: _cutter(size**2, Move.UP) for size in SIZES}
_TURNS = {
    cells: {
        Move.UP: (_CUT_INTO_COLUMNS[cells], False, True),
        Move.DOWN: (_CUT_INTO_COLUMNS[cells], True, True),
        Move.LEFT: (_CUT_INTO_ROWS[cells], False, False),
        Move.RIGHT: (_CUT_INTO_ROWS[cells], True, False),
    }
    for cells in _CUT_INTO_ROWS
}

_TO_START, _TO_END, _BOTH_WAYS = 1, 2, 3
_VERTICAL_MOVES = ((), (Move.UP,), (Move.DOWN,), (Move.UP, Move.DOWN))
_HORIZONTAL_MOVES = ((), (Move.LEFT,), (Move.RIGHT,), (Move.LEFT, Move.RIGHT))

_TWO_EQUAL = re.compile(b"([^%b])\\1" % NO_TILE)
_MERGERS = {bytes([each, each]): bytes([each + 1]) for each in range(len(TILE_VALUES))}
_PADDERS = {size: Struct(f"{size}s" * size).pack for size in SIZES}
"""Each fills a board's lines out with empty cells, and joins them."""


def _slide_lines(lines: Sequence[bytes]) -> Cells:
    """Slide every line toward its start, all in one pass."""
    return _PADDERS[len(lines)](*_closed_up(NO_TILE.join(lines)).split(NO_TILE))


@lru_cache(LINES_REMEMBERED)
def _slide_line(line: bytes) -> bytes:
    return _closed_up(line).ljust(len(line), EMPTY)


def _closed_up(cells: bytes) -> bytes:
    """Drop the empty cells, and merge equal neighbours. Matches never overlap, nor do merges."""
    return _TWO_EQUAL.sub(_merger, cells.translate(None, EMPTY))


def _merger(pair: re.Match[bytes]) -> bytes:
    return _MERGERS[pair[0]]


@lru_cache(LINES_REMEMBERED)
def _ways_to_slide(line: bytes) -> int:
    to_start, to_end = (_slide_line(way) != way for way in (line, line[::-1]))
    return (_TO_START if to_start else 0) | (_TO_END if to_end else 0)
