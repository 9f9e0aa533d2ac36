"""The rules of 2048.

`Cells` is a board as bytes, row by row, with each tile as its exponent: 0 for empty, 1 for a 2.
Chance comes from `roll`, which gives the same large number for the same seed and turn.
"""

from typing import NamedTuple

from tui_games.core.chance import roll, seed_or_fresh
from tui_games.core.errors import InputError
from tui_games.core.game import Game
from tui_games.core.moves import Move
from tui_games.core.rules import Leaderboard, Result
from tui_games.twenty48.board import (
    DEFAULT_SIZE,
    EMPTY,
    FOUR_ONE_IN,
    MARKER,
    SIZES,
    TILE_VALUES,
    Cells,
    Tiles,
    cells_of,
    legal_moves,
    points_in,
    rows_of,
    size_of,
    slide_cells,
    tiles_of,
)
from tui_games.twenty48.notation import score_and_grid

NAME = "2048"
WINNING_TILE = 2048
TWO = b"\1"
FOUR = b"\2"
"""The two tiles that can appear, as they are written in `Cells`."""
STARTING_TILES = (TWO, TWO)
POINTS_IN_A_FOUR = 4
"""What a 4 would have scored, had the player built it from two 2s."""


class Position(NamedTuple):
    cells: Cells
    turn: int
    unearned: int
    """The points in tiles that were dealt, not built: the starting board, and each new 4."""

    @property
    def tiles(self) -> Tiles:
        return tiles_of(self.cells)

    @property
    def board(self) -> list[list[int]]:
        """Rows of tile values, with 0 for an empty cell."""
        return rows_of(self.tiles)

    @property
    def score(self) -> int:
        """The points that the tiles are worth, less those that the player did not earn."""
        return points_in(self.cells) - self.unearned

    @property
    def won(self) -> bool:
        return TILE_VALUES[max(self.cells)] >= WINNING_TILE

    @property
    def over(self) -> bool:
        is_full = 0 not in self.cells
        return is_full and not legal_moves(self.cells)


class Spawn(NamedTuple):
    """A new tile in a game that was recorded elsewhere."""

    cell: int
    is_four: bool


class Twenty48Rules(NamedTuple):
    size: int
    seed: int
    board: Tiles | None = None
    """A starting board that the player chose, in place of the two dealt tiles."""
    spawns: tuple[Spawn, ...] | None = None
    """An imported game's new tile for each turn. If a turn has no recorded tile, or the tile's cell
    is taken, the seed deals a tile instead."""

    @property
    def name(self) -> str:
        return NAME

    @property
    def charges_for_aid(self) -> bool:
        return False

    @property
    def leaderboard(self) -> Leaderboard:
        return leaderboard_for(self.size)

    def start(self) -> Position:
        """Return the first position: the board that the player chose, or two dealt tiles."""
        if self.board:
            cells = cells_of(self.board)
        else:
            cells = EMPTY * self.size**2
            for tile_number, tile in enumerate(STARTING_TILES):
                where = roll(self.seed, turn=0, stream=tile_number)
                cells = _place(cells, tile, where)
        return Position(cells, turn=0, unearned=points_in(cells))

    def legal_moves(self, state: Position) -> tuple[Move, ...]:
        return legal_moves(state.cells)

    def play(self, state: Position, move: Move) -> Position | None:
        """Slide the tiles and add a new one. Return None if the move changes nothing."""
        if move is Move.WAIT:
            return None
        before, turn, unearned = state
        cells = slide_cells(before, move)
        if cells == before:
            return None
        spawn = None
        if self.spawns:
            spawn = _recorded_spawn(self.spawns, turn, cells)
        if spawn is None:
            # One roll decides the new tile. Its last decimal digit chooses between a 2 and a 4, and
            # its other digits choose the empty cell. Turn 0's rolls dealt the starting tiles.
            where, last_digit = divmod(roll(self.seed, turn + 1), FOUR_ONE_IN)
            is_four = last_digit == 0
        else:
            # `_place` counts only empty cells, so count those that come before the recorded cell.
            where = cells[: spawn.cell].count(EMPTY)
            is_four = spawn.is_four
        if is_four:
            return Position(_place(cells, FOUR, where), turn + 1, unearned + POINTS_IN_A_FOUR)
        return Position(_place(cells, TWO, where), turn + 1, unearned)

    def result(self, state: Position) -> Result | None:
        """Return the score and the largest tile, or None if nothing has been scored."""
        score = state.score
        if score == 0:
            return None
        largest_tile = TILE_VALUES[max(state.cells)]
        return Result(score, largest_tile)

    def draw(self, state: Position) -> str:
        return score_and_grid(state.tiles, state.score)


Twenty48Game = Game[Twenty48Rules, Position]


def new_rules(size: int | None, seed: int | None, board: Tiles | None = None) -> Twenty48Rules:
    """Check a setup, and fill in what it leaves out."""
    if size is not None and size not in SIZES:
        raise InputError(f"a board's size is from {SIZES[0]} to {SIZES[-1]}, not {size}")
    if board:
        board_size = size_of(board)
        if size is not None and size != board_size:
            raise InputError(f"--board is {board_size}×{board_size}, but --size is {size}")
        size = board_size
    elif size is None:
        size = DEFAULT_SIZE
    return Twenty48Rules(size, seed_or_fresh(seed), board)


def leaderboard_for(size: int) -> Leaderboard:
    return Leaderboard(f"{size}x{size}", f"{size}×{size}")


def _recorded_spawn(spawns: tuple[Spawn, ...], turn: int, cells: Cells) -> Spawn | None:
    """Return an imported game's new tile for this turn, or None if it is missing or is blocked."""
    if turn >= len(spawns):
        return None
    spawn = spawns[turn]
    if cells[spawn.cell]:
        return None
    return spawn


def _place(cells: Cells, tile: bytes, where: int) -> Cells:
    """Put `tile` in empty cell number `where`, counting row by row from 0 and wrapping round."""
    cells_to_skip = where % cells.count(0)
    # Faster than a loop: hide the empty cells to skip, fill the next one, and bring them back.
    hidden = cells.replace(EMPTY, MARKER, cells_to_skip)
    filled = hidden.replace(EMPTY, tile, 1)
    return filled.replace(MARKER, EMPTY)
