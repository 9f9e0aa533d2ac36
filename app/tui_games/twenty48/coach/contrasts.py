"""Differences between two moves that a player can see, each in sentences that are true of them.

The coach's measure only says which move is better. Each function here looks for one way in which
it is. These are the ways that decide a game, and `tile_contrasts` has the smaller ones.
"""

from tui_games.core.text import listing
from tui_games.twenty48.coach.advice import Mistake, Reason, arrows
from tui_games.twenty48.coach.home import SMALLEST_FOR_A_CORNER, corners_held
from tui_games.twenty48.coach.outcome import Outcome, goal_of, parts_of
from tui_games.twenty48.coach.phrases import (
    Contrast,
    Deed,
    harm,
    merge_on,
    miss,
    moving,
    name_of,
    steps_missed,
    steps_of,
    with_article,
)
from tui_games.twenty48.coach.risks import RISK_MOVES, risk_contrast
from tui_games.twenty48.coach.tile_contrasts import delayed_merge, tile_contrasts
from tui_games.twenty48.rules import WINNING_TILE

LIKELY = 0.1
"""A forced move is worth naming from this chance up."""
SLIGHT_RISK = 0.05
GRAVE_RISK = 0.25
"""An added risk is worth naming from `SLIGHT_RISK`, and comes before all else from this one."""
SMALL_STAKE = 16
"""A difference with less at stake gives way to a big merge, even one that could wait."""
MOST_KEYS = 4
"""A fault gives the keys of a sure line if there are no more than this many."""
MOST_TILES_IN_A_STEP = 3
"""A step with more tiles than this is too hard to see as the start of a sure line."""


def contrast_of(better: Outcome, worse: Outcome) -> Contrast | None:
    """Return the difference between two moves that matters most, if there is one to see."""
    added_risk = worse.risk_within(RISK_MOVES)
    if added_risk >= SLIGHT_RISK:  # Only then is the other move's risk worth the search.
        added_risk -= better.risk_within(RISK_MOVES)
    if added_risk >= GRAVE_RISK:
        return risk_contrast(better, worse)
    for find in (_corner, _sure_line, _forced_move):
        contrast = find(better, worse)
        if contrast is not None:
            return contrast
    if added_risk >= SLIGHT_RISK:
        return risk_contrast(better, worse)
    smaller_contrasts = list(tile_contrasts(better, worse))
    if not smaller_contrasts:
        return _distant_sure_line(better, worse)
    largest = max(smaller_contrasts, key=lambda contrast: contrast.stake)
    if largest.stake < SMALL_STAKE:
        delay = delayed_merge(better, worse)
        if delay is not None:
            return delay
    return largest


def sure_praise(outcome: Outcome) -> Reason:
    """Describe a move that makes the next tile, or starts a line of moves that is sure to."""
    goal = goal_of(outcome.before)
    parts = parts_of(goal, outcome.before, outcome.line)
    tile = with_article(goal)
    if not outcome.shown_line:
        return _first_step(steps_of(outcome), parts).praise
    if len(outcome.line) > 1:
        keys = " ".join(arrows(outcome.line))
        return Reason(f"{keys} makes {tile}, whatever new tiles appear.", parts)
    if goal == WINNING_TILE:
        return Reason(f"It makes the {goal}, and wins the game.", parts)
    if outcome.is_home:
        return Reason(f"It makes {tile} in the corner.", outcome.sources(outcome.corner))
    return Reason(f"It makes {tile}.", parts)


def _first_step(steps: list[Deed], parts: tuple[int, ...]) -> Deed:
    """Return the first of these steps that uses only a sure line's tiles, or else the first."""
    for step in steps:
        if set(step.cells).issubset(parts):
            return step
    return steps[0]


def _corner(better: Outcome, worse: Outcome) -> Contrast | None:
    """Find that only the better move leaves the largest tile in the home corner."""
    largest = max(better.before)
    if largest < SMALLEST_FOR_A_CORNER or worse.is_home or not better.is_home:
        return None
    if better.before[better.corner] == largest:
        return _corner_lost(better, worse)
    if corners_held(worse.after):
        return None  # Another corner will do.
    cells = better.sources(better.corner)
    if better.corner in better.merges:
        deed = f"{merge_on(better, better.corner).words} in the corner"
    else:
        deed = f"puts the {largest} in the corner"
    praise = Reason(f"It {deed}.", cells)
    fault = Reason(miss(better, worse, deed), cells)
    return Contrast(Mistake.STAYED_OUT, praise, fault)


def _corner_lost(better: Outcome, worse: Outcome) -> Contrast:
    """Say that the worse move takes the largest tile from its corner, and the better does not."""
    largest = max(better.before)
    doubled = 2 * largest
    corner = better.corner
    if better.after[corner] == doubled:
        praise = Reason(f"It makes {with_article(doubled)} in the corner.", better.sources(corner))
    else:
        praise = Reason(f"It keeps the {largest} in its corner.", (corner,))
    if doubled in worse.after:
        text = f"{moving(worse.move)} merges the {largest}s away from the {worse.home.corner_name}."
        fault = Reason(text, parts_of(doubled, worse.before, worse.move))
    else:
        fault = harm(worse, f"pulls the {largest} out of its corner", (corner,))
    return Contrast(Mistake.LOST_CORNER, praise, fault)


def _sure_line(better: Outcome, worse: Outcome) -> Contrast | None:
    """Find that only the better move starts a sure way to the next tile, and show its first step.

    That is easier to see than the whole line, whose keys are given only if they are few.
    """
    if not better.line or worse.line:
        return None
    praise = sure_praise(better)
    goal = goal_of(better.before)
    tile = with_article(goal)
    if len(better.line) == 1:
        fault = Reason(miss(better, worse, f"makes {tile} now"), praise.cells)
        return Contrast(Mistake.MISSED_COLLAPSE, praise, fault)
    steps = steps_missed(better, worse)
    steps = [step for step in steps if len(step.cells) <= MOST_TILES_IN_A_STEP]
    if not steps:
        return None
    step = _first_step(steps, parts_of(goal, better.before, better.line))
    text = miss(better, worse, step.words)
    if better.shown_line and len(better.line) <= MOST_KEYS:
        text += f" The keys {_keys(better)} make {tile}."
    return Contrast(Mistake.MISSED_COLLAPSE, praise, Reason(text, step.cells))


def _distant_sure_line(better: Outcome, worse: Outcome) -> Contrast | None:
    """Give the keys of a sure line that has no first step to show.

    The worse move is not said to miss it: the search is cautious, and may overlook a line.
    """
    if not better.shown_line or worse.line:
        return None
    praise = sure_praise(better)
    tile = with_article(goal_of(better.before))
    way = f"the keys {_keys(better)} merge {len(praise.cells)} tiles into {tile}"
    fault = Reason(f"{name_of(worse.move)} is weaker: {way}.", praise.cells)
    return Contrast(Mistake.MISSED_COLLAPSE, praise, fault)


def _keys(outcome: Outcome) -> str:
    """Return a move's sure line as arrows, such as "↓,←,←".

    Within a sentence, spaces would let it break across lines, even no-break ones.
    """
    return ",".join(arrows(outcome.line))


def _forced_move(better: Outcome, worse: Outcome) -> Contrast | None:
    """Find that only after the worse move can a new tile force the player out of the corner."""
    largest = max(better.before)
    if largest < SMALLEST_FOR_A_CORNER or max(worse.after) > largest or not better.is_home:
        return None
    if better.forced > 0 or worse.forced < LIKELY:
        return None
    chances = worse.forced_moves
    likeliest_moves = max(chances, key=lambda moves: chances[moves])
    choice = listing([move.word for move in likeliest_moves], "or")
    text = (
        f"After moving {worse.move.word} you may have to move {choice},"
        f" which pulls the {largest} out of its corner."
    )
    reason = Reason(text, worse.sources(worse.corner))
    return Contrast(Mistake.FORCED_MOVE, praise=reason, fault=reason)
