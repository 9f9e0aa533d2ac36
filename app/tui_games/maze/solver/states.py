"""The search for levels with hunters, crates or plates: A* over whole situations.

Where a hunter or a crate is depends on every step that the player has taken. The estimate is the
walk to the treasure past walls and doors alone. That is never too long, so par is exact.
"""

from collections import defaultdict
from itertools import pairwise

from tui_games.core import progress
from tui_games.maze.level import HUNTER, MAX_HUNTERS, Cell, Level
from tui_games.maze.routes import NO_ROUTE, steps_left
from tui_games.maze.snakes import move_snakes, period, strike_zone
from tui_games.maze.solver.effort import GAVE_UP, UNWINNABLE, Effort, Search
from tui_games.maze.turn import Situation, step

STATE_EFFORT = 24
"""A state counts as this many cells examined, which allows half a million of them."""
MEASURING_SHARE = 0.1
"""The part of the progress bar that is for measuring the walk."""

# A situation, and the turns since the start, counted only as far as they make a difference.
_State = tuple[Situation, int]


class _Timetable:
    """Moves the snakes that the player cannot affect, once a turn rather than once a state."""

    def __init__(
        self, level: Level, seed: int, start: Situation, turn: int, effort: Effort
    ) -> None:
        self._level, self._seed, self._turn, self._effort = level, seed, turn, effort
        self._zones: list[set[Cell]] = []
        if level.has_crates_or_plates:  # Any snake may be stopped by a crate, or press a plate.
            listed, others = _only(start, []), start
            self.cycle = None if level.has_wanderers else 1
        else:
            numbers = range(len(start.snakes))
            listed = _only(start, [number for number in numbers if start.pieces[number] != HUNTER])
            others = _only(start, [number for number in numbers if start.pieces[number] == HUNTER])
            self.cycle = period(level)
        self._snakes, self._pieces = listed.snakes, listed.pieces
        self.remainder = others
        """The start, without the snakes that are in the timetable."""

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


def search_states(level: Level, seed: int, start: Situation, turn: int, effort: Effort) -> Search:
    with progress.stage(0, MEASURING_SHARE):
        steps_left(level)
    with progress.stage(MEASURING_SHARE, 1):
        return _a_star(level, seed, start, turn, effort)


def _a_star(level: Level, seed: int, start: Situation, turn: int, effort: Effort) -> Search:
    offsets, estimates = tuple(level.steps.values()), steps_left(level)
    timetable = _Timetable(level, seed, start, turn, effort)
    cycle, first = timetable.cycle, (timetable.remainder, 0)
    state_effort = STATE_EFFORT * max(1, len(timetable.remainder.snakes) // MAX_HUNTERS)
    turns_to, parents = {first: 0}, dict[_State, _State]()
    # Every move costs one, so lists by total length serve as the priority queue. Taking the newest
    # of a list first follows one promising line to its end.
    queues = defaultdict(list, {estimates[start.key][start.player]: [first]})
    while queues:
        length = min(queues)
        queue = queues[length]
        while queue:
            now, phase = state = queue.pop()
            player, estimate, turns = now.player, estimates[now.key], turns_to[state] + 1
            if turns - 1 + estimate[player] < length:
                continue  # It was reached sooner after it was queued.
            if effort.exhausted:
                return GAVE_UP
            danger, known_states = timetable.danger(phase), len(turns_to)
            phase = (phase + 1) % cycle if cycle else phase + 1
            for offset in offsets:
                to = player + offset
                if estimate[to] == NO_ROUTE or to in danger:
                    continue
                after = step(level, now, offset, seed, turn + turns)
                if after is None or after.striker is not None:
                    continue
                if to == level.treasure:
                    return Search(_moves(level, parents, state), gave_up=False)
                reached = (after, phase)
                if turns < turns_to.get(reached, turns + 1):
                    turns_to[reached], parents[reached] = turns, state
                    queues[turns + estimate[to]].append(reached)
            effort.spend(state_effort * (len(turns_to) - known_states))
        del queues[length]
    return UNWINNABLE


def _only(now: Situation, numbers: list[int]) -> Situation:
    """Return the situation with only the snakes of these numbers."""
    return now._replace(
        snakes=tuple(now.snakes[number] for number in numbers),
        pieces=bytes(now.pieces[number] for number in numbers),
    )


def _moves(level: Level, parents: dict[_State, _State], last: _State) -> str:
    move_by_offset = {offset: move for move, offset in level.steps.items()}
    backward = [level.treasure, last[0].player]
    while last in parents:
        last = parents[last]
        backward.append(last[0].player)
    return "".join(move_by_offset[to - cell] for cell, to in pairwise(reversed(backward)))
