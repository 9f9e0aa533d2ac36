"""A maze's map: what is where before anything moves.

A "piece" is the number that says what is on a cell, such as `WALL`. A "cell" is an index into one
flat sequence that holds all the rows, so the cell below it is `cell + stride`.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import pairwise
from types import MappingProxyType

from tui_games.core.errors import InputError
from tui_games.core.moves import Move
from tui_games.core.text import quoted

FLOOR = 0
WALL = 1
LANTERN = 2
PLAYER = 3
WANDERER = 4
TREASURE = 5
PATROL_UP = 6
PATROL_DOWN = 7
PATROL_LEFT = 8
PATROL_RIGHT = 9
HUNTER = 10
KEY = 11
DOOR = 12
CRATE = 13
PLATE = 14
GATE = 15

PATROLLERS = range(PATROL_UP, PATROL_RIGHT + 1)
"""A patroller has a piece for each way that it can face."""
SNAKES = (WANDERER, *PATROLLERS, HUNTER)
"""Every kind of snake."""
MOVERS = (PLAYER, CRATE, *SNAKES)
"""The pieces that move. Once such a piece has left its first cell, that cell is floor."""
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
DIGEST_LENGTH = 16

Cell = int
"""An index into `Level.cells`. A neighbour is then one addition away."""


def piece_name(piece: int) -> str:
    """Name a piece that moves, other than the player."""
    if piece in PATROLLERS:
        return "patroller"
    names = {WANDERER: "wanderer", HUNTER: "hunter", CRATE: "crate"}
    return names[piece]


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
        self.title = title
        self.tip = tip
        self.seed = seed
        """The seed to play on when the player gives none."""
        self.known = known or lit
        """True if the walls and items start as remembered."""
        self.lit = lit
        """True if everything shows from the first turn, snakes too."""
        self.glint = glint
        """True if the `GLINTING` pieces show through the fog. It does not change `digest`."""
        self.grid = checked_grid(rows)
        """The rows of the map, with a byte for each piece."""
        check_pieces(b"".join(self.grid))
        self.rows = len(self.grid)
        self.columns = len(self.grid[0])
        self.stride = self.columns + 2
        """The length of a row in `cells`, with the wall at each end."""
        self.cells = _walled_in(self.grid)
        """The piece on every cell, row after row."""
        self._locate_pieces()
        self._work_out_offsets()

    def _locate_pieces(self) -> None:
        """Note the starting cells of the pieces that the rules often ask about."""
        self.start = self.cells.index(PLAYER)
        self.treasure = self.cells.index(TREASURE)
        self.crates = tuple(self.find(CRATE))
        self.plates = tuple(self.find(PLATE))
        self.snakes = tuple(sorted(self._find_all(SNAKES)))
        """Where the snakes of every kind start, in reading order."""
        self.snake_pieces = bytes(self.cells[snake] for snake in self.snakes)
        """The piece of each snake in `snakes`, which says what kind of snake it is."""
        self.has_wanderers = WANDERER in self.snake_pieces
        """True if any snake moves by chance. If none does, the seed makes no difference."""

    def _work_out_offsets(self) -> None:
        """Note what must be added to a cell to get each of the cells near it."""
        up = -self.stride
        down = self.stride
        left = -1
        right = 1
        self.steps = {
            Move.UP: up,
            Move.DOWN: down,
            Move.LEFT: left,
            Move.RIGHT: right,
            Move.WAIT: 0,
        }
        """What each move adds to a cell."""
        self.move_by_step = {step: move for move, step in self.steps.items()}
        self.sides = (up, down, left, right)
        """What to add to a cell for its four neighbours."""
        row_above = (up + left, up, up + right)
        row_below = (down + left, down, down + right)
        self.neighbourhood: tuple[int, ...] = (*row_above, left, 0, right, *row_below)
        """What to add to a cell for itself and the eight around it."""

    @cached_property
    def digest(self) -> str:
        """A hash of the map. Records are filed under it, so renaming a level's file loses none."""
        import hashlib  # Loads OpenSSL, which a game of 2048 has no need of.

        content = b"\n".join(self.grid)
        if self.lit:
            content += b"lit"
        elif self.known:
            content += b"known"
        return hashlib.sha256(content).hexdigest()[:DIGEST_LENGTH]

    @cached_property
    def glints(self) -> tuple[Cell, ...]:
        """The cells that show through the fog from the start."""
        if not self.glint:
            return ()
        return tuple(self._find_all(GLINTING))

    @property
    def is_puzzle(self) -> bool:
        """True if neither luck nor exploring plays a part."""
        return self.known and not self.has_wanderers

    def cell(self, row: int, column: int) -> Cell:
        """Return the cell at a row and a column, counted from 0 without the surrounding wall."""
        return (row + 1) * self.stride + column + 1

    def place(self, cell: Cell) -> tuple[int, int]:
        """Return a cell's row and column, counted from 0.

        The surrounding wall is in rows -1 and `rows`, and in columns -1 and `columns`.
        """
        row, column = divmod(cell, self.stride)
        return row - 1, column - 1

    def inside(self, cell: Cell) -> bool:
        """True for a cell of the map itself, and not of the wall round it."""
        row, column = self.place(cell)
        return 0 <= row < self.rows and 0 <= column < self.columns

    def distance(self, one: Cell, other: Cell) -> int:
        """Return the Manhattan distance between two cells, ignoring any walls."""
        row, column = divmod(one, self.stride)
        other_row, other_column = divmod(other, self.stride)
        return abs(row - other_row) + abs(column - other_column)

    def moves_along(self, way: Iterable[Cell]) -> list[Move]:
        """Return the moves that lead from each cell of a way to the next."""
        return [self.move_by_step[next_cell - cell] for cell, next_cell in pairwise(way)]

    def find(self, piece: int) -> Iterator[Cell]:
        """Yield each cell on which this kind of piece starts, in reading order."""
        cell = self.cells.find(piece)
        while cell != -1:
            yield cell
            cell = self.cells.find(piece, cell + 1)

    def _find_all(self, pieces: Iterable[int]) -> list[Cell]:
        """Return the cells of several kinds of piece, one kind after another."""
        cells: list[Cell] = []
        for piece in pieces:
            if piece in self.cells:  # Most kinds are absent, and this is the quick way to tell.
                cells.extend(self.find(piece))
        return cells

    def altered(self, changes: Mapping[Cell, int]) -> "Level":
        """Return a copy with other pieces on some of its cells."""
        grid = [bytearray(row) for row in self.grid]
        for cell, piece in changes.items():
            row, column = self.place(cell)
            grid[row][column] = piece
        return Level(grid, self.title, self.tip, self.seed, self.known, self.lit, self.glint)

    def ground(self, has_key: bool) -> bytes:
        """Return `cells`, with each door turned into a wall unless the player has a key."""
        if has_key:
            return self.cells
        return self.cells.replace(bytes([DOOR]), bytes([WALL]))


def _walled_in(grid: Sequence[bytes]) -> bytes:
    """Return the rows end to end, with a wall added on all four sides."""
    wall = bytes([WALL])
    rows = [wall + row + wall for row in grid]
    row_of_wall = wall * len(rows[0])
    return b"".join([row_of_wall, *rows, row_of_wall])


def check_size(rows: int, columns: int) -> None:
    if max(rows, columns) > MAX_SIDE:
        raise InputError(
            f"{rows:,} × {columns:,} cells is past the size limit of {MAX_SIDE:,} × {MAX_SIDE:,}"
        )
    if min(rows, columns) < 1:
        raise InputError("a level needs at least one row and one column")


def check_pieces(cells: bytes, symbols: str = GLYPHS) -> None:
    """Raise `InputError` if a level has too few or too many of some piece.

    `symbols` has the character by which the error message shows each piece.
    """
    for piece, name in ONE_OF_EACH.items():
        count = cells.count(piece)
        if not count:
            raise InputError(f"it has no {name} ({symbols[piece]})")
        if count > 1:
            raise InputError(f"it has {count:,} {name}s ({symbols[piece]}), not one")
    hunters = cells.count(HUNTER)
    if hunters > MAX_HUNTERS:
        raise InputError(f"it has {hunters:,} hunters (H), and the limit is {MAX_HUNTERS}")
    snakes = sum(cells.count(piece) for piece in SNAKES)
    if snakes > MAX_SNAKES:
        raise InputError(f"it has {snakes:,} snakes, and the limit is {MAX_SNAKES}")
    crates = cells.count(CRATE)
    if crates > MAX_CRATES:
        raise InputError(f"it has {crates:,} crates (B), and the limit is {MAX_CRATES}")
    if GATE in cells and PLATE not in cells:
        raise InputError("a gate (G) needs a plate (=)")
    if PLATE in cells and GATE not in cells:
        raise InputError("a plate (=) needs a gate (G)")


def checked_grid(rows: Sequence[Sequence[int]]) -> tuple[bytes, ...]:
    """Return the rows as bytes. Refuse anything but a rectangle of pieces' numbers."""
    columns = len(rows[0]) if rows else 0
    check_size(len(rows), columns)
    for number, row in enumerate(rows, 1):
        if len(row) != columns:
            raise InputError(f"row {number} of its grid is not as long as the first")
        if not _holds_only_pieces(row):
            raise InputError(f"row {number} of its grid may hold only the numbers 0 to {GATE}")
    return tuple(bytes(row) for row in rows)


def _holds_only_pieces(row: Sequence[int]) -> bool:
    """True if every value in a row is the number of a piece."""
    if not isinstance(row, bytes | bytearray):
        # A row from a JSON file may hold anything, and `True` or `1.0` would pass for a 1.
        types = {type(value) for value in row}
        if types != {int}:
            return False
    return _PIECES.issuperset(row)


def parse_dimensions(text: str) -> tuple[int, int]:
    """Read a size such as `21x31`, as its rows and its columns."""
    size = re.fullmatch(r"\s*(?P<rows>\d{1,9})\s*[xX×*,]\s*(?P<columns>\d{1,9})\s*", text)
    if not size:
        raise InputError(f"{quoted(text)} is not a size: give rows and columns, such as 21x31")
    return int(size["rows"]), int(size["columns"])
