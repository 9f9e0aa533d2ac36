"""Going over a game to find where it went wrong."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import overload

from tui_games.core import progress
from tui_games.core.moves import Move
from tui_games.twenty48.board import Tiles
from tui_games.twenty48.coach.advice import Flag, Hint, Label, Review
from tui_games.twenty48.coach.engine import BOARDS_AT_ONCE
from tui_games.twenty48.coach.opinion import Opinion, opinions_of
from tui_games.twenty48.coach.reasons import contrast_with, hint_from

LEAST_LOSS = 0.02
"""A game lost by many small slips may have no inaccuracy. Its worst move is flagged from here."""
INACCURACY = 0.05
MISTAKE = 0.15
BLUNDER = 0.30
FULL_STAKE = 0.03
"""A choice counts fully toward accuracy if a random move would lose this share of the value."""


class LazyHints(Sequence[Hint]):
    """Puts an opinion into words only when it is looked at."""

    def __init__(self, opinions: Sequence[Opinion]) -> None:
        self._opinions = opinions

    def __len__(self) -> int:
        return len(self._opinions)

    @overload
    def __getitem__(self, index: int) -> Hint: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Hint]: ...
    def __getitem__(self, index: int | slice) -> Hint | Sequence[Hint]:
        if isinstance(index, slice):
            return LazyHints(self._opinions[index])
        return hint_from(self._opinions[index])


def review_moves(boards: Iterable[Tiles], moves: str) -> Review:
    """Judge each of `moves` on the board of the same index. The size must be one that is judged."""
    opinions: list[Opinion] = []
    flagged, chances, losses = [], [], []
    marks = weights = 0.0
    for index, opinion in enumerate(_opinions(islice(boards, len(moves)), len(moves))):
        played = Move(moves[index])
        opinions.append(opinion)
        chances.append(opinion.chances[played])
        losses.append(opinion.chance_lost(played))
        if losses[-1] >= INACCURACY:
            flagged.append(flag_for(index, played, opinion))
        mark, weight = mark_for(played, opinion)
        marks, weights = marks + weight * mark, weights + weight
    if not flagged and max(losses, default=0) >= LEAST_LOSS:
        index = losses.index(max(losses))
        flagged.append(flag_for(index, Move(moves[index]), opinions[index]))
    accuracy = 100 * max(marks / weights, 0.0) if weights else None
    return Review(accuracy, flagged, LazyHints(opinions), chances)


def flag_for(index: int, played: Move, opinion: Opinion) -> Flag:
    loss = opinion.chance_lost(played)
    kind, _, blame = contrast_with(opinion, played)
    return Flag(index, played, opinion.best, loss, _label_for(loss), blame, kind)


def mark_for(played: Move, opinion: Opinion) -> tuple[float, float]:
    """Return the share of a random move's loss that was avoided, and how much that counts.

    A move worse than random gets less than 0, so random keys average 0. A choice with little
    at stake counts for less, and no choice for nothing.
    """
    at_random = sum(map(opinion.value_lost, opinion.values)) / len(opinion.values)
    if not at_random:
        return 0, 0
    return 1 - opinion.value_lost(played) / at_random, min(at_random / FULL_STAKE, 1)


def _opinions(boards: Iterator[Tiles], count: int) -> Iterator[Opinion]:
    done = 0
    while batch := list(islice(boards, BOARDS_AT_ONCE)):
        yield from opinions_of(batch)
        done += len(batch)
        progress.report(done / count)


def _label_for(loss: float) -> Label:
    if loss >= BLUNDER:
        return "blunder"
    return "mistake" if loss >= MISTAKE else "inaccuracy"
