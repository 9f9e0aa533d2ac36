"""What the coach draws on a board: frames round cells, an arrow, and the player's corner.

Each mark has a shape of its own, so none depends on colour. A `Region` here is an area of the
canvas, in characters. A `cell` is an index into the board's tiles, which are listed row by row.
"""

from typing import NamedTuple

from textual.geometry import Region

from tui_games.core.moves import Move
from tui_games.tui.look import Depth, Look
from tui_games.tui.twenty48.tiles import TileSize, style_on
from tui_games.tui.widgets.canvas import Canvas, CellStyle, text_sprite

CORNER_LABELS = (" corner ", "corner")
"""The label in the corner's mark, with and without padding. The first that fits is used."""


class Marks(NamedTuple):
    cells: tuple[int, ...] = ()
    """The cells to frame, which are those that the coach's explanation mentions."""
    arrow: Move | None = None
    """The move to make. It is shown at the edge that the tiles would go to."""
    corner: int | None = None
    """The cell in which the player keeps the largest tile."""


def mark_cell(canvas: Canvas, tile: Region) -> None:
    """Draw a frame on a tile that is already painted, or brackets if the tile is one row high."""
    if not _region_of(canvas).contains_region(tile):
        return
    if tile.height > 1:
        _frame(canvas, tile)
    else:
        _bracket(canvas, tile)


def mark_arrow(canvas: Canvas, look: Look, shape: TileSize, tiles: Region, move: Move) -> None:
    """Draw arrows in the middle of the board's edge that `move` would slide the tiles to.

    `tiles` is the area that all of the tiles cover. The arrows go just outside that area.
    """
    style = style_on(look, _mark_colour(look))
    style = style._replace(reverse=look.plain)  # Without colours, stand out in reverse video.
    if move in (Move.UP, Move.DOWN):
        arrows = f" {move.arrow} {move.arrow} {move.arrow} "
        x = tiles.x + (tiles.width - len(arrows)) // 2
        y = _row_for_arrows(canvas, shape, tiles, move)
        canvas.write(x, y, arrows, style)
    else:
        width = max(shape.margin.width, 1)
        # Three arrows can be centred exactly on an odd number of rows, and two on an even number.
        has_odd_height = tiles.height % 2 == 1
        height = 3 if has_odd_height else 2
        x = tiles.x - width if move is Move.LEFT else tiles.right
        y = tiles.y + (tiles.height - height) // 2
        rows = [move.arrow.ljust(width)] * height
        canvas.draw(x, y, text_sprite(rows, style))


def _row_for_arrows(canvas: Canvas, shape: TileSize, tiles: Region, move: Move) -> int:
    """Return the row for up or down arrows, which is the one just above or below the tiles.

    If that row is off the canvas, use the nearest gap between two rows of tiles, if there are gaps.
    """
    rows_per_tile = shape.height + shape.gap_y
    if move is Move.UP:
        outside = tiles.y - 1
        nearest_gap = outside + rows_per_tile
    else:
        outside = tiles.bottom
        nearest_gap = outside - rows_per_tile
    is_on_canvas = 0 <= outside < canvas.height
    if shape.gap_y and not is_on_canvas:
        return nearest_gap
    return outside


def mark_corner(canvas: Canvas, look: Look, tiles: Region, tile: Region) -> None:
    """Draw an L-shaped line along the two outer sides of the corner tile.

    `tiles` is the area that all of the tiles cover, and `tile` is the area of the corner tile. The
    line has a level arm with a label in it, a bend, and an upright.
    """
    is_top = tile.y == tiles.y
    is_left = tile.x == tiles.x
    colour = _mark_colour(look)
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
    """Draw a box just inside a tile's edge, without covering any part of the tile's number."""
    style = canvas.styles[tile.y][tile.x]._replace(bold=False)
    line = "━" * (tile.width - 2)
    canvas.write(tile.x, tile.y, f"┏{line}┓", style)
    canvas.write(tile.x, tile.bottom - 1, f"┗{line}┛", style)
    for y in range(tile.y + 1, tile.bottom - 1):
        for x in (tile.x, tile.right - 1):
            # Draw only on blank parts of the tile. The solid parts of a large digit are spaces
            # too, but their background is the digit's colour.
            is_tile_colour = canvas.styles[y][x].background == style.background
            if canvas.text[y][x] == " " and is_tile_colour:
                canvas.write(x, y, "┃", style)


def _bracket(canvas: Canvas, tile: Region) -> None:
    """Put brackets round the number on a one-row tile. If they don't fit, use reverse video."""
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


def _mark_colour(look: Look) -> str:
    """Return the colour of the arrows and of the corner's mark."""
    if look.depth <= Depth.SIXTEEN:
        return "yellow"
    return look.fit(look.theme.primary)
