"""`tui-games replay`."""

from argparse import Namespace

from tui_games.cli.common import open_store
from tui_games.cli.launch import launch
from tui_games.registry import KINDS
from tui_games.ui.sharing import read_shared


def run(options: Namespace) -> int:
    return launch(open_store(), lambda: read_shared(options.file, KINDS), watching=True)
