"""How hard a puzzle is. Changing this measure would change which puzzle a seed deals.

Difficulty is measured by a simulated "model player", which heads for the treasure and takes back
whatever fails. A "retreat" is walking away from the treasure, and the model player retreats only
once every way with fewer retreats has failed. An "arrangement" is where all the snakes and crates
stand. The model is made for small rooms, and does not aim to press plates.
"""

from heapq import heappop, heappush
from types import MappingProxyType
from typing import NamedTuple

from tui_games.core import progress
from tui_games.maze.grades import Grade
from tui_games.maze.level import Level
from tui_games.maze.routes import steps_left
from tui_games.maze.turn import Situation, opening, step

RETREAT_STEPS = 2
"""This many steps in a row away from the treasure are a retreat. A single step is not."""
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
    """How many different arrangements the model player met before it won."""
    positions: int = 0
    """How many positions the model player tried."""

    @property
    def points(self) -> int:
        """The score that sets the grade.

        Each retreat earns points, and so does each doubling of the number of arrangements.
        """
        doublings = self.arrangements.bit_length()  # 1 for 1, 2 for 2 or 3, 3 for 4 to 7...
        return POINTS_PER_RETREAT * self.retreats + min(doublings, MOST_ARRANGEMENT_POINTS)

    @property
    def grade(self) -> Grade:
        """The hardest grade that the points are enough for."""
        grades_reached = [grade for grade in Grade if self.points >= POINTS[grade].start]
        return grades_reached[-1]


def measure(level: Level, limit: int = MAX_POSITIONS) -> Difficulty:
    """Measure a level by letting the model player solve it. The level must have no wanderer.

    If the model player has not won after `limit` positions, return the difficulty so far.
    """
    player = _ModelPlayer(level)
    retreats = player.play(limit)
    arrangements = {(situation.snakes, situation.crates) for situation, _steps_away in player.tried}
    return Difficulty(retreats, len(arrangements), len(player.tried))


class _ModelPlayer:
    """A best-first search for a win.

    It tries the position with the fewest retreats first. Ties go to the position nearest to the
    treasure, and then to the one that was queued first.
    """

    def __init__(self, level: Level) -> None:
        self._level = level
        self._offsets = tuple(level.steps.values())
        self._steps_left = steps_left(level)
        self._queue = [(0, 0, 0, 0, opening(level))]
        """A heap of (retreats, distance, order queued, steps away, situation).

        The entries are plain tuples for speed. "Steps away" counts the player's steps away from the
        treasure since the last step toward it, and stops counting at `RETREAT_STEPS`.
        """
        self._queued = 0
        self.tried: set[tuple[Situation, int]] = set()
        """Each situation tried, with its steps away."""

    def play(self, limit: int) -> int:
        """Try positions until one wins or `limit` positions have been tried.

        Return the number of retreats on the way to the last position that was looked at.
        """
        retreats = 0
        while self._queue and len(self.tried) < limit:
            retreats, _distance, _order, steps_away, situation = heappop(self._queue)
            if situation.player == self._level.treasure:
                break
            if (situation, steps_away) in self.tried:
                continue
            self.tried.add((situation, steps_away))
            if len(self.tried) % POSITIONS_PER_REPORT == 0:
                progress.report(len(self.tried) / limit)
            self._queue_moves(situation, retreats, steps_away)
        return retreats

    def _queue_moves(self, situation: Situation, retreats: int, steps_away: int) -> None:
        """Queue the position after each safe move, unless that position has been tried.

        `steps_away` counts the steps away from the treasure since the last step toward it. When the
        count reaches `RETREAT_STEPS`, that is one more retreat, however long the player then keeps
        walking away.
        """
        distance = self._distance(situation)
        for offset in self._offsets:
            after = step(self._level, situation, offset)
            if after is None or after.biter is not None:
                continue
            new_distance = self._distance(after)
            new_retreats = retreats
            new_steps_away = steps_away
            if new_distance < distance:
                new_steps_away = 0
            elif new_distance > distance and steps_away < RETREAT_STEPS:
                new_steps_away += 1
                if new_steps_away == RETREAT_STEPS:
                    new_retreats += 1
            if (after, new_steps_away) not in self.tried:
                self._queued += 1
                entry = (new_retreats, new_distance, self._queued, new_steps_away, after)
                heappush(self._queue, entry)

    def _distance(self, situation: Situation) -> int:
        """Return the player's steps to the treasure, as if there were no snakes."""
        if situation.key:
            return self._steps_left.with_key[situation.player]
        return self._steps_left.without_key[situation.player]
