"""A small file of named strings: the settings, or which games were played last."""

from tui_games.store.folder import NAME_PATTERN, Folder, decode


class Notes:
    def __init__(self, folder: Folder, name: str) -> None:
        self._folder = folder
        self._name = name
        self._ours: dict[str, str] = {}
        """What this window has set. It wins here over what other windows set."""
        self._stored: dict[str, str] | None = None

    def all(self) -> dict[str, str]:
        if self._stored is None:
            self._stored = self._folder.read(self._name, _parse) or {}
        return self._stored | self._ours

    def set(self, key: str, value: str) -> None:
        self._ours[key] = value

    def write(self, key: str, value: str) -> None:
        """Change one value in the file and leave the rest. Hold the lock."""
        self._folder.update(self._name, _parse, lambda old: {"values": (old or {}) | {key: value}})


def _parse(data: bytes) -> dict[str, str]:
    values = decode(data).child("values")
    return {key: values.matching(key, NAME_PATTERN) for key in values.document}
