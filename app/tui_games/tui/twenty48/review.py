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
        keys.hidden(keys.FASTER),
        keys.hidden(keys.SLOWER),
        keys.HELP,
        keys.BACK,
    ]

    def __init__(self, game: Twenty48Game, owner: Open2048 | None, *, playing: bool) -> None:
        """`owner` is the game's owner if it is still open, so that help can be counted."""
        super().__init__(game, "Review", playing=playing)
        self._whole_game = game
        """The game at its last move, while `game` is at the move on screen."""
        self._owner = owner
        self.review = Review()
        """Empty until the coach has finished."""
        self._early_grades: dict[int, MoveGrade] = {}
        """By index, the grades of the moves that the player has looked at in the meantime."""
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
        """Say where in the game the screen is, by the move that is about to be made."""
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
        if action == "mark":
            return bool(self.review.flagged or self.review.luck)
        return True

    def action_moment(self, step: int) -> None:
        """Go to the next key moment, or to the previous one if `step` is -1."""
        indexes = [moment.index for moment in self.review.moments]
        self._go_to_next(indexes, step)

    def action_mark(self, step: int) -> None:
        """Go to the next mistake or piece of bad luck, or to the previous one if `step` is -1."""
        mistakes = [flag.index for flag in self.review.flagged]
        unlucky = [luck.index for luck in self.review.luck]
        self._go_to_next(sorted(mistakes + unlucky), step)

    @foreground
    async def action_practise(self) -> None:
        """Start a practice game from the board on screen, or from just before a lost one."""
        if not self._count_as_help():
            return
        cursor = self.game.history.cursor
        if self.game.over:
            cursor -= 1
        await self.app.play(twenty48.practice(self._whole_game, cursor))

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
        """Review the whole game. Then go to its main moment, unless the player has moved on."""
        job = partial(review, self.app.store, self._whole_game)
        self.review = await in_thread(job, self._report_progress)
        self._chart.show_review(self.review)
        self._accuracy.show(game_in_brief(self.review))
        self.refresh_bindings()
        if self.game is self._whole_game:
            self.go_to(self._first_move_to_show())
        self._show_move()

    def _first_move_to_show(self) -> int:
        """Return where the trouble began, or else the first key moment, or else the last move."""
        if self.review.turning_point:
            return self.review.turning_point.index
        if self.review.moments:
            return self.review.moments[0].index
        return self.length - 1

    @work(group="early", exclusive=True)
    async def _grade_early(self, game: Twenty48Game, played: Move) -> None:
        """Grade one move by itself, so that a long game can be read while it is reviewed."""
        grade = await in_thread(partial(twenty48.grade, game, played))
        self._early_grades[game.history.cursor] = grade
        self._show_move()

    def _report_progress(self, share: float) -> None:
        """Pass on a report from the review's thread, which must not touch a widget itself."""
        self.call_later(self._show_progress, share)

    def _show_progress(self, share: float) -> None:
        is_reviewed = bool(self.review.health)
        if not is_reviewed:  # A late report must not replace the chart.
            self._chart.show_progress(share)

    def _go_to_next(self, indexes: list[int], step: int) -> None:
        """Go forward or back to the nearest of `indexes`, and round from one end to the other."""
        cursor = self.game.history.cursor
        if step > 0:
            later = [index for index in indexes if index > cursor]
            self.go_to(later[0] if later else indexes[0])
        else:
            earlier = [index for index in indexes if index < cursor]
            self.go_to(earlier[-1] if earlier else indexes[-1])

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
        """True if playing from here would count against the real game."""
        if self._owner is None:
            return False
        real_game = self._owner.game
        after_practice = charged(real_game, Help.NEXT_TILES)  # The same game, if it is free.
        return after_practice is not real_game

    def _grade_at(self, index: int) -> MoveGrade | None:
        """Return a move's grade, or None if the coach has not yet given it one."""
        if index < len(self.review.grades):
            return self.review.grades[index]
        return self._early_grades.get(index)

    def _bad_luck_at(self, index: int) -> BadLuck | None:
        """Return any bad luck after a move, unless it is a key moment, which teaches more."""
        if any(moment.index == index for moment in self.review.moments):
            return None
        for luck in self.review.luck:
            if luck.index == index:
                return luck
        return None

    def _heading_at(self, index: int) -> str | None:
        """Return a heading such as "Key moment 2 of 5", or None if the move is not one."""
        moments = self.review.moments
        for number, moment in enumerate(moments, start=1):
            if moment.index != index:
                continue
            heading = f"Key moment {number} of {len(moments)}"
            if effect_on_game := part_played(self.review, moment):
                heading += f" · {effect_on_game}"
            return heading
        return None
