import asyncio
import time
from threading import Event

import pytest
from textual._context import active_app
from textual.css.stylesheet import Stylesheet
from textual.pilot import Pilot

from tui_games.core import progress
from tui_games.tui.input_queue import InputQueue

GIVE_UP_SECONDS = 90
"""Longer than a test waits for it to be cancelled, which then fails rather than hangs."""


@pytest.fixture(autouse=True)
def wait_for_work_and_not_for_time(monkeypatch):
    """The pilot guesses from the processor's load that the app is idle, which is slow on a quick
    machine and wrong on a busy one. Have it look at what the app still has to do."""
    for module in ("textual.app", "textual.pilot"):
        monkeypatch.setattr(f"{module}.wait_for_idle", _until_idle)
    # This sends a message to every widget, several times for each key.
    monkeypatch.setattr(Pilot, "_wait_for_screen", _until_idle)
    monkeypatch.setattr("tui_games.tui.widgets.panel.FIGURES_DELAY_SECONDS", 0.0001)


@pytest.fixture(autouse=True)
def leave_the_real_clipboard_alone(monkeypatch):
    monkeypatch.setattr("tui_games.tui.screens.sharing.copy_to_system", lambda text: True)


async def _until_idle(*_):
    app, calm_rounds = active_app.get(), 0
    while calm_rounds < 4 and app.screen_stack and app.return_code is None:
        await asyncio.sleep(0)
        calm_rounds = 0 if _has_work(app) else calm_rounds + 1
        if app.screen_stack and not _has_messages(app):
            app.screen._on_timer_update()


def _has_work(app):
    if not app.screen_stack:
        return False
    screen = app.screen
    return app._resize_timer or screen._callbacks or screen._layout_required or _has_messages(app)


def _has_messages(app):
    """True unless every widget is waiting on its empty queue."""
    return any(
        node.message_queue_size
        or not (node._closing or node._message_queue.ready_event._waiters)
        or getattr(node, "_update_queued", False)
        for node in (app, *app.screen.walk_children(with_self=True))
    )


@pytest.fixture(scope="session")
def parsed_styles():
    return {}


@pytest.fixture(autouse=True)
def parse_each_stylesheet_once(monkeypatch, parsed_styles):
    parse = Stylesheet._parse_rules

    def remembered(sheet, css, **options):
        key = css, *options.items(), *sheet._variables.items()
        if key not in parsed_styles:
            parsed_styles[key] = parse(sheet, css, **options)
        return parsed_styles[key]

    monkeypatch.setattr(Stylesheet, "_parse_rules", remembered)


class EndlessJob:
    """Stands in for slow work. It says that it is half done until released or cancelled."""

    def __init__(self):
        self.begun = self.ended = 0
        self.released, self.result = Event(), None

    def __call__(self, *arguments, **options):
        self.begun += 1
        deadline = time.monotonic() + GIVE_UP_SECONDS
        try:
            while not self.released.is_set() and time.monotonic() < deadline:
                progress.report(0.5)
                time.sleep(0.005)
        finally:
            self.ended += 1
        return self.result


@pytest.fixture
def endless_job():
    job = EndlessJob()
    yield job
    job.released.set()


@pytest.fixture(autouse=True)
def read_every_ending_at_once(monkeypatch):
    """The pilot answers an ending sooner than a person could have read it."""
    monkeypatch.setattr(InputQueue, "give_time_to_read", lambda queue, keys: None)
