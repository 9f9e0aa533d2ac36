"""Level files: telling the formats apart, reading them and writing them."""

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

_PART_THEM = "To keep several levels in one file, put a line of --- between them"
_JSON_OBJECT = re.compile(r'\s*\{\s*"[A-Za-z_]+"\s*:')
_PUZZLESCRIPT_START = re.compile(r"title \w|OBJECTS$")
_SOKOBAN_ROW = re.compile(r"[-_]*#[-_ #@+$*.]*")
_ROW_OF_DIGITS = re.compile(r"[0-5]( [0-5]){3,}|[0-5]{5,}")


class LevelFile(NamedTuple):
    level: Level
    remarks: list[str]
    """What is odd about the file but does not stop it loading."""


def read_level(path: Path) -> LevelFile:
    with errors_about(path):
        return parse_level(read_text(path, MAX_MEGABYTES), printable(path.stem))


def parse_level(text: str | list[Line], name: str = "") -> LevelFile:
    """Read numbers, a drawing or a shared game. `name` is the title of a level that has none."""
    draft, lines, remarks = _read(text)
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
        return LevelFile(draft._replace(title=draft.title.strip() or name).level(), remarks)
    except InputError as error:  # All that can still be wrong is that the treasure is cut off.
        raise lines_with(TREASURE)[0].error(str(error)) if lines else error from None


def parse_draft(text: str) -> Draft:
    """Read a map that may be unfinished: with no player, say, or with the treasure walled in."""
    draft, _, _ = _read(text)
    return draft


def draft_of_shared(game: dict[str, Any]) -> Draft:
    """Return the level inside a shared maze game, which is what `show maze --json` prints."""
    grid, seed = game.get("grid"), game.get("seed")
    if not (isinstance(grid, list) and grid and all(isinstance(row, list) for row in grid)):
        raise InputError("it is not a shared maze game: it has no grid of rows")
    if seed is not None and type(seed) is not int:
        raise InputError("its seed is not a whole number")
    known, lit, glint = (game.get(name) is True for name in ("known", "lit", "glint"))
    title, tip = (str(game.get(name) or "") for name in ("title", "tip"))
    seed = seed and seed_or_fresh(seed)
    return Draft(checked_grid(grid), title, tip, seed, known, lit=lit, glint=glint)


def survives_saving(text: str) -> bool:
    """True if the editor, saving the level in this text, would write each of its lines again."""
    try:
        written = format_draft(parse_draft(text))
    except InputError:
        written = ""
    return set(map(str.strip, text.splitlines())) <= {"", *map(str.strip, written.splitlines())}


def format_draft(draft: Draft) -> str:
    as_numbers = draft.numeric and draft.classic and not draft.glint
    rows = format_numeric(draft.grid) if as_numbers else [draw_framed(draft.grid)]
    return "\n".join([*format_options(draft), *rows]) + "\n"


def format_level(level: Level) -> str:
    """Write a level plainly: in numbers if its pieces allow, and with no title or tip."""
    return format_draft(Draft.of(level)._replace(title="", tip="", numeric=True))


def _read(text: str | list[Line]) -> tuple[Draft, list[Line], list[str]]:
    """Return the draft, the line that each of its rows is on, and any remarks."""
    if isinstance(text, str) and _JSON_OBJECT.match(unfenced(text)):
        try:
            game = json.loads(unfenced(text))
        except (ValueError, RecursionError):
            raise InputError("it starts like a shared game, but its JSON is broken") from None
        return draft_of_shared(game), [], []
    lines = split_lines(text) if isinstance(text, str) else text
    _refuse_other_games(lines)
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
    draft, errors = read_options(Draft(parsed.grid, numeric=numeric), above)
    if errors and not numeric:
        raise errors[0]
    # Any note may stand above a numeric map, even one that starts like an option.
    errors += [line.error("options go above the map") for line in below if OPTION.match(line.text)]
    return draft, parsed.rows, [*map(str, errors), *_remarks_on_walls(parsed, numeric)]


def _refuse_other_games(lines: list[Line]) -> None:
    """Name the games whose maps look like ours, but use the same characters for other things."""
    texts = [line.text.strip() for line in lines]
    if "LEVELS" in texts and any(map(_PUZZLESCRIPT_START.match, texts)):
        raise InputError("it is a PuzzleScript game, not a maze for tui-games")
    # Sokoban has a player (@), and as many boxes ($) as goals (.). The player on a goal is +.
    count = "".join(filter(_SOKOBAN_ROW.fullmatch, texts)).count
    is_balanced = 0 < count("$") == count(".") + count("+") and count("@") + count("+") > 0
    if is_balanced and not any(GLYPHS[PLAYER] in line.text and is_drawn(line) for line in lines):
        raise InputError("it is a Sokoban file, not a maze for tui-games")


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
        return [f"it says that it has {counted(parsed.walls or 0, 'wall')}, but it has {walls:,}"]
    if not numeric and not walls and lanterns > 1:
        return [f"it has {lanterns:,} lanterns (@) and no wall: if they are walls, draw them as #"]
    return []
