"""Level codes: a whole level as one word that no shell needs quoted.

A code is `mz1`, then URL-safe base 64 of a checksum, a header, the seed, and the packed cells,
title and tip. Codes get passed around, so any change to that needs a new prefix.
"""

import base64
import re
import struct
from binascii import crc32

from tui_games.core import progress
from tui_games.core.chance import seed_or_fresh
from tui_games.core.errors import InputError
from tui_games.maze.level import MAX_SNAKES, SNAKES, Level, check_size
from tui_games.maze.levels.draft import Draft
from tui_games.maze.levels.packing import Model, Packer, Unpacker

PREFIX = "mz1"
MAX_COMMAND_CODE = 8_000
"""cmd.exe takes a line of 8,191 characters, and the rest of the command needs a few."""
MAX_CODE = 1_000_000
"""The largest level needs about half of this."""
SHORT_CODE, SHORT_CODE_CELLS = 199, 15 * 25
"""A level of up to so many cells has its tip and then its title shortened, to fit this length."""
MAX_TEXT_BYTES = 1_000

_CHECKSUM_BYTES = 3
_HEADER = struct.Struct(">HHB")
"""Rows, columns, then twice the length of the seed, plus one for a known map."""
_PIECE_WEIGHTS = (16, 8, *[1] * 11)
_COMMON_LETTERS = b" etaoinsrhldcumwfgypbk.,v"
_TEXT_WEIGHTS = tuple(
    600 // (_COMMON_LETTERS.index(byte) + 3) if byte in _COMMON_LETTERS else 1 + 2 * (byte < 128)
    for byte in range(256)
)
_END = b"\0"
_DAMAGED = "this level code is cut short or mistyped"


def looks_like_code(word: str) -> bool:
    """True of a code, and of a damaged one, so that it can be refused as that."""
    word = word.strip()
    if word.startswith(PREFIX):
        return not re.search(r"[/\\]|\.[A-Za-z]{1,4}$", word)
    return bool(re.fullmatch(r"(?=.*[a-z])(?=.*[A-Z])[A-Za-z0-9_-]{40,}", word[:MAX_COMMAND_CODE]))


def encode(level: Level) -> str:
    title, tip = level.title, level.tip
    code = _encode(level, title, tip)
    is_small = level.rows * level.columns <= SHORT_CODE_CELLS
    while is_small and len(code) > SHORT_CODE and (title or tip):
        title, tip = (title, _shorter(tip)) if tip else (_shorter(title), "")
        code = _encode(level, title, tip)
    return code


def decode(code: str) -> Level:
    """Unpack a code. Spaces and line ends, which mail and chat put in, are ignored."""
    if len(code) > MAX_CODE:
        raise InputError(f"this level code is past the size limit of {MAX_CODE:,} characters")
    body = _checked_body("".join(code.split()))
    try:
        with progress.stage(0, 0.7):
            draft = _unpack(body)
        with progress.stage(0.7, 1):
            return draft.level()
    except InputError as error:
        raise InputError(f"this level code cannot be played: {error}") from None


def _shorter(text: str) -> str:
    """Drop the last word."""
    kept = text.rpartition(" ")[0]
    return kept and kept.rstrip(" .,") + "…"


def _encode(level: Level, title: str, tip: str) -> str:
    packer, pieces = Packer(), Model(_PIECE_WEIGHTS)
    for done, row in enumerate(level.grid):
        progress.report(done / level.rows)
        packer.write(row, pieces)
    packer.write(f"{title}\n{tip}".encode(errors="replace") + _END, Model(_TEXT_WEIGHTS))
    seed = b"" if level.seed is None else level.seed.to_bytes(level.seed.bit_length() // 8 + 1)
    header = _HEADER.pack(level.rows, level.columns, 2 * len(seed) + level.known)
    return _spell(header + seed + packer.finish())


def _spell(body: bytes) -> str:
    checksum = crc32(body).to_bytes(4)[-_CHECKSUM_BYTES:]
    return PREFIX + base64.urlsafe_b64encode(checksum + body).decode().rstrip("=")


def _checked_body(code: str) -> bytes:
    try:
        body = base64.urlsafe_b64decode(code.removeprefix(PREFIX) + "==")[_CHECKSUM_BYTES:]
    except ValueError:
        raise InputError(_DAMAGED) from None
    # Spelling it again tests the prefix and the checksum, and finds what base 64 passes over.
    if len(body) < _HEADER.size or _spell(body) != code:
        raise InputError(_DAMAGED)
    return body


def _unpack(body: bytes) -> Draft:
    rows, columns, flags = _HEADER.unpack_from(body)
    check_size(rows, columns)
    seed_length, known = divmod(flags, 2)
    packed_from = _HEADER.size + seed_length
    seed = seed_or_fresh(int.from_bytes(body[_HEADER.size : packed_from])) if seed_length else None
    unpacker, pieces = Unpacker(body[packed_from:]), Model(_PIECE_WEIGHTS)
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
    return Draft(tuple(grid), title, tip, seed, bool(known))
