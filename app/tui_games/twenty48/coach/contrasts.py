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
    miss,
    moving,
    name_of,
    steps_missed,
    steps_of,
    with_article,
)
from tui_games.twenty48.coach.risks import RISK_MOVES, risk_contrast
from tui_games.twenty48.coach.tile_contrasts import tile_contrasts
from tui_games.twenty48.rules import WINNING_TILE

LIKELY = 0.1
"""A forced move is worth naming from this chance up."""
SLIGHT_RISK = 0.05
GRAVE_RISK = 0.25
"""An added risk is worth naming from `SLIGHT_RISK`, and comes before all else from this one."""
MOST_KEYS = 4
"""A fault gives the keys of a sure line if there are no more than this many."""
MOST_TILES_IN_A_STEP = 3
"""A step with more tiles than this is too hard to see as the start of a sure line."""


def contrast_of(better: Outcome, worse: Outcome) -> Contrast | None:
    """Return the difference that matters most, if there is one to see."""
    added_risk = worse.risk_within(RISK_MOVES)
    if added_risk >= SLIGHT_RISK:
        added_risk -= better.risk_within(RISK_MOVES)
    if added_risk >= GRAVE_RISK:
        return risk_contrast(better, worse)
    for look in (_corner, _sure_line, _forced_move):
        if found := look(better, worse):
            return found
    if added_risk >= SLIGHT_RISK:
        return risk_contrast(better, worse)
    largest = max(tile_contrasts(better, worse), key=lambda found: found.stake, default=None)
    return largest or _distant_sure_line(better, worse)


def sure_praise(outcome: Outcome) -> Reason:
    """Describe a move that starts a sure line, with all the tiles that the line merges."""
    goal = goal_of(outcome.before)
    parts = parts_of(goal, outcome.before, outcome.line)
    tile = with_article(goal)
    if len(outcome.line) > 1 and outcome.shown_line:
        return Reason(f"{_keys(outcome)} makes {tile}, whatever new tiles appear.", parts)
    if len(outcome.line) > 1:
        return _first_step(steps_of(outcome), parts).praise
    if goal == WINNING_TILE:
        return Reason(f"It makes the {goal}, and wins the game.", parts)
    if outcome.is_home:
        return Reason(f"It makes {tile} in the corner.", outcome.sources(outcome.corner))
    return Reason(f"It makes {tile}.", parts)


def _first_step(steps: list[Deed], parts: tuple[int, ...]) -> Deed:
    """Return the first of these steps that uses only a sure line's tiles, or else the first."""
    for step in steps:
        if set(step.cells) <= set(parts):
            return step
    return steps[0]


def _corner(better: Outcome, worse: Outcome) -> Contrast | None:
    top = max(better.before)
    if top < SMALLEST_FOR_A_CORNER or worse.is_home or not better.is_home:
        return None
    if better.before[better.corner] == top:
        return _corner_lost(better, worse)
    if corners_held(worse.after):
        return None  # Another corner will do.
    cells = better.sources(better.corner)
    deed = f"puts the {top} in the corner"
    if len(cells) > 1:
        deed = f"merges two {better.before[cells[0]]}s in the corner"
    fault = miss(better, worse, deed)
    return Contrast(Mistake.STAYED_OUT, Reason(f"It {deed}.", cells), Reason(fault, cells))


def _corner_lost(better: Outcome, worse: Outcome) -> Contrast:
    top = max(better.before)
    corner = (better.corner,)
    praise = Reason(f"It keeps the {top} in its corner.", corner)
    if better.after[better.corner] > top:
        made = with_article(2 * top)
        praise = Reason(f"It makes {made} in the corner.", better.sources(better.corner))
    fault = harm(worse, f"pulls the {top} out of its corner", corner)
    if max(worse.after) > top:
        words = f"merges the {top}s away from the {worse.home.corner_name}"
        fault = Reason(
            f"{moving(worse.move)} {words}.", parts_of(2 * top, worse.before, worse.move)
        )
    return Contrast(Mistake.LOST_CORNER, praise, fault)


def _sure_line(better: Outcome, worse: Outcome) -> Contrast | None:
    """Find a sure line whose first step can be seen. That is easier than the whole of it."""
    if not better.line or worse.line:
        return None
    praise = sure_praise(better)
    tile = with_article(goal_of(better.before))
    if len(better.line) == 1:
        fault = Reason(miss(better, worse, f"makes {tile} now"), praise.cells)
        return Contrast(Mistake.MISSED_COLLAPSE, praise, fault)
    steps = steps_missed(better, worse)
    steps = [step for step in steps if len(step.cells) <= MOST_TILES_IN_A_STEP]
    if not steps:
        return None
    parts = parts_of(goal_of(better.before), better.before, better.line)
    step = _first_step(steps, parts)
    text = miss(better, worse, step.words)
    if 0 < len(better.shown_line) <= MOST_KEYS:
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
    """A move's sure line, such as "↓ ← ←"."""
    return " ".join(arrows(outcome.line))


def _forced_move(better: Outcome, worse: Outcome) -> Contrast | None:
    top = max(better.before)
    if top < SMALLEST_FOR_A_CORNER or max(worse.after) > top or not better.is_home:
        return None
    if better.forced or worse.forced < LIKELY:
        return None
    likeliest = max(worse.forced_moves, key=worse.forced_moves.__getitem__)
    ways = listing((move.word for move in likeliest), "or")
    text = (
        f"After moving {worse.move.word} you may have to move {ways},"
        f" which pulls the {top} out of its corner."
    )
    reason = Reason(text, worse.sources(worse.corner))
    return Contrast(Mistake.FORCED_MOVE, reason, reason)
