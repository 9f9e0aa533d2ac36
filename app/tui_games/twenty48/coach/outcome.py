"""What a move does to a board: plain facts, with no judgement in them.

The player sees the board before the move, so `sources` and `landings` follow each tile across it.
"""

from collections.abc import Iterable
from functools import cache, cached_property, lru_cache
from itertools import pairwise

from tui_games.core.moves import DIRECTIONS, Move
from tui_games.twenty48.board import (
    Cells,
    Tiles,
    cells_of,
    journeys,
    legal_moves,
    lines_toward,
    size_of,
    slide,
    slide_cells,
    tiles_of,
    with_new_tile,
)
from tui_games.twenty48.coach.home import Home, opposite
from tui_games.twenty48.coach.sure import Build, best_build, keeps_corner

TRAP_RATIO = 4
SMALLEST_TRAP = 16
"""A tile is trapped if each neighbour is `TRAP_RATIO` times as large, and at least this tile."""


class Outcome:
    """One move on one board. Each fact is worked out when it is first asked for."""

    def __init__(self, before: Tiles, move: Move, home: Home, line: str = "") -> None:
        self.before = before
        self.move = move
        self.home = home
        self.line = line
        """The sure line that the move starts, if any."""
        self._cells = slide_cells(cells_of(before), move)
        self.empty_cells = self._cells.count(0)

    @cached_property
    def after(self) -> Tiles:
        """The board after the slide, before the new tile."""
        return tiles_of(self._cells)

    @cached_property
    def landings(self) -> dict[int, int]:
        """For each tile's cell before the move, its cell afterwards."""
        return dict(journeys(self.before, self.move))

    def sources(self, *cells: int) -> tuple[int, ...]:
        """Return where the tiles that end up on these cells were before the move."""
        return tuple(sorted(start for start, end in self.landings.items() if end in cells))

    @cached_property
    def merges(self) -> list[int]:
        """The cells on which two tiles merge."""
        grown = {
            end for start, end in self.landings.items() if self.after[end] > self.before[start]
        }
        return sorted(grown)

    @cached_property
    def merged(self) -> set[int]:
        """The tiles of which two merge."""
        return {self.after[cell] // 2 for cell in self.merges}

    @cached_property
    def pairs(self) -> list[tuple[int, int]]:
        """Each two cells that end up side by side with equal tiles."""
        after = self.after
        return [(cell, other) for cell, other in borders(after) if after[cell] == after[other] > 0]

    @cached_property
    def ready(self) -> set[int]:
        """The tiles of which the next move could merge two, if no new tile came between them."""
        across = Outcome(self.after, Move.LEFT, self.home)
        upright = Outcome(self.after, Move.UP, self.home)
        return across.merged | upright.merged

    def merge_ahead_of(self, cell: int) -> int | None:
        """Return where a merge ends, if only that merge lets this cell's tile slide."""
        [line] = [line for line in lines_toward(len(self.before), self.move) if cell in line]
        ahead = line[: line.index(cell)]
        if not self.before[cell] or not all(self.before[each] for each in ahead):
            return None
        for end in self.merges:
            if set(self.sources(end)) <= set(ahead):
                return end
        return None

    @property
    def leaves_a_lasting_gap(self) -> bool:
        """True if a cell is still free once the new tile has taken one."""
        return self.empty_cells > 1

    @property
    def shown_line(self) -> str:
        """The sure line, unless the coach might mark one of its later moves down."""
        if len(self.line) > 1 and not keeps_corner(self.before, self.line):
            return ""
        return self.line

    @cached_property
    def build(self) -> Build:
        """The largest tile that the next few moves can surely make."""
        return best_build(self.before, self.move, never=opposite(self.home.wall))

    @property
    def corner(self) -> int:
        """The cell of the home corner."""
        return self.home.corner(len(self.before))

    @property
    def is_home(self) -> bool:
        """True if the largest tile ends up in the home corner."""
        return self.after[self.corner] == max(self.after)

    @property
    def risk(self) -> float:
        """The chance that the new tile ends the game."""
        return self.risk_within(1)

    def risk_within(self, moves: int) -> float:
        """The chance of losing within so many moves, this one included, with the safest play."""
        return _risk_after(self._cells, moves)

    @property
    def forced(self) -> float:
        """The chance of being left only moves that take the largest tile from the home corner."""
        return sum(self.forced_moves.values())

    @cached_property
    def forced_moves(self) -> dict[tuple[Move, ...], float]:
        """Each such choice of moves that a new tile can leave, and its chance."""
        if not self.is_home:
            return {}
        top = max(self._cells)
        chances: dict[tuple[Move, ...], float] = {}
        for cells, chance in with_new_tile(self._cells):
            moves = legal_moves(cells)
            if moves and all(slide_cells(cells, move)[self.corner] < top for move in moves):
                chances[moves] = chances.get(moves, 0) + chance
        return chances


@lru_cache(maxsize=4096)
def _risk_after(slid: Cells, moves: int) -> float:
    spare_cells = slid.count(0) - moves  # Each move fills one cell, and each merge frees one.
    if spare_cells > 0 or (spare_cells == 0 and _has_pair(slid)):
        return 0.0
    return sum(chance * _least_risk(cells, moves - 1) for cells, chance in with_new_tile(slid))


def _least_risk(cells: Cells, moves: int) -> float:
    slides = [slide_cells(cells, move) for move in legal_moves(cells)]
    slides.sort(key=lambda slid: slid.count(0), reverse=True)  # The roomiest is usually safe.
    least = 1.0
    for slid in slides:
        least = min(least, _risk_after(slid, moves))
        if not least:
            break
    return least


def _has_pair(cells: Cells) -> bool:
    return any(cells[cell] == cells[other] > 0 for cell, other in _borders(len(cells)))


def goal_of(tiles: Tiles) -> int:
    """The next tile to reach."""
    return 2 * max(tiles)


def parts_of(tile: int, tiles: Tiles, line: str) -> tuple[int, ...]:
    """Return the cells of the tiles that a line of moves merges into `tile` with its last move."""
    parts = {cell: [cell] for cell in range(len(tiles))}
    for move in map(Move, line[:-1]):
        moved: dict[int, list[int]] = {}
        for start, end in journeys(tiles, move):
            moved.setdefault(end, []).extend(parts[start])
        parts = moved
        tiles, _ = slide(tiles, move)
    last = Move(line[-1])
    after, _ = slide(tiles, last)
    halves = [(start, end) for start, end in journeys(tiles, last) if tiles[start] < after[end]]
    first, second, *_ = (start for start, end in halves if after[end] == tile)
    return tuple(sorted(parts[first] + parts[second]))


def chain_in(tiles: Tiles) -> list[tuple[int, int]]:
    """Return the links from the largest tile down, for as long as each lies by the next largest.

    A link is two cells that are side by side, that of the larger tile first.
    """
    largest, *others = sorted(filter(None, tiles), reverse=True)
    ends = [cell for cell, tile in enumerate(tiles) if tile == largest]
    chain = []
    for tile in others:
        links = []
        for end in ends:
            links += [(end, cell) for cell in neighbours(tiles, end) if tiles[cell] == tile]
        if not links:
            break
        chain.append(links[0])
        ends = [cell for _, cell in links]
    return chain


def side_by_side(tiles: Tiles, tile: int, other: int) -> bool:
    """True if two tiles of these sizes touch, anywhere on the board."""
    return any({tiles[one], tiles[two]} == {tile, other} for one, two in borders(tiles))


def smallest_neighbour(tiles: Tiles, cell: int) -> int:
    """It is 0 if a cell beside this one is empty."""
    return min(tiles[other] for other in neighbours(tiles, cell))


def is_trapped(tiles: Tiles, cell: int) -> bool:
    """True if the cell has a small tile, with only large ones around it."""
    wall = smallest_neighbour(tiles, cell)
    return tiles[cell] > 0 and wall >= max(SMALLEST_TRAP, TRAP_RATIO * tiles[cell])


def is_locked(tiles: Tiles, row: Iterable[int]) -> bool:
    """True if a row of cells is full and has no pair, so that no move along it can shift it."""
    line = [tiles[cell] for cell in row]
    return all(line) and all(tile != other for tile, other in pairwise(line))


def is_at_edge(tiles: Tiles, cell: int) -> bool:
    return len(neighbours(tiles, cell)) < len(DIRECTIONS)


def steps_between(tiles: Tiles, cell: int, other: int) -> int:
    row, column = divmod(cell, size_of(tiles))
    other_row, other_column = divmod(other, size_of(tiles))
    return abs(row - other_row) + abs(column - other_column)


def borders(tiles: Tiles) -> list[tuple[int, int]]:
    """Each two cells that are side by side."""
    return _borders(len(tiles))


def neighbours(tiles: Tiles, cell: int) -> list[int]:
    return _neighbours(len(tiles))[cell]


@cache
def _borders(cells: int) -> list[tuple[int, int]]:
    found: list[tuple[int, int]] = []
    for line in lines_toward(cells, Move.LEFT) + lines_toward(cells, Move.UP):
        found.extend(pairwise(line))
    return found


@cache
def _neighbours(cells: int) -> list[list[int]]:
    found: list[list[int]] = [[] for _ in range(cells)]
    for cell, other in _borders(cells):
        found[cell].append(other)
        found[other].append(cell)
    return found
