"""Telling what each line of a pack is: a map's row, an option, a break, a listing or a note.

A pack is a series of levels. In a pack that is one file, a "break" is the line of `---` between two
levels. A pack that is a folder may have a contents file, in which a "listing" is a line that names
a level. An "option" is a line such as `title: Caves`, and a "note" is free text.
"""

import re
from collections.abc import Iterable
from itertools import groupby

from tui_games.core.text import printable
from tui_games.maze.formats.code import looks_like_code
from tui_games.maze.formats.drawn import is_drawn
from tui_games.maze.formats.lines import OPTION, PACK_OPTION, Line
from tui_games.maze.formats.numeric import is_numeric
from tui_games.maze.level import MAX_TITLE_LENGTH

LEVEL_BREAK = "---"
"""The line that stands between the levels of a pack that is one file."""

_CHAPTER = re.compile(r"\s*chapter\s?:(?P<title>.*)", re.IGNORECASE)
_LISTING = re.compile(r"\s*- (?P<listed>[^:].*)")
_PLAYER_OR_TREASURE = re.compile("[P$35]")
"""Either piece, drawn or as a number."""


def is_break(line: Line) -> bool:
    return line.plain.strip() == LEVEL_BREAK


def is_of_a_map(line: Line) -> bool:
    """True if a line is a map's row or header, in either the drawn or the numeric format."""
    return is_drawn(line) or is_numeric(line)


def is_of_a_level(line: Line) -> bool:
    """True if a line is part of a map, an option or a level code, rather than a note."""
    if is_of_a_map(line) or OPTION.match(line.text):
        return True
    return looks_like_code(line.text.strip())


def split_levels(lines: list[Line]) -> list[list[Line]]:
    """Split a text at each line of `---`, and return the lines of each level.

    A single level may use `---` to set its notes apart. So the text stays whole unless at least two
    parts have a map, and some map has a player or a treasure. Parts with only notes are left out.
    """
    parts = []
    for are_breaks, run in groupby(lines, key=is_break):
        if not are_breaks:
            parts.append(list(run))
    parts_with_maps = [part for part in parts if _has_a_map(part)]
    if len(parts_with_maps) < 2 or not _has_player_or_treasure(lines):
        return [lines]
    return [part for part in parts if _has_more_than_notes(part)]


def above_the_map(lines: list[Line]) -> list[Line]:
    """Return the lines that come before the first map."""
    for index, line in enumerate(lines):
        if is_of_a_map(line):
            return lines[:index]
    return lines


def pack_options(lines: Iterable[Line]) -> dict[str, str]:
    """Return the values of `pack:` and `author:`, by those names, if the lines give them."""
    options = {}
    for line in lines:
        if option := PACK_OPTION.match(line.text):
            value = printable(option["value"]).strip()
            options[option["name"].lower()] = value[:MAX_TITLE_LENGTH]
    return options


def title_in(lines: list[Line]) -> str:
    """Return the value of the first `title:` option, or an empty string."""
    for line in lines:
        option = OPTION.match(line.text)
        if option is not None and option["name"].lower() == "title":
            return option["value"]
    return ""


def chapter_on(line: Line) -> str | None:
    """Return the title on a contents line such as `chapter: Caves`. None for any other line."""
    chapter = _CHAPTER.match(line.text)
    if chapter is None:
        return None
    return printable(chapter["title"]).strip()


def listing_on(line: Line) -> str | None:
    """Return what follows the dash of a contents line such as `- name: tip`. None for any other."""
    listing = _LISTING.match(line.text)
    if listing is None:
        return None
    return printable(listing["listed"]).strip()


def _has_a_map(lines: list[Line]) -> bool:
    return any(is_of_a_map(line) for line in lines)


def _has_more_than_notes(lines: list[Line]) -> bool:
    return any(is_of_a_level(line) for line in lines)


def _has_player_or_treasure(lines: list[Line]) -> bool:
    return any(_PLAYER_OR_TREASURE.search(line.plain) and is_of_a_map(line) for line in lines)
