"""How large a map is drawn. A zoom is the number of rows to a cell."""

from textual.geometry import Size, clamp

from tui_games.maze.level import Level
from tui_games.maze.rules import MazeRules
from tui_games.tui.look import Look
from tui_games.tui.maze.sprites import CELL_WIDTH

DOT_ZOOM = 0
"""For a map that is too large to have even one row to a cell. It is drawn in dots."""
LETTER_ZOOM = 1
PICTURE_ZOOM = 2
"""The least zoom that can hold a picture."""
MAX_FOG_ZOOM = 4
"""The most that is used in fog, where each move repaints the light, which is slow over ssh."""
MAX_ZOOM = 5
THINNEST_WALLS = 2
"""The characters that the wall round a map needs, on two opposite sides together."""
CLOSE_VIEW_ROWS = 14
"""With fewer rows than this, pictures would hide too much of what is in sight."""


def fitting_zoom(rows: int, columns: int, room: Size) -> int:
    """Return the largest zoom at which a whole map fits in `room`, or else `DOT_ZOOM`."""
    most_for_height = (room.height - THINNEST_WALLS) // rows
    most_for_width = (room.width - THINNEST_WALLS) // (CELL_WIDTH * columns)
    return clamp(min(most_for_height, most_for_width), DOT_ZOOM, MAX_ZOOM)


def useful_zoom(rows: int, columns: int, room: Size, look: Look) -> int:
    """Return the zoom at which a whole map fits. Without pictures, large cells are no gain."""
    zoom = fitting_zoom(rows, columns, room)
    if look.pixels:
        return zoom
    return min(zoom, PICTURE_ZOOM)


def whole_map_zoom(level: Level, room: Size, look: Look) -> int:
    """Return the zoom at which all of a level is shown while it is played."""
    zoom = useful_zoom(level.rows, level.columns, room, look)
    if level.lit:
        return zoom
    return min(zoom, MAX_FOG_ZOOM)


def close_view_zoom(rules: MazeRules, room: Size, look: Look) -> int:
    """Return the zoom for the view that follows the player.

    In fog that is large enough for pictures, even if the map must then scroll. Without fog, the
    whole map is shown if it fits at all.
    """
    whole_map = whole_map_zoom(rules.level, room, look)
    if whole_map != DOT_ZOOM and not rules.fog:
        return whole_map
    if look.pixels and room.height >= CLOSE_VIEW_ROWS:
        return max(whole_map, PICTURE_ZOOM)
    return max(whole_map, LETTER_ZOOM)
