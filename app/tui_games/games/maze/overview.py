"""The whole of a large map at once, for the end of a run."""

from tui_games.games.maze.level import WALL
from tui_games.games.maze.palette import Sprite
from tui_games.games.maze.scene import Scene
from tui_games.ui.widgets.surface import Ink, Surface


def paint_overview(surface: Surface, scene: Scene) -> None:
    """Draw two dots to a character, one above the other, each a square of cells."""
    level = scene.level
    rows, columns = level.rows + 2, level.stride
    scale = max(-(-columns // surface.width), -(-rows // (2 * surface.height)))
    width, height = -(-columns // scale), -(-rows // (2 * scale))
    dots = [[_ground(scene, y, x, scale) for x in range(width)] for y in range(2 * height)]
    marked = set()
    for cell in scene.landmarks():
        y, x = (index // scale for index in divmod(cell, level.stride))
        dots[y][x] = scene.at(cell)
        marked.add((y, x))
    left, top = (surface.width - width) // 2, (surface.height - height) // 2
    for y in range(height):
        for x, (upper, lower) in enumerate(zip(dots[2 * y], dots[2 * y + 1], strict=True)):
            if scene.look.plain or (upper.glyph + lower.glyph).strip(" :"):
                use_lower = (2 * y + 1, x) in marked and (upper.glyph in " :+O")
                glyph, ink = lower if use_lower else upper
            else:
                glyph, ink = "▀", Ink(upper.ink.background, lower.ink.background)
            surface.write(left + x, top + y, glyph, ink)


def _ground(scene: Scene, y: int, x: int, scale: int) -> Sprite:
    """Return wall or floor, whichever most of a square's middle row is."""
    level = scene.level
    row = y * scale + scale // 2
    if scale == 1 and row <= level.rows + 1:
        return scene.row(row - 1, range(x - 1, x))[0]
    start = row * level.stride
    sample = level.things[start + x * scale : start + min((x + 1) * scale, level.stride)]
    return scene.ground(wall=2 * sample.count(WALL) >= len(sample))
