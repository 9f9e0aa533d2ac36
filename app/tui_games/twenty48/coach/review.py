"""Going over a game to find where it went wrong."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import islice, takewhile, tee
from statistics import median
from typing import TypeVar, overload

import numpy as np

from tui_games.core import progress
from tui_games.core.moves import Move
from tui_games.twenty48.coach.advice import (
    BLUNDER,
    EPISODE,
    MISTAKE,
    Flag,
    Mistake,
    Review,
    label_for,
)
from tui_games.twenty48.coach.engine import BOARDS_AT_ONCE
from tui_games.twenty48.coach.home import SMALLEST_FOR_A_CORNER, corners_held, usual_corners
from tui_games.twenty48.coach.luck import worst_luck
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
MOST_UNMARKED = 0.2
"""The unmarked moves of a game count, in its least accuracy, as losing at most this much."""
MOST_MOMENTS = 5
CROWDED = 2
"""A board with this many empty cells, or fewer, leaves the player little choice."""
TROUBLE = 0.6
"""A game was in trouble if its health fell below this share of its usual level."""
LONG_OUT, OUT_SHARE = 20, 1 / 3
"""A game was spent out of the corner if its last `LONG_OUT` moves were, or that many in all and
this share of the game."""
CORNER_KINDS = (Mistake.LOST_CORNER, Mistake.STAYED_OUT)
COMMON_COUNT, COMMON_SHARE = 3, 0.25
"""A kind of mistake is the commonest only if it has this many flags, and this share of them."""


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
            on_part(reviewer.so_far())
            next_part = reviewer.judged + max(PART, reviewer.judged // PART_SHARE)
        reviewer.advance()
        progress.report(reviewer.judged / game.history.cursor)
    return reviewer.whole()


class _Reviewer:
    """Works through a game a few moves at a time."""

    def __init__(self, game: Twenty48Game) -> None:
        self._moves, self._is_lost = list(map(Move, game.moves)), game.over
        boards, again = tee(state.tiles for state in game.positions())
        self._boards = zip(boards, usual_corners(again), strict=True)
        self._opinions: list[Opinion] = []
        """One for each board so far, which is one more than the moves."""
        self._chances: list[float] = []
        self._health: list[float] = []
        self._out_of_corner: list[bool] = []
        self._flags: list[Flag] = []
        self._milestones: list[tuple[int, int]] = []
        self._lost = self._stakes = 0.0
        """What the moves played have lost in all, and what the second-best moves would have."""

    @property
    def judged(self) -> int:
        return len(self._health)

    def advance(self) -> None:
        """Judge the next few moves, which takes some hundredths of a second at most."""
        boards, corners = zip(*islice(self._boards, BOARDS_AT_ONCE), strict=True)
        self._opinions += opinions_of(boards, corners)
        for index in range(self.judged, len(self._opinions) - 1):
            self._judge(index, self._moves[index])

    def so_far(self) -> Review:
        """The review of the moves judged so far, without what takes the whole game to tell."""
        opinions, moves, indexes = self._opinions, self._moves, range(self.judged)
        return Review(
            accuracy=self._accuracy(),
            flagged=list(self._flags),
            hints=Lazy(lambda index: hint_from(opinions[index]), indexes),
            grades=Lazy(lambda index: grade_from(opinions[index], moves[index]), indexes),
            chances=list(self._chances),
            health=list(self._health),
            out_of_corner=list(self._out_of_corner),
            milestones=list(self._milestones),
        )

    def whole(self) -> Review:
        lessons = self._lessons()
        commonest, summary = _main_trouble(lessons, self._out_of_corner)
        if commonest is Mistake.STAYED_OUT:
            turning_point = _corner_given_up(lessons, self._out_of_corner)
        else:
            turning_point = _turning_point(lessons, self._health)
        return self.so_far()._replace(
            luck=worst_luck(self._opinions, self._moves),
            moments=_moments(lessons, self._health, turning_point),
            turning_point=turning_point,
            commonest_mistake=commonest,
            summary=summary,
        )

    def _judge(self, index: int, played: Move) -> None:
        opinion, following = self._opinions[index : index + 2]
        top = max(following.tiles)
        self._chances.append(opinion.chances[played])
        self._health.append(round(min(following.health, 1), DIGITS))
        self._out_of_corner.append(
            top >= SMALLEST_FOR_A_CORNER and not corners_held(following.tiles)
        )
        if label := label_for(opinion.loss(played)):
            _, best, loss, _, reason, kind = grade_from(opinion, played)
            assert kind
            self._flags.append(Flag(index, played, best, loss, label, reason, kind))
        if top > max(opinion.tiles):
            self._milestones.append((index, top))
        if len(opinion.healths) > 1:
            self._lost += opinion.loss(played)
            # Capped, or one lucky key where any other was fatal would excuse a whole game.
            self._stakes += min(opinion.loss(opinion.ranking[1]), BLUNDER)

    def _accuracy(self) -> float | None:
        if not self._stakes:
            return None
        # Where little was at stake, a large share of it can be lost with no real mistake.
        marked = sum(flag.loss for flag in self._flags)
        least = 100 * (1 - min(self._lost, marked + MOST_UNMARKED))
        return max(float(np.interp(self._lost / self._stakes, LOST_SHARES, ACCURACIES)), least)

    def _lessons(self) -> list[Flag]:
        """The flags to learn from: not those of the opening, nor of a lost game's crowded end."""
        last_boards = (each.tiles for each in reversed(self._opinions[-EPISODE - 1 : -1]))
        crowded = list(takewhile(lambda tiles: tiles.count(0) <= CROWDED, last_boards))
        end = self.judged - len(crowded) if self._is_lost else self.judged
        lessons = [
            flag
            for flag in self._flags
            if flag.index < end and max(self._opinions[flag.index].tiles) >= SMALLEST_FOR_A_CORNER
        ]
        return lessons or [flag for flag in self._flags if flag.loss >= MISTAKE]


def _turning_point(flags: Sequence[Flag], health: Sequence[float]) -> Flag | None:
    """Return the first flag of the slide to the game's lowest health, if that was trouble."""
    if not flags:
        return None
    lowest = health.index(min(health))
    usual = median(health[: lowest + 1])
    if health[lowest] > TROUBLE * usual:
        return None
    sound = next((index for index in reversed(range(lowest)) if health[index] >= usual), 0)
    return next((flag for flag in _serious(flags) if sound - EPISODE <= flag.index <= lowest), None)


def _corner_given_up(flags: Sequence[Flag], out: Sequence[bool]) -> Flag | None:
    """Return the first flag about the corner in a game's long last stretch without one."""
    last = _moves_out_at_the_end(out)
    since = (flag for flag in flags if flag.index >= len(out) - last and flag.kind in CORNER_KINDS)
    return next(since, None) if last >= LONG_OUT else None


def _serious(flags: Sequence[Flag]) -> list[Flag]:
    """Leave out the small mistakes, unless they cost the corner or are among the game's worst."""
    enough = min(max((flag.loss for flag in flags), default=0) * 0.75, MISTAKE)
    return [flag for flag in flags if flag.loss >= enough or flag.kind in CORNER_KINDS]


def _moments(flags: Sequence[Flag], health: Sequence[float], first: Flag | None) -> list[Flag]:
    """Pick the moves that did most harm, from different parts of the game and of several kinds."""
    chosen, left = [first] if first else [], _serious(flags)

    def interest(flag: Flag) -> float:
        harm = flag.loss * health[max(flag.index - 1, 0)]
        repeats = sum(other.kind is flag.kind for other in chosen)
        vagueness = 3 if flag.kind is Mistake.GENERAL else 1
        return harm / (vagueness + repeats)

    while len(chosen) < MOST_MOMENTS:
        left = [flag for flag in left if all(abs(flag.index - c.index) > EPISODE for c in chosen)]
        if not left:
            break
        chosen.append(max(left, key=interest))
    return sorted(chosen)


def _moves_out_at_the_end(out_of_corner: Sequence[bool]) -> int:
    return len(list(takewhile(bool, reversed(out_of_corner))))


def _main_trouble(flags: Sequence[Flag], out: Sequence[bool]) -> tuple[Mistake | None, str]:
    """Return the game's main kind of mistake, if one stands out, and a sentence that names it."""
    last, away = _moves_out_at_the_end(out), "Your largest tile was not in a corner"
    if last >= LONG_OUT:
        return Mistake.STAYED_OUT, f"{away} for the last {last:,} moves."
    if sum(out) >= max(LONG_OUT, OUT_SHARE * len(out)):
        return Mistake.STAYED_OUT, f"{away} for {sum(out):,} of {len(out):,} moves."
    kinds = Counter(flag.kind for flag in flags if flag.kind is not Mistake.GENERAL)
    most = max(kinds.values(), default=0)
    commonest = [kind for kind, count in kinds.items() if count == most]
    if len(commonest) != 1 or most < max(COMMON_COUNT, COMMON_SHARE * len(flags)):
        return None, ""
    return commonest[0], f"Your most common mistake was {commonest[0].in_words}."
