"""Going over a game: every move's grade, the accuracy, and the few mistakes that teach most."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import takewhile
from statistics import median
from typing import Any, TypeVar

import numpy as np

from tui_games.core import progress
from tui_games.core.moves import Move
from tui_games.twenty48.board import Tiles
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

LOST_SHARES, ACCURACIES = (0, 0.3, 0.6, 2), (100, 70, 15, 0)
"""The accuracy for losing each share of what the second-best moves would have lost. It falls
steeply in the middle, since a fixed pattern of keys, played without looking, loses about 0.6."""
MOST_UNMARKED = 0.2
"""The moves that are not marked can take at most this much off the accuracy, together."""
MOST_MOMENTS = 5
"""The move that lost the game comes on top of these."""
WAY_OUT = 0.1
"""A game could still be saved while its best move had this much health."""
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
    """A list whose items are made when they are read. Putting a whole game into words is slow."""

    def __init__(self, item: Callable[[int], T], length: int) -> None:
        self._item, self._indexes = item, range(length)

    def __len__(self) -> int:
        return len(self._indexes)

    def __getitem__(self, index: Any) -> Any:
        chosen = self._indexes[index]
        return list(map(self._item, chosen)) if isinstance(chosen, range) else self._item(chosen)


def review_game(game: Twenty48Game) -> Review:
    """The board must be of a size that is judged."""
    moves, boards = list(map(Move, game.moves)), [state.tiles for state in game.positions()]
    opinions = _opinions_of_game(boards)
    turns = list(zip(opinions, moves, strict=False))  # No move was made on the last board.
    flags = [_flag(index, *turn) for index, turn in enumerate(turns) if _is_marked(*turn)]
    health = [round(min(opinion.health, 1), DIGITS) for opinion in opinions[1:]]
    out = [max(tiles) >= SMALLEST_FOR_A_CORNER and not corners_held(tiles) for tiles in boards[1:]]
    lessons = _worth_learning_from(flags, boards, is_lost=game.over)
    commonest, summary = _main_trouble(lessons, out)
    if commonest is Mistake.STAYED_OUT:
        turning_point = _corner_given_up(lessons, out)
    else:
        turning_point = _turning_point(lessons, health)
    moments = _moments(lessons, health, turning_point)
    losing_move = _losing_move(flags, opinions) if game.over else None
    if losing_move and losing_move not in moments:
        moments = sorted([*moments, losing_move])
    return Review(
        accuracy=_accuracy(turns),
        flagged=flags,
        hints=Lazy(lambda index: hint_from(opinions[index]), len(moves)),
        grades=Lazy(lambda index: grade_from(*turns[index]), len(moves)),
        chances=[opinion.chances[move] for opinion, move in turns],
        health=health,
        out_of_corner=out,
        luck=worst_luck(opinions, moves),
        moments=moments,
        turning_point=turning_point,
        commonest_mistake=commonest,
        summary=summary,
        losing_move=losing_move,
    )


def _opinions_of_game(boards: Sequence[Tiles]) -> list[Opinion]:
    opinions, corners = [], usual_corners(boards)
    for start in range(0, len(boards), BOARDS_AT_ONCE):
        part = slice(start, start + BOARDS_AT_ONCE)
        opinions += opinions_of(boards[part], corners[part])
        progress.report(len(opinions) / len(boards))
    return opinions


def _is_marked(opinion: Opinion, played: Move) -> bool:
    return label_for(opinion.loss(played)) is not None


def _flag(index: int, opinion: Opinion, played: Move) -> Flag:
    progress.report(1)
    grade = grade_from(opinion, played)
    assert grade.label and grade.kind
    return Flag(
        index, played, grade.best, grade.loss, grade.label, grade.reason, grade.kind, grade.cells
    )


def _accuracy(turns: Sequence[tuple[Opinion, Move]]) -> float | None:
    """Compare what the moves lost with what the second-best moves would have lost."""
    choices = [(opinion, move) for opinion, move in turns if len(opinion.healths) > 1]
    # Capped, or one lucky key where any other was fatal would excuse a whole game.
    stakes = sum(min(opinion.loss(opinion.ranking[1]), BLUNDER) for opinion, _ in choices)
    if not stakes:
        return None
    losses = [opinion.loss(move) for opinion, move in choices]
    # Where little was at stake, a large share of it can be lost with no real mistake.
    least = 100 * (1 - min(sum(losses), sum(filter(label_for, losses)) + MOST_UNMARKED))
    return max(float(np.interp(sum(losses) / stakes, LOST_SHARES, ACCURACIES)), least)


def _worth_learning_from(flags: list[Flag], boards: list[Tiles], *, is_lost: bool) -> list[Flag]:
    """Leave out the flags of the opening and of a lost game's crowded end, if others remain."""
    end = len(boards) - 1
    if is_lost:
        end -= _run_at_end([tiles.count(0) <= CROWDED for tiles in boards[-EPISODE - 1 : -1]])
    lessons = [
        flag
        for flag in flags
        if flag.index < end and max(boards[flag.index]) >= SMALLEST_FOR_A_CORNER
    ]
    return lessons or [flag for flag in flags if flag.loss >= MISTAKE]


def _turning_point(flags: Sequence[Flag], health: Sequence[float]) -> Flag | None:
    """Return the first serious flag of the fall to the game's lowest health, if it fell far."""
    if not flags:
        return None
    lowest = health.index(min(health))
    usual = median(health[: lowest + 1])
    if health[lowest] > TROUBLE * usual:
        return None
    sound = next((index for index in reversed(range(lowest)) if health[index] >= usual), 0)
    return next((flag for flag in _serious(flags) if sound - EPISODE <= flag.index <= lowest), None)


def _losing_move(flags: Sequence[Flag], opinions: Sequence[Opinion]) -> Flag | None:
    """Return the last grave mistake of a lost game's end, if the board never recovered from it."""
    for flag in reversed(flags):
        before, *later = (opinion.health for opinion in opinions[flag.index :])
        if len(later) > EPISODE:
            break
        is_grave = flag.loss >= BLUNDER or flag.kind is Mistake.RISK
        if is_grave and before >= WAY_OUT and max(later) < before:
            return flag
    return None


def _corner_given_up(flags: Sequence[Flag], out: Sequence[bool]) -> Flag | None:
    """If a game ended with many moves out of the corner, return their first flag about that."""
    last = _run_at_end(out)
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


def _main_trouble(flags: Sequence[Flag], out: Sequence[bool]) -> tuple[Mistake | None, str]:
    """Return the game's main kind of mistake, if one stands out, and a sentence that names it."""
    last, away = _run_at_end(out), "Your largest tile was not in a corner"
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


def _run_at_end(facts: Sequence[bool]) -> int:
    """Count the true values after the last false one."""
    return len(list(takewhile(bool, reversed(facts))))
