"""Key bindings that keep their order and survive Caps Lock."""

from textual.binding import Binding

from tui_games.core.moves import Move

MOVE_KEYS = (
    (Move.UP, "up,w,k"),
    (Move.DOWN, "down,s,j"),
    (Move.LEFT, "left,a,h"),
    (Move.RIGHT, "right,d,l"),
)
FAR = 10**9
"""A step that reaches the end of any list."""


def bind(keys: str, action: str, label: str = "", shown_as: str | None = None) -> Binding:
    """Bind every spelling of some keys.

    Every binding is a priority one. Textual runs those as it reads the key and queues the others
    behind their widget, so a mix of the two reorders fast typing.
    """
    spellings = []
    for key in keys.split(","):
        spellings.append(key)
        if len(key) == 1 and key.isalpha():
            spellings += [key.upper(), f"shift+{key}"]
    return Binding(",".join(spellings), action, label, key_display=shown_as, priority=True)


def first_key(binding: Binding) -> str:
    return binding.key.partition(",")[0]


def key_name(binding: Binding) -> str:
    return binding.key_display or first_key(binding)


def enter(action: str, label: str) -> Binding:
    return bind("enter", action, label, "enter")


def escape(action: str, label: str) -> Binding:
    return bind("escape", action, label, "esc")


def up_down(action: str, label: str = "") -> tuple[Binding, Binding]:
    return (
        bind(MOVE_KEYS[0][1], f"{action}(-1)"),
        bind(MOVE_KEYS[1][1], f"{action}(1)", label, "↑↓"),
    )


def left_right(action: str, label: str = "") -> tuple[Binding, Binding]:
    return (
        bind(MOVE_KEYS[2][1], f"{action}(-1)"),
        bind(MOVE_KEYS[3][1], f"{action}(1)", label, "←→"),
    )


QUIT = bind("q,ctrl+c,ctrl+q", "quit", "Quit")
THEME = bind("t", "next_theme", "Theme")
HELP = bind("question_mark,shift+slash", "help", "Help", "?")
MENU = escape("app.menu", "Menu")
BACK = escape("app.back", "Back")
FASTER = bind("plus,equals_sign,shift+equals_sign,add", "speed(1)", "Faster", "+")
SLOWER = bind("minus,subtract", "speed(-1)", "Slower", "-")
PAGING = (
    bind("pageup", "cursor(-10)"),
    bind("pagedown", "cursor(10)"),
    bind("home", f"cursor({-FAR})"),
    bind("end", f"cursor({FAR})"),
)
SCROLL = (*PAGING, *up_down("cursor", "Choose"))
