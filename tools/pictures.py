"""Play the real app in an xterm of 80×24, and photograph it for the README.

    xvfb-run -s "-screen 0 1600x1000x24" python -m tools.pictures

It needs xterm, Xvfb, xdotool, ImageMagick and the font DejaVu Sans Mono.
"""

import os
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
from tui_games.play import guided, stops
from tui_games.store.store import Store
from tui_games.twenty48 import Mistake
from tui_games.twenty48.rules import WINNING_TILE, Twenty48Game

DOCS = Path(__file__).parents[1] / "docs"
XTERM = ("xterm", "-fa", "DejaVu Sans Mono", "-fs", "11", "-b", "0", "-geometry", "80x24+0+0")
LAUNCH_SECONDS = 4
STILL_SECONDS = 0.6
"""The screen counts as still once two photographs, taken this far apart, are the same."""
MOVE_SECONDS = 0.22
"""The seconds for which the film shows a move."""
READING_SECONDS = 2.5
"""The seconds for which the film shows a screen with something to read."""
TILE_IN_THE_STILL = 512
"""The game in the still picture of 2048 is played until it has this tile."""


class Frame(NamedTuple):
    """A photograph of the screen, and how long the film shows it."""

    png: bytes
    seconds: float


class Window(NamedTuple):
    """The xterm in which the app runs. `seconds` is always how long the film shows a frame."""

    id: str

    def press(self, key: str, seconds: float = MOVE_SECONDS) -> Frame:
        """Press a key, and return the frame that follows, to be shown for `seconds`."""
        subprocess.run(["xdotool", "key", key], check=True)
        return self.photograph(seconds)

    def play(self, moves: str, seconds: float = MOVE_SECONDS) -> list[Frame]:
        """Press the key for each move, and return a frame for each."""
        return [self.press(key_for(Move(letter)), seconds) for letter in moves]

    def photograph(self, seconds: float) -> Frame:
        """Photograph the screen once it is still, so that a busy machine gets the same picture."""
        last_png = None
        while True:
            time.sleep(STILL_SECONDS)
            png = subprocess.check_output(["import", "-window", self.id, "-strip", "png:-"])
            if png == last_png:
                return Frame(png, seconds)
            last_png = png


def key_for(move: Move) -> str:
    """Return xdotool's name for the key that makes a move."""
    if move is Move.WAIT:
        return "period"
    return move.word.title()


@contextmanager
def opened(game: AnyGame) -> Iterator[Window]:
    """Save a game in an empty store, and yield an xterm in which the app has resumed it."""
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
    """Film the last moves before a 2048 tile: ask for a hint, and make the moves that it shows."""
    game = Game.begin(twenty48.new_game(seed=1).rules)
    hint = twenty48.hint(game)
    # Play until a hint has a line, which is a series of moves that is sure to make its goal tile.
    while hint.goal < WINNING_TILE or not hint.line:
        game = game.play(hint.move)
        hint = twenty48.hint(game)
    with opened(game) as window:
        frames = [window.press("i", READING_SECONDS)]
        frames += window.play(hint.line, 2 * MOVE_SECONDS)
        frames.append(window.photograph(READING_SECONDS))
    return frames


def played_by_hints(game: AnyGame) -> AnyGame:
    """Play a maze to its end by the hints, without counting them as help."""
    game = Game.begin(game.rules)
    while not game.over:
        game = game.play(maze.hint(game).move)
    return game


def film_maze(game: AnyGame) -> list[Frame]:
    """Film a maze being played from its start by following the hints."""
    game = played_by_hints(game)
    with opened(Game.begin(game.rules)) as window:
        frames = [window.photograph(READING_SECONDS / 2)]
        frames += window.play(game.moves)
        frames.append(window.photograph(READING_SECONDS / 2))
    return frames


def save_film(frames: list[Frame], path: Path) -> None:
    """Join the frames into a looping GIF, with ImageMagick."""
    with tempfile.TemporaryDirectory() as folder:
        inputs = []
        for number, frame in enumerate(frames):
            file = Path(folder, f"{number}.png")
            file.write_bytes(frame.png)
            hundredths_of_a_second = round(frame.seconds * 100)
            inputs += ["-delay", str(hundredths_of_a_second), str(file)]
        options = ["+repage", "+dither", "-layers", "Optimize", "-loop", "0"]
        subprocess.run(["convert", *inputs, *options, path], check=True)


def photograph_2048() -> None:
    """Show a guided game, well under way, in which the coach has just stopped a move."""
    game = Game.begin(twenty48.new_game(seed=3).rules)
    while max(game.state.tiles) < TILE_IN_THE_STILL or not move_that_breaks_the_chain(game):
        game = game.play(twenty48.hint(game).move)
    bad_move = move_that_breaks_the_chain(game)
    with opened(guided.with_coach(game, "slips")) as window:
        frame = window.press(key_for(bad_move))
    (DOCS / "2048.png").write_bytes(frame.png)


def move_that_breaks_the_chain(game: Twenty48Game) -> Move | None:
    """Return a move that the coach would stop for parting two large tiles, if there is one."""
    for move, grade in stops.bad_moves(game, "slips").items():
        if grade.kind is Mistake.BROKE_CHAIN:
            return move
    return None


def photograph_maze() -> None:
    """Photograph a maze game at the moment when the most snakes are in sight."""
    game = played_by_hints(maze.new_game("cracks", seed=1))

    def amount_in_sight(turn: int) -> tuple[int, int]:
        """Return how many snakes, and how many cells, are in sight on a turn."""
        state = game.at(turn).state
        return len(View(game.rules.level, state).snakes), len(state.visible)

    turn = max(range(len(game.moves)), key=amount_in_sight)
    with opened(Game.begin(game.rules, game.moves[:turn])) as window:
        (DOCS / "maze.png").write_bytes(window.photograph(READING_SECONDS).png)


def main() -> None:
    photograph_2048()
    photograph_maze()
    # A generated puzzle, so that the film gives away no answer in the campaign.
    puzzle = maze.new_puzzle("medium", seed=1007)
    dark_level = maze.new_game("lamplight", seed=1)
    frames = film_2048() + film_maze(puzzle) + film_maze(dark_level)
    save_film(frames, DOCS / "play.gif")


if __name__ == "__main__":
    main()
