"""The games that are open in this process. Each has one owner, so no copy can go stale."""

from weakref import WeakSet

from tui_games.core.game import AnyGame
from tui_games.maze.descent import DescentRules
from tui_games.maze.rules import MazeRules
from tui_games.play.open_2048 import Open2048
from tui_games.play.open_maze import OpenDescent, OpenMaze
from tui_games.store.game_file import file_of, summarise
from tui_games.store.store import Store

AnyOwner = Open2048 | OpenMaze | OpenDescent


class Owners:
    def __init__(self, store: Store) -> None:
        self.store = store
        self._owners = WeakSet[AnyOwner]()

    def open(self, game: AnyGame) -> AnyOwner:
        """Return a game's owner. If the game is saved, it is as the store now has it."""
        kind = game.rules.name
        name = file_of(game)
        if owner := self._owner_of(kind, name):
            owner.catch_up()  # It may move to a copy, and so leave this game without an owner.
        saved = self.store.games[kind].follow(name).game
        if owner := self._owner_of(kind, name):
            owner.reopen(saved or game)
            return owner
        owner = _new_owner(self.store, saved or game)
        self._owners.add(owner)
        self.store.writer.try_the_folder()
        if saved and saved.over:  # No later move will bring its tables up to date.
            self.store.scores[kind].add_missing(summarise(saved))
        if not saved and game.history.length and not game.meta.is_practice:
            owner.save(current=True)  # It was set up with some moves already made.
        return owner

    def _owner_of(self, kind: str, name: str) -> AnyOwner | None:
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
