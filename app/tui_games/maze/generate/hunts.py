"""The descent's floors: a walk in the dark to the lantern, and then a hunter to outwit.

Each floor starts as a "bare" layout from `layout.py`, with no lantern or snakes. `acts.py` adds
those. A "hunt" is the specification of one floor, and "par" is the length of the shortest win.
"""

from functools import lru_cache
from typing import NamedTuple

from tui_games.core import progress
from tui_games.maze.generate import Dice
from tui_games.maze.generate.acts import (
    EFFORT_PER_FLOOR,
    has_a_plain_way_round,
    with_lantern,
    with_snake,
)
from tui_games.maze.generate.layout import PATROLLER, Plan, layouts, seed_of_floor
from tui_games.maze.generate.shapes import caves, corridors, halls, nested_walls
from tui_games.maze.level import DOOR, FLOOR, GATE, HUNTER, Level
from tui_games.maze.rules import MazeRules
from tui_games.maze.solver import Effort, search

# The steps from the start to the treasure, before there are any snakes.
SHORT_WAY = range(12, 17)
WAY = range(20, 25)
LONG_WAY = range(22, 29)

# The moves that a floor's first hunter may add to the win.
LEAST_ADDED_BY_HUNTERS = 4
GENTLE = range(LEAST_ADDED_BY_HUNTERS, 9)
HARD = range(LEAST_ADDED_BY_HUNTERS, 17)

ADDED_BY_LATER_SNAKES = range(1, 11)
"""The moves that each further snake may add."""


class Hunt(NamedTuple):
    """What one floor is to have."""

    plan: Plan
    snakes: tuple[int, ...] = ()
    """The kinds of snake to add, in order. The first is always a hunter."""
    dodges: int = 0
    """How often, at least, the way from the lantern must wait or turn away from the treasure."""
    added: range = HARD
    """The moves that the first hunter may add to the way from the lantern."""
    has_lantern: bool = True


CAVES = Plan("Caves", caves, pars=WAY)
CORRIDORS = Plan("Corridors", corridors, pars=WAY)
HALLS = Plan("Halls", halls, pars=WAY)
RINGS = Plan("Rings", nested_walls, pars=LONG_WAY)
VAULT = Plan("Vault", corridors, lock=DOOR, pars=LONG_WAY)
GATED_VAULT = Plan("Vault", halls, lock=GATE)

FIRST_HUNTS = (
    Hunt(HALLS._replace(pars=SHORT_WAY), has_lantern=False),
    Hunt(CAVES),
    Hunt(HALLS, (HUNTER,), dodges=1, added=GENTLE),
    Hunt(CORRIDORS, (HUNTER,), dodges=2, added=GENTLE),
    Hunt(HALLS, (HUNTER, PATROLLER), dodges=2, added=GENTLE),
    Hunt(VAULT, (HUNTER,), dodges=2),
    Hunt(GATED_VAULT, (HUNTER,), dodges=1),
    Hunt(CORRIDORS, (HUNTER, HUNTER), dodges=2),
)
TIPS = (
    "Go to the treasure. Each move burns 1 oil, and a treasure gives more.",
    "Fetch the lantern first. It lights up the whole floor.",
    "Get the lantern. Then lure the hunter behind a wall, and slip past.",
    "A hunter steps left or right if it can, and only then up or down.",
    "A patroller walks to and fro in a line. Time your way past it.",
    "The treasure is behind a door. You need the key.",
    "Push the crate onto the plate to open the gates.",
    "Two hunters sleep here.",
)
"""What each of the first floors teaches."""
DEEP_HUNTS = (
    Hunt(RINGS, (HUNTER,), dodges=2),
    Hunt(VAULT, (HUNTER, PATROLLER), dodges=3),
    Hunt(HALLS, (HUNTER, HUNTER), dodges=2),
    Hunt(VAULT, (HUNTER, HUNTER), dodges=3),
    Hunt(RINGS, (HUNTER, HUNTER), dodges=3),
    Hunt(GATED_VAULT, (HUNTER,), dodges=1),
    Hunt(CORRIDORS, (HUNTER, HUNTER), dodges=3),
)
"""The floors after the first eight. They repeat, starting from one that the seed picks."""


def hunt_for(seed: int, number: int) -> Hunt:
    """Return what a floor is to have. Floors are counted from 1."""
    if number <= len(FIRST_HUNTS):
        hunt = FIRST_HUNTS[number - 1]
        plan_with_tip = hunt.plan._replace(tip=TIPS[number - 1])
        return hunt._replace(plan=plan_with_tip)
    # The seed picks the first deep floor. The last two are left out, as too like floors 7 and 8.
    first_index = seed % (len(DEEP_HUNTS) - 2)
    deep_floors_passed = number - len(FIRST_HUNTS) - 1
    return DEEP_HUNTS[(first_index + deep_floors_passed) % len(DEEP_HUNTS)]


@lru_cache(maxsize=64)
def deal_hunt(seed: int, number: int) -> MazeRules:
    """Return floor `number` (counted from 1) of a descent, trying layouts until one is good.

    A good floor can be won from the start, which `_par` checks. If it has a lantern, it can also be
    won by fetching the lantern first, which `_furnished` checks.
    """
    hunt = hunt_for(seed, number)
    floor_seed = seed_of_floor(seed, number)
    dice = Dice(floor_seed)
    bare_levels = layouts(hunt.plan, dice, with_lantern=False)
    while True:
        progress.report(0)  # The progress is unknown, but reporting lets the player cancel.
        level = _furnished(next(bare_levels), hunt, dice)
        if level is None:
            continue
        par = _par(level)
        if par is not None and _hunters_matter(level, par):
            return MazeRules(level, floor_seed, par)


def _furnished(bare: Level, hunt: Hunt, dice: Dice) -> Level | None:
    """Add the lantern and the snakes to a bare floor.

    Return None if there is no good place for one of them, or if the player could win by simply
    walking round the hunters.
    """
    if not hunt.has_lantern:
        return bare
    acts = with_lantern(bare, dice)
    if acts is None:
        return None
    for snake_count, piece in enumerate(hunt.snakes, 1):
        is_first_snake = snake_count == 1
        moves_to_add = hunt.added if is_first_snake else ADDED_BY_LATER_SNAKES
        snakes_to_come = len(hunt.snakes) - snake_count
        # Ask for fewer dodges while snakes remain to be added, since each may add a dodge.
        dodges = hunt.dodges - snakes_to_come
        acts = with_snake(acts, piece, added=moves_to_add, dodges=dodges, dice=dice)
        if acts is None:
            return None
    if has_a_plain_way_round(acts):
        return None
    return acts.level


def _par(level: Level) -> int | None:
    """Return the length of the shortest win, or None if a short search finds no win."""
    return search(level, seed=0, effort=Effort(EFFORT_PER_FLOOR)).length


def _hunters_matter(level: Level, par: int) -> bool:
    """True if the floor has no hunters, or if they add enough moves to its par.

    The hunters were placed to hinder a player who fetches the lantern. This checks that they also
    hinder a player who skips the lantern.
    """
    if HUNTER not in level.snake_pieces:
        return True
    without_hunters = level.altered(dict.fromkeys(level.find(HUNTER), FLOOR))
    par_without_hunters = _par(without_hunters)
    return par_without_hunters is not None and par - par_without_hunters >= LEAST_ADDED_BY_HUNTERS
