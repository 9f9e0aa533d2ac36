"""Keys and settings that only some terminals have, each with the real process."""

import re

import pytest

pytest.importorskip("termios", reason="needs a POSIX pseudo-terminal")

from tests.terminal.test_process import last_game, play, start


def test_odd_keys_neither_leave_nor_move_nor_freeze_the_game():
    with start("2048", "--seed", 0) as terminal:  # With no shell above it.
        for key in ("\x1bb", "\x1b\x1b[D", "\x1b\x7f", "\x1b[0;;" + "20844:" * 8 + "97:100u"):
            terminal.send(key)
            terminal.settle(0.1)
        terminal.send("\x1a")
        terminal.wait_for("Ctrl+Z suspends")
        play(terminal, "L", 1)
        terminal.send("\x1b[1089;5u")
        assert terminal.wait_for_exit() == 0
    assert last_game().history.line == "L"


def test_an_empty_no_color_leaves_the_colours():
    with start("2048", NO_COLOR="", COLORTERM="truecolor") as terminal:
        assert len(set(re.findall(rb"48;2;\d+;\d+;\d+", terminal.output))) > 2
