"""The numeric format: a digit for each cell, as people type, paste and export it."""

import re

from tui_games.core import progress
from tui_games.core.errors import InputError
from tui_games.core.text import counted, quoted
from tui_games.maze.level import MAX_SIDE, PLAYER, TREASURE, WALL, check_size
from tui_games.maze.levels.lines import (
    COMMENT,
    HEADER_IS_OPTIONAL,
    Line,
    Parsed,
    check_header,
    header_numbers,
    is_option,
)

DIGITS = "012345"

_WORD = re.compile(r"(?![Oo]+\b)[^\W\d_]{3}")
_POSITION = re.compile(r"\d+ \d+ \S+")
_FROM_DIGITS = bytes.maketrans(DIGITS.encode(), bytes(range(len(DIGITS))))
_TO_DIGITS = bytes.maketrans(bytes(range(len(DIGITS))), DIGITS.encode())


def parse_numeric(lines: list[Line]) -> Parsed:
    top = next((index for index, line in enumerate(lines) if _starts_the_map(line)), None)
    if top is None:
        _refuse_positions(lines)
        raise InputError("there is no level in it: draw a map, or give rows of the digits 0 to 5")
    numbered = []
    for line in lines[top:]:
        progress.report(1)
        if header_numbers(line) or not _is_prose(line):
            numbered.append(line)
    try:
        body, columns, walls = _under_a_header(numbered)
        grid = _grid(body, columns, f"; {HEADER_IS_OPTIONAL}")
    except InputError:
        _refuse_positions(numbered)
        if not _starts_with_a_row(numbered):
            raise
        # A first row with a slip in it must not pass for a title.
        body = [line for line in lines if not (is_option(line) or _is_prose(line))]
        grid, walls = _without_a_header(body), None
    has_notes = len(numbered) < len(lines[top:]) or any(
        COMMENT.search(line.text) for line in numbered
    )
    return Parsed(grid, [line.number for line in body], lines[:top], has_notes, walls)


def format_numeric(grid: tuple[bytes, ...]) -> list[str]:
    rows = (" ".join(row.translate(_TO_DIGITS).decode()) for row in grid)
    return [f"{len(grid)} {len(grid[0])}", str(wall_count(grid)), *rows]


def row_from_digits(digits: str) -> bytes:
    return digits.encode().translate(_FROM_DIGITS)


def wall_count(grid: tuple[bytes, ...]) -> int:
    return sum(row.count(WALL) for row in grid)


def _starts_the_map(line: Line) -> bool:
    if is_option(line):
        return False
    if header_numbers(line):
        return True
    if len(line.words) == 1:
        return line.words[0].isdecimal()
    return len(line.words) > 3 and line.words[0].isdecimal() and not _is_prose(line)


def _starts_with_a_row(lines: list[Line]) -> bool:
    """Tell a map with no header from one whose header is wrong."""
    words, numbers = lines[0].words, header_numbers(lines[0])
    if not numbers or (len(words) == 1 and words[0].isdecimal() and numbers[0] > MAX_SIDE):
        return True
    rows = ["".join(line.words) for line in lines]
    like_a_size = len(numbers) > 1 and min(numbers[:2]) > 1
    return not like_a_size and len(set(map(len, rows))) == 1 and _is_a_map("".join(rows))


def _is_a_map(digits: str) -> bool:
    has_one_of_each = digits.count(DIGITS[PLAYER]) == digits.count(DIGITS[TREASURE]) == 1
    return has_one_of_each and not digits.strip(DIGITS)


def _refuse_positions(lines: list[Line]) -> None:
    """Recognise another way to write a level: a line for each piece, as `1 1 P`."""
    size = header_numbers(lines[0]) if lines else []
    entries = [line for line in lines[bool(size) :] if len(line.words) > 1]
    if not entries or not all(_POSITION.fullmatch(" ".join(line.words)) for line in entries):
        return
    cells = "".join(word for line in entries for word in line.words)
    if size[1:2] == [3] or _is_a_map(cells) or (size and _starts_with_a_row(lines)):
        return
    shape = f"rows of 3 cells, not {size[1]:,}" if len(size) > 1 else "rows of 3 cells"
    raise entries[0].error(
        f"this is a list of positions ({shape}), which is another format:"
        " a level gives every cell of every row"
    )


def _under_a_header(lines: list[Line]) -> tuple[list[Line], int, int | None]:
    """Return the rows, and the columns and walls that the header declares."""
    header, *rest = lines
    numbers = header_numbers(header)
    while 0 < len(numbers) < 2 and rest and (more := header_numbers(rest[0])):
        numbers += more
        del rest[0]
    check_header(header, numbers)
    rows, columns, *walls = numbers
    if not walls and rest and _is_wall_count(rest, rows, columns):
        walls = header_numbers(rest.pop(0))
    body = [line for line in rest if not _is_prose(line)]
    if len(body) != rows:
        _grid(body[:rows], columns, f"; {HEADER_IS_OPTIONAL}")  # A bad row says more.
        culprit = body[rows] if len(body) > rows else header
        raise culprit.error(
            f"the level has {counted(len(body), 'row')}, not {rows:,} as declared;"
            f" {HEADER_IS_OPTIONAL}"
        )
    return body, columns, walls[0] if walls else None


def _without_a_header(body: list[Line]) -> tuple[bytes, ...]:
    columns = len(_row(body[0]))
    check_size(len(body), columns)
    grid = _grid(body, columns, " like the first")
    for line in body:
        if len(line.words) != len(body[0].words):
            raise line.error("with no header, every row must be spaced like the first")
    return grid


def _is_prose(line: Line) -> bool:
    """Tell a note or a rule of dashes from a row, even a row with slips such as O for 0."""
    text = "".join(line.words)
    if text.isdecimal() or 2 * sum(map(str.isdecimal, line.words)) > len(line.words):
        return False
    like_cells = sum(map(text.count, "0123456789Oo"))
    return 2 * like_cells <= len(text) or bool(_WORD.match(line.words[0]))


def _is_wall_count(lines: list[Line], rows: int, columns: int) -> bool:
    """The count may be left out, and a row of digits run together is also one number."""
    first, numbers = lines[0], header_numbers(lines[0])
    if len(numbers) != 1:
        return False
    digits = "".join(first.words)
    if not digits.isdecimal() or len(lines[-1].words) > 1:
        return True
    could_be_count = str(numbers[0]) == digits and numbers[0] <= rows * columns
    return could_be_count and (len(digits) != columns or len(lines) > rows)


def _grid(body: list[Line], columns: int, advice: str) -> tuple[bytes, ...]:
    """`advice` ends the message for a row of the wrong length."""
    grid = []
    for line in body:
        progress.report(1)
        grid.append(row := _row(line))
        if len(row) != columns:
            raise line.error(f"this row has {counted(len(row), 'cell')}, not {columns:,}{advice}")
    return tuple(grid)


def _row(line: Line) -> bytes:
    digits = "".join(line.words)
    wrong = re.search("[^0-5]", digits)
    if wrong or (len(line.words) > 1 and len(digits) > len(line.words)):
        word = next(word for word in line.words if len(word) > 1 or word not in DIGITS)
        culprit = wrong[0] if wrong and len(line.words) == 1 else word
        advice = " (the letter O, where floor is the digit 0)" if culprit in "Oo" else ""
        raise line.error(f"{quoted(culprit)} is not a cell{advice}: use the numbers 0 to 5")
    return row_from_digits(digits)
