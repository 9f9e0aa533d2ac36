"""Line filters that keep every screen readable on a terminal with few glyphs or colours."""

import os
import sys
from functools import lru_cache

from rich.color import Color as RichColor
from rich.segment import Segment
from rich.style import Style
from textual.color import Color
from textual.filter import LineFilter

from tui_games.tui.terminal.colours import number_of_16
from tui_games.tui.terminal.glyphs import plain_glyphs

# The sixteen colours are numbered from 0 to 15. The first eight are dim, and the rest bright.
_BLACK = 0
_GREY = 8
_DIM_COLOURS = 8


def terminal_filters(*, headless: bool) -> list[LineFilter]:
    """Return the filters that this terminal needs. Most terminals need none.

    `headless` is True if the app is running without a terminal, as it does in tests.
    """
    encoding = "utf-8"
    if sys.__stderr__ and not headless and sys.platform != "win32":
        encoding = sys.__stderr__.encoding  # Textual draws on standard error, except on Windows.
    is_linux_console = os.environ.get("TERM", "").startswith("linux")
    if is_linux_console:
        return [EightBackgrounds(), PlainGlyphs(encoding)]
    if "utf" not in encoding.lower():
        return [PlainGlyphs(encoding)]
    return []


def has_row_gaps(*, headless: bool) -> bool:
    """True in macOS Terminal, whose default line spacing leaves gaps between rows of blocks."""
    return not headless and os.environ.get("TERM_PROGRAM") == "Apple_Terminal"


class PlainGlyphs(LineFilter):
    """Replace the characters that the terminal cannot show with plain ones."""

    def __init__(self, encoding: str) -> None:
        super().__init__()
        self._glyphs = plain_glyphs(encoding)

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(text.translate(self._glyphs), style) for text, style, _ in segments]


class EightBackgrounds(LineFilter):
    """The Linux console has sixteen colours for text, but only the first eight behind it."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [_on_the_console(text, style) for text, style, _ in segments]


@lru_cache(maxsize=2048)
def _on_the_console(text: str, style: Style | None) -> Segment:
    """Return a segment whose background is one of the eight dim colours, with readable text.

    `front` and `back` are the numbers of the text's colour and of its background. None stands for
    the terminal's default colour.
    """
    if style is None:
        style = Style()
    front = number_of_16(style.color)
    back = number_of_16(style.bgcolor)
    if style.reverse and front is not None and back is not None:
        # Swap the colours here, so that `back` is the one that will really be behind.
        front = number_of_16(style.bgcolor)
        back = number_of_16(style.color)
        style += Style(reverse=False)
    if back is None:
        return Segment(text, style)
    if back == _GREY and text.isspace():
        # A grey background would be dimmed to black, so fill the area with grey blocks instead.
        text = "█" * len(text)
        front = _GREY
    back %= _DIM_COLOURS  # A bright colour becomes its dim form.
    if front == back:  # The text would be invisible.
        front = _GREY if back == _BLACK else _BLACK
    text_colour = None if front is None else RichColor.from_ansi(front)
    return Segment(text, style + Style.from_color(text_colour, RichColor.from_ansi(back)))
