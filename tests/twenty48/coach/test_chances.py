import numpy as np
import pytest

from tui_games.twenty48.coach.advice import JUDGED_SIZES
from tui_games.twenty48.coach.batch import batch_of
from tui_games.twenty48.coach.worth import chances_of


@pytest.mark.parametrize("size", JUDGED_SIZES)
def test_a_healthier_move_has_a_higher_chance_and_a_lost_one_has_none(size, random_board):
    boards = batch_of([random_board(size, 3, kinds) for kinds in range(1, 18)], top=20)
    chances = chances_of(boards, np.linspace(0, 1, 11)[:, None])
    assert (np.diff(chances, axis=0) >= 0).all()
    assert (chances[0] < 0.01).all()
