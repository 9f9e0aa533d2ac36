"""Whether a floor of the descent can still be won, and if not, how many undos lead back.

A position is "lost" if the floor cannot be won from it. The question comes up after every move, so
each answer is remembered. Most moves then need no search, since they follow a way that is known to
win or can step back onto such a way.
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
"""How many cells the solver may examine for a position. If it gives up, that is not a loss."""


class Outlook:
    """Which positions of one floor are known to be lost, and which are known not to be.

    A search may run on another thread. It only ever adds answers.
    """

    def __init__(self, floor: MazeRules) -> None:
        self._floor = floor
        self._is_lost: dict[tuple[Situation, int], bool] = {}
        """The answers so far, each under the `_cache_key` of its position."""
        start_key = self._cache_key(floor.start().situation, turn=0)
        self._is_lost[start_key] = False  # Every floor that is dealt can be won.

    def undos_back(self, trail: Sequence[Position]) -> int:
        """Return how many undos lead to a position that can be won. It may be slow.

        `trail` has the positions that an undo can reach, from the floor's start to the present.
        """
        if not self._find_out_if_lost(trail[-1]):
            return 0
        # Once a floor is lost it stays lost, so a binary search finds the first lost position.
        first_lost = bisect_left(trail, True, key=self._find_out_if_lost)
        return len(trail) - first_lost  # Each lost position takes one undo.

    def known_undos_back(self, trail: Sequence[Position]) -> int | None:
        """Return how many undos lead to a position that can be won, using only known answers.

        Return None if it would take a search to tell. `trail` has the positions that an undo can
        reach, from the floor's start to the present.
        """
        present_is_lost = self._recall_if_lost(trail[-1])
        if present_is_lost is None:
            return None
        if not present_is_lost:
            return 0
        # Go back, one undo at a time, to the latest position that is known to be winnable.
        one_undo_fewer_is_lost: bool | None = True  # None stands for "not known".
        for undos in range(1, len(trail)):
            is_lost = self._recall_if_lost(trail[-1 - undos])
            if is_lost is False:
                if one_undo_fewer_is_lost:
                    return undos
                return None  # Fewer undos might be enough, and only a search could tell.
            one_undo_fewer_is_lost = is_lost
        return None

    def _recall_if_lost(self, position: Position) -> bool | None:
        """Return whether a position is lost, or None if it would take a search to tell."""
        if position.bite:
            return True
        key = self._cache_key(position.situation, position.turn)
        if key not in self._is_lost and self._is_a_move_from_winnable(position):
            self._is_lost[key] = False
        return self._is_lost.get(key)

    def _is_a_move_from_winnable(self, position: Position) -> bool:
        """True if some move leads to a position that is already known not to be lost."""
        level = self._floor.level
        situation = position.situation
        next_turn = position.turn + 1
        for offset in level.steps.values():
            after = step(level, situation, offset, self._floor.seed, next_turn)
            if after is None:
                continue
            is_lost = self._is_lost.get(self._cache_key(after, next_turn))
            if is_lost is False:  # None would mean that the answer is not known.
                return True
        return False

    def _find_out_if_lost(self, position: Position) -> bool:
        """Return whether a position is lost, searching if need be, and remember the answer."""
        is_lost = self._recall_if_lost(position)
        if is_lost is not None:
            return is_lost
        level = self._floor.level
        key = self._cache_key(position.situation, position.turn)
        # Looking for crates that are stuck is quicker than a full search, so it comes first.
        if level.crates and is_jammed(View(level, position, clear=True)):
            self._is_lost[key] = True
            return True
        outcome = search(level, self._floor.seed, position, Effort(EFFORT))
        if outcome.moves:
            # Every position on a winning way can be won, starting with this one.
            for on_the_way in walk(self._floor, position, outcome.moves):
                self._is_lost[self._cache_key(on_the_way.situation, on_the_way.turn)] = False
        else:
            self._is_lost[key] = not outcome.gave_up  # Giving up does not prove a loss.
        return self._is_lost[key]

    def _cache_key(self, situation: Situation, turn: int) -> tuple[Situation, int]:
        """Return the key under which the answer for a situation is remembered.

        The turn is part of the key only if there are wanderers, whose steps depend on the turn.
        """
        if self._floor.level.has_wanderers:
            return situation, turn
        return situation, 0


@lru_cache(maxsize=2)
def outlook_on(level: Level, seed: int) -> Outlook:
    """Return the outlook on a floor. It is cached, so that every caller shares its answers."""
    return Outlook(MazeRules(level, seed))
