"""The dialog of a slow job."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

from textual import events
from textual.app import ComposeResult
from textual.widgets import ProgressBar

from tui_games.tui import keys
from tui_games.tui.screens.dialogs import CANCEL, Dialog

UPDATE_SECONDS = 0.1


class WaitingDialog(Dialog[None]):
    """Keys typed while it is up are kept for whatever the job opens. Esc drops both."""

    BINDINGS = [CANCEL]

    def __init__(
        self,
        doing: str,
        job: asyncio.Task[Any],
        fraction_done: Callable[[], float],
        finish: Callable[[], Awaitable[None]],
    ) -> None:
        super().__init__("One moment", f"{doing}…")
        self._job, self._fraction_done, self._finish = job, fraction_done, finish
        self.typed: list[str] = []

    def compose_body(self) -> ComposeResult:
        yield self.text
        yield ProgressBar(total=1, show_eta=False)

    def on_mount(self) -> None:
        bar, app = self.query_one(ProgressBar), self.app
        self.set_interval(UPDATE_SECONDS, lambda: bar.update(progress=self._fraction_done()))
        # On the app's queue, so that no key can come between the steps of `_close`.
        self._job.add_done_callback(lambda _: app.call_later(self._close))

    def on_unmount(self) -> None:
        self._job.cancel()

    def on_key(self, event: events.Key) -> None:
        event.stop()
        self.typed.append(event.key)

    async def _close(self) -> None:
        app = self.app
        if self not in app.screen_stack:
            return
        while self in app.screen_stack:
            await app.pop_screen()
        await self._finish()
        for key in self.typed:
            if isinstance(app.screen, WaitingDialog):
                app.screen.typed.append(key)
            else:
                await keys.press(app, key)
