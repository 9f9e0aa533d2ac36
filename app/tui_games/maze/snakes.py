"""How snakes wander and where they strike. They take no notice of the player."""

from collections.abc import Iterable
from functools import lru_cache

from tui_games.core.chance import roll
from tui_games.maze.level import LANTERN, TREASURE, WALL, Cell, Level

CLOSED_TO_SNAKES = (WALL, TREASURE, LANTERN)


def wander(level: Level, snakes: tuple[Cell, ...], seed: int, turn: int) -> tuple[Cell, ...]:
    """Return where the snakes are after their step in turn number `turn`."""
    moved = []
    for number, snake in enumerate(snakes):
        options = _options(level, snake)
        moved.append(options[roll(seed, turn, number) % len(options)])
    return tuple(moved)


def strike_zone(level: Level, snakes: Iterable[Cell]) -> set[Cell]:
    """Return the cells on which a player who ends a step there is struck."""
    return {snake + offset for snake in snakes for offset in level.neighbourhood} - {level.treasure}


@lru_cache(maxsize=8192)
def _options(level: Level, snake: Cell) -> tuple[Cell, ...]:
    around = (snake + offset for offset in level.neighbourhood if offset)
    return tuple(cell for cell in around if level.cells[cell] not in CLOSED_TO_SNAKES) or (snake,)
