"""What is to be drawn, cell by cell: a run, with its light and its dangers, or a level's plan.

A board asks the same of both kinds of scene. `at` gives a cell's tile, or None for unseen ground.
`focus` is the place to keep in view, with `sight` cells round it, and `places_to_frame` are to be
in view too if they fit. `landmarks` are the places that a scaled-down map must not lose, the most
important last.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from itertools import accumulate
from types import MappingProxyType
from typing import NamedTuple

from tui_games.core.moves import BY_LETTER, Move
from tui_games.maze import level as pieces
from tui_games.maze.hints import Idea
from tui_games.maze.hints.aim import pieces_to_move
from tui_games.maze.level import FLOOR, GATE, GLYPHS, KEY, LANTERN, PLATE, PLAYER, WALL, Cell
from tui_games.maze.rules import LANTERN_SIGHT, SIGHT, MazeGame
from tui_games.maze.threats import threats
from tui_games.maze.view import MARK_TURNS, View
from tui_games.tui.maze.palette import DAYLIGHT, SHADES
from tui_games.tui.maze.sprites import IDLE, LANE_ACROSS, LANE_DOWN, NAMES, NEXT_STEP, Mark, Tile

Place = tuple[int, int]
"""A row and a column. The frame is at -1, and at `rows` or `columns`."""
Signs = Mapping[Place, str]
"""What the editor writes on a plan: the arrows of a route, and `IDLE`."""
NO_SIGNS: Signs = MappingProxyType({})

_BITE_ARROWS = ("↘↓↙", "→!←", "↗↑↖")
"""The way that a snake came, by where it was among the nine cells round the player."""
_PLAN_TILES = tuple(Tile(piece, DAYLIGHT if piece == WALL else 0) for piece in range(len(GLYPHS)))
"""How each piece looks in the editor, by its number."""
_TRAIL_MARKS_ACROSS = 40
"""A scaled-down map is given this many places of a trail that goes straight across it."""


class Marks(NamedTuple):
    """What the player has asked to be shown on the map."""

    step: Move | None = None
    idea: Idea | None = None
    """A hint's position to aim for, which is drawn in faint copies of the pieces."""
    snakes: bool = False
    """Whether to show what the snakes will do."""


NO_MARKS = Marks()


class Pointer(NamedTuple):
    """What to say on the edge of the board, if a place is out of view."""

    place: Place
    piece: int
    """The piece whose colour it takes."""
    words: str


class RunScene:
    def __init__(self, game: MazeGame, marks: Marks = NO_MARKS, glow: int | None = None) -> None:
        """`glow` is how many steps a new light has spread, while it is being animated."""
        level, state = game.rules.level, game.state
        self._game, self._level, self._state, self._glow = game, level, state, glow
        self._view = view = View(level, state, clear=state.won or not game.rules.fog)
        self.rows, self.columns, self.focus = level.rows, level.columns, level.place(state.player)
        self.sight = LANTERN_SIGHT if state.lantern or state.won else SIGHT
        is_flooded = state.lantern and view.clear and not level.lit
        self._floor_shade = 1 if is_flooded else 0
        self._wall_shade = DAYLIGHT if level.lit or state.won else self._floor_shade
        self._shades = {
            cell: max(SHADES - SHADES * level.distance(cell, state.player) // (self.sight + 1), 1)
            for cell in (() if level.lit else state.visible)
        }
        self._route = set(self._trail()) if state.won else set()
        self._marked: dict[Cell, Tile] = {}
        """The tiles that differ from what the level has there."""
        for cell in (state.player, *state.crates, *view.snakes, *view.danger, *view.last_seen):
            self._mark(cell)
        if marks.snakes:
            self._show_threats()
        if marks.step and marks.step is not Move.WAIT:
            self._mark(state.player + level.steps[marks.step], sign=marks.step.arrow)
        self._ghosts = pieces_to_move(marks.idea, view) if marks.idea else {}
        for cell, piece in self._ghosts.items():
            tile = self._marked.get(cell) or self._tile(cell)
            self._marked[cell] = tile._replace(ghost=piece)
        if state.bite:
            self._show_bite(*state.bite)

    def at(self, row: int, column: int) -> Tile | None:
        level = self._level
        cell = level.cell(row, column)
        piece = level.cells[cell]
        if self._glow is not None and level.distance(cell, self._state.player) > self._glow:
            return Tile(WALL if piece == WALL else FLOOR, 0) if cell in self._state.seen else None
        if not (0 <= row < self.rows and 0 <= column < self.columns):
            return Tile(WALL, self._shades.get(cell, self._wall_shade), Mark.EDGE)
        if cell in self._marked:
            return self._marked[cell]
        if not self._view.known(cell):
            return None
        if piece > WALL or cell in self._route:
            return self._tile(cell)
        return Tile(
            piece, self._shades.get(cell, self._wall_shade if piece == WALL else self._floor_shade)
        )

    def landmarks(self) -> Iterable[Place]:
        gap = max(self.rows, self.columns) // _TRAIL_MARKS_ACROSS
        trail = set(self._trail()[::gap]) if gap else ()
        cells = [*trail, *reversed(self._things()), *self._ghosts, self._state.player]
        return map(self._level.place, cells)

    def dangers(self) -> Iterable[Place]:
        return map(self._level.place, self._view.danger)

    def places_to_frame(self) -> list[Place]:
        """Return the hunters that are awake, and then a hint's marks."""
        level = self._level
        hunters = sorted(self._view.awake, key=partial(level.distance, self._state.player))
        return [level.place(cell) for cell in (*hunters, *self._ghosts)]

    def pointers(self) -> list[Pointer]:
        """Point to a hint's marks, the near snakes, and the nearest of each other useful piece."""
        level = self._level
        state = self._state
        if state.won:
            return []
        found = []
        for cell, piece in self._ghosts.items():
            owner = "your" if piece == PLAYER else f"{NAMES[piece]}'s"
            found.append(self._with_distance(cell, piece, f"{owner} place"))
        needless = {FLOOR, PLAYER}
        if state.key:
            needless.add(KEY)
        if state.lantern:
            needless.add(LANTERN)
        for cell in self._things():
            piece = self._view.piece(cell)
            if piece in pieces.SNAKES:
                if level.distance(cell, state.player) <= LANTERN_SIGHT:
                    found.append(self._with_distance(cell, piece, NAMES[piece]))
            elif piece not in needless:
                found.append(Pointer(level.place(cell), piece, NAMES[piece]))
                needless.add(piece)
        return found

    def _with_distance(self, cell: Cell, piece: int, name: str) -> Pointer:
        steps = self._level.distance(cell, self._state.player)
        return Pointer(self._level.place(cell), piece, f"{name}, {steps} away")

    def _things(self) -> list[Cell]:
        """Return the snakes and items that the player knows of, the nearest first."""
        level, state, view = self._level, self._state, self._view
        cells = {level.treasure, *level.glints, *level.find(KEY), *state.crates, *view.snakes}
        cells.update(cell for cell in self._shades if level.cells[cell] == LANTERN)
        return sorted(filter(view.known, cells), key=partial(level.distance, state.player))

    def _trail(self) -> list[Cell]:
        """Return the cells that the player has stood on, in order."""
        steps = (self._level.steps[BY_LETTER[move]] for move in self._game.moves)
        return list(accumulate(steps, initial=self._level.start))

    def _tile(self, cell: Cell) -> Tile:
        view = self._view
        piece, shade = view.piece(cell), self._shades.get(cell, self._floor_shade)
        on_plate = piece != PLATE and view.fixture(cell) == PLATE
        tile = Tile(piece, shade, spent=piece == GATE and view.gates_open, on_plate=on_plate)
        # A key's place stops only crates, so it is worth showing only where there are some.
        taken = view.emptied(cell)
        if piece == FLOOR and taken and (taken == LANTERN or self._state.crates):
            tile = tile._replace(piece=taken, spent=True)
        if piece == pieces.HUNTER:
            mark = Mark.AWAKE if cell in view.awake else Mark.ASLEEP
            _, column = self._level.place(cell)
            _, player_column = self.focus
            return tile._replace(mark=mark, faces_left=player_column < column)
        if cell in view.danger and cell not in view.snakes:
            return tile._replace(mark=Mark.DANGER)
        if tile.piece == FLOOR and cell in view.last_seen and not self._state.over:
            return tile._replace(mark=Mark.LAST_SEEN, fade=view.last_seen[cell] / MARK_TURNS)
        return tile._replace(mark=Mark.ROUTE) if cell in self._route else tile

    def _mark(self, cell: Cell, mark: Mark = Mark.NONE, sign: str = "") -> None:
        """Note a known cell's tile, with any mark or sign. Neither is put on a snake."""
        if self._view.known(cell):
            tile = self._marked.get(cell) or self._tile(cell)
            if cell not in self._view.snakes:
                tile = tile._replace(mark=mark or tile.mark, sign=sign or tile.sign)
            self._marked[cell] = tile

    def _show_threats(self) -> None:
        found = threats(self._view)
        for cell in found.waking - self._view.danger:
            self._mark(cell, Mark.WATCHED)
        for cell, patroller in found.lanes.items():
            self._mark(cell, sign=LANE_ACROSS if GLYPHS[patroller] in "<>" else LANE_DOWN)
        for cell in (*found.replies, *found.wandering):
            self._mark(cell, sign=NEXT_STEP)

    def _show_bite(self, origin: Cell, piece: int) -> None:
        (row, column), (to_row, to_column) = self._level.place(origin), self.focus
        arrow = _BITE_ARROWS[row - to_row + 1][column - to_column + 1]
        self._marked[origin] = Tile(piece, SHADES, sign=arrow)
        self._marked[self._state.player] = Tile(PLAYER, SHADES, Mark.BITTEN)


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
            return Tile(WALL, DAYLIGHT, Mark.EDGE)
        tile, sign = _PLAN_TILES[self._grid[row][column]], self._signs.get((row, column))
        if sign == IDLE:
            tile = tile._replace(sign=sign)
        elif sign:
            tile = tile._replace(mark=Mark.ROUTE, sign=sign if tile.piece == FLOOR else "")
        return tile._replace(under_cursor=True) if (row, column) == self._cursor else tile

    def places_to_frame(self) -> list[Place]:
        return []

    def landmarks(self) -> Iterable[Place]:
        for row, line in enumerate(self._grid):
            if max(line) > WALL:
                yield from ((row, column) for column, piece in enumerate(line) if piece > WALL)


Scene = RunScene | PlanScene
