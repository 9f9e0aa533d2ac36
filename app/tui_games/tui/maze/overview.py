"""A whole map drawn in square dots, two to a character. On a large map a dot is many cells."""

from textual.geometry import Size

from tui_games.maze.level import FLOOR, GLYPHS, TREASURE, WALL
from tui_games.tui.look import Look, legible_on
from tui_games.tui.maze.ghosts import cell_sprite, faint
from tui_games.tui.maze.palette import SHADES, palette
from tui_games.tui.maze.scene import Scene
from tui_games.tui.maze.sprites import Mark, Tile
from tui_games.tui.widgets.canvas import CellStyle, Sprite


def overview(scene: Scene, look: Look, room: Size) -> Sprite:
    """Draw the map as large as it fits in `room`. A small one has whole dots to a cell."""
    scale = min((room.width - 2) / scene.columns, (2 * room.height - 2) / scene.rows)
    scale = int(scale) or scale
    tiles = dot_tiles(
        scene, max(round(scene.columns * scale), 1), max(round(scene.rows * scale), 1)
    )
    tiles.append([None] * len(tiles[0]))  # The partner of an odd last row.
    rows = [list(zip(*pair, strict=True)) for pair in zip(tiles[::2], tiles[1::2], strict=False)]
    drawn = {pair: _character(look, *pair) for pair in set().union(*rows)}
    return tuple(
        ("".join(drawn[pair][0] for pair in row), [drawn[pair][1] for pair in row]) for row in rows
    )


def dot_tiles(scene: Scene, width: int, height: int) -> list[list[Tile | None]]:
    """Return a tile for each dot, and for a frame round them: its middle cell, or a landmark."""

    def middles(dots: int, cells: int) -> list[int]:
        return [-1, *(int((dot + 0.5) * cells / dots) for dot in range(dots)), cells]

    columns = middles(width, scene.columns)
    tiles = [[scene.at(row, column) for column in columns] for row in middles(height, scene.rows)]
    for row, column in scene.landmarks():
        y, x = int((row + 0.5) * height / scene.rows), int((column + 0.5) * width / scene.columns)
        tiles[y + 1][x + 1] = scene.at(row, column)
    return tiles


def _character(look: Look, upper: Tile | None, lower: Tile | None) -> tuple[str, CellStyle]:
    """Draw two dots. Without half blocks, show the letter of the one that matters more."""
    if look.pixels and _is_treasure_alone(upper, lower):
        gold = palette(look).pieces[TREASURE]
        return GLYPHS[TREASURE], CellStyle(legible_on(gold), gold, bold=True)
    if look.pixels:
        above, below = _colour(look, upper), _colour(look, lower)
        return " " if above == below else "▄", CellStyle(below, above)
    chief = max(upper, lower, key=lambda tile: tile.piece if tile else -1)
    [(text, styles)] = cell_sprite(look, chief, 1)
    return text[0], styles[0]


def _is_treasure_alone(upper: Tile | None, lower: Tile | None) -> bool:
    """True if the treasure's sign, which takes both dots, would hide no other piece."""
    pieces = {tile.piece for tile in (upper, lower) if tile}
    return pieces - {FLOOR, WALL} == {TREASURE}


def _colour(look: Look, tile: Tile | None) -> str:
    colours = palette(look)
    if tile is None:
        return colours.unseen or look.fit(look.background)
    if tile.ghost is not None and tile.piece == FLOOR:
        return faint(look, colours.pieces[tile.ghost], colours.floors[0])
    if tile.piece == WALL:
        return colours.walls[tile.shade]
    if tile.piece == FLOOR or tile.spent:
        if tile.mark is Mark.ROUTE:
            return colours.map_route
        return colours.map_floors[SHADES if tile.shade else 0]
    return colours.pieces[tile.piece]
