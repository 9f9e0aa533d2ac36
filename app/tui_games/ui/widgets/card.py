"""Below the figures: a hint, or how the game ended."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.binding import Binding
from textual.content import Content
from textual.reactive import reactive
from textual.widget import Widget

from tui_games.core.moves import DIRECTIONS
from tui_games.ui.charts import bar
from tui_games.ui.keys import key_name
from tui_games.ui.kind import Hint
from tui_games.ui.widgets.bars import QUIET, STRONG, key_button, spread

RISK_WIDTH = len(" risk 100%")


class Ending(NamedTuple):
    heading: str
    lines: Sequence[str]
    offers: Sequence[Binding]
    """Enter takes the first."""
    happy: bool


class Card(Widget):
    """Shows an ending or a hint, without hiding the board."""

    ending: reactive[Ending | None] = reactive(None)
    hint: reactive[Hint | None] = reactive(None)

    def __init__(self) -> None:
        super().__init__()
        self.set_reactive(Card.auto_links, False)

    def render(self) -> Content:
        if self.ending:
            return self._boxed(self._ending_lines(self.ending))
        return Content("\n").join(self._hint_lines(self.hint) if self.hint else [])

    def _boxed(self, lines: list[Content]) -> Content:
        """A CSS border would need a new layout each time the card comes or goes."""
        colour = "$success" if self.ending and self.ending.happy else "$error"
        inner = self.size.width - len("│  │")
        rows = [
            Content.assemble(
                ("│ ", colour), line.truncate(inner, ellipsis=True, pad=True), (" │", colour)
            )
            for line in lines
        ]
        top, bottom = (f"{left}{'─' * (inner + 2)}{right}" for left, right in ("╭╮", "╰╯"))
        return Content("\n").join(
            [Content.styled(top, colour), *rows, Content.styled(bottom, colour)]
        )

    def _ending_lines(self, ending: Ending) -> list[Content]:
        key_width = max(len(key_name(offer)) for offer in ending.offers)
        return [
            Content.styled(ending.heading, "bold $success" if ending.happy else "bold $error"),
            *map(Content, ending.lines),
            Content(),
            *(key_button(offer, key_width) for offer in ending.offers),
        ]

    def _hint_lines(self, hint: Hint) -> list[Content]:
        advice = Content.styled(f"{hint.move.arrow} {hint.move.word}", STRONG)
        lines = [spread(Content.styled("HINT", QUIET), advice, self.size.width)]
        if hint.ratings is None:
            return [*lines, Content(hint.reason)]
        risks = hint.risks or {}
        width = self.size.width - len("← ") - RISK_WIDTH
        for move in DIRECTIONS:
            if move not in hint.ratings:
                lines.append(Content.styled(f"{move.arrow} no move", QUIET))
                continue
            rating = f"{move.arrow} {bar(hint.ratings[move], width)}"
            # Sound moves differ by less than a bar can show, so the gap is given in figures too.
            gap = "best" if move is hint.move else f"−{1 - hint.ratings[move]:.1%}"
            risk = risks.get(move)
            note = (
                Content.styled(f"risk {risk:.0%}", "$error") if risk else Content.styled(gap, QUIET)
            )
            left = Content.styled(rating, "$primary" if move is hint.move else QUIET)
            lines.append(spread(left, note, self.size.width))
        return lines
