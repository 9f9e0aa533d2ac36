"""`tui-games`, `tui-games 2048` and `tui-games maze`."""

from argparse import Namespace

from tui_games.cli.choose import game_from
from tui_games.cli.launch import launch


def run(options: Namespace) -> int:
    return launch(lambda store: options.kind and game_from(options, store), options.abandon)
