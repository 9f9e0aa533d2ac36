"""The words that line mode takes, and help in writing for the ear."""

from collections.abc import Mapping
from types import MappingProxyType

from tui_games.store.settings import CYRILLIC, KEYBOARD, LATIN

OTHER_WORDS = MappingProxyType(
    {
        "up": "north w k 8",
        "down": "south s j 2",
        "left": "west a h 4",
        "right": "east d l 6",
        "wait": ". 5",
        "run": "g",
        "explore": "o",
        "undo": "u",
        "redo": "r",
        "hint": "i",
        "review": "v",
        "snakes": "e",
        "fog": "f",
        "rewind": "b",
        "new": "n",
        "yes": "y",
        "help": "?",
        "quit": "exit q",
    }
)
"""What else each command answers to. The letters are those of the screen."""
AZERTY = MappingProxyType({"z": "up", "q": "left"})
_TO_LATIN = str.maketrans(CYRILLIC, LATIN)
_SPOKEN = str.maketrans(
    {"↑": " up", "↓": " down", "←": " left", "→": " right", "×": " by ", "·": ",", "“": "", "”": ""}
)


def command_for(word: str, settings: Mapping[str, str]) -> str:
    """Return the command that a word stands for on the player's keyboard, or else the word."""
    word = word.lower().translate(_TO_LATIN)
    meanings = {other: name for name, others in OTHER_WORDS.items() for other in others.split()}
    if KEYBOARD.read(settings) == "AZERTY":
        meanings |= AZERTY
    meanings |= {settings[key]: name for name in OTHER_WORDS if (key := f"key.{name}") in settings}
    return meanings.get(word, word) if word not in OTHER_WORDS else word


def sentences(*parts: str) -> str:
    """Join whichever parts have something to say, each as a sentence, with no symbol to spell."""
    spoken = (
        " ".join(part.replace(" ·", "·").translate(_SPOKEN).split()) for part in parts if part
    )
    ended = (part if part.endswith((".", "!", "?")) else f"{part}." for part in spoken)
    return " ".join(part[0].upper() + part[1:] for part in ended)
