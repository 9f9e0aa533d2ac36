"""What a level's author wants to know: its par, its odds, its grade and its idle pieces.

"Par" is the fewest moves that win. An "idle" piece can be taken away without changing par. The
"explorer" is a computer player that sees only what a person would. The solver's "effort" is the
number of cells that it examines.
"""

from typing import NamedTuple

from tui_games.core import progress
from tui_games.core.text import counted
from tui_games.maze.generate.difficulty import MAX_POSITIONS, measure
from tui_games.maze.grades import Grade
from tui_games.maze.hints.explorer import explore
from tui_games.maze.level import DOOR, FLOOR, KEY, LANTERN, MAX_HUNTERS, Cell, Level
from tui_games.maze.position import Position
from tui_games.maze.routes import NO_ROUTE, steps_from
from tui_games.maze.rules import MazeRules
from tui_games.maze.setup import search_seeds
from tui_games.maze.snakes import bite_zone
from tui_games.maze.solver import Effort, search

MAX_SEEDS = 40
"""The most seeds on which a level is solved."""
SOLVER_EFFORT = 1_500_000
"""No more seeds are solved once the solver has spent this much effort on them in all."""
EXPLORER_TURNS = 300
"""No further run is begun once the explorer has played this many turns."""
MAX_RUN_TURNS = 5_000
"""A run still going after this many is left out, as neither won nor lost."""
MAX_EXPLORED_PAR = 500
"""The explorer does not play a seed with a longer par, since it would seldom finish."""
IDLE_EFFORT = 4_000_000
"""The effort that the solver may spend on finding the idle pieces."""


class Findings(NamedTuple):
    seed: int
    par: int | None
    solution: str | None
    gave_up: bool
    """True if there is no par because the solver gave up, not because there is no win."""
    problems: list[str]


def check_level(level: Level, seed: int | None = None) -> Findings:
    """Solve a level, and list in words whatever its author should put right."""
    seed, outcome = search_seeds(level, seed)
    on_seed = f" on seed {seed}" if level.has_wanderers else ""
    problems = []
    if outcome.gave_up:
        problems.append(f"no way to win was found{on_seed}, but there may be one")
    elif outcome.moves is None:
        problems.append(f"it cannot be won{on_seed}")
    problems += _problems_of_layout(level)
    return Findings(seed, outcome.length, outcome.moves, outcome.gave_up, problems)


def _problems_of_layout(level: Level) -> list[str]:
    """Return the problems that show without solving the level."""
    problems = []
    if level.start in bite_zone(level, level.snakes):
        problems.append("a snake starts next to the player")
    key_count = level.cells.count(KEY)
    can_fetch_key = False
    if key_count:
        keys_out_of_reach = _count_out_of_reach(level, KEY, has_key=False)
        can_fetch_key = keys_out_of_reach < key_count
    if key_count and DOOR not in level.cells:
        problems.append("there is a key but no door")
    if DOOR in level.cells and not can_fetch_key:
        problems.append("there is a door but no key can be reached")
    if lanterns := _count_out_of_reach(level, LANTERN, has_key=can_fetch_key):
        problems.append(f"{counted(lanterns, 'lantern')} cannot be reached")
    return problems


def _count_out_of_reach(level: Level, piece: int, *, has_key: bool) -> int:
    """Count the pieces of one kind that walls, or locked doors, cut off from the start."""
    steps = steps_from(level, {level.start: 0}, key=has_key)
    cut_off = [cell for cell in level.find(piece) if steps[cell] == NO_ROUTE]
    return len(cut_off)


class Odds(NamedTuple):
    seeds: int
    """How many seeds were tried, counting from seed 0."""
    winnable: float
    """The share of those seeds on which a win was found."""
    least_par: int | None
    most_par: int | None
    explorer_wins: float
    """The share of `explorer_runs` that the explorer won."""
    explorer_runs: int
    """How many runs the explorer finished. It plays only winnable seeds, as a player would."""


def sample_seeds(level: Level) -> Odds | None:
    """Return how often the level can be won, from trying many seeds, or a few if it is slow.

    Return None for a level without wanderers, since every seed then plays the same.
    """
    if not level.has_wanderers:
        return None
    seeds_tried, par_by_seed = _solve_seeds(level)
    seeds_with_short_par = [seed for seed, par in par_by_seed.items() if par <= MAX_EXPLORED_PAR]
    endings = _explorer_endings(level, seeds_with_short_par)
    wins = [ending for ending in endings if ending.won]
    return Odds(
        seeds=seeds_tried,
        winnable=len(par_by_seed) / seeds_tried,
        least_par=min(par_by_seed.values(), default=None),
        most_par=max(par_by_seed.values(), default=None),
        explorer_wins=len(wins) / max(len(endings), 1),  # With no endings, the share is 0.
        explorer_runs=len(endings),
    )


def _solve_seeds(level: Level) -> tuple[int, dict[int, int]]:
    """Solve seed 0, seed 1 and so on. Return how many were tried, and each winnable seed's par."""
    par_by_seed = {}
    seed = 0
    spent = 0
    while seed < MAX_SEEDS and spent < SOLVER_EFFORT:
        effort = Effort()
        if moves := search(level, seed, effort=effort).moves:
            par_by_seed[seed] = len(moves)
        spent += effort.spent
        seed += 1
    return seed, par_by_seed


def _explorer_endings(level: Level, seeds: list[int]) -> list[Position]:
    """Have the explorer play seed after seed. Return the last position of each run that ended."""
    endings = []
    turns_played = 0
    for seed in seeds:
        with progress.stage(start=turns_played / EXPLORER_TURNS, end=1):
            last_position = _explorer_run(level, seed)
        was_cut_short = last_position.turn >= MAX_RUN_TURNS
        if not was_cut_short:
            endings.append(last_position)
        turns_played += last_position.turn
        if turns_played >= EXPLORER_TURNS:
            break
    return endings


def _explorer_run(level: Level, seed: int) -> Position:
    """Have the explorer play the level once, and return the last position that it reaches.

    It plays until it wins, is bitten or gives up, but for no more than `MAX_RUN_TURNS` turns.
    """
    has_fog = not level.lit  # A lit level shows everything from the start.
    positions = explore(MazeRules(level, seed, fog=has_fog))
    last_position = next(positions)  # `explore` always yields the starting position first.
    for position in positions:
        last_position = position
        if position.turn >= MAX_RUN_TURNS:
            break
    return last_position


class Appraisal(NamedTuple):
    grade: Grade | None
    """None if chance or fog plays a part, or no win is known."""
    idle: list[Cell] | None
    """The snakes, crates and keys that can each be taken away without changing par, in reading
    order. None if the level is too large to tell."""


def appraise(level: Level, seed: int, par: int | None) -> Appraisal:
    """Grade a level, and find the pieces that it does not need.

    `par` is the length of its shortest way on this seed, as `check_level` reports it.
    """
    if par is None:
        return Appraisal(grade=None, idle=[])
    return Appraisal(_grade_of(level), _idle_pieces(level, seed, par))


def _grade_of(level: Level) -> Grade | None:
    """Return how hard a level is as a puzzle, or None if chance or fog plays a part in it."""
    # On a `known` level the player is shown the whole map, and the fog hides only snakes.
    hides_nothing = level.lit or (level.known and not level.snakes)
    if level.has_wanderers or not hides_nothing:
        return None
    # A position with many snakes is slow to play, so fewer positions are tried. `MAX_HUNTERS`
    # serves as the usual number of snakes: with twice as many, half as many positions are tried.
    slowness = max(1, len(level.snakes) // MAX_HUNTERS)
    return measure(level, MAX_POSITIONS // slowness).grade


def _idle_pieces(level: Level, seed: int, par: int) -> list[Cell] | None:
    """Return the cell of each snake, crate or key whose removal alone leaves par the same.

    Return None if the solver gives up.
    """
    idle = []
    effort = Effort(IDLE_EFFORT)
    for cell in sorted([*level.snakes, *level.crates, *level.find(KEY)]):
        effort.spend(len(level.cells))  # Copying the level counts as effort too.
        without_piece = level.altered({cell: FLOOR})
        outcome = search(without_piece, seed, effort=effort)
        if outcome.gave_up:
            return None
        if outcome.length == par:
            idle.append(cell)
    return idle
