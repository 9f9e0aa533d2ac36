import errno
import json
import os
from dataclasses import replace
from datetime import date
from pathlib import Path
from threading import Event

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.core.test_history import games
from tests.support import HALL, maze, played, saved, twenty48
from tui_games.cli.common import open_store
from tui_games.core import clock
from tui_games.registry import KINDS
from tui_games.store.scores import leaders, streak


def essence(game):
    history = game.history
    return (
        *(game.rules.setup(), history.line, history.cursor),
        *(game.at(10**6).history.states(), game.undos, game.hints, game.ranked, game.has_won),
        *(game.daily, game.records),
    )


def lines(kind="2048"):
    shelf = open_store().games[kind]
    return sorted(shelf.load(summary.name).history.line for summary in shelf.summaries())


def best(key="4x4"):
    return open_store().scores["2048"].best(key).result.value


@given(games, st.integers(0, 5), st.booleans())
def test_save_then_load_is_the_identity(game, undos, ranked):
    game = replace(game.undo(undos) or game, ranked=ranked).hinted()
    saved(game)
    assert essence(open_store().resume(game.kind)) == essence(game)


def test_a_new_game_keeps_the_earlier_one():
    saved(twenty48("LD"), twenty48("RU", seed=2))
    assert lines() == ["LD", "RU"]
    assert open_store().resume("2048").history.line == "RU"


def test_two_windows_on_one_game_both_keep_their_line():
    saved(twenty48("LD"))
    windows = [open_store(), open_store()]
    opened = [window.resume("2048") for window in windows]
    for length in (1, 2, 3):
        for window, game, moves in zip(windows, opened, ("RUL", "URD"), strict=True):
            window.save(played(game, moves[:length]))
            window.writer.flush()
    assert lines() == ["LDRUL", "LDURD"]
    assert [window.resume("2048").history.line for window in windows] == ["LDRUL", "LDURD"]


def test_a_window_that_only_looks_leaves_no_copy(store):
    saved(twenty48("LD"))
    looked_at = store.resume("2048")
    saved_again = open_store()
    saved_again.save(played(saved_again.resume("2048"), "R"))
    saved_again.writer.flush()
    store.save(looked_at)
    store.writer.flush()
    assert lines() == ["LDR"]


def test_a_second_window_never_lowers_a_record(store):
    assert store.scores["2048"].best("4x4") is None
    high = twenty48("LDRD" * 20)
    saved(high)
    store.save(twenty48("LDRD" * 2))
    store.writer.flush()
    assert best() == high.state.score


def test_two_windows_keep_each_others_settings(store):
    other = open_store()
    assert store.settings == other.settings == {}
    for window, key in ((store, "theme"), (other, "motion")):
        window.change_setting(key, "x")
        window.writer.flush()
    assert open_store().settings == {"theme": "x", "motion": "x"}


def test_high_scores_are_per_size_and_unranked_games_set_none():
    small, large = twenty48("LDRD" * 5, size=3), twenty48("LDRD" * 9, size=5)
    saved(small, large, played(twenty48().unranked(), "LDRD" * 9))
    assert (best("3x3"), best("5x5")) == (small.state.score, large.state.score)
    assert open_store().scores["2048"].best("4x4") is None


def test_the_maze_ranks_the_fewest_moves():
    slow, quick = maze("P..$", "..RRR"), maze("P..$", "RRR")
    saved(slow, quick, maze("P..$", "R"))
    table = open_store().scores["maze"].table(quick.rules.table.key)
    assert [entry.record.result.value for entry in table] == [3, 5]


def test_a_table_keeps_a_top_ten_without_help_too():
    helped = [played(twenty48(seed=seed).hinted(), "LDRD" * 20) for seed in range(12)]
    saved(*helped, twenty48("LDRD" * 2))
    table = open_store().scores["2048"].table("4x4")
    assert [entry.record.unaided for entry in table] == [False] * 10 + [True]


def test_an_undo_does_not_erase_what_was_scored_without_help():
    unaided = twenty48("LDRD" * 5)
    helped = played(unaided.undo(), "LDRD" * 5)
    saved(unaided, helped)
    table = open_store().scores["2048"].table("4x4")
    assert [entry.record for entry in table] == [helped.record, unaided.record]
    assert [entry.record for entry in leaders(table)] == [helped.record]


def test_a_win_without_fog_does_not_erase_the_same_games_win_with_it():
    won = maze("P..$", "RRR")
    lifted = replace(won.undo(), rules=won.rules.with_fog(False)).redo()
    saved(lifted)
    scores = open_store().scores["maze"]
    assert [scores.best(game.rules.table.key).undos for game in (won, lifted)] == [0, 1]


def test_playing_an_old_daily_does_not_displace_todays():
    today, old = (played(KINDS["2048"].daily(day), "LD") for day in (clock.today(), "2031-01-01"))
    saved(today, old)
    assert open_store().resume_daily("2048", clock.today()).state == today.state


@pytest.mark.parametrize("name", ["game copy", "game (1)", "gämé.v2"])
def test_a_save_that_was_copied_or_renamed_plays_on(name, data_dir, store):
    saved(twenty48("LDRD"))
    (path,) = data_dir.glob("games/2048/*.json")
    path.rename(path.with_stem(name))
    store.save(played(store.resume("2048"), "LDRD"))
    store.writer.flush()
    assert open_store().latest("2048").name == name
    assert not (data_dir / "damaged").exists()


def test_a_game_deleted_while_it_waits_to_be_saved_stays_deleted(store, monkeypatch):
    game = twenty48("LDRD")
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", lambda descriptor: os.close(-1))
        store.save(game)
        store.delete("2048", game.id)
        store.writer.flush()
    store.writer.flush()
    assert (lines(), store.writer.trouble) == ([], "")


def test_deleting_a_game_leaves_its_high_score(store):
    older, newer = twenty48("LD"), twenty48("LDRD" * 5)
    saved(older, newer)
    store.delete("2048", newer.id)
    assert store.resume("2048").history.line == "LD"
    store.writer.flush()
    assert (lines(), best()) == (["LD"], newer.state.score)


def test_a_saved_maze_holds_its_level(data_dir):
    saved(maze(HALL, "RR"))
    (path,) = data_dir.glob("games/maze/*.json")
    assert json.loads(path.read_text())["setup"]["rows"][0] == "300100000"


def test_opening_and_saving_read_no_other_game(monkeypatch):
    saved(*(twenty48("LDRD", seed) for seed in range(5)))
    read, read_bytes = set(), Path.read_bytes
    monkeypatch.setattr(Path, "read_bytes", lambda path: read.add(path) or read_bytes(path))
    store = open_store()
    store.save(played(store.resume("2048"), "LURD"))
    store.writer.flush()
    assert len([path for path in read if "games" in path.parts[-3:]]) == 1


def test_with_a_full_disk_play_goes_on_and_saving_resumes(store, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    saved(twenty48("LD"))
    game = played(store.resume("2048"), "RDLDRD")
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        store.save(game)
        store.writer.flush()
        assert store.writer.trouble == "No space left on device"
        assert store.resume("2048") is game
        assert store.scores["2048"].best("4x4") == game.record
        assert lines() == ["LD"]
    store.writer.flush()
    assert (store.writer.trouble, lines()) == ("", [game.history.line])


def test_a_stalled_disk_does_not_hold_up_a_save(store, monkeypatch):
    stalled, freed = Event(), Event()
    monkeypatch.setattr(os, "fsync", lambda descriptor: (stalled.set(), freed.wait(30)))
    game = twenty48("L")
    store.save(game)
    assert stalled.wait(30)
    later = played(game, "DRUL")
    store.save(later)
    resumed = store.resume("2048")
    freed.set()
    store.writer.flush()
    assert resumed is later
    assert lines() == [later.history.line]


@pytest.mark.parametrize(
    ("days", "expected"), [([], 0), ([17], 1), ([15, 16], 2), ([13, 15, 16, 17], 3), ([15], 0)]
)
def test_streak(days, expected):
    assert streak([f"2031-05-{day}" for day in days], date(2031, 5, 17)) == expected
