from datetime import datetime

import pytest

from tests.support import cleared, game_from, mode, played, saved
from tui_games.core import clock
from tui_games.core.errors import InputError
from tui_games.maze.editions import LATEST
from tui_games.maze.generate.hunts import deal_hunt
from tui_games.play.one_attempt import descent
from tui_games.play.sharing import shared_document
from tui_games.store.store import Store


def test_quitting_gives_back_no_oil():
    game = cleared(descent(Store(), 7)).play(".").undo().hinted()
    saved(game)
    for seed in (None, 7):
        resumed = descent(Store(), seed)
        assert (resumed.moves, resumed.state.oil) == (game.moves, game.state.oil)
        assert (resumed.meta.undos, resumed.meta.hints, resumed.meta.unranked) == (1, 1, "")


def test_a_seed_counts_once():
    over = played(cleared(descent(Store(), 7)), "." * 200)
    saved(over)
    assert descent(Store()).rules.seed != 7
    again = cleared(cleared(descent(Store(), 7)))
    saved(again)
    assert again.meta.unranked == "practice"
    [entry, *_] = Store().scores["maze"].table(LATEST.leaderboard.key)
    assert entry.record.result[:2] == (1, 80 - over.state.cleared[0].par)
    assert Store().scores["maze"].game_at(entry).moves == over.moves


def test_deleting_a_run_does_not_let_its_seed_count_again():
    saved(game := cleared(descent(Store(), 7)))
    Store().delete("maze", game.meta.id)
    assert descent(Store(), 7).meta.unranked == "practice"


def test_help_on_a_later_floor_is_not_charged_to_the_result():
    game = cleared(descent(Store(), 7)).play(".").hinted().play(".").undo().play(".")
    assert (game.record.result.value, game.record.unaided) == (1, True)
    assert cleared(game).record.help == (1, 1, 0, False)


def test_the_run_under_way_is_found_after_a_move_west(monkeypatch):
    def at(time):
        monkeypatch.setattr(clock, "now", lambda: datetime.fromisoformat(time))

    at("2031-05-17T18:00+09:00")
    saved(played(descent(Store(), 7), "." * 200))
    at("2031-05-17T08:00-07:00")
    saved(descent(Store(), 8).play("."))
    assert descent(Store()).rules.seed == 8


def test_new_deals_another_descent():
    game = descent(Store(), 2**40).play(".")
    new = mode(game).new(Store(), game)
    assert (new.state.oil, new.rules.seed != 2**40) == (80, True)


def test_show_plays_moves_on_through_the_floors():
    moves = cleared(descent(Store(), 7)).moves + "."
    game = game_from(["show", "maze", "--descent", "--seed", "7", "--moves", moves], Store())
    shown = shared_document(game)
    assert [shown[key] for key in ("floor", "oil", "over", "seed")] == [2, 79, False, 7]
    assert shown["grid"] == [list(row) for row in deal_hunt(7, 2).level.grid]


def test_no_option_lifts_the_fog_of_a_run_under_way():
    saved(descent(Store(), 7).play("."))
    with pytest.raises(InputError, match="under way"):
        game_from(["maze", "--descent", "--no-fog"], Store())


def test_the_moves_that_show_prints_of_a_descent_can_be_given_back(cli, cli_json):
    saved(descent(Store(), 7).play(".").undo().hinted())
    shown = cli_json("show", "maze", "--descent")
    again = cli_json("show", "maze", "--descent", "--seed", "7", "--moves", shown["moves"])
    assert (again, shown["moves"], shown["oil"]) == (shown, ".ZH", 74)
    assert "only a descent" in cli("show", "maze", "--moves", ".Z")[2]


def test_a_high_score_counts_neither_hints_nor_undos_as_moves(cli_json):
    game = cleared(descent(Store(), 7).play(".").undo().hinted())
    saved(game)
    [entry] = cli_json("scores")["maze"][0]["entries"]
    assert entry["moves"] == 1 + game.state.cleared[0].par
