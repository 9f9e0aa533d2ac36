"""The table in High scores.

Textual's `DataTable` has to be given every row, which takes most of a second for thousands of
games. This table asks for a row's cells only when the row comes into view.

The first column holds the name of a game, board or level. It is the only column that is cut short.
"""

from rich.cells import cell_len
from rich.text import Text
from textual import events
from textual.binding import Binding
from textual.geometry import Region, Size, clamp
from textual.message import Message
from textual.reactive import reactive
from textual.scroll_view import ScrollView
from textual.strip import Strip

from tui_games.tui import keys
from tui_games.tui.screens.listings import NO_LISTING, NUMBER_HEADINGS, Cells, Listing, Row
from tui_games.tui.widgets.controls import CURSOR_KEYS

SHORTEST_NAME = 8
"""The first column, of names, is never narrower than this."""
FEWEST_COLUMNS = 2
LEAST_GAP = 2
MOST_GAP = 8
MARGIN = " "
"""What is left at each end of a line."""
HEADING_ROWS = 1


class ResultTable(ScrollView, can_focus=True, inherit_bindings=False):
    COMPONENT_CLASSES = {"table--heading", "table--cursor"}
    BINDINGS = [
        *[keys.hidden(binding) for binding in CURSOR_KEYS],
        *keys.sideways("screen.turn_tab", "Other list"),
        Binding("tab", "screen.turn_tab(1)"),
        Binding("pageup", "turn_page(-1)"),
        Binding("pagedown", "turn_page(1)"),
        Binding("home", "first"),
        Binding("end", "last"),
        Binding("enter", "screen.resume", "Open", tooltip="Open this game, to continue it"),
    ]

    cursor = reactive(0, init=False, repaint=False)
    """The index of the chosen row."""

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
        """The row under the cursor, unless the table is empty."""
        if self.row_count == 0:
            return None
        return self._listing.rows[self.cursor]

    @property
    def _rows_in_view(self) -> int:
        return max(self.size.height - HEADING_ROWS, 1)

    def show(self, listing: Listing, if_empty: str) -> None:
        """Show a listing or, if it has no rows, the words `if_empty`."""
        self._listing = listing
        self._if_empty = if_empty
        self._widths = [cell_len(heading) for heading in listing.headings]
        self.virtual_size = Size(width=0, height=self.row_count + HEADING_ROWS)
        # The new listing may be shorter, so move the cursor onto a row that exists.
        self.set_reactive(ResultTable.cursor, self.validate_cursor(self.cursor))
        self._follow_cursor()
        self._widen_columns()
        self.refresh()

    def validate_cursor(self, cursor: int) -> int:
        """Keep the cursor on a row. Textual calls this whenever `cursor` is assigned."""
        last_row = max(self.row_count - 1, 0)
        return clamp(cursor, 0, last_row)

    def watch_cursor(self, old: int, new: int) -> None:
        self.refresh_line(old + HEADING_ROWS)
        self.refresh_line(new + HEADING_ROWS)
        self._follow_cursor()

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        self._widen_columns()
        super().watch_scroll_y(old_value, new_value)

    def on_resize(self) -> None:
        self._widen_columns()

    def _follow_cursor(self) -> None:
        """Scroll the cursor's row into view, and tell the screen that it is chosen."""
        # The heading covers the top line, so the line above the row must be in view too.
        row_y = self.cursor + HEADING_ROWS
        with_heading = Region(x=0, y=row_y - HEADING_ROWS, width=1, height=HEADING_ROWS + 1)
        self.scroll_to_region(with_heading, animate=False, force=True)
        self.post_message(self.Highlighted())

    # Drawing.

    def _widen_columns(self) -> None:
        """Widen the columns to suit the rows in view."""
        top = self.scroll_offset.y
        bottom = min(top + self._rows_in_view, self.row_count)
        for index in range(top, bottom):
            for column, cell in enumerate(self._listing.cells(index)):
                self._widths[column] = max(self._widths[column], cell_len(cell))

    def render_line(self, y: int) -> Strip:
        """Draw line `y` of the widget, as Textual asks: the heading, a row, or a blank."""
        index = self.scroll_offset.y + y - HEADING_ROWS
        line = Text()
        style = self.rich_style
        if self.row_count == 0:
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
        """Lay out one row of cells across the table. A name that is too long is cut short."""
        widths, gap = self._column_layout()
        texts = []
        for column, width in enumerate(widths):
            is_number = self._listing.headings[column] in NUMBER_HEADINGS
            text = Text(cells[column], overflow="ellipsis")
            text.align("right" if is_number else "left", width)
            texts.append(text)
        return Text(MARGIN) + Text(" " * gap).join(texts)

    def _column_layout(self) -> tuple[list[int], int]:
        """Return the widths of the columns that fit, and the gap to leave between them.

        Spare room goes first to the gaps, up to `MOST_GAP` each. The first column, which holds the
        names, then gets whatever room is left.
        """
        room = self.scrollable_content_region.width - 2 * len(MARGIN)
        name_width, *other_widths = self._widths[: self._columns_that_fit(room)]
        name_width = max(name_width, SHORTEST_NAME)
        gap_count = len(other_widths)
        spare = room - name_width - sum(other_widths)
        gap = clamp(spare // gap_count, LEAST_GAP, MOST_GAP)
        left_for_name = room - sum(other_widths) - gap * gap_count
        return [max(left_for_name, SHORTEST_NAME), *other_widths], gap

    def _columns_that_fit(self, room: int) -> int:
        """Return how many columns fit in a width of `room`, dropping columns from the right.

        Assume that the names column and the gaps are as narrow as they are allowed to be.
        """
        count = len(self._widths)
        while count > FEWEST_COLUMNS:
            other_widths = self._widths[1:count]
            needed = SHORTEST_NAME + sum(other_widths) + LEAST_GAP * len(other_widths)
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
        self.cursor += step * self._rows_in_view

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
