"""What Ctrl+P finds for the words that people type."""

from collections import Counter
from pathlib import Path

import pytest

import tui_games
from tests.support import maze, twenty48
from tests.tui.maze.support import FIELD
from tests.tui.support import game_of, go, press, running, screen_text, shows, until
from tui_games.maze.campaign import CAMPAIGN
from tui_games.tui import search_words
from tui_games.tui.commands import MOST_FOR_FEW_LETTERS, commands_on
from tui_games.tui.places import PLACES
from tui_games.tui.search import search, terms_of
from tui_games.tui.themes import THEME

ANYWHERE = {
    "exit": "Save and quit",
    "controls": "Change keys",
    "keys": "Change keys",
    "colour": "Next theme",
    "light": "Light theme",
    "dark mode": "Dark theme",
    "stats": "High scores",
    "Leaderboards": "High scores",
    "level 12": "Level 12 ",
    "level 1": "Level 1 ",
    "5x5": "5×5 board",
    "switch to the maze": "Play the maze",
    "rules": "Help",
    "setings": "Settings",
    "turn off the animations": "Animation",
    "how do I play?": "Help",
}


async def first_found(pilot, typed):
    pilot.app.screen.query_one("CommandInput").value = typed
    await press(pilot, "end")
    return pilot.app.screen.query_one("CommandList").options[0].hit.text


@pytest.mark.parametrize(
    ("game", "here"),
    [
        (None, {"reset": "New game of 2048", "undo": "Undo: only in a game"}),
        (twenty48("L"), {"reset": "New game", "solve": "Autoplay", "take back": "Undo"}),
        (maze(FIELD, "R"), {"zoom": "Whole map", "restart": "Restart", "reveal": "Fog on or off"}),
    ],
    ids=["menu", "2048", "maze"],
)
async def test_everyday_words_find_the_right_thing_first(game, here):
    async with running(game) as pilot:
        await press(pilot, "ctrl+p")
        for typed, wanted in (ANYWHERE | here).items():
            assert (await first_found(pilot, typed)).startswith(wanted), typed


def test_a_search_needs_one_word_that_means_something():
    things = [terms_of("Play the maze", "", []), terms_of("Café", "", [])]
    assert search("the zebra", things) == {}
    assert [*search("the cafe", things)] == [1]
    assert [*search("the", things)] == [0]


def test_other_names_are_only_given_to_things_that_exist():
    folder = Path(tui_games.__file__).parent / "tui"
    files = [path for path in folder.rglob("*.py") if path.stem != "search_words"]
    source = "".join(path.read_text(encoding="utf-8") for path in files)
    for action in search_words.FOR_ACTIONS:
        assert f'"{action.partition("(")[0]}' in source
    assert set(search_words.FOR_PLACES) == set(PLACES)
    assert set(search_words.FOR_THEMES) <= set(THEME.values)


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("load", "There are no games here yet"),
        ("maze rules", "How to play the maze"),
        ("azerty", "Where the letters are"),
        ("controls", "Move up"),
        ("5x5", "2048 · 5×5"),
        ("new maze", "Maze · Random 9×13"),
        ("music", "Sound: these games have none."),
    ],
)
async def test_what_is_found_can_be_opened(typed, shown):
    async with running() as pilot:
        await pilot.press("ctrl+p", *typed, "enter")
        await shows(pilot, shown)


async def test_a_level_opens_by_its_number_from_under_two_dialogs():
    async with running() as pilot:
        await go(pilot, "settings")
        await pilot.press("end", "enter", "ctrl+p", *"level 12", "enter")
        await shows(pilot, "Maze · ")
        assert game_of(pilot).rules.origin.name == list(CAMPAIGN)[11]
        assert not any(screen.is_modal for screen in pilot.app.screen_stack)


async def test_a_command_chosen_over_a_question_answers_it_with_no():
    async with running(game := twenty48("LD")) as pilot:
        await pilot.press("n", "ctrl+p", *"undo", "enter")
        await until(pilot, lambda: not pilot.app.screen.is_modal and game_of(pilot).moves == "L")
        assert game_of(pilot).meta.id == game.meta.id


@pytest.mark.parametrize("game", [twenty48("L"), maze("P" + "." * 60 + "$")], ids=["2048", "maze"])
async def test_autoplay_does_not_go_on_under_the_search(game):
    async with running(game) as pilot:
        page = pilot.app.screen
        await pilot.press("p")
        if pilot.app.screen.is_modal:
            await pilot.press("y")
        await until(pilot, lambda: page.autoplaying and page.game.moves != game.moves)
        await pilot.press("ctrl+p")
        assert "Search for" in screen_text(pilot)
        assert not page.autoplaying
        assert not any(each.group == "autoplay" and each.is_running for each in pilot.app.workers)


@pytest.mark.parametrize("place", ["menu", "editor", "levels", "records", "maze", "train"])
async def test_no_two_of_a_pages_commands_go_by_one_name(place):
    async with running() as pilot:
        await go(pilot, place)
        titles = Counter(command.title for command in commands_on(pilot.app.screen))
        assert [title for title, count in titles.items() if count > 1] == []


async def test_a_few_letters_list_only_the_best_and_a_word_lists_everything():
    async with running() as pilot:
        await press(pilot, "ctrl+p", *"lev")
        results = pilot.app.screen.query_one("CommandList")
        best = [option.hit.text for option in results.options]
        await press(pilot, "e")
        every = [option.hit.text for option in results.options]
    assert best == every[:MOST_FOR_FEW_LETTERS]
    assert len(every) > len(CAMPAIGN)
