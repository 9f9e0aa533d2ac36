"""Playing, and learning from the result by TD(λ) with temporal coherence."""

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
TINY, LARGE = 1e-12, 1e30

NET, TOTAL = 0, 1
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


class Learner:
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
            np.empty((MOVES, layout.size**2), np.uint8),
            np.empty((MOVES, feature_count(layout)), np.uint32),
            np.empty(MOVES, np.int64),
        )
        self._play = _build_play(layout, self._spawn)
        self._learn = _build_learn(layout, discount)

    def opening(self) -> Board:
        """An afterstate with one tile, so that play begins on a board with two."""
        board = np.zeros(self.layout.size**2, np.uint8)
        self._spawn(board)
        return board

    def play(self, trail: NDArray[np.uint8], slip_chance: float) -> Run:
        """Play on from the afterstate `trail[0]`, writing the following ones after it.

        It stops at a loss, when `trail` is full, or on outgrowing the network's largest tile.
        """
        moves, value_left = self._play(
            self.weights, trail, slip_chance, *self._options, self._features, self._rewards
        )
        return Run(moves, float(self._rewards[:moves].sum()), value_left)

    def practise(self, trail: NDArray[np.uint8], rate: float) -> Run:
        """Play, and learn from it."""
        run = self.play(trail, self.layout.objective.slip)
        played = self._features[: run.moves]
        self._learn(self.weights, self.errors, played, self._rewards, run.value_left, rate)
        return run

    def prune(self, keep: int) -> None:
        """Fix at 0 all but the weights that matter most: large ones, met often in tight spots."""
        importance = np.square(self.weights) * self.errors[:, TOTAL]
        dropped = importance <= np.partition(importance, -keep - 1)[-keep - 1]
        self.weights[dropped] = 0
        self.errors *= ERROR_MEMORY
        self.errors[dropped] = (0, PRUNED)

    def rounded_weights(self) -> Weights:
        return np.round(self.weights / self.layout.weight_step).astype(np.int16)


class _Options(NamedTuple):
    """Room to work out each of the four moves."""

    afterstates: NDArray[np.uint8]
    features: Features
    points: NDArray[np.int64]


def _build_value(layout: Layout) -> Callable[[Floats, Features], float]:
    count, blank, cushion = feature_count(layout), layout.blank_value, layout.cushion

    @compiled
    def value_of(weights: Floats, features: Features) -> float:
        total = np.float32(0)
        for feature in range(count):
            total += weights[features[feature]]
        return (blank + cushion) * np.exp(total) - cushion

    return value_of


def _build_play(layout: Layout, spawn: Callable[[Board], None]) -> Callable[..., tuple[int, float]]:
    slide, read, value_of = build_slide(layout), build_read(layout), _build_value(layout)
    cells, count, outgrown = layout.size**2, feature_count(layout), 2 ** (layout.top + 1)
    per_point, per_move, _ = layout.objective

    @compiled
    def play(
        weights: Floats,
        trail: NDArray[np.uint8],
        slip_chance: float,
        afterstates: NDArray[np.uint8],
        features: Features,
        points: NDArray[np.int64],
        features_played: Features,
        rewards: NDArray[np.float64],
    ) -> tuple[int, float]:
        for turn in range(len(trail) - 1):
            board = trail[turn + 1]
            for cell in range(cells):
                board[cell] = trail[turn, cell]
            spawn(board)
            for move in range(MOVES):
                points[move] = slide(board, move, afterstates[move])
                if points[move] != NO_CHANGE:
                    read(afterstates[move], features[move])
                    for feature in range(count):
                        prefetch(weights, features[move, feature])

            slips = slip_chance > 0 and np.random.random() < slip_chance
            chosen, chosen_value, chosen_priority = NO_MOVE, 0.0, -LARGE
            legal_moves, total_value, best_value = 0, 0.0, -LARGE
            for move in range(MOVES):
                if points[move] != NO_CHANGE:
                    value = per_move + per_point * points[move] + value_of(weights, features[move])
                    legal_moves += 1
                    total_value += value
                    best_value = max(best_value, value)
                    priority = np.random.random() if slips else value
                    if priority > chosen_priority:
                        chosen, chosen_value, chosen_priority = move, value, priority
            if chosen == NO_MOVE:
                return turn, 0.0
            expected = (1 - slip_chance) * best_value + slip_chance * total_value / legal_moves
            if points[chosen] >= outgrown or turn == len(trail) - 2:
                return turn, expected

            for cell in range(cells):
                board[cell] = afterstates[chosen, cell]
            for feature in range(count):
                features_played[turn, feature] = features[chosen, feature]
            # Taking out the luck of slipping or not leaves the same mean, and far less noise.
            luck = chosen_value - expected
            rewards[turn] = per_move + per_point * points[chosen] - luck
        return 0, 0.0

    return play


def _build_learn(layout: Layout, discount: float) -> Callable[..., None]:
    value_of, count = _build_value(layout), feature_count(layout)
    cushion = layout.cushion

    @compiled
    def learn(
        weights: Floats,
        errors: Floats,
        played: Features,
        rewards: NDArray[np.float64],
        target: float,
        rate: float,
    ) -> None:
        # Backward, so that news of a loss reaches the moves that caused it in a single pass.
        for turn in range(len(played) - 1, -1, -1):
            target *= discount
            value = value_of(weights, played[turn])
            error = np.float32(min((target - value) / (value + cushion), MAX_ERROR))
            change = np.float32(0)
            for feature in range(count):
                upcoming = played[max(turn - PREFETCH_LEAD, 0), feature]
                prefetch(weights, upcoming)
                prefetch(errors, upcoming)
                entry = played[turn, feature]
                net, total = errors[entry, NET], errors[entry, TOTAL]
                # Errors that agree mean a wrong weight; errors that cancel out are noise.
                coherence = (abs(net) + np.float32(TINY)) / (total + np.float32(TINY))
                step = coherence * (error * np.float32(rate)) / np.float32(count)
                weights[entry] += step
                errors[entry, NET], errors[entry, TOTAL] = net + error, total + abs(error)
                change += step
            value = (value + cushion) * np.exp(change) - cushion
            target = rewards[turn] + LAMBDA * target + (1 - LAMBDA) * value

    return learn
