"""Line mode in a real terminal."""

import os
import sys

import pytest

pytest.importorskip("termios", reason="needs a POSIX pseudo-terminal")

from tools.terminal import Terminal
from tui_games.store.store import Store


def test_an_arrow_key_moves_without_enter_and_no_escape_sequence_is_printed():
    with Terminal([sys.executable, "-m", "tui_games", "--plain"], os.environ) as terminal:
        terminal.wait_for("quit to stop")
        terminal.send("level shove\r")
        terminal.wait_for("You can go")
        terminal.send("\x1b[C")
        terminal.wait_for("Right.")
        terminal.send("\x04")
        assert terminal.wait_for_exit() == 0
        assert b"\x1b" not in terminal.output
    assert Store().resume("maze").moves == "R"
