"""Each command as a fresh process, on small and large inputs, and a bot that uses the library."""

import os
import random
import subprocess
import sys
from pathlib import Path
from statistics import median
from time import perf_counter

from tools.benchmark.stores import random_2048
from tui_games import dumps, maze, twenty48
from tui_games.core.game import AnyGame
from tui_games.store.disk import write_new_file

RUNS = 3
BOT_GAMES, BOT_MOVES = 500, 50_000
# Linux counts a parent's memory toward its child's peak, so a small process stands between them.
MEASURE = """
import resource, subprocess, sys, time
began = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(time.perf_counter() - began, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1000)
"""


def report(program: str, scratch: Path) -> None:
    short, long = (
        write_new_file(scratch / "game.json", dumps(random_2048(*game)))
        for game in ((1000, 5), (200_000, 8, 2))
    )
    large = scratch / "large.txt"
    large.write_bytes(
        subprocess.check_output([program, "level", "new", "1000x1000", "--seed", "5"])
    )
    for arguments in (
        "show 2048 --seed 5",
        "show 2048 --seed 5 --moves LDRD --hint",
        "show maze library --seed 5 --hint",
        "show maze --daily",
        "show maze --puzzle expert --seed 5",
        "show maze --descent --seed 5",
        "show maze --random 201x201 --mixed --seed 5",
        f"review {short}",
        f"review {long}",
        "scores",
        "level list",
        "level check library",
        "level check campaign",
        f"level check {large}",
        "level new 1000x1000 --seed 5",
        "autoplay --size 3 --games 400 --seed 5",
    ):
        runs = [_run([program, *arguments.split()], scratch) for _ in range(RUNS)]
        seconds, megabytes = map(median, zip(*runs, strict=True))
        print(
            f"{arguments.replace(f'{scratch}/', ''):46}{seconds:7.2f} s{megabytes:6.0f} MB",
            flush=True,
        )
    for name, start in (
        ("2048", twenty48.new_game),
        ("maze", lambda seed: maze.new_game("library", seed)),
    ):
        speed = _bot_speed([start(seed) for seed in range(BOT_GAMES)])
        print(f"a bot's moves of {name}: {speed:,.0f} a second")


def _run(command: list[str], scratch: Path) -> tuple[float, float]:
    env = os.environ | {"TUI_GAMES_DATA_DIR": str(scratch / "empty")}
    output = subprocess.check_output([sys.executable, "-c", MEASURE, *command], env=env)
    seconds, megabytes = map(float, output.split())
    return seconds, megabytes


def _bot_speed(games: list[AnyGame]) -> float:
    chance, moves, began = random.Random(0), 0, perf_counter()
    for game in games:
        while moves < BOT_MOVES and (legal := game.legal_moves):
            game, moves = game.play(chance.choice(legal)), moves + 1
    return moves / (perf_counter() - began)
