"""Put the coach's opinion of a board into words: a hint, or the grade of one move.

- A move's health is how good the coach thinks it is. Only legal moves have a health.
- A move's loss is the share of the best move's health that it gives up.
- A contrast is a visible difference between two moves. It has a sentence of praise for the better
  move, and a sentence of criticism for the worse move.
- A `Reason` is a text, with the cells to highlight on the board. It is shown on the coach's card,
  which has room for only a few lines.
- The home corner is where the largest tile belongs. `home.wall` and `home.side` are the two moves
  toward that corner, and an outcome `is_home` if its move leaves the largest tile there.
- A sure line is a series of moves that doubles the largest tile, whatever new tiles appear.
"""

from tui_games.core.errors import IllegalMoveError
from tui_games.core.moves import Move
from tui_games.core.text import listing
from tui_games.twenty48.coach.advice import MISTAKE, Hint, Mistake, MoveGrade, Reason, label_for
from tui_games.twenty48.coach.contrasts import contrast_of, praise_sure_line
from tui_games.twenty48.coach.home import SMALLEST_FOR_A_CORNER, opposite
from tui_games.twenty48.coach.opinion import Opinion
from tui_games.twenty48.coach.outcome import Outcome, goal_of
from tui_games.twenty48.coach.phrases import (
    Contrast,
    merges_and_pairs,
    moving,
    name_of,
    with_sentence_if_room,
)
from tui_games.twenty48.rules import WINNING_TILE

GIVE_UP_THE_CORNER = "Give up the corner here."
TRIFLING_STAKE = 4
"""A contrast's stake says how much it matters. Merging two 2s has this stake, and one more empty
cell has less."""
ROOMY = 4
"""A board with at least this many empty cells has plenty of room."""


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
        return praise_sure_line(outcome)  # A winning move is a sure line of one move.
    return Reason(f"It is as good as moving {opinion.best.word}.")


def _why_worse(opinion: Opinion, move: Move) -> tuple[Mistake, Reason]:
    """Return the kind of mistake that `move` is, and the reason why it is worse than the best.

    The reason starts with the main difference between the two moves. If only the best move gives up
    the corner, the reason then says to do so. Otherwise it adds what explanations fit on the card.
    """
    best = opinion.outcome(opinion.best)
    played = opinion.outcome(move)
    contrast = contrast_of(best, played)
    if contrast is None or _is_too_slight(contrast, played, opinion.loss(move)):
        kind = Mistake.GENERAL
        weaker = f"{moving(move)} is weaker than {best.move.word}"
        reason = Reason(f"{weaker}, but there is no simple reason to show.")
        why_it_matters = ""
    else:
        kind = contrast.kind
        reason = contrast.criticism
        why_it_matters = contrast.why_it_matters
    best_gives_up_corner = _holds_the_corner(opinion) and played.is_home and not best.is_home
    # A reason about risk is exempt, because it already names the safer move and may fill the card.
    if best_gives_up_corner and kind is not Mistake.RISK:
        return kind, reason._replace(text=f"{reason.text} {GIVE_UP_THE_CORNER}")
    return kind, _with_explanations(reason, kind, why_it_matters, opinion)


def _with_explanations(
    reason: Reason, kind: Mistake, why_it_matters: str, opinion: Opinion
) -> Reason:
    """Add up to two sentences to the reason for a mistake, as far as the card has room for them.

    One is `why_it_matters`, a general rule of play. The other reassures the player that the best
    move does not shift the largest tile. Either may be "", and is then left out.
    """
    why_corner_is_safe = _why_the_corner_is_safe(opinion)
    # The card may have room for only one more sentence, so the more useful one is tried first.
    if kind is Mistake.BROKE_CHAIN:
        # Separating two tiles sounds harmless, unless the player is told why it matters.
        extra_sentences = [why_it_matters, why_corner_is_safe]
    else:
        extra_sentences = [why_corner_is_safe, why_it_matters]
    for sentence in extra_sentences:
        reason = with_sentence_if_room(reason, sentence)
    return reason


def _why_the_corner_is_safe(opinion: Opinion) -> str:
    """If the best move leads away from the corner, explain why the largest tile stays there.

    Return "" if the move leads toward the corner, or if the largest tile does not stay in it.
    """
    best = opinion.outcome(opinion.best)
    leads_away = opposite(best.move) in (best.home.wall, best.home.side)
    if not leads_away or not _holds_the_corner(opinion):
        return ""
    largest_tile_moves = best.landings[best.corner] != best.corner
    if largest_tile_moves:
        return ""
    # A tile stays put on a move away from its corner only if its row or column is full.
    line = "column" if best.move in (Move.UP, Move.DOWN) else "row"
    return f"{name_of(best.move)} won't move the {max(opinion.tiles)}: its {line} is full."


def _is_too_slight(contrast: Contrast, played: Outcome, loss: float) -> bool:
    """True if the contrast is too small to explain why the move played lost so much.

    On a board with plenty of room, a detail about the smallest tiles cannot explain a real mistake.
    """
    # The important contrasts, such as losing the corner, are not given a stake: theirs is 0.
    is_about_small_tiles = 0 < contrast.stake <= TRIFLING_STAKE
    has_plenty_of_room = played.empty_cells >= ROOMY
    return is_about_small_tiles and has_plenty_of_room and loss >= MISTAKE


def _why_best(opinion: Opinion) -> Reason:
    """Give the reason for the best move, and name any others that are as good."""
    best, *others = opinion.ranking
    starts_a_sure_line = best in opinion.lines
    if starts_a_sure_line:
        return praise_sure_line(opinion.outcome(best))
    if not others:
        return Reason("It is the only move.")
    if opinion.health == 0:
        return Reason("No move can save the game.")
    if advice := _corner_advice(opinion):
        return advice
    reason = _praise_best_move(opinion)
    as_good = [move.word for move in others if opinion.is_as_good_as_best(move)]
    if not as_good:
        return reason
    choice = listing(as_good, "or")
    # Only a move that loses enough to be a mistake has a label.
    mistakes = [move.word for move in others if label_for(opinion.loss(move)) is not None]
    if mistakes:
        choice += f", but not {listing(mistakes, 'or')}"
    return reason._replace(text=f"{reason.text} Or you can move {choice}.")


def _holds_the_corner(opinion: Opinion) -> bool:
    """True if the largest tile is large enough to need the home corner, and is in it."""
    largest = max(opinion.tiles)
    corner = opinion.home.corner(len(opinion.tiles))
    return largest >= SMALLEST_FOR_A_CORNER and opinion.tiles[corner] == largest


def _corner_advice(opinion: Opinion) -> Reason | None:
    """Return a reason if the best move gives up the corner, or is the only move that keeps it."""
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


def _praise_best_move(opinion: Opinion) -> Reason:
    """Give the most useful reason for the best move, on a board with at least two legal moves.

    The first choice is how it differs from the second-best move. Next comes its largest merge or
    pair, then how it differs from a still weaker move, and last a general remark.
    """
    best, second_best, *others = [opinion.outcome(move) for move in opinion.ranking]
    contrast = contrast_of(best, second_best)
    if contrast is not None:
        # Some praise works by blaming the other move. That is unfair if the other move is as good.
        blames_second_best = _names_move(contrast.praise, second_best.move)
        is_unfair = blames_second_best and opinion.is_as_good_as_best(second_best.move)
        if not is_unfair:
            return contrast.praise
    if steps := merges_and_pairs(best):
        return steps[0].praise
    for other in others:
        contrast = contrast_of(best, other)
        if contrast is not None and not opinion.is_as_good_as_best(other.move):
            return contrast.praise
    leads_toward_corner = best.move in (best.home.wall, best.home.side)
    if leads_toward_corner:
        return Reason(f"It moves the tiles toward the {best.home.corner_name}.")
    return Reason("The coach looked a few moves ahead, and found nothing stronger.")


def _names_move(reason: Reason, move: Move) -> bool:
    """True if a reason names a move, as "Left leaves…" and "…than moving left" do."""
    text = reason.text.lower()
    return f"moving {move.word}" in text or text.startswith(f"{move.word} ")
