"""The help of any page: what the page says of itself, and its keys, from its bindings."""

from collections.abc import Iterator
from itertools import zip_longest

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content

from tui_games.tui import keys
from tui_games.tui.base import BaseApp
from tui_games.tui.keymap import keys_of
from tui_games.tui.screens.dialogs import CLOSE, Dialog
from tui_games.tui.screens.page import Page
from tui_games.tui.widgets.controls import Reader
from tui_games.tui.widgets.text import STRONG, KeyBar, Text

TABLE_WIDTH, GAP = 74, 2
LONGEST_KEY = len("space")
PALETTE = Binding("ctrl+p", "command_palette", "Search all commands")


class HelpDialog(Dialog[None]):
    app: BaseApp

    AUTO_FOCUS = "Reader"
    BINDINGS = [CLOSE, Binding("enter", "dismiss"), keys.rebind(keys.HELP, "dismiss")]

    def __init__(self, page: Page) -> None:
        super().__init__(page.HELP_TITLE)
        self._page = page

    def compose_body(self) -> ComposeResult:
        with Reader():
            yield Text(self._page.help_text())
            if legend := self._page.legend():
                yield legend
            yield Text(self._key_table(), id="keys")
        yield KeyBar()

    def _key_table(self) -> Content:
        """Lay the keys out in two columns if they fit, and otherwise in one."""
        entries = list(self._entries())
        half = (len(entries) + 1) // 2
        left, right = _column(entries[:half]), _column(entries[half:])
        widths = [max(line.cell_length for line in column) for column in (left, right)]
        if sum(widths) + GAP > min(TABLE_WIDTH, self.app.size.width - 6):
            return Content("\n").join(_column(entries))
        pairs = zip_longest(left, right, fillvalue=Content())
        return Content("\n").join(
            one.truncate(widths[0] + GAP, pad=True) + other for one, other in pairs
        )

    def _entries(self) -> Iterator[tuple[str, str]]:
        """Yield the keys, and what they do. Bindings that do one thing share a line."""
        lines: dict[str, list[list[str]]] = {}
        for binding in (*self._page.all_bindings(), PALETTE):
            # A key that was chosen in an older version may have left a newer action without one.
            bound = [key for key in keys_of(binding, self.app.keymap) if key]
            if bound and binding.description and not binding.system:
                shown = [self.app.get_key_display(binding.with_key(key)) for key in bound]
                lines.setdefault(binding.tooltip or binding.description, []).append(shown)
        for text, bindings in lines.items():
            # Four directions are shown as "↑←↓→ wasd": the first key of each, then the second.
            first, *others = map(_joined, zip(*bindings, strict=False))
            yield " ".join([first, *(key for key in others[:1] if len(key) <= LONGEST_KEY)]), text


def _joined(keys: tuple[str, ...]) -> str:
    """Write keys side by side, with a modifier that they share only once: "^←↑↓→"."""
    modifiers = {key[:-1] for key in keys}
    if len(modifiers) > 1:
        return "".join(keys)
    return modifiers.pop() + "".join(key[-1] for key in keys)


def _column(entries: list[tuple[str, str]]) -> list[Content]:
    width = max(len(shown) for shown, _ in entries) + GAP
    return [Content.assemble((shown.ljust(width), STRONG), text) for shown, text in entries]
