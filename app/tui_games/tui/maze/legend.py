"""The key to a level's pieces and marks, each drawn as the board draws it.

The side panel only names them, and the help screen also explains them. A `floor` is the level being
played, as a game. A zoom is the number of screen rows to a cell.
"""

from functools import lru_cache
from math import ceil
from types import MappingProxyType

from rich.segment import SegmentLines
from rich.table import Table
from textual.geometry import Size, clamp
from textual.widget import Widget

from tui_games.maze.descent import on_floor
from tui_games.maze.level import FLOOR, HUNTER, LANTERN, Level
from tui_games.maze.rules import LANTERN_SIGHT, SIGHT, MazeGame, MazeRules
from tui_games.maze.snakes import HUNTING_RANGE
from tui_games.tui import keys
from tui_games.tui.base import BaseApp
from tui_games.tui.maze.board import MazeBoard
from tui_games.tui.maze.overview import overview, width_of
from tui_games.tui.maze.palette import UNLIT
from tui_games.tui.maze.sprites import CELL_WIDTH, sprite
from tui_games.tui.maze.tiles import NAMES, NEXT_STEP, PATH_ACROSS, Mark, Tile
from tui_games.tui.maze.zoom import LETTER_ZOOM, MAX_FOG_ZOOM, PICTURE_ZOOM
from tui_games.tui.widgets.board import Board
from tui_games.tui.widgets.canvas import Canvas, CellStyle
from tui_games.tui.widgets.panel import FIGURES_DELAY_SECONDS

FEWEST_MAP_ROWS = 6
MOST_MAP_ROWS = 12
COLUMN_WIDTH = 10
"""The room for a piece's name in the panel."""
_TILES = MappingProxyType(
    {
        **{name: Tile(piece, UNLIT) for piece, name in NAMES.items()},
        "hunter": Tile(HUNTER, UNLIT, Mark.AWAKE),
        "danger": Tile(FLOOR, UNLIT, Mark.DANGER),
        "last seen": Tile(FLOOR, UNLIT, Mark.LAST_SEEN),
        "hunt area": Tile(FLOOR, UNLIT, Mark.HUNT_AREA),
        "snake path": Tile(FLOOR, UNLIT, sign=PATH_ACROSS),
        "snake step": Tile(FLOOR, UNLIT, sign=NEXT_STEP),
    }
)
"""What is drawn for each name."""
_THREAT_MARKS = MappingProxyType(
    {
        "patroller": ("snake path",),
        "hunter": ("hunt area", "snake step"),
        "wanderer": ("snake step",),
    }
)
"""For each kind of snake, the marks that appear when the player asks what the snakes will do."""
_RULES = MappingProxyType(
    {
        "danger": "A snake bites if you step here, or wait here. If a snake comes up to you, you"
        " still have one move to get away.",
        "hunter": f"This snake sleeps (z) until you are within {HUNTING_RANGE} steps. Then (!) it"
        " comes for you: left or right if it can, or else up or down. Walls can stop it.",
        "patroller": "This snake walks back and forth. The arrow shows its way. Turning round"
        " takes it one move.",
        "wanderer": "This snake steps at random.",
        "crate": "Walk into it to push it. You cannot pull it.",
        "plate": "A button in the floor. You, a snake or a crate can press it.",
        "gate": "It is open while every plate is pressed.",
        "key": "It opens every door.",
        "door": "You need a key to go through.",
        "lantern": f"In fog you see {LANTERN_SIGHT} steps with it, not {SIGHT}. No snake or crate"
        " can cross its cell, even after you have taken it.",
        "treasure": "This is your goal.",
        "last seen": "You last saw a snake here.",
    }
)
"""What each thing does, the most important first."""


@lru_cache(maxsize=4)
def _piece_names(level: Level) -> tuple[str, ...]:
    """Name the pieces in a level that have a rule to explain, the most important first."""
    present = {name for piece, name in NAMES.items() if piece in level.cells}
    return tuple(name for name in _RULES if name in present)


def _kinds_of_snake_seen(floor: MazeGame) -> set[str]:
    """Name the kinds of snake that the player has seen. Without fog, that is all in the level."""
    if not floor.rules.fog:
        snake_pieces = floor.state.pieces
        return {NAMES[piece] for piece in snake_pieces}
    # There is a sighting for each snake, which is None until the player has seen that snake.
    return {NAMES[sighting.piece] for sighting in floor.state.sightings if sighting}


def _every_lantern_is_taken(floor: MazeGame) -> bool:
    """True if the player has a lantern, and no other lantern is left on the map."""
    if not floor.state.lantern:
        return False
    return all(cell in floor.state.taken for cell in floor.rules.level.find(LANTERN))


def _names_for_panel(floor: MazeGame, with_threats: bool) -> list[str]:
    """Return the names of the marks and pieces that the panel should show.

    The most important come first, because a short panel drops the last names. Leave out snakes that
    the player has not seen, and the lantern if none is left. `with_threats` adds the marks that
    show what the snakes will do.
    """
    kinds_seen = _kinds_of_snake_seen(floor)
    every_kind_of_snake = set(_THREAT_MARKS)
    left_out = every_kind_of_snake - kinds_seen
    if _every_lantern_is_taken(floor):
        left_out.add("lantern")
    piece_names = [name for name in _piece_names(floor.rules.level) if name not in left_out]
    mark_names = []
    if kinds_seen:
        mark_names.append("danger")
    if with_threats:
        for piece_name in piece_names:
            for mark_name in _THREAT_MARKS.get(piece_name, ()):
                if mark_name not in mark_names:
                    mark_names.append(mark_name)
    return mark_names + piece_names


class Legend(Widget):
    """The help's table of a level's pieces and marks."""

    DEFAULT_CSS = "Legend { height: auto; }"

    app: BaseApp

    def __init__(self, rules: MazeRules) -> None:
        super().__init__()
        self._names = list(_piece_names(rules.level))
        if rules.level.snakes:
            self._names.insert(0, "danger")
            if rules.fog:
                self._names.append("last seen")

    def render(self) -> Table:
        """Return a table with each picture beside its rule."""
        zoom = PICTURE_ZOOM if self.app.look.pixels else LETTER_ZOOM
        table = Table.grid(padding=1)
        table.add_column(width=CELL_WIDTH * zoom)
        for name in self._names:
            table.add_row(self._picture(name, zoom), f"{name.capitalize()}. {_RULES[name]}")
        return table

    def _picture(self, name: str, zoom: int) -> SegmentLines:
        """Return the picture of a piece or a mark, in a form that Rich can put in a table."""
        canvas = Canvas(CELL_WIDTH * zoom, zoom)
        canvas.draw(0, 0, sprite(self.app.look, _TILES[name], zoom))
        lines = [list(canvas.strip(y, self.rich_style)) for y in range(zoom)]
        return SegmentLines(lines, new_lines=True)


class MapAndPieces(Board):
    """The bottom of the side panel: the level's pieces, and a small map if the board is cropped."""

    def __init__(self, board: MazeBoard) -> None:
        super().__init__()
        self._board = board

    def on_mount(self) -> None:
        for attribute in ("game", "marks", "cropped", "zoom", "whole_map"):
            self.watch(self._board, attribute, self._repaint_after_the_board, init=False)

    def _repaint_after_the_board(self) -> None:
        """Wait a moment, so that the board, which the player is watching, is painted first."""
        self.set_timer(FIGURES_DELAY_SECONDS, self.repaint)

    def paint(self, canvas: Canvas) -> None:
        """Draw the small map, the key that changes the view, and the pieces, one under another."""
        board = self._board
        assert board.game
        top = self._paint_map(canvas)
        key = self.app.key_for(keys.MAP)
        if key and board.has_two_views(board.size):
            other_view = "close view" if board.whole_map else "whole map"
            offer = f"{key}: {other_view}"
            canvas.write(0, top, offer.center(canvas.width), CellStyle(bold=True))
            top += 2  # The key's line, and a blank line under it.
        if not board.game.over:
            names = _names_for_panel(on_floor(board.game), with_threats=board.marks.snakes)
            self._paint_pieces(canvas, top, names)

    def _paint_map(self, canvas: Canvas) -> int:
        """If the board shows only a part of the map, draw the whole map here in dots.

        Return the number of rows used, which is 0 if the map is not needed or there is no room.
        """
        if not self._board.cropped or canvas.height <= FEWEST_MAP_ROWS:
            return 0
        scene = self._board.scene()
        assert scene
        # The map takes about half of the height, which leaves the rest for the pieces.
        most_rows = clamp(canvas.height // 2, FEWEST_MAP_ROWS, MOST_MAP_ROWS)
        dots = overview(scene, self.app.look, Size(canvas.width, most_rows))
        left = (canvas.width - width_of(dots)) // 2
        canvas.draw(left, 0, dots)
        return len(dots)

    def _paint_pieces(self, canvas: Canvas, top: int, names: list[str]) -> None:
        """Draw a grid of pictures, each over its name. Any that do not fit are left out."""
        columns = max(canvas.width // COLUMN_WIDTH, 1)
        rows = ceil(len(names) / columns)
        height_for_each = (canvas.height - top) // rows
        zoom = self._picture_zoom(height_for_each)
        slot_width = canvas.width // columns
        # A slot has `zoom` lines of picture, one for the name and, if there is room, a blank line.
        slot_height = clamp(height_for_each, zoom + 1, zoom + 2)
        picture_indent = slot_width // 2 - CELL_WIDTH * zoom // 2
        for index, name in enumerate(names):
            row, column = divmod(index, columns)
            x = column * slot_width
            y = top + row * slot_height
            name_y = y + zoom
            if name_y < canvas.height:
                canvas.draw(x + picture_indent, y, sprite(self.app.look, _TILES[name], zoom))
                canvas.write(x, name_y, name.center(slot_width))

    def _picture_zoom(self, height: int) -> int:
        """Return the zoom for the panel's pictures, so that they look like those on the board.

        That is the board's zoom, reduced to fit a picture and its name in `height`. A lack of room
        never shrinks a picture to a letter, and a picture is never larger than it would be in fog.
        """
        if not self.app.look.pixels:
            return LETTER_ZOOM
        height_without_name = height - 1
        largest_zoom = clamp(height_without_name, PICTURE_ZOOM, MAX_FOG_ZOOM)
        # If the board is drawn in dots, the panel uses letters.
        return clamp(self._board.zoom, LETTER_ZOOM, largest_zoom)
