"""What a player knows of a run. The explorer plans from this alone, so it cannot cheat.

A cell is an index into the flat map, in which a row is `stride` cells long. A "piece" is the number
for what is on a cell, or for a kind of snake. A "sighting" says where and on which turn a snake was
last seen.
"""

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
    """The walls and items that the player has seen. `turn.step` can play on it, as on a `Level`."""

    def __init__(
        self, level: Level, seen: CellSet | None, has_key: bool, crates: tuple[Cell, ...]
    ) -> None:
        """Keep the part of `level` that is in `seen`, or the whole level if `seen` is None."""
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
        self.keys = () if has_key else self._only_known(level.find(KEY))
        """The cells of the known keys. This is empty once the player has a key."""
        self.lanterns = self._only_known(level.find(LANTERN))
        self.gates_shut = not set(crates).issuperset(level.plates)
        """True unless crates hold every plate down."""
        self._barriers = (WALL, UNSEEN) if has_key else (WALL, UNSEEN, DOOR)

    def _is_known(self, cell: Cell) -> bool:
        return self._seen is None or cell in self._seen

    def _only_known(self, cells: Iterable[Cell]) -> tuple[Cell, ...]:
        return tuple(cell for cell in cells if self._is_known(cell))

    def _piece_at(self, cell: Cell) -> int:
        """Return the piece on a cell, or `UNSEEN`. The border round the map is known to be wall."""
        if self._is_known(cell):
            return self._level.cells[cell]
        if self._level.inside(cell):
            return UNSEEN
        return WALL

    def passable(self, cell: Cell) -> bool:
        """True if a cell is seen and is not a wall or a locked door. Crates and gates pass."""
        return self.cells[cell] not in self._barriers

    def walkable(self, cell: Cell) -> bool:
        """True if a cell is seen, and has no wall, locked door, shut gate or crate."""
        is_shut_gate = self.gates_shut and self.cells[cell] == GATE
        return self.passable(cell) and not is_shut_gate and cell not in self.crates

    def may_be_walkable(self, cell: Cell) -> bool:
        """True if a cell is walkable, or has not been seen."""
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
        """Return the steps between two cells, allowing diagonal steps and ignoring walls."""
        row, column = divmod(one, self.stride)
        other_row, other_column = divmod(other, self.stride)
        return max(abs(row - other_row), abs(column - other_column))


@lru_cache(maxsize=1)
def _known_map(
    level: Level, seen: CellSet | None, has_key: bool, crates: tuple[Cell, ...]
) -> KnownMap:
    """Return a `KnownMap`. Reuse the last one if nothing has changed, so that caches stay valid."""
    return KnownMap(level, seen, has_key, crates)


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
        """The latest sighting of each snake that has been seen, including those in view now."""

    def wanderers(self, turns: int = 0) -> tuple[Cell, ...]:
        """Return the last known cell of each wanderer that was seen at most `turns` turns ago.

        With the default of 0, these are the wanderers that are in view now.
        """
        cells = []
        for sighting in self.sightings:
            age = self.turn - sighting.turn
            if sighting.piece == WANDERER and age <= turns:
                cells.append(sighting.cell)
        return tuple(cells)

    def situation(self) -> Situation:
        """Return the position to plan from.

        Its only snakes are nearby hunters and patrollers. Wanderers are left out, because their
        steps cannot be predicted.
        """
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
        """Work out where a hunter or a patroller is now. Return None if the player cannot tell.

        A hunter is visible whenever it is awake, so it is still where it was last seen. For a
        patroller that is out of view, replay its steps since the sighting.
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
            # The patroller would be in view here, but is not. It must have gone on into the fog.
            return None
        return Sighting(cell, self.turn, piece)


def _sightings(state: Position, fog: bool) -> list[Sighting]:
    """Return the last sighting of each snake that has been seen. With no fog, all are in view."""
    if fog:
        return [sighting for sighting in state.sightings if sighting is not None]
    snakes = zip(state.snakes, state.pieces, strict=True)
    return [Sighting(cell, state.turn, piece) for cell, piece in snakes]
