import os
import sys
from types import SimpleNamespace

import pytest

from tui_games.core.errors import InputError
from tui_games.maze.formats.draft import Draft
from tui_games.play.my_levels import open_named, save_level
from tui_games.store.drafts import new_level
from tui_games.store.store import Store


def draw(store, level, row):
    store.drafts.keep(level._replace(draft=Draft((bytes(row),)), changed=True))
    store.writer.flush()


def test_two_windows_on_one_draft_both_keep_their_drawing(store):
    draw(store, new_level(Draft((b"\0",))), [1])
    windows = [Store(), Store()]
    opened = [open_named(window, None) for window in windows]
    for length in (1, 2):
        for window, level, piece in zip(windows, opened, (2, 3), strict=True):
            draw(window, level, [piece] * length)
    assert {level.draft.grid for level in Store().drafts.unsaved()} == {(b"\2\2",), (b"\3\3",)}


def test_listing_the_drafts_does_not_license_overwriting_one(store):
    draw(Store(), new_level(Draft((b"\0",))), [1])
    other, notices = Store(), []
    store.folder.on_warning(notices.append)
    opened = open_named(store, None)
    draw(other, open_named(other, None), [2])
    assert [level.draft.grid for level in store.drafts.unsaved()] == [(b"\2",)]
    draw(store, opened, [3])
    assert {level.draft.grid for level in other.drafts.unsaved()} == {(b"\2",), (b"\3",)}
    assert ["another window" in notice for notice in notices] == [True]


def test_discarding_a_draft_spares_what_another_window_has_drawn_on_it(store):
    draw(store, opened := new_level(Draft((b"\0",))), [1])
    other = Store()
    draw(other, open_named(other, None), [2])
    store.drafts.keep(opened)
    store.writer.flush()
    assert [level.draft.grid for level in store.drafts.unsaved()] == [(b"\2",)]


def test_a_read_only_file_is_not_replaced(store, tmp_path):
    (path := tmp_path / "level.txt").write_text("P.$")
    path.chmod(0o444)
    with pytest.raises(InputError, match="read-only"):
        save_level(store, store.drafts.open(path)._replace(draft=Draft((b"\1",))))
    assert path.read_text() == "P.$"


def test_a_first_save_has_no_name_until_it_is_whole(store, monkeypatch):
    listings = []
    monkeypatch.setattr(os, "fsync", lambda _: listings.append([*store.levels.glob("*.txt")]))
    path = save_level(store, new_level(Draft((b"\3\5",)))).path
    assert (listings[0], [*store.levels.iterdir()]) == ([], [path])


def test_a_save_clears_away_what_a_kill_left(store):
    store.levels.mkdir(parents=True)
    (left := store.levels / ".tui-games-0.tmp").touch()
    os.utime(left, (0, 0))
    path = save_level(store, new_level(Draft((b"\3\5",)))).path
    assert [*store.levels.iterdir()] == [path]


def test_a_new_level_replaces_no_other(store):
    paths = [save_level(store, new_level(Draft((b"\3\5",)))).path for _ in range(2)]
    assert [path.name for path in paths] == ["my-level.txt", "my-level-2.txt"]


@pytest.mark.parametrize(
    ("title", "stem"),
    [("Con", "con-1"), ("LPT1.", "lpt1-1"), ("Cone", "cone"), ("迷" * 99, "迷" * 50)],
)
def test_a_title_becomes_a_name_that_every_system_allows(store, title, stem):
    assert save_level(store, new_level(Draft((b"\3\5",), title))).path.stem == stem


def test_a_files_name_is_shown_without_its_escape_codes(tmp_path):
    assert new_level(Draft((b"\0",)))._replace(path=tmp_path / "a\x1b[2J").name == "a[2J"


def test_macos_is_asked_to_empty_the_drives_cache(store, monkeypatch):
    asked = []
    fcntl = SimpleNamespace(F_FULLFSYNC=51, fcntl=lambda _, request: asked.append(request))
    monkeypatch.setitem(sys.modules, "fcntl", fcntl)
    monkeypatch.setattr(sys, "platform", "darwin")
    save_level(store, new_level(Draft((b"\3\5",))))
    assert asked[0] == fcntl.F_FULLFSYNC
