"""The parts of the review: the boards and the card for one move, and the whole game's figures.

A board's "health" is how well its tiles are ordered, from 0 for a lost board to 1 for a perfect
one.
"""

from collections.abc import Sequence
from math import floor

from textual.app import ComposeResult
from textual.containers import Container, Horizontal
from textual.content import Content
from textual.geometry import Size

from tui_games.core.moves import Move
from tui_games.core.text import counted
from tui_games.tui.twenty48.advice import better_move, named, verdict_on
from tui_games.tui.twenty48.grid import Grid
from tui_games.tui.twenty48.marks import Marks
from tui_games.tui.widgets.chart import Chart, Series
from tui_games.tui.widgets.text import QUIET, STRONG, Text
from tui_games.twenty48 import MoveGrade, Review, Twenty48Game
from tui_games.twenty48.board import slide
from tui_games.twenty48.coach.advice import BadLuck
from tui_games.twenty48.coach.summary import MARK_NAMES, chart_marks, tally

MARGINS = 2
"""The columns that the stylesheet leaves beside the panels."""
SHARE_BELOW_CHART = 0.05
"""The chart's scale ignores this share of the lowest values, so that the rest fill its height."""
HIGHEST_BOTTOM = 0.7
"""The scale starts no higher than this. Otherwise a steady game's small changes would look big."""


class CaptionedBoard(Container):
    """A board with a caption. The caption is the border's title, so it needs a border to show."""

    def __init__(self, id: str) -> None:
        self.grid = Grid(preview=True)
        super().__init__(self.grid, id=id)

    def get_content_width(self, container: Size, viewport: Size) -> int:
        """Take a third of the window, so that all three boards have exactly the same width.

        With `1fr` in the stylesheet their widths could differ, and so could the size of their
        tiles.
        """
        third_of_window = (viewport.width - MARGINS) // 3
        return third_of_window - self.styles.gutter.width

    def show_slide(self, game: Twenty48Game, move: Move | None, caption: str) -> None:
        """Show a game's board after `move`, without the new tile. If `move` is None, hide it."""
        self.visible = move is not None
        if move is not None:
            tiles, _points = slide(game.state.tiles, move)
            self.grid.tiles = tiles
            self.border_title = f"{caption} {named(move)}"


class MoveBoards(Horizontal):
    """The main board of the review, and two more boards that only a large window shows.

    Those two show the position after the player's move, and after the coach's move.
    """

    def __init__(self) -> None:
        super().__init__()
        self._main = CaptionedBoard("before")
        self._played = CaptionedBoard("played")
        self._best = CaptionedBoard("better")

    def compose(self) -> ComposeResult:
        yield self._main
        yield self._played
        yield self._best

    def show_board(self, game: Twenty48Game, caption: str, marks: Marks) -> None:
        self._main.grid.game = game
        self._main.grid.marks = marks
        self._main.border_title = caption

    def show_slides(self, game: Twenty48Game, played: Move | None, best: Move | None) -> None:
        """Show a game's board after the move that was played, and after the coach's best move."""
        self._played.show_slide(game, played, "After your move,")
        self._best.show_slide(game, best, "After the coach's move,")


class MoveCard(Text):
    """What the coach says about one move. The `game` given to a method is from before that move."""

    def __init__(self) -> None:
        super().__init__(id="reason", classes="panel")

    def show_end(self, game: Twenty48Game) -> None:
        points = counted(game.state.score, "point")
        moves = counted(game.history.cursor, "move")
        title = "Game over" if game.over else "The game so far"
        self._fill(title, Content(f"{points} in {moves}."))

    def show_ungraded(self, game: Twenty48Game, played: Move, why: str) -> None:
        self._fill(_move_number(game), _you_played(played), Content.styled(why, QUIET))

    def show_grade(self, game: Twenty48Game, grade: MoveGrade, heading: str | None) -> None:
        if heading is None:
            heading = _move_number(game)
        self._fill(heading, _played_and_better(grade), verdict_on(grade))

    def show_bad_luck(self, game: Twenty48Game, grade: MoveGrade, luck: BadLuck) -> None:
        reason = Content.assemble(("Bad luck. ", "bold $text-warning"), luck.reason)
        self._fill(_move_number(game), _played_and_better(grade), reason)

    def _fill(self, title: str, *paragraphs: Content) -> None:
        self.border_title = title
        self.show(Content("\n\n").join(paragraphs))


class HealthChart(Chart):
    """A chart of the board's health after each move, with a legend for the marks on its axis."""

    def __init__(self) -> None:
        super().__init__(classes="panel")
        self.border_title = "How good your board was"

    def show_progress(self, share: float) -> None:
        self.series = Series((), empty=f"The coach is checking your moves… {share:.0%}")

    def show_review(self, review: Review) -> None:
        self.series = Series(
            review.health,
            bottom=_chart_bottom(review.health),
            top_label="better",
            bottom_label="worse",
            marks=chart_marks(review),
        )
        self._show_legend()

    def on_resize(self) -> None:
        self._show_legend()  # The width decides which marks are hidden behind others.

    def _show_legend(self) -> None:
        """Explain each kind of mark that can be seen, in the chart's bottom border."""
        marks_seen = set(self.marks_by_column().values())
        entries = [f"{mark} {name}" for mark, name in MARK_NAMES.items() if mark in marks_seen]
        self.border_subtitle = "  ".join(entries)


def game_in_brief(review: Review) -> Content:
    """Return a line with the accuracy and the mistakes, and one with the game's main trouble."""
    figures = Content(", ".join(tally(review)).capitalize())
    if review.accuracy is not None:
        accuracy = Content.styled(f"{review.accuracy:.0f}/100", STRONG)
        figures = Content.assemble(("Accuracy ", "bold"), accuracy, " · ", figures)
    return Content.assemble(figures, "\n", (review.summary, QUIET))


def _move_number(game: Twenty48Game) -> str:
    return f"Move {game.history.cursor + 1:,}"


def _you_played(move: Move) -> Content:
    return Content.assemble("You played ", (named(move), "bold"))


def _played_and_better(grade: MoveGrade) -> Content:
    """Name the move that was played and, if the coach found a better move, that move too."""
    line = _you_played(grade.played)
    if better := better_move(grade):
        return Content.assemble(line, ".  Better: ", (named(better), STRONG))
    return line


def _chart_bottom(health: Sequence[float]) -> float:
    """Return the health at the bottom of the chart: a round number below nearly all the values."""
    ignored_count = int(SHARE_BELOW_CHART * len(health))
    lowest_on_scale = sorted(health)[ignored_count]
    in_whole_tenths = floor(10 * lowest_on_scale) / 10
    return min(in_whole_tenths, HIGHEST_BOTTOM)
