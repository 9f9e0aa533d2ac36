"""Going over a game to find where it went wrong."""

from collections.abc import Sequence

from tui_games.core.moves import Move
from tui_games.twenty48.board import Tiles, size_of
from tui_games.twenty48.coach.advice import Flag, Label, Review, depths_for
from tui_games.twenty48.coach.engine import best_move, weigh_moves

INACCURACY = 0.05
"""A smaller loss is within the coach's own error."""
MISTAKE = 0.15
BLUNDER = 0.30


def review(boards: Sequence[Tiles], moves: str) -> Review:
    """Compare each of `moves` with the best move on the board of the same index."""
    weighed = weigh_moves(boards, depths_for(size_of(boards[0])).review) if boards else []
    flags = (flag_for(index, Move(letter), weighed[index]) for index, letter in enumerate(moves))
    flagged = [flag for flag in flags if flag]
    return Review(
        accuracy_of(flagged, len(moves)),
        flagged,
        [max(values.values(), default=0.0) for values in weighed],
    )


def flag_for(index: int, played: Move, values: dict[Move, float]) -> Flag | None:
    best = best_move(values)
    if best is None or values[best] == 0:
        return None
    loss = 1 - values[played] / values[best]
    return Flag(index, played, best, loss, _label_for(loss)) if loss >= INACCURACY else None


def accuracy_of(flagged: Sequence[Flag], move_count: int) -> float:
    """The average mark: 100 for an unflagged move, 0 for a blunder, and in proportion between."""
    marks_lost = sum(min(flag.loss / BLUNDER, 1) for flag in flagged)
    return 100 * (1 - marks_lost / max(move_count, 1))


def _label_for(loss: float) -> Label:
    if loss >= BLUNDER:
        return "blunder"
    return "mistake" if loss >= MISTAKE else "inaccuracy"
