"""The maze's board, for a run and for the editor alike."""

from dataclasses import dataclass
from itertools import chain

from textual import events
from textual.geometry import Region, Size, clamp
from textual.message import Message
from textual.reactive import var

from tui_games.core.game import AnyGame
from tui_games.maze.descent import is_descent, on_floor
from tui_games.maze.rules import LANTERN_SIGHT
from tui_games.store.settings import MAP
from tui_games.tui.look import legible_on
from tui_games.tui.maze.camera import (
    MAX_CLOSE_WIDTH,
    MAX_FOG_ZOOM,
    PICTURE_ZOOM,
    Camera,
    close_zoom,
    fitting_zoom,
    follow,
)
from tui_games.tui.maze.overview import overview
from tui_games.tui.maze.palette import palette
from tui_games.tui.maze.scene import NO_MARKS, Marks, Place, RunScene, Scene
from tui_games.tui.maze.sprites import CELL_WIDTH, NAMES, sprite
from tui_games.tui.widgets.board import Board
from tui_games.tui.widgets.canvas import Canvas, CellStyle

LANTERN_FRAMES, WIN_FRAMES = 12, 20
"""How long the light takes to spread from a lantern, and over the map after a win."""
CLOSE_VIEW_ROWS = 14
"""With fewer rows than this, pictures would hide too much of what is in sight."""
_POINTERS = ("↖↑↗", "← →", "↙↓↘")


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

    def __init__(self, game: AnyGame | None = None, *, preview: bool = False) -> None:
        super().__init__(game, preview=preview)
        self.set_reactive(MazeBoard.whole_map, MAP.read(self.app.store.settings.all()) == "whole")

    def watch_whole_map(self) -> None:
        self.app.store.settings.set(MAP.key, "whole" if self.whole_map else "close")
        self.repaint()

    def natural_size(self, game: AnyGame, room: Size) -> Size:
        """Only a lit map shrinks to its own size, so a lantern or a win never moves the panel."""
        rules = on_floor(game).rules
        rows, columns = rules.level.rows, rules.level.columns
        zoom = self._fitting_zoom(rows, columns, room)
        if rules.level.lit and zoom:
            width, height = (columns + 2) * CELL_WIDTH * zoom, (rows + 2) * zoom
            return Size(min(width, room.width), min(height, room.height))
        if rules.fog and self.app.look.pixels and zoom < MAX_FOG_ZOOM and not self.whole_map:
            return room.with_width(min(room.width, MAX_CLOSE_WIDTH))
        return room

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
        rules = on_floor(self.game).rules
        if not rules.level.lit:
            fitting = min(fitting, MAX_FOG_ZOOM)
        if self.preview:
            return max(fitting, PICTURE_ZOOM) if pixels else fitting
        if self.whole_map or (fitting and not rules.fog):
            return fitting
        if pixels and self.size.height >= CLOSE_VIEW_ROWS:
            return max(fitting, close_zoom(scene.sight, self.size))
        return max(fitting, 1)

    def moved(self, game: AnyGame) -> None:
        floor = on_floor(game)
        before = floor.history.previous
        if floor.won:
            self.animate_for(WIN_FRAMES)
        elif floor.state.turn == 0 or (before and floor.state.lantern and not before.lantern):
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
            self._paint_pointers(canvas, scene, self.camera)

    def _paint_cells(self, canvas: Canvas, scene: Scene, camera: Camera) -> None:
        look = self.app.look
        top, left = camera.place_at(0, 0)
        bottom, right = camera.place_at(canvas.width - 1, canvas.height - 1)
        columns = range(max(left, -1), min(right, scene.columns) + 1)
        for row in range(max(top, -1), min(bottom, scene.rows) + 1):
            cells = [sprite(look, scene.at(row, column), camera.zoom) for column in columns]
            x, top_line = camera.region_of((row, columns.start)).offset
            for y, line in enumerate(zip(*cells, strict=True), top_line):
                texts, styles = zip(*line, strict=True)
                canvas.draw(x, y, (("".join(texts), list(chain.from_iterable(styles))),))

    def _paint_pointers(self, canvas: Canvas, scene: RunScene, camera: Camera) -> None:
        """Name each thing that is out of view on the edge nearest to it, hiding no danger."""
        look, view = self.app.look, self.size.region
        things = [
            (camera.region_of(place), piece) for place, piece in scene.things_to_point_at().items()
        ]
        taken = [camera.region_of(place) for place in (scene.focus, *scene.dangers())]
        taken += [cell for cell, _ in things if view.contains_region(cell)]
        for cell, piece in things:
            across = (cell.right > view.right) - (cell.x < 0)
            down = (cell.bottom > view.bottom) - (cell.y < 0)
            if not (across or down):
                continue
            arrow = _POINTERS[down + 1][across + 1]
            text = f" {arrow} {NAMES[piece]} " if across < 0 else f" {NAMES[piece]} {arrow} "
            x = clamp(cell.x + (cell.width - len(text)) // 2, 0, view.width - len(text))
            rows = sorted(range(view.height), key=lambda y: abs(y - cell.y - cell.height // 2))
            spots = (Region(x, y, len(text), 1) for y in rows)
            if spot := next((each for each in spots if not any(map(each.overlaps, taken))), None):
                colour = None if look.plain else palette(look).pieces[piece]
                style = CellStyle(colour and legible_on(colour), colour, True, look.plain)
                canvas.write(spot.x, spot.y, text, style)
                taken.append(spot)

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
        game = on_floor(self.game)
        if self.game.over and is_descent(self.game):  # The player sees how near they came.
            game = game.with_rules(game.rules.with_fog(False))
        if not animated:
            return RunScene(game, self.marks)
        level = game.rules.level
        reach = level.rows + level.columns if game.won else LANTERN_SIGHT + 1
        return RunScene(game, glow=1 + reach * self.frame // self.frames)
