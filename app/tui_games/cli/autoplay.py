"""`tui-games autoplay`."""

import sys
from argparse import Namespace
from collections.abc import Callable
from statistics import mean, median
from time import monotonic

from tui_games.cli.output import print_json
from tui_games.cli.progress_bar import progress_bar
from tui_games.core.chance import MAX_SEED, seed_or_fresh
from tui_games.core.errors import InputError
from tui_games.core.text import counted
from tui_games.twenty48.coach.selfplay import PlayedGame, play_games

LOG_UPDATE_SECONDS = 10


def run(options: Namespace) -> int:
    first = seed_or_fresh(options.seed)
    seeds = range(first, first + options.games)
    if seeds[-1] > MAX_SEED:
        raise InputError(f"the last game's seed would be past {MAX_SEED}")
    began = monotonic()
    with progress_bar("playing") as show_bar:
        games = play_games(options.size, seeds, options.depth, _progress(options.games, show_bar))
    ms_per_move = 1000 * (monotonic() - began) / sum(len(game.moves) for game in games)
    if options.json:
        print_json({"games": [game._asdict() for game in games], "ms_per_move": ms_per_move})
    else:
        _print_summary(games, options.size, ms_per_move)
    return 0


def _progress(games: int, show_bar: Callable[[float, str], None]) -> Callable[[int, int], None]:
    """Report on stderr: as a bar in a terminal, and now and then in a log."""
    last = monotonic()

    def report(finished: int, moves: int) -> None:
        nonlocal last
        line = f"{finished} of {counted(games, 'game')} finished, {counted(moves, 'move')}"
        show_bar(finished / games, line)
        if monotonic() - last > LOG_UPDATE_SECONDS and not sys.stderr.isatty():
            last = monotonic()
            print(line, file=sys.stderr, flush=True)

    return report


def _print_summary(games: list[PlayedGame], size: int, ms_per_move: float) -> None:
    scores = [game.score for game in games]
    print(f"{counted(len(games), 'game')} on {size}×{size}, from seed {games[0].seed}")
    print(f"score: average {mean(scores):,.0f}, middle {median(scores):,.0f}, best {max(scores):,}")
    for tile in sorted({game.max_tile for game in games}, reverse=True):
        share = sum(game.max_tile >= tile for game in games) / len(games)
        print(f"reached {tile}: {share:.0%} of games")
    print(f"{ms_per_move:.3f} ms for each move")
