"""Which part of a map is shown, and how large. A zoom is the number of rows to a cell."""

from typing import NamedTuple

from textual.geometry import Region, Size, clamp

from tui_games.tui.maze.scene import Place, Scene
from tui_games.tui.maze.sprites import CELL_WIDTH

PICTURE_ZOOM, MAX_ZOOM = 2, 5
"""The least zoom that can hold a picture, and the most that is used."""
MAX_FOG_ZOOM, MAX_CLOSE_WIDTH = 4, 112
"""The limits of the close view. Each move repaints it, so a larger one is slow over ssh."""
MOST_ROWS_IN_VIEW = 11
"""The rows of cells that the close view tries to hold. Only the tips of a lantern's light miss."""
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


def close_zoom(sight: int, room: Size) -> int:
    """Return the largest zoom at which all that is in sight fits, or nearly."""
    rows = min(room.height, room.width // CELL_WIDTH)
    return clamp(rows // min(2 * sight + 1, MOST_ROWS_IN_VIEW), PICTURE_ZOOM, MAX_FOG_ZOOM)


def follow(scene: Scene, zoom: int, room: Size, before: Camera | None) -> Camera:
    """Stay where the camera was while the focus is near the middle, and else move just enough."""

    def start(was: int | None, focus: int, cells: int, cell_size: int, shown: int) -> int:
        """Place the window along one axis, in characters."""
        last = (cells + 2) * cell_size - shown
        if cells * cell_size + THINNEST_FRAME <= shown:
            return last // 2
        centred = (focus + 1) * cell_size + (cell_size - shown) // 2
        slack = clamp(shown - (2 * scene.sight + 1) * cell_size, cell_size, shown // 3)
        lowest = centred - slack // 2
        return clamp(centred if was is None else clamp(was, lowest, lowest + slack), 0, last)

    is_alike = before and (before.zoom, before.window.size) == (zoom, room)
    old_x, old_y = before.window.offset if before and is_alike else (None, None)
    x = start(old_x, scene.focus[1], scene.columns, CELL_WIDTH * zoom, room.width)
    y = start(old_y, scene.focus[0], scene.rows, zoom, room.height)
    return Camera(zoom, Region(x, y, *room))
