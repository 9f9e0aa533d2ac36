"""How far it is to the treasure or a key, over known ground and as if there were no snakes."""

from functools import lru_cache

from tui_games.core import progress
from tui_games.maze.hints.knowledge import KnownMap
from tui_games.maze.level import Cell


class StepsTo:
    """Steps to the nearest of some cells over known ground, measured only as far as is needed."""

    def __init__(self, known_map: KnownMap, targets: tuple[Cell, ...]) -> None:
        self._map, self.targets = known_map, targets
        self._steps = dict.fromkeys(targets, 0)
        self._ring, self._radius = list(targets), 0

    def reaches(self, cell: Cell) -> bool:
        while self._ring and cell not in self._steps:
            self._widen()
        return cell in self._steps

    def from_cell(self, cell: Cell) -> int:
        """Return the steps from a cell that `reaches` one of them."""
        if cell not in self._steps:
            self.reaches(cell)
        return self._steps[cell]

    def _widen(self) -> None:
        progress.report(0)
        known_map, steps = self._map, self._steps
        ring = {cell + side for cell in self._ring for side in known_map.sides}
        self._ring = [cell for cell in ring if cell not in steps and known_map.walkable(cell)]
        self._radius += 1
        steps.update(dict.fromkeys(self._ring, self._radius))


@lru_cache(maxsize=8)
def steps_to(known_map: KnownMap, targets: tuple[Cell, ...]) -> StepsTo:
    """Cached because the map stays the same for as long as nothing new is seen."""
    return StepsTo(known_map, targets)
