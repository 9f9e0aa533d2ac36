"""Picking, from a game's flagged moves, the few that teach most, and naming its main trouble.

`health` and `out_of_corner` have an entry for the board after each move: its health from 0 to 1,
and whether its largest tile needed a corner and was not in one.
"""

from collections import Counter
from collections.abc import Sequence
from statistics import median

from tui_games.twenty48.board import Tiles
from tui_games.twenty48.coach.advice import BLUNDER, EPISODE, MISTAKE, Flag, Mistake
from tui_games.twenty48.coach.home import SMALLEST_FOR_A_CORNER
from tui_games.twenty48.coach.opinion import Opinion

MOST_MOMENTS = 5
"""The move that lost the game comes on top of these."""
WAY_OUT = 0.1
"""A game could still be saved while its best move had this much health."""
CROWDED = 2
"""A board with this many empty cells, or fewer, leaves the player little choice."""
TROUBLE = 0.6
"""A game was in trouble if its health fell below this share of its usual level."""
NEARLY_THE_WORST = 0.75
"""A small mistake is serious if it lost this share of what the game's worst move lost."""
VAGUE_DISCOUNT = 3
"""A mistake with no reason to show must do this many times the harm to be as interesting."""
LONG_OUT = 20
OUT_SHARE = 1 / 3
"""A game was spent out of the corner if its last `LONG_OUT` moves were, or that many in all and
this share of the game."""
CORNER_KINDS = (Mistake.LOST_CORNER, Mistake.STAYED_OUT)
COMMON_COUNT = 3
COMMON_SHARE = 0.25
"""A kind of mistake is the commonest only if it has this many flags, and this share of them."""


def worth_learning_from(flags: Sequence[Flag], boards: list[Tiles], *, is_lost: bool) -> list[Flag]:
    """Leave out the flags of the opening, and of a lost game's crowded end.

    If that leaves none, return the flags that are more than small mistakes.
    """
    end = len(boards) - 1  # No move was made on the last board.
    if is_lost:
        last_boards = boards[:end][-EPISODE:]
        is_crowded = [tiles.count(0) <= CROWDED for tiles in last_boards]
        end -= _run_at_end(is_crowded)
    lessons = []
    for flag in flags:
        is_past_the_opening = max(boards[flag.index]) >= SMALLEST_FOR_A_CORNER
        if is_past_the_opening and flag.index < end:
            lessons.append(flag)
    if lessons:
        return lessons
    return [flag for flag in flags if flag.loss >= MISTAKE]


def start_of_the_fall(flags: Sequence[Flag], health: Sequence[float]) -> Flag | None:
    """Return the first serious flag of the fall to the game's lowest health, if it fell far."""
    if not flags:
        return None
    lowest_at = health.index(min(health))
    usual_health = median(health[: lowest_at + 1])
    if health[lowest_at] > TROUBLE * usual_health:
        return None
    sound_moves = [index for index in range(lowest_at) if health[index] >= usual_health]
    last_sound_at = max(sound_moves, default=0)
    earliest = last_sound_at - EPISODE  # A mistake can take some moves to show.
    for flag in _serious(flags):
        if earliest <= flag.index <= lowest_at:
            return flag
    return None


def losing_move(flags: Sequence[Flag], opinions: Sequence[Opinion]) -> Flag | None:
    """Return the last grave mistake of a lost game's end, if the board never recovered from it.

    There is an opinion for each of the game's boards.
    """
    for flag in reversed(flags):
        health_before = opinions[flag.index].health
        later_opinions = opinions[flag.index + 1 :]
        if len(later_opinions) > EPISODE:
            break
        is_grave = flag.loss >= BLUNDER or flag.kind is Mistake.RISK
        recovered = any(opinion.health >= health_before for opinion in later_opinions)
        if is_grave and health_before >= WAY_OUT and not recovered:
            return flag
    return None


def corner_given_up(flags: Sequence[Flag], out_of_corner: Sequence[bool]) -> Flag | None:
    """If a game ended with many moves out of the corner, return their first flag about that."""
    moves_out = _run_at_end(out_of_corner)
    if moves_out < LONG_OUT:
        return None
    left_at = len(out_of_corner) - moves_out
    for flag in flags:
        if flag.index >= left_at and flag.kind in CORNER_KINDS:
            return flag
    return None


def key_moments(
    flags: Sequence[Flag], health: Sequence[float], turning_point: Flag | None
) -> list[Flag]:
    """Pick the moves that did most harm, from different parts of the game and of several kinds.

    The turning point is always one of them. They are returned in the order of the game.
    """
    chosen = []
    if turning_point is not None:
        chosen.append(turning_point)
    serious = _serious(flags)
    while len(chosen) < MOST_MOMENTS:
        candidates = [flag for flag in serious if _is_far_from(flag, chosen)]
        if not candidates:
            break
        most_interesting = max(candidates, key=lambda flag: _interest(flag, health, chosen))
        chosen.append(most_interesting)
    return sorted(chosen)


def _is_far_from(flag: Flag, others: Sequence[Flag]) -> bool:
    """True if a flag is too many moves from each of the others to have the same cause."""
    return all(abs(flag.index - other.index) > EPISODE for other in others)


def _interest(flag: Flag, health: Sequence[float], chosen: Sequence[Flag]) -> float:
    """Rate a flag by the health that it cost, but lower if it is vague or of a kind in `chosen`."""
    health_before = health[max(flag.index - 1, 0)]
    harm = flag.loss * health_before
    repeats = [other.kind for other in chosen].count(flag.kind)
    discount = VAGUE_DISCOUNT if flag.kind is Mistake.GENERAL else 1
    return harm / (discount + repeats)


def _serious(flags: Sequence[Flag]) -> list[Flag]:
    """Leave out the small mistakes, unless they cost the corner or are among the game's worst."""
    worst_loss = max((flag.loss for flag in flags), default=0)
    serious_loss = min(NEARLY_THE_WORST * worst_loss, MISTAKE)
    return [flag for flag in flags if flag.loss >= serious_loss or flag.kind in CORNER_KINDS]


def main_trouble(
    flags: Sequence[Flag], out_of_corner: Sequence[bool]
) -> tuple[Mistake | None, str]:
    """Return the game's main kind of mistake, if one stands out, and a sentence that names it."""
    away = "Your largest tile was not in a corner"
    last_moves_out = _run_at_end(out_of_corner)
    if last_moves_out >= LONG_OUT:
        return Mistake.STAYED_OUT, f"{away} for the last {last_moves_out:,} moves."
    moves = len(out_of_corner)
    moves_out = out_of_corner.count(True)
    if moves_out >= max(LONG_OUT, OUT_SHARE * moves):
        return Mistake.STAYED_OUT, f"{away} for {moves_out:,} of {moves:,} moves."
    kind = _commonest_kind(flags)
    if kind is None:
        return None, ""
    return kind, f"Your most common mistake was {kind.in_words}."


def _commonest_kind(flags: Sequence[Flag]) -> Mistake | None:
    """Return the kind of mistake that was made most, if it was made often and has no equal."""
    counts = Counter(flag.kind for flag in flags if flag.kind is not Mistake.GENERAL)
    highest_count = max(counts.values(), default=0)
    commonest = [kind for kind, count in counts.items() if count == highest_count]
    is_often = highest_count >= max(COMMON_COUNT, COMMON_SHARE * len(flags))
    if is_often and len(commonest) == 1:
        return commonest[0]
    return None


def _run_at_end(facts: Sequence[bool]) -> int:
    """Count the true values after the last false one."""
    length = 0
    for fact in reversed(facts):
        if not fact:
            break
        length += 1
    return length
