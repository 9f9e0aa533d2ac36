import re

import pytest

from tui_games.assets import LEVELS
from tui_games.core.history import History
from tui_games.maze.level import LANTERN, WALL
from tui_games.maze.levels.campaign import CAMPAIGN, bundled_level, path_of
from tui_games.maze.levels.text import format_level
from tui_games.maze.rules import MazeRules
from tui_games.maze.solver import solve

each_level = pytest.mark.parametrize("name", CAMPAIGN)


def test_the_table_lists_every_level_file() -> None:
    assert sorted(path.stem for path in LEVELS.glob("*.txt")) == sorted(CAMPAIGN)
    assert len(CAMPAIGN) >= 20


def test_no_map_or_idea_is_used_twice() -> None:
    assert len({bundled_level(name).digest for name in CAMPAIGN}) == len(CAMPAIGN)
    assert len(set(CAMPAIGN.values())) == len(CAMPAIGN)


def test_the_first_levels_teach_fog_lantern_and_snake_one_at_a_time() -> None:
    lessons = [bundled_level(name) for name in list(CAMPAIGN)[:3]]
    contents = [(level.cells.count(LANTERN), len(level.snakes)) for level in lessons]
    assert contents == [(0, 0), (1, 0), (0, 1)]
    assert lessons[0].title == "First steps"


@each_level
def test_a_level_can_be_won(name: str) -> None:
    level = bundled_level(name)
    for seed in range(5):
        solution = solve(level, seed)
        assert solution
        assert History.replay(MazeRules(level, seed), solution).state.won


@each_level
def test_a_level_is_in_the_plain_format(name: str) -> None:
    assert path_of(name).read_text(encoding="utf-8") == format_level(bundled_level(name))


@each_level
def test_a_level_has_no_sealed_floor_and_starts_calmly(name: str) -> None:
    level = bundled_level(name)
    reachable = sum(map(len, level.rings(level.start)))
    assert reachable == len(level.cells) - level.cells.count(WALL)
    rules = MazeRules(level, seed=0)
    assert rules.snakes_in_view(rules.start()) == []


@each_level
def test_a_name_and_an_idea_fit_the_picker(name: str) -> None:
    assert re.fullmatch("[a-z-]{1,18}", name)
    assert len(CAMPAIGN[name]) <= 60
