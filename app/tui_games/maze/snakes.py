"""How each kind of snake moves, and where it bites.

A wanderer steps at random, a patroller walks up and down a straight "lane", and a hunter chases the
player. A snake's "piece" is the number for its kind. A patroller has a different piece for each way
that it can face. A cell is an index into the flat map, in which a row is `stride` cells long.
"""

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
    """Move every snake for one turn. Return the snakes' new cells, and their new pieces.

    `pieces` has the piece of each snake. A piece changes only when a patroller turns about.
    """
    moved = []
    # Each wanderer's random roll depends on its number among the wanderers alone, so that adding
    # a patroller to a level does not change where the wanderers go.
    wanderer_number = 0
    for snake_index, snake in enumerate(snakes):
        piece = pieces[snake_index]
        if piece == HUNTER:
            snake = hunt(terrain, snake, player, crates)
        elif piece == WANDERER:
            options = wandering_steps(terrain, snake, crates)
            dice = roll(seed, turn, wanderer_number)
            snake = options[dice % len(options)]
            wanderer_number += 1
        else:
            snake, new_piece = patrol(terrain, snake, piece, crates)
            if new_piece != piece:  # The patroller has turned about.
                changed_pieces = bytearray(pieces)
                changed_pieces[snake_index] = new_piece
                pieces = bytes(changed_pieces)
        moved.append(snake)
    return tuple(moved), pieces


def wandering_steps(terrain: Terrain, snake: Cell, crates: tuple[Cell, ...] = ()) -> list[Cell]:
    """Return the cells to which a wanderer may step: each open one of the eight around it.

    If none is open, return the wanderer's own cell.
    """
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
    """Return a patroller's next cell and piece. It steps ahead or, if blocked, turns about."""
    ahead = patroller + heading(terrain.stride, piece)
    if terrain.cells[ahead] in CLOSED_TO_SNAKES or ahead in crates:
        return patroller, about_turn(piece)
    return ahead, piece


def hunt(terrain: Terrain, hunter: Cell, player: Cell, crates: tuple[Cell, ...] = ()) -> Cell:
    """Return the cell on which a hunter will be after its move.

    The hunter steps sideways toward the player if it can, and otherwise up or down toward the
    player. It stays where it is if it can do neither, or if the player is out of its range.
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
    """Return what one step forward adds to a patroller's cell. `piece` says which way it faces."""
    if piece == PATROL_UP:
        return -stride
    if piece == PATROL_DOWN:
        return stride
    if piece == PATROL_LEFT:
        return -1
    return 1


def lane(terrain: Terrain, patroller: Cell, piece: int, crates: tuple[Cell, ...] = ()) -> range:
    """Return every cell that a patroller walks, from the end behind it to the end ahead of it."""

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
    """Return the number of turns after which all the patrollers are back as they started.

    Return None if the level has wanderers, since their steps never repeat.
    """
    if level.has_wanderers:
        return None
    round_trips = []
    for snake, piece in zip(level.snakes, level.snake_pieces, strict=True):
        if piece in PATROLLERS:
            # Going out and back, with a turn spent turning at each end, takes two turns a cell.
            round_trips.append(2 * len(lane(level, snake, piece)))
    return lcm(*round_trips)


def bite_zone(level: Level, snakes: Iterable[Cell]) -> set[Cell]:
    """Return the cells on which these snakes would bite: their own, and the eight around each.

    The treasure is left out, because a player who reaches it wins before any snake can bite.
    """
    zone = set()
    for snake in snakes:
        for offset in level.neighbourhood:
            zone.add(snake + offset)
    zone.discard(level.treasure)
    return zone
