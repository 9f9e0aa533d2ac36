"""The screen on which 2048 is played.

In a guided game, the coach stops a bad move before it is made. Each such time is a "stop". The
coach also chooses a corner in which the player should keep the largest tile. `owner.coach` is the
coach's level, which decides how bad a move must be to be stopped.

The "card" is the box beside the board that shows a hint, the coach's words or the game's ending.
Its "offers" are its buttons. When the card has no room, the status line is used instead.
"""

from dataclasses import replace
from functools import partial

from textual import work
from textual.binding import Binding
from textual.content import Content
from textual.geometry import clamp
from textual.reactive import var

from tui_games.core.moves import Move
from tui_games.core.records import Record
from tui_games.core.text import counted, duration
from tui_games.play import guided, stops
from tui_games.play.help import Help
from tui_games.play.open_2048 import Open2048
from tui_games.play.outcomes import Stopped
from tui_games.tui import keys
from tui_games.tui.jobs import foreground, in_thread
from tui_games.tui.screens.dialogs import PickerDialog
from tui_games.tui.screens.play import COMMON_KEYS, COPY, MOVE_ANYWAY, PLAY_AGAIN, PlayScreen
from tui_games.tui.screens.sharing import copy
from tui_games.tui.twenty48 import endings
from tui_games.tui.twenty48.advice import hint_notice, named
from tui_games.tui.twenty48.grid import Grid
from tui_games.tui.twenty48.marks import Marks
from tui_games.tui.widgets.panel import Figures, GameView, Notice
from tui_games.tui.widgets.text import STRONG
from tui_games.twenty48 import MoveGrade, Twenty48Game
from tui_games.twenty48.coach.home import HOMES
from tui_games.twenty48.notation import format_board
from tui_games.twenty48.rules import WINNING_TILE

WIDEST_SIDE = 32
"""The most columns for the panel beside the board. A wide card is easier to read."""
MOST_STATUS_LINES = 4
ROWS_WITHOUT_STATUS = 20
"""The rows needed by the title, the score, a 4×4 board with large tiles, and the footer."""

KEEP_PLAYING = Binding("enter", "keep_playing", "Keep playing", system=True)
GUIDED = replace(keys.rebind(keys.RUN, "guided"), show=False, system=True)
MISTAKES = replace(keys.rebind(keys.MAP, "mistakes", "Your mistakes"), show=False, system=True)
LESSON = replace(keys.rebind(keys.EXPLORE, "lesson", "Open lesson"), show=False, system=True)
"""These three reuse keys that only the maze needs, so no keymap can make them clash with 2048's."""


class Twenty48Screen(PlayScreen[Open2048]):
    """Shows a game of 2048. Its `owner` makes the moves, decides what is allowed, and saves it."""

    game: var[Twenty48Game]

    HELP_TITLE = "How to play 2048"
    HELP = (
        "Each move slides all the tiles. Two equal tiles that meet merge into one, and its number"
        f" is added to your score. Then a new tile appears. Make {WINNING_TILE} to win (on 3×3,"
        " try for 512). The game is over when no tile can move. You can undo any move, but the"
        " same move always brings the same new tile. You can also drag with the mouse."
        "\n\nIn a guided game, the coach stops a bad move, frames the tiles that matter, and"
        " points to a better move. Try to win with few stops. After a win you can go on to the next"
        " level, where the coach helps less. To play one, choose New or Train in the menu."
    )
    PALETTE_COMMANDS = (
        ("Coach: choose which moves it stops in this game", "choose_coach"),
        ("Copy this position", "copy_position"),
        ("Make this board an exercise", "exercise"),
    )
    BINDINGS = [
        PLAY_AGAIN,
        KEEP_PLAYING,
        MOVE_ANYWAY,
        GUIDED,
        MISTAKES,
        LESSON,
        *keys.MOVES,
        *(keys.UNDO, keys.REDO, keys.HINT, keys.REVIEW, keys.NEW, keys.AUTOPLAY),
        Binding("escape", "keep_playing"),
        *COMMON_KEYS,
    ]

    def __init__(self, owner: Open2048) -> None:
        self.grid = Grid(owner.game)
        super().__init__(owner, GameView(self.grid, self._figures))
        self.view.widest_side = WIDEST_SIDE
        self._just_won = False
        """True from the move that first makes the winning tile until the player goes on."""
        self._accuracy: float | None = None
        """The player's accuracy in this game. None until it is over and the coach has graded it."""
        self._ignored_keys: list[str] = []
        """The keys that were ignored because they were pressed too soon after the present stop."""

    def _figures(self, game: Twenty48Game, best: Record | None) -> Figures:
        """Return the numbers to show beside the board."""
        facts = []
        if self.owner.is_guided:  # This comes first, since a small window shows only one fact.
            facts.append(("Stops", f"{stops.count(game):,}"))
        facts.append(("Moves", f"{game.history.cursor:,}"))
        # Once the game is over, the ending's card gives the time instead.
        if game.meta.seconds is not None and not game.over:
            facts.append(("Time", duration(game.meta.seconds)))
        facts.append(("Undos", f"{game.meta.undos:,}"))
        facts.append(("Hints", f"{game.meta.hints:,}"))
        score = game.state.score
        before = game.history.previous
        gain = score - before.score if before else 0
        best_score = f"{best.result.value:,}" if best else ""
        return Figures(label="Score", value=score, gain=gain, best=best_score, facts=facts)

    def watch_game(self, old: Twenty48Game, new: Twenty48Game) -> None:
        """When the position changes, note whether the game has just been won or has ended."""
        if new.history is not old.history:
            is_same_game = new.meta.id == old.meta.id
            is_first_win = is_same_game and new.meta.has_won and not old.meta.has_won
            self._just_won = is_first_win and not self.autoplaying
            self._accuracy = None
            if new.over:
                self._find_accuracy()
        super().watch_game(old, new)

    @work(group="accuracy", exclusive=True)
    async def _find_accuracy(self) -> None:
        """Have the coach grade the finished game, and then add the accuracy to the ending's card.

        The result is dropped if the position has changed in the meantime, as it does after an undo.
        """
        history = self.game.history
        accuracy = await in_thread(self.owner.accuracy)
        if accuracy is not None and self.game.history is history:
            self._accuracy = accuracy
            self.show_position()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "keep_playing":
            return self._just_won and not self.game.over
        if action in ("guided", "mistakes", "lesson"):
            # These keys work only while the ending's card has a button for them.
            if self.ending is None:
                return False
            return any(offer.action == action for offer in self.ending.offers)
        return super().check_action(action, parameters)

    def find_ending(self) -> Notice | None:
        """Return the card for a game that is over or just won, or None if play simply goes on.

        This also starts or stops the board's celebration of a win.
        """
        game = self.owner.game
        self.grid.celebrating = self._just_won and not game.over
        if not (self.grid.celebrating or game.over):
            return None
        title = "Game over" if game.over else "You win!"
        lines = self._ending_lines()
        if game.over and self._just_won:  # The winning move has also left no moves to make.
            lines.insert(0, "You win!")
        tone = "won" if game.meta.has_won else "lost"
        styled_lines = [endings.with_quiet_label(line) for line in lines]
        summary = endings.SEPARATOR.join([title, *lines])
        return Notice(title, styled_lines, summary=summary, tone=tone, offers=self._offers())

    def _ending_lines(self) -> list[str]:
        game = self.owner.game
        if self.owner.is_guided:
            return endings.guided_lines(self.app.store, game, just_won=self._just_won)
        if game.over:
            return endings.game_over_lines(game, self.best, self._accuracy)
        return endings.win_lines(self.app.store, game)

    def _offers(self) -> list[Binding]:
        """Return the buttons for the card of a game that is over, or that has just been won."""
        is_over = self.owner.game.over
        offers = [self.play_again_offer() if is_over else KEEP_PLAYING]
        if coach_level := self.owner.level_offered():
            offers.append(replace(GUIDED, description=self._offer_name(coach_level)))
        if self.owner.is_guided:
            # A guided game's report is long, so its card has no room for the buttons below.
            return offers + self._ways_to_learn()
        if is_over:
            return [*offers, keys.REVIEW, keys.UNDO, COPY]
        return [*offers, keys.NEW]

    def _ways_to_learn(self) -> list[Binding]:
        """Return the buttons that lead from a guided game's ending to its mistakes."""
        offers = []
        if self.owner.has_mistakes_to_fix():
            offers.append(MISTAKES)
        if guided.main_mistake(self.owner.game):
            offers.append(LESSON)
        if self.owner.game.over:
            offers.append(keys.REVIEW)
        return offers

    def _offer_name(self, level: str) -> str:
        """Return the label of the button that starts a game with the coach at `level`."""
        if level == guided.OFF:
            return "Normal game"
        return "Next level" if self.owner.is_guided else "Play with coach"

    def hint_notice(self) -> Notice | None:
        if self.owner.hint is None:
            return None
        return hint_notice(self.owner.hint)

    def aside(self) -> Notice | None:
        """Return the card to show while there is neither a hint nor an ending.

        After a stop, the card says why the move was stopped. Otherwise it reminds the player of
        their corner, or of what the coach does. With the coach off, there is no card.
        """
        owner = self.owner
        if grade := owner.stopped_grade:
            return self._stop_notice(grade)
        if owner.coach == guided.OFF:
            return None
        if not owner.is_guided:  # The coach is on, but this board is too large for it to judge.
            return Notice("Coach", [guided.ONLY_HINTS], summary="")
        corner = stops.corner_in_words(owner.game)  # Empty until the coach has chosen a corner.
        if stops.corner_has_just_moved(owner.game.meta.coaching):
            return Notice("New corner", [Content.styled(corner, STRONG)], summary="")
        level = guided.LEVELS[owner.coach]
        reminder = corner if corner else level.meaning
        return Notice(level.short_name, [reminder, "", "Try to win with few stops."], summary="")

    def _stop_notice(self, grade: MoveGrade) -> Notice:
        """Return the card that says why a move was stopped, and which move is better."""
        game = self.owner.game
        lines = [Content(grade.reason)]
        if stops.corner_has_just_moved(game.meta.coaching):
            lines.append(Content.styled(stops.corner_in_words(game), "bold"))
        lines.append(Content())
        lines.append(Content.assemble("Better: ", (named(grade.best), STRONG)))
        title = f"Bad move: {grade.played.word}"
        return Notice(title, lines, summary="", tone="lost", offers=[MOVE_ANYWAY])

    def show_notice(self) -> None:
        super().show_notice()
        self.grid.marks = self._marks()
        self._fit_status()

    def _fit_status(self) -> None:
        """Set the status line's height, and shorten an ending that is too long for it.

        In a window too small for any card, the status line must say what the card would. So in a
        guided game, it grows into any spare rows to hold the coach's reasons. An ending is
        shortened only on a status line of one row, since a taller one wraps its text.
        """
        has_no_card = self.view.compact
        rows = 1
        if has_no_card and self.owner.is_guided:
            spare_rows = self.app.size.height - ROWS_WITHOUT_STATUS
            rows = clamp(spare_rows, 1, MOST_STATUS_LINES)
        self.status.styles.height = rows
        self.status.styles.text_wrap = "wrap" if rows > 1 else "nowrap"
        if has_no_card and self.ending and rows == 1:
            width = self.app.size.width - self.status.styles.padding.width
            self.status.show(endings.shortened(self.ending.summary, width))

    def _marks(self) -> Marks:
        """Return the marks to draw on the board: frames round tiles, an arrow and the corner.

        A stop or a hint frames the tiles that its reason mentions, and the arrow shows the coach's
        move. Only a guided game has a corner to mark.
        """
        owner = self.owner
        if self.ending or self.autoplaying:  # The player is not choosing a move, so mark nothing.
            return Marks()
        corner = stops.corner_of(owner.game) if owner.is_guided else None
        stop = owner.stopped_grade  # The coach's opinion of the move that it has just stopped.
        if stop:
            return Marks(cells=stop.cells, arrow=stop.best, corner=corner)
        hint = owner.hint
        if hint:
            return Marks(cells=hint.cells, arrow=hint.move, corner=corner)
        return Marks(corner=corner)

    def remark(self) -> str:
        """When the window has no room for the coach's reminder card, return a short text instead.

        The text goes on the status line. It is empty if the card can be seen, or the coach is off.
        """
        owner = self.owner
        card_is_hidden = self.view.folded  # The folded layout has no panel beside the board.
        if owner.coach == guided.OFF or not card_is_hidden:
            return ""
        if not owner.is_guided:  # The coach is on, but this board is too large for it to judge.
            return "The coach only gives hints here."
        if stops.corner_has_just_moved(owner.game.meta.coaching):
            return stops.corner_in_words(owner.game)
        return guided.LEVELS[owner.coach].name

    def stop_remark(self, stopped: Stopped) -> str:
        """Return the status line's text for a move that the coach has stopped."""
        grade = self.owner.stopped_grade
        assert grade
        if self.view.compact:  # The window has no room for the card that would give the reason.
            return f"Better: {named(grade.best)}. {stopped.reason}"
        return f"Move {grade.best.word}, or press Enter to move {stopped.move.word} anyway."

    def _ignore_if_too_soon(self, key: str) -> bool:
        """Return True if a key must be ignored, because it came too soon after a stop.

        A fast player presses more keys before noticing that the coach has stopped a move. Acting on
        those keys would dismiss the stop unread. So they are ignored until the player pauses, and
        the status line says so.
        """
        stopped = self.owner.stopped_move
        player_has_paused = self.app.input_queue.followed_a_pause
        if not stopped or player_has_paused:
            self._ignored_keys.clear()
            return False
        self._ignored_keys.append(key)
        count = counted(len(self._ignored_keys), "key")
        listed = " ".join(self._ignored_keys)
        if self.view.compact:  # No card gives the stop's reason, so show it in place of the keys.
            self.status.show(f"{count} not played. {stopped.reason}")
        else:
            self.status.show(f"Stopped. Read why, then choose a move. {count} not played: {listed}")
        return True

    def action_move(self, letter: str) -> None:
        if not self._ignore_if_too_soon(Move(letter).arrow):
            super().action_move(letter)

    def action_undo(self) -> None:
        if not self._ignore_if_too_soon("undo"):
            super().action_undo()

    def action_redo(self) -> None:
        if not self._ignore_if_too_soon("redo"):
            super().action_redo()

    @foreground
    async def action_guided(self) -> None:
        await self.carry_out("Starting", self.owner.guided_game)

    # The exercises' modules are imported only when they are needed, so that the app starts sooner.

    @foreground
    async def action_mistakes(self) -> None:
        """Open the first of the player's own mistakes that is still to fix."""
        from tui_games.play.exercises import first_mistake
        from tui_games.tui.twenty48.exercise import ExerciseScreen

        job = partial(first_mistake, self.app.store)
        exercise = await self.app.run_job("Setting up the board", job)
        await self.app.push_screen(ExerciseScreen(exercise))

    @foreground
    async def action_lesson(self) -> None:
        """Open the lesson for the kind of mistake that the coach stopped most in this game.

        The lesson's boards are turned to use the same corner as this game.
        """
        from tui_games.play.exercises import lesson_called
        from tui_games.tui.twenty48.exercise import ExerciseScreen

        if mistake := guided.main_mistake(self.game):
            home = stops.home_of(self.game)  # A corner, and the two moves that lead to it.
            if home is None:  # The coach has not chosen a corner yet.
                home = HOMES[0]
            lesson = lesson_called(self.app.store, guided.LESSON_FOR[mistake], home)
            await self.app.push_screen(ExerciseScreen(lesson))

    @foreground
    async def action_choose_coach(self) -> None:
        """Ask which moves the coach should stop in this game."""
        choices = [(level.meaning, level_id) for level_id, level in guided.LEVELS.items()]
        present_index = list(guided.LEVELS).index(self.owner.coach)
        dialog = PickerDialog("This game", choices, present_index)
        level = await self.app.push_screen_wait(dialog)
        if level:
            self.show_outcome(self.owner.choose_coach(level))
            self.show_position()

    @foreground
    async def action_exercise(self) -> None:
        """Make this board an exercise. That counts as help, since the player can try moves out."""
        count_as_help = partial(self.owner.use, Help.NEXT_TILES)
        is_allowed = await self.carry_out("Thinking", count_as_help)
        if is_allowed:
            self.app.exercise(self.game)

    def action_keep_playing(self) -> None:
        self._just_won = False
        self.show_position()

    @foreground
    async def action_review(self) -> None:
        if self.game.history.cursor:
            await self.app.review(self.game, self.owner)
        else:
            self.say("There are no moves to review yet.")

    @foreground
    async def action_copy_position(self) -> None:
        await copy(self.app, format_board(self.game.state.tiles))
