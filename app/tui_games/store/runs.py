"""The saved runs on one level of the maze, and the stars that they have earned."""

from collections.abc import Iterator
from typing import NamedTuple

from tui_games.maze.level import Level
from tui_games.maze.rules import NAME, MazeGame, leaderboard_for
from tui_games.store.game_file import Summary
from tui_games.store.store import Store


class Stars(NamedTuple):
    unaided: int
    """The most that a run earned with no undo, hint or other help."""
    best: int
    """The most that any run earned."""

    @property
    def helped(self) -> int:
        """Those that have been earned only with help."""
        return self.best - self.unaided


def stars_on(store: Store, level: Level) -> Stars:
    records = [entry.record for key in _tables(level) for entry in store.scores[NAME].table(key)]
    return Stars(
        max((record.result.badge for record in records if record.unaided), default=0),
        max((record.result.badge for record in records), default=0),
    )


def unfinished_run(store: Store, level: Level) -> MazeGame | None:
    """Return the latest run on a level, if it has begun and is not over."""
    latest = next(_ranked_runs(store, level), None)
    game = store.games[NAME].load(latest.name) if latest and not latest.over else None
    return game if game and not game.untouched else None


def note_map_shown(store: Store, level: Level, *, with_win: bool = False) -> bool:
    """Count a look at a level's map, and its win as a hint, in every run that may yet be won.

    Return whether that changed any run. A lost one counts, since it can be undone.
    """
    names = [run.name for run in _ranked_runs(store, level) if not run.meta.has_won]
    changed = False
    for game in filter(None, map(store.games[NAME].load, names)):
        if with_win or not (level.lit or game.rules.fog_lifted):
            seen = game.with_rules(game.rules._replace(fog_lifted=not level.lit))
            store.save(seen.hinted() if with_win else seen, current=store.is_latest(game))
            changed = True
    return changed


def _tables(level: Level) -> set[str]:
    return {leaderboard_for(level, fog).key for fog in (True, False)}


def _ranked_runs(store: Store, level: Level) -> Iterator[Summary]:
    return (run for run in store.games[NAME].on_tables(_tables(level)) if not run.meta.unranked)
