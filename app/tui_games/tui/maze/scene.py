"""What is to be drawn, cell by cell: a run, with its light and its dangers, or a level's plan."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, partial
from itertools import accumulate
from types import MappingProxyType
from typing import Any, NamedTuple, Protocol

from tui_games.core.moves import BY_LETTER, Move
from tui_games.maze import level as pieces
from tui_games.maze.hints import Idea, Step
from tui_games.maze.level import FLOOR, GATE, GLYPHS, LANTERN, PLATE, PLAYER, WALL, Cell, Level
from tui_games.maze.rules import LANTERN_SIGHT, SIGHT, MazeGame
from tui_games.maze.threats import threats
from tui_games.maze.view import MARK_TURNS, View
from tui_games.tui.maze.palette import DAYLIGHT, SHADES
from tui_games.tui.maze.sprites import IDLE, LANE_ACROSS, LANE_DOWN, NEXT_STEP, Mark, Tile

Place = tuple[int, int]
"""A row and a column. The frame is at -1, and at `rows` or `columns`."""
Signs = Mapping[Place, str]
"""On a plan: the arrows of a route, and `IDLE`."""
NO_SIGNS: Signs = MappingProxyType({})

_STRIKE_ARROWS = ("↘↓↙", "→!←", "↗↑↖")
_REMEMBERED = tuple(Tile(piece, 0) for piece in (FLOOR, WALL))
_CLEAR = (Tile(FLOOR, 0), Tile(WALL, DAYLIGHT))


class Scene(Protocol):
    rows: int
    columns: int
    focus: Place
    """What to keep in view when the map does not fit."""
    sight: int
    """How many cells round the focus should be in view too."""

    def at(self, row: int, column: int) -> Tile | None:
        """Return None for unseen ground."""

    def landmarks(self) -> Iterable[Place]:
        """Return what a scaled-down map must not lose, the most important last."""

    def known_columns(self, row: int) -> int:
        """Return a mask of the columns whose ground is known, with the first in the lowest bit."""


class Marks(NamedTuple):
    """What the player has asked to be shown on the map."""

    step: Move | None = None
    idea: Idea | None = None
    """A hint's position to aim for, whose cells are framed."""
    snakes: bool = False
    """Whether to show what the snakes will do."""


NO_MARKS = Marks()


def hint_marks(hint: Idea | Step | None) -> Marks:
    if isinstance(hint, Idea):
        return Marks(idea=hint)
    return Marks(hint.move, hint.idea) if hint and not hint.hopeless else NO_MARKS


def route_of(level: Level, moves: str) -> set[Cell]:
    return set(accumulate((level.steps[BY_LETTER[move]] for move in moves), initial=level.start))


class RunScene:
    def __init__(
        self,
        game: MazeGame,
        marks: Marks = NO_MARKS,
        glow: int | None = None,
        *,
        lunge: bool = False,
    ) -> None:
        """`glow` is how far a new light has spread. In a `lunge` the snake is on the player."""
        level, state = game.rules.level, game.state
        self._level, self._state, self._glow = level, state, glow
        self._view = view = View(level, state, clear=state.won or not game.rules.fog)
        self.rows, self.columns, self.focus = level.rows, level.columns, level.place(state.player)
        self._route = route_of(level, game.moves) if state.won else set()
        self._plain = _CLEAR if level.lit or state.won else _REMEMBERED
        self.sight = reach = LANTERN_SIGHT if state.lantern else SIGHT
        self._shades = {
            cell: max(SHADES - SHADES * level.distance(cell, state.player) // (reach + 1), 1)
            for cell in (() if level.lit else state.visible)
        }
        marked = {state.player, *self._shades, *view.danger, *view.last_seen, *view.snakes}
        self._special = {
            cell: self._tile(cell) for cell in (*marked, *state.crates) if view.known(cell)
        }
        if marks.snakes:
            self._show_threats()
        if marks.step and marks.step is not Move.WAIT:
            self._mark(state.player + level.steps[marks.step], sign=marks.step.arrow)
        if marks.idea:
            for cell, piece in ((marks.idea.cell, PLAYER), *marks.idea.pieces):
                tile = self._special.get(cell) or self._tile(cell)
                self._special[cell] = tile._replace(aim=(*tile.aim, piece))
        if state.strike and not lunge:
            self._show_strike(*state.strike)

    def at(self, row: int, column: int) -> Tile | None:
        level, cell = self._level, self._level.cell(row, column)
        if self._glow is not None and level.distance(cell, self._state.player) > self._glow:
            return _REMEMBERED[level.cells[cell] == WALL] if cell in self._state.seen else None
        if not (0 <= row < self.rows and 0 <= column < self.columns):
            return Tile(WALL, self._shades.get(cell, self._plain[WALL].shade), Mark.EDGE)
        if tile := self._special.get(cell):
            return tile
        if not self._view.known(cell):
            return None
        piece = level.cells[cell]
        return self._plain[piece] if piece <= WALL and cell not in self._route else self._tile(cell)

    def landmarks(self) -> Iterable[Place]:
        cells = [*self._route, *reversed(self._things), self._state.player]
        return map(self._level.place, cells)

    def things_to_point_at(self) -> list[tuple[Place, int]]:
        """Return where each thing is, and its piece. Only snakes come more than once to a kind."""
        level, state = self._level, self._state
        found: list[tuple[Place, int]] = []
        held = ((pieces.KEY, state.key), (LANTERN, state.lantern))
        needless = {FLOOR, PLAYER, *(piece for piece, has in held if has)}
        for cell in self._things:
            piece = self._view.piece(cell)
            if piece in pieces.SNAKES:
                if level.distance(cell, state.player) <= LANTERN_SIGHT:
                    found.append((level.place(cell), piece))
            elif piece not in needless:
                found.append((level.place(cell), piece))
                needless.add(piece)
        return found

    @cached_property
    def _things(self) -> list[Cell]:
        """The snakes, and the pieces worth going to, that the player knows of. Nearest first."""
        level, state, view = self._level, self._state, self._view
        cells = {level.treasure, *level.glints, *level.find(pieces.KEY), *state.crates}
        cells.update(view.snakes, (cell for cell in self._shades if level.cells[cell] == LANTERN))
        return sorted(filter(view.known, cells), key=partial(level.distance, state.player))

    def known_columns(self, row: int) -> int:
        if self._view.clear or self._level.known:
            return (1 << self.columns) - 1
        if row not in self._seen_rows:  # Most of a large map's rows, which are slow to ask about.
            return 0
        return self._state.seen.mask(self._level.cell(row, 0), self.columns)

    @cached_property
    def _seen_rows(self) -> range:
        cells = self._state.seen.bounds()
        return range(self._level.place(cells.start)[0], self._level.place(cells.stop)[0] + 1)

    def _tile(self, cell: Cell) -> Tile:
        view = self._view
        piece, shade = view.piece(cell), self._shades.get(cell, 0)
        if piece == WALL:
            return Tile(WALL, shade) if shade else self._plain[WALL]
        on_plate = piece != PLATE and view.fixture(cell) == PLATE
        tile = Tile(piece, shade, spent=piece == GATE and view.gates_open, on_plate=on_plate)
        # A key's place stops only crates, so it is worth showing only where there are some.
        taken = view.emptied(cell)
        if piece == FLOOR and taken and (taken == LANTERN or self._state.crates):
            tile = tile._replace(piece=taken, spent=True)
        if piece == pieces.HUNTER:
            return tile._replace(mark=Mark.AWAKE if cell in view.awake else Mark.ASLEEP)
        if cell in view.danger and cell not in view.snakes:
            return tile._replace(mark=Mark.DANGER)
        if tile.piece == FLOOR and cell in view.last_seen and not self._state.over:
            return tile._replace(mark=Mark.LAST_SEEN, fade=view.last_seen[cell] / MARK_TURNS)
        return tile._replace(mark=Mark.ROUTE) if cell in self._route else tile

    def _mark(self, cell: Cell, **changes: Any) -> None:
        """A snake keeps its own sign, which says that it has struck."""
        if self._view.known(cell) and not ("sign" in changes and cell in self._view.snakes):
            self._special[cell] = self._special.get(cell, self._tile(cell))._replace(**changes)

    def _show_threats(self) -> None:
        found = threats(self._view)
        for cell in found.waking - self._view.danger - {*self._view.snakes}:
            self._mark(cell, mark=Mark.WATCHED)
        for cell, patroller in found.lanes.items():
            self._mark(cell, sign=LANE_ACROSS if GLYPHS[patroller] in "<>" else LANE_DOWN)
        for cell in (*found.replies, *found.wandering):
            self._mark(cell, sign=NEXT_STEP)

    def _show_strike(self, origin: Cell, piece: int) -> None:
        (row, column), (to_row, to_column) = self._level.place(origin), self.focus
        arrow = _STRIKE_ARROWS[row - to_row + 1][column - to_column + 1]
        self._special[origin] = Tile(piece, SHADES, sign=arrow)
        self._special[self._state.player] = Tile(PLAYER, SHADES, Mark.STRUCK)


class PlanScene:
    """A whole map in plain light. It need not be a level that can be played."""

    sight = 0

    def __init__(
        self, grid: Sequence[bytes], cursor: Place | None = None, signs: Signs = NO_SIGNS
    ) -> None:
        self._grid, self._cursor, self._signs = grid, cursor, signs
        self.rows, self.columns, self.focus = len(grid), len(grid[0]), cursor or (0, 0)

    def at(self, row: int, column: int) -> Tile:
        if not (0 <= row < self.rows and 0 <= column < self.columns):
            return Tile(WALL, 0, Mark.EDGE)
        piece, place = self._grid[row][column], (row, column)
        if piece <= WALL and place != self._cursor and place not in self._signs:
            return _CLEAR[piece]
        sign = self._signs.get(place, "")
        mark = Mark.ROUTE if sign not in ("", IDLE) else Mark.NONE
        shown = sign if piece == FLOOR or sign == IDLE else ""
        return Tile(
            piece, DAYLIGHT if piece == WALL else 0, mark, shown, cursor=place == self._cursor
        )

    def landmarks(self) -> Iterable[Place]:
        for row, line in enumerate(self._grid):
            if max(line) > WALL:
                yield from ((row, column) for column, piece in enumerate(line) if piece > WALL)

    def known_columns(self, row: int) -> int:
        return (1 << self.columns) - 1
