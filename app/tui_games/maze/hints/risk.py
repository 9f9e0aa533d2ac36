"""The odds of being cornered by wanderers, which is the only way that a careful player loses."""

from collections import Counter
from functools import cache, lru_cache, partial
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

    def __init__(self, known_map: KnownMap) -> None:
        self._map = known_map
        self._odds, self._ways_out = cache(self._find_odds), cache(self._find_ways_out)
        self._snake_steps = cache(partial(wandering_steps, known_map))

    def at(self, cell: Cell, snakes: tuple[Cell, ...]) -> float:
        """Estimate the chance that a player who steps to `cell`, then only flees, is bitten."""
        gap = partial(self._map.gap, cell)
        near = sorted((snake for snake in snakes if gap(snake) <= FORESIGHT + 1), key=gap)
        if not near or cell == self._map.treasure:
            return 0
        # The snakes' first steps are taken together, to see when two close in from both sides.
        ways_out = self._ways_out(cell)
        futures = Counter([(0.0,) * len(ways_out)])
        for snake in near[:MOST_SNAKES]:
            before, futures = futures, Counter()
            for step in self._snake_steps(snake):
                odds = [self._odds(to, step, FORESIGHT - 1) for to in ways_out]
                for odds_so_far, count in before.items():
                    futures[tuple(map(add, odds_so_far, odds))] += count
        return sum(min(1, *odds) * count for odds, count in futures.items()) / futures.total()

    def _find_odds(self, player: Cell, snake: Cell, turns: int) -> float:
        """The chance that one snake bites a player who has just stepped, now or within `turns`."""
        gap = self._map.gap(player, snake)
        if gap > turns + 1 or player == self._map.treasure:
            return 0
        if gap <= 1:
            return 1
        total, steps = 0.0, self._snake_steps(snake)
        for step in steps:
            least = 1.0
            for to in self._ways_out(player):
                if not (least := min(least, self._odds(to, step, turns - 1))):
                    break
            total += least
        return total / len(steps)

    def _find_ways_out(self, player: Cell) -> list[Cell]:
        around = (player + side for side in (0, *self._map.sides))
        return [to for to in around if self._map.walkable(to)]


risk_on = lru_cache(maxsize=1)(RiskModel)
"""Gives the same model, with the odds that it has worked out, until something new is seen."""
