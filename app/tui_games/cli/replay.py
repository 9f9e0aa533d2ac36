"""`tui-games replay`."""

from argparse import Namespace

from tui_games.cli.launch import launch
from tui_games.store.shared import read_shared


def run(options: Namespace) -> int:
    return launch(lambda store: read_shared(options.file), options.abandon, watching=True)
