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
"""The width of the summary in Train's panel."""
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

    def __init__(self, largest_tiles: Sequence[int]) -> None:
        """`largest_tiles` has the largest tile of each finished game, oldest game first."""
        super().__init__()
        self._largest_tiles = largest_tiles

    def compose(self) -> ComposeResult:
        store = self.app.store
        reached = Text(_tiles_reached_table(self._largest_tiles), id="reached", classes="panel")
        reached.border_title = "Games that reached each tile"
        chart = Chart(classes="panel")
        chart.border_title = "Accuracy in each game"
        chart.series = _accuracy_series(training.reports(store))
        trained = Text(_training_done(store), classes="panel")
        trained.border_title = "Training"
        games = counted(len(self._largest_tiles), "game")
        yield TitleBar("2048 · Your progress", f"{games} without help")
        with Container(classes="centred"):
            yield Reader(Horizontal(reached, chart, id="results"), trained)
        yield KeyBar()


def _tiles_reached_table(largest_tiles: Sequence[int]) -> Content:
    """Return a table of the share of older games, and of recent ones, that reached each tile."""
    if not largest_tiles:
        return Content.styled(NO_GAMES, QUIET)
    game_count = len(largest_tiles)
    # The recent games are the newer half, but no more than `MOST_RECENT_GAMES` of them.
    older_half = game_count // 2
    newer_half = game_count - older_half
    recent_count = min(newer_half, MOST_RECENT_GAMES)
    older_count = game_count - recent_count
    older_games = largest_tiles[:older_count]
    recent_games = largest_tiles[older_count:]
    lines = [Content.styled(f"{'tile':>5}{'older':>7}{'recent':>8}", QUIET)]
    for tile in _tiles_to_list(max(largest_tiles)):
        older = "-"
        if older_games:
            older = f"{_share_reaching(tile, older_games):.0%}"
        recent = _share_reaching(tile, recent_games)
        recent_bar = bar(recent, BAR_WIDTH) if recent > 0 else ""
        figures = f"{tile:5}{older:>7}{recent:8.0%} "
        lines.append(Content.assemble(figures, (recent_bar, "$primary")))
    return Content("\n").join(lines)


def _tiles_to_list(best_tile: int) -> tuple[int, ...]:
    """Return the tiles that get a row in the table.

    If `best_tile` is larger than all of `TILES`, add it and drop the smallest tile.
    """
    if best_tile > max(TILES):
        return (*TILES[1:], best_tile)
    return TILES


def _share_reaching(tile: int, largest_tiles: Sequence[int]) -> float:
    """Return the share of games that reached `tile`, given the largest tile of each game."""
    reaching = [largest for largest in largest_tiles if largest >= tile]
    return len(reaching) / len(largest_tiles)


def _accuracy_series(reports: Sequence[Report]) -> Series:
    """Return what to chart: the accuracy of each reviewed game, oldest first."""
    if not reports:
        return Series((), empty=NO_GAMES)
    accuracies = [report.accuracy for report in reports]
    return Series(
        accuracies,
        top=100,
        top_label="100",
        bottom_label="0",
        left_label=f"{reports[0].played:%Y-%m-%d}",
        right_label=f"last: {accuracies[-1]}/100",
    )


class TrainingPart(NamedTuple):
    """How much of one part of the training has been done."""

    name: str
    done: int
    total: int

    @property
    def in_words(self) -> str:
        if self.total == 0:
            return "none yet"
        return f"{self.done:,} of {self.total:,}"


def _parts_done(store: Store) -> list[TrainingPart]:
    """Return how far the player is with the guided levels, the lessons and their own mistakes."""
    levels = list(guided.LEVELS)
    # Every level below the one that the player has reached counts as won.
    levels_won = levels.index(guided.level_reached(store))
    guided_levels = len(levels) - 1  # Leave out the last level, which is a game without the coach.
    lessons = lessons_for()
    tallies = store.exercises.all()  # The player's tries and wins at each exercise.
    passed = [lesson for lesson in lessons if not training.exercises_left(lesson, tallies)]
    mistakes = len(store.mistakes.all())
    mistakes_fixed = mistakes - own_mistakes.mistakes_left(store)
    return [
        TrainingPart("Guided levels won", levels_won, guided_levels),
        TrainingPart("Lessons passed", len(passed), len(lessons)),
        TrainingPart("Mistakes fixed", mistakes_fixed, mistakes),
    ]


def _training_done(store: Store) -> Content:
    """Return a line for each part of the training, with a bar of how much of it is done."""
    lines = []
    for part in _parts_done(store):
        figures = f"{part.name:18}{part.in_words:>15}  "
        done_bar = ""
        if part.done:
            done_bar = bar(part.done / part.total, 2 * BAR_WIDTH)
        lines.append(Content.assemble(figures, (done_bar, "$primary")))
    return Content("\n").join(lines)


def progress_in_brief(store: Store) -> Content:
    """Return each part of the training with a bar under it, to fit in Train's narrow panel."""
    lines = []
    for part in _parts_done(store):
        lines.append(spread(Content(part.name), Content(part.in_words), BRIEF_WIDTH))
        done_width = 0
        if part.total:
            done_width = round(BRIEF_WIDTH * part.done / part.total)
        done = "━" * done_width
        to_do = "─" * (BRIEF_WIDTH - done_width)
        lines.append(Content.assemble((done, "$primary"), (to_do, QUIET), "\n"))
    return Content("\n").join(lines)
