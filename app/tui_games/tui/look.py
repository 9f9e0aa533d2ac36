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

BLACK, WHITE = "#000000", "#ffffff"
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
    """`colour_system` is Rich's name for what the terminal has, or None for no colour."""
    if colour_system is None:
        return Depth.NONE
    return {"truecolor": Depth.TRUE, "256": Depth.INDEXED}.get(colour_system, Depth.SIXTEEN)


def depth_of(theme: Theme, terminal: Depth) -> Depth:
    """Some of Textual's themes use only the terminal's own sixteen colours."""
    return min(terminal, Depth.SIXTEEN) if theme.ansi else terminal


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
        """True if glyphs alone must carry the picture."""
        return self.depth is Depth.NONE or self.theme.variables.get("boards") == "plain"

    @property
    def pixels(self) -> bool:
        """True if pictures can be drawn in coloured block characters."""
        return self.blocks and not self.plain

    @property
    def background(self) -> str:
        return self.theme.background or ("#121212" if self.theme.dark else "#efefef")

    def colour(self, variable: str, default: str | None) -> str:
        """Return a theme variable that only our own themes set, or else one of its main colours."""
        return self.theme.variables.get(variable) or default or self.theme.primary

    def fit(self, colour: str) -> str:
        """Return the colour as this terminal will show it."""
        return nearest_of_256(colour) if self.depth is Depth.INDEXED else colour

    def standing_out(self, start: str, toward: str, against: str, ratio: float) -> str:
        """Blend `start` toward `toward` until its contrast with `against` reaches `ratio`.

        If `toward` is not enough, go on to white or, in a light theme, to black.
        """
        beyond = WHITE if self.theme.dark else BLACK

        def at(step: int) -> str:
            leg, amount = divmod(step / _BLEND_STEPS, 1)
            return self.fit(blend(toward, beyond, amount) if leg else blend(start, toward, amount))

        steps = range(2 * _BLEND_STEPS - 1)
        return at(bisect_left(steps, True, key=lambda step: contrast(at(step), against) >= ratio))


def rgb(colour: str) -> ColorTriplet:
    """Return the red, green and blue that a terminal shows for a colour."""
    parsed = Color.parse(colour)
    if parsed.number is not None and parsed.number < Depth.SIXTEEN:
        parsed = Color.parse(_SIXTEEN_IN_XTERM.split()[parsed.number])
    return parsed.get_truecolor()


def blend(start: str, end: str, amount: float) -> str:
    return blend_rgb(rgb(start), rgb(end), amount).hex


def contrast(one: str, other: str) -> float:
    """The ratio of two colours' luminances, as WCAG defines it."""
    low, high = sorted((luminance(one), luminance(other)))
    return (high + 0.05) / (low + 0.05)


@lru_cache(maxsize=1024)
def luminance(colour: str) -> float:
    red, green, blue = (
        part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4
        for part in rgb(colour).normalized
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def legible_on(background: str) -> str:
    """Return black or white, whichever stands out more. That is always at least 4.5 to 1."""
    return max(BLACK, WHITE, key=lambda colour: contrast(colour, background))


def difference(one: str, other: str) -> float:
    """How unlike two colours look, as CIE76 defines it. About 2 can just be noticed."""
    return dist(_lab(one), _lab(other))


@lru_cache(maxsize=1024)
def nearest_of_256(colour: str) -> str:
    """Return the one that looks most like `colour`. Rich would turn white lilac and cream lemon."""
    wanted = _lab(colour)
    fixed = _fixed_colours()
    return min(fixed, key=lambda name: dist(fixed[name], wanted))


@cache
def _fixed_colours() -> dict[str, Lab]:
    """Return those of the 256 colours that are the same in every terminal."""
    names = (f"color({number})" for number in range(Depth.SIXTEEN, Depth.INDEXED))
    return {name: _lab(name) for name in names}


def _lab(colour: str) -> Lab:
    return rgb_to_lab(TextualColor(*rgb(colour)))
