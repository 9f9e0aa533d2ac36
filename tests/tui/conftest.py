import time
from threading import Event

import pytest

from tui_games.core import progress

GIVE_UP_SECONDS = 90
"""Longer than a test waits for it to be cancelled, which then fails rather than hangs."""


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
