"""How one cell of the maze is drawn, at any size."""

from collections.abc import Sequence
from enum import Enum
from functools import lru_cache
from types import MappingProxyType
from typing import NamedTuple

from tui_games.maze import level as pieces
from tui_games.maze.level import FLOOR, FRAME_GLYPH, GLYPHS, PATROLLERS, PLAYER, SNAKES, WALL
from tui_games.tui.look import BLACK, WHITE, Depth, Look, blend, legible_on
from tui_games.tui.maze.art import bricks, mirrored, picture
from tui_games.tui.maze.palette import DAYLIGHT, SHADES, palette
from tui_games.tui.widgets.canvas import Canvas, CellStyle, Sprite, dot_sprite, text_sprite

CELL_WIDTH = 2
"""Columns to a row, which makes a cell look square."""

NAMES = MappingProxyType(
    {
        PLAYER: "you",
        pieces.TREASURE: "treasure",
        pieces.HUNTER: "hunter",
        **dict.fromkeys(PATROLLERS, "patroller"),
        pieces.SNAKE: "wanderer",
        pieces.LANTERN: "lantern",
        pieces.KEY: "key",
        pieces.DOOR: "door",
        pieces.CRATE: "crate",
        pieces.PLATE: "plate",
        pieces.GATE: "gate",
    }
)
_FACING = MappingProxyType(dict(zip(PATROLLERS, "▲▼◄►", strict=True)))
_ARROWS = frozenset("←↑↓→")
_INKS = MappingProxyType({"o": WHITE, "x": BLACK, "y": "#ffd700", "f": "#ffd7af", "m": "#808080"})
_PLAIN_REMEMBERED = "#808080"
OPEN_GATE, STAND = "/", "_"
LANE_ACROSS, LANE_DOWN, NEXT_STEP = "-", "|", "o"
IDLE = "?"
"""The sign beside a piece that plays no part in its level."""


class Mark(Enum):
    """What is special about a cell. Each has the glyph that shows it."""

    NONE = ""
    DANGER = "x"
    LAST_SEEN = "?"
    ROUTE = "+"
    EDGE = FRAME_GLYPH
    AWAKE = "!"
    ASLEEP = "z"
    STRUCK = "X"
    WATCHED = ","


class Tile(NamedTuple):
    piece: int
    shade: int
    mark: Mark = Mark.NONE
    sign: str = ""
    """A hint's arrow, the way that a snake struck, or a sign of where one will go."""
    fade: float = 0
    """How far a last-seen mark has faded, from 0 to 1."""
    cursor: bool = False
    spent: bool = False
    """True for a gate that is open, and for a lantern or a key that has been taken."""
    on_plate: bool = False
    aim: tuple[int, ...] = ()
    """The pieces that are on this cell in a hint's position to aim for."""


@lru_cache(maxsize=2048)
def sprite(look: Look, tile: Tile | None, zoom: int) -> Sprite:
    """Return how to draw a cell `zoom` rows high, or unseen ground for None."""
    width = CELL_WIDTH * zoom
    rows = [" " * width] * zoom
    if tile is None:
        return text_sprite(rows, CellStyle(background=None if look.plain else palette(look).unseen))
    if look.pixels and zoom > 1:
        drawn = _as_picture(look, tile, zoom)
    else:
        glyphs, style = _plainly(tile) if look.plain else _in_glyphs(look, tile)
        if look.plain and tile.piece == WALL and zoom > 1:
            rows = [glyphs[0] * width] * zoom
        else:
            room = CELL_WIDTH if tile.cursor or tile.aim else width
            rows[0] = glyphs[:room].ljust(CELL_WIDTH).center(width)
        drawn = text_sprite(rows, style)
    return _framed(look, drawn, tile) if tile.cursor or tile.aim else drawn


def aim_letter(piece: int) -> str:
    """Return the letter that shows where a hint wants this piece."""
    return GLYPHS[piece].lower()


def solid_colour(look: Look, tile: Tile | None) -> str:
    """Return the one colour that stands for a cell on a map that is scaled down."""
    colours = palette(look)
    if tile is None:
        return colours.unseen or look.fit(look.background)
    if tile.piece == WALL:
        return colours.walls[DAYLIGHT if tile.shade else 0]
    if tile.piece == FLOOR or tile.spent:
        return colours.route if tile.mark is Mark.ROUTE else colours.floors[tile.shade and SHADES]
    return colours.pieces[tile.piece]


def _glyphs(tile: Tile) -> str:
    """The piece, then what is special about it, the most important first."""
    if tile.piece == FLOOR:
        return tile.sign or tile.mark.value
    if tile.mark is Mark.EDGE:
        return FRAME_GLYPH
    glyph = GLYPHS[tile.piece]
    if tile.spent:
        glyph = OPEN_GATE if tile.piece == pieces.GATE else STAND
    mark = "" if tile.mark in (Mark.ROUTE, Mark.WATCHED) else tile.mark.value
    return glyph + (tile.sign or mark) + (GLYPHS[pieces.PLATE] if tile.on_plate else "")


def _plainly(tile: Tile) -> tuple[str, CellStyle]:
    glyphs = _glyphs(tile) or (":" if tile.shade else ".")
    if tile.piece == PLAYER or tile.piece in SNAKES:
        return glyphs, CellStyle(bold=True, reverse=True)
    lit = tile.shade or (tile.mark is Mark.LAST_SEEN and tile.fade < 0.5)
    return glyphs, CellStyle(bold=True) if lit else CellStyle(_PLAIN_REMEMBERED)


def _in_glyphs(look: Look, tile: Tile) -> tuple[str, CellStyle]:
    colours, bold = palette(look), look.depth is not Depth.SIXTEEN
    if tile.piece == WALL:
        return " ", CellStyle(background=colours.walls[tile.shade])
    ground, glyphs = _ground(look, tile), _glyphs(tile)
    shut_gate = tile.piece == pieces.GATE and not tile.spent
    if (tile.piece in pieces.MOVERS or shut_gate) and tile.mark is not Mark.ASLEEP:
        # Whatever moves is a block of its colour, so that the eye finds it first.
        colour = colours.pieces[tile.piece]
        if tile.mark is Mark.STRUCK:
            colour = colours.pieces[pieces.HUNTER]
        elif tile.sign and tile.piece in SNAKES:
            colour = look.fit(WHITE if look.theme.dark else BLACK)
        return glyphs, CellStyle(legible_on(colour), colour, bold)
    if tile.piece != FLOOR:
        return glyphs, CellStyle(colours.pieces[tile.piece], ground, bold)
    if not glyphs or glyphs == Mark.WATCHED.value:
        return "·", CellStyle(colours.dots[tile.shade], ground)
    return glyphs, CellStyle(_mark_colour(look, tile), ground, bold and tile.mark is not Mark.ROUTE)


def _as_picture(look: Look, tile: Tile, zoom: int) -> Sprite:
    colours, piece = palette(look), tile.piece
    if piece == WALL:
        # Light shows a wall's bricks. A remembered one is flat, and costs little to scroll.
        rows = bricks(zoom) if tile.shade else [" " * CELL_WIDTH * zoom] * zoom
        return text_sprite(rows, CellStyle(colours.mortars[tile.shade], colours.walls[tile.shade]))
    if piece == FLOOR:
        return _floor(look, tile, zoom)
    rows = picture(_picture_name(tile), zoom)
    if faces_left := piece == pieces.PATROL_LEFT:
        rows = mirrored(rows)
    ground = _ground(look, tile)
    if tile.sign and piece in SNAKES:
        ground = colours.danger
    canvas = _inked(look, rows, colours.pieces[piece], ground)
    if tile.on_plate:
        for x in (0, canvas.width - 1):
            canvas.write(x, zoom - 1, "▄", CellStyle(colours.pieces[pieces.PLATE], ground))
    sign = "" if tile.sign in (LANE_ACROSS, LANE_DOWN) else tile.sign
    state = tile.mark.value if tile.mark in (Mark.AWAKE, Mark.ASLEEP) else ""
    if badge := sign or _FACING.get(piece, state):
        style = CellStyle(look.fit(legible_on(ground)), ground, bold=True)
        badge *= 1 if zoom == 2 else 2
        x = canvas.width - len(badge) if faces_left == (zoom > 2) else 0
        canvas.write(x, 0 if zoom > 2 else 1, badge, style)
    return canvas.as_sprite()


def _picture_name(tile: Tile) -> str:
    if tile.spent:
        return "open" if tile.piece == pieces.GATE else "stand"
    if tile.piece in SNAKES:
        return "asleep" if tile.mark is Mark.ASLEEP else "snake"
    if tile.piece == PLAYER:
        return "fallen" if tile.mark is Mark.STRUCK else "player"
    return NAMES[tile.piece]


def _floor(look: Look, tile: Tile, zoom: int) -> Sprite:
    colours, ground, width = palette(look), _ground(look, tile), CELL_WIDTH * zoom
    rows, middle = [""] * zoom, (zoom - 1) // 2
    style = CellStyle(colours.pieces[pieces.PATROL_UP], ground, bold=True)
    if tile.sign == LANE_DOWN:
        rows = ["┇"] * zoom
    elif tile.sign == LANE_ACROSS:
        rows[middle] = "╍" * width
    elif tile.sign or tile.mark in (Mark.DANGER, Mark.LAST_SEEN):
        rows[middle] = _glyphs(tile)
        style = style._replace(colour=_mark_colour(look, tile))
    else:
        # A full stop sits on the line between two rows, which is the middle of an even cell.
        rows[middle] = "·" if zoom % 2 else "."
        style = CellStyle(colours.dots[tile.shade], ground)
    return text_sprite([row.center(width) for row in rows], style)


def _inked(look: Look, rows: Sequence[str], colour: str, ground: str) -> Canvas:
    """Colour a picture from `art`."""
    inks = {dot: look.fit(ink) for dot, ink in _INKS.items()} | dict.fromkeys("#+-", colour)
    inks["."] = ground
    if look.depth > Depth.SIXTEEN:
        inks["+"] = look.fit(blend(colour, WHITE, 0.45))
        inks["-"] = look.fit(blend(colour, BLACK, 0.35))
    canvas = Canvas(len(rows[0]) // 2, len(rows) // 2)
    canvas.draw(0, 0, dot_sprite([[inks.get(dot, ground) for dot in row] for row in rows]))
    for y, row in enumerate(rows):
        for x, sign in enumerate(row):
            if sign not in inks:
                behind = inks[rows[y ^ 1][x]]  # The other dot of its character's column.
                ink = colour if behind == ground else inks["x"]
                canvas.write(x // 2, y // 2, sign, CellStyle(ink, behind, bold=True))
    return canvas


def _ground(look: Look, tile: Tile) -> str:
    colours = palette(look)
    if tile.mark in (Mark.DANGER, Mark.STRUCK):
        return colours.danger
    if tile.mark is Mark.WATCHED:
        return colours.watched
    is_way = tile.mark is Mark.ROUTE or (tile.sign in _ARROWS and tile.piece not in SNAKES)
    return colours.route if is_way or tile.aim else colours.floors[tile.shade]


def _mark_colour(look: Look, tile: Tile) -> str:
    colours, ground = palette(look), _ground(look, tile)
    if tile.sign or (look.depth is Depth.SIXTEEN and tile.mark is not Mark.LAST_SEEN):
        return look.fit(legible_on(ground))
    if tile.mark is Mark.ROUTE:
        return colours.pieces[PLAYER]
    warning = colours.pieces[pieces.HUNTER]
    if look.depth is Depth.SIXTEEN:
        return warning if tile.fade < 0.5 else colours.dots[0]
    return look.fit(blend(warning, ground, 0.7 * tile.fade))


def _framed(look: Look, drawn: Sprite, tile: Tile) -> Sprite:
    """Frame a cell, with a hint's letters in its corner. A cell of one row is reversed instead."""
    letters = "".join(map(aim_letter, tile.aim))[:CELL_WIDTH]
    if len(drawn) == 1:
        glyphs = _glyphs(tile)[: CELL_WIDTH - len(letters)] + letters if letters else _glyphs(tile)
        return text_sprite(
            [(glyphs or "+").ljust(CELL_WIDTH)[:CELL_WIDTH]],
            CellStyle(bold=True, reverse=not (look.plain and tile.piece in (PLAYER, *SNAKES))),
        )
    canvas = Canvas(len(drawn[0][0]), len(drawn))
    canvas.draw(0, 0, drawn)
    colour = None if look.plain or not tile.aim else palette(look).pieces[tile.aim[0]]
    last = len(drawn) - 1
    if tile.cursor or tile.piece == FLOOR:  # A hint's frame would hide too much of a picture.
        for y, (text, styles) in enumerate(drawn):
            ground = styles[0].background
            style = CellStyle(colour or (ground and legible_on(ground)), ground, bold=True)
            left, right = "┏┓" if y == 0 else "┗┛" if y == last else "┃┃"
            canvas.write(0, y, left + "━" * len(text) * (bool(letters) and y in (0, last)), style)
            canvas.write(canvas.width - 1, y, right, style)
    canvas.write(0, 0, letters, CellStyle(colour and legible_on(colour), colour, bold=True))
    return canvas.as_sprite()
