"""How hard a puzzle's idea is to find, judged by what it costs a model player.

The player heads for the treasure, and takes back whatever fails. It turns its back on the
treasure only once every line that does so less often has failed.

The generator keeps or drops a puzzle by this measure, so a change here changes what seeds deal.
"""

from heapq import heappop, heappush
from itertools import count
from types import MappingProxyType
from typing import NamedTuple

from tui_games.core import progress
from tui_games.maze.grades import Grade
from tui_games.maze.level import Level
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
            if after is None or after.striker is not None:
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
