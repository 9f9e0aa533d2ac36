"""The commands that run the app. It saves whichever way it ends."""

import gc
import os
import sys
import time
from argparse import Namespace
from collections.abc import Callable
from functools import partial

from tui_games.cli.output import exit_status, print_error, save_last_changes
from tui_games.core.errors import InputError
from tui_games.core.head_start import HeadStart
from tui_games.play.my_levels import open_named
from tui_games.play.opening import Edit, Opening, Play, Watch, game_for
from tui_games.play.options import Request
from tui_games.play.sharing import read_shared
from tui_games.store.store import Store
from tui_games.tui.terminal.process import (
    correct_colour_variables,
    has_terminal,
    on_hang_up,
    require_terminal,
    run_with_signals,
)

HEAD_START = 0.6
"""How long a game may take to open before the app starts without it and shows its progress. It is
a share of the time that Python took to get that far, so that it suits a slow machine too."""
FRAMES_PER_SECOND = 240
"""How often Textual may paint. At its usual 60, a key in an animation waits up to 16 ms."""
THREAD_TURN_SECONDS = 0.001
"""How long a search or a save may keep the interpreter from a key. Python's own is 5 ms."""
COLLECTION_THRESHOLDS = (20_000, 1, 1)
"""When garbage is collected. At Python's usual 700, that is some hundred times before the first
frame. The older generations then have to be collected sooner, or closed screens would linger."""


def run(options: Namespace) -> int:
    gc.disable()  # Imports and replays make a great many objects, and no garbage.
    store = Store()
    in_terminal = not _is_served()
    try:
        opening = _begin_opening(options, store)
        if in_terminal:
            require_terminal()
    except InputError:
        store.folder.on_warning(print_error)
        raise
    correct_colour_variables()
    os.environ.setdefault("TEXTUAL_FPS", str(FRAMES_PER_SECOND))  # Read once, on import.
    sys.setswitchinterval(THREAD_TURN_SECONDS)

    from tui_games.tui.app import GamesApp  # Only now, since Textual reads those variables.

    def save_and_abandon() -> None:
        store.writer.flush()
        options.abandon()

    driver_class = None
    if in_terminal:
        on_hang_up(save_and_abandon)
        if sys.platform != "win32":
            from tui_games.tui.terminal.driver import TerminalDriver

            driver_class = TerminalDriver
    app = GamesApp(store, opening, driver_class=driver_class)
    gc.freeze()
    gc.set_threshold(*COLLECTION_THRESHOLDS)
    gc.enable()
    run_with_signals(app.run_async, app.exit, partial(save_last_changes, store))
    if app.refusal:
        raise app.refusal
    return exit_status(store) or app.return_code or 0


def _begin_opening(options: Namespace, store: Store) -> Opening | Callable[[], Opening] | None:
    """Return what the command opens or, if that is slow, a job for the app. None is the menu."""
    if options.opens == "menu":
        return None
    job = HeadStart(partial(_opening, options, store), HEAD_START * time.process_time())
    # With no terminal the app will not start, but a fault in the command is worth naming first.
    if job.done or not (has_terminal() or _is_served()):
        return job.finish()
    return job.finish


def _opening(options: Namespace, store: Store) -> Opening:
    if options.opens == "replay":
        return Watch(read_shared(options.file))
    if options.opens == "editor":
        return Edit(open_named(store, options.file))
    return Play(game_for(Request.of(options), store))


def _is_served() -> bool:
    """`textual serve` names a driver of its own, and has no terminal."""
    return "TEXTUAL_DRIVER" in os.environ
