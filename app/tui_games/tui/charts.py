"""Charts made of characters."""

from collections.abc import Sequence
from math import ceil

_EIGHTHS_HIGH = " ▁▂▃▄▅▆▇█"


def bar(fraction: float, width: int) -> str:
    """Draw a horizontal bar, to half a character, and never so short that it cannot be seen."""
    halves = max(round(fraction * width * 2), 1)
    whole, half = divmod(halves, 2)
    return "━" * whole + "╸" * half


def column_of(index: int, count: int, width: int) -> int:
    """Return the column of a chart, of `count` values, in which value number `index` starts."""
    return index * width // count


def resampled(values: Sequence[float], width: int) -> list[float]:
    """Stretch or average `values` to fill `width`. The last is kept, to show how they ended."""
    means = []
    for column in range(width):
        start = ceil(column * len(values) / width)
        end = ceil((column + 1) * len(values) / width)
        if start == end:  # No value starts in this column, so the one before it stretches over.
            start -= 1
        in_column = values[start:end]
        means.append(sum(in_column) / len(in_column))
    return [*means[:-1], values[-1]]


def columns(values: Sequence[float], top: float, height: int) -> list[str]:
    """Draw a column for each value, and return the rows, top row first. `top` fills a column."""
    heights_in_eighths = [max(round(value / top * height * 8), 1) for value in values]
    lines = []
    for rows_below in reversed(range(height)):
        blocks = [_block(eighths - 8 * rows_below) for eighths in heights_in_eighths]
        lines.append("".join(blocks))
    return lines


def _block(eighths: int) -> str:
    """Return the character that is so many eighths high: blank below 1, and full from 8."""
    return _EIGHTHS_HIGH[min(max(eighths, 0), 8)]
