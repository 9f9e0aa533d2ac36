"""How a tile looks: its size for the room available, its colour in the theme, and its number.

A `tile` is the number on it, or 0 for an empty cell. A `Look` says what the theme and the terminal
allow: `look.plain` means no colours, and `look.pixels` means that block characters can be used.
`look.fit` rounds a colour to one that the terminal has.
"""

from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from textual.geometry import Size

from tui_games.tui.look import Depth, Look, blend, legible_on
from tui_games.tui.themes import tile_colours
from tui_games.tui.twenty48.digits import block_number
from tui_games.tui.widgets.canvas import CellStyle, Sprite, block_sprite, text_sprite

MERGE_GLOW = 0.35
"""How much white is mixed into a tile that has just merged."""
FADING = 0.45
"""How much of an empty cell's colour is mixed into a tile that is appearing."""
DIGIT_TINT = 0.14
"""How much of a tile's colour is mixed into its block digits, as solid black is hard on the eye."""
BOARD_CONTRAST_IF_DARK = 1.16
BOARD_CONTRAST_IF_LIGHT = 1.9
EMPTY_CELL_CONTRAST = 1.45
"""The contrast ratios of the board, and of an empty cell, with the screen's background. They are
used only if the theme has no colours of its own for the board and the empty cells."""
UNITS = " kMGTPE"
"""The letter for each power of 1024."""
LEAST_HEIGHT_WITH_ROW_GAPS = 8
"""Some terminals leave gaps between rows. There, a tile must be this high to get block digits."""


class Effect(StrEnum):
    """How a tile looks in the last frame of a move."""

    NONE = ""
    MERGED = "merged"
    APPEARING = "appearing"


class TileSize(NamedTuple):
    """A tile's size in characters.

    A small tile has an odd height, so that its number is in the middle.
    """

    width: int
    height: int
    gap_x: int
    gap_y: int
    backed: bool = True
    """True if the tiles lie on a coloured board, whose rim is as wide as the gaps between tiles."""
    inset: bool = False
    """True if the gaps between rows are cut out of the tiles, a quarter of a row from each edge.

    That takes block characters, which leave stripes in a terminal that spaces its lines apart."""

    @property
    def margin(self) -> Size:
        """The room between the outer tiles and the edge of the board."""
        if self.inset:
            return Size(self.gap_x, 1)
        if self.backed:
            return Size(self.gap_x, self.gap_y)
        return Size(min(self.gap_x, 1), 0)  # The coach's marks still need a column at each side.

    def board_size(self, size: int) -> Size:
        """Return the room taken by a board of `size` by `size` tiles."""
        tiles_width = size * self.width + (size - 1) * self.gap_x
        tiles_height = size * self.height + (size - 1) * self.gap_y
        margin = self.margin
        return Size(tiles_width + 2 * margin.width, tiles_height + 2 * margin.height)

    def top_left(self, row: float, column: float) -> tuple[int, int]:
        """Return the x and y of a tile's top left corner, measured from the board's own.

        `row` or `column` is a fraction while the tile is sliding between two cells.
        """
        margin = self.margin
        x = margin.width + round(column * (self.width + self.gap_x))
        y = margin.height + round(row * (self.height + self.gap_y))
        return x, y


# The sizes of tile, largest first, as width, height and the two gaps. Six columns hold 131072.
_LARGE = tuple(TileSize(max(2 * height + 3, 14), height, 2, 1) for height in range(11, 4, -1))
"""From eleven rows down to five. Each looks about square, unless four digits need more width."""
_SMALL = (
    TileSize(9, 3, 2, 1),
    TileSize(7, 3, 2, 1),
    TileSize(6, 3, 1, 1),
    TileSize(7, 3, 2, 1, backed=False),
    TileSize(6, 3, 1, 1, backed=False),
)
_ONE_ROW = (TileSize(6, 1, 2, 1), TileSize(6, 1, 1, 1))
_FOR_PLAY = (*_LARGE, *_SMALL, *_ONE_ROW, TileSize(6, 1, 1, 1, backed=False), TileSize(6, 1, 1, 0))
_FOR_PREVIEW = (
    *_LARGE,
    TileSize(14, 5, 1, 1),
    *_SMALL,
    TileSize(6, 3, 1, 0, inset=True),
    *_ONE_ROW,
    TileSize(5, 1, 1, 1),
    TileSize(4, 1, 1, 1),
    TileSize(6, 1, 1, 1, backed=False),
    TileSize(5, 1, 1, 1, backed=False),
    TileSize(4, 1, 1, 1, backed=False),
    TileSize(6, 1, 1, 0, backed=False),
    TileSize(4, 1, 1, 0, backed=False),
    TileSize(3, 1, 1, 0, backed=False),
    TileSize(2, 1, 0, 0, backed=False),
)


@lru_cache(maxsize=32)
def tile_size(size: int, room: Size, *, look: Look, preview: bool) -> TileSize:
    """Return the largest tile size at which a board of `size` by `size` tiles fits in `room`.

    If none fits, return the smallest. A `preview` may use smaller tiles than a board for play.
    """
    shapes = _FOR_PREVIEW if preview else _FOR_PLAY
    can_draw_inset_tiles = look.pixels and not look.row_gaps
    if not can_draw_inset_tiles:
        shapes = tuple(shape for shape in shapes if not shape.inset)
    if look.plain:  # The board is ruled with lines, each one column wide.
        shapes = tuple(shape._replace(gap_x=1, backed=True) for shape in shapes)
    for shape in shapes:
        needed = shape.board_size(size)
        if needed.width <= room.width and needed.height <= room.height:
            return shape
    return shapes[-1]


@lru_cache(maxsize=8)
def board_colour(look: Look) -> str:
    """Return the colour that shows between the tiles."""
    if look.depth <= Depth.SIXTEEN:
        return "black"
    contrast = BOARD_CONTRAST_IF_DARK if look.theme.dark else BOARD_CONTRAST_IF_LIGHT
    default = _shade_of_background(look, contrast)
    return look.fit(look.colour("tile-board", default))


def tile_colour(look: Look, tile: int) -> str:
    """Return a tile's colour, or an empty cell's colour if `tile` is 0.

    The theme lists the colours of 2, 4, 8 and so on. Beyond its end, the list is used again.
    """
    if tile == 0:
        return _empty_colour(look)
    colours = tile_colours(look).split()
    index = _power_of(tile) - 1  # The 2 tile has index 0.
    return look.fit(colours[index % len(colours)])


@lru_cache(maxsize=8)
def _empty_colour(look: Look) -> str:
    if look.depth <= Depth.SIXTEEN:
        return "bright_black"
    default = _shade_of_background(look, EMPTY_CELL_CONTRAST)
    return look.fit(look.colour("tile-empty", default))


def _shade_of_background(look: Look, contrast: float) -> str:
    """Return a colour that differs from the screen's background by the ratio `contrast`.

    It is made by mixing more and more of the theme's text colour into the background.
    """
    text_colour = look.theme.foreground
    if text_colour is None:
        text_colour = "#808080"
    return look.standing_out(
        start=look.background, toward=text_colour, against=look.background, ratio=contrast
    )


def style_on(look: Look, colour: str) -> CellStyle:
    """Return a style with `colour` as its background, and bold text that is readable on it."""
    if look.plain:
        return CellStyle(bold=True)
    return CellStyle(colour=legible_on(colour), background=colour, bold=True)


@lru_cache(maxsize=512)
def tile_sprite(look: Look, shape: TileSize, tile: int, effect: Effect = Effect.NONE) -> Sprite:
    """Draw a tile, or an empty cell for 0. Its number is in block digits if they fit."""
    colour = _colour_with_effect(look, tile, effect)
    style = style_on(look, colour)
    if digits := _block_digits(look, shape, tile):
        if look.depth is Depth.TRUE and style.colour:  # So slight a tint needs 24-bit colour.
            style = style._replace(colour=blend(style.colour, colour, DIGIT_TINT))
        return block_sprite(digits, style._replace(bold=False))
    rows = [" " * shape.width] * shape.height
    middle = (shape.height - 1) // 2
    rows[middle] = _number_that_fits(tile, shape.width).center(shape.width)
    sprite = text_sprite(rows, style)
    if shape.inset:
        return _with_inset_edges(sprite, shape.width, colour, gap_colour=board_colour(look))
    return sprite


def _colour_with_effect(look: Look, tile: int, effect: Effect) -> str:
    """Return a tile's colour, made lighter if it has just merged, or fainter if it is new."""
    colour = tile_colour(look, tile)
    can_mix_colours = look.depth > Depth.SIXTEEN
    if effect is Effect.MERGED and can_mix_colours:
        return look.fit(blend(colour, "#ffffff", MERGE_GLOW))
    if effect is Effect.APPEARING and can_mix_colours:
        return look.fit(blend(colour, _empty_colour(look), FADING))
    return colour


def _block_digits(look: Look, shape: TileSize, tile: int) -> tuple[str, ...] | None:
    """Return a tile's rows with its number in block digits, or None if they cannot be used."""
    if tile == 0 or not look.pixels:
        return None
    if look.row_gaps and shape.height < LEAST_HEIGHT_WITH_ROW_GAPS:
        return None
    return block_number(tile, shape.width, shape.height)


def _with_inset_edges(sprite: Sprite, width: int, colour: str, gap_colour: str) -> Sprite:
    """Return a tile's sprite with a quarter of its top row, and of its bottom row, in `gap_colour`.

    `colour` is the tile's own colour.
    """
    top_row = text_sprite(["▆" * width], CellStyle(colour, background=gap_colour))
    bottom_row = text_sprite(["▂" * width], CellStyle(gap_colour, background=colour))
    inner_rows = sprite[1:-1]
    return top_row + inner_rows + bottom_row


def _number_that_fits(tile: int, width: int) -> str:
    """Write a tile's number in the first form that fits in `width`: "16384", "16k" or "^14"."""
    if tile == 0:
        return ""
    power = _power_of(tile)
    spellings = [str(tile)]
    # Each unit stands for ten more powers of two. For example, 2**14 is 2**4 times 1k, or 16k.
    unit_index, power_left = divmod(power, 10)
    if unit_index < len(UNITS):
        spellings.append(f"{2**power_left}{UNITS[unit_index]}")
    spellings.append(f"^{power}")
    for spelling in spellings:
        if len(spelling) <= width:
            return spelling
    return ""


def _power_of(tile: int) -> int:
    """Return the power of two that a tile is, such as 3 for an 8."""
    return tile.bit_length() - 1
