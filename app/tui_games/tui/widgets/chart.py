"""A line chart with labelled axes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from textual import events
from textual.content import Content
from textual.message import Message
from textual.reactive import reactive
from textual.widget import Widget

from tui_games.tui.charts import column_of, resampled
from tui_games.tui.widgets.text import QUIET, spread


class Series(NamedTuple):
    values: Sequence[float]
    top: float = 1
    form: str = "{:,.0f}"
    """How a value is written on the axis."""
    first: str = ""
    last: str = ""
    """The labels at the two ends of the other axis."""
    empty: str = ""
    """What to say if there are no values."""
    marks: Mapping[int, str] = {}
    """Marks on the axis, by index. A letter is drawn quietly, and any other mark stands out."""
    sections: Sequence[tuple[int, str]] = ()
    """The index at which each part of the line begins, and that part's name."""
    alarms: Sequence[bool] = ()
    """For each value, whether to draw it in the colour of an error."""
    length: int = 0
    """For a line that is still growing: how many values it will have."""

    @property
    def span(self) -> int:
        return max(self.length, len(self.values))


class Chart(Widget):
    series = reactive(Series(()), always_update=True)
    cursor: reactive[int | None] = reactive(None)

    @dataclass
    class Clicked(Message):
        index: int

    _plot: tuple[Series, int, int, list[Content]] | None = None
    """The last plot and what it was drawn for. A step through a game moves only the cursor."""

    def render(self) -> Content:
        series, (margin, width) = self.series, self._extent()
        if not series.values or width < 1 or self.size.height < 3:
            return Content.styled(series.empty, QUIET)
        height = self.size.height - 2
        if self._plot is None or self._plot[0] is not series or self._plot[1:3] != (width, height):
            self._plot = series, width, height, _plot(series, width, height)
        rows = self._plot[3]
        ends = spread(Content(series.first), Content(series.last), max(width, 24)).stylize(QUIET)
        if self.cursor is not None:
            x = column_of(min(self.cursor, series.span - 1), series.span, width)
            rows = [_with_cursor(row, x) for row in rows[:-1]] + [
                rows[-1].stylize("reverse", x, x + 1)
            ]
        ticks = {0: series.top, height: 0}
        if height > 4:
            ticks[height // 2] = series.top / 2
        lines = []
        for y, row in enumerate(rows):
            label = series.form.format(ticks[y]) if y in ticks else ""
            axis = "└" if y == height else "┤" if label else "│"
            lines.append(Content.styled(f"{label}{axis}".rjust(margin), QUIET) + row)
        return Content("\n").join([*lines, Content(" " * margin) + ends])

    def on_click(self, event: events.Click) -> None:
        (margin, width), count = self._extent(), self.series.span
        x = event.get_content_offset_capture(self).x - margin
        if count and 0 <= x < width:
            marked = (at for at in self.series.marks if column_of(at, count, width) == x)
            self.post_message(self.Clicked([x * count // width, *marked][-1]))

    def _extent(self) -> tuple[int, int]:
        """Return the widths of the axis and of the plot."""
        margin = len(self.series.form.format(self.series.top)) + 1
        return margin, self.size.width - margin


def _plot(series: Series, width: int, height: int) -> list[Content]:
    """Return the rows of the plot, and then the axis."""
    values = resampled(series.values, max(width * len(series.values) // series.span, 1))
    alarms = resampled(series.alarms or [False], len(values))
    line = (
        _line_column(value / series.top, "$error" if alarm > 0.5 else "$primary", height)
        for value, alarm in zip(values, alarms, strict=True)
    )
    cells = [[*row, *[(" ", "")] * (width - len(row))] for row in zip(*line, strict=True)]
    starts = [column_of(index, series.span, width) for index, _ in series.sections]
    for (_, name), (start, end) in zip(series.sections, pairwise([*starts, width]), strict=True):
        _name_section(cells, f"▏{name}", start, end)
    axis = [Content.styled("─", QUIET)] * width
    for index, mark in series.marks.items():
        style = QUIET if mark.isalpha() else "bold $text-warning"
        axis[column_of(index, series.span, width)] = Content.styled(mark, style)
    return [*(Content.assemble(*row) for row in cells), Content().join(axis)]


def _line_column(share: float, colour: str, height: int) -> list[tuple[str, str]]:
    """One column of a line, with a wash below it. Top cell first."""
    below, upper_half = divmod(round(share * (2 * height - 1)), 2)
    wash = f"on {colour} 18%"
    point = ("▀", f"{colour} {wash}") if upper_half else ("▄", colour)
    return [*[(" ", "")] * (height - below - 1), point, *[(" ", wash)] * below]


def _name_section(cells: list[list[tuple[str, str]]], name: str, start: int, end: int) -> None:
    """Write a name in the lowest row that the line leaves free, if there is room for it."""
    place = slice(start, start + len(name))
    free = [row for row in cells if all(glyph == " " for glyph, _ in row[place])]
    if free and place.stop <= end:
        row = free[-1]
        row[place] = [
            (letter, f"{QUIET} {wash}") for letter, (_, wash) in zip(name, row[place], strict=True)
        ]


def _with_cursor(row: Content, x: int) -> Content:
    glyph = "│" if row.plain[x] == " " else row.plain[x]
    return row[:x] + Content.styled(glyph, "$foreground") + row[x + 1 :]
