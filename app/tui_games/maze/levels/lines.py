"""What both formats of level share: lines, the options above the map, and the header."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tui_games.core import progress
from tui_games.core.chance import MAX_SEED
from tui_games.core.errors import InputError
from tui_games.core.text import printable, quoted
from tui_games.maze.level import check_size
from tui_games.maze.levels.draft import Draft

MAX_LINES = 5_000
MAX_LINE_LENGTH = 32_000
MAX_HEADER_LENGTH = 400
HEADER_IS_OPTIONAL = "the header can simply be left out"
INVISIBLE = "\ufeff\u200b\u200e\u200f\u2060\x1a\x00"
# East Asian keyboards type digits and commas at full width.
TO_NARROW = str.maketrans({code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)})
COMMENT = re.compile(r"#(?!N/A|[A-Z/0]{3,6}[!?])|//")  # #N/A and #REF! are a spreadsheet's cells.

# Whatever a spreadsheet, a table or a programming language puts between and around cells.
_PUNCTUATION = ",;|\"'`“”‘’[](){}" + INVISIBLE  # noqa: RUF001
_TO_SPACES = str.maketrans(_PUNCTUATION, " " * len(_PUNCTUATION))
_CONTENT = re.compile(r"[^\s,;][^\n]*")
_ZERO_DECIMALS = re.compile(r"(?<=\d)(?:\.0+(?:[eE]\+?0+)?|[eE]\+?0+)(?!\S)")
_DECIMAL_COMMA = re.compile(r"(?<=\d),(?=\d)")
_HEADER_WORDS = re.compile(
    r"rows?|col(?:umn)?s?|height|width|size|walls?|[:=]|(?<=\d)\s?[x×*](?=\s?\d)", re.IGNORECASE
)
_OPTION = re.compile(r"\ufeff?(title|tip|seed|map)\s?: ?(.*)", re.IGNORECASE)


class Line(NamedTuple):
    number: int
    text: str
    """From the first character that is neither a space nor a separator."""
    indent: str
    """What comes before that."""
    words: list[str]
    """Without a comment or punctuation."""

    def error(self, problem: str) -> InputError:
        return InputError(f"line {self.number}: {problem}")


class Parsed(NamedTuple):
    """What either format's reader makes of a text."""

    grid: tuple[bytes, ...]
    row_numbers: list[int]
    """The line that each row is on."""
    above: list[Line]
    """The lines before the map and its header."""
    has_notes: bool
    """True if there is a comment or a note anywhere after those."""
    walls: int | None
    """How many the header says there are."""


def with_plain_line_ends(text: str) -> str:
    for line_end in ("\r\n", "\r", "\u2028", "\u2029"):
        text = text.replace(line_end, "\n")
    return text


def split_lines(text: str) -> Iterator[Line]:
    """Yield the lines that have anything on them. The text must have plain line ends."""
    number, counted_to = 1, 0
    for count, found in enumerate(_CONTENT.finditer(text), 1):
        start = found.start()
        number += text.count("\n", counted_to, start)
        indent = text[text.rfind("\n", counted_to, start) + 1 : start]
        counted_to = start
        if count > MAX_LINES:
            raise InputError(f"it is past the size limit of {MAX_LINES:,} lines")
        if len(found[0]) > MAX_LINE_LENGTH:
            raise InputError(f"line {number} is past the size limit for a line")
        progress.report(start / len(text))
        yield Line(number, found[0], indent, _words(found[0]))


def header_numbers(line: Line) -> list[int]:
    """The numbers on a line that could be part of a header, such as `5 7` or `walls: 9`."""
    if len(line.words) > 9 or sum(map(len, line.words)) > MAX_HEADER_LENGTH:
        return []
    words = _HEADER_WORDS.sub(" ", " ".join(line.words)).split()
    if len(words) > 3 or not all(word.isdecimal() and len(word) < 100 for word in words):
        return []
    return [int(word) for word in words]


def check_header(header: Line, numbers: list[int]) -> None:
    if len(numbers) not in (2, 3):
        raise header.error(
            f"a header gives rows, columns and walls, as 5 7 9; {HEADER_IS_OPTIONAL}"
        )
    try:
        check_size(*numbers[:2])
    except InputError as error:
        raise header.error(str(error)) from None


def is_option(line: Line) -> bool:
    return bool(_OPTION.match(line.text))


def read_options(draft: Draft, above: list[Line]) -> tuple[Draft, list[Line], list[InputError]]:
    """Apply the lines above a map. Return the draft, the lines left unused, and any bad values."""
    notes, errors = [], []
    for line in above:
        if found := _OPTION.match(line.text):
            try:
                draft = _with_option(draft, found[1].lower(), printable(found[2]))
                continue
            except InputError as error:
                errors.append(line.error(str(error)))
        if not line.text.lower().startswith(("sep=", '"sep=', "```")):
            notes.append(line)
    for line in notes:
        if not draft.title and (title := printable(line.text).strip(' ,;"#/')):
            draft = draft._replace(title=title)
            if not COMMENT.match(line.text):
                notes = [note for note in notes if note is not line]
    return draft, notes, errors


def format_options(draft: Draft) -> list[str]:
    options = {
        "title": printable(draft.title),
        "tip": printable(draft.tip),
        "seed": "" if draft.seed is None else str(draft.seed),
        "map": "known" if draft.known else "",
    }
    return [f"{name}: {value}" for name, value in options.items() if value]


def _with_option(draft: Draft, name: str, value: str) -> Draft:
    if name == "title":
        return draft._replace(title=value)
    if name == "tip":
        return draft._replace(tip=value)
    word = " ".join(_words(value)).lower()
    if name == "map":
        if word not in ("known", "unknown"):
            raise InputError(f"the map is known or unknown, not {quoted(value.strip())}")
        return draft._replace(known=word == "known")
    if not (word.isdecimal() and len(word) <= len(str(MAX_SEED)) and int(word) <= MAX_SEED):
        raise InputError(f"a seed is a whole number from 0 to {MAX_SEED}")
    return draft._replace(seed=int(word))


def _words(text: str) -> list[str]:
    plain = COMMENT.split(text, 1)[0].translate(TO_NARROW)
    if max(plain.count(";"), plain.count("\t")) > 1:
        plain = _DECIMAL_COMMA.sub(".", plain)
    plain = plain.translate(_TO_SPACES)
    if any(sign in plain for sign in ".eE"):
        plain = _ZERO_DECIMALS.sub("", plain)
    return plain.split()
