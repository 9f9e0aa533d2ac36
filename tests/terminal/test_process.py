"""The real process in a real pseudo-terminal, where the pilot would hide the faults."""

import os
import random
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from filelock import FileLock

from tests.support import HALL, NEARLY_LOST, level, played, saved, twenty48
from tui_games.maze.formats.text import format_level
from tui_games.store.store import Store

termios = pytest.importorskip("termios", reason="needs a POSIX pseudo-terminal")

from tools.terminal import ARROWS, DOWN, LEFT, RIGHT, UP, Terminal  # noqa: E402

PROGRAM = [sys.executable, "-m", "tui_games"]
LEAVE_ALTERNATE_SCREEN, SHOW_CURSOR = b"\x1b[?1049l", b"\x1b[?25h"
SAVED_WITHIN_SECONDS = 0.25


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


@pytest.mark.parametrize("seed", range(2))
def test_kill_9_at_any_moment_loses_no_move_shown_a_quarter_second_before(seed):
    chance = random.Random(seed)
    saved(twenty48("LD", seed, size=8))
    for _ in range(4):
        before = last_game()
        shown = []
        with start("2048", TEXTUAL_ANIMATIONS="none") as terminal:
            moves = chance.choices("UDLR", k=chance.randrange(25, 50))
            for move in moves:
                terminal.send(ARROWS[move])
                time.sleep(chance.uniform(0, 0.025))
                terminal.settle(0)
                shown.append((time.monotonic(), len(terminal.output)))
            deadline = time.monotonic() - SAVED_WITHIN_SECONDS
            terminal.process.kill(signal.SIGKILL)
            terminal.wait_for_exit()
            del terminal.output[max(length for when, length in shown if when < deadline) :]
            must_hold = moves_shown(terminal)
        after = last_game()
        assert played(before, moves).history.line.startswith(after.history.line)
        assert after.history.cursor >= must_hold >= before.history.cursor


@pytest.mark.parametrize("ending", ["q", "\x03", signal.SIGTERM, signal.SIGHUP], ids=repr)
def test_every_way_out_saves_and_restores_the_terminal(ending):
    with start("2048", "--seed", 0) as terminal:
        play(terminal, "LDR", 3)
        terminal.send(ending) if isinstance(ending, str) else terminal.process.kill(ending)
        assert terminal.wait_for_exit() == 0
        assert LEAVE_ALTERNATE_SCREEN in terminal.output
        assert SHOW_CURSOR in terminal.output
        modes = termios.tcgetattr(terminal.process.child_fd)[3]
        assert modes & termios.ICANON and modes & termios.ECHO
    assert last_game().history.line == "LDR"


def test_the_last_save_outlasts_a_busy_store_and_impatient_signals(data_dir):
    saved(twenty48("L"))
    with start("2048") as terminal:
        with FileLock(data_dir / "lock"):
            play(terminal, "DR", 3)
            terminal.send("q")
            terminal.wait_until(lambda: "saving…".encode() in terminal.output)
            for number in (signal.SIGINT, signal.SIGTERM):
                terminal.process.kill(number)
        assert terminal.wait_for_exit() == 0
    assert last_game().history.line == "LDR"


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
def test_output_to_a_full_disk_is_a_plain_error():
    with Path("/dev/full").open("w") as full:
        done = subprocess.run([*PROGRAM, "show", "2048"], stdout=full, stderr=subprocess.PIPE)
    assert done.returncode == 1
    assert done.stderr == b"tui-games: cannot print: No space left on device\n"


def test_it_saves_and_ends_when_the_terminal_vanishes_without_a_signal():
    ours, theirs = os.openpty()
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    process = subprocess.Popen([*PROGRAM, "2048", "--seed", "0"], start_new_session=True, **streams)
    try:
        for awaited, keys in ((b"Quit", LEFT + DOWN + "uuu"), (b"Nothing to undo", "")):
            output = b""
            while awaited not in output:
                output += os.read(ours, 1 << 16)
            os.write(ours, keys.encode())
        os.close(ours)
        assert process.wait(30) in (0, 1)
    finally:
        process.kill()
        os.close(theirs)
    assert (last_game().history.line, last_game().meta.undos) == ("LD", 2)


def test_ctrl_z_and_fg_come_back_to_a_drawn_screen():
    with Terminal(["sh", "-i"], os.environ | {"PS1": "ready> "}) as shell:
        shell.wait_for("ready>")
        shell.send(f'"{sys.executable}" -m tui_games 2048 --seed 0\n')
        shell.wait_for("Quit")
        play(shell, "L", 1)
        shell.send("\x1a")
        shell.wait_until(lambda: b"ready>" in shell.output.partition(LEAVE_ALTERNATE_SCREEN)[2])
        shell.screen.reset()
        shell.send("fg\n")
        shell.wait_for("SCORE")
        shell.wait_for("Quit")
        play(shell, "D", 2)


def test_two_windows_on_one_game_both_keep_their_line(store):
    saved(twenty48("LD"))
    with start("2048") as one, start("2048") as other:
        play(one, "RUL", 5)
        play(other, "URD", 5)
        for terminal in (one, other):
            terminal.send("q")
            assert terminal.wait_for_exit() == 0
    shelf = store.games["2048"]
    assert {shelf.load(game.name).history.line for game in shelf.summaries()} == {"LDRUL", "LDURD"}


@pytest.mark.parametrize("size", [3, 8])
def test_2000_keys_at_once_are_applied_in_order(size):
    keys = random.Random(size).choices("UDLRur", [2, 2, 2, 2, 3, 1], k=2000)
    expected = twenty48(size=size)
    for key in keys:
        step = {"u": expected.undo, "r": expected.redo}.get(key)
        expected = step() if step else played(expected, key)
    assert not expected.meta.has_won, "a win would stop the game to ask a question"
    with start("2048", "--seed", 0, "--size", size) as terminal:
        terminal.send("".join(ARROWS.get(key, key) for key in keys) + "q")
        assert terminal.wait_for_exit() == 0
    game = last_game()
    assert game.history.line == expected.history.line
    assert (game.state, game.meta.undos) == (expected.state, expected.meta.undos)


def test_keys_typed_straight_after_enter_reach_the_game():
    saved(twenty48("L"))
    with start() as terminal:
        terminal.send(f"\r\r{DOWN}z{RIGHT}q")
        assert terminal.wait_for_exit() == 0
    assert last_game().history.line == "LDR"


def test_hammered_arrows_do_not_answer_the_end_of_a_game():
    with start("2048", "--board", NEARLY_LOST) as terminal:
        terminal.send(LEFT + (UP + DOWN + LEFT + RIGHT + "wasd ") * 10 + "?")
        terminal.wait_for("How to play")
        terminal.send("\r")
        terminal.wait_until(lambda: "How to play" not in terminal.text)
        terminal.wait_for("Game over")


def test_resizing_to_nothing_and_back_keeps_the_game():
    with start("2048", "--seed", 0) as terminal:
        for size, expected in (((40, 12), "Score 0"), ((30, 5), "Needs 40×12"), ((1, 1), "")):
            terminal.resize(*size)
            terminal.wait_for(expected)
            terminal.settle()
        terminal.resize(80, 24)
        play(terminal, "LD", 2)


def test_a_byte_that_is_not_utf8_is_ignored():
    with start("2048", "--seed", 0) as terminal:
        terminal.send(b"\xff")
        terminal.settle()
        play(terminal, "LD", 2)


@pytest.mark.parametrize(
    ("env", "allowed"),
    [
        ({"NO_COLOR": "1"}, r"[017]|[34]9"),
        ({"TERM": "xterm", "COLORTERM": ""}, r"[0-9]|[349][0-79]|10[0-7]"),
        ({"COLORTERM": ""}, r"[0-9]|[34]9|[34]8;5;\d+"),
    ],
    ids=["none", "16", "256"],
)
def test_only_the_terminals_own_colours_are_used(env, allowed, tmp_path):
    path = tmp_path / "[b]\x1b]0;x\x07.txt"
    path.write_text(format_level(level(HALL)))
    for arguments, expected in ((("2048", "--board", NEARLY_LOST), "8"), (("maze", path), "[b]")):
        with start(*arguments, **env) as terminal:
            assert expected in terminal.text
            assert b"\x1b]0;x" not in terminal.output
            for codes in set(re.findall(r"\x1b\[([\d;]+)m", terminal.output.decode("latin-1"))):
                assert re.fullmatch(f"(({allowed});)*", codes + ";"), codes


def test_a_dumb_terminal_is_pointed_to_show():
    with start(ready="tui-games show", TERM="dumb") as terminal:
        assert terminal.wait_for_exit() == 1
        assert b"\x1b" not in terminal.output


def test_an_unwritable_folder_is_reported_and_saving_resumes(data_dir):
    data_dir.write_text("a file where the folder should be")
    with start("2048", "--seed", 0) as terminal:
        play(terminal, "LD", 2)
        terminal.wait_for("Cannot save")
        data_dir.unlink()
        terminal.wait_until(lambda: "Cannot save" not in terminal.text)
        assert last_game().history.line == "LD"
