"""Textual's terminal driver, with a sturdier reader of keys.

This is the one place that reaches past Textual's public interface. Its own reader crashes on a
byte that is not UTF-8, and retypes a sequence that arrives slowly as letters, so that a late left
arrow (`ESC [ D`) becomes `D` and moves right. It has no switch for either.
"""

import os
import select
import signal
import sys

from textual import events
from textual._xterm_parser import XTermParser
from textual.drivers.linux_driver import LinuxDriver
from textual.message import Message

from tui_games.tui.terminal.keyboard import ESCAPE, Composed, Keyboard, Pasted, Piece, WithAlt

assert sys.platform != "win32"

ESCAPE_SECONDS = 0.2
"""How long a lone ESC waits to become the start of another key."""
IDLE_SECONDS = 0.1
FOCUS_IN = "\x1b[I"
LONGEST_SEQUENCE = 32
"""Textual's parser retypes a longer one as letters."""
NO_SHELL = "Ctrl+Z suspends the game, but there is no shell to return to here."


class TerminalDriver(LinuxDriver):
    def run_input_thread(self) -> None:
        keyboard, parser = Keyboard(sys.stdin.encoding), XTermParser()
        while not self.exit_event.is_set():
            wait = ESCAPE_SECONDS if keyboard.undecided else IDLE_SECONDS
            if select.select([self.fileno], [], [], wait)[0]:
                pieces = [*keyboard.feed(os.read(self.fileno, 4096))]
            else:
                pieces = [*keyboard.give_up()]
            for piece in pieces:
                self._deliver(piece, parser)

    def suspend_application_mode(self) -> None:
        """Stop the whole job, as Ctrl+Z would. No prompt comes while `uv run` is running."""
        super().suspend_application_mode()
        handler = signal.signal(signal.SIGTSTP, signal.SIG_IGN)
        os.killpg(os.getpgrp(), signal.SIGTSTP)
        signal.signal(signal.SIGTSTP, handler)

    def process_message(self, message: Message) -> None:
        if isinstance(message, events.Key) and message.key == "ctrl+z" and not _has_job_control():
            self._app.notify(NO_SHELL)
        else:
            super().process_message(message)

    def _deliver(self, piece: Piece, parser: XTermParser) -> None:
        if isinstance(piece, Pasted):
            self.process_message(events.Paste(piece.text))
        elif isinstance(piece, Composed):
            for letter in piece.text:  # A field goes by the character, and a binding by the name.
                self.process_message(events.Key("composed", letter))
        elif piece == ESCAPE:
            self.process_message(events.Key("escape", ESCAPE))
        elif isinstance(piece, WithAlt):
            for message in parser.feed(piece.key):
                if isinstance(message, events.Key):
                    # Textual's fields take `alt+backspace` to delete forwards.
                    key = "ctrl+w" if message.key == "backspace" else f"alt+{message.key}"
                    self.process_message(events.Key(key, None))
        elif piece.startswith(ESCAPE) and len(piece) > LONGEST_SEQUENCE:
            return
        elif messages := list(parser.feed(piece)):
            for message in messages:
                self.process_message(message)
        else:
            # The parser would hold on to a sequence that it does not know. Another one clears it.
            list(parser.feed(FOCUS_IN))


def _has_job_control() -> bool:
    """A shell that can resume a job gives it a process group apart from the session's own."""
    return os.getpgrp() != os.getsid(0)
