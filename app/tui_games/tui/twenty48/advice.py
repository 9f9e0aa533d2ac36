"""The coach's hints and verdicts, as they appear on the screen."""

from textual.content import Content

from tui_games.core.moves import Move
from tui_games.tui.charts import bar
from tui_games.tui.widgets.panel import Notice
from tui_games.tui.widgets.text import QUIET, STRONG
from tui_games.twenty48 import Hint, MoveGrade
from tui_games.twenty48.board import Tiles, journeys
from tui_games.twenty48.coach.advice import arrows

BAR_WIDTH = 11
LEAST_DIFFERENCE_SHOWN = 0.05
"""The moves' chances are shown only if the best and the worst differ by at least this much."""


def named(move: Move) -> str:
    """Return a move's arrow and its name, such as "← left"."""
    return f"{move.arrow} {move.word}"


def better_move(grade: MoveGrade) -> Move | None:
    """Return the coach's move, or None if the move that was played is just as good."""
    if grade.kind is None:  # `kind` says in what way the move was worse than the best.
        return None
    return grade.best


def verdict_on(grade: MoveGrade) -> Content:
    """Return the coach's verdict on a move, in colour, followed by its reason."""
    if grade.label:  # Only a mistake has a label, which says how bad the mistake is.
        style = "bold $text-error"
    elif grade.kind:  # The move is worse than the best, but too slightly to be a mistake.
        style = "bold"
    else:
        style = "bold $text-success"
    return Content.assemble((f"{grade.verdict}. ", style), grade.reason)


def cells_after(before: Tiles, grade: MoveGrade) -> tuple[int, ...]:
    """Return where the tiles that a grade's reason mentions are after the graded move.

    `grade.cells` are indexes into `before`, the board before the move. The reason may mention an
    empty cell too, and that cell keeps its index.
    """
    destinations = dict(journeys(before, grade.played))
    return tuple(destinations.get(cell, cell) for cell in grade.cells)


def hint_notice(hint: Hint) -> Notice:
    """Return a hint's card: what to do and why, and then each move's risk and chance."""
    # `hint.line` is a series of moves that is certain to make the goal tile, if there is one.
    if len(hint.line) > 1:
        title = f"Hint: make {hint.goal}"
        later_moves = " ".join(arrows(hint.line[1:]))
        moves = Content.assemble((hint.move.arrow, STRONG), " ", (later_moves, "bold"))
        reason = f"These {len(hint.line)} moves make the {hint.goal}, whatever new tiles appear."
    else:
        title = "Hint"
        moves = Content.styled(named(hint.move), STRONG)
        reason = hint.reason
    lines = [moves, Content(reason), *_risk_lines(hint), *_chance_lines(hint)]
    return Notice(title, lines, summary=f"{named(hint.move)}: {hint.reason}")


def _risk_lines(hint: Hint) -> list[Content]:
    """Return a paragraph on the moves that risk losing at once, or no lines if none does."""
    risks = {move: risk for move, risk in hint.risks.items() if risk > 0}
    if not risks:
        return []
    return [
        Content(),
        Content.styled("Risk of losing now", QUIET),
        Content.styled(_on_one_line(risks), "$text-error"),
    ]


def _chance_lines(hint: Hint) -> list[Content]:
    """Return a paragraph on each move's chance of reaching the next tile.

    Return no lines if the chances are unknown, or are all nearly the same.
    """
    chances = hint.chances.values()
    if not chances or max(chances) - min(chances) < LEAST_DIFFERENCE_SHOWN:
        return []
    lines = [Content(), Content.styled(f"Chance of {hint.goal}\nfor a good player", QUIET)]
    if any(hint.risks.values()):  # The paragraph on the risks leaves no room for bars.
        lines.append(Content(_on_one_line(hint.chances)))
        return lines
    for move, chance in hint.chances.items():
        chance_bar = bar(chance, BAR_WIDTH).ljust(BAR_WIDTH)
        style = "$text-primary" if move is hint.move else QUIET
        lines.append(Content.styled(f"{move.arrow} {chance_bar} {_percent(chance):>4}", style))
    return lines


def _on_one_line(chances: dict[Move, float]) -> str:
    """Write each move's arrow and its chance, such as "←40%  ↓25%"."""
    return "  ".join(f"{move.arrow}{_percent(chance)}" for move, chance in chances.items())


def _percent(chance: float) -> str:
    """Write a chance as a percentage. Only an exact 0 or 1 is written as 0% or 100%."""
    if 0 < chance < 0.01:
        return "1%"
    if 0.99 < chance < 1:
        return "99%"
    return f"{chance:.0%}"
