"""Level files: telling the formats apart, reading them and writing them."""

import re
from pathlib import Path
from typing import NamedTuple

from tui_games.core import progress
from tui_games.core.errors import InputError, errors_about
from tui_games.core.files import read_text
from tui_games.core.text import counted, printable
from tui_games.maze.formats.draft import Draft, NoRouteError
from tui_games.maze.formats.drawn import PIECES, is_drawn, parse_drawn
from tui_games.maze.formats.lines import (
    COMMENT,
    OPTION,
    Line,
    Parsed,
    format_options,
    read_options,
    split_lines,
    words_of,
)
from tui_games.maze.formats.numeric import (
    DIGITS,
    format_numeric,
    parse_numeric,
    wall_count,
)
from tui_games.maze.formats.shared import draft_from_shared, looks_shared
from tui_games.maze.level import (
    FRAME_GLYPH,
    GLYPHS,
    LANTERN,
    ONE_OF_EACH,
    PLAYER,
    TREASURE,
    Level,
    check_pieces,
)
from tui_games.maze.view import draw_framed

MAX_MEGABYTES = 16
READING_SHARE = 0.4
"""The part of the progress bar that is for reading. The rest is for finding a route."""

_PART_THEM = "A line of --- parts the levels of a pack"
_ROW_OF_DIGITS = re.compile(r"[0-5]( [0-5]){3,}|[0-5]{5,}")


class LevelFile(NamedTuple):
    level: Level
    remarks: list[str]
    """What is odd about the file but does not stop it loading."""


class _Reading(NamedTuple):
    draft: Draft
    rows: list[Line]
    """The line that each row is on, if the text has lines."""
    remarks: list[str]
    has_comments: bool


def read_level(path: Path) -> LevelFile:
    with errors_about(path):
        return parse_level(read_text(path, MAX_MEGABYTES), printable(path.stem))


def parse_level(text: str | list[Line], name: str = "") -> LevelFile:
    """Read numbers, a drawing or a shared game. `name` is the title of a level that has none."""
    with progress.stage(0, READING_SHARE):
        draft, lines, remarks, _ = _read(text)
    symbols = DIGITS if draft.numeric else GLYPHS

    def lines_with(piece: int) -> list[Line]:
        rows = zip(lines, draft.grid, strict=False)
        return [line for line, row in rows for _ in range(row.count(piece))]

    for piece, noun in ONE_OF_EACH.items():
        if len(found := lines_with(piece)) > 1:
            second = f"a second {noun} ({symbols[piece]}): a level has one {noun}, not two"
            raise found[1].error(f"{second}. {_PART_THEM}")
    check_pieces(b"".join(draft.grid), symbols)
    try:
        with progress.stage(READING_SHARE, 1):
            return LevelFile(draft._replace(title=draft.title.strip() or name).level(), remarks)
    except NoRouteError as error:
        raise lines_with(TREASURE)[0].error(str(error)) if lines else error from None


def parse_draft(text: str) -> Draft:
    """Read a map that may be unfinished: with no player, say, or with the treasure walled in."""
    return _read(text).draft


def has_comments(text: str) -> bool:
    """True if the text holds anything that `format_draft` would not write again."""
    try:
        return _read(text).has_comments
    except InputError:
        return bool(text.strip())


def format_draft(draft: Draft) -> str:
    as_numbers = draft.numeric and draft.classic and not draft.glint
    rows = format_numeric(draft.grid) if as_numbers else [draw_framed(draft.grid)]
    return "\n".join([*format_options(draft), *rows]) + "\n"


def format_level(level: Level) -> str:
    """Write a level plainly: in numbers if its pieces allow, and with no title or tip."""
    return format_draft(Draft.of(level)._replace(title="", tip="", numeric=True))


def _read(text: str | list[Line]) -> _Reading:
    if isinstance(text, str) and looks_shared(text):
        # The game's moves count as notes: saving the level over it would drop them.
        return _Reading(draft_from_shared(text), [], [], has_comments=True)
    lines = split_lines(text) if isinstance(text, str) else text
    try:
        parsed, numeric = parse_numeric(lines), True
    except InputError:
        if not _looks_drawn(lines):
            raise
        parsed, numeric = parse_drawn(lines), False
    notes = [line for line in parsed.notes if line.plain.strip(" \t,;")]
    if stray := next(filter(_is_of_another_level, notes), None):
        raise stray.error(f"this is outside the map, and looks like a second level. {_PART_THEM}")
    above = [line for line in notes if line.number < parsed.rows[0].number]
    below = notes[len(above) :]
    draft, unused, errors = read_options(Draft(parsed.grid, numeric=numeric), above)
    if errors and not numeric:
        raise errors[0]
    # Any note may stand above a numeric map, even one that starts like an option.
    errors += [line.error("options go above the map") for line in below if OPTION.match(line.text)]
    remarks = [*map(str, errors), *_remarks_on_walls(parsed, numeric)]
    commented = numeric and any(COMMENT.search(line.text) for line in lines if line not in above)
    return _Reading(draft, parsed.rows, remarks, bool(unused or below or commented))


def _looks_drawn(lines: list[Line]) -> bool:
    """Decide which format's complaint to give, for a text that does not load as numbers."""
    rows = list(filter(is_drawn, lines))
    with_digits = [line for line in rows if re.search(r"\d", line.text)]
    return len(rows) > 2 * len(with_digits)


def _is_of_another_level(note: Line) -> bool:
    glyphs = set(note.plain.strip()) - {FRAME_GLYPH}
    if len(glyphs) > 1 and GLYPHS[PLAYER] in glyphs and glyphs <= PIECES.keys():
        return True
    return bool(_ROW_OF_DIGITS.fullmatch(" ".join(words_of(note))))


def _remarks_on_walls(parsed: Parsed, numeric: bool) -> list[str]:
    walls, lanterns = wall_count(parsed.grid), b"".join(parsed.grid).count(LANTERN)
    if parsed.walls not in (None, walls):
        return [f"the header says {counted(parsed.walls or 0, 'wall')}; the grid has {walls:,}"]
    if not numeric and not walls and lanterns > 1:
        return [f"it has {lanterns:,} lanterns (@) and no wall: if they are walls, draw them as #"]
    return []
