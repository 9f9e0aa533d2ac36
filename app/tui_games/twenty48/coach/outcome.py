"""What a move does to a board: plain facts, with no judgement in them."""

from collections import Counter
from functools import cached_property
from itertools import pairwise

from tui_games.core.moves import Move
from tui_games.twenty48.board import (
    EMPTY,
    SPAWN_CHANCES,
    Tiles,
    cells_of,
    journeys,
    legal_moves,
    lines_toward,
    size_of,
    slide_cells,
    tiles_of,
)

SMALLEST_FOR_A_CORNER = 32


def goal_of(tiles: Tiles) -> int:
    """The next tile to reach."""
    return 2 * max(tiles)


def is_cornered(tiles: Tiles) -> bool:
    """True if the largest tile is in a corner."""
    size = size_of(tiles)
    return max(tiles) in (tiles[0], tiles[size - 1], tiles[-size], tiles[-1])


def neighbours_in(tiles: Tiles) -> list[tuple[int, int]]:
    """Each two tiles that are side by side."""
    lines = lines_toward(len(tiles), Move.LEFT) + lines_toward(len(tiles), Move.UP)
    return [two for line in lines for two in pairwise(tiles[cell] for cell in line) if all(two)]


def pairs_in(tiles: Tiles) -> list[int]:
    """The tile of each two equal ones that are side by side."""
    return [tile for tile, other in neighbours_in(tiles) if tile == other]


class Outcome:
    """Each fact is worked out when it is first asked for."""

    def __init__(self, before: Tiles, move: Move) -> None:
        self.before, self.move = before, move
        self._cells = slide_cells(cells_of(before), move)
        self.after = tiles_of(self._cells)
        """The board after the slide, before the new tile."""
        self.empty_cells = self._cells.count(EMPTY)

    @property
    def makes_goal(self) -> bool:
        return goal_of(self.before) in self.after

    @property
    def uncorners(self) -> bool:
        """True if it takes a largest tile that is worth keeping in a corner out of one."""
        was_cornered = is_cornered(self.before) and max(self.before) >= SMALLEST_FOR_A_CORNER
        return was_cornered and not is_cornered(self.after)

    @property
    def risk(self) -> float:
        """The chance that the new tile ends the game."""
        return self.replies.get((), 0.0) if self.empty_cells == 1 else 0.0

    @cached_property
    def replies(self) -> dict[tuple[Move, ...], float]:
        """Each set of legal moves that the new tile can leave, and its chance."""
        cells = self._cells
        found: dict[tuple[Move, ...], float] = {}
        for cell in (cell for cell, exponent in enumerate(cells) if not exponent):
            for exponent, chance in SPAWN_CHANCES.items():
                moves = legal_moves(cells[:cell] + bytes([exponent]) + cells[cell + 1 :])
                found[moves] = found.get(moves, 0) + chance / self.empty_cells
        return found

    @cached_property
    def merged(self) -> set[int]:
        """The tiles of which two merge."""
        arrivals = Counter(target for _, target in journeys(self.before, self.move))
        return {self.after[cell] // 2 for cell, count in arrivals.items() if count > 1}

    @cached_property
    def moved(self) -> set[int]:
        """The tiles of which one changes its cell."""
        trips = journeys(self.before, self.move)
        return {self.before[source] for source, target in trips if source != target}

    @cached_property
    def pairs(self) -> list[int]:
        return pairs_in(self.after)

    @cached_property
    def chained(self) -> set[int]:
        """The tiles that end up next to one of half their value."""
        return {max(two) for two in neighbours_in(self.after) if max(two) == 2 * min(two)}
