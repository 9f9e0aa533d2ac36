import numpy as np
import pytest

from tui_games.twenty48.coach.batch import batch_of
from tui_games.twenty48.coach.chances import STAGES, STEPS, ChanceTable, shipped_table
from tui_games.twenty48.coach.layouts import ENGINES, TEACHERS, name_of


def test_a_chance_is_read_between_the_points_of_its_tiles_grid():
    grids = np.zeros((7, STAGES, STEPS))
    grids[6] = np.outer(np.linspace(0, 1, STAGES), np.linspace(0, 1, STEPS))
    table = ChanceTable(np.full(7, 200.0), grids)
    boards = batch_of([(64, 16, 4, 0), (64, 64, 64, 0), (32, 16, 4, 0)], top=6)
    chances = table.chances(boards, np.array([60.0, 999.0, 60.0]))
    assert chances == pytest.approx([20 / 64 / 1.25 * 60 / 200, 1, 0])


@pytest.mark.parametrize("layout", [*TEACHERS.values(), *ENGINES.values()], ids=name_of)
def test_a_higher_value_never_has_a_lower_chance(layout):
    grids = shipped_table(layout).grids
    assert grids.shape == (layout.top + 1, STAGES, STEPS)
    assert (np.diff(grids, axis=-1) >= 0).all()
    assert not grids[..., 0].any()
