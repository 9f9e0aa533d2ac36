"""The replay and the review of a game of 2048, which are one screen."""

from functools import partial

from textual import on, work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.geometry import Size
from textual.reactive import var

from tui_games import twenty48
from tui_games.core.moves import Move
from tui_games.play.help import Help, charged
from tui_games.play.open_2048 import Open2048, review
from tui_games.play.open_game import Refused
from tui_games.tui import keys, labels
from tui_games.tui.jobs import foreground, in_thread
from tui_games.tui.screens.replay import STEP_KEYS, ReplayScreen
from tui_games.tui.screens.sharing import copy
from tui_games.tui.twenty48.advice import named, verdict_on
from tui_games.tui.twenty48.grid import Grid
from tui_games.tui.widgets.chart import Chart, Series
from tui_games.tui.widgets.text import QUIET, STRONG, KeyBar, Text
from tui_games.twenty48 import JUDGED_SIZES, MoveGrade, Review, Twenty48Game
from tui_games.twenty48.board import slide
from tui_games.twenty48.notation import format_board

BOARD_GAP = 2
PRACTICE_WARNING = "This game is not over, so playing from here counts as a hint in it."


class CaptionedBoard(Vertical):
    def __init__(self, grid: Grid, id: str) -> None:
        self.caption, self.grid = Text(), grid
        super().__init__(self.caption, grid, id=id)

    def get_content_width(self, container: Size, viewport: Size) -> int:
        """Give each board the same width. With `1fr`, one could get larger tiles than another."""
        assert self.parent
        count = len(self.parent.displayed_children)
        return (viewport.width - BOARD_GAP * (count - 1)) // count


class ReviewScreen(ReplayScreen):
    game: var[Twenty48Game]

    CSS_PATH = "review.tcss"

    HELP_TITLE = "Review"
    HELP = (
        "The coach checks every move of your game. Key moments are the mistakes that teach most."
        "\n\nThe chart shows the board's health: how good your position is. 100% means that the"
        " tiles are in perfect order, and 0% that the game is lost. The line is red while your"
        " largest tile is not in a corner. Click the chart to go to a move."
        "\n\nAccuracy is 100 if you always play the best move, and about 10 if you always play"
        " the second best. If you play from here, that game is practice and gets no high score."
    )
    PALETTE_COMMANDS = (("Copy this position", "copy_position"),)
    BINDINGS = [
        keys.rebind(keys.NEW, "moment(1)", "Key moment", "Next key moment"),
        keys.hidden(keys.rebind(keys.REWIND, "moment(-1)", "Previous key moment")),
        Binding("shift+tab", "mark(-1)", "Previous mistake or bad luck", show=False),
        Binding("tab", "mark(1)", "Next mistake or bad luck", show=False),
        Binding("enter", "practise", "Play from here"),
        *STEP_KEYS,
        keys.hidden(keys.rebind(keys.REDO, "drill", "Make this board an exercise")),
        *map(keys.hidden, (keys.FASTER, keys.SLOWER)),
        keys.HELP,
        keys.BACK,
    ]

    def __init__(self, game: Twenty48Game, owner: Open2048 | None, *, playing: bool) -> None:
        super().__init__(game, "Review", playing=playing)
        self._whole = game
        self._owner = owner
        self.review = Review()
        """Empty until the coach has finished."""
        self._early_grades: dict[int, MoveGrade] = {}
        """By index, the moves that the player has looked at before then."""
        self._before = CaptionedBoard(Grid(self.game, preview=True), "before")
        self._played = CaptionedBoard(Grid(preview=True), "played")
        self._better = CaptionedBoard(Grid(preview=True), "better")
        self._reason, self._chart = Text(id="reason"), Chart(id="summary", classes="panel")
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
        if not self._count_as_help():
            return
        cursor = self.game.history.cursor
        if self.game.over:
            cursor -= 1
        await self.app.play(twenty48.practice(self._whole, cursor))

    def action_drill(self) -> None:
        if self._count_as_help():
            self.app.drill(self.game)

    def _count_as_help(self) -> bool:
        """Tell the game's owner that its next tiles will be seen. False if it refuses."""
        if self._owner is None:
            return True
        outcome = self._owner.use(Help.NEXT_TILES)
        if isinstance(outcome, Refused):
            self.say(outcome.reason)
            return False
        return True

    @foreground
    async def action_copy_position(self) -> None:
        await copy(self.app, format_board(self.game.state.tiles))

    @work
    async def _analyse(self) -> None:
        job = partial(review, self.app.store, self._whole)
        found = self.review = await in_thread(job, partial(self.call_later, self._show_progress))
        red = "  red: out of corner" if any(found.out_of_corner) else ""
        self._chart.series = Series(
            found.health,
            form="{:.0%}",
            first="Board health",
            last=labels.legend(found) + red,
            marks=labels.marks(found),
            alarms=found.out_of_corner,
        )
        title = Content.styled(labels.tally(found), "not bold")
        if found.accuracy is not None:
            mark = Content.styled(f"{found.accuracy:.0f}/100", STRONG)
            title = Content.assemble("Accuracy ", mark, " · ", title)
        self._chart.border_title, self._chart.border_subtitle = title, found.summary
        self.refresh_bindings()
        if self.game is self._whole:
            first = found.turning_point or next(iter(found.moments), None)
            self.go_to(first.index if first else self.length - 1)
        self._show_move()

    @work(group="early", exclusive=True)
    async def _grade_early(self, game: Twenty48Game, played: Move) -> None:
        """Grade one move by itself, so that a long game can be read while it is reviewed."""
        grade = await in_thread(partial(twenty48.grade, game, played))
        self._early_grades[game.history.cursor] = grade
        self._show_move()

    def _show_progress(self, share: float) -> None:
        if not self.review.health:
            self._chart.border_title = f"The coach is checking your moves… {share:.0%}"

    def _go_to_next(self, indexes: list[int], step: int) -> None:
        """Go forward or back to the nearest of `indexes`, and from the last round to the first."""
        ahead = (
            index for index in indexes[::step] if (index - self.game.history.cursor) * step > 0
        )
        self.go_to(next(ahead, indexes[::step][0]))

    def _show_move(self) -> None:
        game = self._before.grid.game = self.game
        index = self._chart.cursor = game.history.cursor
        caption = "The end" if index == self.length else f"Before move {index + 1:,}"
        self._before.caption.show(caption)
        played = game.at(index + 1).history.last_move if index < self.length else None
        grades = self.review.grades
        grade = grades[index] if index < len(grades) else self._early_grades.get(index)
        if played and self._is_judged and not grade:
            self._grade_early(self.game, played)
        self._show_slide(self._played, "You played", played)
        better = "Better:" if grade and grade.kind else "The coach plays"
        self._show_slide(self._better, better, grade.best if grade else None)
        lines = [verdict_on(grade), _detail(self.review, index)] if grade else []
        if any(luck.index == index for luck in self.review.luck):
            self._played.grid.tiles = game.at(index + 1).state.tiles  # With the unlucky tile.
        if self.length and not self._is_judged:
            lines.append(Content("The coach cannot grade moves on a board this large."))
        if self._owner and charged(self._owner.game, Help.NEXT_TILES) is not self._owner.game:
            lines.append(Content.styled(PRACTICE_WARNING, QUIET))
        self._reason.show(Content("\n").join(lines))

    def _show_slide(self, board: CaptionedBoard, name: str, move: Move | None) -> None:
        board.grid.tiles = slide(self.game.state.tiles, move)[0] if move else None
        board.caption.show(f"{name} {named(move)}" if move else "")


def _detail(review: Review, index: int) -> Content:
    """The second line about a move: its bad luck, or its place among the key moments and cost."""
    if luck := next((luck for luck in review.luck if luck.index == index), None):
        return Content.assemble(("Bad luck. ", "bold $text-warning"), luck.reason)
    parts, moments = [], [flag.index for flag in review.moments]
    if index in moments:
        parts.append(f"Key moment {moments.index(index) + 1} of {len(moments)}.")
    if review.turning_point and review.turning_point.index == index:
        parts.append("The trouble began here.")
    if flag := next((flag for flag in review.flagged if flag.index == index), None):
        parts.append(f"It made the board {flag.loss:.0%} worse.")
    return Content.styled(" ".join(parts), QUIET)
