"""Line mode in a real terminal."""

import os

from tests.terminal.support import PROGRAM, termios
from tools.terminal import RIGHT, Terminal
from tui_games.store.store import Store


def answer(terminal, words, keys):
    """Wait for the words and for readline, which takes the terminal a moment after them."""
    terminal.wait_for(words)
    descriptor = terminal.process.child_fd
    terminal.wait_until(lambda: not termios.tcgetattr(descriptor)[3] & termios.ICANON)
    terminal.send(keys)


def test_an_arrow_key_moves_without_enter_and_no_escape_sequence_is_printed():
    with Terminal([*PROGRAM, "--plain"], os.environ) as terminal:
        answer(terminal, "quit to stop", "level shove\r")
        answer(terminal, "You can go", RIGHT)
        answer(terminal, "Right.", "\x04")
        assert terminal.wait_for_exit() == 0
        assert b"\x1b" not in terminal.output
    assert Store().resume("maze").moves == "R"
