from tui_games.maze.levels.draft import Draft
from tui_games.store.drafts import level_to_edit, new_level
from tui_games.store.store import Store


def draw(store, level, row):
    store.drafts.keep(level._replace(draft=Draft((bytes(row),)), changed=True))
    store.writer.flush()


def test_two_windows_on_one_draft_both_keep_their_drawing(store):
    draw(store, new_level(Draft((b"\0",))), [1])
    windows = [Store(), Store()]
    opened = [level_to_edit(window.drafts) for window in windows]
    for length in (1, 2):
        for window, level, piece in zip(windows, opened, (2, 3), strict=True):
            draw(window, level, [piece] * length)
    assert {level.draft.grid for level in Store().drafts.unsaved()} == {(b"\2\2",), (b"\3\3",)}
