"""Everywhere that a player can go. The menu's buttons and Ctrl+P's list both come from `PLACES`.

Each place has a "visit": an async function that takes the player there. A visit that opens a page
first calls `show_menu`, which closes every other page, so that no page is ever open twice.

Each screen is imported only when it is first opened, so that the app starts quickly.
"""

from collections.abc import Awaitable, Callable
from functools import partial
from types import MappingProxyType
from typing import NamedTuple

from tui_games.maze.rules import NAME as MAZE
from tui_games.play import guided, one_attempt
from tui_games.play.my_levels import open_named
from tui_games.play.one_attempt import Daily
from tui_games.play.opening import Edit, resume_or_new
from tui_games.tui.base import BaseApp, Deal
from tui_games.tui.screens.pickers import TodayDialog, size_picker
from tui_games.twenty48.rules import NAME as TWENTY48

Visit = Callable[[BaseApp], Awaitable[None]]
"""A function that takes the player to a place."""

BELOW = "below"
"""The row of buttons under the two games' cards."""


class Place(NamedTuple):
    name: str
    """What Ctrl+P calls it."""
    visit: Visit
    button: str = ""
    """The label of its button on the menu, if it has one."""
    row: str = ""
    """Where its button is on the menu: on a game's card, or `BELOW`."""
    listed: bool = True
    """False if Ctrl+P shows it only once a search finds it."""


def _visit_to_play(deal: Deal) -> Visit:
    """Return a visit that plays the game that `deal` finds or makes."""

    async def visit(app: BaseApp) -> None:
        await app.start(deal)

    return visit


def _visit_to_resume(kind: str) -> Visit:
    """Return a visit that continues the last game of 2048 or of the maze, or else starts one."""
    return _visit_to_play(lambda store: resume_or_new(store, kind))


def _visit_to_daily(which: Daily) -> Visit:
    """Return a visit that plays one of today's three games."""
    return _visit_to_play(lambda store: one_attempt.daily(store, which))


async def _choose_todays_game(app: BaseApp) -> None:
    """Ask which of today's games to play, and play it."""
    standings = await app.run_job("Opening the games", lambda: one_attempt.standings(app.store))
    which = await app.push_screen_wait(TodayDialog(standings))
    if which is not None:
        await app.start(lambda store: one_attempt.daily(store, which))


async def _choose_new_2048(app: BaseApp) -> None:
    """Ask what kind of new game of 2048 to play, and play it."""
    deal = await app.push_screen_wait(size_picker(app.store))
    if deal is not None:
        await app.start(deal)


async def _open_training(app: BaseApp) -> None:
    """Read what the Train screen needs from the store, and then open that screen."""
    from tui_games.play.training import usual_home
    from tui_games.tui.twenty48.train import TrainScreen

    # `home` is the corner where this player keeps the largest tile. Lessons are turned to match.
    home = await app.run_job("Reading your games", lambda: usual_home(app.store))
    # Read the mistakes now, so that the store caches them and the screen need not wait for them.
    await app.run_job("Reading your mistakes", app.store.mistakes.all)
    await app.show_menu()
    await app.push_screen(TrainScreen(home))


async def _open_levels(app: BaseApp) -> None:
    from tui_games.tui.maze.picker import LevelPicker

    await app.show_menu()
    await app.push_screen(LevelPicker())


async def _open_editor(app: BaseApp) -> None:
    """Open the level editor, to continue an unsaved drawing or to start a new one."""
    # Given no name, `open_named` returns the latest unsaved drawing, or a blank map.
    level = await app.run_job("Opening the level", lambda: open_named(app.store, name=None))
    await app.show_menu()  # Close the other pages, so that the editor opens on top of the menu.
    await app.open(Edit(level))


async def _open_records(app: BaseApp, *, saved_games: bool = False) -> None:
    from tui_games.tui.screens.records import RecordsScreen

    await app.show_menu()
    await app.push_screen(RecordsScreen(saved_games=saved_games))


async def _open_settings(app: BaseApp) -> None:
    from tui_games.tui.screens.settings import SettingsDialog

    await app.push_screen(SettingsDialog())


async def _open_keys(app: BaseApp) -> None:
    from tui_games.tui.screens.settings import KeysDialog

    await app.push_screen(KeysDialog())


async def _open_game_with_help(app: BaseApp, kind: str) -> None:
    """Open a game of 2048 or of the maze, with its help on top."""
    await app.start(lambda store: resume_or_new(store, kind))
    await app.run_action("help")


PLACES = MappingProxyType(
    {
        TWENTY48: Place("Play 2048", _visit_to_resume(TWENTY48), "Play", TWENTY48),
        "sizes": Place("New game of 2048: choose a board size", _choose_new_2048, "New", TWENTY48),
        "guided": Place("Guided game: 2048 with a coach", _visit_to_play(guided.next_game)),
        "train": Place(
            "Train: 2048 lessons, mistakes and progress", _open_training, "Train", TWENTY48
        ),
        MAZE: Place("Play the maze", _visit_to_resume(MAZE), "Play", MAZE),
        "levels": Place("Maze levels", _open_levels, "Levels", MAZE),
        "descent": Place(
            "The descent: maze after maze, until your oil runs out",
            _visit_to_play(one_attempt.descent),
            "Descent",
            MAZE,
        ),
        "editor": Place("Level editor", _open_editor, "Editor", MAZE),
        "today": Place("Today's games", _choose_todays_game, "Today's games", BELOW),
        "daily-2048": Place("Daily 2048", _visit_to_daily(Daily.TWENTY48), listed=False),
        "daily-descent": Place(
            "Daily maze: the descent", _visit_to_daily(Daily.DESCENT), listed=False
        ),
        "daily-puzzle": Place("Daily maze puzzle", _visit_to_daily(Daily.PUZZLE), listed=False),
        "records": Place("High scores", _open_records, "High scores", BELOW),
        "saved": Place("Saved games", partial(_open_records, saved_games=True)),
        "settings": Place("Settings", _open_settings, "Settings", BELOW),
        "keys": Place("Change keys: in Settings", _open_keys, listed=False),
        "rules-2048": Place(
            "How to play 2048", partial(_open_game_with_help, kind=TWENTY48), listed=False
        ),
        "rules-maze": Place(
            "How to play the maze", partial(_open_game_with_help, kind=MAZE), listed=False
        ),
        "menu": Place("Menu", lambda app: app.show_menu()),
    }
)
"""Every place, by the name that the action `app.go` takes."""
