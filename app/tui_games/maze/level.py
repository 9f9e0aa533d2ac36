"""A maze's map: what is where before anything moves. Each kind of piece is a number."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import pairwise
from types import MappingProxyType

from tui_games.core.errors import InputError
from tui_games.core.moves import Move
from tui_games.core.text import quoted

FLOOR, WALL, LANTERN, PLAYER, WANDERER, TREASURE = range(6)
PATROL_UP, PATROL_DOWN, PATROL_LEFT, PATROL_RIGHT = PATROLLERS = range(6, 10)
HUNTER, KEY, DOOR = range(10, 13)
CRATE, PLATE, GATE = range(13, 16)
SNAKES = (WANDERER, *PATROLLERS, HUNTER)
"""Every kind of snake. `WANDERER` is the one that wanders."""
MOVERS = (PLAYER, CRATE, *SNAKES)
"""The pieces that move. The cell on which one starts is floor."""
GLINTING = (TREASURE, KEY, LANTERN, CRATE, PLATE)
"""The pieces that show through the fog on a level with `glint`."""
GLYPHS = " O@P~$^v<>HkDB=G"
"""How each piece is drawn, by its number."""
_PIECES = frozenset(range(len(GLYPHS)))
FRAME_GLYPH = "*"
ONE_OF_EACH = MappingProxyType({PLAYER: "player", TREASURE: "treasure"})

MAX_SIDE = 1000
MAX_SNAKES = 100
MAX_HUNTERS = 3
MAX_CRATES = 6
MAX_TITLE_LENGTH = 40
MAX_TIP_LENGTH = 200

Cell = int
"""An index into `Level.cells`. A neighbour is then one addition away."""


def piece_name(piece: int) -> str:
    """Name a piece that moves, other than the player."""
    if piece in PATROLLERS:
        return "patroller"
    return {WANDERER: "wanderer", HUNTER: "hunter", CRATE: "crate"}[piece]


class Level:
    """A checked grid, stored with a wall all round it so that no step needs a bounds check."""

    def __init__(
        self,
        rows: Sequence[Sequence[int]],
        title: str = "",
        tip: str = "",
        seed: int | None = None,
        known: bool = False,
        lit: bool = False,
        glint: bool = False,
    ) -> None:
        self.title, self.tip = title, tip
        self.seed = seed
        """The seed to play on when the player gives none."""
        self.known = known or lit
        """True if the walls and items start as remembered."""
        self.lit = lit
        """True if everything shows from the first turn, snakes too."""
        self.glint = glint
        """True if the `GLINTING` pieces show through the fog. It does not change `digest`."""
        self.grid = grid = checked_grid(rows)
        check_pieces(b"".join(grid))
        self.rows, self.columns = len(grid), len(grid[0])
        self.stride = self.columns + 2
        wall = bytes([WALL])
        edge = wall * self.stride
        self.cells = edge + b"".join(wall + row + wall for row in grid) + edge
        self.start = self.cells.index(PLAYER)
        self.treasure = self.cells.index(TREASURE)
        self.snakes = tuple(sorted(cell for piece in SNAKES for cell in self.find(piece)))
        """Where the snakes of every kind start, in reading order."""
        self.snake_pieces = bytes(self.cells[snake] for snake in self.snakes)
        self.has_wanderers = WANDERER in self.snake_pieces
        """True if any snake moves by chance. If none does, the seed makes no difference."""
        self.crates, self.plates = tuple(self.find(CRATE)), tuple(self.find(PLATE))
        self.steps = {
            Move.UP: -self.stride,
            Move.DOWN: self.stride,
            Move.LEFT: -1,
            Move.RIGHT: 1,
            Move.WAIT: 0,
        }
        """What each move adds to a cell."""
        self.move_by_step = {step: move for move, step in self.steps.items()}
        self.sides = (-self.stride, self.stride, -1, 1)
        """What to add to a cell for its four neighbours."""
        self.neighbourhood = tuple(
            down * self.stride + right for down in (-1, 0, 1) for right in (-1, 0, 1)
        )
        """What to add to a cell for itself and the eight around it."""

    @cached_property
    def digest(self) -> str:
        """A hash of the map, which keys its records whatever its file is called."""
        import hashlib  # Loads OpenSSL, which a game of 2048 has no need of.

        kind = b"lit" if self.lit else b"known" if self.known else b""
        return hashlib.sha256(b"\n".join(self.grid) + kind).hexdigest()[:16]

    @cached_property
    def glints(self) -> tuple[Cell, ...]:
        """The cells that show through the fog from the start."""
        return tuple(cell for piece in GLINTING for cell in self.find(piece)) if self.glint else ()

    @property
    def is_puzzle(self) -> bool:
        """True if neither luck nor exploring plays a part."""
        return self.known and not self.has_wanderers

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

    def moves_along(self, way: Iterable[Cell]) -> list[Move]:
        """Return the moves that lead from each cell of a way to the next."""
        return [self.move_by_step[to - cell] for cell, to in pairwise(way)]

    def find(self, piece: int) -> Iterator[Cell]:
        cell = -1
        while (cell := self.cells.find(piece, cell + 1)) >= 0:
            yield cell

    def altered(self, changes: Mapping[Cell, int]) -> "Level":
        """Return a copy with other pieces on some of its cells."""
        grid = list(map(bytearray, self.grid))
        for cell, piece in changes.items():
            row, column = self.place(cell)
            grid[row][column] = piece
        return Level(grid, self.title, self.tip, self.seed, self.known, self.lit, self.glint)

    def ground(self, key: bool) -> bytes:
        """Return `cells` as a walker finds them: without a key, each door is a wall."""
        return self.cells if key else self.cells.replace(bytes([DOOR]), bytes([WALL]))


def check_size(rows: int, columns: int) -> None:
    if max(rows, columns) > MAX_SIDE:
        raise InputError(
            f"{rows:,} × {columns:,} cells is past the size limit of {MAX_SIDE:,} × {MAX_SIDE:,}"
        )
    if min(rows, columns) < 1:
        raise InputError("a level needs at least one row and one column")


def check_pieces(cells: bytes, symbols: str = GLYPHS) -> None:
    """Refuse too few or too many of a piece. `symbols` is how the message should write each."""
    for piece, name in ONE_OF_EACH.items():
        count = cells.count(piece)
        if not count:
            raise InputError(f"it has no {name} ({symbols[piece]})")
        if count > 1:
            raise InputError(f"it has {count:,} {name}s ({symbols[piece]}), not one")
    if (hunters := cells.count(HUNTER)) > MAX_HUNTERS:
        raise InputError(f"it has {hunters:,} hunters (H), and the limit is {MAX_HUNTERS}")
    if (snakes := sum(map(cells.count, SNAKES))) > MAX_SNAKES:
        raise InputError(f"it has {snakes:,} snakes, and the limit is {MAX_SNAKES}")
    if (crates := cells.count(CRATE)) > MAX_CRATES:
        raise InputError(f"it has {crates:,} crates (B), and the limit is {MAX_CRATES}")
    if GATE in cells and PLATE not in cells:
        raise InputError("a gate (G) needs a plate (=)")
    if PLATE in cells and GATE not in cells:
        raise InputError("a plate (=) needs a gate (G)")


def checked_grid(rows: Sequence[Sequence[int]]) -> tuple[bytes, ...]:
    """Refuse anything but a rectangle of pieces' numbers."""
    check_size(len(rows), len(rows[0]) if rows else 0)
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise InputError(f"row {number} of its grid is not as long as the first")
        is_numbers = isinstance(row, bytes | bytearray) or set(map(type, row)) == {int}
        if not (is_numbers and _PIECES.issuperset(row)):
            raise InputError(f"row {number} of its grid may hold only the numbers 0 to {GATE}")
    return tuple(map(bytes, rows))


def parse_dimensions(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"\s*(\d{1,9})\s*[xX×*,]\s*(\d{1,9})\s*", text)
    if not found:
        raise InputError(f"{quoted(text)} is not a size: give rows and columns, such as 21x31")
    return int(found[1]), int(found[2])
