"""The floors of the descent's first edition. Its saved games are still replayed on them."""

from functools import lru_cache

from tui_games.maze.generate import Dice
from tui_games.maze.generate.layout import PARS, PATROLLER, Plan, layouts, seed_of_floor
from tui_games.maze.generate.shapes import caves, corridors, halls, nested_walls
from tui_games.maze.level import DOOR, GATE, HUNTER, WANDERER
from tui_games.maze.rules import MazeRules
from tui_games.maze.solver import Effort, search

EFFORT = 60_000
"""How many cells the solver may examine. Dealing another floor is quicker than a longer search."""

FIRST_FLOORS = (
    Plan("Halls", halls, tip="Go to the treasure. Each move costs 1 oil."),
    Plan("Corridors", corridors, tip="A lantern gives you oil, and you see twice as far."),
    Plan(
        "Halls", halls, (PATROLLER,) * 2, tip="Patrollers walk in a line. Do not step next to one."
    ),
    Plan("Caves", caves, (WANDERER,), tip="A wanderer steps at random. Keep away from it."),
    Plan("Vault", corridors, lock=DOOR, tip="The treasure is behind a door. Get the key first."),
    Plan("Rings", nested_walls, tip="Each wall has several gaps."),
    Plan("Halls", halls, (HUNTER,), tip="A hunter tries left or right first. Walls stop it."),
    Plan("Vault", halls, lock=GATE, tip="Push the crate on to the plate to open the gates."),
)
DEEP_FLOORS = (
    Plan("Caves", caves, (WANDERER, PATROLLER)),
    Plan("Corridors", corridors, (PATROLLER,) * 2),
    Plan("Halls", halls, (HUNTER, PATROLLER)),
    Plan("Rings", nested_walls, (PATROLLER,)),
    Plan("Vault", corridors, lock=DOOR, guarded=True),
    Plan("Caves", caves, (PATROLLER,) * 2),
    Plan("Vault", halls, lock=GATE),
)
"""The floors after the first eight. They repeat, starting from one that the seed picks."""


def plan_for(seed: int, number: int) -> Plan:
    """Return the plan of a floor, counted from 1."""
    if number <= len(FIRST_FLOORS):
        return FIRST_FLOORS[number - 1]
    # The seed picks the first deep floor. The last plan is left out, since it is like floor 8.
    first_index = seed % (len(DEEP_FLOORS) - 1)
    deep_floors_passed = number - len(FIRST_FLOORS) - 1
    return DEEP_FLOORS[(first_index + deep_floors_passed) % len(DEEP_FLOORS)]


@lru_cache(maxsize=64)
def deal_floor(seed: int, number: int) -> MazeRules:
    """Return floor `number` (counted from 1) of a descent of the first edition.

    Layouts are tried until the solver wins one and its par, the length of the shortest win, is in
    `PARS`.
    """
    floor_seed = seed_of_floor(seed, number)
    levels = layouts(plan_for(seed, number), Dice(floor_seed), with_lantern=number > 1)
    while True:
        level = next(levels)
        par = search(level, floor_seed, effort=Effort(EFFORT)).length
        if par is not None and par in PARS:
            return MazeRules(level, floor_seed, par)
