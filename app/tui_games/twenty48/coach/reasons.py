"""An opinion put into words: a hint, or the grade of one move."""

from tui_games.core.errors import IllegalMoveError
from tui_games.core.moves import Move
from tui_games.core.text import listing
from tui_games.twenty48.coach.advice import MISTAKE, Hint, Mistake, MoveGrade, Reason, label_for
from tui_games.twenty48.coach.contrasts import contrast_of, sure_praise
from tui_games.twenty48.coach.home import SMALLEST_FOR_A_CORNER, opposite
from tui_games.twenty48.coach.opinion import Opinion
from tui_games.twenty48.coach.outcome import Outcome, goal_of
from tui_games.twenty48.coach.phrases import Contrast, moving, name_of, steps_of, with_aside
from tui_games.twenty48.rules import WINNING_TILE

GIVE_UP_THE_CORNER = "Give up the corner here."
TRIFLING_STAKE = 4
ROOMY = 4
"""With `ROOMY` empty cells, a difference about two 2s or one more empty cell is a trifle."""


def hint_from(opinion: Opinion) -> Hint:
    """Advise the best move, with its reason. The board must have a legal move."""
    best = opinion.best
    reason = _why_best(opinion)
    return Hint(
        move=best,
        reason=reason.text,
        goal=goal_of(opinion.tiles),
        chances=dict(opinion.chances),
        risks={move: opinion.outcome(move).risk for move in opinion.healths},
        line=opinion.outcome(best).shown_line,
        cells=reason.cells,
    )


def grade_from(opinion: Opinion, move: Move) -> MoveGrade:
    """Judge a move against the best one. Raise `IllegalMoveError` if it changes nothing."""
    if move not in opinion.healths:
        raise IllegalMoveError(f"{move.word} is not legal here: it changes nothing")
    kind = None
    if move is opinion.best:
        reason = _why_best(opinion)
    elif opinion.is_as_good_as_best(move):
        reason = _why_as_good(opinion, move)
    else:
        kind, reason = _why_worse(opinion, move)
    loss = opinion.loss(move)
    return MoveGrade(move, opinion.best, loss, label_for(loss), reason.text, kind, reason.cells)


def _why_as_good(opinion: Opinion, move: Move) -> Reason:
    """Give the reason for a move that is not the coach's first choice, but is no worse."""
    outcome = opinion.outcome(move)
    wins = max(outcome.before) < WINNING_TILE and WINNING_TILE in outcome.after
    if wins:
        return sure_praise(outcome)
    return Reason(f"It is as good as moving {opinion.best.word}.")


def _why_worse(opinion: Opinion, move: Move) -> tuple[Mistake, Reason]:
    """Return the kind of mistake that a move is, and why it is worse than the best."""
    best = opinion.outcome(opinion.best)
    played = opinion.outcome(move)
    contrast = contrast_of(best, played)
    if contrast is None or _is_too_slight(contrast, played, opinion.loss(move)):
        kind = Mistake.GENERAL
        weaker = f"{moving(move)} is weaker than {best.move.word}"
        reason = Reason(f"{weaker}, but there is no simple reason to show.")
        moral = ""
    else:
        kind = contrast.kind
        reason = contrast.fault
        moral = contrast.moral
    best_gives_up_corner = _holds_the_corner(opinion) and played.is_home and not best.is_home
    if best_gives_up_corner and kind is not Mistake.RISK:
        return kind, reason._replace(text=f"{reason.text} {GIVE_UP_THE_CORNER}")
    asides = [_why_the_corner_is_safe(opinion), moral]
    if kind is Mistake.BROKE_CHAIN:  # Without its moral, parting two tiles sounds harmless.
        asides.reverse()
    for aside in asides:
        reason = with_aside(reason, aside)
    return kind, reason


def _why_the_corner_is_safe(opinion: Opinion) -> str:
    """Explain a best move that leads away from the corner, and yet leaves its tile there.

    For any other best move, return "".
    """
    best = opinion.outcome(opinion.best)
    leads_away = opposite(best.move) in (best.home.wall, best.home.side)
    if not leads_away or not _holds_the_corner(opinion):
        return ""
    if best.landings[best.corner] != best.corner:
        return ""
    line = "column" if best.move in (Move.UP, Move.DOWN) else "row"
    return f"{name_of(best.move)} won't move the {max(opinion.tiles)}: its {line} is full."


def _is_too_slight(contrast: Contrast, played: Outcome, loss: float) -> bool:
    """True if a difference, though real, cannot be why the move lost so much."""
    is_about_small_tiles = 0 < contrast.stake <= TRIFLING_STAKE  # The weighty kinds have no stake.
    return is_about_small_tiles and played.empty_cells >= ROOMY and loss >= MISTAKE


def _why_best(opinion: Opinion) -> Reason:
    """Give the reason for the best move, and name any others that are as good."""
    best, *others = opinion.ranking
    if best in opinion.lines:
        return sure_praise(opinion.outcome(best))
    if not others:
        return Reason("It is the only move.")
    if opinion.health == 0:
        return Reason("No move can save the game.")
    if advice := _about_the_corner(opinion):
        return advice
    reason = _praise(opinion)
    as_good = [move.word for move in others if opinion.is_as_good_as_best(move)]
    if not as_good:
        return reason
    choice = listing(as_good, "or")
    mistakes = [move.word for move in others if label_for(opinion.loss(move)) is not None]
    if mistakes:
        choice += f", but not {listing(mistakes, 'or')}"
    return reason._replace(text=f"{reason.text} Or you can move {choice}.")


def _holds_the_corner(opinion: Opinion) -> bool:
    """True if the largest tile is large enough to need the home corner, and is in it."""
    largest = max(opinion.tiles)
    corner = opinion.home.corner(len(opinion.tiles))
    return largest >= SMALLEST_FOR_A_CORNER and opinion.tiles[corner] == largest


def _about_the_corner(opinion: Opinion) -> Reason | None:
    """Return a reason if the best move gives up the corner, or is the only one that does not."""
    if not _holds_the_corner(opinion):
        return None
    largest = max(opinion.tiles)
    corner = opinion.home.corner(len(opinion.tiles))
    moves_that_keep_it = [move for move in opinion.healths if opinion.outcome(move).is_home]
    if moves_that_keep_it == [opinion.best]:
        return Reason(f"Only this move keeps the {largest} in its corner.", (corner,))
    if opinion.best in moves_that_keep_it:
        return None
    why = GIVE_UP_THE_CORNER if moves_that_keep_it else "No move keeps the corner."
    return Reason(f"{why} Then try to bring the {largest} back.", (corner,))


def _praise(opinion: Opinion) -> Reason:
    """Say what sets the best move apart from its nearest rival, or else what it is for."""
    best, rival, *others = [opinion.outcome(move) for move in opinion.ranking]
    contrast = contrast_of(best, rival)
    if contrast is not None:
        blames_rival = _speaks_of(contrast.praise, rival.move)
        is_unfair = blames_rival and opinion.is_as_good_as_best(rival.move)
        if not is_unfair:
            return contrast.praise
    if steps := steps_of(best):
        return steps[0].praise
    for other in others:
        contrast = contrast_of(best, other)
        if contrast is not None and not opinion.is_as_good_as_best(other.move):
            return contrast.praise
    if best.move in (best.home.wall, best.home.side):
        return Reason(f"It moves the tiles toward the {best.home.corner_name}.")
    return Reason("The coach looked a few moves ahead, and found nothing stronger.")


def _speaks_of(reason: Reason, move: Move) -> bool:
    """True if a reason names a move, as "Left leaves…" and "…than moving left" do."""
    text = reason.text.lower()
    return f"moving {move.word}" in text or text.startswith(f"{move.word} ")
