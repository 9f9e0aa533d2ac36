from tests.maze.helpers import drawn
from tui_games.maze.formats.draft import Draft

DRAFT = Draft.of(drawn("P.> ^O$"))


def test_a_drawing_that_is_moved_wraps_round():
    assert DRAFT.shifted(0, 1).grid == drawn(">P. $^O").grid
    assert DRAFT.shifted(-1, -1).grid == drawn("O$^ .>P").grid


def test_a_patroller_turns_with_a_mirrored_drawing():
    assert DRAFT.mirrored().grid == drawn("<.P $O^").grid
    assert DRAFT.flipped().grid == drawn("vO$ P.>").grid
