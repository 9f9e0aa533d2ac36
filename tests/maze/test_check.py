import pytest

from tests.maze.helpers import drawn
from tui_games.maze import check
from tui_games.maze.check import check_level, sample_seeds
from tui_games.maze.solver import solve


@pytest.mark.parametrize(
    ("picture", "problems"),
    [
        ("k.P.D$", []),
        ("P..@.H.$", ["it cannot be won"]),
        ("P..@~@$", ["no way to win was found on seed 3, but there may be one"]),
        ("$P~", ["a snake starts next to the player"]),
        ("P$O@@", ["2 lanterns cannot be reached"]),
        ("kP$", ["there is a key but no door"]),
        ("$PD@k", ["there is a door but no key can be reached", "1 lantern cannot be reached"]),
    ],
)
def test_problems(picture, problems):
    assert check_level(drawn(picture), seed=3).problems == problems


def test_a_report_is_on_the_levels_own_seed_unless_one_is_given():
    level = drawn("P.$", seed=8)
    assert check_level(level) == (8, 2, "RR", False, [])
    assert check_level(level, 0).seed == 0


def test_there_are_no_odds_without_a_wanderer():
    assert sample_seeds(drawn("P.$O>.")) is None


def test_the_odds_are_those_of_the_first_seeds():
    level = drawn("P.~.. O.O.. O...$")
    odds = sample_seeds(level)
    pars = [len(moves) for seed in range(odds.seeds) if (moves := solve(level, seed))]
    assert 0 < len(pars) < odds.seeds
    assert odds[1:4] == (len(pars) / odds.seeds, min(pars), max(pars))
    assert 0 < odds.explorer_runs <= len(pars)


def test_a_slow_level_gets_fewer_seeds(monkeypatch):
    level = drawn("P.$O~.")
    assert sample_seeds(level) == (check.MAX_SEEDS, 1, 2, 2, 1, check.MAX_SEEDS)
    monkeypatch.setattr(check, "SOLVER_EFFORT", 1)
    assert sample_seeds(level).seeds == 1
