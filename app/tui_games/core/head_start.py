"""Work that is begun before there is a screen on which to show its progress."""

import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from threading import Event, Thread
from typing import Generic, TypeVar

from tui_games.core import progress

T = TypeVar("T")

POLL_SECONDS = 0.02
LEAST_SEARCH_SECONDS = 0.01
"""A job that spent its head start on imports still gets this long to search, before it rests."""


class _CancelledError(Exception):
    """Raised inside a job to end it, once nobody is waiting for its result."""


class HeadStart(Generic[T]):
    """A job that runs for a moment and, if that is not enough, rests until `finish` is called.

    It rests so that it does not slow down whatever has to be done first, such as drawing a screen.
    """

    def __init__(self, job: Callable[[], T], seconds: float) -> None:
        """Start `job` on another thread, and wait at most `seconds` for it to end."""
        self._result: Future[T] = Future()
        self._fraction_done = 0.0
        self._cancelled = False
        self._first_report: float | None = None
        """The CPU time that the job had used when it first reported its progress."""
        self._may_go_on = Event()
        self._may_go_on.set()
        # A daemon, so that a job which is resting never keeps the program from ending.
        thread = Thread(target=self._run, args=[job], name="head-start", daemon=True)
        thread.start()
        wait([self._result], timeout=seconds)
        self._may_go_on.clear()

    @property
    def done(self) -> bool:
        return self._result.done()

    def finish(self) -> T:
        """Let the job go on, and return its result.

        While it waits, this reports the job's progress. A listener may raise an error from such a
        report, which cancels the job.
        """
        self._may_go_on.set()
        try:
            while not self.done:
                progress.report(self._fraction_done)
                wait([self._result], timeout=POLL_SECONDS)
        finally:
            self._cancelled = True
        return self._result.result()

    def _run(self, job: Callable[[], T]) -> None:
        """Do the job, on its own thread, and keep its result or its error for `finish`."""
        try:
            with progress.listening(self._listen):
                self._result.set_result(job())
        except Exception as error:  # `finish` raises it again, on the caller's thread.
            self._result.set_exception(error)

    def _listen(self, fraction: float) -> None:
        """Take a report of progress, on the job's thread. This is where it rests or is ended."""
        self._fraction_done = fraction
        if self._first_report is None:
            self._first_report = time.thread_time()
        seconds_searched = time.thread_time() - self._first_report
        if seconds_searched > LEAST_SEARCH_SECONDS:
            self._may_go_on.wait()
        if self._cancelled:
            raise _CancelledError
