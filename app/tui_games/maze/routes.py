"""Distances on foot, as if there were no snakes. All come from one breadth-first search.

A cell is an index into the flat map, and a "side" is what a step adds to a cell. The "sources" are
the cells from which a search starts. A "ring" is all the cells at one distance from the sources.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from tui_games.core import progress
from tui_games.maze.level import DOOR, KEY, WALL, Cell, Level

NO_ROUTE = -1
RINGS_PER_REPORT = 100
_IS_OPEN = bytes(piece != WALL for piece in range(256))
"""A table for `bytes.translate`, which turns a wall into 0 and any other piece into 1."""


class LazyMap(dict[Cell, int]):
    """A value for each cell, worked out when first asked for, so a large map costs no more."""

    def __init__(self, value_at: Callable[[Cell], int]) -> None:
        self._value_at = value_at

    def __missing__(self, cell: Cell) -> int:
        """Work out a value and keep it. A `dict` calls this for a key that it lacks."""
        value = self._value_at(cell)
        self[cell] = value
        return value


class Distances:
    """The steps to each cell from the nearest source, measured only as far out as is asked for."""

    def __init__(
        self, sides: Sequence[int], is_open: Callable[[Cell], bool], sources: Mapping[Cell, int]
    ) -> None:
        """Prepare to measure over the cells for which `is_open` is true.

        `sides` is what a step may add to a cell. `sources` maps each cell to measure from to the
        distance at which that cell starts, which is usually 0.
        """
        unvisited = LazyMap(is_open)
        for cell in sources:
            unvisited[cell] = True  # A source counts even if it is not open.
        self._sides = sides
        self._steps: dict[Cell, int] = {}
        """The steps to each cell that has been measured so far."""
        self._further_rings = enumerate(_flood(unvisited, sides, sources))
        """The cells not yet measured, a ring at a time, each ring with the steps to it."""

    def to(self, cell: Cell) -> int | None:
        """Return the steps to a cell, or None if there is no way."""
        if cell not in self._steps:
            for steps, ring in self._further_rings:
                self._steps.update(dict.fromkeys(ring, steps))
                if cell in self._steps:
                    break
        return self._steps.get(cell)

    def way_to(self, cell: Cell) -> list[Cell]:
        """Return the cells of a shortest way from a source to `cell`, or [] if there is none."""
        if self.to(cell) is None:
            return []
        way = [cell]
        while self._steps[cell] > 0:
            cell = self._one_step_nearer(cell)
            way.append(cell)
        way.reverse()
        return way

    def _one_step_nearer(self, cell: Cell) -> Cell:
        """Return the neighbour of a measured cell that is a step nearer to the sources."""
        steps = self._steps[cell] - 1
        # Any nearer neighbour would do, but another order would change which way is returned.
        for side in reversed(self._sides):
            if self._steps.get(cell + side) == steps:
                return cell + side
        raise AssertionError("a way can be traced only to a source that starts with 0 steps")

    def nearest_first(self) -> Iterator[tuple[Cell, int]]:
        """Yield each cell that can be reached, with the steps to it, measuring more as needed."""
        already_measured = list(self._steps.items())
        yield from already_measured
        for steps, ring in self._further_rings:
            newly_measured = dict.fromkeys(ring, steps)
            self._steps.update(newly_measured)
            yield from newly_measured.items()


class StepsLeft(NamedTuple):
    """The steps to the treasure from each cell of a level, or `NO_ROUTE`."""

    without_key: Sequence[int]
    """The steps for a player with no key, who fetches one if that is shorter or the only way."""
    with_key: Sequence[int]

    def given(self, has_key: bool) -> Sequence[int]:
        """Return the steps from each cell for a player who has a key, or who has none."""
        return self.with_key if has_key else self.without_key


def rings(level: Level, origin: Cell, *, key: bool = True) -> Iterator[list[Cell]]:
    """Yield the cells that are 0 steps from `origin`, then those at 1 step, and so on.

    `key` says whether the walker has a key, and so can pass through doors.
    """
    return _flood(_open_cells(level, key), level.sides, {origin: 0})


def steps_from(level: Level, sources: Mapping[Cell, int], *, key: bool = True) -> list[int]:
    """Return, for each cell, its steps from the nearest of `sources`, or else `NO_ROUTE`.

    `sources` maps each cell to measure from to the distance at which that cell starts. `key` says
    whether the walker has a key, and so can pass through doors.
    """
    unvisited = _open_cells(level, key)
    distances = [NO_ROUTE] * len(unvisited)
    for steps, ring in enumerate(_flood(unvisited, level.sides, sources)):
        for cell in ring:
            distances[cell] = steps
    return distances


@lru_cache(maxsize=1)
def steps_left(level: Level) -> StepsLeft:
    """Count the steps from every cell to the treasure, for a player with a key and without one.

    A walk is equally long in both directions, so the searches spread outward from the treasure.
    """
    with_key = steps_from(level, sources={level.treasure: 0}, key=True)
    if DOOR not in level.cells:  # A key makes no difference.
        return StepsLeft(without_key=with_key, with_key=with_key)
    # A player with no key heads for one of two kinds of goal: the treasure itself, or a key. On
    # reaching the treasure no steps remain. On reaching a key, the steps in `with_key` remain.
    steps_remaining_at_goal = {level.treasure: 0}
    for key_cell in level.find(KEY):
        key_to_treasure = with_key[key_cell]
        if key_to_treasure != NO_ROUTE:
            steps_remaining_at_goal[key_cell] = key_to_treasure
    # Each cell gets the least total of the steps to a goal and the steps that remain at that goal.
    without_key = steps_from(level, sources=steps_remaining_at_goal, key=False)
    return StepsLeft(without_key, with_key)


def shortest_route(level: Level) -> int | None:
    """Count the steps from the start to the treasure, fetching a key if need be.

    Return None if the treasure cannot be reached.
    """
    steps = steps_left(level).without_key[level.start]
    if steps == NO_ROUTE:
        return None
    return steps


def _open_cells(level: Level, has_key: bool) -> bytearray:
    """Return a byte for each cell: 0 for a wall or a locked door, and 1 for anything else."""
    ground = level.ground(has_key)
    return bytearray(ground.translate(_IS_OPEN))


def _flood(
    unvisited: bytearray | LazyMap, sides: Sequence[int], sources: Mapping[Cell, int]
) -> Iterator[list[Cell]]:
    """Search breadth first, and yield each ring: the cells at 0 steps, then at 1, and so on.

    `unvisited[cell]` is true for an open cell, and is set to false when the search reaches the
    cell. `sources` maps each starting cell to the distance at which it joins the search.

    The level generators pick cells from the rings, so changing the order within a ring would change
    which level a seed generates.
    """
    sources_by_steps = defaultdict[int, list[Cell]](list)
    for cell, steps in sources.items():
        sources_by_steps[steps].append(cell)
    previous_ring: list[Cell] = []
    cells_reached = 0
    for steps in count():
        ring = []
        for side in sides:
            for cell in previous_ring:
                neighbour = cell + side
                if unvisited[neighbour]:
                    unvisited[neighbour] = False
                    ring.append(neighbour)
        for source in sources_by_steps.pop(steps, ()):
            if unvisited[source]:
                unvisited[source] = False
                ring.append(source)
        if not ring and not sources_by_steps:
            return
        yield ring
        previous_ring = ring
        cells_reached += len(ring)
        rings_done = steps + 1
        if rings_done % RINGS_PER_REPORT == 0:
            progress.report(cells_reached / len(unvisited))
