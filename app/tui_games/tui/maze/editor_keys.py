"""The editor's keys, and its commands in the palette."""

from textual.binding import Binding

from tui_games.tui import keys

ARROWS = (("left", 0, -1), ("up", -1, 0), ("down", 1, 0), ("right", 0, 1))
# Each piece's name and keys, in the order of their numbers.
PIECES = (
    ("floor: space", "space,full_stop,backspace,delete"),
    ("wall: O", "o,number_sign"),
    ("lantern", "at"),
    ("player", "p"),
    ("wanderer", "tilde"),
    ("treasure", "dollar_sign"),
    ("patroller", "circumflex_accent"),
    ("patroller", "v"),
    ("patroller", "less_than_sign"),
    ("patroller", "greater_than_sign"),
    ("hunter", "h"),
    ("key", "k"),
    ("door", "d"),
    ("crate", "b"),
    ("plate", "equals_sign"),
    ("gate", "g"),
)
BINDINGS = (
    *keys.grouped("Move", *(Binding(key, f"step({y}, {x})") for key, y, x in ARROWS), show=False),
    *(Binding(f"shift+{key}", f"step({y}, {x}, True)") for key, y, x in ARROWS),
    *(Binding(spelled, f"put({piece})") for piece, (_, spelled) in enumerate(PIECES)),
    Binding("enter", "test", "Play"),
    Binding("s,ctrl+s", "save", "Save"),
    keys.UNDO,
    keys.hidden(keys.REDO),
    Binding("w", "toggle_win", "Show way", tooltip="Show the shortest way"),
    *keys.grouped(
        "Step along the way",
        Binding("left_square_bracket,shift+tab", "step_win(-1)"),
        Binding("right_square_bracket,tab", "step_win(1)"),
        show=False,
    ),
    keys.rebind(keys.HINT, "details", "Details", "Title, tip, size, fog"),
    keys.rebind(keys.NEW, "open", "Open", "Open another level"),
    Binding("a", "packs", "Pack", tooltip="Packs (sets of levels)"),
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
PALETTE_COMMANDS = (
    *((f"Move the drawing {key}", f"shift({y}, {x})") for key, y, x in ARROWS),
    ("Flip left and right", "mirror"),
    ("Flip top and bottom", "flip"),
    ("Packs: move this level into one, or save one as a file", "packs"),
)
