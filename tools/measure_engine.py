"""Measure the engine as `p` plays it on 4×4. Run it as `python -m tools.measure_engine`."""

import argparse
from math import sqrt
from statistics import mean, median, quantiles, stdev
from time import process_time

from tui_games import twenty48
from tui_games.twenty48.rules import Position

TILES = (8192, 16384, 32768)


def play(seed: int) -> tuple[Position, list[float]]:
    """Let the engine play a game. Return the last position, and each move's CPU time in ms."""
    game = twenty48.new_game(seed)
    move_times = []
    while True:
        began = process_time()
        move = twenty48.engine_move(game)
        move_times.append(1000 * (process_time() - began))
        if move is None:
            return game.state, move_times
        game = game.play(move)


def summary(final_positions: list[Position], move_times: list[float]) -> str:
    """Describe the scores, the largest tiles and the time for a move. Needs two games or more."""
    scores = [end.score for end in final_positions]
    standard_error = stdev(scores) / sqrt(len(scores))
    shares = []
    for tile in TILES:
        reached = [end for end in final_positions if max(end.tiles) >= tile]
        shares.append(f"{tile} in {len(reached) / len(final_positions):.0%}")
    percentile_95 = quantiles(move_times, n=20)[-1]
    return (
        f"{len(scores)} games: mean {mean(scores):,.0f}, standard error {standard_error:,.0f},"
        f" median {median(scores):,.0f}, best {max(scores):,}; {', '.join(shares)};"
        f" {mean(move_times):.1f} ms a move, 95% within {percentile_95:.1f} ms"
    )


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.measure_engine", description=__doc__)
    parser.add_argument("--games", type=int, default=30, help="played from seed 0 up")
    options = parser.parse_args()
    final_positions = []
    all_move_times = []
    for seed in range(options.games):
        end, move_times = play(seed)
        final_positions.append(end)
        all_move_times.extend(move_times)
        print(f"seed {seed}: {end.score:,}", flush=True)
        # A whole run is slow, so print the figures so far after every game but the first.
        if len(final_positions) > 1:
            print(f"  {summary(final_positions, all_move_times)}", flush=True)


if __name__ == "__main__":
    main()
