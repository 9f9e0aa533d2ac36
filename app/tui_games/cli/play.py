"""`tui-games`, `tui-games 2048` and `tui-games maze`."""

from argparse import Namespace

from tui_games.cli.common import open_store
from tui_games.cli.launch import launch
from tui_games.cli.setup import game_from


def run(options: Namespace) -> int:
    store = open_store()
    return launch(store, lambda: game_from(options, store) if options.kind else None)
