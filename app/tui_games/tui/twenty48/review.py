"""The replay and the review of a game of 2048, which are one screen.

A move's `index` is the number of moves that came before it. `game.history.cursor` is the number of
moves made so far, so it is also the index of the move that the screen is discussing.

"Key moments" are the few mistakes that teach most. "Bad luck" is a new tile that did unusual harm.
"""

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
    """Steps through a game, with the coach's opinion of each move.

    `game` is at the position on screen, and `length` is the number of moves in the whole game.
    """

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
        """Review `game`. If `playing` is True, start by replaying it from its first move.

        If the game is still open for play, `owner` is the object that holds and saves it. The owner
        is told when the player practises from here, since that can count as a hint.
        """
        super().__init__(game, "Review", playing=playing)
        self._whole_game = game
        """The game after its last move. This stays the same as the player steps through it."""
        self._owner = owner
        self.review = Review()
        """The coach's review of the whole game. It is empty until the coach has finished."""
        self._early_grades: dict[int, MoveGrade] = {}
        """The grades of moves that the player looked at before the review was ready, by index."""
        self._can_be_graded = self.length > 0 and game.rules.size in JUDGED_SIZES
        self.set_class(not self._can_be_graded, "-unjudged")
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
        if self._can_be_graded:
            self._review_whole_game()

    def watch_game(self) -> None:
        super().watch_game()
        self._show_move()

    def place(self) -> str:
        """Return the title bar's words for the position on screen, numbering the next move."""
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
        self._go_to_nearest(indexes, step)

    def action_mark(self, step: int) -> None:
        """Go to the next mistake or piece of bad luck, or to the previous one if `step` is -1."""
        mistakes = [flag.index for flag in self.review.flagged]
        unlucky = [luck.index for luck in self.review.luck]
        self._go_to_nearest(sorted(mistakes + unlucky), step)

    @foreground
    async def action_practise(self) -> None:
        """Start a practice game from the board on screen.

        If the game is over on that board, start from one move earlier.
        """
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
        """Charge the real game for help, since practising shows which tiles will come next.

        Return True if the player may go ahead. If the game's owner refuses, say why and return
        False.
        """
        if self._owner is None:  # The game is not open for play, so there is nothing to charge.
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
    async def _review_whole_game(self) -> None:
        """Have the coach review every move on another thread, and then show the results.

        If the player has not yet stepped through the game, jump to its most important move.
        """
        job = partial(review, self.app.store, self._whole_game)
        self.review = await in_thread(job, self._report_progress)
        self._chart.show_review(self.review)
        self._accuracy.show(game_in_brief(self.review))
        self.refresh_bindings()
        player_has_not_stepped = self.game is self._whole_game
        if player_has_not_stepped:
            self.go_to(self._first_move_to_show())
        self._show_move()

    def _first_move_to_show(self) -> int:
        """Return the index of the move to show when the review is ready.

        That is the move with which the game's worst trouble began, if there is one. Otherwise it is
        the first key moment or, if there are none, the last move.
        """
        if self.review.turning_point:
            return self.review.turning_point.index
        if self.review.moments:
            return self.review.moments[0].index
        return self.length - 1

    @work(group="early", exclusive=True)
    async def _grade_early(self, game: Twenty48Game, played: Move) -> None:
        """Grade just the move on screen, so that the player need not wait for the whole review."""
        grade = await in_thread(partial(twenty48.grade, game, played))
        self._early_grades[game.history.cursor] = grade
        self._show_move()

    def _report_progress(self, share: float) -> None:
        """Have the app's own thread show the share of the review that is done.

        This is called on the review's thread, which must not touch a widget itself.
        """
        self.call_later(self._show_progress, share)

    def _show_progress(self, share: float) -> None:
        # The progress is shown in the chart's place. A report that arrives after the review has
        # finished must not replace the chart, which plots `review.health`.
        is_reviewed = bool(self.review.health)
        if not is_reviewed:
            self._chart.show_progress(share)

    def _go_to_nearest(self, indexes: list[int], step: int) -> None:
        """Go to the next of the sorted move `indexes`, or to the previous one if `step` is -1.

        After the last index comes the first again, and before the first comes the last.
        """
        cursor = self.game.history.cursor
        if step > 0:
            later = [index for index in indexes if index > cursor]
            self.go_to(later[0] if later else indexes[0])
        else:
            earlier = [index for index in indexes if index < cursor]
            self.go_to(earlier[-1] if earlier else indexes[-1])

    def _show_move(self) -> None:
        """Update the boards, the card and the chart's cursor to show the present move."""
        index = self.game.history.cursor
        self._chart.cursor = index
        self._card.border_subtitle = PRACTICE_WARNING if self._practice_is_help() else ""
        if index == self.length:
            self._show_end()
            return
        after = self.game.at(index + 1)  # The game just after the move that is being discussed.
        grade = self._grade_at(index)
        if grade is None:
            self._show_ungraded(played=Move(after.moves[index]))
        elif luck := self._bad_luck_at(index):
            self._show_bad_luck(after, grade, luck)
        else:
            self._show_grade(grade)

    def _show_end(self) -> None:
        self._boards.show_board(self.game, "The last board", Marks())
        self._boards.show_slides(self.game, played=None, best=None)
        self._card.show_end(self.game)

    def _show_ungraded(self, played: Move) -> None:
        """Show a move that has no grade yet, and start grading it unless the board is too large."""
        self._boards.show_board(self.game, "Before the move", Marks())
        self._boards.show_slides(self.game, played, best=None)
        if self._can_be_graded:
            self._card.show_ungraded(self.game, played, why="")
            self._grade_early(self.game, played)
        else:
            self._card.show_ungraded(self.game, played, "The coach cannot grade so large a board.")

    def _show_bad_luck(self, after: Twenty48Game, grade: MoveGrade, luck: BadLuck) -> None:
        """Show the board `after` the move, with a frame round the new tile that did the harm."""
        self._boards.show_board(after, "With the new tile", Marks(cells=(luck.cell,)))
        self._boards.show_slides(self.game, grade.played, grade.best)
        self._card.show_bad_luck(self.game, grade, luck)

    def _show_grade(self, grade: MoveGrade) -> None:
        marks = Marks(grade.cells, arrow=better_move(grade))
        self._boards.show_board(self.game, "Before the move", marks)
        self._boards.show_slides(self.game, grade.played, grade.best)
        self._card.show_grade(self.game, grade, self._heading_at(self.game.history.cursor))

    def _practice_is_help(self) -> bool:
        """True if practising from here would count as a hint in the real game."""
        if self._owner is None:
            return False
        real_game = self._owner.game
        # `charged` changes nothing. It returns a new game if the help has a cost, or else this one.
        after_practice = charged(real_game, Help.NEXT_TILES)
        return after_practice is not real_game

    def _grade_at(self, index: int) -> MoveGrade | None:
        """Return a move's grade, or None if the coach has not yet given it one."""
        if index < len(self.review.grades):
            return self.review.grades[index]
        return self._early_grades.get(index)

    def _bad_luck_at(self, index: int) -> BadLuck | None:
        """Return the bad luck that followed a move, or None if there was none.

        Also return None if the move is a key moment, since the mistake teaches more than the luck.
        """
        if any(moment.index == index for moment in self.review.moments):
            return None
        for luck in self.review.luck:
            if luck.index == index:
                return luck
        return None

    def _heading_at(self, index: int) -> str | None:
        """Return a heading such as "Key moment 2 of 5", or None if the move is no key moment."""
        moments = self.review.moments
        for number, moment in enumerate(moments, start=1):
            if moment.index != index:
                continue
            heading = f"Key moment {number} of {len(moments)}"
            if effect_on_game := part_played(self.review, moment):
                heading += f" · {effect_on_game}"
            return heading
        return None
