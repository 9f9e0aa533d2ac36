"""Real keys through the screens that both games share."""

import errno
import os
import re
from itertools import product

import pytest
from textual import events

from tests.support import HALL, NEARLY_LOST, NEARLY_WON, daily, maze, saved, twenty48
from tests.tui.support import (
    MAZE,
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
from tui_games.store.store import Store
from tui_games.twenty48.board import SIZES


async def test_menu_play_undo_quit_and_resume():
    async with running() as pilot:
        await pilot.press("enter", "left", "down", "right", "up", "left", "u", "q")
        history = pilot.app.store.resume("2048").history
        assert pilot.app.return_code == 0
    assert history.cursor == len(history.line) - 1 > 0
    async with running() as pilot:
        assert f"4×4 · {history.cursor} move" in screen_text(pilot)
        await pilot.press("enter")
        assert game_of(pilot).state == history.state
        await pilot.press("r")
        assert game_of(pilot).moves == history.line
        await pilot.press(*"uuuuuu")
        assert game_of(pilot).state == game_of(pilot).rules.start()
        assert "Nothing to undo" in screen_text(pilot)


async def test_every_spelling_of_the_moves():
    spellings = (
        "left down right up  a s d w  A S D W  h j l k  shift+h shift+j L K  4 2 6 8  ф Ы в ц"
    )
    async with running(twenty48(size=8)) as pilot:
        await pilot.press(*spellings.split(), "z", "f1", "space")
        assert game_of(pilot).history.line == "LDRU" * 7


async def test_a_move_that_changes_nothing_says_so():
    async with running(twenty48(board="2,4,0/0,0,0/0,0,0")) as pilot:
        await pilot.press("left")
        await shows(pilot, "You can't move left.")
        assert game_of(pilot).history.line == ""


async def test_the_high_score_rises_with_the_score_and_survives_undo():
    async with running(twenty48(board="64,64,0/0,0,0/0,0,0")) as pilot:
        await press(pilot, "left")
        assert screen_text(pilot).splitlines()[3].split()[-3:] == ["128", "+128", "128"]
        await press(pilot, "u")
        assert screen_text(pilot).splitlines()[3].split()[-2:] == ["0", "128"]


@pytest.mark.parametrize("answer", ["enter", "y", "escape"])
async def test_the_win_is_announced_once(answer):
    async with running(twenty48(board=NEARLY_WON)) as pilot:
        await pilot.press("left", "down", "s", "right", "space")
        await shows(pilot, "Can you make 4096?")
        assert game_of(pilot).history.line == "L"
        await press(pilot, answer, "u", "left", "down")
        assert "You win" not in screen_text(pilot)
        assert game_of(pilot).history.line == "LD"


async def test_a_move_that_both_wins_and_ends_the_game_says_both():
    async with running(twenty48(board="1024,1024,8/16,32,64/128,256,512")) as pilot:
        await pilot.press("left")
        await shows(pilot, "You win!")
        assert "Game over" in screen_text(pilot)


async def test_a_new_game_keeps_its_size_and_follows_the_fog_setting():
    saved(twenty48("LD"), maze(HALL, "R"))
    async with running() as pilot:
        await pilot.press(
            "end", "enter", "down", "down", "right", "down", "down", "right", "escape"
        )
        await pilot.press("home", "enter", "n", "y")
        assert game_of(pilot).rules.size == 4
        await pilot.press("escape", *MAZE, "n", "y")
        assert not game_of(pilot).rules.fog
        await pilot.press("f", "n")
        assert not game_of(pilot).rules.fog


async def test_opening_a_game_changes_no_setting_and_one_f_does_not_carry_over(store):
    async with running(twenty48(size=6)) as pilot:
        await go(pilot, "maze")
        await pilot.press("f", "n")
        assert (game_of(pilot).rules.fog, game_of(pilot).rules.fog_lifted) == (True, False)
    assert store.settings.all() == {}


async def test_a_loss_can_be_undone_or_played_again():
    async with running(twenty48(board=NEARLY_LOST)) as pilot:
        await pilot.press("left", "up", "down")
        await shows(pilot, "Game over")
        await press(pilot, "u")
        assert "Game over" not in screen_text(pilot)
        await pilot.press("r", "enter")
        assert (len(game_of(pilot).state.tiles), game_of(pilot).moves) == (9, "")


async def test_new_game_asks_first_only_if_one_is_under_way(store):
    first = twenty48("LD", size=5)
    async with running(first) as pilot:
        await pilot.press("n", "left", "escape")
        assert game_of(pilot) is first
        await pilot.press("n", "y")
        second = game_of(pilot)
        assert (second.history.line, second.rules.size) == ("", 5)
        await pilot.press("n")
        assert game_of(pilot).meta.id != second.meta.id
    assert store.games["2048"].load(first.meta.id).history.line == first.history.line


@pytest.mark.parametrize("keys", ["", "?", "n", "v", "escape end enter", "escape end left enter"])
async def test_quit_works_from_everywhere(keys):
    """Ctrl+C ends each run of random keys in `test_input_queue.py`."""
    async with running(twenty48("LD")) as pilot:
        await pilot.press(*keys.split(), "Q")
        assert pilot.app.return_code == 0


async def test_131072_fits_its_tile():
    async with running(twenty48()) as pilot:
        for theme, size in product(("dark", "classic"), SIZES):
            pilot.app.theme = theme
            await pilot.app.play(twenty48(board="/".join([",".join(["131072"] * size)] * size)))
            await settle(pilot)
            assert screen_text(pilot).count("131072") == size**2
            await pilot.app.pop_screen()


async def test_resizing_to_anything_and_back_keeps_the_game():
    async with running(twenty48("LDRD")) as pilot:
        before = screen_text(pilot)
        for size, expected in (((40, 12), "Score"), ((39, 12), "It needs 40×12"), ((1, 1), "")):
            await pilot.resize_terminal(*size)
            await until(pilot, lambda: pilot.app.screen.size == size)  # noqa: B023
            await shows(pilot, expected)
        await pilot.resize_terminal(80, 24)
        await until(pilot, lambda: screen_text(pilot) == before)


async def test_a_large_board_says_what_size_it_needs():
    async with running(twenty48(size=8), size=(40, 12)) as pilot:
        assert "It needs 57×12" in screen_text(pilot)


async def test_the_mouse_can_drag_the_board_and_press_any_key_shown():
    async with running(twenty48()) as pilot:
        for start, end in (((30, 10), (20, 11)), ((20, 6), (22, 12)), ((20, 6), (21, 6))):
            await pilot.mouse_down(offset=start)
            await pilot.mouse_up(offset=end)
        await pilot.pause()
        assert game_of(pilot).moves == "LD"
        await click_on(pilot, "u Undo")
        assert game_of(pilot).moves == "L"
        await click_on(pilot, "n New")
        await click_on(pilot, "Yes")
        await until(pilot, lambda: "Start a new game" not in screen_text(pilot))
        await until(pilot, lambda: game_of(pilot).history.line == "")


async def test_the_screen_says_when_it_cannot_save_and_why(monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    async with running(twenty48()) as pilot:
        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", full)
            await pilot.press("left")
            await until(pilot, lambda: "Cannot save: No space left" in screen_text(pilot))
            await pilot.press("down", "escape", "enter")
            await until(pilot, lambda: "Cannot save" in screen_text(pilot))
        await until(pilot, lambda: "Cannot save" not in screen_text(pilot))
        assert Store().resume("2048").history.line == "LD"


async def test_the_player_is_told_of_a_damaged_file(data_dir):
    saved(maze(HALL, "R"))
    next(data_dir.glob("games/maze/*.json")).write_text("[/]")
    async with running() as pilot:
        await settle(pilot)
        assert "is damaged" in screen_text(pilot)


async def test_each_board_size_has_its_own_best_score():
    large = twenty48("LDRD" * 9, size=5)
    saved(large, twenty48("LDRD" * 30))
    async with running(twenty48(size=5)) as pilot:
        assert re.search(rf"BEST.*\n.* 0 +{large.state.score} ", screen_text(pilot))


async def test_autoplay_asks_before_it_costs_a_record():
    async with running(game := twenty48("LD")) as pilot:
        await press(pilot, "p")
        assert "will not count" in screen_text(pilot)
        await press(pilot, "left", "escape")
        assert game_of(pilot) is game
        await pilot.press("p", "y")
        await until(pilot, lambda: game_of(pilot).meta.unranked == "autoplay")
        await pilot.press("p", "p")
        assert pilot.app.screen.autoplaying


async def test_a_game_that_is_pasted_while_it_is_open_loses_no_move():
    async with running(daily(Store(), "2048")) as pilot:
        pilot.app.post_message(events.Paste("tui-games 2048 --daily"))
        await until(pilot, lambda: len(pilot.app.screen_stack) == 3)
        await press(pilot, "left", "down", "right")
        moves = game_of(pilot).moves
        await press(pilot, "escape", "up")
    assert Store().resume("2048").moves == f"{moves}U" != "U"


async def test_pressing_n_again_and_again_leaves_no_games(store):
    async with running(twenty48()) as pilot:
        await pilot.press(*"n" * 10)
    assert store.games["2048"].summaries() == []


async def test_an_unbound_letter_says_so():
    async with running(twenty48()) as pilot:
        await press(pilot, "é")
        assert "“é” does nothing here" in screen_text(pilot)
        assert "Press ? to see the keys" in screen_text(pilot)
        await press(pilot, "escape", "z")
        await shows(pilot, "does nothing here")
