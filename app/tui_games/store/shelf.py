"""The saved games of one kind, one file each, so that a save costs the same however many exist."""

from collections.abc import Iterator
from threading import Lock
from typing import Any, NamedTuple

from tui_games.core.game import Game, new_id
from tui_games.store.folder import Folder, decode, encode
from tui_games.store.saved import RulesReader, Summary, game_document, read_game


class _File(NamedTuple):
    name: str
    digest: int | None
    """Of the bytes that this window last read or wrote there."""


class Shelf:
    def __init__(self, folder: Folder, kind: str, read_rules: RulesReader) -> None:
        self._folder = folder
        self._kind = kind
        self._read_rules = read_rules
        self._files: dict[str, _File] = {}
        """By game id. Each load gives a new id, so two lines of play never share an entry."""
        self._on_disk: Game[Any] | None = None
        """The game last read or written, kept to spare a replay or a needless write."""
        self._newest: dict[str, Game[Any]] = {}
        """By game id, games whose file is behind. They are what this window lists and opens."""
        self._deleted: set[str] = set()
        self._loading = Lock()
        """Lets the menu's preview and a quick Enter share one replay."""

    def name_of(self, game: Game[Any]) -> str:
        return self._file_of(game).name

    def unsaved(self) -> list[Summary]:
        return [Summary.of(game, self.name_of(game)) for game in list(self._newest.values())]

    def summary(self, name: str) -> Summary | None:
        if game := self._held(name):
            return Summary.of(game, name)
        if name in self._deleted:
            return None
        return self._folder.read(
            self._path(name), lambda data: Summary.read(decode(data), self._kind, name)
        )

    def summaries(self) -> list[Summary]:
        """Return every game, the last played first."""
        names = {*self._names(), *(summary.name for summary in self.unsaved())}
        found = filter(None, map(self.summary, names))
        return sorted(found, key=lambda summary: (summary.played, summary.name), reverse=True)

    def names_newest_first(self) -> Iterator[str]:
        """A generator, so that the folder is listed only if a name is asked for."""
        yield from sorted(
            self._names(), key=lambda name: self._folder.modified(self._path(name)), reverse=True
        )

    def load(self, name: str) -> Game[Any] | None:
        def replay(data: bytes) -> Game[Any]:
            file, game = _File(name, hash(data)), self._on_disk
            if game is None or self._file_of(game) != file:
                game = read_game(data, self._kind, self._read_rules)
                self._files[game.id], self._on_disk = file, game
            return game

        if name in self._deleted:
            return None
        with self._loading:
            return self._held(name) or self._folder.read(self._path(name), replay)

    def hold(self, game: Game[Any]) -> None:
        """Stand in for the game's file until `release`."""
        self._newest[game.id] = game

    def release(self, game: Game[Any]) -> None:
        if self._newest.get(game.id) is game:
            self._newest.pop(game.id, None)

    def write(self, game: Game[Any]) -> Summary:
        """Write the game's file. Hold the lock."""
        name, digest = self._file_of(game)
        if game is not self._on_disk and name not in self._deleted:
            present = self._folder.read_bytes(self._path(name))
            if present is not None and hash(present) != digest:
                # Another window has played on from here. Both lines of play deserve a file.
                name = new_id()
            data = encode(game_document(game))
            self._folder.write(self._path(name), data)
            self._files[game.id], self._on_disk = _File(name, hash(data)), game
        return Summary.of(game, name)

    def hide(self, name: str) -> None:
        """Treat a game as gone, ahead of `remove`."""
        self._deleted.add(name)
        if game := self._held(name):
            self.release(game)

    def remove(self, name: str) -> None:
        (self._folder.path / self._path(name)).unlink(missing_ok=True)

    def _file_of(self, game: Game[Any]) -> _File:
        return self._files.get(game.id) or _File(game.id, None)

    def _held(self, name: str) -> Game[Any] | None:
        games = list(self._newest.values())  # A copy: the writing thread may change it.
        return next((game for game in games if self.name_of(game) == name), None)

    def _names(self) -> list[str]:
        return self._folder.stems(f"games/{self._kind}")

    def _path(self, name: str) -> str:
        return f"games/{self._kind}/{name}.json"
