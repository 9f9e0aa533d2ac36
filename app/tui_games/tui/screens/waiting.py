"""The dialog of a slow job."""

import asyncio
from collections.abc import Callable
from typing import Any

from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import ProgressBar

from tui_games.tui.screens.dialogs import Dialog
from tui_games.tui.widgets.text import KeyBar, Text

UPDATE_SECONDS = 0.1


class WaitingDialog(Dialog[None]):
    BINDINGS = [Binding("escape", "cancel", "Cancel")]

    def __init__(self, doing: str, job: asyncio.Task[Any], done: Callable[[], float]) -> None:
        super().__init__("One moment")
        self._doing, self._job, self._fraction_done = doing, job, done

    def compose_body(self) -> ComposeResult:
        yield Text(f"{self._doing}…")
        yield ProgressBar(total=1, show_eta=False)
        yield KeyBar()

    def on_mount(self) -> None:
        bar = self.query_one(ProgressBar)
        self.set_interval(UPDATE_SECONDS, lambda: bar.update(progress=self._fraction_done()))

    def action_cancel(self) -> None:
        self._job.cancel()
