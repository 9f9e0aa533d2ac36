"""The store as the app sees it. Changes take effect at once, and reach the disk a moment later."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import timedelta
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from tui_games.core import clock
from tui_games.core.errors import InputError
from tui_games.core.game import PASTED, PRACTICE, AnyGame
from tui_games.maze import rules as maze
from tui_games.store.drills import Drills
from tui_games.store.folder import Folder, default_path
from tui_games.store.game_file import Summary
from tui_games.store.key_value import KeyValueFile, read_name
from tui_games.store.reviews import Mistakes, Report, read_report
from tui_games.store.saved_games import SavedGames
from tui_games.store.scores import Scores, entries_of
from tui_games.store.two_windows import has_one_attempt
from tui_games.store.writer import Job, Writer
from tui_games.twenty48 import rules as twenty48

if TYPE_CHECKING:
    from tui_games.store.drafts import Drafts

T = TypeVar("T")

KINDS = (twenty48.NAME, maze.NAME)
ASIDES = (PRACTICE, PASTED)
"""Games that are unranked for these reasons are kept, but are never the one to continue."""


class Store:
    def __init__(self, path: Path | None = None, *, read_only: bool = False) -> None:
        folder = self.folder = Folder(path or default_path(), read_only=read_only)
        self.writer = Writer(lambda: folder.bytes_written)
        self.games = {kind: SavedGames(folder, kind) for kind in KINDS}
        self.scores = {kind: Scores(folder, self._submit, kind, self.games[kind]) for kind in KINDS}
        self.settings = KeyValueFile(folder, self._submit, "settings.json", read_name)
        self.reports = KeyValueFile(
            folder, self._submit, "reports.json", read_report, Report._asdict
        )
        """The accuracy of each reviewed 4×4 game, by id."""
        self.drills = Drills(folder, self._submit)
        self.mistakes = Mistakes(folder, self._submit)
        self.levels = folder.path / "levels"
        """The folder of the player's own levels."""
        self._recent = KeyValueFile(folder, self._submit, "recent.json", read_name)
        self._playing: dict[str, str] = {}
        """By kind, the game last played in this window, which wins here over `_recent`."""

    @cached_property
    def drafts(self) -> "Drafts":
        from tui_games.store.drafts import Drafts  # It reads levels, which most launches do not.

        return Drafts(self.folder, self._submit)

    def unsaved_work(self) -> str:
        """Name what the player would lose if nothing more could be written, if anything."""
        if any(games.is_behind() for games in self.games.values()):
            return "moves"
        return "drawing" if self.writer.is_waiting("draft ") else ""

    def save(self, game: AnyGame, *, current: bool = True) -> None:
        """Save a game. A `current` one is what the menu continues, unless it is an aside."""
        games = self.games[game.rules.name]
        if current and game.meta.unranked not in ASIDES:
            self._playing[game.rules.name] = games.name_of(game)
        elif game.untouched:
            return
        games.hold(game)
        self._submit(games.job_key(game), partial(self._write_game, game))

    def moved_on(self, game: AnyGame) -> AnyGame | None:
        """Return a game that has one attempt, such as a daily, if another window has changed it."""
        if not has_one_attempt(game):
            return None
        return self.games[game.rules.name].changed_elsewhere(game)

    def check_deletable(self, kind: str, name: str) -> None:
        summary = self.games[kind].summary(name)
        # Yesterday is still today in some time zone.
        yesterday = (clock.now() - timedelta(days=1)).date().isoformat()
        if summary and (summary.meta.daily or "") >= yesterday:
            raise InputError("A daily game can be deleted two days after its date.")

    def delete(self, kind: str, name: str) -> None:
        """Delete a saved game, at once. Any record that it set stands."""
        self.check_deletable(kind, name)
        self.writer.flush()
        try:
            with self.folder.locked():
                if summary := self.games[kind].summary(name):
                    with suppress(OSError):  # Deleting must work on a full disk.
                        self.scores[kind].keep_orphans(entries_of([summary]))
                self.games[kind].remove(name)
        except OSError as error:
            raise InputError(f"Cannot delete it: {error.strerror or error}.") from None

    def latest(self, kind: str) -> Summary | None:
        """Describe the game last played, without the cost of replaying it."""
        return self._first(kind, self.games[kind].summary)

    def is_latest(self, game: AnyGame) -> bool:
        games = self.games[game.rules.name]
        name = games.name_of(game)
        summary = self._latest_name(game.rules.name) == name and games.summary(name)
        return bool(summary and summary.meta.id == game.meta.id)

    def resume(self, kind: str) -> AnyGame | None:
        return self._first(kind, self.games[kind].load)

    def _first(self, kind: str, read: Callable[[str], T | None]) -> T | None:
        return next(filter(None, map(read, self._last_played(kind))), None)

    def _latest_name(self, kind: str) -> str | None:
        return self._playing.get(kind) or self._recent.all().get(kind)

    def _last_played(self, kind: str) -> Iterator[str]:
        if name := self._latest_name(kind):
            yield name
        for name in self.games[kind].names_newest_first():
            summary = self.games[kind].summary(name)
            if summary and summary.meta.unranked not in ASIDES:
                yield name

    def _write_game(self, game: AnyGame) -> None:
        kind = game.rules.name
        games = self.games[kind]
        name_before = games.name_of(game)
        summary = games.write(game)
        if self._playing.get(kind) == name_before:
            self._playing[kind] = summary.name
            self._recent.write(lambda _: {kind: summary.name})
        self.scores[kind].merge(entries_of([summary]))
        games.release(game)

    def _submit(self, key: str, job: Job) -> None:
        def under_lock() -> None:
            with self.folder.locked():
                job()

        if not self.folder.read_only:
            self.writer.submit(key, under_lock)
