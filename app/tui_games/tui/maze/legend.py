"""The pieces beside their names, drawn with the board's own cells."""

from collections.abc import Sequence
from dataclasses import dataclass

from textual import events
from textual.geometry import Size
from textual.message import Message
from textual.reactive import var

from tui_games.maze import level as pieces
from tui_games.tui.maze.sprites import CELL_WIDTH, Mark, Scale, Tile, sprite
from tui_games.tui.widgets.board import Board
from tui_games.tui.widgets.canvas import PLAIN, Canvas, CellStyle

LegendLine = tuple[Tile, str]

LETTERS = Scale(1)
MAX_ZOOM = 4
LEGEND = (
    (Tile(pieces.PLAYER, 2), "you"),
    (Tile(pieces.TREASURE, 2), "treasure"),
    (Tile(pieces.LANTERN, 2), "lantern"),
    (Tile(pieces.LANTERN, 2, spent=True), "its stand"),
    (Tile(pieces.KEY, 2), "key"),
    (Tile(pieces.DOOR, 2), "door"),
    (Tile(pieces.CRATE, 2), "crate"),
    (Tile(pieces.PLATE, 2), "plate"),
    (Tile(pieces.GATE, 2), "gate, shut"),
    (Tile(pieces.GATE, 2, spent=True), "gate, open"),
    (Tile(pieces.SNAKE, 2), "wanderer"),
    (Tile(pieces.PATROL_RIGHT, 2), "patroller"),
    (Tile(pieces.HUNTER, 2, Mark.AWAKE), "hunter, awake"),
    (Tile(pieces.HUNTER, 2, Mark.ASLEEP), "hunter, asleep"),
    (Tile(pieces.FLOOR, 2, Mark.DANGER), "deadly"),
    (Tile(pieces.FLOOR, 0, Mark.LAST_SEEN), "snake last seen"),
    (Tile(pieces.WALL, 2), "wall in sight"),
    (Tile(pieces.WALL, 0), "wall remembered"),
    (Tile(pieces.FLOOR, 2), "floor in sight"),
    (Tile(pieces.FLOOR, 0), "floor remembered"),
)


class Legend(Board):
    selected: var[int | None] = var(None, init=False)

    @dataclass
    class Clicked(Message):
        index: int

    def __init__(self, entries: Sequence[LegendLine] = LEGEND, scale: Scale = LETTERS) -> None:
        super().__init__()
        zoom = min(scale.zoom, MAX_ZOOM)
        self._entries, self._zoom, self.scale = entries, zoom, scale._replace(zoom=zoom)
        self._pitch = CELL_WIDTH * zoom + max(len(name) for _, name in entries) + 2
        self._height = 1 if zoom == 1 else zoom + 1

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return self._rows(width) * self._height

    def watch_selected(self) -> None:
        self.repaint()

    def paint(self, canvas: Canvas) -> None:
        for index, (tile, name) in enumerate(self._entries):
            column, row = divmod(index, self._rows(canvas.width))
            x, y = column * self._pitch, row * self._height
            canvas.draw(x, y, sprite(self.app.look, tile, self.scale))
            style = CellStyle(bold=True, reverse=True) if index == self.selected else PLAIN
            canvas.write(x + CELL_WIDTH * self._zoom + 1, y + (self._zoom - 1) // 2, name, style)

    def on_click(self, event: events.Click) -> None:
        x, y = event.get_content_offset_capture(self)
        index = x // self._pitch * self._rows(self.size.width) + y // self._height
        if 0 <= index < len(self._entries):
            self.post_message(self.Clicked(index))

    def _rows(self, width: int) -> int:
        return -(-len(self._entries) // max((width + 1) // self._pitch, 1))
