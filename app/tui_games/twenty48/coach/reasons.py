"""An opinion put into words: a hint, or the grade of one move."""

from tui_games.core.errors import IllegalMoveError
from tui_games.core.moves import Move
from tui_games.core.text import listing
from tui_games.twenty48.coach.advice import Hint, Mistake, MoveGrade, label_for
from tui_games.twenty48.coach.contrasts import Contrast, contrast_of, moving, sure_praise
from tui_games.twenty48.coach.home import SMALLEST_FOR_A_CORNER
from tui_games.twenty48.coach.opinion import Opinion
from tui_games.twenty48.coach.outcome import goal_of


def hint_from(opinion: Opinion) -> Hint:
    risks = {move: opinion.outcome(move).risk for move in opinion.healths}
    best, goal = opinion.best, goal_of(opinion.tiles)
    line = opinion.outcome(best).shown_line
    return Hint(best, _why_best(opinion), goal, dict(opinion.chances), risks, line)


def grade_from(opinion: Opinion, move: Move) -> MoveGrade:
    """Raise `IllegalMoveError` if the move changes nothing."""
    if move not in opinion.healths:
        raise IllegalMoveError(f"{move.word} is not legal here: it changes nothing")
    best, loss = opinion.best, opinion.loss(move)
    if move is best:
        return MoveGrade(move, best, loss, None, _why_best(opinion), None)
    if opinion.is_as_good_as_best(move):
        return MoveGrade(move, best, loss, None, f"It is as good as moving {best.word}.", None)
    kind, _, fault, _ = _contrast_with(opinion, move)
    if _holds_the_corner(opinion) and opinion.outcome(move).is_home > opinion.outcome(best).is_home:
        fault = f"keeps the corner, but {fault}"
    return MoveGrade(move, best, loss, label_for(loss), f"{moving(move)} {fault}.", kind)


def _contrast_with(opinion: Opinion, worse: Move) -> Contrast:
    """Compare the best move with one that is worse."""
    found = contrast_of(opinion.outcome(opinion.best), opinion.outcome(worse))
    fault = f"leaves the tiles harder to merge than moving {opinion.best.word}"
    return found or Contrast(Mistake.GENERAL, _what_it_does(opinion), fault)


def _why_best(opinion: Opinion) -> str:
    best, *others = opinion.ranking
    if best in opinion.lines:
        return sure_praise(opinion.outcome(best))
    if not others:
        return "It is the only move."
    if not opinion.health:
        return "Every move ends the game."
    if advice := _about_the_corner(opinion):
        return advice
    reason = _contrast_with(opinion, others[0]).praise
    equal = [move.word for move in others if opinion.is_as_good_as_best(move)]
    if not equal:
        return reason
    if f"moving {equal[0]}" in reason.lower():  # Find no fault with a move that is called good.
        reason = _what_it_does(opinion)
    bad = [move.word for move in others if label_for(opinion.loss(move))]
    warning = f", but not {listing(bad, 'or')}" if bad else ""
    return f"{reason} Or you can move {listing(equal, 'or')}{warning}."


def _holds_the_corner(opinion: Opinion) -> bool:
    tiles = opinion.tiles
    return tiles[opinion.home.corner(len(tiles))] == max(tiles) >= SMALLEST_FOR_A_CORNER


def _about_the_corner(opinion: Opinion) -> str:
    """Return a reason if the best move gives up the corner, or is the only one that does not."""
    if not _holds_the_corner(opinion):
        return ""
    best, top = opinion.best, max(opinion.tiles)
    keeping = [move for move in opinion.healths if opinion.outcome(move).is_home]
    if best in keeping:
        return f"Only this move keeps the {top} in its corner." if keeping == [best] else ""
    why = "Keeping the corner is too risky here" if keeping else "No move keeps the corner"
    return f"{why}. Then try to bring the {top} back."


def _what_it_does(opinion: Opinion) -> str:
    """Say what the best move is for, where nothing to be seen sets it apart from its rival."""
    best, *others = map(opinion.outcome, opinion.ranking)
    if best.merged:
        return f"It merges two {max(best.merged)}s."
    worse = (other for other in others if not opinion.is_as_good_as_best(other.move))
    if contrast := next(filter(None, (contrast_of(best, other) for other in worse)), None):
        return contrast.praise
    if best.pairs:
        return f"It leaves two {max(best.pairs)}s ready to merge."
    if best.move in best.home:
        return "It moves the tiles toward the corner."
    return "It makes room for a new tile."
