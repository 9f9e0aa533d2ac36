"""Running the app in a real terminal, and saving whichever way it ends."""

import gc
import os
import sys
import time
from collections.abc import Callable
from functools import partial
from threading import Timer
from typing import Any

from tui_games.cli.common import complain
from tui_games.cli.main import FAILURE, abandon
from tui_games.core.errors import InputError
from tui_games.core.game import Game
from tui_games.registry import KINDS
from tui_games.store.store import Store
from tui_games.store.writer import Writer

FRAMES_PER_SECOND = 240
"""At Textual's usual 60, a key pressed during an animation waits up to 16 ms to be shown."""
THREAD_TURN_SECONDS = 0.001
"""How long a search or a save may keep the interpreter from a key. Python's own is 5 ms."""
OBJECTS_PER_COLLECTION = 20_000
"""At Python's usual 700, the collector runs some hundred times before the first frame."""
SAVE_RETRIES = 3
"""On the way out. Another window, or a virus scanner, may be holding a file for a moment."""
SAVE_RETRY_SECONDS = 0.4
SILENCE_SECONDS = 1.0


def launch(
    store: Store, opening_game: Callable[[], Game[Any] | None], *, watching: bool = False
) -> int:
    gc.disable()  # Imports and replays make a great many objects, and no garbage.
    try:
        game = opening_game()
        _require_terminal()
    except InputError:
        store.folder.tell_to(complain)
        raise
    os.environ.setdefault("TEXTUAL_FPS", str(FRAMES_PER_SECOND))  # Read once, on import.
    sys.setswitchinterval(THREAD_TURN_SECONDS)

    from tui_games.cli import terminal
    from tui_games.ui.app import GamesApp

    def save_and_abandon() -> None:
        store.writer.flush()
        abandon()

    app = GamesApp(store, KINDS, game, watching=watching, driver_class=terminal.driver_class())
    terminal.on_hang_up(save_and_abandon)
    gc.freeze()
    gc.set_threshold(OBJECTS_PER_COLLECTION)
    gc.enable()
    terminal.run(app, partial(_save_last_moves, store.writer))
    if store.writer.trouble:
        complain(f"the latest moves could not be saved: {store.writer.trouble}")
        return FAILURE
    return app.return_code or 0


def _save_last_moves(writer: Writer) -> None:
    notice = Timer(SILENCE_SECONDS, complain, ["saving…"])
    notice.start()
    writer.flush()
    for _ in range(SAVE_RETRIES):
        if writer.trouble:
            time.sleep(SAVE_RETRY_SECONDS)
            writer.flush()
    notice.cancel()


def _require_terminal() -> None:
    drawn_on = sys.stdout if sys.platform == "win32" else sys.stderr  # As Textual's drivers do.
    attached = all(stream and stream.isatty() for stream in (sys.stdin, drawn_on))
    if not attached or os.environ.get("TERM") in ("dumb", "unknown"):
        raise InputError(
            "playing needs a terminal that can draw. To print a position without one,"
            " use `tui-games show 2048` or `tui-games show maze`."
        )
