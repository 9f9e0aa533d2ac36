"""The three daily games: dealing each, and how it stands today."""

from datetime import date
from enum import StrEnum
from functools import reduce
from typing import NamedTuple

from tui_games.core import clock
from tui_games.core.chance import daily_seed
from tui_games.core.game import AnyGame, Game, daily_id
from tui_games.core.records import Record
from tui_games.maze import rules as maze
from tui_games.maze.grades import PUZZLE_TABLES, daily_grade
from tui_games.store.game_file import Summary
from tui_games.store.scores import DAILY, DAILY_PUZZLE, streak
from tui_games.store.store import Store
from tui_games.store.two_windows import with_help_of
from tui_games.twenty48 import rules as twenty48


class Daily(StrEnum):
    TWENTY48 = twenty48.NAME
    MAZE = maze.NAME
    PUZZLE = "puzzle"

    @property
    def kind(self) -> str:
        return twenty48.NAME if self is Daily.TWENTY48 else maze.NAME

    def id_on(self, day: str) -> str:
        return daily_id(f"puzzle-{day}" if self is Daily.PUZZLE else day)


class Standing(NamedTuple):
    game: Summary | None
    """Today's, once it has been opened."""
    record: Record | None
    streak: int

    @property
    def done(self) -> bool:
        """A game of 2048 has a record from its first points, but is done only when it is over."""
        if self.record is None:
            return False
        return self.record.leaderboard.fewest_wins or self.game is None or self.game.over


def daily(store: Store, name: str) -> AnyGame:
    """Resume today's game, or else deal it. `name` is one of `Daily`."""
    which, today = Daily(name), clock.today()
    saved = (store.games[which.kind].load(copy.name) for copy in _copies(store, which, today))
    # Older versions let a second window make a copy, whose help must not be forgotten.
    if copies := list(filter(None, saved)):
        return reduce(with_help_of, copies)
    from tui_games.maze import setup  # The menu imports this file, and deals nothing.

    game: AnyGame
    if which is Daily.PUZZLE:
        game = Game.begin(setup.puzzle_rules(daily_grade(today), daily_seed(today)), daily=today)
    elif which is Daily.MAZE:
        game = Game.begin(setup.daily_rules(today), daily=today)
    else:
        game = Game.begin(twenty48.new_rules(None, daily_seed(today)), daily=today)
    return game.with_meta(id=which.id_on(today))


def standings(store: Store) -> dict[Daily, Standing]:
    return {which: _standing(store, which) for which in Daily}


def _standing(store: Store, which: Daily) -> Standing:
    today = clock.today()
    table = DAILY_PUZZLE if which is Daily.PUZZLE else DAILY
    results = store.scores[which.kind].daily_results(table)
    game = next(iter(_copies(store, which, today)), None)
    return Standing(game, results.get(today), streak(results, date.fromisoformat(today)))


def _copies(store: Store, which: Daily, day: str) -> list[Summary]:
    """Return a day's game and any copies of it, the latest first."""
    games = store.games[which.kind].dailies(day, which.id_on(day))
    is_puzzle = which is Daily.PUZZLE
    return [game for game in games if (game.leaderboard.key in PUZZLE_TABLES) == is_puzzle]
