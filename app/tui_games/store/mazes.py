"""Which maze a request leads to: a run under way, or a new one that follows the settings."""

import os
from pathlib import Path

from tui_games.core.chance import fresh_seed
from tui_games.core.errors import InputError
from tui_games.core.game import AnyGame, Game
from tui_games.maze import setup
from tui_games.maze.campaign import CAMPAIGN_PACK, FIRST_LEVEL, bundled_level
from tui_games.maze.command import is_bundled
from tui_games.maze.descent import is_descent
from tui_games.maze.formats.packs import Pack, PackLevel, read_pack
from tui_games.maze.origin import Kind
from tui_games.maze.rules import MazeGame, MazeRules
from tui_games.store.descents import descent
from tui_games.store.graded import attempt, next_puzzle
from tui_games.store.runs import stars_on, unfinished_run
from tui_games.store.settings import FOG
from tui_games.store.store import Store


def first_maze(store: Store) -> MazeGame:
    return new_maze(store, setup.bundled_rules(FIRST_LEVEL))


def new_maze(store: Store, rules: MazeRules, fog: bool | None = None) -> MazeGame:
    return Game.begin(
        rules.with_fog(FOG.read(store.settings.all()) == "on" if fog is None else fog)
    )


def named_maze(
    store: Store, name: str, seed: int | None = None, fog: bool | None = None
) -> MazeGame:
    """Start whatever `LEVEL` names, noting its file so that the next run can read it again."""
    pack, entry = setup.find_pack(name, store.levels)
    if pack:
        return _pack_maze(store, pack, entry or _first_unwon(store, pack), seed, fog)
    game = new_maze(store, setup.named_rules(name, seed, store.levels), fog)
    path = setup.level_path(name, store.levels)
    return game.with_meta(source=str(path.absolute())) if path else game


def bundled_level_run(store: Store, name: str) -> MazeGame:
    """Resume the unfinished run on a bundled level, or else start one."""
    return unfinished_run(store, bundled_level(name)) or new_maze(store, setup.bundled_rules(name))


def own_level_run(store: Store, path: Path) -> MazeGame:
    """Resume the unfinished run on the level or pack that a path now holds, or else start one."""
    if pack := read_pack(path):
        return pack_run(store, pack)
    level = setup.find_level(str(path)).level
    return unfinished_run(store, level) or named_maze(store, str(path))


def pack_run(store: Store, pack: Pack, entry: PackLevel | None = None) -> MazeGame:
    """Resume or start a run on a level of a pack: by default, the first that has not been won."""
    entry = entry or _first_unwon(store, pack)
    return unfinished_run(store, setup.read_entry(entry).level) or _pack_maze(store, pack, entry)


def has_next_level(game: MazeGame) -> bool:
    endless = game.rules.generated or game.rules.origin.kind is Kind.PUZZLE
    return endless or _following(game) is not None


def next_level(store: Store, last: MazeGame) -> MazeGame:
    if last.rules.origin.kind is Kind.PUZZLE:
        return next_puzzle(store, last)
    following = _following(last)
    return pack_run(store, *following) if following else maze_after(store, last)


def maze_after(store: Store, last: AnyGame) -> AnyGame:
    """Deal the maze that New starts in place of `last`."""
    rules, source = last.rules, last.meta.source
    if is_descent(last):
        return descent(store, fresh_seed())
    if rules.origin.kind is Kind.PUZZLE:  # A solved one is tried again, in the hope of par.
        return attempt(store, rules) if last.won else next_puzzle(store, last)
    if rules.generated:
        # Its table is shared with other maps, so one that has been seen is not dealt again.
        size, mixed = (rules.level.rows, rules.level.columns), rules.origin.kind is Kind.MIXED
        return new_maze(store, setup.random_rules(*size, fresh_seed(), mixed=mixed))
    if source and (os.path.exists(source) or _place_in_pack(last)):
        return named_maze(store, source)
    return new_maze(store, setup.level_rules(rules.level, rules.origin))


def maze_again(store: Store, last: AnyGame) -> AnyGame:
    """As New, but a puzzle keeps its map, and a lost daily is undone."""
    if last.meta.daily and not last.won:
        return last.undo(last.history.cursor)
    if isinstance(last.rules, MazeRules) and last.rules.origin.kind is Kind.PUZZLE:
        return attempt(store, last.rules)
    return maze_after(store, last)


def _pack_maze(
    store: Store, pack: Pack, entry: PackLevel, seed: int | None = None, fog: bool | None = None
) -> MazeGame:
    game = new_maze(store, setup.pack_rules(pack, entry, seed), fog)
    return game if pack is CAMPAIGN_PACK else game.with_meta(source=pack.source(entry))


def _first_unwon(store: Store, pack: Pack) -> PackLevel:
    unwon = (entry for entry, level in pack.playable() if not stars_on(store, level).best)
    return next(unwon, None) or pack.first()


def _place_in_pack(game: MazeGame) -> tuple[Pack, PackLevel] | None:
    """None if the level is in no pack, or the pack has changed since the run began."""
    if is_bundled(game.rules):
        return CAMPAIGN_PACK, CAMPAIGN_PACK.find(game.rules.origin.name)
    if game.rules.origin.kind is not Kind.PACK:
        return None
    try:
        pack, entry = setup.find_pack(game.meta.source)
    except InputError:
        return None
    return (pack, entry) if pack and entry else None


def _following(game: MazeGame) -> tuple[Pack, PackLevel] | None:
    """Return the next level of the pack, passing over any that do not load."""
    if place := _place_in_pack(game):
        pack, present = place
        for entry, _ in pack.playable(after=present):
            return pack, entry
    return None
