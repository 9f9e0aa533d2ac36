"""Many boards at once, as numpy arrays.

A batch has one row per cell and one column per board, so that each step works on long runs of
bytes. A cell holds its tile's exponent: 0 for empty, 1 for a 2, 11 for 2048.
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
Values = NDArray[np.float64]
Indexes = NDArray[np.intp]


class Spawns(NamedTuple):
    boards: Boards
    parents: Indexes
    chances: Values


def batch_of(boards: Sequence[Tiles], top: int) -> Boards:
    """Return the boards as a batch, with tiles above the exponent `top` downgraded."""
    exponents = [downgrade(list(map(exponent_of, tiles)), top) for tiles in boards]
    return np.ascontiguousarray(np.array(exponents, np.uint8).T)


def downgrade(exponents: list[int], top: int) -> list[int]:
    """Halve the largest tiles until none is above `top`, or until that would make two equal.

    The same moves stay legal, and a board with 65536 and 32768 is played like one the coach
    has seen: with 16384 and 8192.
    """
    while (excess := max(exponents) - top) > 0:
        present = {*exponents, *SPAWN_CHANCES, 0}
        gap = max((each - 1 for each in present if each and each - 1 not in present), default=None)
        if gap is None:
            break
        drop = min(excess, gap - max(each for each in present if each < gap))
        exponents = [each - drop if each > gap else each for each in exponents]
    return exponents


def slide_all(boards: Boards) -> tuple[Boards, NDArray[np.uint32]]:
    """Return the boards after each move, as [cell, move, board], and points, as [move, board]."""
    cells, count = boards.shape
    into_lines, into_cells = _line_orders(cells)
    slid = boards[into_lines]
    points = slide_lines(slid).sum(axis=1, dtype=np.uint32)
    return slid.reshape(-1, count)[into_cells], points


def slide_lines(tiles: Boards) -> NDArray[np.uint32]:
    """Slide tiles toward the start of the first axis, in place. Return each line's points."""
    for place in reversed(range(len(tiles) - 1)):
        _close_up(tiles[place:], where=tiles[place] == 0)
    points = np.zeros(tiles.shape[1:], np.uint32)
    for place in range(len(tiles) - 1):
        merges = (tiles[place] == tiles[place + 1]) & (tiles[place] != 0)
        tiles[place] += merges
        points += np.left_shift(merges, tiles[place], dtype=np.uint32)
        _close_up(tiles[place + 1 :], where=merges)
    return points


def spawn_all(boards: Boards) -> Spawns:
    """Return every board that a new tile can lead to, with the board it came from."""
    cells, parents = np.nonzero(boards == 0)
    cell_chances = 1 / np.bincount(parents)[parents]
    before = boards.take(parents, axis=1)
    spawned = np.stack([before] * len(SPAWN_CHANCES), axis=1)
    for kind, exponent in enumerate(SPAWN_CHANCES):
        spawned[cells, kind, np.arange(len(parents))] = exponent
    return Spawns(
        spawned.reshape(len(boards), -1),
        np.concatenate([parents] * len(SPAWN_CHANCES)),
        np.concatenate([chance * cell_chances for chance in SPAWN_CHANCES.values()]),
    )


def distinct(boards: Boards, among: Indexes) -> tuple[Boards, Indexes]:
    """Return the boards at `among` with few repeats left, and where each is in the result.

    Boards are dropped into a hash table, which is several times faster than sorting them. One
    that finds a different board in its slot is simply kept, repeat or not.
    """
    keys = _fingerprints(boards)[among]
    slot_bits = len(keys).bit_length() + 1
    slots = (keys >> (64 - slot_bits)).astype(np.intp)
    everyone = np.arange(len(keys))
    table = np.empty(1 << slot_bits, np.intp)
    table[slots] = everyone
    holders = table[slots]
    stand_ins = np.where(keys[holders] == keys, holders, everyone)
    kept = np.flatnonzero(stand_ins == everyone)
    places = np.empty_like(everyone)
    places[kept] = np.arange(len(kept))
    return boards.take(among[kept], axis=1), places[stand_ins]


@cache
def line_cells(cells: int) -> Indexes:
    """Return the cell at each [place in a line, move, line], counting from the move's wall."""
    lines = np.array([lines_toward(cells, move) for move in DIRECTIONS], np.intp)
    return np.ascontiguousarray(lines.transpose(2, 0, 1))


@cache
def _line_orders(cells: int) -> tuple[Indexes, Indexes]:
    """The indexes that lay cells out as lines for all four moves, and those that undo it."""
    into_lines = line_cells(cells)
    moves = np.arange(len(DIRECTIONS))[:, None]
    into_cells = np.empty((cells, len(DIRECTIONS)), np.intp)
    into_cells[into_lines, moves] = np.arange(into_lines.size).reshape(into_lines.shape)
    return into_lines, into_cells


def _close_up(tiles: Boards, where: NDArray[np.bool_]) -> None:
    """Drop the first cell of the chosen lines, and move the rest up."""
    # Bytes wrap around, so this picks one of two values, and much faster than np.where.
    chosen = where.view(np.uint8)
    tiles[:-1] += (tiles[1:] - tiles[:-1]) * chosen
    tiles[-1] *= 1 - chosen


def _fingerprints(boards: Boards) -> NDArray[np.uint64]:
    keys: NDArray[np.uint64] = np.einsum("c,cb->b", _cell_salts(len(boards)), boards)
    return keys


@cache
def _cell_salts(cells: int) -> NDArray[np.uint64]:
    return np.array([roll(seed=0, turn=cell) for cell in range(cells)], np.uint64)
