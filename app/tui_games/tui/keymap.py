"""The player's keyboard: its layout, the keys they have chosen, and the spellings of a letter."""

from collections.abc import Iterable, Mapping
from types import MappingProxyType

from textual.binding import Binding
from textual.events import Key

from tui_games.store.settings import CYRILLIC, KEYBOARD, LATIN
from tui_games.tui import keys

Keymap = Mapping[str, str]
"""The keys of each binding that has been changed, by its id."""

_TO_LATIN = str.maketrans(CYRILLIC, LATIN)
_TO_CYRILLIC = str.maketrans(LATIN, CYRILLIC)
_AZERTY = MappingProxyType({"up": "up,z,k,8", "left": "left,q,h,4", "quit": "ctrl+q"})
"""The bindings that have other keys on a French keyboard, where WASD is ZQSD."""


def plain_key(event: Key) -> Key:
    """Rename a letter typed with Shift, Caps Lock or a Cyrillic layout to its plain Latin key.

    Bindings then match however the letter was typed. The event keeps its character, so a text field
    still gets what was typed. Any other key is returned unchanged.
    """
    letter = event.key.removeprefix("shift+")
    if not _is_letter(letter):
        return event
    name = letter.lower().translate(_TO_LATIN)
    character = event.character if event.character else letter
    return Key(name, character)


def in_cyrillic(key: str) -> str:
    """Return the Cyrillic letter that shares a key with the given Latin letter."""
    return key.translate(_TO_CYRILLIC)


def is_modifier(event: Key) -> bool:
    """True for Shift, Ctrl and the like, which some terminals send as keys of their own."""
    return event.key.endswith(("_shift", "_control", "_alt", "_super", "_hyper", "_meta", "_lock"))


def setting_of(binding: Binding) -> str:
    """Return the name of the setting that holds the player's own key for a binding."""
    return f"key.{binding.id}"


def keys_of(binding: Binding, keymap: Keymap) -> list[str]:
    """Return a binding's keys under the player's keymap.

    The list is empty if the player has given the binding's only key to another binding.
    """
    listed = binding.key
    if binding.id is not None and binding.id in keymap:
        listed = keymap[binding.id]
    return [key for key in listed.split(",") if key]


def keymap_for(settings: Mapping[str, str]) -> dict[str, str]:
    """Return the keymap for the player's keyboard layout and the keys that they have chosen.

    The keymap has only the bindings whose keys differ from the usual ones.
    """
    usual = {str(binding.id): binding.key.split(",") for binding in keys.REBINDABLE}
    keys_by_id = {binding_id: list(names) for binding_id, names in usual.items()}
    if KEYBOARD.read(settings) == "AZERTY":
        for binding_id, listed in _AZERTY.items():
            keys_by_id[binding_id] = listed.split(",")
    for binding in keys.REBINDABLE:
        # The setting is missing if the player never chose a key, and a space if they reset it.
        chosen_key = settings.get(setting_of(binding), "").strip()
        if chosen_key:
            latin_key = chosen_key.translate(_TO_LATIN)
            _give_key(keys_by_id, binding_id=str(binding.id), new_key=latin_key)
    keymap = {}
    for binding_id, names in keys_by_id.items():
        if names != usual[binding_id]:
            keymap[binding_id] = ",".join(names)
    return keymap


def _give_key(keys_by_id: dict[str, list[str]], binding_id: str, new_key: str) -> None:
    """Give `new_key` to the binding `binding_id`, in place of that binding's letter keys.

    Any other binding that had the key loses it. `keys_by_id` is changed in place.
    """
    for other_id, names in keys_by_id.items():
        keys_by_id[other_id] = [key for key in names if key != new_key]
    # The arrows, the number pad and Ctrl keys are the same on every keyboard, and stay.
    kept = [key for key in keys_by_id[binding_id] if not _is_letter(key)]
    keys_by_id[binding_id] = [new_key, *kept]


def _is_letter(key: str) -> bool:
    return len(key) == 1 and key.isalpha()


def clash(binding: Binding, keymap: Keymap, editor_bindings: Iterable[Binding]) -> str:
    """Return the reason why `binding` cannot have its new keys, or "" if there is no reason.

    `keymap` is the keymap as it would be after the change.
    """
    usual_keys = set(binding.key.split(","))
    new_keys = set(keys_of(binding, keymap)) - usual_keys
    for fixed in keys.FIXED:
        if new_keys.intersection(keys_of(fixed, keymap)):
            return f"“{fixed.description}” needs that key."
    if _clashes_in_editor(binding, new_keys, editor_bindings):
        return "The level editor needs that key."
    for other in keys.REBINDABLE:
        if not keys_of(other, keymap):  # The change would take away this action's only key.
            return f"“{other.description}” needs that key. Give it another key first."
    return ""


def _clashes_in_editor(
    binding: Binding, new_keys: set[str], editor_bindings: Iterable[Binding]
) -> bool:
    """True if `binding` works in the editor too, and would take one of the editor's own keys."""
    # A binding with an id is shared with other screens. The editor's own bindings have no id.
    # Theme and Quit belong to the app, so they work in the editor too.
    shared_ids = {keys.THEME.id, keys.QUIT.id}
    editors_own_keys = set()
    for editor_binding in editor_bindings:
        if editor_binding.id:
            shared_ids.add(editor_binding.id)
        else:
            editors_own_keys.update(editor_binding.key.split(","))
    return binding.id in shared_ids and not new_keys.isdisjoint(editors_own_keys)
