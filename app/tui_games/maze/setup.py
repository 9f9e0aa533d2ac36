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
"""No further seed is tried once so many have been."""
SEEDS_EFFORT = 4_000_000
"""Nor once the solver has examined so many cells, over all the seeds."""
MAX_COMPARED_LENGTH = 80
"""How much of an unknown name is compared with the known ones, since comparing is slow."""


def level_path(name: str, own_levels: Path | None = None) -> Path | None:
    """Return the file or pack that a name stands for. None for a bundled level or a code."""
    if isfile(name):
        return Path(name)
    if own_levels is None or _bundled_name(name):
        return None
    return _own_level_path(name, own_levels)


def _own_level_path(name: str, own_levels: Path) -> Path | None:
    """Find one of the player's levels: by its name, else its file's name, else a loose spelling."""
    by_name = named_files(own_levels)
    if name in by_name:
        return by_name[name]
    by_file_name = {composed(path.name): path for path in by_name.values()}
    if composed(name) in by_file_name:
        return by_file_name[composed(name)]
    by_loose_name = {_loosely(own_name): path for own_name, path in by_name.items()}
    return by_loose_name.get(_loosely(name))


def find_pack(name: str, own_levels: Path | None = None) -> tuple[Pack | None, PackLevel | None]:
    """Return the pack that `PACK` or `PACK:LEVEL` names, and the level if it names one."""
    if pack := _whole_pack(name, own_levels):
        return pack, None
    if level_path(name, own_levels):  # It is the file of a single level.
        return None, None
    # Either name may hold a colon too, so each colon is tried as the divider, from the last.
    pack_name, _, _ = name.rpartition(":")
    while pack_name:
        if pack := _whole_pack(pack_name, own_levels):
            level_name = name.removeprefix(f"{pack_name}:")
            return pack, pack.find(level_name)
        pack_name, _, _ = pack_name.rpartition(":")
    return None, None


def read_entry(entry: PackLevel) -> LevelFile:
    """Read one level of a pack. An error is given the name of its file."""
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
    advice = _advice_for_unknown(name, own_levels)
    raise InputError(f"{name}: there is no such file or level. {advice}")


def _advice_for_unknown(name: str, own_levels: Path | None) -> str:
    """Suggest the level with the most similar name, or else say how to list them."""
    known_names = list(CAMPAIGN)
    if own_levels is not None:
        known_names.extend(named_files(own_levels))
    typed = Path(name).stem.lower()[:MAX_COMPARED_LENGTH]
    if similar := get_close_matches(typed, known_names, n=1):
        return f"Did you mean {similar[0]}?"
    return "`tui-games level list` lists the levels."


def search_seeds(
    level: Level, seed: int | None = None, limit: int = MAX_EFFORT
) -> tuple[int, Search]:
    """Choose the seed to play on, and return it with what the solver found there.

    It is `seed`, or else the level's own, or else a fresh one on which there is a win. `limit` is
    the effort for a seed that is already settled. One that is drawn is searched in full.
    """
    if seed is None:
        seed = level.seed
    if seed is None:
        if level.has_wanderers:
            return _draw_winnable_seed(level)
        seed = 0  # Without wanderers it makes no difference.
    return seed, search(level, seed, effort=Effort(limit))


def _draw_winnable_seed(level: Level) -> tuple[int, Search]:
    """Draw fresh seeds until one has a win, or it takes too long. Return the last one's search."""
    spent = 0
    for _ in range(MAX_SEEDS):
        seed = seed_or_fresh(None)
        effort = Effort()
        outcome = search(level, seed, effort=effort)
        spent += effort.spent
        if outcome.moves or spent >= SEEDS_EFFORT:
            break
    return seed, outcome


def level_rules(level: Level, origin: Origin = NO_ORIGIN, seed: int | None = None) -> MazeRules:
    """Set up a run. If its par is slow to find, that is left to `with_par`."""
    seed, outcome = search_seeds(level, seed, OPENING_EFFORT)
    return MazeRules(level, seed, par=outcome.length, origin=origin, fog=not level.lit)


def with_par(rules: MazeRules) -> MazeRules:
    """Fill in a missing par, if the solver can find one. It may take some seconds."""
    if rules.par:
        return rules
    moves = solve(rules.level, rules.seed)
    if not moves:
        return rules
    return rules._replace(par=len(moves))


def named_rules(name: str, seed: int | None = None, own_levels: Path | None = None) -> MazeRules:
    """Set up a run on the pack, file, bundled level or level code that `name` stands for.

    `own_levels` is the folder of the player's own levels.
    """
    pack, entry = find_pack(name, own_levels)
    if pack:
        if entry is None:
            entry = pack.first()
        return pack_rules(pack, entry, seed)
    if path := level_path(name, own_levels):
        origin = Origin(Kind.FILE, printable(path.name))
    elif bundled := _bundled_name(name):
        origin = Origin(Kind.BUNDLED, bundled)
    else:
        origin = NO_ORIGIN
    level = find_level(name, own_levels).level
    return level_rules(level, origin, seed)


def pack_rules(pack: Pack, entry: PackLevel, seed: int | None = None) -> MazeRules:
    """Set up a run on one level of a pack, which may be the campaign."""
    if pack is CAMPAIGN_PACK:
        level = bundled_level(entry.name)
        origin = Origin(Kind.BUNDLED, entry.name)
    else:
        level = read_entry(entry).level
        origin = Origin(Kind.PACK, pack.name)
    return level_rules(level, origin, seed)


def random_rules(
    rows: int, columns: int, map_seed: int, seed: int | None = None, *, mixed: bool = False
) -> MazeRules:
    """Set up a run on the maze that `map_seed` generates. `seed` can give its snakes other dice."""
    from tui_games.maze.generate.mazes import generate  # Kept out of the launch.

    kind = Kind.MIXED if mixed else Kind.CLASSIC
    origin = Origin(kind, f"{rows}x{columns}", map_seed)
    level, solution = generate(rows, columns, map_seed, mixed=mixed)
    if seed is None or seed == map_seed:  # The generator has already solved it on this seed.
        return MazeRules(level, map_seed, par=len(solution), origin=origin)
    return level_rules(level, origin, seed)


def puzzle_rules(grade: Grade, seed: int) -> MazeRules:
    """Set up a run on the puzzle of this grade that `seed` generates."""
    from tui_games.maze.generate.puzzles import deal  # Kept out of the launch.

    level, par = deal(grade, seed)
    origin = Origin(Kind.PUZZLE, grade.value, seed)
    return MazeRules(level, seed, par, origin, fog=False)


def _whole_pack(name: str, own_levels: Path | None) -> Pack | None:
    """Return the pack that all of `name` stands for: a file, a folder or the campaign."""
    if path := level_path(name, own_levels):
        return read_pack(path)
    if _bundled_name(name):
        return None
    if isdir(name):
        folder = Path(name)
        if folder.resolve() == CAMPAIGN_PACK.path.resolve():
            return CAMPAIGN_PACK
        return read_pack(folder)
    if _loosely(name) == "campaign":
        return CAMPAIGN_PACK
    return None


def _loosely(name: str) -> str:
    """Return a name in lower case with hyphens, so that `First steps` matches `first-steps`."""
    lower_case = composed(name).strip().lower()
    return re.sub(r"[\s_]+", "-", lower_case)


def _bundled_name(name: str) -> str | None:
    """Return the exact name of the bundled level that `name` means, if it means one."""
    loose_name = _loosely(name)
    if loose_name in CAMPAIGN:
        return loose_name
    return None
