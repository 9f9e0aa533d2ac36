"""The help of any screen: what the screen says of itself, and its keys, from its bindings."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.content import Content
from textual.screen import Screen

from tui_games.tui import keys
from tui_games.tui.base import BaseApp
from tui_games.tui.screens.dialogs import CLOSE, Dialog
from tui_games.tui.widgets.text import STRONG, Text

COLUMN_WIDTH = 36
PALETTE = keys.bind("ctrl+p", "command_palette", "Search all commands")


class HelpDialog(Dialog[None]):
    app: BaseApp

    BINDINGS = [
        *keys.grouped("Scroll", *keys.CURSOR[:2]),
        *keys.CURSOR[2:],
        *CLOSE,
        keys.doing(keys.HELP, "dismiss"),
    ]

    def __init__(self, screen: Screen[Any]) -> None:
        """A screen gives its `HELP_TITLE` and `HELP`, and may draw a `legend`."""
        super().__init__(getattr(screen, "HELP_TITLE", "Help"), screen.HELP or "")
        self._legend = getattr(screen, "legend", None)
        self._listed = [each for each in screen.BINDINGS if isinstance(each, Binding)]

    def compose_body(self) -> ComposeResult:
        with VerticalScroll(can_focus=False, classes="-keyed"):
            yield self.text
            if self._legend:
                yield self._legend()
            yield Text(self._key_table(), id="keys")

    def _key_table(self) -> Content:
        entries = list(self._entries())
        width = max(len(shown) for shown, _ in entries) + 2
        cells = [Content.assemble((shown.ljust(width), STRONG), text) for shown, text in entries]
        if self.app.size.width >= 80:
            half = -(-len(cells) // 2)
            pairs = zip_longest(cells[:half], cells[half:], fillvalue=Content())
            cells = [left.truncate(COLUMN_WIDTH, pad=True) + right for left, right in pairs]
        return Content("\n").join(cells)

    def _entries(self) -> Iterator[tuple[str, str]]:
        """Yield the keys, and what they do. Bindings that do one thing share a line."""
        lines: dict[str, list[list[str]]] = {}
        for binding in (*self._listed, keys.THEME, PALETTE, keys.QUIT):
            if binding.description and not binding.system:
                spelled = map(binding.with_key, keys.keys_of(binding, self.app.keymap))
                shown = [self.app.get_key_display(each) for each in spelled]
                lines.setdefault(binding.tooltip or binding.description, []).append(shown)
        for text, bindings in lines.items():
            if len(bindings) == 1:
                yield (
                    " ".join(key for key in bindings[0][:2] if len(key) <= len("space"))
                    or bindings[0][0],
                    text,
                )
            else:
                yield " ".join(["".join(each) for each in zip(*bindings, strict=False)][:2]), text
