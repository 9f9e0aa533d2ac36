"""The explorer's A* search for the cheapest way to a goal. Costs are in steps.

Patrollers and hunters move by rule, so the search plays them with `turn.step`. Wanderers move by
chance, so the cells near them just cost more.

A "plan" is a series of moves that the search is trying, of which only the first move is kept. A
"toll" is the extra cost of a cell near a wanderer. "Impatience" grows while the explorer sees
little that is new, and makes it accept more risk.
"""

from collections import Counter
from functools import cache
from heapq import heappop, heappush

from tui_games.core import progress
from tui_games.core.moves import Move
from tui_games.maze.hints.goals import Goal
from tui_games.maze.hints.knowledge import Knowledge
from tui_games.maze.hints.risk import risk_on
from tui_games.maze.level import HUNTER, WALL, Cell
from tui_games.maze.snakes import hunt
from tui_games.maze.turn import Situation, step

MAX_STATES = 5_000
"""A search gives up on its goal after trying this many states."""
SNAKE_RANGE = 4
"""Two states count as one if they differ only in snakes further off than this."""
SURVIVAL_TURNS = 8
"""A player who can stay alive for this long has got away."""
DEATH_COST = 2_000
"""How many steps the explorer would walk to avoid a certain loss."""
WALL_COST = 0.1
"""The cost of each wall beside a cell, so that it prefers ways with room to dodge."""
CHASE_COST = 25
"""The cost of ending a plan with a hunter still following, as the fog may hide a dead end."""
BITE_COST = 4
"""The cost of a cell beside a wanderer."""
NEAR_COST = 3
"""The added cost of any cell within two of a wanderer."""
FRESH_TRAIL = 2
"""For this many turns after a wanderer leaves the view, it is treated as still being there."""
WANDERER_MEMORY = 14
"""For this many turns after a wanderer leaves the view, the cells near it still have a toll."""
CELLS_PER_TURN = 2
"""The explorer expects to see so many new cells a turn."""
TURNS_PER_IMPATIENCE = 10
"""Impatience grows by one for every so many turns that the explorer is behind that pace."""
FINISHED = -1
"""Stands for "steps left" in a complete plan. It sorts ahead of other plans with that total."""

_Plan = tuple[float, int, int, float, Move, Situation]
"""A way that is being tried: (total, steps left, order, cost, first move, situation reached).

The total is the cost so far and the estimate for the rest. The order counts the plans queued
before it, and breaks any tie. It is a plain tuple, for speed.
"""


class WaySearch:
    """The searches of one turn, one for each goal tried. They share their caches."""

    def __init__(self, known: Knowledge) -> None:
        self._map = known.map
        self._tolls = _tolls(known)
        # Each of these is a cached version of a `_find_` method. The caches go with this object.
        self._step_cost = cache(self._find_step_cost)
        self._safe_moves = cache(self._find_safe_moves)
        self._can_survive = cache(self._find_if_can_survive)
        self._queue: list[_Plan] = []
        self._plans_queued = 0
        self.start = known.situation()
        self.risk_of = self._weigh_first_moves(known)
        """Maps each first move that is not bitten at once to the cost of its later danger."""

    def steps_after_each_move(self, goal: Goal) -> dict[Move, int]:
        """Map each safe first move to the steps that would then be left to the goal.

        A move after which the goal is out of reach is left out.
        """
        situation_after = self._safe_moves(self.start)
        steps_after = {}
        for move in self.risk_of:
            steps = goal.steps_left(situation_after[move])
            if steps is not None:
                steps_after[move] = steps
        return steps_after

    def first_move(self, goal: Goal, near_enough: int) -> Move | None:
        """Return the first move of the cheapest way to a goal, or None if none is found.

        A way may stop short, once fewer than `near_enough` steps are left.
        """
        self._queue = []
        situation_after = self._safe_moves(self.start)
        for move, risk in self.risk_of.items():
            after = situation_after[move]
            self._queue_plan(goal, near_enough, cost_before=risk, first_move=move, to=after)
        visited: set[tuple[object, ...]] = set()
        while self._queue and len(visited) < MAX_STATES:
            _total, steps_left, _order, cost, first_move, situation = heappop(self._queue)
            if steps_left == FINISHED:
                # This is the cheapest complete plan. Take it, unless it ends in a trap.
                if self._can_survive(situation):
                    return first_move
                continue
            visit_key = self._visit_key(situation)
            if visit_key in visited:
                continue
            visited.add(visit_key)
            progress.report(0)  # This lets the search be cancelled.
            for after in self._safe_moves(situation).values():
                self._queue_plan(goal, near_enough, cost, first_move, after)
        return None

    def _queue_plan(
        self, goal: Goal, near_enough: int, cost_before: float, first_move: Move, to: Situation
    ) -> None:
        """Queue a plan whose latest step leads to the situation `to`.

        `cost_before` is the plan's cost without that step. If the plan may end there, queue a
        second copy, marked `FINISHED`. A plan may end where the goal allows, or when fewer than
        `near_enough` steps are left.
        """
        steps_left = goal.steps_left(to)
        if steps_left is None:
            return
        cost = cost_before + self._step_cost(to.player)
        order = self._plans_queued
        self._plans_queued += 1
        heappush(self._queue, (cost + steps_left, steps_left, order, cost, first_move, to))
        may_stop_short = steps_left < near_enough
        final_cost = steps_left if may_stop_short else goal.cost_to_finish(to)
        if final_cost is None:
            return  # The plan may not end here.
        if self._is_chased(to):
            final_cost += CHASE_COST
        heappush(self._queue, (cost + final_cost, FINISHED, order, cost, first_move, to))

    def _weigh_first_moves(self, known: Knowledge) -> dict[Move, float]:
        """Map each first move to a cost for its chance of leading to a bite later.

        Moves that would be bitten at once are left out.
        """
        risk_model = risk_on(known.map)
        feared_wanderers = known.wanderers(FRESH_TRAIL)
        # A wanderer in view bites on any cell next to it, unless the player wins on that cell.
        deadly_cells = known.map.around(known.wanderers()) - {known.map.treasure}
        death_cost = DEATH_COST / (1 + _impatience(known))
        risk_of = {}
        for move, after in self._safe_moves(self.start).items():
            if after.player in deadly_cells:
                continue
            if self._can_survive(after):
                risk_of[move] = death_cost * risk_model.at(after.player, feared_wanderers)
            else:
                risk_of[move] = death_cost  # A patroller or a hunter is sure to bite soon.
        return risk_of

    def _find_step_cost(self, cell: Cell) -> float:
        """Return the cost of stepping on to a cell: one, and more near wanderers and walls."""
        neighbours = [self._map.cells[cell + side] for side in self._map.sides]
        return 1 + self._tolls[cell] + WALL_COST * neighbours.count(WALL)

    def _find_safe_moves(self, situation: Situation) -> dict[Move, Situation]:
        """Map each safe move to the situation after it.

        A move is safe if it is a legal move on to seen ground, and no patroller or hunter bites on
        that turn.
        """
        moves = {}
        for move, offset in self._map.steps.items():
            if not self._map.passable(situation.player + offset):
                continue
            after = step(self._map, situation, offset)
            if after is not None and after.biter is None:
                moves[move] = after
        return moves

    def _find_if_can_survive(self, situation: Situation, turns: int = SURVIVAL_TURNS) -> bool:
        """True if the player can win, or can dodge the patrollers and hunters for so many turns."""
        if turns == 0 or not situation.snakes or situation.player == self._map.treasure:
            return True
        next_situations = self._safe_moves(situation).values()
        return any(self._can_survive(after, turns - 1) for after in next_situations)

    def _is_chased(self, situation: Situation) -> bool:
        """True if the player has not won, and a hunter is about to step toward them."""
        if situation.player == self._map.treasure:
            return False
        for snake, piece in zip(situation.snakes, situation.pieces, strict=True):
            if piece != HUNTER:
                continue
            next_cell = hunt(self._map, snake, situation.player, situation.crates)
            if next_cell != snake:
                return True
        return False

    def _visit_key(self, situation: Situation) -> tuple[object, ...]:
        """Return a key that is the same for situations that differ only in far-off snakes."""
        near_snakes = []
        for snake, piece in zip(situation.snakes, situation.pieces, strict=True):
            if self._map.gap(snake, situation.player) <= SNAKE_RANGE:
                near_snakes.append((snake, piece))
        return situation.player, situation.crates, tuple(near_snakes)


def _impatience(known: Knowledge) -> int:
    """Return a number that grows while turns pass and little new is seen.

    An impatient explorer goes further round a wanderer, remembers it for longer, and takes a
    bigger chance where there is no way round. So it never paces up and down for long.
    """
    expected_turns = known.cells_seen // CELLS_PER_TURN
    turns_behind = max(0, known.turn - expected_turns)
    return turns_behind // TURNS_PER_IMPATIENCE


def _tolls(known: Knowledge) -> Counter[Cell]:
    """Return the extra cost of the cells near where wanderers were lately."""
    # `known.idle` counts the turns since new ground was seen or something was picked up.
    impatience = _impatience(known) + known.idle // TURNS_PER_IMPATIENCE
    tolls: Counter[Cell] = Counter()
    for wanderer in known.wanderers(WANDERER_MEMORY + impatience):
        within_bite = known.map.around([wanderer])
        for cell in within_bite:
            tolls[cell] += BITE_COST + impatience
        for cell in known.map.around(within_bite):
            tolls[cell] += NEAR_COST
    return tolls
