"""Model players of 2048, which play many games at once. They are programs, not people.

Boards come in batches: numpy arrays of exponents, indexed as [cell, board]. An afterstate is a
board after a move, before its new tile appears.
"""

from collections.abc import Callable, Iterator
from math import isqrt
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from tui_games.core.moves import DIRECTIONS, Move
from tui_games.twenty48.board import FOUR_ONE_IN, Tiles, tiles_of
from tui_games.twenty48.coach.batch import Boards, Indexes, Values, slide_all
from tui_games.twenty48.coach.engine import Heuristic
from tui_games.twenty48.coach.plan import homes_of
from tui_games.twenty48.coach.search import move_values
from tui_games.twenty48.coach.worth import move_worths

Taste = Callable[[Boards], Values]
"""How much a player likes each move, as [move, board]."""
Advice = Callable[[int, Boards], Indexes | None]
"""Given the turn's number and the boards, it returns the moves to make, or None to say nothing."""
KEY_ORDER = (Move.UP, Move.RIGHT, Move.LEFT, Move.DOWN)
"""From the least liked key to the most."""
PAIR_WORTH = 2
EMPTY_WORTH = 16
TIE_BREAK = 1e-9
"""So little luck is added to each liking that it only breaks ties."""
NO_GOAL = 255
"""An exponent that no tile reaches."""


class Player(NamedTuple):
    taste: Taste
    slip: float
    """How often it makes a random legal move instead."""


class Turn(NamedTuple):
    """One move in each of the games that are still going."""

    games: Indexes
    """The numbers of those games."""
    boards: Boards
    moves: Indexes
    """Each move as its index in `DIRECTIONS`."""
    after: Boards
    """The boards after the moves, before their new tiles."""
    points: NDArray[np.uint32]


def _key_order(boards: Boards) -> Values:
    """Like each key as much on any board: down most, then left."""
    _, board_count = boards.shape
    likings = np.zeros((len(DIRECTIONS), board_count))
    for row, move in enumerate(DIRECTIONS):
        likings[row] = KEY_ORDER.index(move)
    return likings


def _most_merges(boards: Boards) -> Values:
    """Like each move by the number of cells that it leaves empty."""
    slid, _ = slide_all(boards)  # [cell, move, board]
    return (slid == 0).sum(axis=0)


def _tidiness(depth: int) -> Taste:
    """Return a taste for tidy boards, which looks `depth` moves ahead."""
    return lambda boards: move_values(boards, depth, Heuristic())


def _corner(boards: Boards) -> Values:
    """Like a move that leaves large tiles near the bottom right, equal neighbours, and room."""
    size = isqrt(len(boards))
    slid, _ = slide_all(boards)
    # Both of these are [row, column, move, board].
    exponents = slid.reshape(size, size, len(DIRECTIONS), -1)
    tiles = np.where(exponents > 0, np.exp2(exponents, dtype=np.float32), 0)
    # A cell's nearness to the corner is its row plus its column. Each tile is multiplied by it.
    nearness = np.add.outer(np.arange(size), np.arange(size))
    in_corner = np.einsum("rc,rcmb->mb", nearness, tiles)
    # Each pair of equal neighbours counts for the value of one of its tiles.
    equals_above = exponents[1:] == exponents[:-1]
    equals_left = exponents[:, 1:] == exponents[:, :-1]
    pairs = (tiles[1:] * equals_above).sum(axis=(0, 1))
    pairs += (tiles[:, 1:] * equals_left).sum(axis=(0, 1))
    empty_cells = (exponents == 0).sum(axis=(0, 1))
    return in_corner + PAIR_WORTH * pairs + EMPTY_WORTH * empty_cells


def _coach_taste(boards: Boards) -> Values:
    """Like each move as much as the coach does, looking one move ahead."""
    return move_worths(boards, homes_of(boards), depth=1)


MODEL_PLAYER = Player(_coach_taste, slip=0.02)
"""The player whose chances the coach gives."""
STYLES = {
    "random": Player(_key_order, slip=1),
    "two keys": Player(_key_order, slip=0.05),
    "greedy": Player(_most_merges, slip=0),
    "tidy": Player(_tidiness(depth=1), slip=0.03),
    "novice": Player(_corner, slip=0.03),
    "careful": Player(_tidiness(depth=2), slip=0.01),
}
TRAINING_STYLES = ("two keys", "tidy")
"""Training sees boards of these, and of random keys. The others are kept for measuring."""


def openings(size: int, count: int, chance: Generator) -> Boards:
    """Return afterstates with one tile, so that play begins on boards with two."""
    empty_boards = np.zeros((size**2, count), np.uint8)
    return _with_new_tiles(empty_boards, chance)


def play(
    player: Player,
    afterstates: Boards,
    chance: Generator,
    goal: int = NO_GOAL,
    advice: Advice | None = None,
) -> Iterator[Turn]:
    """Play on from each afterstate, until it is lost or has the tile whose exponent is `goal`."""
    _, game_count = afterstates.shape
    games = np.arange(game_count)
    turn_number = 0
    while True:
        turn_number += 1
        boards = _with_new_tiles(afterstates, chance)
        slid, points = slide_all(boards)  # [cell, move, board] and [move, board]
        is_legal = (slid != boards[:, None]).any(axis=0)  # [move, board]
        can_move = is_legal.any(axis=0)
        is_short_of_goal = boards.max(axis=0) < goal
        going = np.flatnonzero(can_move & is_short_of_goal)
        if len(going) == 0:
            return
        games = games[going]
        boards = boards.take(going, axis=1)
        moves = None
        if advice is not None:
            moves = advice(turn_number, boards)
        if moves is None:
            moves = _chosen_moves(player, boards, is_legal[:, going], chance)
        afterstates = np.ascontiguousarray(slid[:, moves, going])
        yield Turn(games, boards, moves, afterstates, points[moves, going])


def as_tiles(boards: Boards) -> list[Tiles]:
    """Return each board of a batch as a tuple of tiles."""
    return [tiles_of(board.tobytes()) for board in boards.T]


def _chosen_moves(
    player: Player, boards: Boards, is_legal: NDArray[np.bool_], chance: Generator
) -> Indexes:
    """Return, for each board, the legal move that the player likes most, or any if it slips."""
    _, board_count = boards.shape
    luck = chance.random((len(DIRECTIONS), board_count))
    slips = chance.random(board_count) < player.slip
    tastes = player.taste(boards) + luck * TIE_BREAK
    likings = np.where(slips, luck, tastes)  # [move, board]
    likings[~is_legal] = -np.inf
    return likings.argmax(axis=0)


def _with_new_tiles(afterstates: Boards, chance: Generator) -> Boards:
    """Return the boards with a new tile on each."""
    _, board_count = afterstates.shape
    # Each empty cell draws a number of at least 1, the others get 0, and the highest gets the tile.
    draws = 1 + chance.random(afterstates.shape, np.float32)
    draws[afterstates != 0] = 0
    cells = draws.argmax(axis=0)
    is_four = chance.integers(FOUR_ONE_IN, size=board_count) == 0
    boards = afterstates.copy()
    boards[cells, np.arange(board_count)] = np.where(is_four, 2, 1)
    return boards
