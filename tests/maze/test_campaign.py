import hashlib
import math
import re

import pytest

from tui_games.assets import LEVELS
from tui_games.core.history import History
from tui_games.maze.campaign import (
    CAMPAIGN,
    CHAPTERS,
    FIRST_LEVEL,
    LAST_LEVEL,
    bundled_level,
)
from tui_games.maze.check import check_level
from tui_games.maze.formats.draft import Draft
from tui_games.maze.formats.text import format_level
from tui_games.maze.hints.explorer import explore
from tui_games.maze.level import (
    CRATE,
    DOOR,
    FLOOR,
    HUNTER,
    LANTERN,
    PATROLLERS,
    WALL,
    WANDERER,
    Level,
)
from tui_games.maze.routes import rings, shortest_route
from tui_games.maze.rules import MazeRules
from tui_games.maze.setup import level_rules
from tui_games.maze.solver import solve

each_level = pytest.mark.parametrize("name", CAMPAIGN)
CLASSIC = [name for name in CAMPAIGN if Draft.of(bundled_level(name)).classic]
NEWER = [name for name in CAMPAIGN if name not in CLASSIC]
LUCKLESS = [name for name in NEWER if not bundled_level(name).has_wanderers]
PUZZLES = [name for name in NEWER if bundled_level(name).is_puzzle]


def test_the_chapters_list_every_level_file_once() -> None:
    names = [name for chapter in CHAPTERS for name in chapter.levels]
    assert names == list(CAMPAIGN)
    assert sorted(path.stem for path in LEVELS.glob("*.txt")) == sorted(names)
    assert (FIRST_LEVEL, len(CLASSIC)) == ("first-steps", 24)
    assert len(NEWER) >= 18


def test_the_classic_levels_keep_their_digests() -> None:
    digests = " ".join(f"{name} {bundled_level(name).digest}" for name in sorted(CLASSIC))
    assert hashlib.sha256(digests.encode()).hexdigest()[:16] == "37f90c6014384e39"


def test_no_map_or_tip_is_used_twice() -> None:
    assert len({bundled_level(name).digest for name in CAMPAIGN}) == len(CAMPAIGN)
    assert len(set(CAMPAIGN.values())) == len(CAMPAIGN)


def test_the_first_levels_teach_fog_lantern_and_snake_one_at_a_time() -> None:
    lessons = [bundled_level(name) for name in list(CAMPAIGN)[:3]]
    contents = [(level.cells.count(LANTERN), len(level.snakes)) for level in lessons]
    assert contents == [(0, 0), (1, 0), (0, 1)]
    assert lessons[0].title == "First steps"


def test_the_first_chapter_shows_every_kind_of_snake_and_a_crate() -> None:
    pieces = {piece for name in CHAPTERS[0].levels for piece in bundled_level(name).cells}
    assert len(CHAPTERS[0].levels) == 8
    assert pieces >= {LANTERN, WANDERER, HUNTER, CRATE}
    assert pieces & set(PATROLLERS)


def test_each_new_piece_is_met_in_the_first_half_and_without_the_others() -> None:
    kinds = [set(PATROLLERS), {HUNTER}, {DOOR}, {CRATE}]
    first_half = [set(bundled_level(name).cells) for name in list(CAMPAIGN)[: len(CAMPAIGN) // 2]]
    for kind in kinds:
        lesson = next(pieces for pieces in first_half if pieces & kind)
        assert sum(bool(lesson & other) for other in kinds) == 1


def test_twelve_levels_have_no_luck_and_eight_of_them_need_a_plan() -> None:
    levels = [bundled_level(name) for name in LUCKLESS]
    assert len(levels) >= 12
    assert sum(len(solve(level, 0)) >= 1.5 * shortest_route(level) for level in levels) >= 8


def par_with(level: Level, cell: int, piece: int) -> float:
    moves = solve(level.altered({cell: piece}), 0)
    return len(moves) if moves else math.inf


@pytest.mark.parametrize("name", PUZZLES)
def test_a_puzzle_is_lit_and_every_piece_plays_a_part(name: str) -> None:
    level = bundled_level(name)
    par = len(solve(level, 0))
    assert level.lit
    assert MazeRules(level, 0, par).moves_for(3) <= par + 2
    for cell in (*level.snakes, *level.crates):
        assert par_with(level, cell, FLOOR) != par
    for cell in level.crates:
        assert par_with(level, cell, WALL) == math.inf


def test_the_campaign_ends_on_skill_and_its_extra_chapter_is_dark() -> None:
    assert LAST_LEVEL in PUZZLES
    assert CHAPTERS[-1].title.startswith("Extra")
    assert not any(bundled_level(name).known for name in CHAPTERS[-1].levels)


def test_the_first_snake_is_in_the_way() -> None:
    level = bundled_level("first-hiss")
    assert History.replay(MazeRules(level, level.seed), "R" * 14, skip_illegal=True).state.bite


@pytest.mark.parametrize("name", NEWER)
def test_a_newer_level_is_whole_at_80_by_24(name: str) -> None:
    level = bundled_level(name)
    assert level.rows <= 16
    assert level.columns <= 25


@pytest.mark.parametrize("name", sorted({*LUCKLESS} - {*PUZZLES}))
def test_the_explorer_wins_every_dark_level_that_has_no_luck(name: str) -> None:
    assert list(explore(MazeRules(bundled_level(name), 0)))[-1].won


@each_level
def test_a_level_opens_with_its_shortest_way_and_has_no_problems(name: str) -> None:
    level = bundled_level(name)
    for seed in range(2 if level.has_wanderers else 1):
        found = check_level(level, seed)
        assert found.problems == []
        assert History.replay(MazeRules(level, seed), found.solution).state.won
    assert level_rules(level, seed=0).par


@each_level
def test_a_level_is_in_the_plain_format(name: str) -> None:
    assert (LEVELS / f"{name}.txt").read_text(encoding="utf-8") == format_level(bundled_level(name))


@each_level
def test_a_level_has_no_sealed_floor_but_for_cages(name: str) -> None:
    level = bundled_level(name)
    origins = (level.start, *level.snakes) if level.plates else (level.start,)
    reached = {cell for origin in origins for ring in rings(level, origin) for cell in ring}
    assert len(reached) == len(level.cells) - level.cells.count(WALL)


@pytest.mark.parametrize("name", CLASSIC)
def test_a_classic_level_starts_with_no_snake_in_view(name: str) -> None:
    assert not any(MazeRules(bundled_level(name), seed=0).start().sightings)


@each_level
def test_a_name_and_a_tip_fit_the_picker(name: str) -> None:
    assert re.fullmatch("[a-z-]{1,18}", name)
    assert bundled_level(name).tip == CAMPAIGN[name]
    assert len(CAMPAIGN[name]) <= 70
