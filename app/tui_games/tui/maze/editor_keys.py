"""The editor's keys, and what Ctrl+P offers in place of those that some terminals do not send."""

from types import MappingProxyType

from textual.binding import Binding

from tui_games.maze.level import FLOOR, GLYPHS, WALL
from tui_games.tui import keys

ARROWS = MappingProxyType({"left": "0, -1", "up": "-1, 0", "down": "1, 0", "right": "0, 1"})
"""How far each arrow goes down and to the right, written as the arguments of an action."""

# Textual runs a priority binding before offering the key to any widget, so drawing is quicker.
STEPS = [Binding(key, f"step({way})", priority=True) for key, way in ARROWS.items()]
STROKES = [
    Binding(f"shift+{key}", f"step({way}, True)", priority=True) for key, way in ARROWS.items()
]
LETTERS = [
    Binding(glyph.lower(), f"put({piece})") for piece, glyph in enumerate(GLYPHS) if piece != FLOOR
]
RESIZES = [Binding(f"ctrl+{key}", f"grow({way})") for key, way in ARROWS.items()]
SHIFTS = [Binding(f"alt+{key},ctrl+shift+{key}", f"shift({way})") for key, way in ARROWS.items()]

BINDINGS = (
    *keys.grouped("Move", *STEPS, show=False),
    *STROKES,
    *LETTERS,
    Binding("space,full_stop,backspace,delete", f"put({FLOOR})"),
    Binding("number_sign", f"put({WALL})"),
    Binding("enter", "test", "Play"),
    Binding("s,ctrl+s", "save", "Save"),
    Binding("l", "line", "Start or end a line", show=False),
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
    *keys.grouped("Change the size", *RESIZES, show=False),
    *keys.grouped("Move the drawing", *SHIFTS, show=False),
    # Option with an arrow, in macOS Terminal.
    Binding("alt+b", "shift(0, -1)"),
    Binding("alt+f", "shift(0, 1)"),
    Binding("m", "mirror", "Flip left and right", show=False),
    Binding("f", "flip", "Flip top and bottom", show=False),
    keys.HELP,
    keys.BACK,
)
PALETTE_COMMANDS = (
    ("Change the size", "details"),
    ("Add a row", "grow(1, 0)"),
    ("Add a column", "grow(0, 1)"),
    ("Remove the last row", "grow(-1, 0)"),
    ("Remove the last column", "grow(0, -1)"),
    *((f"Move the drawing {key}", f"shift({way})") for key, way in ARROWS.items()),
    ("Step along the shortest way", "step_win(1)"),
    ("Step back along the shortest way", "step_win(-1)"),
)
