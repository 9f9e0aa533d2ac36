"""A maze's map: what is where before anything moves."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from tui_games.core.errors import InputError
from tui_games.core.moves import Move

FLOOR, WALL, LANTERN, PLAYER, SNAKE, TREASURE = range(6)
GLYPHS = " O@P~$"
"""How each of those is drawn, by its number."""
FRAME_GLYPH = "*"

MAX_SIDE = 1000
MAX_SNAKES = 100

Cell = int
"""An index into `Level.cells`. A neighbour is then one addition away."""


class Level:
    """A checked grid, stored with a wall all round it so that no step needs a bounds check."""

    def __init__(self, rows: Sequence[Sequence[int]], title: str = "") -> None:
        self.title = title
        self.grid = grid = _checked(rows)
        self.rows, self.columns = len(grid), len(grid[0])
        self.stride = self.columns + 2
        wall = bytes([WALL])
        edge = wall * self.stride
        self.cells = edge + b"".join(wall + row + wall for row in grid) + edge
        self.start = self.cells.index(PLAYER)
        self.treasure = self.cells.index(TREASURE)
        self.snakes = tuple(self.find(SNAKE))
        self.steps = {
            Move.UP: -self.stride,
            Move.DOWN: self.stride,
            Move.LEFT: -1,
            Move.RIGHT: 1,
            Move.WAIT: 0,
        }
        """What each move adds to a cell."""
        self.sides = (-self.stride, self.stride, -1, 1)
        """What to add to a cell for its four neighbours."""
        self.neighbourhood = tuple(
            down * self.stride + right for down in (-1, 0, 1) for right in (-1, 0, 1)
        )
        """What to add to a cell for itself and the eight around it."""

    @cached_property
    def digest(self) -> str:
        """Names the map, whatever its file is called."""
        import hashlib  # Loads OpenSSL, which a game of 2048 has no need of.

        return hashlib.sha256(b"\n".join(self.grid)).hexdigest()[:16]

    def cell(self, row: int, column: int) -> Cell:
        return (row + 1) * self.stride + column + 1

    def place(self, cell: Cell) -> tuple[int, int]:
        """Return the cell's row and column. The frame is at -1, and at `rows` or `columns`."""
        row, column = divmod(cell, self.stride)
        return row - 1, column - 1

    def inside(self, cell: Cell) -> bool:
        row, column = self.place(cell)
        return 0 <= row < self.rows and 0 <= column < self.columns

    def distance(self, one: Cell, other: Cell) -> int:
        """Manhattan distance, walls aside."""
        row, column = divmod(one, self.stride)
        other_row, other_column = divmod(other, self.stride)
        return abs(row - other_row) + abs(column - other_column)

    def find(self, thing: int) -> Iterator[Cell]:
        cell = -1
        while (cell := self.cells.find(thing, cell + 1)) >= 0:
            yield cell

    def rings(self, origin: Cell) -> Iterator[list[Cell]]:
        """Yield the cells that are 0 steps from `origin`, then 1, and so on, snakes aside."""
        closed = bytearray(self.cells)
        closed[origin] = WALL
        ring = [origin]
        while ring:
            yield ring
            inner, ring = ring, []
            for side in self.sides:
                for cell in inner:
                    if closed[cell + side] != WALL:
                        closed[cell + side] = WALL
                        ring.append(cell + side)

    def shortest_route(self) -> int | None:
        """Count the steps to the treasure, snakes aside. None if walls cut it off."""
        for steps, ring in enumerate(self.rings(self.start)):
            if self.treasure in ring:
                return steps
        return None


def check_size(rows: int, columns: int) -> None:
    if max(rows, columns) > MAX_SIDE:
        raise InputError(
            f"{rows:,} × {columns:,} cells is past the size limit of {MAX_SIDE:,} × {MAX_SIDE:,}"
        )
    if min(rows, columns) < 1:
        raise InputError("a level needs at least one row and one column")


def _checked(rows: Sequence[Sequence[int]]) -> tuple[bytes, ...]:
    check_size(len(rows), len(rows[0]) if rows else 0)
    if len(set(map(len, rows))) > 1:
        raise InputError("its rows are not all the same length")
    if not all(map(frozenset(range(len(GLYPHS))).issuperset, rows)):
        raise InputError(f"a cell must be a number from {FLOOR} to {TREASURE}")
    grid = tuple(map(bytes, rows))
    things = b"".join(grid)
    for thing, name in ((PLAYER, "player"), (TREASURE, "treasure")):
        if (count := things.count(thing)) != 1:
            found = f"{count:,} {name}s" if count else f"no {name}"
            raise InputError(f"it has {found}: a level needs exactly one {thing}")
    if (snakes := things.count(SNAKE)) > MAX_SNAKES:
        raise InputError(f"{snakes:,} snakes is past the limit of {MAX_SNAKES}")
    return grid
