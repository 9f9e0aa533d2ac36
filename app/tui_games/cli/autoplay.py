"""`tui-games autoplay`."""

from argparse import Namespace
from statistics import mean, median
from time import monotonic

from tui_games.cli.output import print_json
from tui_games.cli.progress_bar import progress_bar
from tui_games.core.chance import MAX_SEED, seed_or_fresh
from tui_games.core.errors import InputError
from tui_games.core.text import counted
from tui_games.twenty48.coach.selfplay import PlayedGame, play_games


def run(options: Namespace) -> int:
    first = seed_or_fresh(options.seed)
    seeds = range(first, first + options.games)
    if seeds[-1] > MAX_SEED:
        raise InputError(f"the last game's seed would be past {MAX_SEED}")
    began = monotonic()
    with progress_bar("playing") as show_bar:

        def report(finished: int, moves: int) -> None:
            share = f"{finished} of {counted(options.games, 'game')} finished"
            show_bar(finished / options.games, f"{share}, {counted(moves, 'move')}")

        games = play_games(options.size, seeds, options.depth, report)
    ms_per_move = 1000 * (monotonic() - began) / sum(len(game.moves) for game in games)
    if options.json:
        print_json({"games": [_as_json(game) for game in games], "ms_per_move": ms_per_move})
    else:
        _print_summary(games, options.size, ms_per_move)
    return 0


def _as_json(game: PlayedGame) -> dict[str, int | str]:
    rules, end, moves = game
    return {"seed": rules.seed, "moves": moves, "score": end.score, "max_tile": max(end.tiles)}


def _print_summary(games: list[PlayedGame], size: int, ms_per_move: float) -> None:
    scores = [game.position.score for game in games]
    tops = [max(game.position.tiles) for game in games]
    print(f"{counted(len(games), 'game')} on {size}×{size}, from seed {games[0].rules.seed}")
    print(f"score: average {mean(scores):,.0f}, middle {median(scores):,.0f}, best {max(scores):,}")
    for tile in sorted(set(tops), reverse=True):
        share = sum(top >= tile for top in tops) / len(games)
        print(f"reached {tile}: {share:.0%} of games")
    print(f"{ms_per_move:.3f} ms for each move")
