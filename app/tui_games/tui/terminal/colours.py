"""Line filters that choose the colours for a terminal which has only 256 or 16 of them."""

from functools import lru_cache

from rich.color import Color as RichColor
from rich.color import ColorSystem, ColorType
from rich.segment import Segment
from rich.style import Style
from textual.color import Color
from textual.filter import LineFilter

from tui_games.tui.look import Depth, contrast, legible_on, nearest_of_256

_WHITE = 7
_BRIGHT = 8
"""What is added to the number of one of the first eight colours to make it bright."""
_GREY = 8
_READABLE = 3
"""The least contrast of text with what is behind it."""


def colour_filters(depth: Depth) -> list[LineFilter]:
    if depth is Depth.INDEXED:
        return [NearestOf256()]
    if depth is Depth.SIXTEEN:
        return [ReadableIn16()]
    return []


class NearestOf256(LineFilter):
    """Round the stylesheets' colours as the boards round theirs."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(text, style and _in_256(style)) for text, style, _ in segments]


class ReadableIn16(LineFilter):
    """Keep text readable once its colour, and the one behind it, are rounded to sixteen."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(text, style and _in_16(style)) for text, style, _ in segments]


@lru_cache(maxsize=2048)
def _in_256(style: Style) -> Style:
    return style + Style.from_color(_rounded(style.color), _rounded(style.bgcolor))


def _rounded(colour: RichColor | None) -> RichColor | None:
    if colour is None or colour.triplet is None:
        return colour
    return RichColor.parse(nearest_of_256(colour.triplet.hex))


@lru_cache(maxsize=2048)
def _in_16(style: Style) -> Style:
    front = _number_of_16(style.color)
    back = _number_of_16(style.bgcolor)
    if style.color is None or front is None:
        return style
    is_rounded = style.color.type is not ColorType.STANDARD
    if is_rounded and back is not None and style.color != style.bgcolor:
        front = _readable(front, back)
    style += Style.from_color(RichColor.from_ansi(front))
    if front < _WHITE:
        # Many terminals take bold to mean bright, which turns black to grey.
        style += Style(bold=False)
    return style


def _number_of_16(colour: RichColor | None) -> int | None:
    return None if colour is None else colour.downgrade(ColorSystem.STANDARD).number


def _readable(front: int, back: int) -> int:
    """Return `front` if it can be read on `back`, or else the most similar colour that can."""
    behind = f"color({back})"
    twin = (front + _BRIGHT) % Depth.SIXTEEN
    for number in (front, twin, _GREY):
        if contrast(f"color({number})", behind) >= _READABLE:
            return number
    return _number_of_16(RichColor.parse(legible_on(behind))) or 0
