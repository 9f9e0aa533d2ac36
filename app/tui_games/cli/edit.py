"""`tui-games level edit`."""

from argparse import Namespace
from functools import partial

from tui_games.cli.launch import launch
from tui_games.play.my_levels import open_named


def run(options: Namespace) -> int:
    return launch(partial(open_named, name=options.file), options.abandon)
