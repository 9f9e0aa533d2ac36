"""Fit the curves that turn a move's worth into the chance of the next tile.

Run it as `python -m tools.train.calibrate`, after any change to a network or to the plan.
Each size of board has a logistic curve for each largest tile. Tiles are given as their exponents.
"""

# The docstring above is shown by --help. These are the terms used below:
# - `top` is the exponent of a board's largest tile. The next tile is twice as large.
# - A move's worth is the coach's score for it. Its health is that worth, as a share of the worth
#   of the same tiles in perfect order.
# - A move's features are a few numbers worked out from its health and its board. A curve has a
#   weight for each feature.
# - Games are played side by side, and a `Turn` holds one move of each, in arrays.

import argparse
import json
from itertools import islice
from math import ceil

import numpy as np
from numpy.random import Generator

from tools.players import MODEL_PLAYER, Turn, play
from tui_games.twenty48.coach.advice import JUDGED_SIZES
from tui_games.twenty48.coach.batch import Values
from tui_games.twenty48.coach.plan import homes_of, tidiest
from tui_games.twenty48.coach.worth import (
    CURVES_PATH,
    DEPTHS,
    features_of,
    full_worths,
    logistic,
    move_worths,
)

FIRST_TILE = 3
"""The exponent of the smallest tile with a curve of its own. Smaller ones share it."""
LAST_TILES = {3: 9, 4: 13, 5: 14}
"""The exponent of the largest tile with a curve of its own. Larger ones share it."""
GAMES = {3: 6000, 4: 2000, 5: 400}
"""Games played from each tile."""
SAMPLES_PER_GAME = 4
USUAL_MOVES = 600
"""About how long the model player lasts among large tiles."""
CARELESS_MOVES = 80
"""Good play seldom meets bad boards, so each game starts after up to this much careless play."""
CARELESS_PLAYER = MODEL_PLAYER._replace(slip=0.4)
BOARDS_AT_ONCE = 32
NEWTON_STEPS = 40
PRIOR = np.array([0, 0, 0, 0, 2.0, 0, 2.0])
"""The weight expected for each of a move's features, before any game is seen."""
PRIOR_STRENGTH = np.array([0.02, 0.02, 0.02, 0.02, 1.0, 1.0, 2.0])
"""How hard each weight is drawn toward its prior."""
DIGITS = 3


def fit_curve(size: int, top: int, chance: Generator) -> list[float]:
    """Return the curve's weights for boards whose largest tile has the exponent `top`.

    The model player tries for the next tile, and the curve is fitted to a sample of its moves.
    """
    first_turns = _first_turns(size, top, chance)
    samples = [first_turns]
    reached_goal = np.zeros(len(first_turns.games))  # For each game, 1 or 0.
    # This rough guess at a game's length only decides how many of the moves are sampled.
    moves_per_game = min(2**top / 4, USUAL_MOVES)
    sampled_share = SAMPLES_PER_GAME / moves_per_game
    for turn in play(MODEL_PLAYER, first_turns.after, chance, goal=top + 1):
        largest_tiles = turn.after.max(axis=0)
        reached_goal[turn.games] = largest_tiles > top
        is_sampled = chance.random(len(turn.games)) < sampled_share
        samples.append(_selected(turn, is_sampled & (largest_tiles == top)))
    sampled = _joined(samples)
    features = _features_of_moves_made(sampled, DEPTHS[size])
    weights = _logistic_fit(features, reached_goal[sampled.games])
    return weights.round(DIGITS).tolist()


def _first_turns(size: int, top: int, chance: Generator) -> Turn:
    """Return the first turn of each game, on boards whose largest tile has the exponent `top`.

    The boards range from tidy to nearly lost. They are made by starting from perfectly tidy boards,
    playing carelessly for a while, and picking at random among all the turns of that play.
    """
    game_count = GAMES[size]
    # What the tiles of each board add up to: an even number, from the top tile up to twice that.
    totals = 2**top + 2 * chance.integers(2 ** (top - 1), size=game_count)
    tidy_boards = tidiest(totals, size**2)  # [cell, board]
    has_room = (tidy_boards == 0).any(axis=0)
    starts = tidy_boards.compress(has_room, axis=1)
    careless_play = play(CARELESS_PLAYER, starts, chance, goal=top + 1)
    turns = _joined(list(islice(careless_play, CARELESS_MOVES)))
    still_below_next_tile = np.flatnonzero(turns.after.max(axis=0) == top)
    chosen = _selected(turns, chance.choice(still_below_next_tile, game_count))
    # Each chosen turn begins a game of its own, so number the games afresh.
    return chosen._replace(games=np.arange(game_count))


def _features_of_moves_made(turns: Turn, depth: int) -> Values:
    """Return the features of the move that was made on each board, as [board, feature]."""
    board_count = len(turns.moves)
    part_count = ceil(board_count / BOARDS_AT_ONCE)
    worths_of_parts = []
    for part in np.array_split(turns.boards, part_count, axis=1):
        worths_of_parts.append(move_worths(part.copy(), homes_of(part), depth))
    worths = np.hstack(worths_of_parts)  # [move, board]
    healths = worths / full_worths(turns.boards)
    features = features_of(turns.boards, healths)  # [move, board, feature]
    return features[turns.moves, np.arange(board_count)]


def _selected(turn: Turn, among: np.ndarray) -> Turn:
    """Return a turn with only some of its games. `among` is an array of indexes, or a mask."""
    # In every field of a turn, the last axis has one entry for each game.
    fields = [np.ascontiguousarray(field[..., among]) for field in turn]
    return Turn(*fields)


def _joined(turns: list[Turn]) -> Turn:
    """Put the moves of several turns side by side, as if they were one turn of many games."""
    fields = []
    for name in Turn._fields:
        arrays = [getattr(turn, name) for turn in turns]
        fields.append(np.concatenate(arrays, axis=-1))  # Games are each field's last axis.
    return Turn(*fields)


def _logistic_fit(features: Values, outcomes: Values) -> Values:
    """Return the weights that best predict outcomes (1 or 0) from features, as [sample, feature].

    This is logistic regression by Newton's method. Where the games say little, the weights are
    drawn gently toward `PRIOR`.
    """
    weights = np.zeros_like(PRIOR)
    ridge = np.diag(PRIOR_STRENGTH)
    for _ in range(NEWTON_STEPS):
        predicted = logistic(features @ weights)
        gradient = features.T @ (outcomes - predicted) - ridge @ (weights - PRIOR)
        variances = predicted * (1 - predicted)
        hessian = (features.T * variances) @ features + ridge
        # Take half of Newton's step, since a whole step can overshoot.
        weights += np.linalg.solve(hessian, gradient) / 2
    return weights


def fit_curves(size: int, chance: Generator) -> list[list[float]]:
    """Return a curve for each largest tile, from the 2 upward."""
    curves = []
    for top in range(FIRST_TILE, LAST_TILES[size] + 1):
        curves.append(fit_curve(size, top, chance))
    # Boards whose largest tile is a 2 or a 4 reuse the curve for 8. The next tile is as certain.
    curve_for_eight = curves[0]
    return [curve_for_eight] * (FIRST_TILE - 1) + curves


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.train.calibrate", description=__doc__)
    parser.add_argument("--size", type=int, choices=JUDGED_SIZES, action="append")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    sizes = options.size if options.size else JUDGED_SIZES
    for size in sizes:
        fitted = fit_curves(size, np.random.default_rng(options.seed))
        curves = json.loads(CURVES_PATH.read_bytes())
        curves[str(size)] = fitted
        CURVES_PATH.write_text(json.dumps(curves) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
