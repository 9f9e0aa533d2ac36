"""Levels being drawn. Each is kept in the store from its first stroke until it is saved."""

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
    """A draft, and the home that saving writes it to."""

    id: str
    """Tells this copy from others. It is new each time that a draft is read."""
    draft: Draft
    path: Path | None = None
    """Its own file or, if it has a `place`, its pack. None until it is first saved."""
    checksum: int | None = None
    """A checksum of its text when it was opened or saved. None if it has never been saved."""
    changed: bool = False
    """True while it has changes that its home does not hold."""
    place: int | None = None
    """Its place from 1 in a pack that is one file, or 0 if it has yet to join its pack."""
    pack: str = ""
    """The name of its pack, to show."""

    @property
    def size(self) -> str:
        rows = len(self.draft.grid)
        columns = len(self.draft.grid[0])
        return f"{rows}×{columns}"

    def is_in(self, home: Path) -> bool:
        """True if it is saved to this file, or to a file in this folder."""
        if self.path is None:
            return False
        return home.absolute() in (self.path, self.path.parent)

    @property
    def name(self) -> str:
        """Its pack and title, or its file's name, or else its title, fit to show."""
        if self.path is None:
            return printable(self.draft.title)
        if not self.pack:
            return printable(self.path.name)
        return printable(f"{self.pack}: {self._title_in_pack(self.path)}")

    def _title_in_pack(self, path: Path) -> str:
        """Return its own title, or else the one that a pack makes from a file's name or a place."""
        if self.draft.title:
            return self.draft.title
        if self.place is None:
            name = path.stem
        elif self.place == 0:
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
    """The drawings that have changes which no level file holds."""

    def __init__(self, folder: Folder, writer: Writer) -> None:
        self._folder = folder
        self._unwritten = Unwritten[OpenLevel](writer, self._write, what="drawing")
        self._files: dict[str, _DraftFile] = {}
        """The draft file of each open level that has one, by the level's id."""

    def unsaved(self) -> list[OpenLevel]:
        """Return the drafts that no level file holds, the latest first."""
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
        """Return a file's unsaved draft, or else what it holds, or else a blank map for it."""
        path = path.absolute()
        for level in self.unsaved():
            if level.path == path and level.place is None:
                return level
        text = text_of(path)
        if text is None or not text.strip():
            return OpenLevel(new_id(), BLANK, path, checksum_of(text))
        with errors_about(path):
            if parse_pack(text, path):
                raise InputError("it is a pack, not one level")
            return OpenLevel(new_id(), parse_draft(text), path, checksum_of(text))

    def keep(self, level: OpenLevel) -> None:
        """Store a changed draft, or drop one that no longer differs from its file."""
        is_waiting = self._unwritten.get(level.id) is not None
        has_draft_file = level.id in self._files
        if level.changed or is_waiting or has_draft_file:
            self._unwritten.put(level.id, level)

    def forget(self, level: OpenLevel) -> None:
        """Drop a draft, whatever it holds."""
        self.keep(level._replace(changed=False))

    def _write(self, level_id: str, level: OpenLevel) -> None:
        """Write or remove a draft's file, but never one that another window has changed."""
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
        """Return a level's draft file. One that is still to be written is named by its id."""
        if level.id in self._files:
            return self._files[level.id]
        return _DraftFile(name=level.id, digest=None)

    def _time_written(self, name: str) -> float:
        return self._folder.modified(_path(name))

    def _read(self, name: str) -> OpenLevel | None:
        """Open a draft file, and note which file the level came from. None if it is of no use."""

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
