"""Labels on the edge of the board, which point to things that have scrolled out of view.

A `Pointer` has a thing's place on the map, and the words for its label. A `Region` is a rectangle
of characters on the board, and `view` is the region that is on screen.
"""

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

    A label never covers the player, a dangerous cell, an important thing that is in view, or
    another label.
    """
    view = Region(0, 0, canvas.width, canvas.height)
    player_place = scene.focus
    keep_clear = [camera.region_of(player_place)]
    for dangerous_place in scene.dangers():
        keep_clear.append(camera.region_of(dangerous_place))

    # The scene has a pointer for every important thing, whether or not that thing is in view.
    pointers_to_label = []
    for pointer in scene.pointers():
        target_region = camera.region_of(pointer.place)
        if view.contains_region(target_region):  # The thing can be seen, so it needs no label.
            keep_clear.append(target_region)
        else:
            pointers_to_label.append(pointer)

    for pointer in pointers_to_label:
        target_region = camera.region_of(pointer.place)
        label = _with_arrow(pointer.words, target_region, view)
        spot = _free_spot(target_region, width=len(label), view=view, keep_clear=keep_clear)
        if spot is not None:
            canvas.write(spot.x, spot.y, label, _style(look, pointer.piece))
            keep_clear.append(spot)  # Later labels must not cover this label.


def _with_arrow(words: str, target: Region, view: Region) -> str:
    """Return the words with an arrow that points to `target`, a region outside the view."""
    if target.y < view.y:
        arrows = _ARROWS_ABOVE
    elif target.bottom > view.bottom:
        arrows = _ARROWS_BELOW
    else:
        arrows = _ARROWS_LEVEL
    leftward, straight, rightward = tuple(arrows)
    if target.x < view.x:
        return f" {leftward} {words} "
    if target.right > view.right:
        return f" {words} {rightward} "
    return f" {words} {straight} "


def _free_spot(target: Region, width: int, view: Region, keep_clear: list[Region]) -> Region | None:
    """Find a spot in the view for a label of this `width`, as near as possible to `target`.

    The spot must not overlap any region in `keep_clear`. Return None if every row is blocked.
    """
    centred_x = target.x + (target.width - width) // 2
    x = clamp(centred_x, 0, view.width - width)
    middle_y = target.y + target.height // 2
    rows_nearest_first = sorted(range(view.height), key=lambda y: abs(y - middle_y))
    for y in rows_nearest_first:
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
