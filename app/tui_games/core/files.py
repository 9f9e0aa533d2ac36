"""Reading a file that the player names."""

from contextlib import suppress
from pathlib import Path

from tui_games.core.errors import InputError

MEGABYTE = 1024 * 1024
ENCODINGS = ("ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "latin_1")
"""Rows of digits hold too little language to guess among more, or to evaluator by a threshold."""


def read_text(path: Path, max_megabytes: int) -> str:
    """Read a text file in whatever encoding it was saved. The caller adds its name to an error."""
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
    if 0 not in data:
        with suppress(UnicodeDecodeError):  # A guess takes one `.vrs` in a hundred for cp1252.
            return data.decode("utf-8-sig")

    from charset_normalizer import from_bytes  # Slow to import.

    text = from_bytes(data, cp_isolation=list(ENCODINGS), threshold=1).best()
    if text is None:
        raise InputError("it is not a text file")
    return str(text)
