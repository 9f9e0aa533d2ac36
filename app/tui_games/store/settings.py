"""The settings that have a few values to choose from."""

from collections.abc import Mapping
from typing import NamedTuple

from tui_games.twenty48.board import DEFAULT_SIZE, SIZES


class Setting(NamedTuple):
    key: str
    label: str
    values: tuple[str, ...]
    default: str
    words: tuple[str, ...] = ()
    """What the screen calls each value, if not by its own name."""

    def read(self, settings: Mapping[str, str]) -> str:
        value = settings.get(self.key, "")
        return value if value in self.values else self.default


MOTION = Setting("motion", "Animation", ("on", "off"), "on")
SIZE = Setting(
    "size",
    "2048 board size",
    tuple(map(str, SIZES)),
    str(DEFAULT_SIZE),
    tuple(f"{size}×{size}" for size in SIZES),
)
COACH = Setting(
    "coach",
    "Coach in 2048",
    ("off", "blunders", "mistakes", "slips"),
    "off",
    ("off", "stops big mistakes", "stops mistakes", "stops small ones too"),
)
FOG = Setting("fog", "Fog in new mazes", ("on", "off"), "on")
MAP = Setting("map", "Map", ("close", "whole"), "close")
KEYBOARD = Setting("keyboard", "Keyboard", ("QWERTY", "AZERTY", "Cyrillic"), "QWERTY")
LATIN, CYRILLIC = "qwertyuiopasdfghjklzxcvbnm", "йцукенгшщзфывапролдячсмить"
"""The letters on the same keys, in the two layouts."""
