"""What a move does to a board: plain facts, with no judgement in them.

Cells are numbered row by row. The player sees the board before the move, so `sources` and
`landings` tell where each tile comes from and goes to. The home corner is where the largest tile
belongs.

A line is a series of moves, written as letters such as "DLL". A sure line is a series of moves that
doubles the largest tile, whatever new tiles appear.
"""

from collections import defaultdict
from functools import cached_property, lru_cache

from tui_games.core.moves import Move
from tui_games.twenty48.board import (
    Cells,
    Tiles,
    cells_of,
    journeys,
    legal_moves,
    lines_toward,
    slide,
    slide_cells,
    tiles_of,
    with_new_tile,
)
from tui_games.twenty48.coach.home import Home, opposite
from tui_games.twenty48.coach.neighbours import Border, pairs_in
from tui_games.twenty48.coach.sure import Build, best_build, keeps_corner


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
    def merge_cells(self) -> list[int]:
        """The cells on which two tiles merge."""
        merge_cells = set()
        for start, end in self.landings.items():
            if self.after[end] > self.before[start]:
                merge_cells.add(end)
        return sorted(merge_cells)

    @cached_property
    def merged_sizes(self) -> set[int]:
        """The sizes of the tiles that merge, such as {2, 16} if two 2s and two 16s do."""
        return {self.after[cell] // 2 for cell in self.merge_cells}

    @cached_property
    def pairs(self) -> list[Border]:
        """Each two cells that end up side by side with equal tiles."""
        return pairs_in(self.after)

    @cached_property
    def mergeable_sizes(self) -> set[int]:
        """The sizes of the tiles that the next move could merge, if no new tile came between."""
        # Right would merge the same sizes as left, and down the same as up.
        across = Outcome(self.after, Move.LEFT, self.home)
        upright = Outcome(self.after, Move.UP, self.home)
        return across.merged_sizes | upright.merged_sizes

    def merge_ahead_of(self, cell: int) -> int | None:
        """Return the cell of the merge that makes room for the tile on `cell` to slide.

        Return None if no tiles merge ahead of that tile, or if it has a gap to slide into anyway.
        """
        [line] = [line for line in lines_toward(len(self.before), self.move) if cell in line]
        ahead = line[: line.index(cell)]  # The cells between the tile and the wall.
        has_gap_ahead = any(self.before[other] == 0 for other in ahead)
        if self.before[cell] == 0 or has_gap_ahead:
            return None
        for end in self.merge_cells:
            both_tiles_are_ahead = set(self.sources(end)).issubset(ahead)
            if both_tiles_are_ahead:
                return end
        return None

    @property
    def leaves_a_lasting_gap(self) -> bool:
        """True if a cell is still free once the new tile has taken one."""
        return self.empty_cells > 1

    @property
    def shown_line(self) -> str:
        """The sure line to show the player, or "".

        A line of several moves is shown only if it keeps the largest tile in a corner. Otherwise
        the coach might criticise the player for following its later moves.
        """
        if len(self.line) > 1 and not keeps_corner(self.before, self.line):
            return ""
        return self.line

    @cached_property
    def build(self) -> Build:
        """The largest tile that the next few moves can surely make, and the moves that make it.

        The moves after this one never go away from the wall of the large tiles.
        """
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
        return _risk_after(self._cells, new_tiles=moves)  # Each move brings one new tile.

    @property
    def forced_chance(self) -> float:
        """The chance of being left only moves that take the largest tile from the home corner."""
        return sum(self.forced_moves.values())

    @cached_property
    def forced_moves(self) -> dict[tuple[Move, ...], float]:
        """The ways in which a new tile can leave only moves that give up the home corner.

        Each key is the legal moves that are left, and its value is the chance of that.
        """
        if not self.is_home:
            return {}
        largest = max(self._cells)
        chances: dict[tuple[Move, ...], float] = {}
        for cells, chance in with_new_tile(self._cells):
            moves = legal_moves(cells)
            # The corner tile is larger than `largest` if the next move merges into it.
            can_stay = any(slide_cells(cells, move)[self.corner] >= largest for move in moves)
            if moves and not can_stay:
                chances[moves] = chances.get(moves, 0) + chance
        return chances


@lru_cache(maxsize=4096)
def _risk_after(slid: Cells, new_tiles: int) -> float:
    """Return the chance that one of the next `new_tiles` tiles ends the game, with safest play.

    `slid` is a board that has just slid, and is waiting for the first of those tiles.
    """
    # Each new tile fills a cell. The game is safe if a cell is sure to be left over, or if the
    # new tiles would only just fill the board and a pair can be merged to free a cell.
    spare_cells = slid.count(0) - new_tiles
    if spare_cells > 0 or (spare_cells == 0 and pairs_in(slid)):
        return 0.0
    # Average over where the first new tile appears. Each of the others needs one more move.
    return sum(chance * _least_risk(cells, new_tiles - 1) for cells, chance in with_new_tile(slid))


def _least_risk(cells: Cells, moves: int) -> float:
    """Return the least chance of losing within so many moves. On a lost board it is 1."""
    slides = [slide_cells(cells, move) for move in legal_moves(cells)]
    slides.sort(key=lambda slid: slid.count(0), reverse=True)  # The roomiest is usually safe.
    least = 1.0
    for slid in slides:
        least = min(least, _risk_after(slid, moves))
        if least == 0:
            break
    return least


def goal_of(tiles: Tiles) -> int:
    """Return the next tile to reach, which is twice the largest on the board."""
    return 2 * max(tiles)


def parts_of(tile: int, tiles: Tiles, line: str) -> tuple[int, ...]:
    """Return the cells, on the board `tiles`, of all the tiles that end up merged into `tile`.

    `line` is the moves to play, and its last move must make `tile`. New tiles are left out.
    """
    *earlier_moves, last_move = [Move(letter) for letter in line]
    # For the tile now on each cell, the starting cells of all the tiles that were merged into it.
    origins = {cell: [cell] for cell in range(len(tiles))}
    for move in earlier_moves:
        moved_origins: dict[int, list[int]] = defaultdict(list)
        for start, end in journeys(tiles, move):
            moved_origins[end] += origins[start]
        origins = moved_origins
        tiles, _ = slide(tiles, move)
    after, _ = slide(tiles, last_move)
    halves = []  # The cells of the tiles that the last move merges into `tile`.
    for start, end in journeys(tiles, last_move):
        if after[end] == tile and tiles[start] < tile:
            halves.append(start)
    # Two tiles that merge are listed together. If there are several such merges, use the first.
    first, second = halves[:2]
    return tuple(sorted(origins[first] + origins[second]))
