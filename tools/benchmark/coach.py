"""How long the 2048 library takes: to give a first hint, to hint, to review and to play."""

import random
import subprocess
import sys
from collections.abc import Callable
from statistics import median, quantiles
from time import perf_counter

from tui_games import twenty48
from tui_games.core.history import History
from tui_games.twenty48.board import SIZES
from tui_games.twenty48.coach.advice import JUDGED_SIZES

HINTS = 500
REVIEWED_MOVES = 1000
LAUNCHES = 11
BOT_GAMES = 300
REPLAYED_KEYS = 200_000
LARGEST_SIZE = max(SIZES)
FIRST_HINT = """
from tui_games import twenty48
twenty48.hint(twenty48.new_game(7).play("D"))
for line in open("/proc/self/status"):
    if line.startswith("VmHWM"):
        _, kilobytes, _ = line.split()
        print(kilobytes)
"""
"""A program that asks for one hint, and prints the most memory that it has used."""


def report() -> None:
    _report_first_hint()
    for size in (*JUDGED_SIZES, LARGEST_SIZE):
        _report_size(size)
    print(f"a random bot: {_bot_moves_a_second():,.0f} moves a second")
    _report_replay()


def _report_first_hint() -> None:
    """Time a new process that asks for one hint, and so must import numpy and load the network."""
    command = [sys.executable, "-c", FIRST_HINT]
    times_ms = [_milliseconds(subprocess.check_output, command) for _ in range(LAUNCHES)]
    megabytes = int(subprocess.check_output(command)) / 1024
    print(f"first hint, in a new process: {median(times_ms):.0f} ms, at most {megabytes:.0f} MB")


def _report_size(size: int) -> None:
    """Play up to `REVIEWED_MOVES` moves by the hints. Time hints on that game, and its review."""
    game = twenty48.new_game(seed=1, size=size)
    while game.history.cursor < REVIEWED_MOVES and not game.over:
        game = game.play(twenty48.hint(game).move)
    moves = game.history.cursor
    turns = random.Random(0).choices(range(moves), k=HINTS)
    times_ms = [_milliseconds(twenty48.hint, game.at(turn)) for turn in turns]
    percentile_95 = quantiles(times_ms, n=20)[-1]
    median_ms = median(times_ms)
    print(f"hint, {size}×{size}: median {median_ms:.1f} ms, 95% within {percentile_95:.1f} ms")
    if size in JUDGED_SIZES:  # The coach reviews only these sizes.
        time_ms = _milliseconds(twenty48.review, game)
        print(f"review, {size}×{size}, {moves:,} moves: {time_ms:.0f} ms")


def _report_replay() -> None:
    """Time the replay of a very long game, which is the work of opening a very long save."""
    rules = twenty48.new_game(seed=1, size=LARGEST_SIZE).rules
    keys = "".join(random.Random(0).choices("UDLR", k=REPLAYED_KEYS))
    time_ms = _milliseconds(lambda: History.replay(rules, keys, skip_illegal=True))
    print(f"replaying {REPLAYED_KEYS:,} random keys on {rules.size}×{rules.size}: {time_ms:.0f} ms")


def _bot_moves_a_second() -> float:
    """Play whole games at random through the library, and return the speed."""
    chance = random.Random(0)
    moves = 0
    began = perf_counter()
    for seed in range(BOT_GAMES):
        game = twenty48.new_game(seed)
        while not game.over:
            game = game.play(chance.choice(game.legal_moves))
        moves += game.history.cursor
    return moves / (perf_counter() - began)


def _milliseconds(function: Callable[..., object], *arguments: object) -> float:
    """Call a function with these arguments, and return how long it took."""
    began = perf_counter()
    function(*arguments)
    return 1000 * (perf_counter() - began)
