"""Slow links, odd keyboards and plain consoles, each with the real process."""

import os
import re
import subprocess
import sys
import time
from codecs import getincrementaldecoder

import pytest

pytest.importorskip("termios", reason="needs a POSIX pseudo-terminal")

from tests.terminal.test_process import (
    LEAVE_ALTERNATE_SCREEN,
    PROGRAM,
    last_game,
    play,
    start,
)
from tools.terminal import DOWN, LEFT, RIGHT, Terminal
from tui_games.store.store import Store

EVERY_SCREEN = [
    ("\r" + (LEFT + DOWN + RIGHT) * 9 + "i", "Hint"),
    ("v", "Accuracy"),
    ("?", "Close"),
    ("\x1b\x1b\x1b\x10train\r", "What next"),
    ("\r", "Moves left"),
    ("\x1b", "What next"),
    ("\x1b\x1b[F" + LEFT + "\r", "Games played"),
    ("\x1b\x1b[H" + DOWN + RIGHT + "\r", "First steps"),
    ("\r" + RIGHT * 2 + DOWN * 4 + "?", "wall remembered"),
    ("\x1b\x1b\x1b" + RIGHT * 2 + "\r", "Not playable"),
    ("i", "Columns"),
    ("\x1b\x10", "Daily maze"),
]


def test_late_stray_and_unknown_bytes_cost_no_key_and_add_none():
    with start("2048", "--seed", 0) as terminal:
        terminal.send("\x1b[")
        time.sleep(0.4)
        terminal.send(b"D" + b"\xe9s" + b"\x1b[M#\xf0\x30d" + b"\x1b[?1;2cw" + b"4q")
        assert terminal.wait_for_exit() == 0
    assert last_game().history.line == "LDRUL"


def test_shift_alone_does_not_stop_autoplay_under_the_kitty_protocol():
    with start("2048") as terminal:
        terminal.send("p\x1b[57441;2u")
        terminal.wait_until(lambda: re.search(r"Moves +[2-9]", terminal.text))
        terminal.send("\x1b[61;2;43u")
        terminal.wait_for("up to 8 moves")


def test_ctrl_z_gives_a_prompt_when_another_program_started_the_game():
    launcher = f"import subprocess; subprocess.run({[*PROGRAM, '2048', '--seed', '0']})"
    with Terminal(["sh", "-i"], os.environ | {"PS1": "ready> ", "LAUNCHER": launcher}) as shell:
        shell.send(f'"{sys.executable}" -c "$LAUNCHER"\n')
        shell.wait_for("Quit")
        shell.send("\x1a")
        shell.wait_until(lambda: b"ready>" in shell.output.partition(LEAVE_ALTERNATE_SCREEN)[2])
        shell.screen.reset()
        shell.send("fg\n")
        shell.wait_for("Quit")
        play(shell, "L", 1)


@pytest.mark.parametrize("console", [True, False], ids=["linux console", "latin-1"])
def test_every_screen_uses_only_what_a_plain_terminal_has(console):
    env = {"TERM": "linux", "COLORTERM": ""} if console else {"PYTHONIOENCODING": "latin-1"}
    with Terminal(PROGRAM, os.environ | env, size=(120, 40)) as terminal:
        terminal.wait_for("Quit")
        for keys, words in EVERY_SCREEN:
            terminal.send(keys)
            terminal.wait_for(words)
        # The last read may have ended in the middle of a character.
        decoder = getincrementaldecoder("utf-8" if console else "latin-1")()
        output = decoder.decode(bytes(terminal.output))
    codes = {code for found in re.findall(r"\x1b\[([\d;]+)m", output) for code in found.split(";")}
    text = re.sub(r"\x1b\[[ -?]*[@-~]", "", output)
    if console:
        assert {glyph for glyph in text if glyph > "ÿ"} <= set("─│┌┐└┘├┤┬┴┼█←↑→↓")
        assert not codes & {str(code) for code in range(100, 108)}
    else:
        assert "??" not in text
        assert not re.search(r"\\[uU][0-9a-f]{4}", text)


def test_a_pasted_position_opens():
    with start() as terminal:
        terminal.send("\x1b[200~2,4,0\r0,0,0\r0,0,512\x1b[201~")
        terminal.wait_for("3×3 · pasted")


def test_a_draft_survives_kill_9(data_dir):
    with start("level", "edit") as terminal:
        terminal.send(f"P{RIGHT}#")
        terminal.wait_until(
            lambda: any(b"PO" in path.read_bytes() for path in data_dir.glob("drafts/*.json"))
        )
    with start("level", "edit") as terminal:
        terminal.wait_for("it has no treasure")


def test_quitting_without_a_move_loses_nothing_on_an_unwritable_store(data_dir):
    data_dir.write_text("a file where the folder should be")
    with start("2048") as terminal:
        terminal.wait_for("Cannot save")
        terminal.send("q")
        assert terminal.wait_for_exit() == 0
        assert b"could not be saved" not in terminal.output


def test_it_starts_as_textual_run_starts_it():
    script = "from tui_games.tui.app import GamesApp; GamesApp().run()"
    with Terminal([sys.executable, "-c", script], os.environ) as terminal:
        terminal.wait_for("Quit")
        terminal.send(f"\r{LEFT}{RIGHT}q")
        assert terminal.wait_for_exit() == 0
    assert last_game().history.line


def test_it_starts_as_textual_serve_starts_it():
    env = os.environ | {"TEXTUAL_DRIVER": "textual.drivers.web_driver:WebDriver"}
    with subprocess.Popen(
        PROGRAM, env=env, stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as served:
        output = b""
        while b"Quit" not in output and (data := served.stdout.read1()):
            output += data
        served.kill()
    assert b"Quit" in output


def test_a_form_typed_ahead_in_one_go_fills_the_right_fields(data_dir):
    with start("level", "edit") as terminal:
        terminal.send(f"iquiet\tGo on\t2\t3\t{RIGHT * 2}\x1b[A\r")
        terminal.wait_for("2×3 · known map")
        assert "Editor · quiet" in terminal.text


def test_editing_and_drawing_keys_keep_their_order_round_a_form():
    with start("level", "edit") as terminal:
        terminal.send("iFox\x7fo\t\t\x7f3\rp")
        terminal.wait_for("it has no treasure")
        assert re.search(r"Editor · Foo +3×12", terminal.text)


def test_the_palette_takes_typed_ahead_keys_and_a_hammered_enter():
    with start("2048", "--seed", 0) as terminal:
        terminal.send("\x10recordx\x7fs\r")
        terminal.wait_for("2048 best")
        terminal.send(f"\x10play 2048\r\r\r{LEFT}\x10theme\rnord\r{DOWN}\x10quit\r")
        assert terminal.wait_for_exit() == 0
    assert (last_game().history.line, Store().settings.all()["theme"]) == ("LD", "nord")


def click(x, y):
    return f"\x1b[<0;{x};{y}M\x1b[<0;{x};{y}m"


def test_a_hurried_double_click_acts_once():
    with start() as terminal:
        terminal.send(click(terminal.screen.display[22].index("Settings") + 1, 23) * 2)
        terminal.wait_for("Motion")
        terminal.send("\x1b\x10zzz")
        terminal.wait_for("No matches")
        terminal.send(click(2, 22) * 3)
        terminal.wait_until(lambda: "No matches" not in terminal.text)
        terminal.wait_for("Train")
        terminal.send("q")
        assert terminal.wait_for_exit() == 0
    assert "theme" not in Store().settings.all()


def test_quitting_from_the_palette_under_a_notice(data_dir):
    data_dir.write_text("a file where the folder should be")
    with start("2048") as terminal:
        terminal.wait_for("Cannot save")
        terminal.send("\x10quit\r")
        assert terminal.wait_for_exit() == 0


@pytest.mark.parametrize(
    ("program", "rows", "in_text"),
    [("Apple_Terminal", 30, True), ("Apple_Terminal", 40, False), ("iTerm.app", 30, False)],
)
def test_small_tiles_have_plain_digits_where_rows_have_gaps(program, rows, in_text):
    command = [*PROGRAM, "2048", "--seed", "1", "--board", "512,0,0,0/0,0,0,0/0,0,0,0/0,0,0,2"]
    with Terminal(command, os.environ | {"TERM_PROGRAM": program}, size=(120, rows)) as terminal:
        terminal.wait_for("Quit")
        assert ("512" in terminal.text) == in_text
