"""The games that have one attempt: the three daily games, and the descent on any seed."""

from collections.abc import Callable, Iterable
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
from tui_games.store.game_file import Summary
from tui_games.store.store import Store
from tui_games.store.tables import DAILY, DAILY_PUZZLE, Entry
from tui_games.twenty48 import rules as twenty48

ONE_DAY = timedelta(days=1)
DESCENT_ID = "descent-"
"""How the id of each descent that counts begins."""


class Daily(StrEnum):
    TWENTY48 = twenty48.NAME
    DESCENT = "descent"
    PUZZLE = "puzzle"

    @property
    def game_name(self) -> str:
        return twenty48.NAME if self is Daily.TWENTY48 else maze.NAME

    def id_on(self, day: str) -> str:
        if self is Daily.DESCENT:
            return descent_id(daily_seed(day), LATEST)
        return f"daily-puzzle-{day}" if self is Daily.PUZZLE else f"daily-{day}"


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
        if self.game and not self.game.leaderboard.fewest_wins:
            return self.game.over
        return self.record is not None


def daily(store: Store, which: Daily, day: str | None = None) -> AnyGame:
    """Resume a day's game, or else deal it. The day is by default today."""
    if day is None:
        day = clock.today()
    seed = daily_seed(day)

    def deal() -> AnyGame:
        if which is Daily.PUZZLE:
            return puzzles.attempt(store, puzzle_rules(daily_grade(day), seed))
        if which is Daily.DESCENT:
            return Game.begin(DescentRules(seed))
        return Game.begin(twenty48.new_rules(None, seed))

    file, entry = _file_on(store, which, day)
    game = _only_attempt(store, which.game_name, file, deal, has_record=entry is not None)
    if game.meta.file or game.meta.unranked:
        return game
    return game.with_meta(daily=day)


def descent(store: Store, seed: int | None = None) -> DescentGame:
    """Resume the run on a seed, or else start it. With no seed, the run is the one under way."""
    if seed is None:
        seed = _seed_under_way(store)
    rules = DescentRules(seed_or_fresh(seed))
    if day := _day_with_seed(rules.seed):
        game = daily(store, Daily.DESCENT, day)
    else:
        file = _descent_file(store, rules.seed)
        table = store.scores[maze.NAME].table(rules.leaderboard.key)
        listed = any(entry.id == file for entry in table)
        game = _only_attempt(store, maze.NAME, file, lambda: Game.begin(rules), has_record=listed)
    return Game.begin(rules, unranked=PRACTICE) if game.over else game


def descent_id(seed: int, edition: Edition) -> str:
    """Name the one descent that counts on a seed, so that every window uses the same file."""
    if edition == FIRST:
        return f"{DESCENT_ID}{seed}"
    return f"{DESCENT_ID}{edition.number}-{seed}"


def standings(store: Store) -> dict[Daily, Standing]:
    def standing(which: Daily) -> Standing:
        _add_missing_results(store, which)
        file, entry = _file_on(store, which, clock.today())
        days = streak(_results(store, which), date.fromisoformat(clock.today()))
        return Standing(store.games[which.game_name].summary(file), entry and entry.record, days)

    return {which: standing(which) for which in Daily}


def streak(days_played: Iterable[str], today: date) -> int:
    """Count the days in a row up to today. A streak is not broken until today is over."""
    played = set(days_played)
    day = today if today.isoformat() in played else today - timedelta(days=1)
    days = 0
    while (day - timedelta(days=days)).isoformat() in played:
        days += 1
    return days


def _only_attempt(
    store: Store, game_name: str, file: str, deal: Callable[[], AnyGame], *, has_record: bool
) -> AnyGame:
    """Resume a game, or else deal it. If an earlier attempt left a record, this is practice."""
    if saved := store.games[game_name].load(file):
        return saved
    game = deal()
    if has_record or game.meta.unranked:
        return game.with_meta(unranked=PRACTICE)
    return game.with_meta(id=file)


def _seed_under_way(store: Store) -> int | None:
    """Return the seed of the last descent played, unless it is over. Dailies are left out."""
    runs = []
    for edition in EDITIONS:
        runs += store.games[maze.NAME].on_table(edition.leaderboard.key)
    own = [run for run in runs if run.name.startswith(DESCENT_ID) and not run.meta.daily]
    latest = max(own, key=lambda run: run.played, default=None)
    if latest is None or latest.over:
        return None
    return latest.seed


def _descent_file(store: Store, seed: int) -> str:
    """Name a seed's file. A descent of the first edition is finished before another begins."""
    begun = store.games[maze.NAME].summary(descent_id(seed, FIRST))
    if begun and not begun.over:
        return begun.name
    return descent_id(seed, LATEST)


def _daily_file(store: Store, which: Daily, day: str) -> str:
    """Name a day's file. A descent of the first edition stays that day's one attempt."""
    if which is Daily.DESCENT:
        begun = store.games[maze.NAME].summary(descent_id(daily_seed(day), FIRST))
        if begun:
            return begun.name
    return which.id_on(day)


def _results(store: Store, which: Daily) -> dict[str, Entry]:
    """Return a daily game's best result on each date."""
    table = store.scores[which.game_name].table(DAILY_PUZZLE if which is Daily.PUZZLE else DAILY)
    return {entry.record.date: entry for entry in table}


def _day_with_seed(seed: int) -> str | None:
    """Return today's date or tomorrow's, if the seed is that day's. Elsewhere it is tomorrow."""
    today = date.fromisoformat(clock.today())
    for day in (today, today + ONE_DAY):
        if daily_seed(day.isoformat()) == seed:
            return day.isoformat()
    return None


def _add_missing_results(store: Store, which: Daily) -> None:
    """Make the table of daily results agree with the saved games, as far back as a streak goes."""
    day = date.fromisoformat(clock.today())
    _add_saved_result(store, which, day.isoformat())
    listed = _results(store, which)
    day -= ONE_DAY
    while day.isoformat() in listed or _add_saved_result(store, which, day.isoformat()):
        day -= ONE_DAY


def _add_saved_result(store: Store, which: Daily, day: str) -> bool:
    """Enter the result of a day's saved game. Return whether it has one that counts."""
    game = store.games[which.game_name].summary(_daily_file(store, which, day))
    if game is None:
        return False
    meta = game.meta._replace(daily=day)  # A descent may have been begun by its seed.
    store.scores[which.game_name].add_missing(game._replace(meta=meta))
    return any(meta.counts_for_its_day(record) for record in meta.records)


def _file_on(store: Store, which: Daily, day: str) -> tuple[str, Entry | None]:
    """Return the name of a day's file, and its result if it has one."""
    entry = _results(store, which).get(day)
    if which is Daily.DESCENT and entry and not is_descent_table(entry.record.leaderboard):
        entry = None  # A stored daily maze counts toward the streak, but is another game.
    if entry is None:
        return _daily_file(store, which, day), None
    return entry.game, entry
