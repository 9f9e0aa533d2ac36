"""A 2048 board as text: typed or pasted in, and printed by `show`."""

import json
import re
import string
from collections.abc import Sequence
from math import isqrt

from tui_games.core.errors import InputError
from tui_games.core.text import counted, quoted, without_colours
from tui_games.twenty48.board import SIZES, Tiles, cells_of, rows_of, tiles_of

LARGEST_STARTING_POWER = 64
CELL_WIDTH = len("131072")
HEX_DIGITS = string.digits + string.ascii_lowercase
"""One for each exponent. The form is called hex, but it goes on past `f`."""
CELL_COUNTS = tuple(size**2 for size in SIZES)
EMPTY_CELLS = ("-", "–", ".", "·", "_", "none", "null", "nil")
"""Other ways to write 0."""

_NOT_A_ROW = re.compile(r"```\w*$|[*\s|│┃║]*(score|best|high ?score)\b", re.I)
"""The fence that chat programs put around code, or a line of scores."""
_FIRST_WORD = re.compile(r"[>(*\s]*([^\W\d_]{2,})\b")
_BAR = re.compile("[|│┃║]")
_LINK = re.compile(r"(?:https?://)?(?:www\.)?2048verse\.com/p/([^/?#]*)/?(?:[?#]\S*)?", re.I)


def parse_board(text: str) -> Tiles:
    """Read a position in any form: rows, a flat list, hex, a link, a ruled grid or JSON."""
    lines = [line.strip() for line in without_colours(text).lstrip("\ufeff").splitlines()]
    lines = [line for line in lines if line and not _NOT_A_ROW.match(line)]
    text = "\n".join(_without_sentences(lines)).strip("'\"`")
    if not text:
        raise InputError("the position is empty: write one like 2,2,0/0,0,0/0,4,0")
    if text.startswith("{"):
        rows = _game_state_words(text)
    elif link := _LINK.fullmatch(text):
        return _parse_hex(link[1])
    elif text.isalnum() and len(text) >= CELL_COUNTS[0]:
        return _parse_hex(text)
    else:
        rows = _ruled_words(text) or _listed_words(text)
    return checked_board(
        [[_tile(word, number) for word in row] for number, row in enumerate(rows, 1)]
    )


def checked_board(rows: list[list[int]]) -> Tiles:
    if len(rows) not in SIZES:
        raise InputError(
            f"a board has {SIZES[0]} to {SIZES[-1]} rows, with / between them, not {len(rows)}"
        )
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows):
            raise InputError(
                f"row {number} has {counted(len(row), 'cell')}, not {len(rows)}: a board is square"
            )
        for tile in row:
            if tile and not (2 <= tile <= 2**LARGEST_STARTING_POWER and tile.bit_count() == 1):
                raise _not_a_tile(str(tile), number)
    if not any(map(any, rows)):
        raise InputError("the board is empty: it needs at least one tile")
    return tuple(tile for row in rows for tile in row)


def format_board(tiles: Tiles) -> str:
    return "/".join(",".join(map(str, row)) for row in rows_of(tiles))


def format_hex(tiles: Tiles) -> str | None:
    """Return the board in hex, or None if a tile is too large to have a digit."""
    cells = cells_of(tiles)
    return "".join(HEX_DIGITS[each] for each in cells) if max(cells) < len(HEX_DIGITS) else None


def score_and_grid(tiles: Tiles, score: int, best: int = 0) -> str:
    return f"*** Score = {score}, High Score = {best} ***\n{ruled_grid(tiles)}"


def ruled_grid(tiles: Tiles, marked: Sequence[int] = ()) -> str:
    """Draw a board, with brackets round the tiles on the cells that are `marked`."""
    labels = [str(tile) if tile else "" for tile in tiles]
    for cell in marked:
        labels[cell] = f"[{labels[cell] or ' '}]"
    width = max(CELL_WIDTH, *map(len, labels))
    size = isqrt(len(tiles))
    rows = []
    for start in range(0, len(tiles), size):
        cells = [label.center(width) for label in labels[start : start + size]]
        rows.append(f"|{'|'.join(cells)}|")
    rule = "-" * len(rows[0])
    return "\n".join([rule, *(f"{row}\n{rule}" for row in rows)])


def _without_sentences(lines: list[str]) -> list[str]:
    """Leave out the words above and below a board, such as a title or a program's prompt."""
    others = [place for place, line in enumerate(lines) if not _is_sentence(line)]
    if not others:
        return lines
    return lines[others[0] : others[-1] + 1]


def _is_sentence(line: str) -> bool:
    first_word = _FIRST_WORD.match(line)
    if first_word is None or _LINK.fullmatch(line):
        return False
    return first_word[1].lower() not in EMPTY_CELLS


def _listed_words(text: str) -> list[list[str]]:
    """Split `2,2,0/0,0,0/0,4,0`. Spaces will do for commas, and a nested list for the whole."""
    lines = (line.strip().strip(" \t,[") for line in re.split(r"[/;\n\]]", text))
    rows = [re.split(r"\s*,\s*|\s+", line) for line in lines if line]
    words = [word for row in rows for word in row]
    is_flat = len(rows) in (1, len(words))
    if is_flat and len(words) >= CELL_COUNTS[0]:
        size = _size_for(len(words), "a flat list", "tile")
        return [words[start : start + size] for start in range(0, len(words), size)]
    return rows


def _ruled_words(text: str) -> list[list[str]]:
    """Split the rows of a ruled grid, if there is one. The lines around them are passed over."""
    return [
        [cell.strip().strip("[ ]") or "0" for cell in line[1:].removesuffix("|").split("|")]
        for line in _BAR.sub("|", text).splitlines()
        if line.startswith("|")
    ]


def _parse_hex(digits: str) -> Tiles:
    if stray := re.search(r"[^0-9a-zA-Z]", digits):
        raise InputError(f"{quoted(stray[0])} is not a digit of a hex position: use 0-9 and a-z")
    _size_for(len(digits), "a hex position", "digit")
    return checked_board(rows_of(tiles_of(bytes(map(HEX_DIGITS.index, digits.lower())))))


def _game_state_words(text: str) -> list[list[str]]:
    """Read what the original game keeps in the browser, whose cells are listed column first."""
    try:
        columns = json.loads(text)["grid"]["cells"]
        return [
            ["0" if cell is None else str(cell["value"]) for cell in row]
            for row in zip(*columns, strict=True)
        ]
    except (json.JSONDecodeError, RecursionError):
        raise InputError("the position begins like JSON, but is cut short or damaged") from None
    except (KeyError, TypeError, ValueError):
        raise InputError(
            "the JSON is not a gameState: it needs grid.cells, a square of nulls and tiles"
        ) from None


def _size_for(cells: int, form: str, unit: str) -> int:
    if cells not in CELL_COUNTS:
        counts = ", ".join(map(str, CELL_COUNTS[:-1]))
        raise InputError(f"{form} has {counts} or {CELL_COUNTS[-1]} {unit}s, not {cells:,}")
    return isqrt(cells)


def _tile(word: str, row: int) -> int:
    if not word:
        raise InputError(f"row {row} has an empty cell: write 0 for it")
    word = word.strip("'\"")  # A spreadsheet may quote every cell.
    if word.lower() in EMPTY_CELLS:
        return 0
    if not re.fullmatch(r"\d{1,30}", word):
        raise _not_a_tile(word, row)
    return int(word)


def _not_a_tile(word: str, row: int) -> InputError:
    return InputError(
        f"{quoted(word)} in row {row} is not a tile:"
        f" use 0, or a power of two from 2 to 2^{LARGEST_STARTING_POWER}"
    )
