"""Ghosts: the faint copies of pieces, which show where a hint wants them to stand."""

from functools import lru_cache
from math import sqrt

from tui_games.maze.level import FLOOR, GATE, GLYPHS, HUNTER, PLATE
from tui_games.tui.look import Depth, Look, contrast, legible_on
from tui_games.tui.maze.palette import UNLIT, palette
from tui_games.tui.maze.sprites import CELL_WIDTH, sprite
from tui_games.tui.maze.tiles import Mark, Tile
from tui_games.tui.widgets.canvas import Canvas, CellStyle, Sprite

MOST_CONTRAST = 2.3
"""The contrast with the floor of a ghost's strongest parts."""
GREY_OF_SIXTEEN = "bright_black"


def cell_sprite(look: Look, tile: Tile | None, zoom: int) -> Sprite:
    """Return how to draw a cell, with the faint copy of any piece that a hint wants on it."""
    if tile is None or tile.ghost is None:
        return sprite(look, tile, zoom)
    return _with_ghost(look, tile._replace(ghost=None), tile.ghost, zoom)


@lru_cache(maxsize=64)
def _with_ghost(look: Look, tile: Tile, ghost: int, zoom: int) -> Sprite:
    """Draw a cell with a faint copy of the piece `ghost`, or a mark for it if there is no room."""
    canvas = Canvas(CELL_WIDTH * zoom, zoom)
    has_pictures = look.pixels and zoom > 1
    is_free = tile.piece in (FLOOR, PLATE, GATE) or tile.spent
    if not has_pictures:
        canvas.draw(0, 0, sprite(look, tile, zoom))
        is_bare_floor = tile == Tile(FLOOR, tile.shade)
        _write_letter(canvas, look, ghost, alone=is_bare_floor)
    elif is_free:
        canvas.draw(0, 0, _faint_picture(look, tile, ghost, zoom))
        _write_sign(canvas, look, tile)
    else:
        canvas.draw(0, 0, sprite(look, tile, zoom))
        _write_corners(canvas, look, ghost)
    return canvas.as_sprite()


def _faint_picture(look: Look, tile: Tile, piece: int, zoom: int) -> Sprite:
    """Draw a piece in faint greys. It stands on unmarked floor, so that it can be made out."""
    # A hunter is drawn with its eye open, but without the badge that says so.
    mark = Mark.AWAKE if piece == HUNTER else Mark.NONE
    solid_tile = Tile(piece, tile.shade, mark, on_plate=tile.piece == PLATE)
    floor = palette(look).floors[tile.shade]
    rows = []
    for text, styles in sprite(look, solid_tile, zoom):
        faint_styles = [_faint_style(look, style, floor) for style in styles]
        rows.append((text.replace(Mark.AWAKE, " "), faint_styles))
    return tuple(rows)


def _faint_style(look: Look, style: CellStyle, floor: str) -> CellStyle:
    """Return a character's style with both of its colours made faint against the floor's."""
    background = floor if style.background is None else style.background
    colour = background if style.colour is None else style.colour
    return CellStyle(faint(look, colour, floor), faint(look, background, floor))


@lru_cache(maxsize=256)
def faint(look: Look, colour: str, floor: str) -> str:
    """Return the grey that a ghost has in place of one of its piece's colours.

    It is a grey because the 256 colours have no dim hues: the nearest to one is a bright one.
    """
    if colour == floor:
        return colour
    if look.depth is Depth.SIXTEEN:
        return GREY_OF_SIXTEEN
    weaker_contrast = min(sqrt(contrast(colour, floor)), MOST_CONTRAST)
    return look.standing_out(floor, legible_on(floor), floor, weaker_contrast)


def _write_sign(canvas: Canvas, look: Look, tile: Tile) -> None:
    """Write the cell's danger mark or step's arrow in its corner, since the ghost covers it."""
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
    """Mark the top corners of a cell that is taken, in the colour of the piece that is wanted."""
    colour = palette(look).pieces[piece]
    top_styles = canvas.styles[0]
    for x, corner in ((0, "┏"), (canvas.width - 1, "┓")):
        ground = top_styles[x].background
        canvas.write(x, 0, corner, CellStyle(colour, ground, bold=True))


def _write_letter(canvas: Canvas, look: Look, piece: int, *, alone: bool) -> None:
    """Write a ghost as its piece's letter in lower case: `alone`, or beside what is in the cell."""
    if look.plain:
        style = CellStyle(bold=True)
    else:
        colours = palette(look)
        style = CellStyle(colours.pieces[piece], colours.floors[UNLIT], bold=True)
    letter = GLYPHS[piece].lower()
    middle = canvas.width // 2
    if alone:
        canvas.write(middle - 1, 0, f"{letter} ", style)
    else:
        canvas.write(middle, 0, letter, style)
