"""Level codes: a whole level as one word that no shell needs quoted.

A code is `mz`, a version, then URL-safe base 64 of a checksum, a header, the seed, and the packed
cells, title and tip. Codes get passed around, so any change to that needs a new version. Every
version is read, and the latest is written.

The "body" of a code is all the bytes after the checksum. When mail or chat wraps a code over
several lines, each unbroken part of the code is called a "fragment".
"""

import base64
import re
import struct
from binascii import crc32
from collections.abc import Iterator
from types import MappingProxyType

from tui_games.core import progress
from tui_games.core.chance import seed_or_fresh
from tui_games.core.errors import InputError, errors_about
from tui_games.maze.formats.draft import Draft
from tui_games.maze.formats.range_coder import Model, Packer, Unpacker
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
"""Rows, columns, and a byte with the flags in its low bits and the seed's length in the rest."""
_FLAG_BITS = MappingProxyType({1: 1, 2: 4})
"""By version: how many bits of that byte are flags."""
_KNOWN_FLAG = 0b001
_LIT_FLAG = 0b010
_GLINT_FLAG = 0b100
_PIECE_WEIGHTS = MappingProxyType({1: (16, 8) + (1,) * 11, 2: (16, 8) + (1,) * 14})
"""By version: how likely each piece is at first. Floor and wall are the commonest."""
_COMMON_LETTERS = b" etaoinsrhldcumwfgypbk.,v"
"""In English text, the commonest first."""
_END_OF_TEXT = b"\0"

_START = re.compile(r"(?<![A-Za-z0-9])mz\d")
"""The prefix and a version, at the start of a word."""
_FRAGMENT = re.compile(r"[A-Za-z0-9_-]+")
"""An unbroken run of a code's characters."""
_SIGN_OF_A_PATH = re.compile(r"[/\\]|\.[A-Za-z]{1,4}$")
"""A slash, or a file's extension."""
_LONG_MIXED_CASE_WORD = re.compile(r"(?=.*[a-z])(?=.*[A-Z])[A-Za-z0-9_-]{40,}")
_PUNCTUATION = " \t\r\n.,;:!?()[]{}<>*`'\"“”"
_SHORTEST = 15
"""The length of the shortest code: the prefix, the checksum, the header and a byte of cells."""
_MAX_TRIES = 60
"""How many possible ends of a code are tried, before it is taken to be damaged."""
_FRAGMENTS_ALWAYS_TRIED = 9
_DAMAGED = "this level code is cut short or mistyped"


def looks_like_code(word: str) -> bool:
    """True if a word seems meant as a level code, even a damaged one.

    Damaged codes count so that the player is told that the code is damaged.
    """
    word = word.strip(_PUNCTUATION)
    if _START.match(word):
        return _SIGN_OF_A_PATH.search(word) is None  # A word such as `mz1.txt` names a file.
    # A long jumble of capital and small letters may be a code that has lost its start.
    return _LONG_MIXED_CASE_WORD.fullmatch(word[:MAX_COMMAND_CODE]) is not None


def find_codes(text: str) -> Iterator[str]:
    """Yield the level codes in a message, even if they are wrapped, quoted or punctuated.

    Damaged codes are yielded too, so that `decode` can report the damage.
    """
    end_of_last_code = 0
    for count, prefix in enumerate(_START.finditer(text)):
        if count == MAX_CODES:
            raise InputError(f"that is past the limit of {MAX_CODES:,} level codes at once")
        if prefix.start() < end_of_last_code:
            continue  # This match is inside the previous code, so it is not a new code.
        code, end_of_last_code = _whole_code(text, prefix.start())
        if len(code) >= _SHORTEST:
            yield code


def encode(level: Level) -> str:
    """Return a level's code."""
    packer = Packer()
    piece_model = Model(_PIECE_WEIGHTS[VERSION])
    for rows_done, row in enumerate(level.grid):
        progress.report(rows_done / level.rows)
        packer.write(row, piece_model)
    text = f"{level.title}\n{level.tip}".encode(errors="replace")
    packer.write(text + _END_OF_TEXT, _text_model())
    seed = _seed_bytes(level.seed)
    seed_length_and_flags = (len(seed) << _FLAG_BITS[VERSION]) | _flags(level)
    header = _HEADER.pack(level.rows, level.columns, seed_length_and_flags)
    return _format_code(VERSION, header + seed + packer.finish())


def decode(code: str) -> Level:
    """Return the level that a code holds. Spaces and line breaks in the code are ignored."""
    if len(code) > MAX_CODE:
        raise InputError(f"this level code is past the size limit of {MAX_CODE:,} characters")
    without_spaces = "".join(code.split())
    version, body = _checked_body(without_spaces.strip(_PUNCTUATION))
    with errors_about("this level code cannot be played"):
        return _unpack(version, body).level()


def _whole_code(text: str, start: int) -> tuple[str, int]:
    """Return the code that begins at `start`, and the index in `text` at which the code ends.

    The code may be wrapped, so fragments are joined one by one until the checksum is right. If the
    checksum is never right, return just the first fragment.
    """
    fragments: list[str] = []
    tries = 0
    for fragment in _FRAGMENT.finditer(text, start):
        fragments.append(fragment.group())
        if len(fragments) > _FRAGMENTS_ALWAYS_TRIED and _is_full_line(text, fragment):
            # The code probably goes on. Testing the checksum at every line would be too slow.
            continue
        joined = "".join(fragments)
        for code in (joined, joined[:-1]):  # A last dash or underscore may be punctuation.
            if _is_intact(code):
                return code, fragment.end()
        tries += 1
        if tries == _MAX_TRIES:
            break
    return fragments[0], start + len(fragments[0])


def _is_full_line(text: str, fragment: re.Match[str]) -> bool:
    """True if a fragment seems to be a full line from the middle of a wrapped code.

    Such a fragment is long, and the next fragment has exactly the same length.
    """
    length = len(fragment.group())
    following = _FRAGMENT.search(text, fragment.end())
    return length >= _SHORTEST and following is not None and len(following.group()) == length


def _is_intact(code: str) -> bool:
    try:
        _checked_body(code)
    except InputError:
        return False
    return True


def _format_code(version: int, body: bytes) -> str:
    """Write a body as a code: the prefix, the version, and the checksum and body in base 64."""
    # The checksum's starting value depends on the version, so a mistyped version is caught too.
    crc = crc32(body, version - 1)
    checksum = crc.to_bytes(4)[-_CHECKSUM_BYTES:]
    letters = base64.urlsafe_b64encode(checksum + body).decode()
    return f"{PREFIX}{version}{letters.rstrip('=')}"


def _checked_body(code: str) -> tuple[int, bytes]:
    """Return a code's version, and the bytes that follow its checksum. Refuse a damaged code."""
    after_prefix = code[len(PREFIX) :]
    digit = after_prefix[:1]
    letters = after_prefix[1:]
    try:
        version = int(digit)
        data = base64.urlsafe_b64decode(letters + "==")  # A code leaves out base 64's padding.
    except ValueError:
        raise InputError(_DAMAGED) from None
    body = data[_CHECKSUM_BYTES:]
    # Writing the code again and comparing tests the prefix and the checksum. It also catches stray
    # characters, which the base 64 decoder silently skips.
    if version == 0 or len(body) < _HEADER.size or _format_code(version, body) != code:
        raise InputError(_DAMAGED)
    return version, body


def _unpack(version: int, body: bytes) -> Draft:
    """Read a code's body: the header, the seed, and then the packed cells, title and tip."""
    if version > VERSION:
        raise InputError("it was made by a newer version of tui-games")
    rows, columns, seed_length_and_flags = _HEADER.unpack_from(body)
    check_size(rows, columns)
    # The high bits of this byte are the seed's length in bytes, and the low bits are the flags.
    seed_length, flags = divmod(seed_length_and_flags, 2 ** _FLAG_BITS[version])
    end_of_seed = _HEADER.size + seed_length
    seed = None
    if seed_length > 0:
        number = int.from_bytes(body[_HEADER.size : end_of_seed])
        seed = seed_or_fresh(number)  # This raises an error if the seed is out of range.
    unpacker = Unpacker(body[end_of_seed:])
    piece_model = Model(_PIECE_WEIGHTS[version])
    grid = []
    for rows_done in range(rows):
        progress.report(rows_done / rows)
        grid.append(unpacker.read(columns, piece_model))
    title, _, tip = _read_text(unpacker).partition("\n")
    return Draft(
        tuple(grid),
        title,
        tip,
        seed,
        known=bool(flags & _KNOWN_FLAG),
        lit=bool(flags & _LIT_FLAG),
        glint=bool(flags & _GLINT_FLAG),
    )


def _read_text(unpacker: Unpacker) -> str:
    """Unpack text up to its end mark, but no more than `MAX_TEXT_BYTES` bytes."""
    model = _text_model()
    text = b""
    while len(text) < MAX_TEXT_BYTES:
        byte = unpacker.read(1, model)
        if byte == _END_OF_TEXT:
            break
        text += byte
    return text.decode(errors="replace")


def _text_model() -> Model:
    """Return the starting weights for packing a title and tip.

    A likelier byte packs smaller. Changing these numbers would make existing codes unreadable.
    """
    ascii_weights = [3] * 128
    other_weights = [1] * 128
    weights = ascii_weights + other_weights
    for rank, letter in enumerate(_COMMON_LETTERS):
        weights[letter] = 600 // (rank + 3)  # 200 for a space, 150 for e, 120 for t, and so on.
    return Model(weights)


def _seed_bytes(seed: int | None) -> bytes:
    """Return a seed as a few bytes, fewer for a small seed. Return no bytes if there is no seed."""
    if seed is None:
        return b""
    length = seed.bit_length() // 8 + 1  # Even the seed 0 takes a byte, to tell it from no seed.
    return seed.to_bytes(length)


def _flags(level: Level) -> int:
    """Return a level's options as the bits of one number."""
    flags = 0
    if level.known:
        flags |= _KNOWN_FLAG
    if level.lit:
        flags |= _LIT_FLAG
    if level.glint:
        flags |= _GLINT_FLAG
    return flags
