"""The exact shortest win, for someone who knows the map and every step that the snakes will take.

Its length is the level's par. A search gives up after a count of work and not after a time, so
every machine agrees on par. The generators throw away a level on which it gives up, so how the
work is counted is part of what a seed deals.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from tui_games.core import progress
from tui_games.core.moves import Move
from tui_games.maze.level import DOOR, HUNTER, KEY, MAX_HUNTERS, WALL, Cell, Level
from tui_games.maze.position import Position
from tui_games.maze.routes import NO_ROUTE, shortest_route, steps_left
from tui_games.maze.rules import MazeGame
from tui_games.maze.snakes import bite_zone, move_snakes, period
from tui_games.maze.turn import Situation, opening, step

MAX_EFFORT = 12_000_000
"""How many cells a search examines before it gives up."""
STATE_EFFORT = 24
"""A whole situation counts as this many cells, which allows half a million of them."""
EFFORT_PER_REPORT = 10_000
PATIENCE, CELLS_PER_EXTRA_TURN = 3_000, 8
"""The turns to wait for a wanderer to move out of the way. A larger map adds to them."""


class Search(NamedTuple):
    moves: str | None
    """The shortest win, if one was found."""
    gave_up: bool = False
    """With no moves: true if there may yet be a win, and false if there is none."""

    @property
    def length(self) -> int | None:
        """How many moves the shortest win has, or None if there are no moves to make."""
        if not self.moves:
            return None
        return len(self.moves)


UNWINNABLE, GAVE_UP = Search(None), Search(None, gave_up=True)


class Effort:
    """Counts the cells that a search examines, and reports its progress."""

    def __init__(self, limit: int = MAX_EFFORT) -> None:
        self.limit = limit
        self.spent = self._reported = 0

    def spend(self, cells: int) -> None:
        self.spent += cells
        if self.spent - self._reported > EFFORT_PER_REPORT:
            self._reported = self.spent
            progress.report(min(1, self.spent / self.limit))


def search(
    level: Level, seed: int, state: Position | None = None, effort: Effort | None = None
) -> Search:
    """Look for the shortest win from `state`, or from the start."""
    if state and state.over:
        return Search("") if state.won else UNWINNABLE
    if state is None:
        return search_from(level, seed, opening(level), 0, effort)
    return search_from(level, seed, state.situation, state.turn, effort)


def search_from(
    level: Level, seed: int, start: Situation, turn: int = 0, effort: Effort | None = None
) -> Search:
    """Look for the shortest win from a situation in which the player is alive."""
    reacts_to_player = HUNTER in start.pieces or level.crates or level.plates
    method = _search_situations if reacts_to_player else _search_cells
    return method(level, seed, start, turn, effort or Effort())


def solve(level: Level, seed: int, state: Position | None = None) -> str | None:
    """Return the shortest moves that win from `state` or the start, or None if none is found."""
    return search(level, seed, state).moves


def last_winnable_turn(game: MazeGame) -> int | None:
    """Return the last turn of a run, up to the present, from which a win is found."""

    def is_lost(turn: int) -> bool:
        return solve(game.rules.level, game.rules.seed, game.at(turn).state) is None

    # Once a run cannot be won it stays that way, so the turning point can be bisected.
    first_lost = bisect_left(range(game.history.cursor + 1), True, key=is_lost)
    return first_lost - 1 if first_lost else None


def _danger_by_turn(level: Level, seed: int, start: Situation, turn: int) -> Iterator[set[Cell]]:
    """Yield the deadly cells of each turn after `turn`, for snakes that ignore the player."""
    snakes, pieces = start.snakes, start.pieces
    for next_turn in count(turn + 1):
        yield bite_zone(level, snakes)
        snakes, pieces = move_snakes(level, snakes, pieces, seed, next_turn, start.player)


_Arrival = tuple[Cell, int, "_Arrival | None"]
"""A cell, the turn on which the player steps on to it, and the arrival before."""


def _search_cells(level: Level, seed: int, start: Situation, turn: int, effort: Effort) -> Search:
    """Search a level with no hunter, crate or plate, one turn at a time.

    Where its snakes are depends on the turn alone, so the search keeps only the cells that a living
    player could be on. Since the player may wait, those change only at their edge and around the
    snakes. This is the one shortcut past `turn.step`, for the sake of large maps.

    A level with doors is searched as two maps end to end: one with the doors shut, and one with
    them open. A step on to a key also arrives at the same place on the second.
    """
    size, sides, cycle = len(level.cells), level.sides, period(level)
    needs_key = DOOR in level.cells and not start.key
    ground = level.ground(key=False) + level.cells if needs_key else level.cells
    dangers = _danger_by_turn(level, seed, start, turn)
    alive: dict[Cell, _Arrival] = {start.player: (start.player, turn, None)}
    edge = {start.player + side for side in sides}
    ever_reached, last_gain = bytearray(len(ground)), turn
    patience = PATIENCE + size // CELLS_PER_EXTRA_TURN
    stalls: set[frozenset[Cell]] = set()
    while effort.spent < effort.limit and turn < last_gain + patience:
        turn += 1
        danger = next(dangers)
        if needs_key:
            danger |= {cell + size for cell in danger}
        effort.spend(len(edge) + len(level.neighbourhood) * len(start.snakes))
        arrivals: dict[Cell, _Arrival] = {}
        for cell in edge - danger:
            if ground[cell] != WALL:
                for side in sides:
                    if before := alive.get(cell + side):
                        arrivals[cell] = (cell, turn, before)
                        break
        if needs_key:
            for cell in [cell for cell in arrivals if cell < size and ground[cell] == KEY]:
                arrivals.setdefault(cell + size, arrivals[cell])
        if win := arrivals.get(level.treasure) or arrivals.get(level.treasure + size):
            return Search(_moves_to_arrival(level, win))
        bitten = {cell for cell in danger if alive.pop(cell, None)}
        alive.update(arrivals)
        if not alive:
            return UNWINNABLE
        edge = (edge & danger) | bitten
        for cell in arrivals:
            if not ever_reached[cell]:
                ever_reached[cell], last_gain = True, turn
            for side in sides:
                if ground[cell + side] != WALL and cell + side not in alive:
                    edge.add(cell + side)
        if cycle and turn > last_gain and turn % cycle == 0:
            # The same cells at the same point of the patrols can lead to nothing new.
            if (stall := frozenset(alive)) in stalls:
                return UNWINNABLE
            stalls.add(stall)
            effort.spend(len(stall))
    return UNWINNABLE if shortest_route(level) is None else GAVE_UP


def _moves_to_arrival(level: Level, arrival: _Arrival) -> str:
    size, backward = len(level.cells), []
    cell, turn, before = arrival
    while before:
        waits = Move.WAIT * (turn - before[1] - 1)
        backward.append(waits + level.move_by_step[cell % size - before[0] % size])
        cell, turn, before = before
    return "".join(reversed(backward))


_State = tuple[Situation, int]
"""A situation, and its phase: the turns since the start, or since the patrols last repeated."""


def _search_situations(
    level: Level, seed: int, start: Situation, turn: int, effort: Effort
) -> Search:
    """Search any level, by A* over where everything is.

    The estimate is the walk to the treasure past walls and doors alone, which is never too long.
    Snakes that the player cannot affect are left out of the states, and moved once for each phase.
    """
    if level.crates or level.plates:  # Any snake may be stopped by a crate, or press a plate.
        affected, cycle = set(start.pieces), None if level.has_wanderers else 1
    else:
        affected, cycle = {HUNTER}, period(level)
    unaffected = _with_only(start, set(start.pieces) - affected)
    start = _with_only(start, affected)
    dangers, danger_by_phase = _danger_by_turn(level, seed, unaffected, turn), list[set[Cell]]()
    state_effort = STATE_EFFORT * max(1, len(start.snakes) // MAX_HUNTERS)
    offsets, estimates = tuple(level.steps.values()), steps_left(level)
    turns_to, parents = {(start, 0): 0}, dict[_State, _State]()
    # Every move costs one, so lists by total length serve as the priority queue. Taking the newest
    # of a list first follows one promising line to its end.
    queues = defaultdict(list, {estimates[start.key][start.player]: [(start, 0)]})
    while queues:
        length = min(queues)
        queue = queues[length]
        while queue:
            now, phase = state = queue.pop()
            player, estimate, turns = now.player, estimates[now.key], turns_to[state] + 1
            if turns - 1 + estimate[player] < length:
                continue  # It was reached sooner after it was queued.
            if effort.spent >= effort.limit:
                return GAVE_UP
            if phase == len(danger_by_phase):
                danger_by_phase.append(next(dangers))
                effort.spend(STATE_EFFORT * len(unaffected.snakes))
            danger, known_states = danger_by_phase[phase], len(turns_to)
            phase = (phase + 1) % cycle if cycle else phase + 1
            for offset in offsets:
                to = player + offset
                if estimate[to] == NO_ROUTE or to in danger:
                    continue
                after = step(level, now, offset, seed, turn + turns)
                if after is None or after.biter is not None:
                    continue
                if to == level.treasure:
                    return Search(_moves_by_way_of(level, parents, state))
                reached = (after, phase)
                if turns < turns_to.get(reached, turns + 1):
                    turns_to[reached], parents[reached] = turns, state
                    queues[turns + estimate[to]].append(reached)
            effort.spend(state_effort * (len(turns_to) - known_states))
        del queues[length]
    return UNWINNABLE


def _with_only(now: Situation, kinds: set[int]) -> Situation:
    """Return the situation with only the snakes of these kinds."""
    snakes = [snake for snake, piece in zip(now.snakes, now.pieces, strict=True) if piece in kinds]
    return now._replace(snakes=tuple(snakes), pieces=bytes(filter(kinds.__contains__, now.pieces)))


def _moves_by_way_of(level: Level, parents: dict[_State, _State], last: _State) -> str:
    backward = [level.treasure, last[0].player]
    while last in parents:
        last = parents[last]
        backward.append(last[0].player)
    return "".join(level.moves_along(reversed(backward)))
