"""The maze's colours, worked out from the theme so that a wall always reads as a wall.

Floors stay close to the background and walls stand well out from it. Light changes the hue of a
floor and the strength of a wall, but the two ranges never meet.
"""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from tui_games.maze import level as pieces
from tui_games.tui.look import BLACK, WHITE, Depth, Look, blend, contrast, luminance

SHADES = 3
"""Steps of light, from 1 at the edge of sight to this at the player. 0 is remembered ground."""
DAYLIGHT = SHADES + 1
"""The shade of a wall where there is no fog."""

_FLOORS_IN_THE_DARK = (1.24, 1.5, 1.68, 1.85)
_FLOORS_ON_WHITE = (1.2, 1.26, 1.3, 1.35)
"""By shade: a floor's contrast with unseen ground, in a dark theme and in a light one."""
_REMEMBERED_WALL = 2.2
_LIT_WALLS = (3.05, 3.6, 4.3, 3.2)
"""By shade, from 1: a wall's contrast with the floor that is most like it."""
_WARMTH = (0.5, 0.62, 0.72, 0)
"""By shade, from 1: how much of the light's colour a wall takes."""
_REMEMBERED_WARMTH_IN_THE_DARK = 0.5
_REMEMBERED_WARMTH_ON_WHITE = 0.4
"""A remembered wall keeps the hue of a dimly lit one, so that both look like one stone."""
_DOT = 2.3
_PIECE_IN_THE_DARK = 3.0
_PIECE_ON_WHITE = 2.0
"""The contrast with the floor of its dot, and of a piece."""
_MORTAR = 1.8
"""The contrast with a wall of the lines between its bricks."""

# The 256 colours have no dark tints and few pale ones, so these are picked and not blended.
# Slate is the one stone that they have in enough strengths to be the same wall in any light.
_WALLS_OF_256_IN_THE_DARK = ("#5f5f87", "#afafd7", "#afafd7", "#afafd7", "#8787af")
_WALLS_OF_256_ON_WHITE = ("#8787af", "#5f5f87", "#5f5f87", "#5f5f87", "#5f5f87")
_LIT_FLOOR_OF_256_ON_WHITE = "#ffd7af"
_REMEMBERED_GREY_OF_256 = 1.2
_LIT_GREYS_OF_256 = (1.25, 1.45, 1.45)
"""In a dark theme: a remembered floor's contrast with unseen ground, and lit floors' with it."""


class Palette(NamedTuple):
    """Floors, dots, walls and mortars are listed by shade."""

    unseen: str | None
    floors: tuple[str, ...]
    dots: tuple[str, ...]
    walls: tuple[str, ...]
    mortars: tuple[str, ...]
    danger: str
    route: str
    watched: str
    """The ground within a hunter's range."""
    pieces: Mapping[int, str]
    map_floors: tuple[str, ...]
    map_route: str
    """The floors and the route where cells are too small for pictures, and colour must do more."""


def _by_piece(colours: Mapping[str, str]) -> dict[int, str]:
    """Give each piece the colour of its group, which is how a theme names it."""
    groups = {
        "player": [pieces.PLAYER],
        "snake": [pieces.WANDERER],
        "patroller": pieces.PATROLLERS,
        "hunter": [pieces.HUNTER],
        "gold": [pieces.TREASURE],
        "lantern": [pieces.LANTERN],
        "key": [pieces.KEY, pieces.DOOR],
        "crate": [pieces.CRATE],
        "gate": [pieces.PLATE, pieces.GATE],
    }
    return {piece: colours[name] for name, group in groups.items() for piece in group}


_SIXTEEN = Palette(
    unseen="black",
    floors=("black",) * 4,
    dots=("bright_black", *["bright_yellow"] * 3),
    walls=("bright_black", *["white"] * 4),
    mortars=("black", *["bright_black"] * 4),
    danger="red",
    route="blue",
    watched="magenta",
    pieces=_by_piece(
        {
            "player": "bright_cyan",
            "snake": "bright_green",
            "patroller": "yellow",
            "hunter": "bright_red",
            "gold": "bright_yellow",
            "lantern": "bright_white",
            "key": "bright_magenta",
            "crate": "yellow",
            "gate": "cyan",
        }
    ),
    map_floors=("blue", *["bright_blue"] * 3),
    map_route="cyan",
)


@lru_cache(maxsize=8)
def palette(look: Look) -> Palette:
    if look.depth <= Depth.SIXTEEN:
        return _SIXTEEN
    floors = _floors(look)
    walls = _walls(look, floors)
    red = blend(look.theme.error or "#ff0000", "#ff0000", 0.5)
    route = _tint(look, look.colour("maze-player", look.theme.primary), "#005f87", "#afd7ff")
    return Palette(
        unseen=None,
        floors=floors,
        dots=_dots(look, floors),
        walls=walls,
        mortars=tuple(_mortar(look, wall) for wall in walls),
        danger=_tint(look, red, "#870000", "#ffafaf"),
        route=route,
        watched=_tint(look, "#a060ff", "#5f0087", "#d7d7ff"),
        pieces=_pieces(look, floors[SHADES]),
        map_floors=floors,
        map_route=route,
    )


def _light(look: Look) -> str:
    return look.colour("maze-light", look.theme.warning)


def _stone(look: Look) -> str:
    theme = look.theme
    return look.colour("maze-stone", blend(theme.foreground or "#808080", theme.primary, 0.2))


def _floors(look: Look) -> tuple[str, ...]:
    unseen = look.fit(look.background)
    remembered, *lit = _FLOORS_IN_THE_DARK if look.theme.dark else _FLOORS_ON_WHITE
    if look.depth is Depth.TRUE:
        floors = [look.standing_out(unseen, _stone(look), unseen, remembered)]
        floors += [look.standing_out(unseen, _light(look), unseen, ratio) for ratio in lit]
    elif look.theme.dark:
        grey = look.standing_out(unseen, WHITE, unseen, _REMEMBERED_GREY_OF_256)
        floors = [grey]
        floors += [look.standing_out(grey, WHITE, grey, ratio) for ratio in _LIT_GREYS_OF_256]
    else:
        floors = [look.standing_out(unseen, BLACK, unseen, remembered)]
        floors += [look.fit(_LIT_FLOOR_OF_256_ON_WHITE)] * SHADES
    return tuple(floors)


def _walls(look: Look, floors: tuple[str, ...]) -> tuple[str, ...]:
    by_light = sorted(floors, key=luminance)
    nearest = by_light[-1] if look.theme.dark else by_light[0]
    if look.depth is Depth.INDEXED:
        picked = _WALLS_OF_256_IN_THE_DARK if look.theme.dark else _WALLS_OF_256_ON_WHITE
        remembered, *lit, daylight = picked
        walls = [look.standing_out(remembered, remembered, floors[0], _REMEMBERED_WALL)]
        walls += [look.standing_out(wall, wall, nearest, min(_LIT_WALLS)) for wall in lit]
        # A wall in daylight is out of the player's own light, so only its edge can touch it.
        walls.append(look.standing_out(daylight, daylight, floors[1], min(_LIT_WALLS)))
        return tuple(walls)
    stone = _stone(look)
    light = _light(look)
    if look.theme.dark:
        faded = BLACK
        remembered = blend(stone, light, _REMEMBERED_WARMTH_IN_THE_DARK)
    else:
        light = blend(light, "#c02000", 0.5)  # A dark yellow is olive.
        faded = WHITE
        remembered = blend(stone, light, _REMEMBERED_WARMTH_ON_WHITE)
    walls = [look.standing_out(faded, remembered, floors[0], _REMEMBERED_WALL)]
    for ratio, warmth in zip(_LIT_WALLS, _WARMTH, strict=True):
        hue = blend(stone, light, warmth)
        walls.append(look.standing_out(look.background, hue, nearest, ratio))
    return tuple(walls)


def _mortar(look: Look, wall: str) -> str:
    """Return a darker shade of a wall, since the gaps between bricks are in shadow."""
    shades = (look.fit(blend(wall, BLACK, tenths / 10)) for tenths in range(10))
    return next((shade for shade in shades if contrast(shade, wall) >= _MORTAR), look.fit(BLACK))


def _dots(look: Look, floors: tuple[str, ...]) -> tuple[str, ...]:
    remembered, *lit = floors
    dots = [look.standing_out(remembered, _stone(look), remembered, _DOT)]
    dots += [look.standing_out(floor, _light(look), floor, _DOT) for floor in lit]
    return tuple(dots)


def _pieces(look: Look, floor: str) -> dict[int, str]:
    theme = look.theme
    defaults = {
        "player": theme.primary,
        "snake": theme.success,
        "patroller": theme.accent,
        "hunter": theme.error,
        "gold": "#ffd700" if theme.dark else "#d78700",
        "lantern": "#ffffd7" if theme.dark else "#ff5f00",
        "key": theme.secondary,
        "crate": "#d7af5f",
        "gate": "#00d7af",
    }
    ratio = _PIECE_IN_THE_DARK if theme.dark else _PIECE_ON_WHITE
    colours = {}
    for group, default in defaults.items():
        colour = look.colour(f"maze-{group}", default)
        colours[group] = look.standing_out(colour, colour, floor, ratio)
    return _by_piece(colours)


def _tint(look: Look, hue: str, dark_of_256: str, light_of_256: str) -> str:
    """Return a floor in another hue, which is no more like a wall than any other floor is."""
    if look.depth is Depth.INDEXED:
        return look.fit(dark_of_256 if look.theme.dark else light_of_256)
    ratio = _FLOORS_IN_THE_DARK[-1] if look.theme.dark else 1.05 * _FLOORS_ON_WHITE[-1]
    return look.standing_out(look.background, hue, look.background, ratio)
