"""? and Ctrl+P work on every screen and in every dialog, and Esc comes back from them."""

import pkgutil
from importlib import import_module

import pytest
from textual.command import CommandPalette
from textual.screen import Screen

from tests.support import AMBUSH, NEARLY_LOST, maze, twenty48
from tests.tui.support import go, press, running, screen_text, settle
from tui_games import tui
from tui_games.tui.screens.help import HelpDialog

PLAYED = twenty48("LDRD")
WAYS = {
    "MenuScreen": (None, ""),
    "Twenty48Screen": (PLAYED, ""),
    "ConfirmDialog": (PLAYED, "n"),
    "ReviewScreen": (PLAYED, "v"),
    "CopyScreen": (twenty48("L", board=NEARLY_LOST), "c"),
    "MazeScreen": (maze(AMBUSH), ""),
    "MazeReplayScreen": (maze("P.$", "RR"), "v"),
    "DescentScreen": ("descent", ""),
    "PickerDialog": ("sizes", ""),
    "TodayDialog": ("today", ""),
    "TrainScreen": ("train", ""),
    "ExerciseScreen": ("train", "enter"),
    "ProgressScreen": ("train", "end enter"),
    "LevelPicker": ("levels", ""),
    "EditorScreen": ("editor", ""),
    "DetailsDialog": ("editor", "i up"),
    "RecordsScreen": ("records", ""),
    "SettingsDialog": ("settings", ""),
    "KeysDialog": ("keys", ""),
    "PressKeyDialog": ("keys", "enter"),
}
"""For each screen, the game or the place to start from, and the keys that lead on to it."""
OTHERS = {
    "HelpDialog",  # Each test below opens it.
    "WaitingDialog",  # It keeps keys until its job is done.
    "NewPackDialog",  # It has only text fields, in which ? is typed.
}


@pytest.mark.parametrize("name", WAYS)
async def test_help_and_search_open_and_close(name):
    start, keys = WAYS[name]
    async with running(None if isinstance(start, str) else start) as pilot:
        if isinstance(start, str):
            await go(pilot, start)
        await pilot.press(*keys.split())
        await settle(pilot)
        screen = pilot.app.screen
        assert type(screen).__name__ == name
        await press(pilot, "ctrl+p")
        assert "Search for" in screen_text(pilot)
        await press(pilot, "escape", "?")
        assert isinstance(pilot.app.screen, HelpDialog)
        await press(pilot, "ctrl+p")
        assert isinstance(pilot.app.screen, CommandPalette)
        await press(pilot, "escape", "escape")
        assert pilot.app.screen is screen


def test_no_screen_is_left_out():
    screens = set()
    for module in pkgutil.walk_packages(tui.__path__, "tui_games.tui."):
        if ".terminal." not in module.name:
            classes = [each for each in vars(import_module(module.name)).values() if is_ours(each)]
            screens |= {each.__name__ for each in classes if not each.__subclasses__()}
    assert screens <= {*WAYS, *OTHERS}


def is_ours(thing):
    is_screen = isinstance(thing, type) and issubclass(thing, Screen)
    return is_screen and thing.__module__.startswith("tui_games")


@pytest.mark.parametrize(("place", "words"), [("settings", "at once"), ("today", "one attempt")])
async def test_a_dialog_of_the_menu_has_help_of_its_own(place, words):
    async with running() as pilot:
        await go(pilot, place)
        await press(pilot, "?")
        assert words in screen_text(pilot)
