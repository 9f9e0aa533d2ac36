"""The bundled levels, in chapters that each teach one thing and then twist it."""

from functools import cache
from pathlib import Path
from types import MappingProxyType
from typing import NamedTuple

from tui_games.assets import LEVELS
from tui_games.maze.level import Level


class Chapter(NamedTuple):
    title: str
    levels: tuple[str, ...]


# The tips are here and not in the files, so that listing the levels reads none.
_TIPS_BY_CHAPTER = MappingProxyType({
    "Into the fog": {
        "first-steps": "Find the treasure. You see only three steps ahead.",
        "lamplight": "Pick up the lantern, and see twice as far.",
        "first-hiss": "A snake strikes the eight cells around it. Keep clear.",
        "gatekeeper": "One doorway, one guard. Wait for it to wander off.",
    },
    "On patrol": {
        "sentry": "A patroller walks to the wall and back. Wait for your moment.",
        "lay-by": "It owns the road. Step well aside, and let it pass.",
        "crossings": "Three lanes, each with its own beat. Cross one at a time.",
        "clockwork": "Waiting is not the only way. A longer road may need none.",
    },
    "The hunter": {
        "light-sleeper": "A hunter sleeps until you come within six steps. Let it lie.",
        "the-snag": "A hunter steps sideways first. Catch it on the wall, then go round.",
        "doorkeeper": "It will not leave the door by itself. Draw it out.",
        "candles": "No snake can cross a place where a lantern stood.",
        "the-hook": "There is no way past it. Lead it out, and a long way round.",
        "the-bell": "Lead it over the bell, and leave it caught on the far rim.",
    },
    "Wanderers": {
        "colonnade": "Pillars hide snakes. Listen for the hiss.",
        "roundabout": "Two ways round. Take the one that the snake does not.",
        "menagerie": "Snakes cannot pass a lantern, but one cage is empty.",
        "figure-of-eight": "Two loops, and a snake where they cross.",
        "long-way-round": "Straight through the nest, or the long way round?",
    },
    "Lock and key": {
        "locksmith": "Fetch the key, and the door is yours.",
        "turnkey": "The key is across two patrols, and you have to come back.",
        "horseshoe": "Draw it up after you, then keep ahead of it all the way round.",
        "errand": "It stands beside the key. Leave it at the far end of the room.",
        "strongroom": "A door stops a snake too. You only need to get there first.",
        "night-shift": "A patroller keeps to its beat, even while you are being chased.",
    },
    "Snake country": {
        "lighthouse": "The cave is wide and dark. The lantern is worth the climb.",
        "cloister": "The shrine is close, but which side is its door on?",
        "hourglass": "Everything must pass through the neck.",
        "library": "Look down an aisle before you walk it.",
        "cracks": "Snakes slip between walls that meet at a corner. You cannot.",
    },
    "Hunting in packs": {
        "maypole": "Two at once. Dance them round the pole, to its wrong side.",
        "high-table": "Two hunters on one cell move as one. Gather them, then lose them.",
        "the-anvil": "Deal with the near one first, or the two will close on you.",
        "the-pack": "Three hunters. Find a corner for each, and keep it there.",
    },
    "Tight corners": {
        "catacombs": "Narrow tunnels. Always know your way back.",
        "airlocks": "Lanterns seal each snake in a room. Cross one at a time.",
        "the-gauntlet": "Four halls in a row, and no way but through.",
        "so-near": "You can see the treasure. Getting there is another matter.",
        "snake-pit": "Twelve snakes in the open. Never let two close in.",
    },
    "Lights out": {
        "night-watch": "No map now. Listen for the hiss, and watch a lane before you use it.",
        "eyes-in-the-dark": "A hunter shows through the fog. Where it stops, there is a wall.",
        "the-long-leash": "Lead it to the far gate, then walk away until it sleeps.",
        "the-heist": "One den for the key, one for the treasure, and guards between.",
    },
    "The deep maze": {
        "whirlpool": "Follow the spiral, or dare the short cut.",
        "bullseye": "Ring within ring, with the doors on opposite sides.",
        "passing-places": "One long road. Step aside and let them by.",
        "old-town": "Streets, a square, and one courtyard worth finding.",
        "serpent-keep": "In by the back gate or the postern, then down to the vault.",
    },
})  # fmt: skip

CHAPTERS = tuple(Chapter(title, tuple(tips)) for title, tips in _TIPS_BY_CHAPTER.items())
CAMPAIGN = MappingProxyType(
    {name: tip for tips in _TIPS_BY_CHAPTER.values() for name, tip in tips.items()}
)
"""Each level's name, in the order of play, and its tip."""
FIRST_LEVEL = next(iter(CAMPAIGN))


def path_of(name: str) -> Path:
    return LEVELS / f"{name}.txt"


@cache
def bundled_level(name: str) -> Level:
    from tui_games.maze.levels.text import parse_draft  # A saved run holds its own map.

    draft = parse_draft(path_of(name).read_text(encoding="utf-8"))
    title = name.replace("-", " ").capitalize()
    return Level(draft.grid, title, CAMPAIGN[name], draft.seed, draft.known)
