import os
import subprocess
import sys

import pytest

from tests.support import maze, saved


@pytest.mark.skipif(sys.platform == "win32", reason="Windows is always sent UTF-8")
@pytest.mark.parametrize(
    ("charset", "printed"), [("ISO-8859-1", b"\xd7*"), ("ANSI_X3.4-1968", "×★".encode())]
)
def test_utf_8_mode_does_not_override_the_locale(charset, printed):
    code = (
        f"import locale; locale.getencoding = lambda: {charset!r};"
        " from tui_games.cli.output import prepare_streams; prepare_streams();"
        " print(end='\\u00d7\\u2605')"
    )
    env = os.environ | {"PYTHONUTF8": "1", "PYTHONIOENCODING": ""}
    assert subprocess.check_output([sys.executable, "-c", code], env=env) == printed


@pytest.mark.parametrize("arguments", ["show 2048", "show maze --hint", "scores"])
def test_printing_imports_neither_textual_nor_numpy(arguments):
    command = [sys.executable, "-X", "importtime", "-m", "tui_games", *arguments.split()]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "tui_games.cli.parser" in imports
    assert "textual" not in imports
    assert "numpy" not in imports


def test_stars_survive_a_narrow_encoding_and_a_windows_pipe():
    saved(maze("P.$", "RR"))
    env = os.environ | {"PYTHONIOENCODING": "latin-1"}
    printed = subprocess.check_output([sys.executable, "-m", "tui_games", "scores"], env=env)
    assert ("★★★" if os.name == "nt" else "***").encode() in printed
