"""The 2048 board."""

from collections import Counter
from functools import lru_cache
from math import inf

from textual import events
from textual.geometry import Offset, Region, Size
from textual.reactive import var

from tui_games.core.chance import roll
from tui_games.core.moves import Move
from tui_games.tui.look import Look
from tui_games.tui.twenty48.digits import block_number
from tui_games.tui.twenty48.marks import Marks, mark_arrow, mark_cell, mark_corner
from tui_games.tui.twenty48.tiles import (
    TileSize,
    board_colour,
    style_on,
    tile_colour,
    tile_size,
    tile_sprite,
)
from tui_games.tui.widgets.board import Board
from tui_games.tui.widgets.canvas import PLAIN, Canvas, CellStyle, Sprite, block_sprite, text_sprite
from tui_games.twenty48.board import Tiles, journeys, size_of
from tui_games.twenty48.rules import WINNING_TILE, Twenty48Game

ARRIVED = 1.0
SLIDES = ((3000, (0.45, 0.8, ARRIVED)), (4500, (0.6,)), (inf, (ARRIVED,)))
"""For a board of up to so many characters, how far the tiles have gone in each frame of a move.

On arrival, merged tiles pop and one appears. A larger board gets fewer and cheaper frames, since
over ssh each takes long enough to be felt as lag."""
SHAKE_FRAMES = 3
CONFETTI_FRAMES = 45
CELLS_PER_CONFETTO = 14
SHORTEST_DRAG = 2
"""The shortest drag that makes a move, in rows. A column counts as half."""


class Grid(Board):
    tiles: var[Tiles | None] = var(None, init=False)
    """What to show where there is no game."""
    marks = var(Marks(), init=False)
    """What the coach is pointing at."""
    celebrating = var(False, init=False)
    """True while the win is shown over the board."""

    _slide: tuple[Tiles, Move] | None = None
    """The move being animated. An animation without one is a shake, or confetti."""
    _drag_start: Offset | None = None

    def natural_size(self, game: Twenty48Game, room: Size) -> Size:
        return self._tile_size(game.rules.size, room).board_size(game.rules.size)

    @property
    def _steps(self) -> tuple[float, ...]:
        return next(steps for most, steps in SLIDES if self.size.area <= most)

    def moved(self, game: Twenty48Game) -> None:
        before, move = game.history.previous, game.history.last_move
        if self.celebrating:
            self.animate_for(CONFETTI_FRAMES)
        elif before and move:
            self._slide = before.tiles, move
            self.animate_for(len(self._steps))

    def shake(self) -> None:
        self._slide = None
        self.animate_for(SHAKE_FRAMES)

    def watch_tiles(self) -> None:
        self.repaint()

    def watch_marks(self) -> None:
        self.repaint()

    def watch_celebrating(self) -> None:
        self._slide, self.frames = None, 0
        self.repaint()

    def paint(self, canvas: Canvas) -> None:
        tiles = self.game.state.tiles if self.game else self.tiles
        if not tiles:
            return
        look, size = self.app.look, size_of(tiles)
        shape = self._tile_size(size, self.size)
        width, height = shape.board_size(size)
        shaking = self.animating and not self._slide and not self.celebrating
        left, top = (canvas.width - width) // 2 + shaking, (canvas.height - height) // 2
        canvas.draw(left, top, _empty_board(look, shape, size))
        for tile, source, target, progress, effect in self._placed(tiles):
            (row, column), (to_row, to_column) = divmod(source, size), divmod(target, size)
            x, y = shape.corner(
                row + (to_row - row) * progress, column + (to_column - column) * progress
            )
            canvas.draw(left + x, top + y, tile_sprite(look, shape, tile, effect))
        self._paint_marks(canvas, shape, size, Offset(left, top))
        if self.celebrating:
            self._paint_win(canvas, look, left, Size(width, height))

    def _paint_marks(self, canvas: Canvas, shape: TileSize, size: int, origin: Offset) -> None:
        def region_of(cell: int) -> Region:
            x, y = shape.corner(*divmod(cell, size))
            return Region(x, y, shape.width, shape.height).translate(origin)

        look = self.app.look
        all_tiles = region_of(0).union(region_of(size**2 - 1))
        if self.marks.corner is not None:
            mark_corner(canvas, look, all_tiles, region_of(self.marks.corner))
        if self.marks.arrow:
            mark_arrow(canvas, look, shape, all_tiles, self.marks.arrow)
        is_sliding = self.animating and self._slide
        if not is_sliding:
            for cell in self.marks.cells:
                mark_cell(canvas, region_of(cell))

    def _placed(self, tiles: Tiles) -> list[tuple[int, int, int, float, str]]:
        """Return each tile, the cells that it is between, how far it has gone, and its effect."""
        if not (self.animating and self._slide):
            return [(tile, cell, cell, 0, "") for cell, tile in enumerate(tiles) if tile]
        before, routes = self._slide[0], journeys(*self._slide)
        if self.frame < len(self._steps) and (progress := self._steps[self.frame]) < ARRIVED:
            return [(before[start], start, end, progress, "") for start, end in routes]
        arrivals = Counter(end for _, end in routes)
        effects = ("faint", "", "pop" if len(self._steps) > 1 else "")
        return [
            (tile, cell, cell, 0, effects[arrivals[cell]])
            for cell, tile in enumerate(tiles)
            if tile
        ]

    def _paint_win(self, canvas: Canvas, look: Look, left: int, board: Size) -> None:
        """A golden band across the board, and confetti that falls out of sight."""
        if self.animating and not look.plain:
            for piece in range(canvas.width * canvas.height // CELLS_PER_CONFETTO):
                chance = roll(piece, 0)
                fallen = (
                    self.frame / CONFETTI_FRAMES * canvas.height * (2 + (chance >> 40) % 100 / 100)
                )
                x, y = chance % canvas.width, round(fallen) - (chance >> 20) % canvas.height
                colour = tile_colour(look, 4 << piece % 10)
                if 0 <= y < canvas.height:
                    glyph = "▘▝▗▖"[(piece + self.frame // 2) % 4] if look.pixels else "*"
                    canvas.write(x, y, glyph, CellStyle(colour, canvas.styles[y][x].background))
        height = max(board.height // 2 | 1, 3)
        lines = look.pixels and block_number(WINNING_TILE, board.width, height)
        blank = [" " * board.width] * (height // 2)
        lines = lines or (*blank, f"* {WINNING_TILE} *".center(board.width), *blank)
        style = style_on(look, tile_colour(look, WINNING_TILE))._replace(reverse=look.plain)
        canvas.draw(left, (canvas.height - height) // 2, block_sprite(lines, style))

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if not self.preview:
            self._drag_start = event.screen_offset
            self.capture_mouse()

    def on_mouse_up(self, event: events.MouseUp) -> None:
        self.release_mouse()
        start, self._drag_start = self._drag_start, None
        if start is None:
            return
        across, down = (event.screen_x - start.x) / 2, event.screen_y - start.y
        if abs(across) > abs(down) and abs(across) >= SHORTEST_DRAG:
            self.post_message(self.Dragged(Move.RIGHT if across > 0 else Move.LEFT))
        elif abs(down) >= SHORTEST_DRAG:
            self.post_message(self.Dragged(Move.DOWN if down > 0 else Move.UP))

    def _tile_size(self, size: int, room: Size) -> TileSize:
        return tile_size(size, room, look=self.app.look, preview=self.preview)


@lru_cache(maxsize=16)
def _empty_board(look: Look, shape: TileSize, size: int) -> Sprite:
    width, height = shape.board_size(size)
    if look.plain:
        cells = ("|" + " " * shape.width) * size + "|"
        ruled = (shape.gap_y and y % (shape.height + 1) == 0 for y in range(height))
        return text_sprite(["-" * width if rule else cells for rule in ruled], PLAIN)
    canvas = Canvas(width, height)
    if shape.backed:
        backing = CellStyle(background=board_colour(look))
        canvas.draw(0, 0, text_sprite([" " * width] * height, backing))
    if shape.inset:  # A quarter of a row more makes the board's rim as wide as a gap.
        rim = CellStyle(board_colour(look))
        canvas.write(0, 0, "▂" * width, rim)
        canvas.write(0, height - 1, "▆" * width, rim._replace(reverse=True))
    for cell in range(size**2):
        canvas.draw(*shape.corner(*divmod(cell, size)), tile_sprite(look, shape, 0))
    return canvas.as_sprite()
