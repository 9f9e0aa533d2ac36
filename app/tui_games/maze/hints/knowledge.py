"""What a player knows of a run. The explorer plans from this alone, so it cannot cheat."""

from collections.abc import Iterable
from functools import lru_cache

from tui_games.maze.level import DOOR, GATE, HUNTER, KEY, LANTERN, WALL, WANDERER, Cell, Level
from tui_games.maze.position import Position, Sighting
from tui_games.maze.routes import LazyMap
from tui_games.maze.rules import MazeRules
from tui_games.maze.sight import CellSet
from tui_games.maze.snakes import UNSEEN, patrol
from tui_games.maze.turn import Situation

NEAR = 30
"""Snakes further away than this are left out of a plan."""
PATROLLER_MEMORY = 40
"""A patroller is forgotten after this many turns out of view."""


class KnownMap:
    """The walls and items that the player has seen. It is a `Terrain`, so turns can be played."""

    def __init__(
        self, level: Level, seen: CellSet | None, key: bool, crates: tuple[Cell, ...]
    ) -> None:
        """With `seen` as None, the whole map is known."""

        def is_known(cell: Cell) -> bool:
            return seen is None or cell in seen

        def piece_at(cell: Cell) -> int:
            if seen is None or cell in seen:
                return level.cells[cell]
            return UNSEEN if level.inside(cell) else WALL

        self.cells = LazyMap(piece_at)
        self.stride, self.sides, self.steps = level.stride, level.sides, level.steps
        self.neighbourhood, self.distance = level.neighbourhood, level.distance
        self.plates = level.plates
        self.crates = tuple(filter(is_known, crates))
        self.treasure = level.treasure if is_known(level.treasure) else None
        self.keys = () if key else tuple(filter(is_known, level.find(KEY)))
        self.lanterns = tuple(filter(is_known, level.find(LANTERN)))
        self.gates_shut = not set(level.plates) <= set(crates)
        """True unless crates hold every plate down."""
        self._barriers = (WALL, UNSEEN) if key else (WALL, UNSEEN, DOOR)

    def passable(self, cell: Cell) -> bool:
        """True of seen ground that the player could enter, perhaps by a push or an open gate."""
        return self.cells[cell] not in self._barriers

    def walkable(self, cell: Cell) -> bool:
        """True of seen ground that the player can simply walk on to."""
        is_shut = self.gates_shut and self.cells[cell] == GATE
        return self.passable(cell) and not is_shut and cell not in self.crates

    def may_be_walkable(self, cell: Cell) -> bool:
        return self.cells[cell] == UNSEEN or self.walkable(cell)

    def unseen_beside(self, cell: Cell) -> list[Cell]:
        return [cell + side for side in self.sides if self.cells[cell + side] == UNSEEN]

    def around(self, cells: Iterable[Cell]) -> set[Cell]:
        """Return these cells and the eight around each."""
        return {cell + offset for cell in cells for offset in self.neighbourhood}

    def gap(self, one: Cell, other: Cell) -> int:
        """Distance as a wanderer moves, diagonals included and walls aside."""
        row, column = divmod(one, self.stride)
        other_row, other_column = divmod(other, self.stride)
        return max(abs(row - other_row), abs(column - other_column))


_known_map = lru_cache(maxsize=1)(KnownMap)
"""Gives the same map until something new is seen, so that work on a map can be cached."""


class Knowledge:
    def __init__(self, rules: MazeRules, state: Position) -> None:
        level = rules.level
        self.exploring = rules.fog and not level.known
        """True unless the whole map is known."""
        seen = state.seen if self.exploring else None
        self.map = _known_map(level, seen, state.key, state.crates)
        self.player, self.key, self.turn = state.player, state.key, state.turn
        self.visible, self.cells_seen = state.visible, len(state.seen)
        self.glint = self.exploring and level.glint
        self.wants_lantern = self.exploring and not state.lantern
        self.idle = state.turn - state.last_find
        """The turns since new ground was seen or something was picked up."""
        self.sightings = list(filter(None, state.sightings))
        """Where each snake that has been seen was last. For those shown now, that is this turn."""
        if not rules.fog:
            snakes = zip(state.snakes, state.pieces, strict=True)
            self.sightings = [Sighting(snake, state.turn, piece) for snake, piece in snakes]

    def wanderers(self, turns: int = 0) -> tuple[Cell, ...]:
        """Return where wanderers are in view, or were at most this many turns ago."""
        recent = (last for last in self.sightings if self.turn - last.turn <= turns)
        return tuple(last.cell for last in recent if last.piece == WANDERER)

    def situation(self) -> Situation:
        """Return the position to plan from, with the snakes that move by rule and not by chance.

        A hunter moves only while it shows. A patroller out of view is walked on from where it was.
        """
        cells, pieces = [], bytearray()
        for cell, turn, piece in self.sightings:
            age = self.turn - turn
            if piece == WANDERER or self.map.gap(cell, self.player) > NEAR:
                continue
            if piece != HUNTER and age:
                if age > PATROLLER_MEMORY:
                    continue
                for _ in range(age):
                    cell, piece = patrol(self.map, cell, piece, self.map.crates)
                if cell in self.visible:
                    continue  # It is not there, so its lane goes on into the fog.
            cells.append(cell)
            pieces.append(piece)
        return Situation(self.player, tuple(cells), bytes(pieces), self.key, self.map.crates)
