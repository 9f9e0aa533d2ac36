"""Which tiles lie beside which on a board that is standing still.

Cells are numbered row by row. A tile is its value, such as 64, and an empty cell holds 0.
"""

from collections.abc import Iterable
from functools import cache
from itertools import pairwise

from tui_games.core.moves import DIRECTIONS, Move
from tui_games.twenty48.board import Cells, Tiles, lines_toward, size_of

TRAP_RATIO = 4
SMALLEST_TRAP = 16
"""A tile is trapped if each of its neighbours is at least `TRAP_RATIO` times as large as it is, and
is also at least `SMALLEST_TRAP`."""

Border = tuple[int, int]
"""Two cells that are side by side."""


def chain_in(tiles: Tiles) -> list[Border]:
    """Follow the tiles from the largest down, for as long as each lies beside the one before.

    Return a link for each step: the cell of the larger tile, and then the cell of the smaller.
    """
    largest, *smaller_tiles = sorted((tile for tile in tiles if tile > 0), reverse=True)
    # The cells that the chain has reached. There can be several, if there are equal tiles.
    ends = [cell for cell, tile in enumerate(tiles) if tile == largest]
    chain = []
    for tile in smaller_tiles:
        links = []
        for end in ends:
            links += [(end, cell) for cell in neighbours(tiles, end) if tiles[cell] == tile]
        if not links:
            break
        chain.append(links[0])
        ends = [cell for _, cell in links]
    return chain


def pairs_in(tiles: Tiles | Cells) -> list[Border]:
    """Return each two cells that are side by side and hold equal tiles."""
    pairs = []
    for cell, beside in _borders(len(tiles)):
        if tiles[cell] > 0 and tiles[cell] == tiles[beside]:
            pairs.append((cell, beside))
    return pairs


def side_by_side(tiles: Tiles, tile: int, other: int) -> bool:
    """True if two tiles of these sizes touch, anywhere on the board."""
    wanted = {tile, other}
    return any({tiles[cell], tiles[beside]} == wanted for cell, beside in _borders(len(tiles)))


def smallest_neighbour(tiles: Tiles, cell: int) -> int:
    """Return the smallest tile beside a cell, or 0 if there is an empty cell beside it."""
    return min(tiles[beside] for beside in neighbours(tiles, cell))


def cell_of_largest_neighbour(tiles: Tiles, cell: int) -> int:
    """Return the cell, of those beside this one, that holds the largest tile."""
    return max(neighbours(tiles, cell), key=lambda beside: tiles[beside])


def is_trapped(tiles: Tiles, cell: int) -> bool:
    """True if the cell has a small tile, with only large ones around it."""
    tile = tiles[cell]
    large_enough = max(SMALLEST_TRAP, TRAP_RATIO * tile)
    return tile > 0 and smallest_neighbour(tiles, cell) >= large_enough


def is_locked(tiles: Tiles, row: Iterable[int]) -> bool:
    """True if a row of cells is full and has no pair, so that no move along it can shift it."""
    row_tiles = [tiles[cell] for cell in row]
    has_pair = any(tile == next_tile for tile, next_tile in pairwise(row_tiles))
    return 0 not in row_tiles and not has_pair


def is_at_edge(tiles: Tiles, cell: int) -> bool:
    return len(neighbours(tiles, cell)) < len(DIRECTIONS)


def steps_between(tiles: Tiles, cell: int, other: int) -> int:
    """Count the steps from one cell to another, going along rows and columns."""
    row, column = divmod(cell, size_of(tiles))
    other_row, other_column = divmod(other, size_of(tiles))
    return abs(row - other_row) + abs(column - other_column)


def neighbours(tiles: Tiles, cell: int) -> list[int]:
    """Return the two to four cells that are beside this one."""
    return _neighbours_by_cell(len(tiles))[cell]


@cache
def _borders(cell_count: int) -> list[Border]:
    """Return each two cells that are side by side, on a board of so many cells."""
    rows = lines_toward(cell_count, Move.LEFT)
    columns = lines_toward(cell_count, Move.UP)
    borders: list[Border] = []
    for line in rows + columns:
        borders.extend(pairwise(line))
    return borders


@cache
def _neighbours_by_cell(cell_count: int) -> list[list[int]]:
    """Return the cells beside each cell, on a board of so many cells."""
    beside: list[list[int]] = [[] for _ in range(cell_count)]
    for cell, other in _borders(cell_count):
        beside[cell].append(other)
        beside[other].append(cell)
    return beside
