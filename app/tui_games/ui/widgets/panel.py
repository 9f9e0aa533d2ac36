"""Beside the board: the figures, any hint, and how the game ended."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from textual.binding import Binding
from textual.content import Content
from textual.reactive import reactive
from textual.widget import Widget

from tui_games.core.game import Game, Record
from tui_games.core.moves import DIRECTIONS
from tui_games.ui.charts import bar
from tui_games.ui.keys import key_name
from tui_games.ui.kind import GameKind, Hint
from tui_games.ui.widgets.bars import QUIET, STRONG, key_button, spread

RISK_WIDTH = len(" risk 100%")


class Panel(Widget):
    game: reactive[Game[Any] | None] = reactive(None)
    best: reactive[Record | None] = reactive(None)

    def __init__(self, kind: GameKind[Any], *, playing: bool) -> None:
        """`playing` is false where the game is only being looked at."""
        super().__init__()
        self._kind = kind
        self._playing = playing

    def render(self) -> Content:
        if self.game is None:
            return Content()
        game, kind, width = self.game, self._kind, self.size.width
        value = Content.styled(f"{kind.headline(game):,}", STRONG)
        gain = Content.styled(_gain(game), "$success")
        best_label, best = ("Best", self._best_text(game)) if self._playing else ("", "")
        if self.size.height == 1:
            score = Content.assemble((f"{kind.value_label} ", QUIET), value, gain)
            return spread(score, Content.assemble((f"{best_label} ", QUIET), best), width)
        if len(value) + len(gain) + len(best) < width:
            value, gain = value + gain, Content()
        facts = kind.facts(game)
        if self._playing:
            facts += [("Undos", f"{game.undos:,}"), ("Hints", f"{game.hints:,}")]
        labels = spread(Content(kind.value_label.upper()), Content(best_label.upper()), width)
        lines = [labels.stylize(QUIET), spread(value, Content.styled(best, "bold"), width), gain]
        lines += (spread(Content.styled(name, QUIET), Content(fact), width) for name, fact in facts)
        return Content("\n").join(lines)

    def _best_text(self, game: Game[Any]) -> str:
        if self.best:
            return f"{self.best.result.value:,}"
        return "–" if game.rules.table.fewest_wins else "0"


def _gain(game: Game[Any]) -> str:
    """The points that the last move scored."""
    previous, rules = game.history.previous, game.rules
    now = rules.result(game.state)
    if previous is None or now is None or rules.table.fewest_wins:
        return ""
    before = rules.result(previous)
    points = now.value - (before.value if before else 0)
    return f" +{points:,}" if points else ""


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
        width = self.size.width - len("← ") - (RISK_WIDTH if any(risks.values()) else 0)
        for move in DIRECTIONS:
            if move not in hint.ratings:
                lines.append(Content.styled(f"{move.arrow} no move", QUIET))
                continue
            rating = f"{move.arrow} {bar(hint.ratings[move], width)}"
            risk = f"risk {risks[move]:.0%}" if risks.get(move) else ""
            left = Content.styled(rating, "$primary" if move is hint.move else QUIET)
            lines.append(spread(left, Content.styled(risk, "$error"), self.size.width))
        return lines
