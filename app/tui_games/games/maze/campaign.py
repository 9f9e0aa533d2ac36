"""The bundled levels, easiest first."""

from functools import cache
from pathlib import Path
from types import MappingProxyType

from tui_games.assets import LEVELS
from tui_games.games.maze.level import Level
from tui_games.games.maze.levelfile import parse_level

IDEAS = MappingProxyType(
    {
        "first-steps": "Find the treasure in the fog.",
    }
)
"""Each level's name, in order, and the idea that it is built on."""


def path_of(name: str) -> Path:
    return LEVELS / f"{name}.txt"


@cache
def bundled_level(name: str) -> Level:
    title = name.replace("-", " ").capitalize()
    return parse_level(path_of(name).read_text(encoding="utf-8"), title).level
