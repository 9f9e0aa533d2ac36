"""How one cell of the maze is drawn, at any size."""

from enum import Enum
from functools import lru_cache
from types import MappingProxyType
from typing import NamedTuple

from tui_games.maze import level as pieces
from tui_games.maze.level import FLOOR, FRAME_GLYPH, GLYPHS, PATROLLERS, PLAYER, SNAKES, WALL
from tui_games.tui.look import BLACK, WHITE, Depth, Look, blend, legible_on
from tui_games.tui.maze.art import masonry, picture, turned
from tui_games.tui.maze.palette import palette
from tui_games.tui.widgets.canvas import CellStyle, Sprite, pixel_sprite, text_sprite

CELL_WIDTH = 2
"""Columns to a row, which makes a cell look square."""

_PICTURES = MappingProxyType(
    {
        PLAYER: "player",
        pieces.SNAKE: "snake",
        pieces.HUNTER: "hunter",
        pieces.LANTERN: "lantern",
        pieces.TREASURE: "treasure",
        pieces.KEY: "key",
        pieces.DOOR: "door",
        pieces.CRATE: "crate",
        pieces.PLATE: "plate",
        pieces.GATE: "gate",
    }
)
_FACING = MappingProxyType({"^": (-1, 0), "v": (1, 0), "<": (0, -1), ">": (0, 1)})
_ARROWS = MappingProxyType(dict(zip("↑↓←→", _FACING.values(), strict=True)))
_PLAIN_REMEMBERED = "#808080"
OPEN_GATE, STAND = "/", "_"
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


class Scale(NamedTuple):
    zoom: int
    """Rows to a cell."""
    pictures: bool = False


@lru_cache(maxsize=2048)
def sprite(look: Look, tile: Tile | None, scale: Scale) -> Sprite:
    """Return how to draw a cell, or unseen ground for None."""
    zoom, width = scale.zoom, CELL_WIDTH * scale.zoom
    rows = [" " * width] * zoom
    if tile is None:
        return text_sprite(rows, CellStyle(background=None if look.plain else palette(look).unseen))
    as_picture = scale.pictures and tile.sign != IDLE
    drawn = _in_pixels(look, tile, width) if as_picture else None
    if drawn is None:
        glyphs, style = _plainly(tile) if look.plain else _in_glyphs(look, tile, zoom)
        if look.plain and tile.piece == WALL and zoom > 1:
            rows = [glyphs[0] * width] * zoom
        else:
            room = (
                max(width - 2, CELL_WIDTH) if tile.cursor or tile.aim else width
            )  # Inside its brackets.
            rows[(zoom - 1) // 2] = glyphs[:room].ljust(CELL_WIDTH).center(width)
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
        return colours.walls[tile.shade]
    return colours.pieces.get(tile.piece) or _ground(look, tile)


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


def _in_glyphs(look: Look, tile: Tile, zoom: int) -> tuple[str, CellStyle]:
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
        # A full stop sits on the line between two rows, which is the middle of an even cell.
        return "·" if zoom % 2 else ".", CellStyle(colours.dots[tile.shade], ground)
    return glyphs, CellStyle(_mark_colour(look, tile), ground, bold and tile.mark is not Mark.ROUTE)


def _in_pixels(look: Look, tile: Tile, side: int) -> Sprite | None:
    """Return None for a cell that is better as a glyph at any size."""
    colours, piece = palette(look), tile.piece
    if piece == WALL:
        inks = {"#": colours.walls[tile.shade], "-": colours.mortars[tile.shade]}
        return pixel_sprite([[inks[dot] for dot in row] for row in masonry(side)])
    ground = _ground(look, tile)
    if piece == FLOOR:
        if tile.sign in _ARROWS and tile.mark is not Mark.ROUTE:
            rows = turned(picture("patrol", side), *_ARROWS[tile.sign])
            rows = tuple(row.replace("x", "#").replace("-", "#") for row in rows)
        elif not tile.sign and (tile.mark is Mark.ROUTE or (tile.mark is Mark.DANGER and side > 4)):
            rows = picture("cross" if tile.mark is Mark.DANGER else "step", side)
        else:
            return None
        colour = _mark_colour(look, tile)
    else:
        colour = colours.pieces[piece]
        if piece in PATROLLERS:
            rows = turned(picture("patrol", side), *_FACING[GLYPHS[piece]])
        else:
            names = {Mark.ASLEEP: "asleep", Mark.STRUCK: "fallen"}
            spent = "open" if piece == pieces.GATE else "stand"
            rows = picture(spent if tile.spent else names.get(tile.mark, _PICTURES[piece]), side)
        if tile.mark is Mark.STRUCK:
            ground = colours.pieces[pieces.HUNTER]
        elif tile.sign and piece in SNAKES:
            ground = colours.danger
    tones = (colour, colour)
    if look.depth > Depth.SIXTEEN:
        tones = (look.fit(blend(colour, WHITE, 0.45)), look.fit(blend(colour, BLACK, 0.35)))
    white = WHITE if look.theme.dark or tile.mark is not Mark.ASLEEP else colour
    inks = {
        ".": ground,
        "#": colour,
        "+": tones[0],
        "-": tones[1],
        "o": look.fit(white),
        "x": look.fit(BLACK),
    }
    dots = [[inks[dot] for dot in row] for row in rows]
    if tile.on_plate:
        dots[-1] = [colours.pieces[pieces.PLATE]] * side
    return pixel_sprite(dots)


def _ground(look: Look, tile: Tile) -> str:
    colours = palette(look)
    if tile.mark in (Mark.DANGER, Mark.STRUCK):
        return colours.danger
    if tile.mark is Mark.WATCHED:
        return colours.watched
    return colours.route if tile.mark is Mark.ROUTE else colours.floors[tile.shade]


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
    """Bracket a cell, with a hint's letters at its foot. A cell of one row is reversed instead."""
    letters = "".join(map(aim_letter, tile.aim))[:CELL_WIDTH]
    if len(drawn) == 1:
        glyphs = _glyphs(tile)[: CELL_WIDTH - len(letters)] + letters if letters else _glyphs(tile)
        return text_sprite(
            [(glyphs or "+").ljust(CELL_WIDTH)[:CELL_WIDTH]],
            CellStyle(bold=True, reverse=not (look.plain and tile.piece in (PLAYER, *SNAKES))),
        )
    rows = []
    for number, (text, styles) in enumerate(drawn):
        left, right = "┌┐" if number == 0 else "└┘" if number == len(drawn) - 1 else "││"
        ground = styles[0].background
        bracket = CellStyle(ground and legible_on(ground), ground, bold=True)
        rows.append((left + text[1:-1] + right, [bracket, *styles[1:-1], bracket]))
    if letters:
        colour = None if look.plain else palette(look).pieces[tile.aim[0]]
        label = CellStyle(colour and legible_on(colour), colour, bold=True)
        width = len(rows[-1][0])
        rows[-1] = (f"└{letters.center(width - 2)}┘", [label] * width)
    return tuple(rows)
