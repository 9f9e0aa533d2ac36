"""Model players of 2048, which play many games at once. They are programs, not people.

Boards come in batches: numpy arrays of exponents, indexed as [cell, board]. An afterstate is a
board after a move, before its new tile appears. An exponent of 3 is the tile 8, and 0 is an empty
cell. A player's taste is a function that scores each move, and those scores are called likings.
`chance` is the random number generator.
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
"""Takes the turn's number and the boards. Returns the moves to make, or None to give no advice."""
KEY_ORDER = (Move.UP, Move.RIGHT, Move.LEFT, Move.DOWN)
"""From the least liked key to the most."""
PAIR_WORTH = 2
EMPTY_WORTH = 16
"""How much the corner taste adds for pairs of equal neighbours, and for each empty cell."""
TIE_BREAK = 1e-9
"""Scales the random number that is added to each liking, so that it only breaks ties."""
NO_GOAL = 255
"""An exponent that no tile reaches."""


class Player(NamedTuple):
    taste: Taste
    slip: float
    """The chance, on each turn, that the player ignores its taste and makes a random legal move."""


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


def _key_order_taste(boards: Boards) -> Values:
    """Score each move by its place in `KEY_ORDER`, whatever the board: down most, then left."""
    _, board_count = boards.shape
    likings = np.zeros((len(DIRECTIONS), board_count))
    for row, move in enumerate(DIRECTIONS):
        likings[row] = KEY_ORDER.index(move)
    return likings


def _merging_taste(boards: Boards) -> Values:
    """Score each move by the number of cells that it leaves empty."""
    slid, _ = slide_all(boards)  # [cell, move, board]
    return (slid == 0).sum(axis=0)


def _tidy_taste(depth: int) -> Taste:
    """Return a taste for tidy boards, which looks `depth` moves ahead."""
    return lambda boards: move_values(boards, depth, Heuristic())


def _corner_taste(boards: Boards) -> Values:
    """Favour moves that leave large tiles at the bottom right, equal neighbours and empty cells."""
    size = isqrt(len(boards))
    slid, _ = slide_all(boards)
    # Both of these are [row, column, move, board].
    exponents = slid.reshape(size, size, len(DIRECTIONS), -1)
    tiles = np.where(exponents > 0, np.exp2(exponents, dtype=np.float32), 0)
    # A cell's nearness to the bottom right corner is its row plus its column.
    nearness = np.add.outer(np.arange(size), np.arange(size))
    # Multiply each tile by its cell's nearness, and add up over the rows and columns.
    nearness_score = np.einsum("rc,rcmb->mb", nearness, tiles)
    # Each pair of equal neighbours counts for the value of one of its tiles.
    equals_above = exponents[1:] == exponents[:-1]
    equals_left = exponents[:, 1:] == exponents[:, :-1]
    pairs = (tiles[1:] * equals_above).sum(axis=(0, 1))
    pairs += (tiles[:, 1:] * equals_left).sum(axis=(0, 1))
    empty_cells = (exponents == 0).sum(axis=(0, 1))
    return nearness_score + PAIR_WORTH * pairs + EMPTY_WORTH * empty_cells


def _coach_taste(boards: Boards) -> Values:
    """Score each move as the coach does, but looking only one move ahead."""
    return move_worths(boards, homes_of(boards), depth=1)


MODEL_PLAYER = Player(_coach_taste, slip=0.02)
"""When the coach gives the chance of making the next tile, it means this player's chance."""
STYLES = {
    "random": Player(_key_order_taste, slip=1),
    "two keys": Player(_key_order_taste, slip=0.05),
    "greedy": Player(_merging_taste, slip=0),
    "tidy": Player(_tidy_taste(depth=1), slip=0.03),
    "novice": Player(_corner_taste, slip=0.03),
    "careful": Player(_tidy_taste(depth=2), slip=0.01),
}
TRAINING_STYLES = ("two keys", "tidy")
"""The styles whose boards are used in training. The others are kept for measuring."""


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
    """Play a game from each afterstate, all side by side, and yield each turn.

    A game stops when it is lost, or when it has the tile whose exponent is `goal`. On a turn for
    which `advice` returns moves, those moves are made instead of the player's own.
    """
    _, game_count = afterstates.shape
    games = np.arange(game_count)
    turn_number = 0
    while True:
        turn_number += 1
        boards = _with_new_tiles(afterstates, chance)
        slid, points = slide_all(boards)  # [cell, move, board] and [move, board]
        # A move is legal if it changes any cell.
        is_legal = (slid != boards[:, None]).any(axis=0)  # [move, board]
        can_move = is_legal.any(axis=0)
        is_short_of_goal = boards.max(axis=0) < goal
        still_playing = np.flatnonzero(can_move & is_short_of_goal)
        if len(still_playing) == 0:
            return
        games = games[still_playing]
        boards = boards.take(still_playing, axis=1)
        moves = None
        if advice is not None:
            moves = advice(turn_number, boards)
        if moves is None:
            moves = _chosen_moves(player, boards, is_legal[:, still_playing], chance)
        afterstates = np.ascontiguousarray(slid[:, moves, still_playing])
        yield Turn(games, boards, moves, afterstates, points[moves, still_playing])


def as_tiles(boards: Boards) -> list[Tiles]:
    """Return each board of a batch as a tuple of tiles."""
    return [tiles_of(board.tobytes()) for board in boards.T]


def _chosen_moves(
    player: Player, boards: Boards, is_legal: NDArray[np.bool_], chance: Generator
) -> Indexes:
    """Return each board's best-liked legal move, or a random legal move where the player slips."""
    _, board_count = boards.shape
    random_scores = chance.random((len(DIRECTIONS), board_count))
    slips = chance.random(board_count) < player.slip
    tastes = player.taste(boards) + random_scores * TIE_BREAK
    likings = np.where(slips, random_scores, tastes)  # [move, board]
    likings[~is_legal] = -np.inf
    return likings.argmax(axis=0)


def _with_new_tiles(afterstates: Boards, chance: Generator) -> Boards:
    """Return the boards with a new tile on each."""
    _, board_count = afterstates.shape
    # To pick an empty cell on every board at once, give each empty cell a random number from 1 to 2
    # and each full cell 0. The cell with the highest number gets the tile.
    draws = 1 + chance.random(afterstates.shape, np.float32)
    draws[afterstates != 0] = 0
    cells = draws.argmax(axis=0)
    is_four = chance.integers(FOUR_ONE_IN, size=board_count) == 0
    boards = afterstates.copy()
    boards[cells, np.arange(board_count)] = np.where(is_four, 2, 1)  # The exponents of 4 and 2.
    return boards
