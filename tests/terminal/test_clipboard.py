"""Copying, with small programs that stand in for xclip."""

import os
import select
import sys

import pytest

from tests.support import NEARLY_LOST
from tests.terminal.support import quit_game
from tools.terminal import GIVE_UP_SECONDS, LEFT, Terminal
from tui_games.tui.terminal import clipboard

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="pyperclip must choose xclip")

WORKING = 'case "$*" in *-o) cat "$0.text";; *) cat > "$0.text";; esac'


@pytest.fixture
def xclip(tmp_path, monkeypatch):
    """Return a function that installs a shell script as xclip."""
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("DISPLAY", "stand-in")
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    monkeypatch.setattr(clipboard, "GIVE_UP_SECONDS", GIVE_UP_SECONDS)

    def install(script):
        (tmp_path / "xclip").write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / "xclip").chmod(0o755)

    return install


@pytest.fixture
def hung(xclip, tmp_path):
    """Install an xclip that hangs. The pipe gets a line when it starts, and ends with it."""
    os.mkfifo(tmp_path / "xclip.pipe")
    xclip('exec > "$0.pipe"; echo; exec sleep 1000')
    with os.fdopen(os.open(tmp_path / "xclip.pipe", os.O_RDONLY | os.O_NONBLOCK), "rb", 0) as pipe:
        yield pipe


def read(pipe, timeout=GIVE_UP_SECONDS):
    return pipe.read(1) if select.select([pipe], [], [], timeout)[0] else None


def test_the_helper_has_no_share_in_the_games_session_or_screen(xclip, tmp_path, capfd):
    xclip(f'echo oops >&2; cut -d" " -f6 /proc/$$/stat > "$0.session"; {WORKING}')
    assert clipboard.copy_to_system("★ two\nlines")
    assert (tmp_path / "xclip.text").read_text("utf-8") == "★ two\nlines"
    assert int((tmp_path / "xclip.session").read_text()) != os.getsid(0)
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("script", ["exit 1", r"printf '\377'"], ids=["fails", "pyperclip raises"])
def test_a_helper_that_does_not_work_is_no_error(xclip, script, capfd):
    xclip(script)
    assert not clipboard.copy_to_system("text")
    assert capfd.readouterr() == ("", "")


def test_a_hung_helper_is_ended_when_its_time_is_up(hung, monkeypatch):
    def report(_):
        if read(hung, 0):
            monkeypatch.setattr(clipboard.time, "monotonic", lambda: float("inf"))

    monkeypatch.setattr(clipboard.progress, "report", report)
    assert not clipboard.copy_to_system("text")
    assert read(hung) == b""


def test_a_hung_helper_does_not_hold_up_quitting(hung):
    patient = (
        "from tui_games.cli import main; from tui_games.tui.terminal import clipboard;"
        " clipboard.GIVE_UP_SECONDS = 1000; main.run()"
    )
    with Terminal(
        [sys.executable, "-c", patient, "2048", "--board", NEARLY_LOST], os.environ
    ) as terminal:
        terminal.wait_for("Quit")
        terminal.send(f"{LEFT}c")
        terminal.wait_for("Copying")
        assert read(hung) == b"\n"
        quit_game(terminal)
    assert read(hung) == b""
