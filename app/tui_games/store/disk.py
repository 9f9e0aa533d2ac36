"""Writing a file so that a crash, or a full disk, leaves the old contents or the new."""

import errno
import os
import re
import shutil
import stat
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import count
from pathlib import Path

from tui_games.core.errors import InputError
from tui_games.core.text import printable, slug

BUSY_TRIES = 80
BUSY_PAUSE_SECONDS = 0.01
TEMPORARY = ".tui-games-{}.tmp"
ABANDONED_SECONDS = 60
"""A temporary file this old was left by a process that was killed."""
MAX_STEM = 50
"""In characters, which may take four bytes each of the 255 that a file's name can have."""
WINDOWS_DEVICES = r"con|prn|aux|nul|(com|lpt)[0-9¹²³]"


def file_stem(title: str, otherwise: str) -> str:
    """Turn a title into a name that every system allows, since files get passed on."""
    stem = slug(title)[:MAX_STEM].strip("-") or otherwise
    return f"{stem}-1" if re.fullmatch(WINDOWS_DEVICES, stem) else stem


def write_whole(target: Path, data: bytes, temporary: Path) -> None:
    """Write `temporary`, and rename it over `target` once it is all on the disk."""
    with _written(temporary, data):
        with suppress(OSError):
            shutil.copymode(target, temporary)
        _rename(temporary, target)
    _sync_folder(target.parent)


def remove_file(path: Path) -> None:
    _patiently(partial(path.unlink, missing_ok=True))


def write_user_file(path: Path, text: str) -> None:
    """Replace a file that the player names, or the one that it links to."""
    try:
        target = path.resolve()
        # A rename asks only whether the folder may be written to.
        if target.exists() and not _is_writable(target):
            raise OSError(errno.EACCES, "it is read-only")
        write_whole(target, text.encode(), temporary_in(target.parent))
    except OSError as error:
        raise _cannot_write(path, error) from None


def write_new_file(path: Path, text: str) -> Path:
    """Write to `path` or, if that is taken, to the first free name after it."""
    copies, target = count(2), path
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        temporary = temporary_in(path.parent)
        with _written(temporary, text.encode()):
            while not _claim(target, temporary):
                target = path.with_stem(f"{path.stem}-{next(copies)}")
    except OSError as error:
        raise _cannot_write(target, error) from None
    _sync_folder(path.parent)
    return target


@contextmanager
def _written(temporary: Path, data: bytes) -> Iterator[None]:
    """Put `data` on the disk, under a name that is gone afterwards."""
    try:
        with temporary.open("wb") as file:
            file.write(data)
            file.flush()
            _sync(file.fileno())
        yield
    finally:
        with suppress(OSError):
            temporary.unlink()


def temporary_in(folder: Path) -> Path:
    """Name a temporary file or folder, and clear away any that a kill has left there."""
    for old in folder.glob(TEMPORARY.format("*")):
        with suppress(OSError):
            if time.time() - old.stat().st_mtime > ABANDONED_SECONDS:
                shutil.rmtree(old, ignore_errors=True)
                old.unlink(missing_ok=True)
    return folder / TEMPORARY.format(os.urandom(4).hex())


def _claim(target: Path, temporary: Path) -> bool:
    """Give a finished file its name, unless that is taken. Unlike a rename, a link checks."""
    try:
        os.link(temporary, target)
    except OSError:
        if os.path.lexists(target):
            return False
        _rename(temporary, target)  # Some file systems, such as FAT, have no links.
    return True


def _is_writable(path: Path) -> bool:
    """Root may write to anything, but a file that is marked read-only is meant to stay."""
    marked_writable = path.stat().st_mode & (stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH)
    return bool(marked_writable) and os.access(path, os.W_OK)


def _cannot_write(path: Path, error: OSError) -> InputError:
    return InputError(printable(f"Cannot write {path}: {error.strerror}."))


def _rename(temporary: Path, target: Path) -> None:
    _patiently(partial(temporary.replace, target))


def _patiently(change: Callable[[], object]) -> None:
    if sys.platform == "win32":
        # Windows refuses while anything has the file open, which is seldom for long.
        for _ in range(BUSY_TRIES):
            with suppress(PermissionError):
                change()
                return
            time.sleep(BUSY_PAUSE_SECONDS)
    change()


def _sync_folder(folder: Path) -> None:
    """A new name survives a power cut only once its folder is synced. Some systems cannot."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            _sync(descriptor)
        finally:
            os.close(descriptor)


def _sync(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":
        import fcntl

        # There, fsync leaves the data in the drive's cache. Network drives refuse to do more.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
