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
    first_seed = seed_or_fresh(options.seed)
    seeds = range(first_seed, first_seed + options.games)
    if seeds[-1] > MAX_SEED:
        raise InputError(f"the last game's seed would be past {MAX_SEED}")
    began = monotonic()
    games = _play_with_progress_bar(options, seeds)
    milliseconds = 1000 * (monotonic() - began)
    move_count = sum(len(game.moves) for game in games)
    ms_per_move = milliseconds / move_count
    if options.json:
        print_json({"games": [_as_json(game) for game in games], "ms_per_move": ms_per_move})
    else:
        _print_summary(games, options.size, ms_per_move)
    return 0


def _play_with_progress_bar(options: Namespace, seeds: range) -> list[PlayedGame]:
    with progress_bar("playing") as show_bar:

        def report(finished: int, moves: int) -> None:
            games_done = f"{finished} of {counted(options.games, 'game')} finished"
            show_bar(finished / options.games, f"{games_done}, {counted(moves, 'move')}")

        return play_games(options.size, seeds, options.depth, report)


def _as_json(game: PlayedGame) -> dict[str, int | str]:
    return {
        "seed": game.rules.seed,
        "moves": game.moves,
        "score": game.position.score,
        "max_tile": max(game.position.tiles),
    }


def _print_summary(games: list[PlayedGame], size: int, ms_per_move: float) -> None:
    scores = [game.position.score for game in games]
    largest_tiles = [max(game.position.tiles) for game in games]
    print(f"{counted(len(games), 'game')} on {size}×{size}, from seed {games[0].rules.seed}")
    print(f"score: average {mean(scores):,.0f}, middle {median(scores):,.0f}, best {max(scores):,}")
    for tile in sorted(set(largest_tiles), reverse=True):
        at_least_as_large = [largest for largest in largest_tiles if largest >= tile]
        share = len(at_least_as_large) / len(games)
        print(f"reached {tile}: {share:.0%} of games")
    print(f"{ms_per_move:.3f} ms for each move")
