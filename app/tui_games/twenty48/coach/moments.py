"""Pick the few mistakes of a game that teach most, and name the game's main trouble.

A flag records one mistake. Its `index` is the number of the move, from 0, and its `loss` is the
share of the best move's worth that it gave up. Mistakes within `EPISODE` moves of each other
usually have the same cause.

`health` and `out_of_corner` have an entry for the board after each move. The health runs from 0 for
lost to 1 for perfect order. `out_of_corner` is True if the largest tile was large enough to need a
corner and was not in one.
"""

from collections import Counter
from collections.abc import Sequence
from statistics import median

from tui_games.twenty48.board import Tiles
from tui_games.twenty48.coach.advice import BLUNDER, EPISODE, MISTAKE, Flag, Mistake
from tui_games.twenty48.coach.home import SMALLEST_FOR_A_CORNER
from tui_games.twenty48.coach.opinion import Opinion

MOST_MOMENTS = 5
"""The most key moments in a review, not counting the move that lost the game."""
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
"""A game was spent out of the corner if its last `LONG_OUT` moves were. It also was if at least
`LONG_OUT` moves anywhere in the game were, and they make up `OUT_SHARE` of its moves."""
CORNER_KINDS = (Mistake.LOST_CORNER, Mistake.STAYED_OUT)
COMMON_COUNT = 3
COMMON_SHARE = 0.25
"""A kind of mistake is the commonest only if it has this many flags, and this share of them."""


def worth_learning_from(flags: Sequence[Flag], boards: list[Tiles], *, is_lost: bool) -> list[Flag]:
    """Return the flags, without those of the opening and those of a lost game's crowded end.

    If that leaves none, return every flag that is more than a small mistake. `boards` has every
    board of the game, from the first to the last.
    """
    end = len(boards) - 1  # No move was made on the last board.
    if is_lost:
        # Drop the final moves that were made on crowded boards, but no more than `EPISODE` of them.
        last_boards = boards[:end][-EPISODE:]
        is_crowded = [tiles.count(0) <= CROWDED for tiles in last_boards]
        end -= _count_true_at_end(is_crowded)
    lessons = []
    for flag in flags:
        is_past_the_opening = max(boards[flag.index]) >= SMALLEST_FOR_A_CORNER
        if is_past_the_opening and flag.index < end:
            lessons.append(flag)
    if lessons:
        return lessons
    return [flag for flag in flags if flag.loss >= MISTAKE]


def start_of_the_fall(flags: Sequence[Flag], health: Sequence[float]) -> Flag | None:
    """Return the serious mistake that began the fall to the game's lowest health.

    The fall starts at the last move on which the health was at its usual level. Return None if the
    health never fell far, or if no serious mistake was made during the fall or just before it.
    """
    if not flags:
        return None
    lowest_at = health.index(min(health))
    usual_health = median(health[: lowest_at + 1])
    if health[lowest_at] > TROUBLE * usual_health:
        return None
    sound_moves = [index for index in range(lowest_at) if health[index] >= usual_health]
    last_sound_at = max(sound_moves, default=0)
    earliest = last_sound_at - EPISODE  # A mistake can take some moves to show.
    for flag in _serious_flags(flags):
        if earliest <= flag.index <= lowest_at:
            return flag
    return None


def losing_move(flags: Sequence[Flag], opinions: Sequence[Opinion]) -> Flag | None:
    """Return the mistake that lost the game, or None if no one move did.

    That is the last grave mistake, among the game's final moves, that was made while the game could
    still be saved and after which the health never recovered. `opinions` has the coach's opinion of
    each of the game's boards.
    """
    for flag in reversed(flags):
        health_before = opinions[flag.index].health
        later_opinions = opinions[flag.index + 1 :]
        if len(later_opinions) > EPISODE:
            break  # This flag, and all the earlier ones, are too far from the end.
        is_grave = flag.loss >= BLUNDER or flag.kind is Mistake.RISK
        recovered = any(opinion.health >= health_before for opinion in later_opinions)
        if is_grave and health_before >= WAY_OUT and not recovered:
            return flag
    return None


def corner_given_up(flags: Sequence[Flag], out_of_corner: Sequence[bool]) -> Flag | None:
    """Return the mistake with which the player gave up the corner for good, or None.

    The game must end with a long stretch of moves out of the corner. The result is the first
    mistake in that stretch that is about the corner.
    """
    moves_out = _count_true_at_end(out_of_corner)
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
    serious = _serious_flags(flags)
    while len(chosen) < MOST_MOMENTS:
        candidates = [flag for flag in serious if _is_far_from(flag, chosen)]
        if not candidates:
            break
        most_interesting = max(candidates, key=lambda flag: _teaching_value(flag, health, chosen))
        chosen.append(most_interesting)
    return sorted(chosen)  # Flags sort by their first field, the index of the move.


def _is_far_from(flag: Flag, others: Sequence[Flag]) -> bool:
    """True if a flag is too many moves from each of the others to have the same cause."""
    return all(abs(flag.index - other.index) > EPISODE for other in others)


def _teaching_value(flag: Flag, health: Sequence[float], chosen: Sequence[Flag]) -> float:
    """Return how much a mistake has to teach, which is mainly the health that it cost.

    It counts for less if there is no reason to show for it, or if mistakes of the same kind have
    already been `chosen`.
    """
    # The health before a move is the health after the previous one. The first move uses its own.
    health_before = health[max(flag.index - 1, 0)]
    harm = flag.loss * health_before
    repeats = [other.kind for other in chosen].count(flag.kind)
    discount = VAGUE_DISCOUNT if flag.kind is Mistake.GENERAL else 1
    return harm / (discount + repeats)


def _serious_flags(flags: Sequence[Flag]) -> list[Flag]:
    """Leave out the small mistakes, unless they cost the corner or are among the game's worst."""
    worst_loss = max((flag.loss for flag in flags), default=0)
    # A loss of `MISTAKE` is always serious. In a game with only small losses, the bar is lower.
    serious_loss = min(NEARLY_THE_WORST * worst_loss, MISTAKE)
    return [flag for flag in flags if flag.loss >= serious_loss or flag.kind in CORNER_KINDS]


def main_trouble(
    flags: Sequence[Flag], out_of_corner: Sequence[bool]
) -> tuple[Mistake | None, str]:
    """Return the game's main kind of mistake, if one stands out, and a sentence that names it."""
    away = "Your largest tile was not in a corner"
    last_moves_out = _count_true_at_end(out_of_corner)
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
    """Return the commonest kind of mistake, or None if it was rare or is tied with another."""
    counts = Counter(flag.kind for flag in flags if flag.kind is not Mistake.GENERAL)
    highest_count = max(counts.values(), default=0)
    commonest = [kind for kind, count in counts.items() if count == highest_count]
    is_often = highest_count >= max(COMMON_COUNT, COMMON_SHARE * len(flags))
    if is_often and len(commonest) == 1:
        return commonest[0]
    return None


def _count_true_at_end(facts: Sequence[bool]) -> int:
    """Count the true values after the last false one."""
    length = 0
    for fact in reversed(facts):
        if not fact:
            break
        length += 1
    return length
