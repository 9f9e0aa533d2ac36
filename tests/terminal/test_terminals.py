"""Odd keyboards, plain consoles and fast fingers, each with the real process."""

import os
import re
import subprocess
import sys
from codecs import getincrementaldecoder
from contextlib import suppress

import pytest

from tests.support import saved, twenty48
from tests.terminal.support import PROGRAM, last_game, moves_shown, play, quit_game, start
from tools.terminal import DOWN, LEFT, RIGHT, Terminal
from tui_games.store.store import Store
from tui_games.tui.terminal.glyphs import plain_glyphs

CONSOLE_GLYPHS = "─│┌┐└┘├┤┬┴┼█←↑→↓"
EVERY_SCREEN = [
    ("\r" + (LEFT + DOWN + RIGHT) * 9 + "i", "Hint"),
    ("v", "Accuracy"),
    ("?", "Close"),
    ("\x1b\x1b\x1b\x10train\r", "What next"),
    ("\r", "Try again"),
    ("\x1b", "What next"),
    ("\x1b\x1b[F" + LEFT + "\r", "Games played"),
    ("\x1b\x1b[H" + RIGHT * 4 + "\r", "First steps"),
    ("\r" + RIGHT * 2 + DOWN * 4 + "?", "How to play the maze"),
    ("\x1b\x1b\x1b" + RIGHT * 2 + "\r", "You cannot play it yet"),
    ("i", "columns"),
    ("\x1b\x10", "Flip left and right"),
]


def test_odd_keys_neither_leave_nor_move_nor_freeze_the_game():
    """`test_keyboard.py` has each kind. This shows that the game reads its keys that way."""
    with start("2048", "--seed", 0) as terminal:  # With no shell above it.
        assert b"\x1b[>29u" in terminal.output, "it asks kitty for the place of each key"
        terminal.send(b"\x1bb\x1b\x7f\x1b[0;;" + b"20844:" * 8 + b"97:100u\x1a")
        terminal.wait_for("Ctrl+Z suspends")
        terminal.send(b"\xff\x1b[D\xe9s\x1b[M#\xf0\x30d\x1b[?1;2cw4?")
        terminal.wait_for("How to play")
        terminal.send("\x1b")
        terminal.wait_until(lambda: "How to play" not in terminal.text)
        terminal.send("[")
        terminal.send("s")
        quit_game(terminal, "\x1b[1489::99;5u")  # Ctrl+C on a Hebrew layout.
    assert last_game().history.line == "LDRULD"


def test_a_paste_with_no_end_is_reported_and_keys_work_again():
    with start() as terminal:
        terminal.send("\x1b[200~2,4,0")

        def told():  # Until the game has noticed a silence, a key is part of the paste.
            terminal.send(RIGHT)
            terminal.settle(0.3)
            return "Only part of the paste" in terminal.text

        terminal.wait_until(told)
        quit_game(terminal, "\x03")


def test_keys_typed_straight_after_enter_reach_the_game_and_quitting_prints_no_warning():
    saved(twenty48("L"))
    with start() as terminal:
        terminal.send(f"\r\r{DOWN}z{RIGHT}")
        play(terminal, "", 3)
        terminal.send("q")
        with suppress(OSError):
            while terminal.process.isalive():
                terminal.send("\x1b[<35;9;9M")  # The mouse moves.
                terminal.read(0.002)
        assert terminal.wait_for_exit() == 0
        assert b"Warning" not in terminal.output
    assert last_game().history.line == "LDR"


def test_shift_alone_does_not_stop_autoplay_under_the_kitty_protocol():
    with start("2048") as terminal:
        terminal.send("p\x1b[57441;2u\x1b[61:43;2;43u")
        terminal.wait_for("up to 8 moves")
        terminal.wait_until(lambda: moves_shown(terminal) >= 2)


def test_every_screen_uses_only_what_the_linux_console_has():
    env = os.environ | {"TERM": "linux", "COLORTERM": ""}
    with Terminal(PROGRAM, env, size=(120, 40)) as terminal:
        terminal.wait_for("Quit")
        for keys, words in EVERY_SCREEN:
            terminal.send(keys)
            terminal.wait_for(words)
        # The last read may have ended in the middle of a character.
        output = getincrementaldecoder("utf-8")().decode(bytes(terminal.output))
    codes = {code for found in re.findall(r"\x1b\[([\d;]+)m", output) for code in found.split(";")}
    assert not codes & {str(code) for code in range(100, 108)}
    assert {glyph for glyph in output if glyph > "ÿ"} <= set(CONSOLE_GLYPHS)


def test_a_latin_1_terminal_has_a_stand_in_for_all_that_the_console_shows():
    on_the_console = plain_glyphs("utf-8")
    glyphs = CONSOLE_GLYPHS + "".join(map(chr, on_the_console))
    assert max(glyphs.translate(plain_glyphs("latin-1"))) <= "ÿ"
    with start("maze", "first-steps", PYTHONIOENCODING="latin-1") as terminal:
        assert not re.search(rb"\?\?|\\[uU][0-9a-f]{4}", terminal.output)


def test_editing_and_drawing_keys_keep_their_order_and_the_draft_survives_kill_9(data_dir):
    with start("level", "edit") as terminal:
        terminal.send(f"iFox\x7fo\t\t\x7f3\rp{RIGHT}#")
        terminal.wait_for("it has no treasure")
        assert re.search(r"Editor · Foo +3×12", terminal.text)
        terminal.wait_until(
            lambda: any(b"PO" in path.read_bytes() for path in data_dir.glob("drafts/*.json"))
        )
    with start("level", "edit") as terminal:
        terminal.wait_for("it has no treasure")
        terminal.send(f"iquiet\tGo on\t2\t3\t{RIGHT * 2}\x1b[A\r")  # A whole form in one go.
        terminal.wait_for("2×3 · fog hides only snakes")
        assert "Editor · quiet" in terminal.text


def test_quitting_from_the_palette_with_no_move_loses_nothing_on_an_unwritable_store(data_dir):
    data_dir.write_text("a file where the folder should be")
    with start("2048") as terminal:
        terminal.wait_for("Cannot save")
        quit_game(terminal, "\x10quit\r")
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


def test_the_palette_takes_typed_ahead_keys_and_a_hammered_enter():
    saved(twenty48("R"))
    with start("2048") as terminal:
        terminal.send("\x10scorex\x7fs\r")
        terminal.wait_for("2048 high scores")
        terminal.send(f"\x10play 2048\r\r\r{LEFT}\x10theme\rnord\r{DOWN}\x10quit\r")
        assert terminal.wait_for_exit() == 0
    assert (last_game().history.line, Store().settings.all()["theme"]) == ("RLD", "nord")


def click(x, y):
    return f"\x1b[<0;{x};{y}M\x1b[<0;{x};{y}m"


def test_a_hurried_double_click_acts_once_and_a_pasted_position_opens():
    with start() as terminal:
        terminal.send(click(terminal.screen.display[22].index("Settings") + 1, 23) * 2)
        terminal.wait_for("Animation")
        terminal.send("\x1b\x10zzz")
        terminal.wait_for("No matches")
        terminal.send(click(2, 22) * 3)
        terminal.wait_until(lambda: "No matches" not in terminal.text)
        terminal.wait_for("Train")
        terminal.send("\x1b[200~2,4,0\r0,0,0\r0,0,512\x1b[201~")
        terminal.wait_for("3×3 · pasted")
        quit_game(terminal)
    assert "theme" not in Store().settings.all()


@pytest.mark.parametrize("program", ["Apple_Terminal", "iTerm.app"])
def test_small_tiles_have_plain_digits_where_rows_have_gaps(program):
    command = [*PROGRAM, "2048", "--seed", "1", "--board", "512,0,0,0/0,0,0,0/0,0,0,0/0,0,0,2"]
    env = os.environ | {"TERM_PROGRAM": program, "NO_COLOR": ""}
    with Terminal(command, env, size=(120, 30)) as terminal:
        terminal.wait_for("Quit")
        assert ("512" in terminal.text) == (program == "Apple_Terminal")
        colours = set(re.findall(rb"48;2;\d+;\d+;\d+", terminal.output))
        assert len(colours) > 2, "an empty NO_COLOR leaves the colours"
        terminal.resize(120, 40)
        terminal.wait_until(lambda: "Quit" in terminal.text.splitlines()[-1])
        terminal.wait_until(lambda: "512" not in terminal.text)


def test_gnu_screen_is_sent_256_colours_whatever_colorterm_it_inherits():
    env = os.environ | {"TERM": "screen", "COLORTERM": "truecolor", "STY": "1.pts-0.host"}
    with Terminal([*PROGRAM, "maze", "first-steps"], env) as terminal:
        terminal.wait_for("Quit")
        assert b"48;5;" in terminal.output
        assert b"48;2;" not in terminal.output
