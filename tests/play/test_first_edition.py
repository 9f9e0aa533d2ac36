"""Descents that release 0.4.0 stored and shared. The files in `first_edition/` are its own.

Its store has a finished daily descent from 16 May 2031, and one of five moves from the 17th, which
is today. It also has a finished descent on seed 8, and one on seed 7 that has reached floor 10.
"""

import json
import shutil
from pathlib import Path

import pytest

from tests.support import cleared, daily, played, saved
from tui_games import InputError, dumps, loads, maze
from tui_games.maze.editions import FIRST, LATEST
from tui_games.play.one_attempt import Daily, descent, standings
from tui_games.store.store import Store

FILES = Path(__file__).parent / "first_edition"
SHARED = (FILES / "shared.json").read_text()
LAST_FORMAT_OF_0_4_0 = 3


@pytest.fixture(autouse=True)
def upgraded(data_dir):
    shutil.copytree(FILES / "store", data_dir)


def floors_in_table(edition):
    table = Store().scores["maze"].table(edition.leaderboard.key)
    return {entry.record.seed: entry.record.result.value for entry in reversed(table)}


def test_a_stored_descent_goes_on_under_its_own_rules_and_in_its_own_table():
    game = descent(Store())
    assert (game.rules.edition, game.state.oil) == (FIRST, json.loads(SHARED)["oil"])
    saved(cleared(game))
    assert descent(Store(), 7).state.number == 11
    assert floors_in_table(FIRST) == {7: 10, 8: 1, 20310516: 1}
    assert floors_in_table(LATEST) == {}


def test_a_seed_that_was_finished_counts_once_more_with_its_new_floors():
    game = descent(Store(), 8)
    assert (game.rules.edition, game.meta.unranked) == (LATEST, "")
    saved(played(cleared(cleared(game)), "." * 100))
    assert (floors_in_table(FIRST)[8], floors_in_table(LATEST)[8]) == (1, 2)
    assert descent(Store(), 8).meta.unranked == "practice"


def test_the_descent_to_continue_is_the_last_one_played_of_either_edition():
    saved(descent(Store(), 9).play("."))
    assert descent(Store()).rules.seed == 9
    saved(descent(Store(), 7).play("."))
    assert descent(Store()).rules.seed == 7


def test_a_daily_descent_begun_before_the_upgrade_is_that_days_one_attempt(set_day):
    assert standings(Store())[Daily.DESCENT].game.moves == 5
    game = daily(Store(), "descent")
    assert (game.rules.edition, game.state.oil) == (FIRST, 85)
    saved(played(cleared(game), "." * 200))
    today = standings(Store())[Daily.DESCENT]
    assert (today.done, today.streak) == (True, 2)
    assert descent(Store(), 20310517).meta.unranked == "practice"

    set_day(18)
    game = daily(Store(), "descent")
    assert game.rules.edition == LATEST
    saved(cleared(game))
    assert standings(Store())[Daily.DESCENT].streak == 3


def test_a_shared_descent_replays_as_it_did_and_can_be_handed_back():
    game = loads(SHARED)
    assert (game.rules.edition, game.state.number) == (FIRST, 10)
    assert json.loads(dumps(game)) == json.loads(SHARED) | {"edition": 1}


def test_only_a_new_descent_is_shared_in_a_format_that_older_releases_refuse():
    new_descent = json.loads(dumps(maze.new_descent(7)))
    assert new_descent["format"] > LAST_FORMAT_OF_0_4_0
    assert json.loads(dumps(maze.new_game()))["format"] == LAST_FORMAT_OF_0_4_0
    with pytest.raises(InputError, match="no edition 9"):
        loads(json.dumps(new_descent | {"edition": 9}))
