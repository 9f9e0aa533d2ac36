"""One turn of the maze. The rules, the solver, the explorer and the generators all call `step`.

A cell is an index into the flat map, and an `offset` is what a move adds to the player's cell. A
"piece" is the number for what is on a cell, or for a kind of snake. A "bump" is a blocked move.
"""

from collections.abc import Iterator
from typing import NamedTuple

from tui_games.core.moves import BY_LETTER
from tui_games.maze.level import DOOR, GATE, KEY, TREASURE, WALL, Cell, Level
from tui_games.maze.snakes import CLOSED_TO_SNAKES, Terrain, move_snakes

BARRIERS = frozenset((WALL, DOOR, GATE))
"""What may stop the player, besides a crate."""
CLOSED_TO_CRATES = CLOSED_TO_SNAKES | {KEY}


class Situation(NamedTuple):
    """Where the player, the snakes and the crates are. It is small, and quick to hash.

    This is all that the next turn depends on, apart from the random steps of wanderers.
    """

    player: Cell
    snakes: tuple[Cell, ...]
    pieces: bytes
    """The kind of each snake in `snakes`. For a patroller, it also says which way it faces."""
    key: bool = False
    """True if the player has a key."""
    crates: tuple[Cell, ...] = ()
    """In reading order, so that it makes no difference which crate is which."""
    biter: int | None = None
    """The index in `snakes` of the snake that has bitten the player, if one has."""


def opening(level: Level) -> Situation:
    """Return the situation in which a level starts."""
    return Situation(level.start, level.snakes, level.snake_pieces, crates=level.crates)


def step(
    terrain: Terrain, now: Situation, offset: int, seed: int = 0, turn: int = 0
) -> Situation | None:
    """Play one turn, and return the new situation. Return None if the way is blocked.

    The player moves by `offset`, which is 0 to wait. A player who reaches the treasure has won.
    Otherwise, a snake on or next to the player bites, and the result names it as the `biter`. If no
    snake bites, all the snakes move.

    `seed` and `turn` decide the random steps of wanderers. The first turn is number 1.
    """
    player, snakes, snake_pieces, has_key, crates, _biter = now
    player += offset
    underfoot = terrain.cells[player]
    is_push = player in crates
    # `is_bump` is slow, so it is called only for a step on to a crate, a wall, a door or a gate.
    if (is_push or underfoot in BARRIERS) and is_bump(terrain, now, offset):
        return None
    if underfoot == KEY:
        has_key = True
    if is_push:
        crates = _after_push(crates, player, offset)
    if underfoot == TREASURE:
        return Situation(player, snakes, snake_pieces, has_key, crates)
    for snake in snakes:
        # `neighbourhood` has the offsets from a cell to itself and to the eight cells around it.
        if snake - player in terrain.neighbourhood:
            biter = snakes.index(snake)
            return Situation(player, snakes, snake_pieces, has_key, crates, biter)
    snakes, snake_pieces = move_snakes(terrain, snakes, snake_pieces, seed, turn, player, crates)
    return Situation(player, snakes, snake_pieces, has_key, crates)


def _after_push(crates: tuple[Cell, ...], pushed: Cell, offset: int) -> tuple[Cell, ...]:
    """Return the crates, in reading order, once the one on `pushed` has moved by `offset`."""
    moved = list(crates)
    moved.remove(pushed)
    moved.append(pushed + offset)
    moved.sort()
    return tuple(moved)


def is_bump(terrain: Terrain, now: Situation, offset: int) -> bool:
    """True if the player cannot make this step. Waiting, an `offset` of 0, is always possible."""
    cell = now.player + offset
    if cell in now.crates:  # The step is a push, so the crate needs a free cell beyond it.
        beyond = cell + offset
        is_occupied = beyond in now.crates or beyond in now.snakes
        return terrain.cells[beyond] in CLOSED_TO_CRATES or is_occupied
    piece = terrain.cells[cell]
    if piece not in BARRIERS or offset == 0:
        return False
    if piece == DOOR:
        return not now.key
    if piece == GATE:
        return not gates_open(terrain, now)
    return True


def follow(level: Level, now: Situation, moves: str) -> Iterator[Situation]:
    """Yield `now`, then the situation after each move.

    The moves must be legal, and the level must have no wanderers.
    """
    yield now
    for letter in moves:
        move = BY_LETTER[letter]
        after = step(level, now, level.steps[move])
        assert after is not None
        now = after
        yield now


def gates_open(terrain: Terrain, now: Situation) -> bool:
    """True if there are plates, and every one is pressed."""
    if not terrain.plates:
        return False
    return all(is_pressed(now, plate) for plate in terrain.plates)


def is_pressed(now: Situation, plate: Cell) -> bool:
    return plate == now.player or plate in now.snakes or plate in now.crates
