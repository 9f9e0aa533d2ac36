"""Dialogs. To get the answer from a dialog, a `@foreground` action awaits `push_screen_wait`."""

import asyncio
from collections.abc import Sequence
from pathlib import Path
from typing import Any, ClassVar, TypeVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup, Vertical
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import OptionList, ProgressBar
from textual.widgets.option_list import Option

from tui_games.tui import keys
from tui_games.tui.jobs import JobProgress
from tui_games.tui.widgets.controls import Choices, TextButton
from tui_games.tui.widgets.text import KeyBar, Text
from tui_games.tui.workarounds import PatchedScreen

T = TypeVar("T")

PROGRESS_SECONDS = 0.1
CANCEL = Binding("escape", "dismiss", "Cancel")
CLOSE = Binding("escape", "dismiss", "Close")


class Dialog(PatchedScreen[T], ModalScreen[T]):
    """A titled box over the page. Pressing ? shows the dialog's `HELP`, or else the page's."""

    # The path is absolute, so that subclasses in other folders can find the stylesheet too.
    CSS_PATH = Path(__file__).with_suffix(".tcss")
    BINDINGS = [keys.hidden(keys.HELP)]

    def __init__(self, title: str) -> None:
        super().__init__()
        self.heading = title

    def compose(self) -> ComposeResult:
        with Vertical(id="box") as box:
            box.border_title = Content(self.heading)
            yield from self.compose_body()

    def compose_body(self) -> ComposeResult:
        """Yield the widgets that go inside the box."""
        raise NotImplementedError


class ConfirmDialog(Dialog[bool]):
    """Asks a question, and answers True for yes."""

    AUTO_FOCUS = "#yes"
    BINDINGS = [
        Binding("y", "dismiss(True)"),
        Binding("n,escape", "dismiss(False)"),
        keys.rebind(keys.LEFT, "app.focus_previous"),
        keys.rebind(keys.RIGHT, "app.focus_next"),
    ]

    def __init__(self, question: str, text: str) -> None:
        super().__init__(question)
        self._text = text

    def compose_body(self) -> ComposeResult:
        yield Text(self._text)
        with HorizontalGroup(classes="buttons"):
            yield TextButton(Content.from_markup("[u]Y[/]es"), "screen.dismiss(True)", id="yes")
            yield TextButton(Content.from_markup("[u]N[/]o"), "screen.dismiss(False)", id="no")


class PickerDialog(Dialog[T | None]):
    """Shows a list, and answers with the value of the chosen line, or None if cancelled."""

    AUTO_FOCUS = "Choices"
    BINDINGS = [CANCEL]
    LIST: ClassVar[type[Choices]] = Choices
    """The class of the list. A subclass can give it other bindings."""

    def __init__(
        self, title: str, choices: Sequence[tuple[str | Content, T]], highlighted: int = 0
    ) -> None:
        """Each choice is a label and its value. The cursor starts on number `highlighted`."""
        super().__init__(title)
        options = [Option(label) for label, _ in choices]
        self.choices = self.LIST(options, highlighted)
        self._values = [value for _, value in choices]

    def compose_body(self) -> ComposeResult:
        yield self.choices
        yield KeyBar()

    @on(OptionList.OptionSelected)
    def pick(self, event: OptionList.OptionSelected) -> None:
        self.dismiss(self._values[event.option_index])


class WaitingDialog(Dialog[None]):
    """Shows how far a slow job has got."""

    BINDINGS = [Binding("escape", "cancel", "Cancel")]

    def __init__(self, doing: str, job: asyncio.Task[Any], progress: JobProgress) -> None:
        super().__init__("Please wait")
        self._doing = doing
        self._job = job
        self._progress = progress

    def compose_body(self) -> ComposeResult:
        yield Text(f"{self._doing}…")
        yield ProgressBar(total=1, show_eta=False)
        yield KeyBar()

    def on_mount(self) -> None:
        bar = self.query_one(ProgressBar)
        self.set_interval(PROGRESS_SECONDS, lambda: bar.update(progress=self._progress.fraction))

    def action_cancel(self) -> None:
        self._job.cancel()
