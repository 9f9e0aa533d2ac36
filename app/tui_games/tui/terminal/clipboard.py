"""The system's clipboard, through pyperclip run as a program in a session of its own.

pyperclip starts a helper such as xclip, which stays behind to hold the text. In the game's own
session, that helper would stop on Ctrl+Z, end with the terminal, and print over the screen.
"""

import os
import signal
import subprocess
import sys
import time
from tempfile import TemporaryFile

from tui_games.core import progress

GIVE_UP_SECONDS = 4
POLL_SECONDS = 0.01


def copy_to_system(text: str) -> bool:
    """Copy the text, and return whether another program can now paste it."""
    deadline = time.monotonic() + GIVE_UP_SECONDS
    try:
        _pyperclip("--copy", text, deadline)
        return _pyperclip("--paste", "", deadline).split() == text.split()
    except OSError:
        return False


def _pyperclip(option: str, text: str, deadline: float) -> str:
    """Run pyperclip with `text` as its input, and return what it prints."""
    # With pipes in place of files, reading would wait for the helper that stays behind.
    with TemporaryFile() as given, TemporaryFile() as printed:
        given.write(text.encode())
        given.seek(0)
        process = subprocess.Popen(
            [sys.executable, "-P", "-m", "pyperclip", option],
            stdin=given,
            stdout=printed,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"PYTHONIOENCODING": "utf-8"},
            start_new_session=True,
        )
        try:
            while process.poll() is None:
                if (left := deadline - time.monotonic()) <= 0:
                    raise TimeoutError
                progress.report(1 - left / GIVE_UP_SECONDS)
                time.sleep(POLL_SECONDS)
        finally:
            if process.poll() is None and sys.platform != "win32":
                os.killpg(process.pid, signal.SIGKILL)  # This ends its hung helper too.
            process.kill()
            process.wait()
        printed.seek(0)
        return printed.read().decode(errors="replace")
