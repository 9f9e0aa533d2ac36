"""Which positions the learner practises on.

Besides whole games, it plays on from four kinds of board that its own good play seldom meets:

- untidy: from a game in which it made many random moves, which are called slips.
- borrowed: from the games of the model players in `tools/players.py`.
- late: with the largest tile that the network can read, which is called its top tile.
- detour: a random move or two away from one of its own good games.

`Phase`, in recipes.py, says what share of the moves each kind gets. A run is a stretch of play from
one starting board. A board is an array of exponents, with 0 for an empty cell.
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
"""A detour starts with up to this many random moves. A search of depth 3 strays no further."""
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
        """Learn from about `moves` moves, and return the mean reward of the whole games.

        Each pass practises on the first kind of board that has had less than its share of the moves
        so far. If every kind has had its share, it plays a whole game.
        """
        phase = self._phase
        rewards = []
        untidy_moves = 0
        borrowed_moves = 0
        late_moves = 0
        detour_moves = 0
        borrowed_boards = self._borrowed_boards()
        while self._moves < moves:
            moves_before = self._moves
            has_played_a_game = len(rewards) > 0  # Detours start from the last game's boards.
            if untidy_moves < phase.untidy_share * moves_before:
                self._practise_untidy_boards()
                untidy_moves += self._moves - moves_before
            elif borrowed_moves < phase.borrowed_share * moves_before:
                self._practise(next(borrowed_boards), BORROWED_RUN)
                borrowed_moves += self._moves - moves_before
            elif late_moves < phase.late_share * moves_before and self._late_boards:
                self._practise_with_retries(self._pick_late_board())
                late_moves += self._moves - moves_before
            elif detour_moves < phase.detour_share * moves_before and has_played_a_game:
                self._practise_detours()
                detour_moves += self._moves - moves_before
            else:
                game = self._practise_with_retries(self._learner.opening())
                rewards.append(game.reward)
        return float(np.mean(rewards))

    def _practise_with_retries(self, start: Board) -> Run:
        """Play and learn from `start`, and return that first run.

        After a loss, play again from the midpoint of the lost run. Repeat until a run is not lost,
        or is shorter than `SHORTEST_RETRY`.
        """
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
        sum_of_tiles = sum(2 ** int(exponent) for exponent in board if exponent)
        # The stage goes up by one whenever the sum grows by the top tile divided by `LATE_STAGES`.
        stage = sum_of_tiles * LATE_STAGES // 2**top
        if stage not in self._late_boards:
            self._late_boards[stage] = deque(maxlen=BOARDS_PER_STAGE)
        self._late_boards[stage].append(board.copy())

    def _pick_late_board(self) -> Board:
        """Pick a stage of the late game at random, and then one of the boards kept from it."""
        stage = self._chance.choice(list(self._late_boards))
        boards = self._late_boards[stage]
        return boards[self._chance.integers(len(boards))]

    def _practise_detours(self) -> None:
        """Make a few random moves from boards of the last game, and practise from there."""
        for board in self._chance.choice(self._last_game, DETOURS_PER_BATCH):
            self._trail[0] = board
            slips = self._chance.integers(1, MOST_SLIPS + 1)
            # A trail needs a row for the start, one for each move, and one to work in.
            short_trail = self._trail[: slips + 2]
            detour = self._learner.play(short_trail, slip_chance=1.0)
            self._practise(self._trail[detour.moves], DETOUR_RUN)

    def _practise_untidy_boards(self) -> None:
        """Play a game with many slips, and practise from some of its boards."""
        self._trail[0] = self._learner.opening()
        # The slip chance is drawn on a log scale, so 3% to 6% is as likely as 30% to 60%.
        log_least, log_most = np.log(self._phase.slip_chance_range)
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

    def _practise(self, start: Board, trail_length: int | None = None) -> Run:
        """Play and learn from `start`, to the end of the game.

        If `trail_length` is given, stop early once that many rows of `_trail` have been used.
        """
        self._trail[0] = start
        run = self._learner.practise(self._trail[:trail_length], self._phase.learning_rate)
        self._moves += run.moves
        return run
