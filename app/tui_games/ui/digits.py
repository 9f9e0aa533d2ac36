"""Numbers three rows high, in the glyphs of Textual's `Digits` widget."""

from textual.renderables.digits import DIGITS, DIGITS3X3_BOLD

LARGE_DIGIT = 3
"""The width and height of one."""


def large_digits(number: int) -> tuple[str, ...]:
    starts = [DIGITS.index(digit) * LARGE_DIGIT for digit in str(number)]
    return tuple(
        "".join(DIGITS3X3_BOLD[start + row].ljust(LARGE_DIGIT) for start in starts)
        for row in range(LARGE_DIGIT)
    )
