"""How each kind of maze cell is drawn, for each theme and colour depth."""

from enum import Enum
from functools import lru_cache
from typing import NamedTuple

from tui_games.games.maze.level import (
    FLOOR,
    FRAME_GLYPH,
    GLYPHS,
    LANTERN,
    PLAYER,
    SNAKE,
    TREASURE,
    WALL,
)
from tui_games.ui.themes import COLOUR_BLIND, LIGHT, Depth, Look, blend, legible_on
from tui_games.ui.widgets.surface import PLAIN, Ink

SHADES = 4
"""Steps of light, from 1 at the edge of sight to this at the player. 0 is remembered ground."""


class Mark(Enum):
    """Something drawn on bare floor."""

    DANGER = "x"
    LAST_SEEN = "?"
    ROUTE = "+"
    NONE = " "


class Sprite(NamedTuple):
    glyph: str
    ink: Ink


DARKNESS = Sprite(" ", PLAIN)


class Palette(NamedTuple):
    """Floors and walls each have three colours: remembered, at the edge of sight, and nearest."""

    floor: tuple[str, str, str]
    wall: tuple[str, str, str]
    frame: str
    danger: str
    route: str
    player: str
    snake: str
    lantern: str
    treasure: str


_DARK = Palette(
    floor=("#2d2f36", "#4d4840", "#6e6146"),
    wall=("#4f587c", "#a3937a", "#e8cf9c"),
    frame="#363a45",
    danger="#8f2b35",
    route="#2f6690",
    player="#6cc7ff",
    snake="#ff6b6b",
    lantern="#ffab40",
    treasure="#7bf08f",
)
_LIGHT = Palette(
    floor=("#e2e2e2", "#f7edc8", "#ffe79c"),
    wall=("#a5a8b0", "#85705a", "#5c4328"),
    frame="#c4c5ca",
    danger="#ff9f9f",
    route="#a3cdff",
    player="#1b4fc4",
    snake="#c21818",
    lantern="#f58a00",
    treasure="#11803a",
)
# Rounded to 256 colours, the soft browns above come out pink or olive.
_DARK_256 = _DARK._replace(wall=("#5f5f87", "#af875f", "#ffd7af"))
_LIGHT_256 = _LIGHT._replace(
    floor=("#dadada", "#ffffd7", "#ffffaf"), wall=("#a8a8a8", "#767676", "#4e4e4e")
)
_COLOUR_BLIND = Palette(
    floor=("#262626", "#444444", "#626262"),
    wall=("#4a5a8c", "#b2b2b2", "#eeeeee"),
    frame="#3a3a3a",
    danger="#875f00",
    route="#005faf",
    player="#5fd7ff",
    snake="#ff8700",
    lantern="#d7afff",
    treasure="#ffff5f",
)
_PLAIN_REMEMBERED = "#808080"
_SIXTEEN = Palette(
    floor=("blue", "black", "black"),
    wall=("bright_black", "white", "white"),
    frame="bright_black",
    danger="red",
    route="magenta",
    player="bright_cyan",
    snake="bright_red",
    lantern="bright_yellow",
    treasure="bright_green",
)


@lru_cache(maxsize=512)
def sprite(look: Look, thing: int, shade: int, mark: Mark = Mark.NONE) -> Sprite:
    """Return how to draw a known cell."""
    glyph = GLYPHS[thing]
    if thing == FLOOR and mark is not Mark.NONE:
        glyph = mark.value
    elif thing == FLOOR and (look.plain or look.depth is Depth.SIXTEEN):
        glyph = ":" if shade else "."
    if look.plain:
        lit = Ink(bold=True, reverse=thing in (PLAYER, SNAKE))
        return Sprite(glyph, lit if shade else Ink(_PLAIN_REMEMBERED))
    colours = _palette(look)
    if item := _item_colour(colours, thing):
        if not shade:
            return Sprite(glyph, Ink(look.fit(item), look.fit(colours.floor[0])))
        background = item
    elif thing == WALL:
        glyph, background = " ", _lit(look, colours.wall, shade)
    else:
        marked = {Mark.DANGER: colours.danger, Mark.ROUTE: colours.route}
        background = marked.get(mark) or _lit(look, colours.floor, shade)
    if mark is Mark.ROUTE and thing == FLOOR:
        glyph = " "
    background = look.fit(background)
    if mark is Mark.LAST_SEEN and thing == FLOOR:
        return Sprite(glyph, Ink(look.fit(colours.snake), background, bold=True))
    bold = bool(item) and look.depth is not Depth.SIXTEEN
    return Sprite(glyph, Ink(legible_on(background), background, bold))


@lru_cache(maxsize=16)
def frame(look: Look) -> Sprite:
    if look.plain:
        return Sprite(FRAME_GLYPH, PLAIN)
    return Sprite(" ", Ink(background=look.fit(_palette(look).frame)))


def _palette(look: Look) -> Palette:
    if look.depth is Depth.SIXTEEN:
        return _SIXTEEN
    dark, light = (_DARK_256, _LIGHT_256) if look.depth is Depth.INDEXED else (_DARK, _LIGHT)
    return {LIGHT: light, COLOUR_BLIND: _COLOUR_BLIND}.get(look.theme, dark)


def _item_colour(colours: Palette, thing: int) -> str | None:
    return {
        PLAYER: colours.player,
        SNAKE: colours.snake,
        LANTERN: colours.lantern,
        TREASURE: colours.treasure,
    }.get(thing)


def _lit(look: Look, colours: tuple[str, str, str], shade: int) -> str:
    remembered, faintest, brightest = colours
    if not shade or look.depth is Depth.SIXTEEN:
        return brightest if shade else remembered
    return blend(faintest, brightest, (shade - 1) / (SHADES - 1))
