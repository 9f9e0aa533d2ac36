"""Charts made of characters."""

from collections.abc import Sequence

_EIGHTHS_HIGH = " ▁▂▃▄▅▆▇█"


def bar(fraction: float, width: int) -> str:
    """Draw a horizontal bar, to half a character, and never so short that it cannot be seen."""
    halves = max(round(fraction * width * 2), 1)
    return "━" * (halves // 2) + "╸" * (halves % 2)


def column_of(index: int, count: int, width: int) -> int:
    """Return the column of a chart, of `count` values, in which value number `index` starts."""
    return index * width // count


def resampled(values: Sequence[float], width: int) -> list[float]:
    """Stretch or average `values` to fill `width`. The last is kept, to show how they ended."""
    means = []
    for column in range(width):
        # The last value to start in or before this column, and any others that start in it.
        end = -(-(column + 1) * len(values) // width)
        start = min(-(-column * len(values) // width), end - 1)
        means.append(sum(values[start:end]) / (end - start))
    return [*means[:-1], values[-1]]


def columns(values: Sequence[float], top: float, height: int) -> list[str]:
    """Draw a column for each value, top row first."""
    eighths = [max(round(value / top * height * 8), 1) for value in values]
    return [
        "".join(_EIGHTHS_HIGH[min(max(level - 8 * row, 0), 8)] for level in eighths)
        for row in reversed(range(height))
    ]
