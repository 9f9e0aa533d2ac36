"""The generated puzzles: which one comes next, and how many of a grade have been solved."""

from collections.abc import Sequence
from typing import NamedTuple

from tui_games.core.chance import FRESH_SEEDS
from tui_games.core.game import PRACTICE, Game
from tui_games.maze.grades import Grade
from tui_games.maze.rules import NAME, MazeGame, MazeRules
from tui_games.maze.setup import puzzle_rules
from tui_games.play.help import gave_away_the_win
from tui_games.store.game_file import Summary
from tui_games.store.scores import Entry
from tui_games.store.store import Store


class Tally(NamedTuple):
    """Counts of different puzzles, however often each was played."""

    solved: int
    at_par: int
    """With no undo, hint or other help."""


def tally(table: Sequence[Entry]) -> Tally:
    records = [entry.record for entry in table]
    at_par = [each for each in records if each.unaided and each.result.value == each.result.par]
    return Tally(len({each.seed for each in records}), len({each.seed for each in at_par}))


def attempt(store: Store, rules: MazeRules) -> MazeGame:
    """Start on a puzzle. It counts as helped if an earlier run showed how to win it."""
    table = rules.leaderboard.key
    earlier = [run.meta for run in store.games[NAME].on_tables({table}) if run.seed == rules.seed]
    if any(meta.daily for meta in earlier):  # A daily puzzle has one attempt.
        return Game.begin(rules, unranked=PRACTICE)
    shown = any(map(gave_away_the_win, earlier)) or f"{table}/{rules.seed}" in store.shown.all()
    return Game.begin(rules).with_meta(helped=shown)


def remember_help(store: Store, run: Summary) -> None:
    """Before a puzzle's run is deleted, note that it showed the win, if it did."""
    if gave_away_the_win(run.meta):
        store.shown.set(f"{run.leaderboard.key}/{run.seed}", True)


def puzzle_run(store: Store, grade: Grade) -> MazeGame:
    """Go on with the puzzle of a grade that was last played, or else start the one after it."""
    runs = store.games[NAME].on_tables({grade.leaderboard.key})
    latest = next((run for run in runs if not (run.meta.daily or run.meta.unranked)), None)
    if latest and not latest.over and (game := store.games[NAME].load(latest.name)):
        return game
    return first_unsolved(store, grade, latest.seed if latest else 1)


def first_unsolved(store: Store, grade: Grade, seed: int) -> MazeGame:
    """Start the first puzzle from `seed` on that has not been solved."""
    solved = {entry.record.seed for entry in store.scores[NAME].table(grade.leaderboard.key)}
    if seed > FRESH_SEEDS:  # It may be a date, and lead on to tomorrow's daily puzzle.
        seed = 1
    while seed in solved:
        seed += 1
    return attempt(store, puzzle_rules(grade, seed))
