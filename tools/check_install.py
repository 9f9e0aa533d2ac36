"""Check that an installed copy plays from any folder: `python -m tools.check_install PATH`."""

import json
import os
import subprocess
import sys
import tempfile

from tools.terminal import ARROWS, Terminal


def main(program: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ |= {"TUI_GAMES_DATA_DIR": "store", "TERM": "xterm-256color"}
        level = ["first-steps", "--seed", "1"]
        report = subprocess.check_output([program, "level", "check", *level, "--json"])
        solution = json.loads(report)[0]["solution"]
        with Terminal([program, "maze", *level], os.environ) as terminal:
            terminal.wait_for("Quit")
            terminal.send("".join(ARROWS.get(move, move) for move in solution))
            terminal.wait_for("You win!")
        subprocess.check_output([program, "show", "2048", "--hint"])  # Needs the coach's weights.
    print(f"{program} won a bundled level")


if __name__ == "__main__":
    main(sys.argv[1])
