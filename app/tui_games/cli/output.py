"""How commands print, and how they save on the way out."""

import codecs
import io
import json
import locale
import os
import sys
import time
from threading import Timer

from tui_games.core.text import printable
from tui_games.store.store import Store
from tui_games.tui.terminal.glyphs import plain_glyphs

FAILURE = 1
INTERRUPTED = 130
"""The exit status that a shell expects after Ctrl+C."""
RETRIES = 3
"""How often the last save is tried again. Another program may be holding a file for a moment."""
RETRY_SECONDS = 0.4
SILENCE_SECONDS = 1.0
"""How long the last save may take before the player is told what they are waiting for."""


def prepare_streams() -> None:
    """Set the standard streams' encoding, and print ASCII for any symbol that it lacks."""
    codecs.register_error("plain-glyphs", _ascii_stand_in)
    encoding = _terminal_encoding()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=encoding, errors="plain-glyphs")
    if encoding and sys.platform != "win32" and isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding=encoding, errors="replace")


def _ascii_stand_in(error: UnicodeError) -> tuple[str, int]:
    """Handle an encoding error: return ASCII to print instead, and the index to go on from."""
    assert isinstance(error, UnicodeEncodeError)
    characters = error.object[error.start : error.end]
    lookalikes = characters.translate(plain_glyphs("ascii"))
    # Any character that has no lookalike becomes a question mark.
    stand_in = lookalikes.encode("ascii", "replace").decode()
    return stand_in, error.end


def _terminal_encoding() -> str | None:
    """Return the encoding to print in, or None if Python's own choice is right."""
    if sys.platform == "win32":
        return "utf-8"  # Windows gives a pipe its old code page.
    if not sys.flags.utf8_mode:
        return None  # Python already follows the locale.
    if os.environ.get("PYTHONIOENCODING"):
        return None  # The player has chosen an encoding.
    # Python's UTF-8 mode, the default from 3.15, ignores the locale, so look the locale up here.
    # If its encoding is ASCII, then no locale is set, and UTF-8 is the better guess.
    encoding = codecs.lookup(locale.getencoding()).name
    if encoding == "ascii":
        return None
    return encoding


def print_error(message: str) -> None:
    if sys.stderr:
        print(f"tui-games: {printable(message)}", file=sys.stderr)


def print_json(document: object) -> None:
    print(json.dumps(document))


def open_store(*, read_only: bool = False) -> Store:
    """Open the store, with its warnings going to stderr."""
    store = Store(read_only=read_only)
    store.folder.on_warning(print_error)
    return store


def save_last_changes(store: Store) -> None:
    """Write whatever is waiting, and try a few more times if the player's work is at stake."""
    notice = Timer(SILENCE_SECONDS, print_error, ["saving…"])
    notice.start()
    store.writer.flush()
    for _ in range(RETRIES):
        if store.writer.save_error and store.writer.unsaved_work():
            time.sleep(RETRY_SECONDS)
            store.writer.flush()
    notice.cancel()


def exit_status(store: Store) -> int:
    """Return 0 or, if the player's work could not be saved, say why and return FAILURE."""
    lost = store.writer.unsaved_work()
    if lost and store.writer.save_error:
        print_error(f"the latest {lost} could not be saved: {store.writer.save_error}")
        return FAILURE
    return 0
