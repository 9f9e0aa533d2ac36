"""How hard a puzzle is, and how pleasing. What a seed deals depends on both measures.

Difficulty is what it costs a model player, which heads for the treasure and takes back whatever
fails. It retreats only once every line with fewer retreats has failed. The model is made for
rooms, and knows nothing of plates.
"""

from collections.abc import Sequence
from heapq import heappop, heappush
from itertools import count, groupby, pairwise
from types import MappingProxyType
from typing import NamedTuple

from tui_games.core import progress
from tui_games.maze.grades import Grade
from tui_games.maze.level import HUNTER, WALL, Level
from tui_games.maze.routes import steps_left
from tui_games.maze.turn import Situation, opening, step

RETREAT_STEPS = 2
"""So many steps in a row away from the treasure are a retreat. One is only a dodge."""
POINTS_PER_RETREAT = 2
MOST_ARRANGEMENT_POINTS = 11
"""The cap on points for arrangements, so that a long but easy chase is not graded expert."""
POINTS = MappingProxyType({
    Grade.EASY: range(9),
    Grade.MEDIUM: range(9, 12),
    Grade.HARD: range(12, 15),
    Grade.EXPERT: range(15, 21),
})  # fmt: skip
"""The points of each grade. A level with more is expert too, but is never generated."""
MAX_POSITIONS = 100_000
POSITIONS_PER_REPORT = 1_000


class Difficulty(NamedTuple):
    retreats: int
    """How often even the most direct win must turn and walk away from the treasure."""
    arrangements: int
    """How many ways the snakes and crates stood, in all that was tried before the win."""
    positions: int = 0
    """How many positions the model player tried."""

    @property
    def points(self) -> int:
        """The score that sets the grade: some for each retreat, one as the arrangements double."""
        doublings = min(self.arrangements.bit_length(), MOST_ARRANGEMENT_POINTS)
        return POINTS_PER_RETREAT * self.retreats + doublings

    @property
    def grade(self) -> Grade:
        return [grade for grade in Grade if self.points >= POINTS[grade].start][-1]


def measure(level: Level, limit: int = MAX_POSITIONS) -> Difficulty:
    """Play a level that has no wanderer. After `limit` positions, report the cost so far."""
    left, offsets, order = steps_left(level), tuple(level.steps.values()), count()
    queue = [(0, 0, next(order), 0, opening(level))]
    tried: set[tuple[Situation, int]] = set()
    retreats = 0
    while queue and len(tried) < limit:
        retreats, _, _, steps_away, now = heappop(queue)
        if now.player == level.treasure:
            break
        if (now, steps_away) in tried:
            continue
        tried.add((now, steps_away))
        if len(tried) % POSITIONS_PER_REPORT == 0:
            progress.report(len(tried) / limit)
        distance = left[now.key][now.player]
        for offset in offsets:
            after = step(level, now, offset)
            if after is None or after.biter is not None:
                continue
            new_distance = left[after.key][after.player]
            away = steps_away if new_distance >= distance else 0
            if new_distance > distance:
                away = min(away + 1, RETREAT_STEPS)
            if (after, away) not in tried:
                cost = retreats + 1 if steps_away < away == RETREAT_STEPS else retreats
                heappush(queue, (cost, new_distance, next(order), away, after))
    arrangements = {(now.snakes, now.crates) for now, _ in tried}
    return Difficulty(retreats, len(arrangements), len(tried))


# What can be told of a puzzle from its shortest win alone, which is cheap.

LONGEST_MARCH, LONGEST_WAIT, LONGEST_LULL = 7, 2, 11
"""The most turns in a row of walking one way, of waiting, and in which only the player moves."""
SHORTEST_TRAP = 4
"""A hunter that is brought to a halt for so many turns has been trapped."""

Win = Sequence[Situation]
"""Each position from the start to the treasure."""


def is_dull(win: Win) -> bool:
    """True if it has a long march, wait or lull, or leaves a snake or a crate where it was."""
    for offset, run in groupby(_offsets(win)):
        if len(list(run)) > (LONGEST_MARCH if offset else LONGEST_WAIT):
            return True
    scenes = groupby((now.snakes, now.crates) for now in win)
    if any(len(list(run)) > LONGEST_LULL + 1 for _, run in scenes):
        return True
    first = win[0]
    if any(len({now.snakes[number] for now in win}) == 1 for number in range(len(first.snakes))):
        return True
    return any(all(crate in now.crates for now in win) for crate in first.crates)


def has_idea(level: Level, win: Win) -> bool:
    """True if it traps a hunter, makes a snake hold a plate, or uses a crate for something else."""
    last = win[-1]
    if not set(last.snakes).isdisjoint(level.plates):
        return True
    return not set(last.crates).issubset(level.plates) or _traps(win) > 0


def count_retreats(level: Level, win: Win) -> int:
    """Count this win's retreats. A longer win may need fewer."""
    left = steps_left(level)
    distances = (left[now.key][now.player] for now in win)
    away = (after > before for before, after in pairwise(distances) if after != before)
    return sum(is_away and len(list(run)) >= RETREAT_STEPS for is_away, run in groupby(away))


def elegance(level: Level, win: Win) -> int:
    """Score a win for setting traps and using the whole room, and against fidgeting."""
    offsets = _offsets(win)
    fidgets = offsets.count(0) + sum(one == -other != 0 for one, other in pairwise(offsets))
    used = {cell for now in win for cell in (now.player, *now.snakes, *now.crates)}
    floor = len(level.cells) - level.cells.count(WALL)
    return 3 * min(_traps(win), 3) + 12 * len(used) // floor - fidgets


def _offsets(win: Win) -> list[int]:
    return [after.player - before.player for before, after in pairwise(win)]


def _traps(win: Win) -> int:
    traps = 0
    for number, piece in enumerate(win[0].pieces):
        if piece == HUNTER:
            stays = [len(list(run)) for _, run in groupby(now.snakes[number] for now in win)]
            traps += sum(stay > SHORTEST_TRAP for stay in stays[1:])
    return traps
