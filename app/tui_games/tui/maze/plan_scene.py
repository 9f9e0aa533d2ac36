"""The scene of a level's plan, as the editor and the list of levels show it.

A plan is the whole map before any play, with no fog. A `Tile` describes what to draw in one cell.
"""

from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType

from tui_games.maze.level import FLOOR, GLYPHS, WALL
from tui_games.tui.maze.palette import DAYLIGHT, UNLIT
from tui_games.tui.maze.scene import Place
from tui_games.tui.maze.tiles import QUERY, Mark, Tile

Signs = Mapping[Place, str]
"""What the editor writes on a plan: the arrows of a route, and `QUERY` beside a piece."""
NO_SIGNS: Signs = MappingProxyType({})


def plan_tile(piece: int) -> Tile:
    """Return how a piece looks on a plan, where the walls are in daylight."""
    return Tile(piece, DAYLIGHT if piece == WALL else UNLIT)


_TILES = tuple(plan_tile(piece) for piece in range(len(GLYPHS)))
"""Each piece's tile, made once, since every repaint asks for every cell in view."""
_EDGE = Tile(WALL, DAYLIGHT, Mark.EDGE)


class PlanScene:
    """A whole map in plain light. It need not be a level that can be played."""

    sight = 0

    def __init__(
        self, grid: Sequence[bytes], cursor: Place | None = None, signs: Signs = NO_SIGNS
    ) -> None:
        self.rows = len(grid)
        self.columns = len(grid[0])
        self.focus = (0, 0) if cursor is None else cursor
        self._grid = grid
        self._cursor = cursor
        self._signs = signs

    def at(self, row: int, column: int) -> Tile:
        """Return a cell's tile, with any sign that is written on it, and the cursor.

        A sign is either a question mark, or the arrows of the route that passes through the cell.
        """
        if not (0 <= row < self.rows and 0 <= column < self.columns):
            return _EDGE
        place = (row, column)
        piece = self._grid[row][column]
        tile = _TILES[piece]
        sign = self._signs.get(place)
        if sign == QUERY:
            tile = tile._replace(sign=sign)
        elif sign and piece == FLOOR:
            tile = tile._replace(mark=Mark.ROUTE, sign=sign)
        elif sign:  # Only colour the ground, since the route's arrow would hide part of the piece.
            tile = tile._replace(mark=Mark.ROUTE)
        if place == self._cursor:
            return tile._replace(under_cursor=True)
        return tile

    def places_to_frame(self) -> list[Place]:
        """Return nothing, since only the cursor must be in view."""
        return []

    def landmarks(self) -> Iterable[Place]:
        """Yield the place of every piece other than floor and wall.

        Pieces are numbers. Floor is 0 and wall is 1, so every other piece is greater than `WALL`.
        """
        for row, line in enumerate(self._grid):
            if max(line) <= WALL:  # This quickly skips most rows of a large map.
                continue
            for column, piece in enumerate(line):
                if piece > WALL:
                    yield row, column
