"""The numeric format: a digit for each cell, as people type, paste and export it."""

import re
from itertools import takewhile

from tui_games.core import progress
from tui_games.core.errors import InputError
from tui_games.core.text import counted, quoted
from tui_games.maze.formats.lines import (
    HEADER_IS_OPTIONAL,
    OPTION,
    Line,
    Parsed,
    header_numbers,
    read_header,
    words_of,
)
from tui_games.maze.level import MAX_SIDE, PLAYER, TREASURE, WALL, check_size

DIGITS = "012345"

_WORD = re.compile(r"(?![Oo]+\b)[^\W\d_]{3}")
_FROM_DIGITS = bytes.maketrans(DIGITS.encode(), bytes(range(len(DIGITS))))
_TO_DIGITS = bytes.maketrans(bytes(range(len(DIGITS))), DIGITS.encode())


def is_numeric(line: Line) -> bool:
    """Tell a row or a header from a note, even a row with slips such as O for 0."""
    words = words_of(line)
    if not words or OPTION.match(line.text):
        return False
    if 2 * sum(map(str.isdecimal, words)) > len(words) or header_numbers(line):
        return True
    text = "".join(words)
    return 2 * sum(map(text.count, "0123456789Oo")) > len(text) and not _WORD.match(words[0])


def parse_numeric(lines: list[Line]) -> Parsed:
    rows, notes = list[Line](), list[Line]()
    for line in lines:
        progress.report(line.number / lines[-1].number)
        (rows if is_numeric(line) else notes).append(line)
    titles = list(takewhile(_could_be_a_title, rows))
    if len(titles) == len(rows):
        raise InputError("there is no level in it: draw a map, or give rows of the digits 0 to 5")
    try:
        return _under_a_header(rows[len(titles) :], sorted(titles + notes))
    except InputError:
        if not _starts_with_a_row(rows[len(titles) :]):
            raise
    columns = len(_row(rows[0]))
    check_size(len(rows), columns)
    return Parsed(_grid(rows, columns, " like the first"), rows, notes, None)


def format_numeric(grid: tuple[bytes, ...]) -> list[str]:
    rows = (" ".join(row.translate(_TO_DIGITS).decode()) for row in grid)
    return [f"{len(grid)} {len(grid[0])}", str(wall_count(grid)), *rows]


def wall_count(grid: tuple[bytes, ...]) -> int:
    return sum(row.count(WALL) for row in grid)


def _could_be_a_title(line: Line) -> bool:
    """True of a line such as `L10` or `2031-05-17`, which is a title if a header follows it."""
    words = words_of(line)
    return not header_numbers(line) and not (words[0].isdecimal() and len(words) not in (2, 3))


def _starts_with_a_row(lines: list[Line]) -> bool:
    """Tell a map with no header from one whose header is wrong."""
    numbers = header_numbers(lines[0])
    if not numbers or (len(numbers) == 1 and numbers[0] > MAX_SIDE):
        return True
    like_a_size = len(numbers) > 1 and min(numbers[:2]) > 1
    shapes = {tuple(map(len, words_of(line))) for line in lines}
    digits = "".join(word for line in lines for word in words_of(line))
    is_a_map = DIGITS[PLAYER] in digits and DIGITS[TREASURE] in digits
    return not like_a_size and len(shapes) == 1 and is_a_map


def _under_a_header(lines: list[Line], notes: list[Line]) -> Parsed:
    length = 2 if len(header_numbers(lines[0])) == 1 else 1
    header = read_header(lines[:length])
    if header.walls is None and _is_wall_count(lines[length:], header.rows, header.columns):
        length += 1
        header = read_header(lines[:length])
    rows = lines[length:]
    if header.columns > 3 and {len(words_of(row)) for row in rows} == {3}:
        raise rows[0].error(
            f"this row has 3 cells, not {header.columns:,}{HEADER_IS_OPTIONAL}."
            " A list of positions is another format: a level gives every cell of every row"
        )
    # Read the rows before counting them, since a bad row gives the more useful message.
    grid = _grid(rows[: header.rows], header.columns, HEADER_IS_OPTIONAL)
    header.check_rows(rows)
    return Parsed(grid, rows, notes, header.walls)


def _is_wall_count(lines: list[Line], rows: int, columns: int) -> bool:
    """True if the first line is the optional count of walls, and not a row such as `30015`."""
    if not lines or len(numbers := header_numbers(lines[0])) != 1:
        return False
    digits = "".join(words_of(lines[0]))
    if not digits.isdecimal() or len(words_of(lines[-1])) > 1:
        return True
    could_be_count = str(numbers[0]) == digits and numbers[0] <= rows * columns
    return could_be_count and (len(digits) != columns or len(lines) > rows)


def _grid(rows: list[Line], columns: int, advice: str) -> tuple[bytes, ...]:
    """`advice` ends the message for a row of the wrong length."""
    grid = []
    for line in rows:
        progress.report(1)
        grid.append(row := _row(line))
        if len(row) != columns:
            raise line.error(f"this row has {counted(len(row), 'cell')}, not {columns:,}{advice}")
    return tuple(grid)


def _row(line: Line) -> bytes:
    words = words_of(line)
    cells = list(words[0]) if len(words) == 1 else words
    if strays := set(cells).difference(DIGITS):
        stray = next(cell for cell in cells if cell in strays)
        advice = " (the letter O, where floor is the digit 0)" if stray in ("O", "o") else ""
        raise line.error(f"{quoted(stray)} is not a cell{advice}: use the numbers 0 to 5")
    return "".join(cells).encode().translate(_FROM_DIGITS)
