import numpy as np
import pytest

from tui_games.core.moves import DIRECTIONS
from tui_games.twenty48.board import SIZES, slide
from tui_games.twenty48.coach.batch import batch_of, distinct, downgrade, slide_all, spawn_all

TOP = 14


@pytest.mark.parametrize("size", SIZES)
def test_slides_agree_with_the_rules(size, random_board):
    boards = [random_board(size, empty, kinds=3) for empty in range(size**2) for _ in range(8)]
    slid, points = slide_all(batch_of(boards, TOP))
    for number, move in enumerate(DIRECTIONS):
        expected_boards, expected_points = zip(*(slide(each, move) for each in boards), strict=True)
        assert np.array_equal(slid[:, number], batch_of(expected_boards, TOP))
        assert tuple(points[number]) == expected_points


def test_every_empty_cell_can_get_a_2_or_a_4():
    spawns = spawn_all(batch_of([(0, 8, 8, 0), (8, 0, 8, 8)], TOP))
    found = zip(map(tuple, spawns.boards.T), spawns.parents, strict=True)
    assert dict(zip(found, spawns.chances, strict=True)) == {
        ((1, 3, 3, 0), 0): 0.45,
        ((2, 3, 3, 0), 0): 0.05,
        ((0, 3, 3, 1), 0): 0.45,
        ((0, 3, 3, 2), 0): 0.05,
        ((3, 1, 3, 3), 1): 0.9,
        ((3, 2, 3, 3), 1): 0.1,
    }


def test_distinct_drops_most_repeats_and_loses_no_board(random_board):
    boards = batch_of([random_board(4, empty=4) for _ in range(200)] * 10, TOP)
    among = np.arange(100, 2000)
    kept, places = distinct(boards, among)
    assert np.array_equal(kept[:, places], boards[:, among])
    assert 200 <= kept.shape[1] < 300


@pytest.mark.parametrize(
    ("exponents", "expected"),
    [
        ([14, 13, 1, 0], [14, 13, 1, 0]),
        ([15, 13, 1, 0], [14, 13, 1, 0]),
        ([16, 15, 14, 9], [14, 13, 12, 9]),
        ([40, 40, 20, 5], [14, 14, 13, 5]),
        ([1000, 0, 0, 0], [14, 0, 0, 0]),
        (list(range(3, 18)), list(range(3, 18))),
    ],
)
def test_downgrading_closes_the_highest_gaps_first(exponents, expected):
    assert downgrade(exponents, TOP) == expected
