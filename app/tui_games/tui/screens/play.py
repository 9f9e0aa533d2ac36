"""The screen on which a game is played. A key goes to the game's owner, and the screen follows."""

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
"""The keys that are meant for one position, and would do something else to the next."""
SPEED_KEYS = (*keys.FASTER.key.split(","), *keys.SLOWER.key.split(","))
COMMON_KEYS = (
    replace(keys.rebind(keys.AUTOPLAY, "stop", "Stop"), system=True),
    keys.FASTER,
    keys.SLOWER,
    keys.COPY,
    keys.rebind(keys.COPY, "say('You can copy the result when the game is over.')"),
    keys.rebind(keys.YES, "accept"),
    keys.HELP,
    keys.BACK,
)
"""The bindings with which both games' lists end."""


def aimed_keys(keymap: dict[str, str]) -> set[str]:
    """Name the `AIMED_KEYS` under the player's keymap, and the keys that run."""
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
        """Return what the card shows while there is neither a hint nor an ending."""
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
        self.follow_owner()  # A screen above this one may have had the same game.

    def follow_owner(self) -> None:
        """Show the game as its owner now has it."""
        self.best = self.owner.best
        self.game = self.owner.game
        self.show_notice()

    def watch_game(self, old: AnyGame, new: AnyGame) -> None:
        """Update only what has changed. A game is immutable, so `is` tells which parts are new."""
        has_new_rules = new.rules is not old.rules
        if has_new_rules or new.meta.unranked != old.meta.unranked:
            self._show_title()
            self.show_warnings()  # A larger board may need a larger window.
        if has_new_rules or new.history is not old.history:
            self.show_position()

    def watch_ending(self, old: Notice | None, new: Notice | None) -> None:
        has_just_ended = old is None and new is not None
        if has_just_ended:
            self.give_time_to_read()

    def give_time_to_read(self) -> None:
        """Keep the keys that were meant for the last position from acting on what has appeared."""
        self.app.input_queue.give_time_to_read(aimed_keys(self.app.keymap))

    def show_position(self) -> None:
        """Bring the status line and the card up to date after a move."""
        self.ending = self.find_ending()
        if not self.autoplaying:
            if self.ending is None:
                self.status.show(self.remark())
            thinking_ahead = self.owner.preparation()
            if thinking_ahead is not None:
                self._prepare(thinking_ahead)
        self.show_notice()

    def show_notice(self) -> None:
        """Fill the card or, if the window has no room for it, the status line."""
        if self.ending is not None:
            self.view.card.notice = self.ending
            # Only the smallest layout, the compact one, has no card for an ending.
            self.status.show(self.ending.summary if self.view.compact else "")
            return
        hint = self.hint_notice()
        if hint is None:
            self.view.card.notice = self.aside()
            return
        self.view.card.notice = hint
        if self.view.compact or self.view.folded:  # Neither layout has a card for a hint.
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
        """Let the owner think ahead, so that the next move or hint is not kept waiting."""
        await asyncio.sleep(AFTER_PAINTING_SECONDS)
        await in_thread(job)

    # From the keys to the owner.

    async def carry_out(self, doing: str, action: Callable[[], Outcome]) -> bool:
        """Run one of the owner's actions, which may be slow, and show what came of it.

        Return False if the owner refused it, or asked a question to which the player said no.
        """
        outcome = await self.app.run_job(doing, action)
        if isinstance(outcome, Ask):
            question, explanation = outcome.question
            if not await self.confirm(question, explanation):
                return False
            return await self.carry_out(doing, outcome.go_ahead)
        if isinstance(outcome, Dealt):  # A new game, which has an owner of its own.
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
        """Textual's bindings by key, with Enter named as on the ending's card: "Next level"."""
        bindings = super().active_bindings
        if self.ending is not None and "enter" in bindings:
            first_offer = self.ending.offers[0]
            if first_offer.key == "enter":
                bindings["enter"] = bindings["enter"]._replace(binding=first_offer)
        return bindings

    def action_move(self, letter: str) -> None:
        """Make the move that a letter such as "L" stands for, or else shake the board."""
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
        """Make the move that was stopped."""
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
        self.status.show(self.remark())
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
        """Return the offer for an ending's card, under the name that this kind of game gives it."""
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
        """During autoplay a key only stops it, since it was aimed at an earlier board."""
        if self.autoplaying and not is_modifier(event) and event.key not in SPEED_KEYS:
            self.action_stop()
            event.prevent_default().stop()

    def on_screen_suspend(self) -> None:
        self.action_stop()
