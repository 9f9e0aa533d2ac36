"""The colours of the tiles, for each theme and colour depth."""

from functools import lru_cache
from typing import NamedTuple

from tui_games.ui.themes import COLOUR_BLIND, LIGHT, Depth, Look, legible_on
from tui_games.ui.widgets.surface import PLAIN, Ink


class Palette(NamedTuple):
    board: str
    empty: str
    tiles: list[str]
    """For 2, 4, 8 and so on. They go round again when they run out."""


_DARK = Palette(
    "#202228",
    "#30333b",
    """#565d70 #4a76b8 #45b1c9 #3fbf8a #a5d05c #f0b04a #ec7b4a #cf3f55 #b4479f
    #7a55d6 #ffd84d #7ee8fa #f7a8d8 #b9f6a5 #c9b8ff #ffb38a #ffffff""".split(),
)
_LIGHT = Palette(
    "#b4b3b0",
    "#cfcecc",
    """#ffffff #bfdcff #7fd6e0 #7fd69b #d0e56f #ffc25e #ff9461 #d13a50 #b03f9b
    #6f4bd0 #ffd400 #0b6e8a #8c1d4f #1e6b34 #33307f #8a4510 #1c1c1c""".split(),
)
# Blues against yellows and oranges, and light against dark: never red against green.
_COLOUR_BLIND = Palette(
    "#1c1c1c",
    "#303030",
    """#626262 #c6c6c6 #005faf #87d7ff #af5f00 #ffd787 #0000af #5fafff #875f00
    #d7d7ff #ffd700 #0087d7 #ff8700 #5f00d7 #ffffaf #005f87 #ffffff""".split(),
)
# Terminals differ on these, so only those that are dark, or light, in all of them.
_SIXTEEN = Palette(
    "black",
    "bright_black",
    """white blue bright_cyan red bright_green magenta bright_yellow blue bright_white
    red bright_yellow magenta bright_cyan red bright_green blue bright_white""".split(),
)


def palette(look: Look) -> Palette:
    if look.depth is Depth.SIXTEEN:
        return _SIXTEEN
    return {LIGHT: _LIGHT, COLOUR_BLIND: _COLOUR_BLIND}.get(look.theme, _DARK)


def tile_colour(look: Look, tile: int) -> str:
    colours = palette(look)
    return colours.tiles[(tile.bit_length() - 2) % len(colours.tiles)] if tile else colours.empty


@lru_cache(maxsize=256)
def ink_on(look: Look, colour: str) -> Ink:
    """Return an ink whose digits can be read on `colour`."""
    if look.plain:
        return PLAIN._replace(bold=True)
    background = look.fit(colour)
    # With 16 colours, many terminals take bold black to mean grey.
    return Ink(legible_on(background), background, bold=look.depth is not Depth.SIXTEEN)
