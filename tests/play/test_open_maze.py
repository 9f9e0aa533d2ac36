import pytest

from tests.maze.helpers import run_on
from tests.support import AMBUSH, maze, opened
from tui_games.core.game import Game
from tui_games.core.moves import Move
from tui_games.maze.setup import random_rules
from tui_games.maze.solver import solve
from tui_games.play.outcomes import Refused


@pytest.mark.parametrize(
    ("picture", "reason"),
    [
        ("PB.O$ .....", "The crate will not go that way."),
        ("PB..< $OOOO", "A snake is behind the crate."),
        ("P.D$ kOOO", "The door is locked. Find a key."),
    ],
)
def test_a_refused_step_says_what_is_in_the_way(picture, reason):
    assert opened(run_on(picture, "R", lit=True)).move(Move.RIGHT) == Refused(reason)


def test_a_new_run_draws_a_seed_that_can_be_won():
    rules = opened(maze(AMBUSH)).new_game().game.rules
    assert rules.par == len(solve(rules.level, rules.seed))


def test_a_generated_map_that_has_been_seen_is_not_dealt_again():
    owner = opened(seen := Game.begin(random_rules(9, 13, 4)))
    owner.toggle_fog()
    rules = owner.new_game().game.rules
    assert rules.leaderboard == seen.rules.leaderboard
    assert rules.level.grid != seen.rules.level.grid
