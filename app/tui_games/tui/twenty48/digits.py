"""Solid digits in block characters, as large as a tile has room for."""

from functools import lru_cache
from typing import NamedTuple

from tui_games.tui.widgets.canvas import in_quadrants

# Three columns by five rows, which are then stretched. An `o` is a corner to round off.
_SHAPES = (
    "o#o #.# #.# #.# o#o",
    "##. .#. .#. .#. ###",
    "##o ..# ### #.. ###",
    "##o ..# .#o ..# ##o",
    "#.# #.# ### ..# ..#",
    "### #.. ### ..# ##o",
    "o## #.. ### #.# o#o",
    "### ..# ..# ..# ..#",
    "o#o #.# o#o #.# o#o",
    "o#o #.# ### ..# ##o",
)
MOST_HEIGHT, MOST_WIDTH = 0.64, 0.88
"""The share of a tile that its number may fill."""


class Font(NamedTuple):
    """Measured in quarters of a character: two across, and two down."""

    rows: tuple[int, int, int, int, int]
    stroke: int
    inside: int
    gap: int


# Largest first.
_FONTS = (
    Font((4, 4, 4, 4, 4), 8, 8, 4),
    Font((2, 4, 2, 4, 2), 4, 6, 4),
    Font((2, 2, 2, 2, 2), 4, 4, 2),
    Font((2, 2, 2, 2, 2), 4, 2, 2),
    Font((1, 2, 1, 3, 1), 2, 4, 2),
    Font((1, 2, 1, 3, 1), 2, 2, 2),
    Font((1, 1, 1, 2, 1), 2, 2, 2),
    Font((1, 1, 1, 2, 1), 2, 1, 1),
)


@lru_cache(maxsize=256)
def block_number(number: int, width: int, height: int) -> tuple[str, ...] | None:
    """Return `height` lines of `width` with the number in their middle, if it fits."""
    for font in _FONTS:
        # The width goes by the number of digits alone, so that 256 and 512 get one font.
        widest = len(str(number)) * (2 * font.stroke + font.inside + font.gap) - font.gap
        if sum(font.rows) <= 2 * height * MOST_HEIGHT and widest <= 2 * width * MOST_WIDTH:
            digits = [_digit(int(digit), font) for digit in str(number)]
            rows = [("." * font.gap).join(pieces) for pieces in zip(*digits, strict=True)]
            margin = [""] * (height - len(rows) // 2)
            # The margin is an even number of dots, since whole characters look most solid.
            left = "." * ((2 * width - len(rows[0]) + 1) // 4 * 2)
            return in_quadrants(
                [(left + row).ljust(2 * width, ".") for row in margin + rows + margin]
            )
    return None


def _digit(digit: int, font: Font) -> list[str]:
    shape, serif = _SHAPES[digit].split(), font.stroke // 2
    widths = (serif, font.stroke, serif) if digit == 1 else (font.stroke, font.inside, font.stroke)
    rows = []
    for number, (marks, height) in enumerate(zip(shape, font.rows, strict=True)):
        full = "".join(mark * width for mark, width in zip(marks, widths, strict=True))
        rounded = full[0].replace("o", ".") + full[1:-1] + full[-1].replace("o", ".")
        others = [rounded if number == len(shape) // 2 else full] * (height - 1)
        rows += [rounded, *others] if number == 0 else [*others, rounded]
    return rows
