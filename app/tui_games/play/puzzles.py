"""The generated puzzles: starting one, and which one comes next.

A grade is a level of difficulty. A grade and a seed together decide a puzzle.
"""

from tui_games.core.chance import FRESH_SEEDS
from tui_games.core.game import PRACTICE, Game
from tui_games.maze.grades import Grade
from tui_games.maze.rules import NAME, MazeGame, MazeRules
from tui_games.maze.setup import puzzle_rules
from tui_games.store.game_file import Summary
from tui_games.store.store import Store

FIRST_SEED = 1
"""The puzzles of a grade are played in the order of their seeds, from this one."""
RUNS_LOOKED_AT = 20
"""The puzzle last played is looked for among this many of a grade's newest files."""


def attempt(store: Store, rules: MazeRules) -> MazeGame:
    """Start a try at a puzzle. If it has been played as a daily puzzle, the try is practice."""
    earlier = store.games[NAME].on_table(rules.leaderboard.key, rules.seed)
    if any(run.meta.daily for run in earlier):
        return Game.begin(rules, unranked=PRACTICE)
    return Game.begin(rules)


def puzzle_run(store: Store, grade: Grade) -> MazeGame:
    """Resume the last puzzle played of a grade. If it is over, start the first unsolved one.

    The search for an unsolved puzzle begins with that last one, so a lost puzzle is tried again.
    """
    latest = _last_played(store, grade)
    if latest is None:
        return first_unsolved(store, grade, FIRST_SEED)
    if not latest.over:
        game = store.games[NAME].load(latest.name)
        if game is not None:
            return game
    return first_unsolved(store, grade, latest.seed)


def _last_played(store: Store, grade: Grade) -> Summary | None:
    """Return the latest run on a puzzle of a grade, ignoring daily and unranked runs."""
    for run in store.games[NAME].on_table(grade.leaderboard.key, most=RUNS_LOOKED_AT):
        if not run.meta.daily and not run.meta.unranked:
            return run
    return None


def first_unsolved(store: Store, grade: Grade, seed: int) -> MazeGame:
    """Start the first puzzle from `seed` on that has not been solved."""
    solved_seeds = store.scores[NAME].read_or_rebuild(grade.leaderboard.key).solved
    if seed > FRESH_SEEDS:
        # A daily puzzle's seed is its date, such as 20310517, which is above `FRESH_SEEDS`.
        # Counting on from such a seed would give away tomorrow's daily puzzle.
        seed = FIRST_SEED
    while seed in solved_seeds:
        seed += 1
    return attempt(store, puzzle_rules(grade, seed))
