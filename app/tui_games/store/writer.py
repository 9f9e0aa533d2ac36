"""Saving in the background, so that no key ever waits for the disk.

Each part of the store puts its changes in a "buffer", which is an `Unwritten` object that knows how
to write them. One `Writer` holds the values of all the buffers, and writes them on a thread.
"""

from collections.abc import Callable
from threading import Condition, Event, Lock, Thread
from typing import Any, Generic, TypeVar

from tui_games.core.text import printable
from tui_games.store.disk import reason_for
from tui_games.store.folder import Folder

T = TypeVar("T")
Waiting = dict[tuple["Unwritten[Any]", str], Any]
"""Values to write. Each is under the buffer that it was put in, and its key in that buffer."""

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
        """Held to replace `waiting`, and notified when it gains a value."""
        self._writing = Lock()
        """Held for each round of writes, so that a flush and the thread take turns."""
        self._running = False
        self._stopped = Event()

    def submit(self, buffer: "Unwritten[T]", key: str, value: T) -> None:
        """Put a value at the end of the queue, and wake the writing thread or start one.

        Any value that is already waiting under the same buffer and key is dropped.
        """
        with self._changing:
            waiting = self._waiting_without(buffer, key)
            waiting[buffer, key] = value
            self.waiting = waiting
            self._changing.notify()
            if not self._running and not self._folder.read_only:
                self._running = True
                Thread(target=self._run, name="store", daemon=True).start()

    def drop(self, buffer: "Unwritten[Any]", key: str) -> None:
        """Take a value out of the queue without writing it."""
        with self._changing:
            self.waiting = self._waiting_without(buffer, key)

    def try_the_folder(self) -> None:
        """Find out whether the store can be written to, so `save_error` is set before any move."""
        # Queue a write that does nothing. It still takes the store's lock, which is the test.
        empty_write = Unwritten[bool](self, write=lambda key, value: None)
        empty_write.put("lock", True)

    def unsaved_work(self) -> str:
        """Return a word for the player's work that is still unwritten, such as "moves".

        Return "" if nothing is waiting whose loss would matter to the player.
        """
        for buffer, _key in self.waiting:
            if buffer.what:
                return buffer.what
        return ""

    def flush(self, timeout: float | None = None) -> None:
        """Write now. Return when all is written, something fails, or `timeout` has passed."""
        if self._folder.read_only:
            return
        # A write cannot be interrupted. Making it on a thread lets us stop waiting at `timeout`.
        thread = Thread(target=self._write_everything, name="store", daemon=True)
        thread.start()
        thread.join(timeout)

    def stop(self) -> None:
        """Wait for any write in progress, and make no more. To lose nothing, call `flush` first."""
        with self._writing:
            self._stopped.set()

    def _run(self) -> None:
        """The thread's loop: write at intervals, until nothing has been waiting for a while."""
        while True:
            pause = RETRY_SECONDS if self.save_error else GATHER_SECONDS
            was_stopped = self._stopped.wait(pause)
            if was_stopped:
                return
            self._write_waiting()
            with self._changing:
                has_work = self._changing.wait_for(lambda: self.waiting, LINGER_SECONDS)
                if not has_work:
                    self._running = False
                    return

    def _write_everything(self) -> None:
        """Write until nothing is waiting or a write fails. One write can queue another."""
        self._write_waiting()
        while self.waiting and not self.save_error and not self._stopped.is_set():
            self._write_waiting()

    def _write_waiting(self) -> None:
        """Try once to write each waiting value, and put the first failure in `save_error`."""
        with self._writing:
            if self._stopped.is_set():
                return
            first_error = ""
            for buffer, key in self.waiting:
                error = self._try_to_write(buffer, key)
                if not first_error:
                    first_error = error
            if first_error != self.save_error:
                self.save_error = first_error
                self.on_save_error(first_error)

    def _try_to_write(self, buffer: "Unwritten[Any]", key: str) -> str:
        """Write one waiting value. Return why that failed, or "" if it worked."""
        try:
            with self._folder.locked():
                value = buffer.get(key)
                if value is not None:  # None if it has just been dropped.
                    buffer.write(key, value)
        except Exception as error:  # Even a bug must show on screen, not end saving in silence.
            return printable(reason_for(error))
        with self._changing:
            # Take the value out of the queue, unless a newer one replaced it during the write.
            if buffer.get(key) is value:
                self.waiting = self._waiting_without(buffer, key)
        return ""

    def _waiting_without(self, buffer: "Unwritten[Any]", key: str) -> Waiting:
        """Return a copy of `waiting` that lacks one value."""
        waiting = dict(self.waiting)
        waiting.pop((buffer, key), None)
        return waiting


class Unwritten(Generic[T]):
    """Values that wait to be written, by key. Until then, readers use them in place of a file."""

    def __init__(self, writer: Writer, write: Callable[[str, T], None], what: str = "") -> None:
        """`write` is called later with each key and value, on a thread that holds the lock.

        `what` is the player's word for the values, such as "moves", for the message if they cannot
        be saved. Leave it empty if losing them would not matter.
        """
        self._writer = writer
        self.write = write
        self.what = what

    def put(self, key: str, value: T) -> None:
        self._writer.submit(self, key, value)

    def get(self, key: str) -> T | None:
        return self._writer.waiting.get((self, key))

    def all(self) -> dict[str, T]:
        """Return the values by key, oldest first."""
        values = {}
        for (buffer, key), value in self._writer.waiting.items():
            if buffer is self:
                values[key] = value
        return values

    def drop(self, key: str) -> None:
        self._writer.drop(self, key)
