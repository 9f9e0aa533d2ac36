"""The floors of the descent's latest edition."""

import hashlib

import pytest

from tests.support import played
from tui_games.core.game import Game
from tui_games.maze.generate.hunts import TIPS, deal_hunt
from tui_games.maze.level import CRATE, DOOR, FLOOR, HUNTER, LANTERN, PATROLLERS, PLAYER
from tui_games.maze.routes import Distances
from tui_games.maze.solver import solve
from tui_games.maze.view import View

DIGESTS = {0: "2dd1140ac23a3911", 2**53 - 1: "378ed5460b75e33a"}
FLOORS = range(1, 16)
"""The first eight, and one round of the deep ones."""


@pytest.mark.parametrize("seed", DIGESTS)
def test_a_seed_deals_the_same_floors_for_good(seed):
    floors = [deal_hunt(seed, number) for number in FLOORS]
    text = " ".join(f"{floor.level.digest} {floor.seed} {floor.par}" for floor in floors)
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == DIGESTS[seed]


@pytest.mark.parametrize("seed", DIGESTS)
def test_from_floor_3_the_hunters_add_four_moves_and_nothing_wanders(seed):
    for number in FLOORS[2:]:
        floor = deal_hunt(seed, number)
        level = floor.level
        unguarded = level.altered(dict.fromkeys(level.find(HUNTER), FLOOR))
        assert len(solve(level, floor.seed)) == floor.par
        assert floor.par >= len(solve(unguarded, floor.seed)) + 4
        assert not level.has_wanderers


@pytest.mark.parametrize("seed", DIGESTS)
def test_no_hunter_wakes_on_the_way_to_the_lantern_and_the_floor_is_won_from_there(seed):
    for number in FLOORS[1:]:
        floor = deal_hunt(seed, number)
        level = floor.level
        [lantern] = level.find(LANTERN)
        bare = {*level.find(FLOOR), *level.find(PLAYER), lantern}
        way = Distances(level.sides, bare.__contains__, {level.start: 0}).way_to(lantern)
        game = played(Game.begin(floor), level.moves_along(way))
        assert not any(View(level, position).awake for position in game.positions())
        assert game.state.lantern
        assert played(game, solve(level, floor.seed, game.state)).won


def test_the_first_floors_bring_in_the_pieces_that_their_tips_speak_of():
    cells = [deal_hunt(0, number).level.cells for number in range(1, len(TIPS) + 1)]

    def first_floor_with(*pieces):
        return next(n for n, floor in enumerate(cells, 1) if set(pieces) & set(floor))

    assert first_floor_with(LANTERN) == 2
    assert first_floor_with(HUNTER) == 3
    assert first_floor_with(*PATROLLERS) == 5
    assert first_floor_with(DOOR) == 6
    assert first_floor_with(CRATE) == 7
    assert [floor.count(HUNTER) for floor in cells] == [0, 0, 1, 1, 1, 1, 1, 2]


def test_each_tip_fits_the_status_line():
    assert max(len(f"Floor 1. {tip}") for tip in TIPS) <= 78
