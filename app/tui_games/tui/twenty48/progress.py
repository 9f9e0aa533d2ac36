"""The progress page: tiles reached, accuracy, lessons passed and mistakes fixed."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.app import ComposeResult
from textual.containers import Container, Horizontal
from textual.content import Content

from tui_games.core.text import counted
from tui_games.play import guided, own_mistakes, training
from tui_games.store.store import Store
from tui_games.store.training import Report
from tui_games.tui import keys
from tui_games.tui.charts import bar
from tui_games.tui.screens.page import Page
from tui_games.tui.widgets.chart import Chart, Series
from tui_games.tui.widgets.controls import Reader
from tui_games.tui.widgets.text import QUIET, KeyBar, Text, TitleBar, spread
from tui_games.twenty48.training.lessons import lessons_for

TILES = (256, 512, 1024, 2048, 4096, 8192)
MOST_RECENT_GAMES = 10
BAR_WIDTH = 11
BRIEF_WIDTH = 36
NO_GAMES = "No 4×4 games without help yet."


class ProgressScreen(Page):
    CSS_PATH = "training.tcss"
    AUTO_FOCUS = "Reader"
    HELP_TITLE = "Your progress"
    HELP = (
        "This page counts your 4×4 games that had few hints or none. “Recent” means the newer half"
        " of them, up to ten games. A few games can differ by luck alone."
        "\n\nAccuracy says how close your moves were to the coach's: 100 is always the best move."
    )
    BINDINGS = [keys.HELP, keys.BACK]

    def __init__(self, tops: Sequence[int]) -> None:
        """`tops` holds the largest tile of each finished game, oldest first."""
        super().__init__()
        self._tops = tops

    def compose(self) -> ComposeResult:
        store = self.app.store
        reached = Text(_tiles_reached(self._tops), id="reached", classes="panel")
        reached.border_title = "Games that reached each tile"
        chart = Chart(classes="panel")
        chart.border_title = "Accuracy in each game"
        chart.series = _accuracy(training.reports(store))
        trained = Text(_training_done(store), classes="panel")
        trained.border_title = "Training"
        yield TitleBar("2048 · Your progress", counted(len(self._tops), "game") + " without help")
        with Container(classes="centred"):
            yield Reader(Horizontal(reached, chart, id="results"), trained)
        yield KeyBar()


def _tiles_reached(tops: Sequence[int]) -> Content:
    if not tops:
        return Content.styled(NO_GAMES, QUIET)
    split = max(len(tops) // 2, len(tops) - MOST_RECENT_GAMES)
    older, recent = tops[:split], tops[split:]
    lines = [Content.styled(f"{'tile':>5}{'older':>7}{'recent':>8}", QUIET)]
    for tile in sorted({*TILES, max(*tops, TILES[-1])})[-len(TILES) :]:
        old, new = (
            sum(top >= tile for top in part) / max(len(part), 1) for part in (older, recent)
        )
        shares = f"{tile:5}{f'{old:.0%}' if older else '-':>7}{new:8.0%} "
        lines.append(Content.assemble(shares, (bar(new, BAR_WIDTH) if new else "", "$primary")))
    return Content("\n").join(lines)


def _accuracy(reports: Sequence[Report]) -> Series:
    if not reports:
        return Series((), empty=NO_GAMES)
    marks = [report.accuracy for report in reports]
    return Series(
        marks,
        top=100,
        top_label="100",
        bottom_label="0",
        left_label=f"{reports[0].played:%Y-%m-%d}",
        right_label=f"last: {marks[-1]}/100",
    )


class Part(NamedTuple):
    """How much of one part of the training has been done."""

    name: str
    done: int
    total: int

    @property
    def in_words(self) -> str:
        return f"{self.done:,} of {self.total:,}" if self.total else "none yet"


def _parts_done(store: Store) -> list[Part]:
    levels = list(guided.LEVELS)
    lessons = lessons_for()
    tallies = store.exercises.all()
    passed = sum(not training.exercises_left(lesson, tallies) for lesson in lessons)
    mistakes = len(store.mistakes.all())
    return [
        Part("Guided levels won", levels.index(guided.level_reached(store)), len(levels) - 1),
        Part("Lessons passed", passed, len(lessons)),
        Part("Mistakes fixed", mistakes - own_mistakes.mistakes_left(store), mistakes),
    ]


def _training_done(store: Store) -> Content:
    lines = []
    for part in _parts_done(store):
        filled = bar(part.done / part.total, 2 * BAR_WIDTH) if part.done else ""
        lines.append(Content.assemble(f"{part.name:18}{part.in_words:>15}  ", (filled, "$primary")))
    return Content("\n").join(lines)


def progress_in_brief(store: Store) -> Content:
    """The same for Train's narrow panel, with each bar under its name."""
    lines = []
    for part in _parts_done(store):
        filled = round(BRIEF_WIDTH * part.done / max(part.total, 1))
        lines.append(spread(Content(part.name), Content(part.in_words), BRIEF_WIDTH))
        rest = BRIEF_WIDTH - filled
        lines.append(Content.assemble(("━" * filled, "$primary"), ("─" * rest, QUIET), "\n"))
    return Content("\n").join(lines)
