"""A scene says what is to be drawn, cell by cell. It is of a run, or of a level's plan."""

from collections.abc import Iterable
from typing import Protocol

from tui_games.tui.maze.tiles import Tile

Place = tuple[int, int]
"""A row and a column, from 0. The wall round the map is at -1, and at `rows` or `columns`."""


class Scene(Protocol):
    """What a board asks of a `RunScene` or a `PlanScene`."""

    rows: int
    columns: int
    focus: Place
    """The place to keep in view: the player's, or the cursor's."""
    sight: int
    """How many cells to keep in view on each side of the focus."""

    def at(self, row: int, column: int) -> Tile | None:
        """Return a cell's tile, or None for ground that the player has not seen."""

    def places_to_frame(self) -> list[Place]:
        """Return other places to keep in view if they fit, the most important first."""

    def landmarks(self) -> Iterable[Place]:
        """Return the places that a scaled-down map must not lose, the most important last."""
