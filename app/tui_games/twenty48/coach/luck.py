"""Telling luck from play: how a new tile compares with all those that could have appeared.

Worth and health both say how good the coach thinks a move or a board is. A health is a worth scaled
so that 0 is lost and 1 is perfect order. An opinion holds the health of each legal move on one
board.
"""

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
SUSPECTS = 10
"""Only this many of a game's new tiles are examined: those after which the health fell most."""
MOST_SHOWN = 2
"""A review shows at most this many unlucky tiles."""
LUCK_DEPTH = 2
"""How many moves the coach looks ahead in comparing new tiles."""


def worst_luck(opinions: Sequence[Opinion], moves: Sequence[Move]) -> list[BadLuck]:
    """Return a game's most costly new tiles, in order. There is an opinion for each board."""

    def health_lost(index: int) -> float:
        """Return how far the health fell between a move's slide and the board with its new tile."""
        expected = opinions[index].healths[moves[index]]
        return expected - opinions[index + 1].health

    unlucky: list[BadLuck] = []
    indexes_worst_first = nlargest(SUSPECTS, range(len(moves)), key=health_lost)
    for index in indexes_worst_first:
        if health_lost(index) < LEAST_HARM or len(unlucky) == MOST_SHOWN:
            break
        luck = _bad_luck(index, opinions[index], moves[index], result=opinions[index + 1].tiles)
        # Unlucky tiles within a few moves of each other are one story, so only the worst is kept.
        is_far_from_others = all(abs(index - other.index) > EPISODE for other in unlucky)
        if luck is not None and is_far_from_others:
            unlucky.append(luck)
    return sorted(unlucky)  # They sort by their first field, the index of the move.


def _bad_luck(index: int, opinion: Opinion, played: Move, result: Tiles) -> BadLuck | None:
    """Describe the new tile that followed a move. Return None unless it was bad and unlikely.

    `opinion` is of the board before the move, and `result` is the board with the new tile on it.
    """
    worths, chances = _worths_after_each_tile(opinion, played)
    [actual] = _best_worths(coach_batch([result]), opinion.home)
    average = np.dot(worths, chances)
    chance_of_as_bad = chances[worths <= actual].sum()
    was_bad = actual < (1 - BAD_LUCK) * average
    if not was_bad or chance_of_as_bad > UNLIKELY:
        return None
    slid = opinion.outcome(played).after
    [new_cell] = [cell for cell, tile in enumerate(result) if tile != slid[cell]]
    row, column = divmod(new_cell, size_of(result))
    event = f"A new {result[new_cell]} appeared in row {row + 1}, column {column + 1}."
    advice = _what_could_be_done(opinion, played)
    loss = round(float(1 - actual / average), DIGITS)
    return BadLuck(index, loss, f"{event} {advice}", new_cell)


def _what_could_be_done(opinion: Opinion, played: Move) -> str:
    """Say whether the player could have avoided the bad luck by making another move.

    The best move was safer if its worst new tile leaves a much better board than the worst new tile
    after the move played.
    """
    if len(opinion.healths) == 1:
        return "You had no other move."
    if opinion.is_as_good_as_best(played):
        return "Your move was good."
    after_played, _ = _worths_after_each_tile(opinion, played)
    after_best, _ = _worths_after_each_tile(opinion, opinion.best)
    if after_played.min() < (1 - BAD_LUCK) * after_best.min():
        return f"{moving(opinion.best)} was safer."
    return f"{moving(opinion.best)} had a risk too."


def _worths_after_each_tile(opinion: Opinion, move: Move) -> tuple[Values, Values]:
    """For each new tile that can follow a move, return the board's worth and the tile's chance."""
    slid = opinion.outcome(move).after
    spawns = spawn_all(coach_batch([slid]))
    return _best_worths(spawns.boards, opinion.home), spawns.chances


def _best_worths(boards: Boards, home: Home) -> Values:
    """Return the worth of the best move on each board of a batch, or 0 where there is no move."""
    board_count = boards.shape[1]
    homes = np.full(board_count, HOMES.index(home))
    worths = move_worths(boards, homes, LUCK_DEPTH)  # [move, board]
    return np.asarray(worths.max(axis=0, initial=0))
