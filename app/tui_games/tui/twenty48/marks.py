"""What the coach draws on a board: frames round cells, an arrow, and the player's corner.

Each mark has a shape of its own, so none depends on colour.
"""

from typing import NamedTuple

from textual.geometry import Region

from tui_games.core.moves import Move
from tui_games.tui.look import Depth, Look
from tui_games.tui.twenty48.tiles import TileSize, style_on
from tui_games.tui.widgets.canvas import Canvas, CellStyle, text_sprite

CORNER_LABELS = (" corner ", "corner", "")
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
        return
    y = tile.y
    text = canvas.text[y][tile.x : tile.right]
    style = canvas.styles[y][tile.x]
    if len(text.strip()) <= tile.width - 2:
        canvas.write(tile.x, y, f"[{text.strip().center(tile.width - 2)}]", style)
    else:
        canvas.write(tile.x, y, text, style._replace(reverse=True))


def mark_arrow(canvas: Canvas, look: Look, shape: TileSize, tiles: Region, move: Move) -> None:
    """Draw arrows at the middle of one edge of `tiles`, which is the area that they all cover."""
    style = style_on(look, _ink(look))._replace(reverse=look.plain)
    if move in (Move.UP, Move.DOWN):
        arrows = f" {move.arrow} {move.arrow} {move.arrow} "
        x = tiles.x + (tiles.width - len(arrows)) // 2
        y = tiles.y - 1 if move is Move.UP else tiles.bottom
        if shape.gap_y and not 0 <= y < canvas.height:  # With no row to spare, use the nearest gap.
            inward = shape.height + shape.gap_y
            y += inward if move is Move.UP else -inward
        canvas.write(x, y, arrows, style)
        return
    width = max(shape.margin.width, 1)
    height = 3 if tiles.height % 2 else 2  # Either way, they are in the very middle.
    y = tiles.y + (tiles.height - height) // 2
    x = tiles.x - width if move is Move.LEFT else tiles.right
    canvas.draw(x, y, text_sprite([move.arrow.ljust(width)] * height, style))


def mark_corner(canvas: Canvas, look: Look, tiles: Region, tile: Region) -> None:
    """Draw an angle round the outside of a corner's `tile`, with its name if there is room."""
    is_top = tile.y == tiles.y
    is_left = tile.x == tiles.x
    label = next(label for label in CORNER_LABELS if len(label) <= tile.width)
    arm = label.center(tile.width, "━")
    y = tile.y - 1 if is_top else tile.bottom
    if is_left:
        x = tile.x - 1
        _write_over(canvas, x, y, ("┏" if is_top else "┗") + arm, _ink(look))
    else:
        x = tile.right
        _write_over(canvas, tile.x, y, arm + ("┓" if is_top else "┛"), _ink(look))
    for row in tile.line_range:
        _write_over(canvas, x, row, "┃", _ink(look))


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
            behind = canvas.styles[y][x].background
            if canvas.text[y][x] == " " and behind == style.background:
                canvas.write(x, y, "┃", style)


def _write_over(canvas: Canvas, x: int, y: int, text: str, colour: str) -> None:
    """Write text on whatever background is already there."""
    if _region_of(canvas).contains(x, y):
        canvas.write(x, y, text, CellStyle(colour, canvas.styles[y][x].background))


def _ink(look: Look) -> str:
    if look.depth <= Depth.SIXTEEN:
        return "yellow"
    return look.fit(look.theme.primary)
