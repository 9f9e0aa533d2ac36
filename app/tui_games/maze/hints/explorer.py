"""The explorer, which gives hints in the fog and is the maze's autoplay.

It is one A* search over `turn.step`, on the part of the map that has been seen, so the same
position always gets the same hint. Patrollers and hunters move by rule, so the search plays them.
Wanderers are a cost. Costs are in steps. Where the whole map is known and no snake wanders, it
asks the solver instead.

It stops when every step is deadly, when nothing is left to explore, or when its patience runs out.
That last is a guess: a win may remain.
"""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from tui_games.core import progress
from tui_games.core.moves import Move
from tui_games.maze.hints import Step
from tui_games.maze.hints.goals import HORIZON, Goal, goals
from tui_games.maze.hints.knowledge import Knowledge
from tui_games.maze.hints.puzzle import guide_to
from tui_games.maze.hints.risk import risk_on
from tui_games.maze.level import HUNTER, WALL, Cell
from tui_games.maze.position import Position
from tui_games.maze.rules import MazeRules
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
BITE_COST, NEAR_COST = 4, 3
"""The cost of a cell beside a wanderer, and the added cost of any cell within two of one."""
FRESH_TRAIL = 2
"""For how many turns a wanderer that has left the view is feared as if it were still there."""
WANDERER_MEMORY = 14
"""For how many turns routes still go round the place where it was."""
CELLS_PER_TURN, TURNS_PER_IMPATIENCE = 2, 10
"""It expects to see so many new cells a turn, and gets more impatient as it falls behind."""
PATIENCE = 300
"""Turns without a find before giving up, on top of one for each cell that has been seen."""
BARRED_PATIENCE = 40
"""Turns without a find before giving up, when patrollers and hunters bar every known way."""


def suggest(rules: MazeRules, state: Position) -> Step | None:
    """Return a good next step, judged only by what the player knows. None once it is over."""
    if state.over:
        return None
    level = rules.level
    is_puzzle = not level.has_wanderers and (level.known or not rules.fog)
    return (guide_to(level).step(state) if is_puzzle else None) or plan(Knowledge(rules, state))


def explore(rules: MazeRules) -> Iterator[Position]:
    """Yield each position, from the start until the run is over or the explorer gives up."""
    state: Position | None = rules.start()
    while state:
        yield state
        hint = suggest(rules, state)
        state = rules.play(state, hint.move) if hint and not hint.hopeless else None


def plan(known: Knowledge) -> Step:
    """Return the first move of the cheapest way to the first goal that has one."""
    search = _Search(known)
    if not search.openings:
        return Step(Move.WAIT, "there is no way out", hopeless=True)
    barred = None
    for goal in goals(known):
        steps_left = search.steps_after_openings(goal)
        if not steps_left:
            continue
        if move := search.first_move(goal, max(0, min(steps_left.values()) - HORIZON)):
            if known.idle > PATIENCE + known.cells_seen:
                return Step(move, "no way was found", hopeless=True)
            if move is Move.WAIT:
                return Step(move, "let the snake pass")
            steps_now = goal.estimate(search.start)
            is_nearer = steps_now is None or steps_left[move] < steps_now
            is_alone = not (search.start.snakes or known.wanderers(WANDERER_MEMORY))
            return Step(move, goal.reason if is_nearer or is_alone else "away from the snake")
        barred = barred or steps_left
    if not (barred and search.start.snakes):
        return Step(Move.WAIT, "nothing left to find", hopeless=True)
    # A closer look may show a way past the snake, so go as near as is safe.
    move = min(barred, key=lambda move: search.openings[move].risk + barred[move])
    return Step(move, "no way past the snake", hopeless=known.idle > BARRED_PATIENCE)


class _Opening(NamedTuple):
    """A first move at which no snake bites."""

    after: Situation
    risk: float
    """The cost of the chance of being cornered afterwards."""


class _Search:
    """One turn's searches, which share what they work out."""

    def __init__(self, known: Knowledge) -> None:
        self._map, self._tolls = known.map, _tolls(known)
        self._step_cost = cache(self._cost_of_stepping_on)
        self._moves_from = cache(self._safe_moves)
        self._survives = cache(self._can_survive)
        self.start = known.situation()
        risk, feared = risk_on(known.map), known.wanderers(FRESH_TRAIL)
        deadly = known.map.around(known.wanderers()) - {known.map.treasure}
        death_cost = DEATH_COST / (1 + _impatience(known))
        self.openings: dict[Move, _Opening] = {}
        for move, after in self._moves_from(self.start).items():
            if after.player not in deadly:
                odds = risk.at(after.player, feared) if self._survives(after) else 1
                self.openings[move] = _Opening(after, death_cost * odds)

    def steps_after_openings(self, goal: Goal) -> dict[Move, int]:
        """Return the estimate after each opening from which the goal is in reach."""
        estimates = {move: goal.estimate(after) for move, (after, _) in self.openings.items()}
        return {move: steps for move, steps in estimates.items() if steps is not None}

    def first_move(self, goal: Goal, near_enough: int) -> Move | None:
        """Search until the goal is reached, or fewer than `near_enough` steps are left."""
        # The total, the steps left (-1 for a finished plan), a tie-break, and the plan so far.
        queue: list[tuple[float, int, int, float, Move, Situation]] = []
        order, visited = count(), set[object]()

        def push(cost: float, first: Move, now: Situation) -> None:
            if (left := goal.estimate(now)) is None:
                return
            cost += self._step_cost(now.player)
            heappush(queue, (cost + left, left, next(order), cost, first, now))
            if (rest := left if left < near_enough else goal.finish(now)) is not None:
                rest += CHASE_COST if self._is_chased(now) else 0
                heappush(queue, (cost + rest, -1, next(order), cost, first, now))

        for move, (after, risk) in self.openings.items():
            push(risk, move, after)
        while queue and len(visited) < MAX_STATES:
            _, left, _, cost, first, now = heappop(queue)
            if left < 0:
                if self._survives(now):
                    return first
            elif (state := self._essentials(now)) not in visited:
                visited.add(state)
                progress.report(0)
                for after in self._moves_from(now).values():
                    push(cost, first, after)
        return None

    def _cost_of_stepping_on(self, cell: Cell) -> float:
        walls = sum(self._map.cells[cell + side] == WALL for side in self._map.sides)
        return 1 + self._tolls[cell] + WALL_COST * walls

    def _safe_moves(self, now: Situation) -> dict[Move, Situation]:
        """Return the moves over seen ground that no patroller or hunter punishes at once."""
        moves = {}
        for move, offset in self._map.steps.items():
            after = self._map.passable(now.player + offset) and step(self._map, now, offset)
            if after and after.biter is None:
                moves[move] = after
        return moves

    def _can_survive(self, now: Situation, turns: int = SURVIVAL_TURNS) -> bool:
        if not (turns and now.snakes) or now.player == self._map.treasure:
            return True
        return any(self._survives(after, turns - 1) for after in self._moves_from(now).values())

    def _is_chased(self, now: Situation) -> bool:
        return now.player != self._map.treasure and any(
            piece == HUNTER and hunt(self._map, snake, now.player, now.crates) != snake
            for snake, piece in zip(now.snakes, now.pieces, strict=True)
        )

    def _essentials(self, now: Situation) -> tuple[object, ...]:
        """Return what tells a state from others, so that the search need not try them all."""
        snakes = (
            (snake, piece)
            for snake, piece in zip(now.snakes, now.pieces, strict=True)
            if self._map.gap(snake, now.player) <= SNAKE_RANGE
        )
        return now.player, now.crates, *snakes


def _impatience(known: Knowledge) -> int:
    """Return a number that grows while turns pass and little new is seen.

    An impatient explorer goes further round a wanderer, remembers it for longer, and takes a
    bigger chance where there is no way round. So it never paces up and down for long.
    """
    return max(0, known.turn - known.cells_seen // CELLS_PER_TURN) // TURNS_PER_IMPATIENCE


def _tolls(known: Knowledge) -> Counter[Cell]:
    """Return the extra cost of the cells near where wanderers were lately."""
    impatience = _impatience(known) + known.idle // TURNS_PER_IMPATIENCE
    tolls = Counter[Cell]()
    for wanderer in known.wanderers(WANDERER_MEMORY + impatience):
        bitten = known.map.around([wanderer])
        tolls.update(dict.fromkeys(bitten, BITE_COST + impatience))
        tolls.update(dict.fromkeys(known.map.around(bitten), NEAR_COST))
    return tolls
