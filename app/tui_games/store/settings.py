"""The settings that have a few values to choose from."""

from collections.abc import Mapping
from typing import NamedTuple

from tui_games.twenty48.board import DEFAULT_SIZE, SIZES


class Setting(NamedTuple):
    key: str
    """Its name in `settings.json`."""
    label: str
    values: tuple[str, ...]
    default: str
    words: tuple[str, ...] = ()
    """What the screen calls each value, if not by its own name."""

    def read(self, settings: Mapping[str, str]) -> str:
        """Return the player's choice, or the default if they have made no valid one."""
        value = settings.get(self.key, "")
        if value in self.values:
            return value
        return self.default


MOTION = Setting("motion", "Animation", ("on", "off"), default="on")
SIZE = Setting(
    "size",
    "2048 board size",
    tuple(str(size) for size in SIZES),
    default=str(DEFAULT_SIZE),
    words=tuple(f"{size}×{size}" for size in SIZES),
)
COACH = Setting(
    "coach",
    "Coach in 2048",
    ("off", "blunders", "mistakes", "slips"),
    default="off",
    words=("off", "stops big mistakes", "stops mistakes", "stops small ones too"),
)
FOG = Setting("fog", "Fog in new mazes", ("on", "off"), default="on")
MAP = Setting("map", "Map", ("close", "whole"), default="close")
KEYBOARD = Setting("keyboard", "Keyboard", ("QWERTY", "AZERTY", "Cyrillic"), default="QWERTY")
LATIN = "qwertyuiopasdfghjklzxcvbnm"
CYRILLIC = "йцукенгшщзфывапролдячсмить"
"""The letters on the same keys as those of `LATIN`, in the same order."""
