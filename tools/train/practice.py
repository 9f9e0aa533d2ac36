"""Which positions the learner practises on."""

from typing import NamedTuple

import numpy as np

from tools.train.compiled import seed_compiled_chance
from tools.train.learner import Learner, Run
from tools.train.steps import Board

SHORTEST_RETRY = 20
"""A lost run is retried from its midpoint until it is shorter than this."""

UNTIDY_SHARE = 0.05
"""The share of moves spent on the boards of a weak player, which good play never visits."""
UNTIDY_RUN = 40
UNTIDY_RUNS_PER_GAME = 24
SLIP_CHANCES = (0.03, 0.6)
"""How often the weak player moves at random, from its best day to its worst."""

LATE_BOARDS_KEPT = 4096


class Tally(NamedTuple):
    mean_score: float
    """Of the games played from an empty board, at depth 1."""
    outgrown: int
    """How many runs made a tile larger than the network's largest."""


class Round:
    """A stretch of training. It depends only on the learner and the seed, so it can be resumed."""

    def __init__(self, learner: Learner, seed: tuple[int, ...]) -> None:
        self._learner = learner
        self._chance = np.random.default_rng(seed)
        seed_compiled_chance(self._chance.integers(2**32))
        self._trail = np.zeros((learner.longest_run, learner.layout.size**2), np.uint8)
        self._late_boards: list[Board] = []
        self._moves = 0
        self._outgrown = 0

    def run(self, moves: int, late_share: float) -> Tally:
        """Learn from about `moves` moves, `late_share` of them starting late in a game."""
        scores = []
        untidy_moves = late_moves = 0
        while (before := self._moves) < moves:
            if untidy_moves < UNTIDY_SHARE * before:
                self._tidy_up_after_weak_player()
                untidy_moves += self._moves - before
            elif late_moves < late_share * before and self._late_boards:
                self._persevere(self._late_boards[self._chance.integers(len(self._late_boards))])
                late_moves += self._moves - before
            else:
                scores.append(self._persevere(self._opening()).points)
        return Tally(float(np.mean(scores)), self._outgrown)

    def _persevere(self, start: Board) -> Run:
        """Play to the end, then retry the part that led to the loss. Return the first try."""
        run = first_try = self._practise(start, len(self._trail))
        while not run.value_left and run.moves >= SHORTEST_RETRY:
            run = self._practise(self._trail[run.moves // 2], len(self._trail))
            self._remember_if_late(run)
        self._outgrown += run.value_left > 0
        return first_try

    def _remember_if_late(self, run: Run) -> None:
        board = self._trail[self._chance.integers(run.moves + 1)]
        if board.max() == self._learner.layout.top:
            self._late_boards.append(board.copy())
            del self._late_boards[:-LATE_BOARDS_KEPT]

    def _tidy_up_after_weak_player(self) -> None:
        self._trail[0] = self._opening()
        slip_chance = np.exp(self._chance.uniform(*np.log(SLIP_CHANCES)))
        weak_game = self._learner.play(self._trail, slip_chance)
        for board in self._trail[self._chance.integers(weak_game.moves, size=UNTIDY_RUNS_PER_GAME)]:
            self._practise(board, UNTIDY_RUN)

    def _practise(self, start: Board, most_moves: int) -> Run:
        self._trail[0] = start
        run = self._learner.practise(self._trail[:most_moves])
        self._moves += run.moves
        return run

    def _opening(self) -> Board:
        board = np.zeros_like(self._trail[0])
        self._learner.spawn(board)
        return board
