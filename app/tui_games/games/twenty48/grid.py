"""The 2048 grid widget."""

from collections import Counter
from typing import NamedTuple

from textual import events
from textual.geometry import Offset, Size

from tui_games.core.game import Game
from tui_games.core.moves import Move
from tui_games.games.twenty48.board import Tiles, journeys, size_of
from tui_games.games.twenty48.layout import Layout, layout_for, lettering
from tui_games.games.twenty48.palette import ink_on, palette, tile_colour
from tui_games.games.twenty48.rules import Position
from tui_games.ui.themes import Look, blend
from tui_games.ui.widgets.board import Board
from tui_games.ui.widgets.surface import Ink, Surface

SLIDE = (0.35, 0.65, 0.85, 1.0)
"""How far the tiles have gone in each frame."""
SETTLE = (0.3, 0.65)
"""How far the new tile has faded in, in each frame after that. Merged tiles pop meanwhile."""
SHAKE_FRAMES = 3
CROWDED_SIZE = 6
POP_GLOW = 0.35
SHORTEST_DRAG = 2
"""In rows. A column counts as half."""


class _Slide(NamedTuple):
    before: Tiles
    move: Move


class Grid(Board[Position]):
    _slide: _Slide | None = None
    """The move being animated. An animation without one is a shake."""
    _drag_start: Offset | None = None

    def natural_size(self, game: Game[Position], room: Size) -> Size:
        return self._layout_in(room, game).board_size(size_of(game.state.tiles))

    def moved(self, game: Game[Position]) -> None:
        before, move = game.history.previous, game.history.last_move
        if before and move:
            self._slide = _Slide(before.tiles, move)
            self.animate_for(len(SLIDE) + len(SETTLE))

    def nudge(self) -> None:
        self._slide = None
        self.animate_for(SHAKE_FRAMES)

    def paint(self, surface: Surface, game: Game[Position]) -> None:
        tiles, animating = game.state.tiles, self.frame < self.frames
        painter = _Painter(surface, self.app.look, self._layout_in(self.size, game), size_of(tiles))
        if animating and not self._slide:
            painter.left += 1
        painter.background()
        if not (animating and self._slide):
            for cell, tile in enumerate(tiles):
                painter.tile(tile, cell)
            return
        routes = journeys(*self._slide)
        # A crowded board takes every other frame, to stay light over ssh.
        frame = self.frame | 1 if painter.size >= CROWDED_SIZE else self.frame
        if frame < len(SLIDE):
            for source, target in routes:
                painter.tile(self._slide.before[source], source, target, SLIDE[frame])
            return
        arrivals = Counter(target for _, target in routes)
        for cell, tile in enumerate(tiles):
            if arrivals[cell] > 1:
                painter.popping(tile, cell)
            else:
                painter.tile(tile, cell, solid=1 if arrivals[cell] else SETTLE[frame - len(SLIDE)])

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
            self.app.simulate_key("right" if across > 0 else "left")
        elif abs(down) >= SHORTEST_DRAG:
            self.app.simulate_key("down" if down > 0 else "up")

    def _layout_in(self, room: Size, game: Game[Position]) -> Layout:
        size = size_of(game.state.tiles)
        return layout_for(size, room, ruled=self.app.look.plain, preview=self.preview)


class _Painter:
    def __init__(self, surface: Surface, look: Look, layout: Layout, size: int) -> None:
        self.surface, self.look, self.layout, self.size = surface, look, layout, size
        self.width, self.height = layout.board_size(size)
        self.left = (surface.width - self.width) // 2
        self.top = (surface.height - self.height) // 2
        self.board_colour = look.fit(palette(look).board)

    def background(self) -> None:
        if self.look.plain:
            cells = ("|" + " " * self.layout.width) * self.size + "|"
            for y in range(self.height):
                rule = self.layout.gap_y and y % (self.layout.height + 1) == 0
                self.surface.write(self.left, self.top + y, "-" * self.width if rule else cells)
            return
        ink = Ink(background=self.board_colour)
        self.surface.fill(self.left, self.top, self.width, self.height, ink)
        for cell in range(self.size**2):
            self._box(*self._corner(cell, cell, 0), 0, tile_colour(self.look, 0))

    def tile(
        self, tile: int, cell: int, target: int = 0, progress: float = 0, *, solid: float = 1
    ) -> None:
        if tile:
            colour = tile_colour(self.look, tile)
            if solid < 1:
                colour = blend(tile_colour(self.look, 0), colour, solid)
            self._box(*self._corner(cell, target, progress), tile, colour)

    def popping(self, tile: int, cell: int) -> None:
        colour = blend(tile_colour(self.look, tile), "#ffffff", POP_GLOW)
        self._box(*self._corner(cell, cell, 0), tile, colour, swell=1)

    def _corner(self, cell: int, target: int, progress: float) -> tuple[int, int]:
        (row, column), (to_row, to_column) = divmod(cell, self.size), divmod(target, self.size)
        x, y = self.layout.corner(
            row + (to_row - row) * progress, column + (to_column - column) * progress
        )
        return self.left + x, self.top + y

    def _box(self, x: int, y: int, tile: int, colour: str, swell: int = 0) -> None:
        width, height, _, gap_y = self.layout
        ink = ink_on(self.look, colour)
        if not self.look.plain:
            self.surface.fill(x - swell, y, width + 2 * swell, height, ink)
            if not gap_y and height > 1:
                # No row to spare between tiles, so a sliver of the tile's own last row parts them.
                sliver = Ink(self.board_colour, ink.background)
                self.surface.write(x - swell, y + height - 1, "▂" * (width + 2 * swell), sliver)
        lines = lettering(tile, self.layout, large=not self.look.plain) if tile else ()
        for row, line in enumerate(lines, (height - len(lines)) // 2):
            self.surface.write(x + (width - len(line) + 1) // 2, y + row, line, ink)
