"""How each kind of snake moves, and where it strikes."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from math import lcm

from tui_games.core.chance import roll
from tui_games.maze.level import (
    DOOR,
    HUNTER,
    LANTERN,
    PATROL_UP,
    PATROLLERS,
    SNAKE,
    TREASURE,
    WALL,
    Cell,
    Level,
)

CLOSED_TO_SNAKES = frozenset((WALL, TREASURE, LANTERN, DOOR))
HUNTING_RANGE = 6
"""A hunter wakes when the player is this near (Manhattan, through walls)."""

Ground = bytes | Mapping[Cell, int]
"""What is on each cell: a level's `cells`, or as much of them as a player knows."""


def move_snakes(
    level: Level, snakes: Iterable[Cell], pieces: bytes, seed: int, turn: int, player: Cell | None
) -> tuple[tuple[Cell, ...], bytes]:
    """Return the snakes and their pieces after this turn. With no `player`, hunters stay still."""
    moved = []
    wanderers = 0  # They count only each other, so adding a patroller changes no wanderer's walk.
    for number, snake in enumerate(snakes):
        piece = pieces[number]
        if piece == SNAKE:
            options = _wandering_steps(level, snake)
            snake = options[roll(seed, turn, wanderers) % len(options)]
            wanderers += 1
        elif piece != HUNTER:
            snake, facing = patrol(level.cells, level.stride, snake, piece)
            if facing != piece:
                pieces = pieces[:number] + bytes([facing]) + pieces[number + 1 :]
        elif player is not None:
            snake = hunt(level.cells, level.stride, snake, player)
        moved.append(snake)
    return tuple(moved), pieces


def patrol(ground: Ground, stride: int, patroller: Cell, piece: int) -> tuple[Cell, int]:
    """Step ahead, or else stay and turn about."""
    ahead = patroller + heading(stride, piece)
    if ground[ahead] in CLOSED_TO_SNAKES:
        return patroller, piece ^ 1  # Opposite ways have neighbouring numbers.
    return ahead, piece


def hunt(ground: Ground, stride: int, hunter: Cell, player: Cell) -> Cell:
    """Step a column toward a player in range, or else a row, or else stay."""
    down = player // stride - hunter // stride
    right = player % stride - hunter % stride
    if abs(down) + abs(right) > HUNTING_RANGE:
        return hunter
    if right and ground[across := hunter + (1 if right > 0 else -1)] not in CLOSED_TO_SNAKES:
        return across
    if down and ground[along := hunter + (stride if down > 0 else -stride)] not in CLOSED_TO_SNAKES:
        return along
    return hunter


def heading(stride: int, piece: int) -> int:
    """Return what a step adds to the cell of a patroller that faces this way."""
    return (-stride, stride, -1, 1)[piece - PATROL_UP]


def lane(ground: Ground, stride: int, patroller: Cell, piece: int) -> range:
    """Return every cell that a patroller walks, in the order of the way that it faces."""
    step = heading(stride, piece)
    first = last = patroller
    while ground[first - step] not in CLOSED_TO_SNAKES:
        first -= step
    while ground[last + step] not in CLOSED_TO_SNAKES:
        last += step
    return range(first, last + step, step)


def period(level: Level) -> int | None:
    """Return after how many turns all the patrols repeat. None if a wanderer never does."""
    if level.has_wanderers:
        return None
    snakes = zip(level.snakes, level.snake_pieces, strict=True)
    lanes = (
        lane(level.cells, level.stride, snake, piece)
        for snake, piece in snakes
        if piece in PATROLLERS
    )
    return lcm(*(2 * len(cells) for cells in lanes))


def strike_zone(level: Level, snakes: Iterable[Cell]) -> set[Cell]:
    """Return the cells on which a player who ends a step there is struck."""
    zone = {snake + offset for snake in snakes for offset in level.neighbourhood}
    zone.discard(level.treasure)
    return zone


@lru_cache(maxsize=8192)
def _wandering_steps(level: Level, snake: Cell) -> tuple[Cell, ...]:
    around = (snake + offset for offset in level.neighbourhood if offset)
    return tuple(cell for cell in around if level.cells[cell] not in CLOSED_TO_SNAKES) or (snake,)
