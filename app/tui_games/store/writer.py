"""A thread that does the writing, so that no key ever waits for the disk."""

from collections.abc import Callable
from threading import Condition, Thread

from tui_games.core.text import printable

GATHER_SECONDS = 0.06
"""How long changes collect before a write: quick keys share one, and the screen paints first."""
SLOWEST_GATHER_SECONDS = 0.17
BYTES_PER_SECOND = 800_000
"""Large saves are spaced out, within those two limits, to stay under this."""
RETRY_SECONDS = 1.0

Job = Callable[[], None]
Submit = Callable[[str, Job], None]


class Writer:
    """Runs the newest job under each key, and keeps retrying any that fails."""

    def __init__(self, bytes_written: Callable[[], int]) -> None:
        self._bytes_written = bytes_written
        self.save_error = ""
        """Why the last attempt to write failed, or nothing if it worked."""
        self.on_save_error: Callable[[str], object] = lambda error: None
        """Called, from the writing thread, whenever `save_error` changes."""
        self._jobs: dict[str, Job] = {}
        self._changed = Condition()
        self._rounds_begun = self._rounds_ended = self._round_awaited = 0
        self._thread: Thread | None = None

    def submit(self, key: str, job: Job) -> None:
        with self._changed:
            idle = not self._jobs
            self._jobs.pop(key, None)  # So that jobs run in the order of their last change.
            self._jobs[key] = job
            if self._thread is None:
                self._thread = Thread(target=self._run, name="store", daemon=True)
                self._thread.start()
            if idle:
                self._changed.notify_all()

    def is_waiting(self, prefix: str) -> bool:
        with self._changed:
            return any(key.startswith(prefix) for key in self._jobs)

    def flush(self, timeout: float | None = None) -> None:
        """Wait until everything is written, or a fresh attempt has failed or taken too long."""
        with self._changed:
            while self._jobs:
                self._round_awaited = self._rounds_begun + 1
                self._changed.notify_all()
                ended = self._changed.wait_for(
                    lambda: not self._jobs or self._rounds_ended >= self._round_awaited, timeout
                )
                if self.save_error or not ended:
                    return

    def _run(self) -> None:
        gather = GATHER_SECONDS
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._jobs)
                pause = RETRY_SECONDS if self.save_error else gather
                self._changed.wait_for(lambda: self._round_awaited > self._rounds_begun, pause)
                self._rounds_begun += 1
                jobs = list(self._jobs.items())
            before = self._bytes_written()
            failures = [_attempt(job) for _, job in jobs]
            wanted = (self._bytes_written() - before) / BYTES_PER_SECOND
            gather = min(max(wanted, GATHER_SECONDS), SLOWEST_GATHER_SECONDS)
            with self._changed:
                for (key, job), failure in zip(jobs, failures, strict=True):
                    if not failure and self._jobs.get(key) is job:
                        del self._jobs[key]
                error = next(filter(None, failures), "")
                if error != self.save_error:
                    self.save_error = error
                    self.on_save_error(error)
                self._rounds_ended += 1
                self._changed.notify_all()


def _attempt(job: Job) -> str:
    """Run a job, and return why it failed, if it did."""
    try:
        job()
    except Exception as error:  # Even a bug must show on screen, not end saving in silence.
        return printable(getattr(error, "strerror", None) or str(error) or repr(error))
    return ""
