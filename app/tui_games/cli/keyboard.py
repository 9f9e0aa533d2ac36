"""Splitting a terminal's bytes into whole keys, however they are cut up on the way."""

import re
from codecs import getincrementaldecoder
from collections.abc import Iterator
from typing import NamedTuple

ESCAPE = "\x1b"
PASTE_START, PASTE_END = b"\x1b[200~", b"\x1b[201~"

# An old mouse report, a function key on the Linux console, and the two usual kinds of sequence.
_WHOLE = re.compile(rb"\x1b(?:\[M(...)|\[\[[A-E]|\[(?![M\[])[ -?]*[@-~]|O[ -~])", re.DOTALL)
_BEGUN = re.compile(rb"\x1b(?:\[M.{0,2}|\[\[|\[[ -?]*|O)?", re.DOTALL)
_LATE_TAIL = re.compile(rb"\[|O[A-D]")
_MOUSE_OFFSET, _RELEASE = 32, 3


class Pasted(NamedTuple):
    text: str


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

    def feed(self, data: bytes) -> Iterator[str | Pasted]:
        """Yield runs of plain text, whole escape sequences, lone escapes, and what is pasted."""
        if self._escaped and _LATE_TAIL.match(data):
            data = ESCAPE.encode() + data  # Or the D of an arrow would be read as a letter.
        self._escaped = False
        pending = self._pending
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
                yield _as_new_mouse_report(found[1]) if found[1] else found[0].decode()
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
            searched = 0


def _as_new_mouse_report(report: bytes) -> str:
    button, x, y = (max(byte - _MOUSE_OFFSET, 0) for byte in report)
    return f"\x1b[<0;{x};{y}m" if button == _RELEASE else f"\x1b[<{button};{x};{y}M"
