"""Ways to run the real process in a pseudo-terminal. Importing this skips a test on Windows."""

import os
import re
import sys

import pytest

from tui_games.store.store import Store

termios = pytest.importorskip("termios", reason="needs a POSIX pseudo-terminal")

from tools.terminal import ARROWS, Terminal  # noqa: E402

PROGRAM = [sys.executable, "-m", "tui_games"]
LEAVE_ALTERNATE_SCREEN, SHOW_CURSOR = b"\x1b[?1049l", b"\x1b[?25h"


def start(*arguments, ready="Quit", **env):
    terminal = Terminal([*PROGRAM, *map(str, arguments)], os.environ | env)
    terminal.wait_for(ready)
    return terminal


def moves_shown(terminal):
    found = re.search(r"Moves +([\d,]+)", terminal.text)
    return int(found[1].replace(",", "")) if found else -1


def play(terminal, moves, expected):
    terminal.send("".join(ARROWS[move] for move in moves))
    terminal.wait_until(lambda: moves_shown(terminal) == expected)


def last_game():
    store, notices = Store(), []
    store.folder.on_warning(notices.append)
    game = store.resume("2048")
    assert notices == []
    return game


def quit_game(terminal, ending="q"):
    """End the game with keys or a signal, and check that it leaves the terminal as it found it."""
    terminal.send(ending) if isinstance(ending, str) else terminal.process.kill(ending)
    assert terminal.wait_for_exit() == 0
    assert LEAVE_ALTERNATE_SCREEN in terminal.output
    assert SHOW_CURSOR in terminal.output
    modes = termios.tcgetattr(terminal.process.child_fd)[3]
    assert modes & termios.ICANON and modes & termios.ECHO
