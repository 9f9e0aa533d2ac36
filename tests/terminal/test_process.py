"""The real process in a real pseudo-terminal, where the pilot would hide the faults."""

import os
import random
import re
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from filelock import FileLock

from tests.support import HALL, NEARLY_LOST, level, played, saved, twenty48
from tests.terminal.support import (
    LEAVE_ALTERNATE_SCREEN,
    PROGRAM,
    last_game,
    play,
    quit_game,
    start,
)
from tools.terminal import ARROWS, DOWN, GIVE_UP_SECONDS, LEFT, RIGHT, UP, Terminal
from tui_games.maze.formats.text import format_level


def test_kill_9_in_the_middle_of_saving_leaves_whole_files_and_all_that_was_saved():
    chance = random.Random(0)
    saved(twenty48("LD", size=8))
    for _ in range(2):
        before, moves = last_game(), chance.choices("UDLR", k=200)
        with start("2048") as terminal:
            terminal.send("".join(ARROWS[move] for move in moves))
            terminal.wait_until(lambda was=before: last_game().moves > was.moves)
            on_disk = last_game().history.line
            terminal.send("".join(ARROWS[move] for move in moves))
            time.sleep(chance.uniform(0, 0.1))  # Only to vary the moment. Any moment must do.
            terminal.process.kill(signal.SIGKILL)
        after = last_game().history.line
        assert played(before, moves * 2).history.line.startswith(after)
        assert after.startswith(on_disk)


def test_the_last_save_outlasts_a_busy_store_and_impatient_signals(data_dir):
    saved(twenty48("L"))
    patient = (  # However slow this test is, the game must still be waiting for the lock.
        "from tui_games.cli import main, output; from tui_games.store import lock;"
        " output.SILENCE_SECONDS = 0; lock.WAIT_SECONDS = -1; main.run()"
    )
    with Terminal([sys.executable, "-c", patient, "2048"], os.environ) as terminal:
        terminal.wait_for("Quit")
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
        assert process.wait(GIVE_UP_SECONDS) in (0, 1)
    finally:
        process.kill()
        os.close(theirs)
    assert (last_game().history.line, last_game().meta.undos) == ("LD", 2)


@pytest.mark.parametrize("launched", [False, True], ids=["from the shell", "by another program"])
def test_ctrl_z_gives_a_prompt_and_fg_comes_back_to_a_drawn_screen(launched):
    command = [*PROGRAM, "2048", "--seed", "0"]
    if launched:
        command = [sys.executable, "-c", f"import subprocess; subprocess.run({command})"]
    with Terminal(["sh", "-i"], os.environ | {"PS1": "ready> "}) as shell:
        shell.send(shlex.join(command) + "\n")
        shell.wait_for("Quit")
        play(shell, "L", 1)
        shell.send("\x1a")
        shell.wait_until(lambda: b"ready>" in shell.output.partition(LEAVE_ALTERNATE_SCREEN)[2])
        shell.screen.reset()
        shell.send("fg; exit\n")
        shell.wait_for("SCORE")
        shell.wait_for("Quit")
        play(shell, "D", 2)
        quit_game(shell)


def test_two_windows_on_one_game_both_keep_their_line(store):
    saved(twenty48("LD"))
    with start("2048") as one, start("2048") as other:
        play(one, "RUL", 5)
        play(other, "URD", 5)
        for terminal in (one, other):
            quit_game(terminal)
    shelf = store.games["2048"]
    assert {shelf.load(game.name).history.line for game in shelf.summaries()} == {"LDRUL", "LDURD"}


@pytest.mark.parametrize(("size", "count"), [(3, 300), (8, 600)])
def test_many_keys_at_once_are_applied_in_order(size, count):
    keys = random.Random(size).choices("UDLRur", [2, 2, 2, 2, 3, 1], k=count)
    expected, ended = twenty48(size=size), False
    for key in keys:
        step = {"u": expected.undo, "r": expected.redo}.get(key)
        expected = step() if step else played(expected, key)
        ended |= expected.over
    assert ended == (size == 3), "keys must also be tried on a game that is over"
    assert not expected.meta.has_won, "a win would stop the game to ask a question"
    with start("2048", "--seed", 0, "--size", size) as terminal:
        terminal.send("".join(ARROWS.get(key, key) for key in keys) + "q")
        assert terminal.wait_for_exit() == 0
    game = last_game()
    assert game.history.line == expected.history.line
    assert (game.state, game.meta.undos) == (expected.state, expected.meta.undos)


def test_hammered_arrows_do_not_answer_the_end_of_a_game():
    with start("2048", "--board", NEARLY_LOST) as terminal:
        terminal.send(LEFT + (UP + DOWN + LEFT + RIGHT + "wasd ") * 10 + "?")
        terminal.wait_for("How to play")
        terminal.send("\r")
        terminal.wait_until(lambda: "How to play" not in terminal.text)
        terminal.wait_for("Game over")


def test_resizing_to_nothing_and_back_keeps_the_game():
    with start("2048", "--seed", 0) as terminal:
        for size, expected in (((40, 12), "Score 0"), ((30, 5), "It needs 40×12"), ((1, 1), "")):
            terminal.settle(0)
            drawn = len(terminal.output)
            terminal.resize(*size)
            terminal.wait_until(lambda drawn=drawn: len(terminal.output) > drawn)
            terminal.wait_for(expected)
        terminal.resize(80, 24)
        terminal.wait_for("SCORE")
        play(terminal, "LD", 2)


@pytest.mark.parametrize(
    ("env", "allowed", "ending"),
    [
        ({"NO_COLOR": "1"}, r"[017]|[34]9", "\x03"),
        ({"TERM": "xterm", "COLORTERM": ""}, r"[0-9]|[349][0-79]|10[0-7]", signal.SIGTERM),
        ({"COLORTERM": ""}, r"[0-9]|[34]9|[34]8;5;\d+", signal.SIGHUP),
    ],
    ids=["none, Ctrl+C", "16, SIGTERM", "256, SIGHUP"],
)
def test_only_the_terminals_colours_are_used_and_every_way_out_saves(
    env, allowed, ending, tmp_path
):
    path = tmp_path / "[b]\x1b]0;x\x07.txt"
    path.write_text(format_level(level(HALL)))
    with start("maze", path, **env) as terminal:
        assert "[b]" in terminal.text
        terminal.send(f"\x1b[200~{NEARLY_LOST}\x1b[201~")
        terminal.wait_for("pasted")
        terminal.wait_for("SCORE")
        terminal.send("\x1b[200~tui-games 2048 --seed 0\x1b[201~")
        play(terminal, "LDR", 3)
        assert b"\x1b]0;x" not in terminal.output
        for codes in set(re.findall(r"\x1b\[([\d;]+)m", terminal.output.decode("latin-1"))):
            assert re.fullmatch(f"(({allowed});)*", codes + ";"), codes
        quit_game(terminal, ending)
    assert last_game().history.line == "LDR"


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
