"""The store as the app sees it. Changes take effect at once, and reach the disk a moment later."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from tui_games.core import clock
from tui_games.core.game import Game
from tui_games.store.folder import Folder
from tui_games.store.notes import Notes
from tui_games.store.saved import RulesReader, Summary
from tui_games.store.scores import DAILY, Scores, Tables, entries_of
from tui_games.store.shelf import Shelf
from tui_games.store.writer import Job, Writer

T = TypeVar("T")


class Store:
    def __init__(
        self, path: Path, readers: Mapping[str, RulesReader], *, read_only: bool = False
    ) -> None:
        self.folder = Folder(path, read_only=read_only)
        self.writer = Writer()
        self.games = {kind: Shelf(self.folder, kind, read) for kind, read in readers.items()}
        self.scores = {
            kind: Scores(self.folder, kind, shelf, partial(self._repair_scores, kind))
            for kind, shelf in self.games.items()
        }
        self._settings = Notes(self.folder, "settings.json")
        self._recent = Notes(self.folder, "recent.json")

    @property
    def settings(self) -> Mapping[str, str]:
        return self._settings.all()

    def change_setting(self, key: str, value: str) -> None:
        if self.settings.get(key) != value:
            self._settings.set(key, value)
            self._submit(f"setting {key}", partial(self._settings.write, key, value))

    def save(self, game: Game[Any]) -> None:
        shelf = self.games[game.kind]
        shelf.hold(game)
        for slot in _slots(game):
            self._recent.set(slot, shelf.name_of(game))
        self._submit(f"game {game.id}", partial(self._write_game, game))

    def delete(self, kind: str, name: str) -> None:
        """Delete a saved game. Any high score that it set stands."""
        self.games[kind].hide(name)
        self._submit(f"delete {kind} {name}", partial(self.games[kind].remove, name))

    def latest(self, kind: str) -> Summary | None:
        """Describe the game last played, without the cost of replaying it."""
        return self._first(kind, self.games[kind].summary)

    def is_latest(self, game: Game[Any]) -> bool:
        return self._recent.all().get(game.kind) == self.games[game.kind].name_of(game)

    def resume(self, kind: str) -> Game[Any] | None:
        return self._first(kind, self.games[kind].load)

    def resume_daily(self, kind: str, date: str) -> Game[Any] | None:
        name = self._recent.all().get(f"{kind} {DAILY}")
        summary = self.games[kind].summary(name) if name else None
        return self.games[kind].load(summary.name) if summary and summary.daily == date else None

    def _first(self, kind: str, read: Callable[[str], T | None]) -> T | None:
        return next(filter(None, map(read, self._last_played(kind))), None)

    def _last_played(self, kind: str) -> Iterator[str]:
        if name := self._recent.all().get(kind):
            yield name
        yield from self.games[kind].names_newest_first()

    def _write_game(self, game: Game[Any]) -> None:
        shelf = self.games[game.kind]
        name_before = shelf.name_of(game)
        summary = shelf.write(game)
        for slot in _slots(game):
            if self._recent.all().get(slot) == name_before:
                self._recent.set(slot, summary.name)
            self._recent.write(slot, summary.name)
        self.scores[game.kind].merge(entries_of([summary]))
        shelf.release(game)

    def _repair_scores(self, kind: str, tables: Tables) -> None:
        self._submit(f"scores {kind} {sorted(tables)}", partial(self.scores[kind].merge, tables))

    def _submit(self, key: str, job: Job) -> None:
        def under_lock() -> None:
            with self.folder.locked():
                job()

        if not self.folder.read_only:
            self.writer.submit(key, under_lock)


def _slots(game: Game[Any]) -> list[str]:
    """The entries of `recent.json` that point to this game once it is played."""
    if game.daily and game.daily == clock.today():
        return [game.kind, f"{game.kind} {DAILY}"]
    return [game.kind]
