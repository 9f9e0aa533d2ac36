"""The bundled levels, easiest first."""

from functools import cache
from pathlib import Path
from types import MappingProxyType
from typing import NamedTuple

from tui_games.assets import LEVELS
from tui_games.maze.level import Level
from tui_games.maze.levels.text import parse_draft

CAMPAIGN = MappingProxyType(
    {
        "first-steps": "Find the treasure. You see only three steps ahead.",
        "lamplight": "Pick up the lantern, and see twice as far.",
        "first-hiss": "A snake strikes the eight cells around it. Keep clear.",
        "gatekeeper": "One doorway, one guard. Wait for it to wander off.",
        "colonnade": "Pillars hide snakes. Listen for the hiss.",
        "roundabout": "Two ways round. Take the one that the snake does not.",
        "menagerie": "Snakes cannot pass a lantern, but one cage is empty.",
        "figure-of-eight": "Two loops, and a snake where they cross.",
        "long-way-round": "Straight through the nest, or the long way round?",
        "lighthouse": "The cave is wide and dark. The lantern is worth the climb.",
        "cloister": "The shrine is close, but which side is its door on?",
        "hourglass": "Everything must pass through the neck.",
        "library": "Look down an aisle before you walk it.",
        "cracks": "Snakes slip between walls that meet at a corner. You cannot.",
        "catacombs": "Narrow tunnels. Always know your way back.",
        "airlocks": "Lanterns seal each snake in a room. Cross one at a time.",
        "the-gauntlet": "Four halls in a row, and no way but through.",
        "so-near": "You can see the treasure. Getting there is another matter.",
        "snake-pit": "Twelve snakes in the open. Never let two close in.",
        "whirlpool": "Follow the spiral, or dare the short cut.",
        "bullseye": "Ring within ring, with the doors on opposite sides.",
        "passing-places": "One long road. Step aside and let them by.",
        "old-town": "Streets, a square, and one courtyard worth finding.",
        "serpent-keep": "In by the back gate or the postern, then down to the vault.",
    }
)
"""Each level's name, in order, and the idea that it is built on."""


class Chapter(NamedTuple):
    title: str
    levels: tuple[str, ...]


CHAPTERS = (
    Chapter("Into the fog", tuple(CAMPAIGN)[:8]),
    Chapter("Snake country", tuple(CAMPAIGN)[8:16]),
    Chapter("The deep maze", tuple(CAMPAIGN)[16:]),
)
FIRST_LEVEL = next(iter(CAMPAIGN))


def path_of(name: str) -> Path:
    return LEVELS / f"{name}.txt"


@cache
def bundled_level(name: str) -> Level:
    title = name.replace("-", " ").capitalize()
    draft = parse_draft(path_of(name).read_text(encoding="utf-8"))
    return Level(draft.grid, title, CAMPAIGN[name], draft.seed, draft.known)
