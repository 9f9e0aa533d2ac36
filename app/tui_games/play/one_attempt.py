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
from tui_games.maze.descent import LEADERBOARD, DescentGame, DescentRules
from tui_games.maze.grades import daily_grade
from tui_games.maze.setup import puzzle_rules
from tui_games.play import puzzles
from tui_games.store.game_file import Summary
from tui_games.store.scores import DAILY, DAILY_PUZZLE, Entry
from tui_games.store.store import Store
from tui_games.twenty48 import rules as twenty48

DESCENT_ID = "descent-"
"""The id of a descent that counts is this and its seed, so every window uses the same file."""


class Daily(StrEnum):
    TWENTY48 = twenty48.NAME
    DESCENT = "descent"
    PUZZLE = "puzzle"

    @property
    def game_name(self) -> str:
        return twenty48.NAME if self is Daily.TWENTY48 else maze.NAME

    def id_on(self, day: str) -> str:
        if self is Daily.DESCENT:
            return f"{DESCENT_ID}{daily_seed(day)}"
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


def daily(store: Store, which: Daily) -> AnyGame:
    """Resume today's game, or else deal it."""
    today = clock.today()
    seed = daily_seed(today)

    def deal() -> AnyGame:
        if which is Daily.PUZZLE:
            return puzzles.attempt(store, puzzle_rules(daily_grade(today), seed))
        if which is Daily.DESCENT:
            return Game.begin(DescentRules(seed))
        return Game.begin(twenty48.new_rules(None, seed))

    file, entry = _file_today(store, which)
    game = _only_attempt(store, which.game_name, file, deal, has_record=entry is not None)
    return game if game.meta.file or game.meta.unranked else game.with_meta(daily=today)


def descent(store: Store, seed: int | None = None) -> DescentGame:
    """Resume the run on a seed, or else start it. With no seed, the run is the one under way."""
    if seed is None:
        runs = store.games[maze.NAME].on_table(LEADERBOARD.key)
        own = (run for run in runs if run.name.startswith(DESCENT_ID) and not run.meta.daily)
        latest = next(own, None)
        seed = latest.seed if latest and not latest.over else None
    rules = DescentRules(seed_or_fresh(seed))
    if rules.seed == daily_seed(clock.today()):
        game = daily(store, Daily.DESCENT)
    else:
        file = f"{DESCENT_ID}{rules.seed}"
        listed = any(entry.id == file for entry in store.scores[maze.NAME].table(LEADERBOARD.key))
        game = _only_attempt(store, maze.NAME, file, lambda: Game.begin(rules), has_record=listed)
    return Game.begin(rules, unranked=PRACTICE) if game.over else game


def standings(store: Store) -> dict[Daily, Standing]:
    def standing(which: Daily) -> Standing:
        file, entry = _file_today(store, which)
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


def _results(store: Store, which: Daily) -> dict[str, Entry]:
    """Return a daily game's best result on each date."""
    table = store.scores[which.game_name].table(DAILY_PUZZLE if which is Daily.PUZZLE else DAILY)
    return {entry.record.date: entry for entry in table}


def _file_today(store: Store, which: Daily) -> tuple[str, Entry | None]:
    """Return the name of today's file, and its result if it has one."""
    today = clock.today()
    entry = _results(store, which).get(today)
    if which is Daily.DESCENT and entry and entry.record.leaderboard != LEADERBOARD:
        entry = None  # A stored daily maze counts toward the streak, but is another game.
    return entry.game if entry else which.id_on(today), entry
