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
"""Given every value in a file, returns those to set, and None for any to remove."""


class _Contents(Generic[T]):
    """A file's bytes, and the values that they hold."""

    def __init__(self, data: bytes, values: dict[str, T]) -> None:
        self.data = data
        self.values = values


class KeyValueFile(Generic[T]):
    """It remembers each change rather than its result, and makes it again when it writes."""

    def __init__(
        self,
        folder: Folder,
        writer: Writer,
        name: str,
        read: Callable[[Fields, str], T],
        as_json: Callable[[T], Any] = lambda value: value,
        what: str = "",
    ) -> None:
        """`read` takes one value out of the file's JSON, by its key, and `as_json` is its reverse.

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
        """The file as it was last read or written. This spares parsing it again, and stands in
        for it if it has since been damaged."""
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
        """Change some values: here at once, and in the file a moment later.

        `change` is called again under the store's lock, on what the file holds by then, so it
        must work everything out from its argument and have no other effect.
        """
        with self._changing:
            before = self.all()
            after = _changed(before, change)
            if after != before:
                self._changes.append(change)
                self._unwritten.put(self._name, after)

    def set(self, key: str, value: T | None) -> None:
        """Set a value that does not depend on an earlier one, or remove it with None."""
        self.change(lambda _values: {key: value})

    def _read_file(self) -> dict[str, T]:
        """Return the file's values. If it is damaged, mend it from any that it had before."""
        if self._known.values:
            values = self._folder.read(self._name, self._parse, rebuild=self._mend)
        else:
            values = self._folder.read(self._name, self._parse)
        if values is None:
            return {}
        return values

    def _mend(self) -> dict[str, T]:
        """Have a damaged file written again, from the values that it last had."""
        self._unwritten.put(self._name, self._known.values)
        return self._known.values

    def _write(self, name: str, _values: dict[str, T]) -> None:
        """Make the waiting changes to what the file holds now.

        The values that the writer passes in are not used, since they lack whatever another window
        has changed meanwhile.
        """
        changes = list(self._changes)  # A copy, since more may arrive during the write.
        written = self._known

        def make_changes(stored: dict[str, T] | None) -> Document:
            nonlocal written
            values = {} if stored is None else stored
            for change in changes:
                values = _changed(values, change)
            json_values = {key: self._as_json(value) for key, value in values.items()}
            document = {"values": json_values}
            written = _Contents(encode(document), values)
            return document

        self._folder.update(name, self._parse, make_changes, rebuild=lambda: self._known.values)
        # Only now is it certain that the write has not failed.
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


def _changed(values: Mapping[str, T], change: Change[T]) -> dict[str, T]:
    """Return a copy of `values` with a change made to it."""
    result = dict(values)
    for key, value in change(values).items():
        if value is None:
            result.pop(key, None)
        else:
            result[key] = value
    return result
