"""Hints and autoplay, for any game whose kind can suggest a move."""

import asyncio
from collections.abc import Sequence
from functools import partial
from time import monotonic

from textual import work
from textual.binding import Binding
from textual.reactive import var

from tui_games.core.game import Game
from tui_games.core.rules import S
from tui_games.ui import keys
from tui_games.ui.background import in_background
from tui_games.ui.keys import bind
from tui_games.ui.pace import DEFAULT_PACE, change_pace
from tui_games.ui.play import PlayScreen

HINT = bind("i", "hint", "Hint")
AUTOPLAY = bind("p", "autoplay", "Auto")
STOP = bind("p", "autoplay", "Stop")


class CoachedScreen(PlayScreen[S]):
    BINDINGS = [HINT, AUTOPLAY, keys.FASTER, keys.SLOWER]

    autoplaying = var(False, init=False)
    pace = var(DEFAULT_PACE, init=False)

    _computers_game: Game[S] | None = None
    """The last game that the computer made. Any other change to `game` is the player's."""
    _asked_about: Game[S] | None = None
    """The game that a hint is on its way for, so that holding the key starts one search."""

    def shown_keys(self) -> Sequence[Binding]:
        if self.autoplaying:
            return [STOP, keys.FASTER, keys.SLOWER, keys.MENU, keys.QUIT]
        return super().shown_keys()

    def watch_game(self, old: Game[S], new: Game[S]) -> None:
        if new is not self._computers_game or new.state.over:
            self.autoplaying = False
        super().watch_game(old, new)
        if self.autoplaying:
            if self.ending:
                self.action_keep_playing()
            self.watch_pace()

    def watch_autoplaying(self, autoplaying: bool) -> None:
        self.key_bar.keys = tuple(self.shown_keys())
        self._asked_about = None
        if autoplaying:
            self.watch_pace()
            self._autoplay()
        else:
            self.workers.cancel_group(self, "coach")
            self.status.text = "Your move."

    def watch_pace(self) -> None:
        self.status.text = f"Autoplay, up to {self.pace} moves a second."

    def on_key(self) -> None:
        """Only a key with no binding gets this far."""
        self.autoplaying = False

    def on_screen_suspend(self) -> None:
        self.autoplaying = False

    def nudge(self, message: str) -> None:
        self.autoplaying = False
        super().nudge(message)

    def action_move(self, letter: str) -> None:
        if self.autoplaying:
            self.autoplaying = False  # The key was aimed at a board that has since changed.
        else:
            super().action_move(letter)

    async def action_accept(self) -> None:
        self.autoplaying = False
        await super().action_accept()

    def action_hint(self) -> None:
        self.autoplaying = False
        if not (self.ending or self.hint or self.game is self._asked_about):
            self._asked_about = self.game
            self._show_hint(self.game)

    def action_autoplay(self) -> None:
        self.autoplaying = not self.autoplaying and not self.ending

    def action_speed(self, step: int) -> None:
        if self.autoplaying:
            self.pace = change_pace(self.pace, step)

    @work(group="coach", exclusive=True)
    async def _show_hint(self, asked_about: Game[S]) -> None:
        hint = await in_background(partial(self.kind.hint, asked_about))
        if hint and self.game is asked_about:
            self.game = self.game.hinted()
            self.hint = hint
            if self.has_class("-compact"):
                self.status.text = f"Hint: {hint.move.arrow} {hint.move.word} {hint.reason}"

    @work(group="coach", exclusive=True)
    async def _autoplay(self) -> None:
        while True:
            began = monotonic()
            hint = await in_background(partial(self.kind.hint, self.game))
            self._computers_game = self.game.unranked().play(hint.move) if hint else None
            if self._computers_game is None:
                self.autoplaying = False
                return
            self.game = self._computers_game
            await asyncio.sleep(max(1 / self.pace - (monotonic() - began), 0))
