"""A maze position as sprites: its light, its dangers and, at the end, the route taken."""

from tui_games.core.game import Game
from tui_games.games.maze.kind import rules_of
from tui_games.games.maze.level import FLOOR, WALL, Cell
from tui_games.games.maze.palette import DARKNESS, SHADES, Mark, Sprite, frame, sprite
from tui_games.games.maze.rules import LANTERN_SIGHT, SIGHT, Position
from tui_games.games.maze.snakes import strike_zone
from tui_games.games.maze.view import View
from tui_games.ui.themes import Look


class Scene:
    def __init__(self, game: Game[Position], look: Look, glow: int | None = None) -> None:
        """`glow` is how far the light of a lantern just picked up has spread."""
        state = game.state
        self.view = view = View(rules_of(game), state, reveal=state.over)
        self.level, self.look = view.level, look
        self._frame = frame(look)
        reach = LANTERN_SIGHT if state.lantern else SIGHT
        self._shades = {
            cell: _shade(self.level.distance(cell, state.player), reach, glow)
            for cell in state.visible
        }
        if state.over:
            self.marks = {past.player: Mark.ROUTE for past in game.history.backward()}
            return
        self.marks = {
            sighting.cell: Mark.LAST_SEEN
            for sighting in state.sightings
            if sighting and sighting.turn < state.turn and not view.clear
        }
        self.marks |= dict.fromkeys(strike_zone(self.level, view.snakes), Mark.DANGER)

    def row(self, row: int, columns: range) -> list[Sprite]:
        """Return part of a row. The frame is at -1, and at the level's `rows` and `columns`."""
        first = self.level.cell(row, 0)
        framed = not 0 <= row < self.level.rows
        return [
            self._edge(first + column)
            if framed or not 0 <= column < self.level.columns
            else self.at(first + column)
            for column in columns
        ]

    def at(self, cell: Cell) -> Sprite:
        view = self.view
        if not view.known(cell):
            return DARKNESS
        shade = self._shades.get(cell, int(view.clear))
        return sprite(self.look, view.thing(cell), shade, self.marks.get(cell, Mark.NONE))

    def landmarks(self) -> list[Cell]:
        """Return the cells that a scaled-down map must not lose, the most important last."""
        level, state = self.level, self.view.state
        return [*self.marks, *state.snakes, level.treasure, state.player]

    def ground(self, wall: bool) -> Sprite:
        return sprite(self.look, WALL if wall else FLOOR, 1)

    def _edge(self, cell: Cell) -> Sprite:
        shade = self._shades.get(cell, int(self.view.clear))
        return sprite(self.look, WALL, shade) if shade and not self.look.plain else self._frame


def _shade(distance: int, reach: int, glow: int | None) -> int:
    if glow is not None:
        return SHADES if distance <= glow else 0
    return max(SHADES - (SHADES - 1) * distance // reach, 1)
