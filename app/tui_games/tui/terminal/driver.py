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
"""How long a lone ESC waits to become the start of another key."""
POLL_SECONDS = 0.1
KITTY_REQUEST, KITTY_REQUEST_WITH_PLACES = "\x1b[>25u", "\x1b[>29u"
"""Textual's request for the kitty protocol, and one that also asks for each key's place."""
NO_SHELL = "Ctrl+Z suspends the game, but there is no shell to return to here."
BROKEN_PASTE = "Only part of the paste arrived. Paste it again."


class TerminalDriver(LinuxDriver):
    def run_input_thread(self) -> None:
        keyboard, silent_for = Keyboard(sys.stdin.encoding), 0.0
        while not self.exit_event.is_set():
            if select.select([self.fileno], [], [], POLL_SECONDS)[0]:
                messages, silent_for = [*keyboard.feed(os.read(self.fileno, 4096))], 0.0
            else:
                silent_for += POLL_SECONDS
                messages = [*keyboard.silence()] if silent_for >= SILENCE_SECONDS else []
            for message in messages:
                self.process_message(message)

    def write(self, data: str) -> None:
        super().write(KITTY_REQUEST_WITH_PLACES if data == KITTY_REQUEST else data)

    def suspend_application_mode(self) -> None:
        """Stop the whole job, as Ctrl+Z would. No prompt comes while `uv run` is running."""
        super().suspend_application_mode()
        handler = signal.signal(signal.SIGTSTP, signal.SIG_IGN)
        os.killpg(os.getpgrp(), signal.SIGTSTP)
        signal.signal(signal.SIGTSTP, handler)

    def process_message(self, message: Message) -> None:
        if isinstance(message, BrokenPaste):
            self._app.notify(BROKEN_PASTE, severity="warning")
        elif isinstance(message, Key) and message.key == "ctrl+z" and not _has_job_control():
            self._app.notify(NO_SHELL)
        else:
            super().process_message(message)


def _has_job_control() -> bool:
    """A shell that can resume a job gives it a process group apart from the session's own."""
    return os.getpgrp() != os.getsid(0)
