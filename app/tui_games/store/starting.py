"""Which game Continue, New and Play again lead to.

`mazes` is imported only when it is needed, which keeps the reading of levels out of the launch.
"""

from tui_games.core.game import PASTED, AnyGame, Game
from tui_games.maze import rules as maze
from tui_games.store.settings import SIZE
from tui_games.store.store import Store
from tui_games.twenty48.board import Tiles
from tui_games.twenty48.rules import Twenty48Game, Twenty48Rules, new_rules


def resume_or_new(store: Store, kind: str) -> AnyGame:
    if game := store.resume(kind):
        return game
    if kind != maze.NAME:
        return new_2048(store)
    from tui_games.store.mazes import first_maze

    return first_maze(store)


def new_2048(store: Store, size: int | None = None) -> Twenty48Game:
    return Game.begin(new_rules(size or int(SIZE.read(store.settings.all())), None))


def pasted_position(tiles: Tiles) -> Twenty48Game:
    return Game.begin(new_rules(None, None, tiles), unranked=PASTED)


def new_game(store: Store, last: AnyGame) -> AnyGame:
    """Deal the game that New starts in place of `last`. It follows the settings."""
    if isinstance(last.rules, Twenty48Rules):
        return new_2048(store)
    from tui_games.store.mazes import maze_after

    return maze_after(store, last)


def play_again(store: Store, last: AnyGame) -> AnyGame:
    """As New, but 2048 keeps its size."""
    if isinstance(last.rules, Twenty48Rules):
        return new_2048(store, last.rules.size)
    from tui_games.store.mazes import maze_again

    return maze_again(store, last)
