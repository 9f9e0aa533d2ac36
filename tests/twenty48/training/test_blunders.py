import pytest

from tests.support import twenty48
from tui_games.twenty48.training.blunders import blunders_in


@pytest.mark.parametrize(
    ("board", "held"),
    [
        ("0,0,0,0/0,0,0,2/0,2,8,4/256,32,8,0", "UR"),
        ("0,0,0,0/0,0,0,2/0,0,2,4/8,4,2,0", ""),
        ("0,0,0,0/0,0,0,0/2,0,0,0/1024,4,2,0", ""),
        ("16,8,2,2/2,32,8,4/4,64,16,8/32,128,2,16", "L"),
    ],
)
def test_blunders_and_needless_losses_of_the_corner_are_held_back(board, held):
    assert "".join(blunders_in(twenty48(board=board))) == held
