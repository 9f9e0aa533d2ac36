"""Keeping levels and packs in My levels, adding to a pack, and writing one as a single file."""

import os
import shutil
from collections.abc import Collection
from itertools import chain, count
from pathlib import Path

from tui_games.core.errors import InputError
from tui_games.core.files import read_text
from tui_games.core.text import printable
from tui_games.maze.level import Level
from tui_games.maze.levels.campaign import CAMPAIGN, CAMPAIGN_PACK, bundled_level
from tui_games.maze.levels.draft import Draft
from tui_games.maze.levels.lines import split_lines
from tui_games.maze.levels.own import own_levels, own_packs
from tui_games.maze.levels.packs import (
    CONTENTS,
    LEVEL_BREAK,
    NOT_LEVELS,
    Pack,
    PackLevel,
    contents_of,
    format_heading,
    format_pack,
    named_files,
    parse_contents,
    read_pack,
    with_level_replaced,
)
from tui_games.maze.levels.text import MAX_MEGABYTES, format_draft, parse_draft
from tui_games.store.disk import file_stem, write_new_file, write_user_file
from tui_games.store.drafts import OpenLevel, new_level, save_level
from tui_games.store.store import Store


def is_kept(store: Store, level: Level) -> bool:
    """True if the list of levels has this map, by itself or in a pack."""
    if any(own.level and own.level.digest == level.digest for own in own_levels(store.levels)):
        return True
    if any(bundled_level(name).digest == level.digest for name in CAMPAIGN):
        return True
    return any(level.digest in _digests(pack) for pack in own_packs(store.levels).values())


def kept_copy(store: Store, pack: Pack) -> Pack | None:
    """Return the pack in My levels that has the same maps in the same order, if there is one."""
    digests, packs = _digests(pack), own_packs(store.levels).values()
    return next((own for own in packs if _digests(own) == digests), None)


def keep_level(store: Store, level: Level) -> Path:
    path = save_level(new_level(Draft.of(level)), store.levels).path
    assert path
    return path


def keep_pack(store: Store, pack: Pack) -> Pack:
    """Copy a pack into My levels, as a folder so that each level can be edited. Bad ones too."""
    hidden = store.levels / f".{os.getpid()}.tmp"  # A crash must not leave half a pack in view.
    shutil.rmtree(hidden, ignore_errors=True)
    contents, chapter = format_heading(pack.name, pack.author), ""
    for entry in pack.entries:
        if entry.chapter != chapter:
            chapter = entry.chapter
            contents += f"chapter: {chapter}\n"
        try:
            text = entry.text()
        except InputError:  # A picture, say. It is still in the folder that it came from.
            continue
        path = write_new_file(_level_file(hidden, entry.name), text)
        contents += f"- {path.stem}: {entry.tip}\n" if entry.tip else f"- {path.stem}\n"
    write_new_file(hidden / f"{CONTENTS}.txt", contents)
    folder = _free_folder(store, pack.name)
    try:
        hidden.rename(folder)
    except OSError as error:
        raise InputError(printable(f"Cannot write {folder}: {error.strerror}.")) from None
    return _read(folder)


def new_pack(store: Store, name: str, author: str, first: Draft) -> Pack:
    _playable(first)
    entry = PackLevel(first.title, store.levels, lines=split_lines(format_draft(first)))
    return keep_pack(store, Pack(printable(name), printable(author), store.levels, (entry,)))


def add_to_pack(store: Store, path: Path, draft: Draft) -> Pack:
    """Put a level at the end of a pack, and return the pack as it now is."""
    if _playable(draft).digest in _digests(_read(path)):
        raise InputError("That pack has this map already.")
    try:
        with store.folder.locked():
            if path.is_dir():
                _add_to_folder(_read(path), draft)
            else:
                _append(path, f"{LEVEL_BREAK}\n{format_draft(draft)}")
    except OSError as error:
        raise InputError(f"Cannot add to the pack: {error}.") from None
    return _read(path)


def earlier_version(pack: Pack, work: OpenLevel, drafts: Collection[Draft]) -> PackLevel | None:
    """Find a level in a pack: by its file, as it was in one of `drafts`, or else by its title."""
    playable = list(pack.playable())
    grids = {draft.grid for draft in drafts}
    matches = chain(
        (entry for entry in pack.entries if entry.path.absolute() == work.path),
        (entry for entry, level in reversed(playable) if level.grid in grids),
        (entry for entry, level in playable if level.title == work.draft.title),
    )
    return next(matches, None)


def update_in_pack(store: Store, pack: Pack, entry: PackLevel, draft: Draft) -> None:
    """Put a level in the place of one that a pack has."""
    _playable(draft)
    try:
        with store.folder.locked():
            if entry not in _read(pack.path).entries or entry.outcome()[0] is None:
                raise InputError("That pack has just changed on disk. Try again.")
            text = read_text(entry.path, MAX_MEGABYTES)
            write_user_file(entry.path, with_level_replaced(text, entry, draft))
    except OSError as error:
        raise InputError(f"Cannot change the pack: {error}.") from None


def open_entry(store: Store, pack: Pack, entry: PackLevel) -> OpenLevel:
    """Open a pack's level to edit: its own file if it has one, and otherwise a copy."""
    if entry.lines is None and pack is not CAMPAIGN_PACK:
        return store.drafts.open(entry.path)
    draft = parse_draft(entry.text())
    return new_level(draft._replace(title=draft.title or entry.title, tip=draft.tip or entry.tip))


def export_pack(pack: Pack, folder: Path) -> Path:
    """Write a pack as one new file, to send to a friend."""
    levels = []
    for entry in pack.entries:
        level, error = entry.outcome()
        if level is None:
            raise InputError(f"{entry.name} cannot be played: {error}")
        levels.append(level)
    text = format_pack(pack.name, pack.author, levels)
    return write_new_file(folder / f"{file_stem(pack.name, 'pack')}.txt", text)


def _playable(draft: Draft) -> Level:
    try:
        return draft.level()
    except InputError as error:
        raise InputError(f"Only a level that can be played goes in a pack: {error}.") from None


def _read(path: Path) -> Pack:
    if pack := read_pack(path):
        return pack
    raise InputError(printable(f"{path} is no longer a pack."))


def _add_to_folder(pack: Pack, draft: Draft) -> None:
    heading = format_heading(pack.name, pack.author)
    contents = contents_of(pack.path) or write_new_file(pack.path / f"{CONTENTS}.txt", heading)
    listed = parse_contents(read_text(contents, MAX_MEGABYTES), pack.path, {}).entries
    # Levels that the contents leave out come last, so list those before the new one.
    names = [entry.name for entry in pack.entries[len(listed) :]]
    path = write_new_file(_level_file(pack.path, draft.title), format_draft(draft))
    _append(contents, "".join(f"- {name}\n" for name in [*names, path.stem]))


def _level_file(folder: Path, title: str) -> Path:
    stem = file_stem(title, "level")
    return folder / (f"{stem}-1.txt" if stem in NOT_LEVELS else f"{stem}.txt")


def _digests(pack: Pack) -> list[str]:
    return [level.digest for _, level in pack.playable()]


def _free_folder(store: Store, name: str) -> Path:
    stem, taken = file_stem(name, "pack"), {*named_files(store.levels), *CAMPAIGN}
    stems = chain([stem], (f"{stem}-{copy}" for copy in count(2)))
    return store.levels / next(stem for stem in stems if stem not in taken)


def _append(path: Path, text: str) -> None:
    write_user_file(path, read_text(path, MAX_MEGABYTES).rstrip("\r\n") + "\n" + text)
