"""A grid of characters to paint a board on."""

from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from rich.segment import Segment
from rich.style import Style
from textual.strip import Strip


class Ink(NamedTuple):
    """A style that is quick to compare. A colour left as None is the widget's own."""

    colour: str | None = None
    background: str | None = None
    bold: bool = False
    reverse: bool = False


PLAIN = Ink()


class Surface:
    """Whatever is painted outside it is clipped."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.chars = [[" "] * width for _ in range(height)]
        self.inks = [[PLAIN] * width for _ in range(height)]

    def write(self, x: int, y: int, text: str, ink: Ink = PLAIN) -> None:
        start, end = max(x, 0), min(x + len(text), self.width)
        if start < end and 0 <= y < self.height:
            self.chars[y][start:end] = text[start - x : end - x]
            self.inks[y][start:end] = [ink] * (end - start)

    def fill(self, x: int, y: int, width: int, height: int, ink: Ink, char: str = " ") -> None:
        for row in range(y, y + height):
            self.write(x, row, char * width, ink)

    def changed_width(self, other: "Surface", y: int) -> int:
        """Return how much of row `y`, counted from the left, covers all that differs."""
        chars, inks = self.chars[y], self.inks[y]
        other_chars, other_inks = other.chars[y], other.inks[y]
        if chars == other_chars and inks == other_inks:
            return 0
        x = self.width - 1
        while chars[x] == other_chars[x] and inks[x] == other_inks[x]:
            x -= 1
        return x + 1

    def strip(self, y: int, base: Style) -> Strip:
        """Return a row with each run of one ink as one segment: far fewer bytes to send."""
        text = "".join(self.chars[y])
        segments = []
        start = 0
        for ink, run in groupby(self.inks[y]):
            end = start + len(list(run))
            piece = text[start:end]
            segments.append(Segment(piece, _style(ink, base, piece.isspace())))
            start = end
        return Strip(segments, self.width)


@lru_cache(maxsize=1024)
def _style(ink: Ink, base: Style, blank: bool) -> Style:
    background = ink.background or base.bgcolor
    if blank and not ink.reverse:
        return Style(bgcolor=background)
    colour = ink.colour or base.color
    return Style(color=colour, bgcolor=background, bold=ink.bold, reverse=ink.reverse)
