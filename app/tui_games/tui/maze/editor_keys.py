"""The editor's keys, and the list beside the map that shows which key draws each piece."""

from textual import events
from textual.binding import Binding
from textual.reactive import var

from tui_games.maze.level import FLOOR, GLYPHS, WALL
from tui_games.tui import keys
from tui_games.tui.maze.sprites import NAMES, Tile, sprite
from tui_games.tui.widgets.board import Board
from tui_games.tui.widgets.canvas import Canvas, CellStyle

ARROWS = (("left", 0, -1), ("up", -1, 0), ("down", 1, 0), ("right", 0, 1))
OTHER_PIECE_KEYS = (("full_stop,backspace,delete", FLOOR), ("number_sign", WALL))
"""A piece is drawn by typing its letter, or one of these."""
BINDINGS = (
    *keys.grouped("Move", *(Binding(key, f"step({y}, {x})") for key, y, x in ARROWS), show=False),
    *(Binding(f"shift+{key}", f"step({y}, {x}, True)") for key, y, x in ARROWS),
    *(Binding(key.lower().strip() or "space", f"put({piece})") for piece, key in enumerate(GLYPHS)),
    *(Binding(key, f"put({piece})") for key, piece in OTHER_PIECE_KEYS),
    Binding("enter", "test", "Play"),
    Binding("s,ctrl+s", "save", "Save"),
    Binding("w", "toggle_win", "Show way", tooltip="Show the shortest way"),
    *keys.grouped(
        "Step along the way",
        Binding("left_square_bracket,shift+tab", "step_win(-1)"),
        Binding("right_square_bracket,tab", "step_win(1)"),
        show=False,
    ),
    keys.rebind(keys.HINT, "details", "Details", "Title, tip, size, fog"),
    Binding("a", "packs", "Pack", tooltip="Packs (sets of levels)"),
    keys.rebind(keys.NEW, "open", "Open", "Open another level"),
    keys.UNDO,
    keys.hidden(keys.REDO),
    keys.hidden(keys.rebind(keys.COPY, "copy", "Copy it, to share")),
    Binding("x", "discard", "Throw away the changes", show=False),
    *keys.grouped(
        "Change the size",
        *(Binding(f"ctrl+{key}", f"grow({y}, {x})") for key, y, x in ARROWS),
        show=False,
    ),
    *keys.grouped(
        "Move the drawing",
        *(Binding(f"alt+{key},ctrl+shift+{key}", f"shift({y}, {x})") for key, y, x in ARROWS),
        show=False,
    ),
    # Option with an arrow, in macOS Terminal.
    Binding("alt+b", "shift(0, -1)"),
    Binding("alt+f", "shift(0, 1)"),
    Binding("m", "mirror", "Flip left and right", show=False),
    Binding("f", "flip", "Flip top and bottom", show=False),
    keys.HELP,
    keys.BACK,
)
PALETTE_COMMANDS = tuple((f"Move the drawing {key}", f"shift({y}, {x})") for key, y, x in ARROWS)


class PieceList(Board):
    """One piece to a row, in the order of their numbers. A click chooses one to draw with."""

    chosen = var(WALL, init=False)

    def watch_chosen(self) -> None:
        self.repaint()

    def paint(self, canvas: Canvas) -> None:
        for piece, name in {FLOOR: "floor (space)", WALL: "wall (#)", **NAMES}.items():
            canvas.draw(0, piece, sprite(self.app.look, Tile(piece, 1), 1))
            canvas.write(3, piece, name, CellStyle(reverse=piece == self.chosen))

    def on_click(self, event: events.Click) -> None:
        self.chosen = min(event.get_content_offset_capture(self).y, len(GLYPHS) - 1)
