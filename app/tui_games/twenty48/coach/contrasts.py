"""Differences between two moves that a player can see, each in sentences that are true of them.

The coach's measure only says which move is better. Each function here looks for one way in which
it is. These are the ways that decide a game, and `tile_contrasts` has the smaller ones.
"""

from tui_games.core.text import listing
from tui_games.twenty48.coach.advice import Mistake, Reason, arrows
from tui_games.twenty48.coach.home import SMALLEST_FOR_A_CORNER, corners_held
from tui_games.twenty48.coach.outcome import Outcome, goal_of, parts_of
from tui_games.twenty48.coach.phrases import Contrast, moving, steps_missed, with_article
from tui_games.twenty48.coach.tile_contrasts import tile_contrasts
from tui_games.twenty48.rules import WINNING_TILE

LIKELY = 0.1
"""A forced move is worth naming from this chance up."""
RISK_MOVES = 4
"""How many moves ahead the exact risk of losing is worked out."""
MOST_OF_THE_RISK = 0.75
"""A reason gives the fewest moves within which this share of that risk falls."""
SLIGHT_RISK = 0.05
GRAVE_RISK = 0.25
"""An added risk is worth naming from `SLIGHT_RISK`, and comes before all else from this one."""
LONGEST_SUM = 6
"""A sure line's tiles are written out as a sum if there are no more than this many."""


def contrast_of(better: Outcome, worse: Outcome) -> Contrast | None:
    """Return the difference that matters most, if there is one to see."""
    added_risk = worse.risk_within(RISK_MOVES)
    if added_risk >= SLIGHT_RISK:
        added_risk -= better.risk_within(RISK_MOVES)
    if added_risk >= GRAVE_RISK:
        return _risk(better, worse)
    for look in (_corner, _sure_line, _forced_move):
        if found := look(better, worse):
            return found
    if added_risk >= SLIGHT_RISK:
        return _risk(better, worse)
    return max(tile_contrasts(better, worse), key=lambda found: found.stake, default=None)


def sure_praise(outcome: Outcome) -> Reason:
    """Describe a move that starts a sure line, with all the tiles that the line merges."""
    goal = goal_of(outcome.before)
    parts = parts_of(goal, outcome.before, outcome.line)
    if len(outcome.line) > 1 and outcome.shown_line:
        return Reason(f"{arrows(outcome.line)} makes the {goal}, whatever new tiles appear.", parts)
    if len(outcome.line) > 1:
        return Reason(f"It starts a sure way to make the {goal}.", parts)
    if goal == WINNING_TILE:
        return Reason(f"It makes the {goal}, and wins the game.", parts)
    if outcome.is_home:
        return Reason(f"It makes the {goal} in the corner.", outcome.sources(outcome.corner))
    return Reason(f"It makes the {goal}.", parts)


def _risk(better: Outcome, worse: Outcome) -> Contrast:
    danger = f"{moving(worse.move)} {_danger(worse)}."
    steps = steps_missed(better, worse)
    if not steps:
        return Contrast(Mistake.RISK, Reason(danger), Reason(danger))
    way_out = min(steps, key=lambda step: len(step.cells))  # The simplest to see.
    fault = Reason(f"{danger} {moving(better.move)} {way_out.words}.", way_out.cells)
    return Contrast(Mistake.RISK, Reason(danger), fault)


def _danger(outcome: Outcome) -> str:
    """Say how likely a move is to lose, and how soon. A small risk now can hide a large one."""
    enough = MOST_OF_THE_RISK * outcome.risk_within(RISK_MOVES)
    moves = 1
    while outcome.risk_within(moves) < enough:
        moves += 1
    soon = "at once" if moves == 1 else f"within {moves} moves"
    risk = round(outcome.risk_within(moves), 9)
    if risk == 1:
        return f"loses the game {soon}"
    percent = min(round(100 * risk), 99)
    words = f"has {with_article(percent)}% risk of losing {soon}"
    return words if outcome.ready else f"leaves nothing to merge, and {words}"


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
    fault = f"{moving(better.move)} {deed}, but moving {worse.move.word} does not."
    return Contrast(Mistake.STAYED_OUT, Reason(f"It {deed}.", cells), Reason(fault, cells))


def _corner_lost(better: Outcome, worse: Outcome) -> Contrast:
    top = max(better.before)
    corner = (better.corner,)
    praise = Reason(f"It keeps the {top} in its corner.", corner)
    if better.after[better.corner] > top:
        praise = Reason(f"It makes the {2 * top} in the corner.", better.sources(better.corner))
    fault = Reason(f"{moving(worse.move)} pulls the {top} out of its corner.", corner)
    if max(worse.after) > top:
        words = f"merges the {top}s away from the {worse.home.corner_name}"
        fault = Reason(
            f"{moving(worse.move)} {words}.", parts_of(2 * top, worse.before, worse.move)
        )
    return Contrast(Mistake.LOST_CORNER, praise, fault)


def _sure_line(better: Outcome, worse: Outcome) -> Contrast | None:
    """Say only what the better move does. The search is cautious, and the other may have a line."""
    if not better.line or worse.line:
        return None
    praise = sure_praise(better)
    return Contrast(Mistake.MISSED_COLLAPSE, praise, _way_to_the_goal(better, worse, praise.cells))


def _way_to_the_goal(better: Outcome, worse: Outcome, parts: tuple[int, ...]) -> Reason:
    """Show the first step of a sure line, which is easier to see than the whole of it."""
    goal = goal_of(better.before)
    start = moving(better.move)
    if len(better.line) == 1:
        text = f"{start} makes the {goal} now, but moving {worse.move.word} does not."
        return Reason(text, parts)
    then = arrows(better.shown_line[1:])
    for step in steps_missed(better, worse):
        if not set(step.cells) <= set(parts):
            continue
        rest = f"{then} is sure" if then else "there is a sure way"
        return Reason(f"{start} {step.words}. Then {rest} to make the {goal}.", step.cells)
    tiles = f"{len(parts)} tiles"
    if len(parts) <= LONGEST_SUM:
        tiles = " + ".join(map(str, sorted(better.before[cell] for cell in parts)))
    way = f"and then {then} is sure" if then else "starts a sure way"
    return Reason(f"{start} {way} to merge {tiles} into the {goal}.", parts)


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
