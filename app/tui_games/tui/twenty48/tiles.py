"""How a tile looks: its size in the room at hand, its colour in the theme, and its number."""

from functools import lru_cache
from typing import NamedTuple

from textual.geometry import Size

from tui_games.tui.look import Depth, Look, blend, legible_on
from tui_games.tui.themes import tile_colours
from tui_games.tui.twenty48.digits import block_number
from tui_games.tui.widgets.canvas import CellStyle, Sprite, block_sprite, text_sprite

POP_GLOW = 0.35
FAINT = 0.45
LEAST_HEIGHT_WITH_GAPS = 8
"""The lowest tile that gets block digits where a terminal leaves gaps between its rows."""


class TileSize(NamedTuple):
    """A tile's size in characters.

    A small tile has an odd height, so that its number is in the middle.
    """

    width: int
    height: int
    gap_x: int
    gap_y: int
    backed: bool = True
    """True if the tiles lie on a board, which shows round them as wide as a gap."""
    inset: bool = False
    """True if the gaps between rows are cut out of the tiles, a quarter of a row from each edge.

    That takes block characters, which leave stripes in a terminal that spaces its lines apart."""

    @property
    def margin(self) -> Size:
        if self.inset:
            return Size(self.gap_x, 1)
        if self.backed:
            return Size(self.gap_x, self.gap_y)
        return Size(min(self.gap_x, 1), 0)  # The coach's marks still need a column at each side.

    def board_size(self, size: int) -> Size:
        return Size(
            size * (self.width + self.gap_x) - self.gap_x + 2 * self.margin.width,
            size * (self.height + self.gap_y) - self.gap_y + 2 * self.margin.height,
        )

    def corner(self, row: float, column: float) -> tuple[int, int]:
        """Return x and y within the board of a tile, which may be between cells."""
        return (
            self.margin.width + round(column * (self.width + self.gap_x)),
            self.margin.height + round(row * (self.height + self.gap_y)),
        )


# The sizes of tile, largest first. Six columns hold 131072.
_LARGE = tuple(TileSize(max(2 * height + 3, 14), height, 2, 1) for height in range(11, 4, -1))
_SMALL = (
    *(TileSize(width, 3, 2, 1) for width in (9, 7)),
    TileSize(6, 3, 1, 1),
    TileSize(7, 3, 2, 1, backed=False),
    TileSize(6, 3, 1, 1, backed=False),
)
_ONE_ROW = (TileSize(6, 1, 2, 1), TileSize(6, 1, 1, 1))
_INSET = TileSize(6, 3, 1, 0, inset=True)
_FOR_PLAY = (*_LARGE, *_SMALL, *_ONE_ROW, TileSize(6, 1, 1, 1, backed=False), TileSize(6, 1, 1, 0))
_FOR_PREVIEW = (
    *_LARGE,
    _LARGE[-1]._replace(gap_x=1),
    *_SMALL,
    _INSET,
    *_ONE_ROW,
    *(TileSize(width, 1, 1, 1) for width in (5, 4)),
    *(TileSize(width, 1, 1, 1, backed=False) for width in (6, 5, 4)),
    *(TileSize(width, 1, 1, 0, backed=False) for width in (6, 4, 3)),
    TileSize(2, 1, 0, 0, backed=False),
)


@lru_cache(maxsize=32)
def tile_size(size: int, room: Size, *, look: Look, preview: bool) -> TileSize:
    """Return the largest that fits, or else the smallest."""
    sizes = _FOR_PREVIEW if preview else _FOR_PLAY
    if look.row_gaps or not look.pixels:
        sizes = tuple(each for each in sizes if not each.inset)
    if look.plain:
        sizes = tuple(each._replace(gap_x=1, backed=True) for each in sizes)
    for each in sizes:
        needed = each.board_size(size)
        if needed.width <= room.width and needed.height <= room.height:
            break
    return each


@lru_cache(maxsize=8)
def board_colour(look: Look) -> str:
    if look.depth <= Depth.SIXTEEN:
        return "black"
    return look.fit(
        look.colour("tile-board", _off_background(look, 1.16 if look.theme.dark else 1.9))
    )


def tile_colour(look: Look, tile: int) -> str:
    if not tile:
        return _empty_colour(look)
    colours = tile_colours(look).split()
    return look.fit(colours[(tile.bit_length() - 2) % len(colours)])


@lru_cache(maxsize=8)
def _empty_colour(look: Look) -> str:
    if look.depth <= Depth.SIXTEEN:
        return "bright_black"
    return look.fit(look.colour("tile-empty", _off_background(look, 1.45)))


def style_on(look: Look, colour: str) -> CellStyle:
    """Return a style whose digits can be read on `colour`."""
    if look.plain:
        return CellStyle(bold=True)
    return CellStyle(legible_on(colour), colour, bold=True)


@lru_cache(maxsize=512)
def tile_sprite(look: Look, size: TileSize, tile: int, effect: str = "") -> Sprite:
    """`effect` is `pop` for a tile that has just merged, and `faint` for one that is appearing."""
    width = size.width
    height = size.height
    colour = tile_colour(look, tile)
    if effect and look.depth > Depth.SIXTEEN:
        other, amount = ("#ffffff", POP_GLOW) if effect == "pop" else (tile_colour(look, 0), FAINT)
        colour = look.fit(blend(colour, other, amount))
    style = style_on(look, colour)
    legible = height >= LEAST_HEIGHT_WITH_GAPS or not look.row_gaps
    lines = tile and look.pixels and legible and block_number(tile, width, height)
    if lines:
        # Solid black digits are heavy on the eye, so they take a little of the tile's colour.
        if look.depth is Depth.TRUE and style.colour:
            style = style._replace(colour=blend(style.colour, colour, 0.14))
        return block_sprite(lines, style._replace(bold=False))
    rows = [" " * width] * height
    rows[(height - 1) // 2] = _spelled(tile, width).center(width)
    sprite = text_sprite(rows, style)
    if size.inset:
        board = board_colour(look)
        top = text_sprite(["▆" * width], CellStyle(colour, board))
        bottom = text_sprite(["▂" * width], CellStyle(board, colour))
        return (*top, *sprite[1:-1], *bottom)
    return sprite


def _off_background(look: Look, ratio: float) -> str:
    toward = look.theme.foreground or "#808080"
    return look.standing_out(look.background, toward, look.background, ratio)


def _spelled(tile: int, width: int) -> str:
    """A tile's value, shortened only if it cannot fit."""
    power = tile.bit_length() - 1
    forms = [str(tile or "")]
    if 0 < power < 70:
        forms.append(f"{2 ** (power % 10)}{' kMGTPE'[power // 10]}")
    return next((form for form in (*forms, f"^{power}") if len(form) <= width), "")
