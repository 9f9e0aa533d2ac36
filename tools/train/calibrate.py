"""Fit the curves that turn a move's worth into the chance of the next tile.

Run it as `python -m tools.train.calibrate`, after any change to a network or to the plan.
"""

import argparse
import json
from itertools import islice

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

LAST_TILES = {3: 9, 4: 13, 5: 14}
"""The exponent of the largest tile with a curve of its own. Larger ones share it."""
GAMES = {3: 6000, 4: 2000, 5: 400}
"""Games played from each tile."""
SAMPLES_PER_GAME = 4
USUAL_MOVES = 600
"""About how long the model player lasts among large tiles."""
CARELESS_MOVES, CARELESS_SLIP = 80, 0.4
"""Good play seldom meets bad boards, so each game starts after up to this much careless play."""
BOARDS_AT_ONCE = 32
NEWTON_STEPS = 40
PRIOR = np.array([0, 0, 0, 0, 2.0, 0, 2.0])
PRIOR_STRENGTH = np.array([0.02, 0.02, 0.02, 0.02, 1.0, 1.0, 2.0])


def fit_curve(size: int, top: int, chance: Generator) -> list[float]:
    """Watch the model player try for the tile after the one whose exponent is `top`."""
    first = _first_turns(size, top, chance)
    reached, samples = np.zeros(len(first.games)), [first]
    share = SAMPLES_PER_GAME / min(2**top / 4, USUAL_MOVES)
    for turn in play(MODEL_PLAYER, first.after, chance, goals=top + 1):
        reached[turn.games] = turn.after.max(axis=0) > top
        kept = (chance.random(len(turn.games)) < share) & (turn.after.max(axis=0) == top)
        samples.append(_part(turn, kept))
    games, boards, moves, *_ = _joined(samples)
    parts = np.array_split(boards, -(-len(moves) // BOARDS_AT_ONCE), axis=1)
    depth = DEPTHS[size]
    worths = np.hstack([move_worths(part.copy(), homes_of(part), depth) for part in parts])
    features = features_of(boards, worths / full_worths(boards))[moves, np.arange(len(moves))]
    return _logistic_fit(features, reached[games]).round(3).tolist()


def _first_turns(size: int, top: int, chance: Generator) -> Turn:
    """Moves at every stage on the way to the next tile, on boards from tidy to nearly lost."""
    starts = tidiest(2**top + 2 * chance.integers(2 ** (top - 1), size=GAMES[size]), size**2)
    starts = starts.compress((starts == 0).any(axis=0), axis=1)
    careless = play(MODEL_PLAYER._replace(slip=CARELESS_SLIP), starts, chance, goals=top + 1)
    turns = _joined(list(islice(careless, CARELESS_MOVES)))
    usable = np.flatnonzero(turns.after.max(axis=0) == top)
    return _part(turns, chance.choice(usable, GAMES[size]))._replace(games=np.arange(GAMES[size]))


def _part(turn: Turn, among: np.ndarray) -> Turn:
    return Turn(*(np.ascontiguousarray(field[..., among]) for field in turn))


def _joined(turns: list[Turn]) -> Turn:
    return Turn(*(np.concatenate(fields, axis=-1) for fields in zip(*turns, strict=True)))


def _logistic_fit(features: Values, outcomes: Values) -> Values:
    """Newton's method, in half steps, drawn gently toward `PRIOR` where games say little."""
    weights, ridge = np.zeros_like(PRIOR), np.diag(PRIOR_STRENGTH)
    for _ in range(NEWTON_STEPS):
        said = logistic(features @ weights)
        slope = features.T @ (outcomes - said) - ridge @ (weights - PRIOR)
        weights += np.linalg.solve(features.T * (said * (1 - said)) @ features + ridge, slope) / 2
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.train.calibrate", description=__doc__)
    parser.add_argument("--size", type=int, choices=JUDGED_SIZES, action="append")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    for size in options.size or JUDGED_SIZES:
        chance = np.random.default_rng(options.seed)
        fitted = [fit_curve(size, top, chance) for top in range(3, LAST_TILES[size] + 1)]
        # With only 2s and 4s on the board, the next tile is as certain as it is with an 8.
        curves = json.loads(CURVES_PATH.read_bytes()) | {str(size): fitted[:1] * 2 + fitted}
        CURVES_PATH.write_text(json.dumps(curves) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
