"""A 2048 board and how its tiles slide. No chance and no history."""

from functools import cache
from math import isqrt

from tui_games.core.moves import DIRECTIONS, Move

Tiles = tuple[int, ...]
"""Tile values row by row, with 0 for an empty cell."""

SIZES = range(3, 9)
DEFAULT_SIZE = 4
FOUR_ONE_IN = 10
"""One new tile in this many is a 4; the others are 2."""


def size_of(tiles: Tiles) -> int:
    return isqrt(len(tiles))


def rows_of(tiles: Tiles) -> list[list[int]]:
    size = size_of(tiles)
    return [list(tiles[start : start + size]) for start in range(0, len(tiles), size)]


def slide(tiles: Tiles, move: Move) -> tuple[Tiles, int]:
    """Return the board after sliding, before a new tile appears, and the points gained."""
    slid = [0] * len(tiles)
    points = 0
    for line in _lines(len(tiles), move):
        filled = may_merge = 0
        for cell in line:
            if not (tile := tiles[cell]):
                continue
            if tile == may_merge:
                slid[line[filled - 1]] = 2 * tile
                points += 2 * tile
                may_merge = 0
            else:
                slid[line[filled]] = may_merge = tile
                filled += 1
    return tuple(slid), points


def can_move(tiles: Tiles) -> bool:
    return 0 in tiles or any(slide(tiles, move)[0] != tiles for move in DIRECTIONS)


def journeys(tiles: Tiles, move: Move) -> list[tuple[int, int]]:
    """Return the cell that each tile leaves and the cell it reaches. Merging tiles share one."""
    slid, _ = slide(tiles, move)
    found = []
    for line in _lines(len(tiles), move):
        sources = (cell for cell in line if tiles[cell])
        for target, source in zip(line, sources, strict=False):
            found.append((source, target))
            if slid[target] != tiles[source]:
                found.append((next(sources), target))
    return found


@cache
def _lines(cells: int, move: Move) -> tuple[tuple[int, ...], ...]:
    """The rows or columns, each running away from the wall that the tiles move toward."""
    size = isqrt(cells)
    if move in (Move.LEFT, Move.RIGHT):
        lines = [range(start, start + size) for start in range(0, cells, size)]
    else:
        lines = [range(start, cells, size) for start in range(size)]
    if move in (Move.RIGHT, Move.DOWN):
        lines = [line[::-1] for line in lines]
    return tuple(map(tuple, lines))
