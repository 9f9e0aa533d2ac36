"""The goal of an exercise: whether a board meets it, and which moves keep it in reach.

The search works on batches of boards: numpy arrays of exponents, indexed as [cell, board].

A try is one attempt at an exercise. The home corner is where the largest tile belongs, and the home
row is the row or column of large tiles that starts there. An afterstate is a board after a slide
and before the new tile.
"""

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

CERTAIN = 0.999
"""A chance above this counts as 1, to allow for errors of rounding."""


class Goal(NamedTuple):
    """One thing to do within `moves` moves.

    One of `make`, `chain`, `lock`, `room` and `answers` says what to do. If none of them is set,
    the goal is to survive for that many moves.
    """

    moves: int
    make: Tiles = ()
    """Have these as the largest tiles, largest first, anywhere. Greater ones will do too."""
    chain: Tiles = ()
    """Have these tiles in order from the home corner. Greater ones will do too."""
    lock: bool = False
    """Fill the home row, with no pair in it."""
    room: int = 0
    """Have this many empty cells."""
    answers: str = ""
    """Start with one of these moves."""
    keep_corner: bool = False
    """The try is lost once the largest tile is out of the home corner."""
    avoid_forced: bool = False
    """A move that risks being forced out of the corner loses the try, even if the new tile turns
    out to be harmless."""
    home: Home = HOMES[0]

    def is_met(self, tiles: Tiles, moves_left: int) -> bool:
        [is_met] = self._are_met(_batch_of_one(tiles), moves_left)
        return bool(is_met)

    def is_out_of_corner(self, tiles: Tiles) -> bool:
        """True if the largest tile must stay in the home corner, and is not there."""
        if not self.keep_corner:
            return False
        corner = self.home.corner(len(tiles))
        return tiles[corner] < max(tiles)

    def risky_moves(self, tiles: Tiles) -> list[Move]:
        """Return the moves that lose the try by risking being forced out of the corner.

        If no move is safe, return no moves: a player who has no safe choice is not blamed.
        """
        if not self.avoid_forced:
            return []
        risky = []
        has_safe_move = False
        for move in legal_moves(cells_of(tiles)):
            outcome = Outcome(tiles, move, self.home)
            if outcome.forced_chance >= LIKELY:
                risky.append(move)
            elif outcome.is_home:
                has_safe_move = True
        return risky if has_safe_move else []

    def winning_moves(self, tiles: Tiles, moves_left: int) -> list[Move]:
        """Return the moves that meet the goal at once, whatever tile appears."""
        # With `undecided=0`, a try that is not won after this one move counts as lost.
        chances = self._search_one(tiles, moves_left, depth=1, undecided=0)
        return [move for move in DIRECTIONS if chances[move] > CERTAIN]

    def chances(self, tiles: Tiles, moves_left: int) -> dict[Move, float]:
        """Return, for each legal move, the chance of not losing the try in the next few moves."""
        size = size_of(tiles)
        depth = DEPTHS[size] if size in JUDGED_SIZES else 1
        if moves_left > depth and not self.keep_corner:
            # The moves will not run out within the search, and there is no corner to keep. Only a
            # full board could lose the try, and the coach's own opinion already allows for that.
            depth = 1
        # With `undecided=1`, a try that is still going when the search ends counts as a success.
        searched = self._search_one(tiles, moves_left, depth, undecided=1)
        risky = self.risky_moves(tiles)
        chances: dict[Move, float] = {}
        for move in legal_moves(cells_of(tiles)):
            slid, _ = slide(tiles, move)
            if move in risky or self._is_out_of_reach(slid, moves_left - 1):
                chances[move] = 0
            else:
                chances[move] = searched[move]
        return chances

    def _are_met(self, boards: Boards, moves_left: int) -> NDArray[np.bool_]:
        """Return, for each board of a batch indexed as [cell, board], whether it meets the goal."""
        cell_count, board_count = boards.shape
        if self.make:
            largest_first = np.sort(boards, axis=0)[::-1]
            return _are_at_least(largest_first, self.make)
        if self.chain:
            from_the_corner = boards[self.home.snake(cell_count)]
            return _are_at_least(from_the_corner, self.chain)
        if self.lock:
            home_row = boards[self.home.rows(cell_count)[0]]
            is_full = home_row.all(axis=0)
            has_no_pair = (home_row[1:] != home_row[:-1]).all(axis=0)
            return np.asarray(is_full & has_no_pair)
        if self.room:
            empty_cells = (boards == 0).sum(axis=0)
            return np.asarray(empty_cells >= self.room)
        # The goal is only to survive.
        return np.full(board_count, moves_left == 0)

    def _search_one(
        self, tiles: Tiles, moves_left: int, depth: int, undecided: float
    ) -> dict[Move, float]:
        """Run `_search` on one board, and return the chance of the goal after each move."""
        chances = self._search(_batch_of_one(tiles), moves_left, depth, undecided)
        return dict(zip(DIRECTIONS, chances.ravel().tolist(), strict=True))

    def _search(self, boards: Boards, moves_left: int, depth: int, undecided: float) -> Values:
        """Return the chance of the goal as [move, board], looking `depth` moves ahead.

        This is expectimax: the player makes the best move, and the new tiles are averaged over.
        A try that is neither won nor lost by then has the chance `undecided`.
        """
        cell_count, board_count = boards.shape
        slid, _ = slide_all(boards)  # [cell, move, board]
        is_legal = (slid != boards[:, None]).any(axis=0)  # [move, board]
        chances = np.zeros((len(DIRECTIONS), board_count))
        if not is_legal.any():
            return chances
        legal = np.flatnonzero(is_legal)
        # Repeated afterstates are dropped. `places` has each legal move's index among those kept.
        afterstates, places = distinct(slid.reshape(cell_count, -1), among=legal)
        spawns = spawn_all(afterstates)
        spawn_values = self._chances_from_boards(
            spawns.boards, moves_left - 1, depth - 1, undecided
        )
        # For each afterstate, add up the values of its new tiles, weighted by their chances.
        afterstate_values = np.bincount(spawns.parents, weights=spawns.chances * spawn_values)
        chances[is_legal] = afterstate_values[places]
        return chances

    def _chances_from_boards(
        self, boards: Boards, moves_left: int, depth: int, undecided: float
    ) -> Values:
        """Return the chance of the goal from each board, on which a new tile has just appeared.

        The search looks `depth` more moves ahead. A try that is neither won nor lost by then has
        the chance `undecided`.
        """
        cell_count, board_count = boards.shape
        # `if_not_met` is each board's chance, supposing that it does not meet the goal already.
        if moves_left <= 0:
            if_not_met = np.zeros(board_count)
        elif depth <= 0:
            if_not_met = np.full(board_count, undecided)
        else:
            if_not_met = self._search(boards, moves_left, depth, undecided).max(axis=0)
        values = np.where(self._are_met(boards, moves_left), 1, if_not_met)
        if self.keep_corner:
            corner_tiles = boards[self.home.corner(cell_count)]
            has_left_corner = corner_tiles != boards.max(axis=0)
            values[has_left_corner] = 0
        return values

    def _is_out_of_reach(self, slid: Tiles, moves_left: int) -> bool:
        """True if the wanted tiles cannot be made in time, even with more luck than is possible.

        `slid` is the board after a move, before its new tile. The test supposes that every move
        merges every pair, wherever its tiles are, and that both a 2 and a 4 appear after each move.
        """
        # A goal that asks for no tiles has an empty tuple here, which any board satisfies.
        wanted = self.make if self.make else self.chain
        counts = Counter(tile for tile in slid if tile)
        for _ in range(moves_left + 1):  # The board as it is, and then after each move.
            counts.update((2, 4))  # Add one 2 and one 4.
            largest_first = tuple(sorted(counts.elements(), reverse=True))
            if largest_first >= wanted:  # As tuples: the first tile that differs decides.
                return False
            counts = _with_pairs_merged(counts)
        return True


def _with_pairs_merged(counts: Counter[int]) -> Counter[int]:
    """Given how many there are of each tile, return how many there are once every pair merges."""
    merged = Counter[int]()
    for tile, count in counts.items():
        pairs, left_over = divmod(count, 2)
        merged[2 * tile] += pairs
        merged[tile] += left_over
    return +merged  # The plus drops the tiles of which there are none.


def _batch_of_one(tiles: Tiles) -> Boards:
    """Return a batch, indexed as [cell, board], that holds just this board."""
    exponents = np.frombuffer(cells_of(tiles), np.uint8)
    return exponents.reshape(-1, 1)


def _are_at_least(boards: Boards, wanted: Tiles) -> NDArray[np.bool_]:
    """Return, for each board, whether its first cells hold the `wanted` tiles or better.

    They are compared as tuples are: the first cell that differs decides.
    """
    cell_count, board_count = boards.shape
    at_least = np.full(board_count, True)
    # Going from the last cell to the first lets an earlier cell overrule the later ones.
    for cell in reversed(range(min(len(wanted), cell_count))):
        exponent = exponent_of(wanted[cell])
        is_greater = boards[cell] > exponent
        is_equal = boards[cell] == exponent
        at_least = is_greater | (is_equal & at_least)
    return at_least
