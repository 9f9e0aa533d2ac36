"""The odds of being cornered by wanderers, which is the only way that a careful player loses.

A wanderer steps at random to one of the eight cells around it, and bites a player who is next to
it. A "way out" is a cell that the player could be on after the next move. An "outlook" holds the
chance of being bitten for each way out. The "gap" between two cells counts steps, diagonal ones
included.
"""

from collections import Counter
from functools import cache, lru_cache

from tui_games.maze.hints.knowledge import KnownMap
from tui_games.maze.level import Cell
from tui_games.maze.snakes import wandering_steps

FORESIGHT = 3
"""How many of a snake's steps to look ahead."""
MOST_SNAKES = 3
"""Only the nearest snakes are weighed, as each one multiplies the work by up to eight."""

_Outlook = tuple[float, ...]
"""For each of the player's ways out, the chance of a bite if they take it."""


class RiskModel:
    """Works out the chance of a bite, if snakes step at random and the player flees well."""

    def __init__(self, known_map: KnownMap) -> None:
        self._map = known_map
        # Each of these is a cached version of a `_find_` method. The caches go with this object.
        self._odds = cache(self._find_odds)
        self._ways_out = cache(self._find_ways_out)
        self._snake_steps = cache(self._find_snake_steps)

    def at(self, cell: Cell, snakes: tuple[Cell, ...]) -> float:
        """Estimate the chance that a player who steps to `cell`, then only flees, is bitten."""
        threats = self._nearest_threats(cell, snakes)
        if not threats or cell == self._map.treasure:
            return 0
        # Consider every combination of the snakes' first steps, since two may close in together.
        # `outlooks` counts how many of those combinations lead to each outlook.
        ways_out = self._ways_out(cell)
        all_safe = (0.0,) * len(ways_out)
        outlooks = Counter([all_safe])
        for snake in threats:
            outlooks = self._with_snake(outlooks, snake, ways_out)
        # In each outlook the player takes the safest way out. Average over all the combinations.
        bites = []
        for outlook, combinations in outlooks.items():
            safest_odds = min(1, *outlook)  # The odds of several snakes can add up to more than 1.
            bites.append(safest_odds * combinations)
        return sum(bites) / outlooks.total()

    def _nearest_threats(self, cell: Cell, snakes: tuple[Cell, ...]) -> list[Cell]:
        """Return the nearest few of the snakes that could soon bite on a cell."""

        def gap_to(snake: Cell) -> int:
            return self._map.gap(cell, snake)

        reach = FORESIGHT + 1  # After its steps, a snake can bite one cell further.
        in_reach = [snake for snake in snakes if gap_to(snake) <= reach]
        in_reach.sort(key=gap_to)
        return in_reach[:MOST_SNAKES]

    def _with_snake(
        self, outlooks: Counter[_Outlook], snake: Cell, ways_out: list[Cell]
    ) -> Counter[_Outlook]:
        """Return the outlooks that result from taking one more snake into account.

        For each step that the snake may take, its chance of biting on each way out is added to each
        old outlook. The counters say how many combinations of the snakes' steps lead to each
        outlook.
        """
        new_outlooks: Counter[_Outlook] = Counter()
        for snake_step in self._snake_steps(snake):
            # The snake has now taken one of the `FORESIGHT` steps that are looked ahead.
            added_odds = [self._odds(way_out, snake_step, FORESIGHT - 1) for way_out in ways_out]
            for outlook, combinations in outlooks.items():
                summed = [odds + added for odds, added in zip(outlook, added_odds, strict=True)]
                new_outlooks[tuple(summed)] += combinations
        return new_outlooks

    def _find_odds(self, player: Cell, snake: Cell, turns: int) -> float:
        """Return the chance that one snake bites the player within `turns` more turns.

        The player has just moved to the cell `player`. Each step of the snake is equally likely,
        and the player answers with the safest way out. `_odds` is this same method, cached.
        """
        gap = self._map.gap(player, snake)
        reach = turns + 1  # The snake steps once a turn, and can bite one cell further.
        if gap > reach or player == self._map.treasure:  # On the treasure, the player has won.
            return 0
        if gap <= 1:
            return 1
        snake_steps = self._snake_steps(snake)
        total = 0.0
        for snake_step in snake_steps:
            safest_odds = 1.0
            for way_out in self._ways_out(player):
                safest_odds = min(safest_odds, self._odds(way_out, snake_step, turns - 1))
                if safest_odds == 0:
                    break
            total += safest_odds
        return total / len(snake_steps)

    def _find_ways_out(self, player: Cell) -> list[Cell]:
        """Return the cells that the player could be on after one move, or a wait."""
        cells = [player + offset for offset in (0, *self._map.sides)]
        return [cell for cell in cells if self._map.walkable(cell)]

    def _find_snake_steps(self, snake: Cell) -> list[Cell]:
        """Return the cells that a wanderer could step to next."""
        return wandering_steps(self._map, snake)


@lru_cache(maxsize=1)
def risk_on(known_map: KnownMap) -> RiskModel:
    """Return a `RiskModel`, reusing the last one and its cached odds while the map is the same."""
    return RiskModel(known_map)
