"""The way between screens, slow jobs, themes, the palette and pasting."""

import asyncio
import gc
import weakref

import pytest
from textual.events import Paste

from tests.support import HALL, daily, level, maze, played, saved, twenty48
from tests.tui.support import (
    LEVELS,
    MAZE,
    RECORDS,
    cell_styles,
    click_on,
    game_of,
    go,
    press,
    running,
    screen_text,
    settle,
    shows,
    until,
)
from tui_games.maze.campaign import CAMPAIGN
from tui_games.maze.formats.code import encode
from tui_games.maze.formats.packs import own_packs
from tui_games.maze.solver import solve
from tui_games.store.store import Store
from tui_games.tui.twenty48.grid import Grid


@pytest.mark.parametrize(
    "keys",
    [["enter"], MAZE, RECORDS, LEVELS, ["end", "enter"], ["enter", "v"]],
    ids=str,
)
async def test_a_closed_screen_is_freed(keys):
    saved(twenty48("LDRD"))
    async with running() as pilot:
        opened = []
        for _ in range(3):
            await press(pilot, "home", *keys)
            opened.append(weakref.ref(pilot.app.screen))
            await press(pilot, "escape", "escape")
        gc.collect()
        assert opened[0]() is None


@pytest.fixture
def slow_opening(endless_job, monkeypatch):
    endless_job.result = twenty48("L")
    monkeypatch.setattr("tui_games.play.opening.new_2048", endless_job)
    monkeypatch.setattr("tui_games.tui.base.PATIENCE_SECONDS", 0)
    return endless_job


async def test_keys_wait_for_a_slow_job_behind_its_progress_bar(slow_opening):
    async with running() as pilot:
        await pilot.press("enter", "down", "right")
        await shows(pilot, "50%")
        slow_opening.released.set()
        await shows(pilot, "SCORE")
        await until(pilot, lambda: game_of(pilot).history.line == "LDR")


async def test_esc_ends_a_slow_job_and_drops_the_keys_behind_it(slow_opening):
    async with running() as pilot:
        await pilot.press("enter", "down")
        await shows(pilot, "50%")
        await pilot.press("escape")
        await until(pilot, lambda: slow_opening.ended == 1 and pilot.app.input_queue.idle)
        await pilot.press("enter")
        slow_opening.released.set()
        await shows(pilot, "SCORE")
        assert game_of(pilot).history.line == "L"


async def test_leaving_a_review_ends_it(endless_job, monkeypatch):
    monkeypatch.setattr("tui_games.twenty48.review", endless_job)
    async with running(twenty48("LD")) as pilot:
        await pilot.press("v")
        await until(pilot, lambda: endless_job.begun == 1)
        await pilot.press("escape")
        await until(pilot, lambda: endless_job.ended == 1)


async def test_t_restyles_the_page_and_the_board_and_is_remembered():
    def brightness(pilot):
        return [sum(cell_styles(pilot, y)[x].bgcolor.triplet) for x, y in ((0, 0), (0, 23), (9, 6))]

    async with running(twenty48(board="0,0,0,0/0,0,0,0/0,0,0,0/0,0,0,2")) as pilot:
        assert max(brightness(pilot)) < 200
        await press(pilot, "t")
        assert min(brightness(pilot)) > 500
    async with running() as pilot:
        assert pilot.app.theme == "light"


async def test_one_of_textuals_themes_colours_the_board_and_is_remembered():
    async with running(twenty48(board="0,0,0,0/0,0,0,0/0,0,0,0/0,0,0,2")) as pilot:
        pilot.app.theme = "solarized-dark"
        await settle(pilot)
        red, _, blue = cell_styles(pilot, 6)[9].bgcolor.triplet
        assert blue > red + 20
    assert Store().settings.all()["theme"] == "solarized-dark"


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("lamplight", "Maze · Lamplight"),
        ("high score", "2048 high scores"),
        ("[b]den", "Maze · [b]den"),
    ],
)
async def test_the_palette_opens_games_levels_and_screens(typed, expected, store):
    store.levels.mkdir(parents=True)
    (store.levels / "[b]den.txt").write_text("P.$")
    async with running(twenty48()) as pilot:
        await pilot.press("ctrl+p", *typed)
        await pilot.press("enter")
        await shows(pilot, expected)


async def test_the_palette_finds_and_takes_every_action_of_the_page():
    async with running(maze(HALL, "R")) as pilot:
        page = pilot.app.screen
        await press(pilot, "ctrl+p")
        found = pilot.app.screen.query_one("CommandList").options
        keys = {str(option.prompt).split()[-1].strip("[]") for option in found}
        assert keys >= {*"uriofnpt?q", "backspace", "esc"}
        assert "m" not in keys  # This map fits whole, so it has no other view.
        await pilot.press(*"fog", "enter")
        await until(pilot, lambda: not page.game.rules.fog or pilot.app.screen is not page)
        await settle(pilot)
        assert not page.game.rules.fog


async def test_the_palette_offers_the_whole_map_of_a_maze_that_does_not_fit():
    async with running(maze("P" + "." * 30 + "$")) as pilot:
        await press(pilot, "ctrl+p")
        assert "Whole map or close view" in screen_text(pilot)


async def test_the_palette_offers_the_menu_except_on_the_menu():
    async with running(twenty48()) as pilot:
        await press(pilot, "ctrl+p", *"menu")
        await shows(pilot, "Menu")
        await press(pilot, "enter", "ctrl+p")
        await shows(pilot, "Saved games")
        assert "Menu" not in screen_text(pilot)


async def test_a_card_of_the_menu_says_what_its_focused_button_does():
    async with running() as pilot:
        await press(pilot, "right", "right")
        assert "Learn to win" in screen_text(pilot)
        await press(pilot, "right")
        assert "Slide the tiles" in screen_text(pilot)


async def test_the_help_names_each_key_once_and_every_way_to_move():
    async with running(twenty48()) as pilot:
        await press(pilot, "?")
        assert all(keys in screen_text(pilot) for keys in ("← a h", "↓ s j", "↑ w k", "→ d l"))
        await press(pilot, "escape", "escape", *RECORDS, "?")
        assert str(pilot.app.screen.query_one("#keys").content).split().count("v") == 1


@pytest.mark.parametrize("width", [4, 5, 6])
async def test_the_help_comes_to_rest_in_a_very_narrow_window(width):
    async with running(size=(width, 20)) as pilot:
        layouts = []

        def count(screen):
            layouts.append(screen)
            assert len(layouts) < 20

        pilot.app.action_help()
        pilot.app.screen.screen_layout_refresh_signal.subscribe(pilot.app, count, immediate=True)
        await settle(pilot)
        assert 0 < len(layouts) < 20


async def paste(pilot, text):
    pilot.app.post_message(Paste(text))
    await pilot.pause()
    await settle(pilot)


@pytest.mark.parametrize("place", ["daily-2048", "records", "levels", "train", "editor"])
async def test_a_file_can_be_dropped_on_any_page(place, tmp_path):
    (tmp_path / "dropped.txt").write_text("P.$")
    async with running() as pilot:
        await go(pilot, place)
        await paste(pilot, f"'{tmp_path / 'dropped.txt'}' ")
        assert "Maze · dropped" in screen_text(pilot)
        assert [type(each).__name__ for each in pilot.app.screen_stack].count("MazeScreen") == 1


async def test_a_pasted_position_opens_and_does_not_count():
    async with running() as pilot:
        await paste(pilot, "https://2048verse.com/p/1200034000000a0b\n")
        await shows(pilot, "not for high scores")
        assert game_of(pilot).state.board[3] == [0, 1024, 0, 2048]


@pytest.mark.parametrize(
    "text",
    [HALL, f"Maze Test: 9 ★★★ | tui-games maze {encode(level(HALL))} --seed 1"],
    ids=["drawing", "code"],
)
async def test_a_pasted_level_opens_and_can_be_kept(text, store):
    async with running() as pilot:
        await paste(pilot, text)
        await shows(pilot, "MOVES")
        await press(pilot, "space", "escape")
        assert "Keep this level?" in screen_text(pilot)
        await press(pilot, "y")
        await paste(pilot, text)
        await shows(pilot, "MOVES")
        assert game_of(pilot).rules.level.grid == level(HALL).grid
        await press(pilot, "space", "escape")
        assert "Keep this level?" not in screen_text(pilot)
    assert "*P  O" in next(store.levels.iterdir()).read_text()


@pytest.mark.parametrize(
    ("text", "cause"), [("hello [/]", "cannot be opened"), (encode(level(HALL))[:-3], "cut short")]
)
async def test_a_paste_that_is_nothing_says_why(text, cause):
    async with running() as pilot:
        await paste(pilot, text)
        await shows(pilot, cause)


async def test_the_menu_opens_on_2048_with_the_maze_next_and_no_empty_figures():
    async with running() as pilot:
        assert not {"best", "done", "continue"} & set(screen_text(pilot).lower().split())
        await pilot.press("enter")
        assert game_of(pilot).rules.name == "2048"
        await pilot.press("escape", *MAZE)
        assert game_of(pilot).rules.origin.name == "first-steps"


@pytest.mark.parametrize(
    ("size", "keys", "label"),
    [
        ((80, 22), "right right right right", "Levels"),
        ((80, 22), "down", "Today's games"),
        ((80, 22), "down up", "Train"),
        ((80, 22), "right right right right down", "Settings"),
        ((80, 22), "left up right", "New"),
        ((40, 12), "right right down right", "Editor"),
        ((40, 12), "down down", "Today's games"),
    ],
)
async def test_the_menus_arrows_follow_the_buttons_as_they_lie(size, keys, label):
    async with running(size=size) as pilot:
        await pilot.press(*keys.split())
        assert str(pilot.app.focused.label) == label


@pytest.mark.parametrize("size", [(80, 22), (80, 24), (120, 38), (40, 12), (80, 12)], ids=str)
async def test_the_menu_shows_all_its_words_and_buttons(size):
    saved(maze(HALL, "R"))
    async with running(size=size) as pilot:
        for words in ("make 2048.", "1 move", "Train", "Continue", "Editor", "Settings"):
            assert words in screen_text(pilot)


async def test_the_menu_chooses_a_size_and_a_level(store):
    async with running() as pilot:
        await pilot.press("right", "enter", "down", "enter")
        assert game_of(pilot).rules.size == 5
        await pilot.press("escape", *LEVELS, "down", "down", "enter")
        assert game_of(pilot).rules.origin.name == list(CAMPAIGN)[2]
    assert store.settings.all() == {}


async def test_esc_goes_back_to_the_list_with_its_place_kept_and_enter_resumes_the_run():
    async with running() as pilot:
        await pilot.press(*LEVELS, "down", "enter", "space", "escape", "enter")
        game = game_of(pilot)
        assert (game.rules.origin.name, game.moves) == (list(CAMPAIGN)[1], ".")
        await pilot.press("escape", "escape")
        assert str(pilot.app.focused.label) == "Levels"


async def test_esc_from_a_game_that_the_command_line_opened_goes_to_its_card():
    async with running(game := maze(HALL, "R")) as pilot:
        await pilot.press("escape", "enter")
        assert game_of(pilot).meta.id == game.meta.id


async def test_the_palette_finds_help():
    async with running() as pilot:
        await pilot.press("ctrl+p", *"help", "enter")
        assert "Every move is saved" in screen_text(pilot)


async def test_the_mouse_can_leave_a_game_in_a_narrow_window():
    async with running(twenty48(), size=(43, 14)) as pilot:
        assert screen_text(pilot).splitlines()[-1].rstrip().endswith("q Quit")
        await click_on(pilot, "esc Back")
        assert "High scores" in screen_text(pilot)


@pytest.mark.parametrize("works", [True, False])
async def test_copied_is_claimed_only_if_the_clipboard_took_it_and_the_text_is_bare(
    works, monkeypatch
):
    monkeypatch.setattr("tui_games.tui.screens.sharing.copy_to_system", lambda text: works)
    game = maze(HALL + "\n" + HALL.replace("P", ".").replace("$", "."))
    async with running(played(game, solve(game.rules.level, 1))) as pilot:
        await press(pilot, "c")
        lines = screen_text(pilot).splitlines()
        assert ("Copied" in lines[0]) == works
        assert "".join(lines[3:-1]).replace(" ", "") == pilot.app.clipboard.replace(" ", "")


async def test_a_paste_obeys_no_fog_and_does_not_displace_the_game_in_hand(store):
    async with running(game := twenty48("LD")) as pilot:
        await paste(pilot, "2,4,0/0,0,0/0,0,0")
        await press(pilot, "down", "escape")
        assert game_of(pilot) is game
        await paste(pilot, f"tui-games maze {encode(level(HALL))} --seed 1 --no-fog")
        await shows(pilot, "MOVES")
        assert not game_of(pilot).rules.fog
    assert store.resume("2048").moves == "LD"


async def test_the_daily_game_resumes_and_shows_its_result_and_streak():
    async with running() as pilot:
        await click_on(pilot, "Today")
        await pilot.press("enter", *"asdsas")
        game = game_of(pilot)
        assert game.rules.seed == 20310517
    async with running() as pilot:
        await click_on(pilot, "Today")
        await shows(pilot, f"{game.state.score} points so far")
        assert "1 day in a row" in screen_text(pilot)
        await press(pilot, "escape")
        await click_on(pilot, "Continue")
        await shows(pilot, "2048 · Daily 2031-05-17")
        assert game_of(pilot).state == game.state


async def test_today_starts_on_the_first_game_that_is_not_done(store):
    saved(played(daily(store, "2048"), "LURD" * 500))
    async with running() as pilot:
        await go(pilot, "today")
        assert "✓ 2048" in screen_text(pilot)
        await press(pilot, "enter")
        assert game_of(pilot).rules.name != "2048"


async def test_a_pasted_pack_that_is_declined_is_played_but_not_kept(store):
    async with running() as pilot:
        pilot.app.post_message(Paste("pack: Two\ntitle: First\nP$\n---\nP.$"))
        await shows(pilot, "Keep this pack?")
        await press(pilot, "n")
        assert game_of(pilot).rules.level.title == "First"
    assert own_packs(store.levels) == {}


async def test_quitting_just_as_the_menu_starts_on_its_previews(monkeypatch):
    async with running(twenty48("LD")) as pilot:
        app, make_grid = pilot.app, Grid.__init__

        def quit_and_make_grid(grid, **options):
            app.exit()
            make_grid(grid, **options)

        monkeypatch.setattr(Grid, "__init__", quit_and_make_grid)
        app.action_go("menu")
        while app.return_code is None:
            await asyncio.sleep(0.01)
    assert app.return_code == 0
