"""The help for any page or dialog: its help text, and a table of keys made from its bindings."""

from collections import defaultdict
from itertools import zip_longest
from typing import Any, NamedTuple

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

TABLE_WIDTH = 74
FRAME_WIDTH = 6
"""The columns that the dialog's border and padding take."""
GAP = 2
"""The spaces after a key's name, and the fewest spaces between the table's two columns."""
WIDEST_GAP = 6
"""The most spaces between the table's two columns."""


class _KeyLine(NamedTuple):
    """A line of the table, such as "↑ w k" and "Move up"."""

    keys: str
    meaning: str


class HelpDialog(Dialog[None]):
    app: BaseApp

    AUTO_FOCUS = "Reader"
    BINDINGS = [CLOSE, Binding("enter", "dismiss"), keys.rebind(keys.HELP, "dismiss")]

    def __init__(self, about: Page | Dialog[Any]) -> None:
        title = about.HELP_TITLE if isinstance(about, Page) else about.heading
        super().__init__(title)
        self._about = about

    def compose_body(self) -> ComposeResult:
        with Reader():
            if isinstance(self._about, Page):
                yield Text(self._about.help_text())
                legend = self._about.legend()
                if legend is not None:
                    yield legend
            elif self._about.HELP:
                yield Text(self._about.HELP)
            yield Text(self._key_table(), id="keys")
        yield KeyBar()

    def _key_table(self) -> Content:
        """Lay the keys out in two columns if they fit, and otherwise in one."""
        lines = self._key_lines()
        half = (len(lines) + 1) // 2  # Rounded up, so that an odd line goes in the left column.
        left = _column(lines[:half])
        right = _column(lines[half:])
        room = min(TABLE_WIDTH, self.app.size.width - FRAME_WIDTH)
        spare = room - _width(left) - _width(right)
        if spare < GAP:
            return Content("\n").join(_column(lines))
        gap = min(spare, WIDEST_GAP)
        left_width = _width(left) + gap
        rows = []
        for left_line, right_line in zip_longest(left, right, fillvalue=Content()):
            rows.append(left_line.truncate(left_width, pad=True) + right_line)
        return Content("\n").join(rows)

    def _key_lines(self) -> list[_KeyLine]:
        """Return a line for each action of the screen. Bindings with the same name share a line."""
        by_meaning: dict[str, list[Binding]] = defaultdict(list)
        for binding in keys.declared(self._about):
            is_left_out_of_help = not binding.description or binding.system
            if is_left_out_of_help:
                continue
            if keys_of(binding, self.app.keymap):  # The player may have given its only key away.
                by_meaning[keys.long_name(binding)].append(binding)
        return [
            _KeyLine(self._key_names(bindings), meaning) for meaning, bindings in by_meaning.items()
        ]

    def _key_names(self, bindings: list[Binding]) -> str:
        """Name the keys for one line of the table.

        For a single binding, name its keys. For several bindings, name only the first key of each.
        """
        if len(bindings) == 1:
            return self.app.keys_for(bindings[0])
        first_keys = [self.app.key_for(binding) for binding in bindings]
        return "".join(side_by_side(first_keys))


def _column(lines: list[_KeyLine]) -> list[Content]:
    """Style some lines, and pad their keys so that the meanings start in one column."""
    keys_width = max(len(line.keys) for line in lines) + GAP
    column = []
    for line in lines:
        padded_keys = line.keys.ljust(keys_width)
        column.append(Content.assemble((padded_keys, STRONG), line.meaning))
    return column


def _width(column: list[Content]) -> int:
    return max(line.cell_length for line in column)
