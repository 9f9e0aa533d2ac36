"""A whole map drawn in dots, each standing for a square of cells. A character holds two."""

from bisect import bisect
from itertools import pairwise, starmap

from textual.geometry import Region, Size

from tui_games.tui.look import Look
from tui_games.tui.maze.palette import palette
from tui_games.tui.maze.scene import Scene
from tui_games.tui.maze.sprites import Scale, Tile, solid_colour, sprite
from tui_games.tui.widgets.canvas import Canvas, CellStyle, pixel_sprite, text_sprite

INSET_SHARE = 3
"""An inset takes at most one part in this many of the board's width, and of its height."""
SMALLEST_INSET = Size(12, 4)


def paint_overview(canvas: Canvas, scene: Scene, look: Look, room: Region) -> None:
    width, height = _dots(scene, room.size)

    tiles = dot_tiles(scene, width, height)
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


def dot_tiles(scene: Scene, width: int, height: int) -> list[list[Tile | None]]:
    down, across = _spans(height, scene.rows), _spans(width, scene.columns)
    tiles = [_row_of_dots(scene, rows, across) for rows in down]
    tops, lefts = ([span.start for span in spans] for spans in (down, across))
    for row, column in scene.landmarks():
        tiles[bisect(tops, row) - 1][bisect(lefts, column) - 1] = scene.at(row, column)
    return tiles


def _spans(dots: int, cells: int) -> list[range]:
    """Share out the rows or columns among the dots. The frame has the first and the last."""
    inner = max(dots - 2, 1)
    edges = [-1, *(dot * cells // inner for dot in range(inner + 1)), cells + 1]
    return list(starmap(range, pairwise(edges)))[:dots]


def _row_of_dots(scene: Scene, rows: range, across: list[range]) -> list[Tile | None]:
    """A dot shows the middle of its square or, if that is unseen, any cell of it that is known."""
    known = [(row, mask) for row in rows if (mask := scene.known_columns(row))]

    def any_known(columns: range) -> Tile | None:
        for row, mask in known if columns.start >= 0 else ():  # The frame has no bit.
            if found := mask >> columns.start & (1 << len(columns)) - 1:
                return scene.at(row, columns.start + found.bit_length() - 1)
        return None

    middle = rows[len(rows) // 2]
    return [scene.at(middle, each[len(each) // 2]) or any_known(each) for each in across]


def _dots(scene: Scene, room: Size) -> tuple[int, int]:
    rows, columns = scene.rows + 2, scene.columns + 2
    scale = max(columns / room.width, rows / (2 * room.height), 1)
    return max(1, round(columns / scale)), max(1, round(rows / scale))
