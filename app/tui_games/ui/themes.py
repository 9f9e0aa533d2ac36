"""The themes, and how a colour comes out on the terminal at hand."""

from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from rich.color import Color, blend_rgb
from textual.theme import Theme

DARK, LIGHT, COLOUR_BLIND, CLASSIC = "dark", "light", "colour-blind", "classic"

_CUBE_LEVELS = (0, 95, 135, 175, 215, 255)


def _theme(name: str, *, dark: bool, background: str, surface: str, **colours: str) -> Theme:
    return Theme(
        name=name,
        dark=dark,
        background=background,
        surface=surface,
        panel=surface,
        foreground=colours["text"],
        primary=colours["accent"],
        secondary=colours["quiet"],
        success=colours["good"],
        warning=colours["accent"],
        error=colours["bad"],
    )


# Backgrounds are kept near grey: at 256 colours a dark tint would be rounded to black or navy.
THEMES = (
    _theme(
        DARK,
        dark=True,
        background="#15161a",
        surface="#25272e",
        text="#e8e9ee",
        quiet="#979ca8",
        accent="#ffcb52",
        good="#6fdc8c",
        bad="#ff7b7b",
    ),
    _theme(
        LIGHT,
        dark=False,
        background="#fbfaf7",
        surface="#e9e8e6",
        text="#25231f",
        quiet="#63615c",
        accent="#1b4fc4",
        good="#116b2e",
        bad="#b81919",
    ),
    _theme(
        COLOUR_BLIND,
        dark=True,
        background="#121212",
        surface="#262626",
        text="#f2f2f2",
        quiet="#a3a3a3",
        accent="#f5e453",
        good="#62c0f5",
        bad="#ffa23d",
    ),
    _theme(
        CLASSIC,
        dark=True,
        background="#000000",
        surface="#000000",
        text="#e4e4e4",
        quiet="#9e9e9e",
        accent="#ffffff",
        good="#ffffff",
        bad="#ffffff",
    ),
)


class Depth(IntEnum):
    NONE = 0
    SIXTEEN = 16
    INDEXED = 256
    TRUE = 2**24


class Look(NamedTuple):
    """All that a board needs to know to choose its colours."""

    theme: str
    depth: Depth

    @property
    def plain(self) -> bool:
        """True if glyphs alone must carry the picture."""
        return self.theme == CLASSIC or self.depth is Depth.NONE

    def fit(self, colour: str) -> str:
        """Return the colour as this terminal will show it."""
        return _nearest_of_256(colour) if self.depth is Depth.INDEXED else colour


@lru_cache(maxsize=512)
def blend(start: str, end: str, amount: float) -> str:
    one, other = (Color.parse(name).get_truecolor() for name in (start, end))
    return blend_rgb(one, other, amount).hex


def luminance(colour: str) -> float:
    """Relative luminance, as WCAG defines it."""
    red, green, blue = (
        part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4
        for part in Color.parse(colour).get_truecolor().normalized
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


@lru_cache(maxsize=512)
def legible_on(background: str) -> str:
    """Return black or white, whichever stands out more. That is always at least 4.5 to 1."""
    brightness = luminance(background) + 0.05
    return "#000000" if brightness / 0.05 > 1.05 / brightness else "#ffffff"


@lru_cache(maxsize=512)
def _nearest_of_256(colour: str) -> str:
    """Rich rounds a tinted colour within the colour cube even where a grey is far closer."""
    wanted = Color.parse(colour).get_truecolor()
    red, green, blue = (
        min(range(6), key=lambda step: abs(_CUBE_LEVELS[step] - part)) for part in wanted
    )
    grey = min(max(round((sum(wanted) / 3 - 8) / 10), 0), 23)

    def error(number: int) -> int:
        shown = Color.from_ansi(number).get_truecolor()
        return sum((one - other) ** 2 for one, other in zip(wanted, shown, strict=True))

    return f"color({min(16 + 36 * red + 6 * green + blue, 232 + grey, key=error)})"
