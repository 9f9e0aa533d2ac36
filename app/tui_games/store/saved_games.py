"""The saved games of 2048 or of the maze.

Each game has a file of its own, so a save is as quick with many games as with few. A game's "name"
is its file's name, without `.json`. A "digest" is a hash of a file's bytes. A "clash" is when this
window is about to write a game whose file another window has changed.
"""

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
OnWritten = Callable[[str, Summary], None]
"""Called after a write, with the name that a game was saved under, and what was written."""


class Latest(NamedTuple):
    """A game as it now stands, for a window that is about to change it."""

    game: AnyGame | None
    """None if it has not been saved, or cannot be read."""
    copy: str | None = None
    """The file in which this window's moves were put, if they clashed with another window's."""


class _Save(NamedTuple):
    """A game that is waiting to be written, and what to do if its file has changed by then."""

    game: AnyGame
    settle: Settle


class _Loaded(NamedTuple):
    game: AnyGame
    digest: int
    """A hash of the bytes that it was read from."""


class _Version(NamedTuple):
    """A game's file, as it was at one time."""

    stamp: Stamp | None
    digest: int
    """A hash of its bytes."""
    place: Place


class SavedGames:
    """Reads and writes the games of one kind. A game still waiting to be written counts too."""

    def __init__(self, folder: Folder, writer: Writer, kind: str, on_written: OnWritten) -> None:
        self._folder = folder
        self._kind = kind
        self._on_written = on_written
        self._unwritten = Unwritten[_Save](writer, self._write, what="moves")
        self._index = KeyValueFile(folder, writer, f"index-{kind}.json", Fields.text)
        """By name, each game's table of high scores and its seed. It lets `on_table` find games
        without reading every file. `on_table` also adds any games that are missing from it."""
        self._agreed: dict[str, _Version] = {}
        """By name, the version of each file that this window last wrote, or read in `follow`. If
        the file holds anything else when it is next written, that is a clash."""
        self._copies: dict[str, str] = {}
        """By name, the file that a clash put this window's moves in, until `follow` reports it."""
        self._in_memory = WeakValueDictionary[tuple[str, int], AnyGame]()
        """By name and digest, the games that are still in use. They need not be replayed again."""

    def unsaved(self) -> list[Summary]:
        """Return the games that have moves still to be written."""
        return [summarise(save.game) for save in self._unwritten.all().values()]

    def summary(self, name: str) -> Summary | None:
        """Describe a game without replaying it. None if it is missing or cannot be read."""
        if save := self._unwritten.get(name):
            return summarise(save.game)
        return self._folder.read(self._path(name), lambda data: decode_summary(data, name))

    def summaries(self) -> list[Summary]:
        """Return every game, the latest first."""
        return self._summaries(self._names())

    def on_table(self, key: str, seed: int | None = None, most: int | None = None) -> list[Summary]:
        """Return the games that belong to the high-score table `key`, the latest first.

        Games with the fog off are included, because `_index_value` gives them the same key. If
        `seed` is given, return only the games on that seed. If `most` is given, return at most
        that many.
        """
        names = self._names()
        index = self._complete_index(names)
        # A value in the index is a table's key and then a seed, each followed by a space.
        prefix = f"{key} "
        if seed is not None:
            prefix += f"{seed} "
        matching = [name for name, value in index.items() if value.startswith(prefix)]
        still_saved = names.intersection(matching)
        newest = self.newest_first(still_saved)[:most]
        return self._summaries(newest)

    def newest_first(self, names: Iterable[str] | None = None) -> list[str]:
        """Sort games' names by when they were saved, without reading any file.

        If `names` is None, sort the names of all the games.
        """
        if names is None:
            names = self._names()
        return sorted(names, key=self._time_saved, reverse=True)

    def load(self, name: str) -> AnyGame | None:
        """Return a game as it now stands, or None if it is missing or cannot be read.

        While the game is unchanged and still in use, every call returns the same object.
        """
        if save := self._unwritten.get(name):
            return save.game
        loaded = self._read(name)
        return loaded.game if loaded else None

    def follow(self, name: str) -> Latest:
        """Load a game that is about to be changed, and remember its file's version.

        `_write` compares the file with that version to detect a clash. This is called before every
        move, so while the file is unchanged it costs only one `stat`.
        """
        if save := self._unwritten.get(name):
            return Latest(save.game)
        # If a clash has put this window's moves in a copy, report the copy's name, but only once.
        copy = self._copies.pop(name, None)
        stamp = self._folder.stamp(self._path(name))  # The file's inode, size and time.
        if stamp is None:  # There is no such file.
            return Latest(None, copy)
        agreed = self._agreed.get(name)
        if agreed and agreed.stamp == stamp:  # The file is unchanged, so try not to read it.
            game = self._in_memory.get((name, agreed.digest))
            if game is not None:
                return Latest(game, copy)
        loaded = self._read(name)
        if loaded is None:
            return Latest(None, copy)
        self._agreed[name] = _Version(stamp, loaded.digest, place_of(loaded.game))
        return Latest(loaded.game, copy)

    def save(self, game: AnyGame, settle: Settle) -> None:
        """Have a game written in a moment.

        If another window has changed its file by then, `settle` is called, on the writing thread,
        to decide what to keep.
        """
        self._unwritten.put(file_of(game), _Save(game, settle))

    def remove(self, name: str) -> None:
        """Delete a game's file, and any large map that only it used. The caller holds the lock."""
        self._folder.remove(self._path(name))
        self._unwritten.drop(name)
        self._index.set(name, None)
        self._remove_unused_maps()

    def _complete_index(self, names: set[str]) -> dict[str, str]:
        """Add to the index any of the named games that it lacks, and return the whole index."""
        index = self._index.all()
        unlisted = self._summaries(names - index.keys())
        additions = {game.name: _index_value(game) for game in unlisted}
        if additions:
            self._index.change(lambda _index: additions)
        return index | additions

    def _time_saved(self, name: str) -> float:
        if self._unwritten.get(name):
            return inf  # A game that is still to be written is newer than any file.
        return self._folder.modified(self._path(name))

    def _read(self, name: str) -> _Loaded | None:
        """Return the game in a file. Replay its moves only if this version is not in memory."""

        def parse(data: bytes) -> _Loaded:
            digest = hash(data)
            game = self._in_memory.get((name, digest))
            if game is None:
                replayed = decode_game(data, self._kind, name, self._folder)
                # If another thread has just replayed it too, `setdefault` returns that one's game.
                game = self._in_memory.setdefault((name, digest), replayed)
            return _Loaded(game, digest)

        return self._folder.read(self._path(name), parse)

    def _write(self, name: str, save: _Save) -> None:
        """Write a game. If another window has changed its file meanwhile, settle the clash."""
        on_disk = self._folder.read_bytes(self._path(name))
        agreed = self._agreed.get(name)
        is_as_we_left_it = agreed is not None and agreed.digest == hash(on_disk)
        if on_disk is None or is_as_we_left_it:
            self._agreed[name] = self._write_file(save.game)
            self._on_written(name, summarise(save.game))
        else:
            common = agreed.place if agreed else None
            self._write_after_clash(name, save, common)

    def _write_after_clash(self, name: str, save: _Save, common: Place | None) -> None:
        """Write whatever `save.settle` decides to keep, now that two windows have changed a game.

        `common` is where the game stood before the two windows' moves parted. `_agreed` is not
        updated, because this window still shows its own version until it next calls `follow`.
        """
        loaded = self._read(name)
        theirs = loaded.game if loaded else None
        # If an earlier clash made a copy that this window has not yet moved to, reuse that file.
        spare_file = self._copies.get(name, new_id())
        clash = Clash(ours=save.game, theirs=theirs, common=common, spare_file=spare_file)
        settled = save.settle(clash)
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
        """Write a game over whatever its file holds, and return the new version."""
        name = file_of(game)
        path = self._path(name)
        data = encode_game(game, self._folder)
        digest = hash(data)
        self._in_memory[name, digest] = game
        self._folder.write(path, data)
        return _Version(self._folder.stamp(path), digest, place_of(game))

    def _remove_unused_maps(self) -> None:
        """Delete each file in `maps/` that no saved game uses.

        A large maze's map has a file of its own, named by the map's digest. A game that uses the
        map has that digest in its own file.
        """
        if self._kind != maze.NAME:
            return
        # Start with the digest of every map, and take out each one that a game's file mentions.
        unused = set(self._folder.stems(MAPS))
        if not unused:
            return
        # The files are searched as bytes, so that damaged and newer games keep their maps too.
        for subfolder in (f"games/{self._kind}", DAMAGED):
            for name in self._folder.stems(subfolder):
                data = self._folder.read_bytes(f"{subfolder}/{name}.json")
                if data is not None:
                    unused = {digest for digest in unused if digest.encode() not in data}
        for digest in unused:
            self._folder.remove(map_path(digest))

    def _summaries(self, names: Collection[str]) -> list[Summary]:
        """Describe those of these games that can be read, the latest first."""
        summaries = []
        for done, name in enumerate(names):
            progress.report(done / len(names))
            if summary := self.summary(name):
                summaries.append(summary)
        return sorted(summaries, key=lambda game: (game.played, game.name), reverse=True)

    def _names(self) -> set[str]:
        """Name every game, whether it has a file or is still to be written."""
        names = set(self._unwritten.all().keys())
        names.update(self._folder.stems(f"games/{self._kind}"))
        return names

    def _path(self, name: str) -> str:
        return f"games/{self._kind}/{name}.json"


def _index_value(game: Summary) -> str:
    """Return a game's table and seed, as the index holds them.

    A game with the fog off is indexed under the table that it would have with the fog on.
    """
    key = game.leaderboard.key.removesuffix("-no-fog")
    return f"{key} {game.seed} "
