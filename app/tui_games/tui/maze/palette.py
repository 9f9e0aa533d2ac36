"""The maze's colours, worked out from the theme so that a wall always reads as a wall.

Floors stay close to the background and walls stand well out from it. Light changes the hue of a
floor and the strength of a wall, but the two ranges never meet.
"""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from tui_games.maze import level as pieces
from tui_games.tui.look import BLACK, WHITE, Depth, Look, blend, luminance

SHADES = 3
"""Steps of light, from 1 at the edge of sight to this at the player. 0 is remembered ground."""
DAYLIGHT = SHADES + 1
"""The shade of a wall where there is no fog."""

_FLOORS_IN_THE_DARK, _FLOORS_ON_WHITE = (1.2, 1.42, 1.62, 1.85), (1.14, 1.16, 1.25, 1.35)
"""By shade: a floor's contrast with unseen ground, in a dark theme and in a light one."""
_REMEMBERED_WALL, _LIT_WALLS = 2.2, (3.05, 3.6, 4.3, 3.2)
"""By shade: a wall's contrast with the floor that is most like it."""
_WARMTH = (0.5, 0.62, 0.72, 0)
"""By shade, from 1: how much of the light's colour a wall takes."""
_DOT, _PIECE = 2.3, 3.0
"""The contrast with the floor of its dot, and of a piece."""
_MORTAR = 0.35
"""How far the lines between bricks are blended toward the background."""


class Palette(NamedTuple):
    """Floors, dots and walls are listed by shade."""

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


def _by_piece(colours: Mapping[str, str]) -> dict[int, str]:
    """Give each piece the colour of its group, which is how a theme names it."""
    groups = {
        "player": [pieces.PLAYER],
        "snake": [pieces.SNAKE],
        "patroller": pieces.PATROLLERS,
        "hunter": [pieces.HUNTER],
        "gold": [pieces.LANTERN, pieces.TREASURE],
        "key": [pieces.KEY, pieces.DOOR],
        "crate": [pieces.CRATE],
        "gate": [pieces.PLATE, pieces.GATE],
    }
    return {piece: colours[name] for name, group in groups.items() for piece in group}


_SIXTEEN = Palette(
    unseen="black",
    floors=("black",) * 4,
    dots=("bright_black", *["yellow"] * 3),
    walls=("bright_black", *["white"] * 4),
    mortars=("black", *["bright_black"] * 4),
    danger="red",
    route="blue",
    watched="magenta",
    pieces=_by_piece(
        {"player": "bright_cyan", "snake": "bright_green", "patroller": "bright_yellow"}
        | {"hunter": "bright_red", "gold": "bright_yellow", "key": "bright_magenta"}
        | {"crate": "yellow", "gate": "bright_white"}
    ),
)


@lru_cache(maxsize=8)
def palette(look: Look) -> Palette:
    if look.depth <= Depth.SIXTEEN:
        return _SIXTEEN
    theme, unseen = look.theme, look.fit(look.background)
    light = look.colour("maze-light", theme.warning)
    stone = look.colour("maze-stone", blend(theme.foreground or "#808080", theme.primary, 0.2))
    lamp = light
    if look.depth is Depth.INDEXED:
        # The 256 colours have no dark tints, and would give each shade a hue of its own.
        stone = WHITE if theme.dark else BLACK
        light = stone if theme.dark else "#ffff5f"
    start = look.background if look.depth is Depth.TRUE else unseen
    remembered, *lit = _FLOORS_IN_THE_DARK if theme.dark else _FLOORS_ON_WHITE
    floors = [look.standing_out(start, stone, unseen, remembered)]
    if look.depth is Depth.INDEXED and not theme.dark:
        floors += [look.fit("#ffffaf")] * SHADES
    else:
        floors += [look.standing_out(start, light, unseen, ratio) for ratio in lit]
    walls = [look.standing_out(start, stone, floors[0], _REMEMBERED_WALL)]
    nearest = (max if theme.dark else min)(floors, key=luminance)
    warm = light if theme.dark else blend(light, "#c02000", 0.5)  # A dark yellow is olive.
    for ratio, warmth in zip(_LIT_WALLS, _WARMTH, strict=True):
        hue = blend(stone, warm, warmth) if look.depth is Depth.TRUE else stone
        walls.append(look.standing_out(start, hue, nearest, ratio))
    dots = [
        look.standing_out(floor, lamp if shade else stone, floor, _DOT)
        for shade, floor in enumerate(floors)
    ]

    def piece_colour(group: str, default: str | None) -> str:
        colour = look.colour(f"maze-{group}", default)
        return look.standing_out(colour, colour, floors[-1], _PIECE if theme.dark else 2)

    defaults = {"player": theme.primary, "snake": theme.success, "patroller": theme.accent}
    defaults |= {"hunter": theme.error, "gold": theme.warning, "key": theme.secondary}
    defaults |= {"crate": "#c08a52", "gate": "#3fd6b4"}
    return Palette(
        unseen=None,
        floors=tuple(floors),
        dots=tuple(dots),
        walls=tuple(walls),
        mortars=tuple(look.fit(blend(wall, unseen, _MORTAR)) for wall in walls),
        danger=_tint(look, blend(theme.error or "#ff0000", "#ff0000", 0.5), "#870000", "#ffafaf"),
        route=_tint(look, look.colour("maze-player", theme.primary), "#005f87", "#afd7ff"),
        watched=_tint(look, "#a060ff", "#5f0087", "#d7d7ff"),
        pieces=_by_piece({group: piece_colour(group, each) for group, each in defaults.items()}),
    )


def _tint(look: Look, hue: str, dark_of_256: str, light_of_256: str) -> str:
    """Return a floor in another hue, which is no more like a wall than any other floor is."""
    if look.depth is Depth.INDEXED:
        return look.fit(dark_of_256 if look.theme.dark else light_of_256)
    contrast = _FLOORS_IN_THE_DARK[-1] if look.theme.dark else 1.05 * _FLOORS_ON_WHITE[-1]
    return look.standing_out(look.background, hue, look.background, contrast)
