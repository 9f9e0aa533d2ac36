"""The parts of the review: the boards and the card for one move, and the whole game's figures."""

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
        third_of_window = (viewport.width - MARGINS) // 3
        return third_of_window - self.styles.gutter.width

    def show_slide(self, game: Twenty48Game, move: Move | None, caption: str) -> None:
        """Show a game's board after a move, without its new tile. With no move, show nothing."""
        self.visible = move is not None
        if move is not None:
            tiles, _points = slide(game.state.tiles, move)
            self.grid.tiles = tiles
            self.border_title = f"{caption} {named(move)}"


class MoveBoards(Horizontal):
    """The board at one move. A large window also has it after that move, and after the coach's."""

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
        """Show what each of two moves does to a game's board."""
        self._played.show_slide(game, played, "After your move,")
        self._best.show_slide(game, best, "After the coach's move,")


class MoveCard(Text):
    """What the coach says of one move. Each `game` here is as it was before that move."""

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
    """How good the board was after each move, with a key to the marks that can be seen."""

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
        self._show_key()

    def on_resize(self) -> None:
        self._show_key()  # In a narrower chart, more marks cover each other.

    def _show_key(self) -> None:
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
    """Name the move that was played and, if it was a mistake, the better one."""
    line = _you_played(grade.played)
    if better := better_move(grade):
        return Content.assemble(line, ".  Better: ", (named(better), STRONG))
    return line


def _chart_bottom(health: Sequence[float]) -> float:
    """Return a round value just under nearly all of a game's health."""
    moves_below = int(BELOW_THE_CHART * len(health))
    low_health = sorted(health)[moves_below]
    in_whole_tenths = floor(10 * low_health) / 10
    return min(in_whole_tenths, HIGHEST_BOTTOM)
