"""Writing a file so that a crash, or a full disk, leaves the old contents or the new."""

import errno
import os
import re
import shutil
import stat
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from tui_games.core.errors import InputError
from tui_games.core.text import printable, slug

T = TypeVar("T")

BUSY_TRIES = 80
"""How many times Windows is asked for a file that another program has open."""
BUSY_PAUSE_SECONDS = 0.01
TEMPORARY = ".tui-games-{}.tmp"
ABANDONED_SECONDS = 60
"""A temporary file this old was left by a process that was killed."""
MAX_STEM = 50
"""The longest name that is made from a title. A character may take 4 of a name's 255 bytes."""
WINDOWS_DEVICES = r"con|prn|aux|nul|(com|lpt)[0-9¹²³]"
"""The names that Windows keeps for devices, and refuses for a file."""


def file_stem(title: str, otherwise: str) -> str:
    """Turn a title into a name that every system allows, since files get passed on.

    `otherwise` is the name for a title that has no letters or digits.
    """
    stem = slug(title)[:MAX_STEM].strip("-")
    if not stem:
        stem = otherwise
    if re.fullmatch(WINDOWS_DEVICES, stem):
        return f"{stem}-1"
    return stem


def write_whole(target: Path, data: bytes, temporary: Path) -> None:
    """Write `data` to `temporary` and, once it is all on the disk, rename that over `target`."""
    try:
        with temporary.open("wb") as file:
            file.write(data)
            file.flush()
            _sync(file.fileno())
        with suppress(OSError):  # A new file has no permissions to keep.
            shutil.copymode(target, temporary)
        _retry_while_busy(lambda: temporary.replace(target))
    finally:
        with suppress(OSError):  # The temporary file still exists only if something failed.
            temporary.unlink()
    _sync_folder(target.parent)


def read_file(path: Path) -> bytes:
    return _retry_while_busy(path.read_bytes)


def remove_file(path: Path) -> None:
    _retry_while_busy(lambda: path.unlink(missing_ok=True))


def reason_for(error: Exception) -> str:
    """Say why something failed. The system's errors are given without their number and path."""
    if isinstance(error, OSError) and error.strerror:
        return error.strerror
    if str(error):
        return str(error)
    return repr(error)


def write_user_file(path: Path, text: str) -> None:
    """Write to a path that the player chose, following any link. Refuse a read-only file."""
    try:
        target = path.resolve()
        # `write_whole` works by renaming, which would replace even a read-only file.
        if target.exists() and not _is_writable(target):
            raise OSError(errno.EACCES, "it is read-only")
        write_whole(target, text.encode(), temporary_in(target.parent))
    except OSError as error:
        raise InputError(printable(f"Cannot write {path}: {error.strerror}.")) from None


def write_new_file(path: Path, text: str) -> Path:
    """Write a file without replacing any other, and return the path that was used.

    If `path` is taken, try `NAME-2`, `NAME-3` and so on.
    """
    target = path
    copy_number = 1
    while os.path.lexists(target):  # Unlike `exists`, this counts a broken link.
        copy_number += 1
        target = path.with_stem(f"{path.stem}-{copy_number}")
    with suppress(OSError):  # If the folder cannot be made, the write below reports the error.
        path.parent.mkdir(parents=True, exist_ok=True)
    write_user_file(target, text)
    return target


def temporary_in(folder: Path) -> Path:
    """Return a new path in `folder` for a temporary file or folder.

    Also delete any old temporary files that a killed process left there.
    """
    _remove_abandoned_temporaries(folder)
    random_part = os.urandom(4).hex()
    return folder / TEMPORARY.format(random_part)


def _remove_abandoned_temporaries(folder: Path) -> None:
    for temporary in folder.glob(TEMPORARY.format("*")):
        with suppress(OSError):
            age = time.time() - temporary.stat().st_mtime
            if age > ABANDONED_SECONDS:
                # The first of these removes a folder, and the second a file.
                shutil.rmtree(temporary, ignore_errors=True)
                temporary.unlink(missing_ok=True)


def _is_writable(path: Path) -> bool:
    """True if a file may be written to.

    The permission bits are checked first, because `os.access` lets the root user write even to a
    file that is marked read-only.
    """
    write_permissions = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH  # Owner, group and others.
    if not path.stat().st_mode & write_permissions:
        return False
    return os.access(path, os.W_OK)


def _retry_while_busy(operation: Callable[[], T]) -> T:
    """Call `operation`, which reads, renames or removes a file, and return its result.

    Windows refuses while another program has the file open, so on Windows retry for a while. The
    last attempt lets any error through.
    """
    if sys.platform == "win32":
        for _ in range(BUSY_TRIES):
            with suppress(PermissionError):
                return operation()
            time.sleep(BUSY_PAUSE_SECONDS)
    return operation()


def _sync_folder(folder: Path) -> None:
    """Make a file's new name survive a power cut, on the systems that allow it."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            _sync(descriptor)
        finally:
            os.close(descriptor)


def _sync(descriptor: int) -> None:
    """Wait until what was written to an open file is really on the disk."""
    os.fsync(descriptor)
    if sys.platform == "darwin":
        import fcntl

        # On a Mac, fsync leaves the data in the drive's cache. Network drives refuse to do more.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
