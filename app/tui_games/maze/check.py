"""What a level's author wants to know: its par, its odds, its grade and its idle pieces."""

from itertools import chain
from typing import NamedTuple

from tui_games.core import progress
from tui_games.core.text import counted
from tui_games.maze.generate.difficulty import MAX_POSITIONS, measure
from tui_games.maze.grades import Grade
from tui_games.maze.hints.explorer import explore
from tui_games.maze.level import DOOR, FLOOR, HUNTER, KEY, LANTERN, MAX_HUNTERS, Cell, Level
from tui_games.maze.routes import rings
from tui_games.maze.rules import MazeRules
from tui_games.maze.setup import search_seeds
from tui_games.maze.snakes import strike_zone
from tui_games.maze.solver import Effort, search

MAX_SEEDS = 40
SOLVER_EFFORT = 1_500_000
"""No further seed is solved once the solver has examined this many cells."""
EXPLORER_TURNS = 800
"""No further run is begun once the explorer has played this many turns."""
EXTRA_TURNS_PER_HUNTER = 2
"""A turn counts as this many more for each hunter, since planning round one is slow."""
MAX_RUN_TURNS = 5_000
"""A run still going after this many is left out, as neither won nor lost."""
IDLE_EFFORT = 4_000_000
"""What the solver may spend on all of a level's pieces together."""


class Findings(NamedTuple):
    seed: int
    par: int | None
    solution: str | None
    gave_up: bool
    """True if there is no par because the solver gave up, not because there is no win."""
    problems: list[str]


class Odds(NamedTuple):
    seeds: int
    """How many were solved, counting from seed 0."""
    winnable: float
    least_par: int | None
    most_par: int | None
    explorer_wins: float
    """The share of `explorer_runs` that it won, seeing what a player would."""
    explorer_runs: int
    """How many it played to an end. They are on winnable seeds, as the game deals no other."""


def check_level(level: Level, seed: int | None = None) -> Findings:
    with progress.stage(0, 0.8):
        seed, (solution, gave_up) = search_seeds(level, seed)
    problems = []
    if solution is None:
        where = f" on seed {seed}" if level.has_wanderers else ""
        problems.append(
            f"no win was found{where}: the solver gave up"
            if gave_up
            else f"it cannot be won{where}"
        )
    if level.start in strike_zone(level, level.snakes):
        problems.append("a snake starts beside the player")
    with progress.stage(0.8, 1):
        problems += _item_problems(level)
    return Findings(seed, len(solution) if solution else None, solution, gave_up, problems)


def sample_seeds(level: Level) -> Odds | None:
    """Try the level on many seeds, or on few if it is slow. None if the seed does not matter."""
    if not level.has_wanderers:
        return None
    with progress.stage(0, 0.3):
        pars = _pars(level)
    winnable = {seed: par for seed, par in enumerate(pars) if par}
    with progress.stage(0.3, 1):
        wins = _explorer_results(level, list(winnable))
    return Odds(
        seeds=len(pars),
        winnable=len(winnable) / len(pars),
        least_par=min(winnable.values(), default=None),
        most_par=max(winnable.values(), default=None),
        explorer_wins=sum(wins) / len(wins) if wins else 0,
        explorer_runs=len(wins),
    )


def _item_problems(level: Level) -> list[str]:
    problems = []
    keys, lanterns = set(level.find(KEY)), set(level.find(LANTERN))
    has_doors = DOOR in level.cells
    if keys and not has_doors:
        problems.append("there is a key but no door")
    has_key = bool(keys) and not keys.isdisjoint(
        chain.from_iterable(rings(level, level.start, key=False))
    )
    if has_doors and not has_key:
        problems.append("there is a door but no key can be reached")
    for ring in rings(level, level.start, key=has_key):
        if not lanterns:
            break
        lanterns.difference_update(ring)
    if lanterns:
        problems.append(f"{counted(len(lanterns), 'lantern')} cannot be reached")
    return problems


def _pars(level: Level) -> list[int | None]:
    pars: list[int | None] = []
    spent = 0
    while (done := max(len(pars) / MAX_SEEDS, spent / SOLVER_EFFORT)) < 1:
        effort = Effort()
        progress.report(done)
        with progress.stage(done, 1):
            moves = search(level, seed=len(pars), effort=effort).moves
        pars.append(len(moves) if moves else None)
        spent += effort.spent
    return pars


def _explorer_results(level: Level, seeds: list[int]) -> list[bool]:
    wins: list[bool] = []
    turns = 0
    for seed in seeds:
        done = max(len(wins) / len(seeds), turns / EXPLORER_TURNS)
        if done >= 1:
            break
        with progress.stage(done, 1):
            for state in explore(MazeRules(level, seed, fog=not level.lit)):
                progress.report(state.turn / MAX_RUN_TURNS)
                if state.turn >= MAX_RUN_TURNS:
                    return wins
        wins.append(state.won)
        turns += state.turn * (1 + EXTRA_TURNS_PER_HUNTER * level.snake_pieces.count(HUNTER))
    return wins


class Appraisal(NamedTuple):
    grade: Grade | None
    """None if chance or fog plays a part, or no win is known."""
    idle: list[Cell] | None
    """The snakes, crates and keys that can each be taken away without changing par, in reading
    order. None if the level is too large to tell."""


def appraise(level: Level, seed: int, par: int | None) -> Appraisal:
    """`par` is the level's on this seed, as `check_level` reports it."""
    if par is None:
        return Appraisal(None, [])
    hides_nothing = level.lit or (level.known and not level.snakes)
    with progress.stage(0, 0.5):
        # A position with many snakes is slow to play, so fewer are tried.
        limit = MAX_POSITIONS // max(1, len(level.snakes) // MAX_HUNTERS)
        grade = measure(level, limit).grade if hides_nothing and not level.has_wanderers else None
    with progress.stage(0.5, 1):
        return Appraisal(grade, _idle_pieces(level, seed, par))


def _idle_pieces(level: Level, seed: int, par: int) -> list[Cell] | None:
    pieces = sorted([*level.snakes, *level.crates, *level.find(KEY)])
    effort_left = IDLE_EFFORT - len(pieces) * len(level.cells)
    idle = []
    for number, cell in enumerate(pieces):
        if effort_left <= 0:
            return None
        effort = Effort(effort_left)
        with progress.stage(number / len(pieces), (number + 1) / len(pieces)):
            moves, gave_up = search(level.altered({cell: FLOOR}), seed, effort=effort)
        if gave_up:
            return None
        if moves and len(moves) == par:
            idle.append(cell)
        effort_left -= effort.spent
    return idle
