"""Which game a request to play leads to: a saved one, or a new one that follows the settings."""

import os
from functools import reduce
from itertools import pairwise
from pathlib import Path

from tui_games.core import clock
from tui_games.core.chance import daily_seed, fresh_seed
from tui_games.core.game import PASTED, AnyGame, Game
from tui_games.maze import rules as maze
from tui_games.maze import setup
from tui_games.maze.command import is_bundled
from tui_games.maze.levels.campaign import CAMPAIGN, FIRST_LEVEL, bundled_level
from tui_games.maze.origin import Kind
from tui_games.maze.rules import MazeGame, MazeRules
from tui_games.store.runs import unfinished_run
from tui_games.store.settings import FOG, SIZE
from tui_games.store.store import Store
from tui_games.store.two_windows import with_help_of
from tui_games.twenty48.board import Tiles
from tui_games.twenty48.rules import Twenty48Game, new_rules


def resume_or_new(store: Store, kind: str) -> AnyGame:
    if game := store.resume(kind):
        return game
    return (
        new_maze(store, setup.bundled_rules(FIRST_LEVEL)) if kind == maze.NAME else new_2048(store)
    )


def new_2048(store: Store, size: int | None = None) -> Twenty48Game:
    return Game.begin(new_rules(size or int(SIZE.read(store.settings.all())), None))


def new_maze(store: Store, rules: MazeRules, fog: bool | None = None) -> MazeGame:
    return Game.begin(
        rules.with_fog(FOG.read(store.settings.all()) == "on" if fog is None else fog)
    )


def named_maze(
    store: Store, name: str, seed: int | None = None, fog: bool | None = None
) -> MazeGame:
    """Start whatever `LEVEL` names, noting its file so that the next run can read it again."""
    game = new_maze(store, setup.named_rules(name, seed, store.levels), fog)
    path = setup.level_path(name, store.levels)
    return game.noting(source=str(path.absolute())) if path else game


def pasted_position(tiles: Tiles) -> Twenty48Game:
    return Game.begin(new_rules(None, None, tiles), unranked=PASTED)


def bundled_level_run(store: Store, name: str) -> MazeGame:
    """Resume the unfinished run on a bundled level, or else start one."""
    return unfinished_run(store, bundled_level(name)) or new_maze(store, setup.bundled_rules(name))


def own_level_run(store: Store, path: Path) -> MazeGame:
    """Resume the unfinished run on the level that a file now holds, or else start one."""
    level = setup.find_level(str(path)).level
    return unfinished_run(store, level) or named_maze(store, str(path))


def new_game(store: Store, last: AnyGame) -> AnyGame:
    """Deal the game that New starts in place of `last`."""
    rules, source = last.rules, last.meta.source
    if not isinstance(rules, MazeRules):
        return new_2048(store)
    if rules.generated:
        # Its table is shared with other maps, so one that has been seen is not dealt again.
        size, mixed = (rules.level.rows, rules.level.columns), rules.origin.kind is Kind.MIXED
        return new_maze(store, setup.random_rules(*size, fresh_seed(), mixed=mixed))
    if source and os.path.exists(source):
        return named_maze(store, source)
    return new_maze(store, setup.level_rules(rules.level, rules.origin))


def play_again(store: Store, last: AnyGame) -> AnyGame:
    """As New, except that a lost daily maze is taken back to its start, with the undos counted."""
    if last.meta.daily and last.rules.name == maze.NAME and not last.won:
        return last.undo(last.history.cursor)
    return new_game(store, last)


def has_next_level(rules: MazeRules) -> bool:
    return rules.generated or _following(rules) is not None


def next_level(store: Store, last: MazeGame) -> MazeGame:
    following = _following(last.rules)
    return bundled_level_run(store, following) if following else new_game(store, last)


def daily(store: Store, kind: str) -> AnyGame:
    """Resume today's game, or else deal it."""
    today, games = clock.today(), store.games[kind]
    # Older versions let a second window make a copy, whose help must not be forgotten.
    if copies := list(filter(None, (games.load(copy.name) for copy in games.dailies(today)))):
        return reduce(with_help_of, copies)
    rules = setup.daily_rules(today) if kind == maze.NAME else new_rules(None, daily_seed(today))
    return Game.begin(rules, daily=today)


def _following(rules: MazeRules) -> str | None:
    return dict(pairwise(CAMPAIGN)).get(rules.origin.name) if is_bundled(rules) else None
