"""Which part of a map is shown.

Here the map is measured in characters, from the top left corner of the wall round it. That wall is
row -1 and column -1, which is why 1 is added to a row or a column to find where it starts.

The "window" is the part of the map that is shown. A scene's "focus" is the place to keep in view:
the player's, or the editor's cursor.
"""

from typing import NamedTuple

from textual.geometry import Region, Size, clamp

from tui_games.tui.maze.scene import Place, Scene
from tui_games.tui.maze.sprites import CELL_WIDTH
from tui_games.tui.maze.zoom import THINNEST_WALLS


class Camera(NamedTuple):
    """Turns places on the map into positions in the widget, and back."""

    zoom: int
    """The number of rows to a cell."""
    window: Region
    """The part of the map that is shown."""

    def region_of(self, place: Place) -> Region:
        """Return where a cell is in the widget. It may be outside it."""
        row, column = place
        width = CELL_WIDTH * self.zoom
        height = self.zoom
        # The wall round the map comes before row 0 and column 0.
        x = (column + 1) * width - self.window.x
        y = (row + 1) * height - self.window.y
        return Region(x, y, width, height)

    def place_at(self, x: int, y: int) -> Place:
        """Return the cell at a position in the widget. The wall round the map is at -1."""
        row = (y + self.window.y) // self.zoom - 1
        column = (x + self.window.x) // (CELL_WIDTH * self.zoom) - 1
        return row, column


def follow(scene: Scene, zoom: int, room: Size, before: Camera | None) -> Camera:
    """Return a camera that shows the scene's focus, moving as little as possible from `before`.

    If there was no camera before, or the zoom or the room has changed, centre on the focus.
    """
    cell_size = Size(CELL_WIDTH * zoom, zoom)
    across = _Axis(scene.columns, cell_size.width, room.width)
    down = _Axis(scene.rows, cell_size.height, room.height)
    row, column = scene.focus
    if before and before.zoom == zoom and before.window.size == room:
        x = across.start_near(before.window.x, focus=column, sight=scene.sight)
        y = down.start_near(before.window.y, focus=row, sight=scene.sight)
    else:
        x = across.start_centred_on(column)
        y = down.start_centred_on(row)
    if places := scene.places_to_frame():  # Scroll just enough to show these too, if they fit.
        frame = _frame_round(scene.focus, places, cell_size, room)
        # At one limit the frame touches the window's far edge, and at the other its near edge.
        x = clamp(x, frame.right - room.width, frame.x)
        y = clamp(y, frame.bottom - room.height, frame.y)
    x = across.start_on_the_map(x)
    y = down.start_on_the_map(y)
    return Camera(zoom, Region(x, y, room.width, room.height))


class _Axis(NamedTuple):
    """One direction of a map: across or down.

    Each method returns a "start", which is the position on the map of the window's left or top
    edge.
    """

    cells: int
    """How many columns or rows the map has."""
    cell_size: int
    window_size: int
    """Both sizes are in characters."""

    def start_centred_on(self, cell: int) -> int:
        """Return the start that puts a row or a column in the middle of the window."""
        cell_start = (cell + 1) * self.cell_size  # The wall round the map comes first.
        return cell_start + (self.cell_size - self.window_size) // 2

    def start_near(self, old_start: int, focus: int, sight: int) -> int:
        """Return the start nearest to `old_start` that keeps the focus near the middle.

        The focus may drift within a band in the middle of the window, so that the map need not
        scroll with every step. `slack` is the width of that band: the room that is left after
        showing `sight` cells on each side, but at least a cell and at most a third of the window.
        """
        size_in_sight = (2 * sight + 1) * self.cell_size
        slack = clamp(self.window_size - size_in_sight, self.cell_size, self.window_size // 3)
        lowest_start = self.start_centred_on(focus) - slack // 2
        highest_start = lowest_start + slack
        return clamp(old_start, lowest_start, highest_start)

    def start_on_the_map(self, start: int) -> int:
        """Limit `start` so that nothing beyond the outer wall shows. If the map fits, centre it."""
        size_with_walls = (self.cells + 2) * self.cell_size
        last_start = size_with_walls - self.window_size  # Negative if there is room to spare.
        # The map counts as fitting even if only a sliver of its outer wall can be shown.
        fits = self.cells * self.cell_size + THINNEST_WALLS <= self.window_size
        if fits:
            return last_start // 2  # This shares the spare room, or the cut, between both sides.
        return clamp(start, 0, last_start)


def _frame_round(focus: Place, places: list[Place], cell_size: Size, room: Size) -> Region:
    """Return a region of the map that holds the focus, and as much else as fits in `room`.

    The region grows to take in each of these in turn, skipping any that would not fit: a margin of
    one cell round the focus, each of the `places`, and a margin round each place.
    """
    # The margin's sides are in the order top, right, bottom, left.
    margin = (cell_size.height, cell_size.width, cell_size.height, cell_size.width)
    frame = _region_on_map(focus, cell_size)
    focus_with_margin = frame.grow(margin)
    place_regions = [_region_on_map(place, cell_size) for place in places]
    places_with_margins = [region.grow(margin) for region in place_regions]
    for region in [focus_with_margin, *place_regions, *places_with_margins]:
        larger = frame.union(region)
        if larger.width <= room.width and larger.height <= room.height:
            frame = larger
    return frame


def _region_on_map(place: Place, cell_size: Size) -> Region:
    """Return where a cell is, counting from the corner of the wall round the map."""
    row, column = place
    width, height = cell_size
    return Region((column + 1) * width, (row + 1) * height, width, height)
