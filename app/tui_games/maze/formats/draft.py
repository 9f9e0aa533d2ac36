"""A map that is being drawn, and so may not be playable yet."""

from collections.abc import Iterable
from typing import NamedTuple, Self

from tui_games.core.errors import InputError
from tui_games.core.text import printable
from tui_games.maze.level import (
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

_FLOOR_BYTE = bytes([FLOOR])
# Tables for `bytes.translate`, which turn patrollers about when the map is turned over.
_MIRRORED = bytes.maketrans(bytes([PATROL_LEFT, PATROL_RIGHT]), bytes([PATROL_RIGHT, PATROL_LEFT]))
_FLIPPED = bytes.maketrans(bytes([PATROL_UP, PATROL_DOWN]), bytes([PATROL_DOWN, PATROL_UP]))


class Draft(NamedTuple):
    """A map and its options, unchecked. Each change returns a new draft."""

    grid: tuple[bytes, ...]
    """Its rows, with a byte for each cell's piece."""
    title: str = ""
    tip: str = ""
    seed: int | None = None
    known: bool = False
    numeric: bool = False
    """True if the map was read from the numeric format, and should be saved in it if possible."""
    lit: bool = False
    glint: bool = False

    @classmethod
    def of(cls, level: Level) -> Self:
        return cls(
            level.grid,
            level.title,
            level.tip,
            level.seed,
            known=level.known,
            lit=level.lit,
            glint=level.glint,
        )

    @property
    def classic(self) -> bool:
        """True if the map has only the pieces 0 to 5, which the numeric format can write."""
        highest_piece = max(max(row) for row in self.grid)
        return highest_piece <= TREASURE

    def painted(self, places: Iterable[tuple[int, int]], piece: int) -> Self:
        """Return the draft with `piece` on each of `places`, which are rows and columns.

        A map has only one player and one treasure, so painting either of those erases the old one.
        """
        grid = list(self.grid)
        piece_byte = bytes([piece])
        for row, column in places:
            if piece in (PLAYER, TREASURE):
                grid = [line.replace(piece_byte, _FLOOR_BYTE) for line in grid]
            line = grid[row]
            grid[row] = line[:column] + piece_byte + line[column + 1 :]
        return self._replace(grid=tuple(grid))

    def resized(self, rows: int, columns: int) -> Self:
        """Add or take away rows and columns, at the bottom and on the right."""
        grid = [row[:columns].ljust(columns, _FLOOR_BYTE) for row in self.grid[:rows]]
        while len(grid) < rows:
            grid.append(_FLOOR_BYTE * columns)
        return self._replace(grid=tuple(grid))

    def shifted(self, down: int, right: int) -> Self:
        """Move the whole drawing. Whatever leaves one edge comes back in at the opposite edge."""
        # Find the old row that will be at the top, and the old column that will be on the left.
        top = -down % len(self.grid)
        left = -right % len(self.grid[0])
        rows = self.grid[top:] + self.grid[:top]
        grid = tuple(row[left:] + row[:left] for row in rows)
        return self._replace(grid=grid)

    def mirrored(self) -> Self:
        """Swap left and right."""
        grid = tuple(row[::-1].translate(_MIRRORED) for row in self.grid)
        return self._replace(grid=grid)

    def flipped(self) -> Self:
        """Swap top and bottom."""
        grid = tuple(row.translate(_FLIPPED) for row in reversed(self.grid))
        return self._replace(grid=grid)

    def level(self) -> Level:
        """Return the level, or raise an `InputError` that says in a few words what is wrong."""
        title = printable(self.title).strip()[:MAX_TITLE_LENGTH]
        tip = printable(self.tip).strip()[:MAX_TIP_LENGTH]
        level = Level(self.grid, title, tip, self.seed, self.known, self.lit, self.glint)
        if shortest_route(level) is None:
            raise InputError(f"there is no way to the treasure: {_obstacle(level)}")
        return level


def _obstacle(level: Level) -> str:
    """Say what keeps the player from the treasure, on a level that has no way to it."""
    steps_with_key = steps_left(level).with_key[level.start]
    if steps_with_key == NO_ROUTE:
        return "walls cut it off from the player"
    if KEY in level.cells:
        return "no key (k) can be reached"
    return "a door (D) needs a key (k)"
