"""How one cell of the maze is drawn: as a picture where there is room for one, or in letters.

A zoom is the number of screen rows to a cell. A `look` is the theme, as this terminal can show it.
`look.pixels` is true if pictures can be drawn, and `look.plain` is true if the board is drawn
without colour.

A `Tile` describes a cell. Its `mark` is a state, such as danger, and its `sign` is a character to
write there, such as an arrow. It is `spent` if it is an open gate or an item that has been taken.
The "ground" is the colour of the floor behind a piece.
"""

from functools import lru_cache
from types import MappingProxyType

from tui_games.maze import level as pieces
from tui_games.maze.level import FLOOR, GLYPHS, PLAYER, SNAKES, WALL
from tui_games.tui.look import BLACK, Depth, Look, blend, legible_on
from tui_games.tui.maze import art
from tui_games.tui.maze.palette import UNLIT, palette
from tui_games.tui.maze.tiles import NAMES, PATH_ACROSS, PATH_DOWN, QUERY, Mark, Tile
from tui_games.tui.widgets.canvas import Canvas, CellStyle, Sprite, dot_sprite, text_sprite

CELL_WIDTH = 2
"""A cell is this many columns wide for each row of its height, which makes it look square."""

_OPEN_GATE_LETTER = "/"
_TAKEN_ITEM_LETTER = "_"
_PATROLLER_ARROWS = MappingProxyType(
    {
        pieces.PATROL_UP: "↑",
        pieces.PATROL_DOWN: "↓",
        pieces.PATROL_LEFT: "←",
        pieces.PATROL_RIGHT: "→",
    }
)
_STEP_ARROWS = frozenset("←↑↓→")
_GREY = "#808080"
_SHADOW_DEPTH = 0.35
"""How far a piece's colour is blended toward black, for its darker shade."""
_MOST_FADING = 0.7
"""How far the oldest last-seen mark is blended toward the floor."""
_HALF_FADED = 0.5
"""Where colours cannot be blended, a last-seen mark turns grey once it has faded this far."""


@lru_cache(maxsize=2048)
def sprite(look: Look, tile: Tile | None, zoom: int) -> Sprite:
    """Return how to draw a cell `zoom` rows high. A tile of None is ground that is unseen."""
    if tile is None:
        background = None if look.plain else palette(look).unseen
        return _blank_sprite(zoom, CellStyle(background=background))
    if tile.under_cursor and zoom == 1:
        return _small_cursor_sprite(look, tile)
    if tile.piece == WALL and not look.plain:
        return _wall_sprite(look, tile, zoom)
    if zoom == 1 or not look.pixels:
        return _letter_sprite(look, tile, zoom)
    if tile.piece == FLOOR:
        return _floor_sprite(look, tile, zoom)
    return _piece_sprite(look, tile, zoom)


def _blank_sprite(zoom: int, style: CellStyle) -> Sprite:
    row = " " * (CELL_WIDTH * zoom)
    return text_sprite([row] * zoom, style)


def _small_cursor_sprite(look: Look, tile: Tile) -> Sprite:
    """Draw a one-row cell that is under the editor's cursor, in reverse video.

    Larger cells do not need this, because the board draws brackets round them.
    """
    text = _letters(tile)[:CELL_WIDTH]
    if not text:
        text = "+"
    # Without colour, the player and snakes are always reversed, so the cursor turns them back.
    already_reversed = look.plain and _is_creature(tile)
    style = CellStyle(bold=True, reverse=not already_reversed)
    return text_sprite([text.ljust(CELL_WIDTH)], style)


def _is_creature(tile: Tile) -> bool:
    return tile.piece == PLAYER or tile.piece in SNAKES


# In letters.


def _letter_sprite(look: Look, tile: Tile, zoom: int) -> Sprite:
    """Draw a cell as a letter or two in its top row. A large wall is filled with its letter."""
    width = CELL_WIDTH * zoom
    letters = _letters(tile)
    if look.plain:
        style = _plain_style(tile)
        if not letters:  # It is bare floor.
            letters = "." if tile.shade == UNLIT else ":"
    elif tile.piece == FLOOR:
        style = _floor_letter_style(look, tile)
        if letters in ("", Mark.HUNT_AREA):  # The ground's colour is enough to show a hunt area.
            letters = "·"
    else:
        style = _piece_letter_style(look, tile)
    if tile.piece == WALL and zoom > 1:
        return text_sprite([letters * width] * zoom, style)
    letters_that_fit = letters[:width]
    # Pad a single letter to two characters, so that it starts in the same column as a pair would.
    top_row = letters_that_fit.ljust(CELL_WIDTH).center(width)
    blank_rows = [" " * width] * (zoom - 1)
    return text_sprite([top_row, *blank_rows], style)


def _letters(tile: Tile) -> str:
    """Return the letters that stand for a tile.

    A piece has its own letter, then its sign or else its mark, and then `=` if it is on a plate.
    Floor and the outer wall have only their sign or mark, so bare floor gives an empty string.
    """
    if tile.piece == FLOOR or tile.mark is Mark.EDGE:
        return tile.sign if tile.sign else tile.mark.value
    if not tile.spent:
        letters = GLYPHS[tile.piece]
    elif tile.piece == pieces.GATE:
        letters = _OPEN_GATE_LETTER
    else:
        letters = _TAKEN_ITEM_LETTER
    if tile.sign:
        letters += tile.sign
    elif tile.mark not in (Mark.ROUTE, Mark.HUNT_AREA):  # These only colour a piece's ground.
        letters += tile.mark.value
    if tile.on_plate:
        letters += GLYPHS[pieces.PLATE]
    return letters


def _plain_style(tile: Tile) -> CellStyle:
    """Return the style of a cell on a board without colour: bold in the light, or else grey."""
    if _is_creature(tile):
        return CellStyle(bold=True, reverse=True)
    is_fresh_sighting = tile.mark is Mark.LAST_SEEN and tile.fade < _HALF_FADED
    if tile.shade != UNLIT or is_fresh_sighting:
        return CellStyle(bold=True)
    return CellStyle(_GREY)


def _floor_letter_style(look: Look, tile: Tile) -> CellStyle:
    """Return the style of a floor cell that is drawn in letters.

    Such a cell is small, so a route or bare floor takes the palette's `map_` colours, which are
    meant for small cells. The text is either the floor's dot, or a mark in bold.
    """
    colours = palette(look)
    letters = _letters(tile)
    ground = _ground_colour(look, tile)
    is_on_a_route = ground == colours.route
    is_bare_floor = not letters
    if is_on_a_route:
        ground = colours.map_route
    elif is_bare_floor:
        ground = colours.map_floors[tile.shade]
    # A hunt area is shown by its ground's colour, so it has the same dot as bare floor.
    if is_bare_floor or letters == Mark.HUNT_AREA:
        return CellStyle(colours.dots[tile.shade], ground)
    return CellStyle(_mark_colour(look, tile, ground), ground, bold=True)


def _piece_letter_style(look: Look, tile: Tile) -> CellStyle:
    """Return the colours of a piece's letter. A bitten player takes a hunter's red."""
    piece_colours = palette(look).pieces
    colour = piece_colours[tile.piece]
    if tile.mark is Mark.BITTEN:
        colour = piece_colours[pieces.HUNTER]
    is_closed_gate = tile.piece == pieces.GATE and not tile.spent
    if tile.piece in pieces.MOVERS or is_closed_gate:
        # A block of colour, which the eye finds before any letter.
        return CellStyle(legible_on(colour), colour, bold=True)
    return CellStyle(colour, _ground_colour(look, tile), bold=True)


# In pictures.


def _wall_sprite(look: Look, tile: Tile, zoom: int) -> Sprite:
    colours = palette(look)
    style = CellStyle(colours.mortars[tile.shade], colours.walls[tile.shade])
    is_linux_console = look.depth is Depth.SIXTEEN and not look.blocks
    if is_linux_console and tile.shade == UNLIT:
        # That console cannot put grey behind a character, so it would show only the mortar.
        return _blank_sprite(zoom, style)
    return text_sprite(art.bricks(zoom), style)


def _floor_sprite(look: Look, tile: Tile, zoom: int) -> Sprite:
    """Draw a large floor cell, with a patroller's path, a sign or a dot in its middle."""
    colours = palette(look)
    width = CELL_WIDTH * zoom
    rows = [""] * zoom
    middle = (zoom - 1) // 2
    ground = _ground_colour(look, tile)
    path_style = CellStyle(colours.pieces[pieces.PATROL_UP], ground, bold=True)
    if tile.sign == PATH_DOWN:
        rows = ["┇"] * zoom
        style = path_style
    elif tile.sign == PATH_ACROSS:
        rows[middle] = "╍" * width
        style = path_style
    elif tile.sign or tile.mark in (Mark.DANGER, Mark.LAST_SEEN):
        rows[middle] = _letters(tile)
        style = CellStyle(_mark_colour(look, tile, ground), ground, bold=True)
    else:
        # A full stop sits on the line between two rows, which is the middle of an even cell.
        rows[middle] = "." if zoom % 2 == 0 else "·"
        style = CellStyle(colours.dots[tile.shade], ground)
    return text_sprite([row.center(width) for row in rows], style)


def _piece_sprite(look: Look, tile: Tile, zoom: int) -> Sprite:
    """Draw a piece's picture.

    First come its coloured dots. Then come the characters in the picture, such as eyes, and its
    badge, such as an arrow or a sleeping `z`. Last come the edges of any plate under the piece.
    """
    inks = _inks(look, tile)
    ground = inks[art.GROUND]
    picture = _picture_of(tile, zoom)
    dot_colours = []
    for row in picture:
        # A character such as an eye has no ink of its own here. It is written over the dots below.
        dot_colours.append([inks.get(dot, ground) for dot in row])
    canvas = Canvas(CELL_WIDTH * zoom, zoom)
    canvas.draw(0, 0, dot_sprite(dot_colours, ground))

    badge = _badge(tile)
    badge_style = CellStyle(look.fit(legible_on(ground)), ground, bold=True)
    for sign in art.signs_in(picture):
        if sign.text == art.BADGE:
            canvas.write(sign.x, sign.y, badge, badge_style)
        else:
            style = CellStyle(inks[sign.ink], inks[sign.behind], bold=True)
            canvas.write(sign.x, sign.y, sign.text, style)
    bottom = zoom - 1
    if tile.piece not in SNAKES:  # Its picture has no place for a badge, so use a corner.
        canvas.write(0, bottom, badge, badge_style)

    if tile.on_plate:
        plate_style = CellStyle(palette(look).pieces[pieces.PLATE], ground)
        canvas.write(0, bottom, "▄", plate_style)
        canvas.write(canvas.width - 1, bottom, "▄", plate_style)
    return canvas.as_sprite()


def _badge(tile: Tile) -> str:
    """Return the character that is written beside a piece's picture, or an empty string."""
    if tile.sign not in ("", PATH_ACROSS, PATH_DOWN):  # A patroller's path shows only on floor.
        return tile.sign
    if tile.piece in _PATROLLER_ARROWS:
        return _PATROLLER_ARROWS[tile.piece]
    if tile.piece in SNAKES:
        return tile.mark.value
    return ""


def _picture_of(tile: Tile, zoom: int) -> tuple[str, ...]:
    """Choose a piece's rows of dots. A snake is drawn facing right, and mirrored to face left."""
    if tile.spent:
        name = "open" if tile.piece == pieces.GATE else "stand"
    elif tile.piece in SNAKES:
        name = "asleep" if tile.mark is Mark.ASLEEP else "snake"
    elif tile.mark is Mark.BITTEN:
        name = "fallen"
    else:
        name = NAMES[tile.piece]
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
        inks[art.SHADOW] = colour.removeprefix("bright_")
    else:
        inks = {dot: look.fit(ink.colour) for dot, ink in art.INKS.items()}
        inks[art.SHADOW] = look.fit(blend(colour, BLACK, _SHADOW_DEPTH))
    inks[art.COLOUR] = colour
    inks[art.GROUND] = _ground_colour(look, tile)
    return inks


def _ground_colour(look: Look, tile: Tile) -> str:
    """Return the colour of the floor in a cell, behind any piece."""
    colours = palette(look)
    # A snake's sign is either the editor's question mark, or the arrow that shows its bite.
    has_bitten = tile.piece in SNAKES and tile.sign not in ("", QUERY)
    if has_bitten or tile.mark in (Mark.DANGER, Mark.BITTEN):
        return colours.danger
    if tile.mark is Mark.ROUTE or tile.sign in _STEP_ARROWS:
        return colours.route
    if tile.mark is Mark.HUNT_AREA:
        return colours.hunt_area
    return colours.floors[tile.shade]


def _mark_colour(look: Look, tile: Tile, ground: str) -> str:
    """Return the colour of a sign or a mark on the floor.

    The mark where a snake was last seen starts red, and fades as it gets older. Every other mark
    has a `fade` of 0.
    """
    colours = palette(look)
    red = colours.pieces[pieces.HUNTER]
    if tile.sign:
        return look.fit(legible_on(ground))
    if look.depth is Depth.SIXTEEN:  # Colours cannot be blended, so the fading has just one step.
        if tile.mark is not Mark.LAST_SEEN:
            return legible_on(ground)
        return red if tile.fade < _HALF_FADED else colours.dots[UNLIT]
    if tile.mark is Mark.ROUTE:
        return colours.pieces[PLAYER]
    return look.fit(blend(red, ground, _MOST_FADING * tile.fade))
