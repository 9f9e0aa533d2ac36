"""The coach's opinions as they appear on the screen."""

from textual.content import Content

from tui_games.core.moves import Move
from tui_games.tui.charts import bar
from tui_games.tui.widgets.panel import Notice
from tui_games.tui.widgets.text import QUIET, STRONG
from tui_games.twenty48 import Hint, MoveGrade
from tui_games.twenty48.board import Tiles, journeys
from tui_games.twenty48.coach.advice import arrows

BAR_WIDTH = 11
TELLING_GAP = 0.05
"""Chances that are closer than this are not worth showing."""


def named(move: Move) -> str:
    return f"{move.arrow} {move.word}"


def verdict_on(grade: MoveGrade) -> Content:
    colour = "$text-error" if grade.label else "" if grade.kind else "$text-success"
    return Content.assemble((f"{grade.verdict}. ", f"bold {colour}"), grade.reason)


def cells_after(before: Tiles, grade: MoveGrade) -> tuple[int, ...]:
    """Follow the tiles that a grade speaks of through its move, for a board that has moved on."""
    ends = dict(journeys(before, grade.played))
    return tuple(ends.get(cell, cell) for cell in grade.cells)


def chance_lines(hint: Hint) -> list[Content]:
    """Any risk of losing at once, and each move's chance if they differ."""
    lines, chances = [], hint.chances.values()
    risks = {move: risk for move, risk in hint.risks.items() if risk}
    if risks:
        lines.append(Content.styled(f"Moves that may lose\n{_in_a_row(risks)}", "$text-error"))
    if not chances or max(chances) - min(chances) < TELLING_GAP:
        return lines
    lines.append(Content.styled(f"Chance of {hint.goal}\nfor a good player", QUIET))
    if risks:  # They leave no room for bars.
        return [*lines, Content(_in_a_row(hint.chances))]
    for move, chance in hint.chances.items():
        text = f"{move.arrow} {bar(chance, BAR_WIDTH):{BAR_WIDTH}} {_percent(chance):>4}"
        lines.append(Content.styled(text, "$text-primary" if move is hint.move else QUIET))
    return lines


def hint_notice(hint: Hint) -> Notice:
    summary = f"{named(hint.move)}: {hint.reason}"
    if len(hint.line) > 1:
        rest = " ".join(arrows(hint.line[1:]))
        line = Content.assemble((hint.move.arrow, STRONG), " ", (rest, "bold"))
        promise = f"These {len(hint.line)} moves make the {hint.goal}, whatever new tiles appear."
        return Notice(f"Hint: make {hint.goal}", [line, promise, *chance_lines(hint)], summary)
    lines = [Content.styled(named(hint.move), STRONG), Content(hint.reason), *chance_lines(hint)]
    return Notice("Hint", lines, summary)


def _in_a_row(chances: dict[Move, float]) -> str:
    return "  ".join(f"{move.arrow}{_percent(chance)}" for move, chance in chances.items())


def _percent(chance: float) -> str:
    """Write a chance, never rounding it to 0% or 100%."""
    return f"{min(max(chance, 0.01), 0.99) if 0 < chance < 1 else chance:.0%}"
