"""The generated puzzles: starting one, and which one comes next."""

from tui_games.core.chance import FRESH_SEEDS
from tui_games.core.game import PRACTICE, Game
from tui_games.maze.grades import Grade
from tui_games.maze.rules import NAME, MazeGame, MazeRules
from tui_games.maze.setup import puzzle_rules
from tui_games.store.store import Store

RUNS_LOOKED_AT = 20
"""The puzzle last played is looked for among this many of a grade's newest files."""


def attempt(store: Store, rules: MazeRules) -> MazeGame:
    """Start on a puzzle. If it has been played as a daily puzzle, this try is only practice."""
    earlier = store.games[NAME].on_table(rules.leaderboard.key, rules.seed)
    if any(run.meta.daily for run in earlier):
        return Game.begin(rules, unranked=PRACTICE)
    return Game.begin(rules)


def puzzle_run(store: Store, grade: Grade) -> MazeGame:
    """Go on with the puzzle of a grade that was last played, or else start the one after it."""
    runs = store.games[NAME].on_table(grade.leaderboard.key, most=RUNS_LOOKED_AT)
    latest = next((run for run in runs if not (run.meta.daily or run.meta.unranked)), None)
    if latest and not latest.over and (game := store.games[NAME].load(latest.name)):
        return game
    return first_unsolved(store, grade, latest.seed if latest else 1)


def first_unsolved(store: Store, grade: Grade, seed: int) -> MazeGame:
    """Start the first puzzle from `seed` on that has not been solved."""
    solved = store.scores[NAME].read_or_rebuild(grade.leaderboard.key).solved
    if seed > FRESH_SEEDS:  # It may be a date, and lead on to tomorrow's daily puzzle.
        seed = 1
    while seed in solved:
        seed += 1
    return attempt(store, puzzle_rules(grade, seed))
