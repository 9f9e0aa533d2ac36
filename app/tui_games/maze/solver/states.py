"""The search for levels with hunters: A* over whole states.

Where a hunter is depends on every step that the player has taken, so it is part of the state. The
estimate is the walk to the treasure without snakes. That is never too long, so par is exact.
"""

from collections import defaultdict
from itertools import pairwise

from tui_games.core import progress
from tui_games.maze.level import HUNTER, KEY, Cell, Level
from tui_games.maze.position import Position
from tui_games.maze.routes import NO_ROUTE, steps_left
from tui_games.maze.snakes import hunt, move_snakes, period, strike_zone
from tui_games.maze.solver.effort import GAVE_UP, UNWINNABLE, Effort, Search

STATE_EFFORT = 24
"""A state counts as this many cells examined, which allows half a million of them."""
MEASURING_SHARE = 0.1
"""The part of the progress bar that is for measuring the walk."""

# The player, whether they have a key, the hunters, and the phase of the other snakes.
_State = tuple[Cell, bool, tuple[Cell, ...], int]


class _Timetable:
    """Where the snakes that ignore the player strike, worked out as far ahead as is asked."""

    def __init__(self, level: Level, seed: int, start: Position, effort: Effort) -> None:
        self._level, self._seed, self._turn, self._effort = level, seed, start.turn, effort
        numbers = [number for number, piece in enumerate(start.pieces) if piece != HUNTER]
        self._snakes = tuple(start.snakes[number] for number in numbers)
        self._pieces = bytes(start.pieces[number] for number in numbers)
        self._zones: list[set[Cell]] = []

    def danger(self, phase: int) -> set[Cell]:
        """Return the cells that are fatal to step on, `phase` turns after the start."""
        while len(self._zones) <= phase:
            self._zones.append(strike_zone(self._level, self._snakes))
            self._effort.spend(STATE_EFFORT * len(self._snakes))
            self._turn += 1
            self._snakes, self._pieces = move_snakes(
                self._level, self._snakes, self._pieces, self._seed, self._turn, player=None
            )
        return self._zones[phase]


def search_states(level: Level, seed: int, start: Position, effort: Effort) -> Search:
    with progress.stage(0, MEASURING_SHARE):
        steps_left(level)
    with progress.stage(MEASURING_SHARE, 1):
        return _a_star(level, seed, start, effort)


def _a_star(level: Level, seed: int, start: Position, effort: Effort) -> Search:
    cells, stride, cycle = level.cells, level.stride, period(level)
    steps, around = tuple(level.steps.values()), frozenset(level.neighbourhood)
    estimates, timetable = steps_left(level), _Timetable(level, seed, start, effort)
    snakes = zip(start.snakes, start.pieces, strict=True)
    hunters = tuple(snake for snake, piece in snakes if piece == HUNTER)
    first: _State = (start.player, start.key, hunters, 0)
    turns_to, parents = {first: 0}, dict[_State, _State]()
    # Every move costs one, so lists by total length serve as the priority queue. Taking the newest
    # of a list first follows one promising line to its end.
    queues = defaultdict(list, {estimates[start.key][start.player]: [first]})
    while queues:
        length = min(queues)
        queue = queues[length]
        while queue:
            player, key, hunters, phase = state = queue.pop()
            turns = turns_to[state] + 1
            if turns - 1 + estimates[key][player] < length:
                continue  # It was reached sooner after it was queued.
            if effort.exhausted:
                return GAVE_UP
            danger, estimate, known_states = timetable.danger(phase), estimates[key], len(turns_to)
            phase = (phase + 1) % cycle if cycle else phase + 1
            for step in steps:
                to = player + step
                if to == level.treasure:
                    return Search(_moves(level, parents, state), gave_up=False)
                if estimate[to] == NO_ROUTE or to in danger:
                    continue
                moved = []
                for hunter in hunters:
                    if hunter - to in around:
                        break
                    moved.append(hunt(cells, stride, hunter, to))
                else:
                    after = (to, key or cells[to] == KEY, tuple(moved), phase)
                    if turns < turns_to.get(after, turns + 1):
                        turns_to[after], parents[after] = turns, state
                        queues[turns + estimate[to]].append(after)
            effort.spend(STATE_EFFORT * (len(turns_to) - known_states))
        del queues[length]
    return UNWINNABLE


def _moves(level: Level, parents: dict[_State, _State], last: _State) -> str:
    move_by_step = {step: move for move, step in level.steps.items()}
    backward = [level.treasure, last[0]]
    while last in parents:
        last = parents[last]
        backward.append(last[0])
    return "".join(move_by_step[to - cell] for cell, to in pairwise(reversed(backward)))
