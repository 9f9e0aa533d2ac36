"""The table in High scores.

A `DataTable` has to be given every row, which takes most of a second for thousands of games. This
one asks for a row's cells only when the row comes into view.
"""

from rich.cells import cell_len
from rich.text import Text
from textual import events
from textual.binding import Binding
from textual.geometry import Region, Size
from textual.message import Message
from textual.reactive import reactive
from textual.scroll_view import ScrollView
from textual.strip import Strip

from tui_games.tui import keys
from tui_games.tui.screens.listings import NO_LISTING, NUMBER_HEADINGS, Cells, Listing, Row
from tui_games.tui.widgets.controls import CURSOR_KEYS

SHORTEST_NAME = 8
FEWEST_COLUMNS = 2
LEAST_GAP = 2
MOST_GAP = 8
HEADING_ROWS = 1


class ResultTable(ScrollView, can_focus=True, inherit_bindings=False):
    COMPONENT_CLASSES = {"table--heading", "table--cursor"}
    BINDINGS = [
        *map(keys.hidden, CURSOR_KEYS),
        *keys.sideways("screen.turn_tab", "Other list"),
        Binding("tab", "screen.turn_tab(1)"),
        Binding("pageup", "turn_page(-1)"),
        Binding("pagedown", "turn_page(1)"),
        Binding("home", "first"),
        Binding("end", "last"),
        Binding("enter", "screen.resume", "Open", tooltip="Open this game, to continue it"),
    ]

    cursor = reactive(0, init=False, repaint=False)

    class Highlighted(Message):
        """The cursor is on another row."""

    def __init__(self) -> None:
        super().__init__(classes="panel")
        self._listing = NO_LISTING
        self._if_empty = ""
        self._widths: list[int] = []
        """The widest text that has been in view in each column."""

    @property
    def row_count(self) -> int:
        return len(self._listing.rows)

    @property
    def selected(self) -> Row | None:
        return self._listing.rows[self.cursor] if self.row_count else None

    @property
    def _page(self) -> int:
        """How many rows are in view."""
        return max(self.size.height - HEADING_ROWS, 1)

    def show(self, listing: Listing, if_empty: str) -> None:
        """Show a listing or, if it has no rows, the words `if_empty`."""
        self._listing = listing
        self._if_empty = if_empty
        self._widths = [cell_len(heading) for heading in listing.headings]
        self.virtual_size = Size(0, self.row_count + HEADING_ROWS)
        self.set_reactive(ResultTable.cursor, self.validate_cursor(self.cursor))
        self._follow_cursor()
        self._measure()
        self.refresh()

    def validate_cursor(self, cursor: int) -> int:
        return max(min(cursor, self.row_count - 1), 0)

    def watch_cursor(self, old: int, new: int) -> None:
        self.refresh_line(old + HEADING_ROWS)
        self.refresh_line(new + HEADING_ROWS)
        self._follow_cursor()

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        self._measure()
        super().watch_scroll_y(old_value, new_value)

    def on_resize(self) -> None:
        self._measure()

    def _follow_cursor(self) -> None:
        with_heading = Region(0, self.cursor, 1, HEADING_ROWS + 1)
        self.scroll_to_region(with_heading, animate=False, force=True)
        self.post_message(self.Highlighted())

    # Drawing.

    def _measure(self) -> None:
        """Widen the columns to suit the rows in view."""
        top = self.scroll_offset.y
        for index in range(top, min(top + self._page, self.row_count)):
            lengths = map(cell_len, self._listing.cells(index))
            self._widths = list(map(max, self._widths, lengths))

    def render_line(self, y: int) -> Strip:
        index = self.scroll_offset.y + y - HEADING_ROWS
        line = Text()
        style = self.rich_style
        if not self.row_count:
            if y == self.size.height // 2:
                line = Text(self._if_empty.center(self.size.width))
        elif y < HEADING_ROWS:
            line = self._line(self._listing.headings)
            style = self.get_component_rich_style("table--heading")
        elif index < self.row_count:
            line = self._line(self._listing.cells(index))
            if index == self.cursor:
                style = self.get_component_rich_style("table--cursor")
        line.truncate(self.scrollable_content_region.width, pad=True)
        return Strip(line.render(self.app.console)).apply_style(style)

    def _line(self, cells: Cells) -> Text:
        """Spread the cells across the table. If room is short, the name is cut short."""
        room = self.scrollable_content_region.width - 2  # Less a space at each end.
        widths = self._widths[: self._columns_that_fit(room)]
        widths[0] = max(widths[0], SHORTEST_NAME)
        gaps = len(widths) - 1
        spare = room - sum(widths)
        gap = min(max(spare // gaps, LEAST_GAP), MOST_GAP)
        widths[0] = max(widths[0] + spare - gap * gaps, SHORTEST_NAME)
        texts = []
        for heading, cell, width in zip(self._listing.headings, cells, widths, strict=False):
            text = Text(cell, overflow="ellipsis")
            text.align("right" if heading in NUMBER_HEADINGS else "left", width)
            texts.append(text)
        return Text(" ") + Text(" " * gap).join(texts)

    def _columns_that_fit(self, room: int) -> int:
        count = len(self._widths)
        while count > FEWEST_COLUMNS:
            needed = SHORTEST_NAME + sum(width + LEAST_GAP for width in self._widths[1:count])
            if needed <= room:
                break
            count -= 1
        return count

    # The keys and the mouse.

    def action_cursor_up(self) -> None:
        self.cursor -= 1

    def action_cursor_down(self) -> None:
        self.cursor += 1

    def action_turn_page(self, step: int) -> None:
        self.cursor += step * self._page

    def action_first(self) -> None:
        self.cursor = 0

    def action_last(self) -> None:
        self.cursor = self.row_count - 1

    async def on_click(self, event: events.Click) -> None:
        """A click chooses a row, and a click on the chosen row opens it."""
        place = event.get_content_offset(self)
        if place is None or place.y < HEADING_ROWS:
            return
        index = self.scroll_offset.y + place.y - HEADING_ROWS
        if index == self.cursor:
            await self.run_action("screen.resume")
        elif index < self.row_count:
            self.cursor = index
