"""Find a difference between two moves that a player can see, and put it into sentences.

The coach's search only says which move is better. Each `_find_` function here looks for one way in
which it is better, and returns a `Contrast`, or None if the moves do not differ in that way. These
are the differences that decide a game, and `tile_contrasts` has the smaller ones.

- `better` and `worse` are the outcomes of two moves on the same board.
- A `Reason` is a sentence, with the cells to highlight on the board while the sentence is shown.
- A `Contrast` has two reasons for one difference. Its `praise` goes in a hint for the better move.
  Its `criticism` is shown to a player who chose the worse move.
- An outcome has the board `before` its move and `after` its slide. Its `sources` give the cells
  from which tiles came. It `is_home` if its move leaves the largest tile in the home corner.
- A sure line is a series of moves that doubles the largest tile, whatever new tiles appear. An
  outcome's `line` is the sure line that its move starts, or "". Its `shown_line` is the same, but
  is also "" if the line takes several moves and does not keep the corner.
- A step is a merge that a move makes, or a pair of equal tiles that it lines up.
- A contrast's stake is how much it matters: roughly, the size of the tile that it is about.
"""

from tui_games.core.text import listing
from tui_games.twenty48.coach.advice import Mistake, Reason, arrows
from tui_games.twenty48.coach.home import SMALLEST_FOR_A_CORNER, corners_held
from tui_games.twenty48.coach.outcome import Outcome, goal_of, parts_of
from tui_games.twenty48.coach.phrases import (
    Contrast,
    Deed,
    describe_harm,
    describe_merge,
    merges_and_pairs,
    missed_chance,
    missed_merges_and_pairs,
    moving,
    name_of,
    with_article,
)
from tui_games.twenty48.coach.risks import RISK_MOVES, risk_contrast
from tui_games.twenty48.coach.tile_contrasts import delayed_merge, tile_contrasts
from tui_games.twenty48.rules import WINNING_TILE

LIKELY = 0.1
"""A forced move is worth naming from this chance up."""
SLIGHT_RISK = 0.05
"""If the worse move adds at least this much to the chance of losing, that is worth saying."""
GRAVE_RISK = 0.25
"""If it adds at least this much, the risk matters more than any other difference."""
SMALL_STAKE = 16
"""If no difference has this much at stake, the player is told of a big merge that was put off."""
MOST_KEYS = 4
"""A criticism lists the keys of a sure line only if there are no more than this many."""
MOST_TILES_IN_A_STEP = 3
"""A step with more tiles than this is too hard to see as the start of a sure line."""


def contrast_of(better: Outcome, worse: Outcome) -> Contrast | None:
    """Return the difference between two moves that matters most, if there is one to see.

    In order of importance, the differences are: a grave risk of losing, the corner, a sure line, a
    forced move, a slight risk of losing, and then the smaller ones.
    """
    # Working out a risk is slow, so the better move's risk is skipped if the worse move is safe.
    worse_risk = worse.risk_within(RISK_MOVES)
    added_risk = 0.0
    if worse_risk >= SLIGHT_RISK:
        added_risk = worse_risk - better.risk_within(RISK_MOVES)
    if added_risk >= GRAVE_RISK:
        return risk_contrast(better, worse)
    for find in (_find_corner, _find_sure_line, _find_forced_move):
        contrast = find(better, worse)
        if contrast is not None:
            return contrast
    if added_risk >= SLIGHT_RISK:
        return risk_contrast(better, worse)
    smaller_contrasts = list(tile_contrasts(better, worse))
    if not smaller_contrasts:
        return _find_distant_sure_line(better, worse)
    main_contrast = max(smaller_contrasts, key=lambda contrast: contrast.stake)
    if main_contrast.stake < SMALL_STAKE:
        # These differences are all minor, so a big merge that the worse move puts off says more.
        delay = delayed_merge(better, worse)
        if delay is not None:
            return delay
    return main_contrast


def praise_sure_line(outcome: Outcome) -> Reason:
    """Describe a move that makes the next tile, or starts a line of moves that is sure to."""
    goal = goal_of(outcome.before)
    parts = parts_of(goal, outcome.before, outcome.line)  # The cells of the tiles that make `goal`.
    tile = with_article(goal)
    if not outcome.shown_line:
        # The line is not to be shown, so describe only what its first move does.
        return _first_step(merges_and_pairs(outcome), parts).praise
    if len(outcome.line) > 1:
        keys = " ".join(arrows(outcome.line))
        return Reason(f"{keys} makes {tile}, whatever new tiles appear.", parts)
    if goal == WINNING_TILE:
        return Reason(f"It makes the {goal}, and wins the game.", parts)
    if outcome.is_home:
        return Reason(f"It makes {tile} in the corner.", outcome.sources(outcome.corner))
    return Reason(f"It makes {tile}.", parts)


def _first_step(steps: list[Deed], parts: tuple[int, ...]) -> Deed:
    """Return the first step that uses only tiles on the cells `parts`, or else the very first.

    `parts` are the cells of the tiles that a sure line merges into its new tile.
    """
    for step in steps:
        if set(step.cells).issubset(parts):
            return step
    return steps[0]


def _find_corner(better: Outcome, worse: Outcome) -> Contrast | None:
    """Return a contrast if only the better move leaves the largest tile in the home corner."""
    largest = max(better.before)
    if largest < SMALLEST_FOR_A_CORNER or worse.is_home or not better.is_home:
        return None
    starts_in_corner = better.before[better.corner] == largest
    if starts_in_corner:
        return _describe_lost_corner(better, worse)
    if corners_held(worse.after):
        return None  # The worse move leaves the largest tile in another corner, which will do.
    cells = better.sources(better.corner)
    if better.corner in better.merge_cells:
        deed = f"{describe_merge(better, better.corner).words} in the corner"
    else:
        deed = f"puts the {largest} in the corner"
    praise = Reason(f"It {deed}.", cells)
    criticism = Reason(missed_chance(better, worse, deed), cells)
    return Contrast(Mistake.STAYED_OUT, praise, criticism)


def _describe_lost_corner(better: Outcome, worse: Outcome) -> Contrast:
    """Say that only the worse move takes the largest tile out of its corner."""
    largest = max(better.before)
    doubled = 2 * largest
    corner = better.corner
    if better.after[corner] == doubled:
        praise = Reason(f"It makes {with_article(doubled)} in the corner.", better.sources(corner))
    else:
        praise = Reason(f"It keeps the {largest} in its corner.", (corner,))
    worse_doubles_it_elsewhere = doubled in worse.after
    if worse_doubles_it_elsewhere:
        text = f"{moving(worse.move)} merges the {largest}s away from the {worse.home.corner_name}."
        criticism = Reason(text, parts_of(doubled, worse.before, worse.move))
    else:
        criticism = describe_harm(worse, f"pulls the {largest} out of its corner", (corner,))
    return Contrast(Mistake.LOST_CORNER, praise, criticism)


def _find_sure_line(better: Outcome, worse: Outcome) -> Contrast | None:
    """Return a contrast if only the better move starts a sure line, and its start can be shown.

    The criticism describes the line's first merge or pair, which is easier to see than the whole
    line. It lists the line's keys too if there are only a few.
    """
    if not better.line or worse.line:
        return None
    praise = praise_sure_line(better)
    goal = goal_of(better.before)
    tile = with_article(goal)
    if len(better.line) == 1:
        criticism = Reason(missed_chance(better, worse, f"makes {tile} now"), praise.cells)
        return Contrast(Mistake.MISSED_COLLAPSE, praise, criticism)
    steps = missed_merges_and_pairs(better, worse)
    steps = [step for step in steps if len(step.cells) <= MOST_TILES_IN_A_STEP]
    if not steps:
        return None
    cells_merged_by_line = parts_of(goal, better.before, better.line)
    step = _first_step(steps, cells_merged_by_line)
    text = missed_chance(better, worse, step.words)
    if better.shown_line and len(better.line) <= MOST_KEYS:
        text += f" The keys {_keys_of_line(better)} make {tile}."
    return Contrast(Mistake.MISSED_COLLAPSE, praise, criticism=Reason(text, step.cells))


def _find_distant_sure_line(better: Outcome, worse: Outcome) -> Contrast | None:
    """Return a contrast that lists the keys of a sure line that only the better move starts.

    This is the last resort, for when the first move has no merge or pair to point at. The sentence
    calls the worse move "weaker", and does not say that it has no sure line, because the search for
    sure lines is cautious and may overlook one.
    """
    if not better.shown_line or worse.line:
        return None
    praise = praise_sure_line(better)
    tile = with_article(goal_of(better.before))
    tile_count = len(praise.cells)  # The praise highlights each tile that the line merges.
    way = f"the keys {_keys_of_line(better)} merge {tile_count} tiles into {tile}"
    criticism = Reason(f"{name_of(worse.move)} is weaker: {way}.", praise.cells)
    return Contrast(Mistake.MISSED_COLLAPSE, praise, criticism)


def _keys_of_line(outcome: Outcome) -> str:
    """Return a move's sure line as arrows, such as "↓,←,←".

    Commas keep the arrows together on screen. Text can be wrapped at any space, even a no-break
    one.
    """
    return ",".join(arrows(outcome.line))


def _find_forced_move(better: Outcome, worse: Outcome) -> Contrast | None:
    """Return a contrast if only the worse move risks the player being forced out of the corner.

    That happens when the new tile leaves no legal move that keeps the largest tile in its corner.
    An outcome's `forced_chance` is the chance of that.
    """
    largest = max(better.before)
    if largest < SMALLEST_FOR_A_CORNER or not better.is_home:
        return None
    if max(worse.after) > largest:
        return None  # The worse move doubles the largest tile, which the text below would misname.
    if better.forced_chance > 0 or worse.forced_chance < LIKELY:
        return None
    # Each key is a group of moves that may be the only legal ones left. Its value is the chance.
    chances = worse.forced_moves
    likeliest_moves = max(chances, key=lambda moves: chances[moves])
    choice = listing([move.word for move in likeliest_moves], "or")
    text = (
        f"After moving {worse.move.word} you may have to move {choice},"
        f" which pulls the {largest} out of its corner."
    )
    # The same warning serves in a hint for the better move, and after the worse move is played.
    reason = Reason(text, cells=worse.sources(worse.corner))
    return Contrast(Mistake.FORCED_MOVE, praise=reason, criticism=reason)
