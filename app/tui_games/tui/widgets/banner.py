"""The name of the app, in tiles."""

from tui_games.tui.twenty48.tiles import style_on, tile_colour
from tui_games.tui.widgets.board import Board
from tui_games.tui.widgets.canvas import Canvas, text_sprite

NAME = "TUI GAMES"
TILES = (4, 8, 16, 0, 32, 64, 128, 256, 2048)


class Banner(Board):
    def paint(self, canvas: Canvas) -> None:
        look, height = self.app.look, canvas.height
        width = 2 * height + 1
        left = (canvas.width - len(NAME) * (width + 1) + 1) // 2
        for place, (letter, tile) in enumerate(zip(NAME, TILES, strict=True)):
            if tile:
                rows = [(letter * (row == height // 2)).center(width) for row in range(height)]
                style = style_on(look, tile_colour(look, tile))._replace(reverse=look.plain)
                canvas.draw(left + place * (width + 1), 0, text_sprite(rows, style))
