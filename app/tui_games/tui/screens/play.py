"""The screen on which a game is played.

The screen passes each key to the game's "owner": the object that makes the moves, decides what is
allowed, and saves the game. The owner returns an `Outcome`, which the screen then shows.

The "card" is a box that shows a `Notice`, such as a hint or how the game ended. A notice's "offers"
are the keys that it suggests pressing next. The status line is a line of text under the board.
"""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from time import monotonic
from typing import Any, Generic, cast

from textual import events, on, work
from textual.app import ComposeResult
from textual.binding import ActiveBinding, Binding
from textual.geometry import Size
from textual.reactive import var

from tui_games.core.game import AnyGame
from tui_games.core.moves import DIRECTIONS, Move
from tui_games.core.records import Record
from tui_games.core.text import counted
from tui_games.play.open_game import Owner
from tui_games.play.outcomes import Ask, Dealt, Done, Outcome, Refused, Stopped
from tui_games.tui import keys, labels
from tui_games.tui.jobs import foreground, in_thread
from tui_games.tui.keymap import is_modifier, keys_of
from tui_games.tui.screens.page import Page
from tui_games.tui.screens.sharing import copy
from tui_games.tui.widgets.board import Board
from tui_games.tui.widgets.panel import GameView, Notice
from tui_games.tui.widgets.text import KeyBar, Text, TitleBar

AFTER_PAINTING_SECONDS = 0.02
"""Work in the background waits this long after a move, so that the board is painted first."""

# A `system` binding is left out of the help.
PLAY_AGAIN = Binding("enter", "play_again", "Play again", system=True)
MOVE_ANYWAY = Binding("enter", "move_anyway", "Move anyway", show=False, system=True)
COPY = replace(keys.COPY, description="Copy result")
AIMED_KEYS = (*keys.MOVES, keys.WAIT, keys.RUN, keys.EXPLORE, keys.HINT, keys.YES, MOVE_ANYWAY)
"""The keys whose effect depends on the position. A sudden change briefly disables them."""
SPEED_KEYS = (*keys.FASTER.key.split(","), *keys.SLOWER.key.split(","))
COMMON_KEYS = (
    replace(keys.rebind(keys.AUTOPLAY, "stop", "Stop"), system=True),
    keys.FASTER,
    keys.SLOWER,
    keys.COPY,
    # While the game is under way, Copy is disabled, and its key falls through to this binding.
    keys.rebind(keys.COPY, "say('You can copy the result when the game is over.')"),
    keys.rebind(keys.YES, "accept"),
    keys.HELP,
    keys.BACK,
)
"""The bindings that both games put at the end of their `BINDINGS`."""


def aimed_keys(keymap: dict[str, str]) -> set[str]:
    """Return the keys of `AIMED_KEYS` under the player's keymap, plus Shift with each arrow.

    Shift with an arrow makes the player run in the maze.
    """
    names = {f"shift+{move.word}" for move in DIRECTIONS}
    for binding in AIMED_KEYS:
        names.update(keys_of(binding, keymap))
    return names


class PlayScreen(Page, Generic[Owner]):
    """A game, with its figures, its hints and its ending."""

    game: var[AnyGame] = var[Any](None, init=False)
    """What is on screen. A subclass declares it again, with the type of its own game."""
    best: var[Record | None] = var(None, init=False)
    """The high score on the game's table."""
    ending: var[Notice | None] = var(None, init=False, bindings=True)
    """The card that says how the game ended. None while it is under way."""
    autoplaying = var(False, init=False, bindings=True)

    def __init__(self, owner: Owner, view: GameView) -> None:
        super().__init__()
        self.set_reactive(PlayScreen.game, owner.game)
        self.owner = owner
        """What makes the game's moves, decides what is allowed, and saves it."""
        self.board = view.board
        self.view = view
        self.status = Text(id="status")
        self._title_bar = TitleBar()
        self._pace = keys.DEFAULT_PACE

    # What each game provides.

    def find_ending(self) -> Notice | None:
        """Return the card that says how the game ended, if it has."""
        raise NotImplementedError

    def hint_notice(self) -> Notice | None:
        """Return the card for the hint that the player has asked for, if there is one."""
        raise NotImplementedError

    def remark(self) -> str:
        """Return what the status line says of the present position."""
        return ""

    def aside(self) -> Notice | None:
        """Return the notice for the card to show when there is neither a hint nor an ending."""
        return None

    # From the owner to the screen.

    def compose(self) -> ComposeResult:
        self._show_title()
        self.best = self.owner.best
        self.view.set_reactive(GameView.best, self.best)
        yield self._title_bar
        yield self.view.data_bind(PlayScreen.game, PlayScreen.best)
        yield self.status
        yield KeyBar()

    @property
    def smallest(self) -> Size:
        return self.view.smallest

    def on_mount(self) -> None:
        self.show_position()

    def on_resize(self) -> None:
        self.view.fit()
        self.show_notice()

    def on_screen_resume(self) -> None:
        self.follow_owner()  # The screen that has just closed may have changed this game.

    def follow_owner(self) -> None:
        """Copy the owner's present game and high score to the screen."""
        self.best = self.owner.best
        self.game = self.owner.game
        self.show_notice()

    def watch_game(self, old: AnyGame, new: AnyGame) -> None:
        """Update only what has changed. A game is immutable, so `is` tells which parts are new."""
        has_new_rules = new.rules is not old.rules
        # The title says so if a game is "unranked", which means not counted for high scores.
        ranking_has_changed = new.meta.unranked != old.meta.unranked
        if has_new_rules or ranking_has_changed:
            self._show_title()
            self.show_warnings()  # A larger board may need a larger window.
        position_has_changed = new.history is not old.history
        if has_new_rules or position_has_changed:
            self.show_position()

    def watch_ending(self, old: Notice | None, new: Notice | None) -> None:
        has_just_ended = old is None and new is not None
        if has_just_ended:
            self.give_time_to_read()

    def give_time_to_read(self) -> None:
        """Briefly ignore the keys that the player was pressing for the previous position."""
        self.app.input_queue.give_time_to_read(aimed_keys(self.app.keymap))

    def show_position(self) -> None:
        """Bring the status line and the card up to date after a move.

        During autoplay, leave the status line alone, because it is showing the computer's speed.
        """
        self.ending = self.find_ending()
        if not self.autoplaying:
            if self.ending is None:
                self.status.show(self.remark())
            # The owner may have slow work that it can do now, while the player is thinking.
            background_job = self.owner.preparation()
            if background_job is not None:
                self._prepare(background_job)
        self.show_notice()

    def show_notice(self) -> None:
        """Show the game's ending on the card, or else the hint, or else the `aside` notice.

        If the window has no room for the card, show a summary of the ending or the hint in the
        status line instead.
        """
        if self.ending is not None:
            self.view.card.notice = self.ending
            # An ending's card is hidden only in the compact layout, for the smallest windows.
            self.status.show(self.ending.summary if self.view.compact else "")
            return
        hint = self.hint_notice()
        if hint is None:
            self.view.card.notice = self.aside()
            return
        self.view.card.notice = hint
        # A hint's card is also hidden in the folded layout, which has no panel beside the board.
        card_is_hidden = self.view.compact or self.view.folded
        if card_is_hidden:
            self.status.show(hint.summary)

    def show_outcome(self, outcome: Outcome) -> None:
        """Show the game after an action, and whatever the owner had to say about it."""
        self.follow_owner()
        match outcome:
            case Done(remark) | Refused(remark) if remark:
                self.say(remark)
            case Stopped():
                self.say(self.stop_remark(outcome))

    def stop_remark(self, stopped: Stopped) -> str:
        """Return what the status line says of a bad move that was stopped before it was made."""
        return f"{stopped.reason} Choose another move. (Enter makes this one.)"

    def say(self, remark: str) -> None:
        self.status.show(remark)

    def _show_title(self) -> None:
        game = self.owner.game
        notes = []
        if game.meta.unranked:
            notes.append("not for high scores")
        if self.owner.mode.shows_seed(game):
            notes.append(f"seed {game.rules.seed}")
        heading = f"{labels.title(game.rules.name)} · {self.owner.title}"
        self._title_bar.show(heading, " · ".join(notes))

    @work(group="preparing", exclusive=True)
    async def _prepare(self, job: Callable[[], object]) -> None:
        """Run the owner's background job on a thread, once the board has had time to be painted."""
        await asyncio.sleep(AFTER_PAINTING_SECONDS)
        await in_thread(job)

    # From the keys to the owner.

    async def carry_out(self, doing: str, action: Callable[[], Outcome]) -> bool:
        """Run one of the owner's actions, which may be slow, and show its outcome.

        `doing` is the caption for the progress dialog. If the owner asks a question first, put the
        question to the player. Return False if the owner refused the action or the player said no.
        """
        outcome = await self.app.run_job(doing, action)
        if isinstance(outcome, Ask):
            question, explanation = outcome.question
            if not await self.confirm(question, explanation):
                return False
            return await self.carry_out(doing, outcome.go_ahead)
        if isinstance(outcome, Dealt):  # The action started a new game, which needs its own owner.
            self.owner = cast(Owner, self.app.owners.open(outcome.game))
        self.show_outcome(outcome)
        return not isinstance(outcome, Refused)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """Tell Textual whether an action's key works, and is shown, just now."""
        if action in ("stop", "speed"):
            return self.autoplaying
        if action == "autoplay":
            return self.ending is None and not self.autoplaying
        if action in ("move", "hint"):
            return self.ending is None  # A key that is still held down must not close the ending.
        if action in ("copy", "play_again"):
            return self.game.over
        if action == "move_anyway":
            return self.owner.stopped_move is not None
        return True

    @property
    def active_bindings(self) -> dict[str, ActiveBinding]:
        """Return Textual's bindings by key, but let an ending rename the Enter key.

        The footer then gives Enter the same name as the ending's card does, such as "Next level".
        """
        bindings = super().active_bindings
        if self.ending is not None and "enter" in bindings:
            first_offer = self.ending.offers[0]
            if first_offer.key == "enter":
                bindings["enter"] = bindings["enter"]._replace(binding=first_offer)
        return bindings

    def action_move(self, letter: str) -> None:
        """Make the move that a letter such as "L" stands for. Shake the board if it is not made.

        During autoplay, the key only stops the autoplay.
        """
        if self.autoplaying:
            self.action_stop()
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

    def action_move_anyway(self) -> None:
        """Make the bad move that the game has just stopped and warned the player about."""
        stopped = self.owner.stopped_move
        if stopped is not None:
            self.show_outcome(stopped.go_ahead())

    def action_redo(self) -> None:
        self.show_outcome(self.owner.redo())

    def action_say(self, remark: str) -> None:
        self.say(remark)

    async def action_accept(self) -> None:
        """Take the first offer on the ending's card."""
        if self.ending:
            await self.run_action(self.ending.offers[0].action)

    @foreground
    async def action_hint(self) -> None:
        self.status.show(self.remark())  # Replace any earlier message in the status line.
        await self.carry_out("Thinking", self.owner.take_hint)

    @foreground
    async def action_new(self) -> None:
        await self.carry_out("Starting", self.owner.new_game)

    @foreground
    async def action_play_again(self) -> None:
        await self.carry_out("Starting", self.owner.play_again)

    @foreground
    async def action_copy(self) -> None:
        """Copy the result, with the command that plays the same game."""
        command = self.owner.mode.command(self.game)
        await copy(self.app, labels.result_line(self.game, command))

    def play_again_offer(self) -> Binding:
        """Return the "Play again" binding for an ending's card, in this game mode's own words."""
        return replace(PLAY_AGAIN, description=self.owner.mode.again_name)

    # Autoplay.

    @foreground
    async def action_autoplay(self) -> None:
        if await self.carry_out("Thinking", self.owner.ask_for_autoplay):
            self.autoplaying = True
            self._show_pace()
            self._autoplay()

    @work(group="autoplay", exclusive=True)
    async def _autoplay(self) -> None:
        """Make the computer's moves, no faster than the pace, until the game ends."""
        while not self.game.over:
            began = monotonic()
            move = await in_thread(self.owner.computer_move)
            outcome = self.owner.autoplay(move)
            self.show_outcome(outcome)
            if isinstance(outcome, Refused) or self.game.over:
                break
            seconds_per_move = 1 / self._pace
            seconds_taken = monotonic() - began
            await asyncio.sleep(max(seconds_per_move - seconds_taken, 0))
        self.autoplaying = False

    def action_speed(self, step: int) -> None:
        self._pace = keys.change_pace(self._pace, step)
        self._show_pace()

    def _show_pace(self) -> None:
        self.status.show(f"The computer is playing, up to {counted(self._pace, 'move')} a second.")

    def action_stop(self) -> None:
        if self.autoplaying:
            self.workers.cancel_group(self, "autoplay")
            self.autoplaying = False
            self.status.show("Your move.")

    def on_key(self, event: events.Key) -> None:
        """During autoplay, let any key but a modifier or a speed key stop the autoplay.

        The key does nothing else, because the board has changed since the player chose it.
        """
        if self.autoplaying and not is_modifier(event) and event.key not in SPEED_KEYS:
            self.action_stop()
            event.prevent_default().stop()

    def on_screen_suspend(self) -> None:
        self.action_stop()
