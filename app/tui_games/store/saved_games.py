"""The saved games of 2048 or of the maze: one file each, so a save costs the same however many."""

from collections.abc import Callable, Collection, Iterable
from math import inf
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

from tui_games.core import progress
from tui_games.core.game import AnyGame
from tui_games.maze import rules as maze
from tui_games.store.fields import Fields
from tui_games.store.folder import DAMAGED, Folder
from tui_games.store.game_file import (
    Summary,
    decode_game,
    decode_summary,
    encode_game,
    file_of,
    summarise,
)
from tui_games.store.key_value import KeyValueFile
from tui_games.store.setups import MAPS, map_path
from tui_games.store.writer import Unwritten, Writer

AsCopy = Callable[[Any], AnyGame]
"""Gives a game another file, for when another window has changed its own."""


class _Save(NamedTuple):
    game: AnyGame
    as_copy: AsCopy


class SavedGames:
    def __init__(
        self, folder: Folder, writer: Writer, kind: str, on_written: Callable[[str, Summary], None]
    ) -> None:
        """`on_written` is given the name that a game was saved under, and what was written."""
        self._folder, self._kind, self._on_written = folder, kind, on_written
        self._unwritten = Unwritten[_Save](writer, self._write, "moves")
        self._index = KeyValueFile(folder, writer, f"index-{kind}.json", Fields.text)
        """By name, each game's table and seed. `on_table` adds the games that it lacks."""
        self._hashes: dict[str, int] = {}
        """By name, a hash of each file as this window last loaded or wrote it."""
        self._in_memory = WeakValueDictionary[tuple[str, int], AnyGame]()
        """By name and hash, the games that are still in use. They need not be replayed again."""

    def unsaved(self) -> list[Summary]:
        """Return the games that have moves still to be written."""
        return [summarise(save.game) for save in self._unwritten.all().values()]

    def summary(self, name: str) -> Summary | None:
        if save := self._unwritten.get(name):
            return summarise(save.game)
        return self._folder.read(self._path(name), lambda data: decode_summary(data, name))

    def summaries(self) -> list[Summary]:
        """Return every game, the latest first."""
        return self._summaries(self._names())

    def on_table(self, key: str, seed: int | None = None, most: int | None = None) -> list[Summary]:
        """Return the games on a table or its twin without fog, the latest first.

        `seed` keeps only the games on that seed, and `most` only that many of the newest files.
        """
        known, names = self._index.all(), self._names()
        new = {game.name: _place_of(game) for game in self._summaries(names - known.keys())}
        if new:
            self._index.change(lambda _: new)
        wanted = f"{key} " if seed is None else f"{key} {seed} "
        found = [name for name, place in (known | new).items() if place.startswith(wanted)]
        return self._summaries(self.newest_first(names.intersection(found))[:most])

    def newest_first(self, names: Iterable[str] | None = None) -> list[str]:
        """Sort some names, or else all, by when their games were saved. No file is read."""

        def saved(name: str) -> float:
            return inf if self._unwritten.get(name) else self._folder.modified(self._path(name))

        return sorted(self._names() if names is None else names, key=saved, reverse=True)

    def load(self, name: str) -> AnyGame | None:
        """Return a game as it now stands. Until that changes, it is the very same object."""
        if save := self._unwritten.get(name):
            return save.game
        return self._folder.read(self._path(name), lambda data: self._game_in(data, name))

    def save(self, game: AnyGame, as_copy: AsCopy) -> None:
        self._unwritten.put(file_of(game), _Save(game, as_copy))

    def remove(self, name: str) -> None:
        """Delete a game's file, and any large map that only it used. Hold the lock."""
        self._folder.remove(self._path(name))
        self._unwritten.drop(name)
        self._index.set(name, None)
        self._remove_unused_maps()

    def _game_in(self, data: bytes, name: str) -> AnyGame:
        key = name, hash(data)
        game = self._in_memory.get(key)
        if game is None:  # Two threads may both replay it, but they get the same object.
            game = self._in_memory.setdefault(
                key, decode_game(data, self._kind, name, self._folder)
            )
        self._hashes[name] = key[1]
        return game

    def _write(self, name: str, save: _Save) -> None:
        """Write a game. What another window has put in its file meanwhile is never replaced."""
        present = self._folder.read_bytes(self._path(name))
        is_ours = present is None or hash(present) == self._hashes.get(name)
        game = save.game if is_ours else save.as_copy(save.game)
        file, data = file_of(game), encode_game(game, self._folder)
        self._in_memory[file, hash(data)] = game
        self._folder.write(self._path(file), data)
        self._hashes[file] = hash(data)
        self._on_written(name, summarise(game))

    def _remove_unused_maps(self) -> None:
        unused = set(self._folder.stems(MAPS) if self._kind == maze.NAME else ())
        # Searched as bytes, so that damaged and newer games keep their maps too.
        for subfolder in (f"games/{self._kind}", DAMAGED) if unused else ():
            for name in self._folder.stems(subfolder):
                data = self._folder.read_bytes(f"{subfolder}/{name}.json") or b""
                unused = {digest for digest in unused if digest.encode() not in data}
        for digest in unused:
            self._folder.remove(map_path(digest))

    def _summaries(self, names: Collection[str]) -> list[Summary]:
        found = []
        for number, name in enumerate(names):
            progress.report(number / len(names))
            if summary := self.summary(name):
                found.append(summary)
        return sorted(found, key=lambda game: (game.played, game.name), reverse=True)

    def _names(self) -> set[str]:
        return {*self._unwritten.all(), *self._folder.stems(f"games/{self._kind}")}

    def _path(self, name: str) -> str:
        return f"games/{self._kind}/{name}.json"


def _place_of(game: Summary) -> str:
    """Return a game's value in the index. Turning the fog off does not change it."""
    return f"{game.leaderboard.key.removesuffix('-no-fog')} {game.seed} "
