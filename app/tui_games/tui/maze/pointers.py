"""Labels on the edge of the board, which point to things that have scrolled out of view."""

from textual.geometry import Region, clamp

from tui_games.tui.look import Look, legible_on
from tui_games.tui.maze.camera import Camera
from tui_games.tui.maze.palette import palette
from tui_games.tui.maze.run_scene import RunScene
from tui_games.tui.widgets.canvas import Canvas, CellStyle

_ARROWS_ABOVE = "↖↑↗"
_ARROWS_LEVEL = "← →"
_ARROWS_BELOW = "↙↓↘"
"""Each string has three arrows: for a cell left of the view, within its width, and right of it."""


def paint_pointers(canvas: Canvas, look: Look, scene: RunScene, camera: Camera) -> None:
    """For each thing that is out of view, write a label on the nearest edge of the board.

    A label never covers the player, a dangerous cell, another label, or a thing that would have had
    a label if it were out of view.
    """
    view = Region(0, 0, canvas.width, canvas.height)
    keep_clear = [camera.region_of(place) for place in (scene.focus, *scene.dangers())]
    out_of_view = []
    for pointer in scene.pointers():
        cell = camera.region_of(pointer.place)
        if view.contains_region(cell):
            keep_clear.append(cell)
        else:
            out_of_view.append(pointer)
    for pointer in out_of_view:
        cell = camera.region_of(pointer.place)
        label = _with_arrow(pointer.words, cell, view)
        if spot := _free_spot(cell, len(label), view, keep_clear):
            canvas.write(spot.x, spot.y, label, _style(look, pointer.piece))
            keep_clear.append(spot)


def _with_arrow(words: str, cell: Region, view: Region) -> str:
    """Add an arrow to the words, which points out of the view toward a cell."""
    if cell.y < view.y:
        arrows = _ARROWS_ABOVE
    elif cell.bottom > view.bottom:
        arrows = _ARROWS_BELOW
    else:
        arrows = _ARROWS_LEVEL
    leftward, straight, rightward = tuple(arrows)
    if cell.x < view.x:
        return f" {leftward} {words} "
    if cell.right > view.right:
        return f" {words} {rightward} "
    return f" {words} {straight} "


def _free_spot(cell: Region, width: int, view: Region, keep_clear: list[Region]) -> Region | None:
    """Find a spot in the view for a label of this `width`, as near as possible to `cell`.

    The spot must not overlap any region in `keep_clear`. Return None if every row is blocked.
    """
    centred_x = cell.x + (cell.width - width) // 2
    x = clamp(centred_x, 0, view.width - width)
    middle_y = cell.y + cell.height // 2
    nearest_first = sorted(range(view.height), key=lambda y: abs(y - middle_y))
    for y in nearest_first:
        spot = Region(x, y, width, 1)
        if not any(spot.overlaps(region) for region in keep_clear):
            return spot
    return None


def _style(look: Look, piece: int) -> CellStyle:
    """Return the style of a label: a block in the colour of the piece that it names."""
    if look.plain:
        return CellStyle(bold=True, reverse=True)
    colour = palette(look).pieces[piece]
    return CellStyle(legible_on(colour), colour, bold=True)
