"""`tui-games`, `tui-games 2048` and `tui-games maze`."""

import os
from argparse import Namespace

from tui_games.cli.choose import game_from
from tui_games.cli.launch import launch
from tui_games.maze import rules as maze


def run(options: Namespace) -> int:
    is_code = options.kind == maze.NAME and _is_code(options.level)
    return launch(
        lambda store: options.kind and game_from(options, store), options.abandon, offering=is_code
    )


def _is_code(name: str | None) -> bool:
    if name is None or os.path.exists(name):
        return False
    from tui_games.maze.campaign import CAMPAIGN
    from tui_games.maze.formats.code import looks_like_code

    return name not in CAMPAIGN and looks_like_code(name)
