import pytest

from tui_games.maze.formats.packs import read_pack


@pytest.fixture(params=["one file", "folder", "folder with contents"])
def make_pack(request, store):
    """Write a pack named `abc` in My levels, with a level for each title."""

    def make(*names):
        parts = [f"title: {name}\nP$\n" for name in names]
        store.levels.mkdir(parents=True, exist_ok=True)
        if request.param == "one file":
            (path := store.levels / "abc.txt").write_text("---\n".join(["pack: abc\n", *parts]))
            return read_pack(path)
        (path := store.levels / "abc").mkdir()
        for place, part in enumerate(parts):
            (path / f"z{place}.txt").write_text(part)
        if "contents" in request.param:
            (path / "contents").write_text("".join(f"- z{place}\n" for place in range(len(parts))))
        return read_pack(path)

    return make
