"""An empty maze with the player in a corner, measured so that it can be furnished."""

from collections.abc import Callable, Iterator

from tui_games.core import progress
from tui_games.maze.generator.dice import Dice
from tui_games.maze.level import FLOOR, PLAYER, TREASURE, Cell, Level
from tui_games.maze.routes import rings

LANTERN_DETOURS = range(4, 11)
"""How many steps fetching the lantern may add to the direct route."""
LANTERN_WITHIN = 30
"""The lantern is this near the start at most, or on a large level nobody would find it."""


class Layout:
    def __init__(self, grid: list[bytearray], dice: Dice) -> None:
        self._grid = grid
        # Corners are always floor. A level must have a treasure, so one stands in for now.
        row, column = dice.pick([0, -1]), dice.pick([0, -1])
        grid[row][column], grid[~row][~column] = PLAYER, TREASURE
        self.bare = Level(grid)
        """The walls and the start. Nothing that is put in the layout shows here."""
        self.put(FLOOR, self.bare.treasure)
        with progress.stage(0, 0.3):
            self.rings = list(rings(self.bare, self.bare.start))
            """The cells by their steps from the start."""

    def put(self, piece: int, cell: Cell) -> None:
        row, column = self.bare.place(cell)
        self._grid[row][column] = piece

    def is_free(self, cell: Cell) -> bool:
        row, column = self.bare.place(cell)
        return self._grid[row][column] == FLOOR

    def level(self, title: str = "") -> Level:
        return Level(self._grid, title)

    def where(self, wanted: Callable[[Cell], bool], nearest: int = 0) -> Iterator[Cell]:
        """Yield the cells that are wanted, from `nearest` steps from the start outward."""
        for ring in self.rings[nearest:]:
            progress.report(1)
            yield from filter(wanted, ring)

    def detours(self, treasure: Cell, route: int) -> list[int]:
        """Return, for each cell, how many steps a visit to it adds to the direct route."""
        detours = [-route] * len(self.bare.cells)
        for steps, ring in enumerate(self.rings):
            progress.report(0.3)
            for cell in ring:
                detours[cell] += steps
        with progress.stage(0.3, 1):
            for steps, ring in enumerate(rings(self.bare, treasure)):
                for cell in ring:
                    detours[cell] += steps
        return detours

    def lantern_places(self, detours: list[int], route: int) -> list[Cell]:
        """Return the cells that are early on the way, but a little off it."""
        early = (
            cell for ring in self.rings[2 : min(route * 2 // 3, LANTERN_WITHIN)] for cell in ring
        )
        return [cell for cell in early if detours[cell] in LANTERN_DETOURS]
