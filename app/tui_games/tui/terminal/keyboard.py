"""Turning a terminal's bytes into Textual's events, however they are cut up on the way.

A terminal sends special keys, the mouse and pastes as "sequences" of bytes that start with ESC.
Textual's parser turns a sequence into an event, but it has two faults. It crashes on a byte that is
not UTF-8. And it reads a sequence that arrives slowly as separate letters, so that a late left
arrow (`ESC [ D`) becomes `D` and moves right.

This module therefore collects the bytes, and gives the parser only whole sequences, in forms that
the parser reads correctly.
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
"""Textual's parser would read a longer sequence as separate letters."""
LONGEST_TYPING = 8
"""More bytes of text than this, all at once, were not typed by hand."""

_WHOLE_SEQUENCE = re.compile(
    rb"\x1b(?:"
    rb"\[M(?P<old_mouse>...)"  # An old (X10) mouse report: its button, x and y.
    rb"|\[\[[A-E]"  # A function key on the Linux console.
    rb"|\[(?![M\[])[ -?]*[@-~]"  # The usual kind (CSI): `[`, any parameters, and a last byte.
    rb"|O[ -~]"  # The short kind (SS3): `O` and one more byte.
    rb")",
    re.DOTALL,
)
_SEQUENCE_START = re.compile(rb"\x1b(?:\[M.{0,2}|\[\[|\[[ -?]*|O)?", re.DOTALL)
"""The start of any of the sequences above. It may be no more than the ESC."""
# The bytes for Esc, Alt+[ and Alt+O can also be the start of a sequence. After a silence, they
# count as a start only if the next bytes make a sequence that terminals really send.
_AMBIGUOUS = (ESCAPE, b"\x1b[", b"\x1bO")
_REALLY_SENT = re.compile(rb"\x1b(?:[\[O][A-DFH]|\[[IOZ]|\[M...|\[[<?\d][\d;:~u])", re.DOTALL)
# A terminal sends Alt with a key as ESC and then the key, in one write. Keys that were typed ahead
# can look the same. So such a pair counts as Alt only if it arrives with nothing else, or if it
# is one of the keys that edit by words (Alt+B, Alt+F and Alt+Backspace).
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
"""The button number with which an old mouse report says that a button was let go."""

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
"""Maps kitty's code for each sign on the keypad to the code of the same sign on the main keys."""
_TO_QWERTY = str.maketrans(
    "йцукенгшщзфывапролдячсмитьі" "ςερτυθιοπασδφγηξκλζχψωβνμ" "קראטוןםפשדגכעיחלךזסבהנמצ",
    "qwertyuiopasdfghjklzxcvbnms" "wertyuiopasdfghjklzxcvbnm" "ertyuiopasdfghjklzxcvbnm",
)  # fmt: skip
"""Maps Cyrillic, Greek and Hebrew letters to the QWERTY letters on the same keys. It is needed for
a terminal that does not report the QWERTY letter itself."""


class BrokenPaste(Message):
    """Reports a paste whose end never arrived. The part that did arrive is dropped."""


class _Piece(NamedTuple):
    """A paste, a sequence or a run of text, at the start of the pending bytes."""

    length: int
    """In bytes."""
    events: Iterable[Message]


class Keyboard:
    """Turns bytes from a terminal into events.

    Call `feed` with the bytes that arrive, and call `silence` when none have come for a while.
    Bytes that do not yet make a whole event wait in `_pending`.
    """

    def __init__(self, encoding: str) -> None:
        self._encoding = encoding
        decoder_class = getincrementaldecoder(encoding)
        self._decoder = decoder_class(errors="ignore")
        self._parser = XTermParser()
        self._pending = bytearray()
        """The bytes that have arrived, but do not yet make a whole event."""
        self._had_silence = False
        """True if there has been a silence since the pending bytes came."""

    def silence(self) -> Iterator[Message]:
        """Note that no bytes have come for a while. If only an ESC is pending, yield Escape.

        The ESC stays pending, in case it was the start of a sequence whose rest is late.
        """
        if self._pending == ESCAPE and not self._had_silence:
            yield Key("escape", "\x1b")
        self._had_silence = True

    def feed(self, data: bytes) -> Iterator[Message]:
        """Take in new bytes and yield each event that they complete. Keep the rest for later."""
        if self._had_silence and not self._is_continued_by(data):
            # The pending bytes will never be completed, so drop them.
            if self._pending.startswith(PASTE_START):
                yield BrokenPaste()
            self._pending.clear()
        self._had_silence = False
        # An ESC and then a key count as Alt with that key if nothing else is pending or arrives
        # with them. The pair is repeated if the key is held down.
        alt_keys = None if self._pending else _ALT_ALONE.fullmatch(data)
        if alt_keys:
            repeats = len(data) // len(alt_keys["key"])
            for _ in range(repeats):
                yield from self._with_alt(alt_keys["key"])
        else:
            yield from self._add_and_read(data)

    def _is_continued_by(self, data: bytes) -> bool:
        """True if `data`, arriving after a silence, belongs with the pending bytes.

        False means that `data` is a new key, and that the pending bytes were left unfinished.
        """
        if self._pending in _AMBIGUOUS:
            return bool(_REALLY_SENT.match(self._pending + data))
        if not self._pending.startswith(PASTE_START):
            return True  # Anything else that is pending is clearly the start of a sequence.
        # The pending bytes are an unfinished paste.
        if data.startswith(ESCAPE):  # Any sequence but the paste's end mark is a new key.
            return data.startswith(PASTE_END)
        if len(data) > LONGEST_TYPING:  # So much text at once must be more of the paste.
            return True
        # A short text is typing, unless it ends the paste. The end mark may be split between the
        # pending bytes and the new ones.
        end_of_pending = self._pending[-len(PASTE_END) :]
        return PASTE_END in end_of_pending + data

    def _add_and_read(self, data: bytes) -> Iterator[Message]:
        """Add `data` to the pending bytes. Then remove each complete piece and yield its events."""
        escape_came_alone = self._pending == ESCAPE
        # The old bytes were searched for a paste's end, but their last few may be the start of it.
        already_searched = max(len(self._pending) - len(PASTE_END), 0)
        self._pending += data
        while self._pending:
            if self._pending.startswith(PASTE_START):
                piece = self._next_paste(already_searched)
            else:
                piece = self._next_keys(escape_came_alone=escape_came_alone)
            if piece is None:
                return
            yield from piece.events
            del self._pending[: piece.length]
            # The first piece has used up the old bytes, which these two variables described.
            escape_came_alone = False
            already_searched = 0

    def _next_paste(self, already_searched: int) -> _Piece | None:
        """Return the paste that the pending bytes start with, or None if its end has not come.

        A long paste arrives in many parts. To save time, the search for its end skips the first
        `already_searched` bytes, which were searched when the earlier parts came.
        """
        text_end = self._pending.find(PASTE_END, already_searched)
        if text_end < 0:
            return None
        text = self._pending[len(PASTE_START) : text_end].decode(self._encoding, "ignore")
        return _Piece(text_end + len(PASTE_END), [Paste(text)])

    def _next_keys(self, *, escape_came_alone: bool) -> _Piece | None:
        """Return the sequence or the run of text that the pending bytes start with.

        Return None if they are only the start of a sequence. `escape_came_alone` is True if their
        first byte is an ESC that arrived before the rest. Such an ESC does not stand for Alt.
        """
        pending = self._pending
        if whole := _WHOLE_SEQUENCE.match(pending):
            if whole["old_mouse"]:
                sequence = _as_new_mouse(whole["old_mouse"])
            else:
                sequence = whole.group().decode()
            return _Piece(whole.end(), self._sequence_events(sequence))
        alt_key = _ALT_BY_WORD.match(pending)
        if alt_key and not escape_came_alone:
            return _Piece(alt_key.end(), self._with_alt(alt_key.group()))
        if begun := _SEQUENCE_START.match(pending):
            if begun.end() == len(pending):  # The rest of the sequence may still come.
                return None
            if begun.group() == ESCAPE:  # No sequence follows this ESC, so it is the Escape key.
                return _Piece(begun.end(), [Key("escape", "\x1b")])
            return _Piece(begun.end(), [])  # A sequence that was cut off is dropped.
        # The bytes start with ordinary text, which goes on until the next ESC.
        before_escape, _, _ = pending.partition(ESCAPE)
        text = self._decoder.decode(bytes(before_escape))
        return _Piece(len(before_escape), self._text_events(text))

    def _text_events(self, text: str) -> Iterator[Message]:
        """Yield a key for each character of some text that arrived all at once.

        If the text starts with a file's path, the file was dropped on the window. Yield that path
        as a paste instead.
        """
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
            if event.key == "backspace":
                # Alt+Backspace should delete the word before the cursor, as Ctrl+W does. Textual's
                # fields would delete forwards instead.
                yield Key("ctrl+w", None)
            else:
                yield Key(f"alt+{event.key}", None)

    def _sequence_events(self, sequence: str) -> Iterator[Message]:
        """Yield the events of one whole escape sequence, if it has any."""
        if kitty_key := _KITTY_KEY.fullmatch(sequence):
            if kitty_key["event"] == _KITTY_RELEASE:
                return
            code_points = kitty_key["text"]
            if code_points and ":" in code_points:  # The key types several characters at once.
                yield from _composed_keys(code_points)
                return
            sequence = _without_subfields(kitty_key)
        if len(sequence) > LONGEST_SEQUENCE:  # The parser would misread it as separate letters.
            return
        if sequence.encode() == PASTE_START:  # The parser would wait for the end of a paste.
            return
        yield from self._parse(sequence)

    def _parse(self, text: str) -> list[Message]:
        """Return the events that Textual's parser reads, and leave it ready for the next text."""
        if not text:  # The parser would take an empty text for the end of the input.
            return []
        try:
            events = list(self._parser.feed(text))
            if not events:
                # The parser keeps a sequence that it does not know, and waits for more of it. Feed
                # it a harmless sequence to make it give up, and discard the resulting events.
                list(self._parser.feed(FOCUS_IN))
        except (ValueError, ArithmeticError):
            # A bad number in a sequence leaves the parser unusable, so start a new parser.
            self._parser = XTermParser()
            return []
        return events


def _composed_keys(code_points: str) -> Iterator[Key]:
    """Yield a key for each letter of a word that an input method sent all at once.

    `code_points` has the letters as numbers, with colons between them. Every key is named
    "composed", so a text field types its letter but no key binding is triggered.
    """
    word = ""
    for code_point in code_points.split(":"):
        if code_point and int(code_point) <= sys.maxunicode:
            word += chr(int(code_point))
    for letter in printable(word):
        yield Key("composed", letter)


def _without_subfields(key: re.Match[str]) -> str:
    """Rewrite a key of the kitty protocol without the parts after colons, for Textual's parser."""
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
        if parts["qwerty"]:  # If the terminal reports the QWERTY key, trust that over our table.
            code = int(parts["qwerty"])
    return _KITTY_KEYPAD.get(code, code)


def _as_new_mouse(report: bytes) -> str:
    """Respell the three bytes of an old (X10) mouse report as the SGR report that Textual reads."""
    button, x, y = [max(byte - _MOUSE_OFFSET, 0) for byte in report]
    if button == _MOUSE_RELEASE:
        return f"\x1b[<0;{x};{y}m"  # A small `m` is a release, here of the first button.
    return f"\x1b[<{button};{x};{y}M"
