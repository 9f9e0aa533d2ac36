"""Telling luck from play: how a new tile compares with all those that could have appeared."""

from collections.abc import Sequence

import numpy as np

from tui_games.core.moves import Move
from tui_games.twenty48.board import Tiles, size_of
from tui_games.twenty48.coach.advice import BadLuck
from tui_games.twenty48.coach.batch import Boards, Indexes, Values, spawn_all
from tui_games.twenty48.coach.contrasts import a_tile, name_of
from tui_games.twenty48.coach.home import HOMES
from tui_games.twenty48.coach.opinion import DIGITS, Opinion, coach_batch
from tui_games.twenty48.coach.worth import move_worths

BAD_LUCK = 0.10
"""A new tile is marked if it leaves this much less worth than the average one."""
UNLIKELY = 0.5
"""Nor is it marked if the chance of one as bad was above this."""
SUSPECT = 0.07
"""A glance at every tile picks those that seem to lose this much, for a closer look."""
LUCK_DEPTH = 2


def bad_luck(
    first: int, opinions: Sequence[Opinion], moves: Sequence[Move], results: Sequence[Tiles]
) -> list[BadLuck]:
    """Judge the tiles that led to `results`, after the moves of a game from index `first`."""
    afterstates = [each.outcome(move).after for each, move in zip(opinions, moves, strict=True)]
    homes = np.array([HOMES.index(opinion.home) for opinion in opinions])
    glance = _losses(afterstates, results, homes, depth=1)
    found = []
    for at in np.flatnonzero(glance >= SUSPECT).tolist():
        [loss] = _losses([afterstates[at]], [results[at]], homes[at : at + 1], LUCK_DEPTH)
        if loss >= BAD_LUCK:
            reason = _what_appeared(afterstates[at], results[at])
            reason += " " + _what_could_be_done(opinions[at], moves[at])
            found.append(BadLuck(first + at, round(float(loss), DIGITS), reason))
    return found


def _losses(
    afterstates: Sequence[Tiles], results: Sequence[Tiles], homes: Indexes, depth: int
) -> Values:
    spawns = spawn_all(coach_batch(afterstates))
    boards = np.concatenate([coach_batch(results), spawns.boards], axis=1)
    worths = _best_worths(boards, np.concatenate([homes, homes[spawns.parents]]), depth)
    actual, possible = np.split(worths, [len(results)])
    average = np.bincount(spawns.parents, weights=spawns.chances * possible)
    losses = 1 - np.divide(actual, average, out=np.ones(len(results)), where=average > 0)
    # Where most tiles would have done as much harm, the harm was no accident.
    as_bad = np.bincount(spawns.parents, spawns.chances * (possible <= actual[spawns.parents]))
    return np.where(as_bad <= UNLIKELY, losses, 0)


def _best_worths(boards: Boards, homes: Indexes, depth: int) -> Values:
    return np.asarray(move_worths(boards, homes, depth).max(axis=0, initial=0))


def _what_appeared(afterstate: Tiles, result: Tiles) -> str:
    cell = next(cell for cell, tile in enumerate(result) if tile != afterstate[cell])
    row, column = divmod(cell, size_of(result))
    return f"{a_tile(result[cell]).capitalize()} landed on row {row + 1}, column {column + 1}."


def _what_could_be_done(opinion: Opinion, played: Move) -> str:
    """Say whether the best move's worst tile would have hurt much less."""

    def at_worst(move: Move) -> float:
        boards = spawn_all(coach_batch([opinion.outcome(move).after])).boards
        homes = np.full(boards.shape[1], HOMES.index(opinion.home))
        return float(_best_worths(boards, homes, LUCK_DEPTH).min())

    if len(opinion.healths) == 1:
        return "You had no other move."
    if played is not opinion.best and at_worst(played) < (1 - BAD_LUCK) * at_worst(opinion.best):
        return f"{name_of(opinion.best)} would have been safer."
    if opinion.is_as_good_as_best(played):
        return "Your move was right."
    return f"{name_of(opinion.best)} was the better move, but had a risk too."
