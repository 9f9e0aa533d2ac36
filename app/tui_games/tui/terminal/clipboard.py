"""Copying to the system's clipboard, by running pyperclip as a separate program.

pyperclip starts a helper such as xclip, which keeps running to hold the text. So pyperclip is run
in a new process session. In the game's own session, the helper would stop on Ctrl+Z, end with the
terminal, and print over the screen.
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
        _run_pyperclip("--copy", text, deadline)
        pasted = _run_pyperclip("--paste", "", deadline)
    except OSError:
        return False
    return pasted.split() == text.split()  # A clipboard may change the line endings.


def _run_pyperclip(option: str, text: str, deadline: float) -> str:
    """Run pyperclip with `text` as its input, and return what it prints."""
    # Files are used because reading a pipe would wait for the helper, which keeps running.
    with TemporaryFile() as input_file, TemporaryFile() as output_file:
        input_file.write(text.encode())
        input_file.seek(0)
        process = subprocess.Popen(
            [sys.executable, "-P", "-m", "pyperclip", option],
            stdin=input_file,
            stdout=output_file,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"PYTHONIOENCODING": "utf-8"},
            start_new_session=True,
        )
        try:
            _wait_for(process, deadline)
        finally:
            _kill_if_running(process)
        output_file.seek(0)
        return output_file.read().decode(errors="replace")


def _wait_for(process: subprocess.Popen[bytes], deadline: float) -> None:
    """Wait for a process to finish, reporting progress. Raise `TimeoutError` at the deadline."""
    while process.poll() is None:
        seconds_left = deadline - time.monotonic()
        if seconds_left <= 0:
            raise TimeoutError
        progress.report(1 - seconds_left / GIVE_UP_SECONDS)
        time.sleep(POLL_SECONDS)


def _kill_if_running(process: subprocess.Popen[bytes]) -> None:
    """If a process is still running, kill it and any helper that it has started."""
    is_running = process.poll() is None
    if is_running and sys.platform != "win32":
        os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    process.wait()
