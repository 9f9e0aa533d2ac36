"""The screen on which every exercise is played, with the coach's verdict on each move.

A "try" is one attempt at an exercise. The `owner` holds the present try, makes its moves and saves
its result. This screen only passes keys to the owner, and shows what comes of them.
"""

import asyncio
from dataclasses import replace
from functools import partial
from typing import Any

from textual import on, work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, Horizontal, Vertical
from textual.content import Content
from textual.geometry import Size
from textual.reactive import var

from tui_games.core.moves import Move
from tui_games.play.exercises import OpenExercise
from tui_games.play.outcomes import Done, Outcome, Refused
from tui_games.tui import keys
from tui_games.tui.jobs import foreground, in_thread
from tui_games.tui.screens.page import Page
from tui_games.tui.screens.play import AFTER_PAINTING_SECONDS, aimed_keys
from tui_games.tui.twenty48.advice import better_move, cells_after, named, verdict_on
from tui_games.tui.twenty48.grid import Grid
from tui_games.tui.twenty48.marks import Marks
from tui_games.tui.widgets.board import Board
from tui_games.tui.widgets.panel import Card, Notice
from tui_games.tui.widgets.text import QUIET, STRONG, KeyBar, Text, TitleBar, spread
from tui_games.twenty48 import MoveGrade, Twenty48Game
from tui_games.twenty48.training.exercise import OUT_OF_REACH, Ending

READING_SECONDS = 1.8
"""How long the coach waits before a move, so that its reason can be read."""
QUICK_MOVE_SECONDS = 0.7
"""The shorter wait in a series of moves that all have the same reason, after its first move."""
SIDE_WIDTH = 36
SIDE_PADDING = 2
OTHER_ROWS = 6
"""The rows that the smallest window needs besides the board's."""

WATCH = keys.rebind(keys.AUTOPLAY, "watch", "Watch the coach")
AGAIN = keys.rebind(keys.NEW, "again", "Try again", "Try again, with new tiles")
NEXT = Binding("tab", "next", "Next", tooltip="Go to the next exercise")
ENTER = Binding("enter", "accept")


class ExerciseScreen(Page):
    """An exercise's board, with the goal beside it and the coach's verdict below it.

    `game` is always the player's own try. While the coach demonstrates some moves, the board shows
    another game instead.
    """

    CSS_PATH = "training.tcss"
    HELP_TITLE = "Exercises"
    BINDINGS = [ENTER, *keys.MOVES, keys.UNDO, keys.HINT, AGAIN, NEXT, WATCH, keys.HELP, keys.BACK]

    game: var[Twenty48Game] = var[Any](None, init=False)
    ending: var[Ending | None] = var(None, init=False, bindings=True)

    def __init__(self, owner: OpenExercise) -> None:
        super().__init__()
        self.set_reactive(ExerciseScreen.game, owner.game)
        self.owner = owner
        self.board = Grid(owner.game)
        self._card = Card()
        self._facts = Text(id="tally")
        self._verdict = Text(id="verdict")
        self._words = Text(owner.words, id="words")

    def compose(self) -> ComposeResult:
        yield TitleBar(f"2048 · {self.owner.heading}")
        with Container(classes="centred"), Vertical():
            with Horizontal(id="exercise"):
                yield self.board
                goal = Text(Content.styled(self.owner.exercise.task, STRONG), id="goal")
                yield Vertical(goal, self._facts, self._words, self._card, id="aims")
            yield self._verdict
        yield KeyBar()

    def help_text(self) -> str:
        return (
            f"{self.owner.words}\n\nReach the goal shown beside the board. The coach tells you how"
            " good each move is. The new tiles are different each time, so learn the idea and not"
            " the moves.\n\nA win counts only if you use no hint and no undo, and do not watch the"
            " coach."
        )

    @property
    def smallest(self) -> Size:
        """The size of the smallest window that can show the board."""
        width, height = self.board.natural_size(self.game, Size(0, 0))
        return Size(width, height + OTHER_ROWS)

    def on_mount(self) -> None:
        self._show_players_try()

    def on_resize(self) -> None:
        """The goal goes above the board if there is no room beside it."""
        room_for_board = self.app.size.width - SIDE_WIDTH - SIDE_PADDING
        self.set_class(self.smallest.width > room_for_board, "-stacked")

    def watch_game(self, old: Twenty48Game, new: Twenty48Game) -> None:
        if new.history is not old.history:
            self._show_players_try()

    def watch_ending(self, old: Ending | None, new: Ending | None) -> None:
        """When a try ends, ignore keys briefly, so that a late key cannot dismiss the ending."""
        if new and not old:
            self.app.input_queue.give_time_to_read(aimed_keys(self.app.keymap))

    def show_outcome(self, outcome: Outcome) -> None:
        """Show the game after one of the owner's actions, and any message about that action."""
        self.game = self.owner.game
        match outcome:
            case Done(remark) | Refused(remark) if remark:
                self.say(remark)

    def say(self, remark: str) -> None:
        self._verdict.show(remark)

    def _show_players_try(self) -> None:
        """Show the player's own game on the board, and start grading its last move.

        Grading and the coach's demonstrations are `exclusive` workers, so starting to grade also
        cancels any demonstration.
        """
        self.board.game = self.game
        self.ending = self.owner.ending
        self._set_marks()
        self._card.notice = self._ending_notice()
        self.set_class(self.ending is not None, "-ended")
        self._show_verdict_on_last_move()

    def _set_marks(self, cells: tuple[int, ...] = (), arrow: Move | None = None) -> None:
        """Frame some cells and show an arrow, replacing earlier marks. The corner stays marked."""
        self.board.marks = Marks(cells=cells, arrow=arrow, corner=self.owner.exercise.corner)

    def _ending_notice(self) -> Notice | None:
        """Return the card that says how the try has ended, or None if it is still going on."""
        ending = self.ending
        if ending is None:
            return None
        offers = self._offers()
        if not ending.won:
            offers.append(WATCH)
            return Notice("Not this time", [ending.reason], summary="", tone="lost", offers=offers)
        if self.game.meta.unaided:
            return Notice("Well done!", [ending.reason], summary="", tone="won", offers=offers)
        lines = ["It counts only without help."]
        return Notice("Done, with help", lines, summary="", tone="won", offers=offers)

    def _offers(self) -> list[Binding]:
        """Return the buttons for the card at the end of a try.

        If the player is done with this exercise, Enter goes on. Otherwise Enter tries it again.
        """
        if self.owner.is_finished:
            go_on = replace(ENTER, action="next", description=self.owner.following_name)
            return [go_on, AGAIN]
        return [replace(ENTER, action="again", description=AGAIN.description)]

    def _show_facts(self) -> None:
        lines = []
        for fact in self.owner.facts():
            name = Content.styled(fact.name, QUIET)
            lines.append(spread(name, Content(fact.value), SIDE_WIDTH))
        self._facts.show(Content("\n").join(lines))

    def _verdict_text(self, grade: MoveGrade | None) -> Content:
        """Return the text that says how good the last move was.

        `grade` is None if the goal was already out of reach before that move.
        """
        how_to_undo = f"Press {self.app.key_for(keys.UNDO)} to undo."
        if grade is None and self.ending:  # The ending itself says what went wrong.
            return Content()
        if grade is None:
            return Content(f"{OUT_OF_REACH} {how_to_undo}")
        verdict = verdict_on(grade)
        if better := better_move(grade):
            verdict += f"\nMoving {better.word} was better. "
        is_mistake = bool(grade.label)
        if is_mistake and not self.ending:
            verdict += Content.styled(how_to_undo, QUIET)
        return verdict

    def _ending_without_card(self) -> Content:
        """Return the ending in a few words, for a window that is too small to show its card.

        Return an empty text if the try has not ended, or if the card can be seen.
        """
        notice = self._card.notice
        if notice is None or self._card.display:
            return Content()
        reason = notice.lines[0]
        what_enter_does = notice.offers[0].description.lower()
        return Content.styled(f"{reason} Enter: {what_enter_does}. ", STRONG)

    # The coach's background jobs. They are `exclusive`, so starting one cancels the one before.

    @work(exclusive=True)
    async def _show_verdict_on_last_move(self) -> None:
        """Grade the last move and show the verdict. Before the first move, say how to play.

        Some exercises then show their answer: the coach plays from the starting board.
        """
        await asyncio.sleep(AFTER_PAINTING_SECONDS)
        verdict = Content.styled("Move with the arrow keys, or drag the board.", QUIET)
        if before := self.game.history.previous:
            grade = await in_thread(self.owner.last_grade)
            verdict = self._verdict_text(grade)
            if grade:
                self._set_marks(cells_after(before.tiles, grade))
        self._verdict.show(self._ending_without_card() + verdict)
        self._show_facts()
        if self.owner.shows_answer:
            await asyncio.sleep(2 * READING_SECONDS)
            game_at_start = self.game.at(0)
            await self._play_coach_moves(game_at_start)

    @work(exclusive=True)
    async def _demonstrate(self) -> None:
        """Let the coach play a few moves from the player's position, and then go back to it."""
        self._show_facts()
        await self._play_coach_moves(self.game)
        await asyncio.sleep(READING_SECONDS)
        self.board.game = self.game
        self.say("Now it is your turn.")

    async def _play_coach_moves(self, start: Twenty48Game) -> None:
        """Play the coach's moves on the board, leaving the player's try as it is."""
        self.board.game = start
        self._set_marks()
        coach_moves = await in_thread(partial(self.owner.coach_line, start))
        for index, (hint, after) in enumerate(coach_moves):
            title = (f"The coach plays {named(hint.move)}. ", STRONG)
            self._verdict.show(Content.assemble(title, hint.reason))
            self._set_marks(hint.cells, hint.move)
            # `hint.line` is set while the coach plays a series of moves that share one reason. The
            # player needs time to read that reason only at the first move.
            is_in_a_series = bool(hint.line)
            if is_in_a_series and index > 0:
                await asyncio.sleep(QUICK_MOVE_SECONDS)
            else:
                await asyncio.sleep(READING_SECONDS)
            self._set_marks()
            self.board.game = after

    # The actions of the keys.

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action in ("move", "hint"):
            return not self.ending
        if action == "next":
            return bool(self.owner.following_name)
        return True

    def action_move(self, letter: str) -> None:
        """Make the move that a letter such as "L" stands for. If refused, shake the board."""
        shown_game = self.board.game
        if shown_game and shown_game.history is not self.game.history:
            # The board shows the coach's demonstration, so the key only ends the demonstration.
            self._show_players_try()
            return
        outcome = self.owner.move(Move(letter))
        if not isinstance(outcome, Done):
            self.board.shake()
        self.show_outcome(outcome)

    @on(Board.Dragged)
    async def drag(self, event: Board.Dragged) -> None:
        await self.run_action(f"move('{event.move}')")

    def action_undo(self) -> None:
        self.show_outcome(self.owner.undo())

    @foreground
    async def action_hint(self) -> None:
        """Show a hint for the player's own position, stopping any demonstration by the coach."""
        self.workers.cancel_node(self)
        self.board.game = self.game
        outcome = await self.app.run_job("Thinking", self.owner.take_hint)
        self.show_outcome(outcome)
        self._show_facts()
        if hint := self.owner.hint:
            self._set_marks(hint.cells, hint.move)
            title = (f"Try {named(hint.move)}. ", STRONG)
            self._verdict.show(Content.assemble(title, hint.reason))

    @foreground
    async def action_watch(self) -> None:
        """Let the coach play. First, `owner.watch` undoes the try back to where it went wrong."""
        outcome = await self.app.run_job("Thinking", self.owner.watch)
        self.show_outcome(outcome)
        self._demonstrate()

    def action_again(self) -> None:
        self.show_outcome(self.owner.play_again())

    async def action_accept(self) -> None:
        """Press the first button on the ending's card, if the try has ended."""
        if notice := self._card.notice:
            await self.run_action(notice.offers[0].action)

    @foreground
    async def action_next(self) -> None:
        """Open the next exercise. If there is no next one, go back to the previous screen."""
        following = await self.app.run_job("Setting up the board", self.owner.following)
        if following:
            await self.app.switch_screen(ExerciseScreen(following))
        else:
            await self.app.pop_screen()
