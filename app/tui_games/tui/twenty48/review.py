"""The replay and the review of a game of 2048, which are one screen."""

from dataclasses import dataclass
from functools import partial

from textual import on, work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.geometry import Size
from textual.message import Message

from tui_games import twenty48
from tui_games.core.moves import Move
from tui_games.play.help import Help, charged
from tui_games.play.open_2048 import Open2048, review
from tui_games.tui import keys, labels
from tui_games.tui.jobs import foreground, in_thread
from tui_games.tui.screens.replay import STEP_KEYS, ReplayScreen
from tui_games.tui.screens.sharing import copy
from tui_games.tui.twenty48.advice import named
from tui_games.tui.twenty48.comments import Comment, comment_on, health_series, review_title
from tui_games.tui.twenty48.grid import Grid
from tui_games.tui.widgets.chart import Chart
from tui_games.tui.widgets.text import QUIET, KeyBar, Text
from tui_games.twenty48 import JUDGED_SIZES, Review, Twenty48Game
from tui_games.twenty48.board import slide
from tui_games.twenty48.notation import format_board

BOARD_GAP = 2
PRACTICE_WARNING = "This game is not over, so playing on counts as a hint in it."


class CaptionedBoard(Vertical):
    def __init__(self, grid: Grid, id: str) -> None:
        self.caption, self.grid = Text(), grid
        super().__init__(self.caption, grid, id=id)

    def get_content_width(self, container: Size, viewport: Size) -> int:
        """Shares of `1fr` can differ by a column, which is enough to change the size of tiles."""
        assert self.parent
        count = len(self.parent.displayed_children)
        return (viewport.width - BOARD_GAP * (count - 1)) // count


class ReviewScreen(ReplayScreen):
    CSS_PATH = "review.tcss"

    @dataclass
    class Reviewed(Message):
        """The coach has got further through the game."""

        review: Review

    HELP_TITLE = "Review"
    HELP = (
        "The chart shows the health of your position: 100% is the same tiles in perfect order, and"
        " 0 is a lost game. Under it, 1 to 5 are the key moments, · marks an inaccuracy, ? a"
        " mistake, ! a blunder and * an unlucky tile. Click it to go there."
        "\n\nA move's loss is the share of health that it gave up. Accuracy is 100 for the coach's"
        " move every time, and 0 for the second best. Playing on from a move is practice, and sets"
        " no record."
    )
    PALETTE_COMMANDS = (("Copy this position", "copy_position"),)
    BINDINGS = [
        *STEP_KEYS,
        *keys.grouped(
            "Key moment",
            keys.rebind(keys.REWIND, "moment(-1)"),
            keys.rebind(keys.NEW, "moment(1)"),
            tooltip="Previous, next key moment",
        ),
        Binding("shift+tab", "mark(-1)", "Previous mistake or unlucky tile", show=False),
        Binding("tab", "mark(1)", "Next mistake or unlucky tile", show=False),
        Binding("enter", "practise", "Play on"),
        keys.rebind(keys.REDO, "drill", "Drill", "Drill this position, with new tiles"),
        *map(keys.hidden, (keys.FASTER, keys.SLOWER)),
        keys.HELP,
        keys.BACK,
    ]

    def __init__(self, game: Twenty48Game, owner: Open2048 | None, *, playing: bool) -> None:
        super().__init__(game, "Review", playing=playing)
        self._whole = game
        self._owner = owner
        self.review = Review()
        """It covers only the first moves until the coach has finished."""
        self._before = CaptionedBoard(Grid(self.game, preview=True), "before")
        self._played = CaptionedBoard(Grid(preview=True), "played")
        self._better = CaptionedBoard(Grid(preview=True), "better")
        self._reason, self._chart = Text(id="reason"), Chart(id="summary", classes="panel")
        self._chart.border_title = "The coach is looking…"
        self._is_judged = self.length > 0 and game.rules.size in JUDGED_SIZES
        self.set_class(not self._is_judged, "-unjudged")

    def compose(self) -> ComposeResult:
        yield self.title_bar
        yield Horizontal(self._before, self._played, self._better, id="outcomes")
        yield self._reason
        yield self._chart
        yield KeyBar()

    def on_mount(self) -> None:
        self._show_move()
        if self._is_judged:
            self._analyse()

    def watch_game(self) -> None:
        super().watch_game()
        self._show_move()

    @on(Chart.Clicked)
    def jump(self, event: Chart.Clicked) -> None:
        self.go_to(event.index)

    @on(Reviewed)
    def show_review(self, event: Reviewed) -> None:
        review = self.review = event.review
        self._chart.series = health_series(review, self.length)
        self._chart.border_title = review_title(review, self.length)
        self.refresh_bindings()
        self._show_move()
        if len(review.health) == self.length:
            self._chart.border_subtitle = labels.lessons(review)
            if self.game is self._whole:
                first = review.turning_point or next(iter(review.moments), None)
                self.go_to(first.index if first else self.length - 1)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "moment":
            return bool(self.review.moments)
        return action != "mark" or bool(self.review.flagged or self.review.luck)

    def action_moment(self, step: int) -> None:
        self._go_to_next([flag.index for flag in self.review.moments], step)

    def action_mark(self, step: int) -> None:
        self._go_to_next(sorted(labels.marks(self.review)), step)

    @foreground
    async def action_practise(self) -> None:
        if self._owner:
            self._owner.use(Help.NEXT_TILES)
        cursor = self.game.history.cursor
        if self.game.over:
            cursor -= 1
        await self.app.play(twenty48.practice(self._whole, cursor))

    def action_drill(self) -> None:
        if self._owner:
            self._owner.use(Help.NEXT_TILES)
        self.app.drill(self.game)

    @foreground
    async def action_copy_position(self) -> None:
        await copy(self.app, format_board(self.game.state.tiles))

    @work
    async def _analyse(self) -> None:
        def show(part: Review) -> None:
            self.post_message(self.Reviewed(part))  # This is safe from the coach's thread.

        show(await in_thread(partial(review, self.app.store, self._whole, show)))

    def _go_to_next(self, indexes: list[int], step: int) -> None:
        """Go forward or back to the nearest of `indexes`, and from the last round to the first."""
        ahead = (
            index for index in indexes[::step] if (index - self.game.history.cursor) * step > 0
        )
        self.go_to(next(ahead, indexes[::step][0]))

    def _show_move(self) -> None:
        game = self._before.grid.game = self.game
        index = self._chart.cursor = game.history.cursor
        caption = "The end" if index == self.length else f"Move {index + 1:,}"
        self._before.caption.show(
            Content.assemble((caption, "bold"), (f" · score {game.state.score:,}", QUIET))
        )
        played = game.at(index + 1).history.last_move if index < self.length else None
        self._show_slide(self._played, Content.styled("Played", "bold"), played)
        comment = Comment()
        if index < len(self.review.grades):
            comment = comment_on(self.review, index)
        elif not self._is_judged and self.length:
            comment = Comment(Content("The coach gives no marks on a board of this size."))
        elif played:
            comment = Comment(Content.styled("The coach has not reached this move yet.", QUIET))
        self._show_slide(self._better, comment.other_name, comment.other)
        lines = [comment.verdict, comment.detail]
        if self._owner and charged(self._owner.game, Help.NEXT_TILES) is not self._owner.game:
            lines.append(Content.styled(PRACTICE_WARNING, QUIET))
        self._reason.show(Content("\n").join(filter(None, lines)))

    def _show_slide(self, board: CaptionedBoard, name: Content, move: Move | None) -> None:
        board.grid.tiles = slide(self.game.state.tiles, move)[0] if move else None
        board.caption.show(name + Content.styled(f" {named(move)}", "bold") if move else "")
