"""The games that are open in this process.

An owner is the one object that changes and saves a game. Opening a game twice gives the same owner,
so no part of the app can hold an outdated version of it.
"""

from weakref import WeakSet

from tui_games.core.game import AnyGame
from tui_games.maze.descent import DescentRules
from tui_games.maze.rules import MazeRules
from tui_games.play.open_2048 import Open2048
from tui_games.play.open_descent import OpenDescent
from tui_games.play.open_maze import OpenMaze
from tui_games.store.game_file import file_of, summarise
from tui_games.store.store import Store

AnyOwner = Open2048 | OpenMaze | OpenDescent


class Owners:
    """Finds the owner of each open game, or makes one."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self._owners = WeakSet[AnyOwner]()
        """An owner drops out of this set once nothing else refers to it."""

    def open(self, game: AnyGame) -> AnyOwner:
        """Return a game's owner, making one if need be.

        If the game has been saved, the owner gets the saved version, which may be newer than
        `game`.
        """
        kind = game.rules.name
        name = file_of(game)
        if owner := self._owner_of(kind, name):
            owner.catch_up()
        saved = self.store.games[kind].follow(name).game
        if saved is not None:
            game = saved
        # Look for the owner again. If another window moved at the same time, catching up may
        # have switched the owner to a copy of the game, which has a different name.
        if owner := self._owner_of(kind, name):
            owner.reopen(game)
            return owner
        return self._add_owner(game, is_saved=saved is not None)

    def _add_owner(self, game: AnyGame, *, is_saved: bool) -> AnyOwner:
        """Make an owner for a game, and store any high score or moves that are not stored yet."""
        owner = _new_owner(self.store, game)
        self._owners.add(owner)
        self.store.writer.try_the_folder()  # If saving cannot work, the player is told now.
        if is_saved:
            if game.over:
                # A crash may have kept its result out of the high scores, and no later move will
                # put it in.
                self.store.scores[game.rules.name].add_missing(summarise(game))
        elif game.history.length > 0 and not game.meta.is_practice:
            owner.save(current=True)  # It was set up with some moves already made.
        return owner

    def _owner_of(self, kind: str, name: str) -> AnyOwner | None:
        """Return the owner of the game that is saved under a name, if that game is open."""
        for owner in list(self._owners):
            if owner.game.rules.name == kind and file_of(owner.game) == name:
                return owner
        return None


def _new_owner(store: Store, game: AnyGame) -> AnyOwner:
    match game.rules:
        case MazeRules():
            return OpenMaze(store, game)
        case DescentRules():
            return OpenDescent(store, game)
    return Open2048(store, game)
