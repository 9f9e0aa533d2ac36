"""What the player is shown of a maze, before any colour is chosen."""

from tui_games.games.maze.level import (
    FLOOR,
    FRAME_GLYPH,
    GLYPHS,
    LANTERN,
    PLAYER,
    SNAKE,
    Cell,
)
from tui_games.games.maze.rules import MazeRules, Outcome, Position


class View:
    def __init__(self, rules: MazeRules, state: Position, *, reveal: bool = False) -> None:
        """`reveal` shows the whole map, as turning the fog off does."""
        self.level, self.state = rules.level, state
        self.clear = reveal or not rules.fog
        self.snakes = set(state.snakes if self.clear else rules.snakes_in_view(state))

    def known(self, cell: Cell) -> bool:
        return self.clear or cell in self.state.seen

    def thing(self, cell: Cell) -> int:
        """Return what is on a known cell now. A snake that has struck is on top of the player."""
        if cell == self.state.player and self.state.outcome is not Outcome.STRUCK:
            return PLAYER
        if cell in self.snakes:
            return SNAKE
        thing = self.level.things[cell]
        if thing in (PLAYER, SNAKE) or (thing == LANTERN and cell in self.state.lanterns_taken):
            return FLOOR
        return thing

    def as_text(self) -> str:
        level = self.level
        rows = (
            "".join(
                GLYPHS[self.thing(cell)] if self.known(cell) else " "
                for cell in range(level.cell(row, 0), level.cell(row, level.columns))
            )
            for row in range(level.rows)
        )
        edge = FRAME_GLYPH * level.stride
        return "\n".join([edge, *(FRAME_GLYPH + row + FRAME_GLYPH for row in rows), edge])
