"""Play the real app in an xterm of 80×24, and photograph it for the README.

    xvfb-run -s "-screen 0 1600x1000x24" python -m tools.pictures

It needs xterm, Xvfb, xdotool, ImageMagick and the font DejaVu Sans Mono.
"""

import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from tui_games import Move, maze, twenty48
from tui_games.core.game import AnyGame, Game
from tui_games.maze.view import View
from tui_games.store.store import Store

DOCS = Path(__file__).parents[1] / "docs"
XTERM = ("xterm", "-fa", "DejaVu Sans Mono", "-fs", "11", "-b", "0", "-geometry", "80x24+0+0")
LAUNCH_SECONDS, STILL_SECONDS = 4, 0.6
SLIP_CHANCE = 0.06
GLANCE, READ = 0.22, 2.5
"""Seconds for which the film shows a move, and a screen with something to read."""


class Frame(NamedTuple):
    png: bytes
    seconds: float


class Window(NamedTuple):
    id: str

    def press(self, key: str, seconds: float = GLANCE) -> Frame:
        subprocess.run(["xdotool", "key", key], check=True)
        return self.look(seconds)

    def play(self, moves: str, seconds: float = GLANCE) -> list[Frame]:
        keys = ("period" if move is Move.WAIT else move.word.title() for move in map(Move, moves))
        return [self.press(key, seconds) for key in keys]

    def look(self, seconds: float) -> Frame:
        """Wait until the screen is still, so that a busy machine makes the same picture."""
        last = None
        while True:
            time.sleep(STILL_SECONDS)
            png = subprocess.check_output(["import", "-window", self.id, "-strip", "png:-"])
            if png == last:
                return Frame(png, seconds)
            last = png


@contextmanager
def opened(game: AnyGame) -> Iterator[Window]:
    """Resume a game, from a store that holds nothing else."""
    with tempfile.TemporaryDirectory() as folder:
        store = Store(Path(folder))
        store.save(game)
        store.writer.flush()
        env = os.environ | {"TUI_GAMES_DATA_DIR": folder, "LANG": "C.UTF-8"}
        # xterm clears COLORTERM, though it has true colour.
        app = ["env", "COLORTERM=truecolor", sys.executable, "-m", "tui_games", game.rules.name]
        with subprocess.Popen([*XTERM, "-e", *app], env=env) as xterm:
            try:
                time.sleep(LAUNCH_SECONDS)
                search = ["xdotool", "search", "--pid", str(xterm.pid)]
                window = subprocess.check_output(search, text=True).split()[-1]
                # With no window manager, keys go to the window under the pointer.
                subprocess.run(["xdotool", "mousemove", "1", "1", "key", "shift"], check=True)
                yield Window(window)
            finally:
                xterm.terminate()


def film_2048() -> list[Frame]:
    """Ask for a hint, and follow its line to the 2048 tile."""
    game = Game.begin(twenty48.new_game(seed=1).rules)
    while (hint := twenty48.hint(game)).goal < 2048 or not hint.line:
        game = game.play(hint.move)
    with opened(game) as window:
        moves = [window.press("i", READ), *window.play(hint.line, 2 * GLANCE)]
        return [*moves, window.look(READ)]


def played_by_hints(game: AnyGame) -> AnyGame:
    game = Game.begin(game.rules)
    while not game.over:
        game = game.play(maze.hint(game).move)
    return game


def film_maze(game: AnyGame) -> list[Frame]:
    game = played_by_hints(game)
    with opened(Game.begin(game.rules)) as window:
        return [window.look(READ / 2), *window.play(game.moves), window.look(READ / 2)]


def save_film(frames: list[Frame], path: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        inputs = []
        for number, frame in enumerate(frames):
            file = Path(folder, f"{number}.png")
            file.write_bytes(frame.png)
            inputs += ["-delay", str(round(frame.seconds * 100)), str(file)]
        options = ["+repage", "+dither", "-layers", "Optimize", "-loop", "0"]
        subprocess.run(["convert", *inputs, *options, path], check=True)


def photograph_review() -> None:
    """Review a game that follows the hints, but for a careless move now and then."""
    game, chance = Game.begin(twenty48.new_game(seed=3).rules), random.Random(3)
    while not game.over:
        slips = chance.random() < SLIP_CHANCE
        game = game.play(chance.choice(game.legal_moves) if slips else twenty48.hint(game).move)
    with opened(game) as window:
        window.press("v")
        (DOCS / "2048.png").write_bytes(window.press("n").png)


def photograph_maze() -> None:
    """Show the moment of a run at which most snakes are in sight."""
    game = played_by_hints(maze.new_game("cracks", seed=1))

    def sights(turn: int) -> tuple[int, int]:
        state = game.at(turn).state
        return len(View(game.rules.level, state).snakes), len(state.visible)

    turn = max(range(len(game.moves)), key=sights)
    with opened(Game.begin(game.rules, game.moves[:turn])) as window:
        (DOCS / "maze.png").write_bytes(window.look(READ).png)


def main() -> None:
    photograph_review()
    photograph_maze()
    # A generated puzzle, so that the film gives away no answer in the campaign.
    puzzle, dark = maze.new_puzzle("medium", seed=1007), maze.new_game("lamplight", seed=1)
    save_film([*film_2048(), *film_maze(puzzle), *film_maze(dark)], DOCS / "play.gif")


if __name__ == "__main__":
    main()
