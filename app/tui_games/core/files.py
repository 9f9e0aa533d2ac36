"""Reading a file that the player names. The caller adds its name to an error."""

from pathlib import Path
from types import MappingProxyType

from tui_games.core.errors import InputError

MEGABYTE = 1024 * 1024
ENCODINGS = MappingProxyType(
    {"ascii": 0, "utf_8": 0, "utf_16": 0, "utf_32": 0, "cp1252": 1, "utf_16_le": 2, "utf_16_be": 2}
)
"""The lowest that fits wins. The library's own choice goes by language, of which a map has too
little: it reads `title: ×` in UTF-8 as Windows-1252's `Ã—`, and UTF-16 with no mark as ASCII."""


def read_bytes(path: Path, max_megabytes: int) -> bytes:
    limit = max_megabytes * MEGABYTE
    try:
        if path.is_dir():
            raise InputError("it is a folder, not a file")
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise InputError(f"it cannot be read: {error.strerror}") from None
    if len(data) > limit:
        raise InputError(f"it is past the size limit of {max_megabytes} MB")
    return data


def read_text(path: Path, max_megabytes: int) -> str:
    return decode_text(read_bytes(path, max_megabytes))


def decode_text(data: bytes) -> str:
    """Return the text in a file's bytes, in whatever encoding it was saved."""
    from charset_normalizer import from_bytes  # Only a player's own file needs it.

    readings = from_bytes(data, cp_isolation=list(ENCODINGS), threshold=float("inf"))
    texts = [reading for reading in readings if "\0" not in str(reading)]
    if not texts:
        raise InputError("it is not a text file")
    return str(min(texts, key=lambda text: ENCODINGS[text.encoding]))
