"""Turning a terminal's bytes into Textual's events, however they are cut up on the way.

Textual's parser names the keys. It crashes on a byte that is not UTF-8, and retypes a sequence
that arrives slowly as letters, so that a late left arrow (`ESC [ D`) becomes `D` and moves right.
It is therefore given only whole sequences, in forms that it reads rightly.
"""

import re
import sys
from codecs import getincrementaldecoder
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from textual._xterm_parser import XTermParser
from textual.events import Key, Paste
from textual.message import Message

from tui_games.core.text import printable

ESCAPE = b"\x1b"
FOCUS_IN = "\x1b[I"
PASTE_START = b"\x1b[200~"
PASTE_END = b"\x1b[201~"
LONGEST_SEQUENCE = 32
"""Textual's parser retypes a longer one as letters."""
LONGEST_TYPING = 8
"""More bytes of text than this, all at once, were not typed by hand."""

_WHOLE = re.compile(
    rb"\x1b(?:"
    rb"\[M(?P<old_mouse>...)"  # An old (X10) mouse report: its button, x and y.
    rb"|\[\[[A-E]"  # A function key on the Linux console.
    rb"|\[(?![M\[])[ -?]*[@-~]"  # The usual kind (CSI): `[`, any parameters, and a last byte.
    rb"|O[ -~]"  # The short kind (SS3): `O` and one more byte.
    rb")",
    re.DOTALL,
)
_BEGUN = re.compile(rb"\x1b(?:\[M.{0,2}|\[\[|\[[ -?]*|O)?", re.DOTALL)
"""The start of any of those sequences, which may be just its ESC."""
# Esc, Alt+[ and Alt+O are keys, and also the start of a sequence. After a silence, they are taken
# for the start of one only if what follows makes something that terminals really send.
_AMBIGUOUS = (ESCAPE, b"\x1b[", b"\x1bO")
_REALLY_SENT = re.compile(rb"\x1b(?:[\[O][A-DFH]|\[[IOZ]|\[M...|\[[<?\d][\d;:~u])", re.DOTALL)
# A terminal sends Alt with a key as ESC and then the key, in one write. Keys that were typed ahead
# can look the same, so it counts as Alt only if it comes alone, or is one that edits by words.
_ALT_ALONE = re.compile(
    rb"(?P<key>\x1b(?:"
    rb"\x1b[\[O][A-D]"  # An arrow.
    rb"|[\xc2-\xf4][\x80-\xbf]+"  # A character beyond ASCII, in UTF-8.
    rb"|(?![\[O])[ -~]"  # A character of ASCII that does not start a sequence.
    rb"))(?P=key)*"  # The key may be held down, and so repeated.
)
_ALT_BY_WORD = re.compile(rb"\x1b[bf\x7f\x08]")
# VS Code and Konsole type the path of a dropped file, with no paste brackets, all at once.
_DROPPED_PATH = re.compile(r"""['"]?(?:/|~/|file:/+|[A-Za-z]:\\)[^/\x00-\x1f][^\x00-\x1f]{2,}""")
_MOUSE_OFFSET = 32
"""What an old mouse report adds to each of its numbers, to make it a printable byte."""
_MOUSE_RELEASE = 3

# A key in the kitty protocol. All but the code and the last byte may be left out:
# ESC [ code : shifted code : code on QWERTY ; modifiers : event ; code points of its text u
_KITTY_KEY = re.compile(
    r"\x1b\[(?P<code>\d{1,7})(?::\d*(?::(?P<qwerty>\d{0,7}))?)?"
    r"(?:;(?P<modifiers>\d{0,3})(?::(?P<event>\d))?(?:;(?P<text>(?:\d{0,7}:)*\d{0,7}))?)?"
    r"(?P<end>[u~A-FHP-S])"
)
_KITTY_CTRL = 0b100
"""Ctrl's bit among the modifiers."""
_KITTY_RELEASE = "3"
_FIRST_BEYOND_ASCII = 0x80
_KITTY_KEYPAD = dict(enumerate(b"./*-+\r=,", start=57409))
"""The codes of the keypad's signs, and of the same signs on the main keyboard."""
_TO_QWERTY = str.maketrans(
    "йцукенгшщзфывапролдячсмитьі" "ςερτυθιοπασδφγηξκλζχψωβνμ" "קראטוןםפשדגכעיחלךזסבהנמצ",
    "qwertyuiopasdfghjklzxcvbnms" "wertyuiopasdfghjklzxcvbnm" "ertyuiopasdfghjklzxcvbnm",
)  # fmt: skip
"""The places of Cyrillic, Greek and Hebrew letters, for a terminal that does not report them."""


class BrokenPaste(Message):
    """A paste whose end never came. What did come is dropped."""


class _Piece(NamedTuple):
    """A paste, a sequence or a run of text, at the start of the pending bytes."""

    length: int
    """In bytes."""
    events: Iterable[Message]


class Keyboard:
    """Call `feed` with the bytes that arrive, and `silence` when none have for a while."""

    def __init__(self, encoding: str) -> None:
        self._encoding = encoding
        decoder_class = getincrementaldecoder(encoding)
        self._decoder = decoder_class(errors="ignore")
        self._parser = XTermParser()
        self._pending = bytearray()
        """The bytes that have arrived, but do not yet make a whole event."""
        self._stalled = False
        """True if there has been a silence since the pending bytes came."""

    def silence(self) -> Iterator[Message]:
        """Note that nothing has come for a while, which makes a lone ESC the Escape key."""
        if self._pending == ESCAPE and not self._stalled:
            yield Key("escape", "\x1b")
        self._stalled = True

    def feed(self, data: bytes) -> Iterator[Message]:
        """Yield the events that are now whole, and keep any unfinished sequence for later."""
        if self._stalled and not self._is_continued_by(data):
            if self._pending.startswith(PASTE_START):
                yield BrokenPaste()
            self._pending.clear()
        self._stalled = False
        alt_keys = None if self._pending else _ALT_ALONE.fullmatch(data)
        if alt_keys:
            repeats = len(data) // len(alt_keys["key"])
            for _ in range(repeats):
                yield from self._with_alt(alt_keys["key"])
        else:
            yield from self._add_and_read(data)

    def _is_continued_by(self, data: bytes) -> bool:
        """True if `data`, after a silence, is more of the pending bytes and not a new key."""
        if self._pending in _AMBIGUOUS:
            return bool(_REALLY_SENT.match(self._pending + data))
        if not self._pending.startswith(PASTE_START):
            return True
        if data.startswith(ESCAPE):
            return data.startswith(PASTE_END)
        if len(data) > LONGEST_TYPING:
            return True
        end_of_pending = self._pending[-len(PASTE_END) :]
        return PASTE_END in end_of_pending + data

    def _add_and_read(self, data: bytes) -> Iterator[Message]:
        """Add to the pending bytes, then take each whole piece off them and yield its events."""
        # These two describe what was pending before, so they hold only for the first piece.
        escape_came_alone = self._pending == ESCAPE
        already_searched = max(len(self._pending) - len(PASTE_END), 0)
        self._pending += data
        while self._pending:
            if self._pending.startswith(PASTE_START):
                piece = self._paste(already_searched)
            else:
                piece = self._keys(escape_came_alone=escape_came_alone)
            if piece is None:
                return
            yield from piece.events
            del self._pending[: piece.length]
            escape_came_alone = False
            already_searched = 0

    def _paste(self, already_searched: int) -> _Piece | None:
        """Return the paste that the pending bytes start with, or None if its end has not come.

        A long paste comes in many parts, so its first `already_searched` bytes are skipped.
        """
        text_end = self._pending.find(PASTE_END, already_searched)
        if text_end < 0:
            return None
        text = self._pending[len(PASTE_START) : text_end].decode(self._encoding, "ignore")
        return _Piece(text_end + len(PASTE_END), [Paste(text)])

    def _keys(self, *, escape_came_alone: bool) -> _Piece | None:
        """Return the sequence or text that the pending bytes start with. None if more must come."""
        pending = self._pending
        if whole := _WHOLE.match(pending):
            if whole["old_mouse"]:
                sequence = _as_new_mouse(whole["old_mouse"])
            else:
                sequence = whole.group().decode()
            return _Piece(whole.end(), self._sequence(sequence))
        alt_key = _ALT_BY_WORD.match(pending)
        if alt_key and not escape_came_alone:
            return _Piece(alt_key.end(), self._with_alt(alt_key.group()))
        if begun := _BEGUN.match(pending):
            if begun.end() == len(pending):
                return None
            if begun.group() == ESCAPE:
                return _Piece(begun.end(), [Key("escape", "\x1b")])
            return _Piece(begun.end(), [])  # A sequence that was cut off is dropped.
        before_escape, _, _ = pending.partition(ESCAPE)
        text = self._decoder.decode(bytes(before_escape))
        return _Piece(len(before_escape), self._typed(text))

    def _typed(self, text: str) -> Iterator[Message]:
        """Yield the keys of some text that came at once, or a paste if it is a dropped file."""
        if path := _DROPPED_PATH.match(text):
            yield Paste(path.group())
            text = text[path.end() :]
        yield from self._parse(text)

    def _with_alt(self, sequence: bytes) -> Iterator[Key]:
        """Yield the key that follows a sequence's first ESC, as pressed with Alt."""
        text = sequence.removeprefix(ESCAPE).decode(self._encoding, "ignore")
        for event in self._parse(text):
            if not isinstance(event, Key):
                continue
            if event.key == "backspace":  # Textual's fields would delete forwards for this.
                yield Key("ctrl+w", None)
            else:
                yield Key(f"alt+{event.key}", None)

    def _sequence(self, sequence: str) -> Iterator[Message]:
        """Yield the events of one whole escape sequence, if it has any."""
        if kitty_key := _KITTY_KEY.fullmatch(sequence):
            if kitty_key["event"] == _KITTY_RELEASE:
                return
            code_points = kitty_key["text"]
            if code_points and ":" in code_points:  # It is several characters.
                yield from _composed(code_points)
                return
            sequence = _without_subfields(kitty_key)
        if len(sequence) <= LONGEST_SEQUENCE and sequence.encode() != PASTE_START:
            yield from self._parse(sequence)

    def _parse(self, text: str) -> list[Message]:
        """Return the events that Textual's parser reads, and leave it ready for the next text."""
        if not text:  # The parser would take it for the end of the input.
            return []
        try:
            events = list(self._parser.feed(text))
            if not events:
                # The parser holds on to a sequence that it does not know. Another one clears it.
                list(self._parser.feed(FOCUS_IN))
        except (ValueError, ArithmeticError):  # A number that it cannot use ends the parser.
            self._parser = XTermParser()
            return []
        return events


def _composed(code_points: str) -> Iterator[Key]:
    """Yield a word from an input method as keys that a field takes and no binding matches."""
    word = ""
    for code_point in code_points.split(":"):
        if code_point and int(code_point) <= sys.maxunicode:
            word += chr(int(code_point))
    for letter in printable(word):
        yield Key("composed", letter)


def _without_subfields(key: re.Match[str]) -> str:
    """Respell a key of the kitty protocol without the parts after colons, as Textual reads it."""
    parts = key.groupdict(default="")
    code = _code_to_report(parts)
    fields = f"{code};{parts['modifiers']};{parts['text']}".rstrip(";")
    return f"\x1b[{fields}{parts['end']}"


def _code_to_report(parts: dict[str, str]) -> int:
    """Return the code by which the app knows a key, given the groups of its `_KITTY_KEY` match.

    With Ctrl, a letter beyond ASCII counts as the one in its place on a QWERTY keyboard, so that
    shortcuts work in any layout. A sign on the keypad counts as the one on the main keyboard.
    """
    code = int(parts["code"])
    modifier_bits = 0
    if parts["modifiers"]:
        modifier_bits = int(parts["modifiers"]) - 1  # The protocol adds 1 to the bits.
    has_ctrl = modifier_bits & _KITTY_CTRL
    if has_ctrl and code >= _FIRST_BEYOND_ASCII:
        code = _TO_QWERTY.get(code, code)
        if parts["qwerty"]:  # The terminal's own word is better than our table's.
            code = int(parts["qwerty"])
    return _KITTY_KEYPAD.get(code, code)


def _as_new_mouse(report: bytes) -> str:
    """Respell the three bytes of an old (X10) mouse report as the SGR report that Textual reads."""
    button, x, y = [max(byte - _MOUSE_OFFSET, 0) for byte in report]
    if button == _MOUSE_RELEASE:
        return f"\x1b[<0;{x};{y}m"
    return f"\x1b[<{button};{x};{y}M"
