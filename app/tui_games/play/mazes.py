"""Choosing a level: the run under way on it, or a new one, and the stars that it has given."""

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
        """Those that have been earned only with help."""
        return self.best - self.unaided


def stars_on(store: Store, level: Level) -> Stars:
    keys = {leaderboard_for(level, fog).key for fog in (True, False)}
    records = [entry.record for key in keys for entry in store.scores[NAME].table(key)]
    return Stars(
        max((record.result.badge for record in records if record.unaided), default=0),
        max((record.result.badge for record in records), default=0),
    )


def runs_on(store: Store, level: Level) -> list[Summary]:
    """Return the saved runs on a level that count, the latest first."""
    return [run for run in store.games[NAME].on_table(level.digest) if not run.meta.unranked]


# Starting a run.


def new_maze(store: Store, rules: MazeRules, fog: bool | None = None) -> MazeGame:
    """Start a run. Unless `fog` is given, Settings decide whether it has any."""
    if fog is None:
        fog = FOG.read(store.settings.all()) == "on"
    return Game.begin(rules.with_fog(fog))


def named_maze(
    store: Store, name: str, seed: int | None = None, fog: bool | None = None
) -> MazeGame:
    """Start whatever `LEVEL` names, noting its file so that the next run can read it again."""
    pack, entry = setup.find_pack(name, store.levels)
    if pack:
        return pack_maze(store, pack, entry or _first_unwon(store, pack), seed, fog)
    game = new_maze(store, setup.named_rules(name, seed, store.levels), fog)
    path = setup.level_path(name, store.levels)
    return game.with_meta(source=str(path.absolute())) if path else game


def pack_maze(
    store: Store, pack: Pack, entry: PackLevel, seed: int | None = None, fog: bool | None = None
) -> MazeGame:
    game = new_maze(store, setup.pack_rules(pack, entry, seed), fog)
    return game if pack is CAMPAIGN_PACK else game.with_meta(source=pack.source(entry))


# Resuming the run under way, or else starting one.


def pack_run(store: Store, pack: Pack, entry: PackLevel | None = None) -> MazeGame:
    """Open a level of a pack: `entry`, or else the first that has not been won."""
    entry = entry or _first_unwon(store, pack)
    return _unfinished_run(store, setup.read_entry(entry).level) or pack_maze(store, pack, entry)


def bundled_level_run(store: Store, name: str) -> MazeGame:
    return pack_run(store, CAMPAIGN_PACK, CAMPAIGN_PACK.find(name))


def named_run(store: Store, name: str) -> MazeGame:
    """Open whatever `LEVEL` takes, or the level with that number in the campaign."""
    if name.isdecimal():
        return bundled_level_run(store, name)
    game = named_maze(store, name)
    return _unfinished_run(store, game.rules.level) or game


def own_level_run(store: Store, path: Path) -> MazeGame:
    """Open one of My levels, which may be a pack."""
    if pack := read_pack(path):
        return pack_run(store, pack)
    level = setup.find_level(str(path)).level
    return _unfinished_run(store, level) or named_maze(store, str(path))


def _unfinished_run(store: Store, level: Level) -> MazeGame | None:
    runs = runs_on(store, level)
    game = store.games[NAME].load(runs[0].name) if runs and not runs[0].over else None
    return game if game and not game.untouched else None


def _first_unwon(store: Store, pack: Pack) -> PackLevel:
    unwon = (entry for entry, level in pack.playable() if not stars_on(store, level).best)
    return next(unwon, None) or pack.first()
