from itertools import islice

import pytest

from tui_games.core.history import History
from tui_games.maze.formats.text import format_level, parse_level
from tui_games.maze.generate.mazes import generate
from tui_games.maze.hints.explorer import explore
from tui_games.maze.level import DOOR, HUNTER, KEY, PATROLLERS, WALL
from tui_games.maze.routes import rings
from tui_games.maze.rules import MazeRules
from tui_games.maze.snakes import CLOSED_TO_SNAKES

SIZES = [(7, 7), (7, 8), (8, 8), (7, 60), (45, 7), (10, 16), (12, 14), (19, 25), (20, 30)]


@pytest.fixture(scope="module", params=SIZES, ids=str)
def made(request):
    return {seed: generate(*request.param, seed, mixed=True) for seed in range(2)}


def test_it_uses_every_new_piece_and_survives_its_file(made) -> None:
    for level, _ in made.values():
        assert {HUNTER, KEY, DOOR} <= set(level.cells)
        assert set(PATROLLERS) & set(level.cells)
        assert parse_level(format_level(level)).level.grid == level.grid


def test_its_solution_wins_and_needs_the_key(made) -> None:
    for seed, (level, solution) in made.items():
        assert History.replay(MazeRules(level, seed), solution).state.won
        assert all(level.treasure not in ring for ring in rings(level, level.start, key=False))


def test_all_floor_is_connected(made) -> None:
    for level, _ in made.values():
        floor = len(level.cells) - level.cells.count(WALL)
        assert sum(map(len, rings(level, level.start))) == floor


def test_no_hunter_can_leave_its_den(made) -> None:
    for level, _ in made.values():
        for hunter in level.find(HUNTER):
            den = [hunter]
            for cell in den:
                around = {cell + side for side in level.sides} - set(den)
                den += [to for to in around if level.cells[to] not in CLOSED_TO_SNAKES]
            assert len(den) <= 35
            assert level.start not in den


def test_a_seed_gives_the_same_level_everywhere() -> None:
    level, solution = generate(19, 25, seed=2031, mixed=True)
    assert (level.digest, len(solution)) == ("3da69a342e2151e9", 37)


@pytest.mark.parametrize("snakes", [0, 1, 9])
def test_it_has_as_many_snakes_as_are_asked_for(snakes) -> None:
    assert len(generate(19, 25, 0, snakes, mixed=True).level.snakes) == snakes


def test_a_snake_is_in_view_on_a_third_of_the_explorers_first_turns() -> None:
    games = [MazeRules(generate(19, 25, seed, mixed=True).level, seed) for seed in range(3)]
    turns = [state for rules in games for state in islice(explore(rules), 40)]
    in_view = sum(any(map(state.shows, range(len(state.snakes)))) for state in turns)
    assert 3 * in_view >= len(turns)
