"""The maze's board, for a run and for the editor alike."""

from dataclasses import dataclass
from itertools import chain

from textual import events
from textual.geometry import Region, Size
from textual.message import Message
from textual.reactive import var

from tui_games.core.game import AnyGame
from tui_games.maze.descent import is_descent, on_floor
from tui_games.maze.rules import LANTERN_SIGHT, MazeGame, MazeRules
from tui_games.store.settings import MAP
from tui_games.tui.maze.camera import (
    MAX_FOG_ZOOM,
    PICTURE_ZOOM,
    Camera,
    fitting_zoom,
    follow,
)
from tui_games.tui.maze.ghosts import cell_sprite
from tui_games.tui.maze.overview import overview
from tui_games.tui.maze.pointers import paint_pointers
from tui_games.tui.maze.scene import NO_MARKS, Marks, Place, RunScene, Scene
from tui_games.tui.maze.sprites import CELL_WIDTH
from tui_games.tui.widgets.board import Board
from tui_games.tui.widgets.canvas import Canvas, CellStyle, text_sprite

LANTERN_FRAMES = 12
"""How long the light takes to spread as far as a lantern lets the player see."""
FLOOD_FRAMES = 24
"""How long it takes to spread over the whole map, after a win or from a descent's lantern."""
CLOSE_FLOOD_FRAMES = 8
"""For so much of that the view stays close, and then it pulls back."""
CLOSE_VIEW_ROWS = 14
"""With fewer rows than this, pictures would hide too much of what is in sight."""


class MazeBoard(Board):
    """It shows its `game` or, if it has none, its `plan`."""

    marks: var[Marks] = var(NO_MARKS, init=False)
    plan: var[Scene | None] = var(None, init=False)
    whole_map = var(False, init=False)
    """True if the player has asked for the whole map, and not the close view."""
    cropped = var(False, init=False)
    """True while only a part of the map is in view."""
    zoom = var(0, init=False)
    """The rows to a cell, as it was last painted."""

    @dataclass
    class Pressed(Message):
        """A mouse button went down on a cell, or was dragged on to it."""

        place: Place
        button: int
        dragging: bool = False

    camera: Camera | None = None
    """None while the map is drawn in dots."""
    _drawing = False
    """True while a button is down in the editor. The map then stands still under the pointer."""
    _flooding = False
    """True if the last move lit up the whole map."""

    def __init__(self, game: AnyGame | None = None, *, preview: bool = False) -> None:
        super().__init__(game, preview=preview)
        self.set_reactive(MazeBoard.whole_map, MAP.read(self.app.store.settings.all()) == "whole")

    def watch_whole_map(self) -> None:
        self.app.store.settings.set(MAP.key, "whole" if self.whole_map else "close")
        self.repaint()

    def natural_size(self, game: AnyGame, room: Size) -> Size:
        """A map that fits whole takes only its own size, which keeps the panel close to it."""
        level = on_floor(game).rules.level
        zoom = self._fitting_zoom(level.rows, level.columns, room)
        if not level.lit:
            zoom = min(zoom, MAX_FOG_ZOOM)
        least = 1 if level.lit else PICTURE_ZOOM
        if zoom < least:
            return room
        width = (level.columns + 2) * CELL_WIDTH * zoom
        height = (level.rows + 2) * zoom
        return Size(min(width, room.width), min(height, room.height))

    def has_two_views(self, room: Size) -> bool:
        """True if the whole map and the close view would differ in `room`."""
        assert self.game
        rules = self._floor_shown(self.game).rules
        whole = self._run_zoom(rules, room, whole_map=True)
        return whole != self._run_zoom(rules, room, whole_map=False)

    def needs_whole_width(self, game: AnyGame, beside: Size, alone: Size) -> bool:
        """True if the whole map is wanted, and only then would it fit, or fit in pictures."""
        rules = on_floor(game).rules
        without, within = (
            min(self._fitting_zoom(rules.level.rows, rules.level.columns, room), PICTURE_ZOOM)
            for room in (alone, beside)
        )
        is_gain = without > within and (self.app.look.pixels or not within)
        return is_gain and (self.whole_map or not rules.fog)

    def _fitting_zoom(self, rows: int, columns: int, room: Size) -> int:
        zoom = fitting_zoom(rows, columns, room)
        return zoom if self.app.look.pixels else min(zoom, PICTURE_ZOOM)

    def _zoom_for(self, scene: Scene) -> int:
        """Return the rows to a cell, or 0 to draw the whole map in dots."""
        fitting = self._fitting_zoom(scene.rows, scene.columns, self.size)
        pixels = self.app.look.pixels
        if self.game is None and not self.preview:  # The editor.
            return max(fitting, 1)
        if self.game is None or (self.preview and self.game.won):  # Dots show a shape best.
            return 0 if pixels and fitting < PICTURE_ZOOM else fitting
        rules = self._floor_shown(self.game).rules
        if self.preview:
            zoom = self._run_zoom(rules, self.size, whole_map=True)
            return max(zoom, PICTURE_ZOOM) if pixels else zoom
        if self._flooding and self.animating and self.frame < CLOSE_FLOOD_FRAMES:
            rules = rules._replace(fog=True)
        return self._run_zoom(rules, self.size, whole_map=self.whole_map)

    def _run_zoom(self, rules: MazeRules, room: Size, *, whole_map: bool) -> int:
        """Cells grow beyond the smallest pictures only once the whole map is in view."""
        level = rules.level
        fitting = self._fitting_zoom(level.rows, level.columns, room)
        if not level.lit:
            fitting = min(fitting, MAX_FOG_ZOOM)
        if whole_map or (fitting and not rules.fog):
            return fitting
        if self.app.look.pixels and room.height >= CLOSE_VIEW_ROWS:
            return max(fitting, PICTURE_ZOOM)
        return max(fitting, 1)

    def watch_game(self, old: AnyGame | None, new: AnyGame | None) -> None:
        if old and new and old.history is not new.history:
            self._flooding = on_floor(old).rules.fog and not self._floor_shown(new).rules.fog
        super().watch_game(old, new)

    def moved(self, game: AnyGame) -> None:
        floor = on_floor(game)
        before = floor.history.previous
        took_lantern = before is not None and floor.state.lantern and not before.lantern
        if floor.won or self._flooding:
            self.animate_for(FLOOD_FRAMES)
        elif floor.rules.fog and (took_lantern or floor.state.turn == 0):
            self.animate_for(LANTERN_FRAMES)

    def watch_marks(self) -> None:
        self.repaint()

    def watch_plan(self) -> None:
        self.repaint()

    def paint(self, canvas: Canvas) -> None:
        scene, look = self.scene(self.animating), self.app.look
        if scene is None:
            return
        zoom = self.zoom = self._zoom_for(scene)
        self.cropped = zoom > fitting_zoom(scene.rows, scene.columns, self.size)
        if not zoom:
            self.camera, dots = None, overview(scene, look, self.size)
            left, top = (canvas.width - len(dots[0][0])) // 2, (canvas.height - len(dots)) // 2
            canvas.draw(left, top, dots)
            return
        if not (self._drawing and self.camera):
            self.camera = follow(scene, zoom, self.size, self.camera)
        self._paint_cells(canvas, scene, self.camera)
        if self.cropped and isinstance(scene, RunScene) and not self.preview:
            paint_pointers(canvas, look, scene, self.camera)
        if self.game is None and not self.preview and zoom > 1:
            _paint_cursor(canvas, self.camera.region_of(scene.focus))

    def _paint_cells(self, canvas: Canvas, scene: Scene, camera: Camera) -> None:
        look = self.app.look
        top, left = camera.place_at(0, 0)
        bottom, right = camera.place_at(canvas.width - 1, canvas.height - 1)
        columns = range(max(left, -1), min(right, scene.columns) + 1)
        for row in range(max(top, -1), min(bottom, scene.rows) + 1):
            cells = [cell_sprite(look, scene.at(row, column), camera.zoom) for column in columns]
            x, top_line = camera.region_of((row, columns.start)).offset
            for y, line in enumerate(zip(*cells, strict=True), top_line):
                texts, styles = zip(*line, strict=True)
                canvas.draw(x, y, (("".join(texts), list(chain.from_iterable(styles))),))

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._drawing = self.game is None and not self.preview
        if self._drawing:
            self.capture_mouse()
        self._press(event, dragging=False)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self._drawing and event.button:
            self._press(event, dragging=True)

    def on_mouse_up(self) -> None:
        self._drawing = False
        self.release_mouse()

    def _press(self, event: events.MouseEvent, *, dragging: bool) -> None:
        scene = self.scene()
        if scene and self.camera and not self.preview:
            row, column = place = self.camera.place_at(*event.get_content_offset_capture(self))
            if -1 <= row <= scene.rows and -1 <= column <= scene.columns:
                self.post_message(self.Pressed(place, event.button, dragging))

    def scene(self, animated: bool = False) -> Scene | None:
        if self.game is None:
            return self.plan
        game = self._floor_shown(self.game)
        if not animated:
            return RunScene(game, self.marks)
        level = game.rules.level
        reach = level.rows + level.columns if game.won or self._flooding else LANTERN_SIGHT + 1
        return RunScene(game, glow=1 + reach * self.frame // self.frames)

    @staticmethod
    def _floor_shown(game: AnyGame) -> MazeGame:
        floor = on_floor(game)
        if game.over and is_descent(game):  # The player sees how near they came.
            return floor.with_rules(floor.rules.with_fog(False))
        return floor


def _paint_cursor(canvas: Canvas, cell: Region) -> None:
    """Draw a solid bracket on each side of a cell. They are outside it, to hide none of it."""
    style = CellStyle(bold=True, reverse=True)
    upright = "┃" * (cell.height - 2)
    canvas.draw(cell.x - 1, cell.y, text_sprite(f"┏{upright}┗", style))
    canvas.draw(cell.right, cell.y, text_sprite(f"┓{upright}┛", style))
