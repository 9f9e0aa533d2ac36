"""The rules of 2048."""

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
    NO_TILE,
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
TWO, FOUR = b"\1", b"\2"
STARTING_TILES = (TWO, TWO)
POINTS_IN_A_FOUR = 4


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
        return points_in(self.cells) - self.unearned

    @property
    def won(self) -> bool:
        return TILE_VALUES[max(self.cells)] >= WINNING_TILE

    @property
    def over(self) -> bool:
        return 0 not in self.cells and not legal_moves(self.cells)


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
    """An imported game's new tile for each turn. The seed deals wherever play leaves the script."""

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
        if self.board:
            cells = cells_of(self.board)
        else:
            cells = bytes(self.size**2)
            for stream, tile in enumerate(STARTING_TILES):
                cells = _place(cells, tile, roll(self.seed, 0, stream))
        return Position(cells, turn=0, unearned=points_in(cells))

    def legal_moves(self, state: Position) -> tuple[Move, ...]:
        return legal_moves(state.cells)

    def play(self, state: Position, move: Move) -> Position | None:
        if move is Move.WAIT:
            return None
        before, turn, unearned = state
        cells = slide_cells(before, move)
        if cells == before:
            return None
        if (spawns := self.spawns) and turn < len(spawns) and not cells[spawns[turn].cell]:
            cell, is_four = spawns[turn]
            where = cells.count(0, 0, cell)
        else:
            where, which = divmod(roll(self.seed, turn + 1), FOUR_ONE_IN)
            is_four = not which
        if is_four:
            return Position(_place(cells, FOUR, where), turn + 1, unearned + POINTS_IN_A_FOUR)
        return Position(_place(cells, TWO, where), turn + 1, unearned)

    def result(self, state: Position) -> Result | None:
        score = state.score
        return Result(score, TILE_VALUES[max(state.cells)]) if score else None

    def draw(self, state: Position) -> str:
        return score_and_grid(state.tiles, state.score)


Twenty48Game = Game[Twenty48Rules, Position]


def new_rules(size: int | None, seed: int | None, board: Tiles | None = None) -> Twenty48Rules:
    """Check a setup, and fill in what it leaves out."""
    if size is not None and size not in SIZES:
        raise InputError(f"a board's size is from {SIZES[0]} to {SIZES[-1]}, not {size}")
    found = size_of(board) if board else size or DEFAULT_SIZE
    if size not in (None, found):
        raise InputError(f"--board is {found}×{found}, but --size is {size}")
    return Twenty48Rules(found, seed_or_fresh(seed), board)


def leaderboard_for(size: int) -> Leaderboard:
    return Leaderboard(f"{size}x{size}", f"{size}×{size}")


def _place(cells: Cells, tile: bytes, chance: int) -> Cells:
    """Put `tile` in one of the empty cells, counted row by row."""
    marked = cells.replace(EMPTY, NO_TILE, chance % cells.count(0))
    return marked.replace(EMPTY, tile, 1).replace(NO_TILE, EMPTY)
