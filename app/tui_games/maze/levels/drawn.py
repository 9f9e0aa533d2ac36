"""The drawn format: a glyph for each cell, as the game prints it."""

import re
from types import MappingProxyType

from tui_games.core.errors import InputError
from tui_games.core.text import counted, quoted
from tui_games.maze.level import (
    FLOOR,
    FRAME_GLYPH,
    GLYPHS,
    MAX_SIDE,
    PLAYER,
    TREASURE,
    WALL,
    check_size,
)
from tui_games.maze.levels.lines import (
    HEADER_IS_OPTIONAL,
    INVISIBLE,
    TO_NARROW,
    Line,
    Parsed,
    check_header,
    header_numbers,
    is_option,
)

PIECES = MappingProxyType(
    {glyph: piece for piece, glyph in enumerate(GLYPHS)} | {".": FLOOR, "#": WALL, "█": WALL}
)
LEGEND = (
    "space or . floor, O # █ wall, P player, $ treasure, @ lantern, ~ wandering snake,"
    " ^ v < > patroller, H hunter, k key, D door"
)

_TO_PIECES = str.maketrans(dict(PIECES))
_WITHOUT_GLYPHS = str.maketrans("", "", "".join(PIECES) + FRAME_GLYPH)
_TO_PLAIN = TO_NARROW | str.maketrans("\u00a0\u202f\u2007\u3000", "    ", INVISIBLE)
_EDGE = re.compile(r"\*{3,}")
_WORD = re.compile(r"[^\W\d_]{3}")


def looks_drawn(lines: list[Line]) -> bool:
    """Decide which format's complaint to give, for a text that does not load as numbers."""
    lines = [line for line in lines if not is_option(line)]
    numeric = [line for line in lines if line.words and line.words[0].isdecimal()]
    drawn = [line.text for line in lines if _is_row(line) and _is_mostly_glyphs(line)]
    if sum(len(line.words) for line in numeric) <= 3:  # No more than a header.
        return bool(drawn)
    glyphs = "".join(drawn)
    return len(drawn) > len(numeric) and GLYPHS[PLAYER] in glyphs and GLYPHS[TREASURE] in glyphs


def parse_drawn(text: str, lines: list[Line]) -> Parsed:
    framed = _frame(lines)
    top, bottom = framed or _extent(lines)
    header = [line for line in lines[:top] if header_numbers(line) and not is_option(line)]
    numbers = [number for line in header for number in header_numbers(line)]
    if header:
        check_header(header[0], numbers)
    if framed:
        rows = {line.number: _inside_frame(line) for line in lines[top + 1 : bottom - 1]}
        columns = len(_plain(lines[top].text).strip()) - 2
    else:
        rows, columns = _unframed(text, lines[top:bottom], numbers[0] if header else 0), 0
    if header:
        _check_against(header[0], rows, *numbers[:2])
        columns = numbers[1]
    columns = max(columns, *(len(row.rstrip() if header else row) for row in rows.values()))
    check_size(len(rows), columns)
    return Parsed(
        tuple(_row(number, row[:columns].ljust(columns)) for number, row in rows.items()),
        row_numbers=list(rows),
        above=[line for line in lines[:top] if line not in header],
        has_notes=bottom < len(lines),
        walls=numbers[2] if len(numbers) > 2 else None,
    )


def _plain(text: str) -> str:
    return text.translate(_TO_PLAIN)


def _is_mostly_glyphs(line: Line) -> bool:
    marks = "".join(_plain(line.text).split())
    return bool(marks) and 2 * len(marks.translate(_WITHOUT_GLYPHS)) <= len(marks)


def _is_row(line: Line) -> bool:
    return not (_is_note(line) or header_numbers(line))


def _is_note(line: Line) -> bool:
    """Tell words from a row, even a row in the wrong glyphs such as `XXXX` or `#A  #`."""
    text = _plain(line.text).strip()
    if not text or is_option(line) or text.startswith(("//", "```")) or not text.strip("-="):
        return True
    letters = set(filter(str.isalpha, text.translate(_WITHOUT_GLYPHS)))
    return len(letters) > 1 and bool(_WORD.search(text)) and not _is_mostly_glyphs(line)


def _frame(lines: list[Line]) -> tuple[int, int] | None:
    """Return the slice of `lines` that a frame takes up, if there is one."""
    texts = [_plain(line.text).strip() for line in lines]
    edges = [index for index, text in enumerate(texts) if _EDGE.fullmatch(text)]
    for top, bottom in zip(edges, [*edges[1:], None], strict=False):
        if top + 1 in (bottom, len(lines)) or not texts[top + 1].startswith(FRAME_GLYPH):
            continue
        if bottom is None:
            raise lines[top].error("the frame that starts here has no bottom edge")
        return top, bottom + 1
    return None


def _extent(lines: list[Line]) -> tuple[int, int]:
    """Return the slice of `lines` from the first row to the last."""
    rows = [index for index, line in enumerate(lines) if _is_row(line)]
    return rows[0], rows[-1] + 1


def _inside_frame(line: Line) -> str:
    text = _plain(line.text).strip()
    if not text.startswith(FRAME_GLYPH):
        raise line.error(f"this row is inside the frame, so it must start with {FRAME_GLYPH}")
    return text[1:].removesuffix(FRAME_GLYPH)


def _unframed(text: str, lines: list[Line], declared_rows: int) -> dict[int, str]:
    """Return each row by its line number. A blank line among them is floor that was trimmed."""
    rows = {line.number: _plain(line.indent + line.text).rstrip("\t") for line in lines}
    # Spaces at the ends of lines are floor only where they square off a drawing that uses them so.
    if len(set(map(len, rows.values()))) > 1 or any("." in row for row in rows.values()):
        rows = {number: row.rstrip() for number, row in rows.items()}
    if len(rows) == declared_rows:
        return rows
    first, last, width = lines[0].number, lines[-1].number, max(map(len, rows.values()))
    check_size(last - first + 1, width)
    by_number = ["start", *text.removesuffix("\n").split("\n", last + MAX_SIDE), "end"]

    def is_floor(number: int) -> bool:
        """Above and below, a blank line is a row if it is as wide as one, or the header says so."""
        line = by_number[number]
        is_missing = last - first + 1 < declared_rows
        return line == " " * width or (is_missing and not line.strip())

    while is_floor(first - 1):
        first -= 1
    while is_floor(last + 1):
        last += 1
    return {number: rows.get(number, "") for number in range(first, last + 1)}


def _check_against(header: Line, rows: dict[int, str], height: int, width: int) -> None:
    if len(rows) != height:
        raise header.error(
            f"the level has {counted(len(rows), 'row')}, not {height:,} as declared;"
            f" {HEADER_IS_OPTIONAL}"
        )
    for number, row in rows.items():
        if (cells := len(row.rstrip())) > width:
            raise InputError(
                f"line {number}: this row has {cells:,} cells, not {width:,}; {HEADER_IS_OPTIONAL}"
            )


def _row(number: int, glyphs: str) -> bytes:
    if not PIECES.keys() >= set(glyphs):
        stray = next(glyph for glyph in glyphs if glyph not in PIECES)
        raise InputError(f"line {number}: {quoted(stray)} is not a piece. The pieces are: {LEGEND}")
    return glyphs.translate(_TO_PIECES).encode()
