"""The maze's board, for a run and for the editor alike.

A zoom is the number of screen rows to a cell. At `DOT_ZOOM` the map is drawn in dots, at
`LETTER_ZOOM` in letters, and from `PICTURE_ZOOM` up in pictures, if `look.pixels` says that the
terminal can show them.

The player chooses between the whole map and the close view, which scrolls to follow them. A "floor"
is the level being played: a single level, or the present floor of a descent. A "flood" is the
animation in which light spreads over the whole map.
"""

from dataclasses import dataclass

from textual import events
from textual.geometry import Region, Size
from textual.message import Message
from textual.reactive import var

from tui_games.maze.descent import DescentGame, is_descent, on_floor
from tui_games.maze.rules import LANTERN_SIGHT, MazeGame
from tui_games.store.settings import MAP
from tui_games.tui.maze.camera import Camera, follow
from tui_games.tui.maze.ghosts import cell_sprite
from tui_games.tui.maze.overview import overview, width_of
from tui_games.tui.maze.pointers import paint_pointers
from tui_games.tui.maze.run_scene import NO_MARKS, Marks, RunScene
from tui_games.tui.maze.scene import Place, Scene
from tui_games.tui.maze.sprites import CELL_WIDTH
from tui_games.tui.maze.zoom import (
    DOT_ZOOM,
    LETTER_ZOOM,
    PICTURE_ZOOM,
    close_view_zoom,
    fitting_zoom,
    useful_zoom,
    whole_map_zoom,
)
from tui_games.tui.widgets.board import Board
from tui_games.tui.widgets.canvas import Canvas, CellStyle, Sprite, text_sprite

RunGame = MazeGame | DescentGame
"""A game of one level, or of the descent."""

LANTERN_FRAMES = 12
"""How long the light takes to spread as far as a lantern lets the player see."""
FLOOD_FRAMES = 24
"""How long the light takes to cover the whole map, after a win or from a descent's lantern."""
CLOSE_FLOOD_FRAMES = 8
"""The view stays close for this many frames of a flood, and then it zooms out."""


class MazeBoard(Board):
    """Shows a `game` or, if there is no game, a `plan`, which is a level's map before any play."""

    game: var[RunGame | None]
    marks: var[Marks] = var(NO_MARKS, init=False)
    plan: var[Scene | None] = var(None, init=False)
    whole_map = var(False, init=False)
    """True if the player has asked for the whole map, and not the close view."""
    cropped = var(False, init=False)
    """True while only a part of the map is in view."""
    zoom = var(DOT_ZOOM, init=False)
    """The zoom at which the board was last painted."""

    @dataclass
    class Pressed(Message):
        """A mouse button went down on a cell, or was dragged on to it."""

        place: Place
        button: int
        dragging: bool = False

    def __init__(self, game: RunGame | None = None, *, preview: bool = False) -> None:
        super().__init__(game, preview=preview)
        self.camera: Camera | None = None
        """None while the map is drawn in dots."""
        self._mouse_is_drawing = False
        """True while a button is down in the editor. The map then stands still under the mouse."""
        self._flooding = False
        """True if the last move lit up the whole map."""
        chosen_view = MAP.read(self.app.store.settings.all())
        self.set_reactive(MazeBoard.whole_map, chosen_view == "whole")

    @property
    def _is_editing(self) -> bool:
        return self.game is None and not self.preview

    def scene(self, animated: bool = False) -> Scene | None:
        """Return what there is to draw.

        If `animated`, the light is spreading out from the player, and the scene shows only as far
        as the light has reached in the present frame.
        """
        if self.game is None:
            return self.plan
        floor = _floor_shown(self.game)
        if not animated:
            return RunScene(floor, self.marks)
        if floor.won or self._flooding:
            level = floor.rules.level
            full_reach = level.rows + level.columns  # No cell is more steps away than this.
        else:
            full_reach = LANTERN_SIGHT + 1  # Just past the edge of what a lantern shows.
        steps_spread = full_reach * self.frame // self.frames
        reach_so_far = 1 + steps_spread  # The cells beside the player are lit from the start.
        return RunScene(floor, light_reach=reach_so_far)

    # Following the game.

    def watch_game(self, old: RunGame | None, new: RunGame | None) -> None:
        """Note whether a move has lifted the fog, before any animation starts."""
        if old and new and old.history is not new.history:  # The position has changed.
            had_fog = on_floor(old).rules.fog
            self._flooding = had_fog and not _floor_shown(new).rules.fog
        super().watch_game(old, new)

    def moved(self, game: RunGame) -> None:
        """Let the light spread, if this move has won, taken a lantern or begun a new floor."""
        floor = on_floor(game)
        before = floor.history.previous
        took_lantern = before is not None and floor.state.lantern and not before.lantern
        is_new_floor = floor.state.turn == 0  # The move led to a floor with no turns played yet.
        if floor.won or self._flooding:
            self.animate_for(FLOOD_FRAMES)
        elif floor.rules.fog and (took_lantern or is_new_floor):
            self.animate_for(LANTERN_FRAMES)

    def watch_marks(self) -> None:
        self.repaint()

    def watch_plan(self) -> None:
        self.repaint()

    def watch_whole_map(self) -> None:
        """Remember the choice for the next game, and show it."""
        self.app.store.settings.set(MAP.key, "whole" if self.whole_map else "close")
        self.repaint()

    # Size and zoom.

    def natural_size(self, game: RunGame, room: Size) -> Size:
        """Return the size that the board should take in `room`.

        If the whole map can be drawn clearly, take only the map's own size, so that the panel sits
        close to the map. Otherwise take all the room. Letters are clear enough for a lit level, but
        a level with fog needs pictures.
        """
        level = on_floor(game).rules.level
        zoom = whole_map_zoom(level, room, self.app.look)
        least_zoom = LETTER_ZOOM if level.lit else PICTURE_ZOOM
        if zoom < least_zoom:
            return room
        # The wall round the map adds a cell on each side.
        width = (level.columns + 2) * CELL_WIDTH * zoom
        height = (level.rows + 2) * zoom
        return Size(min(width, room.width), min(height, room.height))

    def has_two_views(self, room: Size) -> bool:
        """True if the whole map and the close view would differ in `room`."""
        assert self.game
        look = self.app.look
        rules = _floor_shown(self.game).rules
        return whole_map_zoom(rules.level, room, look) != close_view_zoom(rules, room, look)

    def needs_whole_width(self, game: RunGame, beside: Size, alone: Size) -> bool:
        """True if the side panel should make way, so that the whole map can be drawn more clearly.

        `beside` is the board's room next to the panel, and `alone` is its room without the panel.
        The map is clearer if the extra room turns dots into letters, or letters into pictures.
        """
        look = self.app.look
        rules = on_floor(game).rules
        if rules.fog and not self.whole_map:  # The close view scrolls, so it needs no more room.
            return False
        zoom_beside = whole_map_zoom(rules.level, beside, look)
        zoom_alone = whole_map_zoom(rules.level, alone, look)
        gains_letters = zoom_beside < LETTER_ZOOM <= zoom_alone
        gains_pictures = look.pixels and zoom_beside < PICTURE_ZOOM <= zoom_alone
        return gains_letters or gains_pictures

    def _zoom_for(self, scene: Scene) -> int:
        """Return the rows to a cell at which to paint the scene now."""
        look = self.app.look
        if self.preview:
            return self._preview_zoom(scene)
        if self.game is None:  # The editor never uses dots. It scrolls a large map instead.
            zoom = useful_zoom(scene.rows, scene.columns, self.size, look)
            return max(zoom, LETTER_ZOOM)
        rules = _floor_shown(self.game).rules
        if self.whole_map:
            return whole_map_zoom(rules.level, self.size, look)
        flood_has_just_begun = self._flooding and self.animating and self.frame < CLOSE_FLOOD_FRAMES
        if flood_has_just_begun:
            rules = rules._replace(fog=True)  # Stay as close as the view was in the fog.
        return close_view_zoom(rules, self.size, look)

    def _preview_zoom(self, scene: Scene) -> int:
        """Return the zoom for a small preview.

        A game that has not been won is shown in pictures if the terminal has them, even if only a
        part of the map then fits. A won game or a plan is shown whole.
        """
        look = self.app.look
        if self.game and not self.game.won:
            level = on_floor(self.game).rules.level
            zoom = whole_map_zoom(level, self.size, look)
            return max(zoom, PICTURE_ZOOM) if look.pixels else zoom
        zoom = useful_zoom(scene.rows, scene.columns, self.size, look)
        if look.pixels and zoom < PICTURE_ZOOM:
            return DOT_ZOOM  # Dots show a map's shape better than letters do.
        return zoom

    # Painting.

    def paint(self, canvas: Canvas) -> None:
        """Draw the map in dots, or else the cells that the camera shows."""
        scene = self.scene(self.animating)
        if scene is None:
            return
        self.zoom = self._zoom_for(scene)
        largest_zoom_that_fits = fitting_zoom(scene.rows, scene.columns, self.size)
        self.cropped = self.zoom > largest_zoom_that_fits
        if self.zoom == DOT_ZOOM:
            self.camera = None
            self._paint_dots(canvas, scene)
            return
        # The camera stands still while the mouse is drawing, and otherwise follows the focus.
        if self.camera is None or not self._mouse_is_drawing:
            self.camera = follow(scene, self.zoom, self.size, self.camera)
        self._paint_cells(canvas, scene, self.camera)
        if self.cropped and isinstance(scene, RunScene) and not self.preview:
            paint_pointers(canvas, self.app.look, scene, self.camera)
        # At `LETTER_ZOOM` the cell's own sprite shows the editor's cursor, in reverse video.
        if self._is_editing and self.zoom > LETTER_ZOOM:
            _paint_cursor(canvas, self.camera.region_of(scene.focus))

    def _paint_dots(self, canvas: Canvas, scene: Scene) -> None:
        """Draw the whole map in dots, in the middle of the board."""
        dots = overview(scene, self.app.look, self.size)
        left = (canvas.width - width_of(dots)) // 2
        top = (canvas.height - len(dots)) // 2
        canvas.draw(left, top, dots)

    def _paint_cells(self, canvas: Canvas, scene: Scene, camera: Camera) -> None:
        """Draw the cells that are in view. A row at a time is much quicker than one by one."""
        look = self.app.look
        zoom = camera.zoom
        top, left = camera.place_at(0, 0)
        bottom, right = camera.place_at(canvas.width - 1, canvas.height - 1)
        # Draw nothing beyond the wall round the map. That wall is in row -1 and row `scene.rows`,
        # and likewise in column -1 and column `scene.columns`.
        rows = range(max(top, -1), min(bottom, scene.rows) + 1)
        columns = range(max(left, -1), min(right, scene.columns) + 1)
        for row in rows:
            sprites = [cell_sprite(look, scene.at(row, column), zoom) for column in columns]
            first_region = camera.region_of((row, columns.start))
            canvas.draw(first_region.x, first_region.y, _side_by_side(sprites))

    # The mouse.

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._mouse_is_drawing = self._is_editing
        if self._mouse_is_drawing:
            self.capture_mouse()
        self._post_press(event, dragging=False)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self._mouse_is_drawing and event.button:
            self._post_press(event, dragging=True)

    def on_mouse_up(self) -> None:
        self._mouse_is_drawing = False
        self.release_mouse()

    def _post_press(self, event: events.MouseEvent, *, dragging: bool) -> None:
        """Tell the screen which cell the mouse is on, if it is on the map or the wall round it."""
        scene = self.scene()
        if scene is None or self.camera is None or self.preview:
            return
        x, y = event.get_content_offset_capture(self)
        row, column = self.camera.place_at(x, y)
        if -1 <= row <= scene.rows and -1 <= column <= scene.columns:
            self.post_message(self.Pressed((row, column), event.button, dragging))


def _floor_shown(game: RunGame) -> MazeGame:
    """Return the level, or a descent's present floor. When a descent ends, its fog is lifted."""
    floor = on_floor(game)
    if game.over and is_descent(game):  # Show how near the player came to the treasure.
        return floor.with_rules(floor.rules.with_fog(False))
    return floor


def _side_by_side(sprites: list[Sprite]) -> Sprite:
    """Join sprites of one height into one wide sprite. Each line is a text and its styles."""
    joined = []
    # This takes the first line of every sprite, then the second line of every sprite, and so on.
    for lines in zip(*sprites, strict=True):
        whole_text = ""
        all_styles: list[CellStyle] = []
        for text, styles in lines:
            whole_text += text
            all_styles += styles
        joined.append((whole_text, all_styles))
    return tuple(joined)


def _paint_cursor(canvas: Canvas, region: Region) -> None:
    """Draw a solid bracket on each side of a cell's region, outside it so as not to hide it."""
    style = CellStyle(bold=True, reverse=True)
    upright = ["┃"] * (region.height - 2)  # The two corners take the top and bottom rows.
    canvas.draw(region.x - 1, region.y, text_sprite(["┏", *upright, "┗"], style))
    canvas.draw(region.right, region.y, text_sprite(["┓", *upright, "┛"], style))
