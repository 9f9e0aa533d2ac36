"""What a player knows of a run. The explorer plans from this alone, so it cannot cheat."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from tui_games.maze.cellset import CellSet
from tui_games.maze.level import DOOR, FLOOR, GATE, KEY, LANTERN, MOVERS, WALL, Cell, Level
from tui_games.maze.position import Position, Sighting
from tui_games.maze.rules import MazeRules
from tui_games.maze.snakes import Ground

UNSEEN = -1

_AS_IT_LOOKS = bytes.maketrans(bytes(MOVERS), bytes([FLOOR]) * len(MOVERS))


class _SeenGround(dict[Cell, int]):
    """What is on each seen cell, looked up when first asked for. The frame is always known."""

    def __init__(self, level: Level, seen: CellSet) -> None:
        self._level, self._seen = level, seen

    def __missing__(self, cell: Cell) -> int:
        if cell in self._seen:
            piece = _AS_IT_LOOKS[self._level.cells[cell]]
        else:
            piece = UNSEEN if self._level.inside(cell) else WALL
        self[cell] = piece
        return piece


@dataclass(frozen=True, eq=False)
class KnownMap:
    """The map as far as it is known. Hashed by identity, so work on one map can be cached."""

    cells: Ground
    """Each cell's wall, floor or item, or `UNSEEN`. A crate counts as a wall."""
    crates: tuple[Cell, ...]
    under_crates: tuple[int, ...]
    """The floor or plate on which each crate stands."""
    plates: tuple[Cell, ...]
    barriers: tuple[int, ...]
    """What the player cannot simply walk on to."""
    treasure: Cell | None
    keys: tuple[Cell, ...]
    """The keys seen, if the player has none yet."""
    lanterns: tuple[Cell, ...]
    """The lanterns seen."""
    stride: int
    sides: tuple[int, ...]
    neighbourhood: tuple[int, ...]

    def walkable(self, cell: Cell) -> bool:
        piece = self.cells[cell]
        return piece != UNSEEN and piece not in self.barriers

    def around(self, cells: Iterable[Cell]) -> set[Cell]:
        """Return these cells and the eight around each."""
        return {cell + offset for cell in cells for offset in self.neighbourhood}

    def gap(self, one: Cell, other: Cell) -> int:
        """Distance as a wanderer moves, diagonals included and walls aside."""
        row, column = divmod(one, self.stride)
        other_row, other_column = divmod(other, self.stride)
        return max(abs(row - other_row), abs(column - other_column))


class _FilledIn(dict[Cell, int]):
    def __init__(self, cells: Ground, guess: int) -> None:
        self._cells, self._guess = cells, guess

    def __missing__(self, cell: Cell) -> int:
        piece = self[cell] = self._guess if self._cells[cell] == UNSEEN else self._cells[cell]
        return piece


def walled_in(known_map: KnownMap) -> KnownMap:
    """Return the map with a wall on every unseen cell."""
    return replace(known_map, cells=_FilledIn(known_map.cells, WALL))


@lru_cache(maxsize=1)
def opened_up(known_map: KnownMap) -> KnownMap:
    """Return the map with floor on every unseen cell."""
    return replace(known_map, cells=_FilledIn(known_map.cells, FLOOR))


def without_crates(known_map: KnownMap) -> KnownMap:
    """Return the map on which to push crates about. Every unseen cell is a wall."""
    cells = _FilledIn(known_map.cells, WALL)
    cells.update(zip(known_map.crates, known_map.under_crates, strict=True))
    return replace(known_map, cells=cells)


class Knowledge(NamedTuple):
    map: KnownMap
    player: Cell
    key: bool
    turn: int
    exploring: bool
    """True unless the whole map is known."""
    glint: bool
    """True if there is something in the fog to steer by."""
    visible: CellSet
    cells_seen: int
    idle: int
    """The turns since new ground was seen or something was picked up."""
    wants_lantern: bool
    """True if a lantern has been seen that would let the player see further."""
    sightings: tuple[Sighting, ...]
    """Where each snake that has been seen was last. For those shown now, that is this turn."""
    hiss: str | None


def know(rules: MazeRules, state: Position) -> Knowledge:
    level = rules.level
    exploring = rules.fog and not level.known
    known_map = _known_map(level, state.seen if exploring else None, state.key, state.crates)
    if rules.fog:
        sightings = tuple(filter(None, state.sightings))
    else:
        snakes = zip(state.snakes, state.pieces, strict=True)
        sightings = tuple(Sighting(snake, state.turn, piece) for snake, piece in snakes)
    return Knowledge(
        map=known_map,
        player=state.player,
        key=state.key,
        turn=state.turn,
        exploring=exploring,
        glint=exploring and level.glint,
        visible=state.visible,
        cells_seen=len(state.seen),
        idle=state.turn - state.last_find,
        wants_lantern=exploring and bool(known_map.lanterns) and not state.lantern,
        sightings=sightings,
        hiss=rules.hiss(state),
    )


@lru_cache(maxsize=1)
def _known_map(level: Level, seen: CellSet | None, key: bool, crates: tuple[Cell, ...]) -> KnownMap:
    """Map what is `seen`, or else everything. A walk over old ground keeps the same map."""

    def is_known(cell: Cell) -> bool:
        return seen is None or cell in seen

    cells = (
        bytearray(level.cells.translate(_AS_IT_LOOKS)) if seen is None else _SeenGround(level, seen)
    )
    crates = tuple(filter(is_known, crates))
    under_crates = tuple(cells[crate] for crate in crates)
    for crate in crates:
        cells[crate] = WALL
    barriers = [WALL] if key else [WALL, DOOR]
    if not set(level.plates) <= set(crates):
        barriers.append(GATE)
    return KnownMap(
        cells=cells,
        crates=crates,
        under_crates=under_crates,
        plates=level.plates,
        barriers=tuple(barriers),
        treasure=level.treasure if is_known(level.treasure) else None,
        keys=() if key else tuple(filter(is_known, level.find(KEY))),
        lanterns=tuple(filter(is_known, level.find(LANTERN))),
        stride=level.stride,
        sides=level.sides,
        neighbourhood=level.neighbourhood,
    )
