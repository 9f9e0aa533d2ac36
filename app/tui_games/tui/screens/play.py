"""The screen on which a game is played. A key makes a new `game`, and all else follows from it."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from time import monotonic
from typing import Any

from textual import events, work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.geometry import Size
from textual.reactive import var

from tui_games.core.errors import IllegalMoveError
from tui_games.core.game import AUTOPLAY, MAX_MOVES, AnyGame
from tui_games.core.moves import Move
from tui_games.core.records import Record, best_of
from tui_games.store import starting
from tui_games.store.store import Store
from tui_games.tui import keys, labels
from tui_games.tui.jobs import foreground, in_thread
from tui_games.tui.keymap import is_modifier, keys_of
from tui_games.tui.pace import DEFAULT_PACE, change_pace
from tui_games.tui.screens.page import Page
from tui_games.tui.widgets.panel import GameView, Notice
from tui_games.tui.widgets.text import KeyBar, Text, TitleBar

# A `system` binding is left out of the help.
PLAY_AGAIN = Binding("enter", "play_again", "Play again", system=True)
COPY = replace(keys.COPY, description="Copy result")
COMMON_KEYS = (
    replace(keys.rebind(keys.AUTOPLAY, "stop", "Stop"), system=True),
    keys.FASTER,
    keys.SLOWER,
    keys.COPY,
    keys.rebind(keys.COPY, "say('The result can be copied once the game is over.')"),
    keys.rebind(keys.YES, "accept"),
    keys.HELP,
    keys.BACK,
)
"""The end of both games' bindings."""


class PlayScreen(Page):
    game: var[AnyGame] = var[Any](None, init=False)
    best: var[Record | None] = var(None, init=False)
    hint: var[Any] = var(None, init=False)
    ending: var[Notice | None] = var(None, init=False, bindings=True)
    autoplaying = var(False, init=False, bindings=True)

    def __init__(self, view: GameView, *, saving: bool = True) -> None:
        super().__init__()
        assert view.game
        self.set_reactive(PlayScreen.game, view.game)
        self.view, self.saving = view, saving
        self.status, self._title_bar = Text(id="status"), TitleBar()
        self._pace = DEFAULT_PACE
        self._asked_about: AnyGame | None = None
        self._said, self._times_said = "", 0

    # What each game provides. Those that search are called on a thread.

    def find_ending(self) -> Notice | None:
        raise NotImplementedError

    def find_hint(self, game: AnyGame) -> object:
        raise NotImplementedError

    def describe_hint(self, hint: Any) -> Notice:
        raise NotImplementedError

    def choose_move(self, game: AnyGame) -> Move | None:
        """Return autoplay's move, or None if there is none worth making."""
        raise NotImplementedError

    def refuse(self, move: Move) -> None:
        """Say that a move changes nothing."""
        raise NotImplementedError

    def remark(self) -> str:
        """Return what the status line says of the present position."""
        return ""

    def aside(self) -> Notice | None:
        """Return what the card shows while there is neither a hint nor an ending."""
        return None

    def chance_plays_a_part(self) -> bool:
        return True

    # From the model to the screen and the store.

    def compose(self) -> ComposeResult:
        self._show_title()
        self.best = best_of([self.stored_best(), self.game.record])
        self.view.set_reactive(GameView.best, self.best)
        yield self._title_bar
        yield self.view.data_bind(PlayScreen.game, PlayScreen.best)
        yield self.status
        yield KeyBar()

    @property
    def smallest(self) -> Size:
        return self.view.smallest

    def on_mount(self) -> None:
        self._save()
        self.show_position()

    def on_resize(self) -> None:
        self.view.fit()
        if self.ending or self.hint:
            self.show_notice()

    def watch_game(self, old: AnyGame, new: AnyGame) -> None:
        self._save()
        if new.rules is not old.rules or new.meta.unranked != old.meta.unranked:
            self._show_title()
        if (new.rules.leaderboard, new.rules.seed) != (old.rules.leaderboard, old.rules.seed):
            self.best = self.stored_best()
            self.call_later(self.show_warnings)  # A larger board may need a larger window.
        self.best = best_of([self.best, new.record])
        if new.history is not old.history or new.rules is not old.rules:
            self.hint = None
            self.show_position()

    def watch_hint(self, old: Any, new: Any) -> None:
        self.show_notice()

    def watch_ending(self) -> None:
        self.show_notice()

    def show_position(self) -> None:
        self._said = ""
        self.ending = self.find_ending()
        if not (self.ending or self.autoplaying):
            # A narrow window cuts the footer short.
            self.status.show(self.remark() or ("? lists the keys" if self.view.compact else ""))

    def say(self, remark: str) -> None:
        """The count lets the player see each press arrive."""
        self._times_said = self._times_said + 1 if remark == self._said else 1
        self._said = remark
        self.status.show(remark if self._times_said == 1 else f"{remark} ×{self._times_said}")

    def show_notice(self) -> None:
        notice = self.ending or (self.hint and self.describe_hint(self.hint))
        self.view.card.notice = notice or self.aside()
        if notice and (self.view.compact or (self.view.folded and not self.ending)):
            self.status.show(notice.summary)
        elif self.ending:
            self.status.show("")

    def _show_title(self) -> None:
        rules, meta = self.game.rules, self.game.meta
        heading = f"{labels.title(rules.name)} · {labels.game_name(rules.leaderboard, meta)}"
        facts = ["sets no record"] if meta.unranked else []
        if self.chance_plays_a_part():
            facts.append(f"seed {rules.seed}")
        self._title_bar.show(heading, " · ".join(facts))

    def _save(self) -> None:
        if self.saving:
            self.app.store.save(self.game)

    def _newer_copy(self) -> AnyGame | None:
        """Return what another window has made of a game that has one attempt, if anything."""
        return self.app.store.moved_on(self.game) if self.saving else None

    def _catch_up(self) -> bool:
        if newer := self._newer_copy():
            self.game = newer
            self.say("This game has moved on in another window.")
        return bool(newer)

    def stored_best(self) -> Record | None:
        rules = self.game.rules
        return self.app.store.scores[rules.name].best(rules.leaderboard.key)

    # From the keys to the model.

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action in ("stop", "speed"):
            return self.autoplaying
        if action == "autoplay":
            return not (self.ending or self.autoplaying)
        if action == "move" and (self.autoplaying or self._newer_copy()):
            return False  # `on_key` deals with it.
        if action in ("move", "label", "hint"):
            return not self.ending  # Keys still being hammered must not answer the ending.
        if action in ("copy", "play_again"):
            return self.game.over
        return True

    def on_paste(self, event: events.Paste) -> None:
        self.app.open_pasted(event.text)

    def action_move(self, letter: str) -> None:
        try:
            self.game = self.game.play(letter)
        except IllegalMoveError as error:
            if self.game.history.cursor < MAX_MOVES:
                self.refuse(Move(letter))
            else:
                self.say(f"{str(error).capitalize()}.")

    def action_undo(self) -> None:
        self._change_to(self.game.undo(), "Nothing to undo.")

    def action_redo(self) -> None:
        self._change_to(self.game.redo(), "Nothing to redo.")

    def _change_to(self, game: AnyGame, if_unchanged: str) -> None:
        if game is not self.game:
            self.game = game
        elif not self.ending:
            self.say(if_unchanged)

    def action_say(self, remark: str) -> None:
        self.say(remark)

    async def action_accept(self) -> None:
        if self.ending:
            await self.run_action(self.ending.offers[0].action)

    @foreground
    async def action_new(self) -> None:
        if self.game.history.length and not self.ending and self.saving:
            kept = "This one is kept: you can resume it from Records."
            if not await self.confirm("Start a new game?", kept):
                return
        await self.start(starting.new_game)

    @foreground
    async def action_play_again(self) -> None:
        await self.start(starting.play_again)

    async def start(self, deal: Callable[[Store, AnyGame], AnyGame]) -> None:
        """Replace the game with the one that `deal` says should follow it."""
        game = await self.app.run_job("Dealing", partial(deal, self.app.store, self.game))
        self.game = game if self.saving else game.with_meta(unranked=self.game.meta.unranked)

    @foreground
    async def action_copy(self) -> None:
        await self.copy(labels.result_line(self.game))

    # Hints and autoplay.

    def action_hint(self) -> None:
        # Holding the key must start one search, and count one hint.
        if not self.hint and self.game is not self._asked_about:
            self._asked_about = self.game
            self._fetch_hint(self.game)

    @work(group="coach", exclusive=True)
    async def _fetch_hint(self, game: AnyGame) -> None:
        hint = await in_thread(partial(self.find_hint, game))
        if hint and self.game is game:
            self.game = game.hinted()
            self.hint = hint

    @foreground
    async def action_autoplay(self) -> None:
        meta = self.game.meta
        if not meta.unranked and (self.game.history.length or meta.daily):
            cost = "This game will set no more records."
            if meta.daily and not any(record.date == meta.daily for record in meta.records):
                cost = "This daily game will set no record, and will not count for your streak."
            if not await self.confirm("Let the computer play?", cost):
                return
        self.hint, self._asked_about, self.autoplaying = None, None, True
        self.action_speed(0)
        self._autoplay()

    @work(group="coach", exclusive=True)
    async def _autoplay(self) -> None:
        while not self.game.over:
            began, game = monotonic(), self.game
            move = await in_thread(partial(self.choose_move, game))
            if move is None or game.history.cursor >= MAX_MOVES:
                self.say("Autoplay sees no way to win from here.")
                break
            self.game = game.with_meta(unranked=game.meta.unranked or AUTOPLAY).play(move)
            if not self.game.over:
                await asyncio.sleep(max(1 / self._pace - (monotonic() - began), 0))
        self.autoplaying = False

    def action_speed(self, step: int) -> None:
        self._pace = change_pace(self._pace, step)
        self.status.show(f"Autoplay, up to {self._pace} moves a second.")

    def action_stop(self) -> None:
        if self.autoplaying:
            self.workers.cancel_group(self, "coach")
            self.autoplaying = False
            self.status.show("Your move.")

    def on_key(self, event: events.Key) -> None:
        """A key that was aimed at an earlier board does not act on this one."""
        speed_keys = keys_of(keys.FASTER, {}) + keys_of(keys.SLOWER, {})
        if self.autoplaying and not is_modifier(event) and event.key not in speed_keys:
            self.action_stop()
            event.prevent_default().stop()
        elif self._catch_up():
            event.prevent_default().stop()

    def on_mouse_down(self) -> None:
        self._catch_up()

    def on_screen_suspend(self) -> None:
        self.action_stop()
