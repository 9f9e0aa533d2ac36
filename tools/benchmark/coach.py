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

HINTS, REVIEWED, LAUNCHES = 500, 1000, 11
BOT_GAMES, REPLAYED = 300, 200_000
FIRST_HINT = """
from tui_games import twenty48
twenty48.hint(twenty48.new_game(7).play("D"))
print(next(line for line in open("/proc/self/status") if line.startswith("VmHWM")).split()[1])
"""


def report() -> None:
    command = [sys.executable, "-c", FIRST_HINT]
    launches = [_ms(subprocess.check_output, command) for _ in range(LAUNCHES)]
    megabytes = int(subprocess.check_output(command)) / 1024
    print(f"first hint, in a new process: {median(launches):.0f} ms, at most {megabytes:.0f} MB")
    for size in (*JUDGED_SIZES, SIZES[-1]):
        report_size(size)
    print(f"a random bot: {_bot_moves_a_second():,.0f} moves a second")
    rules = twenty48.new_game(seed=1, size=SIZES[-1]).rules
    keys = "".join(random.Random(0).choices("UDLR", k=REPLAYED))
    wait = _ms(lambda: History.replay(rules, keys, skip_illegal=True))
    print(f"replaying {REPLAYED:,} random keys on {rules.size}×{rules.size}: {wait:.0f} ms")


def report_size(size: int) -> None:
    """Time hints and a review on the start of a game that follows the hints."""
    game = twenty48.new_game(seed=1, size=size)
    while game.history.cursor < REVIEWED and (hint := twenty48.hint(game)):
        game = game.play(hint.move)
    moves = game.history.cursor
    waits = [
        _ms(twenty48.hint, game.at(n)) for n in random.Random(0).choices(range(moves), k=HINTS)
    ]
    print(f"hint, {size}×{size}: {_spread(waits)}")
    if size in JUDGED_SIZES:
        print(f"review, {size}×{size}, {moves:,} moves: {_ms(twenty48.review, game):.0f} ms")


def _bot_moves_a_second() -> float:
    chance, moves, began = random.Random(0), 0, perf_counter()
    for seed in range(BOT_GAMES):
        game = twenty48.new_game(seed)
        while not game.over:
            game = game.play(chance.choice(game.legal_moves))
        moves += game.history.cursor
    return moves / (perf_counter() - began)


def _spread(waits: list[float]) -> str:
    return f"median {median(waits):.1f} ms, 95% within {quantiles(waits, n=20)[-1]:.1f} ms"


def _ms(function: Callable[..., object], *arguments: object) -> float:
    began = perf_counter()
    function(*arguments)
    return 1000 * (perf_counter() - began)
