"""Ways to run the app, and to read what is on the screen."""

from contextlib import asynccontextmanager
from functools import partial
from time import monotonic
from unittest.mock import patch

from tui_games.play.opening import Edit, Play, Watch
from tui_games.store.drafts import OpenLevel
from tui_games.store.store import Store
from tui_games.tui.app import GamesApp
from tui_games.tui.jobs import FOREGROUND

GIVE_UP_SECONDS = 60
KEYS = {"U": "up", "D": "down", "L": "left", "R": "right", ".": "space"}
RECORDS = ("end", "left", "enter")
MAZE = ("home", "right", "right", "right", "enter")
LEVELS = ("home", "right", "right", "right", "right", "enter")


def make_app(game=None, *, motion=False, watching=False):
    if isinstance(game, OpenLevel):
        opening = Edit(game)
    else:
        opening = game and (Watch(game) if watching else Play(game))
    with patch("textual.constants.TEXTUAL_ANIMATIONS", "full" if motion else "none"):
        return GamesApp(Store(), opening)


@asynccontextmanager
async def running(game=None, size=(80, 24), **options):
    app = make_app(game, **options)
    async with app.run_test(size=size, notifications=True) as pilot:
        await settle(pilot)
        pilot.press = partial(_press_and_wait, pilot, pilot.press)
        yield pilot
    app.store.writer.flush()


async def _press_and_wait(pilot, send, *keys):
    """The pilot does not know of the input queue. A slow job's dialog ends the wait."""
    await send(*keys)
    queue = pilot.app.input_queue
    await until(pilot, lambda: queue.idle or queue.paused or pilot.app.return_code is not None)
    if pilot.app.return_code is None:
        await pilot.pause()


async def settle(pilot):
    await pilot.pause()
    await until(pilot, lambda: all(_is_at_rest(pilot.app, each) for each in pilot.app.workers))
    await pilot.pause()


def _is_at_rest(app, worker):
    asking = app.screen.is_modal and not app.input_queue.paused
    return worker.is_finished or (asking and worker.group == FOREGROUND)


async def until(pilot, ready):
    deadline = monotonic() + GIVE_UP_SECONDS
    while not ready():
        assert monotonic() < deadline, f"gave up waiting; the screen shows:\n{screen_text(pilot)}"
        await pilot.pause(0.004)


def game_of(pilot):
    return pilot.app.screen.game


def screen_text(pilot):
    return "\n".join(strip.text for strip in pilot.app.screen._compositor.render_strips())


async def click_on(pilot, words):
    await pilot.pause()
    lines = screen_text(pilot).splitlines()
    y = max(y for y, line in enumerate(lines) if words in line)
    await pilot.click(offset=(lines[y].index(words), y))
    await settle(pilot)


async def press(pilot, *keys):
    """Press each key, and let all that it sets off come to rest before the next."""
    for key in keys:
        await pilot.press(key)
        await settle(pilot)


async def go(pilot, place):
    """Go to one of the app's places, as the menu and the palette do."""
    await pilot.app.run_action(f"go({place!r})")
    await settle(pilot)


async def shows(pilot, words):
    await until(pilot, lambda: words in screen_text(pilot))


def cell_styles(pilot, y):
    """Return the style that each column of a row of the screen was last drawn in."""
    strip = pilot.app.screen._compositor.render_strips()[y]
    return [segment.style for segment in strip for _ in segment.text]
