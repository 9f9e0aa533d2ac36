"""An opinion put into words: a hint, or the grade of one move."""

from tui_games.core.errors import IllegalMoveError
from tui_games.core.moves import Move
from tui_games.core.text import listing
from tui_games.twenty48.coach.advice import MISTAKE, Hint, Mistake, MoveGrade, Reason, label_for
from tui_games.twenty48.coach.contrasts import contrast_of, sure_praise
from tui_games.twenty48.coach.home import SMALLEST_FOR_A_CORNER, opposite
from tui_games.twenty48.coach.opinion import Opinion
from tui_games.twenty48.coach.outcome import Outcome, goal_of
from tui_games.twenty48.coach.phrases import Contrast, moving, steps_of, with_aside
from tui_games.twenty48.rules import WINNING_TILE

GIVE_UP_THE_CORNER = "Give up the corner here."
TRIFLING_STAKE = 4
ROOMY = 4
"""With `ROOMY` empty cells, a difference about two 2s or one more empty cell is a trifle."""


def hint_from(opinion: Opinion) -> Hint:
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
    """Raise `IllegalMoveError` if the move changes nothing."""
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
    outcome = opinion.outcome(move)
    if max(opinion.tiles) < WINNING_TILE == max(outcome.after):
        return sure_praise(outcome)
    return Reason(f"It is as good as moving {opinion.best.word}.")


def _why_worse(opinion: Opinion, move: Move) -> tuple[Mistake, Reason]:
    best = opinion.outcome(opinion.best)
    played = opinion.outcome(move)
    kind = Mistake.GENERAL
    weaker = f"{moving(move)} is weaker than {best.move.word}"
    reason = Reason(f"{weaker}, but there is no simple reason to show.")
    moral = ""
    contrast = contrast_of(best, played)
    if contrast and not _is_too_slight(contrast, played, opinion.loss(move)):
        kind = contrast.kind
        reason = contrast.fault
        moral = contrast.moral
    gives_up_corner = _holds_the_corner(opinion) and played.is_home and not best.is_home
    if gives_up_corner and kind is not Mistake.RISK:
        return kind, reason._replace(text=f"{reason.text} {GIVE_UP_THE_CORNER}")
    asides = [_why_the_corner_is_safe(opinion), moral]
    if kind is Mistake.BROKE_CHAIN:  # Without its moral, parting two tiles sounds harmless.
        asides.reverse()
    for aside in asides:
        reason = with_aside(reason, aside)
    return kind, reason


def _why_the_corner_is_safe(opinion: Opinion) -> str:
    """Explain a best move that leads away from the corner, and yet leaves its tile there."""
    best = opinion.outcome(opinion.best)
    if not _holds_the_corner(opinion) or opposite(best.move) not in best.home:
        return ""
    if best.landings[best.corner] != best.corner:
        return ""
    line = "column" if best.move in (Move.UP, Move.DOWN) else "row"
    return f"{best.move.word.capitalize()} won't move the {max(opinion.tiles)}: its {line} is full."


def _is_too_slight(contrast: Contrast, played: Outcome, loss: float) -> bool:
    """True if a difference, though real, cannot be why the move lost so much."""
    is_trifle = 0 < contrast.stake <= TRIFLING_STAKE and played.empty_cells >= ROOMY
    return is_trifle and loss >= MISTAKE


def _why_best(opinion: Opinion) -> Reason:
    best, *others = opinion.ranking
    if best in opinion.lines:
        return sure_praise(opinion.outcome(best))
    if not others:
        return Reason("It is the only move.")
    if not opinion.health:
        return Reason("No move can save the game.")
    if advice := _about_the_corner(opinion):
        return advice
    reason = _praise(opinion)
    equal = [move.word for move in others if opinion.is_as_good_as_best(move)]
    if not equal:
        return reason
    choice = listing(equal, "or")
    if bad := [move.word for move in others if label_for(opinion.loss(move))]:
        choice += f", but not {listing(bad, 'or')}"
    return reason._replace(text=f"{reason.text} Or you can move {choice}.")


def _holds_the_corner(opinion: Opinion) -> bool:
    tiles = opinion.tiles
    return tiles[opinion.home.corner(len(tiles))] == max(tiles) >= SMALLEST_FOR_A_CORNER


def _about_the_corner(opinion: Opinion) -> Reason | None:
    """Return a reason if the best move gives up the corner, or is the only one that does not."""
    if not _holds_the_corner(opinion):
        return None
    top = max(opinion.tiles)
    corner = (opinion.home.corner(len(opinion.tiles)),)
    keeping = [move for move in opinion.healths if opinion.outcome(move).is_home]
    if keeping == [opinion.best]:
        return Reason(f"Only this move keeps the {top} in its corner.", corner)
    if opinion.best in keeping:
        return None
    why = GIVE_UP_THE_CORNER if keeping else "No move keeps the corner."
    return Reason(f"{why} Then try to bring the {top} back.", corner)


def _praise(opinion: Opinion) -> Reason:
    """Say what sets the best move apart from its nearest rival, or else what it is for."""
    best, rival, *others = map(opinion.outcome, opinion.ranking)
    contrast = contrast_of(best, rival)
    if contrast:
        finds_fault = _names(contrast.praise, rival.move)
        if not (finds_fault and opinion.is_as_good_as_best(rival.move)):
            return contrast.praise
    if steps := steps_of(best):
        return steps[0].praise
    for other in others:
        contrast = contrast_of(best, other)
        if contrast and not opinion.is_as_good_as_best(other.move):
            return contrast.praise
    if best.move in best.home:
        return Reason(f"It moves the tiles toward the {best.home.corner_name}.")
    return Reason("The coach looked a few moves ahead, and found nothing stronger.")


def _names(reason: Reason, move: Move) -> bool:
    text = reason.text.lower()
    return f"moving {move.word}" in text or text.startswith(f"{move.word} ")
