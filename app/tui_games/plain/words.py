"""The words that the player can type in line mode, and functions that phrase its replies."""

import re
from collections.abc import Iterable, Mapping
from types import MappingProxyType

from tui_games.core.text import counted, listing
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
        "repeat": "again",
        "help": "?",
        "quit": "exit q",
    }
)
"""The other words for each command. The letters are the same keys as in the full-screen app."""
AZERTY = MappingProxyType({"z": "up", "q": "left"})
"""The letters that mean something else on a French keyboard."""
_TO_LATIN = str.maketrans(CYRILLIC, LATIN)
_SPOKEN = str.maketrans(
    {"↑": " up", "↓": " down", "←": " left", "→": " right", "×": " by ", "·": ",", "“": "", "”": ""}
)
"""What to put in place of each symbol that a screen reader would spell out."""


def command_for(word: str, settings: Mapping[str, str]) -> str:
    """Return the command that a typed word stands for, or the word itself if there is none.

    A Cyrillic letter counts as the Latin letter on the same key.
    """
    word = word.lower().translate(_TO_LATIN)
    if word in OTHER_WORDS:  # It is already a command's own name.
        return word
    return _commands_by_word(settings).get(word, word)


def numbered_choice(typed: str, count: int) -> int | None:
    """Return `typed` as a number if it is one from 1 to `count` in plain digits, or else None."""
    for number in range(1, count + 1):
        if typed == str(number):
            return number
    return None


def letters_in_words(commands: Iterable[str], settings: Mapping[str, str]) -> str:
    """Say which letters do these commands, such as "A or H for left, and U for undo"."""
    meanings = _commands_by_word(settings)
    parts = []
    for command in commands:
        words = [word for word, meaning in meanings.items() if meaning == command]
        # A screen reader names a capital letter, but may read a small one as a word.
        letters = [word.upper() for word in words if re.fullmatch("[a-z]", word)]
        if letters:
            parts.append(f"{listing(letters, 'or')} for {command}")
    return listing(parts)


def _commands_by_word(settings: Mapping[str, str]) -> dict[str, str]:
    """Return the command that each letter or synonym stands for.

    The AZERTY layout overrides the usual letters, and the player's own keys override both.
    """
    meanings: dict[str, str] = {}
    for command, other_words in OTHER_WORDS.items():
        for word in other_words.split():
            meanings[word] = command
    if KEYBOARD.read(settings) == "AZERTY":
        meanings |= AZERTY
    for command in OTHER_WORDS:
        if own_key := settings.get(f"key.{command}"):
            meanings[own_key] = command
    return meanings


def spoken_duration(seconds: float) -> str:
    """Return a length of time in words, such as "12 minutes and 30 seconds".

    A screen reader would take 12:30 for a time of day.
    """
    minutes, seconds = divmod(int(seconds), 60)
    hours, minutes = divmod(minutes, 60)
    amounts = {"hour": hours, "minute": minutes, "second": seconds}
    parts = [counted(amount, unit) for unit, amount in amounts.items() if amount]
    if not parts:
        return "less than a second"
    return listing(parts)


def sentences(*parts: str) -> str:
    """Make a sentence of each part that is not empty, and join them."""
    return " ".join(_sentence(part) for part in parts if part)


def _sentence(text: str) -> str:
    """Give some text a capital and a full stop, and words in place of its symbols."""
    text = text.replace(" ·", "·")  # The dot becomes a comma, which has no space before it.
    words = text.translate(_SPOKEN).split()
    sentence = " ".join(words)
    if not sentence.endswith((".", "!", "?")):
        sentence += "."
    return sentence[0].upper() + sentence[1:]
