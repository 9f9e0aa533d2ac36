"""Running the app in a real terminal, and saving whichever way it ends."""

import gc
import os
import sys
from collections.abc import Callable
from typing import Any

from tui_games.cli.common import complain
from tui_games.cli.main import FAILURE, abandon
from tui_games.core.errors import InputError
from tui_games.core.game import Game
from tui_games.games.registry import KINDS
from tui_games.store.store import Store

FRAMES_PER_SECOND = 240
"""At Textual's usual 60, a key pressed during an animation waits up to 16 ms to be shown."""
THREAD_TURN_SECONDS = 0.001
"""How long a search or a save may keep the interpreter from a key. Python's own is 5 ms."""
OBJECTS_PER_COLLECTION = 20_000
"""At Python's usual 700, the collector runs some hundred times before the first frame."""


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
    try:
        terminal.run(app)
    finally:
        store.writer.flush()
    if store.writer.trouble:
        complain(f"the latest moves could not be saved: {store.writer.trouble}")
        return FAILURE
    return app.return_code or 0


def _require_terminal() -> None:
    # Textual reads stdin and draws on stderr.
    attached = all(stream and stream.isatty() for stream in (sys.stdin, sys.stderr))
    if not attached or os.environ.get("TERM") in ("dumb", "unknown"):
        raise InputError(
            "playing needs a terminal that can draw. To print a position without one,"
            " use `tui-games show 2048` or `tui-games show maze`."
        )
