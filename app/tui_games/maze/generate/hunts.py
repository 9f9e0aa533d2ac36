"""Floors in two acts: a walk in the dark to the lantern, and then a hunter to outwit.

Each starts as a floor from `floors.py` with no snakes. The lantern goes near the start. Then each
snake is tried in a few places, and is kept where it makes the second act longer.
"""

from functools import lru_cache
from itertools import groupby, pairwise
from typing import NamedTuple

from tui_games.core import progress
from tui_games.core.moves import Move
from tui_games.maze.generate import Dice
from tui_games.maze.generate.floors import LANE_LENGTHS, PATROLLER, Plan, drafts, seed_of_floor
from tui_games.maze.generate.walls import caves, corridors, halls, nested_walls
from tui_games.maze.level import (
    DOOR,
    FLOOR,
    GATE,
    HUNTER,
    LANTERN,
    PATROLLERS,
    PLAYER,
    WALL,
    Cell,
    Level,
)
from tui_games.maze.routes import NO_ROUTE, Distances, steps_from, steps_left
from tui_games.maze.rules import SIGHT, MazeRules
from tui_games.maze.snakes import bite_zone, is_awake, lane
from tui_games.maze.solver import Effort, search, search_from
from tui_games.maze.turn import Situation, follow, opening, step

SHORT_WAY = range(12, 17)
WAY = range(20, 25)
LONG_WAY = range(22, 29)
"""The steps from the start to the treasure, before there are any snakes."""
STEPS_TO_LANTERN = range(6, 11)
LANTERN_DETOURS = range(2, 7)
"""Steps that fetching the lantern adds to the shortest way."""
SLACK = 2
"""No snake stirs while the player goes to the lantern by a way up to this much too long."""
LEAST_ADDED_BY_HUNTERS = 4
GENTLE = range(LEAST_ADDED_BY_HUNTERS, 9)
HARD = range(LEAST_ADDED_BY_HUNTERS, 17)
EXTRA = range(1, 11)
"""The moves that each further snake may add."""
LEAST_SAVED_BY_THE_LURE = 10
"""Any way that just keeps clear of the hunters is longer than the win by more than this."""
NEAR_THE_WAY = 2
"""A snake starts no further than this from the way that would win without it."""
TRIES_PER_SNAKE = 6
EFFORT_PER_TRY = 60_000
EFFORT_PER_FLOOR = 150_000
"""What the solver may spend. Trying something else is quicker than a longer search."""


class Hunt(NamedTuple):
    """What one floor is to have."""

    plan: Plan
    snakes: tuple[int, ...] = ()
    """A hunter comes first."""
    dodges: int = 0
    """How often, at least, the second act must wait or turn away from the treasure."""
    added: range = HARD
    """The moves that the first hunter may add to the second act."""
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


class Acts(NamedTuple):
    """A floor, and a way to win it by the lantern."""

    level: Level
    first: str
    """The moves that no snake disturbs: to the lantern, and on until any crate is on its plate."""
    second: str
    """The fewest moves that win from there."""

    def situations(self) -> list[Situation]:
        """Return each situation on the way, from the start."""
        return list(follow(self.level, opening(self.level), self.first + self.second))

    def second_situations(self) -> list[Situation]:
        return self.situations()[len(self.first) :]


def hunt_for(seed: int, number: int) -> Hunt:
    if number <= len(FIRST_HUNTS):
        hunt = FIRST_HUNTS[number - 1]
        return hunt._replace(plan=hunt.plan._replace(tip=TIPS[number - 1]))
    first = seed % (len(DEEP_HUNTS) - 2)  # Never the last two, which floors 7 and 8 were like.
    return DEEP_HUNTS[(first + number - len(FIRST_HUNTS) - 1) % len(DEEP_HUNTS)]


@lru_cache(maxsize=64)
def deal_hunt(seed: int, number: int) -> MazeRules:
    """Return a floor, counted from 1. The solver has won it from the start and from the lantern."""
    hunt = hunt_for(seed, number)
    floor_seed = seed_of_floor(seed, number)
    dice = Dice(floor_seed)
    levels = drafts(hunt.plan, dice, with_lantern=False)
    while True:
        progress.report(0)
        level = _furnished(next(levels), hunt, dice)
        if level is None:
            continue
        par = _par(level)
        if par and _hunters_matter(level, par):
            return MazeRules(level, floor_seed, par)


def _furnished(bare: Level, hunt: Hunt, dice: Dice) -> Level | None:
    """Add the lantern and the snakes. None if one of them finds no good place."""
    if not hunt.has_lantern:
        return bare
    acts = _with_lantern(bare, dice)
    added = hunt.added
    for number, piece in enumerate(hunt.snakes, 1):
        if acts is None:
            return None
        snakes_to_come = len(hunt.snakes) - number
        acts = _with_snake(acts, piece, added, hunt.dodges - snakes_to_come, dice)
        added = EXTRA
    if acts is None or _has_a_plain_way_round(acts):
        return None
    return acts.level


def _with_lantern(bare: Level, dice: Dice) -> Acts | None:
    def is_open(cell: Cell) -> bool:
        return bare.cells[cell] in (FLOOR, PLAYER)

    walk = Distances(bare.sides, is_open, {bare.start: 0})
    onward = steps_from(bare, {bare.plates[0]: 0}) if bare.plates else steps_left(bare)[False]
    places = []
    for cell, steps in walk.nearest_first():
        detour = steps + onward[cell] - onward[bare.start]
        is_in_the_dark = bare.distance(cell, bare.start) > SIGHT
        if steps in STEPS_TO_LANTERN and detour in LANTERN_DETOURS and is_in_the_dark:
            places.append(cell)
    if not places:
        return None
    lantern = dice.pick(places)
    first = "".join(bare.moves_along(walk.way_to(lantern)))
    acts = _solved(bare.altered({lantern: LANTERN}), first, EFFORT_PER_FLOOR)
    return _with_the_pushes_first(acts) if acts and bare.plates else acts


def _with_the_pushes_first(acts: Acts) -> Acts | None:
    """Count the crate's pushes as part of the first act. That makes each later search short."""
    moves = acts.first + acts.second
    for made, now in enumerate(acts.situations()):
        if now.crates == acts.level.plates:
            return Acts(acts.level, moves[:made], moves[made:])
    return None


def _with_snake(acts: Acts, piece: int, added: range, dodges: int, dice: Dice) -> Acts | None:
    """Put down a snake that keeps out of the first act, and makes the second harder."""
    first_act = _cells_of_first_act(acts)
    places = _places_for_a_snake(acts)
    tries = 0
    for cell in dice.sample(places, len(places)):
        snake = dice.pick(PATROLLERS) if piece == PATROLLER else piece
        if not _keeps_away(acts.level, snake, cell, first_act):
            continue
        level = acts.level.altered({cell: snake})
        if _after(level, acts.first + acts.second):
            continue  # The same moves still win, which is quicker to see than to search for.
        harder = _solved(level, acts.first, EFFORT_PER_TRY)
        is_longer = harder and len(harder.second) - len(acts.second) in added
        if harder and is_longer and _dodges(harder) >= dodges and _needs_a_lure(harder):
            return harder
        tries += 1
        if tries == TRIES_PER_SNAKE:
            break
    return None


def _cells_of_first_act(acts: Acts) -> set[Cell]:
    """Return the cells that a player is likely to cross before meeting a snake."""
    level = acts.level
    from_start = steps_from(level, {level.start: 0})
    from_lantern = steps_from(level, {next(level.find(LANTERN)): 0})
    longest = from_lantern[level.start] + SLACK
    cells = {now.player for now in follow(level, opening(level), acts.first)}
    for cell, steps in enumerate(from_start):
        if steps != NO_ROUTE and steps + from_lantern[cell] <= longest:
            cells.add(cell)
    return cells


def _places_for_a_snake(acts: Acts) -> list[Cell]:
    level = acts.level
    way = {now.player: 0 for now in acts.second_situations()}
    steps = steps_from(level, way)
    places = [cell for cell in level.find(FLOOR) if 0 <= steps[cell] <= NEAR_THE_WAY]
    if not level.plates:
        return places

    # A snake outside the gates could press the plate, and then no crate is ever plainly stuck.
    def is_open(cell: Cell) -> bool:
        return level.cells[cell] not in (WALL, GATE)

    vault = Distances(level.sides, is_open, {level.treasure: 0})
    return [cell for cell in places if vault.to(cell) is not None]


def _keeps_away(level: Level, snake: int, cell: Cell, first_act: set[Cell]) -> bool:
    if snake == HUNTER:
        return not any(is_awake(level, cell, player) for player in first_act)
    cells = lane(level, cell, snake)
    return len(cells) in LANE_LENGTHS and bite_zone(level, cells).isdisjoint(first_act)


def _dodges(acts: Acts) -> int:
    """Count the times that the second act stops getting nearer to the treasure."""
    left = steps_left(acts.level)
    distances = [left[now.key][now.player] for now in acts.second_situations()]
    is_dodging = (after >= before for before, after in pairwise(distances))
    return sum(dodging for dodging, _ in groupby(is_dodging))


def _needs_a_lure(acts: Acts) -> bool:
    """True if the second act waits or doubles back, and does not just go round another way."""
    way = [(now.player, now.key) for now in acts.second_situations()]
    return len(set(way)) < len(way)


def _has_a_plain_way_round(acts: Acts) -> bool:
    """True if simply walking round where the hunters sleep wins, and is not much longer."""
    level = acts.level
    hunters = list(level.find(HUNTER))
    if level.plates or not hunters:
        return False  # A gated vault's hunter is locked in with the treasure.
    start = acts.second_situations()[0]._replace(snakes=(), pieces=b"")
    near_a_hunter = [cell for cell in bite_zone(level, hunters) if level.cells[cell] == FLOOR]
    walled = level.altered(dict.fromkeys((*near_a_hunter, *hunters), WALL))
    way = search_from(walled, 0, start).moves
    if way is None or len(way) > len(acts.second) + LEAST_SAVED_BY_THE_LURE:
        return False
    return _after(level, acts.first + way) is not None


def _after(level: Level, moves: str) -> Situation | None:
    """Return where some moves lead from the start, or None if a snake stops them."""
    now = opening(level)
    for move in moves:
        after = step(level, now, level.steps[Move(move)])
        if after is None or after.biter is not None:
            return None
        now = after
    return now


def _solved(level: Level, first: str, effort: int) -> Acts | None:
    now = _after(level, first)
    if now is None:
        return None
    second = search_from(level, 0, now, effort=Effort(effort)).moves
    return Acts(level, first, second) if second else None


def _par(level: Level) -> int | None:
    win = search(level, 0, effort=Effort(EFFORT_PER_FLOOR)).moves
    return len(win) if win else None


def _hunters_matter(level: Level, par: int) -> bool:
    """True if the hunters also lengthen the way of a player who leaves the lantern."""
    if HUNTER not in level.snake_pieces:
        return True
    easy_par = _par(level.altered(dict.fromkeys(level.find(HUNTER), FLOOR)))
    return easy_par is not None and par - easy_par >= LEAST_ADDED_BY_HUNTERS
