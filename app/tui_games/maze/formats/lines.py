"""What both formats of level share: lines, options, and the header that gives the map's size.

The two formats are numeric (a digit for each cell) and drawn (a character for each cell). An
"option" is a line such as `title: Caves`. A "note" is a line that is not part of the map or its
header.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

from tui_games.core.chance import MAX_SEED
from tui_games.core.errors import InputError, errors_about
from tui_games.core.text import counted, printable, quoted, without_colours
from tui_games.maze.formats.draft import Draft
from tui_games.maze.level import check_size

MAX_LINES = 50_000
MAX_LINE_LENGTH = 32_000
HEADER_IS_OPTIONAL = ". If the size above the map is wrong, you can leave it out"
COMMENT = re.compile(r"#(?!N/A|[A-Z/0]{3,6}[!?])|//")  # #N/A and #REF! are a spreadsheet's cells.
OPTION = re.compile(
    r"[\s\ufeff,;]*(?P<name>title|tip|seed|map|glint)\s?: ?(?P<value>.*)", re.IGNORECASE
)
PACK_OPTION = re.compile(r"[\s\ufeff]*(?P<name>pack|author)\s?:(?P<value>.*)", re.IGNORECASE)
YES = ("yes", "on", "true")
NO = ("no", "off", "false")

_NOT_A_TITLE = re.compile(r'[ "]*(sep=|```)', re.IGNORECASE)
"""A spreadsheet's note of its separator, or the fence around code."""

# Web pages add odd spaces and invisible marks, and East Asian keyboards type at full width.
_ODD_SPACES = "\u00a0\u202f\u2007\u3000"
_INVISIBLE_MARKS = "\ufeff\u200b\u200e\u200f\u2060\x1a"
_FULL_WIDTH_OFFSET = 0xFEE0
_FROM_FULL_WIDTH = {code + _FULL_WIDTH_OFFSET: code for code in range(ord("!"), ord("~") + 1)}
_TO_PLAIN = str.maketrans(_ODD_SPACES, " " * len(_ODD_SPACES), _INVISIBLE_MARKS) | _FROM_FULL_WIDTH

# Whatever a spreadsheet, a table or a programming language puts between and around cells.
_TO_SPACES = str.maketrans(dict.fromkeys(",;|\"'`“”‘’[](){}", " "))  # noqa: RUF001
_ZERO_DECIMALS = re.compile(r"(?<=\d)(?:\.0+(?:[eE]\+?0+)?|[eE]\+?0+)(?!\S)")
"""The end of a whole number that is written as `1.0` or `1.00e+00`."""
_DECIMAL_COMMA = re.compile(r"(?<=\d),(?=\d)")
_HEADER_WORDS = re.compile(
    r"rows?|col(?:umn)?s?|height|width|size|walls?|[:=]|(?<=\d)\s?[x×*](?=\s?\d)", re.IGNORECASE
)
"""What may stand among a header's numbers, as in `rows: 5` or `5x7`."""
_MOST_HEADER_WORDS = 10
_MOST_HEADER_NUMBERS = 3
_TOO_MANY_DIGITS = 100
"""A number this long is not read, since `int` fails on thousands of digits."""


class Line(NamedTuple):
    """A line of a file, and its number from 1."""

    number: int
    text: str

    @property
    def plain(self) -> str:
        """The text with unusual spaces and full-width characters made ASCII.

        Invisible marks are removed.
        """
        return self.text.translate(_TO_PLAIN)

    @property
    def is_blank(self) -> bool:
        return not self.plain.strip()

    def error(self, problem: str) -> InputError:
        return InputError(f"line {self.number}: {problem}")


class Parsed(NamedTuple):
    """What either format's reader makes of a text."""

    grid: tuple[bytes, ...]
    rows: list[Line]
    """The line that each row of the grid is on."""
    notes: list[Line]
    """The lines that are not the map, its frame or its header. Options are among them."""
    walls: int | None
    """The number of walls that the header gives, or None if it gives none."""


class Header(NamedTuple):
    """What the numbers above a map say of its size, and perhaps of how many walls it has."""

    line: Line
    rows: int
    columns: int
    walls: int | None = None

    def check_rows(self, rows: list[Line]) -> None:
        """Raise an error unless the map has as many rows as the header says.

        The error names the line of the first extra row or, if there are too few rows, the header's
        line.
        """
        if len(rows) == self.rows:
            return
        line_at_fault = rows[self.rows] if len(rows) > self.rows else self.line
        problem = f"the level has {counted(len(rows), 'row')}, not {self.rows:,}"
        raise line_at_fault.error(problem + HEADER_IS_OPTIONAL)


def split_lines(text: str) -> list[Line]:
    """Return a text's lines, without terminal colours. Refuse too many, or one that is too long."""
    texts = without_colours(text).splitlines()
    if len(texts) > MAX_LINES:
        raise InputError(f"it is past the size limit of {MAX_LINES:,} lines")
    lines = [Line(number, text) for number, text in enumerate(texts, 1)]
    for line in lines:
        if len(line.text) > MAX_LINE_LENGTH:
            raise line.error("this line is too long")
    return lines


def join_lines(lines: Iterable[Line]) -> str:
    """Return the text of some lines, each with its line end."""
    return "".join(f"{line.text}\n" for line in lines)


def words_of(line: Line) -> list[str]:
    """Split a line, leaving out its comment and its punctuation. `1.0` becomes `1`."""
    text = COMMENT.split(line.plain, maxsplit=1)[0]
    if text.count(";") > 1 or text.count("\t") > 1:
        # Semicolons or tabs separate the cells, so a comma between digits is a decimal point.
        text = _DECIMAL_COMMA.sub(".", text)
    text = text.translate(_TO_SPACES)
    if "." in text or "e" in text.lower():  # This skips the slow pattern on most lines.
        text = _ZERO_DECIMALS.sub("", text)
    return text.split()


def header_numbers(line: Line) -> list[int]:
    """Return the numbers on a header line such as `5 7` or `walls: 9`, or [] for any other line."""
    first_words = words_of(line)[:_MOST_HEADER_WORDS]  # This saves time on a long row of the map.
    without_labels = _HEADER_WORDS.sub(" ", " ".join(first_words))
    words = without_labels.split()
    if len(words) > _MOST_HEADER_NUMBERS:
        return []
    for word in words:
        if not word.isdecimal() or len(word) >= _TOO_MANY_DIGITS:
            return []
    return [int(word) for word in words]


def read_header(lines: list[Line]) -> Header:
    """Read the rows, the columns and perhaps the walls, which may be spread over several lines."""
    numbers = []
    for line in lines:
        numbers.extend(header_numbers(line))
    first_line = lines[0]
    with errors_about(f"line {first_line.number}"):
        if len(numbers) not in (2, 3):
            raise InputError("give the size as rows and columns, such as 5 7, or leave it out")
        header = Header(first_line, *numbers)
        check_size(header.rows, header.columns)
    return header


def read_options(draft: Draft, above: list[Line]) -> tuple[Draft, list[InputError]]:
    """Set a draft's options from the lines `above` its map.

    Return the new draft, and an error for each option with a bad value. If no option gives a title,
    the first suitable note becomes the title.
    """
    notes = []
    errors = []
    for line in above:
        option = OPTION.match(line.text)
        if option is None:
            notes.append(line)
            continue
        try:
            draft = _with_option(draft, option["name"].lower(), printable(option["value"]))
        except InputError as error:
            errors.append(line.error(str(error)))
            notes.append(line)  # The line may be a note that only starts like an option.
    if not draft.title:
        draft = draft._replace(title=_title_among(notes))
    return draft, errors


def _title_among(notes: list[Line]) -> str:
    """Return the first note that could be a title, without the punctuation round it."""
    for note in notes:
        if _NOT_A_TITLE.match(note.plain) or PACK_OPTION.match(note.text):
            continue
        title = printable(note.text).strip(' ,;"#/|-')
        if title:
            return title
    return ""


def format_options(draft: Draft) -> list[str]:
    """Return a line for each option that a draft sets."""
    lines = []
    if title := printable(draft.title):
        lines.append(f"title: {title}")
    if tip := printable(draft.tip):
        lines.append(f"tip: {tip}")
    if draft.seed is not None:
        lines.append(f"seed: {draft.seed}")
    if draft.lit:
        lines.append("map: lit")
    elif draft.known:
        lines.append("map: known")
    if draft.glint:
        lines.append("glint: yes")
    return lines


def _with_option(draft: Draft, name: str, value: str) -> Draft:
    """Return the draft with one option set, or raise an `InputError` for a bad value."""
    if name == "title":
        return draft._replace(title=value)
    if name == "tip":
        return draft._replace(tip=value)
    words = words_of(Line(0, value))  # This strips any comment or quotes from the value.
    word = " ".join(words).lower()
    if name == "map":
        if word not in ("lit", "known", "unknown"):
            raise InputError(f"the map is lit, known or unknown, not {quoted(value.strip())}")
        return draft._replace(known=word != "unknown", lit=word == "lit")
    if name == "glint":
        if word not in YES + NO:
            raise InputError(f"glint is yes or no, not {quoted(value.strip())}")
        return draft._replace(glint=word in YES)
    return draft._replace(seed=_parse_seed(word))  # The only other option is `seed`.


def _parse_seed(word: str) -> int:
    # Test the length first, since `int` fails on thousands of digits.
    is_short_number = word.isdecimal() and len(word) <= len(str(MAX_SEED))
    if not is_short_number or int(word) > MAX_SEED:
        raise InputError(f"a seed is a whole number from 0 to {MAX_SEED}")
    return int(word)
