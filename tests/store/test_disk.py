from pathlib import Path
from types import SimpleNamespace

from tui_games.store import disk
from tui_games.store.folder import Folder


def test_on_windows_a_read_waits_for_a_file_that_is_being_replaced(tmp_path, monkeypatch):
    answers = [PermissionError(), PermissionError(), b"whole"]

    def read_bytes(path):
        if isinstance(answer := answers.pop(0), Exception):
            raise answer
        return answer

    monkeypatch.setattr(disk, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(Path, "read_bytes", read_bytes)
    assert Folder(tmp_path).read("settings.json", bytes) == b"whole"
