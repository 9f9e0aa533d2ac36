import os
import subprocess
import sys

import pytest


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
