"""A grid of characters to paint a board on, and pictures to paint on it."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from rich.segment import Segment
from rich.style import Style
from textual.strip import Strip


class CellStyle(NamedTuple):
    """A style that is quick to compare. A colour left as None is the widget's own."""

    colour: str | None = None
    background: str | None = None
    bold: bool = False
    reverse: bool = False


PLAIN = CellStyle()
_QUADRANTS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"

Sprite = tuple[tuple[str, list[CellStyle]], ...]
"""Rows, each a text and the style of each of its characters."""


def text_sprite(lines: Sequence[str], style: CellStyle) -> Sprite:
    return tuple((line, [style] * len(line)) for line in lines)


def read_sheet(sheet: str) -> dict[str, tuple[str, ...]]:
    """Read pictures that stand side by side, each under its name."""
    bands = (map(str.split, band.splitlines()) for band in sheet.strip().split("\n\n"))
    return {name: tuple(rows) for band in bands for name, *rows in zip(*band, strict=True)}


def in_quadrants(rows: Sequence[str]) -> tuple[str, ...]:
    """Turn rows of dots, where `.` is blank, into block characters of four dots each."""

    def block(dots: str) -> str:
        return _QUADRANTS[sum(1 << bit for bit, dot in enumerate(dots) if dot != ".")]

    return tuple(
        "".join(block(upper[x : x + 2] + lower[x : x + 2]) for x in range(0, len(upper), 2))
        for upper, lower in zip(rows[::2], rows[1::2], strict=True)
    )


def block_sprite(lines: Sequence[str], style: CellStyle) -> Sprite:
    """Draw full blocks as coloured spaces, since many fonts leave a seam round the glyph."""
    solid = CellStyle(background=style.colour)
    return tuple(
        (line.replace("█", " "), [solid if char == "█" else style for char in line])
        for line in lines
    )


def dot_sprite(dots: Sequence[Sequence[str]], ground: str) -> Sprite:
    """Turn rows of colours into block characters, each with 2×2 dots in at most two colours."""
    rows = []
    for upper, lower in zip(dots[::2], dots[1::2], strict=True):
        text = ""
        styles = []
        style = PLAIN
        for x in range(0, len(upper), 2):
            four = (*upper[x : x + 2], *lower[x : x + 2])
            style = _style_of_dots(four, ground, style)
            bits = sum(1 << bit for bit, dot in enumerate(four) if dot != style.background)
            text += _QUADRANTS[bits]
            styles.append(style)
        rows.append((text, styles))
    return tuple(rows)


def _style_of_dots(four: Sequence[str], ground: str, before: CellStyle) -> CellStyle:
    """Choose which of a character's colours goes behind.

    A terminal fills any gap between its rows with that colour, so the ground is best. Failing that
    the style before is kept, since each costs an escape sequence. One colour alone is always
    behind a space, since many fonts leave a seam round a full block.
    """
    if ground in four:
        behind = ground
    elif before.background in four:
        behind = str(before.background)
    else:
        behind = four[-1]
    in_front = [dot for dot in four if dot != behind]
    return CellStyle(in_front[0] if in_front else before.colour, behind)


class Canvas:
    """Whatever is painted outside it is clipped."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.text = [" " * width] * height
        self.styles = [[PLAIN] * width for _ in range(height)]

    def draw(self, x: int, y: int, sprite: Sprite) -> None:
        for row, (text, styles) in enumerate(sprite, y):
            start, end = x, x + len(text)
            if start < 0 or end > self.width:
                start, end = max(start, 0), min(end, self.width)
                text, styles = text[start - x : end - x], styles[start - x : end - x]
            if start < end and 0 <= row < self.height:
                old = self.text[row]
                self.text[row] = old[:start] + text + old[end:]
                self.styles[row][start:end] = styles

    def write(self, x: int, y: int, text: str, style: CellStyle = PLAIN) -> None:
        self.draw(x, y, text_sprite([text], style))

    def as_sprite(self) -> Sprite:
        return tuple(zip(self.text, self.styles, strict=True))

    def changed_width(self, other: "Canvas", y: int) -> int:
        """Return how much of row `y`, counted from the left, covers all that differs."""
        text, styles = self.text[y], self.styles[y]
        other_text, other_styles = other.text[y], other.styles[y]
        if text == other_text and styles == other_styles:
            return 0
        x = self.width - 1
        while text[x] == other_text[x] and styles[x] == other_styles[x]:
            x -= 1
        return x + 1

    def strip(self, y: int, base: Style) -> Strip:
        """Return a row with each run of one style as one segment: far fewer bytes to send."""
        text, segments, start = self.text[y], [], 0
        for style, run in groupby(self.styles[y]):
            end = start + len(list(run))
            piece = text[start:end]
            segments.append(Segment(piece, _rich_style(style, base, piece.isspace())))
            start = end
        return Strip(segments, self.width)


@lru_cache(maxsize=2048)
def _rich_style(style: CellStyle, base: Style, blank: bool) -> Style:
    background = style.background or base.bgcolor
    if blank and not style.reverse:
        return Style(bgcolor=background)
    colour = style.colour or base.color
    return Style(color=colour, bgcolor=background, bold=style.bold, reverse=style.reverse)
