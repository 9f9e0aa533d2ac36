"""A 2048 board and how its tiles slide. No chance and no history.

Opening a save replays every move, so these functions must be fast. They work on whole boards, with
regular expressions and the methods of `bytes`, where a loop over the cells would be much slower.

A cell is an index into the board, counting row by row from 0. A line is a row or a column.
"""

import re
from collections.abc import Callable
from functools import cache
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
MARKER = b"\xff"
"""A byte that is never a tile: as an exponent, it is far above any that a game can reach."""
_EXPONENTS = range(ord(MARKER))
TILE_VALUES = tuple(2**exponent if exponent else 0 for exponent in _EXPONENTS)
"""The tile for each exponent: 0, 2, 4, 8 and so on."""
_POINTS = tuple((exponent - 1) * TILE_VALUES[exponent] for exponent in _EXPONENTS)
"""The points scored in building each tile from 2s. An 8 is worth 16: two 4s, and then itself."""

# These patterns are for all of a board's lines at once, with a MARKER between each and the next.
_TWO_EQUAL = re.compile(rb"([^\xff])\1")
"""Matches two equal tiles side by side, once the empty cells have been taken out."""
_GAP_OR_PAIR = re.compile(rb"\x00[^\x00\xff]|([^\x00\xff])\1")
"""Matches where a tile can slide toward the start of its line: after a gap, or after its equal."""
_MERGED = {bytes([exponent, exponent]): bytes([exponent + 1]) for exponent in _EXPONENTS}
"""The tile that each pair of equal tiles makes."""


def size_of(tiles: Tiles | Cells) -> int:
    """Return the length of the board's side."""
    return isqrt(len(tiles))


def rows_of(tiles: Tiles) -> list[list[int]]:
    size = size_of(tiles)
    return [list(tiles[start : start + size]) for start in range(0, len(tiles), size)]


def exponent_of(tile: int) -> int:
    """Return 1 for a 2, 11 for 2048, and 0 for an empty cell."""
    return (tile // 2).bit_length()


def cells_of(tiles: Tiles) -> Cells:
    return bytes(map(exponent_of, tiles))


def tiles_of(cells: Cells) -> Tiles:
    # A fast way to look up `TILE_VALUES[exponent]` for every cell.
    look_up_cells = itemgetter(*cells)
    tiles: Tiles = look_up_cells(TILE_VALUES)
    return tiles


def points_in(cells: Cells) -> int:
    """Return the points scored in building these tiles from 2s, in any order of merges."""
    # A fast way to look up `_POINTS[exponent]` for every cell.
    look_up_cells = itemgetter(*cells)
    return sum(look_up_cells(_POINTS))


def slide(tiles: Tiles, move: Move) -> tuple[Tiles, int]:
    """Return the board after sliding, before a new tile appears, and the points gained."""
    before = cells_of(tiles)
    after = slide_cells(before, move)
    points = points_in(after) - points_in(before)
    return tiles_of(after), points


def slide_cells(cells: Cells, move: Move) -> Cells:
    """Return the board after sliding, before a new tile appears.

    The board is cut into rows or columns, arranged so that every tile slides toward the start of
    its line. The lines are joined into one string of bytes, with a `MARKER` between them, and are
    all slid at once. Then they are put back in the board's own order.
    """
    cut, pad_and_join, is_backward, is_vertical = _cutting_for(len(cells), move)
    if is_backward:
        cells = cells[::-1]
    lines = MARKER.join(cut(cells))
    without_gaps = lines.translate(None, EMPTY)  # This deletes the empty cells.
    # Matches never overlap, so a tile merges only once.
    merged = _TWO_EQUAL.sub(_merged_tile, without_gaps)
    slid = pad_and_join(*merged.split(MARKER))
    if is_vertical:
        # The columns now lie as rows. Cutting that board into columns gives the true rows again.
        slid = b"".join(cut(slid))
    if is_backward:
        slid = slid[::-1]
    return slid


def _merged_tile(pair: re.Match[bytes]) -> bytes:
    return _MERGED[pair.group()]


def with_new_tile(cells: Cells) -> list[tuple[Cells, float]]:
    """Return every board that a new tile can make, each with its chance."""
    empty_cells = [cell for cell, exponent in enumerate(cells) if exponent == 0]
    outcomes = []
    for cell in empty_cells:
        for exponent, chance in SPAWN_CHANCES.items():
            board = cells[:cell] + bytes([exponent]) + cells[cell + 1 :]
            outcomes.append((board, chance / len(empty_cells)))
    return outcomes


def legal_moves(cells: Cells) -> tuple[Move, ...]:
    """Return the moves that change the board, in the order up, down, left, right."""
    up, down, left, right = DIRECTIONS
    columns = MARKER.join(_cutting_for(len(cells), up).cut(cells))
    rows = MARKER.join(_cutting_for(len(cells), left).cut(cells))
    moves = []
    if _GAP_OR_PAIR.search(columns):
        moves.append(up)
    if _GAP_OR_PAIR.search(columns[::-1]):
        moves.append(down)
    if _GAP_OR_PAIR.search(rows):
        moves.append(left)
    if _GAP_OR_PAIR.search(rows[::-1]):
        moves.append(right)
    return tuple(moves)


def journeys(tiles: Tiles, move: Move) -> list[tuple[int, int]]:
    """Return, for each tile, the cell that it leaves and the cell that it reaches.

    Two tiles that merge reach the same cell.
    """
    slid, _ = slide(tiles, move)
    sources_and_targets = []
    for line in lines_toward(len(tiles), move):
        sources = [cell for cell in line if tiles[cell]]
        # The tiles fill the line from the wall, in the order in which they stood.
        for target in line:
            if not sources:
                break
            source = sources.pop(0)
            sources_and_targets.append((source, target))
            has_merged = slid[target] != tiles[source]
            if has_merged:
                partner = sources.pop(0)
                sources_and_targets.append((partner, target))
    return sources_and_targets


@cache
def lines_toward(cell_count: int, move: Move) -> tuple[range, ...]:
    """Return the cells of each row or column, starting at the wall that the tiles move toward."""
    size = isqrt(cell_count)
    if move in (Move.LEFT, Move.RIGHT):
        lines = [range(start, start + size) for start in range(0, cell_count, size)]
    else:
        lines = [range(start, cell_count, size) for start in range(size)]
    if move in (Move.RIGHT, Move.DOWN):
        lines = [line[::-1] for line in lines]
    return tuple(lines)


class _Cutting(NamedTuple):
    """How to cut a board into lines that a move slides toward their starts."""

    cut: Callable[[Cells], tuple[bytes, ...]]
    """Cuts the board into its rows, or into its columns if the move is vertical."""
    pad_and_join: Callable[..., Cells]
    """Fills short lines out with empty cells, and joins them."""
    is_backward: bool
    """True for down and right, which are up and left on the reversed board."""
    is_vertical: bool


@cache
def _cutting_for(cell_count: int, move: Move) -> _Cutting:
    size = isqrt(cell_count)
    is_vertical = move in (Move.UP, Move.DOWN)
    lines = lines_toward(cell_count, Move.UP if is_vertical else Move.LEFT)
    slices = [slice(line.start, line.stop, line.step) for line in lines]
    # The format "4s4s4s4s" packs four strings, each filled out to four bytes with zeros.
    padded_lines = Struct(f"{size}s" * size)
    return _Cutting(
        cut=itemgetter(*slices),
        pad_and_join=padded_lines.pack,
        is_backward=move in (Move.DOWN, Move.RIGHT),
        is_vertical=is_vertical,
    )
