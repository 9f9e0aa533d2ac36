"""Playing, and learning from the result by TD(λ) with temporal coherence.

The network values afterstates: boards after a move, before the new tile appears. A trail is a run
of them, as an array of exponents indexed as [turn, cell]. Compiled code may not allocate, so it
is handed every array that it fills in.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tools.train.compiled import compiled, prefetch
from tools.train.steps import (
    NO_CHANGE,
    Board,
    Features,
    build_read,
    build_slide,
    build_spawn,
    feature_count,
)
from tools.train.weights import weight_count
from tui_games.core.moves import DIRECTIONS
from tui_games.twenty48.coach.network import Layout, Weights

Floats = NDArray[np.float32]

MOVES = len(DIRECTIONS)
NO_MOVE = -1
LAMBDA = 0.5
"""How much of a target is what really followed, and how much the network's own next guess."""
MAX_ERROR = 2.0
"""Errors are relative to the cushioned value, so one lucky game could make a huge one."""
ERROR_MEMORY = 0.05
"""What pruning leaves of past errors, so that the weights kept can move to make up for it."""
PREFETCH_LEAD = 2
"""Weights are asked for this many turns before they are needed."""
TINY = 1e-12
LARGE = 1e30

NET = 0
TOTAL = 1
"""The columns of `Learner.errors`: the sum of a weight's errors, and of their sizes."""
PRUNED = 1e15
"""A total error so large that its weight can no longer move."""


class Run(NamedTuple):
    """A stretch of play."""

    moves: int
    reward: float
    """The points scored or the moves survived, as the network's objective counts them."""
    value_left: float
    """The network's estimate of the rest of the game: 0 if the game was lost."""

    @property
    def is_lost(self) -> bool:
        return self.value_left == 0


class Learner:
    """A network in training: its weights, and the errors that each has taken part in."""

    def __init__(self, layout: Layout, discount: float = 1.0) -> None:
        self.layout = layout
        self.weights = np.zeros(weight_count(layout), np.float32)
        self.errors = np.zeros((weight_count(layout), 2), np.float32)
        self._spawn = build_spawn(layout)
        # A move adds at least 2 to the board, which cannot hold more than two of every tile.
        self.longest_run = 2 ** (layout.top + 1)
        self._features = np.empty((self.longest_run, feature_count(layout)), np.uint32)
        self._rewards = np.empty(self.longest_run, np.float64)
        self._options = _Options(
            afterstates=np.empty((MOVES, layout.size**2), np.uint8),
            features=np.empty((MOVES, feature_count(layout)), np.uint32),
            points=np.empty(MOVES, np.int64),
        )
        self._play = _build_play(layout, self._spawn)
        self._learn = _build_learn(layout, discount)

    def opening(self) -> Board:
        """Return an afterstate with one tile, so that play begins on a board with two."""
        board = np.zeros(self.layout.size**2, np.uint8)
        self._spawn(board)
        return board

    def play(self, trail: NDArray[np.uint8], slip_chance: float) -> Run:
        """Play on from the afterstate `trail[0]`, writing the following ones after it.

        It stops at a loss, when `trail` is full, or on outgrowing the network's largest tile.
        """
        moves, value_left = self._play(
            self.weights, trail, slip_chance, self._options, self._features, self._rewards
        )
        reward = float(self._rewards[:moves].sum())
        return Run(moves, reward, value_left)

    def practise(self, trail: NDArray[np.uint8], rate: float) -> Run:
        """Play on from `trail[0]`, and learn from it. `rate` scales every change to a weight."""
        run = self.play(trail, self.layout.objective.slip)
        played = self._features[: run.moves]
        self._learn(self.weights, self.errors, played, self._rewards, run.value_left, rate)
        return run

    def prune(self, keep: int) -> None:
        """Fix at 0 all but the weights that matter most: large ones, met often in tight spots."""
        importance = np.square(self.weights) * self.errors[:, TOTAL]
        # Partitioning finds the one at this place in sorted order, without sorting them all.
        place = len(importance) - keep - 1
        best_dropped = np.partition(importance, place)[place]
        is_dropped = importance <= best_dropped
        self.weights[is_dropped] = 0
        self.errors *= ERROR_MEMORY
        self.errors[is_dropped, NET] = 0
        self.errors[is_dropped, TOTAL] = PRUNED

    def rounded_weights(self) -> Weights:
        """Return the weights as they are stored: in whole numbers of the layout's step."""
        steps = self.weights / self.layout.weight_step
        return np.round(steps).astype(np.int16)


class _Options(NamedTuple):
    """Room to work out each of the four moves."""

    afterstates: NDArray[np.uint8]
    features: Features
    points: NDArray[np.int64]


def _build_value(layout: Layout) -> Callable[[Floats, Features], float]:
    """Return a function that gives the network's value for an afterstate, from its features."""
    count = feature_count(layout)
    blank_value = layout.blank_value
    cushion = layout.cushion

    @compiled
    def value_of(weights: Floats, features: Features) -> float:
        total = np.float32(0)
        for feature in range(count):
            total += weights[features[feature]]
        # The weights add up to a logarithm. All zeros give the blank value.
        return (blank_value + cushion) * np.exp(total) - cushion

    return value_of


def _build_try_moves(layout: Layout) -> Callable[..., None]:
    """Return a function that fills in the afterstate, features and points of each move."""
    slide = build_slide(layout)
    read = build_read(layout)
    count = feature_count(layout)

    @compiled
    def try_moves(weights: Floats, board: Board, options: _Options) -> None:
        afterstates, features, points = options
        for move in range(MOVES):
            points[move] = slide(board, move, afterstates[move])
            if points[move] != NO_CHANGE:
                read(afterstates[move], features[move])
                for feature in range(count):
                    prefetch(weights, features[move, feature])

    return try_moves


def _build_choose(layout: Layout) -> Callable[..., tuple[int, float, float]]:
    """Return a function that picks the best move or, if the player slips, any legal one."""
    value_of = _build_value(layout)
    per_point = layout.objective.per_point
    per_move = layout.objective.per_move

    @compiled
    def choose(weights: Floats, options: _Options, slip_chance: float) -> tuple[int, float, float]:
        """Return the move, its value, and the value expected before knowing if it would slip."""
        _, features, points = options
        slips = slip_chance > 0 and np.random.random() < slip_chance
        chosen = NO_MOVE
        chosen_value = 0.0
        chosen_priority = -LARGE
        legal_moves = 0
        total_value = 0.0
        best_value = -LARGE
        for move in range(MOVES):
            if points[move] == NO_CHANGE:
                continue
            value = per_move + per_point * points[move] + value_of(weights, features[move])
            legal_moves += 1
            total_value += value
            best_value = max(best_value, value)
            priority = np.random.random() if slips else value
            if priority > chosen_priority:
                chosen = move
                chosen_value = value
                chosen_priority = priority
        if chosen == NO_MOVE:
            return NO_MOVE, 0.0, 0.0
        expected = (1 - slip_chance) * best_value + slip_chance * total_value / legal_moves
        return chosen, chosen_value, expected

    return choose


def _build_play(layout: Layout, spawn: Callable[[Board], None]) -> Callable[..., tuple[int, float]]:
    """Return a function that plays on from `trail[0]`, noting each turn's features and reward."""
    try_moves = _build_try_moves(layout)
    choose = _build_choose(layout)
    cell_count = layout.size**2
    count = feature_count(layout)
    tile_too_large = 2 ** (layout.top + 1)
    per_point = layout.objective.per_point
    per_move = layout.objective.per_move

    @compiled
    def play(
        weights: Floats,
        trail: NDArray[np.uint8],
        slip_chance: float,
        options: _Options,
        features_played: Features,
        rewards: NDArray[np.float64],
    ) -> tuple[int, float]:
        """Return the number of moves made, and the value of the rest of the game."""
        afterstates, features, points = options
        last_turn = len(trail) - 2
        for turn in range(last_turn + 1):
            board = trail[turn + 1]
            for cell in range(cell_count):
                board[cell] = trail[turn, cell]
            spawn(board)
            try_moves(weights, board, options)
            chosen, chosen_value, expected = choose(weights, options, slip_chance)
            if chosen == NO_MOVE:
                return turn, 0.0
            if points[chosen] >= tile_too_large or turn == last_turn:
                return turn, expected

            for cell in range(cell_count):
                board[cell] = afterstates[chosen, cell]
            for feature in range(count):
                features_played[turn, feature] = features[chosen, feature]
            # Taking out the luck of slipping or not leaves the same mean, and far less noise.
            luck = chosen_value - expected
            rewards[turn] = per_move + per_point * points[chosen] - luck
        return 0, 0.0

    return play


def _build_learn(layout: Layout, discount: float) -> Callable[..., None]:
    """Return a function that moves the value of each afterstate played toward what followed it."""
    value_of = _build_value(layout)
    count = feature_count(layout)
    cushion = layout.cushion

    @compiled
    def learn(
        weights: Floats,
        errors: Floats,
        played: Features,
        rewards: NDArray[np.float64],
        value_left: float,
        rate: float,
    ) -> None:
        target = value_left
        # Backward, so that news of a loss reaches the moves that caused it in a single pass.
        for turn in range(len(played) - 1, -1, -1):
            target *= discount
            value = value_of(weights, played[turn])
            relative_error = (target - value) / (value + cushion)
            error = np.float32(min(relative_error, MAX_ERROR))
            upcoming_turn = max(turn - PREFETCH_LEAD, 0)
            change = np.float32(0)
            for feature in range(count):
                prefetch(weights, played[upcoming_turn, feature])
                prefetch(errors, played[upcoming_turn, feature])
                entry = played[turn, feature]
                net = errors[entry, NET]
                total = errors[entry, TOTAL]
                # Errors that agree mean a wrong weight; errors that cancel out are noise.
                coherence = (abs(net) + np.float32(TINY)) / (total + np.float32(TINY))
                step = coherence * (error * np.float32(rate)) / np.float32(count)
                weights[entry] += step
                errors[entry, NET] = net + error
                errors[entry, TOTAL] = total + abs(error)
                change += step
            # The weights add up to a logarithm, so their change multiplies the value.
            new_value = (value + cushion) * np.exp(change) - cushion
            target = rewards[turn] + LAMBDA * target + (1 - LAMBDA) * new_value

    return learn
