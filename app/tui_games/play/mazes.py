"""Choosing a level: the run under way on it, or a new one, and the stars that it has given.

A run is one game on a level. A function named `..._maze` always starts a new run, and one named
`..._run` resumes an unfinished run if there is one. An entry is a level as its pack lists it.
"""

from pathlib import Path
from typing import NamedTuple

from tui_games.core.game import Game
from tui_games.maze import setup
from tui_games.maze.campaign import CAMPAIGN_PACK
from tui_games.maze.formats.packs import Pack, PackLevel, read_pack
from tui_games.maze.level import Level
from tui_games.maze.rules import NAME, MazeGame, MazeRules, leaderboard_for
from tui_games.store.game_file import Summary
from tui_games.store.settings import FOG
from tui_games.store.store import Store


class Stars(NamedTuple):
    unaided: int
    """The most that a run earned with no undo, hint or other help."""
    best: int
    """The most that any run earned."""

    @property
    def helped(self) -> int:
        """The number of stars that have been earned only with help."""
        return self.best - self.unaided


def stars_on(store: Store, level: Level) -> Stars:
    """Return the stars that the player has earned on a level, with fog or without."""
    # A level has one table of high scores with fog and one without, unless it never has fog.
    table_keys = {leaderboard_for(level, fog).key for fog in (True, False)}
    unaided = 0
    best = 0
    for key in table_keys:
        for entry in store.scores[NAME].table(key):
            stars = entry.record.result.badge
            best = max(best, stars)
            if entry.record.unaided:
                unaided = max(unaided, stars)
    return Stars(unaided, best)


def runs_on(store: Store, level: Level) -> list[Summary]:
    """Return the saved runs on a level that count for the high scores, the latest first."""
    runs = store.games[NAME].on_table(level.digest)
    return [run for run in runs if not run.meta.unranked]


# Starting a run.


def new_maze(store: Store, rules: MazeRules, fog: bool | None = None) -> MazeGame:
    """Start a run. If `fog` is None, Settings decide whether the run has fog."""
    if fog is None:
        fog = FOG.read(store.settings.all()) == "on"
    return Game.begin(rules.with_fog(fog))


def named_maze(
    store: Store, name: str, seed: int | None = None, fog: bool | None = None
) -> MazeGame:
    """Start a run on what a name stands for: a level, a file, a pack or a level code.

    For a whole pack, start its first level that has not been won. If the level comes from a file,
    the run keeps the path as its `source`, so that playing again can reread the file.
    """
    pack, entry = setup.find_pack(name, store.levels)
    if pack is not None:
        if entry is None:
            entry = _first_unwon(store, pack)
        return pack_maze(store, pack, entry, seed, fog)
    rules = setup.named_rules(name, seed, store.levels)
    game = new_maze(store, rules, fog)
    path = setup.level_path(name, store.levels)
    if path is None:
        return game
    return game.with_meta(source=str(path.absolute()))


def pack_maze(
    store: Store, pack: Pack, entry: PackLevel, seed: int | None = None, fog: bool | None = None
) -> MazeGame:
    """Start a run on a level of a pack.

    Unless the pack is the campaign, the run keeps the pack's path and the level's name as its
    `source`, so that the level can be found again.
    """
    rules = setup.pack_rules(pack, entry, seed)
    game = new_maze(store, rules, fog)
    if pack is CAMPAIGN_PACK:
        return game
    return game.with_meta(source=pack.source(entry))


# Resuming the run under way, or else starting one.


def pack_run(store: Store, pack: Pack, entry: PackLevel | None = None) -> MazeGame:
    """Resume or start a level of a pack: `entry`, or else the first that has not been won."""
    if entry is None:
        entry = _first_unwon(store, pack)
    level = setup.read_entry(entry).level
    if run := _unfinished_run(store, level):
        return run
    return pack_maze(store, pack, entry)


def bundled_level_run(store: Store, name: str) -> MazeGame:
    """Resume or start a level of the campaign, given its name or its number."""
    return pack_run(store, CAMPAIGN_PACK, CAMPAIGN_PACK.find(name))


def named_run(store: Store, name: str) -> MazeGame:
    """Resume or start a level, a file, a pack or a code. A number is a level of the campaign."""
    if name.isdecimal():
        return bundled_level_run(store, name)
    new_run = named_maze(store, name)
    if run := _unfinished_run(store, new_run.rules.level):
        return run
    return new_run


def own_level_run(store: Store, path: Path) -> MazeGame:
    """Resume or start a run on a file or folder in My levels. It may be one level or a pack."""
    if pack := read_pack(path):
        return pack_run(store, pack)
    level = setup.find_level(str(path)).level
    if run := _unfinished_run(store, level):
        return run
    return named_maze(store, str(path))


def _unfinished_run(store: Store, level: Level) -> MazeGame | None:
    """Return the latest run on a level, if it has been begun and is not over."""
    runs = runs_on(store, level)
    if not runs:
        return None
    latest = runs[0]
    if latest.over:
        return None
    game = store.games[NAME].load(latest.name)
    if game is None or game.untouched:
        return None
    return game


def _first_unwon(store: Store, pack: Pack) -> PackLevel:
    """Return a pack's first level that has not been won. If all have, return the first."""
    for entry, level in pack.playable():
        if stars_on(store, level).best == 0:
            return entry
    return pack.first()
