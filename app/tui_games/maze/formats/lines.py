"""What both formats of level share: lines, options, and the header that gives the map's size."""

import re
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
OPTION = re.compile(r"[\s\ufeff,;]*(title|tip|seed|map|glint)\s?: ?(.*)", re.IGNORECASE)
YES, NO = ("yes", "on", "true"), ("no", "off", "false")
PACK_OPTION = re.compile(r"[\s\ufeff]*(pack|author)\s?:(.*)", re.IGNORECASE)

_NOT_A_TITLE = re.compile(r'[ "]*(sep=|```)', re.IGNORECASE)
# Web pages add odd spaces and invisible marks, and East Asian keyboards type at full width.
_TO_PLAIN = str.maketrans(
    "\u00a0\u202f\u2007\u3000", "    ", "\ufeff\u200b\u200e\u200f\u2060\x1a"
) | {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}
# Whatever a spreadsheet, a table or a programming language puts between and around cells.
_TO_SPACES = str.maketrans(dict.fromkeys(",;|\"'`“”‘’[](){}", " "))  # noqa: RUF001
_ZERO_DECIMALS = re.compile(r"(?<=\d)(?:\.0+(?:[eE]\+?0+)?|[eE]\+?0+)(?!\S)")
_DECIMAL_COMMA = re.compile(r"(?<=\d),(?=\d)")
_HEADER_WORDS = re.compile(
    r"rows?|col(?:umn)?s?|height|width|size|walls?|[:=]|(?<=\d)\s?[x×*](?=\s?\d)", re.IGNORECASE
)


class Line(NamedTuple):
    number: int
    text: str

    @property
    def plain(self) -> str:
        return self.text.translate(_TO_PLAIN)

    def error(self, problem: str) -> InputError:
        return InputError(f"line {self.number}: {problem}")


class Parsed(NamedTuple):
    """What either format's reader makes of a text."""

    grid: tuple[bytes, ...]
    rows: list[Line]
    notes: list[Line]
    """The lines that are not the map, its frame or its header. Options are among them."""
    walls: int | None
    """How many the header says there are."""


class Header(NamedTuple):
    line: Line
    rows: int
    columns: int
    walls: int | None = None

    def check_rows(self, rows: list[Line]) -> None:
        if len(rows) != self.rows:
            culprit = rows[self.rows] if len(rows) > self.rows else self.line
            has = f"the level has {counted(len(rows), 'row')}, not {self.rows:,}"
            raise culprit.error(has + HEADER_IS_OPTIONAL)


def split_lines(text: str) -> list[Line]:
    texts = without_colours(text).splitlines()
    if len(texts) > MAX_LINES:
        raise InputError(f"it is past the size limit of {MAX_LINES:,} lines")
    lines = [Line(number, text) for number, text in enumerate(texts, 1)]
    for line in lines:
        if len(line.text) > MAX_LINE_LENGTH:
            raise line.error("this line is too long")
    return lines


def words_of(line: Line) -> list[str]:
    """Split a line, leaving out its comment and its punctuation."""
    text = COMMENT.split(line.plain, 1)[0]
    if max(text.count(";"), text.count("\t")) > 1:
        text = _DECIMAL_COMMA.sub(".", text)
    text = text.translate(_TO_SPACES)
    return (_ZERO_DECIMALS.sub("", text) if "." in text or "e" in text.lower() else text).split()


def header_numbers(line: Line) -> list[int]:
    """The numbers on a line that could be part of a header, such as `5 7` or `walls: 9`."""
    words = _HEADER_WORDS.sub(" ", " ".join(words_of(line)[:10])).split()
    if len(words) > 3 or not all(word.isdecimal() and len(word) < 100 for word in words):
        return []
    return [int(word) for word in words]


def read_header(lines: list[Line]) -> Header:
    numbers = [number for line in lines for number in header_numbers(line)]
    with errors_about(f"line {lines[0].number}"):
        if len(numbers) not in (2, 3):
            raise InputError("give the size as rows and columns, such as 5 7, or leave it out")
        check_size(*numbers[:2])
    return Header(lines[0], *numbers)


def read_options(draft: Draft, above: list[Line]) -> tuple[Draft, list[InputError]]:
    """Apply the lines above a map. Return the draft, and an error for each bad value."""
    notes, errors = [], []
    for line in above:
        if found := OPTION.match(line.text):
            try:
                draft = _with_option(draft, found[1].lower(), printable(found[2]))
                continue
            except InputError as error:
                errors.append(line.error(str(error)))
        if not _NOT_A_TITLE.match(line.plain) and not PACK_OPTION.match(line.text):
            notes.append(printable(line.text).strip(' ,;"#/|-'))
    return draft._replace(title=draft.title or next(filter(None, notes), "")), errors


def format_options(draft: Draft) -> list[str]:
    options = {
        "title": printable(draft.title),
        "tip": printable(draft.tip),
        "seed": "" if draft.seed is None else str(draft.seed),
        "map": "lit" if draft.lit else "known" if draft.known else "",
        "glint": "yes" if draft.glint else "",
    }
    return [f"{name}: {value}" for name, value in options.items() if value]


def _with_option(draft: Draft, name: str, value: str) -> Draft:
    if name == "title":
        return draft._replace(title=value)
    if name == "tip":
        return draft._replace(tip=value)
    word = " ".join(words_of(Line(0, value))).lower()
    if name == "map":
        if word not in ("lit", "known", "unknown"):
            raise InputError(f"the map is lit, known or unknown, not {quoted(value.strip())}")
        return draft._replace(known=word != "unknown", lit=word == "lit")
    if name == "glint":
        if word not in (*YES, *NO):
            raise InputError(f"glint is yes or no, not {quoted(value.strip())}")
        return draft._replace(glint=word in YES)
    if not (word.isdecimal() and len(word) <= len(str(MAX_SEED)) and int(word) <= MAX_SEED):
        raise InputError(f"a seed is a whole number from 0 to {MAX_SEED}")
    return draft._replace(seed=int(word))
