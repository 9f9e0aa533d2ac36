"""The maze's board, for a run and for the editor alike."""

from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

from textual import events
from textual.geometry import Region, Size, clamp
from textual.message import Message
from textual.reactive import var

from tui_games.core.game import AnyGame
from tui_games.maze.descent import is_descent, on_floor
from tui_games.maze.rules import LANTERN_SIGHT
from tui_games.tui.maze.overview import paint_inset, paint_overview
from tui_games.tui.maze.scene import NO_MARKS, Marks, Place, RunScene, Scene
from tui_games.tui.maze.sprites import CELL_WIDTH, Scale, sprite
from tui_games.tui.widgets.board import Board
from tui_games.tui.widgets.canvas import Canvas

MAX_ZOOM, MAX_LETTER_ZOOM = 6, 2
PICTURE_WINDOW = Size(96, 28)
"""From this size most levels have room for pictures. Below it, all are drawn in letters."""
LANTERN_FRAMES, WIN_FRAMES, STRIKE_FRAMES = 12, 20, 12
FRAMES_PER_LUNGE = 3


class Camera(NamedTuple):
    """Which cells are shown, how large, and where in the widget the first one is."""

    rows: range
    columns: range
    scale: Scale
    left: int
    top: int


class MazeBoard(Board):
    GUTTER = 0

    marks: var[Marks] = var(NO_MARKS, init=False)
    plan: var[Scene | None] = var(None, init=False)
    """What to show where there is no game."""

    @dataclass
    class Pressed(Message):
        place: Place
        button: int
        dragging: bool = False

    _camera: Camera | None = None
    _inset = Region()
    """Where the overview of a large map is."""
    _held = False
    """While a button is down the map stands still, or it would scroll away under the pointer."""

    def natural_size(self, game: AnyGame, room: Size) -> Size:
        level = on_floor(game).rules.level
        rows, columns, scale, *_ = self._aim(level.rows, level.columns, room)
        return Size(len(columns) * CELL_WIDTH * scale.zoom, len(rows) * scale.zoom)

    def needs_whole_width(self, game: AnyGame, beside: Size, alone: Size) -> bool:
        """Only if that lets the whole map show, or show in the window's style."""
        level = on_floor(game).rules.level

        def merits(room: Size) -> tuple[bool, bool]:
            camera = self._aim(level.rows, level.columns, room)
            return len(camera.columns) > level.columns, camera.scale.pictures

        return merits(alone) > merits(beside)

    @property
    def scale(self) -> Scale:
        return self._camera.scale if self._camera else Scale(1)

    @property
    def _pictures(self) -> bool:
        width, height = self.app.size
        roomy = width >= PICTURE_WINDOW.width and height >= PICTURE_WINDOW.height
        return roomy and self.app.look.pixels

    def _aim(self, rows: int, columns: int, room: Size, focus: Place = (0, 0)) -> Camera:
        return aim(rows, columns, focus, room, pictures=self._pictures)

    def moved(self, game: AnyGame) -> None:
        floor = on_floor(game)
        before = floor.history.previous
        if floor.over:
            self.animate_for(WIN_FRAMES if floor.won else STRIKE_FRAMES)
        elif floor.state.turn == 0 or (before and floor.state.lantern and not before.lantern):
            self.animate_for(LANTERN_FRAMES)

    def watch_marks(self) -> None:
        self.repaint()

    def watch_plan(self) -> None:
        self.repaint()

    def paint(self, canvas: Canvas) -> None:
        scene, look = self._scene(), self.app.look
        if scene is None:
            return
        if not (self._held and self._camera):
            self._camera = self._aim(scene.rows, scene.columns, self.size, scene.focus)
        camera = self._camera
        whole = len(camera.rows) == scene.rows + 2 and len(camera.columns) == scene.columns + 2
        if not whole and (self.preview or (self.game and self.game.won)):
            paint_overview(canvas, scene, look, self.size.region)
            return
        for index, row in enumerate(camera.rows):
            cells = [sprite(look, scene.at(row, column), camera.scale) for column in camera.columns]
            lines = tuple(
                (
                    "".join([text for text, _ in line]),
                    [*chain.from_iterable([styles for _, styles in line])],
                )
                for line in zip(*cells, strict=True)
            )
            canvas.draw(camera.left, camera.top + index * camera.scale.zoom, lines)
        self._inset = paint_inset(canvas, scene, look) if self.game and not whole else Region()

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._held = self.game is None and not self.preview
        if self._held:
            self.capture_mouse()
        self._press(event, dragging=False)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self._held and event.button:
            self._press(event, dragging=True)

    def on_mouse_up(self) -> None:
        self._held = False
        self.release_mouse()

    def _press(self, event: events.MouseEvent, *, dragging: bool) -> None:
        if (camera := self._camera) and not self.preview:
            x, y = event.get_content_offset_capture(self)
            row = camera.rows.start + (y - camera.top) // camera.scale.zoom
            column = camera.columns.start + (x - camera.left) // (CELL_WIDTH * camera.scale.zoom)
            if row in camera.rows and column in camera.columns and not self._inset.contains(x, y):
                self.post_message(self.Pressed((row, column), event.button, dragging))

    def _scene(self) -> Scene | None:
        if self.game is None:
            return self.plan
        game = on_floor(self.game)
        if self.game.over and is_descent(self.game):  # The player sees how near they came.
            game = game.with_rules(game.rules.with_fog(False))
        if not self.animating:
            return RunScene(game, self.marks)
        if game.state.strike:
            return RunScene(game, lunge=self.frame // FRAMES_PER_LUNGE % 2 == 0)
        level = game.rules.level
        reach = level.rows + level.columns if game.won else LANTERN_SIGHT + 1
        return RunScene(game, glow=1 + reach * self.frame // self.frames)


def aim(rows: int, columns: int, focus: Place, room: Size, *, pictures: bool) -> Camera:
    """Show the whole map as large as it fits or, if it does not, the part around the focus."""
    fitting = min(room.height // (rows + 2), room.width // ((columns + 2) * CELL_WIDTH))
    zoom = clamp(fitting, 1, MAX_ZOOM if pictures else MAX_LETTER_ZOOM)
    shown_rows = _window(focus[0], rows, room.height // zoom)
    shown_columns = _window(focus[1], columns, room.width // (zoom * CELL_WIDTH))
    left = (room.width - len(shown_columns) * zoom * CELL_WIDTH) // 2
    top = (room.height - len(shown_rows) * zoom) // 2
    return Camera(shown_rows, shown_columns, Scale(zoom, pictures and zoom > 1), left, top)


def _window(centre: int, cells: int, room: int) -> range:
    shown = min(cells + 2, room)
    first = clamp(centre - shown // 2, -1, cells + 1 - shown)
    return range(first, first + shown)
