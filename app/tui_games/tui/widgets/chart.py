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

Cell = tuple[str, str]
"""A character and its style."""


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
    alarms: Sequence[bool] = ()
    """For each value, whether to draw it in the colour of an error."""
    bottom: float = 0
    """The value at the foot of the chart. Any that is lower is drawn there too."""

    def share_of(self, value: float) -> float:
        """Return how far up the chart a value is drawn, from 0 to 1."""
        return max(value - self.bottom, 0) / (self.top - self.bottom)

    @property
    def bottom_label(self) -> str:
        label = self.form.format(self.bottom)
        return f"{label} or less" if self.bottom else label


class Chart(Widget):
    series = reactive(Series(()), always_update=True)
    cursor: var[int | None] = var(None)
    """The index of the value through which an upright line is drawn."""

    @dataclass
    class Clicked(Message):
        index: int

    @property
    def _margin(self) -> int:
        """The columns taken by the left axis and its labels."""
        series = self.series
        return max(len(series.form.format(series.top)), len(series.bottom_label)) + 1

    def watch_cursor(self, old: int | None, new: int | None) -> None:
        if self._column_of(old) != self._column_of(new):
            self.refresh()

    def _column_of(self, index: int | None) -> int | None:
        count, width = len(self.series.values), self.size.width - self._margin
        if index is None or not count:
            return None
        return column_of(min(index, count - 1), count, width)

    def render(self) -> Content:
        series = self.series
        has_ends = bool(series.first or series.last)
        width = self.size.width - self._margin
        height = self.size.height - 1 - has_ends
        if not series.values or width < 1 or height < 1:
            return Content.styled(series.empty, QUIET)
        labels = {0: series.form.format(series.top), height: series.bottom_label}
        lines = []
        for y, row in enumerate(zip(*self._columns(width, height), strict=True)):
            label = labels.get(y, "")
            axis = "└" if y == height else "┤" if label else "│"
            lines.append(Content.assemble((f"{label}{axis}".rjust(self._margin), QUIET), *row))
        if has_ends:
            ends = spread(Content(series.first), Content(series.last), width).stylize(QUIET)
            lines.append(ends.pad_left(self._margin))
        return Content("\n").join(lines)

    def _columns(self, width: int, height: int) -> list[list[Cell]]:
        """Return each column from the top down. Its last cell is part of the bottom axis."""
        series, count = self.series, len(self.series.values)
        values, alarms = resampled(series.values, width), resampled(series.alarms or [0], width)
        columns = [
            _column(series.share_of(value), "$error" if alarm > 0.5 else "$primary", height)
            for value, alarm in zip(values, alarms, strict=True)
        ]
        for index, mark in series.marks.items():
            style = QUIET if mark.isalpha() else "bold $text-warning"
            columns[column_of(index, count, width)][-1] = mark, style
        if (x := self._column_of(self.cursor)) is not None:
            *plot, (mark, style) = columns[x]
            upright = [("│" if char == " " else char, "$foreground") for char, _ in plot]
            columns[x] = [*upright, (mark, f"{style} reverse")]
        return columns

    def on_click(self, event: events.Click) -> None:
        count, width = len(self.series.values), self.size.width - self._margin
        x = event.get_content_offset_capture(self).x - self._margin
        if count and 0 <= x < width:
            marked = [index for index in self.series.marks if self._column_of(index) == x]
            self.post_message(self.Clicked(marked[-1] if marked else x * count // width))


def _column(share: float, colour: str, height: int) -> list[Cell]:
    """Return a point at that share of the height, a tint below it, and a piece of the axis."""
    below, upper_half = divmod(round(share * (2 * height - 1)), 2)
    tint = f"on {colour} 18%"
    point = ("▀", f"{colour} {tint}") if upper_half else ("▄", colour)
    return [*[(" ", "")] * (height - below - 1), point, *[(" ", tint)] * below, ("─", QUIET)]
