"""Measure the engine as `p` plays it on 4×4. Run it as `python -m tools.measure_engine`."""

import argparse
from math import sqrt
from statistics import mean, median, quantiles, stdev
from time import process_time

from tui_games import twenty48
from tui_games.twenty48.rules import Position

TILES = (8192, 16384, 32768)


def play(seed: int) -> tuple[Position, list[float]]:
    """Play a whole game. Return its end, and each move's processor time in milliseconds."""
    game = twenty48.new_game(seed)
    waits = []
    while True:
        began = process_time()
        move = twenty48.engine_move(game)
        waits.append(1000 * (process_time() - began))
        if move is None:
            return game.state, waits
        game = game.play(move)


def summary(ends: list[Position], waits: list[float]) -> str:
    """Describe the scores, the largest tiles and the time for a move, over two games or more."""
    scores = [end.score for end in ends]
    standard_error = stdev(scores) / sqrt(len(scores))
    shares = []
    for tile in TILES:
        reached = [end for end in ends if max(end.tiles) >= tile]
        shares.append(f"{tile} in {len(reached) / len(ends):.0%}")
    percentile_95 = quantiles(waits, n=20)[-1]
    return (
        f"{len(scores)} games: mean {mean(scores):,.0f}, standard error {standard_error:,.0f},"
        f" median {median(scores):,.0f}, best {max(scores):,}; {', '.join(shares)};"
        f" {mean(waits):.1f} ms a move, 95% within {percentile_95:.1f} ms"
    )


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.measure_engine", description=__doc__)
    parser.add_argument("--games", type=int, default=30, help="played from seed 0 up")
    options = parser.parse_args()
    ends = []
    all_waits = []
    for seed in range(options.games):
        end, waits = play(seed)
        ends.append(end)
        all_waits.extend(waits)
        print(f"seed {seed}: {end.score:,}", flush=True)
        if len(ends) > 1:  # A run takes long, so the figures so far follow every game.
            print(f"  {summary(ends, all_waits)}", flush=True)


if __name__ == "__main__":
    main()
