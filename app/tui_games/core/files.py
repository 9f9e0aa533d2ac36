"""Reading a file that the player names. Errors say "it", and the caller adds the file's name."""

import re
from pathlib import Path

from tui_games.core.errors import InputError

MEGABYTE = 1024 * 1024
_NOT_TEXT = "it is not a text file"
_CONTROL_CODE = re.compile("[\x01-\x06]")
"""Control characters that are common in pictures and programs, and never occur in text."""


def read_text(path: Path, max_megabytes: int) -> str:
    """Return a file's text. Raise `InputError` if it is unreadable, too large or not text."""
    limit = max_megabytes * MEGABYTE
    try:
        if path.is_dir():
            raise InputError("it is a folder, not a file")
        with path.open("rb") as file:
            data = file.read(limit + 1)  # An extra byte shows if the file is too large.
    except OSError as error:
        raise InputError(f"it cannot be read: {error.strerror}") from None
    if len(data) > limit:
        raise InputError(f"it is past the size limit of {max_megabytes} MB")
    text = decode_text(data)
    if _CONTROL_CODE.search(text):
        raise InputError(_NOT_TEXT)
    return text


def doubtful_line(path: Path, max_megabytes: int) -> str:
    """Return the first line whose letters may have been misread, or "" if there is none.

    UTF-8 and UTF-16 are read with certainty. Any other encoding is a guess, which matters only
    for a line that is not plain ASCII.
    """
    text = read_text(path, max_megabytes)
    data = path.read_bytes()
    for encoding in ("utf-8", "utf-16-le", "utf-16-be"):
        # The test is `in`, and not `==`, because the file may also have a byte order mark.
        is_in_this_encoding = text.encode(encoding) in data
        if is_in_this_encoding:
            return ""
    for line in text.splitlines():
        if not line.isascii():
            return line
    return ""


def decode_text(data: bytes) -> str:
    """Return the text in some bytes, without a byte order mark or NULs."""
    from ftfy import guess_bytes  # Imported here so that the app starts sooner.

    try:
        text, _encoding = guess_bytes(data)
    except UnicodeDecodeError:  # The data starts like UTF-16, but is not valid UTF-16.
        raise InputError(_NOT_TEXT) from None
    return text.replace("\0", "").removeprefix("\ufeff")
