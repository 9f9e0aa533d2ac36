import math

import numpy as np
import pytest

from tools.train.weights import save_weights, weight_count
from tui_games.twenty48.coach.batch import batch_of
from tui_games.twenty48.coach.engine import engine_for
from tui_games.twenty48.coach.network import ENGINES, TEACHERS, Layout, Network, load_weights


def value(evaluator, tiles):
    return evaluator.values(batch_of([tiles], evaluator.top))[0]


def test_a_weight_counts_once_for_each_symmetry_that_shows_its_tiles():
    layout = Layout(size=3, top=10, blank_value=100, cushion=50, exact_tuples=((0, 1),))
    weights = np.zeros(weight_count(layout), np.int16)
    weights[3 * layout.symbols + 1] = 500  # An 8 in a corner, beside a 2.
    network = Network(layout, weights)
    factor = math.exp(500 * layout.weight_step)
    assert value(network, (2, 8, 0, 0, 0, 0, 0, 0, 0)) == 100
    assert value(network, (0, 0, 0, 0, 0, 2, 0, 0, 8)) == pytest.approx(150 * factor - 50)
    assert value(network, (8, 2, 0, 2, 0, 0, 0, 0, 0)) == pytest.approx(150 * factor**2 - 50)


def test_a_board_that_is_still_alive_is_worth_more_than_nothing():
    layout = Layout(size=3, top=10, blank_value=100, cushion=50, exact_tuples=((0, 1),))
    network = Network(layout, np.full(weight_count(layout), -2000, np.int16))
    assert value(network, (2, 8, 0, 0, 0, 0, 0, 0, 0)) == 1


def test_ranked_tuples_see_whether_large_tiles_have_a_gap_but_not_how_wide():
    layout = Layout(
        size=3, top=14, blank_value=100, cushion=0, exact_tuples=(), ranked_tuples=((0, 1, 2),)
    )
    network = Network(layout, np.arange(weight_count(layout), dtype=np.int16))
    rest = (0,) * 6
    narrow_gap = value(network, (2048, 1024, 256, *rest))
    assert value(network, (16384, 8192, 256, *rest)) == narrow_gap
    assert value(network, (1024, 512, 256, *rest)) != narrow_gap


@pytest.mark.parametrize("size", [3, 4, 5, 6])
def test_turning_or_mirroring_a_board_keeps_its_value(size, random_board):
    grid = np.reshape(random_board(size, empty=3, kinds=9), (size, size))
    views = [np.rot90(side, turns) for side in (grid, grid.T) for turns in range(4)]
    assert len({value(engine_for(size), tuple(view.ravel().tolist())) for view in views}) == 1


def test_weights_survive_a_round_trip(tmp_path):
    weights = np.array([0, 1, -1, 0, 255, 256, 0, 0, 32767, -32768, 0], np.int16)
    save_weights(tmp_path / "weights.npz", weights)
    assert load_weights(tmp_path / "weights.npz").tolist() == weights.tolist()


@pytest.mark.parametrize(("layouts", "limit"), [(ENGINES, 8_000_000), (TEACHERS, 2_500_000)])
def test_the_shipped_weights_stay_small(layouts, limit):
    assert sum(each.path.stat().st_size for each in layouts.values()) <= limit
