"""Levels being drawn. Each is kept in the store from its first stroke until it is saved."""

import os
import zlib
from functools import partial
from pathlib import Path
from typing import NamedTuple

from tui_games.core.errors import InputError, errors_about
from tui_games.core.files import read_text
from tui_games.core.game import new_id
from tui_games.core.text import printable
from tui_games.maze.formats.draft import Draft
from tui_games.maze.formats.packs import PackLevel, parse_pack
from tui_games.maze.formats.text import MAX_MEGABYTES, format_draft, parse_draft
from tui_games.store.fields import Document
from tui_games.store.folder import Folder, decode, encode
from tui_games.store.writer import Unwritten, Writer

DRAFTS = "drafts"
BLANK = Draft((bytes(12),) * 8)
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
    place: int | None = None
    """Its place from 1 in a pack that is one file, or 0 if it has yet to join its pack."""
    pack: str = ""
    """The name of its pack, to show."""

    @property
    def size(self) -> str:
        return f"{len(self.draft.grid)}×{len(self.draft.grid[0])}"

    def is_in(self, home: Path) -> bool:
        """True if it is saved to this file, or to a file in this folder."""
        return self.path is not None and home.absolute() in (self.path, self.path.parent)

    @property
    def name(self) -> str:
        """Its pack and title, or its file's name, or else its title, fit to show."""
        if not self.pack or not self.path:
            return printable(self.path.name if self.path else self.draft.title)
        name = self.path.stem if self.place is None else str(self.place or "New level")
        return printable(f"{self.pack}: {self.draft.title or PackLevel(name, self.path).title}")


def new_level(draft: Draft = BLANK) -> OpenLevel:
    return OpenLevel(new_id(), draft)


class Drafts:
    """The drawings that have changes which no level file holds."""

    def __init__(self, folder: Folder, writer: Writer) -> None:
        self._folder = folder
        self._unwritten = Unwritten[OpenLevel](writer, lambda _, work: self._write(work), "drawing")
        self._files: dict[str, tuple[str, int]] = {}
        """By an open level's id: its draft file, and a hash of what it last read or wrote there."""

    def unsaved(self) -> list[OpenLevel]:
        """Return the drafts that no level file holds, the latest first."""
        ours = self._unwritten.all().values()
        outdated = {self._file_of(work)[0] for work in ours}
        names = sorted(
            set(self._folder.stems(DRAFTS)) - outdated,
            key=lambda name: self._folder.modified(_path(name)),
        )
        stored = (self._folder.read(_path(name), partial(self._parse, name)) for name in names)
        works = [*filter(None, stored), *ours]
        return [work for work in reversed(works) if work.changed]

    def open(self, path: Path) -> OpenLevel:
        """Return a file's unsaved draft, or else what it holds, or else a blank map for it."""
        path = path.absolute()
        for work in self.unsaved():
            if work.path == path and work.place is None:
                return work
        text = text_of(path)
        if text is None or not text.strip():
            return OpenLevel(new_id(), BLANK, path, checksum_of(text))
        with errors_about(path):
            if parse_pack(text, path):
                raise InputError("it is a pack, not one level")
            return OpenLevel(new_id(), parse_draft(text), path, checksum_of(text))

    def keep(self, work: OpenLevel) -> None:
        """Store a changed draft, or drop one that no longer differs from its file."""
        if work.changed or self._unwritten.get(work.id) or work.id in self._files:
            self._unwritten.put(work.id, work)

    def forget(self, work: OpenLevel) -> None:
        """Drop a draft, whatever it holds."""
        self.keep(work._replace(changed=False))

    def _write(self, work: OpenLevel) -> None:
        """Write or remove a draft's file, but never one that another window has changed."""
        name, digest = self._file_of(work)
        present = self._folder.read_bytes(_path(name))
        drawn_on_elsewhere = present is not None and hash(present) != digest
        if work.changed:
            if drawn_on_elsewhere:
                name = new_id()
                self._folder.warn_once(_path(name), DRAWN_ON_ELSEWHERE)
            data = encode(_document(work))
            self._folder.write(_path(name), data)
            self._files[work.id] = name, hash(data)
        elif not drawn_on_elsewhere:
            self._folder.remove(_path(name))

    def _file_of(self, work: OpenLevel) -> tuple[str, int | None]:
        return self._files.get(work.id, (work.id, None))

    def _parse(self, name: str, data: bytes) -> OpenLevel:
        fields = decode(data)
        draft = parse_draft(fields.of_type("text", str))._replace(numeric=fields.flag("numeric"))
        path = fields.optional("path", lambda key: Path(fields.of_type(key, str)))
        checksum, place = (fields.optional(key, fields.number) for key in ("checksum", "place"))
        pack = fields.optional("pack", fields.text) or ""
        work = OpenLevel(new_id(), draft, path, checksum, True, place, pack)
        self._files[work.id] = name, hash(data)
        return work


def text_of(path: Path) -> str | None:
    """Return a level file's text, or None if there is no such file."""
    with errors_about(path):
        return read_text(path, MAX_MEGABYTES) if os.path.exists(path) else None


def checksum_of(text: str | None) -> int | None:
    return None if text is None else zlib.crc32(text.encode(errors="replace"))


def _document(work: OpenLevel) -> Document:
    return {
        "path": work.path and str(work.path),
        "checksum": work.checksum,
        "place": work.place,
        "pack": work.pack,
        "numeric": work.draft.numeric,
        "text": format_draft(work.draft),
    }


def _path(name: str) -> str:
    return f"{DRAFTS}/{name}.json"
