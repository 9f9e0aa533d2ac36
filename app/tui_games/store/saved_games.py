"""The saved games of 2048 or of the maze: one file each, so a save costs the same however many."""

from collections.abc import Callable, Collection, Iterable
from math import inf
from typing import NamedTuple
from weakref import WeakValueDictionary

from tui_games.core import progress
from tui_games.core.game import AnyGame, new_id
from tui_games.maze import rules as maze
from tui_games.store.clash import Clash, Place, Settle, place_of
from tui_games.store.fields import Fields
from tui_games.store.folder import DAMAGED, Folder, Stamp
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

COPY_MADE = "Two windows played this game at once. Your moves here are saved in a copy."


class Latest(NamedTuple):
    game: AnyGame | None
    """None if it has not been saved, or cannot be read."""
    copy: str | None = None
    """The file in which this window's moves were put, if they clashed with another window's."""


class _Save(NamedTuple):
    game: AnyGame
    settle: Settle


class _Loaded(NamedTuple):
    game: AnyGame
    digest: int


class _Version(NamedTuple):
    """A game's file, as it was at one time."""

    stamp: Stamp | None
    digest: int
    place: Place


class SavedGames:
    def __init__(
        self, folder: Folder, writer: Writer, kind: str, on_written: Callable[[str, Summary], None]
    ) -> None:
        """`on_written` is given the name that a game was saved under, and what was written."""
        self._folder, self._kind, self._on_written = folder, kind, on_written
        self._unwritten = Unwritten[_Save](writer, self._write, "moves")
        self._index = KeyValueFile(folder, writer, f"index-{kind}.json", Fields.text)
        """By name, each game's table and seed. `on_table` adds the games that it lacks."""
        self._agreed: dict[str, _Version] = {}
        """By name, the version that this window's changes build on. Only it may be replaced."""
        self._copies: dict[str, str] = {}
        """By name, the copy that has this window's moves, until `follow` has told of it."""
        self._in_memory = WeakValueDictionary[tuple[str, int], AnyGame]()
        """By name and digest, the games that are still in use. They need not be replayed again."""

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
        loaded = self._read(name)
        return loaded.game if loaded else None

    def follow(self, name: str) -> Latest:
        """Load a game in order to change it. While its file is unchanged, this is one `stat`."""
        if save := self._unwritten.get(name):
            return Latest(save.game)
        copy = self._copies.pop(name, None)
        stamp = self._folder.stamp(self._path(name))
        if stamp is None:
            return Latest(None, copy)
        agreed = self._agreed.get(name)
        if agreed and agreed.stamp == stamp:
            game = self._in_memory.get((name, agreed.digest))
            if game is not None:
                return Latest(game, copy)
        loaded = self._read(name)
        if loaded is None:
            return Latest(None, copy)
        self._agreed[name] = _Version(stamp, loaded.digest, place_of(loaded.game))
        return Latest(loaded.game, copy)

    def save(self, game: AnyGame, settle: Settle) -> None:
        """`settle` is called, on the writing thread, if another window has changed the file."""
        self._unwritten.put(file_of(game), _Save(game, settle))

    def remove(self, name: str) -> None:
        """Delete a game's file, and any large map that only it used. Hold the lock."""
        self._folder.remove(self._path(name))
        self._unwritten.drop(name)
        self._index.set(name, None)
        self._remove_unused_maps()

    def _read(self, name: str) -> _Loaded | None:
        def parse(data: bytes) -> _Loaded:
            digest = hash(data)
            game = self._in_memory.get((name, digest))
            if game is None:
                replayed = decode_game(data, self._kind, name, self._folder)
                # Two threads may both replay it, but they get the same object.
                game = self._in_memory.setdefault((name, digest), replayed)
            return _Loaded(game, digest)

        return self._folder.read(self._path(name), parse)

    def _write(self, name: str, save: _Save) -> None:
        """Write a game. What another window has put in its file meanwhile is never lost."""
        present = self._folder.read_bytes(self._path(name))
        agreed = self._agreed.get(name)
        if present is None or (agreed and agreed.digest == hash(present)):
            self._agreed[name] = self._write_file(save.game)
            self._on_written(name, summarise(save.game))
        else:
            self._write_after_clash(name, save, agreed.place if agreed else None)

    def _write_after_clash(self, name: str, save: _Save, common: Place | None) -> None:
        """The version agreed on stays as it was, since this window has yet to catch up."""
        loaded = self._read(name)
        theirs = loaded.game if loaded else None
        spare_file = self._copies.get(name, new_id())
        settled = save.settle(Clash(save.game, theirs, common, spare_file))
        if settled.copy:
            self._copies[name] = spare_file
            self._write_file(settled.copy)
            self._folder.warn_once(spare_file, COPY_MADE)
            self._on_written(name, summarise(settled.copy))
        else:
            self._copies.pop(name, None)
        if settled.game:
            self._write_file(settled.game)
            self._on_written(name, summarise(settled.game))

    def _write_file(self, game: AnyGame) -> _Version:
        name = file_of(game)
        data = encode_game(game, self._folder)
        self._in_memory[name, hash(data)] = game
        self._folder.write(self._path(name), data)
        return _Version(self._folder.stamp(self._path(name)), hash(data), place_of(game))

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
