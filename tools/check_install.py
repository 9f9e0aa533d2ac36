"""Check that an installed copy plays from any folder: `python -m tools.check_install PATH`."""

import json
import os
import subprocess
import sys
import tempfile

from tools.terminal import ARROWS, RIGHT, Terminal
from tui_games import Move

LEVEL = ("first-steps", "--seed", "1")


def win_on_screen(program: str, solution: str) -> None:
    with Terminal([program, "maze", *LEVEL], os.environ) as terminal:
        terminal.wait_for("Quit")  # The footer shows this once the app is ready.
        # The letters U, D, L and R become arrow keys. A wait, written ".", is typed as it is.
        keys = [ARROWS.get(move, move) for move in solution]
        terminal.send("".join(keys))
        terminal.wait_for("You win!")


def win_in_line_mode(program: str, solution: str) -> None:
    commands = "".join(f"{Move(move).word}\n" for move in solution)
    output = subprocess.check_output(
        [program, "maze", *LEVEL, "--plain"], input=commands, text=True
    )
    assert "You win" in output, output


def start_a_lesson(program: str) -> None:
    """Go from the menu to Train, and open its first lesson."""
    with Terminal([program], os.environ) as terminal:
        terminal.wait_for("Quit")
        terminal.send(f"{RIGHT}{RIGHT}\r")
        terminal.wait_for("Fill the home row")
        terminal.send("\r")
        terminal.wait_for("Undo")


def main(program: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ |= {"TUI_GAMES_DATA_DIR": "store", "TERM": "xterm-256color"}
        start_a_lesson(program)
        output = subprocess.check_output([program, "level", "check", *LEVEL, "--json"])
        [report] = json.loads(output)
        solution = report["solution"]
        win_on_screen(program, solution)
        win_in_line_mode(program, solution)
        # These two fail if the install lacks the file levels/contents, or the coach's weights.
        subprocess.check_output([program, "show", "maze", "campaign"])
        subprocess.check_output([program, "show", "2048", "--hint"])
    print(f"{program} started a lesson, and won a bundled level on screen and in line mode")


if __name__ == "__main__":
    main(sys.argv[1])
