"""The theme as this terminal can show it, and the arithmetic of colours."""

from bisect import bisect_left
from dataclasses import dataclass
from enum import IntEnum
from functools import cache, lru_cache
from math import dist

from rich.color import Color, blend_rgb
from rich.color_triplet import ColorTriplet
from textual.color import Color as TextualColor
from textual.color import Lab, rgb_to_lab
from textual.theme import Theme

BLACK = "#000000"
WHITE = "#ffffff"
_SIXTEEN_IN_XTERM = """
    #000000 #cd0000 #00cd00 #cdcd00 #0000ee #cd00cd #00cdcd #e5e5e5
    #7f7f7f #ff0000 #00ff00 #ffff00 #5c5cff #ff00ff #00ffff #ffffff"""
"""Each terminal has its own first sixteen colours. Most are nearer to xterm's than to Rich's."""
_BLEND_STEPS = 100


class Depth(IntEnum):
    """How many colours can be shown."""

    NONE = 0
    SIXTEEN = 16
    INDEXED = 256
    TRUE = 2**24


def terminal_depth(colour_system: str | None) -> Depth:
    """Return the depth of a terminal that has colour, given Rich's name for its colours."""
    if colour_system == "truecolor":
        return Depth.TRUE
    if colour_system == "256":
        return Depth.INDEXED
    return Depth.SIXTEEN


def depth_of(theme: Theme, terminal: Depth) -> Depth:
    """Return how many colours a theme can show in a terminal.

    Textual's ANSI themes use only sixteen colours, even in a terminal that has more.
    """
    if theme.ansi:
        return min(terminal, Depth.SIXTEEN)
    return terminal


@dataclass(frozen=True, eq=False)
class Look:
    """All that a board needs to choose its colours. It can be a key of a cache of sprites."""

    theme: Theme
    depth: Depth
    blocks: bool = True
    """True if the terminal can draw half blocks."""
    row_gaps: bool = False
    """True if block characters fall short of the rows above and below."""

    @property
    def plain(self) -> bool:
        """True if the boards must be drawn with characters alone, without colour."""
        return self.depth is Depth.NONE or self.theme.variables.get("boards") == "plain"

    @property
    def pixels(self) -> bool:
        """True if pictures can be drawn in coloured block characters."""
        return self.blocks and not self.plain

    @property
    def background(self) -> str:
        if self.theme.background:
            return self.theme.background
        return "#121212" if self.theme.dark else "#efefef"  # Textual's own defaults.

    def colour(self, variable: str, default: str | None) -> str:
        """Return the colour in a theme variable, or else `default`, or else the primary colour.

        The fallbacks are needed because Textual's own themes do not set our variables.
        """
        if variable in self.theme.variables:
            return self.theme.variables[variable]
        if default:
            return default
        return self.theme.primary

    def fit(self, colour: str) -> str:
        """Return the colour as this terminal will show it."""
        if self.depth is Depth.INDEXED:
            return nearest_of_256(colour)
        return colour

    def standing_out(self, start: str, toward: str, against: str, ratio: float) -> str:
        """Return a shade of `start` whose contrast with `against` is at least `ratio`.

        Blend `start` toward the colour `toward`, only as far as is needed. If even `toward` has too
        little contrast, go on blending toward white in a dark theme, or black in a light theme.
        """
        beyond = WHITE if self.theme.dark else BLACK

        def colour_at(step: int) -> str:
            """Step 0 is `start`, step `_BLEND_STEPS` is `toward`, and later steps near `beyond`."""
            progress = step / _BLEND_STEPS
            if progress < 1:
                return self.fit(blend(start, toward, progress))
            return self.fit(blend(toward, beyond, progress - 1))

        def stands_out(step: int) -> bool:
            return contrast(colour_at(step), against) >= ratio

        # A binary search for the first step that stands out. If no step in the range does,
        # `bisect_left` returns the range's length, which is `last_step`.
        last_step = 2 * _BLEND_STEPS - 1  # The colour here is almost `beyond`.
        chosen_step = bisect_left(range(last_step), True, key=stands_out)
        return colour_at(chosen_step)


def rgb(colour: str) -> ColorTriplet:
    """Return the red, green and blue that a terminal shows for a colour."""
    parsed = Color.parse(colour)
    if parsed.number is not None and parsed.number < Depth.SIXTEEN:
        parsed = Color.parse(_SIXTEEN_IN_XTERM.split()[parsed.number])
    return parsed.get_truecolor()


def blend(start: str, end: str, amount: float) -> str:
    """Return the colour that lies `amount`, from 0 to 1, of the way from `start` to `end`."""
    return blend_rgb(rgb(start), rgb(end), amount).hex


def contrast(one: str, other: str) -> float:
    """Return two colours' contrast as WCAG defines it: from 1, to 21 for black and white."""
    darker, lighter = sorted([luminance(one), luminance(other)])
    return (lighter + 0.05) / (darker + 0.05)


@lru_cache(maxsize=1024)
def luminance(colour: str) -> float:
    """Return how bright a colour looks, from 0 for black to 1 for white. The formula is WCAG's."""
    red, green, blue = rgb(colour).normalized
    return 0.2126 * _linear(red) + 0.7152 * _linear(green) + 0.0722 * _linear(blue)


def _linear(channel: float) -> float:
    """Turn an sRGB value, from 0 to 1, into an amount of light, by the standard's formula."""
    if channel <= 0.04045:
        return channel / 12.92
    return float(((channel + 0.055) / 1.055) ** 2.4)


def legible_on(background: str) -> str:
    """Return black or white, whichever has more contrast with `background`.

    The contrast of the better one is always at least 4.5 to 1.
    """
    if contrast(BLACK, background) >= contrast(WHITE, background):
        return BLACK
    return WHITE


@lru_cache(maxsize=1024)
def nearest_of_256(colour: str) -> str:
    """Return the colour among a terminal's 256 that looks most like `colour`.

    Rich's own rounding would turn white to lilac, and cream to lemon.
    """
    wanted = _lab(colour)
    fixed = _fixed_colours()
    return min(fixed, key=lambda name: dist(fixed[name], wanted))


@cache
def _fixed_colours() -> dict[str, Lab]:
    """Return colours 16 to 255, which are the same in every terminal, with their Lab values."""
    names = (f"color({number})" for number in range(Depth.SIXTEEN, Depth.INDEXED))
    return {name: _lab(name) for name in names}


def _lab(colour: str) -> Lab:
    """Return a colour's place in CIELAB space, where colours that look alike are close."""
    red, green, blue = rgb(colour)
    return rgb_to_lab(TextualColor(red, green, blue))
