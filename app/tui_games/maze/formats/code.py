"""Level codes: a whole level as one word that no shell needs quoted.

A code is `mz`, a version, then URL-safe base 64 of a checksum, a header, the seed, and the packed
cells, title and tip. Codes get passed around, so any change to that needs a new version. Every
version is read, and the latest is written.
"""

import base64
import re
import struct
from binascii import crc32
from collections.abc import Iterator
from contextlib import suppress
from types import MappingProxyType

from tui_games.core import progress
from tui_games.core.chance import seed_or_fresh
from tui_games.core.errors import InputError, errors_about
from tui_games.maze.formats.draft import Draft
from tui_games.maze.formats.packing import Model, Packer, Unpacker
from tui_games.maze.level import MAX_SNAKES, SNAKES, Level, check_size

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
"""Rows, columns, then the length of the seed above some bits of flags."""
_FLAG_BITS = MappingProxyType({1: 1, 2: 4})
_KNOWN, _LIT, _GLINT = 1, 2, 4
_PIECE_WEIGHTS = MappingProxyType({1: (16, 8, *[1] * 11), 2: (16, 8, *[1] * 14)})
_COMMON_LETTERS = b" etaoinsrhldcumwfgypbk.,v"
_TEXT_WEIGHTS = tuple(
    600 // (_COMMON_LETTERS.index(byte) + 3) if byte in _COMMON_LETTERS else 1 + 2 * (byte < 128)
    for byte in range(256)
)
_END = b"\0"
_START = re.compile(r"(?<![A-Za-z0-9])mz\d")
_PIECE = re.compile(r"[A-Za-z0-9_-]+")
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
    flags = (_KNOWN if level.known else 0) | (_LIT if level.lit else 0)
    flags |= _GLINT if level.glint else 0
    header = _HEADER.pack(level.rows, level.columns, len(seed) << _FLAG_BITS[VERSION] | flags)
    return _spell(VERSION, header + seed + packer.finish())


def decode(code: str) -> Level:
    """Unpack a code. Spaces and line ends, which mail and chat put in, are ignored."""
    if len(code) > MAX_CODE:
        raise InputError(f"this level code is past the size limit of {MAX_CODE:,} characters")
    version, body = _checked_body("".join(code.split()).strip(_PUNCTUATION))
    with errors_about("this level code cannot be played"):
        with progress.stage(0, 0.7):
            draft = _unpack(version, body)
        with progress.stage(0.7, 1):
            return draft.level()


def _whole_code(text: str, start: int) -> tuple[str, int]:
    """Join pieces of a text until their checksum holds. Return the code, and where it ends."""
    pieces: list[str] = []
    tries = 0
    for piece in _PIECE.finditer(text, start):
        pieces.append(piece[0])
        following = _PIECE.search(text, piece.end())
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
    grid, snakes = [], 0
    for done in range(rows):
        progress.report(done / rows)
        grid.append(row := unpacker.read(columns, pieces))
        if (snakes := snakes + sum(map(row.count, SNAKES))) > MAX_SNAKES:
            raise InputError(f"it is past the limit of {MAX_SNAKES} snakes")
    letters, text = Model(_TEXT_WEIGHTS), b""
    while len(text) < MAX_TEXT_BYTES and (byte := unpacker.read(1, letters)) != _END:
        text += byte
    title, _, tip = text.decode(errors="replace").partition("\n")
    known, lit, glint = (bool(flags & flag) for flag in (_KNOWN, _LIT, _GLINT))
    return Draft(tuple(grid), title, tip, seed, known, lit=lit, glint=glint)
