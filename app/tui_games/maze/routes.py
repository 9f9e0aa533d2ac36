"""Distances on foot, as if there were no snakes."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from tui_games.core import progress
from tui_games.maze.level import DOOR, KEY, WALL, Cell, Level

NO_ROUTE = -1
CELLS_PER_REPORT = 8192


def rings(level: Level, origin: Cell, *, key: bool = True) -> Iterator[list[Cell]]:
    """Yield the cells that are 0 steps from `origin`, then 1, and so on."""
    return _flood(level, {0: [origin]}, key)


@lru_cache(maxsize=1)
def steps_left(level: Level) -> tuple[Sequence[int], Sequence[int]]:
    """Return each cell's steps to the treasure, or `NO_ROUTE`: without a key, then with one."""
    has_doors = DOOR in level.cells
    with progress.stage(0, 0.5 if has_doors else 1):
        with_key = _distances(level, {0: [level.treasure]}, key=True)
    if not has_doors:
        return with_key, with_key
    # To a player without one, a key is a way out that costs what is left to walk from there.
    ways_out = defaultdict(list, {0: [level.treasure]})
    for cell in level.find(KEY):
        ways_out[with_key[cell]].append(cell)
    with progress.stage(0.5, 1):
        return _distances(level, ways_out, key=False), with_key


def shortest_route(level: Level) -> int | None:
    """Count the steps to the treasure, by way of a key if need be. None if it is cut off."""
    steps = steps_left(level)[False][level.start]
    return None if steps == NO_ROUTE else steps


def _distances(level: Level, sources: Mapping[int, list[Cell]], key: bool) -> list[int]:
    distances = [NO_ROUTE] * len(level.cells)
    for steps, ring in enumerate(_flood(level, sources, key)):
        for cell in ring:
            distances[cell] = steps
    return distances


def _flood(level: Level, sources: Mapping[int, list[Cell]], key: bool) -> Iterator[list[Cell]]:
    """Spread a ring at a time. Each of `sources` joins in at the ring of its number."""
    closed = bytearray(level.ground(key))
    floor = len(closed) - closed.count(WALL)
    ring: list[Cell] = []
    steps = reached = reported = 0
    last_source = max(sources)
    while True:
        for cell in sources.get(steps, ()):
            if closed[cell] != WALL:
                closed[cell] = WALL
                ring.append(cell)
        if not ring and steps >= last_source:
            return
        yield ring
        steps, reached = steps + 1, reached + len(ring)
        if reached - reported > CELLS_PER_REPORT:
            progress.report((reported := reached) / floor)
        inner, ring = ring, []
        for side in level.sides:
            for cell in inner:
                if closed[cell + side] != WALL:
                    closed[cell + side] = WALL
                    ring.append(cell + side)
