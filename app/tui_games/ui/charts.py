"""Charts made of characters, for the screen and the command line alike."""

from collections.abc import Sequence

_EIGHTHS_HIGH = " ▁▂▃▄▅▆▇█"


def bar(fraction: float, width: int) -> str:
    """Draw a horizontal bar, to half a character, and never so short that it cannot be seen."""
    halves = max(round(fraction * width * 2), 1)
    return "━" * (halves // 2) + "╸" * (halves % 2)


def column_of(index: int, count: int, width: int) -> int:
    """Return the column of a chart, of `count` values, in which value number `index` starts."""
    return index * width // count


def columns(values: Sequence[float], width: int, height: int) -> list[str]:
    """Draw a column chart, top row first, stretching or averaging `values` to fill `width`."""
    if not values:
        return [""] * height
    means = []
    for column in range(width):
        # The last value to start in or before this column, and any others that start in it.
        end = -(-(column + 1) * len(values) // width)
        start = min(-(-column * len(values) // width), end - 1)
        means.append(sum(values[start:end]) / (end - start))
    top = max(means, default=0) or 1
    eighths = [max(round(mean / top * height * 8), 1) for mean in means]
    return [
        "".join(_EIGHTHS_HIGH[min(max(level - 8 * row, 0), 8)] for level in eighths)
        for row in reversed(range(height))
    ]
