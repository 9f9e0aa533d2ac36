"""Saving a pack as one file, with the level that is in the editor as it is on screen.

To do so is to export the pack. `work` is always an `OpenLevel`: a drawing from the editor (its
`draft`), with the place where it is saved.
"""

from typing import NamedTuple

from tui_games.core.errors import InputError
from tui_games.maze.formats.lines import split_lines
from tui_games.maze.formats.pack_writing import format_pack
from tui_games.maze.formats.packs import Pack, PackLevel
from tui_games.maze.formats.text import format_draft
from tui_games.maze.level import Level
from tui_games.play.my_levels import as_paragraphs
from tui_games.play.my_packs import can_be_played, entry_of
from tui_games.store.disk import file_stem
from tui_games.store.drafts import BLANK, OpenLevel
from tui_games.store.store import Store


class PackFile(NamedTuple):
    """A whole pack as one file, to send to a friend."""

    name: str
    text: str


def warning_on_exporting(store: Store, work: OpenLevel, pack: Pack) -> str | None:
    """Return a warning of any drawing that `as_one_file` will leave out, or else None."""
    warnings = []
    if work.is_in(pack.path):
        if work.changed and not can_be_played(work.draft):
            warnings.append("This drawing cannot be played yet, so your changes will be left out.")
    elif work.draft != BLANK:
        warnings.append(f"This level is not in {pack.name}, so it will not be in the file.")
    for other in store.drafts.unsaved():
        is_on_screen = other.path == work.path and other.draft == work.draft
        if other.is_in(pack.path) and not is_on_screen:
            warnings.append(f"{other.name} has changes that are not saved. They will be left out.")
    return as_paragraphs(warnings)


def as_one_file(pack: Pack, work: OpenLevel | None = None) -> PackFile:
    """Return a pack as one file's name and text, with `work`'s changes if it is in the pack."""
    if work is not None and _has_changes_to_include(pack, work):
        pack = _with_changes(pack, work)
    levels = [_level_of(entry) for entry in pack.entries]
    name = f"{file_stem(pack.name, otherwise='pack')}.txt"
    return PackFile(name, format_pack(pack.name, pack.author, levels))


def _has_changes_to_include(pack: Pack, work: OpenLevel) -> bool:
    """True if a drawing is a level of a pack, has unsaved changes, and can be played."""
    return work.changed and work.is_in(pack.path) and can_be_played(work.draft)


def _with_changes(pack: Pack, work: OpenLevel) -> Pack:
    """Return a pack as it would be if `work` were saved in it. Nothing is written."""
    lines = split_lines(format_draft(work.draft))
    entries = list(pack.entries)
    if own_entry := entry_of(pack, work):
        index = entries.index(own_entry)
        entries[index] = own_entry._replace(lines=lines)
    else:  # Add the level at the end, with its number as its name.
        number = len(entries) + 1
        entries.append(PackLevel(name=str(number), path=pack.path, lines=lines))
    return pack._replace(entries=tuple(entries))


def _level_of(entry: PackLevel) -> Level:
    """Read a level of a pack, or raise an `InputError` that names it."""
    level, error = entry.outcome()
    if level is None:
        raise InputError(f"{entry.title} cannot be played: {error}")
    return level
