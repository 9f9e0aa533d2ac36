"""Deleting one of the player's own levels or packs.

Each function returns a `Deletion`, which deletes nothing until its `carry_out` is called. Saved
games are not affected, since each holds its own copy of its map.
"""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from tui_games.core.text import printable
from tui_games.maze.formats.packs import Pack, PackLevel
from tui_games.play import my_levels, my_packs
from tui_games.play.help import Question
from tui_games.store import packs
from tui_games.store.drafts import OpenLevel
from tui_games.store.store import Store

CANNOT_BE_UNDONE = "You cannot get it back. Your saved games and high scores are kept."


class Deletion(NamedTuple):
    """Something that can be deleted, and what to ask first."""

    name: str
    """The label for this deletion, when the player must choose between several."""
    question: Question
    carry_out: Callable[[], None]


def loose_deletions(store: Store, path: Path) -> list[Deletion]:
    """Return a list of one deletion, for a file or folder of My levels that is not a pack."""
    name = printable(path.name)
    what_is_lost = _folder_warning(path)
    if not what_is_lost:
        what_is_lost = f"{name} will be deleted from My levels."
    drafts = _drafts_in(store, path)
    remove = partial(packs.remove, store, path)
    return [_deletion(store, name, "Delete this level?", what_is_lost, drafts, remove)]


def pack_deletions(store: Store, pack: Pack, entry: PackLevel) -> list[Deletion]:
    """Return the deletions to offer on a pack's level: only that level, or the whole pack.

    If the pack has no other level, only the whole pack is offered.
    """
    if len(pack.entries) == 1:
        return [_pack_deletion(store, pack)]
    return [_level_deletion(store, pack, entry), _pack_deletion(store, pack)]


def _level_deletion(store: Store, pack: Pack, entry: PackLevel) -> Deletion:
    """Return the deletion of one level from a pack that has others."""
    level, _error = entry.outcome()
    title = level.title if level else entry.title
    what_is_lost = f"“{title}” will be deleted from {pack.name}."
    if warning := my_levels.warning_on_rewriting(pack.path):
        what_is_lost += f" {warning}"
    pack_drafts = _drafts_in(store, pack.path)
    drafts = [work for work in pack_drafts if my_packs.entry_of(pack, work) == entry]
    remove = partial(packs.remove_level, store, pack, entry)
    name = f"Only this level: {title}"
    return _deletion(store, name, "Delete this level?", what_is_lost, drafts, remove)


def _pack_deletion(store: Store, pack: Pack) -> Deletion:
    """Return the deletion of a pack, with all its levels."""
    name = f"The whole pack: {pack.name}"
    levels = "its only level" if len(pack.entries) == 1 else f"its {len(pack.entries):,} levels"
    what_is_lost = f"“{pack.name}” will be deleted, with {levels}."
    if warning := _folder_warning(pack.path):
        what_is_lost += f" {warning}"
    drafts = _drafts_in(store, pack.path)
    remove = partial(packs.remove, store, pack.path)
    return _deletion(store, name, "Delete this pack?", what_is_lost, drafts, remove)


def _deletion(
    store: Store,
    name: str,
    question: str,
    what_is_lost: str,
    drafts: list[OpenLevel],
    remove: Callable[[], None],
) -> Deletion:
    """Return a deletion that asks `question`, says `what_is_lost`, and calls `remove`.

    `drafts` are the unsaved drawings of the levels being removed. They are thrown away too, since
    there would be nowhere left to save them.
    """

    def carry_out() -> None:
        remove()
        for work in drafts:
            store.drafts.forget(work)

    if drafts:
        what_is_lost += " Your unsaved changes to it will be lost too."
    return Deletion(name, Question(question, f"{what_is_lost}\n\n{CANNOT_BE_UNDONE}"), carry_out)


def _folder_warning(path: Path) -> str:
    """If `path` is a folder, warn that its files will go too. A file or link needs no warning."""
    if path.is_dir() and not path.is_symlink():
        return f"Everything in the folder {printable(path.name)} will be deleted."
    return ""


def _drafts_in(store: Store, path: Path) -> list[OpenLevel]:
    """Return the unsaved drawings that belong to a file, or to any file in a folder."""
    return [work for work in store.drafts.unsaved() if work.is_in(path)]
