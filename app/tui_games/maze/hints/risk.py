"""The odds of being cornered by wanderers, which is the only way that a careful player loses."""

from collections import Counter
from functools import lru_cache
from operator import add

from tui_games.maze.hints.knowledge import KnownMap
from tui_games.maze.level import Cell
from tui_games.maze.snakes import wandering_steps

FORESIGHT = 3
"""How many of a snake's steps to look ahead."""
MOST_SNAKES = 3
"""Only the nearest snakes are weighed, as each one multiplies the work by up to eight."""


class RiskModel:
    """Expectimax on one map: snakes step at random, and the player takes the safest way out."""

    def __init__(self, known_map: KnownMap, snakes: tuple[Cell, ...]) -> None:
        self._map = known_map
        self._snakes = snakes
        self._known_odds = _odds_on(known_map)
        self._known_ways_out: dict[Cell, list[Cell]] = {}

    def at(self, cell: Cell) -> float:
        """Estimate the chance that a player who steps to `cell`, then only flees, is struck."""
        known_map = self._map
        near = [snake for snake in self._snakes if known_map.gap(cell, snake) <= FORESIGHT + 1]
        if not near or cell == known_map.treasure:
            return 0
        near.sort(key=lambda snake: known_map.gap(cell, snake))
        # The snakes' first steps are taken together, which finds pincers. Later ones are not.
        ways_out = self._ways_out(cell)
        futures = Counter([(0.0,) * len(ways_out)])
        for snake in near[:MOST_SNAKES]:
            before, futures = futures, Counter()
            for step in wandering_steps(self._map, snake):
                odds = [self._odds(to, step, FORESIGHT - 1) for to in ways_out]
                for odds_so_far, count in before.items():
                    futures[tuple(map(add, odds_so_far, odds))] += count
        return sum(min(1, *odds) * count for odds, count in futures.items()) / futures.total()

    def _odds(self, player: Cell, snake: Cell, turns: int) -> float:
        """The chance that one snake strikes a player who has just stepped, now or in `turns`."""
        key = (player, snake, turns)
        if (odds := self._known_odds.get(key)) is not None:
            return odds
        gap = self._map.gap(player, snake)
        if gap > turns + 1 or player == self._map.treasure:
            odds = 0
        elif gap <= 1:
            odds = 1
        else:
            ways_out, steps = self._ways_out(player), wandering_steps(self._map, snake)
            odds = sum(self._least_odds(ways_out, step, turns - 1) for step in steps) / len(steps)
        self._known_odds[key] = odds
        return odds

    def _least_odds(self, ways_out: list[Cell], snake: Cell, turns: int) -> float:
        least = 1.0
        for to in ways_out:
            if not (least := min(least, self._odds(to, snake, turns))):
                break
        return least

    def _ways_out(self, player: Cell) -> list[Cell]:
        if player not in self._known_ways_out:
            around = (player + side for side in (0, *self._map.sides))
            self._known_ways_out[player] = [to for to in around if self._map.walkable(to)]
        return self._known_ways_out[player]


@lru_cache(maxsize=1)
def _odds_on(known_map: KnownMap) -> dict[tuple[Cell, Cell, int], float]:
    """Return the odds worked out so far on this map. They hold until something new is seen."""
    return {}
