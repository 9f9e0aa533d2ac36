"""The maze's colours, worked out from the theme so that a wall always reads as a wall.

Floors stay close to the background colour, and walls stand well out from it. The player's light
tints the floors and strengthens the walls, but never so much that a floor looks like a wall.

A contrast is the ratio of two colours' brightness, from 1 for the same to 21 for black and white.

A "shade" is a number that says how well a cell is lit. A `look` is the theme, as this terminal can
show it. Its `depth` is `TRUE` for full colour and `INDEXED` for 256 colours, and `look.fit` gives
the nearest colour that the terminal has.

`look.standing_out(start, toward, against, ratio)` blends the colour `start` toward `toward` until
its contrast with `against` reaches `ratio`.
"""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from tui_games.maze import level as pieces
from tui_games.tui.look import BLACK, WHITE, Depth, Look, blend, contrast, luminance

# A shade says how well a cell is lit.
UNLIT = 0
"""Out of the player's light: ground that is only remembered, or any floor where there is no fog."""
DIMMEST = 1
"""At the edge of the player's sight."""
BRIGHTEST = 3
"""Beside the player."""
DAYLIGHT = 4
"""The shade of a wall where there is no fog."""
LIT_SHADES = range(DIMMEST, BRIGHTEST + 1)

_FLOOR_CONTRASTS_DARK = (1.24, 1.5, 1.68, 1.85)
_FLOOR_CONTRASTS_LIGHT = (1.2, 1.26, 1.3, 1.35)
"""By shade: a floor's contrast with unseen ground, in a dark theme and in a light one."""
_TINT_CONTRAST_DARK = _FLOOR_CONTRASTS_DARK[BRIGHTEST]
_TINT_CONTRAST_LIGHT = 1.05 * _FLOOR_CONTRASTS_LIGHT[BRIGHTEST]
"""The contrast with unseen ground of a floor in another hue, such as the red of danger."""
_UNLIT_WALL_CONTRAST = 2.2
_LIT_WALL_CONTRASTS = (3.05, 3.6, 4.3, 3.2)
"""By shade, from the dimmest to daylight: a wall's contrast with the floor that is most like it."""
_LIT_WALL_WARMTHS = (0.5, 0.62, 0.72, 0)
"""By shade, from the dimmest to daylight: how much of the light's colour a wall takes."""
_UNLIT_WALL_WARMTH_DARK = 0.5
_UNLIT_WALL_WARMTH_LIGHT = 0.4
"""A remembered wall keeps the hue of a dimly lit one, so that both look like one stone."""
_DOT_CONTRAST = 2.3
_PIECE_CONTRAST_DARK = 3.0
_PIECE_CONTRAST_LIGHT = 2.0
"""The contrast between the floor and what is on it: the dot in its middle, or a piece."""
_MORTAR_CONTRAST = 1.8
"""The contrast between a wall and the lines between its bricks."""

_RED = "#ff0000"
_PURPLE = "#a060ff"
_RUST = "#c02000"
_GREY = "#808080"

# The 256 colours have no dark tints and few pale ones, so these are picked and not blended.
# Walls are slate blue, the only stone-like hue with enough strengths to serve in every light.
_WALLS_OF_256_DARK = ("#5f5f87", "#afafd7", "#afafd7", "#afafd7", "#8787af")
_WALLS_OF_256_LIGHT = ("#8787af", "#5f5f87", "#5f5f87", "#5f5f87", "#5f5f87")
_LIT_FLOOR_OF_256_LIGHT = "#ffd7af"
_UNLIT_GREY_CONTRAST = 1.2
_LIT_GREY_CONTRASTS = (1.25, 1.45, 1.45)
"""In a dark theme: the unlit floor's contrast with unseen ground, and the lit floors' contrasts
with the unlit floor."""


class Palette(NamedTuple):
    """The maze's colours. Each tuple is indexed by shade."""

    unseen: str | None
    """None where unseen ground has the screen's own background."""
    floors: tuple[str, ...]
    dots: tuple[str, ...]
    """The dot in the middle of a floor cell."""
    walls: tuple[str, ...]
    mortars: tuple[str, ...]
    """The lines between a wall's bricks."""
    danger: str
    route: str
    hunt_area: str
    """The ground within a hunter's range."""
    pieces: Mapping[int, str]
    map_floors: tuple[str, ...]
    map_route: str
    """The floors and the route where cells are too small for pictures, and colour must do more."""


def _by_piece(colours: Mapping[str, str]) -> dict[int, str]:
    """Turn colours by group name, as a theme gives them, into colours by piece number."""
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
    piece_colours = {}
    for name, group in groups.items():
        for piece in group:
            piece_colours[piece] = colours[name]
    return piece_colours


_SIXTEEN = Palette(
    unseen="black",
    floors=("black",) * 4,
    dots=("bright_black", "bright_yellow", "bright_yellow", "bright_yellow"),
    walls=("bright_black", "white", "white", "white", "white"),
    mortars=("black", "bright_black", "bright_black", "bright_black", "bright_black"),
    danger="red",
    route="blue",
    hunt_area="magenta",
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
    map_floors=("blue", "bright_blue", "bright_blue", "bright_blue"),
    map_route="cyan",
)


@lru_cache(maxsize=8)
def palette(look: Look) -> Palette:
    """Return the maze's colours for a theme, as this terminal can show them."""
    if look.depth <= Depth.SIXTEEN:
        return _SIXTEEN
    floors = _floor_colours(look)
    if look.depth is Depth.INDEXED:
        walls = _wall_colours_of_256(look, floors)
    else:
        walls = _wall_colours(look, floors)
    error_colour = look.theme.error if look.theme.error else _RED
    red = blend(error_colour, _RED, 0.5)
    player_colour = look.colour("maze-player", look.theme.primary)
    route = _tinted_floor(look, player_colour, dark_of_256="#005f87", light_of_256="#afd7ff")
    return Palette(
        unseen=None,
        floors=floors,
        dots=_dot_colours(look, floors),
        walls=walls,
        mortars=tuple(_mortar_colour(look, wall) for wall in walls),
        danger=_tinted_floor(look, red, dark_of_256="#870000", light_of_256="#ffafaf"),
        route=route,
        hunt_area=_tinted_floor(look, _PURPLE, dark_of_256="#5f0087", light_of_256="#d7d7ff"),
        pieces=_piece_colours(look, floors[BRIGHTEST]),
        map_floors=floors,
        map_route=route,
    )


def _light_colour(look: Look) -> str:
    """Return the colour of the player's light."""
    return look.colour("maze-light", look.theme.warning)


def _stone_colour(look: Look) -> str:
    """Return the colour of bare stone.

    A theme may set `maze-stone`. Otherwise mix a little of its main colour into its text colour.
    """
    theme = look.theme
    text_colour = theme.foreground if theme.foreground else _GREY
    return look.colour("maze-stone", blend(text_colour, theme.primary, 0.2))


def _tinged(look: Look, ground: str, hue: str, ratio: float) -> str:
    """Mix `hue` into `ground`, until the mixture has a contrast of `ratio` with plain `ground`."""
    return look.standing_out(ground, toward=hue, against=ground, ratio=ratio)


def _strengthened(look: Look, colour: str, ground: str, ratio: float) -> str:
    """Return `colour`, lightened or darkened if need be to contrast with `ground` by `ratio`."""
    # Blending a colour toward itself changes nothing. If its contrast is too low, `standing_out`
    # goes on to blend it toward white in a dark theme, or black in a light theme.
    return look.standing_out(colour, toward=colour, against=ground, ratio=ratio)


def _floor_colours(look: Look) -> tuple[str, ...]:
    """Return the floor's colour in each shade, from unlit to the brightest."""
    unseen = look.fit(look.background)
    contrasts = _FLOOR_CONTRASTS_DARK if look.theme.dark else _FLOOR_CONTRASTS_LIGHT
    if look.depth is Depth.TRUE:
        unlit = _tinged(look, unseen, _stone_colour(look), contrasts[UNLIT])
        lit = [_tinged(look, unseen, _light_colour(look), contrasts[shade]) for shade in LIT_SHADES]
    elif look.theme.dark:  # The 256 colours have no dark tints, so use greys.
        unlit = _tinged(look, unseen, WHITE, _UNLIT_GREY_CONTRAST)
        lit = [_tinged(look, unlit, WHITE, ratio) for ratio in _LIT_GREY_CONTRASTS]
    else:  # With 256 colours in a light theme, every lit floor has the same pale tint.
        unlit = _tinged(look, unseen, BLACK, contrasts[UNLIT])
        lit = [look.fit(_LIT_FLOOR_OF_256_LIGHT)] * len(LIT_SHADES)
    return (unlit, *lit)


def _floor_most_like_a_wall(look: Look, floors: tuple[str, ...]) -> str:
    """Return the lightest floor in a dark theme, or the darkest in a light one."""
    if look.theme.dark:
        return max(floors, key=luminance)
    return min(floors, key=luminance)


def _wall_colours(look: Look, floors: tuple[str, ...]) -> tuple[str, ...]:
    """Return a wall's colour in each shade, from unlit to daylight: stone, warmed by the light."""
    stone = _stone_colour(look)
    light = _light_colour(look)
    if look.theme.dark:
        black_or_white = BLACK
        unlit_hue = blend(stone, light, _UNLIT_WALL_WARMTH_DARK)
    else:
        light = blend(light, _RUST, 0.5)  # A dark yellow would be olive.
        black_or_white = WHITE
        unlit_hue = blend(stone, light, _UNLIT_WALL_WARMTH_LIGHT)
    # Each wall starts out like the background, and takes on its hue until it stands out enough.
    unlit_wall = look.standing_out(
        black_or_white, toward=unlit_hue, against=floors[UNLIT], ratio=_UNLIT_WALL_CONTRAST
    )
    walls = [unlit_wall]
    floor = _floor_most_like_a_wall(look, floors)
    for ratio, warmth in zip(_LIT_WALL_CONTRASTS, _LIT_WALL_WARMTHS, strict=True):
        hue = blend(stone, light, warmth)
        walls.append(look.standing_out(look.background, toward=hue, against=floor, ratio=ratio))
    return tuple(walls)


def _wall_colours_of_256(look: Look, floors: tuple[str, ...]) -> tuple[str, ...]:
    """Return a wall's colour in each shade, from unlit to daylight, on a 256-colour terminal."""
    slates = _WALLS_OF_256_DARK if look.theme.dark else _WALLS_OF_256_LIGHT
    least_contrast = min(_LIT_WALL_CONTRASTS)
    floor = _floor_most_like_a_wall(look, floors)
    walls = [_strengthened(look, slates[UNLIT], floors[UNLIT], _UNLIT_WALL_CONTRAST)]
    for shade in LIT_SHADES:
        walls.append(_strengthened(look, slates[shade], floor, least_contrast))
    # A wall in daylight is out of the player's own light, so only the dimmest floor can touch it.
    walls.append(_strengthened(look, slates[DAYLIGHT], floors[DIMMEST], least_contrast))
    return tuple(walls)


def _mortar_colour(look: Look, wall: str) -> str:
    """Return a darker shade of a wall, since the gaps between bricks are in shadow."""
    for tenths in range(10):  # Add black, a tenth at a time, until the lines stand out enough.
        darker = look.fit(blend(wall, BLACK, tenths / 10))
        if contrast(darker, wall) >= _MORTAR_CONTRAST:
            return darker
    return look.fit(BLACK)


def _dot_colours(look: Look, floors: tuple[str, ...]) -> tuple[str, ...]:
    """Return the colour of the dot in the middle of a floor cell, in each shade."""
    dots = [_tinged(look, floors[UNLIT], _stone_colour(look), _DOT_CONTRAST)]
    for shade in LIT_SHADES:
        dots.append(_tinged(look, floors[shade], _light_colour(look), _DOT_CONTRAST))
    return tuple(dots)


def _piece_colours(look: Look, floor: str) -> dict[int, str]:
    """Return each piece's colour, made to stand out from `floor`. A theme may choose its own."""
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
    ratio = _PIECE_CONTRAST_DARK if theme.dark else _PIECE_CONTRAST_LIGHT
    colours = {}
    for group, default in defaults.items():
        colour = look.colour(f"maze-{group}", default)
        colours[group] = _strengthened(look, colour, floor, ratio)
    return _by_piece(colours)


def _tinted_floor(look: Look, hue: str, dark_of_256: str, light_of_256: str) -> str:
    """Return the colour of a floor that is tinted with `hue`, such as the red of danger.

    The tint is about as strong as the brightest floor, so that it is not mistaken for a wall. A
    256-colour terminal gets `dark_of_256` in a dark theme, or `light_of_256` in a light theme.
    """
    if look.depth is Depth.INDEXED:
        return look.fit(dark_of_256 if look.theme.dark else light_of_256)
    ratio = _TINT_CONTRAST_DARK if look.theme.dark else _TINT_CONTRAST_LIGHT
    return _tinged(look, look.background, hue, ratio)
