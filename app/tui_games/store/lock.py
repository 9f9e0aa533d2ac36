"""The lock that lets one thread of one window write to the store at a time."""

import errno
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import BaseFileLock, FileLock, SoftFileLock, Timeout

WAIT_SECONDS = 1.0
NO_LOCKS_HERE = (errno.ENOLCK, errno.ENOTSUP, errno.EOPNOTSUPP)
"""How a network drive says that it cannot lock a file."""
ABANDONED_SECONDS = 60
"""A marker this old was left by a process that was killed, perhaps on another machine."""


class StoreLock:
    """Uses the system's file lock or, on a drive that cannot lock files, a marker file."""

    def __init__(self, folder: Path) -> None:
        self._marker = folder / "locked"
        self._lock: BaseFileLock = FileLock(folder / "lock", timeout=WAIT_SECONDS)
        self._marker_lock = SoftFileLock(self._marker, timeout=WAIT_SECONDS)

    @contextmanager
    def held(self) -> Iterator[None]:
        """Hold the lock during a `with` block, or raise `OSError`. Such blocks may be nested."""
        try:
            lock = self._acquire()
        except Timeout:
            self._remove_abandoned_marker()
            raise OSError("another window is holding the store's lock") from None
        try:
            yield
        finally:
            lock.release()

    def _acquire(self) -> BaseFileLock:
        """Take the lock and return it. If the drive has no locks, use the marker from now on."""
        lock = self._lock
        try:
            lock.acquire()
        except OSError as error:
            if error.errno not in NO_LOCKS_HERE:
                raise
            lock = self._marker_lock
            lock.acquire()
            self._lock = lock
        return lock

    def _remove_abandoned_marker(self) -> None:
        with suppress(OSError):
            age = time.time() - self._marker.stat().st_mtime
            if age > ABANDONED_SECONDS:
                self._marker.unlink()
