"""Typing fast into a guided game, with the real process."""

import time

import pytest

pytest.importorskip("termios", reason="needs a POSIX pseudo-terminal")

from tests.terminal.test_process import last_game, play, start
from tools.terminal import LEFT, RIGHT, UP
from tui_games.tui.input_queue import PAUSE_SECONDS

CORNER = "0,0,0,0/0,0,0,0/0,0,2,0/2048,1024,256,64"


def test_keys_typed_past_a_stop_are_listed_in_order_and_not_played():
    with start("2048", "--seed", 1, "--board", CORNER, "--coach", "blunders") as terminal:
        terminal.send(LEFT + UP + RIGHT + "u" + LEFT + "a")
        terminal.wait_for("4 keys not played: → undo ← ←")
        terminal.wait_for("Bad move: up")
        time.sleep(2 * PAUSE_SECONDS)
        play(terminal, "R", 2)
        terminal.send("q")
        assert terminal.wait_for_exit() == 0
    game = last_game()
    assert (game.history.line, game.meta.undos, game.meta.stops) == ("LR", 0, 1)
