"""Ghosts: the faint copies of pieces, which show where a hint wants those pieces to stand.

A `tile` describes what is really in a cell. A zoom is the number of screen rows to a cell. A `look`
is the theme, as this terminal can show it. `look.pixels` is true if pictures can be drawn, and
`look.plain` is true if the board is drawn without colour.
"""

from functools import lru_cache
from math import sqrt

from tui_games.maze.level import FLOOR, GATE, GLYPHS, HUNTER, PLATE
from tui_games.tui.look import Depth, Look, contrast, legible_on
from tui_games.tui.maze.palette import UNLIT, palette
from tui_games.tui.maze.sprites import CELL_WIDTH, sprite
from tui_games.tui.maze.tiles import Mark, Tile
from tui_games.tui.widgets.canvas import Canvas, CellStyle, Sprite

MOST_CONTRAST = 2.3
"""The most that any part of a ghost stands out from the floor, as a ratio of brightness."""
GREY_OF_SIXTEEN = "bright_black"


def cell_sprite(look: Look, tile: Tile | None, zoom: int) -> Sprite:
    """Return how to draw a cell, with the faint copy of any piece that a hint wants on it."""
    if tile is None or tile.ghost is None:
        return sprite(look, tile, zoom)
    return _with_ghost(look, tile._replace(ghost=None), ghost=tile.ghost, zoom=zoom)


@lru_cache(maxsize=64)
def _with_ghost(look: Look, tile: Tile, ghost: int, zoom: int) -> Sprite:
    """Draw a cell together with a ghost. `ghost` is the kind of piece that is wanted there.

    Without pictures, the ghost is a letter. With pictures it is a faint picture, unless another
    piece fills the cell. Then only the cell's corners are marked.
    """
    canvas = Canvas(CELL_WIDTH * zoom, zoom)
    has_pictures = look.pixels and zoom > 1  # A cell of one row is too small for a picture.
    # A spent piece is an open gate, or the empty stand of a lantern or a key.
    has_room_for_ghost = tile.piece in (FLOOR, PLATE, GATE) or tile.spent
    if not has_pictures:
        canvas.draw(0, 0, sprite(look, tile, zoom))
        # The two tiles are equal only if the cell has no piece, mark or sign.
        is_bare_floor = tile == Tile(FLOOR, tile.shade)
        _write_letter(canvas, look, ghost, alone=is_bare_floor)
    elif has_room_for_ghost:
        canvas.draw(0, 0, _faint_picture(look, tile, ghost, zoom))
        _write_sign(canvas, look, tile)
    else:
        canvas.draw(0, 0, sprite(look, tile, zoom))
        _write_corners(canvas, look, ghost)
    return canvas.as_sprite()


def _faint_picture(look: Look, tile: Tile, piece: int, zoom: int) -> Sprite:
    """Draw `piece` in faint greys. The tile's own marks are left out, to keep the piece clear."""
    # The mark `AWAKE` draws a hunter with its eye open. It also puts a `!` beside the hunter,
    # which the loop below blanks out.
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

    Ghosts are grey because a 256-colour terminal has no dim hues, and would show a bright hue
    instead.
    """
    if colour == floor:
        return colour
    if look.depth is Depth.SIXTEEN:
        return GREY_OF_SIXTEEN
    # The square root weakens every contrast, but keeps the stronger colours stronger.
    weaker_contrast = min(sqrt(contrast(colour, floor)), MOST_CONTRAST)
    # Blend the floor's colour toward black or white, until it has that contrast with the floor.
    black_or_white = legible_on(floor)
    return look.standing_out(floor, toward=black_or_white, against=floor, ratio=weaker_contrast)


def _write_sign(canvas: Canvas, look: Look, tile: Tile) -> None:
    """Write a cell's danger mark or sign in its bottom right corner, since a ghost covers it."""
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
    """Mark the top corners of an occupied cell, in the colour of the piece that is wanted there."""
    colour = palette(look).pieces[piece]
    top_styles = canvas.styles[0]
    for x, corner in ((0, "┏"), (canvas.width - 1, "┓")):
        ground = top_styles[x].background
        canvas.write(x, 0, corner, CellStyle(colour, ground, bold=True))


def _write_letter(canvas: Canvas, look: Look, piece: int, *, alone: bool) -> None:
    """Write a ghost as its piece's letter in lower case.

    If `alone`, the letter replaces what is drawn in the cell. Otherwise it goes just to the right.
    """
    if look.plain:
        style = CellStyle(bold=True)
    else:
        colours = palette(look)
        style = CellStyle(colours.pieces[piece], colours.floors[UNLIT], bold=True)
    letter = GLYPHS[piece].lower()
    middle = canvas.width // 2
    if alone:  # A cell's own letters take the two characters at `middle - 1` and `middle`.
        canvas.write(middle - 1, 0, f"{letter} ", style)
    else:
        canvas.write(middle, 0, letter, style)
