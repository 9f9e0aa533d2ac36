"""Time each command in a fresh process, and time a random bot that plays through the library."""

import os
import random
import subprocess
import sys
from pathlib import Path
from statistics import median
from time import perf_counter

from tools.benchmark.programs import OURS
from tools.benchmark.stores import random_2048
from tui_games import dumps, maze, twenty48
from tui_games.core.game import AnyGame

RUNS = 3
BOT_GAMES = 500
BOT_MOVES = 50_000
# This script runs a command, and prints its time and peak memory. Linux counts a parent's memory
# toward its child's peak, so the command is started by this small script, not by the benchmark.
MEASURING_SCRIPT = """
import resource, subprocess, sys, time
began = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
seconds = time.perf_counter() - began
megabytes = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1000
print(seconds, megabytes)
"""
COMMANDS = (
    "show 2048 --seed 5",
    "show 2048 --seed 5 --moves LDRD --hint",
    "show maze library --seed 5 --hint",
    "show maze --daily",
    "show maze --puzzle expert --seed 5",
    "show maze --descent --seed 5",
    "show maze --random 201x201 --mixed --seed 5",
    "review short.json",
    "review long.json",
    "scores",
    "level list",
    "level check library",
    "level check campaign",
    "level check large.txt",
    "level new 1000x1000 --seed 5",
    "autoplay --size 3 --games 400 --seed 5",
)


def report(scratch: Path) -> None:
    _write_inputs(scratch)
    for command in COMMANDS:
        _report_command(command, scratch)
    games_of_2048 = [twenty48.new_game(seed) for seed in range(BOT_GAMES)]
    print(f"a bot's moves of 2048: {_bot_moves_a_second(games_of_2048):,.0f} a second")
    mazes = [maze.new_game("library", seed) for seed in range(BOT_GAMES)]
    print(f"a bot's moves of maze: {_bot_moves_a_second(mazes):,.0f} a second")


def _write_inputs(folder: Path) -> None:
    """Write the files that some of the commands read."""
    short_game = random_2048(moves=1000, size=5)
    (folder / "short.json").write_text(dumps(short_game), encoding="utf-8")
    long_game = random_2048(moves=200_000, size=8, seed=2)
    (folder / "long.json").write_text(dumps(long_game), encoding="utf-8")
    large_level = subprocess.check_output([OURS, "level", "new", "1000x1000", "--seed", "5"])
    (folder / "large.txt").write_bytes(large_level)


def _report_command(command: str, folder: Path) -> None:
    """Run a command in `folder` a few times, and print its median time and peak memory."""
    env = os.environ | {"TUI_GAMES_DATA_DIR": str(folder / "empty")}
    command_line = [sys.executable, "-c", MEASURING_SCRIPT, OURS, *command.split()]
    times = []
    peaks = []
    for _ in range(RUNS):
        seconds, megabytes = subprocess.check_output(command_line, env=env, cwd=folder).split()
        times.append(float(seconds))
        peaks.append(float(megabytes))
    print(f"{command:46}{median(times):7.2f} s{median(peaks):6.0f} MB", flush=True)


def _bot_moves_a_second(games: list[AnyGame]) -> float:
    """Play the games at random, for up to `BOT_MOVES` in all, and return the moves a second."""
    chance = random.Random(0)
    moves = 0
    began = perf_counter()
    for game in games:
        while moves < BOT_MOVES:
            legal_moves = game.legal_moves
            if not legal_moves:
                break
            game = game.play(chance.choice(legal_moves))
            moves += 1
    return moves / (perf_counter() - began)
