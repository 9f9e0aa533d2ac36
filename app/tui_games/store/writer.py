"""A thread that does the writing, so that no key ever waits for the disk."""

from collections.abc import Callable
from threading import Condition, Thread
from typing import Any, Generic, TypeVar

from tui_games.core.text import printable
from tui_games.store.folder import Folder

T = TypeVar("T")

GATHER_SECONDS = 0.06
"""How long changes collect before a write: quick keys share one, and the screen paints first."""
SLOWEST_GATHER_SECONDS = 0.17
BYTES_PER_SECOND = 800_000
"""Large saves are spaced out, within those two limits, to stay under this."""
RETRY_SECONDS = 1.0


class Writer:
    """Writes what is in each `Unwritten`, under the store's lock, and retries whatever fails."""

    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self.save_error = ""
        """Why the last attempt to write failed, or nothing if it worked."""
        self.on_save_error: Callable[[str], object] = lambda error: None
        """Called, from the writing thread, whenever `save_error` changes."""
        self.waiting: dict[tuple[Unwritten[Any], str], Any] = {}
        """The newest value for each key of each buffer, in the order of their last change."""
        self._changed = Condition()
        self._rounds_begun = self._rounds_ended = self._round_awaited = 0
        self._running = False
        self._nothing = Unwritten[bool](self, lambda key, value: None)

    def submit(self, buffer: "Unwritten[T]", key: str, value: T) -> None:
        if self._folder.read_only:
            return
        with self._changed:
            self.waiting = self._without(buffer, key) | {(buffer, key): value}
            if not self._running:
                self._running = True
                Thread(target=self._run, name="store", daemon=True).start()

    def drop(self, buffer: "Unwritten[Any]", key: str) -> None:
        with self._changed:
            self.waiting = self._without(buffer, key)

    def try_the_folder(self) -> None:
        """Find out whether the folder can be written to, before anything depends on it."""
        self.submit(self._nothing, "lock", True)

    def unsaved_work(self) -> str:
        """Name what the player would lose if nothing more could be written, if anything."""
        return next((buffer.what for buffer, _ in self.waiting if buffer.what), "")

    def flush(self, timeout: float | None = None) -> None:
        """Wait until everything is written, or a fresh attempt has failed or taken too long."""
        with self._changed:
            while self.waiting:
                self._round_awaited = self._rounds_begun + 1
                self._changed.notify_all()
                ended = self._changed.wait_for(
                    lambda: self._rounds_ended >= self._round_awaited, timeout
                )
                if self.save_error or not ended:
                    return

    def _run(self) -> None:
        gather = GATHER_SECONDS
        while True:
            with self._changed:
                if not (self.waiting or self._is_awaited()):
                    self._running = False
                    return
                self._changed.wait_for(
                    self._is_awaited, RETRY_SECONDS if self.save_error else gather
                )
                self._rounds_begun += 1
            before = self._folder.bytes_written
            failures = [self._attempt(buffer, key) for buffer, key in self.waiting]
            wanted = (self._folder.bytes_written - before) / BYTES_PER_SECOND
            gather = min(max(wanted, GATHER_SECONDS), SLOWEST_GATHER_SECONDS)
            with self._changed:
                error = next(filter(None, failures), "")
                if error != self.save_error:
                    self.save_error = error
                    self.on_save_error(error)
                self._rounds_ended += 1
                self._changed.notify_all()

    def _without(
        self, buffer: "Unwritten[Any]", key: str
    ) -> "dict[tuple[Unwritten[Any], str], Any]":
        """Return a new dictionary, since another thread may be reading the old one."""
        return {each: value for each, value in self.waiting.items() if each != (buffer, key)}

    def _is_awaited(self) -> bool:
        return self._round_awaited > self._rounds_begun

    def _attempt(self, buffer: "Unwritten[Any]", key: str) -> str:
        """Write one value, and return why that failed, if it did."""
        try:
            with self._folder.locked():
                if (value := buffer.get(key)) is not None:  # Or it has been dropped.
                    buffer.write(key, value)
        except Exception as error:  # Even a bug must show on screen, not end saving in silence.
            return printable(getattr(error, "strerror", None) or str(error) or repr(error))
        with self._changed:
            if buffer.get(key) is value:
                self.drop(buffer, key)
        return ""


class Unwritten(Generic[T]):
    """Values that wait to be written, by key. Until then, each stands in for its file."""

    def __init__(self, writer: Writer, write: Callable[[str, T], None], what: str = "") -> None:
        """`what` names the values to the player, if losing them would matter."""
        self._writer, self.write, self.what = writer, write, what

    def put(self, key: str, value: T) -> None:
        self._writer.submit(self, key, value)

    def get(self, key: str) -> T | None:
        return self._writer.waiting.get((self, key))

    def all(self) -> dict[str, T]:
        """Return them oldest first."""
        waiting = self._writer.waiting.items()
        return {key: value for (buffer, key), value in waiting if buffer is self}

    def drop(self, key: str) -> None:
        self._writer.drop(self, key)
