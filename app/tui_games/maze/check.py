"""What a level's author wants to know: its par, its odds, its grade and its idle pieces."""

from itertools import islice
from typing import NamedTuple

from tui_games.core import progress
from tui_games.core.text import counted
from tui_games.maze.generate.difficulty import MAX_POSITIONS, measure
from tui_games.maze.grades import Grade
from tui_games.maze.hints.explorer import explore
from tui_games.maze.level import DOOR, FLOOR, KEY, LANTERN, MAX_HUNTERS, Cell, Level
from tui_games.maze.routes import NO_ROUTE, steps_from
from tui_games.maze.rules import MazeRules
from tui_games.maze.setup import search_seeds
from tui_games.maze.snakes import bite_zone
from tui_games.maze.solver import Effort, search

MAX_SEEDS, SOLVER_EFFORT = 40, 1_500_000
"""No further seed is solved once so many have been, or the solver has examined so many cells."""
EXPLORER_TURNS = 300
"""No further run is begun once the explorer has played this many turns."""
MAX_RUN_TURNS = 5_000
"""A run still going after this many is left out, as neither won nor lost."""
MAX_EXPLORED_PAR = 500
"""The explorer does not play a seed with a longer par, since it would seldom finish."""
IDLE_EFFORT = 4_000_000
"""What the solver may spend on finding the pieces that are not needed."""


class Findings(NamedTuple):
    seed: int
    par: int | None
    solution: str | None
    gave_up: bool
    """True if there is no par because the solver gave up, not because there is no win."""
    problems: list[str]


def check_level(level: Level, seed: int | None = None) -> Findings:
    seed, (solution, gave_up) = search_seeds(level, seed)
    problems, where = [], f" on seed {seed}" if level.has_wanderers else ""
    if gave_up:
        problems.append(f"no way to win was found{where}, but there may be one")
    elif solution is None:
        problems.append(f"it cannot be won{where}")
    if level.start in bite_zone(level, level.snakes):
        problems.append("a snake starts next to the player")

    def out_of_reach(piece: int, key: bool) -> int:
        steps = steps_from(level, {level.start: 0}, key=key)
        return sum(steps[cell] == NO_ROUTE for cell in level.find(piece))

    has_key = KEY in level.cells and out_of_reach(KEY, key=False) < level.cells.count(KEY)
    if KEY in level.cells and DOOR not in level.cells:
        problems.append("there is a key but no door")
    if DOOR in level.cells and not has_key:
        problems.append("there is a door but no key can be reached")
    if lanterns := out_of_reach(LANTERN, has_key):
        problems.append(f"{counted(lanterns, 'lantern')} cannot be reached")
    return Findings(seed, len(solution) if solution else None, solution, gave_up, problems)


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


def sample_seeds(level: Level) -> Odds | None:
    """Try the level on many seeds, or on few if it is slow. None if the seed does not matter."""
    if not level.has_wanderers:
        return None
    pars, seeds, spent = {}, 0, 0
    while seeds < MAX_SEEDS and spent < SOLVER_EFFORT:
        effort = Effort()
        if moves := search(level, seeds, effort=effort).moves:
            pars[seeds] = len(moves)
        seeds, spent = seeds + 1, spent + effort.spent
    wins, turns = [], 0
    for seed in [seed for seed, par in pars.items() if par <= MAX_EXPLORED_PAR]:
        with progress.stage(turns / EXPLORER_TURNS, 1):
            *_, last = islice(explore(MazeRules(level, seed, fog=not level.lit)), MAX_RUN_TURNS + 1)
        if last.turn < MAX_RUN_TURNS:
            wins.append(last.won)
        turns += last.turn
        if turns >= EXPLORER_TURNS:
            break
    least, most = min(pars.values(), default=None), max(pars.values(), default=None)
    return Odds(seeds, len(pars) / seeds, least, most, sum(wins) / max(len(wins), 1), len(wins))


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
    # A position with many snakes is slow to play, so fewer are tried.
    limit = MAX_POSITIONS // max(1, len(level.snakes) // MAX_HUNTERS)
    grade = measure(level, limit).grade if hides_nothing and not level.has_wanderers else None
    idle, effort = [], Effort(IDLE_EFFORT)
    for cell in sorted([*level.snakes, *level.crates, *level.find(KEY)]):
        effort.spend(len(level.cells))  # For making the copy of the level.
        moves, gave_up = search(level.altered({cell: FLOOR}), seed, effort=effort)
        if gave_up:
            return Appraisal(grade, None)
        if moves and len(moves) == par:
            idle.append(cell)
    return Appraisal(grade, idle)
