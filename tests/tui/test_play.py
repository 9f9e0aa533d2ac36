"""Real keys through the screens that both games share."""

import errno
import os
from threading import Event

import pytest

from tests.support import (
    HALL,
    NEARLY_LOST,
    NEARLY_WON,
    click_on,
    game_of,
    maze,
    running,
    saved,
    screen_text,
    settle,
    twenty48,
    until,
)
from tui_games.cli.common import open_store
from tui_games.maze.levels.campaign import CAMPAIGN
from tui_games.registry import KINDS
from tui_games.twenty48.board import SIZES
from tui_games.ui import app
from tui_games.ui.menu import MenuScreen


async def test_menu_play_undo_quit_and_resume():
    async with running() as pilot:
        assert "› 2048" in screen_text(pilot)
        await pilot.press("enter", "left", "down", "right", "up", "left", "u", "q")
        history = pilot.app.store.resume("2048").history
        assert pilot.app.return_code == 0
    assert history.cursor == len(history.line) - 1 > 0
    async with running() as pilot:
        assert f"Continue · 4×4 · {history.cursor} move" in screen_text(pilot)
        await pilot.press("enter")
        assert game_of(pilot).state == history.state
        await pilot.press("r")
        assert game_of(pilot).history.moves == history.line
        await pilot.press(*"uuuuuu")
        assert game_of(pilot).state == game_of(pilot).rules.start()
        assert "Nothing to undo" in screen_text(pilot)


@pytest.mark.parametrize(
    "keys", ["left down right up", "a s d w", "A S D W", "h j l k", "shift+h shift+j L K"]
)
async def test_every_spelling_of_the_moves(keys):
    async with running(twenty48()) as pilot:
        await pilot.press(*keys.split(), "z", "f1", "space")
        assert game_of(pilot).history.line == "LDRU"


async def test_a_move_that_changes_nothing_is_acknowledged_each_time():
    async with running(twenty48(board="2,4,0/0,0,0/0,0,0")) as pilot:
        await pilot.press("left")
        assert "Nothing moves left." in screen_text(pilot)
        await pilot.press("left")
        assert "Nothing moves left. ×2" in screen_text(pilot)
        assert game_of(pilot).history.line == ""


async def test_the_high_score_rises_with_the_score_and_survives_undo():
    async with running(twenty48(board="64,64,0/0,0,0/0,0,0")) as pilot:
        await pilot.press("left")
        assert screen_text(pilot).splitlines()[4].split()[-3:] == ["128", "+128", "128"]
        await pilot.press("u")
        assert screen_text(pilot).splitlines()[4].split()[-2:] == ["0", "128"]


@pytest.mark.parametrize("answer", ["enter", "y", "escape"])
async def test_the_win_is_announced_once(answer):
    async with running(twenty48(board=NEARLY_WON)) as pilot:
        await pilot.press("left", "down", "s", "right", "space")
        assert "Keep playing?" in screen_text(pilot)
        assert game_of(pilot).history.line == "L"
        await pilot.press(answer, "u", "left", "down")
        assert "You win" not in screen_text(pilot)
        assert game_of(pilot).history.line == "LD"


async def test_a_move_that_both_wins_and_ends_the_game_says_both():
    async with running(twenty48(board="1024,1024,8/16,32,64/128,256,512")) as pilot:
        await pilot.press("left")
        assert "You win! Game over" in screen_text(pilot)


@pytest.mark.parametrize(("cancel", "expected"), [([], "LDR"), (["escape", "enter"], "L")])
async def test_keys_wait_for_a_game_that_is_slow_to_open(cancel, expected, monkeypatch):
    saved(twenty48("L"))
    kind, ready = KINDS["2048"], Event()
    resume = kind.resume_or_deal
    monkeypatch.setattr(kind, "resume_or_deal", lambda store: ready.wait(30) and resume(store))
    monkeypatch.setattr(app, "PATIENCE_SECONDS", 0)
    async with running() as pilot:
        await pilot.press("enter", "down", "right", *cancel)
        assert "One moment" in screen_text(pilot)
        ready.set()
        await until(pilot, lambda: "SCORE" in screen_text(pilot))
        await settle(pilot)
        assert game_of(pilot).history.line == expected


async def test_a_new_game_follows_settings_changed_since_the_last_began():
    saved(twenty48("LD"), maze(HALL, "R"))
    async with running() as pilot:
        await pilot.press("end", "enter", "down", "down", "right", "down", "right", "escape")
        await pilot.press("home", "enter", "n", "y")
        assert game_of(pilot).rules.size == 5
        await pilot.press("escape", "down", "enter", "n", "y")
        assert not game_of(pilot).rules.fog
        await pilot.press("f", "n")
        assert not game_of(pilot).rules.fog_lifted


async def test_a_maze_played_without_fog_is_not_the_daily():
    async with running(KINDS["maze"].daily("2031-05-17")) as pilot:
        await pilot.press("f")
        assert "not as the daily" in screen_text(pilot)
        assert (game_of(pilot).daily, "daily 2031" in screen_text(pilot)) == (None, False)


async def test_a_loss_can_be_undone_or_played_again():
    async with running(twenty48(board=NEARLY_LOST)) as pilot:
        await pilot.press("left", "up", "down")
        assert "Game over" in screen_text(pilot)
        await pilot.press("u")
        assert "Game over" not in screen_text(pilot)
        await pilot.press("r", "enter")
        assert sorted(game_of(pilot).state.tiles) == [0] * 7 + [2, 2]


async def test_new_game_asks_first_only_if_one_is_under_way(store):
    first = twenty48("LD", size=5)
    async with running(first) as pilot:
        await pilot.press("n", "left", "escape")
        assert game_of(pilot) is first
        await pilot.press("n", "y")
        second = game_of(pilot)
        assert (second.history.line, second.rules.size) == ("", 5)
        await pilot.press("n")
        assert game_of(pilot).id != second.id
    assert store.games["2048"].load(first.id).history.line == first.history.line


@pytest.mark.parametrize(
    "keys", ["", "?", "n", "escape", "escape end enter", "escape end up enter"]
)
@pytest.mark.parametrize("quit_key", ["Q", "ctrl+c"])
async def test_quit_works_from_everywhere(keys, quit_key):
    async with running(twenty48("LD")) as pilot:
        await pilot.press(*keys.split(), quit_key)
        assert pilot.app.return_code == 0


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("theme", ["dark", "classic"])
async def test_131072_fits_its_tile(size, theme, store):
    store.change_setting("theme", theme)
    store.writer.flush()
    board = "/".join([",".join(["131072"] * size)] * size)
    async with running(twenty48(board=board)) as pilot:
        assert screen_text(pilot).count("131072") == size**2


async def test_resizing_to_anything_and_back_keeps_the_game():
    async with running(twenty48("LDRD")) as pilot:
        before = screen_text(pilot)
        for size, expected in (((40, 12), "Score"), ((39, 12), "Needs 40×12"), ((1, 1), "")):
            await pilot.resize_terminal(*size)
            await until(pilot, lambda: pilot.app.screen.size == size)  # noqa: B023
            await pilot.pause()
            assert expected in screen_text(pilot)
        await pilot.resize_terminal(80, 24)
        await until(pilot, lambda: screen_text(pilot) == before)


async def test_a_large_board_says_what_size_it_needs():
    async with running(twenty48(size=8), size=(40, 12)) as pilot:
        assert "Needs 57×12" in screen_text(pilot)


async def test_the_menu_chooses_a_size_and_a_level(store):
    async with running() as pilot:
        await pilot.press("down", "down", "enter", "down", "enter")
        assert game_of(pilot).rules.size == 5
        await pilot.press("escape", "down", "down", "down", "enter", "down", "down", "enter")
        assert game_of(pilot).rules.origin == list(CAMPAIGN)[2]
    assert store.settings["size"] == "5"


async def test_the_daily_game_resumes_and_shows_its_result_and_streak():
    async with running() as pilot:
        await click_on(pilot, "Daily 2048")
        await until(pilot, lambda: not isinstance(pilot.app.screen, MenuScreen))
        await pilot.press(*"asdsasdsasds")
        game = game_of(pilot)
        assert game.rules.seed == 20310517
    async with running() as pilot:
        assert f"{game.state.score} · streak 1" in screen_text(pilot)
        await pilot.press(*["down"] * 4, "enter")
        assert game_of(pilot).state == game.state


async def test_settings_persist_and_t_cycles_the_theme():
    async with running(motion=True) as pilot:
        await pilot.press("t", "end", "enter", "down", "enter", "down", "left", "down", "right")
    assert open_store().settings == {"theme": "light", "motion": "off", "size": "3", "fog": "off"}
    async with running(motion=True) as pilot:
        assert (pilot.app.theme, pilot.app.motion) == ("light", False)
        await pilot.press("down", "enter")
        assert not game_of(pilot).rules.fog


async def test_the_mouse_can_drag_the_board_and_press_any_key_shown():
    async with running(twenty48()) as pilot:
        for start, end in (((30, 10), (20, 11)), ((20, 6), (22, 12)), ((20, 6), (21, 6))):
            await pilot.mouse_down(offset=start)
            await pilot.mouse_up(offset=end)
        await pilot.pause()
        assert game_of(pilot).history.moves == "LD"
        await click_on(pilot, "u Undo")
        assert game_of(pilot).history.moves == "L"
        await click_on(pilot, "n New")
        await click_on(pilot, "y Yes")
        await until(pilot, lambda: "Start a new game" not in screen_text(pilot))
        await until(pilot, lambda: game_of(pilot).history.line == "")


async def test_the_model_never_waits_for_an_animation():
    async with running(twenty48(), motion=True) as pilot:
        board = pilot.app.screen.board
        for move in "LDR":
            pilot.app.screen.action_move(move)
        assert (game_of(pilot).history.line, board.frame) == ("LDR", 0)
        assert board.frames > 0
        await until(pilot, lambda: board.frame >= board.frames)
        await pilot.pause()
        animated = screen_text(pilot)
    async with running(twenty48("LDR")) as pilot:
        assert screen_text(pilot) == animated


async def test_the_result_can_be_copied_with_the_command_that_deals_the_game():
    async with running(maze("P$", "R", seed=9)) as pilot:
        await pilot.press("c")
        expected = "Maze Test: 1 ★★★, 0 undos, 0 hints | tui-games maze test.txt --seed 9"
        assert pilot.app.clipboard == expected


async def test_the_screen_says_when_it_cannot_save_and_why(monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    async with running(twenty48()) as pilot:
        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", full)
            await pilot.press("left")
            await until(pilot, lambda: "Cannot save: No space left" in screen_text(pilot))
            await pilot.press("down", "escape", "enter")
            assert "Cannot save" in screen_text(pilot)
        await until(pilot, lambda: "Cannot save" not in screen_text(pilot))
        assert open_store().resume("2048").history.line == "LD"


async def test_the_player_is_told_of_a_damaged_file(data_dir):
    saved(maze(HALL, "R"))
    next(data_dir.glob("games/maze/*.json")).write_text("[/]")
    async with running() as pilot:
        await settle(pilot)
        assert "is damaged" in screen_text(pilot)
