"""The cheapest way to something worth reaching, over the known part of a map. Costs are steps."""

from collections.abc import Callable, Iterator, Mapping
from enum import Enum
from functools import lru_cache
from heapq import heappop, heappush
from typing import NamedTuple

from tui_games.maze.explorer.knowledge import UNSEEN, Chart, Knowledge
from tui_games.maze.level import LANTERN, WALL, Cell

LANTERN_WORTH = 24
"""How far out of its way the explorer goes for a first lantern."""
AMBUSH_COST = 3
"""The cost, while exploring, of a cell where one unseen snake could pin the player to a wall."""
LOYALTY = 40
"""How much snakes must add to the known way to the treasure before another is looked for."""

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
    spread = _spread(known.chart, start, lambda cell: tolls.get(cell, 0), steps_left)
    direct = next(
        Route(cost, first, Goal.TREASURE)
        for cost, cell, first in spread
        if cell == known.chart.treasure
    )
    too_dear = steps_left[known.player] + LOYALTY
    if known.fog and direct.cost > too_dear:
        other = _explore(known, start, tolls)
        if other and too_dear + other.cost < direct.cost:
            return other._replace(cost=too_dear + other.cost)
    return direct


def _explore(known: Knowledge, start: Cell, tolls: Tolls) -> Route | None:
    chart = known.chart
    ground, stride = chart.ground, chart.stride

    def toll(cell: Cell) -> int:
        # A snake that appears alongside can only be fled straight away from.
        pinned_sideways = (ground[cell - 1] == WALL) != (ground[cell + 1] == WALL)
        pinned_lengthways = (ground[cell - stride] == WALL) != (ground[cell + stride] == WALL)
        return tolls.get(cell, 0) + AMBUSH_COST * (pinned_sideways + pinned_lengthways)

    best: Route | None = None
    bonus = LANTERN_WORTH if known.wants_lantern else 0
    for cost, cell, first in _spread(chart, start, toll, {}):
        if best and cost - bonus >= best.cost:
            break
        if ground[cell] == UNSEEN:
            # Unseen ground with much known around it is a nook, and is left till last.
            known_nearby = sum(
                ground[cell + 2 * offset] != UNSEEN for offset in chart.neighbourhood
            )
            route = Route(cost + known_nearby, first, Goal.UNEXPLORED)
        elif ground[cell] == LANTERN and bonus:
            route = Route(cost - bonus, first, Goal.LANTERN)
        else:
            continue
        if not best or route.cost < best.cost:
            best = route
    return best


def _spread(
    chart: Chart, start: Cell, toll: Callable[[Cell], int], steps_left: Mapping[Cell, int]
) -> Iterator[tuple[int, Cell, Cell]]:
    """A*: yield each cell's cost, the cell, and the first step toward it, best prospects first."""
    # Of equal prospects the one with fewer steps left goes first, so a clear run is not searched.
    queue = [(0, 0, 0, start, start)]
    settled = set()
    while queue:
        _, _, cost, cell, first = heappop(queue)
        if cell in settled:
            continue
        settled.add(cell)
        yield cost, cell, first
        if chart.ground[cell] == UNSEEN:
            continue
        for side in chart.sides:
            to = cell + side
            if to not in settled and chart.ground[to] != WALL:
                spent, left = cost + 1 + toll(to), steps_left.get(to, 0)
                heappush(queue, (spent + left, left, spent, to, to if cell == start else first))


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
