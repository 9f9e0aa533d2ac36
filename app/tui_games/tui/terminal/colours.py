"""Line filters that choose the colours for a terminal which has only 256 or 16 of them.

Textual passes each line of the screen through its filters just before drawing it. Here, `front` is
the colour of some text, and `back` is the colour behind that text.
"""

from collections.abc import Callable
from functools import lru_cache

from rich.color import Color as RichColor
from rich.color import ColorSystem, ColorType
from rich.segment import Segment
from rich.style import Style
from textual.color import Color
from textual.filter import LineFilter

from tui_games.tui.look import Depth, contrast, legible_on, nearest_of_256

# The sixteen colours are numbered from 0 to 15.
_BLACK = 0
_WHITE = 7
_GREY = 8
_BRIGHT = 8
"""What is added to the number of one of the first eight colours to make it bright."""
_READABLE = 3
"""The least contrast of text with what is behind it."""


def colour_filters(depth: Depth) -> list[LineFilter]:
    if depth is Depth.INDEXED:
        return [NearestOf256()]
    if depth is Depth.SIXTEEN:
        return [ReadableIn16()]
    return []


class NearestOf256(LineFilter):
    """Round each colour to the nearest of 256, in the same way as the boards do."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return _restyled(segments, _in_256)


class ReadableIn16(LineFilter):
    """Keep text readable once its colour, and the one behind it, are rounded to sixteen."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return _restyled(segments, _in_16)


def _restyled(segments: list[Segment], convert: Callable[[Style], Style]) -> list[Segment]:
    """Return the segments with `convert` applied to the style of each that has one."""
    converted = []
    for text, style, _control in segments:
        if style:
            converted.append(Segment(text, convert(style)))
        else:
            converted.append(Segment(text, style))
    return converted


@lru_cache(maxsize=2048)
def _in_256(style: Style) -> Style:
    front = _rounded(style.color)
    back = _rounded(style.bgcolor)
    return style + Style.from_color(front, back)


def _rounded(colour: RichColor | None) -> RichColor | None:
    """Return the nearest of the 256 colours. A colour with no RGB value is left as it is."""
    if colour is None or colour.triplet is None:
        return colour
    return RichColor.parse(nearest_of_256(colour.triplet.hex))


@lru_cache(maxsize=2048)
def _in_16(style: Style) -> Style:
    """Return `style` with its text colour changed to a readable one of the sixteen colours."""
    front = number_of_16(style.color)
    back = number_of_16(style.bgcolor)
    if style.color is None or front is None:
        return style
    # Fix only what rounding may have spoiled. So leave a colour that was one of the sixteen
    # already, and leave text that was given the colour of its background on purpose.
    was_rounded = style.color.type is not ColorType.STANDARD
    is_meant_to_show = style.color != style.bgcolor
    if was_rounded and is_meant_to_show and back is not None:
        front = _readable(front, back)
    style += Style.from_color(RichColor.from_ansi(front))
    if front < _WHITE:  # These are the dim colours, apart from white.
        # Many terminals draw bold text in the bright form of its colour, which would undo the
        # choice above. For example, black would turn grey.
        style += Style(bold=False)
    return style


def number_of_16(colour: RichColor | None) -> int | None:
    """Return the number of the nearest of the sixteen colours, or None for the default colour."""
    if colour is None:
        return None
    return colour.downgrade(ColorSystem.STANDARD).number


def _readable(front: int, back: int) -> int:
    """Return the number of a colour that can be read on `back`, preferably `front` itself.

    Failing that, try the bright or dim form of `front`, then grey, and lastly black or white.
    """
    behind = f"color({back})"
    is_dim = front < _BRIGHT
    other_form = front + _BRIGHT if is_dim else front - _BRIGHT
    for number in (front, other_form, _GREY):
        if contrast(f"color({number})", behind) >= _READABLE:
            return number
    black_or_white = number_of_16(RichColor.parse(legible_on(behind)))
    return _BLACK if black_or_white is None else black_or_white
