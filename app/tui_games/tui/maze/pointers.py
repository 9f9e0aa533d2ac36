"""Labels on the edge of the board, which point to what lies beyond it."""

from textual.geometry import Region, clamp

from tui_games.tui.look import Look, legible_on
from tui_games.tui.maze.camera import Camera
from tui_games.tui.maze.palette import palette
from tui_games.tui.maze.scene import Pointer, RunScene
from tui_games.tui.widgets.canvas import Canvas, CellStyle

_ARROWS = ("↖↑↗", "← →", "↙↓↘")


def paint_pointers(canvas: Canvas, look: Look, scene: RunScene, camera: Camera) -> None:
    """Name each thing that is out of view on the edge nearest to it, hiding no danger."""
    view = Region(0, 0, canvas.width, canvas.height)
    taken = [camera.region_of(place) for place in (scene.focus, *scene.dangers())]
    out_of_view = []
    for pointer in scene.pointers():
        cell = camera.region_of(pointer.place)
        if view.contains_region(cell):
            taken.append(cell)
        else:
            out_of_view.append(pointer)
    for pointer in out_of_view:
        cell = camera.region_of(pointer.place)
        label = _label(pointer, cell, view)
        if spot := _free_spot(cell, len(label), view, taken):
            canvas.write(spot.x, spot.y, label, _style(look, pointer.piece))
            taken.append(spot)


def _label(pointer: Pointer, cell: Region, view: Region) -> str:
    across = (cell.right > view.right) - (cell.x < 0)
    down = (cell.bottom > view.bottom) - (cell.y < 0)
    arrow = _ARROWS[down + 1][across + 1]
    if across < 0:
        return f" {arrow} {pointer.words} "
    return f" {pointer.words} {arrow} "


def _free_spot(cell: Region, width: int, view: Region, taken: list[Region]) -> Region | None:
    """Return the room for a label that is nearest to a cell, and covers nothing that is taken."""
    x = clamp(cell.x + (cell.width - width) // 2, 0, view.width - width)
    middle = cell.y + cell.height // 2
    for y in sorted(range(view.height), key=lambda y: abs(y - middle)):
        spot = Region(x, y, width, 1)
        if not any(spot.overlaps(each) for each in taken):
            return spot
    return None


def _style(look: Look, piece: int) -> CellStyle:
    if look.plain:
        return CellStyle(bold=True, reverse=True)
    colour = palette(look).pieces[piece]
    return CellStyle(legible_on(colour), colour, bold=True)
