"""Deleting one of the player's own levels or packs. Saved games hold their own copy of a map."""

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

FOR_GOOD = "You cannot get it back. Your saved games and high scores are kept."


class Deletion(NamedTuple):
    """Something that can be deleted, and what to ask first."""

    name: str
    """What to call it, when there is a choice."""
    question: Question
    carry_out: Callable[[], None]


def loose_deletions(store: Store, path: Path) -> list[Deletion]:
    """Return the one way to delete a file or folder of My levels that is not a pack."""
    name = printable(path.name)
    lost = _folder_warning(path)
    if not lost:
        lost = f"{name} will be deleted from My levels."
    drafts = _drafts_in(store, path)
    remove = partial(packs.remove, store, path)
    return [_deletion(store, name, "Delete this level?", lost, drafts, remove)]


def pack_deletions(store: Store, pack: Pack, entry: PackLevel) -> list[Deletion]:
    """Return what can be deleted from a level of a pack: that level, or the whole pack."""
    if len(pack.entries) == 1:
        return [_whole_pack(store, pack)]
    return [_one_level(store, pack, entry), _whole_pack(store, pack)]


def _one_level(store: Store, pack: Pack, entry: PackLevel) -> Deletion:
    """Return the deletion of one level from a pack that has others."""
    level, _error = entry.outcome()
    title = level.title if level else entry.title
    lost = f"“{title}” will be deleted from {pack.name}."
    if warning := my_levels.warning_on_rewriting(pack.path):
        lost += f" {warning}"
    pack_drafts = _drafts_in(store, pack.path)
    drafts = [work for work in pack_drafts if my_packs.entry_of(pack, work) == entry]
    remove = partial(packs.remove_level, store, pack, entry)
    return _deletion(store, f"Only this level: {title}", "Delete this level?", lost, drafts, remove)


def _whole_pack(store: Store, pack: Pack) -> Deletion:
    """Return the deletion of a pack, with all its levels."""
    name = f"The whole pack: {pack.name}"
    levels = "its only level" if len(pack.entries) == 1 else f"its {len(pack.entries):,} levels"
    lost = f"“{pack.name}” will be deleted, with {levels}."
    if warning := _folder_warning(pack.path):
        lost += f" {warning}"
    drafts = _drafts_in(store, pack.path)
    remove = partial(packs.remove, store, pack.path)
    return _deletion(store, name, "Delete this pack?", lost, drafts, remove)


def _deletion(
    store: Store,
    name: str,
    question: str,
    lost: str,
    drafts: list[OpenLevel],
    remove: Callable[[], None],
) -> Deletion:
    """Return a deletion that asks `question`, says what will be `lost`, and calls `remove`.

    It also throws away the editor's `drafts` of what is removed, as they could not be saved.
    """

    def carry_out() -> None:
        remove()
        for work in drafts:
            store.drafts.forget(work)

    if drafts:
        lost += " Your unsaved changes to it will be lost too."
    return Deletion(name, Question(question, f"{lost}\n\n{FOR_GOOD}"), carry_out)


def _folder_warning(path: Path) -> str:
    """Warn that a folder's files will go too. Deleting a file or a link needs no such warning."""
    if path.is_dir() and not path.is_symlink():
        return f"Everything in the folder {printable(path.name)} will be deleted."
    return ""


def _drafts_in(store: Store, path: Path) -> list[OpenLevel]:
    """Return the unsaved drawings that belong to a file, or to any file in a folder."""
    return [work for work in store.drafts.unsaved() if work.is_in(path)]
