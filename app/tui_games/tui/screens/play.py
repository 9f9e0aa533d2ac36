"""The screen on which a game is played. A key makes a new `game`, and all else follows from it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from textual import events, work
from textual.app import ComposeResult
from textual.geometry import Size
from textual.reactive import var
from textual.screen import Screen

from tui_games.core.errors import IllegalMoveError
from tui_games.core.game import MAX_MOVES, AnyGame
from tui_games.core.moves import Move
from tui_games.core.records import Record, best_of
from tui_games.tui import keys, labels
from tui_games.tui.assistant import Assistant, change_pace
from tui_games.tui.base import BaseApp
from tui_games.tui.jobs import in_thread
from tui_games.tui.widgets.panel import GameView, Notice
from tui_games.tui.widgets.text import Text, TitleBar, footer

PLAY_AGAIN = keys.enter("play_again", "Play again")
COPY = replace(keys.COPY, description="Copy result")
COMMON_KEYS = (
    replace(keys.doing(keys.AUTOPLAY, "stop", "Stop"), system=True),
    keys.FASTER,
    keys.SLOWER,
    keys.COPY,
    keys.doing(keys.COPY, "say('The result can be copied once the game is over.')"),
    keys.doing(keys.YES, "accept"),
    keys.HELP,
    replace(keys.escape("go_back", "Back"), system=True),
    keys.escape("leave", "Menu"),
)
"""The end of both games' bindings. A `system` binding is left out of the help."""


class PlayScreen(Screen[None]):
    app: BaseApp

    DEFAULT_CLASSES = "-takes-paste"

    game: var[AnyGame] = var[Any](None, init=False)
    best: var[Record | None] = var(None, init=False)
    hint: var[Any] = var(None, init=False)
    ending: var[Notice | None] = var(None, init=False)

    def __init__(
        self, view: GameView, assistant: Assistant, *, saving: bool = True, on_top: bool = False
    ) -> None:
        """A game `on_top` of another screen returns to it."""
        super().__init__()
        assert view.game
        self.set_reactive(PlayScreen.game, view.game)
        self.view, self.assistant, self.saving, self.on_top = view, assistant, saving, on_top
        self.status, self._title_bar = Text(id="status"), TitleBar()
        self.continued = self.app.store.is_latest(view.game)
        """False if the player has just chosen this game, and with it a size or a level."""
        self._said, self._times_said = "", 0

    # What each game provides.

    def find_ending(self) -> Notice | None:
        raise NotImplementedError

    def describe_hint(self, hint: Any) -> Notice:
        raise NotImplementedError

    def deal_again(self) -> Callable[[], AnyGame]:
        """Return a job that deals the game that `n` starts."""
        raise NotImplementedError

    def refuse(self, move: Move) -> None:
        """Say that a move changes nothing."""
        raise NotImplementedError

    def remark(self) -> str:
        """Return what the status line says of the present position."""
        return ""

    # From the model to the screen and the store.

    def compose(self) -> ComposeResult:
        self._show_title()
        stored = self.app.store.scores[self.game.rules.name].best(self.game.rules.leaderboard.key)
        self.best = best_of([stored, self.game.record])
        self.view.set_reactive(GameView.best, self.best)
        yield self._title_bar
        yield self.view.data_bind(PlayScreen.game, PlayScreen.best)
        yield self.status
        yield footer()

    @property
    def smallest(self) -> Size:
        return self.view.smallest

    def on_mount(self) -> None:
        self._save()
        self.show_position()

    def on_resize(self) -> None:
        self.view.fit()
        if self.ending or self.hint:
            self._show_notice()

    def watch_game(self, old: AnyGame, new: AnyGame) -> None:
        self._save()
        if new.rules is not old.rules or new.meta.unranked != old.meta.unranked:
            self._show_title()
            if new.rules.leaderboard != old.rules.leaderboard:
                self.best = None
                self._fetch_best()
        self.best = best_of([self.best, new.record])
        if new.history is not old.history or new.rules is not old.rules:
            self.hint = None
            self.show_position()

    def watch_hint(self) -> None:
        self._show_notice()

    def watch_ending(self) -> None:
        self._show_notice()
        self.refresh_bindings()

    def show_position(self) -> None:
        self._said = ""
        self.ending = self.find_ending()
        if not (self.ending or self.assistant.playing):
            # A narrow window cuts the footer short.
            self.status.show(self.remark() or "? lists the keys" * self.view.compact)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action in ("stop", "speed"):
            return self.assistant.playing
        if action in ("move", "label", "hint", "autoplay"):
            # Keys still being hammered must not answer the question at the end.
            return not self.ending and not (action == "autoplay" and self.assistant.playing)
        if action in ("copy", "play_again"):
            return self.game.over
        return action != "go_back" or self.on_top

    def _show_notice(self) -> None:
        notice = self.ending or (self.hint and self.describe_hint(self.hint))
        self.view.card.notice = notice
        if notice and (self.view.compact or (self.view.folded and not self.ending)):
            self.status.show(notice.summary)
        elif self.ending:
            self.status.show("")

    def _show_title(self) -> None:
        rules, meta = self.game.rules, self.game.meta
        heading = f"{labels.title(rules.name)} · {labels.game_name(rules.leaderboard, meta)}"
        self._title_bar.show(
            heading, f"{'sets no record · ' * bool(meta.unranked)}seed {rules.seed}"
        )

    def _save(self) -> None:
        if self.saving:
            self.app.store.save(self.game)

    @work(group="best", exclusive=True)
    async def _fetch_best(self) -> None:
        rules = self.game.rules
        stored = await in_thread(
            partial(self.app.store.scores[rules.name].best, rules.leaderboard.key)
        )
        self.best = best_of([stored, self.game.record])

    # From the keys to the model.

    def action_move(self, letter: str) -> None:
        if self.take_over():
            return  # The key was aimed at a board that has since changed.
        try:
            self.game = self.game.play(letter)
        except IllegalMoveError as error:
            if self.game.history.cursor < MAX_MOVES:
                self.refuse(Move(letter))
            else:
                self.action_say(f"{str(error).capitalize()}.")

    def action_undo(self) -> None:
        self._change_to(self.game.undo, "Nothing to undo.")

    def action_redo(self) -> None:
        self._change_to(self.game.redo, "Nothing to redo.")

    def _change_to(self, change: Callable[[], AnyGame], otherwise: str) -> None:
        self.take_over()
        if (changed := change()) is not self.game:
            self.game = changed
        elif not self.ending:
            self.action_say(otherwise)

    def action_say(self, message: str) -> None:
        """Say why a key did nothing, with a count so that each press visibly arrives."""
        self.take_over()
        self._times_said = self._times_said + 1 if message == self._said else 1
        self._said = message
        self.status.show(message + f" ×{self._times_said}" * (self._times_said > 1))

    async def action_accept(self) -> None:
        self.take_over()
        if self.ending:
            await self.run_action(self.ending.offers[0].action)

    async def action_new(self) -> None:
        if self.game.history.length and not self.ending and self.saving:
            kept = "This one is kept: you can resume it from Records."
            await self.app.confirm("Start a new game?", kept, self.action_play_again)
        else:
            await self.action_play_again()

    async def action_play_again(self) -> None:
        await self.start(self.deal_again())

    async def start(self, deal: Callable[[], AnyGame]) -> None:
        async def begin(game: AnyGame) -> None:
            self.game = game if self.saving else game.noting(unranked=self.game.meta.unranked)

        self.take_over()
        await self.app.prepare("Dealing", deal, begin)

    async def action_copy(self) -> None:
        await self.app.copy(labels.result_line(self.game))

    async def action_go_back(self) -> None:
        await self.app.pop_screen()

    async def action_leave(self) -> None:
        await self.app.run_action("menu")

    def on_key(self, event: events.Key) -> None:
        """Only a key with no binding, or none that applies now, gets this far."""
        event.stop()
        if keys.is_modifier(event) or self.take_over():
            return
        if remark := keys.unbound(event, self, self.app.keymap):
            self.action_say(remark)

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        # On first showing, Textual would style again every widget that it has only just styled.
        event.refresh_styles = event.refresh_styles and self.stack_updates > 0

    def on_screen_suspend(self) -> None:
        self.take_over()

    # Hints and autoplay.

    def action_hint(self) -> None:
        self.take_over()
        if not self.hint:
            self.assistant.ask(self.game)

    async def action_autoplay(self) -> None:
        meta = self.game.meta
        if meta.unranked or not (self.game.history.length or meta.daily):
            self._start_autoplay()
            return
        cost = "This game will set no more records."
        if meta.daily and not any(record.date == meta.daily for record in meta.records):
            cost = "This daily game will set no record, and will not count for your streak."
        await self.app.confirm("Let the computer play?", cost, self._start_autoplay)

    def action_stop(self) -> None:
        self.take_over()

    def action_speed(self, step: int) -> None:
        self.assistant.pace = change_pace(self.assistant.pace, step)
        self.status.show(f"Autoplay, up to {self.assistant.pace} moves a second.")

    def take_over(self) -> bool:
        """Stop autoplay, and return whether it was running."""
        was_playing = self.assistant.playing
        if was_playing:
            self.assistant.stop()
            self.refresh_bindings()
            if not self.ending:
                self.status.show("Your move.")
        return was_playing

    def on_assistant_hinted(self, event: Assistant.Hinted) -> None:
        if event.hint and event.about is self.game:
            self.game = self.game.hinted()
            self.hint = event.hint

    def on_assistant_moved(self, event: Assistant.Moved) -> None:
        if not self.assistant.playing or event.about is not self.game:
            return
        if event.game is None:
            self.action_say("Autoplay sees no way to win from here.")
            return
        self.game = event.game
        if self.game.over:
            self.take_over()

    def _start_autoplay(self) -> None:
        self.hint = None
        self.assistant.start(self.game)
        self.action_speed(0)
        self.refresh_bindings()
