"""Which positions the learner practises on."""

from collections import deque
from collections.abc import Iterator

import numpy as np

from tools.players import STYLES, TRAINING_STYLES, openings, play
from tools.train.compiled import seed_compiled_chance
from tools.train.learner import Learner, Run
from tools.train.recipes import Phase
from tools.train.steps import Board

SHORTEST_RETRY = 20
"""A lost run is retried from its midpoint until it is shorter than this."""

UNTIDY_RUN = 40
UNTIDY_RUNS_PER_GAME = 24

BORROWED_GAMES = 200
BORROWED_RUN = 20
BORROWED_ONE_IN = 8
"""Of the boards in the model players' games, about one in this many is practised on."""

MOST_SLIPS = 2
"""A detour starts with up to this many random moves: as far as a search of depth 3 strays."""
DETOUR_RUN = 12
DETOURS_PER_BATCH = 20

LATE_STAGES = 8
"""The game after the top tile appears is cut into this many parts, each practised as often."""
BOARDS_PER_STAGE = 512


class Round:
    """A stretch of training. It depends only on the learner and the seed, so it can be resumed."""

    def __init__(self, learner: Learner, phase: Phase, seed: tuple[int, ...]) -> None:
        self._learner = learner
        self._phase = phase
        self._chance = np.random.default_rng(seed)
        seed_compiled_chance(self._chance.integers(2**32))
        self._trail = np.zeros((learner.longest_run, learner.layout.size**2), np.uint8)
        self._last_game = self._trail[:1]
        self._late_boards: dict[int, deque[Board]] = {}
        self._moves = 0

    def run(self, moves: int) -> float:
        """Learn from about `moves` moves, and return the mean reward of the whole games."""
        scores = []
        untidy_moves = borrowed_moves = late_moves = detour_moves = 0
        borrowed = self._borrowed_boards()
        while (before := self._moves) < moves:
            if untidy_moves < self._phase.untidy_share * before:
                self._tidy_up_after_weak_player()
                untidy_moves += self._moves - before
            elif borrowed_moves < self._phase.borrowed_share * before:
                self._practise(next(borrowed), BORROWED_RUN)
                borrowed_moves += self._moves - before
            elif late_moves < self._phase.late_share * before and self._late_boards:
                self._persevere(self._late_board())
                late_moves += self._moves - before
            elif detour_moves < self._phase.detour_share * before and scores:
                self._take_detours()
                detour_moves += self._moves - before
            else:
                scores.append(self._persevere(self._learner.opening()).reward)
        return float(np.mean(scores))

    def _persevere(self, start: Board) -> Run:
        """Play, and after a loss retry the part that led to it. Return the first try."""
        run = first_try = self._practise(start)
        self._last_game = self._trail[: run.moves + 1].copy()
        while not run.value_left and run.moves >= SHORTEST_RETRY:
            run = self._practise(self._trail[run.moves // 2])
            self._remember_if_late(run)
        return first_try

    def _remember_if_late(self, run: Run) -> None:
        board = self._trail[self._chance.integers(run.moves + 1)]
        top = self._learner.layout.top
        if board.max() == top:
            stage = sum(1 << int(each) for each in board if each) * LATE_STAGES >> top
            kept = self._late_boards.setdefault(stage, deque(maxlen=BOARDS_PER_STAGE))
            kept.append(board.copy())

    def _late_board(self) -> Board:
        boards = self._late_boards[self._chance.choice(list(self._late_boards))]
        return boards[self._chance.integers(len(boards))]

    def _take_detours(self) -> None:
        for board in self._chance.choice(self._last_game, DETOURS_PER_BATCH):
            self._trail[0] = board
            slips = self._chance.integers(1, MOST_SLIPS + 1)
            detour = self._learner.play(self._trail[: slips + 2], slip_chance=1.0)
            self._practise(self._trail[detour.moves], DETOUR_RUN)

    def _tidy_up_after_weak_player(self) -> None:
        self._trail[0] = self._learner.opening()
        slip_chance = np.exp(self._chance.uniform(*np.log(self._phase.weak_slips)))
        weak_game = self._learner.play(self._trail, slip_chance)
        for board in self._trail[self._chance.integers(weak_game.moves, size=UNTIDY_RUNS_PER_GAME)]:
            self._practise(board, UNTIDY_RUN)

    def _borrowed_boards(self) -> Iterator[Board]:
        size, chance = self._learner.layout.size, self._chance
        while True:
            turns = (
                turn
                for style in TRAINING_STYLES
                for turn in play(STYLES[style], openings(size, BORROWED_GAMES, chance), chance)
            )
            boards = np.concatenate([turn.after.T for turn in turns])
            yield from chance.choice(boards, len(boards) // BORROWED_ONE_IN)

    def _practise(self, start: Board, most_moves: int | None = None) -> Run:
        self._trail[0] = start
        run = self._learner.practise(self._trail[:most_moves], self._phase.rate)
        self._moves += run.moves
        return run
