"""Many boards at once, as numpy arrays.

A batch has one row per cell and one column per board, so that each step works on long runs of
bytes. A cell holds its tile's exponent: 0 for empty, 1 for a 2, 11 for 2048.

A line is a row or a column, listed from the wall that a move slides its tiles toward.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tui_games.core.chance import roll
from tui_games.core.moves import DIRECTIONS
from tui_games.twenty48.board import SPAWN_CHANCES, Tiles, exponent_of, lines_toward

Boards = NDArray[np.uint8]
"""Exponents, as [cell, board] unless a function says otherwise."""
Values = NDArray[np.float64]
Indexes = NDArray[np.intp]
Points = NDArray[np.uint32]

KEY_BITS = 64
"""The length of the number that stands for a board in a hash table."""


class Spawns(NamedTuple):
    """The boards that a new tile can make from some others."""

    boards: Boards
    parents: Indexes
    """For each of these boards, the index of the board that it came from."""
    chances: Values
    """For each, its chance among those that came from the same board."""


def batch_of(boards: Sequence[Tiles], top: int) -> Boards:
    """Return the boards as a batch, with tiles above the exponent `top` made smaller."""
    rows = []
    for tiles in boards:
        exponents = [exponent_of(tile) for tile in tiles]
        rows.append(downgrade(exponents, top))
    by_board = np.array(rows, np.uint8)  # [board, cell]
    return np.ascontiguousarray(by_board.T)


def downgrade(exponents: list[int], top: int) -> list[int]:
    """Shrink a board's largest tiles until no exponent is above `top`, if that can be done.

    Tiles that differ are never made equal, so the same moves stay legal. A board with 65536 and
    32768 is then played like a board that the coach has seen, with 16384 and 8192.
    """
    while max(exponents) > top:
        # A 2, a 4 and an empty cell can always appear, so no tile may shrink to one of those.
        taken = {0, *SPAWN_CHANCES, *exponents}
        unused = [exponent for exponent in range(max(exponents)) if exponent not in taken]
        if not unused:
            break
        # The gap is the highest run of unused exponents. Every tile above it drops by the same
        # amount: by the width of the gap, or by less if that is enough to reach `top`.
        gap_top = max(unused)
        below_gap = max(exponent for exponent in taken if exponent < gap_top)
        drop = min(max(exponents) - top, gap_top - below_gap)
        exponents = [exponent - drop if exponent > gap_top else exponent for exponent in exponents]
    return exponents


def slide_all(boards: Boards) -> tuple[Boards, Points]:
    """Return the boards after each move, as [cell, move, board], and points, as [move, board]."""
    cell_count, board_count = boards.shape
    lines = boards[line_cells(cell_count)]  # A copy, as [place in a line, move, line, board].
    line_points = slide_lines_in_place(lines)  # [move, line, board]
    points = line_points.sum(axis=1, dtype=np.uint32)
    # The slid tiles are in the order of their lines. Put them back in the order of the cells.
    slid_tiles = lines.reshape(-1, board_count)
    slid_boards = slid_tiles[_rows_by_cell(cell_count)]
    return slid_boards, points


def slide_lines_in_place(tiles: Boards) -> Points:
    """Slide many lines of exponents toward their starts, in place. Return each line's points.

    The first axis of `tiles` is the place in a line. The others, of any shape, choose the line.
    """
    places = range(len(tiles) - 1)
    for place in reversed(places):  # Close the gaps, from the far end.
        _close_up(tiles[place:], where=tiles[place] == 0)
    points = np.zeros(tiles.shape[1:], np.uint32)
    for place in places:
        merges = (tiles[place] == tiles[place + 1]) & (tiles[place] != 0)
        # True counts as 1. So a merge adds 1 to the exponent, and scores 2 to that power.
        tiles[place] += merges
        points += np.left_shift(merges, tiles[place], dtype=np.uint32)
        _close_up(tiles[place + 1 :], where=merges)
    return points


def spawn_all(boards: Boards) -> Spawns:
    """Return every board that a new tile can lead to: first those with a 2, then those with a 4."""
    # These have an entry for each gap, which is one empty cell of one board.
    cells, parents = np.nonzero(boards == 0)
    gaps = np.arange(len(parents))
    gaps_by_board = np.bincount(parents)
    cell_chances = 1 / gaps_by_board[parents]
    before = boards.take(parents, axis=1)  # [cell, gap]

    cell_count = len(boards)
    kinds = len(SPAWN_CHANCES)
    spawned = np.stack([before] * kinds, axis=1)  # [cell, kind of new tile, gap]
    chances = []
    for kind, (exponent, tile_chance) in enumerate(SPAWN_CHANCES.items()):
        spawned[cells, kind, gaps] = exponent
        chances.append(tile_chance * cell_chances)
    return Spawns(
        boards=spawned.reshape(cell_count, -1),
        parents=np.concatenate([parents] * kinds),
        chances=np.concatenate(chances),
    )


def distinct(boards: Boards, among: Indexes) -> tuple[Boards, Indexes]:
    """Pick the boards at the indexes `among`, and drop most of the repeats.

    Return the boards that are kept and, for each index in `among`, where its board is among those
    kept. A few repeats may remain, which costs only a little time.
    """
    keys = _fingerprints(boards)[among]
    positions = np.arange(len(keys))
    # For each board, the position of the one copy of it that is kept.
    kept_copies = _positions_of_kept_copies(keys, positions)
    kept = np.flatnonzero(kept_copies == positions)  # These boards are their own kept copy.
    places_in_result = np.empty_like(positions)
    places_in_result[kept] = np.arange(len(kept))
    return boards.take(among[kept], axis=1), places_in_result[kept_copies]


def _positions_of_kept_copies(keys: NDArray[np.uint64], positions: Indexes) -> Indexes:
    """For each key, return the position of the copy of that key that is to be kept.

    The keys are dropped into a hash table, which is several times faster than sorting them. Equal
    keys share a slot, so they all get the position of the key that holds the slot. If a different
    key holds the slot, a key gets its own position, even if it is a repeat.
    """
    slot_bits = len(keys).bit_length() + 1  # That gives two to four slots for each key.
    slots = (keys >> (KEY_BITS - slot_bits)).astype(np.intp)  # A key's top bits are its slot.
    table = np.empty(2**slot_bits, np.intp)
    table[slots] = positions  # Of the keys that share a slot, the last one holds it.
    holders = table[slots]
    return np.where(keys[holders] == keys, holders, positions)


@cache
def line_cells(cell_count: int) -> Indexes:
    """Return the cell at each [place in a line, move, line], counting from the move's wall."""
    lines_by_move = [lines_toward(cell_count, move) for move in DIRECTIONS]
    cells = np.array(lines_by_move, np.intp)  # [move, line, place]
    return np.ascontiguousarray(cells.transpose(2, 0, 1))


@cache
def _rows_by_cell(cell_count: int) -> Indexes:
    """Return the table that turns slid lines back into boards: the inverse of `line_cells`.

    For each [cell, move], it has the index of that cell in the flattened result of `line_cells`.
    """
    cells = line_cells(cell_count)
    rows = np.empty((cell_count, len(DIRECTIONS)), np.intp)
    for row, (place, move, line) in enumerate(np.ndindex(cells.shape)):
        rows[cells[place, move, line], move] = row
    return rows


def _close_up(tiles: Boards, where: NDArray[np.bool_]) -> None:
    """In the lines that `where` picks, drop the first cell and move the others up by one.

    This changes `tiles` in place. Its first axis is the position along a line.
    """
    picked = where.view(np.uint8)  # 1 for a line that is picked, and 0 for the others.
    # Adding (next - this) turns a cell into the next one, even if the bytes wrap around.
    # That is much faster than np.where.
    tiles[:-1] += (tiles[1:] - tiles[:-1]) * picked
    tiles[-1] *= 1 - picked  # A picked line's last cell is now empty.


def _fingerprints(boards: Boards) -> NDArray[np.uint64]:
    """Return a hash of each board: the sum over its cells of the exponent times a random number."""
    salts = _cell_salts(cell_count=len(boards))
    keys: NDArray[np.uint64] = np.einsum("c,cb->b", salts, boards)  # c is the cell, b the board.
    return keys


@cache
def _cell_salts(cell_count: int) -> NDArray[np.uint64]:
    """Return a random 64-bit number for each cell. They are the same on every run."""
    return np.array([roll(seed=0, turn=cell) for cell in range(cell_count)], np.uint64)
