"""The text of a game's help."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import TYPE_CHECKING, NamedTuple

from textual.content import Content

from tui_games.ui.widgets.bars import STRONG

if TYPE_CHECKING:
    from tui_games.ui.app import GamesApp

Entries = Sequence[tuple[str, str]]

COMMON_KEYS = (
    ("arrows", "move; or wasd, hjkl"),
    ("u  r", "undo, redo"),
    ("n", "new game"),
    ("t", "next theme"),
    ("esc", "menu"),
    ("q", "save and quit"),
)
COLUMN_WIDTH = 36
DIALOG_EDGES = 8


class Help(NamedTuple):
    rules: Sequence[str]
    legend: Entries
    keys: Entries

    async def show(self, app: "GamesApp", heading: str) -> None:
        width = app.size.width - DIALOG_EDGES
        sections = [Content("\n".join(self.rules))]
        sections += (_table(entries, width) for entries in (self.legend, self.keys) if entries)
        await app.read(heading, Content("\n\n").join(sections))


def _table(entries: Entries, width: int) -> Content:
    """List the entries, in two columns if there is room."""
    name_width = max(len(name) for name, _ in entries) + 2
    cells = [Content.assemble((name.ljust(name_width), STRONG), text) for name, text in entries]
    if width >= 2 * COLUMN_WIDTH:
        half = -(-len(cells) // 2)
        pairs = zip_longest(cells[:half], cells[half:], fillvalue=Content())
        cells = [left.truncate(COLUMN_WIDTH, pad=True) + right for left, right in pairs]
    return Content("\n").join(cells)
