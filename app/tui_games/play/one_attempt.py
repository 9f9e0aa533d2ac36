"""The games that have one attempt: the three daily games, and the descent on any seed.

Only the first attempt counts for the high scores, and any other is practice. The attempt that
counts is saved under a fixed id, which is also the name of its file, so every window finds it.

A day is a date written as YYYY-MM-DD. A streak is a number of days in a row with a result. An
edition is a version of the descent's rules: `FIRST` is from earlier releases, and new descents use
`LATEST`.
"""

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
DESCENT_ID_PREFIX = "descent-"
"""The prefix of the id of each descent that counts."""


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
    """The player's progress in one of today's daily games."""

    game: Summary | None
    """None until it has been played."""
    record: Record | None
    streak: int
    """The number of days in a row on which this kind of daily game has had a result."""

    @property
    def done(self) -> bool:
        """True if there is nothing left to play today.

        A puzzle is done once it is won, and any other game once it is over. A game with no save is
        done if it has a result, since it must have been played and then deleted.
        """
        has_result = self.record is not None
        if self.game is None:
            return has_result
        is_puzzle = self.game.leaderboard.fewest_wins  # Only a puzzle is ranked by fewest moves.
        if is_puzzle:
            return has_result  # A lost puzzle can be undone, and so is not done.
        return self.game.over


def daily(store: Store, which: Daily, day: str | None = None) -> AnyGame:
    """Resume a day's game, or else deal it. The day is by default today.

    If the day has a result but no saved game, the game was played and then deleted. The new game
    is then only practice.
    """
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
    return game.with_meta(daily=day)  # Only a new attempt that counts is marked with the day.


def descent(store: Store, seed: int | None = None) -> DescentGame:
    """Return the descent to play on a seed: the saved one if it is unfinished, or else a new one.

    If `seed` is None, use the seed of the descent that is under way, or else a random seed.
    """
    if seed is None:
        seed = _seed_under_way(store)  # This is None too if no descent is under way.
    rules = DescentRules(seed_or_fresh(seed))
    day = _day_with_seed(rules.seed)
    is_seed_of_daily_descent = day is not None
    if is_seed_of_daily_descent:
        game = daily(store, Daily.DESCENT, day)
    else:
        game = _ordinary_descent(store, rules)
    if game.over:  # The seed's one attempt has been used, so another descent on it is practice.
        return Game.begin(rules, unranked=PRACTICE)
    return game


def descent_id(seed: int, edition: Edition) -> str:
    """Return the id, and so the file's name, of the one descent that counts on a seed."""
    if edition == FIRST:
        return f"{DESCENT_ID_PREFIX}{seed}"
    return f"{DESCENT_ID_PREFIX}{edition.number}-{seed}"


def standings(store: Store) -> dict[Daily, Standing]:
    """Return the progress in each of today's daily games.

    First repair the tables of daily results, in case a saved game's result is missing from them.
    """
    by_game = {}
    for which in Daily:
        _add_missing_results(store, which)
        by_game[which] = _standing(store, which)
    return by_game


def streak(days_played: Iterable[str], today: date) -> int:
    """Count the days played in a row, up to today. If today is unplayed, count to yesterday."""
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
    """Return the player's progress in today's game of one kind."""
    today = clock.today()
    result = _result_on(store, which, today)
    file = _file_on(store, which, today, result)
    game = store.games[which.game_name].summary(file)
    record = result.record if result else None
    days_played = _results_by_day(store, which).keys()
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
    """Load or start the descent on a seed that is not a daily one. A loaded one may be over."""
    file = _descent_file(store, rules.seed)
    high_scores = store.scores[maze.NAME].table(rules.leaderboard.key)
    if saved := store.games[maze.NAME].load(file):
        return saved
    # A high score with no save means that the descent was played and then deleted.
    was_played = any(entry.id == file for entry in high_scores)
    return _as_only_attempt(Game.begin(rules), file, was_played=was_played)


def _as_only_attempt(game: G, file: str, *, was_played: bool) -> G:
    """Return a new game as the attempt that counts, by setting its id to `file`.

    Return it as practice instead if it is already unranked, or if `was_played` says that an earlier
    attempt was made and has since been deleted.
    """
    if was_played or game.meta.unranked:
        return game.with_meta(unranked=PRACTICE)
    return game.with_meta(id=file)


def _seed_under_way(store: Store) -> int | None:
    """Return the seed of the latest descent, or None if it is over or there is none.

    Daily descents and practice descents are ignored.
    """
    runs = []
    for edition in EDITIONS:
        runs += store.games[maze.NAME].on_table(edition.leaderboard.key)
    first_attempts = [run for run in runs if run.name.startswith(DESCENT_ID_PREFIX)]
    not_daily = [run for run in first_attempts if not run.meta.daily]
    if not not_daily:
        return None
    latest = max(not_daily, key=lambda run: run.played)
    if latest.over:
        return None
    return latest.seed


def _descent_file(store: Store, seed: int) -> str:
    """Return the name of the file for the descent on a seed.

    If the seed has an unfinished descent of the first edition, return that descent's file, so that
    the player can finish it.
    """
    begun = store.games[maze.NAME].summary(descent_id(seed, FIRST))
    if begun and not begun.over:
        return begun.name
    return descent_id(seed, LATEST)


def _file_on(store: Store, which: Daily, day: str, result: Entry | None) -> str:
    """Return the file's name for a day's game: the file that `result` came from, if any."""
    if result is not None:
        return result.game
    return _usual_file(store, which, day)


def _usual_file(store: Store, which: Daily, day: str) -> str:
    """Return the name under which a day's game is saved.

    If that day's descent was begun under the first edition, it remains the day's one attempt, so
    return its file.
    """
    if which is Daily.DESCENT:
        first_edition_file = descent_id(daily_seed(day), FIRST)
        if begun := store.games[maze.NAME].summary(first_edition_file):
            return begun.name
    return which.id_on(day)


def _results_by_day(store: Store, which: Daily) -> dict[str, Entry]:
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
    """Copy into the table of daily results any that are only in the saved games.

    A crash can come between saving a game and updating its table. Check today, and then go back a
    day at a time until a day has no result, since the streak ends there.
    """
    today = date.fromisoformat(clock.today())
    _add_saved_result(store, which, today.isoformat())
    listed = _results_by_day(store, which)
    day = today - ONE_DAY
    while True:
        if day.isoformat() not in listed:
            has_result = _add_saved_result(store, which, day.isoformat())
            if not has_result:
                return
        day -= ONE_DAY


def _add_saved_result(store: Store, which: Daily, day: str) -> bool:
    """Add the result of a day's saved game to the tables, if they lack it.

    Return True if the game has a result that was set soon enough to count for that day.
    """
    file = _usual_file(store, which, day)
    game = store.games[which.game_name].summary(file)
    if game is None:
        return False
    # A descent that was begun by giving its seed may not be marked as that day's game.
    meta = game.meta._replace(daily=day)
    dated_game = game._replace(meta=meta)
    store.scores[which.game_name].add_missing(dated_game)
    return any(meta.counts_for_its_day(record) for record in meta.records)


def _result_on(store: Store, which: Daily, day: str) -> Entry | None:
    """Return the result of a day's game, if it has one."""
    entry = _results_by_day(store, which).get(day)
    if entry is None:
        return None
    if which is Daily.DESCENT and not is_descent_table(entry.record.leaderboard):
        # An earlier release's daily maze shares this table. It counts for the streak, but it is
        # not a descent.
        return None
    return entry
