"""The review of a 2048 game: where it was lost, and a way to try again from there."""

from textual.app import ComposeResult
from textual.content import Content
from textual.reactive import reactive
from textual.widget import Widget

from tui_games.core.game import Game
from tui_games.core.text import counted
from tui_games.games.twenty48 import verdict
from tui_games.games.twenty48.coach.advice import Flag, Review
from tui_games.games.twenty48.rules import Position
from tui_games.ui import keys
from tui_games.ui.charts import column_of, columns
from tui_games.ui.gamepage import SIDE_WIDTH, GamePage
from tui_games.ui.kind import GameKind
from tui_games.ui.widgets.bars import QUIET, STRONG, Text, spread
from tui_games.ui.widgets.choices import Choice, ChoiceList


class ReviewChart(Widget):
    selected: reactive[Flag | None] = reactive(None)

    def __init__(self, review: Review) -> None:
        super().__init__()
        self._review = review

    def render(self) -> Content:
        width, height = self.size
        values = self._review.values
        rows = [Content.styled(row, QUIET) for row in columns(values, width, height - 1)]
        rows.append(Content.styled(verdict.marks(self._review, width), "bold $error"))
        if self.selected:
            at = column_of(self.selected.index, len(values), width)
            rows = [row.stylize("$primary", at, at + 1) for row in rows]
            rows[-1] = rows[-1].stylize("reverse", at, at + 1)
        return Content("\n").join(rows)


class ReviewScreen(GamePage[Position]):
    BINDINGS = [*keys.SCROLL, keys.enter("practise", "Play on from here"), keys.BACK]

    def __init__(self, kind: GameKind[Position], game: Game[Position], review: Review) -> None:
        super().__init__(kind, game, f"Review · {counted(game.history.cursor, 'move')}")
        self.title_bar.corner = f"chart: {verdict.CHART_CAPTION.lower()}"
        self._review = review
        self._chart = ReviewChart(review)
        self._worst = ChoiceList(
            [_choice(flag) for flag in verdict.worst(review)], click_opens=False
        )
        self._worst.empty_text = "None. Well played!"

    def compose_body(self) -> ComposeResult:
        yield from super().compose_body()
        yield self._chart

    def compose_side(self) -> ComposeResult:
        width = SIDE_WIDTH - 1
        accuracy = Content.styled(f"{self._review.accuracy:.1f}%", STRONG)
        lines = [spread(Content.styled("ACCURACY", QUIET), accuracy, width), Content()]
        for label, count in verdict.tally(self._review):
            lines.append(spread(Content.styled(label, QUIET), Content(f"{count:,}"), width))
        lines += [Content(), Content(), Content.styled("WORST MOVES", QUIET)]
        yield Text(Content("\n").join(lines), id="verdict")
        yield self._worst

    def on_mount(self) -> None:
        self.watch(self._worst, "cursor", self._show_selected)

    def action_cursor(self, step: int) -> None:
        self._worst.cursor += step

    async def action_practise(self) -> None:
        game = self.game
        await self.app.play(
            lambda: Game.begin(game.kind, game.rules, game.history.moves, ranked=False)
        )

    def _show_selected(self) -> None:
        flag = self._chart.selected = self._worst.selected
        if flag:
            self.game = self.game.at(flag.index)
        if self.has_class("-compact"):
            self.status.text = f"Accuracy {self._review.accuracy:.1f}%"
        elif flag:
            self.status.text = verdict.comparison(flag)


def _choice(flag: Flag) -> Choice[Flag]:
    return Choice(
        flag, f"{flag.index + 1} {flag.best.arrow} not {flag.played.arrow}", f"{flag.loss:.0%}"
    )
