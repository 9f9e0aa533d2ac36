"""A small file of named values, which windows can change without undoing each other's changes."""

from collections.abc import Callable
from functools import partial
from typing import Any, Generic, TypeVar

from tui_games.store.fields import Fields
from tui_games.store.folder import NAME_PATTERN, Folder, decode
from tui_games.store.writer import Submit

T = TypeVar("T")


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
    ) -> None:
        self._folder, self._submit, self._name = folder, submit, name
        self._read, self._as_json = read, as_json
        self._ours: dict[str, T] = {}
        """What this window has set. It wins here over what other windows set."""
        self._stored: dict[str, T] | None = None

    def all(self) -> dict[str, T]:
        if self._stored is None:
            self._stored = self._folder.read(self._name, self._parse) or {}
        return self._stored | self._ours

    def set(self, key: str, value: T) -> None:
        """Change a value now, and in the file a moment later."""
        if self.all().get(key) != value:
            self.remember(key, value)
            self._submit(f"{self._name} {key}", partial(self.write, key, value))

    def remember(self, key: str, value: T) -> None:
        self._ours[key] = value

    def write(self, key: str, value: T) -> None:
        """Change one value in the file and leave the rest. Hold the lock."""

        def changed(old: dict[str, T] | None) -> dict[str, Any]:
            values = (old or {}) | {key: value}
            return {"values": {name: self._as_json(each) for name, each in values.items()}}

        self._folder.update(self._name, self._parse, changed)

    def _parse(self, data: bytes) -> dict[str, T]:
        values = decode(data).child("values")
        return {key: self._read(values, key) for key in values.document}
