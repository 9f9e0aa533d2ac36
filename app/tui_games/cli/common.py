"""What every command shares: the store, and how to print."""

import json
import sys

from tui_games.core.text import printable
from tui_games.registry import KINDS
from tui_games.store.folder import default_path
from tui_games.store.store import Store


def open_store(*, read_only: bool = False) -> Store:
    readers = {name: kind.read_rules for name, kind in KINDS.items()}
    return Store(default_path(), readers, read_only=read_only)


def complain(message: str) -> None:
    print(f"tui-games: {printable(message)}", file=sys.stderr)


def print_json(document: object) -> None:
    print(json.dumps(document))
