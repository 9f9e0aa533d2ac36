"""Levels being drawn. Each is kept in the store from its first stroke until it is saved.

Two kinds of file are involved. A level file, or a pack, is where the player saves a level. A draft
file is in the store's `drafts` folder, and holds the changes that the player has not yet saved.
"""

import os
import zlib
from pathlib import Path
from typing import NamedTuple

from tui_games.core.errors import InputError, errors_about
from tui_games.core.files import read_text
from tui_games.core.game import new_id
from tui_games.core.text import printable
from tui_games.maze.formats.draft import Draft
from tui_games.maze.formats.packs import PackLevel, parse_pack
from tui_games.maze.formats.text import MAX_MEGABYTES, format_draft, parse_draft
from tui_games.store.fields import Document, Fields
from tui_games.store.folder import Folder, decode, encode
from tui_games.store.writer import Unwritten, Writer

DRAFTS = "drafts"
BLANK_ROWS = 8
BLANK_COLUMNS = 12
BLANK = Draft((bytes(BLANK_COLUMNS),) * BLANK_ROWS)
"""A new level. A row has a byte for each cell, and a zero byte is floor."""
DRAWN_ON_ELSEWHERE = (
    "This drawing was also changed in another window. Both are kept, and Open lists them."
)


class OpenLevel(NamedTuple):
    """A level that is open in the editor: the drawing, and where saving will write it."""

    id: str
    """Tells this open level from others. Each reading of a draft file makes a new id."""
    draft: Draft
    path: Path | None = None
    """The level's file or, if `place` is set, its pack. None until the level is first saved."""
    checksum: int | None = None
    """A checksum of the level's text when last opened or saved. None if it was never saved."""
    changed: bool = False
    """True while the drawing has changes that the player has not saved."""
    place: int | None = None
    """The level's number, from 1, in a pack that is one file. It is 0 if the level has yet to be
    added to its pack, and None if the level has a file of its own or no pack."""
    pack: str = ""
    """The name of its pack, to show."""

    @property
    def size(self) -> str:
        rows = len(self.draft.grid)
        columns = len(self.draft.grid[0])
        return f"{rows}×{columns}"

    def is_in(self, home: Path) -> bool:
        """True if `home` is the file that the level is saved to, or the folder of that file."""
        if self.path is None:
            return False
        return home.absolute() in (self.path, self.path.parent)

    @property
    def name(self) -> str:
        """The name to show: the pack and title, or else the file's name, or else the title."""
        if self.path is None:
            return printable(self.draft.title)
        if not self.pack:
            return printable(self.path.name)
        return printable(f"{self.pack}: {self._title_in_pack(self.path)}")

    def _title_in_pack(self, path: Path) -> str:
        """Return the level's title or, if it has none, the title that its pack would give it.

        A pack makes that title from the file's name, or from the level's number.
        """
        if self.draft.title:
            return self.draft.title
        if self.place is None:
            name = path.stem
        elif self.place == 0:  # The level has yet to be added to its pack.
            name = "New level"
        else:
            name = str(self.place)
        return PackLevel(name, path).title


def new_level(draft: Draft = BLANK) -> OpenLevel:
    return OpenLevel(new_id(), draft)


class _DraftFile(NamedTuple):
    """The file in the store that keeps an open level's unsaved changes."""

    name: str
    digest: int | None
    """A hash of what this window last read or wrote there. None if it has done neither."""


class Drafts:
    """The drawings that have changes which the player has not saved."""

    def __init__(self, folder: Folder, writer: Writer) -> None:
        self._folder = folder
        self._unwritten = Unwritten[OpenLevel](writer, self._write, what="drawing")
        self._files: dict[str, _DraftFile] = {}
        """The draft file of each open level that has one, by the level's id."""

    def unsaved(self) -> list[OpenLevel]:
        """Return every drawing that has unsaved changes, the latest first."""
        unwritten = self._unwritten.all().values()
        # A draft that is waiting to be written is newer than its file, so that file is skipped.
        outdated_names = {self._file_of(level).name for level in unwritten}
        names = set(self._folder.stems(DRAFTS)) - outdated_names
        oldest_first = []
        for name in sorted(names, key=self._time_written):
            if level := self._read(name):
                oldest_first.append(level)
        oldest_first.extend(unwritten)
        return [level for level in reversed(oldest_first) if level.changed]

    def open(self, path: Path) -> OpenLevel:
        """Open the level file at `path` for editing.

        If there is a draft with unsaved changes to that file, return the draft instead. If the file
        is missing or empty, return a blank map.
        """
        path = path.absolute()
        for level in self.unsaved():
            has_its_own_file = level.place is None
            if level.path == path and has_its_own_file:
                return level
        text = text_of(path)
        if text is None or not text.strip():
            return OpenLevel(new_id(), BLANK, path, checksum=checksum_of(text))
        with errors_about(path):
            if parse_pack(text, path):
                raise InputError("it is a pack, not one level")
            return OpenLevel(new_id(), parse_draft(text), path, checksum=checksum_of(text))

    def keep(self, level: OpenLevel) -> None:
        """Have a level's draft file written or, if the level has no unsaved changes, removed.

        An unchanged level that has no draft, written or waiting, needs nothing done.
        """
        is_waiting = self._unwritten.get(level.id) is not None
        has_draft_file = level.id in self._files
        if level.changed or is_waiting or has_draft_file:
            self._unwritten.put(level.id, level)

    def forget(self, level: OpenLevel) -> None:
        """Discard a level's draft, even if it has unsaved changes."""
        self.keep(level._replace(changed=False))

    def _write(self, level_id: str, level: OpenLevel) -> None:
        """Write a level's draft file, or remove the file if the level has no unsaved changes.

        If another window has changed that file, leave it alone, and write this window's drawing to
        a new file.
        """
        file = self._file_of(level)
        on_disk = self._folder.read_bytes(_path(file.name))
        drawn_on_elsewhere = on_disk is not None and hash(on_disk) != file.digest
        if not level.changed:
            if not drawn_on_elsewhere:
                self._folder.remove(_path(file.name))
            return
        name = file.name
        if drawn_on_elsewhere:
            name = new_id()
            self._folder.warn_once(_path(name), DRAWN_ON_ELSEWHERE)
        data = encode(_document(level))
        self._folder.write(_path(name), data)
        self._files[level_id] = _DraftFile(name, hash(data))

    def _file_of(self, level: OpenLevel) -> _DraftFile:
        """Return a level's draft file. If there is none yet, name one after the level's id."""
        if level.id in self._files:
            return self._files[level.id]
        return _DraftFile(name=level.id, digest=None)

    def _time_written(self, name: str) -> float:
        return self._folder.modified(_path(name))

    def _read(self, name: str) -> OpenLevel | None:
        """Return the level in a draft file, or None if the file is missing or cannot be read.

        Also remember which file the level came from, so that its changes go back there.
        """

        def parse(data: bytes) -> OpenLevel:
            level = _read_level(decode(data))
            self._files[level.id] = _DraftFile(name, hash(data))
            return level

        return self._folder.read(_path(name), parse)


def text_of(path: Path) -> str | None:
    """Return a level file's text, or None if there is no such file."""
    with errors_about(path):
        if not os.path.exists(path):
            return None
        return read_text(path, MAX_MEGABYTES)


def checksum_of(text: str | None) -> int | None:
    if text is None:
        return None
    return zlib.crc32(text.encode(errors="replace"))


def _document(level: OpenLevel) -> Document:
    """Return what a level's draft file holds."""
    return {
        "path": str(level.path) if level.path else None,
        "checksum": level.checksum,
        "place": level.place,
        "pack": level.pack,
        "numeric": level.draft.numeric,
        "text": format_draft(level.draft),
    }


def _read_level(fields: Fields) -> OpenLevel:
    """Return the level that a draft file holds, under a new id."""
    draft = parse_draft(fields.of_type("text", str))
    draft = draft._replace(numeric=fields.flag("numeric"))
    path = None
    if fields.has("path"):
        path = Path(fields.of_type("path", str))
    return OpenLevel(
        id=new_id(),
        draft=draft,
        path=path,
        checksum=fields.optional("checksum", fields.number),
        changed=True,
        place=fields.optional("place", fields.number),
        pack=fields.text("pack") if fields.has("pack") else "",
    )


def _path(name: str) -> str:
    return f"{DRAFTS}/{name}.json"
