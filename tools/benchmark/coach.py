"""How long the 2048 coach takes to load, to hint and to review."""

import os
import random
import subprocess
import sys
from statistics import median, quantiles
from time import perf_counter

from tui_games.core.history import History
from tui_games.twenty48.board import SIZES, Tiles
from tui_games.twenty48.coach.advice import depths_for
from tui_games.twenty48.coach.engine import advise
from tui_games.twenty48.coach.review import review
from tui_games.twenty48.coach.selfplay import play_games
from tui_games.twenty48.rules import Twenty48Rules

HINTS, REVIEWED, LOADS = 500, 1000, 5
LOAD = """
import time
began = time.perf_counter()
from tui_games.twenty48.coach.engine import evaluator_for
evaluator_for(4)
print(time.perf_counter() - began, open("/proc/self/statm").read().split()[1])
"""


def report() -> None:
    loads = [subprocess.check_output([sys.executable, "-c", LOAD]).split() for _ in range(LOADS)]
    seconds = median(float(seconds) for seconds, _ in loads)
    megabytes = int(loads[0][1]) * os.sysconf("SC_PAGE_SIZE") / 1e6
    print(f"coach, loading numpy and 4×4: {seconds * 1000:.0f} ms, {megabytes:.0f} MB")
    for size in (3, 4, 5, SIZES[-1]):
        boards, moves = _game(size)
        waits = [_hint_ms(tiles) for tiles in random.Random(0).choices(boards, k=HINTS)]
        print(
            f"hint, {size}×{size}, depth {depths_for(size).hint}:"
            f" median {median(waits):.1f} ms, 95% within {quantiles(waits, n=20)[-1]:.1f} ms"
        )
        moves, began = moves[:REVIEWED], perf_counter()
        review(boards[: len(moves)], moves)
        print(f"review, {size}×{size}, {len(moves):,} moves: {perf_counter() - began:.2f} s")


def _game(size: int) -> tuple[list[Tiles], str]:
    """Return the board before each move of a game that the coach played, and the moves."""
    [game] = play_games(size, [1], 1, lambda *_: None)
    states = History.replay(Twenty48Rules(size, game.seed), game.moves).states()
    return [state.tiles for state in states[:-1]], game.moves


def _hint_ms(tiles: Tiles) -> float:
    began = perf_counter()
    advise(tiles)
    return 1000 * (perf_counter() - began)
