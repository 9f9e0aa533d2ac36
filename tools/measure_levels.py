"""Let the explorer play the campaign: `python -m tools.measure_levels [LEVEL...]`.

With `--mixed ROWSxCOLS` it plays generated levels instead. Only the times change from one run to
the next.
"""

import argparse
import time
from collections import Counter
from statistics import median, quantiles
from typing import NamedTuple

from tui_games.maze.campaign import CAMPAIGN, bundled_level
from tui_games.maze.generate.mazes import generate
from tui_games.maze.hints.explorer import explore
from tui_games.maze.level import Level, parse_dimensions
from tui_games.maze.routes import shortest_route
from tui_games.maze.rules import MAX_STARS, MazeRules
from tui_games.maze.solver import solve

DEFAULT_SEEDS = 20
MAX_TURNS = 3_000
"""A run still going after this many turns counts as lost."""
COLUMNS = (
    *("level", "size", "snakes", "route", "par", "wins", "moves/par"),
    *("3 stars", "in view", "slowest ms"),
)


class Run(NamedTuple):
    rules: MazeRules
    moves: int
    won: bool
    turns_in_view: int
    """How many of its turns began with a snake showing."""
    setup_ms: float
    """The time taken to solve the level, or to generate it."""

    @property
    def par(self) -> int:
        assert self.rules.par
        return self.rules.par

    @property
    def stars(self) -> int:
        return self.rules.bands.stars(self.moves, self.par) if self.won else 0


def play_out(rules: MazeRules, setup_ms: float = 0) -> Run:
    in_view = showing = 0
    for state in explore(rules):
        in_view += showing
        showing = any(map(state.shows, range(len(state.snakes))))
        if state.turn >= MAX_TURNS:
            break
    return Run(rules, state.turn, state.won, in_view, setup_ms)


def measure(level: Level, seeds: int, fog: bool) -> list[Run]:
    """Play each seed that can be won, since the game deals no other."""
    runs = []
    for seed in range(seeds if level.has_wanderers else 1):
        started = time.process_time()
        if solution := solve(level, seed):
            rules = MazeRules(level, seed, len(solution)).with_fog(fog)
            runs.append(play_out(rules, (time.process_time() - started) * 1000))
    return runs


def measure_mixed(rows: int, columns: int, seeds: int, fog: bool) -> list[Run]:
    runs = []
    for seed in range(seeds):
        started = time.process_time()
        level, solution = generate(rows, columns, seed, mixed=True)
        rules = MazeRules(level, seed, len(solution)).with_fog(fog)
        runs.append(play_out(rules, (time.process_time() - started) * 1000))
    return runs


def _moves_over_par(runs: list[Run]) -> list[float]:
    return [run.moves / run.par for run in runs if run.won]


def _print_row(name: str, *figures: object) -> None:
    print(f"{name:18}", *(f"{figure!s:>10}" for figure in figures), flush=True)


def _print_runs(name: str, runs: list[Run]) -> None:
    level, ratios = runs[0].rules.level, _moves_over_par(runs)
    _print_row(
        name,
        f"{level.rows}×{level.columns}",
        len(level.snakes),
        f"{median(shortest_route(run.rules.level) or 0 for run in runs):.0f}",
        f"{median(run.par for run in runs):.0f}",
        f"{len(ratios) / len(runs):.0%}",
        f"{median(ratios):.1f}" if ratios else "-",
        f"{sum(run.stars == MAX_STARS for run in runs) / len(runs):.0%}",
        f"{sum(run.turns_in_view for run in runs) / sum(run.moves for run in runs):.0%}",
        f"{max(run.setup_ms for run in runs):.0f}",
    )


def _print_bands(runs: list[Run]) -> None:
    """Puzzles are left out: the explorer plays them in par."""
    runs = [run for run in runs if not run.rules.level.is_puzzle]
    if len(ratios := _moves_over_par(runs)) < 2:
        return
    quartiles = ", ".join(f"{ratio:.2f}" for ratio in quantiles(ratios))
    print(f"\n{len(ratios):,} wins in {len(runs):,} runs. Quartiles of moves/par: {quartiles}")
    earned = Counter(run.stars for run in runs)
    for count in range(MAX_STARS, 0, -1):
        print(f"{'*' * count:{MAX_STARS}} {earned[count] / len(ratios):.0%} of wins")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("levels", nargs="*", metavar="LEVEL", help="default: every bundled level")
    parser.add_argument("--mixed", nargs="+", type=parse_dimensions, metavar="ROWSxCOLS")
    parser.add_argument("--seeds", type=int, default=DEFAULT_SEEDS, help="runs of each level")
    parser.add_argument("--fog", action=argparse.BooleanOptionalAction, default=True)
    options = parser.parse_args()
    if unknown := set(options.levels) - set(CAMPAIGN):
        parser.error(f"no bundled level is called {min(unknown)}")
    if options.seeds < 1:
        parser.error("--seeds must be at least 1")
    _print_row(*COLUMNS)
    if options.mixed:
        for rows, columns in options.mixed:
            _print_runs("mixed", measure_mixed(rows, columns, options.seeds, options.fog))
        return
    everything = []
    for name in options.levels or CAMPAIGN:
        runs = measure(bundled_level(name), options.seeds, options.fog)
        _print_runs(name, runs)
        everything += runs
    _print_bands(everything)


if __name__ == "__main__":
    main()
