"""What a player can do with their own levels and packs.

A saved level has one home: a file of its own, which may be in a pack's folder, or a part of a pack
that is one file. Saving writes it there, and joining a pack gives it a new home.
"""

import os
from contextlib import suppress
from itertools import count
from pathlib import Path

from tui_games.core.errors import InputError, errors_about
from tui_games.core.files import doubtful_line
from tui_games.core.game import TEST
from tui_games.core.text import printable, quoted
from tui_games.maze import setup
from tui_games.maze.campaign import CAMPAIGN, CAMPAIGN_PACK, bundled_level
from tui_games.maze.formats.code import looks_like_code
from tui_games.maze.formats.draft import Draft
from tui_games.maze.formats.lines import split_lines
from tui_games.maze.formats.packs import (
    Pack,
    PackLevel,
    contents_of,
    own_levels,
    own_packs,
    read_pack,
)
from tui_games.maze.formats.text import MAX_MEGABYTES, format_draft, parse_draft, survives_saving
from tui_games.maze.level import Level
from tui_games.maze.rules import Kind, MazeGame
from tui_games.store import packs
from tui_games.store.disk import file_stem, remove_file, write_new_file, write_user_file
from tui_games.store.drafts import OpenLevel, checksum_of, new_level, text_of
from tui_games.store.store import Store

NEW_LAYOUT = (
    "The editor saves only the map and its options, in its own layout."
    " Anything else, such as comments or other characters for walls, will be lost."
)
PACK_CHANGED = "Its pack has changed on disk since you opened it. It will be added at the end."


# Opening a level to edit.


def open_named(store: Store, name: str | None) -> OpenLevel:
    """Open a file, a pack's level, or a copy of a bundled level or a code.

    With no name, open the latest unsaved draft, or else a blank map.
    """
    if not name:
        return next(iter(store.drafts.unsaved()), None) or new_level()
    pack, entry = setup.find_pack(name, store.levels)
    if pack and not entry:
        raise InputError(f"{name} is a pack: name one of its levels, as {name}:1")
    if pack and entry:
        return open_entry(store, pack, entry)
    if not os.path.exists(name) and (name in CAMPAIGN or looks_like_code(name)):
        return new_level(Draft.of(setup.find_level(name).level))
    return store.drafts.open(setup.level_path(name, store.levels) or Path(name))


def open_entry(store: Store, pack: Pack, entry: PackLevel) -> OpenLevel:
    """Open a pack's level where it is, or its unsaved draft. A bundled one opens as a copy."""
    if pack is CAMPAIGN_PACK:
        return new_level(Draft.of(bundled_level(entry.name)))
    if entry.lines is None:
        if headed := read_pack(entry.path):  # A folder's first file may hold the pack's name.
            return open_entry(store, headed, headed.entries[0])
        return store.drafts.open(entry.path)._replace(pack=pack.name)
    saved = _saved_in(pack, entry, new_level(parse_draft(entry.text())))
    drafts = (work for work in store.drafts.unsaved() if work.path == saved.path)
    return next((work for work in drafts if entry_of(pack, work) == entry), saved)


def next_level(pack: Pack) -> OpenLevel:
    """Return a blank map that joins the end of a pack when it is saved."""
    return new_level()._replace(path=pack.path.absolute(), place=0, pack=pack.name)


# Saving.


def warning_on_saving(work: OpenLevel) -> str | None:
    """Say what the player must agree to before `save_level`, if anything."""
    if work.path is None:
        return None
    if work.place is None:
        text = text_of(work.path) or ""
        if text and checksum_of(text) != work.checksum:
            return "Its file has changed on disk since you opened it. Those changes will be lost."
    else:
        entry = entry_of(packs.reread(work.path), work)
        if work.place and entry is None:
            return _joined(PACK_CHANGED, warning_on_rewriting(work.path))
        text = entry.text_without_notes() if entry else ""
    return _joined(None if survives_saving(text) else NEW_LAYOUT, warning_on_rewriting(work.path))


def warning_on_rewriting(path: Path) -> str | None:
    """Warn of text that may have been misread in a file, or in the contents of a pack's folder."""
    path = contents_of(path) or path
    if not os.path.isfile(path):
        return None
    if line := doubtful_line(path, MAX_MEGABYTES):
        return (
            f"{printable(path.name)} is not in UTF-8, so some letters may have been read wrongly."
            f" They will be saved as they look here: {quoted(line)}"
        )
    return None


def save_level(store: Store, work: OpenLevel) -> OpenLevel:
    """Write a level to its home. One that has none gets a new file in My levels."""
    text = format_draft(work.draft)
    path = work.path
    if path is None:
        name = file_stem(work.draft.title, otherwise="my-level")
        path = write_new_file(store.levels / f"{name}.txt", text).absolute()
    elif work.place is None:
        if pack := pack_of(store, work):
            _refuse_a_repeat(pack, work)
        write_user_file(path, text)
    else:
        return _save_in_pack(store, work, path)
    return work._replace(path=path, checksum=checksum_of(text), changed=False)


# Keeping what is pasted.


def is_new_to_player(store: Store, game: MazeGame) -> bool:
    """True if a game's level came from a paste, a code or a file, and Levels does not list it."""
    if game.rules.origin.kind not in (Kind.UNNAMED, Kind.FILE) or game.meta.unranked == TEST:
        return False
    digests = [own.level.digest for own in own_levels(store.levels) if own.level]
    for pack in (CAMPAIGN_PACK, *own_packs(store.levels).values()):
        digests += _digests(pack)
    return game.rules.level.digest not in digests


def keep_level(store: Store, level: Level) -> OpenLevel:
    """Save a pasted level in My levels."""
    return save_level(store, new_level(Draft.of(level)))


def kept_copy(store: Store, pack: Pack) -> Pack | None:
    """Return the pack in My levels that has the same maps in the same order, if there is one."""
    digests = _digests(pack)
    return next((own for own in own_packs(store.levels).values() if _digests(own) == digests), None)


def keep_pack(store: Store, pack: Pack) -> Pack:
    """Copy a pasted pack into My levels: all of it or, if the player cancels, none."""
    _refuse_a_taken_name(store, pack.name)
    return packs.write_pack(store.levels, pack)


# Packs.


def has_pack_named(store: Store, name: str) -> bool:
    """True if the list of levels has a pack of this name, whatever its capitals and spaces."""
    listed = (CAMPAIGN_PACK, *own_packs(store.levels).values())
    return any(pack.name.casefold().split() == name.casefold().split() for pack in listed)


def unused_pack_name(store: Store, name: str) -> str:
    """Number a name that the player did not choose, if a pack has it already."""
    unused = name
    numbers = count(2)
    while has_pack_named(store, unused):
        unused = f"{name} {next(numbers)}"
    return unused


def pack_of(store: Store, work: OpenLevel) -> Pack | None:
    """Return the pack that a level is in, or will join when it is saved."""
    if work.path is None:
        return None
    with suppress(InputError):
        if work.path.parent.parent == store.levels.absolute():
            return read_pack(work.path.parent)
        if work.pack:
            return read_pack(work.path.parent if work.place is None else work.path)
    return None


def moves_whole(store: Store, work: OpenLevel) -> bool:
    """True if joining a pack leaves nothing behind: the level is new, or loose in My levels."""
    is_loose = work.path and work.path.parent == store.levels.absolute() and not work.pack
    return work.checksum is None or bool(is_loose)


def warning_on_joining(store: Store, work: OpenLevel, pack: Pack) -> str | None:
    """Say what the player must agree to before `join_pack`, if anything."""
    warnings = [warning_on_rewriting(pack.path) if pack.entries else None]
    if work.checksum is not None and moves_whole(store, work):
        warnings.append(warning_on_saving(work))
        if work.changed:
            warnings.append("This drawing will take the place of the version that you last saved.")
    return _joined(*warnings)


def new_pack(store: Store, name: str, author: str) -> Pack:
    """Return an empty pack, which is written when a level joins it."""
    name = name or unused_pack_name(store, "My pack")
    _refuse_a_taken_name(store, name)
    return Pack(name, author, Path(), ())


def join_pack(store: Store, work: OpenLevel, pack: Pack) -> OpenLevel:
    """Make a drawing a new level at the end of a pack, and then remove its loose file, if any.

    What was saved in a pack, or outside My levels, stays as it was.
    """
    draft = work.draft
    if work.path and work.checksum is not None and not (draft.title or work.pack):
        draft = draft._replace(title=PackLevel(work.path.stem, work.path).title)
    joining = work._replace(draft=draft, place=0)
    if pack.entries:
        joined = _save_in_pack(store, joining, pack.path)
    else:
        _check_playable(draft)
        lines = split_lines(format_draft(draft))
        first = PackLevel(draft.title or "level-1", pack.path, lines=lines)
        pack = keep_pack(store, pack._replace(entries=(first,)))
        joined = _saved_in(pack, pack.entries[0], joining)
    if work.path and work.checksum is not None and moves_whole(store, work):
        with suppress(InputError, OSError):  # The level is safe in its pack either way.
            remove_file(work.path)
    return joined


def _refuse_a_taken_name(store: Store, name: str) -> None:
    if has_pack_named(store, name):
        raise InputError(f"You already have a pack called {name}.")


def _refuse_a_repeat(pack: Pack, work: OpenLevel) -> None:
    """Refuse a map that another level of a pack has, unless this level had it before as well."""
    if not can_be_played(work.draft):
        return
    digest = work.draft.level().digest
    home = entry_of(pack, work)
    twins = []
    for entry, level in pack.playable():
        if level.digest == digest:
            if entry == home:
                return
            twins.append(level)
    if twins:
        raise InputError(f"{pack.name} has this drawing already, as “{twins[0].title}”.")


def _save_in_pack(store: Store, work: OpenLevel, path: Path) -> OpenLevel:
    """Replace a level's own part of a pack or, if it has none there, add it at the end."""
    _check_playable(work.draft)
    with packs.changing(store, path) as pack:
        _refuse_a_repeat(pack, work)
        if entry := entry_of(pack, work):
            packs.replace_level(pack, entry, format_draft(work.draft))
        else:
            packs.append_level(pack, work.draft)
        index = pack.entries.index(entry) if entry else -1
        pack = packs.reread(path)
    return _saved_in(pack, pack.entries[index], work)


def _saved_in(pack: Pack, entry: PackLevel, work: OpenLevel) -> OpenLevel:
    """Return an open level with an entry of a pack as its home."""
    place = pack.entries.index(entry) + 1 if entry.lines else None
    path = entry.path.absolute()
    return OpenLevel(work.id, work.draft, path, _checksum(entry), place=place, pack=pack.name)


def entry_of(pack: Pack, work: OpenLevel) -> PackLevel | None:
    """Find a level's home in a pack: its file, or the part that still has the text it opened."""
    if work.place == 0:
        return None
    if work.place is None or pack.path.is_dir():
        return next((entry for entry in pack.entries if entry.path.absolute() == work.path), None)
    # Its own place is tried first, since two parts may have the same text.
    entries = (*pack.entries[work.place - 1 : work.place], *pack.entries)
    return next((entry for entry in entries if _checksum(entry) == work.checksum), None)


def _joined(*warnings: str | None) -> str | None:
    return "\n\n".join(filter(None, warnings)) or None


def _digests(pack: Pack) -> list[str]:
    return [level.digest for _, level in pack.playable()]


def _checksum(entry: PackLevel) -> int | None:
    """Return an entry's checksum. A part of a file is taken without the breaks around it."""
    return checksum_of(entry.text().strip("-\n") if entry.lines else entry.text())


def can_be_played(draft: Draft) -> bool:
    try:
        draft.level()
    except InputError:
        return False
    return True


def _check_playable(draft: Draft) -> None:
    with errors_about("Only a level that can be played goes in a pack"):
        draft.level()
