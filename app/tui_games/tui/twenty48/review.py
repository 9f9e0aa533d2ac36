"""The replay and the review of a game of 2048, which are one screen."""

from functools import partial

from textual import on, work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container
from textual.reactive import var

from tui_games import twenty48
from tui_games.core.moves import Move
from tui_games.play.help import Help, charged
from tui_games.play.open_2048 import Open2048, review
from tui_games.play.outcomes import Refused
from tui_games.tui import keys
from tui_games.tui.jobs import foreground, in_thread
from tui_games.tui.screens.replay import STEP_KEYS, ReplayScreen
from tui_games.tui.screens.sharing import copy
from tui_games.tui.twenty48.advice import better_move
from tui_games.tui.twenty48.marks import Marks
from tui_games.tui.twenty48.review_panels import HealthChart, MoveBoards, MoveCard, game_in_brief
from tui_games.tui.widgets.chart import Chart
from tui_games.tui.widgets.text import KeyBar, Text
from tui_games.twenty48 import JUDGED_SIZES, MoveGrade, Review, Twenty48Game
from tui_games.twenty48.coach.advice import BadLuck
from tui_games.twenty48.coach.summary import part_played
from tui_games.twenty48.notation import format_board

PRACTICE_WARNING = "“Play from here” counts as using a hint"


class ReviewScreen(ReplayScreen):
    game: var[Twenty48Game]

    CSS_PATH = "review.tcss"

    HELP_TITLE = "Review"
    HELP = (
        "The coach checks every move of your game. The board is the one that you saw before the"
        " move. The coach marks the tiles that it speaks of, and arrows show the better move."
        " Key moments are the mistakes that teach most."
        "\n\nThe chart shows how good your board was after each move. It is high when the tiles"
        " are in order, and falls as you come close to losing. Click the chart to go to a move."
        "\n\nAccuracy is 100 if you always play the best move, and about 10 if you always play"
        " the second best."
        "\n\nIf you play from here, that game is practice and gets no high score. Practice shows"
        " you the tiles to come, so until your real game is over, it counts as using a hint."
    )
    PALETTE_COMMANDS = (("Copy this position", "copy_position"),)
    BINDINGS = [
        keys.rebind(keys.NEW, "moment(1)", "Key moment", "Next key moment"),
        keys.hidden(keys.rebind(keys.REWIND, "moment(-1)", "Previous key moment")),
        Binding("shift+tab", "mark(-1)", "Previous mistake or bad luck", show=False),
        Binding("tab", "mark(1)", "Next mistake or bad luck", show=False),
        Binding("enter", "practise", "Play from here"),
        *STEP_KEYS,
        keys.hidden(keys.rebind(keys.REDO, "exercise", "Make this board an exercise")),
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
        self._is_judged = self.length > 0 and game.rules.size in JUDGED_SIZES
        self.set_class(not self._is_judged, "-unjudged")
        self._boards = MoveBoards()
        self._card = MoveCard()
        self._chart = HealthChart()
        self._accuracy = Text(id="accuracy")

    def compose(self) -> ComposeResult:
        yield self.title_bar
        yield Container(self._boards, self._card, self._chart, self._accuracy, id="review")
        yield KeyBar()

    def on_mount(self) -> None:
        self._show_move()
        if self._is_judged:
            self._analyse()

    def watch_game(self) -> None:
        super().watch_game()
        self._show_move()

    def place(self) -> str:
        """The move on screen is the one that is about to be made."""
        cursor = self.game.history.cursor
        if cursor == self.length:
            return "The end"
        return f"Move {cursor + 1:,} of {self.length:,}"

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
        mistakes = [flag.index for flag in self.review.flagged]
        unlucky = [luck.index for luck in self.review.luck]
        self._go_to_next(sorted(mistakes + unlucky), step)

    @foreground
    async def action_practise(self) -> None:
        if not self._count_as_help():
            return
        cursor = self.game.history.cursor
        if self.game.over:
            cursor -= 1
        await self.app.play(twenty48.practice(self._whole, cursor))

    def action_exercise(self) -> None:
        if self._count_as_help():
            self.app.exercise(self.game)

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
        self.review = await in_thread(job, partial(self.call_later, self._show_progress))
        self._chart.show_review(self.review)
        self._accuracy.show(game_in_brief(self.review))
        self.refresh_bindings()
        if self.game is self._whole:
            first = self.review.turning_point or next(iter(self.review.moments), None)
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
            self._chart.show_progress(share)

    def _go_to_next(self, indexes: list[int], step: int) -> None:
        """Go forward or back to the nearest of `indexes`, and from the last round to the first."""
        ahead = (
            index for index in indexes[::step] if (index - self.game.history.cursor) * step > 0
        )
        self.go_to(next(ahead, indexes[::step][0]))

    def _show_move(self) -> None:
        """Bring the boards, the card and the chart's cursor to the move on screen."""
        index = self.game.history.cursor
        self._chart.cursor = index
        self._card.border_subtitle = PRACTICE_WARNING if self._practice_is_help() else ""
        if index == self.length:
            self._show_end()
            return
        after = self.game.at(index + 1)
        grade = self._grade_at(index)
        if grade is None:
            self._show_ungraded(Move(after.moves[index]))
        elif luck := self._bad_luck_at(index):
            self._show_bad_luck(after, grade, luck)
        else:
            self._show_grade(grade)

    def _show_end(self) -> None:
        self._boards.show_board(self.game, "The last board", Marks())
        self._boards.show_slides(self.game, played=None, best=None)
        self._card.show_end(self.game)

    def _show_ungraded(self, played: Move) -> None:
        """Show a move that has no grade, and ask for one if the coach can give it."""
        self._boards.show_board(self.game, "Before the move", Marks())
        self._boards.show_slides(self.game, played, best=None)
        if self._is_judged:
            self._card.show_ungraded(self.game, played, why="")
            self._grade_early(self.game, played)
        else:
            self._card.show_ungraded(self.game, played, "The coach cannot grade so large a board.")

    def _show_bad_luck(self, after: Twenty48Game, grade: MoveGrade, luck: BadLuck) -> None:
        self._boards.show_board(after, "With the new tile", Marks(cells=(luck.cell,)))
        self._boards.show_slides(self.game, grade.played, grade.best)
        self._card.show_bad_luck(self.game, grade, luck)

    def _show_grade(self, grade: MoveGrade) -> None:
        marks = Marks(grade.cells, arrow=better_move(grade))
        self._boards.show_board(self.game, "Before the move", marks)
        self._boards.show_slides(self.game, grade.played, grade.best)
        self._card.show_grade(self.game, grade, self._heading_at(self.game.history.cursor))

    def _practice_is_help(self) -> bool:
        if self._owner is None:
            return False
        return charged(self._owner.game, Help.NEXT_TILES) is not self._owner.game

    def _grade_at(self, index: int) -> MoveGrade | None:
        if index < len(self.review.grades):
            return self.review.grades[index]
        return self._early_grades.get(index)

    def _bad_luck_at(self, index: int) -> BadLuck | None:
        """A key moment has more to teach than the tile that followed it."""
        if any(moment.index == index for moment in self.review.moments):
            return None
        return next((luck for luck in self.review.luck if luck.index == index), None)

    def _heading_at(self, index: int) -> str | None:
        """Give a move's place among the key moments, if it is one."""
        moments = self.review.moments
        for number, moment in enumerate(moments, 1):
            if moment.index == index:
                heading = f"Key moment {number} of {len(moments)}"
                part = part_played(self.review, moment)
                return f"{heading} · {part}" if part else heading
        return None
