"""The drawn format: a glyph for each cell, as the game and maze generators print it.

A "glyph" is the character for a piece. A drawing may have a "frame" of stars round it, and a
"header" above it that gives its size. A "note" is any other line, such as a title or a comment.
`line.plain` is a line's text with unusual spaces and look-alike characters made ordinary.
"""

import re
from itertools import pairwise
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

_BOX_DRAWING = "".join(chr(code) for code in range(ord("─"), ord("╿") + 1))
PIECES = MappingProxyType(
    {glyph: piece for piece, glyph in enumerate(GLYPHS)}
    | {".": FLOOR}
    | dict.fromkeys("#█%+-|" + _BOX_DRAWING, WALL)
)
"""The piece that each glyph stands for: the game's own glyphs, and those of other drawings."""
LEGEND = (
    "space or . floor, O # █ % + - | ┼ wall, P player, $ treasure, @ lantern, ~ wanderer,"
    " ^ v < > patroller, H hunter, k key, D door, B crate, = plate, G gate"
)

_TO_PIECES = str.maketrans(dict(PIECES))
"""A table for `str.translate`, which turns a glyph into the character with its piece's number."""
_WITHOUT_GLYPHS = str.maketrans("", "", "".join(PIECES) + FRAME_GLYPH)
"""A table for `str.translate`, which deletes every glyph."""
_EDGE = re.compile(r"\s*\*{3,}\s*")
"""The top or bottom of a frame."""
_NOT_A_ROW = re.compile(r"//|```|-+$|[=─━═]{3,}$|[,;]*$")
"""A comment, the fence around code, a rule under a title, or a blank line."""
_NEEDS_NO_PADDING = re.compile("[.%+|─-╿]")
"""Glyphs that show that a drawing does not use trailing spaces as floor."""
_DECORATION = re.compile(r"(?<!\S)[-=+|%─-╿]+(?!\S)")
"""Glyphs that are punctuation when they stand apart among words, as in `== The den ==`."""
_WORD = re.compile(r"[^\W\d_]{3}")
"""Three letters in a row."""


def is_drawn(line: Line) -> bool:
    """True if a line looks like a row of a drawing, even one with wrong glyphs such as `#A  #`.

    Return False for a note, an option or a header.
    """
    text = line.plain.strip()
    if _NOT_A_ROW.match(text) or OPTION.match(text) or PACK_OPTION.match(text):
        return False
    if header_numbers(line):
        return False
    return not _is_prose(text)


def _is_prose(text: str) -> bool:
    """True if a text reads as words rather than as a row of a map.

    It must have a word, and more than half of it must be characters that are not glyphs, or are
    glyphs used as decoration.
    """
    if not _WORD.search(text):
        return False
    non_glyphs = text.translate(_WITHOUT_GLYPHS)
    unknown_letters = {character for character in non_glyphs if character.isalpha()}
    if len(unknown_letters) < 2:
        return False  # A row such as `XXX XXX` is a drawing with a wrong glyph, and not prose.
    decoration = "".join(_DECORATION.findall(text))
    length = len(text.replace(" ", ""))
    return len(non_glyphs) + len(decoration) > length / 2


def parse_drawn(lines: list[Line]) -> Parsed:
    """Read a drawing, with or without a frame and a header. At least one line must be drawn."""
    frame = _find_frame(lines)
    span = _find_drawing(lines) if frame is None else frame
    above = lines[: span.start]
    below = lines[span.stop :]
    header_lines = [line for line in above if header_numbers(line)]
    header = read_header(header_lines) if header_lines else None
    if frame is None:
        rows = _unframed_rows(lines, span, header)
        frame_columns = 0
    else:
        top_edge, *inside, _bottom_edge = lines[frame.start : frame.stop]
        rows = [_inside_frame(line) for line in inside if not line.is_blank]
        frame_columns = len(top_edge.plain.strip()) - 2  # Without its corners.
    if header is None:
        widest_row = max(len(row.text) for row in rows)
        columns = max(frame_columns, widest_row)
        walls = None
    else:
        header.check_rows(rows)
        columns = header.columns
        walls = header.walls
    check_size(len(rows), columns)
    grid = tuple(_pieces_of(row, columns) for row in rows)
    notes = [line for line in above + below if line not in header_lines]
    return Parsed(grid, rows, notes, walls)


def _find_drawing(lines: list[Line]) -> range:
    """Return the range of indices from the first drawn line to the last drawn line."""
    drawn = [index for index, line in enumerate(lines) if is_drawn(line)]
    return range(drawn[0], drawn[-1] + 1)


def _find_frame(lines: list[Line]) -> range | None:
    """Return the indices of a frame's lines, edges included, or None if there is no frame."""
    top = _find_top_edge(lines)
    if top is None:
        return None
    for bottom in range(top + 1, len(lines)):
        if _EDGE.fullmatch(lines[bottom].plain):
            return range(top, bottom + 1)
    raise lines[top].error("the frame that starts here has no bottom edge")


def _find_top_edge(lines: list[Line]) -> int | None:
    """Return the index of the first line of stars that is followed by a framed row."""
    filled = [index for index, line in enumerate(lines) if not line.is_blank]
    for index, next_index in pairwise(filled):
        if not _EDGE.fullmatch(lines[index].plain):
            continue
        next_text = lines[next_index].plain.strip()
        if next_text.startswith(FRAME_GLYPH) and not _EDGE.fullmatch(next_text):
            return index
    return None


def _inside_frame(line: Line) -> Line:
    """Return a row without the frame at its two ends."""
    text = line.plain.strip()
    if not text.startswith(FRAME_GLYPH):
        raise line.error(f"this row is inside the frame, so it must start with {FRAME_GLYPH}")
    glyphs = text.removeprefix(FRAME_GLYPH).removesuffix(FRAME_GLYPH)
    return Line(line.number, glyphs)


def _unframed_rows(lines: list[Line], span: range, header: Header | None) -> list[Line]:
    """Return the rows of a drawing with no frame, all of one width and without their indent.

    `span` has the indices from the first drawn line to the last. A space is floor, so a blank line
    within the span is taken as a row of floor whose spaces were trimmed.
    """
    rows = [Line(line.number, line.plain.rstrip("\t")) for line in lines[span.start : span.stop]]
    filled_rows = [row for row in rows if not row.is_blank]
    if header is not None and header.rows == len(filled_rows):
        rows = filled_rows  # The header shows that the blank lines are only spacing.
    texts = [row.text for row in filled_rows]
    width = _drawing_width(texts)

    # Rows of floor at the top and the bottom look blank, so they lie outside the span.
    for line in reversed(lines[: span.start]):
        if not _is_row_of_floor(line, width, len(rows), header):
            break
        rows.insert(0, Line(line.number, ""))
    for line in lines[span.stop :]:
        if not _is_row_of_floor(line, width, len(rows), header):
            break
        rows.append(Line(line.number, ""))

    # Spaces that start every row are an indent. But if the rows fit the header's width when only
    # the header's own indent is removed, any further spaces are floor.
    indent = min(_indent_of(text) for text in texts)
    if header is not None:
        header_indent = _indent_of(header.line.plain)
        if width - header_indent <= header.columns:
            indent = min(indent, header_indent)
    squared_rows = []
    for row in rows:
        text = row.text[:width].ljust(width)
        squared_rows.append(Line(row.number, text[indent:]))
    return squared_rows


def _drawing_width(texts: list[str]) -> int:
    """Return the width of a drawing's rows, indent included.

    Trailing spaces count as floor only if all the rows are equally long with them. They never count
    in a drawing that uses dots for floor, or `%` or lines for walls.
    """
    lengths = {len(text) for text in texts}
    rows_are_equally_long = len(lengths) == 1
    if rows_are_equally_long and not _NEEDS_NO_PADDING.search("".join(texts)):
        return max(lengths)
    return max(len(text.rstrip()) for text in texts)


def _is_row_of_floor(line: Line, width: int, rows_so_far: int, header: Header | None) -> bool:
    """True if a line just above or below a drawing is a row of the map that is all floor.

    With no header, the line must be exactly `width` spaces. With a header, any blank line counts as
    long as the map has fewer rows than the header says.
    """
    if header is None:
        return line.plain == " " * width
    return rows_so_far < header.rows and line.is_blank


def _indent_of(text: str) -> int:
    return len(text) - len(text.lstrip())


def _pieces_of(row: Line, columns: int) -> bytes:
    """Return a byte with the piece's number for each cell of a row. Pad a short row with floor."""
    glyphs = row.text.rstrip()
    if not set(glyphs).issubset(PIECES):
        bad_glyphs = [glyph for glyph in glyphs if glyph not in PIECES]
        raise row.error(f"{quoted(bad_glyphs[0])} is not a piece. The pieces are: {LEGEND}")
    if len(glyphs) > columns:
        raise row.error(f"this row has {len(glyphs):,} cells, not {columns:,}{HEADER_IS_OPTIONAL}")
    return glyphs.ljust(columns).translate(_TO_PIECES).encode()
