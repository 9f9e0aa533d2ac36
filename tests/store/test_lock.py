"""The store's lock, on a network drive that cannot lock files."""

import errno
import os

import pytest

from tests.support import saved, twenty48
from tui_games.store import lock
from tui_games.store.store import Store

fcntl = pytest.importorskip("fcntl")


@pytest.fixture(autouse=True, params=[errno.ENOLCK, errno.ENOTSUP])
def no_flock(request, monkeypatch):
    def refuse(file, operation):
        raise OSError(request.param, os.strerror(request.param))

    monkeypatch.setattr(fcntl, "flock", refuse)
    monkeypatch.setattr(lock, "WAIT_SECONDS", 0.05)


def test_games_are_saved_and_can_be_deleted(store):
    game = twenty48("LD")
    saved(game)
    assert store.resume("2048").moves == "LD"
    store.delete("2048", game.meta.id)
    assert Store().resume("2048") is None


def test_windows_still_take_turns(store):
    with Store().folder.locked():
        store.save(twenty48("LD"))
        store.writer.flush()
        assert "another window" in store.writer.save_error
    store.writer.flush()
    assert Store().resume("2048").moves == "LD"


def test_a_marker_left_by_a_crash_on_another_machine_is_cleared(store, data_dir):
    data_dir.mkdir()
    marker = data_dir / "locked"
    marker.write_text("1234\nanother-machine\n")
    os.utime(marker, (0, 0))
    store.save(twenty48("LD"))
    store.writer.flush()
    store.writer.flush()
    assert Store().resume("2048").moves == "LD"
