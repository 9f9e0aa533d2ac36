"""Fit the table that turns a network's values into the chance of the next tile."""

from collections.abc import Iterator

import numpy as np

from tools.train.compiled import seed_compiled_chance
from tools.train.learner import Learner
from tui_games.twenty48.board import exponent_of
from tui_games.twenty48.coach.advice import depths_for
from tui_games.twenty48.coach.batch import Boards, Values
from tui_games.twenty48.coach.chances import STAGES, STEPS, ChanceTable, grid_corners, stages_of
from tui_games.twenty48.coach.layouts import HANDOVER_TILES, TEACHERS, name_of, shipped_network
from tui_games.twenty48.coach.network import Layout
from tui_games.twenty48.coach.search import afterstate_values
from tui_games.twenty48.coach.weights_file import load_weights, shipped_path

MOVES_PER_SAMPLE, FEWEST_PER_TILE, MOST_PER_TILE = 30, 2, 80
"""How many boards of a game are kept for each largest tile that it has."""
RETRIES, LAST_MOVES = 4, 12
"""Good play seldom meets bad boards, so it also plays on from the last moves of lost games."""
SPARE_MOVES = 50
"""A retry is this much longer than its largest tile, by when the next one is made or missed."""
SMOOTHNESS = 0.5
FULL_VALUE_QUANTILE = 0.99
FEWEST_SAMPLES = 200


def calibrate(layout: Layout, moves: int, seed: int) -> ChanceTable:
    """Watch the shipped network's player for about `moves` moves."""
    boards, outcomes = zip(*_Games(layout, seed).samples(moves), strict=True)
    afterstates, reached = np.array(boards).T.copy(), np.array(outcomes, np.float64)
    depth = depths_for(layout.size).coach - 1
    values = afterstate_values(afterstates, depth, shipped_network(layout))
    values += layout.objective.per_move
    tops, stages = afterstates.max(axis=0), stages_of(afterstates)
    fitted = {
        top: _fit(stages[tops == top], values[tops == top], reached[tops == top])
        for top in np.flatnonzero(np.bincount(tops) >= FEWEST_SAMPLES)
    }
    # A tile with too few samples borrows from the nearest one that has enough.
    rows = [fitted[min(fitted, key=lambda near: abs(near - top))] for top in range(layout.top + 1)]
    return ChanceTable(*(np.array(column, np.float32) for column in zip(*rows, strict=True)))


class _Games:
    def __init__(self, layout: Layout, seed: int) -> None:
        self._learner = Learner(layout)
        self._learner.weights[:] = load_weights(shipped_path(name_of(layout)))
        self._learner.weights *= layout.weight_step
        self._chance = np.random.default_rng(seed)
        seed_compiled_chance(seed)
        self._trail = np.zeros((self._learner.longest_run, layout.size**2), np.uint8)
        self._moves = 0
        self._slip, self._is_teacher = layout.objective.slip, layout in TEACHERS.values()
        handover = exponent_of(HANDOVER_TILES[layout.size])
        self._tops = range(handover) if self._is_teacher else range(handover, layout.top + 1)

    def samples(self, moves: int) -> Iterator[tuple[Boards, bool]]:
        """Yield afterstates, each with whether the player went on to the next tile."""
        while self._moves < moves:
            game, last_top = self._play(self._learner.opening(), self._slip)
            tops = game.max(axis=1)
            for top in np.intersect1d(tops, self._tops):
                boards = game[tops == top]
                count = np.clip(len(boards) // MOVES_PER_SAMPLE, FEWEST_PER_TILE, MOST_PER_TILE)
                for board in self._chance.choice(boards, count):
                    yield board, last_top > top
            yield from self._retries(game)
            if self._is_teacher:
                slip = self._chance.uniform(self._slip, 1)
                yield from self._retries(self._play(self._learner.opening(), slip)[0])

    def _retries(self, game: Boards) -> Iterator[tuple[Boards, bool]]:
        for board in self._chance.choice(game[-LAST_MOVES:], RETRIES):
            if (top := int(board.max())) in self._tops:
                _, last_top = self._play(board, self._slip, most_moves=2**top + SPARE_MOVES)
                yield board, last_top > top

    def _play(
        self, start: Boards, slip: float, most_moves: int | None = None
    ) -> tuple[Boards, int]:
        """Return a game's afterstates, and the exponent of the largest tile that it made."""
        self._trail[0] = start
        trail = self._trail[:most_moves]
        run = self._learner.play(trail, slip)
        self._moves += run.moves
        outgrew = run.value_left != 0 and run.moves < len(trail) - 2
        return trail[: run.moves + 1].copy(), int(trail[run.moves].max()) + outgrew


def _fit(stages: Values, values: Values, reached: Values) -> tuple[float, Values]:
    """Fit one tile's grid by least squares, with a cost on bending it."""
    full_value = float(np.quantile(values, FULL_VALUE_QUANTILE))
    weights = np.zeros((len(values), STAGES, STEPS))
    for row, column, share in grid_corners(stages, values / full_value):
        weights[np.arange(len(values)), row, column] = share
    # A move that is worth nothing has no chance, so the first column stays at 0.
    weights = weights[:, :, 1:].reshape(len(values), -1)
    points = np.eye(STAGES * STEPS).reshape(STAGES, STEPS, STAGES, STEPS)[..., 1:]
    bends = np.concatenate(
        [np.diff(points, n=2, axis=axis).reshape(-1, weights.shape[1]) for axis in (0, 1)]
    )
    stiffness = SMOOTHNESS * len(values) ** 0.5
    solved = np.linalg.solve(weights.T @ weights + stiffness * bends.T @ bends, weights.T @ reached)
    grid = np.pad(solved.reshape(STAGES, -1), ((0, 0), (1, 0)))
    return full_value, np.maximum.accumulate(grid.clip(0, 1), axis=1)
