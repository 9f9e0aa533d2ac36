"""Small helpers for the words that a player reads."""

import re
import unicodedata
from collections.abc import Iterable

MAX_QUOTED = 24

_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")
# A block of code in Markdown: three backticks, perhaps a language, the code, and three more.
_FENCED = re.compile(r"```(?:[a-zA-Z]+[ \t]*[\r\n])?(?P<code>.*?)```", re.DOTALL)


def printable(text: str) -> str:
    """Return text without its control characters. Tabs and line breaks become spaces."""
    if text.isprintable():
        return text
    kept = []
    for char in text:
        if char.isspace():
            kept.append(" ")
        elif char.isprintable():
            kept.append(char)
    return "".join(kept)


def without_colours(text: str) -> str:
    """Take the colour codes out of text that was saved from a terminal."""
    return _COLOUR_CODE.sub("", text)


def composed(text: str) -> str:
    """Return text with each accented letter as one character.

    A Mac's file names store the letter and its accent as two characters.
    """
    return unicodedata.normalize("NFC", text)


def unfenced(text: str) -> str:
    """Return the part of a chat message that is between triple backticks.

    If there is no such part, return the whole message without any backticks at its ends.
    """
    text = without_colours(text).replace("\N{NO-BREAK SPACE}", " ")
    if fenced := _FENCED.search(text):
        return fenced["code"].strip()
    return text.strip().strip("`")


def slug(title: str) -> str:
    """Return a title as one word that needs no quoting: `The long way` is `the-long-way`."""
    lower_case = composed(title).lower()
    hyphenated = re.sub(r"[\W_]+", "-", lower_case)
    return hyphenated.strip("-")


def quoted(text: str) -> str:
    """Quote something the player wrote, at a length that suits an error message."""
    if len(text) > MAX_QUOTED:
        text = text[:MAX_QUOTED] + "…"
    return repr(text)


def counted(count: int, noun: str) -> str:
    """Return a count with its noun, such as "1 move" or "1,200 moves"."""
    ending = "" if count == 1 else "s"
    return f"{count:,} {noun}{ending}"


def duration(seconds: float) -> str:
    """Write a length of time, such as "0:07", "12:30" or "1:05:00"."""
    minutes, seconds = divmod(int(seconds), 60)
    hours, minutes = divmod(minutes, 60)
    if hours:
        return f"{hours}:{minutes:02}:{seconds:02}"
    return f"{minutes}:{seconds:02}"


def listing(things: Iterable[str], last_word: str = "and") -> str:
    """Join one or more things as a sentence would, such as "up, left and right"."""
    *others, last = things
    if not others:
        return last
    return f"{', '.join(others)} {last_word} {last}"
