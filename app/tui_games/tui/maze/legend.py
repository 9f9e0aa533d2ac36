"""The pieces with their names, drawn with the board's own cells: in the panel, help and editor."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from textwrap import wrap

from textual import events
from textual.geometry import Size
from textual.message import Message
from textual.reactive import var

from tui_games.core.game import AnyGame
from tui_games.core.records import Record
from tui_games.maze import level as pieces
from tui_games.maze.descent import on_floor
from tui_games.maze.level import FLOOR, Level
from tui_games.maze.rules import LANTERN_SIGHT, SIGHT, MazeRules
from tui_games.maze.snakes import HUNTING_RANGE
from tui_games.tui import keys
from tui_games.tui.maze.board import MazeBoard
from tui_games.tui.maze.camera import PICTURE_ZOOM
from tui_games.tui.maze.overview import overview
from tui_games.tui.maze.sprites import CELL_WIDTH, LANE_ACROSS, NAMES, NEXT_STEP, Mark, Tile, sprite
from tui_games.tui.widgets.board import Board
from tui_games.tui.widgets.canvas import PLAIN, Canvas, CellStyle
from tui_games.tui.widgets.panel import FIGURES_DELAY_SECONDS, Figures, GameView

Entry = tuple[Tile, str]

MAP_ROWS = range(5, 13)
"""How tall the panel's map may be."""
NAME_GAP = 2
_DANGER = Tile(FLOOR, 0, Mark.DANGER)
_THREATS = (
    (Tile(FLOOR, 0, sign=LANE_ACROSS), "path", {"patroller"}),
    (Tile(FLOOR, 0, Mark.WATCHED), "chase area", {"hunter"}),
    (Tile(FLOOR, 0, sign=NEXT_STEP), "next step", {"hunter", "wanderer"}),
)
"""The marks of what snakes will do, their names, and the snakes that have them."""
_RULES = {
    pieces.PLAYER: "",
    pieces.TREASURE: "Reach it to win.",
    pieces.HUNTER: f"This snake sleeps (z) until you are within {HUNTING_RANGE} steps. Then (!) it"
    " comes for you, sideways first. Walls can stop it.",
    pieces.PATROL_RIGHT: "This snake walks back and forth. The arrow shows its way. Turning round"
    " takes it one move.",
    pieces.SNAKE: "This snake steps at random.",
    pieces.LANTERN: f"In fog you see {LANTERN_SIGHT} steps with it, not {SIGHT}. No snake or crate"
    " can cross its place, even after you take it.",
    pieces.KEY: "It opens every door.",
    pieces.DOOR: "You need a key to go through.",
    pieces.CRATE: "Walk into it to push it. You cannot pull it.",
    pieces.PLATE: "You, a snake or a crate can press it.",
    pieces.GATE: "It is open while every plate is pressed.",
}


@lru_cache(maxsize=4)
def _tiles_of(level: Level) -> list[Tile]:
    """Return one tile for each kind of piece in a level."""
    kinds = {name for piece, name in NAMES.items() if piece in level.cells}
    return [
        Tile(piece, 0, Mark.AWAKE if piece == pieces.HUNTER else Mark.NONE)
        for piece in _RULES
        if NAMES[piece] in kinds
    ]


def explained(rules: MazeRules) -> list[Entry]:
    """Return what the help says of this level's pieces and marks."""
    entries = [
        (tile, f"{NAMES[tile.piece].capitalize()}. {_RULES[tile.piece]}")
        for tile in _tiles_of(rules.level)
    ]
    if rules.level.snakes:
        danger = "Danger. A snake bites if you step here, or wait here. If a snake comes up to"
        entries.append((_DANGER, f"{danger} you, you still have one move to get away."))
        if rules.fog:
            entries.append((Tile(FLOOR, 0, Mark.LAST_SEEN), "You last saw a snake here."))
    return entries


class Legend(Board):
    """A list of cells, each with its words beside it."""

    selected: var[int | None] = var(None, init=False)

    @dataclass
    class Clicked(Message):
        index: int

    def __init__(self, entries: Sequence[Entry], *, scrolls: bool = False) -> None:
        """One that `scrolls` has all the rows that it wants. Another must fit the window."""
        super().__init__()
        self._entries, self._scrolls = entries, scrolls

    @property
    def zoom(self) -> int:
        fits = self._scrolls or PICTURE_ZOOM * len(self._entries) + 4 <= self.app.size.height
        return PICTURE_ZOOM if fits and self.app.look.pixels else 1

    def _paragraphs(self, width: int) -> list[list[str]]:
        """Return the lines beside each cell, with enough blank ones to keep the cells apart."""
        room = max(width - CELL_WIDTH * self.zoom - 1, 1)
        texts = (wrap(words, room) for _, words in self._entries)
        return [lines + [""] * (max(self.zoom - len(lines), 0) + self._scrolls) for lines in texts]

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return sum(map(len, self._paragraphs(width)))

    def watch_selected(self) -> None:
        self.repaint()

    def paint(self, canvas: Canvas) -> None:
        y = 0
        for index, lines in enumerate(self._paragraphs(canvas.width)):
            canvas.draw(0, y, sprite(self.app.look, self._entries[index][0], self.zoom))
            style = CellStyle(bold=True, reverse=True) if index == self.selected else PLAIN
            for line in lines:
                canvas.write(CELL_WIDTH * self.zoom + 1, y, line, style)
                y += 1

    def on_click(self, event: events.Click) -> None:
        index = event.get_content_offset_capture(self).y // self.zoom
        if 0 <= index < len(self._entries):
            self.post_message(self.Clicked(index))


class MapAndPieces(Board):
    """The foot of the panel: the whole map while the board shows a part, and the level's pieces."""

    def __init__(self, board: MazeBoard) -> None:
        super().__init__()
        self._board = board

    def on_mount(self) -> None:
        for name in ("game", "marks", "cropped", "whole_map"):
            self.watch(self._board, name, self._repaint_after_the_board, init=False)

    def _repaint_after_the_board(self) -> None:
        self.set_timer(FIGURES_DELAY_SECONDS, self.repaint)

    def paint(self, canvas: Canvas) -> None:
        board, look = self._board, self.app.look
        assert board.game
        rules = on_floor(board.game).rules
        entries = [(tile, NAMES[tile.piece]) for tile in _tiles_of(rules.level)]
        entries += [(_DANGER, "danger")] * bool(rules.level.snakes)
        if board.marks.snakes:
            names = {name for _, name in entries}
            entries += [(tile, name) for tile, name, snakes in _THREATS if snakes & names]
        zoom = board.camera.zoom if board.camera else 1
        zoom = min(zoom, PICTURE_ZOOM + (canvas.height > 2 * MAP_ROWS.stop)) if look.pixels else 1
        lines = _in_lines(entries, CELL_WIDTH * zoom, canvas.width)
        y, key = 0, self.app.key_for(keys.MAP)
        if board.cropped and canvas.height > MAP_ROWS.start and (scene := board.scene()):
            spare = canvas.height - len(lines) * (zoom + 1) - 1
            room = Size(canvas.width, min(max(spare, MAP_ROWS.start), MAP_ROWS[-1]))
            dots = overview(scene, look, room)
            canvas.draw((canvas.width - len(dots[0][0])) // 2, 0, dots)
            y = len(dots)
        if key and (y or (board.whole_map and rules.fog)):
            words = f"{key}: {'whole map' if y else 'close view'}"
            canvas.write(0, y, words.center(canvas.width), CellStyle(bold=True))
            y += 1
        while lines and len(lines) * (zoom + 1) > canvas.height - y:
            del entries[0]  # The best known go first.
            lines = _in_lines(entries, CELL_WIDTH * zoom, canvas.width)
        gap = canvas.height - y >= len(lines) * (zoom + 2) - (y == 0)
        y += gap and y > 0
        for line in lines:
            self._paint_line(canvas, y, line, zoom)
            y += zoom + 1 + gap

    def _paint_line(self, canvas: Canvas, y: int, line: Sequence[Entry], zoom: int) -> None:
        widths = [max(len(name), CELL_WIDTH * zoom) for _, name in line]
        gap = max((canvas.width - sum(widths)) // len(line), NAME_GAP)
        x = (canvas.width - sum(widths) - gap * (len(line) - 1)) // 2
        for (tile, name), width in zip(line, widths, strict=True):
            canvas.draw(x + (width - CELL_WIDTH * zoom) // 2, y, sprite(self.app.look, tile, zoom))
            canvas.write(x, y + zoom, name.center(width))
            x += width + gap


class MazeView(GameView):
    board: MazeBoard

    def __init__(
        self, board: MazeBoard, figures: Callable[[AnyGame, Record | None], Figures]
    ) -> None:
        super().__init__(board, figures, MapAndPieces(board))

    def toggle_whole_map(self) -> None:
        self.board.whole_map = not self.board.whole_map
        self.fit()


def _in_lines(entries: Sequence[Entry], cell_width: int, room: int) -> list[list[Entry]]:
    """Break the entries into lines, as words are."""
    lines: list[list[Entry]] = []
    left = 0
    for entry in entries:
        width = max(len(entry[1]), cell_width)
        if width > left:
            lines.append([])
            left = room
        lines[-1].append(entry)
        left -= width + NAME_GAP
    return lines
