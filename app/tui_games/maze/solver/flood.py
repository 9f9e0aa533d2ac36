"""The search for levels with no hunter, crate or plate: breadth first, over (cell, turn).

It is the one shortcut past `turn.step`, for the sake of large maps, and is tested against it.

Wanderers and patrollers ignore the player, so where they are depends on the turn alone. The search
keeps the set of cells that a living player could be on. Since the player may wait, that set changes
only at its edge and around the snakes, and a turn costs that much rather than the whole map.

A level with doors is searched as two maps end to end: one with the doors shut, and one with them
open. A step onto a key also arrives at the same place on the second.
"""

from tui_games.core.moves import Move
from tui_games.maze.level import DOOR, KEY, WALL, Cell, Level
from tui_games.maze.routes import shortest_route
from tui_games.maze.snakes import move_snakes, period, strike_zone
from tui_games.maze.solver.effort import GAVE_UP, UNWINNABLE, Effort, Search
from tui_games.maze.turn import Situation

PATIENCE = 3_000
"""Turns to wait for a way past the snakes while no new ground is reached."""
CELLS_PER_EXTRA_TURN = 8
"""Patience grows by a turn for this many cells, as a snake has further to wander off."""

# A cell, the turn on which the player steps onto it, and the arrival before.
_Arrival = tuple[Cell, int, "_Arrival | None"]


def search_cells(level: Level, seed: int, start: Situation, turn: int, effort: Effort) -> Search:
    size, sides, cycle = len(level.cells), level.sides, period(level)
    needs_key = DOOR in level.cells and not start.key
    ground = level.ground(key=False) + level.cells if needs_key else level.cells
    floor = len(ground) - ground.count(WALL)
    snakes, pieces = start.snakes, start.pieces
    alive: dict[Cell, _Arrival] = {start.player: (start.player, turn, None)}
    edge = {start.player + side for side in sides}
    ever_reached, reached, last_gain = bytearray(len(ground)), 0, turn
    patience = PATIENCE + size // CELLS_PER_EXTRA_TURN
    stalls: set[frozenset[Cell]] = set()
    while not effort.exhausted and turn < last_gain + patience:
        turn += 1
        danger = strike_zone(level, snakes)
        if needs_key:
            danger |= {cell + size for cell in danger}
        effort.spend(len(edge) + len(level.neighbourhood) * len(snakes), reached / floor)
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
            return Search(_moves(level, win), gave_up=False)
        struck = {cell for cell in danger if alive.pop(cell, None)}
        alive.update(arrivals)
        if not alive:
            return UNWINNABLE
        edge = (edge & danger) | struck
        for cell in arrivals:
            if not ever_reached[cell]:
                ever_reached[cell], reached, last_gain = True, reached + 1, turn
            for side in sides:
                if ground[cell + side] != WALL and cell + side not in alive:
                    edge.add(cell + side)
        if cycle and turn > last_gain and turn % cycle == 0:
            # The same cells at the same point of the patrols can lead to nothing new.
            if (stall := frozenset(alive)) in stalls:
                return UNWINNABLE
            stalls.add(stall)
            effort.spend(len(stall), reached / floor)
        snakes, pieces = move_snakes(level, snakes, pieces, seed, turn, player=None)
    return UNWINNABLE if shortest_route(level) is None else GAVE_UP


def _moves(level: Level, arrival: _Arrival) -> str:
    move_by_step = {step: move for move, step in level.steps.items()}
    size = len(level.cells)
    backward = []
    cell, turn, before = arrival
    while before:
        step = cell % size - before[0] % size
        backward.append(Move.WAIT * (turn - before[1] - 1) + move_by_step[step])
        cell, turn, before = before
    return "".join(reversed(backward))
