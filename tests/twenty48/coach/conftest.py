import random
from collections.abc import Callable

import pytest

from tui_games import twenty48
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


@pytest.fixture(scope="session")
def random_games() -> list[twenty48.Twenty48Game]:
    """Whole 4×4 games of random keys."""
    chance, games = random.Random(1), []
    for seed in range(8):
        game = twenty48.new_game(seed)
        while not game.over:
            game = game.play(chance.choice(game.legal_moves))
        games.append(game)
    return games
