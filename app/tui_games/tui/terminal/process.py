"""The game's dealings with its terminal that Textual does not handle.

These are checking that there is a terminal, correcting its colour settings, handling signals, and
noticing when it closes.
"""

import asyncio
import os
import signal
import sys
import time
from collections.abc import Awaitable, Callable
from threading import Thread
from typing import TextIO

from tui_games.core.errors import InputError

HANG_UP_CHECK_SECONDS = 0.5
STANDARD_INPUT = 0


def has_terminal() -> bool:
    """True if the game is attached to a terminal that can move its cursor about."""
    drawn_on = sys.stdout if sys.platform == "win32" else sys.stderr  # Where Textual draws.
    for stream in (sys.stdin, drawn_on):
        if stream is None or not _is_terminal(stream):
            return False
    return os.environ.get("TERM") not in ("dumb", "unknown")


def require_terminal() -> None:
    if not has_terminal():
        raise InputError(
            "playing needs a terminal that can draw. To play in lines of words, use"
            " `tui-games --plain`. `tui-games show` prints a board."
        )


def correct_colour_variables() -> None:
    """Put right what Textual would misread in the environment. Call this before importing it."""
    # An empty NO_COLOR is meant to have no effect, but Textual would turn the colours off.
    if os.environ.get("NO_COLOR") == "":
        del os.environ["NO_COLOR"]
    # GNU screen passes on the COLORTERM of the terminal round it, but garbles 24-bit colour.
    is_in_gnu_screen = "STY" in os.environ
    if is_in_gnu_screen and os.environ.get("COLORTERM") in ("truecolor", "24bit"):
        os.environ.setdefault("TEXTUAL_COLOR_SYSTEM", "256")


def run_with_signals(
    run: Callable[[], Awaitable[object]], stop: Callable[[], object], finish: Callable[[], None]
) -> None:
    """Await `run` in a new event loop, and then call `finish`, even if `run` fails.

    Meanwhile, a signal that would kill the process calls `stop` instead. So a signal cannot keep
    `finish` from completing. On Windows, signals are left as they are.
    """

    async def with_signals() -> None:
        if sys.platform != "win32":
            loop = asyncio.get_running_loop()
            for stop_signal in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT, signal.SIGQUIT):
                loop.add_signal_handler(stop_signal, stop)
        try:
            await run()
        finally:
            finish()

    asyncio.run(with_signals())


if sys.platform == "win32":
    import atexit
    import ctypes
    import msvcrt
    from ctypes import wintypes

    CTRL_CLOSE_EVENT = 2
    """Windows's event for a closed console. Logging off and shutting down have higher numbers."""

    def _is_terminal(stream: TextIO) -> bool:
        """True if `stream` is a Windows console.

        `isatty` is also true for the NUL device, so check that the stream has a console mode too.
        """
        if not stream.isatty():
            return False
        handle = wintypes.HANDLE(msvcrt.get_osfhandle(stream.fileno()))
        mode = wintypes.DWORD()
        has_mode = ctypes.windll.kernel32.GetConsoleMode(handle, ctypes.byref(mode))
        return bool(has_mode)

    def on_hang_up(react: Callable[[], None]) -> None:
        """Call `react` if the console is closed. Windows waits a few seconds for it."""

        def handle(event: int) -> bool:
            if event >= CTRL_CLOSE_EVENT:
                react()
            return False  # Windows goes on to its own handler.

        as_c_function = ctypes.WINFUNCTYPE(wintypes.BOOL, wintypes.DWORD)
        handler = as_c_function(handle)
        ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, True)
        # Remove the handler at exit. Until then, this reference keeps it from being freed.
        atexit.register(ctypes.windll.kernel32.SetConsoleCtrlHandler, handler, False)

else:

    def _is_terminal(stream: TextIO) -> bool:
        return stream.isatty()

    def on_hang_up(react: Callable[[], None]) -> None:
        """Call `react` if the terminal vanishes.

        `react` is called from a separate thread, because Textual's event loop blocks for ever
        once it cannot write to the terminal.
        """

        def watch() -> None:
            while os.isatty(STANDARD_INPUT):
                time.sleep(HANG_UP_CHECK_SECONDS)
            react()

        Thread(target=watch, name="hang-up", daemon=True).start()
