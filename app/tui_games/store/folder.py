"""The data folder: JSON files that are checked when read, and replaced whole when written.

A damaged file is "set aside": it is moved to a subfolder, and not deleted.
"""

import json
import os
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from platformdirs import user_data_path

from tui_games.core.errors import InputError
from tui_games.core.text import printable
from tui_games.store.disk import read_file, remove_file, write_whole
from tui_games.store.fields import Document, Fields

if TYPE_CHECKING:
    from tui_games.store.lock import StoreLock

T = TypeVar("T")

FORMAT = 5
"""The version that every file is written in. `upgrade.py` reads the older ones."""
NAME_PATTERN = r"[^/\\]+"
"""A valid name for a saved game. Players rename saves, so anything but a slash is allowed."""
MAC_COMPANION = "._"
"""On a drive of another kind, a Mac keeps the attributes of NAME in a file called `._NAME`."""
DAMAGED = "damaged"
"""The subfolder in which damaged files are set aside."""


class NewerFormatError(InputError):
    def __init__(self) -> None:
        super().__init__("it was written by a newer version of tui-games")


class Stamp(NamedTuple):
    """Facts about a file that change when it is replaced, and are known without reading it."""

    inode: int
    size: int
    modified: int


def default_path() -> Path:
    """Return the folder that TUI_GAMES_DATA_DIR names, or else the system's usual one."""
    chosen = os.environ.get("TUI_GAMES_DATA_DIR")
    if not chosen:
        return user_data_path("tui-games", appauthor=False)
    try:
        return Path(chosen).expanduser()
    except RuntimeError:
        raise InputError(f"TUI_GAMES_DATA_DIR is {chosen}, but there is no such home") from None


def encode(document: Document) -> bytes:
    """Return a file's contents: one line of JSON, which starts with the format's number."""
    text = json.dumps({"format": FORMAT, **document}, separators=(",", ":"))
    return text.encode() + b"\n"


def decode(data: bytes | str) -> Fields:
    """Parse a file's contents, unless they are in a format newer than this version knows."""
    fields = Fields.parse(data)
    if fields.number("format") > FORMAT:
        raise NewerFormatError
    return fields


class Folder:
    """Files are named by their path under the folder, such as `games/maze/1.json`."""

    def __init__(self, path: Path, *, read_only: bool = False) -> None:
        self.path = path
        self.read_only = read_only
        self._lock: StoreLock | None = None
        self._waiting: list[str] = []
        """The warnings that came before anyone was listening."""
        self._warn: Callable[[str], object] = self._waiting.append
        self._warned: set[str] = set()
        """The files that the player has been warned about."""

    def on_warning(self, listener: Callable[[str], object]) -> None:
        """Send the warnings so far, and all later ones, to `listener`.

        `listener` may be called from any thread.
        """
        self._warn = listener
        while self._waiting:
            listener(self._waiting.pop(0))

    def stems(self, subfolder: str) -> list[str]:
        """List the JSON files in a subfolder, without their `.json`."""
        try:
            files = os.listdir(self.path / subfolder)  # noqa: PTH208 (thrice as fast as iterdir)
        except OSError:
            return []
        stems = [file.removesuffix(".json") for file in files if file.endswith(".json")]
        return [stem for stem in stems if not stem.startswith(MAC_COMPANION)]

    def exists(self, name: str) -> bool:
        return os.path.exists(self.path / name)

    def modified(self, name: str) -> float:
        """Return when a file was last written, or 0 if there is no such file."""
        try:
            return os.stat(f"{self.path}/{name}").st_mtime  # noqa: PTH116 (thrice as fast as Path)
        except OSError:
            return 0

    def stamp(self, name: str) -> Stamp | None:
        """Return a value that changes whenever a file does. None if there is no such file."""
        try:
            status = os.stat(f"{self.path}/{name}")  # noqa: PTH116
        except (OSError, ValueError):
            return None
        return Stamp(inode=status.st_ino, size=status.st_size, modified=status.st_mtime_ns)

    def read_bytes(self, name: str) -> bytes | None:
        """Return a file's bytes, or None if there is no such file."""
        try:
            return read_file(self.path / name)
        except (FileNotFoundError, NotADirectoryError):
            return None
        except ValueError:  # The name has a NUL in it, which no file's can.
            return None

    def read(
        self, name: str, parse: Callable[[bytes], T], rebuild: Callable[[], T] | None = None
    ) -> T | None:
        """Return `parse(the file's bytes)`, or None if the file is missing or cannot be used.

        Problems become warnings to the player, and are never raised. A damaged file is normally set
        aside. But if `rebuild` is given, `rebuild()` is returned and the damaged file stays until
        `update` replaces it. Then, after a crash, the next run still finds the damage and rebuilds
        the file.
        """
        try:
            data = self.read_bytes(name)
        except OSError as error:
            self.warn_once(name, f"{name} cannot be read: {error.strerror}.")
            return None
        if data is None:
            return None
        try:
            return self._parse_or_warn(name, data, parse)
        except NewerFormatError:
            return None
        except InputError:
            if rebuild:
                return rebuild()
            if not self.read_only:
                self._set_aside(name, data)
            return None

    def update(
        self,
        name: str,
        parse: Callable[[bytes], T],
        change: Callable[[T | None], Document],
        rebuild: Callable[[], T] | None = None,
    ) -> None:
        """Read a file, pass its parsed contents to `change`, and write what `change` returns.

        `change` is given None for a missing file. For a damaged file it is given `rebuild()`, or
        None if there is no `rebuild`. A file from a newer version is left alone. The caller must
        hold the store's lock.
        """
        old_data = self.read_bytes(name)
        contents = None
        if old_data is not None:
            try:
                contents = self._parse_or_warn(name, old_data, parse)
            except NewerFormatError:
                return
            except InputError:
                # The file is damaged. Keep a copy of it, since it is about to be replaced.
                self.write(_path_for_damaged(name, old_data), old_data)
                if rebuild:
                    contents = rebuild()
        new_data = encode(change(contents))
        if new_data != old_data:
            self.write(name, new_data)

    def write(self, name: str, data: bytes) -> None:
        """Replace a file whole, so that a crash leaves either the old contents or the new.

        The caller must hold the store's lock.
        """
        target = self.path / name
        target.parent.mkdir(parents=True, exist_ok=True)
        write_whole(target, data, temporary=target.with_name("draft.tmp"))

    def remove(self, name: str) -> None:
        remove_file(self.path / name)

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keep other windows and threads from writing during a `with` block. Blocks may nest."""
        from tui_games.store.lock import StoreLock  # filelock is slow to import.

        if self._lock is None:
            self._lock = StoreLock(self.path)
        try:
            self.path.mkdir(parents=True, exist_ok=True)
            with self._lock.held():
                yield
        except FileExistsError:
            raise OSError("a file is where a folder of the store should be") from None

    def _set_aside(self, name: str, damaged: bytes) -> None:
        """Move a file to the `damaged` subfolder, if it still holds the `damaged` bytes.

        A failure is ignored, since the next read of the file will try again.
        """
        with suppress(OSError), self.locked():
            if self.read_bytes(name) != damaged:
                return  # Another window has just replaced it.
            (self.path / DAMAGED).mkdir(exist_ok=True)
            source = self.path / name
            source.replace(self.path / _path_for_damaged(name, damaged))

    def _parse_or_warn(self, name: str, data: bytes, parse: Callable[[bytes], T]) -> T:
        """Parse a file. If that fails, tell the player why, and raise the error again."""
        try:
            return parse(data)
        except NewerFormatError as error:
            self.warn_once(name, f"{name} is left untouched: {error}.")
            raise
        except InputError as error:
            notice = f"{name} is damaged: {error}."
            if not self.read_only:
                notice += f" Setting it aside in {self.path / DAMAGED}."
            self.warn_once(name, notice)
            raise

    def warn_once(self, name: str, notice: str) -> None:
        """Show the player `notice`, unless they have already been warned about the file `name`."""
        if name not in self._warned:
            self._warned.add(name)
            self._warn(printable(notice))


def _path_for_damaged(name: str, data: bytes) -> str:
    """Return the path at which to keep a damaged file.

    The path has a checksum in it, so that two damaged versions of one file are both kept.
    """
    checksum = zlib.crc32(data)
    flat_name = name.replace("/", "-")
    return f"{DAMAGED}/{checksum:08x}-{flat_name}"
