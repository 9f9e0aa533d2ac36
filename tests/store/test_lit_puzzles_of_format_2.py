"""A store written by format 2, with runs on puzzles that were then in fog."""

import shutil
from pathlib import Path

import pytest

from tests.support import opened
from tui_games import maze
from tui_games.maze.campaign import CAMPAIGN, bundled_level
from tui_games.maze.level import Level
from tui_games.maze.rules import leaderboard_for
from tui_games.play.mazes import bundled_level_run
from tui_games.store.store import Store
from tui_games.store.upgrade import LIT_KEYS


@pytest.fixture
def store(data_dir):
    shutil.copytree(Path(__file__).with_name("formats") / "2/puzzles", data_dir, dirs_exist_ok=True)
    return Store()


def results(store, name):
    key = leaderboard_for(bundled_level(name), fog=True).key
    return [entry.record.result[:2] for entry in store.scores["maze"].table(key)]


def test_each_former_table_is_that_of_the_same_map_in_fog():
    relit = [level for level in map(bundled_level, CAMPAIGN) if level.digest in LIT_KEYS.values()]
    assert len(relit) == 20
    for level in relit:
        assert LIT_KEYS[Level(level.grid, known=True).digest] == level.digest


@pytest.mark.parametrize("lost", ["nothing", "games", "records"])
def test_stars_earned_with_and_without_fog_carry_over(store, data_dir, lost):
    shutil.rmtree(data_dir / lost, ignore_errors=True)
    assert results(store, "sentry") == [(15, 3), (29, 1)]
    assert results(store, "the-snag") == [(18, 3)]
    store.scores["maze"].repair(store.games["maze"].summaries())
    tables = store.scores["maze"].tables()
    assert [table[0].record.leaderboard.title for table in tables] == ["Sentry", "The snag"]
    store.writer.flush()
    assert results(Store(), "sentry") == [(15, 3), (29, 1)]


def test_old_records_replay_and_share_a_table_with_new_ones(store):
    game = bundled_level_run(store, "sentry")
    for move in maze.solve(game):
        game = game.play(move)
    store.save(game)
    store.writer.flush()
    scores = Store().scores["maze"]
    entries = scores.table(game.rules.leaderboard.key)
    assert [len(scores.game_at(entry).moves) for entry in entries] == [15, 15, 29]


def test_an_unfinished_run_goes_on_in_the_light(store):
    game = store.resume("maze")
    assert (game.moves, game.rules.level.lit, game.rules.fog) == ("LDD", True, False)
    assert opened(game).next_name == "Next level"
