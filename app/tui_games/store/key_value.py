"""A small file of named values, which windows can change without undoing each other's changes."""

from collections.abc import Callable, Mapping
from functools import reduce
from threading import RLock
from typing import Any, Generic, TypeVar

from tui_games.store.fields import Document, Fields
from tui_games.store.folder import Folder, decode, encode
from tui_games.store.upgrade import upgrade_values
from tui_games.store.writer import Unwritten, Writer

T = TypeVar("T")
Change = Callable[[Mapping[str, T]], Mapping[str, T | None]]
"""Given every value in a file, returns those to set, and None for any to remove."""


class KeyValueFile(Generic[T]):
    def __init__(
        self,
        folder: Folder,
        writer: Writer,
        name: str,
        read: Callable[[Fields, str], T],
        as_json: Callable[[T], Any] = lambda value: value,
        what: str = "",
    ) -> None:
        """`read` and `as_json` convert one value. `what` names them all, if saving fails."""
        self._folder, self._name, self._read, self._as_json = folder, name, read, as_json
        self._unwritten = Unwritten[dict[str, T]](writer, self._write, what)
        self._changes: list[Change[T]] = []
        """The changes that have yet to be made to the file."""
        self._known: tuple[bytes, dict[str, T]] = b"", {}
        """The file as it was last read or written, and its values. They spare parsing it again,
        and stand in for it if it has since been damaged."""
        self._changing = RLock()

    def all(self) -> dict[str, T]:
        """Return the values as they are now, whichever window set them."""
        with self._changing:
            values = self._unwritten.get(self._name)
            if values is None:
                mend = self._mend if self._known[1] else None
                values = self._folder.read(self._name, self._parse, mend)
            return dict(values or {})

    def last_read(self) -> Mapping[str, T]:
        """Return the values as this window last read or set them, without touching the disk."""
        values = self._unwritten.get(self._name)
        if values is None:
            return self._known[1]
        return values

    def change(self, change: Change[T]) -> None:
        """Change some values: here at once, and in the file a moment later.

        `change` is called again under the store's lock, on what the file holds by then, so it
        must work everything out from its argument and have no other effect.
        """
        with self._changing:
            before = self.all()
            if (after := _changed(before, change)) != before:
                self._changes.append(change)
                self._unwritten.put(self._name, after)

    def set(self, key: str, value: T | None) -> None:
        """Set a value that does not depend on an earlier one, or remove it with None."""
        self.change(lambda _: {key: value})

    def _mend(self) -> dict[str, T]:
        """Have a damaged file written again, from the values that it last had."""
        self._unwritten.put(self._name, self._known[1])
        return self._known[1]

    def _write(self, name: str, _: object) -> None:
        changes, written = list(self._changes), self._known

        def changed(stored: dict[str, T] | None) -> Document:
            nonlocal written
            values = reduce(_changed, changes, stored or {})
            document = {"values": {key: self._as_json(value) for key, value in values.items()}}
            written = encode(document), values
            return document

        self._folder.update(name, self._parse, changed, lambda: self._known[1])
        self._known = written
        del self._changes[: len(changes)]

    def _parse(self, data: bytes) -> dict[str, T]:
        known = self._known
        if not data or data != known[0]:
            values = upgrade_values(decode(data), self._name)
            known = self._known = data, {key: self._read(values, key) for key in values.document}
        return known[1]


def _changed(values: Mapping[str, T], change: Change[T]) -> dict[str, T]:
    return {key: value for key, value in {**values, **change(values)}.items() if value is not None}
