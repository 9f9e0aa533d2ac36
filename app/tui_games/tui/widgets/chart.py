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
        return len(self.series.form.format(self.series.top)) + 1

    def watch_cursor(self, old: int | None, new: int | None) -> None:
        if self._column_of(old) != self._column_of(new):
            self.refresh()

    def _column_of(self, index: int | None) -> int | None:
        count, width = len(self.series.values), self.size.width - self._margin
        if index is None or not count:
            return None
        return column_of(min(index, count - 1), count, width)

    def render(self) -> Content:
        series, width, height = self.series, self.size.width - self._margin, self.size.height - 2
        if not series.values or width < 1 or height < 1:
            return Content.styled(series.empty, QUIET)
        ticks = {0: series.top, height: 0}
        lines = []
        for y, row in enumerate(zip(*self._columns(width, height), strict=True)):
            label = series.form.format(ticks[y]) if y in ticks else ""
            axis = "└" if y == height else "┤" if label else "│"
            lines.append(Content.assemble((f"{label}{axis}".rjust(self._margin), QUIET), *row))
        ends = spread(Content(series.first), Content(series.last), width).stylize(QUIET)
        return Content("\n").join([*lines, ends.pad_left(self._margin)])

    def _columns(self, width: int, height: int) -> list[list[Cell]]:
        """Return each column from the top down. Its last cell is part of the bottom axis."""
        series, count = self.series, len(self.series.values)
        values, alarms = resampled(series.values, width), resampled(series.alarms or [0], width)
        columns = [
            _column(value / series.top, "$error" if alarm > 0.5 else "$primary", height)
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
