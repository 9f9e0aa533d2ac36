"""Replays from 2048verse: `.vrs` files.

After a header such as `4x4-1_` come records of three characters, each a number in base 128. The
first two place the starting tiles. Each of the others is a move and the tile that followed it.
"""

import re
import string
import unicodedata

from tui_games.core import progress
from tui_games.core.errors import InputError
from tui_games.core.game import SHARED, Game
from tui_games.core.moves import DIRECTIONS, Move
from tui_games.core.text import quoted
from tui_games.twenty48.board import SIZES, slide_cells, tiles_of
from tui_games.twenty48.rules import STARTING_TILES, Spawn, Twenty48Game, Twenty48Rules

MAX_MOVES = 1_000_000
DIGITS = string.digits + string.ascii_letters + "".join(map(chr, range(0xC0, 0x100))) + "¤¾"
RECORD_LENGTH = 3
MOVES_PER_REPORT = 1024

_DIGIT_VALUES = {digit: value for value, digit in enumerate(DIGITS)}
_OLD_FORMAT = re.compile(r"replay(?![\s:,])")
_SIZE = re.compile(r"(\d{1,3})x(\d{1,3})-")


def looks_like_vrs(text: str) -> bool:
    """True also for the kinds that `parse_vrs` refuses, so that it can say why."""
    text = text.strip()
    return bool(_SIZE.match(text) or _OLD_FORMAT.match(text))


def parse_vrs(text: str) -> Twenty48Game:
    """Read a replay, and check that every move of it is possible."""
    size, body = _size_and_body(text.strip())
    count, left_over = divmod(len(body), RECORD_LENGTH)
    if count - len(STARTING_TILES) > MAX_MOVES:
        raise InputError(f"it is past the limit of {MAX_MOVES:,} moves")
    cells, start = bytearray(size**2), b""
    moves, spawns = list[Move](), list[Spawn]()
    for number in range(count):
        if number % MOVES_PER_REPORT == 0:
            progress.report(number / count / 2)
        move, spawn = _read_record(body, number, size)
        is_move = number >= len(STARTING_TILES)
        if is_move:
            before, cells = cells, bytearray(slide_cells(bytes(cells), move))
            if cells == before:
                raise InputError(f"{_name_of(number)} ({move}) is impossible: it changes nothing")
            moves.append(move)
            spawns.append(spawn)
        if cells[spawn.cell]:
            raise InputError(f"{_name_of(number)} is impossible: its new tile lands on another")
        cells[spawn.cell] = 2 if spawn.is_four else 1
        if not is_move:
            start = bytes(cells)
    if left_over or count < len(STARTING_TILES):
        raise InputError(f"it is cut short at {_name_of(count)}")
    rules = Twenty48Rules(size, 0, tiles_of(start), tuple(spawns))
    with progress.stage(0.5, 1):
        return Game.begin(rules, "".join(moves), unranked=SHARED)


def _size_and_body(text: str) -> tuple[int, str]:
    if _OLD_FORMAT.match(text):
        raise InputError(
            "it is in 2048verse's older format, which begins 'replay':"
            " only replays that begin like '4x4-1_' are read"
        )
    header, _, body = text.rpartition("_")
    if not (found := _SIZE.match(header)):
        raise InputError("its header is cut short or missing: a replay begins like '4x4-1_'")
    size, other_side = int(found[1]), int(found[2])
    if size != other_side:
        raise InputError(f"its board is {size}×{other_side}, which is not square")
    if size not in SIZES:
        raise InputError(f"its board is {size}×{size}: the sizes are {SIZES[0]} to {SIZES[-1]}")
    # Mail wraps long lines, and some systems store an accent apart from its letter.
    return size, unicodedata.normalize("NFC", "".join(body.split()))


def _read_record(body: str, number: int, size: int) -> tuple[Move, Spawn]:
    bits = 0
    for digit in body[number * RECORD_LENGTH : (number + 1) * RECORD_LENGTH]:
        if digit not in _DIGIT_VALUES:
            raise InputError(f"{_name_of(number)} has {quoted(digit)}, which no replay uses")
        bits = bits * len(DIGITS) + _DIGIT_VALUES[digit]
    move, tile, column, row = bits & 0b11, bits >> 2 & 0b11, bits >> 4 & 0b111, bits >> 7 & 0b111
    if tile > 1:
        raise InputError(f"{_name_of(number)} is impossible: its new tile is not a 2 or a 4")
    if max(row, column) >= size:
        raise InputError(f"{_name_of(number)} is impossible: its new tile is off the board")
    return DIRECTIONS[move], Spawn(row * size + column, is_four=tile == 1)


def _name_of(record: int) -> str:
    move = record - len(STARTING_TILES) + 1
    return f"move {move:,}" if move > 0 else f"starting tile {record + 1}"
