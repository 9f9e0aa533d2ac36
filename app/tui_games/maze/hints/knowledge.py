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
        self._level = level
        self._seen = seen
        self.cells = LazyMap(self._piece_at)
        self.stride = level.stride
        self.sides = level.sides
        self.steps = level.steps
        self.neighbourhood = level.neighbourhood
        self.distance = level.distance
        self.plates = level.plates
        self.crates = self._only_known(crates)
        self.treasure = level.treasure if self._is_known(level.treasure) else None
        self.keys = () if key else self._only_known(level.find(KEY))
        """The keys that are worth fetching: none, once the player has one."""
        self.lanterns = self._only_known(level.find(LANTERN))
        self.gates_shut = not set(crates).issuperset(level.plates)
        """True unless crates hold every plate down."""
        self._barriers = (WALL, UNSEEN) if key else (WALL, UNSEEN, DOOR)

    def _is_known(self, cell: Cell) -> bool:
        return self._seen is None or cell in self._seen

    def _only_known(self, cells: Iterable[Cell]) -> tuple[Cell, ...]:
        return tuple(cell for cell in cells if self._is_known(cell))

    def _piece_at(self, cell: Cell) -> int:
        """Return what the player knows to be on a cell. The frame is wall, seen or not."""
        if self._is_known(cell):
            return self._level.cells[cell]
        if self._level.inside(cell):
            return UNSEEN
        return WALL

    def passable(self, cell: Cell) -> bool:
        """True of seen ground that the player could enter, perhaps by a push or an open gate."""
        return self.cells[cell] not in self._barriers

    def walkable(self, cell: Cell) -> bool:
        """True of seen ground that the player can simply walk on to."""
        is_shut_gate = self.gates_shut and self.cells[cell] == GATE
        return self.passable(cell) and not is_shut_gate and cell not in self.crates

    def may_be_walkable(self, cell: Cell) -> bool:
        """True of walkable ground, and of any cell that has not been seen."""
        return self.cells[cell] == UNSEEN or self.walkable(cell)

    def unseen_beside(self, cell: Cell) -> list[Cell]:
        """Return those of a cell's four neighbours that have not been seen."""
        return [cell + side for side in self.sides if self.cells[cell + side] == UNSEEN]

    def around(self, cells: Iterable[Cell]) -> set[Cell]:
        """Return these cells and the eight around each."""
        area = set()
        for cell in cells:
            for offset in self.neighbourhood:
                area.add(cell + offset)
        return area

    def gap(self, one: Cell, other: Cell) -> int:
        """Return the distance as a wanderer moves, diagonals included and walls aside."""
        row, column = divmod(one, self.stride)
        other_row, other_column = divmod(other, self.stride)
        return max(abs(row - other_row), abs(column - other_column))


@lru_cache(maxsize=1)
def _known_map(level: Level, seen: CellSet | None, key: bool, crates: tuple[Cell, ...]) -> KnownMap:
    """Return the same map until something new is seen, so that work on a map can be cached."""
    return KnownMap(level, seen, key, crates)


class Knowledge:
    """All that the player knows on one turn: the map, and where the snakes are or were."""

    def __init__(self, rules: MazeRules, state: Position) -> None:
        level = rules.level
        self.exploring = rules.fog and not level.known
        """True unless the whole map is known."""
        seen = state.seen if self.exploring else None
        self.map = _known_map(level, seen, state.key, state.crates)
        self.player = state.player
        self.key = state.key
        self.turn = state.turn
        self.visible = state.visible
        self.cells_seen = len(state.seen)
        self.glint = self.exploring and level.glint
        """True if there is fog, and items show through it."""
        self.wants_lantern = self.exploring and not state.lantern
        self.idle = state.turn - state.last_find
        """The turns since new ground was seen or something was picked up."""
        self.sightings = _sightings(state, rules.fog)
        """Where each snake that has been seen was last. For those shown now, that is this turn."""

    def wanderers(self, turns: int = 0) -> tuple[Cell, ...]:
        """Return where wanderers are in view, or were at most this many turns ago."""
        cells = []
        for sighting in self.sightings:
            age = self.turn - sighting.turn
            if sighting.piece == WANDERER and age <= turns:
                cells.append(sighting.cell)
        return tuple(cells)

    def situation(self) -> Situation:
        """Return the position to plan from, with only the near snakes that move by rule."""
        cells = []
        pieces = []
        for sighting in self.sightings:
            if sighting.piece == WANDERER or self.map.gap(sighting.cell, self.player) > NEAR:
                continue
            snake = self._brought_up_to_date(sighting)
            if snake is not None:
                cells.append(snake.cell)
                pieces.append(snake.piece)
        return Situation(self.player, tuple(cells), bytes(pieces), self.key, self.map.crates)

    def _brought_up_to_date(self, sighting: Sighting) -> Sighting | None:
        """Work out where a hunter or a patroller is now. None if the player cannot tell.

        A hunter moves only while it shows. A patroller out of view is walked on from where it was.
        """
        age = self.turn - sighting.turn
        if sighting.piece == HUNTER or age == 0:
            return sighting
        if age > PATROLLER_MEMORY:
            return None
        cell = sighting.cell
        piece = sighting.piece
        for _ in range(age):
            cell, piece = patrol(self.map, cell, piece, self.map.crates)
        if cell in self.visible:
            return None  # It is not there, so its lane goes on into the fog.
        return Sighting(cell, self.turn, piece)


def _sightings(state: Position, fog: bool) -> list[Sighting]:
    """Return the last sighting of each snake that has been seen. With no fog, all are in view."""
    if fog:
        return [sighting for sighting in state.sightings if sighting is not None]
    snakes = zip(state.snakes, state.pieces, strict=True)
    return [Sighting(cell, state.turn, piece) for cell, piece in snakes]
