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
from tui_games.maze.level import Level
from tui_games.maze.puzzles.grades import Grade
from tui_games.maze.routes import steps_left
from tui_games.maze.turn import Situation, opening, step

POINTS_PER_RETREAT = 2
LEAST_POINTS = MappingProxyType({Grade.EASY: 0, Grade.MEDIUM: 9, Grade.HARD: 12, Grade.EXPERT: 15})
MAX_POSITIONS = 100_000
POSITIONS_PER_REPORT = 1_000


class Difficulty(NamedTuple):
    retreats: int
    """How often even the most direct win must turn and walk away from the treasure."""
    arrangements: int
    """How many ways the snakes and crates stood, in all that was tried before the win."""
    positions: int = 0
    """What it cost to measure."""

    @property
    def points(self) -> int:
        """Each doubling of the arrangements adds one."""
        return POINTS_PER_RETREAT * self.retreats + self.arrangements.bit_length()

    @property
    def grade(self) -> Grade:
        return [grade for grade in Grade if self.points >= LEAST_POINTS[grade]][-1]


def measure(level: Level, limit: int = MAX_POSITIONS) -> Difficulty:
    """Play a level that has no wanderer. After `limit` positions, report the cost so far."""
    left, offsets, order = steps_left(level), tuple(level.steps.values()), count()
    queue = [(0, 0, next(order), False, opening(level))]
    tried: set[tuple[Situation, bool]] = set()
    retreats = 0
    while queue and len(tried) < limit:
        retreats, _, _, retreating, now = heappop(queue)
        if now.player == level.treasure:
            break
        if (now, retreating) in tried:
            continue
        tried.add((now, retreating))
        if len(tried) % POSITIONS_PER_REPORT == 0:
            progress.report(len(tried) / limit)
        distance = left[now.key][now.player]
        for offset in offsets:
            after = step(level, now, offset)
            if after is None or after.striker is not None:
                continue
            new_distance = left[after.key][after.player]
            away = retreating if new_distance == distance else new_distance > distance
            if (after, away) not in tried:
                cost = retreats + 1 if away and not retreating else retreats
                heappush(queue, (cost, new_distance, next(order), away, after))
    arrangements = {(now.snakes, now.crates) for now, _ in tried}
    return Difficulty(retreats, len(arrangements), len(tried))
