"""Setting up a run: finding its level, and a seed on which it can be won."""

import re
from difflib import get_close_matches
from os.path import exists, isdir, isfile  # Unlike Path's, these take an impossible name.
from pathlib import Path

from tui_games.core.chance import seed_or_fresh
from tui_games.core.errors import InputError, errors_about
from tui_games.core.text import composed, printable
from tui_games.maze.campaign import CAMPAIGN, CAMPAIGN_PACK, bundled_level
from tui_games.maze.formats.code import decode, looks_like_code
from tui_games.maze.formats.packs import Pack, PackLevel, named_files, read_pack
from tui_games.maze.formats.text import LevelFile, read_level
from tui_games.maze.grades import Grade
from tui_games.maze.level import Level
from tui_games.maze.rules import NO_ORIGIN, Kind, MazeRules, Origin
from tui_games.maze.solver import MAX_EFFORT, Effort, Search, search, solve

OPENING_EFFORT = 300_000
"""What the solver may spend before a level opens. It is twice what any bundled level needs."""
MAX_SEEDS = 200
SEEDS_EFFORT = 4_000_000
"""No further seed is tried once so many have been, or the solver has examined so many cells."""


def level_path(name: str, own_levels: Path | None = None) -> Path | None:
    """Return the file or pack that a name stands for. None for a bundled level or a code."""
    if isfile(name):
        return Path(name)
    if own_levels is None or _bundled_name(name):
        return None
    files = named_files(own_levels)
    by_file_name = {composed(path.name): path for path in files.values()}
    by_loose_name = {_loosely(own): path for own, path in files.items()}
    return files.get(name) or by_file_name.get(composed(name)) or by_loose_name.get(_loosely(name))


def find_pack(name: str, own_levels: Path | None = None) -> tuple[Pack | None, PackLevel | None]:
    """Return the pack that `PACK` or `PACK:LEVEL` names, and the level if it names one."""
    if (pack := _whole_pack(name, own_levels)) or level_path(name, own_levels):
        return pack, None
    pack_name = name
    while pack_name := pack_name.rpartition(":")[0]:  # A level's name may hold a colon too.
        if pack := _whole_pack(pack_name, own_levels):
            return pack, pack.find(name.removeprefix(f"{pack_name}:"))
    return None, None


def read_entry(entry: PackLevel) -> LevelFile:
    with errors_about(entry.path):
        return entry.read()


def find_level(name: str, own_levels: Path | None = None) -> LevelFile:
    """Open a file, or else a bundled level, one of the player's own, or a level code."""
    if path := level_path(name, own_levels):
        return read_level(path)
    if bundled := _bundled_name(name):
        return LevelFile(bundled_level(bundled), [])
    if exists(name):  # A pipe.
        return read_level(Path(name))
    if looks_like_code(name):
        return LevelFile(decode(name), [])
    names = [*CAMPAIGN, *(named_files(own_levels) if own_levels else ())]
    near = get_close_matches(Path(name).stem.lower()[:80], names, n=1)
    advice = f"Did you mean {near[0]}?" if near else "`tui-games level list` lists the levels."
    raise InputError(f"{name}: there is no such file or level. {advice}")


def search_seeds(
    level: Level, seed: int | None = None, limit: int = MAX_EFFORT
) -> tuple[int, Search]:
    """Solve on `seed`, or the level's own. With neither, draw fresh seeds until one has a win.

    `limit` is the effort for a seed that is already settled. One that is drawn is searched in full.
    """
    seed = level.seed if seed is None else seed
    if seed is not None or not level.has_wanderers:
        seed = seed or 0  # Without wanderers it makes no difference.
        return seed, search(level, seed, effort=Effort(limit))
    spent = 0
    for _ in range(MAX_SEEDS):
        drawn, effort = seed_or_fresh(None), Effort()
        found = search(level, drawn, effort=effort)
        spent += effort.spent
        if found.moves or spent >= SEEDS_EFFORT:
            break
    return drawn, found


def level_rules(level: Level, origin: Origin = NO_ORIGIN, seed: int | None = None) -> MazeRules:
    """Set up a run. If its par is slow to find, that is left to `with_par`."""
    seed, (moves, _) = search_seeds(level, seed, OPENING_EFFORT)
    return MazeRules(level, seed, len(moves) if moves else None, origin, fog=not level.lit)


def with_par(rules: MazeRules) -> MazeRules:
    """Fill in a missing par, if the solver can find one. It may take some seconds."""
    moves = None if rules.par else solve(rules.level, rules.seed)
    return rules._replace(par=len(moves)) if moves else rules


def named_rules(name: str, seed: int | None = None, own_levels: Path | None = None) -> MazeRules:
    """Set up whatever `LEVEL` names. `own_levels` is the folder of the player's own."""
    pack, entry = find_pack(name, own_levels)
    if pack:
        return pack_rules(pack, entry or pack.first(), seed)
    if path := level_path(name, own_levels):
        origin = Origin(Kind.FILE, printable(path.name))
    elif bundled := _bundled_name(name):
        origin = Origin(Kind.BUNDLED, bundled)
    else:
        origin = NO_ORIGIN
    return level_rules(find_level(name, own_levels).level, origin, seed)


def pack_rules(pack: Pack, entry: PackLevel, seed: int | None = None) -> MazeRules:
    if pack is CAMPAIGN_PACK:
        return level_rules(bundled_level(entry.name), Origin(Kind.BUNDLED, entry.name), seed)
    return level_rules(read_entry(entry).level, Origin(Kind.PACK, pack.name), seed)


def random_rules(
    rows: int, columns: int, map_seed: int, seed: int | None = None, *, mixed: bool = False
) -> MazeRules:
    from tui_games.maze.generate.mazes import generate  # Kept out of the launch.

    origin = Origin(Kind.MIXED if mixed else Kind.CLASSIC, f"{rows}x{columns}", map_seed)
    level, solution = generate(rows, columns, map_seed, mixed=mixed)
    if seed in (None, map_seed):
        return MazeRules(level, map_seed, len(solution), origin)
    return level_rules(level, origin, seed)


def puzzle_rules(grade: Grade, seed: int) -> MazeRules:
    from tui_games.maze.generate.puzzles import deal  # Kept out of the launch.

    level, par = deal(grade, seed)
    return MazeRules(level, seed, par, Origin(Kind.PUZZLE, grade.value, seed), fog=False)


def _whole_pack(name: str, own_levels: Path | None) -> Pack | None:
    if path := level_path(name, own_levels):
        return read_pack(path)
    if _bundled_name(name):
        return None
    if isdir(name) and Path(name).resolve() != CAMPAIGN_PACK.path.resolve():
        return read_pack(Path(name))
    return CAMPAIGN_PACK if isdir(name) or _loosely(name) == "campaign" else None


def _loosely(name: str) -> str:
    """Accept a name as the picker shows it, too: `First steps` is `first-steps`."""
    return re.sub(r"[\s_]+", "-", composed(name).strip().lower())


def _bundled_name(name: str) -> str | None:
    return plain if (plain := _loosely(name)) in CAMPAIGN else None
