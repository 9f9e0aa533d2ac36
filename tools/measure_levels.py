"""Let the explorer play the campaign: `python -m tools.measure_levels [LEVEL...]`.

With `--mixed ROWSxCOLS` it plays generated levels instead. Only the times change from one run to
the next.
"""

# The explorer is a program that plays a maze by following the game's hints. A level's par is the
# length of the shortest way to win it.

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
    "size", "snakes", "route", "par", "wins", "moves/par", "3 stars", "in view", "slowest ms"
)  # fmt: skip


class Run(NamedTuple):
    """One game that the explorer played."""

    rules: MazeRules
    moves: int
    won: bool
    turns_in_view: int
    """How many turns began with a snake in the player's view."""
    setup_ms: float
    """The time taken to solve the level, or to generate it."""

    @property
    def par(self) -> int:
        """The length of the shortest way."""
        assert self.rules.par
        return self.rules.par

    @property
    def stars(self) -> int:
        if not self.won:
            return 0
        return self.rules.bands.stars(self.moves, self.par)


def play_out(rules: MazeRules, setup_ms: float = 0) -> Run:
    """Let the explorer play a level until it ends, or for `MAX_TURNS`."""
    turns_in_view = 0
    was_snake_showing = False
    for state in explore(rules):
        if was_snake_showing:  # In the previous position, where this turn began.
            turns_in_view += 1
        was_snake_showing = any(state.shows(snake) for snake in range(len(state.snakes)))
        if state.turn >= MAX_TURNS:
            break
    return Run(rules, state.turn, state.won, turns_in_view, setup_ms)


def measure(level: Level, seed_count: int, fog: bool) -> list[Run]:
    """Let the explorer play a level on each seed.

    Seeds on which the level cannot be won are skipped, since the game never picks them.
    """
    if not level.has_wanderers:
        seed_count = 1  # The seed affects only wanderers, the snakes that move at random.
    runs = []
    for seed in range(seed_count):
        started = time.process_time()
        solution = solve(level, seed)
        if solution:
            rules = MazeRules(level, seed, par=len(solution)).with_fog(fog)
            setup_ms = 1000 * (time.process_time() - started)
            runs.append(play_out(rules, setup_ms))
    return runs


def measure_mixed(rows: int, columns: int, seed_count: int, fog: bool) -> list[Run]:
    """Generate a level with every kind of piece from each seed, and play it."""
    runs = []
    for seed in range(seed_count):
        started = time.process_time()
        level, solution = generate(rows, columns, seed, mixed=True)
        rules = MazeRules(level, seed, par=len(solution)).with_fog(fog)
        setup_ms = 1000 * (time.process_time() - started)
        runs.append(play_out(rules, setup_ms))
    return runs


def _moves_over_par(runs: list[Run]) -> list[float]:
    """Return the moves divided by par, for each run that was won."""
    return [run.moves / run.par for run in runs if run.won]


def _route_length(level: Level) -> int:
    """Count the steps to the treasure, ignoring snakes. Return 0 if it cannot be reached."""
    steps = shortest_route(level)
    return 0 if steps is None else steps


def _print_row(name: str, *figures: object) -> None:
    cells = [str(figure).rjust(10) for figure in figures]
    print(name.ljust(18), *cells, flush=True)


def _print_runs(name: str, runs: list[Run]) -> None:
    """Print one row of the table, with a figure for each of `COLUMNS`."""
    level = runs[0].rules.level
    ratios = _moves_over_par(runs)
    route = median(_route_length(run.rules.level) for run in runs)
    par = median(run.par for run in runs)
    wins = [run for run in runs if run.won]
    three_star_wins = [run for run in runs if run.stars == MAX_STARS]
    turns_in_view = sum(run.turns_in_view for run in runs)
    turns = sum(run.moves for run in runs)
    slowest_ms = max(run.setup_ms for run in runs)
    _print_row(
        name,
        f"{level.rows}×{level.columns}",
        len(level.snakes),
        f"{route:.0f}",
        f"{par:.0f}",
        f"{len(wins) / len(runs):.0%}",
        f"{median(ratios):.1f}" if ratios else "-",
        f"{len(three_star_wins) / len(runs):.0%}",
        f"{turns_in_view / turns:.0%}",
        f"{slowest_ms:.0f}",
    )


def _print_stars(all_runs: list[Run]) -> None:
    """Print how long the wins were, and how many stars they earned.

    Puzzles are left out: the explorer always takes the shortest way through them.
    """
    runs = [run for run in all_runs if not run.rules.level.is_puzzle]
    ratios = _moves_over_par(runs)
    win_count = len(ratios)
    if win_count < 2:  # Too few to have quartiles.
        return
    quartiles = ", ".join(f"{ratio:.2f}" for ratio in quantiles(ratios))
    print(f"\n{win_count:,} wins in {len(runs):,} runs. Quartiles of moves/par: {quartiles}")
    runs_by_stars = Counter(run.stars for run in runs)
    for stars in range(MAX_STARS, 0, -1):
        label = ("*" * stars).ljust(MAX_STARS)
        print(f"{label} {runs_by_stars[stars] / win_count:.0%} of wins")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("levels", nargs="*", metavar="LEVEL", help="default: every bundled level")
    parser.add_argument("--mixed", nargs="+", type=parse_dimensions, metavar="ROWSxCOLS")
    parser.add_argument("--seeds", type=int, default=DEFAULT_SEEDS, help="runs of each level")
    parser.add_argument("--fog", action=argparse.BooleanOptionalAction, default=True)
    options = parser.parse_args()
    for name in sorted(options.levels):
        if name not in CAMPAIGN:
            parser.error(f"no bundled level is called {name}")
    if options.seeds < 1:
        parser.error("--seeds must be at least 1")
    _print_row("level", *COLUMNS)
    if options.mixed:
        for rows, columns in options.mixed:
            _print_runs("mixed", measure_mixed(rows, columns, options.seeds, options.fog))
        return
    names = options.levels if options.levels else CAMPAIGN
    all_runs = []
    for name in names:
        runs = measure(bundled_level(name), options.seeds, options.fog)
        _print_runs(name, runs)
        all_runs += runs
    _print_stars(all_runs)


if __name__ == "__main__":
    main()
