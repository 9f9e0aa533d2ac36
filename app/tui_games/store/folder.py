"""The data folder: versioned JSON files, read with suspicion and written atomically."""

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
NAME_PATTERN = r"[^/\\]+"
"""A name that one file gives for another. Players rename saves, so only a slash is ruled out."""
MAC_COMPANION = "._"
"""On a drive of another kind, a Mac keeps the attributes of NAME in a file called `._NAME`."""
DAMAGED = "damaged"
"""The subfolder in which damaged files are set aside."""


class NewerFormatError(InputError):
    def __init__(self) -> None:
        super().__init__("it was written by a newer version of tui-games")


class Stamp(NamedTuple):
    """What changes when a file is replaced, and can be had without reading it."""

    inode: int
    size: int
    modified: int


def default_path() -> Path:
    chosen = os.environ.get("TUI_GAMES_DATA_DIR")
    if not chosen:
        return user_data_path("tui-games", appauthor=False)
    try:
        return Path(chosen).expanduser()
    except RuntimeError:
        raise InputError(f"TUI_GAMES_DATA_DIR is {chosen}, but there is no such home") from None


def encode(document: Document) -> bytes:
    return json.dumps({"format": FORMAT, **document}, separators=(",", ":")).encode() + b"\n"


def decode(data: bytes | str) -> Fields:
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

    def on_warning(self, listener: Callable[[str], object]) -> None:
        """Send the warnings so far, and all later ones, to `listener`. Any thread may call it."""
        self._warn = listener
        while self._waiting:
            listener(self._waiting.pop(0))

    def stems(self, subfolder: str) -> list[str]:
        """List the files in a subfolder, without their `.json`."""
        try:
            files = os.listdir(self.path / subfolder)  # noqa: PTH208 (thrice as fast as iterdir)
        except OSError:
            return []
        stems = [file.removesuffix(".json") for file in files if file.endswith(".json")]
        return [stem for stem in stems if not stem.startswith(MAC_COMPANION)]

    def exists(self, name: str) -> bool:
        return os.path.exists(self.path / name)

    def modified(self, name: str) -> float:
        try:
            return os.stat(f"{self.path}/{name}").st_mtime  # noqa: PTH116 (thrice as fast as Path)
        except OSError:
            return 0

    def stamp(self, name: str) -> Stamp | None:
        try:
            found = os.stat(f"{self.path}/{name}")  # noqa: PTH116
        except (OSError, ValueError):
            return None
        return Stamp(found.st_ino, found.st_size, found.st_mtime_ns)

    def read_bytes(self, name: str) -> bytes | None:
        try:
            return read_file(self.path / name)
        except (FileNotFoundError, NotADirectoryError, ValueError):  # The last: a NUL in it.
            return None

    def read(
        self, name: str, parse: Callable[[bytes], T], rebuild: Callable[[], T] | None = None
    ) -> T | None:
        """Return a file's contents, or None if it is missing or of no use. Never raises.

        A damaged file is set aside. If `rebuild` is given, its result is returned instead, and
        the file stays until `update` replaces it, so that a crash cannot hide the damage.
        """
        try:
            data = self.read_bytes(name)
        except OSError as error:
            self.warn_once(name, f"{name} cannot be read: {error.strerror}.")
            return None
        if data is None:
            return None
        try:
            return self._parse(name, data, parse)
        except NewerFormatError:
            pass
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
        """Replace a file with `change` of what it holds now. Hold the lock.

        `change` is given None for a missing file, and `rebuild`'s result for a damaged one.
        """
        data, stored = self.read_bytes(name), None
        if data is not None:
            try:
                stored = self._parse(name, data, parse)
            except NewerFormatError:
                return
            except InputError:
                self.write(_name_aside(name, data), data)
                stored = rebuild() if rebuild else None
        if (changed := encode(change(stored))) != data:
            self.write(name, changed)

    def write(self, name: str, data: bytes) -> None:
        """Replace a file whole, so that a crash leaves the old or the new. Hold the lock."""
        target = self.path / name
        target.parent.mkdir(parents=True, exist_ok=True)
        write_whole(target, data, target.with_name("draft.tmp"))

    def remove(self, name: str) -> None:
        remove_file(self.path / name)

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keep other windows, and other threads, from writing. It may be nested."""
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
        with suppress(OSError), self.locked():  # It is tried again on the next read.
            if self.read_bytes(name) == damaged:  # Unless another window has replaced it.
                (self.path / DAMAGED).mkdir(exist_ok=True)
                (self.path / name).replace(self.path / _name_aside(name, damaged))

    def _parse(self, name: str, data: bytes, parse: Callable[[bytes], T]) -> T:
        """Parse a file, telling the player of any fault before passing it on."""
        try:
            return parse(data)
        except NewerFormatError as error:
            self.warn_once(name, f"{name} is left untouched: {error}.")
            raise
        except InputError as error:
            fate = "" if self.read_only else f" Setting it aside in {self.path / DAMAGED}."
            self.warn_once(name, f"{name} is damaged: {error}.{fate}")
            raise

    def warn_once(self, name: str, notice: str) -> None:
        """Tell the player something about a file, unless they have already heard of it."""
        if name not in self._warned:
            self._warned.add(name)
            self._warn(printable(notice))


def _name_aside(name: str, data: bytes) -> str:
    """Return where a damaged file goes. The checksum keeps different damage apart."""
    return f"{DAMAGED}/{zlib.crc32(data):08x}-{name.replace('/', '-')}"
