"""Dialogs. Each is a `ModalScreen`, and answers with `dismiss`."""

import sys
from collections.abc import Sequence
from typing import Generic, TypeVar

from textual.app import ComposeResult
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets.option_list import Option

from tui_games.tui import keys
from tui_games.tui.widgets.lists import Choices
from tui_games.tui.widgets.text import QUIET, Text, footer

T = TypeVar("T")

CANCEL = keys.escape("dismiss", "Cancel")
CLOSE = (keys.escape("dismiss", "Close"), keys.enter("dismiss"))
SCROLL = tuple(map(keys.hidden, keys.CURSOR))


class Dialog(ModalScreen[T]):
    """A titled box over the page, with its keys along the bottom."""

    def __init__(self, title: str, text: str | Content = "") -> None:
        super().__init__()
        self._title, self.text = title, Text(text, id="text")

    def compose(self) -> ComposeResult:
        with Vertical(id="box") as box:
            box.border_title = Content(self._title)
            yield from self.compose_body()
            yield footer()

    def compose_body(self) -> ComposeResult:
        with VerticalScroll(can_focus=False, classes="-keyed"):
            yield self.text


class ConfirmDialog(Dialog[bool]):
    BINDINGS = [
        keys.doing(keys.YES, "dismiss(True)", "Yes"),
        keys.enter("dismiss(True)"),
        keys.doing(keys.NEW, "dismiss(False)", "No"),
        keys.escape("dismiss(False)", ""),
    ]


class CopiedDialog(Dialog[None]):
    BINDINGS = [*SCROLL, *CLOSE]

    def __init__(self, text: str) -> None:
        held = "Fn (Option in iTerm2)" if sys.platform == "darwin" else "Shift"
        advice = f"\n\nIf your terminal did not copy it, hold {held} and select it."
        super().__init__("Copied", Content.assemble(text, (advice, QUIET)))


class PickerDialog(Dialog[T], Generic[T]):
    BINDINGS = [*keys.CURSOR, keys.enter("pick", "OK"), CANCEL]

    def __init__(
        self, title: str, choices: Sequence[tuple[str | Content, T]], highlighted: int = 0
    ) -> None:
        super().__init__(title)
        self._values = [value for _, value in choices]
        self._list = Choices((Option(label) for label, _ in choices), highlighted)

    def compose_body(self) -> ComposeResult:
        yield self._list

    def action_pick(self) -> None:
        place = self._list.highlighted
        self.dismiss(None if place is None else self._values[place])
