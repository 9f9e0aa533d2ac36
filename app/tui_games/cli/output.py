"""How commands print."""

import codecs
import io
import json
import sys

from tui_games.core.text import printable
from tui_games.store.store import Store

FAILURE, INTERRUPTED = 1, 130


def prepare_streams() -> None:
    """Make sure that a star or an arrow is neither lost nor the cause of an error."""

    def stand_in(error: UnicodeError) -> tuple[str, int]:
        from tui_games.tui.glyphs import plain_glyphs

        assert isinstance(error, UnicodeEncodeError)
        text = error.object[error.start : error.end].translate(plain_glyphs("ascii"))
        return text.encode("ascii", "replace").decode(), error.end

    codecs.register_error("plain-glyphs", stand_in)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows gives a pipe its old code page.
            encoding = "utf-8" if sys.platform == "win32" else None
            stream.reconfigure(encoding=encoding, errors="plain-glyphs")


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
