"""Opening and saving the player's own levels, and putting them in packs.

A saved level has one home: a file of its own, which may be in a pack's folder, or a part of a pack
that is one file. Saving writes it there, and joining a pack gives it a new home.

`work` is always an `OpenLevel`: a drawing from the editor (its `draft`), with the place where it is
saved. Its `place` is its number in a pack that is one file, None if it has a file of its own, or
`YET_TO_JOIN`. Its `checksum` is that of the text last opened or saved. A loose level is one that is
saved in My levels and is in no pack.
"""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from tui_games.core.errors import InputError
from tui_games.core.files import doubtful_line
from tui_games.core.game import TEST
from tui_games.core.text import printable, quoted
from tui_games.maze import setup
from tui_games.maze.campaign import CAMPAIGN, CAMPAIGN_PACK, bundled_level
from tui_games.maze.formats.code import looks_like_code
from tui_games.maze.formats.draft import Draft
from tui_games.maze.formats.packs import (
    Pack,
    PackLevel,
    contents_of,
    own_levels,
    read_pack,
)
from tui_games.maze.formats.text import MAX_MEGABYTES, format_draft, parse_draft, survives_saving
from tui_games.maze.level import Level
from tui_games.maze.rules import Kind, MazeGame
from tui_games.play.my_packs import (
    YET_TO_JOIN,
    entry_of,
    listed_packs,
    map_digests,
    pack_of,
    refuse_a_repeat,
    save_as_first_level,
    save_in_pack,
    with_home,
)
from tui_games.store import packs
from tui_games.store.disk import file_stem, remove_file, write_new_file, write_user_file
from tui_games.store.drafts import OpenLevel, checksum_of, new_level, text_of
from tui_games.store.store import Store

NEW_LAYOUT = (
    "The editor saves only the map and its options, in its own layout."
    " Anything else, such as comments or other characters for walls, will be lost."
)
FILE_CHANGED = "Its file has changed on disk since you opened it. Those changes will be lost."
PACK_CHANGED = "Its pack has changed on disk since you opened it. It will be added at the end."


# Opening a level to edit.


def open_named(store: Store, name: str | None) -> OpenLevel:
    """Open a file, a pack's level, or a copy of a bundled level or a code.

    With no name, open the latest unsaved draft, or else a blank map.
    """
    if not name:
        unsaved = store.drafts.unsaved()
        return unsaved[0] if unsaved else new_level()
    pack, entry = setup.find_pack(name, store.levels)
    if pack is not None:
        if entry is None:
            raise InputError(f"{name} is a pack: name one of its levels, as {name}:1")
        return open_entry(store, pack, entry)
    path_exists = os.path.exists(name)  # A file wins over a level or code of the same name.
    if not path_exists and (name in CAMPAIGN or looks_like_code(name)):
        level = setup.find_level(name).level
        return new_level(Draft.of(level))
    path = setup.level_path(name, store.levels)
    if path is None:
        path = Path(name)  # The file is made when the level is first saved.
    return store.drafts.open(path)


def open_entry(store: Store, pack: Pack, entry: PackLevel) -> OpenLevel:
    """Open a level of a pack for editing. If it has unsaved changes, open it with them.

    A level of the campaign cannot be changed, so it opens as a new, unsaved copy.
    """
    if pack is CAMPAIGN_PACK:
        level = bundled_level(entry.name)
        return new_level(Draft.of(level))
    has_own_file = entry.lines is None
    if has_own_file:
        # A folder's first file may begin with the pack's name. That makes the file a pack of one
        # level, so open that level, and saving will leave the name alone.
        if file_as_pack := read_pack(entry.path):
            return open_entry(store, file_as_pack, file_as_pack.entries[0])
        work = store.drafts.open(entry.path)
        return work._replace(pack=pack.name)
    draft = parse_draft(entry.text())
    saved = with_home(new_level(draft), pack, entry)
    for work in store.drafts.unsaved():
        if work.path == saved.path and entry_of(pack, work) == entry:
            return work
    return saved


def next_level(pack: Pack) -> OpenLevel:
    """Return a blank map that joins the end of a pack when it is saved."""
    return new_level()._replace(path=pack.path.absolute(), place=YET_TO_JOIN, pack=pack.name)


# Saving.


def warning_on_saving(work: OpenLevel) -> str | None:
    """Return a warning of what `save_level` would overwrite or lose, or None if nothing."""
    if work.path is None:
        return None
    has_own_file = work.place is None
    if has_own_file:
        old_text = text_of(work.path)
        if old_text and checksum_of(old_text) != work.checksum:
            return FILE_CHANGED
    else:
        entry = entry_of(packs.reread(work.path), work)
        was_in_pack = work.place != YET_TO_JOIN
        if was_in_pack and entry is None:  # Its part of the file was changed or removed.
            return as_paragraphs([PACK_CHANGED, warning_on_rewriting(work.path)])
        old_text = entry.text_without_notes() if entry else None
    warnings: list[str | None] = []
    if old_text and not survives_saving(old_text):
        warnings.append(NEW_LAYOUT)
    warnings.append(warning_on_rewriting(work.path))
    return as_paragraphs(warnings)


def warning_on_rewriting(path: Path) -> str | None:
    """Return a warning if a file's encoding had to be guessed, or else None.

    Saving would make any misread letters permanent. If `path` is a pack's folder, the file checked
    is the one that lists its contents.
    """
    if contents_file := contents_of(path):
        path = contents_file
    if not os.path.isfile(path):
        return None
    if line := doubtful_line(path, MAX_MEGABYTES):
        return (
            f"{printable(path.name)} is not in UTF-8, so some letters may have been read wrongly."
            f" They will be saved as they look here: {quoted(line)}"
        )
    return None


def save_level(store: Store, work: OpenLevel) -> OpenLevel:
    """Write a level to its home, and return it as saved. A new level gets a file in My levels."""
    text = format_draft(work.draft)
    path = work.path
    if path is None:
        name = file_stem(work.draft.title, otherwise="my-level")
        path = write_new_file(store.levels / f"{name}.txt", text).absolute()
    elif work.place is None:  # It has a file of its own, which may be in a pack's folder.
        if pack := pack_of(store, work):
            refuse_a_repeat(pack, work)
        write_user_file(path, text)
    else:  # It is a part of a pack that is one file, or has yet to join its pack.
        return save_in_pack(store, work, path)
    return work._replace(path=path, checksum=checksum_of(text), changed=False)


# Keeping what is pasted.


def is_new_to_player(store: Store, game: MazeGame) -> bool:
    """True if a game's level came from a paste, a code or a file, and Levels does not list it."""
    came_from_outside = game.rules.origin.kind in (Kind.UNNAMED, Kind.FILE)
    is_editor_test = game.meta.unranked == TEST
    if not came_from_outside or is_editor_test:
        return False
    # Levels with the same map have the same digest.
    listed_digests = [own.level.digest for own in own_levels(store.levels) if own.level]
    for pack in listed_packs(store):
        listed_digests += map_digests(pack)
    return game.rules.level.digest not in listed_digests


def keep_level(store: Store, level: Level) -> OpenLevel:
    """Save a pasted level in My levels."""
    work = new_level(Draft.of(level))
    return save_level(store, work)


# Joining a pack.


def moves_whole(store: Store, work: OpenLevel) -> bool:
    """True if joining a pack would move the level, rather than leave a saved copy behind.

    That is so for a level that has never been saved, and for a loose level.
    """
    has_been_saved = work.checksum is not None
    if not has_been_saved:
        return True
    if work.path is None or work.pack:
        return False
    return work.path.parent == store.levels.absolute()


def warning_on_joining(store: Store, work: OpenLevel, pack: Pack) -> str | None:
    """Return a warning of what would be lost by putting a level in a pack, or None if nothing.

    `join_pack` rewrites the pack's file and, if the level is loose, deletes the level's old file.
    """
    warnings = []
    pack_is_on_disk = bool(pack.entries)  # A new pack is not written until it has a level.
    if pack_is_on_disk:
        warnings.append(warning_on_rewriting(pack.path))
    old_file_will_be_deleted = _loose_file(store, work) is not None
    if old_file_will_be_deleted:
        # Deleting the file loses whatever saving over it would lose, so give the same warning.
        warnings.append(warning_on_saving(work))
        if work.changed:
            warnings.append("This drawing will take the place of the version that you last saved.")
    return as_paragraphs(warnings)


def join_pack(store: Store, work: OpenLevel, pack: Pack) -> OpenLevel:
    """Save a drawing as a new level at the end of a pack, and return it as saved.

    If it was a loose level, its old file is removed. If it was saved in a pack or outside My
    levels, that copy is left as it was.
    """
    joining = work._replace(draft=_titled_draft(work), place=YET_TO_JOIN)
    if pack.entries:
        joined = save_in_pack(store, joining, pack.path)
    else:
        joined = save_as_first_level(store, joining, pack)
    if loose_file := _loose_file(store, work):
        with suppress(InputError, OSError):  # The level is safe in its pack either way.
            remove_file(loose_file)
    return joined


def _loose_file(store: Store, work: OpenLevel) -> Path | None:
    """Return a level's file, if it has been saved in My levels and is in no pack."""
    has_been_saved = work.checksum is not None
    if has_been_saved and moves_whole(store, work):  # A saved level moves only if it is loose.
        return work.path
    return None


def _titled_draft(work: OpenLevel) -> Draft:
    """Return a level's drawing, with a title if it needs one in order to join a pack.

    An untitled level that is saved outside any pack is known only by its file's name. So that name
    is made into its title.
    """
    has_been_saved = work.checksum is not None
    if work.path is None or not has_been_saved:
        return work.draft
    if work.draft.title or work.pack:
        return work.draft
    # Borrow the way that a pack makes a title from a name: `first-steps` becomes `First steps`.
    title = PackLevel(name=work.path.stem, path=work.path).title
    return work.draft._replace(title=title)


def as_paragraphs(warnings: Iterable[str | None]) -> str | None:
    """Join some warnings into one text, passing over each None. Return None if there are none."""
    paragraphs = [warning for warning in warnings if warning]
    if not paragraphs:
        return None
    return "\n\n".join(paragraphs)
