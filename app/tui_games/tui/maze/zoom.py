"""How large a map is drawn. A zoom is the number of screen rows to a cell.

`room` is the space for the board, in characters. `look.pixels` is true if the terminal can draw
pictures. A `lit` level is one that never has fog.
"""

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
"""The largest zoom in fog. Each move there repaints the light, and more would be slow over ssh."""
MAX_ZOOM = 5
THINNEST_WALLS = 2
"""The least that the wall round a map adds to its width or height: one character on each side."""
CLOSE_VIEW_ROWS = 14
"""With fewer rows than this, pictures would hide too much of what is in sight."""


def fitting_zoom(rows: int, columns: int, room: Size) -> int:
    """Return the largest zoom at which a whole map fits in `room`, or else `DOT_ZOOM`."""
    most_for_height = (room.height - THINNEST_WALLS) // rows
    most_for_width = (room.width - THINNEST_WALLS) // (CELL_WIDTH * columns)
    return clamp(min(most_for_height, most_for_width), DOT_ZOOM, MAX_ZOOM)


def useful_zoom(rows: int, columns: int, room: Size, look: Look) -> int:
    """Return the largest zoom at which a whole map fits, and that is worth using.

    If the terminal cannot draw pictures, large cells show nothing more, so the zoom is kept small.
    """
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

    Without fog, show the whole map if it fits in letters or pictures. Otherwise zoom in far enough
    for pictures, even if the map must then scroll. If pictures cannot be drawn, or the room is too
    low for them, zoom in far enough for letters.
    """
    zoom_for_whole_map = whole_map_zoom(rules.level, room, look)
    if zoom_for_whole_map != DOT_ZOOM and not rules.fog:
        return zoom_for_whole_map
    if look.pixels and room.height >= CLOSE_VIEW_ROWS:
        return max(zoom_for_whole_map, PICTURE_ZOOM)
    return max(zoom_for_whole_map, LETTER_ZOOM)
