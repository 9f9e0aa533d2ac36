"""The store as the app sees it. Changes take effect at once, and reach the disk a moment later."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from tui_games.core.errors import InputError
from tui_games.core.game import AnyGame
from tui_games.maze import rules as maze
from tui_games.store import training
from tui_games.store.clash import Settle, keep_every_move
from tui_games.store.disk import reason_for
from tui_games.store.drafts import Drafts
from tui_games.store.fields import Fields
from tui_games.store.folder import NAME_PATTERN, Folder, default_path
from tui_games.store.game_file import Summary, file_of
from tui_games.store.key_value import KeyValueFile
from tui_games.store.saved_games import SavedGames
from tui_games.store.scores import Scores, parts_of
from tui_games.store.writer import Writer
from tui_games.twenty48 import rules as twenty48

KINDS = (twenty48.NAME, maze.NAME)


def _read_name(values: Fields, key: str) -> str:
    return values.matching(key, NAME_PATTERN)


class Store:
    """Everything that the player has stored. A game's `kind` is `2048` or `maze`."""

    def __init__(self, path: Path | None = None, *, read_only: bool = False) -> None:
        if path is None:
            path = default_path()
        folder = Folder(path, read_only=read_only)
        writer = Writer(folder)
        self.folder = folder
        self.writer = writer
        self.games: dict[str, SavedGames] = {}
        self.scores: dict[str, Scores] = {}
        for kind in KINDS:
            on_written = partial(self._after_game_written, kind)
            self.games[kind] = SavedGames(folder, writer, kind, on_written)
            self.scores[kind] = Scores(folder, writer, kind, self.games[kind])
        self.drafts = Drafts(folder, writer)
        self.levels = folder.path / "levels"
        """The folder of the player's own levels."""
        self.settings = KeyValueFile(folder, writer, "settings.json", _read_name, what="settings")
        self.reports = training.reports_file(folder, writer)
        self.guided = training.guided_file(folder, writer)
        self.exercises = training.exercises_file(folder, writer)
        self.mistakes = training.mistakes_file(folder, writer)
        self._recent = KeyValueFile(folder, writer, "recent.json", _read_name)
        """By kind, the file of the game to continue."""
        self._playing: dict[str, str] = {}
        """By kind, the file that this window last played. This window prefers it to `_recent`."""
        self._recent_once_written: dict[str, str] = {}
        """By kind, the file to put in `_recent` as soon as its game has been written."""

    def save(
        self, game: AnyGame, *, current: bool = True, settle: Settle = keep_every_move
    ) -> None:
        """Save a game.

        If `current` is true, it also becomes the game that Continue opens, unless it is a practice
        game. `settle` decides what to keep if another window has changed the game's file.
        """
        kind = game.rules.name
        if current and not game.meta.is_practice:
            self._playing[kind] = file_of(game)
            self._recent_once_written[kind] = file_of(game)
        self.games[kind].save(game, settle)

    def delete(self, kind: str, name: str) -> None:
        """Delete a saved game at once. Its high scores are kept."""
        self.writer.flush()
        try:
            with self.folder.locked():
                if summary := self.games[kind].summary(name):
                    # A damaged table is rebuilt from the saved games, so keep a separate copy of
                    # this game's records.
                    with suppress(OSError):  # Deleting must work on a full disk.
                        self.scores[kind].keep_orphans(parts_of([summary]))
                self.games[kind].remove(name)
        except OSError as error:
            raise InputError(f"Cannot delete it: {reason_for(error)}.") from None

    def latest(self, kind: str) -> Summary | None:
        """Describe the game last played, without the cost of replaying it."""
        for name in self._names_to_continue(kind):
            if summary := self.games[kind].summary(name):
                return summary
        return None

    def resume(self, kind: str) -> AnyGame | None:
        """Return the game last played, passing over any that cannot be opened."""
        for name in self._names_to_continue(kind):
            if game := self.games[kind].load(name):
                return game
        return None

    def _names_to_continue(self, kind: str) -> Iterator[str]:
        """Yield the names of the games that Continue should try, in order.

        The game last played comes first. In case it cannot be opened, every game that is not
        practice follows, newest first.
        """
        last_played = self._playing.get(kind)
        if not last_played:
            last_played = self._recent.all().get(kind)
        if last_played:
            yield last_played
        for name in self.games[kind].newest_first():
            summary = self.games[kind].summary(name)
            if summary and not summary.meta.is_practice:
                yield name

    def _after_game_written(self, kind: str, name: str, written: Summary) -> None:
        """Enter a written game's high scores and, if it is the current game, put it in `_recent`.

        `name` is the file that the game was meant for, and `written.name` is the file that it went
        to. They differ if the game was written to a copy, because another window had changed it.
        """
        is_current_game = self._recent_once_written.get(kind) == name
        if is_current_game and not written.meta.is_practice:
            del self._recent_once_written[kind]
            self._playing[kind] = written.name
            self._recent.set(kind, written.name)
        self.scores[kind].merge(parts_of([written]))
