"""Writing the text of a pack, and changing one level in it without touching the player's notes.

An "entry" is one level as its pack lists it. A pack is either one file, with a "break" line of
`---` between levels, or a folder, whose "contents" file lists the levels. A pack's "heading" is its
`pack:` and `author:` lines.
"""

from collections.abc import Iterable

from tui_games.maze.formats.draft import Draft
from tui_games.maze.formats.lines import PACK_OPTION, Line, join_lines, split_lines
from tui_games.maze.formats.pack_lines import LEVEL_BREAK, is_break, is_of_a_level, listing_on
from tui_games.maze.formats.packs import PackLevel
from tui_games.maze.formats.text import format_draft
from tui_games.maze.level import Level


def format_heading(name: str, author: str) -> str:
    """Write the lines that give a pack's name, and its author if it has one."""
    heading = f"pack: {name}\n"
    if author:
        heading += f"author: {author}\n"
    return heading


def format_contents(entries: Iterable[PackLevel]) -> str:
    """Write the lines of a folder's contents that list these levels, under their chapters."""
    lines = []
    chapter = ""
    for entry in entries:
        if entry.chapter and entry.chapter != chapter:
            lines.append(f"chapter: {entry.chapter}\n")
        chapter = entry.chapter
        if entry.tip:
            lines.append(f"- {entry.name}: {entry.tip}\n")
        else:
            lines.append(f"- {entry.name}\n")
    return "".join(lines)


def format_pack(name: str, author: str, levels: Iterable[Level]) -> str:
    """Write a pack as one file."""
    parts = [format_heading(name, author)]
    for level in levels:
        parts.append(format_draft(Draft.of(level)))
    return f"{LEVEL_BREAK}\n".join(parts)


def with_level_replaced(text: str, entry: PackLevel, level: str) -> str:
    """Return a file's `text` with the entry's level replaced by `level`, the new level's text.

    Notes are kept. Notes that stood among the old level's lines go just above the new level.
    """
    lines = split_lines(text)
    # In a pack that is a folder, an entry has no `lines`, because the whole file is its level.
    entry_lines = lines if entry.lines is None else entry.lines
    replaced = [line for line in entry_lines if is_of_a_level(line)]
    start = replaced[0].number - 1  # Lines are numbered from 1.
    stop = replaced[-1].number
    notes = [line for line in lines[start:stop] if line not in replaced and not line.is_blank]
    return join_lines(lines[:start]) + join_lines(notes) + level + join_lines(lines[stop:])


def with_level_removed(text: str, entry: PackLevel) -> str:
    """Return the text of a one-file pack without an entry's level and notes.

    The pack's heading stays, even if it is among the entry's lines. The break above the entry is
    removed too. If there is no break above, the break below is removed instead, unless it is needed
    to end the heading.
    """
    assert entry.lines is not None  # The pack is one file.
    lines = split_lines(text)
    removed = {line.number for line in entry.lines if not PACK_OPTION.match(line.text)}
    keeps_the_heading = len(removed) < len(entry.lines)
    breaks = {line.number for line in lines if is_break(line)}
    line_above = entry.lines[0].number - 1
    line_below = entry.lines[-1].number + 1
    if line_above in breaks:
        removed.add(line_above)
    elif not keeps_the_heading:
        removed.add(line_below)
    return join_lines(line for line in lines if line.number not in removed)


def with_listing_removed(text: str, entry: PackLevel) -> str:
    """Return the text of a folder's contents without the line that lists an entry."""
    return join_lines(line for line in split_lines(text) if not _is_listing_of(line, entry))


def _is_listing_of(line: Line, entry: PackLevel) -> bool:
    """True if a line of a folder's contents is this entry's `- name` or `- name: tip`."""
    listing = listing_on(line)
    if listing is None:
        return False
    name, _, _tip = listing.partition(":")
    return entry.name in (listing, name.strip())  # A file's own name may hold a colon.
