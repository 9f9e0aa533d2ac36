"""Playing, and learning from the result by TD(λ) with temporal coherence.

The network values afterstates: boards after a move, before the new tile appears. A trail is a run
of them, as an array of exponents indexed as [turn, cell]. Compiled code may not allocate, so it
is handed every array that it fills in. Each `_build_` function compiles code for one layout.

A board's features are the indexes of the weights that apply to it. Those weights add up to a
logarithm: value + cushion = (blank value + cushion) × exp(sum of weights). The cushion is a
constant that lets a value of 0 have a logarithm. To slip is to make a random move.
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
"""A cap on each error. Errors are relative to the value, so a lucky game could make a huge one."""
ERROR_MEMORY = 0.05
"""Pruning scales past errors by this, which frees the kept weights to adjust to the pruning."""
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
        # No game lasts longer than this. Each move adds at least 2 to the sum of the tiles, and
        # that sum stays below four times the network's largest tile.
        self.longest_run = 2 ** (layout.top + 1)
        self._features = np.empty((self.longest_run, feature_count(layout)), np.uint32)
        self._rewards = np.empty(self.longest_run, np.float64)
        self._candidates = _Candidates(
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

        Play stops at a loss, when `trail` is full, or before a move that may make a tile too large
        for the network.
        """
        moves, value_left = self._play(
            self.weights, trail, slip_chance, self._candidates, self._features, self._rewards
        )
        reward = float(self._rewards[:moves].sum())
        return Run(moves, reward, value_left)

    def practise(self, trail: NDArray[np.uint8], learning_rate: float) -> Run:
        """Play on from `trail[0]`, and learn from that. `learning_rate` scales every change."""
        run = self.play(trail, self.layout.objective.slip)
        features_played = self._features[: run.moves]
        self._learn(
            self.weights, self.errors, features_played, self._rewards, run.value_left, learning_rate
        )
        return run

    def prune(self, keep: int) -> None:
        """Keep the `keep` most important weights, and fix all the others at 0 for good.

        A weight is important if it is large, and has taken part in many or large errors.
        """
        importance = np.square(self.weights) * self.errors[:, TOTAL]
        # np.partition finds the importance at this place in sorted order, without a full sort.
        place = len(importance) - keep - 1
        cutoff = np.partition(importance, place)[place]
        is_dropped = importance <= cutoff
        self.weights[is_dropped] = 0
        self.errors *= ERROR_MEMORY
        self.errors[is_dropped, NET] = 0
        self.errors[is_dropped, TOTAL] = PRUNED

    def rounded_weights(self) -> Weights:
        """Return the weights as they are stored: in whole numbers of the layout's step."""
        steps = self.weights / self.layout.weight_step
        return np.round(steps).astype(np.int16)


class _Candidates(NamedTuple):
    """Scratch arrays that hold the result of each of the four moves, indexed by move."""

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
        # The weights add up to a logarithm. If they are all 0, the result is the blank value.
        return (blank_value + cushion) * np.exp(total) - cushion

    return value_of


def _build_try_moves(layout: Layout) -> Callable[..., None]:
    """Return a function that fills in the afterstate, features and points of each move."""
    slide = build_slide(layout)
    read = build_read(layout)
    count = feature_count(layout)

    @compiled
    def try_moves(weights: Floats, board: Board, candidates: _Candidates) -> None:
        afterstates, features, points = candidates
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
    def choose(
        weights: Floats, candidates: _Candidates, slip_chance: float
    ) -> tuple[int, float, float]:
        """Return the chosen move, its value, and the turn's expected value.

        The expected value is the average over slipping and not slipping. If no move is legal, the
        move returned is `NO_MOVE`.
        """
        _, features, points = candidates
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
            # The move with the highest priority is chosen, so random priorities give a random move.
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
        candidates: _Candidates,
        features_played: Features,
        rewards: NDArray[np.float64],
    ) -> tuple[int, float]:
        """Return the number of moves made, and the value of the rest of the game."""
        afterstates, features, points = candidates
        last_turn = len(trail) - 2
        for turn in range(last_turn + 1):
            # Work in the trail's next row. It starts as a copy of this one, and gets the new tile.
            board = trail[turn + 1]
            for cell in range(cell_count):
                board[cell] = trail[turn, cell]
            spawn(board)
            try_moves(weights, board, candidates)
            chosen, chosen_value, expected = choose(weights, candidates, slip_chance)
            if chosen == NO_MOVE:
                return turn, 0.0
            # A merge scores the value of the tile that it makes.
            may_outgrow_network = points[chosen] >= tile_too_large
            if may_outgrow_network or turn == last_turn:
                return turn, expected

            for cell in range(cell_count):
                board[cell] = afterstates[chosen, cell]
            for feature in range(count):
                features_played[turn, feature] = features[chosen, feature]
            # `luck` is what this turn gained or lost by slipping or not. It averages 0, so taking
            # it out leaves the mean reward the same, with far less noise.
            luck = chosen_value - expected
            rewards[turn] = per_move + per_point * points[chosen] - luck
        return 0, 0.0  # Reached only if the trail has no room for a turn.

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
        learning_rate: float,
    ) -> None:
        """Update the weights from one run. `played` has its features, as [turn, feature].

        `target` is what the turn's afterstate turned out to be worth. It starts as `value_left`,
        the estimate for the rest of the game, and gathers each turn's reward on the way back.
        """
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
                # Coherence is near 1 if this weight's past errors had the same sign, so the weight
                # is wrong and should move. It is near 0 if they cancelled out, as noise does.
                coherence = (abs(net) + np.float32(TINY)) / (total + np.float32(TINY))
                step = coherence * (error * np.float32(learning_rate)) / np.float32(count)
                weights[entry] += step
                errors[entry, NET] = net + error
                errors[entry, TOTAL] = total + abs(error)
                change += step
            # The weights add up to a logarithm, so their change multiplies the value.
            new_value = (value + cushion) * np.exp(change) - cushion
            target = rewards[turn] + LAMBDA * target + (1 - LAMBDA) * new_value

    return learn
