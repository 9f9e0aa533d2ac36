"""The maze widget."""

from itertools import groupby
from typing import NamedTuple

from textual import events
from textual.geometry import Size, clamp
from textual.message import Message

from tui_games.core.game import Game
from tui_games.games.maze.kind import rules_of
from tui_games.games.maze.level import Cell, Level
from tui_games.games.maze.overview import paint_overview
from tui_games.games.maze.rules import LANTERN_SIGHT, Position
from tui_games.games.maze.scene import Scene
from tui_games.ui.widgets.board import Board
from tui_games.ui.widgets.surface import Surface

CELL_WIDTH = 2
"""Columns to a row, which makes a cell look square."""
ZOOMS = (5, 4, 3, 2, 1)
FRAMES_PER_RING = 2
"""How fast a new lantern's light spreads."""


class Camera(NamedTuple):
    """Which cells are shown, how large, and where in the widget the first one is."""

    rows: range
    columns: range
    zoom: int
    left: int
    top: int


class MazeMap(Board[Position]):
    class Clicked(Message):
        def __init__(self, cell: Cell) -> None:
            super().__init__()
            self.cell = cell

    def natural_size(self, game: Game[Position], room: Size) -> Size:
        camera = aim(rules_of(game).level, game.state.player, room)
        return Size(len(camera.columns) * CELL_WIDTH * camera.zoom, len(camera.rows) * camera.zoom)

    def moved(self, game: Game[Position]) -> None:
        before = game.history.previous
        if before and game.state.lantern and not before.lantern:
            self.animate_for((LANTERN_SIGHT + 2) * FRAMES_PER_RING)

    def paint(self, surface: Surface, game: Game[Position]) -> None:
        glow = 1 + self.frame // FRAMES_PER_RING if self.frame < self.frames else None
        scene = Scene(game, self.app.look, glow)
        level, player = scene.level, game.state.player
        camera = aim(level, player, self.size)
        if game.state.over and len(camera.rows) * len(camera.columns) < len(level.things):
            paint_overview(surface, scene)
            return
        zoom, width = camera.zoom, CELL_WIDTH * camera.zoom
        for index, row in enumerate(camera.rows):
            x, y = camera.left, camera.top + index * zoom
            for (glyph, ink), run in groupby(scene.row(row, camera.columns)):
                cells = len(list(run))
                if zoom > 1:
                    surface.fill(x, y, cells * width, zoom, ink)
                surface.write(x, y + (zoom - 1) // 2, _spaced(glyph, width) * cells, ink)
                x += cells * width
        if self.hint and (step := level.steps[self.hint.move]):
            row, column = level.place(player + step)
            x = camera.left + (column - camera.columns.start) * width
            y = camera.top + (row - camera.rows.start) * zoom + (zoom - 1) // 2
            glyph, ink = scene.at(player + step)
            if glyph in " :.?":
                surface.write(x, y, _spaced(self.hint.move.arrow, width), ink._replace(bold=True))

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        if self.game is None or offset is None:
            return
        level = rules_of(self.game).level
        camera = aim(level, self.game.state.player, self.size)
        row = camera.rows.start + (offset.y - camera.top) // camera.zoom
        column = camera.columns.start + (offset.x - camera.left) // (CELL_WIDTH * camera.zoom)
        if row in camera.rows and column in camera.columns:
            self.post_message(self.Clicked(level.cell(row, column)))


def aim(level: Level, player: Cell, room: Size) -> Camera:
    """Show the whole map as large as it fits or, if it does not, the part around the player."""
    for zoom in ZOOMS:
        if (
            level.rows + 2
        ) * zoom <= room.height and level.stride * zoom * CELL_WIDTH <= room.width:
            break
    row, column = level.place(player)
    rows = _window(row, level.rows, room.height // zoom)
    columns = _window(column, level.columns, room.width // (zoom * CELL_WIDTH))
    left = (room.width - len(columns) * zoom * CELL_WIDTH) // 2
    return Camera(rows, columns, zoom, left, (room.height - len(rows) * zoom) // 2)


def _window(centre: int, cells: int, room: int) -> range:
    shown = min(cells + 2, room)
    first = clamp(centre - shown // 2, -1, cells + 1 - shown)
    return range(first, first + shown)


def _spaced(glyph: str, width: int) -> str:
    return glyph.rjust(width // 2).ljust(width)
