"""The saved games of one kind, one file each, so that a save costs the same however many exist."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import suppress
from datetime import date, timedelta
from threading import Lock
from typing import NamedTuple

from tui_games.core import progress
from tui_games.core.errors import InputError
from tui_games.core.game import AnyGame, new_id
from tui_games.maze import rules as maze
from tui_games.store import two_windows
from tui_games.store.folder import DAMAGED, Folder
from tui_games.store.game_file import Summary, decode_game, decode_summary, encode_game, summarise
from tui_games.store.setups import MAPS, map_path
from tui_games.store.two_windows import Help, help_in

UNPLAYED = "unplayed"
"""A game with no move yet has this file, until the next such game takes it over."""


class _File(NamedTuple):
    name: str
    digest: int | None = None
    """Of the bytes that this window last read or wrote there."""
    place: int = hash(("", 0))
    """A digest of the moves and the cursor that those bytes held."""
    counted: Help = Help()
    """How much of the help that this window's copy has taken is in the file."""
    merged: AnyGame | None = None
    """What was written, if it holds help from another window that this one's copy lacks."""

    def is_just(self, name: str, data: bytes) -> bool:
        """True if a file holds this window's copy of its game, and nothing more."""
        return (self.name, self.digest, self.merged) == (name, hash(data), None)


class SavedGames:
    def __init__(self, folder: Folder, kind: str) -> None:
        self._folder = folder
        self._kind = kind
        self._files: dict[str, _File] = {}
        """By handle. Each load gives a new one, so two lines of play never share an entry."""
        self._on_disk: tuple[AnyGame, _File] | None = None
        """The game last read or written, kept to spare a replay or a needless write."""
        self._newest: dict[str, AnyGame] = {}
        """By handle, games whose file is behind. They are what this window lists and opens."""
        self._practice_names: dict[str, str] = defaultdict(new_id)
        """By handle, the file for moves that came too late to count."""
        self._deleted: set[str] = set()
        self._loading = Lock()
        """Lets the menu's preview and a quick Enter share one replay."""

    def name_of(self, game: AnyGame) -> str:
        return self._file_of(game).name

    def unsaved(self) -> list[Summary]:
        games = list(self._newest.values())  # A copy: the writing thread may change it.
        return [summarise(game, self.name_of(game)) for game in games if not game.untouched]

    def is_behind(self) -> bool:
        """True if there are moves that no file holds yet."""
        stored = self._on_disk and self._on_disk[0]
        return any(
            not game.untouched and game is not stored for game in list(self._newest.values())
        )

    def summary(self, name: str) -> Summary | None:
        if game := self._held(name):
            return summarise(game, name)
        return self._folder.read(self._path(name), lambda data: decode_summary(data, name))

    def summaries(self) -> list[Summary]:
        """Return every game that has been played, the latest first."""
        names = {*self._names(), *(summary.name for summary in self.unsaved())} - {UNPLAYED}
        found = []
        for number, name in enumerate(names):
            progress.report(number / len(names))
            if summary := self.summary(name):
                found.append(summary)
        return _latest_first(found)

    def dailies(self, day: str, name: str) -> list[Summary]:
        """Return that date's game of this name, and any copies that an older version made."""
        # A copy is named for when it was made, which in another time zone may be another day.
        near = (date.fromisoformat(day) + timedelta(days) for days in (-1, 0, 1))
        prefixes = tuple(f"{each:%Y%m%d}" for each in near)
        names = {name, *(copy for copy in self._names() if copy.startswith(prefixes))}
        found = filter(None, map(self.summary, names))
        return _latest_first([summary for summary in found if summary.meta.daily == day])

    def on_tables(self, keys: Collection[str]) -> list[Summary]:
        """Return the games that are on any of some leaderboards, the latest first."""

        def may_be_on_one(name: str) -> bool:  # Searching a file is far quicker than parsing it.
            with suppress(OSError):
                data = self._folder.read_bytes(self._path(name)) or b""
                return any(key.encode() in data for key in keys)
            return False

        held = map(self.name_of, list(self._newest.values()))
        found = filter(None, map(self.summary, {*held, *filter(may_be_on_one, self._names())}))
        return _latest_first([summary for summary in found if summary.leaderboard.key in keys])

    def names_newest_first(self) -> Iterator[str]:
        """A generator, so that the folder is listed only if a name is asked for."""
        yield from sorted(
            self._names(), key=lambda name: self._folder.modified(self._path(name)), reverse=True
        )

    def load(self, name: str) -> AnyGame | None:
        def replay(data: bytes) -> AnyGame:
            on_disk = self._on_disk
            if on_disk and on_disk[1].is_just(name, data):
                return on_disk[0]
            game = decode_game(data, self._kind, name, self._folder)
            self._note(game, _File(name, hash(data), _place(game), help_in(game)))
            return game

        while not self._loading.acquire(timeout=0.05):
            progress.report(0)
        try:
            return self._held(name) or self._folder.read(self._path(name), replay)
        finally:
            self._loading.release()

    def changed_elsewhere(self, game: AnyGame) -> AnyGame | None:
        """Return a game as its file has it, if another window has added anything to that."""
        with suppress(OSError):
            if not self._held(self.name_of(game)):
                file = self._file_of(game)
                data = self._folder.read_bytes(self._path(file.name))
                if data is not None and not file.is_just(file.name, data):
                    return self.load(file.name)
        return None

    def job_key(self, game: AnyGame) -> str:
        return f"game {self._kind} {self._key(game)}"

    def hold(self, game: AnyGame) -> None:
        """Stand in for the game's file until `release`."""
        self._deleted.discard(self.name_of(game))
        self._newest[self._key(game)] = game

    def release(self, game: AnyGame) -> None:
        for key, held in list(self._newest.items()):
            if held is game:
                self._newest.pop(key, None)

    def write(self, game: AnyGame) -> Summary:
        """Write the game's file, and describe what that now holds. Hold the lock."""
        file = self._file_of(game)
        if file.name in self._deleted or (self._on_disk and self._on_disk[0] is game):
            return summarise(game, file.name)
        present = self._folder.read_bytes(self._path(file.name))
        if file.name == UNPLAYED or present is None or hash(present) == file.digest:
            summary = self._write_as(file.name, game, file.merged)
        else:
            summary = self._write_against(present, game, file)
        if file.digest is None:
            self._tidy_after(game, summary.name)
        return summary

    def remove(self, name: str) -> None:
        """Hold the lock."""
        self._folder.remove(self._path(name))
        self._deleted.add(name)
        if game := self._held(name):
            self.release(game)
        self._remove_unused_maps()

    def _write_against(self, present: bytes, game: AnyGame, file: _File) -> Summary:
        """Save a game whose file another window has changed, and lose nothing of either."""
        try:
            theirs = decode_game(present, self._kind, file.name, self._folder)
        except InputError:  # It is damaged, or from a newer version.
            return self._write_as(new_id(), game, file.merged)
        if _place(theirs) in (file.place, _place(game)):
            return self._write_as(file.name, game, theirs)
        if _place(game) != file.place:
            notice_key = f"{self._path(file.name)} {_handle(game)}"
            if not two_windows.has_one_attempt(game):
                self._folder.warn_once(notice_key, two_windows.BOTH_KEPT)
                return self._write_as(new_id(), game, theirs)
            self._folder.warn_once(notice_key, two_windows.ONE_ATTEMPT)
            name = self._practice_names[_handle(game)]
            self._write_file(name, two_windows.as_practice(game, name))
        # Their moves stand, and only the help taken here is added to them.
        helped = two_windows.with_help_of(theirs, game, file.counted)
        if helped.meta != theirs.meta or helped.rules != theirs.rules:
            self._write_file(file.name, helped)
        self._files[_handle(game)] = file._replace(counted=help_in(game))
        return summarise(helped, file.name)

    def _write_as(self, name: str, game: AnyGame, stored: AnyGame | None) -> Summary:
        """Write a game, with what `stored` has learned from another window."""
        merged = stored and two_windows.carried_on(game, stored, self._file_of(game).counted)
        written = merged or game
        digest = self._write_file(name, written)
        self._note(written, _File(name, digest, _place(game), help_in(game), merged))
        return summarise(written, name)

    def _write_file(self, name: str, game: AnyGame) -> int:
        data = encode_game(game, self._folder)
        self._folder.write(self._path(name), data)
        return hash(data)

    def _note(self, game: AnyGame, file: _File) -> None:
        self._on_disk = game, file
        if file.name != UNPLAYED:
            self._files[_handle(game)] = file

    def _tidy_after(self, game: AnyGame, name: str) -> None:
        """Clear away what a game's first file has replaced."""
        if name == UNPLAYED:
            self._remove_unused_maps()
        elif (unplayed := self.summary(UNPLAYED)) and unplayed.meta.id == game.meta.id:
            self._folder.remove(self._path(UNPLAYED))

    def _remove_unused_maps(self) -> None:
        unused = set(self._folder.stems(MAPS) if self._kind == maze.NAME else ())
        # Searched as bytes, so that damaged and newer games keep their maps too.
        for subfolder in (f"games/{self._kind}", DAMAGED) if unused else ():
            for name in self._folder.stems(subfolder):
                data = self._folder.read_bytes(f"{subfolder}/{name}.json") or b""
                unused = {digest for digest in unused if digest.encode() not in data}
        for digest in unused:
            self._folder.remove(map_path(digest))

    def _key(self, game: AnyGame) -> str:
        return UNPLAYED if self.name_of(game) == UNPLAYED else _handle(game)

    def _file_of(self, game: AnyGame) -> _File:
        if file := self._files.get(_handle(game)):
            return file
        has_own_file = not game.untouched or two_windows.has_one_attempt(game)
        return _File(game.meta.id if has_own_file else UNPLAYED)

    def _held(self, name: str) -> AnyGame | None:
        games = list(self._newest.values())
        return next((game for game in games if self.name_of(game) == name), None)

    def _names(self) -> list[str]:
        return self._folder.stems(f"games/{self._kind}")

    def _path(self, name: str) -> str:
        return f"games/{self._kind}/{name}.json"


def _handle(game: AnyGame) -> str:
    return game.meta.handle or game.meta.id


def _place(game: AnyGame) -> int:
    return hash((game.history.line, game.history.cursor))


def _latest_first(summaries: list[Summary]) -> list[Summary]:
    return sorted(summaries, key=lambda summary: (summary.played, summary.name), reverse=True)
