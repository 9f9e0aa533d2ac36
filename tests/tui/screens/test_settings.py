import pytest

from tests.support import HALL, maze, twenty48
from tests.tui.support import MAZE, click_on, game_of, press, running, screen_text, shows
from tui_games.store.store import Store
from tui_games.tui.keys import REBINDABLE, UNDO

SETTINGS = ("end", "enter")
UNDO_ROW = REBINDABLE.index(UNDO)


async def test_settings_persist_and_take_effect():
    async with running(motion=True) as pilot:
        await pilot.press(
            *SETTINGS, "right", "down", "enter", "down", "left", "down", "down", "right"
        )
    assert Store().settings.all() == {"theme": "light", "motion": "off", "size": "3", "fog": "off"}
    async with running(motion=True) as pilot:
        assert (pilot.app.theme, pilot.app.animation_level) == ("light", "none")
        await pilot.press(*MAZE)
        assert not game_of(pilot).rules.fog


@pytest.mark.parametrize(
    ("keyboard", "keys", "footer", "listed"),
    [("AZERTY", "qsdzu", "ctrl+q Quit", "← q h"), ("Cyrillic", "фыВцг", "г Undo", "↑ ц л")],
)
async def test_a_ready_keyboard_moves_and_the_footer_and_help_follow(
    keyboard, keys, footer, listed, store
):
    store.settings.set("keyboard", keyboard)
    store.writer.flush()
    async with running(twenty48()) as pilot:
        await pilot.press(*keys)
        assert (game_of(pilot).history.line, game_of(pilot).moves) == ("LDRU", "LDR")
        assert screen_text(pilot).splitlines()[-1].startswith(" ←↑↓→ Move")
        assert footer in screen_text(pilot)
        await press(pilot, "?")
        assert listed in screen_text(pilot)


async def test_a_key_can_be_rebound_and_reset():
    async with running(maze(HALL, "RR")) as pilot:
        change_undo = ("escape", *SETTINGS, "end", "enter", *["down"] * UNDO_ROW)
        await pilot.press(*change_undo, "enter", "z", "escape", "escape", *MAZE)
        await press(pilot, "u", "z")
        assert (game_of(pilot).moves, "z Undo" in screen_text(pilot)) == ("R", True)
        await pilot.press(*change_undo, "backspace", "escape", "escape", *MAZE, "u")
        assert game_of(pilot).moves == ""


@pytest.mark.parametrize(("row", "key", "owner"), [(0, "t", "“Theme”"), (UNDO_ROW, "p", "editor")])
async def test_a_key_that_something_else_needs_cannot_be_taken(row, key, owner):
    async with running() as pilot:
        await pilot.press(*SETTINGS, "end", "enter", *["down"] * row, "enter", key)
        await shows(pilot, f"{owner} needs that key")
        assert (pilot.app.keymap, pilot.app.theme) == ({}, "dark")


async def test_no_is_still_n_when_new_has_another_key(store):
    store.settings.set("key.new", "m")
    store.writer.flush()
    async with running(game := twenty48("LD")) as pilot:
        await press(pilot, "m", "m")
        assert "Start a new game?" in screen_text(pilot)
        await press(pilot, "n")
        assert game_of(pilot) is game


async def test_a_click_changes_a_value(store):
    async with running() as pilot:
        await press(pilot, *SETTINGS)
        await click_on(pilot, "QWERTY")
    assert store.settings.all() == {"keyboard": "AZERTY"}


async def test_a_key_chosen_before_explore_wanted_it_still_works_and_so_does_the_help(store):
    store.settings.set("key.right", "o")
    store.writer.flush()
    async with running(maze(HALL)) as pilot:
        await press(pilot, "o")
        assert game_of(pilot).moves == "R"
        await press(pilot, "?")
        await shows(pilot, "How to play")


async def test_a_new_theme_reaches_the_page_under_a_dialog_and_the_pages_behind_it():
    async with running() as pilot:
        menu = pilot.app.screen
        dark = menu.query_one("KeyBar").styles.background
        await press(pilot, "enter", "?", "t")
        light = pilot.app.screen_stack[-2].query_one("KeyBar").styles.background
        await press(pilot, "escape", "escape")
        assert menu.query_one("KeyBar").styles.background == light != dark
