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
from tui_games.twenty48.board import EMPTY, SIZES, Cells, size_of, slide_cells, tiles_of
from tui_games.twenty48.rules import FOUR, STARTING_TILES, TWO, Spawn, Twenty48Game, Twenty48Rules

MAX_MOVES = 1_000_000
_ACCENTED_LETTERS = "".join(chr(code) for code in range(ord("À"), ord("ÿ") + 1))
DIGITS = string.digits + string.ascii_letters + _ACCENTED_LETTERS + "¤¾"
"""The 128 digits, in order of value."""
RECORD_LENGTH = 3
MOVES_PER_REPORT = 1024
READING_SHARE = 0.5
"""The share of the progress bar for reading the records. Replaying the game takes the rest."""

_DIGIT_VALUES = {digit: value for value, digit in enumerate(DIGITS)}
_OLD_FORMAT = re.compile(r"replay(?![\s:,])")
_SIZE = re.compile(r"(?P<size>\d{1,3})x(?P<other_side>\d{1,3})-")


def looks_like_vrs(text: str) -> bool:
    """True if the text begins like a replay, even of a kind that `parse_vrs` will refuse."""
    text = text.strip()
    return bool(_SIZE.match(text) or _OLD_FORMAT.match(text))


def parse_vrs(text: str) -> Twenty48Game:
    """Read a replay, and check that every move of it is possible."""
    size, body = _size_and_body(text.strip())
    record_count, left_over = divmod(len(body), RECORD_LENGTH)
    if record_count - len(STARTING_TILES) > MAX_MOVES:
        raise InputError(f"it is past the limit of {MAX_MOVES:,} moves")
    start = _read_starting_board(body, size)
    moves, spawns = _read_moves(body, start)
    if left_over:
        raise _cut_short_at(record_count)
    rules = Twenty48Rules(size, seed=0, board=tiles_of(start), spawns=spawns)
    with progress.stage(READING_SHARE, 1):
        return Game.begin(rules, moves, unranked=SHARED)


def _size_and_body(text: str) -> tuple[int, str]:
    """Return the board's size, which is in the header, and the records that follow the header."""
    if _OLD_FORMAT.match(text):
        raise InputError(
            "it is in 2048verse's older format, which begins 'replay':"
            " only replays that begin like '4x4-1_' are read"
        )
    header, _, body = text.rpartition("_")
    sides = _SIZE.match(header)
    if sides is None:
        raise InputError("its header is cut short or missing: a replay begins like '4x4-1_'")
    size = int(sides["size"])
    other_side = int(sides["other_side"])
    if size != other_side:
        raise InputError(f"its board is {size}×{other_side}, which is not square")
    if size not in SIZES:
        raise InputError(f"its board is {size}×{size}: the sizes are {SIZES[0]} to {SIZES[-1]}")
    # Mail wraps long lines, and some systems store an accent apart from its letter.
    unwrapped = "".join(body.split())
    return size, unicodedata.normalize("NFC", unwrapped)


def _read_starting_board(body: str, size: int) -> Cells:
    """Return the board that the first records set up. The move in each of them means nothing."""
    record_count = len(body) // RECORD_LENGTH
    cells = EMPTY * size**2
    for number in range(len(STARTING_TILES)):
        if number >= record_count:
            raise _cut_short_at(number)
        _, spawn = _read_record(body, number, size)
        cells = _with_spawn(cells, spawn, number)
    return cells


def _read_moves(body: str, start: Cells) -> tuple[str, tuple[Spawn, ...]]:
    """Return the moves and the new tile after each, playing them from `start` to check them."""
    record_count = len(body) // RECORD_LENGTH
    size = size_of(start)
    cells = start
    moves: list[Move] = []
    spawns = []
    for number in range(len(STARTING_TILES), record_count):
        if len(moves) % MOVES_PER_REPORT == 0:
            progress.report(READING_SHARE * len(moves) / record_count)
        move, spawn = _read_record(body, number, size)
        slid = slide_cells(cells, move)
        if slid == cells:
            raise InputError(f"{_name_of(number)} ({move}) is impossible: it changes nothing")
        cells = _with_spawn(slid, spawn, number)
        moves.append(move)
        spawns.append(spawn)
    return "".join(moves), tuple(spawns)


def _read_record(body: str, number: int, size: int) -> tuple[Move, Spawn]:
    """Return the move and the new tile in one record. Records are numbered from 0."""
    start = number * RECORD_LENGTH
    bits = 0
    for digit in body[start : start + RECORD_LENGTH]:
        if digit not in _DIGIT_VALUES:
            raise InputError(f"{_name_of(number)} has {quoted(digit)}, which no replay uses")
        bits = bits * len(DIGITS) + _DIGIT_VALUES[digit]
    # From the lowest bit: two for the move, two for the tile, and three each for column and row.
    direction = bits & 0b11
    tile_code = (bits >> 2) & 0b11  # 0 for a 2, and 1 for a 4.
    column = (bits >> 4) & 0b111
    row = (bits >> 7) & 0b111
    if tile_code > 1:
        raise InputError(f"{_name_of(number)} is impossible: its new tile is not a 2 or a 4")
    if row >= size or column >= size:
        raise InputError(f"{_name_of(number)} is impossible: its new tile is off the board")
    spawn = Spawn(row * size + column, is_four=tile_code == 1)
    return DIRECTIONS[direction], spawn


def _with_spawn(cells: Cells, spawn: Spawn, record_number: int) -> Cells:
    """Return the board with a record's new tile on it. Its cell must be empty."""
    if cells[spawn.cell]:
        raise InputError(f"{_name_of(record_number)} is impossible: its new tile lands on another")
    tile = FOUR if spawn.is_four else TWO
    return cells[: spawn.cell] + tile + cells[spawn.cell + 1 :]


def _cut_short_at(record_number: int) -> InputError:
    return InputError(f"it is cut short at {_name_of(record_number)}")


def _name_of(record_number: int) -> str:
    """Return what an error calls a record, such as "starting tile 2" or "move 15"."""
    if record_number < len(STARTING_TILES):
        return f"starting tile {record_number + 1}"
    move_number = record_number - len(STARTING_TILES) + 1
    return f"move {move_number:,}"
