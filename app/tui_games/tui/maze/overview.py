"""A whole map drawn in square dots. On a large map, one dot stands for many cells.

A character is twice as tall as it is wide, so it shows two dots, one above the other.

A `Tile` describes what is in a cell, and a tile of None is ground that the player has not seen.
`look.pixels` is true if the terminal can draw coloured half blocks.
"""

from textual.geometry import Size

from tui_games.maze.level import FLOOR, GLYPHS, TREASURE, WALL
from tui_games.tui.look import Look, legible_on
from tui_games.tui.maze.ghosts import cell_sprite, faint
from tui_games.tui.maze.palette import BRIGHTEST, UNLIT, palette
from tui_games.tui.maze.scene import Scene
from tui_games.tui.maze.tiles import Mark, Tile
from tui_games.tui.widgets.canvas import CellStyle, Sprite

WALL_DOTS = 2
"""The wall round a map adds this many dots to its width or height: one on each side."""

Character = tuple[str, CellStyle]
"""One character's text and style."""


def overview(scene: Scene, look: Look, room: Size) -> Sprite:
    """Draw the whole map in dots, as large as it fits in `room`."""
    size = _size_in_dots(scene, room)
    tiles = dot_tiles(scene, size.width, size.height)
    if len(tiles) % 2 == 1:  # The last character needs a lower dot too.
        tiles.append([None] * len(tiles[0]))
    # The same few pairs of tiles come up again and again, so remember each pair's character.
    characters: dict[tuple[Tile | None, Tile | None], Character] = {}
    lines = []
    for y in range(0, len(tiles), 2):
        line_text = ""
        line_styles = []
        for pair in zip(tiles[y], tiles[y + 1], strict=True):
            if pair not in characters:
                characters[pair] = _character(look, *pair)
            text, style = characters[pair]
            line_text += text
            line_styles.append(style)
        lines.append((line_text, line_styles))
    return tuple(lines)


def width_of(picture: Sprite) -> int:
    """Return how many characters wide a picture is."""
    first_text, _ = picture[0]
    return len(first_text)


def _size_in_dots(scene: Scene, room: Size) -> Size:
    """Return how many dots the map gets across and down, without the wall round it."""
    most_across = room.width - WALL_DOTS
    most_down = 2 * room.height - WALL_DOTS  # A line of characters holds two rows of dots.
    dots_per_cell = min(most_across / scene.columns, most_down / scene.rows)
    if dots_per_cell > 1:  # With a whole number of dots, every cell is the same size.
        dots_per_cell = int(dots_per_cell)
    width = max(round(scene.columns * dots_per_cell), 1)
    height = max(round(scene.rows * dots_per_cell), 1)
    return Size(width, height)


def dot_tiles(scene: Scene, width: int, height: int) -> list[list[Tile | None]]:
    """Return rows of tiles: one for each of `width` by `height` dots, and a wall round them.

    A dot shows the cell at its middle, unless it covers a landmark, such as the treasure.
    """
    columns = _cells_under_dots(dots=width, cells=scene.columns)
    tiles = []
    for row in _cells_under_dots(dots=height, cells=scene.rows):
        tiles.append([scene.at(row, column) for column in columns])
    for row, column in scene.landmarks():
        y = _rescaled(row, count=scene.rows, new_count=height)
        x = _rescaled(column, count=scene.columns, new_count=width)
        tiles[y + 1][x + 1] = scene.at(row, column)  # The wall takes the first row and column.
    return tiles


def _cells_under_dots(dots: int, cells: int) -> list[int]:
    """Spread `dots` dots over `cells` rows or columns, and return the index that each dot shows.

    The wall round the map is added at both ends. Its indexes are -1 and `cells`.
    """
    inside = [_rescaled(dot, count=dots, new_count=cells) for dot in range(dots)]
    return [-1, *inside, cells]


def _rescaled(index: int, count: int, new_count: int) -> int:
    """Convert an index among `count` equal parts of a line to an index among `new_count` parts.

    The new part is the one that holds the middle of the old part.
    """
    return int((index + 0.5) * new_count / count)


def _character(look: Look, upper: Tile | None, lower: Tile | None) -> Character:
    """Return the character that shows two dots, one above the other.

    If the terminal cannot draw half blocks, show the letter of the more important tile instead.
    """
    if not look.pixels:
        chief_tile = max(upper, lower, key=_importance)
        letters, styles = cell_sprite(look, chief_tile, zoom=1)[0]  # The sprite has one row.
        return letters[0], styles[0]
    if _is_treasure_alone(upper, lower):
        gold = palette(look).pieces[TREASURE]
        return GLYPHS[TREASURE], CellStyle(legible_on(gold), gold, bold=True)
    upper_colour = _dot_colour(look, upper)
    lower_colour = _dot_colour(look, lower)
    # A `▄` fills the lower half with the text's colour, and shows the background in the upper half.
    text = " " if upper_colour == lower_colour else "▄"
    return text, CellStyle(lower_colour, background=upper_colour)


def _importance(tile: Tile | None) -> int:
    """Rank unseen ground lowest, and then the pieces by their numbers: floor, wall and the rest."""
    if tile is None:
        return -1
    return tile.piece


def _is_treasure_alone(upper: Tile | None, lower: Tile | None) -> bool:
    """True if the treasure is the only piece in these two dots, not counting floor and wall.

    The treasure's `$` fills the whole character, so it would hide any piece in the other dot.
    """
    pieces = {tile.piece for tile in (upper, lower) if tile}
    return pieces - {FLOOR, WALL} == {TREASURE}


def _dot_colour(look: Look, tile: Tile | None) -> str:
    """Return the one colour that stands for a tile, or for unseen ground."""
    colours = palette(look)
    if tile is None:
        if colours.unseen is None:
            return look.fit(look.background)
        return colours.unseen
    if tile.ghost is not None and tile.piece == FLOOR:
        # A hint wants a piece to stand here, so show a faint version of that piece's colour.
        return faint(look, colours.pieces[tile.ghost], colours.floors[UNLIT])
    if tile.piece == WALL:
        return colours.walls[tile.shade]
    if tile.piece != FLOOR and not tile.spent:  # An open gate or a taken item is drawn as floor.
        return colours.pieces[tile.piece]
    if tile.mark is Mark.ROUTE:
        return colours.map_route
    if tile.shade == UNLIT:
        return colours.map_floors[UNLIT]
    return colours.map_floors[BRIGHTEST]  # In dots, all the lit floors share one colour.
