"""The player's keyboard: its layout, the keys they have chosen, and the spellings of a letter."""

from collections.abc import Iterable, Mapping

from textual.binding import Binding
from textual.events import Key

from tui_games.store.settings import CYRILLIC, KEYBOARD, LATIN
from tui_games.tui import keys

Keymap = Mapping[str, str]
"""The keys of each binding that has been changed, by its id."""

_TO_LATIN, _TO_CYRILLIC = str.maketrans(CYRILLIC, LATIN), str.maketrans(LATIN, CYRILLIC)
_AZERTY = (("up", "up,z,k,8"), ("left", "left,q,h,4"), ("quit", "ctrl+q"))


def plain_key(event: Key) -> Key:
    """Give a letter typed with Shift, Caps Lock or a Cyrillic layout its plain key's name.

    The character is kept, so a text field still gets what was typed.
    """
    letter = event.key.removeprefix("shift+")
    if len(letter) != 1 or not letter.isalpha():
        return event
    return Key(letter.lower().translate(_TO_LATIN), event.character or letter)


def in_cyrillic(key: str) -> str:
    return key.translate(_TO_CYRILLIC)


def is_modifier(event: Key) -> bool:
    """Under the kitty protocol, Shift and its like arrive as keys of their own."""
    return event.key.endswith(("_shift", "_control", "_alt", "_super", "_hyper", "_meta", "_lock"))


def setting_of(binding: Binding) -> str:
    """Return the name of the setting that holds the player's own key for a binding."""
    return f"key.{binding.id}"


def keys_of(binding: Binding, keymap: Keymap) -> list[str]:
    """Return a binding's keys. There are none if the player gave its only key to another."""
    return [key for key in keymap.get(binding.id or "", binding.key).split(",") if key]


def keymap_for(settings: Mapping[str, str]) -> dict[str, str]:
    """Return the keymap for a keyboard and the player's own keys. Those are taken from others."""
    usual = {str(binding.id): binding.key.split(",") for binding in keys.REBINDABLE}
    chosen = dict(usual)
    if KEYBOARD.read(settings) == "AZERTY":
        chosen |= {id: listed.split(",") for id, listed in _AZERTY}
    for binding in keys.REBINDABLE:
        id = str(binding.id)
        if own := settings.get(setting_of(binding), "").strip().translate(_TO_LATIN):
            chosen = {each: [key for key in chosen[each] if key != own] for each in chosen}
            # The arrows, the number pad and Ctrl keys are the same on every keyboard, and stay.
            kept = [key for key in chosen[id] if not (len(key) == 1 and key.isalpha())]
            chosen[id] = [own, *kept]
    return {id: ",".join(listed) for id, listed in chosen.items() if listed != usual[id]}


def clash(binding: Binding, keymap: Keymap, editor: Iterable[Binding]) -> str:
    """Say why `binding` cannot have the keys that `keymap` gives it, if something needs them."""
    wanted = set(keys_of(binding, keymap)) - set(keys_of(binding, {}))
    for other in keys.FIXED:
        if wanted & set(keys_of(other, keymap)):
            return f"“{other.description}” needs that key."
    editor = [*editor, keys.THEME, keys.QUIT]
    if any(each.id == binding.id for each in editor):
        fixed = {key for each in editor if not each.id for key in keys_of(each, keymap)}
        if wanted & fixed:
            return "The level editor needs that key."
    for other in keys.REBINDABLE:
        if not keys_of(other, keymap):
            return f"“{other.description}” needs that key. Give it another key first."
    return ""
