"""Measure the maze with no terminal: its solver, its hints, and the memory that a move keeps.

The explorer is a program that plays a maze by following the hints.
"""

import random
import resource
import tracemalloc
from concurrent.futures import ProcessPoolExecutor
from itertools import islice
from multiprocessing import get_context
from statistics import mean
from time import perf_counter
from typing import NamedTuple

from tui_games.core.history import History
from tui_games.maze.campaign import CAMPAIGN, bundled_level
from tui_games.maze.generate.mazes import generate
from tui_games.maze.hints.explorer import explore
from tui_games.maze.level import FLOOR, PLAYER, TREASURE, WALL, WANDERER, Level
from tui_games.maze.rules import MazeRules
from tui_games.maze.sight import sight
from tui_games.maze.solver import solve

SIDE = 511
SNAKES = 10
BUNDLED_SEEDS = range(10)
EARLY_MOVE = 500
LATE_MOVE = 6_500
WINDOW = 250
"""The explorer is timed over this many moves on each side of the early move and the late one."""


class Solve(NamedTuple):
    """What it took to find a level's shortest way."""

    seconds: float
    par: int | None
    megabytes: float
    """The most memory that the process has ever used."""


def report() -> None:
    times = []
    for name in CAMPAIGN:
        for seed in BUNDLED_SEEDS:
            times.append(_timed_solve(bundled_level(name), seed).seconds)
    print(f"solver, slowest bundled level: {max(times) * 1000:.0f} ms")
    generated = generate(SIDE, SIDE, 1, SNAKES).level
    _report_large_solve("generated", generated)
    _report_large_solve("loopless", _loopless_level())
    _report_explorer(generated)
    for side in (101, 1000):
        print(f"memory a maze move keeps, {side}×{side}: {_bytes_per_move(side):,.0f} bytes")


def _report_large_solve(name: str, level: Level) -> None:
    """Solve a level in a process of its own, so that the peak of memory is this level's alone."""
    with ProcessPoolExecutor(1, get_context("forkserver")) as fresh_process:
        seconds, par, megabytes = fresh_process.submit(_timed_solve, level, seed=1).result()
    print(f"solver, {name} {SIDE}×{SIDE}: {seconds:.1f} s, {megabytes:.0f} MB, par {par}")


def _timed_solve(level: Level, seed: int) -> Solve:
    began = perf_counter()
    solution = solve(level, seed)
    seconds = perf_counter() - began
    par = len(solution) if solution else None
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000
    return Solve(seconds, par, megabytes)


def _report_explorer(level: Level) -> None:
    """Print the explorer's time for a move, early on and once it has seen much of the map."""
    positions = explore(MazeRules(level, seed=1))
    next(positions)  # The start, which is not a move.
    times = []
    began = perf_counter()
    for _ in islice(positions, LATE_MOVE + WINDOW):
        times.append(perf_counter() - began)
        began = perf_counter()
    for move in (EARLY_MOVE, LATE_MOVE):
        milliseconds = mean(times[move - WINDOW : move + WINDOW]) * 1000
        print(f"explorer, generated {SIDE}×{SIDE}, move {move:,}: {milliseconds:.2f} ms")


def _loopless_level() -> Level:
    """Return the solver's hard case: a maze whose only route is tens of thousands of moves long."""
    chance = random.Random(1)
    grid = _depth_first_maze(chance)
    # A cell whose row and column are both even is always floor, so the snakes are put on those.
    for row in chance.sample(range(2, SIDE - 2, 2), SNAKES):
        column = chance.randrange(0, SIDE, 2)
        grid[row][column] = WANDERER
    grid[0][0] = PLAYER
    grid[-1][-1] = TREASURE
    return Level([bytes(row) for row in grid])


def _depth_first_maze(chance: random.Random) -> list[bytearray]:
    """Return a maze with no loops, dug out of solid wall by a random depth-first walk.

    The walk digs two cells at a time, which leaves walls between the corridors. At a dead end, it
    goes back along its trail.
    """
    grid = [bytearray([WALL]) * SIDE for _ in range(SIDE)]
    trail = [(0, 0)]
    while trail:
        row, column = trail[-1]
        grid[row][column] = FLOOR
        undug = []
        for y, x in ((row - 2, column), (row + 2, column), (row, column - 2), (row, column + 2)):
            is_inside = 0 <= y < SIDE and 0 <= x < SIDE
            if is_inside and grid[y][x] == WALL:
                undug.append((y, x))
        if not undug:
            trail.pop()
            continue
        next_row, next_column = chance.choice(undug)
        grid[(row + next_row) // 2][(column + next_column) // 2] = FLOOR  # The wall between them.
        trail.append((next_row, next_column))
    return grid


def _bytes_per_move(side: int) -> float:
    """Replay the win of a generated maze, and return the memory that is kept for each move."""
    level, solution = generate(side, side, 1, SNAKES)
    sight.cache_clear()  # So that nothing cached earlier is left out of the count.
    tracemalloc.start()
    history = History.replay(MazeRules(level, seed=1), solution)
    bytes_kept, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return bytes_kept / history.cursor
