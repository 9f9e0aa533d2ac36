"""How each kind of snake moves, and where it bites. The code calls a bite a bite."""

from collections.abc import Iterable, Mapping
from math import lcm
from typing import Protocol

from tui_games.core.chance import roll
from tui_games.maze.level import (
    DOOR,
    GATE,
    HUNTER,
    LANTERN,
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
    """Return the snakes and their pieces after this turn."""
    moved = []
    wanderers = 0  # Picks each one's dice, so that adding a patroller changes no wanderer's walk.
    for number, snake in enumerate(snakes):
        piece = pieces[number]
        if piece == HUNTER:
            snake = hunt(terrain, snake, player, crates)
        elif piece == WANDERER:
            options = wandering_steps(terrain, snake, crates)
            snake = options[roll(seed, turn, wanderers) % len(options)]
            wanderers += 1
        else:
            snake, facing = patrol(terrain, snake, piece, crates)
            if facing != piece:
                pieces = pieces[:number] + bytes([facing]) + pieces[number + 1 :]
        moved.append(snake)
    return tuple(moved), pieces


def wandering_steps(terrain: Terrain, snake: Cell, crates: tuple[Cell, ...] = ()) -> list[Cell]:
    """Return the cells that a wanderer picks from: any open one of the eight, or else its own."""
    cells = terrain.cells
    return [
        to
        for offset in terrain.neighbourhood
        if offset and cells[to := snake + offset] not in CLOSED_TO_SNAKES and to not in crates
    ] or [snake]


def patrol(
    terrain: Terrain, patroller: Cell, piece: int, crates: tuple[Cell, ...] = ()
) -> tuple[Cell, int]:
    """Step ahead, or else stay and turn about."""
    ahead = patroller + heading(terrain.stride, piece)
    if terrain.cells[ahead] in CLOSED_TO_SNAKES or ahead in crates:
        return patroller, about_turn(piece)
    return ahead, piece


def hunt(terrain: Terrain, hunter: Cell, player: Cell, crates: tuple[Cell, ...] = ()) -> Cell:
    """Step a column toward a player in range, or else a row, or else stay."""
    cells, stride = terrain.cells, terrain.stride
    down = player // stride - hunter // stride
    right = player % stride - hunter % stride
    if abs(down) + abs(right) > HUNTING_RANGE:
        return hunter
    if right:
        to = hunter + 1 if right > 0 else hunter - 1
        if cells[to] not in CLOSED_TO_SNAKES and to not in crates:
            return to
    if down:
        to = hunter + stride if down > 0 else hunter - stride
        if cells[to] not in CLOSED_TO_SNAKES and to not in crates:
            return to
    return hunter


def is_awake(level: Level, hunter: Cell, player: Cell) -> bool:
    return level.distance(hunter, player) <= HUNTING_RANGE


def heading(stride: int, piece: int) -> int:
    """Return what a step adds to the cell of a patroller that faces this way."""
    return (-stride, stride, -1, 1)[piece - PATROL_UP]


def lane(terrain: Terrain, patroller: Cell, piece: int, crates: tuple[Cell, ...] = ()) -> range:
    """Return every cell that a patroller walks, in the order of the way that it faces."""

    def end(facing: int) -> Cell:
        cell = patroller
        while (ahead := patrol(terrain, cell, facing, crates)[0]) != cell:
            cell = ahead
        return cell

    offset = heading(terrain.stride, piece)
    return range(end(about_turn(piece)), end(piece) + offset, offset)


def about_turn(piece: int) -> int:
    return piece ^ 1  # Opposite ways have neighbouring numbers.


def period(level: Level) -> int | None:
    """Return after how many turns all the patrols repeat. None if a wanderer never does."""
    if level.has_wanderers:
        return None
    snakes = zip(level.snakes, level.snake_pieces, strict=True)
    lanes = (lane(level, snake, piece) for snake, piece in snakes if piece in PATROLLERS)
    return lcm(*(2 * len(cells) for cells in lanes))


def bite_zone(level: Level, snakes: Iterable[Cell]) -> set[Cell]:
    """Return the deadly cells: those around each snake, apart from the treasure."""
    zone = {snake + offset for snake in snakes for offset in level.neighbourhood}
    zone.discard(level.treasure)
    return zone
