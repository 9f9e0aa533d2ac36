"""Small helpers for the words that a player reads."""

import re
import unicodedata
from collections.abc import Iterable

MAX_QUOTED = 24

_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")
_FENCED = re.compile(r"```(?:[a-zA-Z]+[ \t]*[\r\n])?(.*?)```", re.DOTALL)


def printable(text: str) -> str:
    """Drop the characters that a terminal would obey rather than show."""
    if text.isprintable():
        return text
    spaced = (" " if char.isspace() else char for char in text)
    return "".join(filter(str.isprintable, spaced))


def without_colours(text: str) -> str:
    """Take the colour codes out of text that was saved from a terminal."""
    return _COLOUR_CODE.sub("", text)


def composed(text: str) -> str:
    """Write each accented letter as one character. A Mac's file names have two for it."""
    return unicodedata.normalize("NFC", text)


def unfenced(text: str) -> str:
    """Return the code in a message from a chat, without its fence and the words around that."""
    text = without_colours(text).replace("\N{NO-BREAK SPACE}", " ")
    if fenced := _FENCED.search(text):
        return fenced[1].strip()
    return text.strip().strip("`")


def slug(title: str) -> str:
    """Return a title as one word that needs no quoting: `The long way` is `the-long-way`."""
    return re.sub(r"[\W_]+", "-", composed(title).lower()).strip("-")


def quoted(text: str) -> str:
    """Quote something the player wrote, at a length that suits an error message."""
    return repr(text if len(text) <= MAX_QUOTED else text[:MAX_QUOTED] + "…")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def duration(seconds: float) -> str:
    """Such as "0:07", "12:30" or "1:05:00"."""
    minutes, seconds = divmod(int(seconds), 60)
    hours, minutes = divmod(minutes, 60)
    if hours:
        return f"{hours}:{minutes:02}:{seconds:02}"
    return f"{minutes}:{seconds:02}"


def listing(things: Iterable[str], last_word: str = "and") -> str:
    """Such as "up, left and right"."""
    *others, last = things
    return f"{', '.join(others)} {last_word} {last}" if others else last
