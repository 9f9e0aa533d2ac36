"""Which part of a map is shown, and how large. A zoom is the number of rows to a cell."""

from typing import NamedTuple

from textual.geometry import Region, Size, clamp

from tui_games.tui.maze.scene import Place, Scene
from tui_games.tui.maze.sprites import CELL_WIDTH

PICTURE_ZOOM, MAX_ZOOM = 2, 5
"""The least zoom that can hold a picture, and the most that is used."""
MAX_FOG_ZOOM = 4
"""The most that is used in fog, where each move repaints the light, which is slow over ssh."""
THINNEST_FRAME = 2
"""The characters that the wall round a map needs, on two sides together."""


class Camera(NamedTuple):
    zoom: int
    window: Region
    """What is shown, in characters from the corner of the wall round the map."""

    def region_of(self, place: Place) -> Region:
        """Return where a cell is in the widget. It may be outside it."""
        width, height = CELL_WIDTH * self.zoom, self.zoom
        x, y = (place[1] + 1) * width - self.window.x, (place[0] + 1) * height - self.window.y
        return Region(x, y, width, height)

    def place_at(self, x: int, y: int) -> Place:
        x, y = x + self.window.x, y + self.window.y
        return y // self.zoom - 1, x // (CELL_WIDTH * self.zoom) - 1


def fitting_zoom(rows: int, columns: int, room: Size) -> int:
    """Return the largest zoom at which a whole map fits, or 0 if there is none."""
    width, height = room.width - THINNEST_FRAME, room.height - THINNEST_FRAME
    return clamp(min(height // rows, width // (CELL_WIDTH * columns)), 0, MAX_ZOOM)


def follow(scene: Scene, zoom: int, room: Size, before: Camera | None) -> Camera:
    """Stay where the camera was while that shows what matters, and else move just enough."""
    cell = Size(CELL_WIDTH * zoom, zoom)
    old_x = old_y = None
    if before and before.zoom == zoom and before.window.size == room:
        old_x, old_y = before.window.offset
    row, column = scene.focus
    across = _Axis(scene.columns, cell.width, room.width)
    down = _Axis(scene.rows, cell.height, room.height)
    x = across.near(column, scene.sight, old_x)
    y = down.near(row, scene.sight, old_y)
    if places := scene.places_to_frame():
        frame = _frame(scene.focus, places, cell, room)
        x = clamp(x, frame.right - room.width, frame.x)
        y = clamp(y, frame.bottom - room.height, frame.y)
    return Camera(zoom, Region(across.on_the_map(x), down.on_the_map(y), *room))


class _Axis(NamedTuple):
    """The rows or the columns of a map. Its methods return where the window starts along them."""

    cells: int
    cell_size: int
    shown: int
    """The size of the window, in characters."""

    def near(self, focus: int, sight: int, was: int | None) -> int:
        """Keep the focus near the middle, moving as little as that takes."""
        centred = (focus + 1) * self.cell_size + (self.cell_size - self.shown) // 2
        if was is None:
            return centred
        beyond_sight = self.shown - (2 * sight + 1) * self.cell_size
        slack = clamp(beyond_sight, self.cell_size, self.shown // 3)
        lowest = centred - slack // 2
        return clamp(was, lowest, lowest + slack)

    def on_the_map(self, start: int) -> int:
        """Show nothing beyond the map's wall, or centre the map if all of it fits."""
        last = (self.cells + 2) * self.cell_size - self.shown
        if self.cells * self.cell_size + THINNEST_FRAME <= self.shown:
            return last // 2
        return clamp(start, 0, last)


def _frame(focus: Place, places: list[Place], cell: Size, room: Size) -> Region:
    """Return a region that holds the focus, the first places that fit, and then their margins."""

    def region(place: Place) -> Region:
        row, column = place
        return Region((column + 1) * cell.width, (row + 1) * cell.height, *cell)

    margin = (cell.height, cell.width, cell.height, cell.width)
    wanted = [region(focus).grow(margin)]
    wanted += [region(place) for place in places]
    wanted += [region(place).grow(margin) for place in places]
    frame = region(focus)
    for each in wanted:
        larger = frame.union(each)
        if larger.width <= room.width and larger.height <= room.height:
            frame = larger
    return frame
