"""From a command's options to the game that they ask for."""

from argparse import Namespace

from tui_games.core.game import AnyGame
from tui_games.store.request import Request, game_for
from tui_games.store.store import Store


def game_from(options: Namespace, store: Store) -> AnyGame:
    asked = {name: value for name, value in vars(options).items() if name in Request._fields}
    return game_for(Request(**asked), store)
