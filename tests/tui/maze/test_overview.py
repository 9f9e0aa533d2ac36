"""The scaled-down map."""

from tests.maze.helpers import run_on
from tui_games.maze.level import PLAYER, WALL
from tui_games.maze.sight import CellSet
from tui_games.tui.maze.overview import dot_tiles
from tui_games.tui.maze.scene import RunScene


def test_a_thin_trail_shows_whichever_row_it_is_in():
    for row in range(20, 30):
        rows = ["." * 100] * 99 + ["." * 99 + "$"]
        rows[row] = "P" + "." * 99
        dots = dot_tiles(RunScene(run_on(" ".join(rows), "R" * 49)), 12, 12)
        assert [tile is not None for tile in dots[3][1:-1]] == [True] * 6 + [False] * 4
        assert not any(dots[6][1:-1])


def test_a_player_in_a_corner_is_inside_the_frame():
    dots = dot_tiles(
        RunScene(run_on(" ".join(["P" + "." * 99, *["." * 99 + "O"] * 98, "$" + "." * 99]))), 12, 12
    )
    assert (dots[0][0].piece, dots[1][1].piece) == (WALL, PLAYER)


def test_a_mask_has_a_bit_for_each_cell_across_leaves():
    cells = [3, 250, 255, 256, 700, 4_095, 4_096, 65_535, 65_536]
    for first in (0, 251, 3_900, 65_000):
        wanted = sum(1 << cell - first for cell in cells if first <= cell < first + 700)
        assert CellSet(cells).mask(first, 700) == wanted
