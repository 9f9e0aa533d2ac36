"""The rules of 2048."""

from typing import NamedTuple

from tui_games.core.chance import roll
from tui_games.core.fields import Document
from tui_games.core.moves import Move
from tui_games.core.rules import Result, Table
from tui_games.games.twenty48.board import FOUR_ONE_IN, Tiles, can_move, rows_of, slide

WINNING_TILE = 2048
STARTING_TILES = (2, 2)


class Position(NamedTuple):
    tiles: Tiles
    score: int
    turn: int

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
    def table(self) -> Table:
        return table_for(self.size)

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

    def setup(self) -> Document:
        start = rows_of(self.board) if self.board else None
        return {"seed": self.seed, "size": self.size, "start": start}


def table_for(size: int) -> Table:
    return Table(f"{size}x{size}", f"{size}×{size}")


def _place(tiles: Tiles, tile: int, chance: int) -> Tiles:
    """Put `tile` in one of the empty cells, counted row by row."""
    empty = [cell for cell, value in enumerate(tiles) if not value]
    placed = list(tiles)
    placed[empty[chance % len(empty)]] = tile
    return tuple(placed)
