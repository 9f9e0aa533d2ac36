"""What a real terminal can do to a process, and Textual does not handle."""

import asyncio
import os
import signal
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from threading import Thread

from textual.app import App
from textual.driver import Driver

HANG_UP_CHECK_SECONDS = 0.5


def run(app: App[None], finish: Callable[[], None]) -> None:
    """Run the app, then `finish`. Until both are done, a signal only asks the app to exit."""

    async def with_signals() -> None:
        if sys.platform != "win32":
            for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT, signal.SIGQUIT):
                asyncio.get_running_loop().add_signal_handler(number, app.exit)
        try:
            await app.run_async()
        finally:
            finish()

    asyncio.run(with_signals())


def on_hang_up(react: Callable[[], None]) -> None:
    """Call `react` if the terminal vanishes.

    From a thread of its own: Textual's loop blocks for good once its output is refused.
    """

    def watch() -> None:
        while os.isatty(0):
            time.sleep(HANG_UP_CHECK_SECONDS)
        react()

    Thread(target=watch, name="hang-up", daemon=True).start()


def driver_class() -> type[Driver] | None:
    """Return a driver that survives input that is not UTF-8, or None for Textual's own."""
    if sys.platform == "win32":
        return None
    else:  # noqa: RET505 (mypy reads the platform check only in this form)
        from textual.drivers.linux_driver import LinuxDriver

        class TolerantDriver(LinuxDriver):
            def run_input_thread(self) -> None:
                while not self.exit_event.is_set():
                    with suppress(UnicodeDecodeError):
                        super().run_input_thread()

        return TolerantDriver
