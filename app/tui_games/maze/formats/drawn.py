"""The drawn format: a glyph for each cell, as the game and maze generators print it."""

import re
from types import MappingProxyType

from tui_games.core.text import quoted
from tui_games.maze.formats.lines import (
    HEADER_IS_OPTIONAL,
    OPTION,
    PACK_OPTION,
    Header,
    Line,
    Parsed,
    header_numbers,
    read_header,
)
from tui_games.maze.level import FLOOR, FRAME_GLYPH, GLYPHS, WALL, check_size

_BOX_DRAWING = "".join(map(chr, range(0x2500, 0x2580)))
PIECES = MappingProxyType(
    {glyph: piece for piece, glyph in enumerate(GLYPHS)}
    | {".": FLOOR}
    | dict.fromkeys("#█%+-|" + _BOX_DRAWING, WALL)
)
LEGEND = (
    "space or . floor, O # █ % + - | ┼ wall, P player, $ treasure, @ lantern, ~ wanderer,"
    " ^ v < > patroller, H hunter, k key, D door, B crate, = plate, G gate"
)

_TO_PIECES = str.maketrans(dict(PIECES))
_WITHOUT_GLYPHS = str.maketrans("", "", "".join(PIECES) + FRAME_GLYPH)
_EDGE = re.compile(r"\s*\*{3,}\s*")
_NOT_A_ROW = re.compile(r"//|```|-+$|[=─━═]{3,}$|[,;]*$")
"""A comment, the fence around code, a rule under a title, or a blank line."""
_NEEDS_NO_PADDING = re.compile("[.%+|─-╿]")
"""Glyphs that show that a drawing does not use trailing spaces as floor."""
_DECORATION = re.compile(r"(?<!\S)[-=+|%─-╿]+(?!\S)")
"""Glyphs that are punctuation when they stand apart among words, as in `== The den ==`."""
_WORD = re.compile(r"[^\W\d_]{3}")


def is_drawn(line: Line) -> bool:
    """Tell a row from a note or a header, even a row in the wrong glyphs such as `#A  #`."""
    marks = line.plain.strip()
    if (
        _NOT_A_ROW.match(marks)
        or OPTION.match(marks)
        or PACK_OPTION.match(marks)
        or header_numbers(line)
    ):
        return False
    strays = marks.translate(_WITHOUT_GLYPHS)
    if not _WORD.search(marks) or len(set(filter(str.isalpha, strays))) < 2:
        return True
    strays += "".join(_DECORATION.findall(marks))
    return 2 * len(strays) <= len(marks.replace(" ", ""))


def parse_drawn(lines: list[Line]) -> Parsed:
    framed = _frame(lines)
    drawn = [index for index, line in enumerate(lines) if is_drawn(line)]
    top, bottom = framed or (drawn[0], drawn[-1] + 1)
    header_lines = [line for line in lines[:top] if header_numbers(line)]
    header = read_header(header_lines) if header_lines else None
    if framed:
        rows = [_inside_frame(line) for line in lines[top + 1 : bottom - 1] if line.plain.strip()]
        columns = len(lines[top].plain.strip()) - 2
    else:
        rows, columns = _unframed(lines, top, bottom, header), 0
    if header:
        header.check_rows(rows)
    columns = header.columns if header else max(columns, *(len(row.text) for row in rows))
    check_size(len(rows), columns)
    notes = [line for line in lines[:top] + lines[bottom:] if line not in header_lines]
    return Parsed(tuple(_row(row, columns) for row in rows), rows, notes, header and header.walls)


def _frame(lines: list[Line]) -> tuple[int, int] | None:
    """Return the slice of `lines` that a frame takes up, if there is one."""
    filled = [(index, text) for index, line in enumerate(lines) if (text := line.plain.strip())]
    edges = [place for place, (_, text) in enumerate(filled) if _EDGE.fullmatch(text)]
    for top, bottom in zip(edges, [*edges[1:], None], strict=False):
        if top + 1 in (bottom, len(filled)) or not filled[top + 1][1].startswith(FRAME_GLYPH):
            continue
        if bottom is None:
            raise lines[filled[top][0]].error("the frame that starts here has no bottom edge")
        return filled[top][0], filled[bottom][0] + 1
    return None


def _inside_frame(line: Line) -> Line:
    text = line.plain.strip()
    if not text.startswith(FRAME_GLYPH):
        raise line.error(f"this row is inside the frame, so it must start with {FRAME_GLYPH}")
    return line._replace(text=text[1:].removesuffix(FRAME_GLYPH))


def _unframed(lines: list[Line], top: int, bottom: int, header: Header | None) -> list[Line]:
    """Return the rows, without their indent. A blank line among them is floor that was trimmed."""
    rows = [line._replace(text=line.plain.rstrip("\t")) for line in lines[top:bottom]]
    filled = [row.text for row in rows if row.text.strip()]
    if header and header.rows == len(filled):  # It was double spaced.
        rows = [row for row in rows if row.text.strip()]
    # Spaces at the ends of lines are floor only where they square off a drawing that uses them so.
    if len(set(map(len, filled))) > 1 or _NEEDS_NO_PADDING.search("".join(filled)):
        filled = [text.rstrip() for text in filled]
    width = max(map(len, filled))

    def is_floor(line: Line) -> bool:
        """Above and below, a blank line is a row if the header says so, or it is as wide as one."""
        if header:
            return len(rows) < header.rows and not line.plain.strip()
        return line.plain == " " * width

    while top > 0 and is_floor(lines[top - 1]):
        top -= 1
        rows.insert(0, lines[top]._replace(text=""))
    while bottom < len(lines) and is_floor(lines[bottom]):
        rows.append(lines[bottom]._replace(text=""))
        bottom += 1
    indent = _indent(filled)
    if header and width - _indent([header.line.plain]) <= header.columns:
        indent = _indent([header.line.plain, *filled])  # The rest is floor, by the header's count.
    return [row._replace(text=row.text[:width].ljust(width)[indent:]) for row in rows]


def _indent(texts: list[str]) -> int:
    return min(len(text) - len(text.lstrip()) for text in texts)


def _row(line: Line, columns: int) -> bytes:
    glyphs = line.text.rstrip()
    if not PIECES.keys() >= set(glyphs):
        stray = next(glyph for glyph in glyphs if glyph not in PIECES)
        raise line.error(f"{quoted(stray)} is not a piece. The pieces are: {LEGEND}")
    if len(glyphs) > columns:
        raise line.error(f"this row has {len(glyphs):,} cells, not {columns:,}{HEADER_IS_OPTIONAL}")
    return glyphs.ljust(columns).translate(_TO_PIECES).encode()
