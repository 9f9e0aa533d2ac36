"""What the player is shown of a maze, before any colour is chosen."""

from tui_games.maze.level import (
    FLOOR,
    FRAME_GLYPH,
    GLYPHS,
    LANTERN,
    PLAYER,
    SNAKE,
    Cell,
    Level,
)
from tui_games.maze.position import Outcome, Position


class View:
    def __init__(self, level: Level, state: Position, *, clear: bool = False) -> None:
        """`clear` shows the whole map, as with the fog off."""
        self.level, self.state, self.clear = level, state, clear
        self.snakes = {snake for snake in state.snakes if clear or snake in state.visible}

    def known(self, cell: Cell) -> bool:
        return self.clear or cell in self.state.seen

    def piece(self, cell: Cell) -> int:
        """Return what is on a known cell now. A snake that has struck is on top of the player."""
        if cell == self.state.player and self.state.outcome is not Outcome.STRUCK:
            return PLAYER
        if cell in self.snakes:
            return SNAKE
        piece = self.level.cells[cell]
        if piece in (PLAYER, SNAKE) or (piece == LANTERN and cell in self.state.lanterns_taken):
            return FLOOR
        return piece

    def as_text(self) -> str:
        level = self.level
        rows = (
            "".join(
                GLYPHS[self.piece(cell)] if self.known(cell) else " "
                for cell in range(level.cell(row, 0), level.cell(row, level.columns))
            )
            for row in range(level.rows)
        )
        edge = FRAME_GLYPH * level.stride
        return "\n".join([edge, *(FRAME_GLYPH + row + FRAME_GLYPH for row in rows), edge])
