"""What is measured in this process: the solver, hints, and the memory that a maze move keeps."""

import random
import resource
import tracemalloc
from concurrent.futures import ProcessPoolExecutor
from itertools import islice, pairwise
from multiprocessing import get_context
from statistics import mean
from time import perf_counter

from tui_games.core.history import History
from tui_games.maze.campaign import CAMPAIGN, bundled_level
from tui_games.maze.generate.mazes import generate
from tui_games.maze.hints.explorer import explore
from tui_games.maze.level import FLOOR, PLAYER, TREASURE, WALL, WANDERER, Level
from tui_games.maze.rules import MazeRules
from tui_games.maze.sight import sight
from tui_games.maze.solver import solve

SIDE, SNAKES = 511, 10
EARLY, LATE, WINDOW = 500, 6_500, 250
"""The explorer is timed over `WINDOW` moves on each side of these two."""


def report() -> None:
    slowest = max(_timed(bundled_level(name), seed)[0] for name in CAMPAIGN for seed in range(10))
    print(f"solver, slowest bundled level: {slowest * 1000:.0f} ms")
    levels = {"generated": generate(SIDE, SIDE, 1, SNAKES).level, "loopless": _loopless()}
    for name, level in levels.items():
        with ProcessPoolExecutor(1, get_context("forkserver")) as fresh_process:
            seconds, par, megabytes = fresh_process.submit(_timed, level, 1).result()
        print(f"solver, {name} {SIDE}×{SIDE}: {seconds:.1f} s, {megabytes:.0f} MB, par {par}")
    times = _explorer_times(levels["generated"])
    for move in (EARLY, LATE):
        milliseconds = mean(times[move - WINDOW : move + WINDOW]) * 1000
        print(f"explorer, generated {SIDE}×{SIDE}, move {move:,}: {milliseconds:.2f} ms")
    for side in (101, 1000):
        print(f"memory a maze move keeps, {side}×{side}: {_bytes_per_move(side):,.0f} bytes")


def _timed(level: Level, seed: int) -> tuple[float, int | None, float]:
    began = perf_counter()
    solution = solve(level, seed)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000
    return perf_counter() - began, len(solution) if solution else None, peak


def _explorer_times(level: Level) -> list[float]:
    clock = [perf_counter() for _ in islice(explore(MazeRules(level, 1)), LATE + WINDOW + 1)]
    return [after - before for before, after in pairwise(clock)]


def _loopless() -> Level:
    """The solver's hard case: a depth-first maze, whose one route is tens of thousands long."""
    chance = random.Random(1)
    grid = [bytearray([WALL]) * SIDE for _ in range(SIDE)]
    trail = [(0, 0)]
    while trail:
        row, column = trail[-1]
        grid[row][column] = FLOOR
        around = ((row - 2, column), (row + 2, column), (row, column - 2), (row, column + 2))
        if fresh := [(y, x) for y, x in around if 0 <= y < SIDE and 0 <= x < SIDE and grid[y][x]]:
            y, x = chance.choice(fresh)
            grid[(row + y) // 2][(column + x) // 2] = FLOOR
            trail.append((y, x))
        else:
            trail.pop()
    for row in chance.sample(range(2, SIDE - 2, 2), SNAKES):
        grid[row][chance.randrange(0, SIDE, 2)] = WANDERER
    grid[0][0], grid[-1][-1] = PLAYER, TREASURE
    return Level([bytes(row) for row in grid])


def _bytes_per_move(side: int) -> float:
    level, solution = generate(side, side, 1, SNAKES)
    sight.cache_clear()
    tracemalloc.start()
    history = History.replay(MazeRules(level, 1), solution)
    kept = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    return kept / history.cursor
