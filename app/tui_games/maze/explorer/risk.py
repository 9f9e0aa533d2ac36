"""The odds of being cornered. Strikes never come unseen, so a careful player loses no other way."""

from collections import Counter
from operator import add

from tui_games.maze.explorer.knowledge import Chart
from tui_games.maze.level import Cell
from tui_games.maze.snakes import CLOSED_TO_SNAKES

FORESIGHT = 3
"""How many of a snake's steps to look ahead."""
MOST_SNAKES = 3
"""Only the nearest snakes are weighed, as each one multiplies the work by up to eight."""


class RiskModel:
    """Expectimax on one chart: snakes step at random, and the player takes the safest way out."""

    def __init__(self, chart: Chart, snakes: tuple[Cell, ...]) -> None:
        self._chart = chart
        self._snakes = snakes
        self._known_odds: dict[tuple[Cell, Cell, int], float] = {}

    def at(self, cell: Cell) -> float:
        """Estimate the chance that a player who steps to `cell`, then only flees, is struck."""
        chart = self._chart
        near = [snake for snake in self._snakes if chart.gap(cell, snake) <= FORESIGHT + 1]
        if not near or cell == chart.treasure:
            return 0
        near.sort(key=lambda snake: chart.gap(cell, snake))
        # The snakes' first steps are taken together, which finds pincers. Later ones are not.
        ways_out = self._ways_out(cell)
        futures = Counter([(0.0,) * len(ways_out)])
        for snake in near[:MOST_SNAKES]:
            before, futures = futures, Counter()
            for step in self._snake_steps(snake):
                odds = [self._odds(to, step, FORESIGHT - 1) for to in ways_out]
                for odds_so_far, count in before.items():
                    futures[tuple(map(add, odds_so_far, odds))] += count
        return sum(min(1, *odds) * count for odds, count in futures.items()) / futures.total()

    def _odds(self, player: Cell, snake: Cell, turns: int) -> float:
        """The chance that one snake strikes a player who has just stepped, now or in `turns`."""
        gap = self._chart.gap(player, snake)
        if gap > turns + 1 or player == self._chart.treasure:
            return 0
        if gap <= 1:
            return 1
        key = (player, snake, turns)
        if key not in self._known_odds:
            ways_out, steps = self._ways_out(player), self._snake_steps(snake)
            total = sum(self._least_odds(ways_out, step, turns - 1) for step in steps)
            self._known_odds[key] = total / len(steps)
        return self._known_odds[key]

    def _least_odds(self, ways_out: list[Cell], snake: Cell, turns: int) -> float:
        least = 1.0
        for to in ways_out:
            if not (least := min(least, self._odds(to, snake, turns))):
                break
        return least

    def _ways_out(self, player: Cell) -> list[Cell]:
        around = (player + side for side in (0, *self._chart.sides))
        return [to for to in around if self._chart.walkable(to)]

    def _snake_steps(self, snake: Cell) -> list[Cell]:
        around = (snake + offset for offset in self._chart.neighbourhood if offset)
        return [to for to in around if self._chart.ground[to] not in CLOSED_TO_SNAKES] or [snake]
