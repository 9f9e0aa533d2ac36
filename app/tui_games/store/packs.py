"""The files of packs: copying or deleting one, and adding, replacing or deleting a level in one.

A pack is either one file that holds all its levels, or a folder with a file for each level. A
folder may also have a contents file, which gives the pack's name and lists its levels in order. A
"stem" is a file's name without its extension.
"""

import shutil
from collections.abc import Container, Iterator
from contextlib import contextmanager
from pathlib import Path

from tui_games.core import progress
from tui_games.core.errors import InputError, errors_about
from tui_games.core.files import MEGABYTE, read_text
from tui_games.core.text import printable
from tui_games.maze.campaign import CAMPAIGN
from tui_games.maze.formats.draft import Draft
from tui_games.maze.formats.pack_lines import LEVEL_BREAK
from tui_games.maze.formats.pack_writing import (
    format_contents,
    format_heading,
    with_level_removed,
    with_level_replaced,
    with_listing_removed,
)
from tui_games.maze.formats.packs import (
    CONTENTS,
    MAX_LEVELS,
    NOT_LEVELS,
    Pack,
    PackLevel,
    contents_of,
    named_files,
    parse_contents,
    parse_pack,
    read_pack,
)
from tui_games.maze.formats.text import MAX_MEGABYTES, format_draft
from tui_games.store.disk import (
    file_stem,
    reason_for,
    remove_file,
    temporary_in,
    write_new_file,
    write_user_file,
    write_whole,
)
from tui_games.store.store import Store


def reread(path: Path) -> Pack:
    """Return a pack as it is now on the disk."""
    if pack := read_pack(path):
        return pack
    raise InputError(printable(f"{path} is no longer a pack."))


def write_pack(levels: Path, pack: Pack) -> Pack:
    """Copy a pack to a new folder in `levels`, and return the copy.

    The folder is filled under a hidden name and then renamed, so half a pack is never listed.
    """
    _check_level_count(len(pack.entries))
    try:
        levels.mkdir(parents=True, exist_ok=True)
        hidden = temporary_in(levels)
        hidden.mkdir()
        try:
            for stem, text in _files_of(pack):
                write_whole(hidden / f"{stem}.txt", text.encode(), temporary=hidden / ".file")
            # The name must differ from the player's levels and packs, and the game's own levels.
            taken = set(named_files(levels)).union(CAMPAIGN)
            name = _free_name(file_stem(pack.name, otherwise="pack"), taken)
            new_folder = hidden.rename(levels / name)
            return reread(new_folder)
        finally:
            # The hidden folder still exists only if something failed.
            shutil.rmtree(hidden, ignore_errors=True)
    except OSError as error:
        raise InputError(f"Cannot write the pack: {error.strerror}.") from None


@contextmanager
def changing(store: Store, path: Path) -> Iterator[Pack]:
    """Give a `with` block the pack as it is now on disk, while other windows are locked out."""
    try:
        with store.folder.locked():
            yield reread(path)
    except OSError as error:
        raise InputError(f"Cannot change the pack: {reason_for(error)}.") from None


def append_level(pack: Pack, draft: Draft) -> None:
    """Add a level to the end of a pack, whether the pack is a folder or one file."""
    _check_level_count(len(pack.entries) + 1)
    if pack.path.is_dir():
        _append_to_folder(pack, draft)
    else:
        _rewrite(pack, f"{_text_of(pack.path)}{LEVEL_BREAK}\n{format_draft(draft)}")


def _append_to_folder(pack: Pack, draft: Draft) -> None:
    """Write a level to a new file in a pack's folder, and list it last in the contents."""
    contents_file = contents_of(pack.path)
    if contents_file:
        contents = _text_of(contents_file)
    else:
        contents_file = pack.path / f"{CONTENTS}.txt"
        contents = format_heading(pack.name, pack.author)
    # A pack puts any levels that its contents do not list after those that it does. List them
    # now, or the new level would come before them.
    listed_count = len(parse_contents(contents, pack.path, {}).entries)
    unlisted_entries = pack.entries[listed_count:]
    for entry in unlisted_entries:
        contents += f"- {entry.name}\n"
    level_file = write_new_file(_path_for_new_level(pack, draft), format_draft(draft))
    contents += f"- {level_file.stem}\n"
    try:
        write_user_file(contents_file, contents)
    except InputError:
        remove_file(level_file)  # Leave the pack as it was.
        raise


def _path_for_new_level(pack: Pack, draft: Draft) -> Path:
    """Return a free path in a pack's folder, named after the level's title or else its number."""
    number = len(pack.entries) + 1
    stem = file_stem(draft.title, otherwise=f"level-{number}")
    taken = {entry.name for entry in pack.entries}
    taken.update(NOT_LEVELS)  # Names such as `readme`, which a level's file must not have.
    return pack.path / f"{_free_name(stem, taken)}.txt"


def replace_level(pack: Pack, entry: PackLevel, level: str) -> None:
    """Replace the level `entry` with the text `level`, in a pack that is one file."""
    new_text = with_level_replaced(_text_of(pack.path), entry, level)
    _rewrite(pack, new_text)


def remove_level(store: Store, listed: Pack, entry: PackLevel) -> None:
    """Delete one of a pack's levels.

    `listed` is the pack as the player last saw it. If the pack on disk now differs, raise
    `InputError` and delete nothing.
    """
    with changing(store, listed.path) as pack:
        if pack != listed:
            raise InputError(f"{pack.name} has just changed on disk, so nothing was deleted.")
        if pack.path.is_dir():
            _remove_from_folder(pack, entry)
        else:
            new_text = with_level_removed(_text_of(pack.path), entry)
            _rewrite(pack, new_text)


def _remove_from_folder(pack: Pack, entry: PackLevel) -> None:
    """Delete a level's file from a pack's folder, and its line from the contents."""
    contents_file = contents_of(pack.path)
    if contents_file:
        contents = with_listing_removed(_text_of(contents_file), entry)
        write_user_file(contents_file, contents)
    elif entry == pack.entries[0]:
        # With no contents file, the pack's name and author may come from its first level's file.
        # That file is about to be deleted, so save them in a new contents file.
        heading = format_heading(pack.name, pack.author)
        write_user_file(pack.path / f"{CONTENTS}.txt", heading)
    remove_file(entry.path)


def remove(store: Store, path: Path) -> None:
    """Delete a file or a folder in My levels. If `path` is a link, delete only the link."""
    try:
        with store.folder.locked():
            if path.is_dir() and not path.is_symlink():
                # Hide the folder first, so that a half-deleted pack is never listed.
                hidden = path.rename(temporary_in(path.parent))
                shutil.rmtree(hidden)
            else:
                remove_file(path)
    except OSError as error:
        raise InputError(f"Cannot delete it: {reason_for(error)}.") from None


def _rewrite(pack: Pack, text: str) -> None:
    """Replace the text of a pack that is one file. Refuse text that is too large or not valid."""
    with errors_about(f"Cannot change {pack.name}"):
        if len(text.encode()) > MAX_MEGABYTES * MEGABYTE:
            raise InputError(f"it would be past the limit of {MAX_MEGABYTES} MB")
        parse_pack(text, pack.path)  # This raises if the new text could not be read again.
    write_user_file(pack.path, text)


def _files_of(pack: Pack) -> Iterator[tuple[str, str]]:
    """Yield the stem and text of each file in a pack's copy: the levels, then the contents."""
    listed = []
    taken = set(NOT_LEVELS)  # Names such as `readme`, which a level's file must not have.
    for done, entry in enumerate(pack.entries):
        progress.report(done / len(pack.entries))
        try:
            text = entry.text()
        except InputError:  # It is not text: a picture, say.
            continue
        stem = _free_name(file_stem(entry.name, otherwise="level"), taken)
        taken.add(stem)
        listed.append(entry._replace(name=stem))
        yield stem, text
    yield CONTENTS, format_heading(pack.name, pack.author) + format_contents(listed)


def _check_level_count(level_count: int) -> None:
    if level_count > MAX_LEVELS:
        raise InputError(f"A pack can have at most {MAX_LEVELS:,} levels.")


def _free_name(stem: str, taken: Container[str]) -> str:
    """Return the first of `stem`, `stem-2`, `stem-3` and so on that is not taken."""
    name = stem
    copy_number = 1
    while name in taken:
        copy_number += 1
        name = f"{stem}-{copy_number}"
    return name


def _text_of(path: Path) -> str:
    """Return a file's text, ending in exactly one line end."""
    return read_text(path, MAX_MEGABYTES).rstrip("\r\n") + "\n"
