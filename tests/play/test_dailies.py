"""The daily games, with a moved clock."""

import shutil

import pytest

from tests.support import cleared, command, daily, game_from, maze, opened, played, saved
from tui_games.core.game import Game
from tui_games.maze import solve
from tui_games.maze.setup import random_rules
from tui_games.play.one_attempt import Daily, descent, standings
from tui_games.play.outcomes import Refused
from tui_games.play.records import delete_game
from tui_games.store.scores import Scores
from tui_games.store.store import Store


def standing(name):
    found = standings(Store())[Daily(name)]
    return found.done, found.streak


def test_the_daily_maze_is_the_descent_on_the_dates_seed():
    game = game_from(["maze", "--daily"], Store())
    assert (game.rules.seed, game.state.oil, game.meta.daily) == (20310517, 80, "2031-05-17")
    saved(game.play("."))
    assert descent(Store(), 20310517).meta == daily(Store(), "descent").meta
    assert (descent(Store()).meta.daily, command(game)) == (None, "tui-games maze --daily")


def test_a_day_counts_once_a_floor_is_cleared_and_its_run_is_not_dealt_again():
    store = Store()
    for step, expected in [
        (lambda game: game.play("."), (False, 0)),
        (cleared, (False, 1)),
        (lambda game: played(game, "." * 200), (True, 1)),
    ]:
        store.save(step(daily(store, "descent")))
        store.writer.flush()
        assert standing("descent") == expected
    assert daily(Store(), "descent").over
    assert descent(Store(), 20310517).meta.unranked == "practice"


def test_a_stored_daily_maze_opens_and_its_day_counts(set_day):
    old = Game.begin(random_rules(9, 9, 1)).with_meta(id="daily-2031-05-17", daily="2031-05-17")
    saved(played(old, solve(old)))
    assert (opened(Store().resume("maze")).title, standing("descent")) == (
        "Daily 2031-05-17",
        (False, 1),
    )
    assert daily(Store(), "descent").meta.unranked == ""
    set_day(18)
    saved(cleared(daily(Store(), "descent")))
    assert standing("descent") == (False, 2)


@pytest.mark.parametrize(("finished_on", "days"), [(16, 1), (17, 1), (18, 1), (19, 0)])
def test_a_daily_counts_for_its_own_date_until_the_next_day_ends(
    finished_on, days, set_day, data_dir
):
    game = daily(Store(), "descent").play(".")
    set_day(finished_on)
    saved(cleared(game))
    set_day(18)
    assert standing("descent") == (False, days)
    shutil.rmtree(data_dir / "records")
    assert standing("descent") == (False, days)


def test_a_daily_cannot_be_dealt_afresh_by_deleting_it(store, set_day):
    saved(game := played(daily(store, "2048"), "LD"))
    assert isinstance(delete_game(store, "2048", game.meta.id), Refused)
    set_day(19)
    delete_game(store, "2048", game.meta.id).go_ahead()
    assert store.resume("2048") is None


def test_yesterdays_daily_cannot_be_deleted_as_it_is_still_today_somewhere(store, set_day):
    game = played(daily(store, "2048"), "LD")
    saved(game)
    set_day(18)
    assert isinstance(delete_game(store, "2048", game.meta.id), Refused)


@pytest.mark.parametrize(("play", "expected"), [(cleared, "practice"), (Game.hinted, "")])
def test_a_damaged_daily_starts_again_and_is_practice_if_it_had_a_result(data_dir, play, expected):
    saved(play(daily(Store(), "descent")))
    next(data_dir.glob("games/maze/*.json")).write_text("{")
    for _ in range(2):
        meta = daily(Store(), "descent").meta
        assert (meta.unranked, meta.helped) == (expected, False)


def test_a_descent_on_tomorrows_seed_is_tomorrows_daily(set_day):
    game = descent(Store(), 20310518)
    assert game.meta.daily == "2031-05-18"
    saved(cleared(game))
    assert standing("descent") == (False, 0)
    set_day(18)
    assert standing("descent") == (False, 1)
    assert daily(Store(), "descent").state.number == 2


def test_a_descent_begun_long_before_its_date_counts_once_it_is_played_that_day(set_day):
    saved(descent(Store(), 20310525).play("."))
    set_day(25)
    store = Store()
    store.save(cleared(daily(store, "descent")))
    store.writer.flush()
    assert standing("descent") == (False, 1)


def saved_without_its_tables(game, monkeypatch):
    """Leave the store as a kill does, if it comes between a game's file and its tables."""
    with monkeypatch.context() as patch:
        patch.setattr(Scores, "merge", lambda scores, parts: None)
        saved(game)


def test_today_agrees_with_a_game_whose_tables_were_never_written(set_day, monkeypatch):
    saved(played(daily(Store(), "2048"), "LDRD"))
    for day in (18, 19):
        set_day(day)
        saved_without_its_tables(played(daily(Store(), "2048"), "LDRD" * 3), monkeypatch)
    set_day(20)
    game = played(daily(Store(), "2048"), "LDRD" * 3)
    saved(game)
    game = played(game, "LDRD" * 3)
    store = Store()
    store.resume("2048")
    with monkeypatch.context() as patch:
        patch.setattr(Scores, "merge", lambda scores, parts: None)
        store.save(game)
        store.writer.flush()
    today = standings(Store())[Daily.TWENTY48]
    assert today.record.result.value == game.state.score
    assert today.streak == 4


def test_opening_a_finished_game_enters_a_result_that_its_table_lacks(store, monkeypatch):
    saved(maze("P.$", "R"))
    won = maze("P..$", "RRR")
    saved_without_its_tables(won, monkeypatch)
    opened(store.resume("maze"), store)
    store.writer.flush()
    assert Store().scores["maze"].best(won.rules.leaderboard.key).result.value == 3
