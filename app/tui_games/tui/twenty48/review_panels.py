"""The two halves of the review: one move above, and the whole game below."""

from collections.abc import Sequence
from math import floor

from textual.app import ComposeResult
from textual.containers import Container, Horizontal
from textual.content import Content
from textual.geometry import Size

from tui_games.core.moves import Move
from tui_games.core.text import counted
from tui_games.tui.twenty48.advice import named, verdict_on
from tui_games.tui.twenty48.grid import Grid
from tui_games.tui.twenty48.marks import Marks
from tui_games.tui.widgets.chart import Chart, Series
from tui_games.tui.widgets.text import QUIET, STRONG, Text
from tui_games.twenty48 import MoveGrade, Review, Twenty48Game
from tui_games.twenty48.board import slide
from tui_games.twenty48.coach.advice import BadLuck
from tui_games.twenty48.coach.summary import chart_legend, chart_marks, tally

CHART_TITLE = "Board health"
MARGINS = 2
"""The columns that the stylesheet leaves beside the panels."""
BELOW_THE_CHART = 0.05
"""This share of a game's moves may be too low for its chart, so that the rest fill its height."""
HIGHEST_BOTTOM = 0.7
"""A chart starts no higher than this, or a steady game would look like a rough one."""


class CaptionedBoard(Container):
    """A board whose caption is its border's title, and so shows only where it has a border."""

    def __init__(self, id: str) -> None:
        self.grid = Grid(preview=True)
        super().__init__(self.grid, id=id)

    def get_content_width(self, container: Size, viewport: Size) -> int:
        """Give three boards one width. With `1fr`, one could get larger tiles than another."""
        return (viewport.width - MARGINS) // 3 - self.styles.gutter.width

    def show_slide(self, game: Twenty48Game, move: Move | None, caption: str) -> None:
        """Show a game's board after a move, without its new tile. With no move, show nothing."""
        self.visible = move is not None
        if move is not None:
            self.grid.tiles, _ = slide(game.state.tiles, move)
            self.border_title = f"{caption} {named(move)}"


class MovePanel(Container):
    """A board and the coach's words about it. A large window also has what two moves do to it."""

    def __init__(self) -> None:
        super().__init__()
        self._board = CaptionedBoard("before")
        self._played = CaptionedBoard("played")
        self._better = CaptionedBoard("better")
        self._card = Text(id="reason", classes="panel")

    def compose(self) -> ComposeResult:
        yield Horizontal(self._board, self._played, self._better, id="boards")
        yield Container(self._card, id="words")

    def warn(self, warning: str) -> None:
        self._card.border_subtitle = warning

    def show_end(self, game: Twenty48Game) -> None:
        self._show_board(game, "The last board", Marks())
        self._show_slides(game, None, None)
        points = counted(game.state.score, "point")
        moves = counted(game.history.cursor, "move")
        title = "Game over" if game.over else "The game so far"
        self._show_card(title, Content(f"{points} in {moves}."))

    def show_ungraded(self, game: Twenty48Game, played: Move, why: str = "") -> None:
        self._show_board(game, "Before the move", Marks())
        self._show_slides(game, played, None)
        self._show_card(_move_number(game), _moves(played, None), Content.styled(why, QUIET))

    def show_grade(self, game: Twenty48Game, grade: MoveGrade, heading: str) -> None:
        better = grade.best if grade.kind else None
        self._show_board(game, "Before the move", Marks(grade.cells, arrow=better))
        self._show_slides(game, grade.played, grade)
        self._show_card(
            heading or _move_number(game), _moves(grade.played, better), verdict_on(grade)
        )

    def show_bad_luck(
        self, after: Twenty48Game, before: Twenty48Game, grade: MoveGrade, luck: BadLuck
    ) -> None:
        better = grade.best if grade.kind else None
        self._show_board(after, "With the new tile", Marks((luck.cell,)))
        self._show_slides(before, grade.played, grade)
        reason = Content.assemble(("Bad luck. ", "bold $text-warning"), luck.reason)
        self._show_card(_move_number(before), _moves(grade.played, better), reason)

    def _show_board(self, game: Twenty48Game, caption: str, marks: Marks) -> None:
        self._board.grid.game = game
        self._board.grid.marks = marks
        self._board.border_title = caption

    def _show_slides(
        self, game: Twenty48Game, played: Move | None, grade: MoveGrade | None
    ) -> None:
        self._played.show_slide(game, played, "After your move,")
        self._better.show_slide(game, grade.best if grade else None, "After the coach's move,")

    def _show_card(self, title: str, *paragraphs: Content) -> None:
        self._card.border_title = title
        self._card.show(Content("\n\n").join(paragraphs))


class GamePanel(Horizontal):
    """The accuracy with the mistakes that cost it, and the chart."""

    def __init__(self) -> None:
        super().__init__()
        self._accuracy = Text(id="accuracy", classes="panel")
        self._accuracy.border_title = "Accuracy"
        self.chart = Chart(classes="panel")
        self.chart.border_title = CHART_TITLE

    def compose(self) -> ComposeResult:
        yield self._accuracy
        yield self.chart

    def show_progress(self, share: float) -> None:
        self.chart.series = Series((), empty=f"The coach is checking your moves… {share:.0%}")

    def show(self, review: Review) -> None:
        if review.accuracy is not None:
            mark = Content.styled(f"{review.accuracy:.0f}/100", STRONG)
            self._accuracy.border_title = Content.assemble("Accuracy ", mark)
        counts = "\n".join(tally(review)).capitalize()
        self._accuracy.show(Content.assemble(counts, "\n\n", (review.summary, QUIET)))
        self.chart.series = Series(
            review.health,
            form="{:.0%}",
            marks=chart_marks(review),
            alarms=review.out_of_corner,
            bottom=_chart_bottom(review.health),
        )
        self.chart.border_subtitle = chart_legend(review)
        if any(review.out_of_corner):
            note = Content.styled(" · red: out of the corner", f"not bold {QUIET}")
            self.chart.border_title = Content.assemble(CHART_TITLE, note)


def _move_number(game: Twenty48Game) -> str:
    return f"Move {game.history.cursor + 1:,}"


def _moves(played: Move, better: Move | None) -> Content:
    line = Content.assemble("You played ", (named(played), "bold"))
    if better is None:
        return line
    return Content.assemble(line, ".  Better: ", (named(better), STRONG))


def _chart_bottom(health: Sequence[float]) -> float:
    """Return a round value just under nearly all of a game's health."""
    low = sorted(health)[int(BELOW_THE_CHART * len(health))]
    return min(floor(10 * low) / 10, HIGHEST_BOTTOM)
