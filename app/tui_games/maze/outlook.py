"""Whether a floor of the descent can still be won, and if not, how many undos lead back.

It is asked after every move, so it remembers each answer. Most moves then need no search, since
they follow a way that is known to win or can step back onto one.
"""

from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache

from tui_games.core.history import walk
from tui_games.maze.jams import is_jammed
from tui_games.maze.level import Level
from tui_games.maze.position import Position
from tui_games.maze.rules import MazeRules
from tui_games.maze.solver import Effort, search
from tui_games.maze.turn import Situation, step
from tui_games.maze.view import View

EFFORT = 600_000
"""What the solver may spend on one position. If it gives up, the floor is not called lost."""


class Outlook:
    """What has been found out about one floor. A search on another thread only adds to it."""

    def __init__(self, floor: MazeRules) -> None:
        self._floor = floor
        self._is_lost: dict[tuple[Situation, int], bool] = {}
        self._is_lost[self._key(floor.start().situation, 0)] = False

    def undos_back(self, trail: Sequence[Position]) -> int:
        """Return how many undos lead to a position that can be won. It may be slow.

        `trail` has the positions that an undo can reach, from the floor's start to the present.
        """
        if not self._search(trail[-1]):
            return 0
        # Once a floor is lost it stays lost, so the turning point can be bisected.
        return len(trail) - bisect_left(trail, True, key=self._search)

    def known_undos_back(self, trail: Sequence[Position]) -> int | None:
        """Return the same without a search, or None if it would take one."""
        lost_after = True
        for undos, position in enumerate(reversed(trail)):
            is_lost = self._recall(position)
            if is_lost is False:
                return undos if lost_after else None
            if is_lost is None and undos == 0:
                return None
            lost_after = bool(is_lost)
        return None

    def _recall(self, position: Position) -> bool | None:
        """Return whether a position is lost, if that is known or follows from the next move."""
        if position.bite:
            return True
        level = self._floor.level
        now = position.situation
        turn = position.turn
        key = self._key(now, turn)
        if key not in self._is_lost:
            for offset in level.steps.values():
                after = step(level, now, offset, self._floor.seed, turn + 1)
                if after and self._is_lost.get(self._key(after, turn + 1)) is False:
                    self._is_lost[key] = False
        return self._is_lost.get(key)

    def _search(self, position: Position) -> bool:
        """Return whether a position is lost."""
        known = self._recall(position)
        if known is not None:
            return known
        level = self._floor.level
        key = self._key(position.situation, position.turn)
        if level.crates and is_jammed(View(level, position, clear=True)):
            self._is_lost[key] = True
            return True
        found = search(level, self._floor.seed, position, Effort(EFFORT))
        if found.moves:
            for ahead in walk(self._floor, position, found.moves):
                self._is_lost[self._key(ahead.situation, ahead.turn)] = False
        else:
            self._is_lost[key] = not found.gave_up
        return self._is_lost[key]

    def _key(self, now: Situation, turn: int) -> tuple[Situation, int]:
        """Only a wanderer's steps depend on the turn."""
        return now, (turn if self._floor.level.has_wanderers else 0)


@lru_cache(maxsize=2)
def outlook_on(level: Level, seed: int) -> Outlook:
    return Outlook(MazeRules(level, seed))
