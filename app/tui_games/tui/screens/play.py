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
    ending: var[Notice | None] = var(None, init=False, bindings=True)
    autoplaying = var(False, init=False, bindings=True)

    def __init__(self, owner: Owner, view: GameView) -> None:
        super().__init__()
        self.set_reactive(PlayScreen.game, owner.game)
        self.owner = owner
        self.board = view.board
        self.view = view
        self.status, self._title_bar = Text(id="status"), TitleBar()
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
        if new.rules is not old.rules or new.meta.unranked != old.meta.unranked:
            self._show_title()
            self.show_warnings()  # A larger board may need a larger window.
        if new.history is not old.history or new.rules is not old.rules:
            self.show_position()

    def watch_ending(self, old: Notice | None, new: Notice | None) -> None:
        if new and not old:
            self.give_time_to_read()

    def give_time_to_read(self) -> None:
        """Keep the keys that were meant for the last position from acting on what has appeared."""
        self.app.input_queue.give_time_to_read(aimed_keys(self.app.keymap))

    def show_position(self) -> None:
        """Bring the status line and the card up to date after a move."""
        self.ending = self.find_ending()
        if not (self.ending or self.autoplaying):
            self.status.show(self.remark())
        if not self.autoplaying and (job := self.owner.preparation()):
            self._prepare(job)
        self.show_notice()

    def show_notice(self) -> None:
        """Fill the card or, if the window has no room for it, the status line."""
        notice = self.ending or self.hint_notice()
        self.view.card.notice = notice or self.aside()
        if notice and (self.view.compact or (self.view.folded and not self.ending)):
            self.status.show(notice.summary)
        elif self.ending:
            self.status.show("")

    def show_outcome(self, outcome: Outcome) -> None:
        self.follow_owner()
        match outcome:
            case Done(remark) | Refused(remark) if remark:
                self.say(remark)
            case Stopped():
                self.say(self.stop_remark(outcome))

    def stop_remark(self, stopped: Stopped) -> str:
        return f"{stopped.reason} Choose another move. (Enter makes this one.)"

    def say(self, remark: str) -> None:
        self.status.show(remark)

    def _show_title(self) -> None:
        owner = self.owner
        facts = ["not for high scores"] if owner.game.meta.unranked else []
        if owner.mode.shows_seed(owner.game):
            facts.append(f"seed {owner.game.rules.seed}")
        heading = f"{labels.title(owner.game.rules.name)} · {owner.title}"
        self._title_bar.show(heading, " · ".join(facts))

    @work(group="preparing", exclusive=True)
    async def _prepare(self, job: Callable[[], object]) -> None:
        """Let the owner think ahead, so that the next move or hint is not kept waiting."""
        await asyncio.sleep(AFTER_PAINTING_SECONDS)
        await in_thread(job)

    # From the keys to the owner.

    async def carry_out(self, doing: str, action: Callable[[], Outcome]) -> bool:
        """Run an action that may be slow, ask a question or deal a game. True if it was done."""
        outcome = await self.app.run_job(doing, action)
        if isinstance(outcome, Ask):
            agreed = await self.confirm(*outcome.question)
            return agreed and await self.carry_out(doing, outcome.go_ahead)
        if isinstance(outcome, Dealt):
            self.owner = cast(Owner, self.app.owners.open(outcome.game))
        self.show_outcome(outcome)
        return not isinstance(outcome, Refused)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action in ("stop", "speed"):
            return self.autoplaying
        if action == "autoplay":
            return not (self.ending or self.autoplaying)
        if action in ("move", "hint"):
            return not self.ending  # A key that is still held down must not close the ending.
        if action in ("copy", "play_again"):
            return self.game.over
        return action != "move_anyway" or self.owner.stopped_move is not None

    @property
    def active_bindings(self) -> dict[str, ActiveBinding]:
        """The footer calls Enter what the ending's card calls it, such as "Next level"."""
        bindings = super().active_bindings
        if self.ending and "enter" in bindings and self.ending.offers[0].key == "enter":
            bindings["enter"] = bindings["enter"]._replace(binding=self.ending.offers[0])
        return bindings

    def action_move(self, letter: str) -> None:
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
        if stopped := self.owner.stopped_move:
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
        await copy(self.app, labels.result_line(self.game, self.owner.mode.command(self.game)))

    def play_again_offer(self) -> Binding:
        return replace(PLAY_AGAIN, description=self.owner.mode.again_name)

    # Autoplay.

    @foreground
    async def action_autoplay(self) -> None:
        if await self.carry_out("Thinking", self.owner.ask_for_autoplay):
            self.autoplaying = True
            self.action_speed(0)
            self._autoplay()

    @work(group="autoplay", exclusive=True)
    async def _autoplay(self) -> None:
        while not self.game.over:
            began = monotonic()
            outcome = self.owner.autoplay(await in_thread(self.owner.computer_move))
            self.show_outcome(outcome)
            if isinstance(outcome, Refused) or self.game.over:
                break
            await asyncio.sleep(max(1 / self._pace - (monotonic() - began), 0))
        self.autoplaying = False

    def action_speed(self, step: int) -> None:
        self._pace = keys.change_pace(self._pace, step)
        self.status.show(f"The computer is playing, up to {counted(self._pace, 'move')} a second.")

    def action_stop(self) -> None:
        if self.autoplaying:
            self.workers.cancel_group(self, "autoplay")
            self.autoplaying = False
            self.status.show("Your move.")

    def on_key(self, event: events.Key) -> None:
        """During autoplay a key only stops it, since it was aimed at an earlier board."""
        speed_keys = keys_of(keys.FASTER, {}) + keys_of(keys.SLOWER, {})
        if self.autoplaying and not is_modifier(event) and event.key not in speed_keys:
            self.action_stop()
            event.prevent_default().stop()

    def on_screen_suspend(self) -> None:
        self.action_stop()
