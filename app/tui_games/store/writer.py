"""Saving in the background, so that no key ever waits for the disk."""

from collections.abc import Callable
from threading import Condition, Event, Lock, Thread
from typing import Any, Generic, TypeVar

from tui_games.core.text import printable
from tui_games.store.folder import Folder

T = TypeVar("T")
Waiting = dict[tuple["Unwritten[Any]", str], Any]

GATHER_SECONDS = 0.1
"""How long a change waits to be written, so that quick keys share one write."""
RETRY_SECONDS = 1.0
LINGER_SECONDS = 3.0
"""How long the thread waits for more work. Starting one for every move would delay its painting."""


class Writer:
    """Writes what is in each `Unwritten`, under the store's lock, and retries whatever fails."""

    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self.save_error = ""
        """Why the last attempt to write failed, or nothing if it worked."""
        self.on_save_error: Callable[[str], object] = lambda error: None
        """Called, from the writing thread, whenever `save_error` changes."""
        self.waiting: Waiting = {}
        """The values to write, by buffer and key, oldest first. The dictionary is replaced and
        never changed, so any thread may read it without a lock."""
        self._changing = Condition()
        self._writing = Lock()
        self._running = False
        self._stopped = Event()

    def submit(self, buffer: "Unwritten[T]", key: str, value: T) -> None:
        with self._changing:
            self.waiting = self._without(buffer, key) | {(buffer, key): value}
            self._changing.notify()
            if not (self._running or self._folder.read_only):
                self._running = True
                Thread(target=self._run, name="store", daemon=True).start()

    def drop(self, buffer: "Unwritten[Any]", key: str) -> None:
        with self._changing:
            self.waiting = self._without(buffer, key)

    def try_the_folder(self) -> None:
        """Take the store's lock once, so that `save_error` is known before the first move."""
        self.submit(Unwritten[bool](self, lambda key, value: None), "lock", True)

    def unsaved_work(self) -> str:
        """Name what the player would lose if nothing more could be written, if anything."""
        return next((buffer.what for buffer, _ in self.waiting if buffer.what), "")

    def flush(self, timeout: float | None = None) -> None:
        """Write now. Return when all is written, something fails, or `timeout` has passed."""

        def write_everything() -> None:
            self._write_waiting()
            # One write can lead to another.
            while self.waiting and not self.save_error and not self._stopped.is_set():
                self._write_waiting()

        if not self._folder.read_only:
            thread = Thread(target=write_everything, name="store", daemon=True)
            thread.start()
            thread.join(timeout)

    def stop(self) -> None:
        """Let a write that has begun finish, and make no more. Call `flush` first to keep all."""
        with self._writing:
            self._stopped.set()

    def _run(self) -> None:
        """Write at intervals, until nothing is waiting."""
        while not self._stopped.wait(RETRY_SECONDS if self.save_error else GATHER_SECONDS):
            self._write_waiting()
            with self._changing:
                if not self._changing.wait_for(lambda: self.waiting, LINGER_SECONDS):
                    self._running = False
                    return

    def _write_waiting(self) -> None:
        with self._writing:
            if self._stopped.is_set():
                return
            failures = [self._attempt(buffer, key) for buffer, key in self.waiting]
            error = next(filter(None, failures), "")
            if error != self.save_error:
                self.save_error = error
                self.on_save_error(error)

    def _attempt(self, buffer: "Unwritten[Any]", key: str) -> str:
        """Write one value, and return why that failed, if it did."""
        try:
            with self._folder.locked():
                if (value := buffer.get(key)) is not None:  # None if it has just been dropped.
                    buffer.write(key, value)
        except Exception as error:  # Even a bug must show on screen, not end saving in silence.
            return printable(getattr(error, "strerror", None) or str(error) or repr(error))
        with self._changing:
            if buffer.get(key) is value:  # A newer value stays, for the next round.
                self.waiting = self._without(buffer, key)
        return ""

    def _without(self, buffer: "Unwritten[Any]", key: str) -> Waiting:
        return {each: value for each, value in self.waiting.items() if each != (buffer, key)}


class Unwritten(Generic[T]):
    """Values that wait to be written, by key. Until then, readers use them in place of a file."""

    def __init__(self, writer: Writer, write: Callable[[str, T], None], what: str = "") -> None:
        """`what` names the values to the player, if losing them would matter."""
        self._writer, self.write, self.what = writer, write, what

    def put(self, key: str, value: T) -> None:
        self._writer.submit(self, key, value)

    def get(self, key: str) -> T | None:
        return self._writer.waiting.get((self, key))

    def all(self) -> dict[str, T]:
        """Return the values by key, oldest first."""
        waiting = self._writer.waiting.items()
        return {key: value for (buffer, key), value in waiting if buffer is self}

    def drop(self, key: str) -> None:
        self._writer.drop(self, key)
