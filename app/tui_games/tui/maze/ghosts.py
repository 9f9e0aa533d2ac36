"""Faint copies of pieces, which show where a hint wants them to stand."""

from functools import lru_cache
from math import sqrt

from tui_games.maze.level import FLOOR, GATE, GLYPHS, HUNTER, PLATE
from tui_games.tui.look import Depth, Look, contrast, legible_on
from tui_games.tui.maze.palette import palette
from tui_games.tui.maze.sprites import CELL_WIDTH, Mark, Tile, sprite
from tui_games.tui.widgets.canvas import Canvas, CellStyle, Sprite

MOST_CONTRAST = 2.3
"""The contrast with the floor of a copy's strongest parts."""
GREY_OF_SIXTEEN = "bright_black"


def cell_sprite(look: Look, tile: Tile | None, zoom: int) -> Sprite:
    """Return how to draw a cell, with the copy of any piece that a hint wants on it."""
    if tile is None or tile.ghost is None:
        return sprite(look, tile, zoom)
    return _with_ghost(look, tile._replace(ghost=None), tile.ghost, zoom)


@lru_cache(maxsize=64)
def _with_ghost(look: Look, tile: Tile, piece: int, zoom: int) -> Sprite:
    """A copy stands on plain floor, so that it can be made out. What else is there goes on top."""
    canvas = Canvas(CELL_WIDTH * zoom, zoom)
    is_free = tile.piece in (FLOOR, PLATE, GATE) or tile.spent
    if not (look.pixels and zoom > 1):
        canvas.draw(0, 0, sprite(look, tile, zoom))
        is_bare = tile == Tile(FLOOR, tile.shade)
        _write_letter(canvas, look, piece, alone=is_bare)
    elif is_free:
        canvas.draw(0, 0, _faint_picture(look, tile, piece, zoom))
        _write_signs(canvas, look, tile)
    else:
        canvas.draw(0, 0, sprite(look, tile, zoom))
        _write_corners(canvas, look, piece)
    return canvas.as_sprite()


def _faint_picture(look: Look, tile: Tile, piece: int, zoom: int) -> Sprite:
    mark = Mark.AWAKE if piece == HUNTER else Mark.NONE
    on_plate = tile.piece == PLATE
    picture = sprite(look, Tile(piece, tile.shade, mark, on_plate=on_plate), zoom)
    floor = palette(look).floors[tile.shade]
    rows = []
    for text, styles in picture:
        faded = [_faded(look, style, floor) for style in styles]
        rows.append((text.replace(Mark.AWAKE, " "), faded))
    return tuple(rows)


def _faded(look: Look, style: CellStyle, floor: str) -> CellStyle:
    background = style.background or floor
    colour = style.colour or background
    return CellStyle(faint(look, colour, floor), faint(look, background, floor))


def faint(look: Look, colour: str, floor: str) -> str:
    """Return the colour that a copy has in place of one of its piece's own."""
    if colour == floor:
        return colour
    if look.depth is Depth.SIXTEEN:
        return GREY_OF_SIXTEEN
    # A grey, because the 256 colours have no dim shades: the nearest to one is a bright one.
    ratio = min(sqrt(contrast(colour, floor)), MOST_CONTRAST)
    return look.standing_out(floor, legible_on(floor), floor, ratio)


def _write_signs(canvas: Canvas, look: Look, tile: Tile) -> None:
    """Keep a danger mark or a step's arrow in view, in the copy's corner."""
    colours = palette(look)
    if tile.mark is Mark.DANGER:
        sign = Mark.DANGER.value
        ground = colours.danger
    elif tile.sign:
        sign = tile.sign
        ground = colours.route
    else:
        return
    style = CellStyle(look.fit(legible_on(ground)), ground, bold=True)
    canvas.write(canvas.width - 1, canvas.height - 1, sign, style)


def _write_corners(canvas: Canvas, look: Look, piece: int) -> None:
    """Mark a cell that holds another piece just now, in the colour of the one that is wanted."""
    colour = palette(look).pieces[piece]
    for x, corner in ((0, "┏"), (canvas.width - 1, "┓")):
        ground = canvas.styles[0][x].background
        canvas.write(x, 0, corner, CellStyle(colour, ground, bold=True))


def _write_letter(canvas: Canvas, look: Look, piece: int, *, alone: bool) -> None:
    """Where there are no pictures, a copy is the piece's letter in lower case."""
    style = CellStyle(bold=True)
    if not look.plain:
        colours = palette(look)
        style = CellStyle(colours.pieces[piece], colours.floors[0], bold=True)
    letter = GLYPHS[piece].lower()
    middle = canvas.width // 2
    if alone:
        canvas.write(middle - 1, 0, f"{letter} ", style)
    else:
        canvas.write(middle, 0, letter, style)
