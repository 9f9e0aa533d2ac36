"""The widget that draws the 2048 board, animates its moves and reads drags of the mouse.

`Tiles` is a flat tuple of the board's numbers, row by row, with 0 for an empty cell. A `cell` is an
index into that tuple. A board's `size` is the number of cells along one side.
"""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from textual import events
from textual.geometry import Offset, Region, Size
from textual.reactive import var

from tui_games.core.chance import roll
from tui_games.core.moves import Move
from tui_games.tui.look import Look
from tui_games.tui.twenty48.digits import block_number
from tui_games.tui.twenty48.marks import Marks, mark_arrow, mark_cell, mark_corner
from tui_games.tui.twenty48.tiles import (
    Effect,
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
SMOOTH_SLIDE = (0.45, 0.8, ARRIVED)
SHORT_SLIDE = (0.6,)
NO_SLIDE = (ARRIVED,)
"""Three ways to animate a move. Each number is one frame: the share of their way that tiles have
slid. The new tile appears once they have arrived."""
LARGEST_FOR_SMOOTH_SLIDE = 3000
LARGEST_FOR_SHORT_SLIDE = 4500
"""The largest area of the widget, in characters, for each way to animate a move. A larger board
gets fewer frames, since a large frame is slow to send over ssh."""
SHAKE_FRAMES = 3
CONFETTI_FRAMES = 45
CHARACTERS_PER_CONFETTI_PIECE = 14
CONFETTI_GLYPHS = "▘▝▗▖"
CONFETTI_TILES = (4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048)
"""The tiles whose colours the confetti has."""
SHORTEST_DRAG = 2
"""The shortest drag that makes a move, in rows. A column counts as half."""


class Slide(NamedTuple):
    """A move that is being animated."""

    before: Tiles
    move: Move


class Layout(NamedTuple):
    """Where a board lies on the canvas."""

    size: int
    """The number of cells along a side."""
    shape: TileSize
    left: int
    top: int

    def place(self, row: float, column: float) -> tuple[int, int]:
        """Return the x and y of a tile's top left corner on the canvas.

        `row` or `column` is a fraction while the tile is sliding between two cells.
        """
        x, y = self.shape.top_left(row, column)
        return self.left + x, self.top + y

    def region_of(self, cell: int) -> Region:
        row, column = divmod(cell, self.size)
        x, y = self.place(row, column)
        return Region(x, y, self.shape.width, self.shape.height)


class Grid(Board):
    """A 2048 board. It shows either a `game`, or just some `tiles`."""

    game: var[Twenty48Game | None]
    tiles: var[Tiles | None] = var(None, init=False)
    """The tiles to show if `game` is None."""
    marks = var(Marks(), init=False)
    """What the coach is pointing at."""
    celebrating = var(False, init=False)
    """True while the win is shown over the board."""

    _slide: Slide | None = None
    """The move being animated. It is None during the other animations: a shake, and confetti."""
    _drag_start: Offset | None = None

    def natural_size(self, game: Twenty48Game, room: Size) -> Size:
        shape = self._tile_size(game.rules.size, room)
        return shape.board_size(game.rules.size)

    def _tile_size(self, size: int, room: Size) -> TileSize:
        return tile_size(size, room, look=self.app.look, preview=self.preview)

    @property
    def _slide_steps(self) -> tuple[float, ...]:
        """For each frame of a move, the share of their way that the tiles have slid."""
        area = self.size.area
        if area <= LARGEST_FOR_SMOOTH_SLIDE:
            return SMOOTH_SLIDE
        if area <= LARGEST_FOR_SHORT_SLIDE:
            return SHORT_SLIDE
        return NO_SLIDE

    def moved(self, game: Twenty48Game) -> None:
        """Start the confetti if the move has won the game, or else slide the tiles."""
        before = game.history.previous
        move = game.history.last_move
        if self.celebrating:
            self.animate_for(CONFETTI_FRAMES)
        elif before and move:
            self._slide = Slide(before.tiles, move)
            self.animate_for(len(self._slide_steps))

    def shake(self) -> None:
        """Start a shake, for which `_layout_on` moves the board one column to the right."""
        self._slide = None
        self.animate_for(SHAKE_FRAMES)

    def watch_tiles(self) -> None:
        self.repaint()

    def watch_marks(self) -> None:
        self.repaint()

    def watch_celebrating(self) -> None:
        """Stop any animation, whether the celebration is starting or ending."""
        self._slide = None
        self.frames = 0
        self.repaint()

    def paint(self, canvas: Canvas) -> None:
        tiles = self.game.state.tiles if self.game else self.tiles
        if not tiles:
            return
        layout = self._layout_on(canvas, size_of(tiles))
        empty_board = _empty_board(self.app.look, layout.shape, layout.size)
        canvas.draw(layout.left, layout.top, empty_board)
        if self.animating and self._slide:
            self._paint_slide(canvas, layout, self._slide, tiles)
        else:
            self._paint_tiles(canvas, layout, tiles, effects={})
        self._paint_marks(canvas, layout)
        if self.celebrating:
            self._paint_confetti(canvas)
            self._paint_winning_band(canvas, layout)

    def _layout_on(self, canvas: Canvas, size: int) -> Layout:
        """Return where to draw the board: in the middle, or one column right of it in a shake."""
        shape = self._tile_size(size, self.size)
        width, height = shape.board_size(size)
        left = (canvas.width - width) // 2
        top = (canvas.height - height) // 2
        is_shaking = self.animating and not self._slide and not self.celebrating
        if is_shaking:
            left += 1
        return Layout(size, shape, left, top)

    def _paint_tiles(
        self, canvas: Canvas, layout: Layout, tiles: Tiles, effects: dict[int, Effect]
    ) -> None:
        """Paint each tile in its cell. `effects` marks the cells of new or merged tiles."""
        look = self.app.look
        for cell, tile in enumerate(tiles):
            if tile:
                row, column = divmod(cell, layout.size)
                x, y = layout.place(row, column)
                effect = effects.get(cell, Effect.NONE)
                canvas.draw(x, y, tile_sprite(look, layout.shape, tile, effect))

    def _paint_slide(self, canvas: Canvas, layout: Layout, slide: Slide, after: Tiles) -> None:
        """Paint the present frame of a move: the tiles on their way, or just as they arrive."""
        steps = self._slide_steps
        # If the window was enlarged during the move, there may now be too few steps for this frame.
        progress = steps[self.frame] if self.frame < len(steps) else ARRIVED
        if progress == ARRIVED:
            # On a board so large that a move has only one frame, merged tiles do not glow.
            has_several_frames = len(steps) > 1
            effects = _arrival_effects(slide, after, shows_merges=has_several_frames)
            self._paint_tiles(canvas, layout, after, effects)
            return
        look = self.app.look
        for source, target in journeys(slide.before, slide.move):
            from_row, from_column = divmod(source, layout.size)
            to_row, to_column = divmod(target, layout.size)
            row = from_row + (to_row - from_row) * progress
            column = from_column + (to_column - from_column) * progress
            x, y = layout.place(row, column)
            canvas.draw(x, y, tile_sprite(look, layout.shape, slide.before[source], Effect.NONE))

    def _paint_marks(self, canvas: Canvas, layout: Layout) -> None:
        """Paint what the coach points at. Cells are not framed while the tiles are sliding."""
        look = self.app.look
        last_cell = layout.size**2 - 1
        all_tiles = layout.region_of(0).union(layout.region_of(last_cell))
        if self.marks.corner is not None:
            corner_tile = layout.region_of(self.marks.corner)
            mark_corner(canvas, look, all_tiles, corner_tile)
        if self.marks.arrow:
            mark_arrow(canvas, look, layout.shape, all_tiles, self.marks.arrow)
        is_sliding = self.animating and self._slide is not None
        if not is_sliding:
            for cell in self.marks.cells:
                mark_cell(canvas, layout.region_of(cell))

    def _paint_confetti(self, canvas: Canvas) -> None:
        """Paint the present frame of the confetti, until it has fallen out of sight."""
        look = self.app.look
        if not self.animating or look.plain:  # A plain look has no colours.
            return
        piece_count = canvas.width * canvas.height // CHARACTERS_PER_CONFETTI_PIECE
        for piece in range(piece_count):
            x, y = _confetti_place(piece, self.frame, canvas)
            if not 0 <= y < canvas.height:
                continue
            glyph = "*"
            if look.pixels:  # With block characters, a piece tumbles: it turns every second frame.
                quarter_turns = piece + self.frame // 2
                glyph = CONFETTI_GLYPHS[quarter_turns % len(CONFETTI_GLYPHS)]
            colour = tile_colour(look, CONFETTI_TILES[piece % len(CONFETTI_TILES)])
            background = canvas.styles[y][x].background  # Keep the colour that is under the piece.
            canvas.write(x, y, glyph, CellStyle(colour, background))

    def _paint_winning_band(self, canvas: Canvas, layout: Layout) -> None:
        """Paint the winning number across the middle of the board, in its tile's colour."""
        look = self.app.look
        board = layout.shape.board_size(layout.size)
        rows_each_side = max(board.height // 4, 1)
        height = 2 * rows_each_side + 1  # About half of the board, with a middle row.
        lines = None
        if look.pixels:  # Block characters can be used.
            lines = block_number(WINNING_TILE, board.width, height)
        if lines is None:  # Large digits cannot be drawn, or do not fit, so use ordinary text.
            blank_rows = [" " * board.width] * rows_each_side
            middle_row = f"* {WINNING_TILE} *".center(board.width)
            lines = (*blank_rows, middle_row, *blank_rows)
        style = style_on(look, tile_colour(look, WINNING_TILE))
        style = style._replace(reverse=look.plain)  # Without colours, stand out in reverse video.
        top = (canvas.height - height) // 2
        canvas.draw(layout.left, top, block_sprite(lines, style))

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if not self.preview:
            self._drag_start = event.screen_offset
            self.capture_mouse()

    def on_mouse_up(self, event: events.MouseUp) -> None:
        self.release_mouse()
        start = self._drag_start
        self._drag_start = None
        if start is None:
            return
        if move := _move_of_drag(event.screen_offset - start):
            self.post_message(self.Dragged(move))


def _move_of_drag(drag: Offset) -> Move | None:
    """Return the move in a drag's main direction, or None if the drag is too short."""
    across = drag.x / 2  # A column is about half as wide as a row is high.
    down = drag.y
    if max(abs(across), abs(down)) < SHORTEST_DRAG:
        return None
    if abs(across) > abs(down):
        return Move.RIGHT if across > 0 else Move.LEFT
    return Move.DOWN if down > 0 else Move.UP


def _arrival_effects(slide: Slide, after: Tiles, *, shows_merges: bool) -> dict[int, Effect]:
    """Return the effect for the cell of the new tile and, if `shows_merges`, of each merged tile.

    A tile is new if no tile slid to its cell. It is merged if two tiles did.
    """
    arrivals = Counter(target for _source, target in journeys(slide.before, slide.move))
    effects = {}
    for cell, tile in enumerate(after):
        if tile and arrivals[cell] == 0:
            effects[cell] = Effect.APPEARING
        elif shows_merges and arrivals[cell] == 2:
            effects[cell] = Effect.MERGED
    return effects


def _confetti_place(piece: int, frame: int, canvas: Canvas) -> tuple[int, int]:
    """Return the x and y of a piece of confetti in a frame. It may be above or below the canvas."""
    # `roll` gives 64 random bits, which are the same for this piece in every frame. Different
    # parts of them choose the piece's column, its starting height and its speed.
    bits = roll(piece, 0)
    x = bits % canvas.width
    rows_above_top = (bits >> 20) % canvas.height
    extra_speed = (bits >> 40) % 100 / 100  # From 0 to 0.99.
    # By the last frame, a piece has fallen between two and three times the canvas's height.
    rows_fallen = frame / CONFETTI_FRAMES * canvas.height * (2 + extra_speed)
    return x, round(rows_fallen) - rows_above_top


@lru_cache(maxsize=16)
def _empty_board(look: Look, shape: TileSize, size: int) -> Sprite:
    """Draw a board of `size` by `size` empty cells."""
    if look.plain:
        return _ruled_board(shape, size)
    width, height = shape.board_size(size)
    canvas = Canvas(width, height)
    if shape.backed:  # The tiles lie on a coloured board.
        backing = CellStyle(background=board_colour(look))
        canvas.draw(0, 0, text_sprite([" " * width] * height, backing))
    if shape.inset:
        # Each inset tile gives a quarter of a row, above and below it, to the gaps between rows.
        # Adding a quarter at the board's top and bottom makes its rim as thick as those gaps.
        # There is no block for a row's top quarter, so the bottom rim is its opposite, reversed.
        rim = CellStyle(board_colour(look))
        canvas.write(0, 0, "▂" * width, rim)
        canvas.write(0, height - 1, "▆" * width, rim._replace(reverse=True))
    empty_cell = tile_sprite(look, shape, tile=0)
    for row in range(size):
        for column in range(size):
            x, y = shape.top_left(row, column)
            canvas.draw(x, y, empty_cell)
    return canvas.as_sprite()


def _ruled_board(shape: TileSize, size: int) -> Sprite:
    """Draw an empty board without colour, in lines of `|` and `-`."""
    width, height = shape.board_size(size)
    row_of_cells = ("|" + " " * shape.width) * size + "|"
    rows = []
    for y in range(height):
        # If there are gaps, each row of tiles has a gap of one row above it.
        is_between_tiles = shape.gap_y > 0 and y % (shape.height + 1) == 0
        rows.append("-" * width if is_between_tiles else row_of_cells)
    return text_sprite(rows, PLAIN)
