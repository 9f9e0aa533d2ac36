"""The replay and the review of a game of 2048, which are one screen."""

from collections.abc import Callable

from textual import on, work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import ProgressBar

from tui_games import twenty48
from tui_games.core.moves import Move
from tui_games.tui import keys, labels
from tui_games.tui.jobs import foreground
from tui_games.tui.screens.replay import STEP_KEYS, ReplayScreen
from tui_games.tui.twenty48.advice import named, percent, review_and_remember
from tui_games.tui.twenty48.grid import Grid
from tui_games.tui.widgets.chart import Chart, Series
from tui_games.tui.widgets.text import QUIET, STRONG, Text, footer
from tui_games.twenty48 import Hint, Review, Twenty48Game
from tui_games.twenty48.board import slide
from tui_games.twenty48.notation import format_board

PROGRESS_SECONDS = 0.1


class Outcome(Vertical):
    """A board under a caption."""

    def __init__(self, grid: Grid, id: str) -> None:
        self.caption, self.grid = Text(), grid
        super().__init__(self.caption, grid, id=id)


class ReviewScreen(ReplayScreen):
    HELP_TITLE = "Review"
    HELP = (
        "The chart shows the chance of reaching the next tile, for a model player who sometimes"
        " slips or, once the tiles are large, for play with no slips. It starts afresh each time"
        " that the tile is made. Under it · marks an inaccuracy, ? a mistake and ! a blunder."
        " Click it to go there."
        "\n\nAccuracy is how much of a random move's loss you avoided: 0 is random play, and 100 is"
        " the coach's. Playing on from a move is practice, and sets no record."
    )
    PALETTE_COMMANDS = (("Copy this position", "copy_position"),)
    BINDINGS = [
        *STEP_KEYS,
        *keys.grouped(
            "Mistake",
            keys.rebind(keys.REWIND, "mistake(-1)"),
            keys.rebind(keys.NEW, "mistake(1)"),
            tooltip="Previous, next mistake",
        ),
        Binding("shift+tab", "mistake(-1)"),
        Binding("tab", "mistake(1)"),
        Binding("enter", "practise", "Play on"),
        *map(keys.hidden, (keys.FASTER, keys.SLOWER)),
        keys.HELP,
        keys.BACK,
    ]

    def __init__(
        self,
        game: Twenty48Game,
        on_practice: Callable[[], object] | None = None,
        *,
        playing: bool = False,
    ) -> None:
        super().__init__(game, "Review", playing=playing)
        self._whole = game
        # Playing on shows what the seed will deal, which is help in a game that is not over.
        self._on_practice = None if game.over or game.meta.unranked else on_practice
        self.review: Review | None = None
        self._before = Outcome(Grid(self.game, preview=True), "before")
        self._played = Outcome(Grid(preview=True), "played")
        self._better = Outcome(Grid(preview=True), "better")
        self._reason = Text(id="reason")
        self._chart, self._progress = Chart(), ProgressBar(total=1, show_eta=False)
        self._summary = Vertical(self._progress, self._chart, id="summary", classes="panel")
        self._summary.border_title = "The coach is looking…"

    def compose(self) -> ComposeResult:
        yield self.title_bar
        yield Horizontal(self._before, self._played, self._better, id="outcomes")
        yield self._reason
        yield self._summary
        yield footer()

    def on_mount(self) -> None:
        self._show_move()
        self._analyse()

    def watch_game(self) -> None:
        super().watch_game()
        self._show_move()

    @on(Chart.Clicked)
    def jump(self, event: Chart.Clicked) -> None:
        self.go_to(event.index)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "mistake":
            return bool(self.review and self.review.flagged)
        return True

    def action_mistake(self, step: int) -> None:
        assert self.review
        indexes = [flag.index for flag in self.review.flagged][::step]
        ahead = (index for index in indexes if (index - self.game.history.cursor) * step > 0)
        self.go_to(next(ahead, indexes[0]))

    @foreground
    async def action_practise(self) -> None:
        if self._on_practice:
            self._on_practice()
        cursor = self.game.history.cursor - self.game.over
        await self.app.play(twenty48.practice(self._whole, cursor))

    @foreground
    async def action_copy_position(self) -> None:
        await self.copy(format_board(self.game.state.tiles))

    @work
    async def _analyse(self) -> None:
        done = [0.0]
        timer = self.set_interval(
            PROGRESS_SECONDS, lambda: self._progress.update(progress=done[-1])
        )
        review = self.review = await review_and_remember(self.app.store, self._whole, done.append)
        timer.stop()
        await self._progress.remove()
        self._show_summary(review)
        self.refresh_bindings()
        if self.game is self._whole:
            self.go_to(review.turning_point.index if review.turning_point else self.length - 1)
        self._show_move()

    def _show_summary(self, review: Review) -> None:
        if not review.chances:
            self.add_class("-unjudged")
            return
        ends = ("move 1", f"chance of the next tile, to move {self.length:,}")
        goals = [
            (index, f"to {goal}" + ", with no slips" * review.hints[index].flawless)
            for index, goal in review.goals
        ]
        self._chart.series = Series(
            review.chances, 1, "{:.0%}", *ends, marks=labels.marks(review), sections=goals
        )
        counts = [
            Content.assemble((f"{mark} ", "$text-error"), (f"{label} {count:,}", "not bold"))
            for label, mark, count in labels.tally(review)
        ]
        if review.accuracy is not None:
            counts.insert(0, Content.assemble("Accuracy ", (f"{review.accuracy:.0f}%", STRONG)))
        self._summary.border_title = Content("   ").join(counts)
        self._summary.border_subtitle = labels.lessons(review)

    def _show_move(self) -> None:
        game, review = self.game, self.review
        index = self._chart.cursor = game.history.cursor
        self._before.grid.game = game
        caption = "The end" if index == self.length else f"Move {index + 1:,}"
        self._before.caption.show(
            Content.assemble((caption, "bold"), (f" · score {game.state.score:,}", QUIET))
        )
        played = game.at(index + 1).history.last_move if index < self.length else None
        hint = review.hints[index] if review and review.hints and played else None
        self._show_outcome(self._played, "Played", played, hint)
        flags = {flag.index: flag for flag in review.flagged} if review else {}
        other, name, reason = None, "", Content()
        if flag := flags.get(index):
            other, name = flag.best, "Better"
            reason = Content.assemble(
                (f"{flag.label.capitalize()}. ", "bold $text-error"), flag.reason
            )
        elif hint and hint.move is not played:
            other, name = hint.move, "Coach"
            reason = Content.assemble(
                (f"The coach would play {named(other)}. ", "bold"), hint.reason
            )
        elif hint:
            others = (move for move in hint.chances if move is not played)
            other, name = max(others, key=hint.chances.__getitem__, default=None), "Next best"
            reason = Content.assemble(("Best. ", "bold $text-success"), hint.reason)
        elif self.has_class("-unjudged") and self.length:
            reason = Content("The coach gives no marks on a board of this size.")
        self._show_outcome(self._better, name, other, hint)
        if self._on_practice:
            reason += Content.styled(
                "\nThis game is not over, so playing on counts as a hint in it.", QUIET
            )
        self._reason.show(reason)

    def _show_outcome(
        self, outcome: Outcome, name: str, move: Move | None, hint: Hint | None
    ) -> None:
        outcome.grid.tiles = slide(self.game.state.tiles, move)[0] if move else None
        chance = (
            f" · {percent(hint.chances[move])}" if hint and move and move in hint.chances else ""
        )
        tone = "bold $text-success" if name == "Better" else "bold"
        outcome.caption.show(
            Content.assemble((f"{name} {named(move)}", tone), (chance, QUIET)) if move else ""
        )
