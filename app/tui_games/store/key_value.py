"""A small file of named values, which windows can change without undoing each other's changes."""

from collections.abc import Callable, Mapping
from threading import RLock
from typing import Any, Generic, TypeVar

from tui_games.store.fields import Document, Fields
from tui_games.store.folder import NAME_PATTERN, Folder, decode, encode
from tui_games.store.writer import Submit

T = TypeVar("T")
Change = Callable[[Mapping[str, T]], Mapping[str, T | None]]
"""Given every value in a file, returns those to set, and None for any to remove."""


def read_name(values: Fields, key: str) -> str:
    return values.matching(key, NAME_PATTERN)


class KeyValueFile(Generic[T]):
    def __init__(
        self,
        folder: Folder,
        submit: Submit,
        name: str,
        read: Callable[[Fields, str], T],
        as_json: Callable[[T], Any] = lambda value: value,
        upgrade: Callable[[Fields], Fields] = lambda values: values,
    ) -> None:
        self._folder, self._submit, self._name = folder, submit, name
        self._read, self._as_json, self._upgrade = read, as_json, upgrade
        self._values: dict[str, T] = {}
        self._stored: dict[str, T] = {}
        """What the file last held. It stands in for a file that has since been damaged."""
        self._known: tuple[bytes, dict[str, T]] | None = None
        """What was last read or written, and its values. A large file is slow to parse."""
        self._unwritten: list[Change[T]] = []
        self._guard = RLock()
        """Between this window's threads. It is never held during a write."""

    def all(self) -> dict[str, T]:
        """Return the values as they are now, whichever window set them."""
        with self._guard:
            if not self._unwritten:
                self._folder.read(self._name, self._take_in, self._save if self._stored else None)
            return dict(self._values)

    def change(self, change: Change[T]) -> None:
        """Change some values: here at once, and in the file a moment later.

        `change` is called again under the store's lock, on what the file holds by then, so it
        must work everything out from its argument and have no other effect.
        """
        with self._guard:
            before = self.all()
            self._values = _changed(before, change)
            if self._values != before:
                self._unwritten.append(change)
                self._save()

    def set(self, key: str, value: T) -> None:
        """For a value that does not depend on an earlier one. Otherwise, use `change`."""
        self.change(lambda _: {key: value})

    def remove(self, key: str) -> None:
        self.change(lambda _: {key: None})

    def write(self, *changes: Change[T]) -> None:
        """Change the file now. Hold the lock."""

        def changed(stored: dict[str, T] | None) -> Document:
            values = self._stored if stored is None else stored
            for change in changes:
                values = _changed(values, change)
            document = {"values": {key: self._as_json(value) for key, value in values.items()}}
            self._known = encode(document), values
            return document

        self._folder.update(self._name, self._parse, changed)
        if self._known:
            self._stored = self._known[1]

    def _save(self) -> None:
        self._submit(self._name, self._write_changes)

    def _write_changes(self) -> None:
        changes = list(self._unwritten)
        self.write(*changes)
        with self._guard:
            del self._unwritten[: len(changes)]

    def _take_in(self, data: bytes) -> None:
        self._values = self._parse(data)

    def _parse(self, data: bytes) -> dict[str, T]:
        known = self._known
        if known is None or known[0] != data:
            values = self._upgrade(decode(data).child("values"))
            known = self._known = data, {key: self._read(values, key) for key in values.document}
        self._stored = known[1]
        return known[1]


def _changed(values: Mapping[str, T], change: Change[T]) -> dict[str, T]:
    return {key: value for key, value in {**values, **change(values)}.items() if value is not None}
