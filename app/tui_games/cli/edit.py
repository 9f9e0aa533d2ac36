"""`tui-games level edit`."""

import os
from argparse import Namespace
from functools import partial
from pathlib import Path

from tui_games.cli.launch import launch
from tui_games.core.errors import InputError
from tui_games.maze.levels.campaign import CAMPAIGN
from tui_games.maze.levels.code import looks_like_code
from tui_games.maze.levels.draft import Draft
from tui_games.maze.setup import find_level, find_pack, level_path
from tui_games.store.drafts import OpenLevel, level_to_edit, new_level
from tui_games.store.packs import open_entry
from tui_games.store.store import Store


def run(options: Namespace) -> int:
    return launch(partial(_open, options.file), options.abandon)


def _open(name: str | None, store: Store) -> OpenLevel:
    if not name:
        return level_to_edit(store.drafts)
    pack, entry = find_pack(name, store.levels)
    if pack and not entry:
        raise InputError(f"{name} is a pack: name one of its levels, as {name}:1")
    if pack and entry:
        return open_entry(store, pack, entry)
    if not os.path.exists(name) and (name in CAMPAIGN or looks_like_code(name)):
        return new_level(Draft.of(find_level(name).level))
    return store.drafts.open(level_path(name, store.levels) or Path(name))
