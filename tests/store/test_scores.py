"""Records say what happened, whatever is done to their games afterwards."""

import json
import shutil
from functools import reduce

import pytest

from tests.store.test_damage import FIXTURES
from tests.support import HALL, daily, maze, played, saved, twenty48
from tui_games import maze as mazes
from tui_games.core.game import Game
from tui_games.core.moves import Move
from tui_games.maze.setup import random_rules
from tui_games.play.help import after_step
from tui_games.store.store import Store


def won(rules, waits=0):
    game = played(Game.begin(rules), "." * waits)
    return played(game, mazes.solve(game))


def entries(cli_json, kind):
    return [entry for table in cli_json("scores")[kind] for entry in table["entries"]]


@pytest.mark.parametrize("kind", ["2048", "maze"])
def test_a_record_keeps_its_moves_until_its_game_is_deleted(kind, cli_json, store):
    best = twenty48("LDRD" * 9) if kind == "2048" else won(maze(HALL).rules)
    saved(played(best.undo(10), "U."))
    [entry] = entries(cli_json, kind)
    assert (entry["line"], entry["unaided"]) == (best.moves, True)
    store.delete(kind, best.meta.id)
    assert entries(cli_json, kind) == [entry | {"line": None}]


def test_a_run_that_follows_a_win_is_one_without_fog(cli_json):
    first = maze("P..$", "..RRR")
    saved(reduce(after_step, [Move.RIGHT] * 3, first.undo(5)))
    tables = {table["table"]: table["entries"][0]["value"] for table in cli_json("scores")["maze"]}
    assert tables == {"Test": 5, "Test (no fog)": 3}


def test_the_maze_ranks_moves_against_par(cli_json):
    rules = maze("P..$").rules
    saved(won(rules._replace(par=2)), won(rules._replace(par=4), waits=2))
    assert [(each["value"], each["par"]) for each in entries(cli_json, "maze")] == [(5, 4), (3, 2)]


def test_generated_mazes_share_a_table_for_each_size(cli_json):
    saved(*(won(random_rules(9, columns, seed)) for columns, seed in ((9, 1), (9, 2), (11, 1))))
    tables = cli_json("scores")["maze"]
    assert {each["table"]: len(each["entries"]) for each in tables} == {
        "Random 9×9": 2,
        "Random 9×11": 1,
    }


def test_one_game_in_two_windows_is_listed_once(cli_json):
    saved(twenty48("LDRD" * 5))
    windows = [Store(), Store()]
    opened = [window.resume("2048") for window in windows]
    for window, game, moves in zip(windows, opened, ("UL", "RU"), strict=True):
        window.save(played(game, moves))
        window.writer.flush()
    assert len(Store().games["2048"].summaries()) == 2
    assert len(entries(cli_json, "2048")) == 1


def test_a_daily_is_resumed_by_the_command_and_after_a_change_of_time_zone(cli_json, set_day):
    saved(played(daily(Store(), "2048"), "LD").hinted())
    assert cli_json("show", "2048", "--daily")["moves"] == "LD"
    set_day(16)
    saved(played(daily(Store(), "2048"), "R"))
    set_day(17)
    resumed = daily(Store(), "2048")
    assert (resumed.moves, resumed.meta.hints) == ("LD", 1)


@pytest.fixture
def old_store(data_dir):
    shutil.copytree(FIXTURES / "1" / "store", data_dir)
    return data_dir


def edit(path, change):
    document = json.loads(path.read_bytes())
    change(document)
    path.write_text(json.dumps(document))


def test_records_of_format_1_gain_their_par_seed_and_moves(old_store, cli_json):
    for _ in ("as it is upgraded", "once it has been"):
        found = [(each["par"], each["seed"], each["line"]) for each in entries(cli_json, "maze")]
        assert found == [(16, 3, "RRDDRRUURRRRDDDD"), (22, 4, "DD......RRRRUURRRRDDDD")]
    assert [each.record.date for each in Store().scores["2048"].table("daily")] == ["2026-12-31"]


def test_an_old_record_whose_par_or_moves_are_gone_stays_listed(old_store, cli_json):
    (old_store / "games/maze/20270101-000615-d63c570c.json").unlink()
    edit(
        old_store / "games/2048/20270101-000615-4482f073.json",
        lambda game: game.update(moves="LD", cursor=2),
    )
    saved(*(won(maze(HALL, seed=seed).rules) for seed in range(12)))
    table = cli_json("scores")["maze"][0]["entries"]
    assert (len(table), table[-1]["value"], table[-1]["par"], table[-1]["line"]) == (
        11,
        16,
        None,
        None,
    )
    assert [entries(cli_json, "2048")[1][key] for key in ("value", "line")] == [1700, None]


def test_old_generated_mazes_are_gathered_into_one_table(old_store, cli_json):
    def rename(document):
        document["entries"][0]["table"]["title"] = "Random 5×9"
        document["entries"][0]["game"] += "-deleted"

    for path in old_store.glob("scores/maze/*"):
        edit(path, rename)
    tables = {each["table"]: len(each["entries"]) for each in cli_json("scores")["maze"]}
    assert tables["Random 5×9"] == 2


def test_an_old_daily_is_resumed_as_it_was_dealt(old_store, monkeypatch):
    monkeypatch.setattr("tui_games.core.clock.today", lambda: "2026-12-31")
    assert daily(Store(), "2048").history.cursor == 45


def test_an_old_run_that_had_ended_has_seen_the_map(old_store):
    path = old_store / "games/maze/20270101-000615-d63c570c.json"
    assert not Store().games["maze"].load(path.stem).rules.fog_lifted
    edit(path, lambda game: game.update(cursor=3, over=False, result=None))
    assert Store().games["maze"].load(path.stem).rules.fog_lifted


@pytest.mark.parametrize(
    "again",
    [
        lambda game: game.undo().redo(),
        lambda game: reduce(after_step, [Move.RIGHT] * 3, game.undo(3)),
        lambda game: game.undo().with_rules(game.rules.with_fog(False)).redo(),
    ],
)
def test_a_win_that_is_undone_and_made_again_is_listed_once(again, cli_json):
    saved(again(maze("P..$", "RRR")))
    assert [(each["value"], each["unaided"]) for each in entries(cli_json, "maze")] == [(3, True)]


def test_an_undone_win_keeps_its_name_until_the_run_takes_another_way():
    saved(maze("P..$", "RRR").undo(2))
    retraced = after_step(Store().resume("maze"), Move.RIGHT)
    assert retraced.rules.leaderboard.title == retraced.redo().rules.leaderboard.title == "Test"
    assert after_step(retraced, Move.WAIT).rules.leaderboard.title == "Test (no fog)"


@pytest.mark.parametrize("by_hand", [False, True])
@pytest.mark.parametrize(
    "lose",
    [
        lambda folder: (folder / "2048/4x4.json").write_text("{"),
        lambda folder: (folder / "2048/4x4.json").unlink(),
        shutil.rmtree,
    ],
)
def test_a_deleted_games_record_survives_the_rebuilding_of_its_table(
    lose, by_hand, store, data_dir, cli, cli_json
):
    saved(best := twenty48("LDRD" * 9), twenty48("LDRD"))
    if by_hand:
        (data_dir / f"games/2048/{best.meta.id}.json").unlink()
        cli("scores")
    else:
        store.delete("2048", best.meta.id)
    lose(data_dir / "records")
    cli("scores")
    assert [each["line"] for each in entries(cli_json, "2048")] == [None, "LDRD"]
    assert Store().scores["2048"].best("4x4").result.value == best.state.score


@pytest.mark.parametrize("kind", ["2048", "maze"])
@pytest.mark.parametrize("line", ["U" * 200, "LDZ", "D", ""])
def test_a_record_stands_without_moves_that_do_not_lead_to_it(kind, line, cli_json, data_dir):
    best = twenty48("LDRD" * 9) if kind == "2048" else won(maze(HALL).rules)
    saved(best)
    [entry] = entries(cli_json, kind)
    [path] = (data_dir / "games" / kind).glob("*.json")
    document = json.loads(path.read_text())
    document["records"][0] |= {"on_line": False, "line": line}
    path.write_text(json.dumps(document))
    assert entries(cli_json, kind) == [entry | {"line": None}]
    assert Store().games[kind].load(path.stem).moves == best.moves
