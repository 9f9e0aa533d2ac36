"""Which positions the learner practises on.

Beside whole games, it plays short runs from four kinds of board that its own good play seldom
meets: untidy, borrowed, late and detours. `Phase`, in recipes.py, says what share each gets.
"""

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
        """The boards of the latest run, as [turn, cell]. A run starts from the first of them."""
        self._last_game = self._trail[:1]
        self._late_boards: dict[int, deque[Board]] = {}
        """Boards that have the network's top tile, by their stage on the way to the next."""
        self._moves = 0

    def run(self, moves: int) -> float:
        """Learn from about `moves` moves, and return the mean reward of the whole games."""
        phase = self._phase
        rewards = []
        untidy_moves = 0
        borrowed_moves = 0
        late_moves = 0
        detour_moves = 0
        borrowed_boards = self._borrowed_boards()
        while self._moves < moves:
            # Practise the first kind that is behind its share. If none is, play a whole game.
            moves_before = self._moves
            if untidy_moves < phase.untidy_share * moves_before:
                self._tidy_up_after_weak_player()
                untidy_moves += self._moves - moves_before
            elif borrowed_moves < phase.borrowed_share * moves_before:
                self._practise(next(borrowed_boards), BORROWED_RUN)
                borrowed_moves += self._moves - moves_before
            elif late_moves < phase.late_share * moves_before and self._late_boards:
                self._practise_with_retries(self._late_board())
                late_moves += self._moves - moves_before
            elif detour_moves < phase.detour_share * moves_before and rewards:
                self._take_detours()
                detour_moves += self._moves - moves_before
            else:
                game = self._practise_with_retries(self._learner.opening())
                rewards.append(game.reward)
        return float(np.mean(rewards))

    def _practise_with_retries(self, start: Board) -> Run:
        """Play, and after a loss retry the part that led to it. Return the first try."""
        first_try = self._practise(start)
        self._last_game = self._trail[: first_try.moves + 1].copy()
        run = first_try
        while run.is_lost and run.moves >= SHORTEST_RETRY:
            midpoint = self._trail[run.moves // 2]
            run = self._practise(midpoint)
            self._remember_if_late(run)
        return first_try

    def _remember_if_late(self, run: Run) -> None:
        """Pick one board of the latest run, and keep it if it has the network's top tile."""
        turn = self._chance.integers(run.moves + 1)
        board = self._trail[turn]
        top = self._learner.layout.top
        if board.max() != top:
            return
        total = sum(2 ** int(exponent) for exponent in board if exponent)
        # The stage goes up by one each time that the total grows by a part of the top tile.
        stage = total * LATE_STAGES // 2**top
        if stage not in self._late_boards:
            self._late_boards[stage] = deque(maxlen=BOARDS_PER_STAGE)
        self._late_boards[stage].append(board.copy())

    def _late_board(self) -> Board:
        """Pick a stage at random, and then one of the boards kept from it."""
        stage = self._chance.choice(list(self._late_boards))
        boards = self._late_boards[stage]
        return boards[self._chance.integers(len(boards))]

    def _take_detours(self) -> None:
        """Make a few random moves from boards of the last game, and practise from there."""
        for board in self._chance.choice(self._last_game, DETOURS_PER_BATCH):
            self._trail[0] = board
            slips = self._chance.integers(1, MOST_SLIPS + 1)
            # A trail needs a row for the start, one for each move, and one to work in.
            short_trail = self._trail[: slips + 2]
            detour = self._learner.play(short_trail, slip_chance=1.0)
            self._practise(self._trail[detour.moves], DETOUR_RUN)

    def _tidy_up_after_weak_player(self) -> None:
        """Play a game with many slips, and practise from some of its boards."""
        self._trail[0] = self._learner.opening()
        # Drawing the logarithm makes chances from 3% to 6% as common as those from 30% to 60%.
        log_least, log_most = np.log(self._phase.weak_slips)
        slip_chance = np.exp(self._chance.uniform(log_least, log_most))
        weak_game = self._learner.play(self._trail, slip_chance)
        turns = self._chance.integers(weak_game.moves, size=UNTIDY_RUNS_PER_GAME)
        boards = self._trail[turns]  # This is a copy, so practising does not overwrite them.
        for board in boards:
            self._practise(board, UNTIDY_RUN)

    def _borrowed_boards(self) -> Iterator[Board]:
        """Yield boards from the games of model players, for ever."""
        size = self._learner.layout.size
        while True:
            boards_by_turn = []
            for style in TRAINING_STYLES:
                starts = openings(size, BORROWED_GAMES, self._chance)
                for turn in play(STYLES[style], starts, self._chance):
                    boards_by_turn.append(turn.after.T)  # [game, cell]
            boards = np.concatenate(boards_by_turn)
            yield from self._chance.choice(boards, len(boards) // BORROWED_ONE_IN)

    def _practise(self, start: Board, most_moves: int | None = None) -> Run:
        """Play and learn from `start`: to the end of the game, unless `most_moves` is given."""
        self._trail[0] = start
        run = self._learner.practise(self._trail[:most_moves], self._phase.rate)
        self._moves += run.moves
        return run
