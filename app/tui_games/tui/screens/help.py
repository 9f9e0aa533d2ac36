"""The help of any page or dialog: what it says of itself, and a table made from its bindings."""

from itertools import zip_longest
from typing import Any

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content

from tui_games.tui import keys
from tui_games.tui.base import BaseApp
from tui_games.tui.keymap import keys_of
from tui_games.tui.screens.dialogs import CLOSE, Dialog
from tui_games.tui.screens.page import Page
from tui_games.tui.widgets.controls import Reader
from tui_games.tui.widgets.text import STRONG, KeyBar, Text, side_by_side

TABLE_WIDTH, FRAME_WIDTH, GAP = 74, 6, 2


class HelpDialog(Dialog[None]):
    app: BaseApp

    AUTO_FOCUS = "Reader"
    BINDINGS = [CLOSE, Binding("enter", "dismiss"), keys.rebind(keys.HELP, "dismiss")]

    def __init__(self, about: Page | Dialog[Any]) -> None:
        super().__init__(about.HELP_TITLE if isinstance(about, Page) else about.heading)
        self._about = about

    def compose_body(self) -> ComposeResult:
        with Reader():
            if isinstance(self._about, Page):
                yield Text(self._about.help_text())
                if legend := self._about.legend():
                    yield legend
            else:
                yield Text(self._about.HELP or "")
            yield Text(self._key_table(), id="keys")
        yield KeyBar()

    def _key_table(self) -> Content:
        """Lay the keys out in two columns if they fit, and otherwise in one."""
        by_text: dict[str, list[Binding]] = {}
        for binding in keys.declared(self._about):
            if binding.description and not binding.system and keys_of(binding, self.app.keymap):
                by_text.setdefault(binding.tooltip or binding.description, []).append(binding)
        entries = [(self._keys(bindings), text) for text, bindings in by_text.items()]
        half = (len(entries) + 1) // 2
        left, right = _column(entries[:half]), _column(entries[half:])
        widths = [max(line.cell_length for line in column) for column in (left, right)]
        spare = min(TABLE_WIDTH, self.app.size.width - FRAME_WIDTH) - sum(widths)
        if spare < GAP:
            return Content("\n").join(_column(entries))
        pairs = zip_longest(left, right, fillvalue=Content())
        return Content("\n").join(
            one.truncate(widths[0] + min(spare, 3 * GAP), pad=True) + other for one, other in pairs
        )

    def _keys(self, bindings: list[Binding]) -> str:
        """Name the keys of one binding, or the first key of each of a group."""
        if len(bindings) == 1:
            return self.app.keys_for(bindings[0])
        return "".join(side_by_side([self.app.key_for(binding) for binding in bindings]))


def _column(entries: list[tuple[str, str]]) -> list[Content]:
    width = max(len(shown) for shown, _ in entries) + GAP
    return [Content.assemble((shown.ljust(width), STRONG), text) for shown, text in entries]
