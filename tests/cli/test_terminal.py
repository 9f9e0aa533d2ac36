"""Windows' console. `tests/terminal/` covers the other systems."""

import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "win32", reason="needs Windows")


def test_nul_is_not_taken_for_a_terminal():
    nul = dict.fromkeys(("stdin", "stdout"), subprocess.DEVNULL)
    command = [sys.executable, "-m", "tui_games"]
    done = subprocess.run(command, stderr=subprocess.PIPE, **nul)
    assert (done.returncode, b"needs a terminal" in done.stderr) == (1, True)


def test_closing_the_console_gives_time_to_save():
    # `CtrlRoutine` is what Windows runs in a process whose console is being closed.
    code = (
        "import ctypes, os;"
        " from tui_games.tui.terminal.process import CTRL_CLOSE_EVENT, on_hang_up;"
        " on_hang_up(lambda: os._exit(7));"
        " ctypes.windll.kernel32.CtrlRoutine(CTRL_CLOSE_EVENT)"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True)
    assert done.returncode == 7
