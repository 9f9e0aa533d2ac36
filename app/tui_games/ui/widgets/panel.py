"""The figures beside the board."""

from typing import Any

from textual.content import Content
from textual.reactive import reactive
from textual.widget import Widget

from tui_games.core.game import Game, Record
from tui_games.ui.digits import LARGE_DIGIT, large_digits
from tui_games.ui.kind import GameKind
from tui_games.ui.widgets.bars import QUIET, STRONG, spread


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
        number, gain = kind.headline(game), Content.styled(_gain(game), "$success")
        best_label, best = ("Best", self._best_text(game)) if self._playing else ("", "")
        if self.screen.has_class("-compact"):
            score = Content.assemble((kind.value_label, QUIET), (f" {number:,}", STRONG), gain)
            return spread(score, Content.assemble((f"{best_label} ", QUIET), best), width)
        labels = spread(Content(kind.value_label.upper()), Content(best_label.upper()), width)
        first, *rest = self._headline(number, gain, room=width - len(best) - 1)
        lines = [labels.stylize(QUIET), spread(first, Content.styled(best, "bold"), width), *rest]
        facts = kind.facts(game)
        if self._playing:
            facts += [("Undos", f"{game.undos:,}"), ("Hints", f"{game.hints:,}")]
        lines += (spread(Content.styled(name, QUIET), Content(fact), width) for name, fact in facts)
        return Content("\n").join(lines)

    def _headline(self, number: int, gain: Content, room: int) -> list[Content]:
        if self.screen.has_class("-large") and len(str(number)) * LARGE_DIGIT <= room:
            top, middle, bottom = (Content.styled(row, STRONG) for row in large_digits(number))
            return [top, middle, bottom + gain, Content()]
        value = Content.styled(f"{number:,}", STRONG)
        return [value + gain, Content()] if len(value) + len(gain) <= room else [value, gain]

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
