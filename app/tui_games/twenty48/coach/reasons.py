"""An opinion put into words: a hint, or the grade of one move."""

from tui_games.core.errors import IllegalMoveError
from tui_games.core.moves import Move
from tui_games.twenty48.coach.advice import Hint, Mistake, MoveGrade, label_for
from tui_games.twenty48.coach.contrasts import Contrast, contrast_of, name_of, sure_praise
from tui_games.twenty48.coach.home import SMALLEST_FOR_A_CORNER, opposite
from tui_games.twenty48.coach.opinion import Opinion
from tui_games.twenty48.coach.outcome import goal_of

WORTH_AVOIDING = 0.02
"""Where the best moves are equal, a hint warns of those that lose this much."""


def hint_from(opinion: Opinion) -> Hint:
    risks = {move: opinion.outcome(move).risk for move in opinion.healths}
    best, *others = opinion.ranking
    return Hint(
        best,
        _why_best(opinion),
        goal_of(opinion.tiles),
        dict(opinion.chances),
        risks,
        line=opinion.lines.get(best, ""),
        runner_up=others[0] if others else None,
    )


def grade_from(opinion: Opinion, move: Move) -> MoveGrade:
    """Raise `IllegalMoveError` if the move changes nothing."""
    if move not in opinion.healths:
        raise IllegalMoveError(f"{move.word} is not legal here: it changes nothing")
    best, loss = opinion.best, opinion.loss(move)
    if move is best:
        return MoveGrade(move, best, loss, None, _why_best(opinion), None)
    if opinion.is_as_good_as_best(move):
        return MoveGrade(move, best, loss, None, f"It is as good as {name_of(best)}.", None)
    contrast = contrast_with(opinion, move)
    return MoveGrade(move, best, loss, label_for(loss), contrast.blame, contrast.kind)


def contrast_with(opinion: Opinion, worse: Move) -> Contrast:
    """Compare the best move with one that is worse."""
    better = opinion.outcome(opinion.best)
    blame = f"It leaves the tiles harder to merge than {name_of(better.move)} does."
    found = contrast_of(better, opinion.outcome(worse))
    contrast = found or Contrast(Mistake.GENERAL, _what_it_does(opinion), blame)
    if _holds_the_corner(opinion) and opinion.outcome(worse).is_home and not better.is_home:
        return contrast._replace(blame=f"{contrast.blame} Here the corner had to go.")
    return contrast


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
    reason = contrast_with(opinion, others[0]).praise
    if equal := list(filter(opinion.is_as_good_as_best, others)):
        if name_of(equal[0]) in reason:  # Find no fault with a move that is then called fine.
            reason = _what_it_does(opinion)
        bad = [move for move in others if opinion.loss(move) >= WORTH_AVOIDING]
        verb = "is" if len(equal) == 1 else "are"
        warning = f"; avoid {_listed(bad)}" if bad else ""
        reason += f" {_listed(equal)} {verb} fine too{warning}."
    return reason


def _holds_the_corner(opinion: Opinion) -> bool:
    tiles = opinion.tiles
    return tiles[opinion.home.corner(len(tiles))] == max(tiles) >= SMALLEST_FOR_A_CORNER


def _about_the_corner(opinion: Opinion) -> str:
    """Speak up if the best move gives up the corner, or is the only one that does not."""
    if not _holds_the_corner(opinion):
        return ""
    best, top = opinion.best, max(opinion.tiles)
    keeping = [move for move in opinion.healths if opinion.outcome(move).is_home]
    if best in keeping:
        return f"Only {name_of(best)} keeps the {top} in its corner." if keeping == [best] else ""
    why = "Keeping the corner is too risky here" if keeping else "No move keeps the corner"
    return f"{why}; try {name_of(opposite(best))} next to bring the {top} back."


def _listed(moves: list[Move]) -> str:
    *others, last = map(name_of, moves)
    return f"{', '.join(others)} and {last}" if others else last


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
        return "It packs the tiles toward the corner."
    return "It makes room for a new tile."
