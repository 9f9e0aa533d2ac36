"""The goal of an exercise: whether a board meets it, and which moves keep it in reach."""

from collections import Counter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tui_games.core.moves import DIRECTIONS, Move
from tui_games.twenty48.board import Tiles, cells_of, exponent_of, legal_moves, size_of, slide
from tui_games.twenty48.coach.advice import JUDGED_SIZES
from tui_games.twenty48.coach.batch import Boards, Values, distinct, slide_all, spawn_all
from tui_games.twenty48.coach.contrasts import LIKELY
from tui_games.twenty48.coach.home import HOMES, Home
from tui_games.twenty48.coach.outcome import Outcome
from tui_games.twenty48.coach.worth import DEPTHS


class Goal(NamedTuple):
    """One thing to do within `moves`. If nothing is named, it is to last that long."""

    moves: int
    make: Tiles = ()
    """The largest tiles, anywhere on the board and largest first. Anything greater will do."""
    chain: Tiles = ()
    """The same, but in order from the home corner."""
    lock: bool = False
    """Fill the home row, with no pair in it."""
    room: int = 0
    """Have this many empty cells."""
    answers: str = ""
    """Start with one of these moves."""
    keep_corner: bool = False
    """The try is lost once the largest tile is out of the home corner."""
    avoid_forced: bool = False
    """The try is lost by risking a forced move, even if the new tile does not force one."""
    home: Home = HOMES[0]

    def is_met(self, tiles: Tiles, left: int) -> bool:
        """`left` is the number of moves that remain, here and below."""
        return bool(self._are_met(_batch(tiles), left)[0])

    def is_out_of_corner(self, tiles: Tiles) -> bool:
        return self.keep_corner and tiles[self.home.corner(len(tiles))] < max(tiles)

    def risky_moves(self, tiles: Tiles) -> list[Move]:
        """The moves that lose the try by risking a forced move, when some other move does not."""
        moves = legal_moves(cells_of(tiles)) if self.avoid_forced else ()
        outcomes = [Outcome(tiles, move, self.home) for move in moves]
        risky = [each.move for each in outcomes if each.forced >= LIKELY]
        has_safe_move = any(each.is_home and each.move not in risky for each in outcomes)
        return risky if has_safe_move else []

    def winning_moves(self, tiles: Tiles, left: int) -> list[Move]:
        """The moves that meet the goal at once, whatever tile appears."""
        chances = self._search(_batch(tiles), left, depth=1, undecided=0)[:, 0]
        return [move for move, chance in zip(DIRECTIONS, chances, strict=True) if chance > 0.999]

    def chances(self, tiles: Tiles, left: int) -> dict[Move, float]:
        """For each legal move, the chance that the try is not lost within the next few moves."""
        size, risky = size_of(tiles), self.risky_moves(tiles)
        depth = DEPTHS[size] if size in JUDGED_SIZES else 1
        if left > depth and not self.keep_corner:
            depth = 1  # Only a full board could lose the try so soon, and the coach sees that.
        found = self._search(_batch(tiles), left, depth, undecided=1)[:, 0].tolist()
        chances = {move: found[DIRECTIONS.index(move)] for move in legal_moves(cells_of(tiles))}
        for move in chances:
            if move in risky or self._is_too_far(slide(tiles, move)[0], left - 1):
                chances[move] = 0
        return chances

    def _are_met(self, boards: Boards, left: int) -> NDArray[np.bool_]:
        if self.make:
            return _are_at_least(np.sort(boards, axis=0)[::-1], self.make)
        if self.chain:
            return _are_at_least(boards[self.home.snake(len(boards))], self.chain)
        if self.lock:
            row = boards[self.home.rows(len(boards))[0]]
            return np.asarray(row.all(axis=0) & (row[1:] != row[:-1]).all(axis=0))
        if self.room:
            return np.asarray((boards == 0).sum(axis=0) >= self.room)
        return np.full(boards.shape[1], left == 0)

    def _search(self, boards: Boards, left: int, depth: int, undecided: float) -> Values:
        """Return the chance of the goal as [move, board], by expectimax over `depth` moves.

        A try that is neither won nor lost by then has the chance `undecided`.
        """
        slid, points = slide_all(boards)
        legal = np.flatnonzero((slid != boards[:, None]).any(axis=0))
        chances = np.zeros(points.size)
        if len(legal):
            afterstates, places = distinct(slid.reshape(len(boards), -1), among=legal)
            results, parents, shares = spawn_all(afterstates)
            later = np.full(len(parents), undecided if left > 1 else 0.0)
            if left > 1 and depth > 1:
                later = self._search(results, left - 1, depth - 1, undecided).max(axis=0)
            values = np.where(self._are_met(results, left - 1), 1, later)
            if self.keep_corner:
                values *= results[self.home.corner(len(boards))] == results.max(axis=0)
            chances[legal] = np.bincount(parents, weights=shares * values)[places]
        return chances.reshape(points.shape)

    def _is_too_far(self, afterstate: Tiles, left: int) -> bool:
        """True if the wanted tiles would not be made in time even if every pair always merged."""
        counts, wanted = Counter(filter(None, afterstate)), self.make or self.chain
        for _ in range(left + 1):
            counts.update((2, 4))
            if tuple(sorted(counts.elements(), reverse=True)) >= wanted:
                return False
            merged = Counter({2 * tile: count // 2 for tile, count in counts.items()})
            counts = merged + Counter({tile: count % 2 for tile, count in counts.items()})
        return True


def _batch(tiles: Tiles) -> Boards:
    return np.frombuffer(cells_of(tiles), np.uint8)[:, None]


def _are_at_least(boards: Boards, tiles: Tiles) -> NDArray[np.bool_]:
    """Compare each board's first cells with `tiles`, as tuples are compared."""
    at_least = np.full(boards.shape[1], True)
    for cells, tile in reversed(list(zip(boards, map(exponent_of, tiles), strict=False))):
        at_least = (cells > tile) | ((cells == tile) & at_least)
    return at_least
