"""Model players of 2048, which play many games at once. They are programs, not people."""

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
KEY_ORDER = (Move.UP, Move.RIGHT, Move.LEFT, Move.DOWN)
"""From the least liked key to the most."""
PAIR_WORTH, EMPTY_WORTH = 2, 16


class Player(NamedTuple):
    taste: Taste
    slip: float
    """How often it makes a random legal move instead."""


class Turn(NamedTuple):
    """One move in each of the games that are still going."""

    games: Indexes
    boards: Boards
    moves: Indexes
    after: Boards
    points: NDArray[np.uint32]


def _key_order(boards: Boards) -> Values:
    return np.array([[KEY_ORDER.index(move)] for move in DIRECTIONS]) + np.zeros(boards.shape[1])


def _most_merges(boards: Boards) -> Values:
    return (slide_all(boards)[0] == 0).sum(axis=0)


def _tidiness(depth: int) -> Taste:
    return lambda boards: move_values(boards, depth, Heuristic())


def _corner(boards: Boards) -> Values:
    """Large tiles toward one corner, and equal neighbours, one move ahead."""
    size = isqrt(len(boards))
    slid = slide_all(boards)[0].reshape(size, size, len(DIRECTIONS), -1)
    tiles = np.exp2(slid, dtype=np.float32) * (slid > 0)
    nearness = np.add.outer(np.arange(size), np.arange(size))
    pairs = (tiles[1:] * (slid[1:] == slid[:-1])).sum(axis=(0, 1))
    pairs += (tiles[:, 1:] * (slid[:, 1:] == slid[:, :-1])).sum(axis=(0, 1))
    empty = (slid == 0).sum(axis=(0, 1))
    return np.einsum("rc,rcmb->mb", nearness, tiles) + PAIR_WORTH * pairs + EMPTY_WORTH * empty


MODEL_PLAYER = Player(lambda boards: move_worths(boards, homes_of(boards), depth=1), slip=0.02)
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
    """Afterstates with one tile, so that play begins on boards with two."""
    return _with_new_tiles(np.zeros((size**2, count), np.uint8), chance)


def play(
    player: Player,
    afterstates: Boards,
    chance: Generator,
    goals: Indexes | int = 255,
    advice: Callable[[int, Boards], Indexes | None] = lambda turn, boards: None,
) -> Iterator[Turn]:
    """Play on from each afterstate until it is lost or has the tile whose exponent is its goal."""
    games = np.arange(afterstates.shape[1])
    goals, turn = np.broadcast_to(goals, games.shape), 0
    while True:
        boards = _with_new_tiles(afterstates, chance)
        slid, points = slide_all(boards)
        legal = (slid != boards[:, None]).any(axis=0)
        going = np.flatnonzero(legal.any(axis=0) & (boards.max(axis=0) < goals[games]))
        if not len(going):
            return
        games, boards, turn = games[going], boards.take(going, axis=1), turn + 1
        moves = advice(turn, boards)
        if moves is None:
            luck = chance.random((len(DIRECTIONS), len(games)))
            slips = chance.random(len(games)) < player.slip
            liking = np.where(slips, luck, player.taste(boards) + luck * 1e-9)  # Luck breaks ties.
            moves = np.where(legal[:, going], liking, -np.inf).argmax(axis=0)
        afterstates = np.ascontiguousarray(slid[:, moves, going])
        yield Turn(games, boards, moves, afterstates, points[moves, going])


def as_tiles(boards: Boards) -> list[Tiles]:
    return [tiles_of(board.tobytes()) for board in boards.T]


def _with_new_tiles(afterstates: Boards, chance: Generator) -> Boards:
    boards, count = afterstates.copy(), afterstates.shape[1]
    cells = ((1 + chance.random(boards.shape, np.float32)) * (boards == 0)).argmax(axis=0)
    boards[cells, np.arange(count)] = 1 + (chance.integers(FOUR_ONE_IN, size=count) == 0)
    return boards
