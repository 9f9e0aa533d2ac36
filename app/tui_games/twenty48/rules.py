"""The rules of 2048."""

from typing import NamedTuple

from tui_games.core.chance import roll, seed_or_fresh
from tui_games.core.errors import InputError
from tui_games.core.game import Game
from tui_games.core.moves import Move
from tui_games.core.rules import Leaderboard, Result
from tui_games.twenty48.board import (
    DEFAULT_SIZE,
    FOUR_ONE_IN,
    SIZES,
    Tiles,
    can_move,
    rows_of,
    size_of,
    slide,
)
from tui_games.twenty48.notation import score_and_grid

NAME = "2048"
WINNING_TILE = 2048
STARTING_TILES = (2, 2)


class Position(NamedTuple):
    tiles: Tiles
    score: int
    turn: int

    @property
    def board(self) -> list[list[int]]:
        """Rows of tile values, with 0 for an empty cell."""
        return rows_of(self.tiles)

    @property
    def won(self) -> bool:
        return max(self.tiles) >= WINNING_TILE

    @property
    def over(self) -> bool:
        return not can_move(self.tiles)


class Twenty48Rules(NamedTuple):
    size: int
    seed: int
    board: Tiles | None = None
    """A starting board that the player chose, in place of the two dealt tiles."""

    @property
    def name(self) -> str:
        return NAME

    @property
    def leaderboard(self) -> Leaderboard:
        return leaderboard_for(self.size)

    def start(self) -> Position:
        if self.board:
            return Position(self.board, score=0, turn=0)
        tiles: Tiles = (0,) * self.size**2
        for stream, tile in enumerate(STARTING_TILES):
            tiles = _place(tiles, tile, roll(self.seed, 0, stream))
        return Position(tiles, score=0, turn=0)

    def play(self, state: Position, move: Move) -> Position | None:
        if move is Move.WAIT:
            return None
        tiles, points = slide(state.tiles, move)
        if tiles == state.tiles:
            return None
        turn = state.turn + 1
        where, which = divmod(roll(self.seed, turn), FOUR_ONE_IN)
        return Position(_place(tiles, 2 if which else 4, where), state.score + points, turn)

    def result(self, state: Position) -> Result | None:
        return Result(state.score, max(state.tiles)) if state.score else None

    def after_showing(self, state: Position) -> "Twenty48Rules":
        return self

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


def _place(tiles: Tiles, tile: int, chance: int) -> Tiles:
    """Put `tile` in one of the empty cells, counted row by row."""
    empty = [cell for cell, value in enumerate(tiles) if not value]
    placed = list(tiles)
    placed[empty[chance % len(empty)]] = tile
    return tuple(placed)
