"""Packs, which are levels in order in a folder or in one file, and the folder of My levels.

An "entry" is one level as its pack lists it. A folder may have a "contents" file, which gives the
order of its levels. A pack's "heading" is its `pack:` and `author:` lines. A "slug" is a name
reduced to a simple lower-case form.
"""

import re
from collections.abc import Container, Iterable, Iterator
from contextlib import suppress
from os.path import basename, isdir, isfile
from pathlib import Path
from typing import NamedTuple

from tui_games.core import progress
from tui_games.core.errors import InputError, errors_about
from tui_games.core.files import read_text
from tui_games.core.text import printable, slug
from tui_games.maze.formats.draft import Draft
from tui_games.maze.formats.lines import PACK_OPTION, Line, join_lines, split_lines
from tui_games.maze.formats.pack_lines import (
    LEVEL_BREAK,
    above_the_map,
    chapter_on,
    is_of_a_level,
    is_of_a_map,
    listing_on,
    pack_options,
    split_levels,
    title_in,
)
from tui_games.maze.formats.text import MAX_MEGABYTES, LevelFile, parse_level, read_level
from tui_games.maze.level import Level

CONTENTS = "contents"
"""The file in a folder that may give the pack's name and author, and its order and chapters."""
NOT_LEVELS = ("readme", "license", "licence", CONTENTS)
MAX_LEVELS = 1_000

_LEADING_NUMBER = re.compile(r"^\d+[-_. ]+")
_NUMBER = re.compile(r"\d+")
_PADDED_DIGITS = 9
_IGNORED_FILE = re.compile(r"\.|.*~$|(thumbs\.db|desktop\.ini)$", re.IGNORECASE)
"""The names of the files that editors and file managers leave in a folder."""


class LevelOrError(NamedTuple):
    level: Level | None
    error: str
    """Why the level cannot be played, or an empty string if it can."""


class PackLevel(NamedTuple):
    """A level as its pack lists it. It has not been read, so it may not be playable."""

    name: str
    path: Path
    chapter: str = ""
    tip: str = ""
    """The tip that the contents give, for a level that has none of its own."""
    lines: list[Line] | None = None
    """The level's lines, if the pack is one file. None if the level has a file of its own."""

    @property
    def title(self) -> str:
        """A title made from the level's name: `02-first-steps` becomes `First steps`."""
        without_number = _LEADING_NUMBER.sub("", self.name)
        words = without_number.replace("-", " ").replace("_", " ")
        if words.isdecimal():
            return f"Level {words}"
        return words[:1].upper() + words[1:]

    def text(self) -> str:
        """Return the level's text: its own file, or its lines of the pack without the heading."""
        if self.lines is None:
            return read_text(self.path, MAX_MEGABYTES)
        return join_lines(line for line in self.lines if not PACK_OPTION.match(line.text))

    def text_without_notes(self) -> str:
        """Return the level's lines without its notes.

        These are the lines that saving replaces. Return an empty string if the level has a file of
        its own.
        """
        if self.lines is None:
            return ""
        return "\n".join(line.text for line in self.lines if is_of_a_level(line))

    def read(self) -> LevelFile:
        """Read the level. The caller adds the file's name to an error."""
        if self.lines:
            level, remarks = _parse_part_of_pack(self.lines, self.title)
        else:
            level, remarks = parse_level(self.text(), self.title)
        if self.tip and not level.tip:
            level = Draft.of(level)._replace(tip=self.tip).level()
        return LevelFile(level, remarks)

    def outcome(self) -> LevelOrError:
        """Read the level, and return either the level or the reason why it cannot be played."""
        try:
            return LevelOrError(self.read().level, error="")
        except InputError as error:
            return LevelOrError(level=None, error=str(error))


def _parse_part_of_pack(lines: list[Line], title: str) -> LevelFile:
    """Read one level of a pack's file. Any error names a line, to show which level is at fault."""
    try:
        return parse_level(lines, title)
    except InputError as error:
        if str(error).startswith("line "):
            raise  # The message already names a line.
        map_lines = [line for line in lines if is_of_a_map(line)]
        first_line = map_lines[0] if map_lines else lines[0]
        raise first_line.error(str(error)) from None


class Pack(NamedTuple):
    name: str
    author: str
    path: Path
    entries: tuple[PackLevel, ...]

    def source(self, entry: PackLevel) -> str:
        """Return the `PATH:NAME` by which the command line opens one of its levels."""
        return f"{self.path.absolute()}:{entry.name}"

    def playable(self, after: PackLevel | None = None) -> Iterator[tuple[PackLevel, Level]]:
        """Yield each entry that loads, with its level.

        If `after` is given, start after that entry.
        """
        start = 0 if after is None else self.entries.index(after) + 1
        for entry in self.entries[start:]:
            level, _error = entry.outcome()
            if level is not None:
                yield entry, level

    def first(self) -> PackLevel:
        """Return the first entry that loads.

        If none loads, raise an error that says what is wrong with the first entry.
        """
        first_playable = next(self.playable(), None)
        if first_playable is not None:
            entry, _level = first_playable
            return entry
        entry = self.entries[0]
        reason = f"{entry.name}: {entry.outcome().error}"
        kind = "folder" if isdir(self.path) else "pack"
        raise InputError(f"{self.path}: it is a {kind} with no playable level. {reason}")

    def find(self, name: str) -> PackLevel:
        """Return the entry that `name` refers to.

        Try an exact name first, then a name with the same slug, and then the entry's number,
        counted from 1.
        """
        for entry in self.entries:
            if entry.name == name:
                return entry
        by_slug = {slug(entry.name): entry for entry in self.entries}
        if slug(name) in by_slug:
            return by_slug[slug(name)]
        by_place = {str(place): entry for place, entry in enumerate(self.entries, 1)}
        if name in by_place:
            return by_place[name]
        raise InputError(f"{self.name} has no level {name}: give one from 1 to {len(by_place)}")


class OwnLevel(NamedTuple):
    """A file in My levels."""

    name: str
    """The name by which the command line opens it."""
    path: Path
    level: Level | None
    error: str
    """Why it does not load, if it does not."""


def own_levels(folder: Path) -> list[OwnLevel]:
    """Read each single level in the My levels folder, skipping packs and empty folders.

    A file or a pack that does not load is listed too, with its error in place of a level.
    """
    files = named_files(folder)
    levels = []
    for done, (name, path) in enumerate(files.items()):
        try:
            with progress.stage(done / len(files), (done + 1) / len(files)):
                is_empty_folder = path.is_dir() and not named_files(path)
                if not is_empty_folder and read_pack(path) is None:
                    levels.append(OwnLevel(name, path, read_level(path).level, error=""))
        except InputError as error:
            reason = str(error).removeprefix(f"{path}: ")
            levels.append(OwnLevel(name, path, level=None, error=reason))
    return levels


def own_packs(folder: Path) -> dict[str, Pack]:
    """Return the packs in the My levels folder, keyed by the name that the command line uses."""
    packs = {}
    for name, path in named_files(folder).items():
        with suppress(InputError):  # `own_levels` reports a pack that does not load.
            if pack := read_pack(path):
                packs[name] = pack
    return packs


def read_pack(path: Path) -> Pack | None:
    """Read a folder or a file as a pack.

    Return None if the path is a single level or is missing.
    """
    with errors_about(path):
        if isdir(path):
            return _read_folder(path)
        if isfile(path):
            return parse_pack(read_text(path, MAX_MEGABYTES), path)
    return None


def parse_pack(text: str, path: Path) -> Pack | None:
    """Read the text of a one-file pack. Return None if the text is just a single level."""
    if LEVEL_BREAK not in text and "pack" not in text.lower():
        return None  # This quick test saves splitting a large single level into lines.
    lines = split_lines(text)
    parts = split_levels(lines)
    options = pack_options(above_the_map(lines))
    if len(parts) == 1 and "pack" not in options:
        return None
    entries: dict[str, PackLevel] = {}
    for place, part in enumerate(parts, 1):
        # Name a level after its title. Use its number if the title is missing, a number or taken.
        name = slug(title_in(part))
        if not name or name.isdecimal() or name in entries:
            name = str(place)
        entries[name] = PackLevel(name, path, lines=part)
    return _checked_pack(options, path, path.stem, entries.values())


def parse_contents(text: str, folder: Path, files: dict[str, Path]) -> Pack:
    """Make a pack from `text`, a folder's contents file, and `files`, its level files by name.

    The levels come in the order that the contents give. Files that are not listed come last.
    """
    lines = split_lines(text)
    chapter = ""
    listed = {}
    for line in lines:
        new_chapter = chapter_on(line)
        listing = listing_on(line)
        if new_chapter is not None:
            chapter = new_chapter
        elif listing is not None:
            entry = _listed_level(listing, chapter, folder, files)
            listed[entry.name] = entry
    entries = list(listed.values())
    listed_files = {entry.path.name for entry in entries}
    for name, path in files.items():
        if path.name not in listed_files:
            entries.append(PackLevel(name, path, chapter))
    return _checked_pack(pack_options(lines), folder, folder.absolute().name, entries)


def _listed_level(listing: str, chapter: str, folder: Path, files: dict[str, Path]) -> PackLevel:
    """Return the level that a folder's contents list as `name` or as `name: tip`."""
    if listing in files:  # A file's own name may hold a colon.
        return PackLevel(listing, files[listing], chapter)
    name, _, tip = listing.partition(":")
    name = name.strip()
    # A level whose file is missing is still listed. `basename` keeps its path inside the folder.
    path_if_missing = folder / f"{basename(name)}.txt"  # noqa: PTH119
    return PackLevel(name, files.get(name, path_if_missing), chapter, tip.strip())


def named_files(folder: Path) -> dict[str, Path]:
    """Return a folder's files and subfolders, each under a unique name.

    They are sorted with numbers by value, so that `level-2` comes before `level-10`.
    """
    try:
        paths = [path for path in folder.iterdir() if not _IGNORED_FILE.match(path.name)]
    except OSError:
        return {}
    files: dict[str, Path] = {}
    for path in sorted(paths, key=_natural_order):
        files[_free_name(path, taken=files)] = path
    return files


def _natural_order(path: Path) -> tuple[str, bool, Path]:
    """Return a key that sorts numbers in names by value, and `.txt` before other extensions."""

    def with_leading_zeros(number: re.Match[str]) -> str:
        return number.group().zfill(_PADDED_DIGITS)

    padded_name = _NUMBER.sub(with_leading_zeros, path.stem.casefold())
    has_other_extension = path.suffix != ".txt"  # False sorts before True.
    return padded_name, has_other_extension, path  # The path itself settles any remaining tie.


def _free_name(path: Path, taken: Container[str]) -> str:
    """Return a name for a file that is not in `taken`.

    Try the file's name without its extension, then its whole name, and then `name-2`, `name-3` and
    so on.
    """
    stem = printable(path.stem if isfile(path) else path.name)
    for name in (stem.strip(), printable(path.name).strip()):
        if name and name not in taken:
            return name
    copy = 2
    while f"{stem}-{copy}".strip() in taken:
        copy += 1
    return f"{stem}-{copy}".strip()


def contents_of(folder: Path) -> Path | None:
    """Return a folder's contents file, if it has one."""
    for name, path in named_files(folder).items():
        if name.lower() == CONTENTS:
            return path
    return None


def _read_folder(folder: Path) -> Pack:
    """Read a folder as a pack. With no contents file, its first level may give the heading."""
    files = {}
    for name, path in named_files(folder).items():
        if path.stem.lower() not in NOT_LEVELS and isfile(path):
            files[name] = path
    if not files:
        raise InputError("it is a folder with no levels in it")
    if contents := contents_of(folder):
        return parse_contents(read_text(contents, MAX_MEGABYTES), folder, files)
    entries = [PackLevel(name, path) for name, path in files.items()]
    try:
        first_level = split_lines(entries[0].text())
        options = pack_options(above_the_map(first_level))
    except InputError:  # The error is reported later, when that level is read.
        options = {}
    return _checked_pack(options, folder, folder.absolute().name, entries)


def _checked_pack(
    options: dict[str, str], path: Path, file_name: str, entries: Iterable[PackLevel]
) -> Pack:
    """Make a pack, named by its options or else after its file. Refuse one with too many levels."""
    name = options.get("pack", "")
    if not name:
        name = printable(file_name)
    pack = Pack(name, options.get("author", ""), path, tuple(entries))
    if len(pack.entries) > MAX_LEVELS:
        raise InputError(f"it is past the limit of {MAX_LEVELS:,} levels in a pack")
    return pack
