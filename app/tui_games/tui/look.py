"""The theme as this terminal can show it, and the arithmetic of colours."""

from bisect import bisect_left
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache

from rich.color import Color, blend_rgb
from textual.theme import Theme

BLACK, WHITE = "#000000", "#ffffff"
_CUBE_LEVELS = (0, 95, 135, 175, 215, 255)
_BLEND_STEPS = 100


class Depth(IntEnum):
    """How many colours can be shown."""

    NONE = 0
    SIXTEEN = 16
    INDEXED = 256
    TRUE = 2**24


def depth_of(theme: Theme, colour_system: str | None) -> Depth:
    """`colour_system` is Rich's name for what the terminal has, or None for no colour."""
    if colour_system is None:
        return Depth.NONE
    if theme.ansi:
        return Depth.SIXTEEN
    return {"truecolor": Depth.TRUE, "256": Depth.INDEXED}.get(colour_system, Depth.SIXTEEN)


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
        return _nearest_of_256(colour) if self.depth is Depth.INDEXED else colour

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


def blend(start: str, end: str, amount: float) -> str:
    one, other = (Color.parse(name).get_truecolor() for name in (start, end))
    return blend_rgb(one, other, amount).hex


def contrast(one: str, other: str) -> float:
    """The ratio of two colours' luminances, as WCAG defines it."""
    low, high = sorted((luminance(one), luminance(other)))
    return (high + 0.05) / (low + 0.05)


@lru_cache(maxsize=1024)
def luminance(colour: str) -> float:
    red, green, blue = (
        part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4
        for part in Color.parse(colour).get_truecolor().normalized
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def legible_on(background: str) -> str:
    """Return black or white, whichever stands out more. That is always at least 4.5 to 1."""
    return max(BLACK, WHITE, key=lambda colour: contrast(colour, background))


@lru_cache(maxsize=1024)
def _nearest_of_256(colour: str) -> str:
    """Return the nearest of 256 colours. Rich would miss a grey that is nearer than any other."""
    wanted = Color.parse(colour).get_truecolor()
    red, green, blue = (
        min(range(6), key=lambda step: abs(_CUBE_LEVELS[step] - part)) for part in wanted
    )
    grey = min(max(round((sum(wanted) / 3 - 8) / 10), 0), 23)

    def error(number: int) -> int:
        shown = Color.from_ansi(number).get_truecolor()
        return sum((one - other) ** 2 for one, other in zip(wanted, shown, strict=True))

    return f"color({min(16 + 36 * red + 6 * green + blue, 232 + grey, key=error)})"
