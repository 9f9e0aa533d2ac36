import pytest

from tests.maze.helpers import drawn
from tests.tui.maze.support import board_text
from tests.tui.support import (
    click_on,
    game_of,
    go,
    press,
    running,
    screen_text,
    shows,
    until,
)
from tui_games.maze.formats.draft import Draft
from tui_games.maze.formats.packs import own_packs, read_pack
from tui_games.maze.formats.text import read_level
from tui_games.maze.level import GLYPHS, KEY
from tui_games.maze.solver import solve
from tui_games.store.drafts import new_level
from tui_games.store.store import Store
from tui_games.tui.maze.sprites import sprite
from tui_games.tui.maze.tiles import NAMES, Tile
from tui_games.tui.maze.workshop import appraised, trial_run, verdict_on

NUMERIC = "2 3\n1\n3 1 5\n0 0 0\n"


def rows(pilot):
    grid = pilot.app.screen.draft.grid
    return ["".join(GLYPHS[piece] for piece in row).rstrip() for row in grid]


def editing(path):
    return running(Store().drafts.open(path))


def drawing(picture, **options):
    return running(new_level(Draft.of(drawn(picture, **options))))


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "mine.txt"
    path.write_text(NUMERIC)
    return path


async def test_every_piece_can_be_typed_and_undone():
    async with running(new_level(Draft((bytes(len(GLYPHS)),) * 2))) as pilot:
        await pilot.press(*(key for glyph in GLYPHS[1:] for key in (glyph, "right")))
        assert rows(pilot)[0] == GLYPHS[1:]
        await pilot.press("down", "p", "u", "u", "r")
        assert rows(pilot)[:2] == [GLYPHS[1:], ""]
        await pilot.press("r")
        assert "".join(rows(pilot)).count("P") == 1
        await pilot.press("u", "k", "r")
        assert (rows(pilot)[0], rows(pilot)[1].strip()) == (GLYPHS[1:], "k")


async def test_a_drag_paints_the_chosen_piece_and_is_one_step_to_undo():
    async with running(new_level()) as pilot:
        board = pilot.app.screen.query_one("MazeBoard")
        await click_on(pilot, "lantern")
        left, top = board.camera.region_of((0, 0)).offset
        await pilot.mouse_down(board, offset=(left, top))
        board.post_message(board.Pressed((0, 3), 1, dragging=True))
        await pilot.mouse_up(board, offset=(left + 12, top))
        assert rows(pilot)[0] == "@@@@"
        await pilot.press("u")
        assert not any(rows(pilot))


@pytest.mark.parametrize("size", [(80, 22), (80, 24), (200, 55)])
async def test_the_palette_names_each_piece_once_and_draws_it_as_the_map_does(size):
    async with running(new_level(Draft.of(drawn("P..k.......$"))), size=size) as pilot:
        text = screen_text(pilot)
        names = {*NAMES.values(), "wall", "erase"}
        left = pilot.app.screen.query_one("PiecePalette").region.x
        palette = [line[left:] for line in text.splitlines()[1:-2]]
        words = " ".join(palette).split()
        assert {name: words.count(name) for name in names} == dict.fromkeys(names, 1)
        if size[0] == 80:
            key = sprite(pilot.app.look, Tile(KEY, 0), 2)
            picture = max((letters for letters, _ in key), key=lambda row: len(row.strip()))
            assert picture in "".join(palette)
            assert text.count(picture) >= 2


async def test_clicking_the_patroller_again_turns_it():
    async with running(new_level()) as pilot:
        for _ in range(4):
            await click_on(pilot, "patroller")
            await pilot.press("l", "l", "right")
        assert rows(pilot)[0] == ">^v<"


async def test_a_line_can_be_drawn_with_plain_keys_alone():
    async with running(new_level()) as pilot:
        await pilot.press("l", "down", "down", "right")
        assert "Press l again to end it" in screen_text(pilot)
        await pilot.press("l", "right", "down")
        assert rows(pilot)[:4] == ["O", "O", "OO", ""]


@pytest.mark.parametrize(
    ("typed", "size"),
    [("add row", "9×12"), ("add column", "8×13"), ("remove row", "7×12"), ("remove col", "8×11")],
)
async def test_search_changes_the_size_in_each_direction(typed, size):
    async with running(new_level()) as pilot:
        await press(pilot, "ctrl+p", *typed, "enter")
        assert size in screen_text(pilot)


async def test_search_moves_the_drawing_and_asks_what_size_is_wanted():
    async with drawing("P$ .. ..") as pilot:
        await press(pilot, "ctrl+p", *"drawing down", "enter")
        assert rows(pilot) == ["", "P$", ""]
        await press(pilot, "ctrl+p", *"change the size", "enter")
        assert "columns" in screen_text(pilot)
        await press(pilot, "escape")
        assert "3×2" in screen_text(pilot)


async def test_an_untitled_level_is_played_under_a_name_and_no_seed():
    async with drawing("P$.. OOOO OOOO ...~") as pilot:
        await press(pilot, "enter")
        assert "Maze · Untitled level" in screen_text(pilot)
        assert "seed" not in screen_text(pilot)


async def test_after_saving_and_undoing_the_drawing_is_not_saved(path):
    async with editing(path) as pilot:
        await press(pilot, "down", "@", "s")
        assert "not saved" not in screen_text(pilot)
        await press(pilot, "u")
        assert "not saved" in screen_text(pilot)
        await press(pilot, "s")
    assert path.read_text() == NUMERIC


@pytest.mark.parametrize(
    ("picture", "options", "words", "marked"),
    [
        ("P.H.$", {}, "It cannot be won: the hunter marked “?” is in the way.", {(0, 2)}),
        ("P.B.$", {}, "It cannot be won: the crate marked “?” is in the way.", {(0, 2)}),
        ("P=..G$", {}, "It cannot be won: the gate marked “?” is in the way.", {(0, 4)}),
        ("P.H..H$", {}, "the snakes marked “?” are in the way.", {(0, 2), (0, 5)}),
        ("P.~.$", {}, "No way to win was found. There is one without the wanderer", {(0, 2)}),
        ("P~$", {"seed": 7}, "on seed 7", {(0, 1)}),
        ("P..$ OOOO OOOO ~...", {}, "Shortest way: 3 moves, but wanderers can change that.", set()),
    ],
)
def test_the_verdict_gives_a_cause_and_only_a_seed_that_was_chosen(picture, options, words, marked):
    verdict = appraised(verdict_on(Draft.of(drawn(picture, **options))))
    assert words in verdict.text.plain
    assert ("seed" in verdict.text.plain) == ("seed" in options)
    assert set(verdict.marked) == marked


def test_a_trial_is_dealt_a_seed_that_can_be_won_when_the_first_cannot():
    draft = Draft.of(drawn("P..$ OO~O OO.O OO.O"))
    assert solve(draft.level(), 1) is None
    assert verdict_on(draft).win.rules.seed == trial_run(draft).rules.seed > 1


async def test_it_says_what_is_missing_then_gives_the_shortest_way_and_plays_the_level(store):
    async with running(new_level()) as pilot:
        await shows(pilot, "it has no player")
        await pilot.press("P", "right", "right", "right")
        await shows(pilot, "it has no treasure")
        await press(pilot, "$", "w")
        assert "Shortest way: 3 moves." in screen_text(pilot)
        assert board_text(pilot).count("→") == 2
        await press(pilot, "enter", "right", "right", "right")
        assert game_of(pilot).won
        await press(pilot, "escape")
        assert rows(pilot)[0] == "P  $"
    assert (store.resume("maze"), store.scores["maze"].tables()) == (None, [])


async def test_details_set_the_title_tip_size_and_fog_of_a_new_own_level(store):
    async with drawing("P$") as pilot:
        await pilot.press(
            "i", "q", "tab", "G", "tab", "2", "tab", "3", "tab", "right", "up", "enter"
        )
        await press(pilot, "i", *["tab"] * 4)
        assert "lets the treasure and items show" in screen_text(pilot)
        await press(pilot, "right", "up", "enter", "s")
    level = read_level(store.levels / "q.txt").level
    assert (level.title, level.tip, level.rows, level.columns) == ("q", "G", 2, 3)
    assert (level.known, level.glint, level.lit) == (True, False, False)
    assert store.drafts.unsaved() == []


async def test_an_unfinished_draft_survives_quitting_and_starting_another():
    async with running(new_level()) as pilot:
        await pilot.press("H", "n", "enter")
        await pilot.press("k", "q")
    async with running() as pilot:
        await go(pilot, "editor")
        assert rows(pilot)[0] == "k"
        await press(pilot, "n", "down", "down", "enter")
        assert rows(pilot)[0] == "H"


async def test_a_file_is_rewritten_only_when_changed_and_saved_and_stays_numeric(path):
    path.write_text(NUMERIC.replace(" ", ","))
    async with editing(path) as pilot:
        await press(pilot, "down", "@", "u", "s", "r")
    assert path.read_text() == NUMERIC.replace(" ", ",")
    async with editing(path) as pilot:
        await press(pilot, "s", "y")
        assert path.read_text() == NUMERIC.replace("0 0 0", "2 0 0")
        await press(pilot, "down", "k", "s")
    assert "*k  *" in path.read_text()


@pytest.mark.parametrize(
    ("opened", "later", "warning"),
    [(NUMERIC, "P$", "changed on disk"), (NUMERIC + "# mine\n", None, "comments")],
)
async def test_it_asks_before_destroying_anything_in_a_file(opened, later, warning, path):
    path.write_text(opened)
    async with editing(path) as pilot:
        path.write_text(later or opened)
        await press(pilot, "down", "@", "s")
        assert warning in screen_text(pilot)
        await press(pilot, "n")
        assert path.read_text() == (later or opened)
        await press(pilot, "s", "y")
    assert read_level(path).level.grid[1][0] == GLYPHS.index("@")


async def test_the_next_stroke_cancels_the_search(monkeypatch, endless_job):
    monkeypatch.setattr("tui_games.tui.maze.editor.verdict_on", endless_job)
    async with running() as pilot:
        await pilot.app.run_action("go('editor')")
        await until(pilot, lambda: endless_job.begun == 1)
        await pilot.press("O")
        await until(pilot, lambda: endless_job.ended == 1)
        assert rows(pilot)[0] == "O"


async def test_a_copy_of_a_bundled_level_opens_from_the_picker():
    async with running() as pilot:
        await go(pilot, "levels")
        await press(pilot, "e")
        assert "Editor · First steps" in screen_text(pilot)
        assert "Shortest way: 26 moves." in screen_text(pilot)


async def test_its_letters_work_in_cyrillic():
    async with running(new_level()) as pilot:
        await pilot.press("щ", "right", "з")
        assert rows(pilot)[0] == "OP"


async def test_the_editor_builds_a_pack_and_saves_it_as_one_file(store, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with drawing("P.$ ...", title="One") as pilot:
        await press(pilot, "a", "enter", "m", "y", "enter")
        assert "Editor · my: One" in screen_text(pilot)
        await pilot.press("m", "a", "down", "enter", "down", "o", "s")  # Redrawn, and added as new.
        await pilot.press("n", "enter", "p", "right", "$", "s")
        await press(pilot, "a", "end", "enter", "enter")
    [kept] = own_packs(store.levels).values()
    for pack in (kept, read_pack(tmp_path / "my.txt")):
        *grids, last = [level.grid for _, level in pack.playable()]
        assert (pack.name, grids) == ("my", [drawn("P.$ ...").grid, drawn("$.P O..").grid])
        assert last[0][:2] == drawn("P$").grid[0]


async def test_in_a_browser_a_pack_is_saved_as_a_download(monkeypatch):
    sent = {}
    async with drawing("P.$", title="One") as pilot:
        await press(pilot, "a", "enter", "enter")
        monkeypatch.setattr(type(pilot.app), "is_web", True)
        pilot.app.deliver_text = lambda file, save_filename: sent.update(
            {save_filename: file.read()}
        )
        await press(pilot, "a", "end", "enter")
    assert sent["my-pack.txt"].startswith("pack: My pack\n---\ntitle: One\n")


async def test_the_editor_steps_through_the_win_until_the_drawing_changes():
    async with drawing("P...$ ..... ..... ..... >....") as pilot:
        board = pilot.app.screen.query_one("MazeBoard")
        await press(pilot, "]", "]", "]", "[")
        assert "Move 2 of 4" in screen_text(pilot)
        level, state = board.game.rules.level, board.game.state
        assert [level.place(cell) for cell in (state.player, *state.snakes)] == [(0, 2), (4, 2)]
        await press(pilot, "down", "o")
        assert (board.game, board_text(pilot).count("→")) == (None, 3)


async def test_moving_and_flipping_the_drawing_can_be_undone():
    async with drawing("P.$ O..") as pilot:
        await press(pilot, "alt+right", "f")
        assert pilot.app.screen.draft.grid == drawn(".O. $P.").grid
        await press(pilot, "u", "u")
        assert pilot.app.screen.draft.grid == drawn("P.$ O..").grid


async def test_the_cursor_brackets_a_piece_and_hides_none_of_it():
    async with drawing(".P.$ .... ....") as pilot:
        board = pilot.app.screen.query_one("MazeBoard")
        cell = board.camera.region_of((0, 1))
        y = cell.y + cell.height // 2
        await press(pilot, "right", "right", "right")
        piece = board.render_line(y).text[cell.x : cell.right]
        await press(pilot, "left", "left")
        assert "••" in piece
        assert f"┃{piece}┃" in board.render_line(y).text
        assert "move the cursor" in screen_text(pilot)
