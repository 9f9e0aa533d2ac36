"""What the coach draws on a board: frames round cells, an arrow, and the player's corner.

Each mark has a shape of its own, so none depends on colour.
"""

from typing import NamedTuple

from textual.geometry import Region

from tui_games.core.moves import Move
from tui_games.tui.look import Depth, Look
from tui_games.tui.twenty48.tiles import TileSize, style_on
from tui_games.tui.widgets.canvas import Canvas, CellStyle, text_sprite

CORNER_LABELS = (" corner ", "corner")
"""The first that fits is used."""


class Marks(NamedTuple):
    cells: tuple[int, ...] = ()
    """The cells that a reason speaks of."""
    arrow: Move | None = None
    """The move to make. It is shown at the edge that the tiles would go to."""
    corner: int | None = None
    """The cell in which the player keeps the largest tile."""


def mark_cell(canvas: Canvas, tile: Region) -> None:
    """Frame a tile that is already drawn, or do as much as it has room for."""
    if not _region_of(canvas).contains_region(tile):
        return
    if tile.height > 1:
        _frame(canvas, tile)
    else:
        _bracket(canvas, tile)


def mark_arrow(canvas: Canvas, look: Look, shape: TileSize, tiles: Region, move: Move) -> None:
    """Draw arrows at the middle of one edge of `tiles`, which is the area that they all cover."""
    style = style_on(look, _ink(look))._replace(reverse=look.plain)
    if move in (Move.UP, Move.DOWN):
        arrows = f" {move.arrow} {move.arrow} {move.arrow} "
        x = tiles.x + (tiles.width - len(arrows)) // 2
        y = _row_for_arrows(canvas, shape, tiles, move)
        canvas.write(x, y, arrows, style)
    else:
        width = max(shape.margin.width, 1)
        has_odd_height = tiles.height % 2 == 1
        height = 3 if has_odd_height else 2  # Either way, they are in the very middle.
        x = tiles.x - width if move is Move.LEFT else tiles.right
        y = tiles.y + (tiles.height - height) // 2
        rows = [move.arrow.ljust(width)] * height
        canvas.draw(x, y, text_sprite(rows, style))


def _row_for_arrows(canvas: Canvas, shape: TileSize, tiles: Region, move: Move) -> int:
    """Return the row just above or below the tiles or, with no room there, the nearest gap."""
    row_of_tiles = shape.height + shape.gap_y
    if move is Move.UP:
        outside = tiles.y - 1
        nearest_gap = outside + row_of_tiles
    else:
        outside = tiles.bottom
        nearest_gap = outside - row_of_tiles
    is_on_canvas = 0 <= outside < canvas.height
    if shape.gap_y and not is_on_canvas:
        return nearest_gap
    return outside


def mark_corner(canvas: Canvas, look: Look, tiles: Region, tile: Region) -> None:
    """Draw an angle round the outside of `tile`, which is in a corner of the area `tiles`."""
    is_top = tile.y == tiles.y
    is_left = tile.x == tiles.x
    colour = _ink(look)
    arm = _corner_label(tile.width).center(tile.width, "━")
    arm_y = tile.y - 1 if is_top else tile.bottom
    if is_left:
        upright_x = tile.x - 1
        bend = "┏" if is_top else "┗"
        _write_over(canvas, upright_x, arm_y, bend + arm, colour)
    else:
        upright_x = tile.right
        bend = "┓" if is_top else "┛"
        _write_over(canvas, tile.x, arm_y, arm + bend, colour)
    for y in tile.line_range:
        _write_over(canvas, upright_x, y, "┃", colour)


def _corner_label(width: int) -> str:
    for label in CORNER_LABELS:
        if len(label) <= width:
            return label
    return ""


def _region_of(canvas: Canvas) -> Region:
    return Region(0, 0, canvas.width, canvas.height)


def _frame(canvas: Canvas, tile: Region) -> None:
    """Draw a line just inside a tile's edge, except where a long number reaches it."""
    style = canvas.styles[tile.y][tile.x]._replace(bold=False)
    line = "━" * (tile.width - 2)
    canvas.write(tile.x, tile.y, f"┏{line}┓", style)
    canvas.write(tile.x, tile.bottom - 1, f"┗{line}┛", style)
    for y in range(tile.y + 1, tile.bottom - 1):
        for x in (tile.x, tile.right - 1):
            # A solid part of a block digit is a space too, but on another colour.
            is_tile_colour = canvas.styles[y][x].background == style.background
            if canvas.text[y][x] == " " and is_tile_colour:
                canvas.write(x, y, "┃", style)


def _bracket(canvas: Canvas, tile: Region) -> None:
    """Put brackets round a tile of one row or, if its number leaves no room, swap its colours."""
    text = canvas.text[tile.y][tile.x : tile.right]
    style = canvas.styles[tile.y][tile.x]
    number = text.strip()
    inner_width = tile.width - 2
    if len(number) <= inner_width:
        canvas.write(tile.x, tile.y, f"[{number.center(inner_width)}]", style)
    else:
        canvas.write(tile.x, tile.y, text, style._replace(reverse=True))


def _write_over(canvas: Canvas, x: int, y: int, text: str, colour: str) -> None:
    """Write text on whatever background is already there."""
    if _region_of(canvas).contains(x, y):
        background = canvas.styles[y][x].background
        canvas.write(x, y, text, CellStyle(colour, background))


def _ink(look: Look) -> str:
    """Return the colour of the arrows and of the corner's mark."""
    if look.depth <= Depth.SIXTEEN:
        return "yellow"
    return look.fit(look.theme.primary)
