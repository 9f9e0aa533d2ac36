"""The numeric format: a digit for each cell, as people type, paste and export it.

A map may have a "header" above it, which gives its rows, its columns and perhaps its count of
walls. A "note" is any other line, such as a title. `words_of` splits a line at spaces and
punctuation, so a row has either one word for each cell or a single word of digits.
"""

import re
from itertools import takewhile

from tui_games.core import progress
from tui_games.core.errors import InputError
from tui_games.core.text import counted, quoted
from tui_games.maze.formats.lines import (
    HEADER_IS_OPTIONAL,
    OPTION,
    Header,
    Line,
    Parsed,
    header_numbers,
    read_header,
    words_of,
)
from tui_games.maze.level import MAX_SIDE, PLAYER, TREASURE, WALL, check_size

DIGITS = "012345"

_WORD = re.compile(r"(?![Oo]+\b)[^\W\d_]{3}")
"""Three letters in a row, unless they are only the letter O typed for 0."""
_VALID_CELLS = frozenset(DIGITS)
_DIGIT_LIKE = "0123456789Oo"
_NUMBERS_PER_POSITION = 3
"""Another format lists a row, a column and a piece on each line."""
# Tables for `bytes.translate`, between the digits as text and the pieces' numbers.
_PIECES = bytes(range(len(DIGITS)))
_FROM_DIGITS = bytes.maketrans(DIGITS.encode(), _PIECES)
_TO_DIGITS = bytes.maketrans(_PIECES, DIGITS.encode())


def is_numeric(line: Line) -> bool:
    """True if a line is a header or a row of numbers, even with slips such as O typed for 0."""
    words = words_of(line)
    if not words or OPTION.match(line.text):
        return False
    numbers = [word for word in words if word.isdecimal()]
    if len(numbers) > len(words) / 2 or header_numbers(line):
        return True
    # Otherwise it may be a row with slips, if it is mostly digits and does not start with a word.
    text = "".join(words)
    digits = sum(text.count(digit) for digit in _DIGIT_LIKE)
    return digits > len(text) / 2 and not _WORD.match(words[0])


def parse_numeric(lines: list[Line]) -> Parsed:
    """Read rows of numbers, with or without a header above them.

    The lines are first read as a header and a map. If that fails, and the first line seems to be a
    row rather than a faulty header, they are read again as a map with no header.
    """
    numeric_lines = []
    notes = []
    for line in lines:
        progress.report(line.number / lines[-1].number)
        if is_numeric(line):
            numeric_lines.append(line)
        else:
            notes.append(line)
    # A title such as `L10` is mostly digits, so it may be among the first numeric lines.
    titles = list(takewhile(_could_be_a_title, numeric_lines))
    after_titles = numeric_lines[len(titles) :]
    if not after_titles:
        raise InputError("there is no level in it: draw a map, or give rows of the digits 0 to 5")
    try:
        return _parse_with_header(after_titles, notes=sorted(titles + notes))
    except InputError:
        if not _starts_with_a_row(after_titles):
            raise
    return _parse_without_header(numeric_lines, notes)


def format_numeric(grid: tuple[bytes, ...]) -> list[str]:
    """Return the lines of a map in numbers: its size, its count of walls, and its rows."""
    lines = [f"{len(grid)} {len(grid[0])}", str(wall_count(grid))]
    for row in grid:
        digits = row.translate(_TO_DIGITS).decode()
        lines.append(" ".join(digits))
    return lines


def wall_count(grid: tuple[bytes, ...]) -> int:
    return sum(row.count(WALL) for row in grid)


def _could_be_a_title(line: Line) -> bool:
    """True if a line that is mostly digits could be a title, such as `L10` or `2031-05-17`."""
    if header_numbers(line):
        return False
    words = words_of(line)
    if not words[0].isdecimal():
        return True
    return len(words) in (2, 3)  # A few words that start with a number, such as `10 x2`.


def _starts_with_a_row(lines: list[Line]) -> bool:
    """True if the first line seems to be a row of the map, rather than a faulty header."""
    numbers = header_numbers(lines[0])
    if not numbers:
        return True
    if len(numbers) == 1:
        if numbers[0] > MAX_SIDE:
            return True  # The number is too big for a size, so it is a row with no spaces.
    elif min(numbers[:2]) > 1:
        return False  # The first two numbers are plausible as rows and columns.
    # The line could be either. Take it as a row if the lines, with it, make a complete map.
    return _is_a_whole_map(lines)


def _is_a_whole_map(lines: list[Line]) -> bool:
    """True if all the lines have the same word lengths, and they hold a player and a treasure."""
    layouts = set()
    characters: set[str] = set()
    for line in lines:
        words = words_of(line)
        layouts.add(tuple(len(word) for word in words))
        characters.update("".join(words))
    return len(layouts) == 1 and DIGITS[PLAYER] in characters and DIGITS[TREASURE] in characters


def _parse_without_header(rows: list[Line], notes: list[Line]) -> Parsed:
    """Read a map that is as wide as its first row."""
    columns = len(_pieces_of(rows[0]))
    check_size(len(rows), columns)
    grid = _read_grid(rows, columns, advice=" like the first")
    return Parsed(grid, rows, notes, walls=None)


def _parse_with_header(lines: list[Line], notes: list[Line]) -> Parsed:
    """Read a header, and then a map of the size that it gives."""
    header, rows = _split_off_header(lines)
    row_lengths = {len(words_of(row)) for row in rows}
    # Some other programs list a row, a column and a piece on each line. Explain that mistake.
    every_row_has_three_numbers = row_lengths == {_NUMBERS_PER_POSITION}
    if every_row_has_three_numbers and header.columns > _NUMBERS_PER_POSITION:
        raise rows[0].error(
            f"this row has 3 cells, not {header.columns:,}{HEADER_IS_OPTIONAL}."
            " A list of positions is another format: a level gives every cell of every row"
        )
    # Read the rows before counting them, since a bad row gives the more useful message.
    grid = _read_grid(rows[: header.rows], header.columns, advice=HEADER_IS_OPTIONAL)
    header.check_rows(rows)
    return Parsed(grid, rows, notes, header.walls)


def _split_off_header(lines: list[Line]) -> tuple[Header, list[Line]]:
    """Return the header, which takes from one line to three, and the lines below it."""
    is_size_on_two_lines = len(header_numbers(lines[0])) == 1
    line_count = 2 if is_size_on_two_lines else 1
    header = read_header(lines[:line_count])
    if header.walls is None and _starts_with_wall_count(lines[line_count:], header):
        line_count += 1
        header = read_header(lines[:line_count])
    return header, lines[line_count:]


def _starts_with_wall_count(lines: list[Line], header: Header) -> bool:
    """True if the first of `lines` is the header's optional count of walls.

    `lines` are the lines below the map's size. The difficulty is that a row with no spaces, such as
    `30015`, also looks like a single number.
    """
    if not lines:
        return False
    numbers = header_numbers(lines[0])
    if len(numbers) != 1:
        return False
    text = "".join(words_of(lines[0]))
    has_a_label = not text.isdecimal()
    rows_have_spaces = len(words_of(lines[-1])) > 1
    if has_a_label or rows_have_spaces:
        return True
    (count,) = numbers
    has_leading_zero = str(count) != text
    if has_leading_zero or count > header.rows * header.columns:
        return False
    # The number could be a count or a row. It is a row only if it fits, and the map needs it.
    is_as_long_as_a_row = len(text) == header.columns
    has_enough_rows_without_it = len(lines) > header.rows
    return has_enough_rows_without_it or not is_as_long_as_a_row


def _read_grid(rows: list[Line], columns: int, advice: str) -> tuple[bytes, ...]:
    """Return the pieces of each row. `advice` ends the message for a row of the wrong length."""
    grid = []
    for row in rows:
        progress.report(1)  # The bar is already full, but this lets the reading be cancelled.
        pieces = _pieces_of(row)
        if len(pieces) != columns:
            raise row.error(f"this row has {counted(len(pieces), 'cell')}, not {columns:,}{advice}")
        grid.append(pieces)
    return tuple(grid)


def _pieces_of(row: Line) -> bytes:
    """Read a row such as `3 0 1 5` or `3015`, and return a byte with the number in each cell.

    Raise an error that quotes the first cell that is not a digit from 0 to 5.
    """
    words = words_of(row)
    has_no_spaces = len(words) == 1
    cells = list(words[0]) if has_no_spaces else words
    if not _VALID_CELLS.issuperset(cells):
        bad_cells = [cell for cell in cells if cell not in _VALID_CELLS]
        raise row.error(_explain_bad_cell(bad_cells[0]))
    digits = "".join(cells)
    return digits.encode().translate(_FROM_DIGITS)  # The character "3" becomes the byte 3.


def _explain_bad_cell(cell: str) -> str:
    """Return the error message for a cell that is not a digit from 0 to 5."""
    advice = " (the letter O, where floor is the digit 0)" if cell in ("O", "o") else ""
    return f"{quoted(cell)} is not a cell{advice}: use the numbers 0 to 5"
