"""The pieces beside the editor's map, drawn as the map draws them, each with its key."""

from typing import NamedTuple

from textual import events
from textual.geometry import Offset, Region
from textual.reactive import var

from tui_games.maze import level as pieces
from tui_games.maze.level import FLOOR, GLYPHS, PATROLLERS, WALL
from tui_games.tui.maze.camera import PICTURE_ZOOM
from tui_games.tui.maze.scene import PlanScene
from tui_games.tui.maze.sprites import CELL_WIDTH, NAMES, sprite
from tui_games.tui.widgets.board import Board
from tui_games.tui.widgets.canvas import PLAIN, Canvas, CellStyle

PATROLLER = pieces.PATROL_RIGHT
"""It stands for all four. Clicking it again turns it."""
COLUMNS = (
    (WALL, pieces.KEY, pieces.DOOR, pieces.CRATE, pieces.PLATE, pieces.GATE),
    (pieces.PLAYER, pieces.TREASURE, pieces.LANTERN, pieces.HUNTER, PATROLLER, pieces.WANDERER),
)
"""The short names are on the left, which leaves more room for the map."""
SHORT_NAME = len("crate")
LONG_NAME = len("patroller")
"""The room for a name in each column."""
COLUMN_GAP = 2
KEY_STYLE = CellStyle(bold=True)
_EVERY_PIECE = PlanScene([bytes(range(len(GLYPHS)))])


class Slot(NamedTuple):
    piece: int
    region: Region
    """Where its picture, its name and its key are."""


class PiecePalette(Board):
    """A click chooses the piece to draw with."""

    chosen = var(WALL, init=False)
    zoom = var(PICTURE_ZOOM, init=False)
    """The map's zoom. The pieces follow it, as far as there is room."""

    def watch_chosen(self) -> None:
        self.repaint()

    def watch_zoom(self) -> None:
        self.repaint()

    def paint(self, canvas: Canvas) -> None:
        for piece, region in self._slots():
            name_style = CellStyle(reverse=piece == self.chosen)
            if piece == FLOOR:
                _write_key(canvas, region.offset, "space", "erase", name_style)
                _write_key(canvas, Offset(region.right + 3, region.y), "l", "draw line", PLAIN)
                _write_key(canvas, Offset(0, region.y - 1), "←↑↓→", "move the cursor", PLAIN)
            else:
                self._paint_piece(canvas, piece, region, name_style)

    def _paint_piece(self, canvas: Canvas, piece: int, region: Region, style: CellStyle) -> None:
        zoom = self._picture_zoom()
        picture = sprite(self.app.look, _EVERY_PIECE.at(0, piece), zoom)
        canvas.draw(region.x, region.y, picture)
        x = region.x + CELL_WIDTH * zoom + 1
        y = region.y + (region.height - 2) // 2
        canvas.write(x, y, "wall" if piece == WALL else NAMES[piece], style)
        canvas.write(x, y + 1, _keys_for(piece), KEY_STYLE)

    def on_click(self, event: events.Click) -> None:
        clicked = event.get_content_offset_capture(self)
        for piece, region in self._slots():
            if not region.contains_point(clicked):
                continue
            if piece == self.chosen and piece in PATROLLERS:
                following = (PATROLLERS.index(piece) + 1) % len(PATROLLERS)
                self.chosen = PATROLLERS[following]
            else:
                self.chosen = piece

    def _picture_zoom(self) -> int:
        words_width = (1 + SHORT_NAME) + COLUMN_GAP + (1 + LONG_NAME)
        most = (self.size.width - words_width) // (len(COLUMNS) * CELL_WIDTH)
        return max(min(self.zoom, most), 1)

    def _slots(self) -> list[Slot]:
        """Lay the pieces out in the middle of the widget, with a line for erasing under them."""
        zoom = self._picture_zoom()
        height = max(zoom, 2)
        words_x = CELL_WIDTH * zoom + 1
        rows_height = len(COLUMNS[0]) * (height + 1)
        top = max((self.size.height - rows_height - 2) // 2, 0)
        erase_y = top + rows_height
        if erase_y + 1 < self.size.height:  # There is room for a gap above the two lines of keys.
            erase_y += 1
        slots = [Slot(FLOOR, Region(0, erase_y, len("space erase"), 1))]
        x = 0
        for column, name_width in zip(COLUMNS, (SHORT_NAME, LONG_NAME), strict=True):
            for row, piece in enumerate(column):
                region = Region(x, top + row * (height + 1), words_x + name_width, height)
                is_turned = piece == PATROLLER and self.chosen in PATROLLERS
                slots.append(Slot(self.chosen if is_turned else piece, region))
            x += words_x + name_width + COLUMN_GAP
        return slots


def _write_key(canvas: Canvas, at: Offset, key: str, action: str, style: CellStyle) -> None:
    canvas.write(at.x, at.y, key, KEY_STYLE)
    canvas.write(at.x + len(key) + 1, at.y, action, style)


def _keys_for(piece: int) -> str:
    if piece in PATROLLERS:
        return "< ^ v >"
    return "#" if piece == WALL else GLYPHS[piece].lower()
