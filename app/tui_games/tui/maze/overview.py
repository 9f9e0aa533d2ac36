"""A whole map drawn in square dots, two to a character. On a large map a dot is many cells."""

from bisect import bisect
from itertools import chain, pairwise

from textual.geometry import Size

from tui_games.tui.look import Look
from tui_games.tui.maze.scene import Scene
from tui_games.tui.maze.sprites import Tile, solid_colour, sprite
from tui_games.tui.widgets.canvas import Canvas, Sprite, dot_sprite


def overview(scene: Scene, look: Look, room: Size) -> Sprite:
    """Draw the map as large as it fits in `room`."""
    width, height = _dots(scene, room)
    tiles = dot_tiles(scene, width, height)
    tiles += [[None] * width] * (height % 2)
    if look.pixels:
        colours = {tile: [solid_colour(look, tile)] * 2 for tile in set(chain(*tiles))}
        return dot_sprite([[dot for tile in row for dot in colours[tile]] for row in tiles])
    canvas = Canvas(width, len(tiles) // 2)
    for y, pair in enumerate(zip(tiles[::2], tiles[1::2], strict=True)):
        for x, both in enumerate(zip(*pair, strict=True)):
            tile = max(both, key=lambda tile: tile.piece if tile else -1)
            [(text, styles)] = sprite(look, tile, 1)
            canvas.write(x, y, text[0], styles[0])
    return canvas.as_sprite()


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
    return [range(start, max(stop, start + 1)) for start, stop in pairwise(edges)][:dots]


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
    """Return the width and height in dots. A small map has a whole number of them to a cell."""
    scale = min((room.width - 2) / scene.columns, (2 * room.height - 2) / scene.rows)
    scale = int(scale) or scale
    return max(1, round(scene.columns * scale)) + 2, max(1, round(scene.rows * scale)) + 2
