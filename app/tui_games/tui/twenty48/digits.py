"""Solid digits in block characters, as large as a tile has room for.

A number is first drawn as rows of dots. Each character on the screen then shows 2×2 of the dots.
"""

from functools import lru_cache
from typing import NamedTuple

from tui_games.tui.widgets.canvas import in_quadrants

# The digits 0 to 9, each as five rows of three dots, which a font then stretches.
# A `#` is ink, a `.` is blank, and an `o` is ink with a corner to round off.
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
_TOP_ROW = 0
_MIDDLE_ROW = 2
MOST_HEIGHT = 0.64
MOST_WIDTH = 0.88
"""The largest shares of a tile's height, and of its width, that its number may fill."""


class Font(NamedTuple):
    """How far a digit's shape is stretched, in dots. A character is two dots wide and two high."""

    row_heights: tuple[int, int, int, int, int]
    stroke: int
    """The width of a digit's left column, and of its right one."""
    inside: int
    """The width of its middle column."""
    gap: int
    """The space between two digits."""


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
    """Draw a number in the largest font that fits in `width` by `height` characters.

    Return the lines of that area, with the number in the middle, or None if no font fits.
    """
    for font in _FONTS:
        if _fits(font, len(str(number)), width, height):
            dots = _number_in_dots(number, font)
            return in_quadrants(_centred(dots, width, height))
    return None


def _fits(font: Font, digit_count: int, width: int, height: int) -> bool:
    """True if a number of `digit_count` digits fits on a tile of `width` by `height` characters.

    A 1 is narrower than other digits, but is counted as just as wide. That way 256 and 512 get the
    same font.
    """
    digit_width = 2 * font.stroke + font.inside
    dots_across = digit_count * digit_width + (digit_count - 1) * font.gap
    dots_down = sum(font.row_heights)
    return dots_down <= 2 * height * MOST_HEIGHT and dots_across <= 2 * width * MOST_WIDTH


def _number_in_dots(number: int, font: Font) -> list[str]:
    """Return the rows of dots of a number's digits, side by side."""
    digits = [_digit_in_dots(int(digit), font) for digit in str(number)]
    gap = "." * font.gap
    return [gap.join(row_of_each) for row_of_each in zip(*digits, strict=True)]


def _centred(dots: list[str], width: int, height: int) -> list[str]:
    """Put blank dots round a picture, until it fills `width` by `height` characters."""
    spare_dots_across = 2 * width - len(dots[0])
    # The left margin gets half of the spare dots, at two dots to a character. It is rounded to
    # whole characters, since the strokes look most solid when they start where a character does.
    margin_characters = (spare_dots_across + 1) // 4
    left_margin = ".." * margin_characters
    # The area is `2 * height` dots high. Half of the spare rows go above, and half go below.
    blank_rows = [""] * (height - len(dots) // 2)
    rows = blank_rows + dots + blank_rows
    return [(left_margin + row).ljust(2 * width, ".") for row in rows]


def _digit_in_dots(digit: int, font: Font) -> list[str]:
    """Return the rows of dots of one digit's shape, stretched to the size of a font."""
    column_widths = (font.stroke, font.inside, font.stroke)
    if digit == 1:  # The upright of a 1 is its middle column. The side columns are only serifs.
        serif = font.stroke // 2
        column_widths = (serif, font.stroke, serif)
    rows = []
    for index, shape_row in enumerate(_SHAPES[digit].split()):
        square = ""
        for dot, column_width in zip(shape_row, column_widths, strict=True):
            square += dot * column_width
        rounded = _with_rounded_ends(square)
        height = font.row_heights[index]
        # One row of the shape becomes `height` rows of dots. Round the first of them at the top
        # of the digit, all of them in its middle, and the last of them at its bottom. The other
        # two rows of a shape have no corners, so for them `rounded` is the same as `square`.
        if index == _TOP_ROW:
            rows += [rounded] + [square] * (height - 1)
        elif index == _MIDDLE_ROW:
            rows += [rounded] * height
        else:
            rows += [square] * (height - 1) + [rounded]
    return rows


def _with_rounded_ends(row: str) -> str:
    """Blank the first and the last dot of a row, if they are marked as corners with an `o`."""
    first = row[0].replace("o", ".")
    last = row[-1].replace("o", ".")
    return first + row[1:-1] + last
