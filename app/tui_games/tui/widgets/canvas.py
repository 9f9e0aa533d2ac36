"""A grid of characters to paint a board on, and small pictures (sprites) to paint on the grid.

Some pictures are drawn in "dots". A dot is a quarter of a character, so one block character such as
▚ shows 2×2 dots.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from rich.segment import Segment
from rich.style import Style
from textual.strip import Strip


class CellStyle(NamedTuple):
    """The style of one character, which is quicker to compare than a style of Rich's.

    If a colour is None, the widget's own colour is used.
    """

    colour: str | None = None
    background: str | None = None
    bold: bool = False
    reverse: bool = False


PLAIN = CellStyle()
_QUADRANTS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"
"""The block characters of 2×2 dots. A character's index has one bit for each dot that it fills:
1 for the top left, 2 for the top right, 4 for the bottom left and 8 for the bottom right."""

Sprite = tuple[tuple[str, list[CellStyle]], ...]
"""A picture, as a tuple of rows. Each row is its text, and a style for each of its characters."""


def text_sprite(lines: Sequence[str], style: CellStyle) -> Sprite:
    return tuple((line, [style] * len(line)) for line in lines)


def read_sheet(sheet: str) -> dict[str, tuple[str, ...]]:
    """Read a text that holds several named pictures, and return each picture's rows by its name.

    The text is divided into bands by blank lines. In a band, pictures stand side by side with
    spaces between them. The band's first line has the name of each picture.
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
    """Return the block character for 2×2 dots, filling each dot that is not equal to `blank`.

    The dots are in the order top left, top right, bottom left, bottom right.
    """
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

    `dots` has the colour of each dot. `ground` is the colour of the picture's background.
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
            style = _style_of_dots(four_dots, ground, previous=style)
            text += _quadrant(four_dots, blank=style.background)
            styles.append(style)
        rows.append((text, styles))
    return tuple(rows)


def _style_of_dots(four_dots: Sequence[str], ground: str, previous: CellStyle) -> CellStyle:
    """Choose the background colour and the text colour of the character for 2×2 coloured dots.

    Any colour among the dots could be the background. The picture's own background, `ground`, is
    best, because a terminal fills any gap between its rows with the background colour. Next best is
    the background of the `previous` character, because each change of colour sends more bytes.
    """
    if ground in four_dots:
        behind = ground
    elif previous.background is not None and previous.background in four_dots:
        behind = previous.background
    else:
        behind = four_dots[-1]  # Any of the dots would do.
    # A character has only two colours, so the first dot of another colour gives the text's colour.
    for dot in four_dots:
        if dot != behind:
            return CellStyle(colour=dot, background=behind)
    # All four dots are background, so the character is a space. Its text colour need not change.
    return CellStyle(colour=previous.colour, background=behind)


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
        """Return how many columns of row `y` to redraw, from the left, to cover every difference.

        The row is compared with the same row of `other`. The result is 0 if they are the same.
        """
        text = self.text[y]
        styles = self.styles[y]
        other_text = other.text[y]
        other_styles = other.styles[y]
        if text == other_text and styles == other_styles:
            return 0
        x = self.width - 1  # Search from the right for the last column that differs.
        while text[x] == other_text[x] and styles[x] == other_styles[x]:
            x -= 1
        return x + 1

    def strip(self, y: int, base: Style) -> Strip:
        """Return row `y` as a `Strip`, for Textual to draw. `base` has the widget's own colours.

        Neighbouring characters of the same style share a segment, so far fewer bytes are sent.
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
    """Convert a `CellStyle` to a Rich style, taking any colour that it lacks from `base`."""
    background = style.background if style.background else base.bgcolor
    if is_blank and not style.reverse:  # Spaces need no style but their background colour.
        return Style(bgcolor=background)
    colour = style.colour if style.colour else base.color
    return Style(color=colour, bgcolor=background, bold=style.bold, reverse=style.reverse)
