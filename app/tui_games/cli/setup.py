"""From a game's options to the game that they ask for."""

from argparse import Namespace
from typing import Any

from tui_games.core import clock
from tui_games.core.errors import InputError
from tui_games.core.game import Game
from tui_games.store.store import Store
from tui_games.ui.kind import GameKind


def game_from(options: Namespace, store: Store) -> Game[Any]:
    kind: GameKind[Any] = options.kind
    given = {name for name in options.setup_options if getattr(options, name) is not None}
    if not given:
        return kind.resume_or_deal(store)
    if not options.daily:
        game = kind.from_options(options, store.settings)
    elif given <= {"daily", "moves"}:
        game = kind.daily(clock.today())
    else:
        raise InputError("--daily deals everyone the same game, so only --moves goes with it")
    if options.moves is None:
        return game
    return Game.begin(kind.name, game.rules, options.moves, ranked=False)
