"""The cheapest way to something worth reaching, over the known part of a map. Costs are steps."""

import itertools
from collections.abc import Callable, Hashable, Iterator, Mapping
from enum import Enum
from heapq import heappop, heappush
from typing import NamedTuple

from tui_games.core import progress
from tui_games.maze.hints.distances import StepsTo, steps_to
from tui_games.maze.hints.forecast import Forecast, Moment
from tui_games.maze.hints.knowledge import UNSEEN, Knowledge, opened_up
from tui_games.maze.level import LANTERN, WALL, Cell

LANTERN_WORTH = 24
"""How far out of its way the explorer goes for a first lantern."""
GLINTING_LANTERN_WORTH = 12
"""The same where the treasure glints, and so sight is worth less."""
LANTERN_PATIENCE = 8
"""Turns without a find, after which a glinting lantern is given up."""
AMBUSH_COST = 3
"""The cost, while exploring, of a cell where one unseen snake could pin the player to a wall."""
CHASE_COST = 25
"""The cost of entering unseen ground, which may be a dead end, with a hunter behind."""
TRAP_COST = 60
"""The cost of a goal from which no known way leads away from the snakes."""
DETOUR_MARGIN = 40
"""How much snakes must add to the known way to a goal before another is looked for."""
FAR_ENOUGH = 60
"""A route this many steps nearer to its goal is taken to get there, so a move's cost is bounded."""
MAX_REVISITS = 5_000
"""How often a search may come back to a cell with the snakes placed otherwise."""
CELLS_PER_REPORT = 2_048

Penalties = Mapping[Cell, int]
"""What it costs to step on a cell, beyond the step itself."""


class Destination(Enum):
    TREASURE = "toward the treasure"
    KEY = "toward the key"
    LANTERN = "toward the lantern"
    PLATE = "toward the plate"
    UNEXPLORED = "to unexplored ground"


class Route(NamedTuple):
    cost: int
    first: Cell
    goal: Destination


# The cost, the cell, the snakes by then, the cell before, and the first step of the way.
_Reached = tuple[int, Cell, Moment, Cell, Cell]


class Wayfinder:
    """Finds routes for one turn, round the penalties and between the snakes that are forecast."""

    def __init__(self, known: Knowledge, forecast: Forecast, penalties: Penalties) -> None:
        self._known, self._map, self._forecast, self.penalties = (
            known,
            known.map,
            forecast,
            penalties,
        )

    def best_route(self, start: Cell, moment: Moment) -> Route | None:
        """Return None if nothing is left within reach: no treasure, no key, no unseen ground."""
        known, known_map = self._known, self._map
        if known.glint and (route := self._steer(start, moment)):
            return route
        treasures = () if known_map.treasure is None else (known_map.treasure,)
        for goal, targets in ((Destination.TREASURE, treasures), (Destination.KEY, known_map.keys)):
            steps_left = steps_to(known_map, targets)
            if not steps_left.reaches(known.player):
                continue
            if direct := self._direct(start, moment, steps_left, goal):
                too_dear = steps_left.from_cell(known.player) + DETOUR_MARGIN
                if known.exploring and direct.cost > too_dear:
                    other = self._explore(start, moment)
                    if other and too_dear + other.cost < direct.cost:
                        return other._replace(cost=too_dear + other.cost)
                return direct
        if not known.exploring:
            return None
        # Only if there is nothing else to do is it worth working out how to lead a hunter aside.
        everyone = tuple(range(len(moment.hunters)))
        route = self._explore(start, moment)
        return self._explore(start, moment, everyone) if everyone and not route else route

    def _steer(self, start: Cell, now: Moment) -> Route | None:
        """Make for a glint by the way that is shortest if no unseen cell is a wall."""
        goal, steps_left = self._next_glint()
        if not steps_left.reaches(self._known.player):
            return None
        best: Route | None = None
        for cost, cell, moment, previous, first in self._spread(
            start,
            now,
            lambda cell: self.penalties.get(cell, 0),
            self._forecast.hunters_near(steps_left.targets),
            steps_left,
        ):
            left, is_unseen = steps_left.from_cell(cell), self._map.cells[cell] == UNSEEN
            if best and cost + left >= best.cost:
                break
            if is_unseen or not left:
                is_trap = not self._forecast.can_escape(previous if is_unseen else cell, moment)
                route = Route(cost + left + (TRAP_COST if is_trap else 0), first, goal)
                best = route if best is None or route.cost < best.cost else best
        return best

    def _next_glint(self) -> tuple[Destination, StepsTo]:
        known, hoped_for = self._known, opened_up(self._map)
        assert hoped_for.treasure
        if hoped_for.keys:
            goal, targets = Destination.KEY, hoped_for.keys
        elif plates := tuple(filter(self._is_in_the_dark, hoped_for.plates)):
            goal, targets = Destination.PLATE, plates
        else:
            goal, targets = Destination.TREASURE, (hoped_for.treasure,)
        onward = steps_to(hoped_for, targets)
        for lantern in (
            hoped_for.lanterns if known.wants_lantern and known.idle < LANTERN_PATIENCE else ()
        ):
            there = steps_to(hoped_for, (lantern,))
            if there.reaches(known.player) and onward.reaches(known.player):
                by_lantern = there.from_cell(known.player) + onward.from_cell(lantern)
                if by_lantern - onward.from_cell(known.player) <= GLINTING_LANTERN_WORTH:
                    return Destination.LANTERN, there
        return goal, onward

    def _is_in_the_dark(self, cell: Cell) -> bool:
        return any(self._map.cells[cell + side] == UNSEEN for side in self._map.sides)

    def _direct(
        self, start: Cell, now: Moment, steps_left: StepsTo, goal: Destination
    ) -> Route | None:
        penalties, trapped = self.penalties, None
        near_enough = max(0, steps_left.from_cell(self._known.player) - FAR_ENOUGH)

        guards = self._forecast.hunters_near(steps_left.targets)
        for cost, cell, moment, _, first in self._spread(
            start, now, lambda cell: penalties.get(cell, 0), guards, steps_left, into_fog=False
        ):
            left = steps_left.from_cell(cell)
            if trapped and cost + left >= trapped.cost:
                break
            if left <= near_enough:
                if self._forecast.can_escape(cell, moment):
                    return Route(cost + left, first, goal)
                trapped = trapped or Route(cost + left + TRAP_COST, first, goal)
        return trapped

    def _explore(self, start: Cell, now: Moment, guards: tuple[int, ...] = ()) -> Route | None:
        known_map, penalties = self._map, self.penalties
        ground, stride = known_map.cells, known_map.stride

        def penalty(cell: Cell) -> int:
            # A snake that appears alongside can only be fled straight away from.
            pinned_sideways = (ground[cell - 1] == WALL) != (ground[cell + 1] == WALL)
            pinned_lengthways = (ground[cell - stride] == WALL) != (ground[cell + stride] == WALL)
            return penalties.get(cell, 0) + AMBUSH_COST * (pinned_sideways + pinned_lengthways)

        best: Route | None = None
        bonus = LANTERN_WORTH if self._known.wants_lantern else 0
        for cost, cell, moment, previous, first in self._spread(start, now, penalty, guards):
            if best and cost - bonus >= best.cost:
                break
            if ground[cell] == UNSEEN:
                # Unseen ground with much known around it is a nook, and is left till last.
                known_nearby = sum(
                    ground[cell + 2 * offset] != UNSEEN for offset in known_map.neighbourhood
                )
                route, stands_on = (
                    Route(cost + known_nearby, first, Destination.UNEXPLORED),
                    previous,
                )
            elif ground[cell] == LANTERN and bonus:
                route, stands_on = Route(cost - bonus, first, Destination.LANTERN), cell
            else:
                continue
            if best and route.cost >= best.cost:
                continue
            if not self._forecast.can_escape(stands_on, moment):
                route = route._replace(cost=route.cost + TRAP_COST)
            elif self._forecast.is_chased(stands_on, moment):
                route = route._replace(cost=route.cost + CHASE_COST)
            if not best or route.cost < best.cost:
                best = route
        return best

    def _spread(
        self,
        start: Cell,
        now: Moment,
        penalty: Callable[[Cell], int],
        guards: tuple[int, ...],
        goal: StepsTo | None = None,
        into_fog: bool = True,
    ) -> Iterator[_Reached]:
        """A*: yield what can be reached alive, best prospects first.

        It keeps to known ground, but with `into_fog` it also yields the unseen cells beside that.
        """
        ground, forecast = self._map.cells, self._forecast
        barriers = self._map.barriers if into_fog else (*self._map.barriers, UNSEEN)
        is_calm = forecast.is_calm
        steps = self._map.sides if is_calm else (*self._map.sides, 0)
        # Of equal prospects, the one with fewer steps left goes first: a clear run needs no search.
        queue: list[tuple[int, int, _Reached]] = [(0, 0, (0, start, now, start, start))]
        costs: dict[Hashable, int] = {}
        penalties: dict[Cell, int] = {}
        for count in itertools.count():
            if not queue:
                return
            if count % CELLS_PER_REPORT == 0:
                progress.report(0)
            yield (reached := heappop(queue)[-1])
            cost, cell, moment, _, first = reached
            if ground[cell] == UNSEEN:
                continue
            for step in steps:
                to = cell + step
                if ground[to] in barriers:
                    continue
                if to not in penalties:
                    penalties[to] = penalty(to)
                elif len(costs) - len(penalties) > MAX_REVISITS:
                    continue
                # Unseen ground is only looked at, from the cell before it.
                after = moment if is_calm or ground[to] == UNSEEN else forecast.after(moment, to)
                if after is None:
                    continue
                state = to if is_calm else forecast.essentials(to, after, guards)
                spent = cost + 1 + penalties[to]
                if spent < costs.get(state, spent + 1):
                    costs[state], left = spent, goal.from_cell(to) if goal else 0
                    onward = (spent, to, after, cell, first if count else to)
                    heappush(queue, (spent + left, left, onward))
