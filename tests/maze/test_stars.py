import pytest

from tests.maze.helpers import drawn
from tui_games.maze.rules import IN_FOG, PUZZLE, WITHOUT_FOG, MazeRules


@pytest.mark.parametrize(
    ("bands", "earned"),
    [
        (IN_FOG, {40: 3, 68: 3, 69: 2, 120: 2, 121: 1, 10_000: 1}),
        (WITHOUT_FOG, {40: 3, 44: 3, 45: 2, 60: 2, 61: 1, 10_000: 1}),
        (PUZZLE, {40: 3, 42: 3, 43: 2, 60: 2, 61: 1, 10_000: 1}),
    ],
)
def test_the_bands_at_par_40(bands, earned) -> None:
    assert {moves: bands.stars(moves, 40) for moves in earned} == earned


@pytest.mark.parametrize("bands", [IN_FOG, WITHOUT_FOG, PUZZLE])
@pytest.mark.parametrize("count", [2, 3])
def test_moves_for_is_the_last_count_that_earns_the_stars(count, bands) -> None:
    for par in range(1, 200):
        most = bands.moves_for(count, par)
        assert most >= par
        assert bands.stars(most, par) >= count > bands.stars(most + 1, par)


def test_a_win_that_the_solver_missed_earns_one_star() -> None:
    assert IN_FOG.stars(5_000, None) == 1


@pytest.mark.parametrize(
    ("snake", "known", "in_fog", "without"),
    [("H", True, 42, 42), ("H", False, 68, 44), ("~", True, 68, 44), (".", False, 68, 44)],
)
def test_three_stars_are_tight_only_without_luck_or_exploring(snake, known, in_fog, without):
    rules = MazeRules(drawn(f"P$.{snake}", known=known), seed=0, par=40)
    assert (rules.moves_for(3), rules.with_fog(False).moves_for(3)) == (in_fog, without)
