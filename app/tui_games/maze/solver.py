"""The exact shortest win: a breadth-first search over (cell, turn).

Snakes ignore the player, so where they are depends on the turn alone. The search keeps the set
of cells that a living player could be on. Since the player may wait, that set changes only at
its edge and around the snakes, and a turn costs that much rather than the whole map.
"""

from bisect import bisect_left
from collections.abc import Sequence

from tui_games.core.moves import Move
from tui_games.maze.level import WALL, Cell, Level
from tui_games.maze.position import Position
from tui_games.maze.snakes import strike_zone, wander

MAX_EFFORT = 12_000_000
"""Cells examined before giving up. A count, not a time, so that every machine agrees on par."""
PATIENCE = 3_000
"""Turns to wait for a way past the snakes while no new ground is reached."""
CELLS_PER_EXTRA_TURN = 8
"""On a large map a snake has further to wander before it clears the way."""

# A cell, the turn on which the player steps onto it, and the arrival before.
_Arrival = tuple[Cell, int, "_Arrival | None"]


def solve(level: Level, seed: int, state: Position | None = None) -> str | None:
    """Return the shortest moves that win from `state` or the start, or None if none is found."""
    if state and state.over:
        return "" if state.won else None
    player, snakes, turn = state[:3] if state else (level.start, level.snakes, 0)
    things, sides = level.cells, level.sides
    alive: dict[Cell, _Arrival] = {player: (player, turn, None)}
    edge = {player + side for side in sides}
    ever_reached = bytearray(len(things))
    patience = PATIENCE + len(things) // CELLS_PER_EXTRA_TURN
    effort, deadline = MAX_EFFORT, turn + patience
    while alive and effort > 0 and turn < deadline:
        turn += 1
        danger = strike_zone(level, snakes)
        effort -= len(edge) + len(level.neighbourhood) * len(snakes)
        arrivals: dict[Cell, _Arrival] = {}
        for cell in edge - danger:
            if things[cell] != WALL:
                for side in sides:
                    if before := alive.get(cell + side):
                        arrivals[cell] = (cell, turn, before)
                        break
        if level.treasure in arrivals:
            return _moves(level, arrivals[level.treasure])
        struck = {cell for cell in danger if alive.pop(cell, None)}
        alive.update(arrivals)
        edge = (edge & danger) | struck
        for cell in arrivals:
            if not ever_reached[cell]:
                ever_reached[cell], deadline = True, turn + patience
            for side in sides:
                if things[cell + side] != WALL and cell + side not in alive:
                    edge.add(cell + side)
        snakes = wander(level, snakes, seed, turn)
    return None


def last_winnable_turn(level: Level, seed: int, states: Sequence[Position]) -> int | None:
    """Return the index of the last of a run's states from which a win is still to be had."""
    # Once a run cannot be won it stays that way, so the turning point can be bisected.
    doomed = bisect_left(states, True, key=lambda state: solve(level, seed, state) is None)
    return doomed - 1 if doomed else None


def _moves(level: Level, arrival: _Arrival) -> str:
    move_by_step = {step: move for move, step in level.steps.items()}
    backward = []
    cell, turn, before = arrival
    while before:
        backward.append(Move.WAIT * (turn - before[1] - 1) + move_by_step[cell - before[0]])
        cell, turn, before = before
    return "".join(reversed(backward))
