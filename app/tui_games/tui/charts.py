"""Charts made of characters."""

from collections.abc import Sequence
from math import ceil

_EIGHTHS_HIGH = " ▁▂▃▄▅▆▇█"


def bar(fraction: float, width: int) -> str:
    """Draw a horizontal bar that fills `fraction` of `width`, to the nearest half character.

    The bar is at least half a character long, so that it can always be seen.
    """
    halves = max(round(fraction * width * 2), 1)
    whole, half = divmod(halves, 2)
    return "━" * whole + "╸" * half


def column_of(index: int, count: int, width: int) -> int:
    """Return the column in which value number `index` starts.

    The chart spreads `count` values over `width` columns.
    """
    return index * width // count


def resampled(values: Sequence[float], width: int) -> list[float]:
    """Return `width` numbers, one for each column of a chart of `values`.

    Each number is the mean of the values that fall in its column. The last column shows the last
    value exactly, so that the chart shows how the values ended.
    """
    means = []
    for column in range(width):
        start = ceil(column * len(values) / width)
        end = ceil((column + 1) * len(values) / width)
        if start == end:  # No value falls in this column, so repeat the previous value.
            start -= 1
        in_column = values[start:end]
        means.append(sum(in_column) / len(in_column))
    return [*means[:-1], values[-1]]


def columns(values: Sequence[float], top: float, height: int) -> list[str]:
    """Draw a vertical bar for each value, and return the lines of text, top line first.

    A value equal to `top` fills all `height` lines. Bars are measured in eighths of a line, and
    every bar is at least one eighth high.
    """
    heights_in_eighths = [max(round(value / top * height * 8), 1) for value in values]
    lines = []
    for rows_below in reversed(range(height)):
        blocks = [_block(eighths - 8 * rows_below) for eighths in heights_in_eighths]
        lines.append("".join(blocks))
    return lines


def _block(eighths: int) -> str:
    """Return the character that is so many eighths high: blank below 1, and full from 8."""
    return _EIGHTHS_HIGH[min(max(eighths, 0), 8)]
