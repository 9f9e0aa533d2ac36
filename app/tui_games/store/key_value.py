"""A small file of named values, which windows can change without undoing each other's changes."""

from collections.abc import Callable, Mapping
from threading import RLock
from typing import Any, Generic, TypeVar

from tui_games.store.fields import Document, Fields
from tui_games.store.folder import Folder, decode, encode
from tui_games.store.upgrade import upgrade_values
from tui_games.store.writer import Unwritten, Writer

T = TypeVar("T")
Change = Callable[[Mapping[str, T]], Mapping[str, T | None]]
"""A function that is given all of a file's values, and returns the values to set, by key.
A value of None removes its key."""


class _Contents(Generic[T]):
    """A file's bytes, and the values that they hold."""

    def __init__(self, data: bytes, values: dict[str, T]) -> None:
        self.data = data
        self.values = values


class KeyValueFile(Generic[T]):
    """A JSON file of values by key, which several windows may change.

    A change is kept as a function. When the file is written, that function is applied again to
    whatever the file holds by then, so that another window's changes are not lost.
    """

    def __init__(
        self,
        folder: Folder,
        writer: Writer,
        name: str,
        read: Callable[[Fields, str], T],
        as_json: Callable[[T], Any] = lambda value: value,
        what: str = "",
    ) -> None:
        """`read` gets one value from the file's JSON by its key. `as_json` turns a value into JSON.

        `what` is the player's word for the values, for the message if they cannot be saved.
        """
        self._folder = folder
        self._name = name
        self._read = read
        self._as_json = as_json
        self._unwritten = Unwritten[dict[str, T]](writer, self._write, what)
        self._changes: list[Change[T]] = []
        """The changes that have yet to be made to the file."""
        self._known: _Contents[T] = _Contents(b"", {})
        """The file as it was last read or written. It saves parsing the same bytes again, and
        its values are used to restore the file if the file is damaged."""
        self._changing = RLock()

    def all(self) -> dict[str, T]:
        """Return the values as they are now, whichever window set them."""
        with self._changing:
            values = self._unwritten.get(self._name)
            if values is None:
                values = self._read_file()
            return dict(values)

    def last_read(self) -> Mapping[str, T]:
        """Return the values as this window last read or set them, without touching the disk."""
        values = self._unwritten.get(self._name)
        if values is None:
            return self._known.values
        return values

    def change(self, change: Change[T]) -> None:
        """Apply a change: in this window at once, and in the file a moment later.

        `change` is called a second time when the file is written, on the values that the file holds
        by then. So it must work everything out from its argument, and have no other effect.
        """
        with self._changing:
            before = self.all()
            after = _with_change(before, change)
            if after != before:
                self._changes.append(change)
                self._unwritten.put(self._name, after)

    def set(self, key: str, value: T | None) -> None:
        """Set a value that does not depend on an earlier one, or remove it with None."""
        self.change(lambda _values: {key: value})

    def _read_file(self) -> dict[str, T]:
        """Return the file's values, or no values if it is missing or cannot be used.

        If the file is damaged, `Folder.read` calls `rebuild`, which restores the values that this
        window last knew. If it knew none, there is no `rebuild`, and the file is set aside.
        """
        if self._known.values:
            values = self._folder.read(self._name, self._parse, rebuild=self._restore_known_values)
        else:
            values = self._folder.read(self._name, self._parse)
        if values is None:
            return {}
        return values

    def _restore_known_values(self) -> dict[str, T]:
        """Return the values that a damaged file last had, and have them written to it again."""
        self._unwritten.put(self._name, self._known.values)
        return self._known.values

    def _write(self, name: str, _values: dict[str, T]) -> None:
        """Make the waiting changes to what the file holds now.

        The values that the writer passes in are not used, since they lack whatever another window
        has changed meanwhile.
        """
        changes = list(self._changes)  # A copy, since more may arrive during the write.
        written = self._known  # `make_changes` replaces this with the file's new contents.

        def make_changes(stored: dict[str, T] | None) -> Document:
            nonlocal written
            values = {} if stored is None else stored
            for change in changes:
                values = _with_change(values, change)
            json_values = {key: self._as_json(value) for key, value in values.items()}
            document = {"values": json_values}
            written = _Contents(encode(document), values)
            return document

        self._folder.update(name, self._parse, make_changes, rebuild=lambda: self._known.values)
        # `update` raises if the write fails, so the changes are forgotten only once they are safe.
        self._known = written
        del self._changes[: len(changes)]

    def _parse(self, data: bytes) -> dict[str, T]:
        """Return the values in a file's bytes, and remember both for next time."""
        known = self._known
        if data and data == known.data:
            return known.values
        fields = upgrade_values(decode(data), self._name)
        values = {key: self._read(fields, key) for key in fields.document}
        self._known = _Contents(data, values)
        return values


def _with_change(values: Mapping[str, T], change: Change[T]) -> dict[str, T]:
    """Return a copy of `values` with a change made to it."""
    result = dict(values)
    for key, value in change(values).items():
        if value is None:
            result.pop(key, None)
        else:
            result[key] = value
    return result
