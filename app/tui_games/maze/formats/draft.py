"""A map that is being drawn, and so may not be playable yet."""

from collections.abc import Iterable
from typing import NamedTuple, Self

from tui_games.core.errors import InputError
from tui_games.core.text import printable
from tui_games.maze.level import (
    DOOR,
    FLOOR,
    KEY,
    MAX_TIP_LENGTH,
    MAX_TITLE_LENGTH,
    PATROL_DOWN,
    PATROL_LEFT,
    PATROL_RIGHT,
    PATROL_UP,
    PLAYER,
    TREASURE,
    Level,
)
from tui_games.maze.routes import NO_ROUTE, shortest_route, steps_left

_MIRRORED = bytes.maketrans(bytes([PATROL_LEFT, PATROL_RIGHT]), bytes([PATROL_RIGHT, PATROL_LEFT]))
_FLIPPED = bytes.maketrans(bytes([PATROL_UP, PATROL_DOWN]), bytes([PATROL_DOWN, PATROL_UP]))


class Draft(NamedTuple):
    grid: tuple[bytes, ...]
    title: str = ""
    tip: str = ""
    seed: int | None = None
    known: bool = False
    numeric: bool = False
    """True if it was written in numbers, and should be again if its pieces allow."""
    lit: bool = False
    glint: bool = False

    @classmethod
    def of(cls, level: Level) -> Self:
        draft = cls(level.grid, level.title, level.tip, level.seed, level.known)
        return draft._replace(lit=level.lit, glint=level.glint)

    @property
    def classic(self) -> bool:
        """True if the numeric format has a digit for each of its pieces."""
        return max(map(max, self.grid)) <= TREASURE

    def painted(self, places: Iterable[tuple[int, int]], piece: int) -> Self:
        """Put a piece down. There is only one player and one treasure, so either is moved."""
        grid = list(self.grid)
        for row, column in places:
            if piece in (PLAYER, TREASURE):
                grid = [line.replace(bytes([piece]), bytes([FLOOR])) for line in grid]
            grid[row] = grid[row][:column] + bytes([piece]) + grid[row][column + 1 :]
        return self._replace(grid=tuple(grid))

    def resized(self, rows: int, columns: int) -> Self:
        """Add or take away rows and columns, at the bottom and on the right."""
        lines = [*self.grid, *[b""] * rows][:rows]
        grid = tuple(line[:columns].ljust(columns, bytes([FLOOR])) for line in lines)
        return self._replace(grid=grid)

    def shifted(self, down: int, right: int) -> Self:
        """Move the whole drawing. What leaves one edge comes in at the other, so none is lost."""
        top, left = -down % len(self.grid), -right % len(self.grid[0])
        rows = self.grid[top:] + self.grid[:top]
        return self._replace(grid=tuple(row[left:] + row[:left] for row in rows))

    def mirrored(self) -> Self:
        """Swap left and right."""
        return self._replace(grid=tuple(row[::-1].translate(_MIRRORED) for row in self.grid))

    def flipped(self) -> Self:
        """Swap top and bottom."""
        return self._replace(grid=tuple(row.translate(_FLIPPED) for row in reversed(self.grid)))

    def level(self) -> Level:
        """Return the level, or raise an `InputError` that says in a few words what is wrong."""
        title = printable(self.title).strip()[:MAX_TITLE_LENGTH]
        tip = printable(self.tip).strip()[:MAX_TIP_LENGTH]
        level = Level(self.grid, title, tip, self.seed, self.known, self.lit, self.glint)
        if shortest_route(level) is None:
            raise InputError(f"there is no way to the treasure: {_obstacle(level)}")
        return level


def _obstacle(level: Level) -> str:
    if DOOR not in level.cells or steps_left(level)[True][level.start] == NO_ROUTE:
        return "walls cut it off from the player"
    if KEY in level.cells:
        return "no key (k) can be reached"
    return "a door (D) needs a key (k)"
