"""Going over a game to find where it went wrong."""

from collections.abc import Callable, Sequence
from heapq import nlargest
from itertools import islice, tee
from typing import TypeVar, overload

import numpy as np

from tui_games.core import progress
from tui_games.core.moves import Move
from tui_games.twenty48.coach.advice import BLUNDER, BadLuck, Flag, MoveGrade, Review, label_for
from tui_games.twenty48.coach.engine import BOARDS_AT_ONCE
from tui_games.twenty48.coach.home import usual_corners
from tui_games.twenty48.coach.luck import bad_luck
from tui_games.twenty48.coach.moments import (
    FEWEST_MOMENTS,
    LEAST_LOSS,
    moments_of,
    turning_point_of,
)
from tui_games.twenty48.coach.opinion import DIGITS, Opinion, opinions_of
from tui_games.twenty48.coach.reasons import grade_from, hint_from
from tui_games.twenty48.rules import Twenty48Game

T = TypeVar("T")

FIRST_PART, PART, PART_SHARE = 100, 600, 10
"""A review is handed over after this many moves, and then after that many more or, in a very
long game, a tenth more."""
LOST_SHARES, ACCURACIES = (0, 0.3, 0.6, 2), (100, 70, 15, 0)
"""The accuracy for losing each share of what the second-best moves would have lost. It falls
steeply in the middle, as a player who only shuns one key, and never looks, loses about 0.6."""


class Lazy(Sequence[T]):
    """Works out an item only when it is looked at. Putting a whole game into words is slow."""

    def __init__(self, item: Callable[[int], T], indexes: range) -> None:
        self._item, self._indexes = item, indexes

    def __len__(self) -> int:
        return len(self._indexes)

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[T]: ...
    def __getitem__(self, index: int | slice) -> T | Sequence[T]:
        if isinstance(index, slice):
            return Lazy(self._item, self._indexes[index])
        return self._item(self._indexes[index])


def review_game(game: Twenty48Game, on_part: Callable[[Review], object] | None) -> Review:
    """The board must be of a size that is judged."""
    reviewer, next_part = _Reviewer(game), FIRST_PART
    while reviewer.judged < game.history.cursor:
        if on_part and reviewer.judged >= next_part:
            on_part(reviewer.review())
            next_part = reviewer.judged + max(PART, reviewer.judged // PART_SHARE)
        reviewer.advance()
        progress.report(reviewer.judged / game.history.cursor)
    return reviewer.review()


class _Reviewer:
    """Works through a game a few moves at a time."""

    def __init__(self, game: Twenty48Game) -> None:
        self._moves = game.moves
        boards, again = tee(state.tiles for state in game.positions())
        self._boards = zip(boards, usual_corners(again), strict=True)
        self._opinions: list[Opinion] = []
        """One for each board so far, which is one more than the moves."""
        self._losses: list[float] = []
        self._chances: list[float] = []
        self._health: list[float] = []
        self._flags: dict[int, Flag] = {}
        self._luck: list[BadLuck] = []
        self._milestones: list[tuple[int, int]] = []
        self._stakes = 0.0
        """What the second-best move would have lost, added up over the game."""

    @property
    def judged(self) -> int:
        return len(self._losses)

    def advance(self) -> None:
        """Judge the next few moves, which takes some hundredths of a second at most."""
        boards, corners = zip(*islice(self._boards, BOARDS_AT_ONCE), strict=True)
        self._opinions += opinions_of(boards, corners)
        first, end = self.judged, len(self._opinions) - 1
        moves = list(map(Move, self._moves[first:end]))
        for index, move in enumerate(moves, first):
            self._judge(index, move)
        results = [opinion.tiles for opinion in self._opinions[first + 1 :]]
        self._luck += bad_luck(first, self._opinions[first:end], moves, results)

    def review(self) -> Review:
        """The review of the moves judged so far."""
        losses, health = self._losses, list(self._health)
        turn = turning_point_of(losses, health)
        # Every review has something to learn from, even one of a game with no inaccuracy.
        worst = nlargest(FEWEST_MOMENTS, range(len(losses)), key=losses.__getitem__)
        extra = [index for index in (*worst, turn) if index is not None]
        flags = self._flags | {at: self._flag(at) for at in extra if losses[at] >= LEAST_LOSS}
        flagged, turning_point = sorted(flags.values()), None if turn is None else flags[turn]
        return Review(
            accuracy=accuracy_of(sum(losses), self._stakes),
            flagged=flagged,
            hints=Lazy(lambda index: hint_from(self._opinions[index]), range(self.judged)),
            grades=Lazy(self._grade, range(self.judged)),
            chances=list(self._chances),
            health=health,
            luck=list(self._luck),
            moments=moments_of(flagged, health, turning_point),
            turning_point=turning_point,
            milestones=list(self._milestones),
        )

    def _judge(self, index: int, played: Move) -> None:
        opinion, following = self._opinions[index : index + 2]
        self._losses.append(opinion.loss(played))
        self._chances.append(opinion.chances[played])
        self._health.append(round(min(following.health, 1), DIGITS))
        if label_for(self._losses[-1]):
            self._flags[index] = self._flag(index)
        if (top := max(following.tiles)) > max(opinion.tiles):
            self._milestones.append((index, top))
        if len(opinion.healths) > 1:
            # Or one lucky key, where any other was fatal, would excuse a whole game.
            self._stakes += min(opinion.loss(opinion.ranking[1]), BLUNDER)

    def _grade(self, index: int) -> MoveGrade:
        return grade_from(self._opinions[index], Move(self._moves[index]))

    def _flag(self, index: int) -> Flag:
        played, best, loss, label, reason, kind = self._grade(index)
        assert kind
        return Flag(index, played, best, loss, label or "inaccuracy", reason, kind)


def accuracy_of(lost: float, stakes: float) -> float | None:
    return float(np.interp(lost / stakes, LOST_SHARES, ACCURACIES)) if stakes else None
