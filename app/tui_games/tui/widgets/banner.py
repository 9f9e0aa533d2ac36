"""The name of the app, in tiles."""

from tui_games.tui.twenty48.tiles import style_on, tile_colour
from tui_games.tui.widgets.board import Board
from tui_games.tui.widgets.canvas import Canvas, block_sprite, in_quadrants, read_sheet, text_sprite

NAME = "TUI GAMES"
TILES = (4, 8, 16, 0, 32, 64, 128, 256, 2048)
LETTERS = """
T     U     I     G     A     M     E     S
##### #...# .###. .###. .###. #...# ##### .####
..#.. #...# ..#.. #.... #...# ##.## #.... #....
..#.. #...# ..#.. #.... #...# #.#.# ####. .###.
..#.. #...# ..#.. #..## ##### #...# #.... ....#
..#.. #...# ..#.. #...# #...# #...# #.... ....#
..#.. .###. .###. .###. #...# #...# ##### ####.
"""
SOLID_HEIGHT = 4
"""From this many rows, the letters are solid."""


class Banner(Board):
    def paint(self, canvas: Canvas) -> None:
        look, height = self.app.look, canvas.height
        width = 2 * height + 1
        left = (canvas.width - len(NAME) * (width + 1) + 1) // 2
        shapes = read_sheet(LETTERS)
        for place, (letter, tile) in enumerate(zip(NAME, TILES, strict=True)):
            if not tile:
                continue
            style = style_on(look, tile_colour(look, tile))._replace(reverse=look.plain)
            if look.pixels and height >= SOLID_HEIGHT:
                shape = shapes[letter]
                margin = ("",) * (height - len(shape) // 2)
                dots = ("".join(2 * dot for dot in row) for row in margin + shape + margin)
                lines = in_quadrants([row.center(2 * width, ".") for row in dots])
                sprite = block_sprite(lines, style._replace(bold=False))
            else:
                rows = [
                    (letter if row == height // 2 else "").center(width) for row in range(height)
                ]
                sprite = text_sprite(rows, style)
            canvas.draw(left + place * (width + 1), 0, sprite)
