"""Going over a game to find where it went wrong."""

from collections.abc import Sequence
from heapq import nlargest
from itertools import islice, tee
from typing import overload

from tui_games.core import progress
from tui_games.core.moves import Move
from tui_games.twenty48.coach.advice import BadLuck, Flag, Hint, Review, label_for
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
from tui_games.twenty48.coach.reasons import contrast_with, hint_from
from tui_games.twenty48.rules import Twenty48Game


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


class Reviewer:
    """Works through a game a few moves at a time, so that a long one can be shown as it comes.

    The board must be of a size that is judged.
    """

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
    def done(self) -> bool:
        return len(self._losses) == len(self._moves)

    def advance(self) -> None:
        """Judge the next few moves, which takes some hundredths of a second at most."""
        boards, corners = zip(*islice(self._boards, BOARDS_AT_ONCE), strict=True)
        self._opinions += opinions_of(boards, corners)
        first, end = len(self._losses), len(self._opinions) - 1
        moves = list(map(Move, self._moves[first:end]))
        for index, move in enumerate(moves, first):
            self._judge(index, move)
        results = [opinion.tiles for opinion in self._opinions[first + 1 :]]
        self._luck += bad_luck(first, self._opinions[first:end], moves, results)
        progress.report(end / len(self._moves))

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
            hints=LazyHints(self._opinions[:-1]),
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
            self._stakes += opinion.loss(opinion.ranking[1])

    def _flag(self, index: int) -> Flag:
        opinion, played, loss = self._opinions[index], Move(self._moves[index]), self._losses[index]
        contrast, label = contrast_with(opinion, played), label_for(loss) or "inaccuracy"
        return Flag(index, played, opinion.best, loss, label, contrast.blame, contrast.kind)


def accuracy_of(lost: float, stakes: float) -> float | None:
    """The share of the second-best moves' loss that was avoided.

    A random move would be too easy to beat: merely never pressing away from the home row avoids
    most of its loss.
    """
    return 100 * (1 - lost / max(stakes, lost)) if stakes or lost else None
