"""Textual's terminal driver, with our own reader of keys and a Ctrl+Z that stops the whole job."""

import os
import select
import signal
import sys

from textual.drivers.linux_driver import LinuxDriver
from textual.events import Key
from textual.message import Message

from tui_games.tui.terminal.keyboard import BrokenPaste, Keyboard

assert sys.platform != "win32"

SILENCE_SECONDS = 0.2
"""How long to wait for more bytes after an ESC, before taking it as the Escape key."""
POLL_SECONDS = 0.1
MOST_BYTES_READ = 4096
KITTY_REQUEST = "\x1b[>25u"
"""Textual's request for the kitty keyboard protocol."""
KITTY_REQUEST_WITH_PLACES = "\x1b[>29u"
"""The same request, also asking which key of a QWERTY keyboard is where the pressed key is."""
NO_SHELL = "Ctrl+Z suspends the game, but there is no shell to return to here."
BROKEN_PASTE = "Only part of the paste arrived. Paste it again."


class TerminalDriver(LinuxDriver):
    def run_input_thread(self) -> None:
        """Read the terminal until the app exits, and pass on each event."""
        keyboard = Keyboard(sys.stdin.encoding)
        silent_seconds = 0.0
        while not self.exit_event.is_set():
            messages: list[Message] = []
            if self._wait_for_input():
                silent_seconds = 0.0
                data = os.read(self.fileno, MOST_BYTES_READ)
                messages = list(keyboard.feed(data))
            else:
                silent_seconds += POLL_SECONDS
                if silent_seconds >= SILENCE_SECONDS:
                    messages = list(keyboard.silence())
            for message in messages:
                self.process_message(message)

    def _wait_for_input(self) -> bool:
        """Wait for up to `POLL_SECONDS`, and return whether there is anything to read."""
        readable, _, _ = select.select([self.fileno], [], [], POLL_SECONDS)
        return bool(readable)

    def write(self, data: str) -> None:
        """Send text to the terminal, but swap Textual's request for the kitty protocol for ours."""
        if data == KITTY_REQUEST:
            data = KITTY_REQUEST_WITH_PLACES
        super().write(data)

    def suspend_application_mode(self) -> None:
        """On Ctrl+Z, also stop the other processes of the shell's job, such as `uv run`.

        Textual stops only this process, and the shell gives no prompt while the others are running.
        """
        super().suspend_application_mode()
        # The signal goes to the whole group. This process ignores it, as Textual stops it later.
        usual_handler = signal.signal(signal.SIGTSTP, signal.SIG_IGN)
        os.killpg(os.getpgrp(), signal.SIGTSTP)
        signal.signal(signal.SIGTSTP, usual_handler)

    def process_message(self, message: Message) -> None:
        """Pass an event on to the app, or tell the player why it cannot be acted on."""
        is_suspend_key = isinstance(message, Key) and message.key == "ctrl+z"
        if isinstance(message, BrokenPaste):
            self._app.notify(BROKEN_PASTE, severity="warning")
        elif is_suspend_key and not _has_job_control():
            self._app.notify(NO_SHELL)
        else:
            super().process_message(message)


def _has_job_control() -> bool:
    """True if the game was started by a shell that could resume it after Ctrl+Z.

    Such a shell gives each job its own process group. Without one, the game is in the session's
    first process group, which has the same id as the session.
    """
    return os.getpgrp() != os.getsid(0)
