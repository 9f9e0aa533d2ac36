"""Telling luck from play: how a new tile compares with all those that could have appeared."""

from collections.abc import Sequence
from heapq import nlargest

import numpy as np

from tui_games.core.moves import Move
from tui_games.twenty48.board import Tiles, size_of
from tui_games.twenty48.coach.advice import EPISODE, BadLuck
from tui_games.twenty48.coach.batch import Boards, Values, spawn_all
from tui_games.twenty48.coach.home import HOMES, Home
from tui_games.twenty48.coach.opinion import DIGITS, Opinion, coach_batch
from tui_games.twenty48.coach.phrases import moving
from tui_games.twenty48.coach.worth import move_worths

BAD_LUCK = 0.10
"""A new tile is unlucky if it leaves this much less worth than the average one."""
UNLIKELY = 0.5
"""A new tile is not unlucky if the chance of one as bad was above this."""
LEAST_HARM = 0.05
"""A tile that cost less health than this did not matter, however unlucky it was."""
SUSPECTS, MOST_SHOWN = 10, 2
"""This many of a game's new tiles get a close look, and this many at most are shown."""
LUCK_DEPTH = 2


def worst_luck(opinions: Sequence[Opinion], moves: Sequence[Move]) -> list[BadLuck]:
    """Return a game's most costly new tiles, in order. There is an opinion for each board."""

    def health_lost(index: int) -> float:
        return opinions[index].healths[moves[index]] - opinions[index + 1].health

    found: list[BadLuck] = []
    for index in nlargest(SUSPECTS, range(len(moves)), key=health_lost):
        if health_lost(index) < LEAST_HARM or len(found) == MOST_SHOWN:
            break
        luck = _bad_luck(index, opinions[index], moves[index], opinions[index + 1].tiles)
        if luck and all(abs(index - other.index) > EPISODE for other in found):
            found.append(luck)
    return sorted(found)


def _bad_luck(index: int, opinion: Opinion, played: Move, result: Tiles) -> BadLuck | None:
    after = opinion.outcome(played).after
    possible, chances = _after_each_tile(opinion, played)
    [actual] = _best_worths(coach_batch([result]), opinion.home)
    average = possible @ chances
    if actual >= (1 - BAD_LUCK) * average or chances[possible <= actual].sum() > UNLIKELY:
        return None
    cell = next(cell for cell, tile in enumerate(result) if tile != after[cell])
    row, column = divmod(cell, size_of(result))
    reason = f"A new {result[cell]} appeared in row {row + 1}, column {column + 1}."
    advice = _what_could_be_done(opinion, played)
    loss = round(float(1 - actual / average), DIGITS)
    return BadLuck(index, loss, f"{reason} {advice}", cell)


def _what_could_be_done(opinion: Opinion, played: Move) -> str:
    """Say whether the best move's worst tile would have hurt much less."""
    if len(opinion.healths) == 1:
        return "You had no other move."
    if opinion.is_as_good_as_best(played):
        return "Your move was good."
    worst, best_worst = (_after_each_tile(opinion, m)[0].min() for m in (played, opinion.best))
    if worst < (1 - BAD_LUCK) * best_worst:
        return f"{moving(opinion.best)} was safer."
    return f"{moving(opinion.best)} had a risk too."


def _after_each_tile(opinion: Opinion, move: Move) -> tuple[Values, Values]:
    """Return the worth of the board after a move and each possible new tile, and its chance."""
    spawns = spawn_all(coach_batch([opinion.outcome(move).after]))
    return _best_worths(spawns.boards, opinion.home), spawns.chances


def _best_worths(boards: Boards, home: Home) -> Values:
    homes = np.full(boards.shape[1], HOMES.index(home))
    return np.asarray(move_worths(boards, homes, LUCK_DEPTH).max(axis=0, initial=0))
