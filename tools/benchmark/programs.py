"""The programs that are measured: ours in its various states, and others to compare it with.

A `Program` has a name, a command, a pattern that matches its screen once it is ready, and perhaps
the moves to press and a store of saved games to start from.
"""

import shutil
import sys
from pathlib import Path

from tools.benchmark import stores
from tools.benchmark.probes import DRAW_RIGHT, Program
from tui_games import maze
from tui_games.maze.formats.text import format_level
from tui_games.maze.setup import random_rules
from tui_games.twenty48.coach.selfplay import play_games

OURS = str(Path(sys.executable).with_name("tui-games"))
TIMED_KEYS = 40
LARGE_WINDOW = (200, 55)

FOOTER_READY = ".*Quit"
"""The end of a `ready` pattern that also waits for the footer's keys."""
GAME_READY = "(SCORE|Score).*Moves" + FOOTER_READY
MAZE_READY = "(MOVES|Moves)" + FOOTER_READY

_FLOOR_COMMAND = [sys.executable, str(Path(__file__).with_name("floor.py"))]
FLOOR = Program("floor", _FLOOR_COMMAND, "Moves 0.*15")
"""A bare Textual app. Each figure is given as a ratio to this one's."""
FLOOR_WITH_FOOTER = Program(
    "floor with a footer", [*_FLOOR_COMMAND, "footer"], FLOOR.ready + FOOTER_READY
)
MENU = Program("menu", [OURS], "Settings" + FOOTER_READY)
MAZE = Program("maze", [OURS, "maze"], MAZE_READY, moves="RL" * TIMED_KEYS)
MAZE_IN_LARGE_WINDOW = MAZE._replace(
    name="maze, 200×55", command=[OURS, "maze", "first-steps"], size=LARGE_WINDOW
)
NEW_2048 = Program("2048", [OURS, "2048", "--seed", "1"], GAME_READY)
LINE_MODES = (
    Program("2048 --plain", [OURS, "2048", "--plain"], "Type help"),
    Program("maze --plain", [OURS, "maze", "--plain"], "Type help"),
)
PEERS = (
    Program("tuinty-forpy-eight", ["2048"], "Score.*(╶─╮|╰─┤)"),
    # The empty pattern matches any output. Now and then term2048's first frame never arrives.
    Program("term2048", ["term2048"], ready=""),
)
"""Other programs that play 2048, by their names on PyPI."""

SLOW_LEVEL = """\
.......#..
.P.B...#.$
.......G..
.B...B.###
.......=..
=....~...=
"""
"""With three crates and a wanderer, it takes seconds to prove that a seed can be won."""


def installed_peers() -> list[Program]:
    """Return those of the other 2048 programs that are on the `PATH`."""
    installed = []
    for peer in PEERS:
        [command] = peer.command
        if path := shutil.which(command):
            installed.append(peer._replace(command=[path]))
    return installed


def well_played_2048() -> Program:
    """Return a new game of 2048, with the engine's moves to press, so that it is not lost early."""
    [game] = play_games(size=4, seeds=[1], depth=2, progress=lambda *_: None)
    return NEW_2048._replace(moves=game.moves)


def long_2048(scratch: Path, moves: int) -> Program:
    """Return the program resuming a saved 8×8 game that is `moves` moves long."""
    store, next_moves = stores.long_2048(scratch / f"long-{moves}", moves)
    return Program(f"8×8, {moves:,} moves", [OURS, "2048"], GAME_READY, next_moves, store)


def large_maze(scratch: Path, side: int) -> Program:
    """Return a generated maze in the fog, with the first moves of its shortest way."""
    store, way = stores.large_maze(scratch / f"maze-{side}", side)
    return Program(f"maze, {side}×{side}", [OURS, "maze"], MAZE_READY, way, store)


def descent() -> Program:
    """Return a descent, with the shortest way through its first floor."""
    seed = 5
    way = maze.solve(maze.new_descent(seed))
    assert way
    command = [OURS, "maze", "--descent", "--seed", str(seed)]
    return Program("descent", command, "OIL" + FOOTER_READY, way)


def editor_stroke(scratch: Path, side: int) -> Program:
    """Return the level editor, with keys that draw a line on a large map.

    The editor tries to solve the map after each change. On this map, that search takes longer than
    the pause between keys.
    """
    path = scratch / "edited.txt"
    level = random_rules(side, side, map_seed=1).level
    path.write_text(format_level(level))
    command = [OURS, "level", "edit", str(path)]
    keys = "D" + DRAW_RIGHT * TIMED_KEYS  # Move down one row, and then draw to the right.
    return Program(f"editor stroke, {side}×{side}", command, "Editor" + FOOTER_READY, keys)


def slow_levels(scratch: Path) -> list[Program]:
    """Return a level that is slow to solve, opened on a fresh seed and on a given one.

    A fresh seed must be proved winnable before play, so the first frame is a progress bar. With a
    given seed, play can begin before the search has ended.
    """
    path = scratch / "slow.txt"
    path.write_text(SLOW_LEVEL)
    command = [OURS, "maze", str(path)]
    return [
        Program("fresh seed, any frame", command, "Please wait.*Cancel|MOVES"),
        Program("given seed, the map", [*command, "--seed", "1"], "MOVES"),
    ]
