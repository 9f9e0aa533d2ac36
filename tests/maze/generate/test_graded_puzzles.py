import pytest

from tests.maze.helpers import drawn, new_puzzle
from tui_games import maze
from tui_games.core.errors import InputError
from tui_games.maze import check
from tui_games.maze.campaign import bundled_level
from tui_games.maze.check import appraise
from tui_games.maze.generate.difficulty import Difficulty, measure
from tui_games.maze.generate.recipes import BRIEFS
from tui_games.maze.level import CRATE, WALL
from tui_games.maze.solver import solve

# What a seed deals is fixed for good: never change these to suit the generator.
DEALT = [
    ("easy", 0, 22, "48f13a43d6a4ea2d"),
    ("easy", 5, 24, "962f0ba801c555a8"),
    ("medium", 5, 21, "93700d4aac08d2f8"),
    ("medium", 2, 31, "5f0d0d01e1d1c034"),
    ("hard", 7, 29, "4bd76522937b1834"),
    ("hard", 20310517, 35, "cb90104fe11b81ac"),
    ("expert", 3, 46, "0321a2ebd526de62"),
    ("expert", 2**53 - 1, 42, "9055510e72193da7"),
]


def appraised(level):
    win = solve(level, 0)
    return appraise(level, 0, win and len(win))


@pytest.mark.parametrize(("grade", "seed", "par", "digest"), DEALT)
def test_a_seed_always_deals_the_same_sound_puzzle(grade, seed, par, digest):
    game = new_puzzle(grade, seed)
    level = game.rules.level
    assert (game.rules.par, level.digest) == (par, digest)
    assert level.lit
    assert not game.rules.fog
    assert len(maze.solve(game)) == par
    assert appraised(level) == (grade, [])
    for crate in level.find(CRATE):
        fixed = solve(level.altered({crate: WALL}), 0)
        assert fixed is None or len(fixed) > par


def test_every_recipe_is_short_enough_to_be_drawn_large_in_24_rows():
    for brief in BRIEFS.values():
        for recipe in brief.recipes:
            vault = 2 if recipe.plates or "k" in recipe.pieces else 1
            assert recipe.rows + vault <= 8


def test_an_unknown_grade_is_refused_with_the_choices():
    with pytest.raises(InputError, match="easy, medium, hard, expert"):
        maze.new_puzzle("fiendish")


def test_the_grades_follow_the_campaign():
    names = ("the-snag", "the-hook", "the-anvil", "double-act")
    grades = [measure(bundled_level(name)).grade for name in names]
    assert grades == ["easy", "medium", "hard", "expert"]


def test_length_alone_does_not_make_a_puzzle_hard():
    assert appraised(drawn("P" + "." * 500 + "$", lit=True)) == ("easy", [])
    assert Difficulty(retreats=0, arrangements=50_000).grade == "medium"


@pytest.mark.parametrize(
    ("picture", "options"),
    [("P.$.O.H", {}), ("P.$.O.H", {"known": True}), ("P.$.O.~", {"lit": True})],
)
def test_there_is_no_grade_where_fog_or_chance_plays_a_part(picture, options):
    assert appraised(drawn(picture, **options)).grade is None


def test_idle_pieces_are_those_that_par_does_not_depend_on(monkeypatch):
    level = drawn("P.k.D$ OOOOOO k.B..H", lit=True)
    assert [level.place(cell) for cell in appraised(level).idle] == [(2, 0), (2, 2), (2, 5)]
    monkeypatch.setattr(check, "IDLE_EFFORT", 200)
    assert appraised(level).idle is None
