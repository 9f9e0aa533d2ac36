"""Distances on foot, as if there were no snakes. All come from one breadth-first search."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache

from tui_games.core import progress
from tui_games.maze.level import DOOR, FLOOR, KEY, WALL, Cell, Level

NO_ROUTE = -1
CELLS_PER_REPORT = 8192


class LazyGround(dict[Cell, int]):
    """The piece on each cell, worked out when first asked for, so a large map costs no more."""

    def __init__(self, piece_at: Callable[[Cell], int]) -> None:
        self._piece_at = piece_at

    def __missing__(self, cell: Cell) -> int:
        piece = self[cell] = self._piece_at(cell)
        return piece


class Distances:
    """The steps to each cell from the nearest of some others, measured only as far as is asked."""

    def __init__(
        self, sides: Sequence[int], is_open: Callable[[Cell], bool], sources: Mapping[Cell, int]
    ) -> None:
        """`sources` has the cells to measure from, and the steps that each starts with."""
        ground = LazyGround(lambda cell: FLOOR if cell in sources or is_open(cell) else WALL)
        self._sides = sides
        self._rings = enumerate(_flood(ground, sides, sources))
        self._steps: dict[Cell, int] = {}

    def to(self, cell: Cell) -> int | None:
        """Return the steps to a cell, or None if there is no way."""
        while cell not in self._steps and self._widen() is not None:
            pass
        return self._steps.get(cell)

    def way_to(self, cell: Cell) -> list[Cell]:
        """Return the cells of a shortest way, both ends included, or none if there is no way."""
        if self.to(cell) is None:
            return []
        backward = [cell]
        for steps in reversed(range(self._steps[cell])):
            beside = (backward[-1] + side for side in reversed(self._sides))
            backward.append(next(cell for cell in beside if self._steps.get(cell) == steps))
        return backward[::-1]

    def nearest_first(self) -> Iterator[tuple[Cell, int]]:
        """Yield each cell within reach, and the steps to it."""
        yield from list(self._steps.items())
        while (ring := self._widen()) is not None:
            yield from ring.items()

    def _widen(self) -> dict[Cell, int] | None:
        """Measure one ring more and return it, or None if all is measured."""
        for steps, cells in self._rings:
            ring = dict.fromkeys(cells, steps)
            self._steps.update(ring)
            return ring
        return None


def rings(level: Level, origin: Cell, *, key: bool = True) -> Iterator[list[Cell]]:
    """Yield the cells that are 0 steps from `origin`, then 1, and so on."""
    return _flood(bytearray(level.ground(key)), level.sides, {origin: 0})


@lru_cache(maxsize=1)
def steps_left(level: Level) -> tuple[Sequence[int], Sequence[int]]:
    """Return each cell's steps to the treasure, or `NO_ROUTE`: without a key, then with one."""
    has_doors = DOOR in level.cells
    with progress.stage(0, 0.5 if has_doors else 1):
        with_key = _steps_everywhere(level, {level.treasure: 0}, key=True)
    if not has_doors:
        return with_key, with_key
    # Without a key, each key counts as a goal that starts with the steps left from there.
    keys = {cell: with_key[cell] for cell in level.find(KEY) if with_key[cell] != NO_ROUTE}
    with progress.stage(0.5, 1):
        return _steps_everywhere(level, {level.treasure: 0} | keys, key=False), with_key


def shortest_route(level: Level) -> int | None:
    """Count the steps to the treasure, by way of a key if need be. None if it is cut off."""
    steps = steps_left(level)[False][level.start]
    return None if steps == NO_ROUTE else steps


def _steps_everywhere(level: Level, sources: Mapping[Cell, int], key: bool) -> list[int]:
    distances = [NO_ROUTE] * len(level.cells)
    for steps, ring in enumerate(_flood(bytearray(level.ground(key)), level.sides, sources)):
        for cell in ring:
            distances[cell] = steps
    return distances


def _flood(
    ground: bytearray | LazyGround, sides: Sequence[int], sources: Mapping[Cell, int]
) -> Iterator[list[Cell]]:
    """Yield ring after ring of cells, and fill `ground` with wall as they are reached.

    Each source joins at the ring of its number. The generators pick cells from a ring, so its
    order is part of what a seed deals.
    """
    joining = defaultdict[int, list[Cell]](list)
    for cell, steps in sources.items():
        joining[steps].append(cell)
    ring: list[Cell] = []
    steps = reached = reported = 0
    while True:
        for cell in joining.pop(steps, ()):
            if ground[cell] != WALL:
                ground[cell] = WALL
                ring.append(cell)
        if not (ring or joining):
            return
        yield ring
        steps, reached = steps + 1, reached + len(ring)
        if reached - reported > CELLS_PER_REPORT:
            reported = reached
            progress.report(reached / len(ground))
        inner, ring = ring, []
        for side in sides:
            for cell in inner:
                if ground[cell + side] != WALL:
                    ground[cell + side] = WALL
                    ring.append(cell + side)
