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
from functools import partial
from itertools import count
from pathlib import Path
from typing import TypeVar

from tui_games.core.errors import InputError
from tui_games.core.text import printable, slug

T = TypeVar("T")

BUSY_TRIES = 80
BUSY_PAUSE_SECONDS = 0.01
TEMPORARY = ".tui-games-{}.tmp"
ABANDONED_SECONDS = 60
"""A temporary file this old was left by a process that was killed."""
MAX_STEM = 50
"""The longest name that is made from a title. A character may take 4 of a name's 255 bytes."""
WINDOWS_DEVICES = r"con|prn|aux|nul|(com|lpt)[0-9¹²³]"


def file_stem(title: str, otherwise: str) -> str:
    """Turn a title into a name that every system allows, since files get passed on."""
    stem = slug(title)[:MAX_STEM].strip("-") or otherwise
    return f"{stem}-1" if re.fullmatch(WINDOWS_DEVICES, stem) else stem


def write_whole(target: Path, data: bytes, temporary: Path) -> None:
    """Write `temporary`, and rename it over `target` once it is all on the disk."""
    try:
        with temporary.open("wb") as file:
            file.write(data)
            file.flush()
            _sync(file.fileno())
        with suppress(OSError):
            shutil.copymode(target, temporary)
        _patiently(partial(temporary.replace, target))
    finally:
        with suppress(OSError):
            temporary.unlink()
    # A new name survives a power cut only once its folder is synced. Some systems cannot.
    with suppress(OSError):
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            _sync(folder)
        finally:
            os.close(folder)


def read_file(path: Path) -> bytes:
    return _patiently(path.read_bytes)


def remove_file(path: Path) -> None:
    _patiently(partial(path.unlink, missing_ok=True))


def write_user_file(path: Path, text: str) -> None:
    """Write a file that the player names, or the one that it links to, unless it is read-only."""
    try:
        target = path.resolve()
        if target.exists() and not _is_writable(target):  # A rename would replace it anyway.
            raise OSError(errno.EACCES, "it is read-only")
        write_whole(target, text.encode(), temporary_in(target.parent))
    except OSError as error:
        raise InputError(printable(f"Cannot write {path}: {error.strerror}.")) from None


def write_new_file(path: Path, text: str) -> Path:
    """Write to `path` or, if that is taken, to the first free name after it."""
    copies, target = count(2), path
    while os.path.lexists(target):
        target = path.with_stem(f"{path.stem}-{next(copies)}")
    with suppress(OSError):  # The write then fails, and says why.
        path.parent.mkdir(parents=True, exist_ok=True)
    write_user_file(target, text)
    return target


def temporary_in(folder: Path) -> Path:
    """Name a temporary file or folder, and clear away any that a kill has left there."""
    for old in folder.glob(TEMPORARY.format("*")):
        with suppress(OSError):
            if time.time() - old.stat().st_mtime > ABANDONED_SECONDS:
                shutil.rmtree(old, ignore_errors=True)
                old.unlink(missing_ok=True)
    return folder / TEMPORARY.format(os.urandom(4).hex())


def _is_writable(path: Path) -> bool:
    """False for a file that is marked read-only, even to root, who may write to anything."""
    marked_writable = path.stat().st_mode & (stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH)
    return bool(marked_writable) and os.access(path, os.W_OK)


def _patiently(use: Callable[[], T]) -> T:
    """Read, rename or remove a file. Windows refuses while it is in use, so try for a while."""
    if sys.platform == "win32":
        for _ in range(BUSY_TRIES):
            with suppress(PermissionError):
                return use()
            time.sleep(BUSY_PAUSE_SECONDS)
    return use()


def _sync(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":
        import fcntl

        # There, fsync leaves the data in the drive's cache. Network drives refuse to do more.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
