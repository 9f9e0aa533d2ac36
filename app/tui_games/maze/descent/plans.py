"""What is on each floor. A saved run is replayed, so all but the words must never change."""

from collections.abc import Callable
from typing import NamedTuple

from tui_games.maze.descent.shapes import Grid, caves, corridors, halls, rings
from tui_games.maze.generator.dice import Dice
from tui_games.maze.level import (
    DOOR,
    GATE,
    HUNTER,
    PATROLLERS,
    SNAKE,
)

PATROLLER = PATROLLERS[0]
"""In a plan, one that faces any way."""


class Plan(NamedTuple):
    title: str
    shape: Callable[[Dice], Grid]
    snakes: tuple[int, ...] = ()
    lock: int | None = None
    """The door or gate of a vault round the treasure."""
    guarded: bool = False
    """True if a hunter is locked in with it."""
    tip: str = ""


FIRST_FLOORS = (
    Plan("Halls", halls, tip="Make for the glint. Each move burns one oil."),
    Plan("Corridors", corridors, tip="A lantern gives oil and sight. Is it worth the detour?"),
    Plan("Halls", halls, (PATROLLER,) * 2, tip="Patrollers walk to the wall and back."),
    Plan("Caves", caves, (SNAKE,), tip="A wanderer is loose. Give it room."),
    Plan("Vault", corridors, lock=DOOR, tip="The treasure is locked in. Fetch the key first."),
    Plan("Rings", rings, tip="Each wall has several gaps."),
    Plan("Halls", halls, (HUNTER,), tip="A hunter steps sideways first. Walls can stop it."),
    Plan("Vault", halls, lock=GATE, tip="The gates open while the crate is on the plate."),
)
DEEP_FLOORS = (
    Plan("Caves", caves, (SNAKE, PATROLLER)),
    Plan("Corridors", corridors, (PATROLLER,) * 2),
    Plan("Halls", halls, (HUNTER, PATROLLER)),
    Plan("Rings", rings, (PATROLLER,)),
    Plan("Vault", corridors, lock=DOOR, guarded=True),
    Plan("Caves", caves, (PATROLLER,) * 2),
    Plan("Vault", halls, lock=GATE),
)
"""These go round and round, from a place that depends on the seed."""


def plan_for(seed: int, number: int) -> Plan:
    if number <= len(FIRST_FLOORS):
        return FIRST_FLOORS[number - 1]
    first = seed % (len(DEEP_FLOORS) - 1)  # Never the last, which the floor before was like.
    return DEEP_FLOORS[(first + number - len(FIRST_FLOORS) - 1) % len(DEEP_FLOORS)]
