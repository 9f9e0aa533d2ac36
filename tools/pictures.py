"""Photograph the real app in xterm, for the README: `xvfb-run python -m tools.pictures`."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tui_games import maze, twenty48
from tui_games.core.game import AnyGame, Game
from tui_games.store.store import Store

DOCS = Path(__file__).parents[1] / "docs"
XTERM = ("xterm", "-fa", "DejaVu Sans Mono", "-fs", "9", "-b", "0", "-geometry", "120x40+0+0")
SETTLE_SECONDS = 2.5


def coached(game: AnyGame, moves: int) -> AnyGame:
    hint = maze.hint if game.rules.name == "maze" else twenty48.hint
    game = Game.begin(game.rules)
    for _ in range(moves):
        game = game.play(hint(game).move)
    return game


def photograph(game: AnyGame, *keys: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        store = Store(Path(folder))
        store.save(game)
        store.writer.flush()
        env = os.environ | {
            "TUI_GAMES_DATA_DIR": folder,
            "LANG": "C.UTF-8",
        }
        # xterm clears COLORTERM, though it has true colour.
        command = [
            *XTERM,
            "-e",
            "env",
            "COLORTERM=truecolor",
            sys.executable,
            "-m",
            "tui_games",
            game.rules.name,
        ]
        with subprocess.Popen(command, env=env) as xterm:
            time.sleep(SETTLE_SECONDS)
            window = subprocess.check_output(
                ["xdotool", "search", "--pid", str(xterm.pid)]
            ).split()[-1]
            subprocess.run(["xdotool", "mousemove", "1", "1", "key", "shift", *keys], check=True)
            time.sleep(SETTLE_SECONDS)
            subprocess.run(
                ["import", "-window", window, DOCS / f"{game.rules.name}.png"], check=True
            )
            xterm.terminate()


def main() -> None:
    photograph(coached(twenty48.new_game(seed=48213), 900), "i")
    photograph(coached(maze.new_game("night-shift"), 12))


if __name__ == "__main__":
    main()
