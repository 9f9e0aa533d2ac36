"""Level files: reading them as people type, paste and export them, and writing them plainly."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from tui_games.core.errors import InputError
from tui_games.core.files import read_text
from tui_games.core.text import counted, printable, quoted
from tui_games.maze.level import PLAYER, TREASURE, WALL, Level, check_size

MAX_MEGABYTES = 16
MAX_LINES = 5_000
MAX_LINE_LENGTH = 32_000
MAX_TITLE_LENGTH = 40

# Whatever a spreadsheet, a table or a programming language puts between and around cells.
_PUNCTUATION = ",;|\"'`“”‘’[](){}\ufeff\u200b\u200e\u200f\u2060\x1a\x00"  # noqa: RUF001
_TO_SPACES = str.maketrans(_PUNCTUATION, " " * len(_PUNCTUATION))
# East Asian keyboards type digits and commas at full width.
_TO_NARROW = str.maketrans({code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)})
_LINE = re.compile(r"[^\s,;][^\n]*")
_COMMENT = re.compile(
    r"#(?!N/A|[A-Z/0]{3,6}[!?])|//"
)  # But #N/A and #REF! are a spreadsheet's cells.
_ZERO_DECIMALS = re.compile(r"(?<=\d)(?:\.0+(?:[eE]\+?0+)?|[eE]\+?0+)(?!\S)")
_DECIMAL_COMMA = re.compile(r"(?<=\d),(?=\d)")
_WORD = re.compile(r"(?![Oo]+\b)[^\W\d_]{3}")
_HEADER_WORDS = re.compile(
    r"rows?|col(?:umn)?s?|height|width|size|walls?|[:=]|(?<=\d)\s?[x×*](?=\s?\d)", re.IGNORECASE
)
_FROM_DIGITS = bytes.maketrans(b"0123456789", bytes(range(10)))


class LevelFile(NamedTuple):
    level: Level
    remarks: list[str]
    """What is odd about the file but does not stop it loading."""


class _Line(NamedTuple):
    number: int
    text: str
    words: list[str]


def read_level(path: Path) -> LevelFile:
    try:
        return parse_level(read_text(path, MAX_MEGABYTES), printable(path.stem))
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def parse_level(text: str, name: str = "") -> LevelFile:
    """Read a level. Its title is the first line of words above the header, or else `name`."""
    lines = _lines(text)
    title, header, numbers = _find_header(lines)
    rest = [line for line in lines if _header_numbers(line) or not _is_prose(line)]
    while len(numbers) < 2 and rest and (more := _header_numbers(rest[0])):
        numbers += more
        del rest[0]
    if len(numbers) not in (2, 3):
        raise _at(header, "the header must give rows, columns and the number of walls, as 5 7 9")
    rows, columns, *walls = numbers
    try:
        check_size(rows, columns)
    except InputError as error:
        raise _at(header, str(error)) from None
    if not walls and rest and _is_wall_count(rest, rows, columns):
        walls = _header_numbers(rest.pop(0))
    body = [line for line in rest if not _is_prose(line)]
    level = Level(_grid(body, header, rows, columns), (title or name)[:MAX_TITLE_LENGTH])
    if level.shortest_route() is None:
        line = body[level.place(level.treasure)[0]]
        raise _at(line, "there is no route to the treasure: walls cut it off from the player")
    if walls and walls[0] != _wall_count(level):
        stale = f"the header says {counted(walls[0], 'wall')}; the grid has {_wall_count(level):,}"
        return LevelFile(level, [stale])
    return LevelFile(level, [])


def format_level(level: Level) -> str:
    rows = (" ".join(map(str, row)) for row in level.grid)
    return "\n".join([f"{level.rows} {level.columns}", str(_wall_count(level)), *rows]) + "\n"


def row_from_digits(digits: str) -> bytes:
    return digits.encode().translate(_FROM_DIGITS)


def _lines(text: str) -> Iterator[_Line]:
    """Yield the lines that have anything on them."""
    for line_end in ("\r\n", "\r", "\u2028", "\u2029"):
        text = text.replace(line_end, "\n")
    number, counted_to = 1, 0
    for count, found in enumerate(_LINE.finditer(text), 1):
        number += text.count("\n", counted_to, found.start())
        counted_to = found.start()
        if count > MAX_LINES:
            raise InputError(f"it is past the size limit of {MAX_LINES:,} lines")
        if len(found[0]) > MAX_LINE_LENGTH:
            raise InputError(f"line {number} is past the size limit for a line")
        plain = _COMMENT.split(found[0], 1)[0].translate(_TO_NARROW)
        if max(plain.count(";"), plain.count("\t")) > 1:
            plain = _DECIMAL_COMMA.sub(".", plain)
        plain = plain.translate(_TO_SPACES)
        if any(sign in plain for sign in ".eE"):
            plain = _ZERO_DECIMALS.sub("", plain)
        yield _Line(number, found[0], plain.split())


def _find_header(lines: Iterator[_Line]) -> tuple[str, _Line, list[int]]:
    title = ""
    for line in lines:
        if numbers := _header_numbers(line):
            return title, line, numbers
        if not title and not line.text.lower().startswith(("sep=", '"sep=', "```")):
            title = printable(line.text).strip(' ,;"#/')
        if len(line.words) > 3 and not _is_prose(line) and line.words[0].isdecimal():
            raise _at(line, "the header is missing: start with rows, columns and number of walls")
    raise InputError("there is no level in it: it needs a header such as 5 7 9, then the rows")


def _header_numbers(line: _Line) -> list[int]:
    """The numbers on a line that could be part of a header, such as `5 7` or `walls: 9`."""
    if len(line.words) > 9:
        return []
    words = _HEADER_WORDS.sub(" ", " ".join(line.words)).split()
    if len(words) > 3 or not all(word.isdecimal() and len(word) < 100 for word in words):
        return []
    return [int(word) for word in words]


def _is_prose(line: _Line) -> bool:
    """Tell a note or a rule of dashes from a row, even a row with slips such as O for 0."""
    text = "".join(line.words)
    if text.isdecimal() or 2 * sum(map(str.isdecimal, line.words)) > len(line.words):
        return False
    like_cells = sum(map(text.count, "0123456789Oo"))
    return 2 * like_cells <= len(text) or bool(_WORD.match(line.words[0]))


def _is_wall_count(lines: list[_Line], rows: int, columns: int) -> bool:
    """The count may be left out, and a row of digits run together is also one number."""
    first, numbers = lines[0], _header_numbers(lines[0])
    if len(numbers) != 1:
        return False
    digits = "".join(first.words)
    if not digits.isdecimal() or len(lines[-1].words) > 1:
        return True
    could_be_count = str(numbers[0]) == digits and numbers[0] <= rows * columns
    return could_be_count and (len(digits) != columns or len(lines) > rows)


def _grid(body: list[_Line], header: _Line, rows: int, columns: int) -> list[bytes]:
    grid = [_row(line, columns) for line in body[:rows]]
    if len(body) != rows:
        culprit = body[rows] if len(body) > rows else header
        raise _at(culprit, f"the level has {counted(len(body), 'row')}, not {rows:,} as declared")
    for thing, name in ((PLAYER, "player"), (TREASURE, "treasure")):
        found = 0
        for line, row in zip(body, grid, strict=True):
            if (found := found + row.count(thing)) > 1:
                raise _at(line, f"a second {name} ({thing}): a level has one {name}, not two")
    return grid


def _row(line: _Line, columns: int) -> bytes:
    digits = "".join(line.words)
    wrong = re.search("[^0-5]", digits)
    if wrong or (len(line.words) > 1 and len(digits) > len(line.words)):
        word = next(word for word in line.words if len(word) > 1 or not re.fullmatch("[0-5]", word))
        culprit = wrong[0] if wrong and len(line.words) == 1 else word
        advice = " (the letter O, where floor is the digit 0)" if culprit in "Oo" else ""
        raise _at(line, f"{quoted(culprit)} is not a cell{advice}: use the numbers 0 to 5")
    if len(digits) != columns:
        raise _at(line, f"this row has {counted(len(digits), 'cell')}, not {columns:,}")
    return row_from_digits(digits)


def _wall_count(level: Level) -> int:
    return sum(row.count(WALL) for row in level.grid)


def _at(line: _Line, problem: str) -> InputError:
    return InputError(f"line {line.number}: {problem}")
