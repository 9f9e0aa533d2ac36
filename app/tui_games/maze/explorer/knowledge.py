"""What a player knows of a run. The explorer plans from this alone, so it cannot cheat."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from tui_games.maze.level import FLOOR, LANTERN, PLAYER, SNAKE, TREASURE, WALL, Cell, Level
from tui_games.maze.position import Position, Sighting
from tui_games.maze.rules import MazeRules

UNSEEN = -1

# Where the player and the snakes started looks like any other floor.
_AS_IT_LOOKS = bytes.maketrans(bytes([PLAYER, SNAKE]), bytes([FLOOR, FLOOR]))


class _SeenGround(dict[Cell, int]):
    """What is on each seen cell. The frame is known from the start, and the rest is `UNSEEN`."""

    def __init__(self, things: dict[Cell, int], rows: int, stride: int) -> None:
        super().__init__(things)
        self.rows, self.stride = rows, stride

    def __missing__(self, cell: Cell) -> int:
        row, column = divmod(cell, self.stride)
        return UNSEEN if 0 < row <= self.rows and 0 < column < self.stride - 1 else WALL


@dataclass(frozen=True, eq=False)
class Chart:
    """The map as far as it is known. Hashed by identity, so work on one chart can be cached."""

    ground: _SeenGround | bytes
    """Indexed by cell: `FLOOR`, `WALL`, `LANTERN`, `TREASURE` or `UNSEEN`."""
    treasure: Cell | None
    stride: int
    sides: tuple[int, ...]
    neighbourhood: tuple[int, ...]

    def walkable(self, cell: Cell) -> bool:
        return self.ground[cell] not in (WALL, UNSEEN)

    def gap(self, one: Cell, other: Cell) -> int:
        """Distance as a snake moves, diagonals included and walls aside."""
        row, column = divmod(one, self.stride)
        other_row, other_column = divmod(other, self.stride)
        return max(abs(row - other_row), abs(column - other_column))


class Knowledge(NamedTuple):
    chart: Chart
    player: Cell
    turn: int
    fog: bool
    cells_seen: int
    wants_lantern: bool
    """True if a lantern has been seen that would let the player see further."""
    snakes: tuple[Cell, ...]
    """The snakes in view."""
    sightings: tuple[Sighting, ...]
    """Where the snakes that have gone out of view were last seen."""


def know(rules: MazeRules, state: Position) -> Knowledge:
    level = rules.level
    seen = {cell: _AS_IT_LOOKS[level.cells[cell]] for cell in state.seen}
    return Knowledge(
        chart=_seen_map(level, seen) if rules.fog else _whole_map(level),
        player=state.player,
        turn=state.turn,
        fog=rules.fog,
        cells_seen=len(seen),
        wants_lantern=rules.fog and not state.lantern and LANTERN in seen.values(),
        snakes=tuple(rules.snakes_in_view(state)),
        sightings=tuple(
            last for last in state.sightings if rules.fog and last and last.turn < state.turn
        ),
    )


def _seen_map(level: Level, seen: dict[Cell, int]) -> Chart:
    ground = _SeenGround(seen, level.rows, level.stride)
    treasure = level.treasure if TREASURE in seen.values() else None
    return Chart(ground, treasure, level.stride, level.sides, level.neighbourhood)


@lru_cache(maxsize=1)
def _whole_map(level: Level) -> Chart:
    ground = level.cells.translate(_AS_IT_LOOKS)
    return Chart(ground, level.treasure, level.stride, level.sides, level.neighbourhood)
