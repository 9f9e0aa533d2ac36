"""A whole map drawn in dots, each standing for a square of cells. A character holds two."""

from textual.geometry import Region, Size

from tui_games.tui.look import Look
from tui_games.tui.maze.palette import palette
from tui_games.tui.maze.scene import Scene
from tui_games.tui.maze.sprites import Scale, solid_colour, sprite
from tui_games.tui.widgets.canvas import Canvas, CellStyle, pixel_sprite, text_sprite

INSET_SHARE = 3
"""An inset takes at most one part in this many of the board's width, and of its height."""
SMALLEST_INSET = Size(12, 4)


def paint_overview(canvas: Canvas, scene: Scene, look: Look, room: Region) -> None:
    rows, columns = scene.rows + 2, scene.columns + 2
    width, height = _dots(scene, room.size)

    def sample(index: int, dots: int, cells: int) -> int:
        return index * (cells - 1) // max(dots - 1, 1) - 1

    tiles = [
        [scene.at(sample(y, height, rows), sample(x, width, columns)) for x in range(width)]
        for y in range(height)
    ]
    for row, column in scene.landmarks():
        y = round((row + 1) * (height - 1) / (rows - 1))
        x = round((column + 1) * (width - 1) / (columns - 1))
        tiles[y][x] = scene.at(row, column)
    tiles += [[None] * width] * (height % 2)
    left = room.x + (room.width - width) // 2
    top = room.y + (room.height - len(tiles) // 2) // 2
    if look.pixels:
        dots = [[solid_colour(look, tile) for tile in row] for row in tiles]
        canvas.draw(left, top, pixel_sprite(dots))
        return
    for y, pair in enumerate(zip(tiles[::2], tiles[1::2], strict=True)):
        for x, both in enumerate(zip(*pair, strict=True)):
            tile = max(both, key=lambda tile: tile.piece if tile else -1)
            [(text, styles)] = sprite(look, tile, Scale(1))
            canvas.write(left + x, top + y, text[0], styles[0])


def paint_inset(canvas: Canvas, scene: Scene, look: Look) -> Region:
    """Frame a small overview in the top corner away from the focus. Return what it covers."""
    room = Size(canvas.width // INSET_SHARE, canvas.height // INSET_SHARE)
    if room.width < SMALLEST_INSET.width or room.height < SMALLEST_INSET.height:
        return Region()
    width, dots_high = _dots(scene, room)
    height = (dots_high + 1) // 2
    left = 0 if 2 * scene.focus[1] >= scene.columns else canvas.width - width - 2
    frame = [f"┌{'─' * width}┐", *[f"│{' ' * width}│"] * height, f"└{'─' * width}┘"]
    colour = None if look.plain else palette(look).walls[-1]
    canvas.draw(left, 0, text_sprite(frame, CellStyle(colour)))
    paint_overview(canvas, scene, look, Region(left + 1, 1, width, height))
    return Region(left, 0, width + 2, height + 2)


def _dots(scene: Scene, room: Size) -> tuple[int, int]:
    rows, columns = scene.rows + 2, scene.columns + 2
    scale = max(columns / room.width, rows / (2 * room.height), 1)
    return max(1, round(columns / scale)), max(1, round(rows / scale))
