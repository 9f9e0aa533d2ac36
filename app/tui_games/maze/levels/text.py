"""Level files: telling the formats apart, reading them and writing them."""

from pathlib import Path
from typing import NamedTuple

from tui_games.core import progress
from tui_games.core.errors import InputError
from tui_games.core.files import read_text
from tui_games.core.text import counted, printable
from tui_games.maze.level import GLYPHS, ONE_OF_EACH, TREASURE, Level, check_pieces
from tui_games.maze.levels.draft import Draft, NoRouteError
from tui_games.maze.levels.drawn import looks_drawn, parse_drawn
from tui_games.maze.levels.lines import (
    format_options,
    read_options,
    split_lines,
    with_plain_line_ends,
)
from tui_games.maze.levels.numeric import DIGITS, format_numeric, parse_numeric, wall_count
from tui_games.maze.levels.shared import looks_shared, parse_shared
from tui_games.maze.view import draw_framed

MAX_MEGABYTES = 16
READING_SHARE = 0.4
"""The part of the progress bar that is for reading. The rest is for finding a route."""


class LevelFile(NamedTuple):
    level: Level
    remarks: list[str]
    """What is odd about the file but does not stop it loading."""


class _Reading(NamedTuple):
    draft: Draft
    row_numbers: list[int]
    """The line that each row is on, if the text has lines."""
    remarks: list[str]
    has_comments: bool


def read_level(path: Path) -> LevelFile:
    try:
        return parse_level(read_text(path, MAX_MEGABYTES), printable(path.stem))
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def parse_level(text: str, name: str = "") -> LevelFile:
    """Read numbers, a drawing or a shared game. `name` is the title of a level that has none."""
    with progress.stage(0, READING_SHARE):
        draft, row_numbers, remarks, _ = _read(text)
    symbols = DIGITS if draft.numeric else GLYPHS
    for piece, noun in ONE_OF_EACH.items():
        found = 0
        for number, row in zip(row_numbers, draft.grid, strict=False):
            if (found := found + row.count(piece)) > 1:
                raise InputError(
                    f"line {number}: a second {noun} ({symbols[piece]}):"
                    f" a level has one {noun}, not two"
                )
    check_pieces(b"".join(draft.grid), symbols)
    try:
        with progress.stage(READING_SHARE, 1):
            return LevelFile(draft._replace(title=draft.title.strip() or name).level(), remarks)
    except NoRouteError as error:
        for number, row in zip(row_numbers, draft.grid, strict=False):
            if TREASURE in row:
                raise InputError(f"line {number}: {error}") from None
        raise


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
    as_numbers = draft.numeric and draft.classic
    rows = format_numeric(draft.grid) if as_numbers else [draw_framed(draft.grid)]
    return "\n".join([*format_options(draft), *rows]) + "\n"


def format_level(level: Level) -> str:
    """Write a level plainly: in numbers if its pieces allow, and with no title or tip."""
    return format_draft(Draft(level.grid, seed=level.seed, known=level.known, numeric=True))


def _read(text: str) -> _Reading:
    if looks_shared(text):
        # The game's moves count as notes: saving the level over it would drop them.
        return _Reading(parse_shared(text), [], [], has_comments=True)
    text = with_plain_line_ends(text)
    lines = list(split_lines(text))
    try:
        parsed, numeric = parse_numeric(lines), True
    except InputError:
        if not looks_drawn(lines):
            raise
        parsed, numeric = parse_drawn(text, lines), False
    draft, notes, errors = read_options(Draft(parsed.grid, numeric=numeric), parsed.above)
    if errors and not numeric:
        raise errors[0]
    # Any note may stand above a numeric map, even one that starts like an option.
    remarks = [str(error) for error in errors]
    if parsed.walls is not None and parsed.walls != (walls := wall_count(parsed.grid)):
        remarks.append(f"the header says {counted(parsed.walls, 'wall')}; the grid has {walls:,}")
    return _Reading(draft, parsed.row_numbers, remarks, bool(notes) or parsed.has_notes)
