"""How each kind of snake moves, and where it bites."""

from collections.abc import Iterable, Mapping
from math import lcm
from types import MappingProxyType
from typing import Protocol

from tui_games.core.chance import roll
from tui_games.maze.level import (
    DOOR,
    GATE,
    HUNTER,
    LANTERN,
    PATROL_DOWN,
    PATROL_LEFT,
    PATROL_RIGHT,
    PATROL_UP,
    PATROLLERS,
    TREASURE,
    WALL,
    WANDERER,
    Cell,
    Level,
)

UNSEEN = -1
"""What is on a cell that the player has not seen, in the explorer's map."""
CLOSED_TO_SNAKES = frozenset((WALL, TREASURE, LANTERN, DOOR, GATE, UNSEEN))
"""What no snake can enter, besides a crate. A lantern's cell stays closed once it is taken."""
HUNTING_RANGE = 6
"""A hunter wakes when the player is this near (Manhattan, through walls)."""
_TURNED_ABOUT = MappingProxyType(
    {
        PATROL_UP: PATROL_DOWN,
        PATROL_DOWN: PATROL_UP,
        PATROL_LEFT: PATROL_RIGHT,
        PATROL_RIGHT: PATROL_LEFT,
    }
)

Ground = bytes | bytearray | Mapping[Cell, int]
"""What is on each cell: a level's `cells`, or as much of them as a player knows."""


class Terrain(Protocol):
    """The part of a maze that never moves: a `Level`, or as much of one as the explorer knows."""

    @property
    def cells(self) -> Ground: ...
    @property
    def stride(self) -> int: ...
    @property
    def neighbourhood(self) -> tuple[int, ...]: ...
    @property
    def plates(self) -> tuple[Cell, ...]: ...


def move_snakes(
    terrain: Terrain,
    snakes: Iterable[Cell],
    pieces: bytes,
    seed: int,
    turn: int,
    player: Cell,
    crates: tuple[Cell, ...] = (),
) -> tuple[tuple[Cell, ...], bytes]:
    """Move every snake for one turn. Return their new cells, and their new pieces.

    `pieces` has a byte for each snake. Only a patroller's changes, when it turns about.
    """
    moved = []
    wanderers = 0  # Picks each one's dice, so that adding a patroller changes no wanderer's walk.
    for number, snake in enumerate(snakes):
        piece = pieces[number]
        if piece == HUNTER:
            snake = hunt(terrain, snake, player, crates)
        elif piece == WANDERER:
            options = wandering_steps(terrain, snake, crates)
            dice = roll(seed, turn, wanderers)
            snake = options[dice % len(options)]
            wanderers += 1
        else:
            snake, facing = patrol(terrain, snake, piece, crates)
            if facing != piece:
                changed_pieces = bytearray(pieces)
                changed_pieces[number] = facing
                pieces = bytes(changed_pieces)
        moved.append(snake)
    return tuple(moved), pieces


def wandering_steps(terrain: Terrain, snake: Cell, crates: tuple[Cell, ...] = ()) -> list[Cell]:
    """Return the cells that a wanderer picks from: any open one of the eight, or else its own."""
    cells = terrain.cells
    options = []
    for offset in terrain.neighbourhood:
        cell = snake + offset
        if cell != snake and cells[cell] not in CLOSED_TO_SNAKES and cell not in crates:
            options.append(cell)
    if not options:
        return [snake]
    return options


def patrol(
    terrain: Terrain, patroller: Cell, piece: int, crates: tuple[Cell, ...] = ()
) -> tuple[Cell, int]:
    """Return a patroller's next cell and piece: it steps ahead, or else stays and turns about."""
    ahead = patroller + heading(terrain.stride, piece)
    if terrain.cells[ahead] in CLOSED_TO_SNAKES or ahead in crates:
        return patroller, about_turn(piece)
    return ahead, piece


def hunt(terrain: Terrain, hunter: Cell, player: Cell, crates: tuple[Cell, ...] = ()) -> Cell:
    """Return a hunter's next cell: a column nearer to the player, or else a row, or else its own.

    It stays where it is while the player is out of its range.
    """
    cells = terrain.cells
    stride = terrain.stride
    rows_down = player // stride - hunter // stride
    columns_right = player % stride - hunter % stride
    if abs(rows_down) + abs(columns_right) > HUNTING_RANGE:
        return hunter
    if columns_right:
        target = hunter + 1 if columns_right > 0 else hunter - 1
        if cells[target] not in CLOSED_TO_SNAKES and target not in crates:
            return target
    if rows_down:
        target = hunter + stride if rows_down > 0 else hunter - stride
        if cells[target] not in CLOSED_TO_SNAKES and target not in crates:
            return target
    return hunter


def is_awake(level: Level, hunter: Cell, player: Cell) -> bool:
    return level.distance(hunter, player) <= HUNTING_RANGE


def heading(stride: int, piece: int) -> int:
    """Return what a step adds to the cell of a patroller that faces this way."""
    if piece == PATROL_UP:
        return -stride
    if piece == PATROL_DOWN:
        return stride
    if piece == PATROL_LEFT:
        return -1
    return 1


def lane(terrain: Terrain, patroller: Cell, piece: int, crates: tuple[Cell, ...] = ()) -> range:
    """Return every cell that a patroller walks, in the order of the way that it faces."""

    def furthest_cell(facing: int) -> Cell:
        cell = patroller
        while True:
            next_cell, _piece = patrol(terrain, cell, facing, crates)
            if next_cell == cell:
                return cell
            cell = next_cell

    back_end = furthest_cell(about_turn(piece))
    front_end = furthest_cell(piece)
    offset = heading(terrain.stride, piece)
    return range(back_end, front_end + offset, offset)


def about_turn(piece: int) -> int:
    """Return the piece of a patroller that faces the opposite way."""
    return _TURNED_ABOUT[piece]


def period(level: Level) -> int | None:
    """Return after how many turns all the patrols repeat. None if a wanderer never does."""
    if level.has_wanderers:
        return None
    round_trips = []
    for snake, piece in zip(level.snakes, level.snake_pieces, strict=True):
        if piece in PATROLLERS:
            # A patroller spends two turns on each cell of its lane, counting those to turn about.
            round_trips.append(2 * len(lane(level, snake, piece)))
    return lcm(*round_trips)


def bite_zone(level: Level, snakes: Iterable[Cell]) -> set[Cell]:
    """Return the deadly cells: those around each snake, apart from the treasure."""
    zone = set()
    for snake in snakes:
        for offset in level.neighbourhood:
            zone.add(snake + offset)
    zone.discard(level.treasure)
    return zone
