"""Turning a terminal's bytes into Textual's events, however they are cut up on the way.

Textual's parser names the keys. It crashes on a byte that is not UTF-8, and retypes a sequence
that arrives slowly as letters, so that a late left arrow (`ESC [ D`) becomes `D` and moves right.
It is therefore given only whole sequences, in forms that it reads rightly.
"""

import re
import sys
from codecs import getincrementaldecoder
from collections.abc import Iterator

from textual._xterm_parser import XTermParser
from textual.events import Key, Paste
from textual.message import Message

from tui_games.core.text import printable

ESCAPE, FOCUS_IN = b"\x1b", "\x1b[I"
PASTE_START, PASTE_END = b"\x1b[200~", b"\x1b[201~"
LONGEST_SEQUENCE = 32
"""Textual's parser retypes a longer one as letters."""
LONGEST_TYPING = 8
"""More bytes of text than this, all at once, were not typed by hand."""

# An old mouse report, a function key on the Linux console, and the two usual kinds of sequence.
_WHOLE = re.compile(rb"\x1b(?:\[M(...)|\[\[[A-E]|\[(?![M\[])[ -?]*[@-~]|O[ -~])", re.DOTALL)
_BEGUN = re.compile(rb"\x1b(?:\[M.{0,2}|\[\[|\[[ -?]*|O)?", re.DOTALL)
# Esc, Alt+[ and Alt+O are keys, and also the start of a sequence. After a silence, they are taken
# for the start of one only if what follows makes something that terminals really send.
_AMBIGUOUS = (ESCAPE, b"\x1b[", b"\x1bO")
_REALLY_SENT = re.compile(rb"\x1b(?:[\[O][A-DFH]|\[[IOZ]|\[M...|\[[<?\d][\d;:~u])", re.DOTALL)
# A terminal sends Alt with a key as ESC and then the key, in one write. Keys that were typed ahead
# can look the same, so it counts as Alt only if it comes alone, or is one that edits by words.
_ALT_ALONE = re.compile(rb"(\x1b(?:\x1b[\[O][A-D]|[\xc2-\xf4][\x80-\xbf]+|(?![\[O])[ -~]))\1*")
_ALT_BY_WORD = re.compile(rb"\x1b[bf\x7f\x08]")
# VS Code and Konsole type the path of a dropped file, with no paste brackets, all at once.
_DROPPED_PATH = re.compile(r"""['"]?(?:/|~/|file:/+|[A-Za-z]:\\)[^/\x00-\x1f][^\x00-\x1f]{2,}""")
_MOUSE_OFFSET, _MOUSE_RELEASE = 32, 3

_KITTY_KEY = re.compile(
    r"\x1b\[(?P<code>\d{1,7})(?::\d*(?::(?P<qwerty>\d{0,7}))?)?"
    r"(?:;(?P<modifiers>\d{0,3})(?::(?P<event>\d))?(?:;(?P<text>(?:\d{0,7}:)*\d{0,7}))?)?"
    r"(?P<end>[u~A-FHP-S])"
)
_KITTY_CTRL, _KITTY_RELEASE = 4, "3"
_KITTY_KEYPAD = dict(enumerate(b"./*-+\r=,", start=57409))
"""The codes of the keypad's signs, and of the same signs on the main keyboard."""
_TO_QWERTY = str.maketrans(
    "йцукенгшщзфывапролдячсмитьі" "ςερτυθιοπασδφγηξκλζχψωβνμ" "קראטוןםפשדגכעיחלךזסבהנמצ",
    "qwertyuiopasdfghjklzxcvbnms" "wertyuiopasdfghjklzxcvbnm" "ertyuiopasdfghjklzxcvbnm",
)  # fmt: skip
"""The places of Cyrillic, Greek and Hebrew letters, for a terminal that does not report them."""


class BrokenPaste(Message):
    """A paste whose end never came. What did come is dropped."""


class Keyboard:
    """Call `feed` with the bytes that arrive, and `silence` when none have for a while."""

    def __init__(self, encoding: str) -> None:
        self._encoding = encoding
        self._decode = getincrementaldecoder(encoding)(errors="ignore").decode
        self._parser = XTermParser()
        self._pending = bytearray()
        self._stalled = False
        """True if there has been a silence since the pending bytes came."""

    def silence(self) -> Iterator[Message]:
        """Note that nothing has come for a while, which makes a lone ESC the Escape key."""
        if self._pending == ESCAPE and not self._stalled:
            yield Key("escape", "\x1b")
        self._stalled = True

    def feed(self, data: bytes) -> Iterator[Message]:
        """Yield the events that are now whole, and keep any unfinished sequence for later."""
        pending = self._pending
        if self._stalled and not self._is_continued_by(data):
            if pending.startswith(PASTE_START):
                yield BrokenPaste()
            pending.clear()
        self._stalled = False
        if not pending and (alone := _ALT_ALONE.fullmatch(data)):
            for _ in range(len(data) // len(alone[1])):
                yield from self._with_alt(alone[1])
            return
        escape_came_alone = pending == ESCAPE
        searched = max(len(pending) - len(PASTE_END), 0)
        pending += data
        while pending:
            if pending.startswith(PASTE_START):
                if (end := pending.find(PASTE_END, searched)) < 0:
                    return
                yield Paste(pending[len(PASTE_START) : end].decode(self._encoding, "ignore"))
                end += len(PASTE_END)
            elif found := _WHOLE.match(pending):
                end = found.end()
                yield from self._sequence(
                    _as_new_mouse(found[1]) if found[1] else found[0].decode()
                )
            elif not escape_came_alone and (found := _ALT_BY_WORD.match(pending)):
                end = found.end()
                yield from self._with_alt(found[0])
            elif found := _BEGUN.match(pending):
                if (end := found.end()) == len(pending):
                    return
                if found[0] == ESCAPE:
                    yield Key("escape", "\x1b")
            else:
                end = len(pending.partition(ESCAPE)[0])
                yield from self._typed(self._decode(bytes(pending[:end])))
            del pending[:end]
            searched, escape_came_alone = 0, False

    def _is_continued_by(self, data: bytes) -> bool:
        """After a silence, tell the rest of the pending bytes from a key that was pressed since."""
        if self._pending in _AMBIGUOUS:
            return bool(_REALLY_SENT.match(self._pending + data))
        if not self._pending.startswith(PASTE_START):
            return True
        if data.startswith(ESCAPE):
            return data.startswith(PASTE_END)
        return len(data) > LONGEST_TYPING or PASTE_END in self._pending[-len(PASTE_END) :] + data

    def _typed(self, text: str) -> Iterator[Message]:
        """Yield the keys of some text that came at once, or a paste if it is a dropped file."""
        if path := _DROPPED_PATH.match(text):
            yield Paste(path[0])
            text = text[path.end() :]
        yield from self._parse(text)

    def _with_alt(self, sequence: bytes) -> Iterator[Key]:
        for event in self._parse(sequence[1:].decode(self._encoding, "ignore")):
            if isinstance(event, Key):
                # Textual's fields take `alt+backspace` to delete forwards.
                yield Key("ctrl+w" if event.key == "backspace" else f"alt+{event.key}", None)

    def _sequence(self, sequence: str) -> Iterator[Message]:
        if kitty := _KITTY_KEY.fullmatch(sequence):
            if kitty["event"] == _KITTY_RELEASE:
                return
            if ":" in (kitty["text"] or ""):
                yield from _composed(kitty["text"])
                return
            sequence = _without_subfields(kitty)
        if len(sequence) <= LONGEST_SEQUENCE and sequence.encode() != PASTE_START:
            yield from self._parse(sequence)

    def _parse(self, text: str) -> list[Message]:
        if not text:  # The parser would take it for the end of the input.
            return []
        try:
            if not (events := list(self._parser.feed(text))):
                # The parser holds on to a sequence that it does not know. Another one clears it.
                list(self._parser.feed(FOCUS_IN))
        except (ValueError, ArithmeticError):  # A number that it cannot use ends the parser.
            self._parser, events = XTermParser(), []
        return events


def _composed(code_points: str) -> Iterator[Key]:
    """Yield a word from an input method as keys that a field takes and no binding matches."""
    points = (int(point) for point in code_points.split(":") if point)
    for letter in printable("".join(chr(point) for point in points if point <= sys.maxunicode)):
        yield Key("composed", letter)


def _without_subfields(key: re.Match[str]) -> str:
    """Respell a key of the kitty protocol. With Ctrl, a letter beyond ASCII goes by its place."""
    code, modifiers = int(key["code"]), key["modifiers"] or ""
    if (int(modifiers or 1) - 1) & _KITTY_CTRL and code >= 0x80:
        code = int(key["qwerty"] or _TO_QWERTY.get(code, code))
    fields = f"{_KITTY_KEYPAD.get(code, code)};{modifiers};{key['text'] or ''}"
    return f"\x1b[{fields.rstrip(';')}{key['end']}"


def _as_new_mouse(report: bytes) -> str:
    """Respell an old (X10) mouse report as the SGR report that Textual reads."""
    button, x, y = (max(byte - _MOUSE_OFFSET, 0) for byte in report)
    return f"\x1b[<0;{x};{y}m" if button == _MOUSE_RELEASE else f"\x1b[<{button};{x};{y}M"
