"""What a move does to a board: plain facts, with no judgement in them."""

from functools import cache, cached_property
from itertools import pairwise

from tui_games.core.moves import Move
from tui_games.twenty48.board import (
    Tiles,
    cells_of,
    journeys,
    legal_moves,
    lines_toward,
    slide_cells,
    tiles_of,
    with_new_tile,
)
from tui_games.twenty48.coach.home import Home, opposite
from tui_games.twenty48.coach.sure import best_build, keeps_corner

ChainLink = tuple[int, int]
"""Two tiles that are side by side, the larger first."""

TRAP_RATIO, SMALLEST_TRAP = 4, 16
"""A tile is trapped if every neighbour is this many times as large, and at least this tile."""


def goal_of(tiles: Tiles) -> int:
    """The next tile to reach."""
    return 2 * max(tiles)


def links_in(tiles: Tiles) -> set[ChainLink]:
    sides = ((tiles[cell], tiles[other]) for cell, other in _borders(len(tiles)))
    return {(max(two), min(two)) for two in sides if all(two)}


def chain_in(tiles: Tiles) -> list[ChainLink]:
    """The links from the largest tile down, for as long as each lies beside the next largest."""
    neighbours = _neighbours(len(tiles))
    ordered = sorted(filter(None, tiles), reverse=True)
    ends = {cell for cell, tile in enumerate(tiles) if tile == ordered[0]}
    chain = []
    for link in pairwise(ordered):
        ends = {other for cell in ends for other in neighbours[cell] if tiles[other] == link[1]}
        if not ends:
            break
        chain.append(link)
    return chain


def traps_in(tiles: Tiles) -> dict[int, int]:
    """Each small tile that has only large ones around it, and the smallest of those."""
    return {
        tile: wall
        for tile, others in zip(tiles, _neighbours(len(tiles)), strict=True)
        if tile and (wall := min(tiles[other] for other in others)) >= SMALLEST_TRAP
        if wall >= TRAP_RATIO * tile
    }


def is_locked(tiles: Tiles, home: Home) -> bool:
    """True if the home row is full and has no pair, so that no move along it can shift it."""
    row = [tiles[cell] for cell in home.rows(len(tiles))[0]]
    return all(row) and all(tile != other for tile, other in pairwise(row))


class Outcome:
    """One move on one board. Each fact is worked out when it is first asked for."""

    def __init__(self, before: Tiles, move: Move, home: Home, line: str = "") -> None:
        self.before, self.move, self.home = before, move, home
        self.line = line
        """The sure line that the move starts, if any."""
        self._cells = slide_cells(cells_of(before), move)
        self.empty_cells = self._cells.count(0)

    @cached_property
    def after(self) -> Tiles:
        """The board after the slide, before the new tile."""
        return tiles_of(self._cells)

    @property
    def shown_line(self) -> str:
        """The sure line, unless the coach might mark one of its later moves down."""
        return self.line if len(self.line) < 2 or keeps_corner(self.before, self.line) else ""

    @property
    def is_home(self) -> bool:
        """True if the largest tile ends up in the home corner."""
        return self.after[self.home.corner(len(self.after))] == max(self.after)

    @property
    def risk(self) -> float:
        """The chance that the new tile ends the game."""
        if self.empty_cells > 1:
            return 0.0
        spawns = with_new_tile(self._cells)
        return sum((chance for cells, chance in spawns if not legal_moves(cells)), 0.0)

    @cached_property
    def forced(self) -> float:
        """The chance of being left only moves that take the largest tile from the home corner."""
        corner, top, total = self.home.corner(len(self.after)), max(self._cells), 0.0
        for cells, chance in with_new_tile(self._cells) if self.is_home else ():
            moves = legal_moves(cells)
            if moves and all(slide_cells(cells, move)[corner] < top for move in moves):
                total += chance
        return total

    @cached_property
    def merged(self) -> set[int]:
        """The tiles of which two merge."""
        trips = journeys(self.before, self.move)
        return {self.before[start] for start, end in trips if self.after[end] > self.before[start]}

    @cached_property
    def build(self) -> tuple[int, int]:
        """The largest tile that the next few moves can surely make, and how many it takes."""
        return best_build(self.before, self.move, never=opposite(self.home.wall))

    @cached_property
    def shifted(self) -> int:
        """The largest tile that leaves its cell without merging, or 0."""
        trips = journeys(self.before, self.move)
        return max(
            (self.before[a] for a, b in trips if a != b and self.after[b] == self.before[a]),
            default=0,
        )

    @cached_property
    def links(self) -> set[ChainLink]:
        return links_in(self.after)

    @cached_property
    def pairs(self) -> set[int]:
        """The tiles of which two end up side by side."""
        return {tile for tile, other in self.links if tile == other}

    @property
    def pair_count(self) -> int:
        return sum(self.after[a] == self.after[b] > 0 for a, b in _borders(len(self.after)))


@cache
def _borders(cells: int) -> list[tuple[int, int]]:
    """Each two cells that are side by side."""
    lines = lines_toward(cells, Move.LEFT) + lines_toward(cells, Move.UP)
    return [border for line in lines for border in pairwise(line)]


@cache
def _neighbours(cells: int) -> list[list[int]]:
    borders = _borders(cells)
    return [[a if b == cell else b for a, b in borders if cell in (a, b)] for cell in range(cells)]
