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
"""The block characters of 2×2 dots. A character's index has one bit for each dot that it fills:
1 for the top left, 2 for the top right, 4 for the bottom left and 8 for the bottom right."""

Sprite = tuple[tuple[str, list[CellStyle]], ...]
"""Rows, each a text and the style of each of its characters."""


def text_sprite(lines: Sequence[str], style: CellStyle) -> Sprite:
    return tuple((line, [style] * len(line)) for line in lines)


def read_sheet(sheet: str) -> dict[str, tuple[str, ...]]:
    """Return the rows of each picture on a sheet, by its name.

    A sheet has bands with a blank line between them. In a band, pictures stand side by side with
    spaces between them, each under its name.
    """
    pictures = {}
    for band in sheet.strip().split("\n\n"):
        lines = [line.split() for line in band.splitlines()]
        for name, *rows in zip(*lines, strict=True):  # Each column is a name and its picture.
            pictures[name] = tuple(rows)
    return pictures


def in_quadrants(rows: Sequence[str]) -> tuple[str, ...]:
    """Turn rows of dots, where `.` is blank, into block characters of 2×2 dots each."""
    lines = []
    for y in range(0, len(rows), 2):
        upper = rows[y]
        lower = rows[y + 1]
        line = ""
        for x in range(0, len(upper), 2):
            four_dots = upper[x : x + 2] + lower[x : x + 2]
            line += _quadrant(four_dots, blank=".")
        lines.append(line)
    return tuple(lines)


def _quadrant(four_dots: Sequence[str], blank: str | None) -> str:
    """Return the block character that fills those of 2×2 dots which are not `blank`."""
    index = 0
    for bit, dot in enumerate(four_dots):
        if dot != blank:
            index += 1 << bit
    return _QUADRANTS[index]


def block_sprite(lines: Sequence[str], style: CellStyle) -> Sprite:
    """Make a sprite of block characters.

    Full blocks become coloured spaces, since many fonts leave a seam round the glyph.
    """
    solid = CellStyle(background=style.colour)
    rows = []
    for line in lines:
        styles = [solid if character == "█" else style for character in line]
        rows.append((line.replace("█", " "), styles))
    return tuple(rows)


def dot_sprite(dots: Sequence[Sequence[str]], ground: str) -> Sprite:
    """Turn rows of colours into block characters, each with 2×2 dots in at most two colours.

    `ground` is the colour that the picture stands on.
    """
    rows = []
    for y in range(0, len(dots), 2):
        upper = dots[y]
        lower = dots[y + 1]
        text = ""
        styles = []
        style = PLAIN
        for x in range(0, len(upper), 2):
            four_dots = (*upper[x : x + 2], *lower[x : x + 2])
            style = _style_of_dots(four_dots, ground, style)
            text += _quadrant(four_dots, blank=style.background)
            styles.append(style)
        rows.append((text, styles))
    return tuple(rows)


def _style_of_dots(four_dots: Sequence[str], ground: str, previous: CellStyle) -> CellStyle:
    """Return the style for 2×2 coloured dots: one of their colours behind, and one in front.

    A terminal fills any gap between its rows with the colour behind, so the ground is best there.
    Next best is that of the `previous` character, since each change costs an escape sequence.
    """
    if ground in four_dots:
        behind = ground
    elif previous.background is not None and previous.background in four_dots:
        behind = previous.background
    else:
        behind = four_dots[-1]
    for dot in four_dots:
        if dot != behind:
            return CellStyle(dot, behind)
    return CellStyle(previous.colour, behind)  # Dots of one colour are a space, with none in front.


class Canvas:
    """Rows of characters, each with a style. Whatever is painted outside it is clipped."""

    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.height = height
        self.text = [" " * width] * height
        self.styles = [[PLAIN] * width for _ in range(height)]

    def draw(self, x: int, y: int, sprite: Sprite) -> None:
        """Paint a sprite with its top left corner at `x` and `y`."""
        for row, (text, styles) in enumerate(sprite, start=y):
            start = x
            end = x + len(text)
            if start < 0 or end > self.width:  # Keep only the part that is on the canvas.
                start = max(start, 0)
                end = min(end, self.width)
                visible = slice(start - x, end - x)
                text = text[visible]
                styles = styles[visible]
            if start < end and 0 <= row < self.height:
                line = self.text[row]
                self.text[row] = line[:start] + text + line[end:]
                self.styles[row][start:end] = styles

    def write(self, x: int, y: int, text: str, style: CellStyle = PLAIN) -> None:
        self.draw(x, y, text_sprite([text], style))

    def as_sprite(self) -> Sprite:
        return tuple(zip(self.text, self.styles, strict=True))

    def changed_width(self, other: "Canvas", y: int) -> int:
        """Return how much of row `y`, counted from the left, covers all that differs."""
        text = self.text[y]
        styles = self.styles[y]
        other_text = other.text[y]
        other_styles = other.styles[y]
        if text == other_text and styles == other_styles:
            return 0
        x = self.width - 1
        while text[x] == other_text[x] and styles[x] == other_styles[x]:
            x -= 1
        return x + 1

    def strip(self, y: int, base: Style) -> Strip:
        """Return row `y` as Textual needs it. `base` has the widget's own colours.

        Each run of one style becomes one segment, which means far fewer bytes to send.
        """
        line = self.text[y]
        segments = []
        start = 0
        for style, run in groupby(self.styles[y]):
            end = start + len(list(run))
            text = line[start:end]
            segments.append(Segment(text, _rich_style(style, base, text.isspace())))
            start = end
        return Strip(segments, self.width)


@lru_cache(maxsize=2048)
def _rich_style(style: CellStyle, base: Style, is_blank: bool) -> Style:
    """Return a cell's style as Rich's, with the colours of `base` for any that it lacks."""
    background = style.background if style.background else base.bgcolor
    if is_blank and not style.reverse:  # Spaces show only their background, so send no more.
        return Style(bgcolor=background)
    colour = style.colour if style.colour else base.color
    return Style(color=colour, bgcolor=background, bold=style.bold, reverse=style.reverse)
