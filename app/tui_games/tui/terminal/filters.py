"""Line filters that keep every screen readable on a terminal with few glyphs or colours."""

import os
import sys
from functools import lru_cache

from rich.color import Color as RichColor
from rich.color import ColorSystem
from rich.segment import Segment
from rich.style import Style
from textual.color import Color
from textual.filter import LineFilter

from tui_games.tui.terminal.glyphs import plain_glyphs

_BRIGHT = _GREY = 8
"""The number of the first bright colour, which is a dark grey."""


def terminal_filters(*, headless: bool) -> list[LineFilter]:
    """Return the filters that this terminal needs. Most need none."""
    encoding = "utf-8"
    if sys.__stderr__ and not headless and sys.platform != "win32":
        encoding = sys.__stderr__.encoding
    if os.environ.get("TERM", "").startswith("linux"):
        return [EightBackgrounds(), PlainGlyphs(encoding)]
    return [] if "utf" in encoding.lower() else [PlainGlyphs(encoding)]


def has_row_gaps(*, headless: bool) -> bool:
    """At its default line spacing, macOS Terminal leaves a gap between rows of blocks."""
    return not headless and os.environ.get("TERM_PROGRAM") == "Apple_Terminal"


class PlainGlyphs(LineFilter):
    def __init__(self, encoding: str) -> None:
        super().__init__()
        self._glyphs = plain_glyphs(encoding)

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(text.translate(self._glyphs), style) for text, style, _ in segments]


class EightBackgrounds(LineFilter):
    """The Linux console has sixteen colours for text, but only the first eight behind it."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [_on_the_console(text, style or Style()) for text, style, _ in segments]


@lru_cache(maxsize=2048)
def _on_the_console(text: str, style: Style) -> Segment:
    """Dim a bright background, and keep the text in front of it readable."""
    front, back = (
        colour and colour.downgrade(ColorSystem.STANDARD).number
        for colour in (style.color, style.bgcolor)
    )
    if style.reverse and front is not None and back is not None:
        front, back, style = back, front, style + Style(reverse=False)
    if back is None:
        return Segment(text, style)
    if back == _GREY and text.isspace():
        text, front = "█" * len(text), _GREY
    back %= _BRIGHT
    if front == back:
        front = 0 if back else _GREY
    colours = (None if each is None else RichColor.from_ansi(each) for each in (front, back))
    return Segment(text, style + Style.from_color(*colours))
