"""A 2048 board as text: typed or pasted in, and printed by `show`."""

import json
import re
import string
from collections.abc import Sequence
from math import isqrt

from tui_games.core.errors import InputError
from tui_games.core.text import counted, listing, quoted, without_colours
from tui_games.twenty48.board import SIZES, Tiles, cells_of, rows_of, tiles_of

LARGEST_STARTING_POWER = 64
"""A board may start with tiles of up to 2 to this power."""
CELL_WIDTH = len("131072")
HEX_DIGITS = string.digits + string.ascii_lowercase
"""One for each exponent. The form is called hex, but it goes on past `f`."""
CELL_COUNTS = tuple(size**2 for size in SIZES)
FEWEST_CELLS = min(CELL_COUNTS)
EMPTY_CELLS = ("-", "–", ".", "·", "_", "none", "null", "nil")
"""Other ways to write 0."""

_NOT_A_ROW = re.compile(r"```\w*$|[*\s|│┃║]*(score|best|high ?score)\b", re.I)
"""The fence that chat programs put around code, or a line of scores."""
_FIRST_WORD = re.compile(r"[>(*\s]*(?P<word>[^\W\d_]{2,})\b")
"""Two or more letters at the start of a line, perhaps after a prompt or a bullet."""
_BAR = re.compile("[|│┃║]")
_LINK = re.compile(
    r"(?:https?://)?(?:www\.)?2048verse\.com/p/(?P<digits>[^/?#]*)/?(?:[?#]\S*)?", re.I
)
_END_OF_ROW = re.compile(r"[/;\n\]]")
_BETWEEN_CELLS = re.compile(r"\s*,\s*|\s+")
_BYTE_ORDER_MARK = "\ufeff"

Words = list[list[str]]
"""A board's rows, with each cell still as the text that was written for it."""


def parse_board(text: str) -> Tiles:
    """Read a position in any form: rows, a flat list, hex, a link, a ruled grid or JSON."""
    text = _without_surroundings(text)
    if not text:
        raise InputError("the position is empty: write one like 2,2,0/0,0,0/0,4,0")
    if text.startswith("{"):
        return _parse_words(_game_state_words(text))
    if link := _LINK.fullmatch(text):
        return _parse_hex(link["digits"])
    if text.isalnum() and len(text) >= FEWEST_CELLS:
        return _parse_hex(text)
    if grid := _ruled_words(text):
        return _parse_words(grid)
    return _parse_words(_listed_words(text))


def checked_board(rows: list[list[int]]) -> Tiles:
    """Return the rows' tiles as one tuple, or raise `InputError` if they are not a board."""
    size = len(rows)
    if size not in SIZES:
        raise InputError(
            f"a board has {SIZES[0]} to {SIZES[-1]} rows, with / between them, not {size}"
        )
    tiles = []
    for row_number, row in enumerate(rows, 1):
        if len(row) != size:
            raise InputError(
                f"row {row_number} has {counted(len(row), 'cell')}, not {size}: a board is square"
            )
        for tile in row:
            if tile != 0 and not _is_tile(tile):
                raise _not_a_tile(str(tile), row_number)
            tiles.append(tile)
    if not any(tiles):
        raise InputError("the board is empty: it needs at least one tile")
    return tuple(tiles)


def format_board(tiles: Tiles) -> str:
    """Return the board on one line, such as `2,2,0/0,0,0/0,4,0`."""
    rows = []
    for row in rows_of(tiles):
        rows.append(",".join(str(tile) for tile in row))
    return "/".join(rows)


def format_hex(tiles: Tiles) -> str | None:
    """Return the board in hex, or None if a tile is too large to have a digit."""
    exponents = cells_of(tiles)
    if max(exponents) >= len(HEX_DIGITS):
        return None
    return "".join(HEX_DIGITS[exponent] for exponent in exponents)


def score_and_grid(tiles: Tiles, score: int, best: int = 0) -> str:
    return f"*** Score = {score}, High Score = {best} ***\n{ruled_grid(tiles)}"


def ruled_grid(tiles: Tiles, marked: Sequence[int] = ()) -> str:
    """Draw a board, with brackets round the tiles on the cells that are `marked`."""
    labels = [str(tile) if tile else "" for tile in tiles]
    for cell in marked:
        labels[cell] = f"[{labels[cell]}]" if labels[cell] else "[ ]"
    longest_label = max(len(label) for label in labels)
    width = max(CELL_WIDTH, longest_label)
    size = isqrt(len(tiles))
    # Each cell has a bar after it, and the first has one before it too.
    rule = "-" * (size * (width + 1) + 1)
    lines = [rule]
    for start in range(0, len(tiles), size):
        cells = [label.center(width) for label in labels[start : start + size]]
        lines.append(f"|{'|'.join(cells)}|")
        lines.append(rule)
    return "\n".join(lines)


def _without_surroundings(text: str) -> str:
    """Leave out what gets copied with a board: colours, scores, sentences, fences and quotes."""
    text = without_colours(text).lstrip(_BYTE_ORDER_MARK)
    lines = [line.strip() for line in text.splitlines()]
    lines = [line for line in lines if line and not _NOT_A_ROW.match(line)]
    lines = _without_sentences(lines)
    return "\n".join(lines).strip("'\"`")


def _without_sentences(lines: list[str]) -> list[str]:
    """Leave out the words above and below a board, such as a title or a program's prompt.

    If every line looks like a sentence, keep them all.
    """
    board_lines = [number for number, line in enumerate(lines) if not _is_sentence(line)]
    if not board_lines:
        return lines
    first = board_lines[0]
    last = board_lines[-1]
    return lines[first : last + 1]


def _is_sentence(line: str) -> bool:
    """True if the line starts with a word, other than a link or a word for an empty cell."""
    start = _FIRST_WORD.match(line)
    if start is None or _LINK.fullmatch(line):
        return False
    return start["word"].lower() not in EMPTY_CELLS


def _listed_words(text: str) -> Words:
    """Split a board such as `2,2,0/0,0,0/0,4,0` into rows of words.

    Spaces are accepted in place of commas. So is a nested list, such as `[[2, 2, 0], ...]`, and a
    flat list of all the cells.
    """
    rows = []
    words = []
    for piece in _END_OF_ROW.split(text):
        line = piece.strip().strip(" \t,[")
        if line:
            row = _BETWEEN_CELLS.split(line)
            rows.append(row)
            words.extend(row)
    # A flat list has all its cells on one line, or each on a line of its own.
    is_flat = len(rows) == 1 or len(rows) == len(words)
    if is_flat and len(words) >= FEWEST_CELLS:
        size = _checked_size(len(words), form="a flat list", unit="tile")
        return [words[start : start + size] for start in range(0, len(words), size)]
    return rows


def _ruled_words(text: str) -> Words:
    """Split the rows of a ruled grid, such as `| 2 |   | 4 |`. Other lines are passed over."""
    rows = []
    for line in _BAR.sub("|", text).splitlines():
        if not line.startswith("|"):
            continue
        row = []
        for cell in line.removeprefix("|").removesuffix("|").split("|"):
            word = cell.strip().strip("[ ]")  # A marked tile is drawn in brackets.
            row.append(word if word else "0")
        rows.append(row)
    return rows


def _game_state_words(text: str) -> Words:
    """Read the JSON that the original game keeps in the browser. It lists columns, not rows."""
    rows = []
    try:
        columns = json.loads(text)["grid"]["cells"]
        for row in zip(*columns, strict=True):
            rows.append(["0" if cell is None else str(cell["value"]) for cell in row])
    except (json.JSONDecodeError, RecursionError):
        raise InputError("the position begins like JSON, but is cut short or damaged") from None
    except (KeyError, TypeError, ValueError):
        raise InputError(
            "the JSON is not a gameState: it needs grid.cells, a square of nulls and tiles"
        ) from None
    return rows


def _parse_hex(digits: str) -> Tiles:
    """Read a board that has one digit for each cell: the exponent of its tile."""
    if stray := re.search(r"[^0-9a-zA-Z]", digits):
        character = quoted(stray.group())
        raise InputError(f"{character} is not a digit of a hex position: use 0-9 and a-z")
    _checked_size(len(digits), form="a hex position", unit="digit")
    exponents = bytes(HEX_DIGITS.index(digit) for digit in digits.lower())
    rows = rows_of(tiles_of(exponents))
    return checked_board(rows)


def _checked_size(cell_count: int, form: str, unit: str) -> int:
    """Return the side of a board with `cell_count` cells, or raise `InputError` if there is none.

    `form` and `unit` are words for the error, such as "a flat list" and "tile".
    """
    if cell_count not in CELL_COUNTS:
        counts = listing([str(count) for count in CELL_COUNTS], last_word="or")
        raise InputError(f"{form} has {counts} {unit}s, not {cell_count:,}")
    return isqrt(cell_count)


def _parse_words(words: Words) -> Tiles:
    rows = []
    for row_number, row in enumerate(words, 1):
        rows.append([_parse_tile(word, row_number) for word in row])
    return checked_board(rows)


def _parse_tile(word: str, row_number: int) -> int:
    """Return the number written in a cell, or 0 if the word stands for an empty one."""
    if not word:
        raise InputError(f"row {row_number} has an empty cell: write 0 for it")
    word = word.strip("'\"")  # A spreadsheet may quote every cell.
    if word.lower() in EMPTY_CELLS:
        return 0
    if not re.fullmatch(r"\d{1,30}", word):
        raise _not_a_tile(word, row_number)
    return int(word)


def _is_tile(number: int) -> bool:
    is_power_of_two = number.bit_count() == 1
    return is_power_of_two and 2 <= number <= 2**LARGEST_STARTING_POWER


def _not_a_tile(word: str, row_number: int) -> InputError:
    return InputError(
        f"{quoted(word)} in row {row_number} is not a tile:"
        f" use 0, or a power of two from 2 to 2^{LARGEST_STARTING_POWER}"
    )
