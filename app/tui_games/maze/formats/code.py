"""Level codes: a whole level as one word that no shell needs quoted.

A code is `mz`, a version, then URL-safe base 64 of a checksum, a header, the seed, and the packed
cells, title and tip. Codes get passed around, so any change to that needs a new version. Every
version is read, and the latest is written.
"""

import base64
import re
import struct
from binascii import crc32
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from types import MappingProxyType

from tui_games.core import progress
from tui_games.core.chance import seed_or_fresh
from tui_games.core.errors import InputError, errors_about
from tui_games.maze.formats.draft import Draft
from tui_games.maze.level import Level, check_size

PREFIX = "mz"
VERSION = 2
"""The version that is written. Version 1 has no crates, plates, gates, lit maps or glint."""
MAX_COMMAND_CODE = 8_000
"""The longest code to put in a command, since cmd.exe takes a line of 8,191 characters."""
MAX_CODE = 1_000_000
"""The longest code that is read. The largest level needs about half of this."""
MAX_CODES = 1_000
MAX_TEXT_BYTES = 1_000

_CHECKSUM_BYTES = 3
_HEADER = struct.Struct(">HHB")
"""Rows, columns, and a byte that holds the seed's length above a version's `_FLAG_BITS`."""
_FLAG_BITS = MappingProxyType({1: 1, 2: 4})
_KNOWN, _LIT, _GLINT = 1, 2, 4
_PIECE_WEIGHTS = MappingProxyType({1: (16, 8, *[1] * 11), 2: (16, 8, *[1] * 14)})
"""By version: how likely each piece is at first. Floor and wall are the commonest."""
_COMMON_LETTERS = b" etaoinsrhldcumwfgypbk.,v"
_TEXT_WEIGHTS = tuple(
    600 // (_COMMON_LETTERS.index(byte) + 3) if byte in _COMMON_LETTERS else 1 + 2 * (byte < 128)
    for byte in range(256)
)
_END = b"\0"
_START = re.compile(r"(?<![A-Za-z0-9])mz\d")
_FRAGMENT = re.compile(r"[A-Za-z0-9_-]+")
_PUNCTUATION = " \t\r\n.,;:!?()[]{}<>*`'\"“”"
_SHORTEST = 15
"""The length of the shortest code: the prefix, the checksum, the header and a byte of cells."""
_MAX_TRIES = 60
"""How many possible ends of a code are tried, before it is taken to be damaged."""
_DAMAGED = "this level code is cut short or mistyped"


def looks_like_code(word: str) -> bool:
    """True of a code, and of a damaged one, so that it can be refused as that."""
    word = word.strip(_PUNCTUATION)
    if _START.match(word):
        return not re.search(r"[/\\]|\.[A-Za-z]{1,4}$", word)
    return bool(re.fullmatch(r"(?=.*[a-z])(?=.*[A-Z])[A-Za-z0-9_-]{40,}", word[:MAX_COMMAND_CODE]))


def find_codes(text: str) -> Iterator[str]:
    """Yield the codes in a message, however it wraps, quotes or punctuates them.

    A damaged one is yielded too, so that `decode` can refuse it as that.
    """
    covered = 0
    for count, start in enumerate(_START.finditer(text)):
        if count == MAX_CODES:
            raise InputError(f"that is past the limit of {MAX_CODES:,} level codes at once")
        if start.start() < covered:  # A wrapped line of the last code happens to start like one.
            continue
        code, covered = _whole_code(text, start.start())
        if len(code) >= _SHORTEST:
            yield code


def encode(level: Level) -> str:
    packer, pieces = Packer(), Model(_PIECE_WEIGHTS[VERSION])
    for done, row in enumerate(level.grid):
        progress.report(done / level.rows)
        packer.write(row, pieces)
    words = f"{level.title}\n{level.tip}".encode(errors="replace")
    packer.write(words + _END, Model(_TEXT_WEIGHTS))
    seed = b"" if level.seed is None else level.seed.to_bytes(level.seed.bit_length() // 8 + 1)
    flags = _KNOWN * level.known + _LIT * level.lit + _GLINT * level.glint
    header = _HEADER.pack(level.rows, level.columns, len(seed) << _FLAG_BITS[VERSION] | flags)
    return _spell(VERSION, header + seed + packer.finish())


def decode(code: str) -> Level:
    """Unpack a code. Spaces and line ends, which mail and chat put in, are ignored."""
    if len(code) > MAX_CODE:
        raise InputError(f"this level code is past the size limit of {MAX_CODE:,} characters")
    version, body = _checked_body("".join(code.split()).strip(_PUNCTUATION))
    with errors_about("this level code cannot be played"):
        return _unpack(version, body).level()


def _whole_code(text: str, start: int) -> tuple[str, int]:
    """Join pieces of a text until their checksum holds. Return the code, and where it ends."""
    pieces: list[str] = []
    tries = 0
    for piece in _FRAGMENT.finditer(text, start):
        pieces.append(piece[0])
        following = _FRAGMENT.search(text, piece.end())
        if following and len(following[0]) == len(piece[0]) >= _SHORTEST and len(pieces) > 9:
            continue  # The full lines of a long code. Trying each would take quadratic time.
        joined = "".join(pieces)
        for code in (joined, joined[:-1]):  # A dash or an underscore may be punctuation.
            with suppress(InputError):
                _checked_body(code)
                return code, piece.end()
        if (tries := tries + 1) == _MAX_TRIES:
            break
    return pieces[0], start + len(pieces[0])


def _spell(version: int, body: bytes) -> str:
    checksum = crc32(body, version - 1).to_bytes(4)[-_CHECKSUM_BYTES:]
    return f"{PREFIX}{version}{base64.urlsafe_b64encode(checksum + body).decode().rstrip('=')}"


def _checked_body(code: str) -> tuple[int, bytes]:
    """Return a code's version, and what follows its checksum."""
    digit, spelt = code[len(PREFIX) :][:1], code[len(PREFIX) + 1 :]
    try:
        version, body = int(digit), base64.urlsafe_b64decode(spelt + "==")[_CHECKSUM_BYTES:]
    except ValueError:
        raise InputError(_DAMAGED) from None
    # Spelling it again tests the prefix and the checksum, and finds what base 64 passes over.
    if not version or len(body) < _HEADER.size or _spell(version, body) != code:
        raise InputError(_DAMAGED)
    return version, body


def _unpack(version: int, body: bytes) -> Draft:
    if version > VERSION:
        raise InputError("it was made by a newer version of tui-games")
    rows, columns, last = _HEADER.unpack_from(body)
    check_size(rows, columns)
    seed_length, flags = divmod(last, 1 << _FLAG_BITS[version])
    packed_from = _HEADER.size + seed_length
    seed = seed_or_fresh(int.from_bytes(body[_HEADER.size : packed_from])) if seed_length else None
    unpacker, pieces = Unpacker(body[packed_from:]), Model(_PIECE_WEIGHTS[version])
    grid = []
    for done in range(rows):
        progress.report(done / rows)
        grid.append(unpacker.read(columns, pieces))
    letters, text = Model(_TEXT_WEIGHTS), b""
    while len(text) < MAX_TEXT_BYTES and (byte := unpacker.read(1, letters)) != _END:
        text += byte
    title, _, tip = text.decode(errors="replace").partition("\n")
    known, lit, glint = (bool(flags & flag) for flag in (_KNOWN, _LIT, _GLINT))
    return Draft(tuple(grid), title, tip, seed, known, lit=lit, glint=glint)


# An adaptive range coder, which spends few bits on a symbol that has been common so far. The
# message is one long fraction, and each symbol narrows its range by that symbol's share. General
# compressors spend too much on their own tables to suit a map of a few hundred cells.

_WINDOW_BYTES = 6
"""How much of the fraction is worked on at a time."""
_WINDOW = 1 << 8 * _WINDOW_BYTES
_NARROWEST = _WINDOW >> 8
"""The width below which the window's first byte is written out, and the window moves on."""


class Model:
    """How likely each symbol is. Writer and reader start alike and learn alike."""

    def __init__(self, weights: Sequence[int]) -> None:
        self.weights, self.total = list(weights), sum(weights)

    def learn(self, symbol: int) -> None:
        self.weights[symbol] += 2
        self.total += 2


class Packer:
    def __init__(self) -> None:
        self._bytes = bytearray()
        self._low, self._width = 0, _WINDOW

    def write(self, symbols: Iterable[int], model: Model) -> None:
        for symbol in symbols:
            unit = self._width // model.total
            self._low += unit * sum(model.weights[:symbol])
            self._width = unit * model.weights[symbol]
            model.learn(symbol)
            while self._width < _NARROWEST:
                self._shift()

    def finish(self) -> bytes:
        # The reader pads with zeros, so one more byte can name a point within the range.
        self._low += _NARROWEST - 1
        self._shift()
        return bytes(self._bytes)

    def _shift(self) -> None:
        first, rest = divmod(self._low, _NARROWEST)
        carry, byte = divmod(first, 256)
        index = len(self._bytes)
        while carry:
            index -= 1
            carry, self._bytes[index] = divmod(self._bytes[index] + 1, 256)
        self._bytes.append(byte)
        self._low, self._width = rest << 8, self._width << 8


class Unpacker:
    def __init__(self, data: bytes) -> None:
        self._bytes = iter(data[_WINDOW_BYTES:])
        self._offset = int.from_bytes(data[:_WINDOW_BYTES].ljust(_WINDOW_BYTES, b"\0"))
        self._width = _WINDOW

    def read(self, count: int, model: Model) -> bytes:
        """Return the next symbols. Data that no `Packer` wrote gives nonsense, never an error."""
        symbols, weights = bytearray(), model.weights
        for _ in range(count):
            unit = self._width // model.total
            self._offset = min(self._offset, unit * model.total - 1)
            symbol = 0
            while self._offset >= (width := unit * weights[symbol]):
                self._offset -= width
                symbol += 1
            self._width = width
            model.learn(symbol)
            symbols.append(symbol)
            while self._width < _NARROWEST:
                self._offset = self._offset << 8 | next(self._bytes, 0)
                self._width <<= 8
        return bytes(symbols)
