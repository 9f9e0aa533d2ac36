"""Writing a file so that a crash, or a full disk, leaves the old contents or the new."""

import os
import shutil
import sys
import time
from contextlib import suppress
from itertools import count
from pathlib import Path

from tui_games.core.errors import InputError
from tui_games.core.text import printable

RENAME_TRIES = 80
RENAME_PAUSE_SECONDS = 0.01


def write_whole(target: Path, data: bytes, draft: Path) -> None:
    """Write `draft`, and rename it over `target` once it is all on the disk."""
    try:
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):
            shutil.copymode(target, draft)
        _rename(draft, target)
    except OSError:
        with suppress(OSError):
            draft.unlink()
        raise


def write_user_file(path: Path, text: str) -> None:
    """Replace a file that the player names, or the one that it links to."""
    try:
        target = path.resolve()
        write_whole(target, text.encode(), target.with_name(f".{os.getpid()}.tmp"))
    except OSError as error:
        raise _cannot_write(path, error) from None


def write_new_file(path: Path, text: str) -> Path:
    """Write to `path` or, if that is taken, to the first free name after it."""
    copies, target = count(2), path
    while True:
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise _cannot_write(target, error) from None
        try:
            target.touch(exist_ok=False)
        except FileExistsError:
            target = path.with_stem(f"{path.stem}-{next(copies)}")
        except OSError as error:
            raise _cannot_write(target, error) from None
        else:
            break
    try:
        write_user_file(target, text)
    except InputError:
        target.unlink(missing_ok=True)
        raise
    return target


def _cannot_write(path: Path, error: OSError) -> InputError:
    return InputError(printable(f"Cannot write {path}: {error.strerror}."))


def _rename(draft: Path, target: Path) -> None:
    if sys.platform == "win32":
        # Windows refuses while anything has the target open, which is seldom for long.
        for _ in range(RENAME_TRIES):
            with suppress(PermissionError):
                draft.replace(target)
                return
            time.sleep(RENAME_PAUSE_SECONDS)
        draft.replace(target)
    else:
        draft.replace(target)
        # The new name survives a power cut only once its folder is synced. Some systems cannot.
        with suppress(OSError):
            folder = os.open(target.parent, os.O_RDONLY)
            try:
                os.fsync(folder)
            finally:
                os.close(folder)
