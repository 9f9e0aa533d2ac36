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


def better_move(grade: MoveGrade) -> Move | None:
    """Return the coach's move, or None if it found no fault with the one that was played."""
    return grade.best if grade.kind else None


def verdict_on(grade: MoveGrade) -> Content:
    """Return the coach's verdict on a move, in colour, followed by its reason."""
    if grade.label:  # A mistake of any size.
        style = "bold $text-error"
    elif grade.kind:  # A fault that is too slight to count as a mistake.
        style = "bold"
    else:
        style = "bold $text-success"
    return Content.assemble((f"{grade.verdict}. ", style), grade.reason)


def cells_after(before: Tiles, grade: MoveGrade) -> tuple[int, ...]:
    """Return where the tiles that a grade speaks of are, once its move has been made."""
    destinations = dict(journeys(before, grade.played))
    return tuple(destinations.get(cell, cell) for cell in grade.cells)


def hint_notice(hint: Hint) -> Notice:
    """Return a hint's card: what to do and why, and then each move's risk and chance."""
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
    """Return a paragraph on the moves that may lose the game at once, if any may."""
    risks = {move: risk for move, risk in hint.risks.items() if risk > 0}
    if not risks:
        return []
    return [
        Content(),
        Content.styled("Risk of losing now", QUIET),
        Content.styled(_in_a_row(risks), "$text-error"),
    ]


def _chance_lines(hint: Hint) -> list[Content]:
    """Return a paragraph on each move's chance of reaching the next tile, if they differ."""
    chances = hint.chances.values()
    if not chances or max(chances) - min(chances) < TELLING_GAP:
        return []
    lines = [Content(), Content.styled(f"Chance of {hint.goal}\nfor a good player", QUIET)]
    if any(hint.risks.values()):  # The paragraph on the risks leaves no room for bars.
        lines.append(Content(_in_a_row(hint.chances)))
        return lines
    for move, chance in hint.chances.items():
        chance_bar = bar(chance, BAR_WIDTH).ljust(BAR_WIDTH)
        style = "$text-primary" if move is hint.move else QUIET
        lines.append(Content.styled(f"{move.arrow} {chance_bar} {_percent(chance):>4}", style))
    return lines


def _in_a_row(chances: dict[Move, float]) -> str:
    return "  ".join(f"{move.arrow}{_percent(chance)}" for move, chance in chances.items())


def _percent(chance: float) -> str:
    """Write a chance, never rounding it to 0% or 100%."""
    if 0 < chance < 0.01:
        return "1%"
    if 0.99 < chance < 1:
        return "99%"
    return f"{chance:.0%}"
