"""Let the explorer play the campaign: `python -m tools.measure_levels [LEVEL...]`.

The campaign's order and the star bands come from what this prints. Only the solver's times change
from one run to the next.
"""

import argparse
import math
import time
from collections import Counter
from collections.abc import Callable
from statistics import median, quantiles
from typing import NamedTuple

from tui_games.maze.levels.campaign import CAMPAIGN, bundled_level
from tui_games.maze.explorer.planner import Step, plan
from tui_games.maze.explorer.knowledge import Knowledge, know
from tui_games.maze.position import Position
from tui_games.maze.rules import MazeRules
from tui_games.maze.solver import solve
from tui_games.maze.stars import MAX_STARS, stars

DEFAULT_SEEDS = 50
MAX_TURNS = 3_000
"""A run still going after this many turns counts as lost."""
COLUMNS = (
    *("level", "size", "snakes", "winnable", "par", "wins"),
    *("moves/par", "difficulty", "heedless", "solver ms"),
)


class Run(NamedTuple):
    par: int
    moves: int
    won: bool
    heedless_won: bool
    solver_ms: float


def play_out(rules: MazeRules, player: Callable[[Knowledge], Step] = plan) -> Position:
    state = rules.start()
    while not state.over and state.turn < MAX_TURNS:
        after = rules.play(state, player(know(rules, state)).move)
        assert after, "the explorer walked into a wall"
        state = after
    return state


def heedless(known: Knowledge) -> Step:
    """Explore as if there were no snakes."""
    return plan(known._replace(snakes=(), sightings=()))


def measure(name: str, seeds: int, fog: bool) -> list[Run]:
    """Play each seed that can be won, since the game deals no other."""
    level, runs = bundled_level(name), []
    for seed in range(seeds):
        started = time.process_time()
        solution = solve(level, seed)
        solver_ms = (time.process_time() - started) * 1000
        if solution:
            rules = MazeRules(level, seed, fog=fog)
            end, heedless_end = play_out(rules), play_out(rules, heedless)
            runs.append(Run(len(solution), end.turn, end.won, heedless_end.won, solver_ms))
    return runs


def difficulty(runs: list[Run]) -> float:
    """Moves played for each win, those of lost runs included: it grows with length and danger."""
    wins = sum(run.won for run in runs)
    return sum(run.moves for run in runs) / wins if wins else math.inf


def _moves_over_par(runs: list[Run]) -> list[float]:
    return [run.moves / run.par for run in runs if run.won]


def _print_row(*cells: object) -> None:
    name, *figures = cells
    print(f"{name!s:18}", *(f"{figure!s:>10}" for figure in figures), flush=True)


def _print_level(name: str, runs: list[Run], seeds: int) -> None:
    level = bundled_level(name)
    _print_row(
        name,
        f"{level.rows}×{level.columns}",
        len(level.snakes),
        f"{len(runs) / seeds:.0%}",
        f"{median(run.par for run in runs):.0f}",
        f"{sum(run.won for run in runs) / len(runs):.0%}",
        f"{median(_moves_over_par(runs) or [math.inf]):.1f}",
        f"{difficulty(runs):.0f}",
        f"{sum(run.heedless_won for run in runs) / len(runs):.0%}",
        f"{max(run.solver_ms for run in runs):.1f}",
    )


def _print_bands(runs: list[Run], fog: bool) -> None:
    ratios = _moves_over_par(runs)
    if len(ratios) < 2:
        return
    quartiles = ", ".join(f"{ratio:.2f}" for ratio in quantiles(ratios))
    print(f"\n{len(ratios):,} wins in {len(runs):,} runs. Quartiles of moves/par: {quartiles}")
    earned = Counter(stars(run.moves, run.par, fog) for run in runs if run.won)
    for count in range(MAX_STARS, 0, -1):
        print(f"{'*' * count:{MAX_STARS}} {earned[count] / len(ratios):.0%} of wins")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("levels", nargs="*", metavar="LEVEL", help="default: every bundled level")
    parser.add_argument("--seeds", type=int, default=DEFAULT_SEEDS, help="runs of each level")
    parser.add_argument("--fog", action=argparse.BooleanOptionalAction, default=True)
    options = parser.parse_args()
    if unknown := set(options.levels) - set(CAMPAIGN):
        parser.error(f"no bundled level is called {min(unknown)}")
    if options.seeds < 1:
        parser.error("--seeds must be at least 1")
    _print_row(*COLUMNS)
    everything = []
    for name in options.levels or CAMPAIGN:
        runs = measure(name, options.seeds, options.fog)
        _print_level(name, runs, options.seeds)
        everything += runs
    _print_bands(everything, options.fog)


if __name__ == "__main__":
    main()
