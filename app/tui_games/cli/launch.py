"""Running the app, and saving whichever way it ends."""

import gc
import os
import sys
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NoReturn

from tui_games.cli.output import print_error
from tui_games.cli.saving import exit_status, save_last_changes
from tui_games.cli.terminal import on_hang_up, require_terminal, run_with_signals
from tui_games.core.errors import InputError
from tui_games.core.game import AnyGame
from tui_games.store.store import Store

if TYPE_CHECKING:
    from tui_games.store.drafts import OpenLevel

FRAMES_PER_SECOND = 240
"""At Textual's usual 60, a key pressed during an animation waits up to 16 ms to be shown."""
THREAD_TURN_SECONDS = 0.001
"""How long a search or a save may keep the interpreter from a key. Python's own is 5 ms."""
COLLECTION_THRESHOLDS = (20_000, 1, 1)
"""At Python's usual 700, the collector runs some hundred times before the first frame. The
older generations then have to be collected sooner, or closed screens would linger."""


def launch(
    find_opening: Callable[[Store], "AnyGame | OpenLevel | None"],
    abandon: Callable[[], NoReturn],
    *,
    watching: bool = False,
    offering: bool = False,
) -> int:
    gc.disable()  # Imports and replays make a great many objects, and no garbage.
    store = Store()
    # `textual serve` names a driver of its own, and has no terminal.
    in_terminal = "TEXTUAL_DRIVER" not in os.environ
    try:
        opening = find_opening(store)
        if in_terminal:
            require_terminal()
    except InputError:
        store.folder.on_warning(print_error)
        raise
    if os.environ.get("NO_COLOR") == "":  # By its standard that is unset, but not to Textual.
        del os.environ["NO_COLOR"]
    os.environ.setdefault("TEXTUAL_FPS", str(FRAMES_PER_SECOND))  # Read once, on import.
    sys.setswitchinterval(THREAD_TURN_SECONDS)

    from tui_games.tui.app import GamesApp

    def save_and_abandon() -> None:
        store.writer.flush()
        abandon()

    driver_class = None
    if in_terminal:
        on_hang_up(save_and_abandon)
        if sys.platform != "win32":
            from tui_games.cli.driver import TerminalDriver

            driver_class = TerminalDriver
    app = GamesApp(store, opening, watching=watching, offering=offering, driver_class=driver_class)
    gc.freeze()
    gc.set_threshold(*COLLECTION_THRESHOLDS)
    gc.enable()
    run_with_signals(app.run_async, app.exit, partial(save_last_changes, store))
    return exit_status(store) or app.return_code or 0
