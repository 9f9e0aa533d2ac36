"""Every key, in one place. The footer, the help and the player's keymap all come from these."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from textual.app import App
from textual.binding import Binding
from textual.events import Key
from textual.screen import Screen

from tui_games.core.moves import Move
from tui_games.store.settings import KEYBOARD

_CYRILLIC = str.maketrans("qwertyuiopasdfghjklzxcvbnm", "йцукенгшщзфывапролдячсмить")
_AZERTY = (("up", "up,z,k,8"), ("left", "left,q,h,4"), ("quit", "ctrl+q"))


def spellings(keys: str) -> str:
    """Add the ways in which a letter arrives with Shift or Caps Lock."""
    return ",".join(
        f"{key},{key.upper()},shift+{key}" if len(key) == 1 and key.islower() else key
        for key in keys.split(",")
    )


def bind(keys: str, action: str, description: str = "", id: str = "", tooltip: str = "") -> Binding:
    """Bind every spelling of some keys. The footer shows `description`; the help prefers `tooltip`.

    Every binding is a priority one. Textual runs those as it reads the key and queues the others
    behind their widget, so a mix of the two reorders fast typing.
    """
    return Binding(
        spellings(keys), action, description, priority=True, id=id or None, tooltip=tooltip
    )


def in_both_alphabets(keys: str) -> str:
    """For the editor's own keys, which the keymap does not move."""
    listed = keys.split(",")
    return ",".join(dict.fromkeys([*listed, *map(_in_cyrillic, listed)]))


def hidden(binding: Binding) -> Binding:
    """Leave a binding out of the footer, but not out of the help."""
    return replace(binding, show=False)


def doing(binding: Binding, action: str, description: str = "", tooltip: str = "") -> Binding:
    """Give a binding's keys another job. They still follow the player's keymap."""
    return replace(binding, action=action, description=description, tooltip=tooltip)


def grouped(description: str, *bindings: Binding, tooltip: str = "") -> list[Binding]:
    group = Binding.Group(description, compact=True)
    return [
        replace(each, group=group, description=description, tooltip=tooltip) for each in bindings
    ]


def arrows(description: str, *bindings: Binding) -> tuple[Binding, ...]:
    """Show four directions as one label in the footer. Its key does not exist."""
    label = Binding("arrows", "label", description, key_display="←↑↓→", system=True)
    return label, *map(hidden, grouped(description, *bindings))


def enter(action: str, description: str = "") -> Binding:
    return bind("enter", action, description, "enter")


def escape(action: str, description: str) -> Binding:
    return bind("escape", action, description, "escape")


LEFT = bind("left,a,h,4", f"move('{Move.LEFT}')", "Left", "left")
UP = bind("up,w,k,8", f"move('{Move.UP}')", "Up", "up")
DOWN = bind("down,s,j,2", f"move('{Move.DOWN}')", "Down", "down")
RIGHT = bind("right,d,l,6", f"move('{Move.RIGHT}')", "Right", "right")
MOVES = arrows("Move", UP, LEFT, DOWN, RIGHT)
WAIT = bind("full_stop,space,5,kp_begin", f"move('{Move.WAIT}')", "Wait", "wait", "Wait a turn")
RUN = bind("g", "prime_run", "Run", "run", "Run, with a direction")
UNDO = bind("u", "undo", "Undo", "undo")
REDO = bind("r", "redo", "Redo", "redo")
NEW = bind("n", "new", "New", "new", "New game")
HINT = bind("i", "hint", "Hint", "hint")
AUTOPLAY = bind("p", "autoplay", "Auto", "autoplay", "Autoplay")
REVIEW = bind("v", "review", "Review", "review", "Review your moves")
FOG = bind("f", "fog", "Fog", "fog", "Fog on or off")
REWIND = bind("b", "rewind", "Rewind", "rewind", "Rewind a lost run")
COPY = bind("c", "copy", "Copy", "copy", "Copy the result")
THEME = bind("t", "next_theme", "Theme", "theme", "Next theme")
QUIT = bind("q,ctrl+q", "quit", "Quit", "quit", "Save and quit")
REBINDABLE = (
    *(UP, DOWN, LEFT, RIGHT, WAIT, RUN, UNDO, REDO, NEW, HINT),
    *(AUTOPLAY, REVIEW, FOG, REWIND, COPY, THEME, QUIT),
)

YES = bind("y", "yes", "Yes", "yes")
EXPORT = bind("e", "export", "To file", "export", "Save to a file, to share")
DELETE = bind("x,delete", "delete", "Delete", "delete")
RESTART = bind("backspace", "restart", "Restart", "restart", "Restart on this seed")
HELP = bind("question_mark,shift+slash", "app.help", "Help", "help")
FASTER = bind("plus,equals_sign,shift+equals_sign,add", "speed(1)", "Faster", "faster")
SLOWER = bind("minus,subtract", "speed(-1)", "Slower", "slower")
MENU = escape("app.menu", "Menu")
BACK = escape("app.back", "Back")
_IN_THE_EDITOR = (UNDO, REDO, HINT, NEW, COPY, THEME, QUIT)
_EDITOR_KEYS = (
    "o,p,h,k,d,v,s,w,x,full_stop,number_sign,at,tilde,dollar_sign,circumflex_accent,"
    "less_than_sign,greater_than_sign"
)
_FIXED = (YES, EXPORT, DELETE, RESTART, HELP, FASTER, SLOWER, MENU, enter(""))

CURSOR = (
    *grouped(
        "Choose", doing(UP, "app.cursor('cursor_up')"), doing(DOWN, "app.cursor('cursor_down')")
    ),
    bind("pageup", "app.cursor('page_up')"),
    bind("pagedown", "app.cursor('page_down')"),
    bind("home", "app.cursor('first')"),
    bind("end", "app.cursor('last')"),
)
"""These drive a screen's list, which takes no focus: keys sent to a focused widget would queue."""


EDITING = tuple(
    bind(key, f"app.edit_text('{action}')")
    for key, action in (
        *(("backspace", "delete_left"), ("delete", "delete_right")),
        *(("left", "cursor_left"), ("right", "cursor_right"), ("home", "home"), ("end", "end")),
    )
)
"""For a screen with an `Input`, whose own bindings would act after text that was typed later."""


def sideways(action: str, description: str) -> list[Binding]:
    return grouped(description, doing(LEFT, f"{action}(-1)"), doing(RIGHT, f"{action}(1)"))


def setting_of(binding: Binding) -> str:
    return f"key.{binding.id}"


def keymap(settings: Mapping[str, str]) -> dict[str, str]:
    """Return the keys of every binding by its id, or nothing if the player has changed none."""
    usual = {str(each.id): _plain(each.key.split(",")) for each in (*REBINDABLE, *_FIXED)}
    keys, keyboard = dict(usual), KEYBOARD.read(settings)
    if keyboard == "AZERTY":
        keys |= {id: listed.split(",") for id, listed in _AZERTY}
    elif keyboard == "Cyrillic":
        keys = {
            id: [each for key in listed for each in (_in_cyrillic(key), key)]
            for id, listed in keys.items()
        }
    for binding in REBINDABLE:
        if chosen := settings.get(setting_of(binding), "").strip():
            keys = {id: [key for key in listed if key != chosen] for id, listed in keys.items()}
            # The arrows, the number pad and Ctrl keys are the same on every keyboard, and stay.
            kept = [key for key in keys[str(binding.id)] if not (len(key) == 1 and key.isalpha())]
            keys[str(binding.id)] = [chosen, *kept]
    if keys == usual:
        return {}
    # Textual moves a changed binding to the end of the footer, so all of them are given.
    return {id: spellings(",".join(dict.fromkeys(listed))) for id, listed in keys.items()}


def clash(wanted: Mapping[str, str], present: Mapping[str, str]) -> str:
    """Say why the settings cannot change so, if they would take a key that something needs."""
    before, after = keymap(present), keymap(wanted)
    for binding in _IN_THE_EDITOR:
        if set(keys_of(binding, after)) & set(in_both_alphabets(_EDITOR_KEYS).split(",")):
            return "The level editor needs that key."
    for binding in (*REBINDABLE, *_FIXED):
        left = keys_of(binding, after)
        lost = binding in _FIXED and left != keys_of(binding, before)
        if lost or left == [""]:
            return f"{binding.description} needs that key." + " Give it another first." * (not lost)
    return ""


def keys_of(binding: Binding, keymap: Mapping[str, str]) -> list[str]:
    """Return a binding's keys under a keymap, without their other spellings."""
    return _plain(keymap.get(binding.id or "", binding.key).split(","))


def unbound(event: Key, screen: Screen[Any], keymap: Mapping[str, str]) -> str:
    """Return what to say of a letter that does nothing on this screen, at any time."""
    bindings = (each for each in (*screen.BINDINGS, QUIT, THEME) if isinstance(each, Binding))
    letter = (event.character or "").lower()
    if not letter.isalpha() or any(letter in keys_of(each, keymap) for each in bindings):
        return ""
    advice = "? lists the keys" if letter.isascii() else "choose your keyboard in Settings"
    return f"“{letter}” does nothing here: {advice}."


def is_modifier(event: Key) -> bool:
    """Under the kitty protocol, Shift and its like arrive as keys of their own."""
    return event.key.endswith(("_shift", "_control", "_alt", "_super", "_hyper", "_meta", "_lock"))


def _plain(keys: Iterable[str]) -> list[str]:
    keys = list(keys)
    letters = [key for key in keys if len(key) == 1 and key.islower()]
    others = {spelling for key in letters for spelling in (key.upper(), f"shift+{key}")}
    return [key for key in keys if key not in others]


def _in_cyrillic(key: str) -> str:
    return key.translate(_CYRILLIC) if len(key) == 1 else key


async def press(app: App[Any], key: str) -> None:
    """Do what a key does on the present screen now, rather than after the keys that are waiting."""
    if active := app.screen.active_bindings.get(key):
        await app.run_action(active.binding.action, active.node)
