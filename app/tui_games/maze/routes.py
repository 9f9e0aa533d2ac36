"""Distances on foot, as if there were no snakes. All come from one breadth-first search."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import count

from tui_games.core import progress
from tui_games.maze.level import DOOR, KEY, WALL, Cell, Level

NO_ROUTE = -1
RINGS_PER_REPORT = 100
_IS_OPEN = bytes(piece != WALL for piece in range(256))


class LazyMap(dict[Cell, int]):
    """A value for each cell, worked out when first asked for, so a large map costs no more."""

    def __init__(self, value_at: Callable[[Cell], int]) -> None:
        self._value_at = value_at

    def __missing__(self, cell: Cell) -> int:
        value = self[cell] = self._value_at(cell)
        return value


class Distances:
    """The steps to each cell from the nearest of some others, measured only as far as is asked."""

    def __init__(
        self, sides: Sequence[int], is_open: Callable[[Cell], bool], sources: Mapping[Cell, int]
    ) -> None:
        """`sources` has the cells to measure from, and the steps that each starts with."""
        unvisited = LazyMap(is_open)
        unvisited.update(dict.fromkeys(sources, True))
        self._sides, self._steps = sides, dict[Cell, int]()
        self._rings = enumerate(_flood(unvisited, sides, sources))

    def to(self, cell: Cell) -> int | None:
        """Return the steps to a cell, or None if there is no way."""
        if cell not in self._steps:
            for steps, ring in self._rings:
                self._steps.update(dict.fromkeys(ring, steps))
                if cell in self._steps:
                    break
        return self._steps.get(cell)

    def way_to(self, cell: Cell) -> list[Cell]:
        """Return the cells of a shortest way, both ends included, or none if there is no way."""
        if (length := self.to(cell)) is None:
            return []
        backward = [cell]
        for steps in reversed(range(length)):
            beside = (backward[-1] + side for side in reversed(self._sides))
            backward.append(next(cell for cell in beside if self._steps.get(cell) == steps))
        return backward[::-1]

    def nearest_first(self) -> Iterator[tuple[Cell, int]]:
        """Yield each cell within reach, and the steps to it."""
        yield from list(self._steps.items())
        for steps, ring in self._rings:
            measured = dict.fromkeys(ring, steps)
            self._steps.update(measured)
            yield from measured.items()


def rings(level: Level, origin: Cell, *, key: bool = True) -> Iterator[list[Cell]]:
    """Yield the cells that are 0 steps from `origin`, then 1, and so on."""
    return _flood(bytearray(level.ground(key).translate(_IS_OPEN)), level.sides, {origin: 0})


def steps_from(level: Level, sources: Mapping[Cell, int], *, key: bool = True) -> list[int]:
    """Return each cell's steps from the nearest of `sources`, or `NO_ROUTE`."""
    unvisited = bytearray(level.ground(key).translate(_IS_OPEN))
    distances = [NO_ROUTE] * len(unvisited)
    for steps, ring in enumerate(_flood(unvisited, level.sides, sources)):
        for cell in ring:
            distances[cell] = steps
    return distances


@lru_cache(maxsize=1)
def steps_left(level: Level) -> tuple[Sequence[int], Sequence[int]]:
    """Return each cell's steps to the treasure, or `NO_ROUTE`: without a key, then with one."""
    with_key = steps_from(level, {level.treasure: 0})
    if DOOR not in level.cells:
        return with_key, with_key
    # Without a key, each key counts as a goal that starts with the steps left from there.
    keys = {cell: with_key[cell] for cell in level.find(KEY) if with_key[cell] != NO_ROUTE}
    return steps_from(level, {level.treasure: 0} | keys, key=False), with_key


def shortest_route(level: Level) -> int | None:
    """Count the steps to the treasure, by way of a key if need be. None if it is cut off."""
    steps = steps_left(level)[False][level.start]
    return None if steps == NO_ROUTE else steps


def _flood(
    unvisited: bytearray | LazyMap, sides: Sequence[int], sources: Mapping[Cell, int]
) -> Iterator[list[Cell]]:
    """Yield ring after ring of cells. `unvisited` is true of each open cell until it is reached.

    Each source joins at the ring of its number. The generators pick cells from a ring, so its
    order is part of what a seed deals.
    """
    joining = defaultdict[int, list[Cell]](list)
    for cell, steps in sources.items():
        joining[steps].append(cell)
    ring: list[Cell] = []
    reached = 0
    for steps in count():
        inner, ring = ring, []
        for side in sides:
            for cell in inner:
                if unvisited[cell + side]:
                    unvisited[cell + side] = False
                    ring.append(cell + side)
        for cell in joining.pop(steps, ()):
            if unvisited[cell]:
                unvisited[cell] = False
                ring.append(cell)
        if not (ring or joining):
            return
        yield ring
        reached += len(ring)
        if (steps + 1) % RINGS_PER_REPORT == 0:
            progress.report(reached / len(unvisited))
