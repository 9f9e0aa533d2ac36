"""A line chart with labelled axes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from textual import events
from textual.content import Content
from textual.message import Message
from textual.reactive import reactive, var
from textual.widget import Widget

from tui_games.tui.charts import column_of, resampled
from tui_games.tui.widgets.text import QUIET, spread

LINE_COLOUR = "$primary"
TINT = f"on {LINE_COLOUR} 18%"
"""The style of the area under the line."""


class Cell(NamedTuple):
    character: str
    style: str


class Series(NamedTuple):
    """What a chart shows."""

    values: Sequence[float]
    top: float = 1
    bottom: float = 0
    """The value at the foot of the chart. Any lower value is drawn at the foot too."""
    top_label: str = ""
    bottom_label: str = ""
    left_label: str = ""
    right_label: str = ""
    empty: str = ""
    """What to say if there are no values."""
    marks: Mapping[int, str] = {}
    """Marks on the bottom axis, by the index of a value. A later one may cover an earlier one."""

    def share_of(self, value: float) -> float:
        """Return how far up the chart a value is drawn, from 0 to 1."""
        return max(value - self.bottom, 0) / (self.top - self.bottom)


class Chart(Widget):
    """Draws a `Series`, scaled to fill the area within the axes, which is called the "plot"."""

    series = reactive(Series(()), always_update=True)
    cursor: var[int | None] = var(None)
    """The index of the value through which an upright line is drawn."""

    @dataclass
    class Clicked(Message):
        index: int

    @property
    def _axis_width(self) -> int:
        """The columns taken by the left axis and its labels."""
        return max(len(self.series.top_label), len(self.series.bottom_label)) + 1

    @property
    def _plot_width(self) -> int:
        return self.size.width - self._axis_width

    def watch_cursor(self, old: int | None, new: int | None) -> None:
        if self._column_of(old) != self._column_of(new):
            self.refresh()

    def _column_of(self, index: int | None) -> int | None:
        """Return the plot's column for the value at `index`, or None with no index or no values.

        An index beyond the last value gets the column of the last value.
        """
        count = len(self.series.values)
        if index is None or count == 0:
            return None
        return column_of(min(index, count - 1), count, self._plot_width)

    def marks_by_column(self) -> dict[int, str]:
        """Return the mark to draw in each column. If marks share a column, the last is drawn."""
        count = len(self.series.values)
        marks = {}
        for index, mark in self.series.marks.items():
            marks[column_of(index, count, self._plot_width)] = mark
        return marks

    def render(self) -> Content:
        series = self.series
        has_end_labels = bool(series.left_label or series.right_label)
        rows_below_plot = 2 if has_end_labels else 1  # The bottom axis, and any labels under it.
        plot_height = self.size.height - rows_below_plot
        if not series.values or self._plot_width < 1 or plot_height < 1:
            return Content.styled(series.empty, QUIET)
        columns = self._columns(plot_height)
        lines = []
        for y in range(plot_height + 1):  # The extra row is the bottom axis.
            axis = self._left_axis(y, plot_height).rjust(self._axis_width)
            cells = [column[y] for column in columns]
            lines.append(Content.assemble((axis, QUIET), *cells))
        if has_end_labels:
            ends = spread(Content(series.left_label), Content(series.right_label), self._plot_width)
            lines.append(ends.stylize(QUIET).pad_left(self._axis_width))
        return Content("\n").join(lines)

    def _left_axis(self, y: int, plot_height: int) -> str:
        """Return one row of the left axis, with its label if it has one."""
        if y == 0:
            return f"{self.series.top_label}┤"
        if y == plot_height:
            return f"{self.series.bottom_label}└"
        return "│"

    def _columns(self, plot_height: int) -> list[list[Cell]]:
        """Return the cells of each column, from the top down to and including the bottom axis."""
        marks = self.marks_by_column()
        cursor_x = self._column_of(self.cursor)
        columns = []
        for x, value in enumerate(resampled(self.series.values, self._plot_width)):
            plot = _plot_column(self.series.share_of(value), plot_height)
            axis = _axis_cell(marks.get(x))
            if x == cursor_x:
                plot = [_under_cursor(cell) for cell in plot]
                axis = Cell(axis.character, f"{axis.style} reverse")
            columns.append([*plot, axis])
        return columns

    def on_click(self, event: events.Click) -> None:
        x = event.get_content_offset_capture(self).x - self._axis_width
        if self.series.values and 0 <= x < self._plot_width:
            self.post_message(self.Clicked(self._index_at(x)))

    def _index_at(self, x: int) -> int:
        """Return the index of the value that a click in column `x` of the plot chooses.

        A column may stand for many values. If it shows a mark, choose the value that has that mark.
        """
        marked = [index for index in self.series.marks if self._column_of(index) == x]
        if marked:
            return marked[-1]  # Of several marks in one column, the last is the one that is drawn.
        return x * len(self.series.values) // self._plot_width


def _plot_column(share: float, height: int) -> list[Cell]:
    """Return one column's cells from the top down: blanks, the line's point, and then a tint.

    `share` says how high the point is, from 0 at the bottom to 1 at the top.
    """
    half_rows = 2 * height
    # The point itself fills one half row. The other half rows are either below it or above it.
    half_rows_below = round(share * (half_rows - 1))
    rows_below, is_in_upper_half = divmod(half_rows_below, 2)
    rows_above = height - rows_below - 1
    point = Cell("▄", LINE_COLOUR)
    if is_in_upper_half:
        point = Cell("▀", f"{LINE_COLOUR} {TINT}")
    return [Cell(" ", "")] * rows_above + [point] + [Cell(" ", TINT)] * rows_below


def _axis_cell(mark: str | None) -> Cell:
    """Return one cell of the bottom axis: a piece of its line, or the `mark` that replaces it.

    A mark that is a letter, such as "x", is dim. A sign, such as "*", is bright.
    """
    if mark is None:
        return Cell("─", QUIET)
    if mark.isalpha():
        return Cell(mark, QUIET)
    return Cell(mark, "bold $text-warning")


def _under_cursor(cell: Cell) -> Cell:
    """Return a cell as it looks with the cursor's upright line through it."""
    character = "│" if cell.character == " " else cell.character
    return Cell(character, "$foreground")
