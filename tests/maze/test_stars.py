import pytest

from tui_games.maze.stars import MAX_STARS, moves_for, stars


@pytest.mark.parametrize(
    ("fog", "earned"),
    [
        (True, {40: 3, 68: 3, 69: 2, 120: 2, 121: 1, 10_000: 1}),
        (False, {40: 3, 44: 3, 45: 2, 60: 2, 61: 1, 10_000: 1}),
    ],
)
def test_the_bands_at_par_40(fog: bool, earned: dict[int, int]) -> None:
    assert {moves: stars(moves, 40, fog) for moves in earned} == earned


@pytest.mark.parametrize("fog", [True, False])
@pytest.mark.parametrize("count", [2, 3])
def test_moves_for_is_the_last_count_that_earns_the_stars(count: int, fog: bool) -> None:
    for par in range(1, 200):
        most = moves_for(count, par, fog)
        assert most >= par
        assert stars(most, par, fog) >= count > stars(most + 1, par, fog)


def test_a_win_that_the_solver_missed_earns_every_star() -> None:
    assert stars(5_000, None, fog=True) == MAX_STARS
