"""The cheapest way to something worth reaching, over the known part of a map."""

from collections.abc import Iterator, Mapping
from enum import Enum
from functools import lru_cache
from heapq import heappop, heappush
from typing import NamedTuple

from tui_games.games.maze.knowledge import UNSEEN, Chart, Knowledge
from tui_games.games.maze.level import LANTERN, WALL, Cell

LANTERN_WORTH = 14
"""How many steps out of its way the explorer goes for a first lantern."""
NOOK_COST = 1
"""Steps added to unseen ground for each known cell near it, so that nooks are left till last."""
LOYALTY = 20
"""How many steps' delay from snakes it takes before a new way to the treasure is looked for."""

Tolls = Mapping[Cell, int]
"""What it costs to step on a cell, beyond the step itself."""


class Goal(Enum):
    TREASURE = "toward the treasure"
    LANTERN = "toward the lantern"
    UNEXPLORED = "to unexplored ground"


class Route(NamedTuple):
    cost: int
    first: Cell
    goal: Goal


def best_route(known: Knowledge, start: Cell, tolls: Tolls) -> Route | None:
    """Return None if everything within reach has been seen and the treasure is not there."""
    steps_left = _steps_to_treasure(known.chart)
    if start not in steps_left:
        return _explore(known, start, tolls)
    direct = next(
        Route(cost, first, Goal.TREASURE)
        for cost, cell, first in _spread(known.chart, start, tolls, steps_left)
        if cell == known.chart.treasure
    )
    delay = direct.cost - steps_left[start]
    if delay > LOYALTY and known.fog and (other := _explore(known, start, tolls)):
        cost = steps_left[known.player] + LOYALTY + other.cost
        return min(direct, other._replace(cost=cost), key=lambda route: route.cost)
    return direct


def _explore(known: Knowledge, start: Cell, tolls: Tolls) -> Route | None:
    chart, best = known.chart, None
    bonus = LANTERN_WORTH if known.wants_lantern else 0
    for cost, cell, first in _spread(chart, start, tolls, {}):
        if best and cost - bonus >= best.cost:
            break
        if chart.ground[cell] == UNSEEN:
            near = sum(chart.ground[cell + 2 * offset] != UNSEEN for offset in chart.block)
            route = Route(cost + NOOK_COST * near, first, Goal.UNEXPLORED)
        elif chart.ground[cell] == LANTERN and bonus:
            route = Route(cost - bonus, first, Goal.LANTERN)
        else:
            continue
        if not best or route.cost < best.cost:
            best = route
    return best


def _spread(
    chart: Chart, start: Cell, tolls: Tolls, steps_left: Mapping[Cell, int]
) -> Iterator[tuple[int, Cell, Cell]]:
    """A*: yield each cell's cost, the cell, and the first step toward it, best prospects first."""
    queue = [(0, 0, start, start)]
    reached = {start}
    while queue:
        # Costs are queued negated: of equal prospects, the one further along goes first.
        _, negated_cost, cell, first = heappop(queue)
        yield -negated_cost, cell, first
        if chart.ground[cell] == UNSEEN:
            continue
        for side in chart.sides:
            to = cell + side
            if to not in reached and chart.ground[to] != WALL:
                reached.add(to)
                cost = 1 + tolls.get(to, 0) - negated_cost
                prospect = cost + steps_left.get(to, 0)
                heappush(queue, (prospect, -cost, to, to if cell == start else first))


@lru_cache(maxsize=1)
def _steps_to_treasure(chart: Chart) -> Mapping[Cell, int]:
    """Cached because, with the fog off, the chart is the whole map and the same at every step."""
    if chart.treasure is None:
        return {}
    steps = {chart.treasure: 0}
    queue = [chart.treasure]
    for cell in queue:
        for side in chart.sides:
            if cell + side not in steps and chart.walkable(cell + side):
                steps[cell + side] = steps[cell] + 1
                queue.append(cell + side)
    return steps
