import errno
import json
import os
from datetime import date
from pathlib import Path
from stat import S_ISDIR
from threading import Event, Timer

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.core.test_history import games
from tests.support import HALL, bare, keep_try, maze, opened, played, saved, twenty48
from tui_games.core.errors import InputError
from tui_games.core.game import AUTOPLAY, PRACTICE
from tui_games.core.moves import Move
from tui_games.play.help import after_step
from tui_games.play.one_attempt import streak
from tui_games.store.store import Store
from tui_games.store.tables import listed
from tui_games.store.training import Try


def essence(game):
    rules = game.rules
    rules = rules._replace(level=rules.level.grid) if rules.name == "maze" else rules
    meta = game.meta._replace(file="")
    return rules, game.history.line, game.history.cursor, list(game.at(10**6).positions()), meta


def lines(kind="2048"):
    shelf = Store().games[kind]
    return sorted(shelf.load(summary.name).history.line for summary in shelf.summaries())


def best(key="4x4"):
    return Store().scores["2048"].best(key).result.value


@given(games, st.integers(0, 5), st.booleans())
def test_save_then_load_is_the_identity(game, undos, ranked):
    game = game.undo(undos).with_meta(unranked="" if ranked else AUTOPLAY).hinted()
    saved(game)
    assert essence(Store().resume(game.rules.name)) == essence(game)


def test_a_new_game_keeps_the_earlier_one():
    saved(twenty48("LD"), twenty48("RU", seed=2))
    assert lines() == ["LD", "RU"]
    assert Store().resume("2048").history.line == "RU"


def test_a_second_window_never_lowers_a_record(store):
    assert store.scores["2048"].best("4x4") is None
    high = twenty48("LDRD" * 20)
    saved(high)
    store.save(twenty48("LDRD" * 2))
    store.writer.flush()
    assert best() == high.state.score


def test_two_windows_keep_each_others_settings(store):
    other = Store()
    assert store.settings.all() == other.settings.all() == {}
    for window, key in ((store, "theme"), (other, "motion")):
        window.settings.set(key, "x")
        window.writer.flush()
    assert Store().settings.all() == {"theme": "x", "motion": "x"}


def test_high_scores_are_per_size_and_unranked_games_set_none():
    small, large = twenty48("LDRD" * 5, size=3), twenty48("LDRD" * 9, size=5)
    saved(small, large, played(twenty48().with_meta(unranked=AUTOPLAY), "LDRD" * 9))
    assert (best("3x3"), best("5x5")) == (small.state.score, large.state.score)
    assert Store().scores["2048"].best("4x4") is None


def test_the_maze_ranks_the_fewest_moves():
    slow, quick = maze("P..$", "..RRR"), maze("P..$", "RRR")
    saved(slow, quick, maze("P..$", "R"))
    table = Store().scores["maze"].table(quick.rules.leaderboard.key)
    assert [entry.record.result.value for entry in table] == [3, 5]


def test_a_table_keeps_a_top_ten_without_help_too():
    helped = [played(twenty48(seed=seed).hinted(), "LDRD" * 20) for seed in range(12)]
    saved(*helped, twenty48("LDRD" * 2))
    table = Store().scores["2048"].table("4x4")
    assert [entry.record.unaided for entry in table] == [False] * 10 + [True]


def test_an_undo_does_not_erase_what_was_scored_without_help():
    unaided = twenty48("LDRD" * 5)
    helped = played(unaided.undo(), "LDRD" * 5)
    saved(unaided, helped)
    table = Store().scores["2048"].table("4x4")
    assert [entry.record for entry in table] == [bare(helped.record), bare(unaided.record)]
    assert [entry.record for entry in listed(table)] == [bare(helped.record)]


def test_a_win_without_fog_does_not_erase_the_same_games_win_with_it():
    won = maze("P..$", "RRR")
    lifted = played(after_step(won.undo(), Move.WAIT), "R")
    saved(lifted)
    scores = Store().scores["maze"]
    assert [scores.best(game.rules.leaderboard.key).undos for game in (won, lifted)] == [0, 1]


@pytest.mark.parametrize("name", ["game copy", "game (1)", "gämé.v2"])
def test_a_save_that_was_copied_or_renamed_plays_on(name, data_dir, store):
    saved(twenty48("LDRD"))
    (path,) = data_dir.glob("games/2048/*.json")
    path.rename(path.with_stem(name))
    store.save(played(store.resume("2048"), "LDRD"))
    store.writer.flush()
    assert Store().latest("2048").name == name
    assert not (data_dir / "damaged").exists()


def test_a_game_deleted_while_it_waits_to_be_saved_stays_deleted(store, monkeypatch):
    game = twenty48("LDRD")
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", lambda descriptor: os.close(-1))
        store.save(game)
        store.delete("2048", game.meta.id)
        store.writer.flush()
    store.writer.flush()
    assert (lines(), store.writer.save_error) == ([], "")


def test_deleting_a_game_leaves_its_high_score(store):
    older, newer = twenty48("LD"), twenty48("LDRD" * 5)
    saved(older, newer)
    store.delete("2048", newer.meta.id)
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
    store = Store()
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
        assert store.writer.save_error == "No space left on device"
        assert store.resume("2048") is game
        assert store.scores["2048"].best("4x4") == bare(game.record)
        assert lines() == ["LD"]
    store.writer.flush()
    assert (store.writer.save_error, lines()) == ("", [game.history.line])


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


def test_a_large_map_is_written_once_and_deleted_with_its_last_game(store, data_dir):
    picture = " ".join(["P" + "." * 299, *["." * 300] * 298, "." * 299 + "$"])
    one, other = maze(picture, "R"), maze(picture, "D")
    saved(one, other)
    store.save(played(store.games["maze"].load(one.meta.id), "RR"))
    store.writer.flush()
    assert max(path.stat().st_size for path in data_dir.glob("games/maze/*")) < 2000
    assert Store().resume("maze").rules.level.grid == one.rules.level.grid
    for game, maps in ((one, 1), (other, 0)):
        store.delete("maze", game.meta.id)
        assert len(list(data_dir.glob("maps/*"))) == maps


def test_a_large_map_is_kept_for_a_damaged_game_so_that_it_can_be_mended(store, data_dir):
    picture = " ".join(["P" + "." * 299, *["." * 300] * 298, "." * 299 + "$"])
    damaged = maze(picture, "R")
    deleted = maze(picture, "D")
    saved(damaged, deleted)
    path = data_dir / "games" / "maze" / f"{damaged.meta.id}.json"
    whole = path.read_bytes()
    path.write_bytes(whole[:-2])
    assert store.games["maze"].load(damaged.meta.id) is None
    assert not path.exists()  # It has been set aside.

    store.delete("maze", deleted.meta.id)

    path.write_bytes(whole)
    assert Store().games["maze"].load(damaged.meta.id).moves == "R"


def test_a_delete_that_fails_says_so_and_the_game_stays(store, monkeypatch):
    def read_only(path, missing_ok=False):
        raise OSError(errno.EROFS, "Read-only file system")

    saved(game := twenty48("LD"))
    monkeypatch.setattr(Path, "unlink", read_only)
    with pytest.raises(InputError, match="Cannot delete it: Read-only"):
        store.delete("2048", game.meta.id)
    assert store.resume("2048").moves == "LD"


@pytest.mark.parametrize(
    ("change", "lost"),
    [
        (lambda store: opened(store.resume("2048"), store), ""),
        (lambda store: opened(twenty48(), store), ""),
        (lambda store: store.save(twenty48("L")), "moves"),
        (lambda store: keep_try(store, "exercise", None, Try(1, "L", False)), "exercises"),
    ],
)
def test_only_what_no_file_holds_counts_as_lost(store, monkeypatch, change, lost):
    saved(twenty48("LD"))
    monkeypatch.setattr(os, "fsync", lambda descriptor: os.close(-1))
    change(store)
    store.writer.flush()
    assert store.writer.unsaved_work() == lost


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot sync a folder")
def test_the_folder_is_synced_after_a_rename(monkeypatch):
    synced = []
    monkeypatch.setattr(os, "fsync", lambda file: synced.append(S_ISDIR(os.fstat(file).st_mode)))
    saved(twenty48("L"))
    assert synced[:2] == [False, True]


def test_a_reader_that_holds_a_save_open_for_a_moment_does_not_fail_it(store, data_dir):
    saved(twenty48("L"))
    reader = next(data_dir.glob("games/2048/*.json")).open()
    store.save(played(store.resume("2048"), "D"))
    Timer(0.2, reader.close).start()
    store.writer.flush()
    assert (store.writer.save_error, lines()) == ("", ["LD"])


def test_practice_is_kept_but_is_never_the_game_to_continue(store):
    saved(played(twenty48().with_meta(unranked=PRACTICE), "LD"))
    assert (lines(), store.resume("2048")) == (["LD"], None)
