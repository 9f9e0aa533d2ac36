"""How one cell of the maze is drawn: as a picture where there is room for one, or in letters."""

from enum import StrEnum
from functools import lru_cache
from types import MappingProxyType
from typing import NamedTuple

from tui_games.maze import level as pieces
from tui_games.maze.level import FLOOR, FRAME_GLYPH, GLYPHS, PATROLLERS, PLAYER, SNAKES, WALL
from tui_games.tui.look import BLACK, Depth, Look, blend, legible_on
from tui_games.tui.maze import art
from tui_games.tui.maze.palette import palette
from tui_games.tui.widgets.canvas import Canvas, CellStyle, Sprite, dot_sprite, text_sprite

CELL_WIDTH = 2
"""Columns to a row, which makes a cell look square."""
NAMES = MappingProxyType(
    {
        PLAYER: "player",
        pieces.TREASURE: "treasure",
        pieces.HUNTER: "hunter",
        **dict.fromkeys(PATROLLERS, "patroller"),
        pieces.WANDERER: "wanderer",
        pieces.LANTERN: "lantern",
        pieces.KEY: "key",
        pieces.DOOR: "door",
        pieces.CRATE: "crate",
        pieces.PLATE: "plate",
        pieces.GATE: "gate",
    }
)
LANE_ACROSS, LANE_DOWN, NEXT_STEP = "-", "|", "o"
"""The signs for where snakes will go."""
IDLE = "?"
"""The sign beside a piece that plays no part in its level."""

_OPEN_GATE, _STAND = "/", "_"
_FACING = MappingProxyType(dict(zip(PATROLLERS, "↑↓←→", strict=True)))
_ARROWS = frozenset("←↑↓→")
_GREY = "#808080"
_DARKER = 0.35
"""How far a piece's colour is blended toward black, for its darker shade."""


class Mark(StrEnum):
    """What is special about a cell. Each value is the letter that shows it."""

    NONE = ""
    DANGER = "x"
    LAST_SEEN = "?"
    ROUTE = "+"
    EDGE = FRAME_GLYPH
    AWAKE = "!"
    ASLEEP = "z"
    BITTEN = "X"
    WATCHED = ","
    """Within a hunter's range."""


class Tile(NamedTuple):
    """All that decides how a cell looks."""

    piece: int
    shade: int
    """How well it is lit, as `palette` counts it."""
    mark: Mark = Mark.NONE
    sign: str = ""
    """A hint's arrow, the way that a snake came to bite, or a sign of where one will go."""
    fade: float = 0
    """How far a last-seen mark has faded, from 0 to 1."""
    spent: bool = False
    """True for a gate that is open, and for a lantern or a key that has been taken."""
    on_plate: bool = False
    faces_left: bool = False
    """True for a hunter that has the player on its left."""
    under_cursor: bool = False
    """True for the cell that the editor's cursor is on."""
    ghost: int | None = None
    """The piece that a hint wants here. `ghosts.py` draws it."""


@lru_cache(maxsize=2048)
def sprite(look: Look, tile: Tile | None, zoom: int) -> Sprite:
    """Return how to draw a cell `zoom` rows high, or unseen ground for None."""
    width = CELL_WIDTH * zoom
    rows = [" " * width] * zoom
    if tile is None:
        return text_sprite(rows, CellStyle(background=None if look.plain else palette(look).unseen))
    if tile.under_cursor and zoom == 1:
        return _small_cursor(look, tile)
    if tile.piece == WALL and not look.plain:
        return _wall(look, tile, zoom)
    if look.pixels and zoom > 1:
        return _floor(look, tile, zoom) if tile.piece == FLOOR else _piece(look, tile, zoom)
    letters, style = _without_colour(tile) if look.plain else _in_colour(look, tile)
    if tile.piece == WALL and zoom > 1:
        return text_sprite([letters * width] * zoom, style)
    rows[0] = letters[:width].ljust(CELL_WIDTH).center(width)
    return text_sprite(rows, style)


def _small_cursor(look: Look, tile: Tile) -> Sprite:
    """Draw the editor's cursor in reverse video. Round a larger cell the board draws brackets."""
    text = _letters(tile)[:CELL_WIDTH] or "+"
    already_reversed = look.plain and tile.piece in (PLAYER, *SNAKES)
    style = CellStyle(bold=True, reverse=not already_reversed)
    return text_sprite([text.ljust(CELL_WIDTH)], style)


# In letters.


def _letters(tile: Tile) -> str:
    """Return the piece's letter, then those for what is special about it, the chief one first."""
    if tile.piece == FLOOR or tile.mark is Mark.EDGE:
        return tile.sign or tile.mark.value
    letter = GLYPHS[tile.piece]
    if tile.spent:
        letter = _OPEN_GATE if tile.piece == pieces.GATE else _STAND
    mark = "" if tile.mark in (Mark.ROUTE, Mark.WATCHED) else tile.mark.value
    return letter + (tile.sign or mark) + (GLYPHS[pieces.PLATE] if tile.on_plate else "")


def _without_colour(tile: Tile) -> tuple[str, CellStyle]:
    letters = _letters(tile) or (":" if tile.shade else ".")
    if tile.piece == PLAYER or tile.piece in SNAKES:
        return letters, CellStyle(bold=True, reverse=True)
    lit = tile.shade or (tile.mark is Mark.LAST_SEEN and tile.fade < 0.5)
    return letters, CellStyle(bold=True) if lit else CellStyle(_GREY)


def _in_colour(look: Look, tile: Tile) -> tuple[str, CellStyle]:
    colours = palette(look)
    ground = _ground(look, tile)
    letters = _letters(tile)
    if tile.piece == FLOOR and ground == colours.route:
        ground = colours.map_route
    elif tile.piece == FLOOR and not letters:
        ground = colours.map_floors[tile.shade]
    if tile.piece == FLOOR and letters in ("", Mark.WATCHED):
        return "·", CellStyle(colours.dots[tile.shade], ground)
    if tile.piece == FLOOR:
        return letters, CellStyle(_mark_colour(look, tile, ground), ground, bold=True)
    colour = colours.pieces[pieces.HUNTER if tile.mark is Mark.BITTEN else tile.piece]
    if tile.piece in pieces.MOVERS or (tile.piece == pieces.GATE and not tile.spent):
        # A block of colour, which the eye finds before any letter.
        return letters, CellStyle(legible_on(colour), colour, bold=True)
    return letters, CellStyle(colour, ground, bold=True)


# In pictures.


def _wall(look: Look, tile: Tile, zoom: int) -> Sprite:
    colours = palette(look)
    style = CellStyle(colours.mortars[tile.shade], colours.walls[tile.shade])
    if look.depth is Depth.SIXTEEN and not look.blocks and tile.shade == 0:
        # The Linux console cannot put grey behind a line, so the mortar alone would be left.
        return text_sprite([" " * CELL_WIDTH * zoom] * zoom, style)
    return text_sprite(art.bricks(zoom), style)


def _floor(look: Look, tile: Tile, zoom: int) -> Sprite:
    colours = palette(look)
    width = CELL_WIDTH * zoom
    rows = [""] * zoom
    middle = (zoom - 1) // 2
    ground = _ground(look, tile)
    style = CellStyle(colours.pieces[pieces.PATROL_UP], ground, bold=True)
    if tile.sign == LANE_DOWN:
        rows = ["┇"] * zoom
    elif tile.sign == LANE_ACROSS:
        rows[middle] = "╍" * width
    elif tile.sign or tile.mark in (Mark.DANGER, Mark.LAST_SEEN):
        rows[middle] = _letters(tile)
        style = style._replace(colour=_mark_colour(look, tile, ground))
    else:
        # A full stop sits on the line between two rows, which is the middle of an even cell.
        rows[middle] = "·" if zoom % 2 else "."
        style = CellStyle(colours.dots[tile.shade], ground)
    return text_sprite([row.center(width) for row in rows], style)


def _piece(look: Look, tile: Tile, zoom: int) -> Sprite:
    """Colour a piece's picture: first its dots, and then the signs that stand among them."""
    inks = _inks(look, tile)
    ground = inks[art.GROUND]
    rows = _picture_of(tile, zoom)
    dots = []
    for row in rows:
        dots.append([inks.get(dot, ground) for dot in row])
    canvas = Canvas(CELL_WIDTH * zoom, zoom)
    canvas.draw(0, 0, dot_sprite(dots, ground))
    badge = _badge(tile)
    badge_style = CellStyle(look.fit(legible_on(ground)), ground, bold=True)
    for sign in art.signs_in(rows):
        if sign.text == art.BADGE:
            canvas.write(sign.x, sign.y, badge, badge_style)
        else:
            style = CellStyle(inks[sign.ink], inks[sign.behind], bold=True)
            canvas.write(sign.x, sign.y, sign.text, style)
    if tile.piece not in SNAKES:
        canvas.write(0, zoom - 1, badge, badge_style)
    if tile.on_plate:
        plate_style = CellStyle(palette(look).pieces[pieces.PLATE], ground)
        for x in (0, canvas.width - 1):
            canvas.write(x, zoom - 1, "▄", plate_style)
    return canvas.as_sprite()


def _badge(tile: Tile) -> str:
    """Return the sign that is written beside a piece, or an empty string."""
    if tile.sign not in ("", LANE_ACROSS, LANE_DOWN):
        return tile.sign
    if tile.piece in SNAKES:
        return _FACING.get(tile.piece, tile.mark.value)
    return ""


def _picture_of(tile: Tile, zoom: int) -> tuple[str, ...]:
    name = NAMES[tile.piece]
    if tile.spent:
        name = "open" if tile.piece == pieces.GATE else "stand"
    elif tile.piece in SNAKES:
        name = "asleep" if tile.mark is Mark.ASLEEP else "snake"
    elif tile.mark is Mark.BITTEN:
        name = "fallen"
    rows = art.picture(name, zoom)
    if tile.faces_left or tile.piece == pieces.PATROL_LEFT:
        return art.mirrored(rows)
    return rows


# Colours.


def _inks(look: Look, tile: Tile) -> dict[str, str]:
    """Return the colour of each kind of dot in a piece's picture."""
    colour = palette(look).pieces[tile.piece]
    if look.depth is Depth.SIXTEEN:
        inks = {dot: ink.of_sixteen for dot, ink in art.INKS.items()}
        inks["-"] = colour.removeprefix("bright_")
    else:
        inks = {dot: look.fit(ink.colour) for dot, ink in art.INKS.items()}
        inks["-"] = look.fit(blend(colour, BLACK, _DARKER))
    inks["#"] = colour
    inks[art.GROUND] = _ground(look, tile)
    return inks


def _ground(look: Look, tile: Tile) -> str:
    colours = palette(look)
    has_bitten = tile.piece in SNAKES and tile.sign not in ("", IDLE)
    if has_bitten or tile.mark in (Mark.DANGER, Mark.BITTEN):
        return colours.danger
    if tile.mark is Mark.ROUTE or tile.sign in _ARROWS:
        return colours.route
    return colours.watched if tile.mark is Mark.WATCHED else colours.floors[tile.shade]


def _mark_colour(look: Look, tile: Tile, ground: str) -> str:
    """Return the colour of a sign or a mark on the floor."""
    colours = palette(look)
    if tile.sign or (look.depth is Depth.SIXTEEN and tile.mark is not Mark.LAST_SEEN):
        return look.fit(legible_on(ground))
    if tile.mark is Mark.ROUTE:
        return colours.pieces[PLAYER]
    warning = colours.pieces[pieces.HUNTER]
    if look.depth is Depth.SIXTEEN:
        return warning if tile.fade < 0.5 else colours.dots[0]
    return look.fit(blend(warning, ground, 0.7 * tile.fade))
