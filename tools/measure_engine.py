"""Measure the engine as `p` plays it on 4×4. Run it as `python -m tools.measure_engine`."""

import argparse
from statistics import mean, median, quantiles, stdev
from time import process_time

from tui_games import twenty48

TILES = (8192, 16384, 32768)


def play(seed: int, waits: list[float]) -> twenty48.Twenty48Game:
    """Play a whole game, adding the processor time of each move to `waits`, in milliseconds."""
    game = twenty48.new_game(seed)
    while True:
        began = process_time()
        move = twenty48.engine_move(game)
        waits.append(1000 * (process_time() - began))
        if move is None:
            return game
        game = game.play(move)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.measure_engine", description=__doc__)
    parser.add_argument("--games", type=int, default=30, help="played from seed 0 up")
    scores, tops, waits = [], [], []
    for seed in range(parser.parse_args().games):
        end = play(seed, waits).state
        scores.append(end.score)
        tops.append(max(end.tiles))
        print(f"seed {seed}: {end.score:,}", flush=True)
        if seed:  # A run takes long, so the figures so far follow every game.
            reached = (f"{tile} in {mean(top >= tile for top in tops):.0%}" for tile in TILES)
            print(
                f"  {len(scores)} games: mean {mean(scores):,.0f},"
                f" standard error {stdev(scores) / len(scores) ** 0.5:,.0f},"
                f" median {median(scores):,.0f}, best {max(scores):,}; {', '.join(reached)};"
                f" {mean(waits):.1f} ms a move, 95% within {quantiles(waits, n=20)[-1]:.1f} ms",
                flush=True,
            )


if __name__ == "__main__":
    main()
