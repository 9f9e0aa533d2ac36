"""Which generated puzzle a request to play leads to, and how many of a grade have been solved."""

from collections.abc import Sequence
from typing import NamedTuple

from tui_games.core.chance import FRESH_SEEDS
from tui_games.core.game import AUTOPLAY, Game
from tui_games.maze.grades import Grade
from tui_games.maze.rules import NAME, MazeGame, MazeRules
from tui_games.maze.setup import puzzle_rules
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
    """Start on a puzzle. Whatever has been shown of its win is help in every later attempt."""
    earlier = [run.meta for run in _runs(store, Grade(rules.origin.name)) if run.seed == rules.seed]
    shown = any(
        meta.hints or meta.helped or meta.saw_solution or meta.unranked == AUTOPLAY
        for meta in earlier
    )
    return Game.begin(rules).with_meta(helped=shown)


def puzzle_run(store: Store, grade: Grade) -> MazeGame:
    """Go on with the puzzle of a grade that was last played, or else start the one after it."""
    runs = (run for run in _runs(store, grade) if not (run.meta.daily or run.meta.unranked))
    latest = next(runs, None)
    if latest and not latest.over and (game := store.games[NAME].load(latest.name)):
        return game
    return first_unsolved(store, grade, latest.seed if latest else 1)


def next_puzzle(store: Store, last: MazeGame) -> MazeGame:
    """Seeds take the recipes in turn, so the next seed's puzzle has other pieces."""
    grade = Grade(last.rules.origin.name)
    if last.meta.daily:
        return puzzle_run(store, grade)
    return first_unsolved(store, grade, last.rules.seed + 1)


def first_unsolved(store: Store, grade: Grade, seed: int) -> MazeGame:
    solved = {entry.record.seed for entry in store.scores[NAME].table(grade.leaderboard.key)}
    if seed > FRESH_SEEDS:  # It may be a date, and lead on to tomorrow's daily puzzle.
        seed = 1
    while seed in solved:
        seed += 1
    return attempt(store, puzzle_rules(grade, seed))


def _runs(store: Store, grade: Grade) -> list[Summary]:
    return store.games[NAME].on_tables({grade.leaderboard.key})
