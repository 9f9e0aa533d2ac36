"""The games that have one attempt: the three daily games, and the descent on any seed."""

from collections.abc import Iterable
from datetime import date, timedelta
from enum import StrEnum
from typing import NamedTuple

from tui_games.core import clock
from tui_games.core.chance import daily_seed, seed_or_fresh
from tui_games.core.game import PRACTICE, AnyGame, Game
from tui_games.core.records import Record
from tui_games.maze import rules as maze
from tui_games.maze.descent import DescentGame, DescentRules
from tui_games.maze.editions import EDITIONS, FIRST, LATEST, Edition, is_descent_table
from tui_games.maze.grades import daily_grade
from tui_games.maze.setup import puzzle_rules
from tui_games.play import puzzles
from tui_games.play.help import G
from tui_games.store.game_file import Summary
from tui_games.store.store import Store
from tui_games.store.tables import DAILY, DAILY_PUZZLE, Entry
from tui_games.twenty48 import rules as twenty48

ONE_DAY = timedelta(days=1)
DESCENT_ID = "descent-"
"""How the id of each descent that counts begins."""


class Daily(StrEnum):
    """Which of the three daily games."""

    TWENTY48 = twenty48.NAME
    DESCENT = "descent"
    PUZZLE = "puzzle"

    @property
    def game_name(self) -> str:
        """The name under which the store keeps its saves and its high scores."""
        return twenty48.NAME if self is Daily.TWENTY48 else maze.NAME

    def id_on(self, day: str) -> str:
        """Return the id of this game on a day. It also names the game's file."""
        if self is Daily.DESCENT:
            return descent_id(daily_seed(day), LATEST)
        if self is Daily.PUZZLE:
            return f"daily-puzzle-{day}"
        return f"daily-{day}"


class Standing(NamedTuple):
    """How one of today's games stands."""

    game: Summary | None
    """None until it has been played."""
    record: Record | None
    streak: int
    """The days in a row on which it has had a result."""

    @property
    def done(self) -> bool:
        """True once a puzzle is won, or another game is over or has been deleted."""
        has_result = self.record is not None
        if self.game is None:
            return has_result
        is_puzzle = self.game.leaderboard.fewest_wins  # Only a puzzle is ranked by fewest moves.
        if is_puzzle:
            return has_result  # A lost puzzle can be undone, and so is not done.
        return self.game.over


def daily(store: Store, which: Daily, day: str | None = None) -> AnyGame:
    """Resume a day's game, or else deal it. The day is by default today."""
    if day is None:
        day = clock.today()
    result = _result_on(store, which, day)
    file = _file_on(store, which, day, result)
    game = store.games[which.game_name].load(file)
    if game is None:
        new_game = _deal(store, which, day)
        game = _as_only_attempt(new_game, file, was_played=result is not None)
    is_saved = bool(game.meta.file)
    if is_saved or game.meta.unranked:
        return game
    return game.with_meta(daily=day)


def descent(store: Store, seed: int | None = None) -> DescentGame:
    """Resume the descent on a seed, or else start it. Once it is over, another is only practice.

    With no seed, resume the descent that is under way, or else start one on a fresh seed.
    """
    if seed is None:
        seed = _seed_under_way(store)
    rules = DescentRules(seed_or_fresh(seed))
    if day := _day_with_seed(rules.seed):
        game = daily(store, Daily.DESCENT, day)
    else:
        game = _ordinary_descent(store, rules)
    if game.over:
        return Game.begin(rules, unranked=PRACTICE)
    return game


def descent_id(seed: int, edition: Edition) -> str:
    """Name the one descent that counts on a seed, so that every window uses the same file."""
    if edition == FIRST:
        return f"{DESCENT_ID}{seed}"
    return f"{DESCENT_ID}{edition.number}-{seed}"


def standings(store: Store) -> dict[Daily, Standing]:
    """Return how each of today's games stands. Any result that its table lacks is first added."""
    by_game = {}
    for which in Daily:
        _add_missing_results(store, which)
        by_game[which] = _standing(store, which)
    return by_game


def streak(days_played: Iterable[str], today: date) -> int:
    """Count the days in a row up to today. A streak is not broken until today is over."""
    played = set(days_played)
    day = today
    if day.isoformat() not in played:
        day -= ONE_DAY
    days_in_a_row = 0
    while day.isoformat() in played:
        days_in_a_row += 1
        day -= ONE_DAY
    return days_in_a_row


def _standing(store: Store, which: Daily) -> Standing:
    """Return how today's game of one kind stands."""
    today = clock.today()
    result = _result_on(store, which, today)
    file = _file_on(store, which, today, result)
    game = store.games[which.game_name].summary(file)
    record = result.record if result else None
    days_played = _results(store, which).keys()
    days_in_a_row = streak(days_played, date.fromisoformat(today))
    return Standing(game, record, days_in_a_row)


def _deal(store: Store, which: Daily, day: str) -> AnyGame:
    """Start a day's game. It is the same for everyone, as its seed comes from the date."""
    seed = daily_seed(day)
    if which is Daily.PUZZLE:
        rules = puzzle_rules(daily_grade(day), seed)
        return puzzles.attempt(store, rules)
    if which is Daily.DESCENT:
        return Game.begin(DescentRules(seed))
    return Game.begin(twenty48.new_rules(size=None, seed=seed))


def _ordinary_descent(store: Store, rules: DescentRules) -> DescentGame:
    """Load or start the descent on a seed that is not a daily one. It may be over."""
    file = _descent_file(store, rules.seed)
    high_scores = store.scores[maze.NAME].table(rules.leaderboard.key)
    if saved := store.games[maze.NAME].load(file):
        return saved
    was_played = any(entry.id == file for entry in high_scores)
    return _as_only_attempt(Game.begin(rules), file, was_played=was_played)


def _as_only_attempt(game: G, file: str, *, was_played: bool) -> G:
    """Make a new game the attempt that counts, by giving it the name of that attempt's file.

    If an attempt `was_played` and has since been deleted, this one is only practice.
    """
    if was_played or game.meta.unranked:
        return game.with_meta(unranked=PRACTICE)
    return game.with_meta(id=file)


def _seed_under_way(store: Store) -> int | None:
    """Return the seed of the last descent played, unless it is over. Dailies are left out."""
    runs = []
    for edition in EDITIONS:
        runs += store.games[maze.NAME].on_table(edition.leaderboard.key)
    counting = [run for run in runs if run.name.startswith(DESCENT_ID) and not run.meta.daily]
    if not counting:
        return None
    latest = max(counting, key=lambda run: run.played)
    if latest.over:
        return None
    return latest.seed


def _descent_file(store: Store, seed: int) -> str:
    """Return the name of the file for the descent on a seed.

    If one was begun under an earlier release's rules, the first edition, it is finished first.
    """
    begun = store.games[maze.NAME].summary(descent_id(seed, FIRST))
    if begun and not begun.over:
        return begun.name
    return descent_id(seed, LATEST)


def _file_on(store: Store, which: Daily, day: str, result: Entry | None) -> str:
    """Return the name of a day's file. If the day has a result, it is the file that set that."""
    if result is not None:
        return result.game
    return _usual_file(store, which, day)


def _usual_file(store: Store, which: Daily, day: str) -> str:
    """Return the name under which a day's game is saved.

    A descent begun under an earlier release's rules, the first edition, stays the one attempt.
    """
    if which is Daily.DESCENT:
        first_edition_file = descent_id(daily_seed(day), FIRST)
        if begun := store.games[maze.NAME].summary(first_edition_file):
            return begun.name
    return which.id_on(day)


def _results(store: Store, which: Daily) -> dict[str, Entry]:
    """Return a daily game's best result on each date."""
    table_key = DAILY_PUZZLE if which is Daily.PUZZLE else DAILY
    table = store.scores[which.game_name].table(table_key)
    return {entry.record.date: entry for entry in table}


def _day_with_seed(seed: int) -> str | None:
    """Return today's date or tomorrow's, if a seed is that of the day's daily games.

    Tomorrow counts because it has already begun in some time zone.
    """
    today = date.fromisoformat(clock.today())
    for day in (today, today + ONE_DAY):
        if daily_seed(day.isoformat()) == seed:
            return day.isoformat()
    return None


def _add_missing_results(store: Store, which: Daily) -> None:
    """Make the table of daily results agree with the saved games, as far back as a streak goes."""
    today = date.fromisoformat(clock.today())
    _add_saved_result(store, which, today.isoformat())
    listed = _results(store, which)
    day = today - ONE_DAY
    while True:
        if day.isoformat() not in listed:
            has_result = _add_saved_result(store, which, day.isoformat())
            if not has_result:
                return
        day -= ONE_DAY


def _add_saved_result(store: Store, which: Daily, day: str) -> bool:
    """Put the result of a day's saved game in its table. Return True if it has one in time."""
    file = _usual_file(store, which, day)
    game = store.games[which.game_name].summary(file)
    if game is None:
        return False
    meta = game.meta._replace(daily=day)  # A descent begun by its seed has no date of its own.
    dated_game = game._replace(meta=meta)
    store.scores[which.game_name].add_missing(dated_game)
    return any(meta.counts_for_its_day(record) for record in meta.records)


def _result_on(store: Store, which: Daily, day: str) -> Entry | None:
    """Return the result of a day's game, if it has one."""
    entry = _results(store, which).get(day)
    if entry is None:
        return None
    if which is Daily.DESCENT and not is_descent_table(entry.record.leaderboard):
        return None  # An earlier release's daily maze counts for the streak, but is another game.
    return entry
