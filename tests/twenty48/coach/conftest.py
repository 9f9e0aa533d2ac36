import random
from collections.abc import Callable

import pytest

from tui_games.twenty48.board import Tiles


@pytest.fixture
def random_board() -> Callable[..., Tiles]:
    """Deals boards with few kinds of tile, so that merges and dead ends are common."""
    chance = random.Random(2048)

    def deal(size: int, empty: int, kinds: int = 6) -> Tiles:
        tiles = [2 ** chance.randint(1, kinds) for _ in range(size**2 - empty)] + [0] * empty
        chance.shuffle(tiles)
        return tuple(tiles)

    return deal
