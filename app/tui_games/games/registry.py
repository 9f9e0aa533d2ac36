"""The games, in the order that the menu lists them."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any

from tui_games.games.maze.kind import Maze
from tui_games.games.twenty48.kind import Twenty48
from tui_games.ui.kind import GameKind

KINDS: Mapping[str, GameKind[Any]] = MappingProxyType(
    {kind.name: kind for kind in (Twenty48(), Maze())}
)
