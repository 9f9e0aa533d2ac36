"""The pieces of one level, drawn as the board draws them: named in the panel, explained in help."""

from collections.abc import Callable
from functools import lru_cache
from math import ceil
from types import MappingProxyType

from rich.segment import SegmentLines
from rich.table import Table
from textual.geometry import Size, clamp
from textual.widget import Widget

from tui_games.core.game import AnyGame
from tui_games.core.records import Record
from tui_games.maze import level as pieces
from tui_games.maze.descent import is_descent, on_floor
from tui_games.maze.level import FLOOR, Level
from tui_games.maze.rules import LANTERN_SIGHT, SIGHT, MazeGame, MazeRules
from tui_games.maze.snakes import HUNTING_RANGE
from tui_games.tui import keys
from tui_games.tui.base import BaseApp
from tui_games.tui.maze.board import MazeBoard
from tui_games.tui.maze.camera import MAX_FOG_ZOOM, PICTURE_ZOOM
from tui_games.tui.maze.overview import overview
from tui_games.tui.maze.sprites import CELL_WIDTH, LANE_ACROSS, NAMES, NEXT_STEP, Mark, Tile, sprite
from tui_games.tui.widgets.board import Board
from tui_games.tui.widgets.canvas import Canvas, CellStyle
from tui_games.tui.widgets.panel import FIGURES_DELAY_SECONDS, Figures, GameView

FEWEST_MAP_ROWS, MOST_MAP_ROWS = 6, 12
COLUMN_WIDTH = 10
"""The room for a piece's name in the panel."""
_TILES = MappingProxyType(
    {name: Tile(piece, 0) for piece, name in NAMES.items()}
    | {"hunter": Tile(pieces.HUNTER, 0, Mark.AWAKE), "danger": Tile(FLOOR, 0, Mark.DANGER)}
    | {"last seen": Tile(FLOOR, 0, Mark.LAST_SEEN), "hunt area": Tile(FLOOR, 0, Mark.WATCHED)}
    | {"snake path": Tile(FLOOR, 0, sign=LANE_ACROSS), "snake step": Tile(FLOOR, 0, sign=NEXT_STEP)}
)
_THREAT_MARKS = MappingProxyType(
    {
        "patroller": ("snake path",),
        "hunter": ("hunt area", "snake step"),
        "wanderer": ("snake step",),
    }
)
"""What each snake puts on the map while the player is shown what it will do."""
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
"""What each thing does. A short panel leaves out the last ones."""


@lru_cache(maxsize=4)
def _names_in(level: Level) -> tuple[str, ...]:
    present = {name for piece, name in NAMES.items() if piece in level.cells}
    if level.snakes:
        present.add("danger")
    return tuple(name for name in _RULES if name in present)


def _lanterns_left(floor: MazeGame) -> bool:
    lanterns = floor.rules.level.find(pieces.LANTERN)
    return any(cell not in floor.state.taken for cell in lanterns)


def _snakes_met(floor: MazeGame) -> set[str]:
    """Return the names of the snakes that the fog no longer keeps secret."""
    if not floor.rules.fog:
        return {NAMES[piece] for piece in floor.state.pieces}
    return {NAMES[sighting.piece] for sighting in floor.state.sightings if sighting}


def _names_for_panel(floor: MazeGame, with_threats: bool) -> tuple[str, ...]:
    """Return what the panel names, the most important first, since a short one drops the last."""
    snakes = _snakes_met(floor)
    left_out = set(_THREAT_MARKS) - snakes
    left_out.add("danger")
    if floor.state.lantern and not _lanterns_left(floor):
        left_out.add("lantern")
    piece_names = [name for name in _names_in(floor.rules.level) if name not in left_out]
    marks = ["danger"] if snakes else []
    if with_threats:
        for name in piece_names:
            marks += _THREAT_MARKS.get(name, ())
    return (*dict.fromkeys(marks), *piece_names)


class Legend(Widget):
    """The help's table of a level's pieces and marks."""

    DEFAULT_CSS = "Legend { height: auto; }"

    app: BaseApp

    def __init__(self, rules: MazeRules) -> None:
        super().__init__()
        self._names = list(_names_in(rules.level))
        if rules.level.snakes and rules.fog:
            self._names.append("last seen")

    def render(self) -> Table:
        zoom = PICTURE_ZOOM if self.app.look.pixels else 1
        table = Table.grid(padding=1)
        table.add_column(width=CELL_WIDTH * zoom)
        for name in self._names:
            canvas = Canvas(CELL_WIDTH * zoom, zoom)
            canvas.draw(0, 0, sprite(self.app.look, _TILES[name], zoom))
            lines = [list(canvas.strip(y, self.rich_style)) for y in range(zoom)]
            table.add_row(SegmentLines(lines, True), f"{name.capitalize()}. {_RULES[name]}")
        return table


class MapAndPieces(Board):
    """The foot of the panel: the whole map while the board shows a part, and the level's pieces."""

    def __init__(self, board: MazeBoard) -> None:
        super().__init__()
        self._board = board

    def on_mount(self) -> None:
        for name in ("game", "marks", "cropped", "zoom", "whole_map"):
            self.watch(self._board, name, self._repaint_after_the_board, init=False)

    def _repaint_after_the_board(self) -> None:
        self.set_timer(FIGURES_DELAY_SECONDS, self.repaint)

    def paint(self, canvas: Canvas) -> None:
        board, look = self._board, self.app.look
        assert board.game
        floor = on_floor(board.game)
        top = 0
        if board.cropped and canvas.height > FEWEST_MAP_ROWS and (scene := board.scene()):
            rows = clamp(canvas.height // 2, FEWEST_MAP_ROWS, MOST_MAP_ROWS)
            dots = overview(scene, look, Size(canvas.width, rows))
            canvas.draw((canvas.width - len(dots[0][0])) // 2, 0, dots)
            top = len(dots)
        key = self.app.key_for(keys.MAP)
        if key and board.has_two_views(board.size):
            words = f"{key}: {'close view' if board.whole_map else 'whole map'}"
            canvas.write(0, top, words.center(canvas.width), CellStyle(bold=True))
            top += 2
        if not board.game.over:
            self._paint_pieces(canvas, top, _names_for_panel(floor, board.marks.snakes))

    def _paint_pieces(self, canvas: Canvas, top: int, names: tuple[str, ...]) -> None:
        """Put each name under its picture, at the board's scale if all of them then fit."""
        look, across = self.app.look, canvas.width // COLUMN_WIDTH or 1
        zoom = max(self._board.zoom, 1) if look.pixels else 1
        rows_each = (canvas.height - top) // ceil(len(names) / across)
        zoom = min(zoom, clamp(rows_each - 1, PICTURE_ZOOM, MAX_FOG_ZOOM))
        width, height = canvas.width // across, clamp(rows_each, zoom + 1, zoom + 2)
        for index, name in enumerate(names):
            x, y = index % across * width, top + index // across * height
            if y + zoom < canvas.height:
                canvas.write(x, y + zoom, name.center(width))
                canvas.draw(x + width // 2 - zoom, y, sprite(look, _TILES[name], zoom))


class MazeView(GameView):
    """The board beside its panel, for a run or a replay."""

    board: MazeBoard

    def __init__(
        self, board: MazeBoard, figures: Callable[[AnyGame, Record | None], Figures]
    ) -> None:
        super().__init__(board, figures, MapAndPieces(board))

    @property
    def has_two_views(self) -> bool:
        """True if switching between the whole map and the close view would change anything."""
        folded_for_the_map = self.folded and not self.compact and on_floor(self.game).rules.fog
        return folded_for_the_map or self.board.has_two_views(self.board.size)

    def watch_game(self, old: AnyGame, new: AnyGame) -> None:
        if is_descent(new) and on_floor(old).rules.fog != on_floor(new).rules.fog:
            self.fit()  # A lantern has lit the floor, or the next one is dark again.
        super().watch_game(old, new)

    def toggle_whole_map(self) -> None:
        self.board.whole_map = not self.board.whole_map
        self.fit()
