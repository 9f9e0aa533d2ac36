"""Level files: telling the formats apart, reading them and writing them.

A level file is numeric (a digit for each cell), drawn (a character for each cell), or the JSON of a
shared game. A "draft" is a map that has not been checked. A "note" is a line outside the map. A
"remark" is a warning that does not stop the level from loading.
"""

import json
import re
from pathlib import Path
from typing import Any, NamedTuple

from tui_games.core.chance import seed_or_fresh
from tui_games.core.errors import InputError, errors_about
from tui_games.core.files import read_text
from tui_games.core.text import counted, printable, unfenced
from tui_games.maze.formats.draft import Draft
from tui_games.maze.formats.drawn import PIECES, is_drawn, parse_drawn
from tui_games.maze.formats.lines import (
    OPTION,
    Line,
    Parsed,
    format_options,
    read_options,
    split_lines,
    words_of,
)
from tui_games.maze.formats.numeric import DIGITS, format_numeric, parse_numeric, wall_count
from tui_games.maze.level import (
    FRAME_GLYPH,
    GLYPHS,
    LANTERN,
    ONE_OF_EACH,
    PLAYER,
    TREASURE,
    Level,
    check_pieces,
    checked_grid,
)
from tui_games.maze.view import draw_framed

MAX_MEGABYTES = 16

_ONE_LEVEL_ADVICE = "To keep several levels in one file, put a line of --- between them"
_JSON_OBJECT = re.compile(r'\s*\{\s*"[A-Za-z_]+"\s*:')
_PUZZLESCRIPT_START = re.compile(r"title \w|OBJECTS$")
_SOKOBAN_ROW = re.compile(r"[-_]*#[-_ #@+$*.]*")
_ROW_OF_DIGITS = re.compile(r"[0-5]( [0-5]){3,}|[0-5]{5,}")
_ANY_DIGIT = re.compile(r"\d")


class LevelFile(NamedTuple):
    level: Level
    remarks: list[str]
    """What is odd about the file but does not stop it loading."""


class _Reading(NamedTuple):
    """What a text holds, before the level is checked."""

    draft: Draft
    rows: list[Line]
    """The line that each row of the map is on. The list is empty for a shared game."""
    remarks: list[str]

    def line_of_each(self, piece: int) -> list[Line]:
        """Find each `piece` on the map, and return the line of the file that each is on.

        If a row has two players, say, its line is listed twice. So the list's second item is always
        the line of the second player, which an error message can then name.
        """
        if not self.rows:
            return []  # A shared game is JSON, so its map has no lines.
        lines = []
        for line, cells in zip(self.rows, self.draft.grid, strict=True):
            for _ in range(cells.count(piece)):
                lines.append(line)
        return lines


def read_level(path: Path) -> LevelFile:
    """Read a file of one level. If the level has no title, it takes the file's name."""
    with errors_about(path):
        return parse_level(read_text(path, MAX_MEGABYTES), printable(path.stem))


def parse_level(text: str | list[Line], name: str = "") -> LevelFile:
    """Read numbers, a drawing or a shared game. `name` is the title of a level that has none."""
    reading = _read(text)
    _check_pieces(reading)
    title = reading.draft.title.strip() or name
    try:
        level = reading.draft._replace(title=title).level()
    except InputError as error:
        # The pieces are already checked, so the error is that the treasure cannot be reached.
        if not reading.rows:
            raise  # A shared game has no lines for the error to name.
        (treasure_line,) = reading.line_of_each(TREASURE)
        raise treasure_line.error(str(error)) from None
    return LevelFile(level, reading.remarks)


def _check_pieces(reading: _Reading) -> None:
    """Raise an error if the map has too few or too many of a piece.

    A second player or treasure is caught here, so that the error can name its line. `check_pieces`
    makes all the other checks.
    """
    symbols = DIGITS if reading.draft.numeric else GLYPHS
    for piece, noun in ONE_OF_EACH.items():
        lines = reading.line_of_each(piece)
        if len(lines) > 1:
            second_line = lines[1]
            problem = f"a second {noun} ({symbols[piece]}): a level has one {noun}, not two"
            raise second_line.error(f"{problem}. {_ONE_LEVEL_ADVICE}")
    check_pieces(b"".join(reading.draft.grid), symbols)


def parse_draft(text: str) -> Draft:
    """Read a map that may be unfinished: with no player, say, or with the treasure walled in."""
    return _read(text).draft


def draft_of_shared(game: dict[str, Any]) -> Draft:
    """Return the level inside a shared maze game, which is what `show maze --json` prints."""
    grid = game.get("grid")
    if not isinstance(grid, list) or not grid or not all(isinstance(row, list) for row in grid):
        raise InputError("it is not a shared maze game: it has no grid of rows")
    seed = game.get("seed")
    if seed is not None:
        if type(seed) is not int:  # `isinstance` would let true and false through.
            raise InputError("its seed is not a whole number")
        seed = seed_or_fresh(seed)  # This raises an error if the seed is out of range.
    return Draft(
        checked_grid(grid),
        title=str(game.get("title") or ""),
        tip=str(game.get("tip") or ""),
        seed=seed,
        known=game.get("known") is True,
        lit=game.get("lit") is True,
        glint=game.get("glint") is True,
    )


def survives_saving(text: str) -> bool:
    """True if reading the level in this text and saving it again would lose none of its lines."""
    try:
        written = format_draft(parse_draft(text))
    except InputError:
        written = ""
    return _filled_lines(text).issubset(_filled_lines(written))


def _filled_lines(text: str) -> set[str]:
    """Return a text's lines that are not blank, without the spaces round them."""
    return {line.strip() for line in text.splitlines() if line.strip()}


def format_draft(draft: Draft) -> str:
    """Return a draft as the text of a level file.

    Use the numeric format if the draft was read from it, has only pieces that it can write, and has
    no glint. Otherwise, use a framed drawing.
    """
    lines = format_options(draft)
    if draft.numeric and draft.classic and not draft.glint:
        lines.extend(format_numeric(draft.grid))
    else:
        lines.append(draw_framed(draft.grid))
    return "\n".join(lines) + "\n"


def format_level(level: Level) -> str:
    """Write a level plainly: in numbers if its pieces allow, and with no title or tip."""
    plain_draft = Draft.of(level)._replace(title="", tip="", numeric=True)
    return format_draft(plain_draft)


def _read(text: str | list[Line]) -> _Reading:
    """Read a whole text, or some lines of a pack, in whichever format they are."""
    if not isinstance(text, str):
        return _read_lines(text)
    without_fence = unfenced(text)
    if not _JSON_OBJECT.match(without_fence):
        return _read_lines(split_lines(text))
    try:
        game = json.loads(without_fence)
    except (ValueError, RecursionError):
        raise InputError("it starts like a shared game, but its JSON is broken") from None
    return _Reading(draft_of_shared(game), rows=[], remarks=[])


def _read_lines(lines: list[Line]) -> _Reading:
    """Read a map, in numbers or else as a drawing, and the options above it."""
    _refuse_other_games(lines)
    try:
        parsed = parse_numeric(lines)
        numeric = True
    except InputError:
        if not _looks_drawn(lines):
            raise
        parsed = parse_drawn(lines)
        numeric = False
    # Leave out blank lines, including a spreadsheet's empty rows, which are only separators.
    notes = [line for line in parsed.notes if line.plain.strip(" \t,;")]
    for note in notes:
        if _is_of_another_level(note):
            problem = "this is outside the map, and looks like a second level"
            raise note.error(f"{problem}. {_ONE_LEVEL_ADVICE}")
    first_row = parsed.rows[0]
    above = [note for note in notes if note.number < first_row.number]
    below = notes[len(above) :]
    draft, errors = read_options(Draft(parsed.grid, numeric=numeric), above)
    # Any text is allowed above a numeric map, so a bad option there is a remark and not an error.
    if errors and not numeric:
        raise errors[0]
    for note in below:
        if OPTION.match(note.text):
            errors.append(note.error("options go above the map"))
    remarks = [str(error) for error in errors]
    return _Reading(draft, parsed.rows, remarks + _remarks_on_walls(parsed, numeric))


def _refuse_other_games(lines: list[Line]) -> None:
    """Raise an error for a PuzzleScript or Sokoban file, whose maps could be mistaken for ours."""
    texts = [line.text.strip() for line in lines]
    if "LEVELS" in texts and any(_PUZZLESCRIPT_START.match(text) for text in texts):
        raise InputError("it is a PuzzleScript game, not a maze for tui-games")
    if _has_sokoban_pieces(texts) and not _has_our_player(lines):
        raise InputError("it is a Sokoban file, not a maze for tui-games")


def _has_sokoban_pieces(texts: list[str]) -> bool:
    """True if the lines have Sokoban's player, and as many of its boxes as of its goals.

    In Sokoban, `@` is the player, `$` is a box, `.` is a goal and `+` is the player on a goal.
    """
    glyphs = "".join(text for text in texts if _SOKOBAN_ROW.fullmatch(text))
    players_on_goals = glyphs.count("+")
    players = glyphs.count("@") + players_on_goals
    goals = glyphs.count(".") + players_on_goals
    boxes = glyphs.count("$")
    return players > 0 and boxes > 0 and boxes == goals


def _has_our_player(lines: list[Line]) -> bool:
    """True if a row of a drawing has this game's glyph for the player."""
    return any(GLYPHS[PLAYER] in line.text and is_drawn(line) for line in lines)


def _looks_drawn(lines: list[Line]) -> bool:
    """True if most of the lines that could be rows of a drawing have no digit in them."""
    rows = [line for line in lines if is_drawn(line)]
    rows_with_digits = [row for row in rows if _ANY_DIGIT.search(row.text)]
    return len(rows_with_digits) < len(rows) / 2


def _is_of_another_level(note: Line) -> bool:
    """True if a line outside the map looks like a drawn row with a player, or a row of digits."""
    glyphs = set(note.plain.strip()) - {FRAME_GLYPH}
    is_drawn_row = len(glyphs) > 1 and glyphs.issubset(PIECES)  # A lone letter is not a row.
    if is_drawn_row and GLYPHS[PLAYER] in glyphs:
        return True
    words = " ".join(words_of(note))
    return _ROW_OF_DIGITS.fullmatch(words) is not None


def _remarks_on_walls(parsed: Parsed, numeric: bool) -> list[str]:
    """Point out a wrong count of walls, or a drawing that seems to use lanterns for walls."""
    walls = wall_count(parsed.grid)
    if parsed.walls is not None and parsed.walls != walls:
        return [f"it says that it has {counted(parsed.walls, 'wall')}, but it has {walls:,}"]
    lanterns = sum(row.count(LANTERN) for row in parsed.grid)
    if not numeric and walls == 0 and lanterns > 1:
        return [f"it has {lanterns:,} lanterns (@) and no wall: if they are walls, draw them as #"]
    return []
