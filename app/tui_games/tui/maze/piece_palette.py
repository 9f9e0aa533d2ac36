"""The pieces beside the editor's map, drawn as the map draws them, each with its key.

A "slot" is the area that one piece takes up. The slot for `FLOOR` is the eraser, and it is shown as
a line of text under the others. A zoom is the number of screen rows to a cell.
"""

from typing import NamedTuple

from textual import events
from textual.geometry import Offset, Region
from textual.reactive import var

from tui_games.maze import level as pieces
from tui_games.maze.level import FLOOR, GLYPHS, PATROLLERS, WALL
from tui_games.tui.maze.plan_scene import plan_tile
from tui_games.tui.maze.sprites import CELL_WIDTH, sprite
from tui_games.tui.maze.tiles import NAMES
from tui_games.tui.maze.zoom import LETTER_ZOOM, PICTURE_ZOOM
from tui_games.tui.widgets.board import Board
from tui_games.tui.widgets.canvas import PLAIN, Canvas, CellStyle


class Column(NamedTuple):
    pieces: tuple[int, ...]
    name_width: int


class Slot(NamedTuple):
    piece: int
    region: Region
    """Where its picture, its name and its key are."""


PATROLLER = pieces.PATROL_RIGHT
"""One slot serves for the patrollers that face all four ways. Clicking it again turns it."""
LEFT = Column(
    (WALL, pieces.KEY, pieces.DOOR, pieces.CRATE, pieces.PLATE, pieces.GATE), len("crate")
)
RIGHT = Column(
    (pieces.PLAYER, pieces.TREASURE, pieces.LANTERN, pieces.HUNTER, PATROLLER, pieces.WANDERER),
    len("patroller"),
)
"""The short names are together on the left, which leaves more room for the map."""
COLUMN_GAP = 2
NAME_GAP = 1
"""The space between a picture and its name."""
KEY_GAP = 3
"""The space between two keys on one line."""
WORDS_HEIGHT = 2
"""The lines for a piece's name and its key."""
KEY_LINES = 2
"""The lines of other keys, under the pieces."""
KEY_STYLE = CellStyle(bold=True)


class PiecePalette(Board):
    """The pieces that the editor can draw with. A click chooses a piece."""

    chosen = var(WALL, init=False)
    zoom = var(PICTURE_ZOOM, init=False)
    """The map's zoom. The pieces are drawn at the same zoom, if there is room."""

    def watch_chosen(self) -> None:
        self.repaint()

    def watch_zoom(self) -> None:
        self.repaint()

    def paint(self, canvas: Canvas) -> None:
        """Draw every slot. The name of the chosen piece is in reverse video."""
        for piece, region in self._slots():
            name_style = CellStyle(reverse=piece == self.chosen)
            if piece == FLOOR:
                _paint_keys(canvas, region, name_style)
            else:
                self._paint_piece(canvas, piece, region, name_style)

    def _paint_piece(self, canvas: Canvas, piece: int, region: Region, style: CellStyle) -> None:
        """Draw a piece's picture. Beside it, write its name in `style`, with its key underneath."""
        zoom = self._picture_zoom()
        canvas.draw(region.x, region.y, sprite(self.app.look, plan_tile(piece), zoom))
        x = region.x + CELL_WIDTH * zoom + NAME_GAP
        y = region.y + (region.height - WORDS_HEIGHT) // 2
        name = "wall" if piece == WALL else NAMES[piece]
        canvas.write(x, y, name, style)
        canvas.write(x, y + 1, _keys_for(piece), KEY_STYLE)

    def on_click(self, event: events.Click) -> None:
        """Choose the piece that was clicked, or turn the patroller if it is chosen already."""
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
        """Return the map's zoom, or less if the two columns of pictures and names would not fit."""
        words_width = LEFT.name_width + RIGHT.name_width + 2 * NAME_GAP + COLUMN_GAP
        width_for_each = (self.size.width - words_width) // 2
        largest_zoom = width_for_each // CELL_WIDTH
        return max(min(self.zoom, largest_zoom), LETTER_ZOOM)

    def _slots(self) -> list[Slot]:
        """Lay the pieces out in the middle of the widget, with a slot for erasing under them."""
        zoom = self._picture_zoom()
        slot_height = max(zoom, WORDS_HEIGHT)
        row_height = slot_height + 1  # Each row of pieces ends in a blank line.
        pieces_height = len(LEFT.pieces) * row_height
        top = max((self.size.height - pieces_height - KEY_LINES) // 2, 0)

        # The eraser is on the second line of keys. The first line is drawn just above it, and at
        # this height takes the blank line that ends the last row of pieces.
        erase_y = top + pieces_height
        if erase_y + 1 < self.size.height:  # There is room for a gap above the lines of keys.
            erase_y += 1
        slots = [Slot(FLOOR, Region(0, erase_y, len("space erase"), 1))]

        x = 0
        for column in (LEFT, RIGHT):
            slot_width = CELL_WIDTH * zoom + NAME_GAP + column.name_width
            for row, piece in enumerate(column.pieces):
                region = Region(x, top + row * row_height, slot_width, slot_height)
                if piece == PATROLLER and self.chosen in PATROLLERS:
                    slots.append(Slot(self.chosen, region))  # It faces the way that was chosen.
                else:
                    slots.append(Slot(piece, region))
            x += slot_width + COLUMN_GAP
        return slots


def _paint_keys(canvas: Canvas, erase_slot: Region, erase_style: CellStyle) -> None:
    """Write the key that erases in its slot, and two other keys above and beside it."""
    above = Offset(erase_slot.x, erase_slot.y - 1)
    beside = Offset(erase_slot.right + KEY_GAP, erase_slot.y)
    _write_key(canvas, above, "←↑↓→", "move the cursor", PLAIN)
    _write_key(canvas, erase_slot.offset, "space", "erase", erase_style)
    _write_key(canvas, beside, "l", "draw line", PLAIN)


def _write_key(canvas: Canvas, at: Offset, key: str, action: str, style: CellStyle) -> None:
    """Write a key in bold, and after it what it does, in `style`."""
    canvas.write(at.x, at.y, key, KEY_STYLE)
    canvas.write(at.x + len(key) + 1, at.y, action, style)


def _keys_for(piece: int) -> str:
    """Return what to type to place a piece."""
    if piece in PATROLLERS:
        return "< ^ v >"
    if piece == WALL:
        return "#"
    return GLYPHS[piece].lower()
