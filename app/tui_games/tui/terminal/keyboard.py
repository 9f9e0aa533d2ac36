"""Splitting a terminal's bytes into whole keys, however they are cut up on the way."""

import re
import sys
from codecs import getincrementaldecoder
from collections.abc import Iterator
from typing import NamedTuple

from tui_games.core.text import printable

ESCAPE = "\x1b"
PASTE_START, PASTE_END = b"\x1b[200~", b"\x1b[201~"

# An old mouse report, a function key on the Linux console, and the two usual kinds of sequence.
_WHOLE = re.compile(rb"\x1b(?:\[M(...)|\[\[[A-E]|\[(?![M\[])[ -?]*[@-~]|O[ -~])", re.DOTALL)
_BEGUN = re.compile(rb"\x1b(?:\[M.{0,2}|\[\[|\[[ -?]*|O)?", re.DOTALL)
_LATE_TAIL = re.compile(rb"\[|O[A-D]")
# A terminal sends Alt with a key as ESC and then the key, in one write. Keys that were typed ahead
# can look the same, so it counts as Alt only if it comes alone, or is one that edits by words.
_ALT_ALONE = re.compile(rb"(\x1b(?:\x1b[\[O][A-D]|[\xc2-\xf4][\x80-\xbf]+|(?![\[O])[ -~]))\1*")
_ALT_BY_WORD = re.compile(rb"\x1b[bf\x7f\x08]")
_KITTY_KEY = re.compile(r"\x1b\[(\d{1,7})(;\d{0,3})?(?:;([\d:]+))?u")
_KITTY_CTRL = 4
_POINT_DIGITS = len(str(sys.maxunicode))
_TO_QWERTY = str.maketrans(
    "йцукенгшщзфывапролдячсмитьі" "ςερτυθιοπασδφγηξκλζχψωβνμ",
    "qwertyuiopasdfghjklzxcvbnms" "wertyuiopasdfghjklzxcvbnm",
)  # fmt: skip
"""By place on the Russian, Ukrainian and Greek layouts."""
_MOUSE_OFFSET, _RELEASE = 32, 3


class Pasted(NamedTuple):
    text: str


class WithAlt(NamedTuple):
    key: str


class Composed(NamedTuple):
    """A word from an input method. It is text for a field, and no key was pressed for it."""

    text: str


Piece = str | Pasted | WithAlt | Composed


class Keyboard:
    def __init__(self, encoding: str) -> None:
        self._encoding = encoding
        self._decode = getincrementaldecoder(encoding)(errors="ignore").decode
        self._pending = bytearray()
        self._escaped = False

    @property
    def undecided(self) -> bool:
        """True after a lone ESC, which is either the Escape key or the start of another."""
        return self._pending == ESCAPE.encode()

    def give_up(self) -> Iterator[str]:
        """Take a lone ESC for the Escape key. A sequence that has got further waits for its end."""
        if self.undecided:
            self._pending.clear()
            self._escaped = True
            yield ESCAPE

    def feed(self, data: bytes) -> Iterator[Piece]:
        """Yield runs of plain text, whole escape sequences, lone escapes, Alt keys and pastes."""
        if self._escaped and _LATE_TAIL.match(data):
            data = ESCAPE.encode() + data  # Or the D of an arrow would be read as a letter.
        self._escaped = False
        pending = self._pending
        if not pending and (alone := _ALT_ALONE.fullmatch(data)):
            key = alone[1][1:].decode(self._encoding, "ignore")
            yield from [WithAlt(key)] * (len(data) // len(alone[1]))
            return
        was_undecided = self.undecided
        searched = max(len(pending) - len(PASTE_END), 0)
        pending += data
        while pending:
            if pending.startswith(PASTE_START):
                if (end := pending.find(PASTE_END, searched)) < 0:
                    return
                yield Pasted(pending[len(PASTE_START) : end].decode(self._encoding, "ignore"))
                end += len(PASTE_END)
            elif found := _WHOLE.match(pending):
                end = found.end()
                yield _simplified(found)
            elif not was_undecided and (found := _ALT_BY_WORD.match(pending)):
                end = found.end()
                yield WithAlt(found[0][1:].decode())
            elif found := _BEGUN.match(pending):
                if (end := found.end()) == len(pending):
                    return
                if end == 1:
                    yield ESCAPE
            else:
                end = len(pending.partition(ESCAPE.encode())[0])
                if text := self._decode(bytes(pending[:end])):
                    yield text
            del pending[:end]
            searched, was_undecided = 0, False


def _simplified(sequence: re.Match[bytes]) -> Piece:
    """Return an escape sequence in a form that Textual reads rightly."""
    if sequence[1]:
        return _as_new_mouse_report(sequence[1])
    text = sequence[0].decode()
    if not (kitty := _KITTY_KEY.fullmatch(text)):
        return text
    code, modifiers = int(kitty[1]), kitty[2] or ";"
    if kitty[3]:
        points = [int(point) for point in kitty[3].split(":") if 0 < len(point) <= _POINT_DIGITS]
        word = printable("".join(chr(point) for point in points if point <= sys.maxunicode))
        return Composed(word) if ":" in kitty[3] else text
    if (int(modifiers[1:] or 1) - 1) & _KITTY_CTRL:
        return f"\x1b[{_TO_QWERTY.get(code, code)}{modifiers}u"
    return text


def _as_new_mouse_report(report: bytes) -> str:
    button, x, y = (max(byte - _MOUSE_OFFSET, 0) for byte in report)
    return f"\x1b[<0;{x};{y}m" if button == _RELEASE else f"\x1b[<{button};{x};{y}M"
