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
"""A job is not paused until it has used this much CPU time since it first reported progress.

So a job that spent its whole head start on imports still gets a little time to search.
"""


class _CancelledError(Exception):
    """Raised inside a job to end it, once nobody is waiting for its result."""


class HeadStart(Generic[T]):
    """A job that runs for a moment and, if it needs longer, is paused until `finish` is called.

    Pausing the job keeps it from slowing down more urgent work, such as drawing the first screen.
    """

    def __init__(self, job: Callable[[], T], seconds: float) -> None:
        """Start `job` on another thread, and wait at most `seconds` for it to end."""
        self._result: Future[T] = Future()
        self._fraction_done = 0.0
        self._cancelled = False
        self._cpu_time_at_first_report: float | None = None
        self._may_go_on = Event()
        """Set while the job may run, and clear while it is to pause."""
        self._may_go_on.set()
        # A daemon thread, so that a paused job never keeps the program from ending.
        thread = Thread(target=self._run, args=[job], name="head-start", daemon=True)
        thread.start()
        wait([self._result], timeout=seconds)
        self._may_go_on.clear()  # An unfinished job pauses at one of its reports of progress.

    @property
    def done(self) -> bool:
        return self._result.done()

    def finish(self) -> T:
        """Let the job go on, wait for it to end, and return its result.

        While waiting, pass on the job's progress. If the progress listener raises an error, the job
        is cancelled.
        """
        self._may_go_on.set()
        try:
            while not self.done:
                progress.report(self._fraction_done)
                wait([self._result], timeout=POLL_SECONDS)
        finally:
            self._cancelled = True  # This makes no difference to a job that has ended.
        return self._result.result()

    def _run(self, job: Callable[[], T]) -> None:
        """Do the job, on its own thread, and keep its result or its error for `finish`."""
        try:
            with progress.listening(self._note_progress):
                self._result.set_result(job())
        except Exception as error:  # `finish` raises it again, on the caller's thread.
            self._result.set_exception(error)

    def _note_progress(self, fraction: float) -> None:
        """Note the job's progress, and pause or cancel the job if need be. Runs on its thread."""
        self._fraction_done = fraction
        if self._cpu_time_at_first_report is None:
            self._cpu_time_at_first_report = time.thread_time()
        seconds_searched = time.thread_time() - self._cpu_time_at_first_report
        if seconds_searched > LEAST_SEARCH_SECONDS:
            self._may_go_on.wait()
        if self._cancelled:
            raise _CancelledError
