"""The progress page: the latest games beside those before them."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.containers import Container, Horizontal
from textual.content import Content

from tui_games.core.text import counted
from tui_games.tui import keys
from tui_games.tui.charts import bar
from tui_games.tui.screens.page import Page
from tui_games.tui.widgets.chart import Chart, Series
from tui_games.tui.widgets.controls import Reader
from tui_games.tui.widgets.text import QUIET, KeyBar, Text, TitleBar
from tui_games.twenty48.training.progress import (
    Report,
    before_and_lately,
    has_changed,
    mistake_rates,
)

TILES = (256, 512, 1024, 2048, 4096, 8192)
BAR_WIDTH = 11
NO_GAMES = "Finish a 4×4 game to see this."


class ProgressScreen(Page):
    CSS_PATH = "training.tcss"
    AUTO_FOCUS = "Reader"
    HELP_TITLE = "Your progress"
    HELP = (
        "This page is about the 4×4 games that you have played here, with few hints or none."
        " “Lately” is the later half of them,"
        " up to ten games, and “before” is the rest. A few games can differ by luck alone."
    )
    BINDINGS = [keys.HELP, keys.BACK]

    def __init__(self, tops: Sequence[int], reports: Sequence[Report]) -> None:
        """Both come oldest first. `tops` holds the largest tile of each finished game."""
        super().__init__()
        self._tops, self._reports = tops, reports

    def compose(self) -> ComposeResult:
        reached = Text(_tiles_reached(self._tops), id="reached", classes="panel")
        reached.border_title = "How often you reach"
        chart = Chart(classes="panel")
        chart.border_title, chart.series = "Accuracy, by game", _accuracy(self._reports)
        mistakes = Text(_mistakes(self._reports), classes="panel")
        mistakes.border_title = "Mistakes in 1,000 moves"
        yield TitleBar("2048 · Your progress", counted(len(self._tops), "finished game"))
        with Container(classes="centred"):
            yield Reader(Horizontal(reached, chart, id="results"), mistakes)
        yield KeyBar()


def _tiles_reached(tops: Sequence[int]) -> Content:
    if not tops:
        return Content.styled(NO_GAMES, QUIET)
    before, lately = before_and_lately(tops)
    lines = [Content.styled(f"{'before':>12}{'lately':>8}", QUIET)]
    for tile in sorted({*TILES, max(*tops, TILES[-1])})[-len(TILES) :]:
        old, new = (
            sum(top >= tile for top in part) / max(len(part), 1) for part in (before, lately)
        )
        shares = f"{tile:5}{f'{old:.0%}' if before else '-':>7}{new:8.0%} "
        lines.append(Content.assemble(shares, (bar(new, BAR_WIDTH) if new else "", "$primary")))
    return Content("\n").join(lines)


def _accuracy(reports: Sequence[Report]) -> Series:
    if not reports:
        return Series((), empty=NO_GAMES)
    marks = [report.accuracy for report in reports]
    return Series(marks, 100, "{:.0f}%", reports[0].played[:10], f"latest {marks[-1]}%")


def _mistakes(reports: Sequence[Report]) -> Content:
    if not reports:
        return Content.styled(NO_GAMES, QUIET)
    earlier, later = before_and_lately(reports)
    before, lately = mistake_rates(earlier), mistake_rates(later)
    lines = [Content.styled(f"{'before':>34}{'lately':>8}", QUIET)]
    for kind in lately | before:
        old, new = before.get(kind, 0), lately.get(kind, 0)
        trend = ("no clear change" if earlier else "", QUIET)
        if earlier and has_changed(kind, earlier, later):
            trend = ("rarer", "$text-success") if new < old else ("commoner", "$text-error")
        rates = f"{f'{old:.1f}' if earlier else '-':>7}{new:8.1f}  "
        lines.append(Content.assemble(f"{kind.capitalize():27}", rates, trend))
    return Content("\n").join(lines)
