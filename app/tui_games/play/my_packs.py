"""The player's own packs: naming and keeping them, and finding and saving a level in one.

A pack is either one file that holds all its levels, or a folder with a file for each. An entry is a
level as its pack lists it.

`work` is always an `OpenLevel`: a drawing from the editor (its `draft`), with the place where it is
saved. Its `place` is its number, from 1, in a pack that is one file. The `place` is None if it has
a file of its own.
"""

from pathlib import Path

from tui_games.core.errors import InputError, errors_about
from tui_games.maze.campaign import CAMPAIGN_PACK
from tui_games.maze.formats.draft import Draft
from tui_games.maze.formats.lines import split_lines
from tui_games.maze.formats.packs import (
    Pack,
    PackLevel,
    own_packs,
    read_pack,
)
from tui_games.maze.formats.text import format_draft
from tui_games.store import packs
from tui_games.store.drafts import OpenLevel, checksum_of
from tui_games.store.store import Store

YET_TO_JOIN = 0
"""The `place` of an open level that will be added to the end of its pack when it is saved."""


# Whole packs.


def listed_packs(store: Store) -> list[Pack]:
    """Return the packs that Levels lists: the campaign, and then the player's own."""
    return [CAMPAIGN_PACK, *own_packs(store.levels).values()]


def map_digests(pack: Pack) -> list[str]:
    """Return a hash of each playable level's map, by which equal maps can be recognised."""
    return [level.digest for _entry, level in pack.playable()]


def kept_copy(store: Store, pack: Pack) -> Pack | None:
    """Return the pack in My levels that has the same maps in the same order, if there is one."""
    digests = map_digests(pack)
    for own_pack in own_packs(store.levels).values():
        if map_digests(own_pack) == digests:
            return own_pack
    return None


def keep_pack(store: Store, pack: Pack) -> Pack:
    """Copy a pack into My levels, and return the copy. If the player cancels, nothing is kept."""
    _refuse_a_taken_name(store, pack.name)
    return packs.write_pack(store.levels, pack)


def new_pack(store: Store, name: str, author: str) -> Pack:
    """Return an empty pack. Nothing is written to disk until a level joins it."""
    if not name:
        name = unused_pack_name(store, "My pack")
    _refuse_a_taken_name(store, name)
    return Pack(name, author, path=Path(), entries=())


def has_pack_named(store: Store, name: str) -> bool:
    """True if the list of levels has a pack of this name, whatever its capitals and spaces."""
    words = name.casefold().split()
    return any(pack.name.casefold().split() == words for pack in listed_packs(store))


def unused_pack_name(store: Store, name: str) -> str:
    """Return `name` if no pack has it yet. Otherwise add a number to it, as in `My pack 2`."""
    candidate = name
    number = 1
    while has_pack_named(store, candidate):
        number += 1
        candidate = f"{name} {number}"
    return candidate


def _refuse_a_taken_name(store: Store, name: str) -> None:
    if has_pack_named(store, name):
        raise InputError(f"You already have a pack called {name}.")


# Finding a level in its pack.


def pack_of(store: Store, work: OpenLevel) -> Pack | None:
    """Return the pack that a level is in, or will join when it is saved."""
    if work.path is None:
        return None
    folder = work.path.parent
    # Each folder inside My levels is a pack. Elsewhere, only a level opened from a pack has one.
    is_in_folder_of_my_levels = folder.parent == store.levels.absolute()
    was_opened_from_pack = bool(work.pack)
    if not is_in_folder_of_my_levels and not was_opened_from_pack:
        return None
    has_own_file = work.place is None
    try:
        if is_in_folder_of_my_levels or has_own_file:
            return read_pack(folder)
        return read_pack(work.path)  # The level's path is that of the pack itself.
    except InputError:
        return None


def entry_of(pack: Pack, work: OpenLevel) -> PackLevel | None:
    """Return the entry of a pack that an open level is saved to, or None if it has none.

    A level with a file of its own is found by its path. In a pack that is one file, levels may have
    been moved, so it is found by the checksum of the text with which it was opened.
    """
    if work.place == YET_TO_JOIN:
        return None
    if work.place is None or pack.path.is_dir():
        for entry in pack.entries:
            if entry.path.absolute() == work.path:
                return entry
        return None
    candidates = list(pack.entries)
    if work.place <= len(pack.entries):
        # Try the entry at the level's old place first, since two entries may have the same text.
        candidates.insert(0, pack.entries[work.place - 1])
    for entry in candidates:
        if _checksum(entry) == work.checksum:
            return entry
    return None


def with_home(work: OpenLevel, pack: Pack, entry: PackLevel) -> OpenLevel:
    """Return the open level marked as saved in `entry` of `pack`, with no unsaved changes."""
    place = None
    if entry.lines:  # The pack is one file, and the level is a part of it.
        place = pack.entries.index(entry) + 1
    path = entry.path.absolute()
    return OpenLevel(work.id, work.draft, path, _checksum(entry), place=place, pack=pack.name)


def _checksum(entry: PackLevel) -> int | None:
    """Return the checksum of an entry's text, without any `---` that divides it from others."""
    text = entry.text()
    if entry.lines:
        text = text.strip("-\n")
    return checksum_of(text)


# Saving a level in a pack.


def save_in_pack(store: Store, work: OpenLevel, path: Path) -> OpenLevel:
    """Save a level in the pack at `path`, and return it as saved.

    If the level already has an entry in the pack, that is replaced. Otherwise it is added at the
    end.
    """
    _check_playable(work.draft)
    with packs.changing(store, path) as pack:
        refuse_a_repeat(pack, work)
        if entry := entry_of(pack, work):
            packs.replace_level(pack, entry, format_draft(work.draft))
            index = pack.entries.index(entry)
        else:
            packs.append_level(pack, work.draft)
            index = -1  # The level is now the pack's last entry.
        saved_pack = packs.reread(path)
    return with_home(work, saved_pack, saved_pack.entries[index])


def save_as_first_level(store: Store, work: OpenLevel, empty_pack: Pack) -> OpenLevel:
    """Write a new pack in My levels, with one level in it."""
    _check_playable(work.draft)
    name = work.draft.title if work.draft.title else "level-1"
    lines = split_lines(format_draft(work.draft))
    entry = PackLevel(name, empty_pack.path, lines=lines)
    saved_pack = keep_pack(store, empty_pack._replace(entries=(entry,)))
    return with_home(work, saved_pack, saved_pack.entries[0])


def refuse_a_repeat(pack: Pack, work: OpenLevel) -> None:
    """Raise an `InputError` if saving a level would give it the same map as another in its pack."""
    if not can_be_played(work.draft):
        return
    digest = work.draft.level().digest  # Levels with the same map have the same digest.
    own_entry = entry_of(pack, work)
    levels_with_same_map = []
    for entry, level in pack.playable():
        if level.digest != digest:
            continue
        if entry == own_entry:
            return  # This level already has this map in the pack, so saving adds no repeat.
        levels_with_same_map.append(level)
    if levels_with_same_map:
        title = levels_with_same_map[0].title
        raise InputError(f"{pack.name} has this drawing already, as “{title}”.")


def can_be_played(draft: Draft) -> bool:
    """True if a drawing makes a valid level. It may still be one that cannot be won."""
    try:
        draft.level()
    except InputError:
        return False
    return True


def _check_playable(draft: Draft) -> None:
    """Raise an `InputError` that says why, if a drawing does not make a valid level."""
    with errors_about("Only a level that can be played goes in a pack"):
        draft.level()
