"""The exact shortest win, for someone who knows the map and every step that the snakes will take.

Its length is the level's par. A search gives up after a fixed "effort", counted in cells examined,
and not after a time, so every machine agrees on par. The generators throw away a level on which the
search gives up, so changing how effort is counted changes which level a seed generates.

A cell is an index into the flat map, and an offset or a "side" is what a step adds to a cell. A
`Situation` says where the player, the snakes and the crates are.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

from tui_games.core import progress
from tui_games.core.moves import Move
from tui_games.maze.level import DOOR, HUNTER, KEY, MAX_HUNTERS, SNAKES, WALL, Cell, Level
from tui_games.maze.position import Position
from tui_games.maze.routes import NO_ROUTE, shortest_route, steps_left
from tui_games.maze.rules import MazeGame
from tui_games.maze.snakes import bite_zone, move_snakes, period
from tui_games.maze.turn import Situation, opening, step

MAX_EFFORT = 12_000_000
"""How many cells a search examines before it gives up."""
STATE_EFFORT = 24
"""The effort counted for examining one situation. `MAX_EFFORT` allows half a million of them."""
EFFORT_PER_REPORT = 10_000
PATIENCE = 3_000
"""How many turns a search goes on without reaching a new cell, in case a wanderer moves away."""
CELLS_PER_EXTRA_TURN = 8
"""A larger map adds to `PATIENCE`: a turn for every so many cells."""


class Search(NamedTuple):
    moves: str | None
    """The shortest win, if one was found."""
    gave_up: bool = False
    """When `moves` is None: True if the search stopped early, and False if no win exists."""

    @property
    def length(self) -> int | None:
        """How many moves the shortest win has. None if no win was found, or it is already won."""
        if not self.moves:
            return None
        return len(self.moves)


UNWINNABLE = Search(None)
GAVE_UP = Search(None, gave_up=True)


class Effort:
    """Counts the cells that a search examines, and reports its progress."""

    def __init__(self, limit: int = MAX_EFFORT) -> None:
        self.limit = limit
        self.spent = 0
        self._reported = 0

    def spend(self, cells: int) -> None:
        """Count so many more cells as examined, and now and then report the progress."""
        self.spent += cells
        if self.spent - self._reported > EFFORT_PER_REPORT:
            self._reported = self.spent
            progress.report(min(1, self.spent / self.limit))


def search(
    level: Level, seed: int, state: Position | None = None, effort: Effort | None = None
) -> Search:
    """Look for the shortest win from `state`, or from the start."""
    if state is None:
        return search_from(level, seed, opening(level), turn=0, effort=effort)
    if state.won:
        return Search(moves="")
    if state.bite:
        return UNWINNABLE
    return search_from(level, seed, state.situation, state.turn, effort)


def search_from(
    level: Level, seed: int, start: Situation, turn: int = 0, effort: Effort | None = None
) -> Search:
    """Look for the shortest win from a situation in which the player is alive."""
    if effort is None:
        effort = Effort()
    # Hunters, crates and plates react to the player, so they need the slower, general search.
    if HUNTER in start.pieces or level.crates or level.plates:
        return _SituationSearch(level, seed, start, turn, effort).run()
    return _CellSearch(level, seed, start, turn, effort).run()


def solve(level: Level, seed: int, state: Position | None = None) -> str | None:
    """Return the shortest moves that win from `state` or the start, or None if none is found."""
    return search(level, seed, state).moves


def last_winnable_turn(game: MazeGame) -> int | None:
    """Return the latest turn of a run from which a win is found, or None if there is none."""

    def is_lost(turn: int) -> bool:
        position = game.at(turn).state
        return solve(game.rules.level, game.rules.seed, position) is None

    # Once a run cannot be won it stays that way, so a binary search finds the first lost turn.
    present_turn = game.history.cursor
    turns = range(present_turn + 1)
    first_lost = bisect_left(turns, True, key=is_lost)  # If none is lost, this is past the last.
    if first_lost == 0:
        return None
    return first_lost - 1


def _danger_by_turn(level: Level, seed: int, start: Situation, turn: int) -> Iterator[set[Cell]]:
    """Yield the cells on which the player would be bitten, for each turn after `turn`.

    `start` must have no hunter. The other snakes ignore the player, so it does not matter that
    `move_snakes` is always given the player's starting cell.
    """
    snakes = start.snakes
    pieces = start.pieces
    for next_turn in count(turn + 1):
        yield bite_zone(level, snakes)
        if snakes:
            snakes, pieces = move_snakes(level, snakes, pieces, seed, next_turn, start.player)


_Arrival = tuple[Cell, int, "_Arrival | None"]
"""A cell, the turn on which the player steps on to it, and the arrival before.

It is a bare tuple because a search makes millions of them.
"""


class _CellSearch:
    """Searches a level with no hunter, crate or plate, one turn at a time.

    On such a level, where the snakes are depends only on the turn. So the search keeps just
    `alive`, the cells that a living player could be on by now. The player may wait, so a cell stays
    in `alive` until a snake can bite there. `edge` has the cells that might join `alive` on the
    next turn. For speed on large maps, this search applies the rules itself instead of calling
    `turn.step`.

    A level with doors is searched as two copies of the map, end to end in `ground`. The doors are
    shut in the first copy and open in the second. Stepping on to a key also puts the player at the
    same place in the second copy.
    """

    def __init__(
        self, level: Level, seed: int, start: Situation, turn: int, effort: Effort
    ) -> None:
        self.level = level
        self.effort = effort
        self.turn = turn
        self.map_size = len(level.cells)
        """What to add to a cell for the same place on the second map."""
        self.has_two_maps = DOOR in level.cells and not start.key
        self.ground = level.cells
        if self.has_two_maps:
            self.ground = level.ground(has_key=False) + level.ground(has_key=True)
        self.dangers = _danger_by_turn(level, seed, start, turn)
        self.effort_for_snakes = len(level.neighbourhood) * len(start.snakes)
        self.alive: dict[Cell, _Arrival] = {start.player: (start.player, turn, None)}
        """Each cell that a living player could now be on, and how they came there."""
        self.edge = {start.player + side for side in level.sides}
        """The cells that might join `alive` on the next turn."""
        self.ever_reached = bytearray(len(self.ground))
        self.last_progress_turn = turn
        """The last turn on which a cell was reached for the first time."""
        self.alive_sets_seen: set[frozenset[Cell]] = set()
        """What `alive` held at the end of each cycle of the patrols, on turns without progress."""

    def run(self) -> Search:
        """Take turn after turn, until the treasure is reached or there is no use in going on."""
        level = self.level
        effort = self.effort
        patience = PATIENCE + self.map_size // CELLS_PER_EXTRA_TURN
        cycle = period(level)  # The patrols repeat after this many turns. None with wanderers.
        treasure_on_each_map = (level.treasure, level.treasure + self.map_size)
        while effort.spent < effort.limit and self.turn < self.last_progress_turn + patience:
            self.turn += 1
            danger = next(self.dangers)
            if self.has_two_maps:
                danger |= {cell + self.map_size for cell in danger}
            effort.spend(len(self.edge) + self.effort_for_snakes)
            arrivals = self._arrivals(danger)
            for treasure in treasure_on_each_map:
                if treasure in arrivals:
                    return Search(self._moves_to(arrivals[treasure]))
            self._end_turn(arrivals, danger)
            if not self.alive:
                return UNWINNABLE
            reached_no_new_cell = self.turn > self.last_progress_turn
            is_end_of_cycle = cycle is not None and self.turn % cycle == 0
            if is_end_of_cycle and reached_no_new_cell:
                # If an earlier cycle ended with these same cells, the search is going in circles.
                alive_now = frozenset(self.alive)
                if alive_now in self.alive_sets_seen:
                    return UNWINNABLE
                self.alive_sets_seen.add(alive_now)
                effort.spend(len(alive_now))
        if shortest_route(level) is None:  # The treasure is out of reach even without snakes.
            return UNWINNABLE
        return GAVE_UP

    def _arrivals(self, danger: set[Cell]) -> dict[Cell, _Arrival]:
        """Return each cell of the edge that the player can safely step on to in this turn.

        Each cell comes with its arrival: the cell, this turn, and the arrival at the cell before.
        """
        ground = self.ground
        alive = self.alive
        sides = self.level.sides
        turn = self.turn
        arrivals: dict[Cell, _Arrival] = {}
        for cell in self.edge - danger:
            if ground[cell] == WALL:
                continue
            for side in sides:
                if cell + side in alive:
                    arrivals[cell] = (cell, turn, alive[cell + side])
                    break
        if self.has_two_maps:  # Reaching a key in the first copy also enters the second copy.
            for cell in list(arrivals):
                if ground[cell] == KEY and cell < self.map_size:
                    arrivals.setdefault(cell + self.map_size, arrivals[cell])
        return arrivals

    def _end_turn(self, arrivals: dict[Cell, _Arrival], danger: set[Cell]) -> None:
        """Remove the `danger` cells from `alive`, add the arrivals, and work out the new edge."""
        ground = self.ground
        alive = self.alive
        sides = self.level.sides
        ever_reached = self.ever_reached
        edge = self.edge & danger  # Cells that were too dangerous are tried again next turn.
        for cell in danger:
            if cell in alive:
                del alive[cell]
                edge.add(cell)
        alive.update(arrivals)
        for cell in arrivals:
            if not ever_reached[cell]:
                ever_reached[cell] = True
                self.last_progress_turn = self.turn
            for side in sides:
                neighbour = cell + side
                if ground[neighbour] != WALL and neighbour not in alive:
                    edge.add(neighbour)
        self.edge = edge

    def _moves_to(self, arrival: _Arrival) -> str:
        """Return the moves that lead to an arrival, by tracing its chain back to the start."""
        moves_in_reverse = []
        cell, turn, previous = arrival
        while previous is not None:
            previous_cell, previous_turn, _ = previous
            # The remainder gives a cell's place on the map, whichever copy the cell is in.
            offset = cell % self.map_size - previous_cell % self.map_size
            # The step takes one turn. Any other turns were spent waiting on the previous cell.
            waits = Move.WAIT * (turn - previous_turn - 1)
            moves_in_reverse.append(waits + self.level.move_by_step[offset])
            cell, turn, previous = previous
        return "".join(reversed(moves_in_reverse))


_State = tuple[Situation, int]
"""A situation, and its phase: the turns since the start, or since the patrols last repeated."""


class _SituationSearch:
    """Searches any level, by A* over where everything is.

    The estimate for A* is the steps to the treasure if only walls and doors were in the way.

    A state is a situation and a "phase", which counts the turns and goes back to 0 whenever the
    patrols repeat. Snakes that the player cannot affect are left out of the situations, because the
    phase alone says where those snakes are.
    """

    def __init__(
        self, level: Level, seed: int, start: Situation, turn: int, effort: Effort
    ) -> None:
        self.level = level
        self.seed = seed
        self.first_turn = turn
        self.effort = effort
        self.cycle = period(level)
        """After how many turns the phase goes back to 0. None if it never does."""
        affected_kinds = {HUNTER}
        if level.crates or level.plates:  # Any snake may be stopped by a crate, or press a plate.
            affected_kinds = set(SNAKES)
            # Every snake is then in the situation, so one phase is enough, unless there are
            # wanderers, whose steps depend on the number of the turn.
            self.cycle = None if level.has_wanderers else 1
        self.start = _with_only(start, affected_kinds)
        self.unaffected = _with_only(start, set(SNAKES) - affected_kinds)
        self.dangers = _danger_by_turn(level, seed, self.unaffected, turn)
        self.danger_by_phase: list[set[Cell]] = []
        """Where the snakes that are left out bite, in each phase that has been reached."""
        # A state with many snakes is slower to try, so it counts as more effort. `MAX_HUNTERS`
        # serves as the usual number of snakes: twice as many count as twice the effort.
        self.effort_per_state = STATE_EFFORT * max(1, len(self.start.snakes) // MAX_HUNTERS)
        self.estimates = steps_left(level)
        self.moves_to: dict[_State, int] = {}
        """The fewest moves in which each state has been reached."""
        self.parents: dict[_State, _State] = {}
        self.queues = defaultdict[int, list[_State]](list)
        """The states to try, listed by the estimated length of a win by way of each.

        Every move costs one, so these lists serve as the priority queue.
        """

    def run(self) -> Search:
        """Try the states, the most promising first, until one is a step from the treasure."""
        start_state = (self.start, 0)
        self.moves_to[start_state] = 0
        start_estimate = self.estimates.given(self.start.key)[self.start.player]
        self.queues[start_estimate].append(start_state)
        while self.queues:
            length = min(self.queues)  # Each queue is filed under its estimated length of a win.
            queue = self.queues[length]
            while queue:
                state = queue.pop()  # Take the newest, to follow one promising way to its end.
                situation, _phase = state
                moves_made = self.moves_to[state]
                estimate = self.estimates.given(situation.key)
                if moves_made + estimate[situation.player] < length:
                    continue  # A shorter way to this state was found after it was queued.
                if self.effort.spent >= self.effort.limit:
                    return GAVE_UP
                wins = self._try_each_move(state, moves_made + 1, estimate)
                if wins:
                    return Search(self._winning_moves(state))
            del self.queues[length]
        return UNWINNABLE

    def _try_each_move(self, state: _State, move_number: int, estimate: Sequence[int]) -> bool:
        """Queue each state that one safe move leads to. Return True if one of the moves wins.

        `move_number` counts the moves from the start, including this move. `estimate` has the steps
        to the treasure from each cell.
        """
        level = self.level
        moves_to = self.moves_to
        situation, phase = state
        danger = self._danger_in_phase(phase)
        next_phase = phase + 1
        if next_phase == self.cycle:
            next_phase = 0
        turn = self.first_turn + move_number
        states_before = len(moves_to)
        for offset in level.steps.values():
            cell = situation.player + offset
            if estimate[cell] == NO_ROUTE or cell in danger:
                continue
            after = step(level, situation, offset, self.seed, turn)
            if after is None or after.biter is not None:
                continue
            if cell == level.treasure:
                return True
            next_state = (after, next_phase)
            fewest_moves = moves_to.get(next_state)
            if fewest_moves is None or move_number < fewest_moves:
                moves_to[next_state] = move_number
                self.parents[next_state] = state
                self.queues[move_number + estimate[cell]].append(next_state)
        new_states = len(moves_to) - states_before
        self.effort.spend(self.effort_per_state * new_states)
        return False

    def _danger_in_phase(self, phase: int) -> set[Cell]:
        """Return the cells on which the snakes that are left out of the states bite in a phase.

        Phases are first reached in order, so a new phase needs just one more move of those snakes.
        """
        if phase == len(self.danger_by_phase):
            self.danger_by_phase.append(next(self.dangers))
            self.effort.spend(STATE_EFFORT * len(self.unaffected.snakes))
        return self.danger_by_phase[phase]

    def _winning_moves(self, last_state: _State) -> str:
        """Return the moves from the start to `last_state`, and the step on to the treasure."""
        way = [self.level.treasure]
        state: _State | None = last_state
        while state is not None:
            situation, _phase = state
            way.append(situation.player)
            state = self.parents.get(state)
        way.reverse()
        return "".join(self.level.moves_along(way))


def _with_only(situation: Situation, kinds: set[int]) -> Situation:
    """Return the situation with only the snakes of these kinds."""
    snakes = []
    pieces = []
    for snake, piece in zip(situation.snakes, situation.pieces, strict=True):
        if piece in kinds:
            snakes.append(snake)
            pieces.append(piece)
    return situation._replace(snakes=tuple(snakes), pieces=bytes(pieces))
