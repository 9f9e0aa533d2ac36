"""The commands that run the full-screen app. The game is saved however the app ends.

An `Opening` is what the app starts on: a game to play, a replay to watch or a level to edit.
"""

import gc
import os
import sys
import time
from argparse import Namespace
from collections.abc import Callable
from typing import TYPE_CHECKING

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

if TYPE_CHECKING:
    from textual.driver import Driver

HEAD_START = 0.6
"""How long a game may take to open before the app starts without it and shows its progress. It is
a fraction of the CPU time that the process has used so far, so that it suits a slow machine too."""
FRAMES_PER_SECOND = 240
"""How often Textual may paint. At its usual 60, a key in an animation waits up to 16 ms."""
THREAD_TURN_SECONDS = 0.001
"""How long a background thread may run before a key press gets a turn. The default is 5 ms."""
COLLECTION_THRESHOLDS = (20_000, 1, 1)
"""The arguments of `gc.set_threshold`. With Python's usual first threshold of 700, garbage would
be collected some hundred times before the first frame. With a higher one, the older generations
have to be collected sooner, or closed screens would stay in memory."""


def run(options: Namespace) -> int:
    """Open what the command names, run the app until it ends, and return the exit status."""
    gc.disable()  # Imports and replays make a great many objects, and no garbage.
    store = Store()
    in_terminal = not _is_served()
    try:
        opening = _begin_opening(options, store)
        if in_terminal:
            require_terminal()
    except InputError:
        # The app will not start, so print any warnings about the store that it would have shown.
        store.folder.on_warning(print_error)
        raise
    correct_colour_variables()
    os.environ.setdefault("TEXTUAL_FPS", str(FRAMES_PER_SECOND))  # Textual reads it on import.
    sys.setswitchinterval(THREAD_TURN_SECONDS)

    # This imports Textual, so it must come after the environment variables are set.
    from tui_games.tui.app import GamesApp

    driver_class = None
    if in_terminal:
        _save_if_terminal_closes(store, options.abandon)
        driver_class = _terminal_driver()
    app = GamesApp(store, opening, driver_class=driver_class)
    _resume_garbage_collection()
    run_with_signals(app.run_async, app.exit, lambda: save_last_changes(store))
    if app.refusal:  # An `InputError` from a slow opening, which was finished inside the app.
        raise app.refusal
    # A failure to save decides the exit status. Otherwise pass on any failure of the app itself.
    save_status = exit_status(store)
    if save_status == 0 and app.return_code:
        return app.return_code
    return save_status


def _save_if_terminal_closes(store: Store, end_process: Callable[[], None]) -> None:
    def save_and_end() -> None:
        store.writer.flush()
        end_process()

    on_hang_up(save_and_end)


def _terminal_driver() -> "type[Driver] | None":
    """Return the driver that reads the terminal. On Windows, return None to use Textual's own."""
    if sys.platform != "win32":
        from tui_games.tui.terminal.driver import TerminalDriver

        return TerminalDriver
    return None


def _resume_garbage_collection() -> None:
    gc.freeze()  # The objects made so far last until exit, so the collector can skip them.
    gc.set_threshold(*COLLECTION_THRESHOLDS)
    gc.enable()


def _begin_opening(options: Namespace, store: Store) -> Opening | Callable[[], Opening] | None:
    """Return what the command opens, or None for the menu.

    If opening it is slow, return a function that finishes the work, for the app to call while it
    shows the progress.
    """
    if options.opens == "menu":
        return None
    seconds_allowed = HEAD_START * time.process_time()
    # This starts the work on a thread, and waits for it for at most `seconds_allowed`.
    job = HeadStart(lambda: _opening(options, store), seconds_allowed)
    if job.done:
        return job.finish()
    if not has_terminal() and not _is_served():
        # The app cannot start without a terminal. Finish anyway, so that any error in the command
        # is reported rather than the missing terminal.
        return job.finish()
    return job.finish  # The function itself, for the app to call.


def _opening(options: Namespace, store: Store) -> Opening:
    if options.opens == "replay":
        return Watch(read_shared(options.file))
    if options.opens == "editor":
        return Edit(open_named(store, options.file))
    return Play(game_for(Request.of(options), store))


def _is_served() -> bool:
    """True under `textual serve`, which names a driver of its own, and has no terminal."""
    return "TEXTUAL_DRIVER" in os.environ
