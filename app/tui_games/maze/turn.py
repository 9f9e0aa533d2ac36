"""One turn of the maze. The rules, the solver, the explorer and the generators all call `step`."""

from collections.abc import Iterator
from typing import NamedTuple

from tui_games.core.moves import BY_LETTER
from tui_games.maze.level import DOOR, GATE, KEY, TREASURE, WALL, Cell, Level
from tui_games.maze.snakes import CLOSED_TO_SNAKES, Terrain, move_snakes

BARRIERS = frozenset((WALL, DOOR, GATE))
"""What may stop the player, besides a crate."""
CLOSED_TO_CRATES = CLOSED_TO_SNAKES | {KEY}


class Situation(NamedTuple):
    """All that the next turn depends on, but for a wanderer's dice. Small, and quick to hash."""

    player: Cell
    snakes: tuple[Cell, ...]
    pieces: bytes
    """What each snake is. A patroller's number changes as it turns about."""
    key: bool = False
    crates: tuple[Cell, ...] = ()
    """In reading order, so that it makes no difference which crate is which."""
    biter: int | None = None
    """The number of the snake that has bitten the player, if one has."""


def opening(level: Level) -> Situation:
    """Return the situation in which a level starts."""
    return Situation(level.start, level.snakes, level.snake_pieces, crates=level.crates)


def step(
    terrain: Terrain, now: Situation, offset: int, seed: int = 0, turn: int = 0
) -> Situation | None:
    """Move the player by `offset`, or by 0 to wait, and then the snakes. None is a bump.

    The player has won if they are then on the treasure, and lost if there is a `biter`.
    Only wanderers need the `seed` and the number of this `turn`, which is 1 for the first.
    """
    player, snakes, pieces, key, crates, _biter = now
    player += offset
    underfoot = terrain.cells[player]
    is_push = player in crates
    # Most steps are on to plain floor, and are spared the slower test.
    if (is_push or underfoot in BARRIERS) and is_bump(terrain, now, offset):
        return None
    if underfoot == KEY:
        key = True
    if is_push:
        crates = _after_push(crates, player, offset)
    if underfoot == TREASURE:
        return Situation(player, snakes, pieces, key, crates)
    for snake in snakes:
        if snake - player in terrain.neighbourhood:  # It is on or next to the player, and bites.
            biter = snakes.index(snake)
            return Situation(player, snakes, pieces, key, crates, biter)
    snakes, pieces = move_snakes(terrain, snakes, pieces, seed, turn, player, crates)
    return Situation(player, snakes, pieces, key, crates)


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
    if cell in now.crates:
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
    """Yield `now`, then what each of these legal moves leads to, on a level with no wanderer."""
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
