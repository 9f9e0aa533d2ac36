"""Packs, which are levels in order in a folder or in one file, and the folder of My levels."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, count, groupby, takewhile
from os.path import basename, isdir, isfile
from pathlib import Path
from typing import NamedTuple

from tui_games.core import progress
from tui_games.core.errors import InputError, errors_about
from tui_games.core.files import read_text
from tui_games.core.text import printable, slug
from tui_games.maze.formats.code import looks_like_code
from tui_games.maze.formats.draft import Draft
from tui_games.maze.formats.drawn import is_drawn
from tui_games.maze.formats.lines import OPTION, PACK_OPTION, Line, split_lines
from tui_games.maze.formats.numeric import is_numeric
from tui_games.maze.formats.text import (
    MAX_MEGABYTES,
    LevelFile,
    format_draft,
    parse_level,
    read_level,
)
from tui_games.maze.level import MAX_TITLE_LENGTH, Level

LEVEL_BREAK = "---"
CONTENTS = "contents"
"""The file in a folder that may give the pack's name and author, and its order and chapters."""
NOT_LEVELS = ("readme", "license", "licence", CONTENTS)
MAX_LEVELS = 1_000

_CHAPTER = re.compile(r"\s*chapter\s?:(.*)", re.IGNORECASE)
_LISTED = re.compile(r"\s*- ([^:].*)")
_NOT_THE_PLAYERS = re.compile(r"\.|.*~$|(thumbs\.db|desktop\.ini)$", re.IGNORECASE)
"""The names of the files that editors and file managers leave in a folder."""


class PackLevel(NamedTuple):
    """A level as its pack lists it. It has not been read, so it may not be playable."""

    name: str
    path: Path
    chapter: str = ""
    tip: str = ""
    """The tip that the contents give, for a level that has none of its own."""
    lines: list[Line] | None = None
    """Its part of the file, if the pack is one file."""

    @property
    def title(self) -> str:
        """Its name as a title, for a level with none: `02-first-steps` is `First steps`."""
        words = re.sub(r"^\d+[-_. ]+", "", self.name).replace("-", " ").replace("_", " ")
        return f"Level {words}" if words.isdecimal() else words[:1].upper() + words[1:]

    def text(self) -> str:
        if self.lines is None:
            return read_text(self.path, MAX_MEGABYTES)
        return "".join(f"{line.text}\n" for line in self.lines if not PACK_OPTION.match(line.text))

    def text_without_notes(self) -> str:
        """Return the lines that saving replaces, in a pack that is one file."""
        return "\n".join(line.text for line in self.lines or () if _is_of_a_level(line))

    def read(self) -> LevelFile:
        """Read the level. The caller adds the file's name to an error."""
        try:
            level, remarks = parse_level(self.lines or self.text(), self.title)
        except InputError as error:
            if not self.lines or str(error).startswith("line "):
                raise
            raise next(filter(_is_of_a_map, self.lines), self.lines[0]).error(str(error)) from None
        if self.tip and not level.tip:
            level = Draft.of(level)._replace(tip=self.tip).level()
        return LevelFile(level, remarks)

    def outcome(self) -> tuple[Level | None, str]:
        """Return the level, or else why it cannot be played."""
        try:
            return self.read().level, ""
        except InputError as error:
            return None, str(error)


class Pack(NamedTuple):
    name: str
    author: str
    path: Path
    entries: tuple[PackLevel, ...]

    def source(self, entry: PackLevel) -> str:
        """Return what `LEVEL` takes to open one of its levels."""
        return f"{self.path.absolute()}:{entry.name}"

    def playable(self, after: PackLevel | None = None) -> Iterator[tuple[PackLevel, Level]]:
        """Yield the levels that load, in order."""
        start = self.entries.index(after) + 1 if after else 0
        for entry in self.entries[start:]:
            if level := entry.outcome()[0]:
                yield entry, level

    def first(self) -> PackLevel:
        """Return the first level that loads, or else say why none does."""
        for entry, _ in self.playable():
            return entry
        name, error = self.entries[0].name, self.entries[0].outcome()[1]
        kind = "folder" if isdir(self.path) else "pack"
        raise InputError(f"{self.path}: it is a {kind} with no playable level. {name}: {error}")

    def find(self, name: str) -> PackLevel:
        """Return a level by its name, or by its place from 1."""
        by_place = {str(place): entry for place, entry in enumerate(self.entries, 1)}
        by_name = {slug(entry.name): entry for entry in self.entries}
        exact = next((entry for entry in self.entries if entry.name == name), None)
        if entry := exact or by_name.get(slug(name)) or by_place.get(name):
            return entry
        raise InputError(f"{self.name} has no level {name}: give one from 1 to {len(by_place)}")


class OwnLevel(NamedTuple):
    name: str
    """What `LEVEL` takes."""
    path: Path
    level: Level | None
    error: str
    """Why it does not load, if it does not."""


def own_levels(folder: Path) -> list[OwnLevel]:
    """Read each file in My levels that is not a pack. One that does not load has its reason."""
    files, levels = named_files(folder), []
    for done, (name, path) in enumerate(files.items()):
        try:
            with progress.stage(done / len(files), (done + 1) / len(files)):
                is_empty_folder = path.is_dir() and not named_files(path)
                if not is_empty_folder and not read_pack(path):
                    levels.append(OwnLevel(name, path, read_level(path).level, ""))
        except InputError as error:
            levels.append(OwnLevel(name, path, None, str(error).removeprefix(f"{path}: ")))
    return levels


def own_packs(folder: Path) -> dict[str, Pack]:
    """Return the packs in My levels, each by the name that `LEVEL` takes."""
    packs = {}
    for name, path in named_files(folder).items():
        with suppress(InputError):  # `own_levels` lists it, with the reason.
            if pack := read_pack(path):
                packs[name] = pack
    return packs


def read_pack(path: Path) -> Pack | None:
    """Read a folder or a file. None if it is one level, or is neither."""
    with errors_about(path):
        if isdir(path):
            return _read_folder(path)
        return parse_pack(read_text(path, MAX_MEGABYTES), path) if isfile(path) else None


def parse_pack(text: str, path: Path) -> Pack | None:
    """Read a pack that is one text. None if it is one level."""
    if LEVEL_BREAK not in text and "pack" not in text.lower():
        return None
    lines = split_lines(text)
    parts, options = _split_levels(lines), _options(_above_the_map(lines))
    if len(parts) == 1 and "pack" not in options:
        return None
    entries: dict[str, PackLevel] = {}
    for place, part in enumerate(parts, 1):
        found = (OPTION.match(line.text) for line in part)
        name = next((slug(each[2]) for each in found if each and each[1].lower() == "title"), "")
        if not name or name.isdecimal() or name in entries:
            name = str(place)
        entries[name] = PackLevel(name, path, lines=part)
    return _pack(options, path, printable(path.stem), entries.values())


def parse_contents(text: str, folder: Path, files: dict[str, Path]) -> Pack:
    """List a folder's levels in the order of its contents. Any that those leave out come last."""
    lines, chapter, entries = split_lines(text), "", {}
    for line in lines:
        if found := _CHAPTER.match(line.text):
            chapter = printable(found[1]).strip()
        elif found := _LISTED.match(line.text):
            listed = printable(found[1]).strip()
            # A file's own name may hold a colon.
            name, _, tip = (listed, "", "") if listed in files else listed.partition(":")
            name, tip = name.strip(), tip.strip()
            path = files.get(name) or folder / f"{basename(name)}.txt"  # noqa: PTH119
            entries[name] = PackLevel(name, path, chapter, tip)
    placed = {entry.path.name for entry in entries.values()}
    rest = [PackLevel(key, path, chapter) for key, path in files.items() if path.name not in placed]
    return _pack(
        _options(lines), folder, printable(folder.absolute().name), [*entries.values(), *rest]
    )


def format_heading(name: str, author: str) -> str:
    return f"pack: {name}\nauthor: {author}\n" if author else f"pack: {name}\n"


def format_contents(entries: Iterable[PackLevel]) -> str:
    """Write the lines of a folder's contents that list these levels."""
    lines = []
    for chapter, group in groupby(entries, lambda entry: entry.chapter):
        if chapter:
            lines.append(f"chapter: {chapter}\n")
        lines += (
            f"- {each.name}: {each.tip}\n" if each.tip else f"- {each.name}\n" for each in group
        )
    return "".join(lines)


def format_pack(name: str, author: str, levels: Iterable[Level]) -> str:
    """Write a pack as one file."""
    parts = [format_heading(name, author), *(format_draft(Draft.of(level)) for level in levels)]
    return f"{LEVEL_BREAK}\n".join(parts)


def with_level_replaced(text: str, entry: PackLevel, level: str) -> str:
    """Return the text of a pack with another level's text in an entry's place. Notes are kept."""
    lines = split_lines(text)
    old = [line for line in entry.lines or lines if _is_of_a_level(line)]
    first, last = old[0].number, old[-1].number
    notes = [line for line in lines[first:last] if line not in old and line.plain.strip()]
    above = "".join(f"{line.text}\n" for line in [*lines[: first - 1], *notes])
    return above + level + "".join(f"{line.text}\n" for line in lines[last:])


def with_level_removed(text: str, entry: PackLevel) -> str:
    """Return the text of a pack without an entry, its notes, or the break on one side of it."""
    part = entry.lines or []
    removed = {line.number for line in part if not PACK_OPTION.match(line.text)}
    lines = split_lines(text)
    breaks = {line.number for line in lines if line.plain.strip() == LEVEL_BREAK}
    above = part[0].number - 1
    below = part[-1].number + 1
    if above in breaks:
        removed.add(above)
    elif len(removed) == len(part):
        removed.add(below)
    return "".join(f"{line.text}\n" for line in lines if line.number not in removed)


def with_listing_removed(text: str, entry: PackLevel) -> str:
    """Return the text of a folder's contents without the line that lists an entry."""
    kept = []
    for line in split_lines(text):
        found = _LISTED.match(line.text)
        listed = printable(found[1]).strip() if found else ""
        if entry.name not in (listed, listed.partition(":")[0].strip()):
            kept.append(f"{line.text}\n")
    return "".join(kept)


def named_files(folder: Path) -> dict[str, Path]:
    """Return what is in a folder by name, in order, with `level-2` before `level-10`.

    A name is the file's stem, or its whole name if another file has that stem. Names that
    differ only in what cannot be shown are numbered.
    """

    def order(path: Path) -> tuple[str, bool, Path]:
        padded = re.sub(r"\d+", lambda number: number[0].zfill(9), path.stem.casefold())
        return padded, path.suffix != ".txt", path

    try:
        paths = [path for path in folder.iterdir() if not _NOT_THE_PLAYERS.match(path.name)]
    except OSError:
        return {}
    files: dict[str, Path] = {}
    for path in sorted(paths, key=order):
        stem = printable(path.stem if isfile(path) else path.name)
        names = chain([stem, printable(path.name)], (f"{stem}-{copy}" for copy in count(2)))
        files[next(name for name in map(str.strip, names) if name and name not in files)] = path
    return files


def contents_of(folder: Path) -> Path | None:
    files = named_files(folder).items()
    return next((path for name, path in files if name.lower() == CONTENTS), None)


def _read_folder(folder: Path) -> Pack:
    files = {
        name: path
        for name, path in named_files(folder).items()
        if path.stem.lower() not in NOT_LEVELS and isfile(path)
    }
    if not files:
        raise InputError("it is a folder with no levels in it")
    if contents := contents_of(folder):
        return parse_contents(read_text(contents, MAX_MEGABYTES), folder, files)
    entries = [PackLevel(name, path) for name, path in files.items()]
    try:
        options = _options(_above_the_map(split_lines(entries[0].text())))
    except InputError:  # That level is listed with the reason.
        options = {}
    return _pack(options, folder, printable(folder.absolute().name), entries)


def _split_levels(lines: list[Line]) -> list[list[Line]]:
    """Split a text at each line of `---`, unless those only set notes apart from one map."""
    runs = groupby(lines, lambda line: line.plain.strip() == LEVEL_BREAK)
    parts = [list(part) for is_break, part in runs if not is_break]
    maps = sum(any(map(_is_of_a_map, part)) for part in parts)
    if maps < 2 or not any(map(_has_player_or_treasure, lines)):
        return [lines]
    return [part for part in parts if any(map(_is_of_a_level, part))]


def _is_of_a_level(line: Line) -> bool:
    """True of a map's row, an option or a code, and false of a note."""
    return _is_of_a_map(line) or bool(OPTION.match(line.text)) or looks_like_code(line.text.strip())


def _has_player_or_treasure(line: Line) -> bool:
    return bool(re.search("[P$35]", line.plain)) and _is_of_a_map(line)


def _is_of_a_map(line: Line) -> bool:
    return is_drawn(line) or is_numeric(line)


def _above_the_map(lines: list[Line]) -> Iterator[Line]:
    return takewhile(lambda line: not _is_of_a_map(line), lines)


def _options(lines: Iterable[Line]) -> dict[str, str]:
    """Return the values of `pack:` and `author:`."""
    found = filter(None, (PACK_OPTION.match(line.text) for line in lines))
    return {each[1].lower(): printable(each[2]).strip()[:MAX_TITLE_LENGTH] for each in found}


def _pack(options: dict[str, str], path: Path, name: str, entries: Iterable[PackLevel]) -> Pack:
    pack = Pack(options.get("pack") or name, options.get("author", ""), path, tuple(entries))
    if len(pack.entries) > MAX_LEVELS:
        raise InputError(f"it is past the limit of {MAX_LEVELS:,} levels in a pack")
    return pack
