"""Setting up a run: finding its level, and a seed on which it can be won.

The seed decides how wanderers, the snakes that step at random, will move. "Par" is the fewest moves
that win. The solver's "effort" is the number of cells that it examines. A "pack" is a set of
levels, and `own_levels` is the folder of the player's own levels.
"""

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
"""The effort allowed before a level opens. It is twice what any bundled level needs."""
MAX_SEEDS = 200
"""The most random seeds to try when looking for a seed that can be won."""
SEEDS_EFFORT = 4_000_000
"""No more random seeds are tried once the solver has spent this much effort on them in all."""
MAX_COMPARED_LENGTH = 80
"""How much of an unknown name is compared with the known ones, since comparing is slow."""


def level_path(name: str, own_levels: Path | None = None) -> Path | None:
    """Return the path of the level file or pack file that a name stands for.

    Return None if the name stands for no file, as with a bundled level or a level code.
    """
    if isfile(name):
        return Path(name)
    if own_levels is None:
        return None
    if _bundled_name(name):  # A bundled level comes before a player's own level of the same name.
        return None
    return _own_level_path(name, own_levels)


def _own_level_path(name: str, own_levels: Path) -> Path | None:
    """Return the path of the player's own level that `name` means, or None if there is none.

    Try the levels' exact names, then their files' names, and then their names in any spelling that
    differs only in capitals, spaces, hyphens and underscores.
    """
    by_name = named_files(own_levels)
    if name in by_name:
        return by_name[name]
    by_file_name = {composed(path.name): path for path in by_name.values()}
    if composed(name) in by_file_name:
        return by_file_name[composed(name)]
    by_loose_name = {_loose_spelling(own_name): path for own_name, path in by_name.items()}
    return by_loose_name.get(_loose_spelling(name))


def find_pack(name: str, own_levels: Path | None = None) -> tuple[Pack | None, PackLevel | None]:
    """Return the pack and the level that a name of the form `PACK` or `PACK:LEVEL` stands for.

    The level is None if only a pack is named. Both are None if no pack is named.
    """
    if pack := _pack_named(name, own_levels):
        return pack, None
    if level_path(name, own_levels):  # The name is a file, but of one level and not a pack.
        return None, None
    # The pack's name and the level's name may themselves hold colons. So try splitting at each
    # colon in turn, starting with the last, until the part before the colon names a pack.
    pack_name, _, _ = name.rpartition(":")
    while pack_name:
        if pack := _pack_named(pack_name, own_levels):
            level_name = name.removeprefix(f"{pack_name}:")
            return pack, pack.find(level_name)
        pack_name, _, _ = pack_name.rpartition(":")
    return None, None


def read_entry(entry: PackLevel) -> LevelFile:
    """Read one level of a pack. The message of any error starts with the file's name."""
    with errors_about(entry.path):
        return entry.read()


def find_level(name: str, own_levels: Path | None = None) -> LevelFile:
    """Open a file, or else a bundled level, one of the player's own, or a level code."""
    if path := level_path(name, own_levels):
        return read_level(path)
    if bundled := _bundled_name(name):
        return LevelFile(bundled_level(bundled), [])
    if exists(name):  # The path exists but is no ordinary file. It may be a pipe.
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
    """Choose the seed to play on. Return the seed, and the solver's result for that seed.

    Use `seed`, or else the level's own seed. With neither, a level that has wanderers is tried on
    random seeds until one can be won. `limit` caps the solver's effort, except when trying random
    seeds.
    """
    if seed is None:
        seed = level.seed
    if seed is None:
        if level.has_wanderers:
            return _try_random_seeds(level)
        seed = 0  # Without wanderers, every seed plays the same.
    return seed, search(level, seed, effort=Effort(limit))


def _try_random_seeds(level: Level) -> tuple[int, Search]:
    """Try random seeds until one can be won, or too many seeds or too much effort have been used.

    Return the last seed that was tried, and the solver's result for it, which may not be a win.
    """
    spent = 0
    for _ in range(MAX_SEEDS):
        seed = seed_or_fresh(None)  # Given None, this picks a random seed.
        effort = Effort()
        outcome = search(level, seed, effort=effort)
        spent += effort.spent
        if outcome.moves or spent >= SEEDS_EFFORT:
            break
    return seed, outcome


def level_rules(level: Level, origin: Origin = NO_ORIGIN, seed: int | None = None) -> MazeRules:
    """Set up a run. If par is slow to find, it is left as None for `with_par` to fill in later."""
    seed, outcome = search_seeds(level, seed, limit=OPENING_EFFORT)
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
    """Set up a run on the maze that `map_seed` generates.

    The wanderers move by `seed` if it is given, and otherwise by `map_seed`.
    """
    from tui_games.maze.generate.mazes import generate  # Imported late, for a quick launch.

    kind = Kind.MIXED if mixed else Kind.CLASSIC
    origin = Origin(kind, f"{rows}x{columns}", map_seed)
    level, solution = generate(rows, columns, map_seed, mixed=mixed)
    if seed is None or seed == map_seed:  # The generator has solved the maze on `map_seed`.
        return MazeRules(level, map_seed, par=len(solution), origin=origin)
    return level_rules(level, origin, seed)


def puzzle_rules(grade: Grade, seed: int) -> MazeRules:
    """Set up a run on the puzzle of this grade that `seed` generates."""
    from tui_games.maze.generate.puzzles import deal  # Imported late, for a quick launch.

    level, par = deal(grade, seed)
    origin = Origin(Kind.PUZZLE, grade.value, seed)
    return MazeRules(level, seed, par, origin, fog=False)


def _pack_named(name: str, own_levels: Path | None) -> Pack | None:
    """Return the pack that `name` stands for: a pack file, a folder or the campaign.

    Return None if the name stands for a single level, or for nothing.
    """
    if path := level_path(name, own_levels):
        return read_pack(path)
    if _bundled_name(name):
        return None
    if isdir(name):
        folder = Path(name)
        if folder.resolve() == CAMPAIGN_PACK.path.resolve():
            return CAMPAIGN_PACK
        return read_pack(folder)
    if _loose_spelling(name) == "campaign":
        return CAMPAIGN_PACK
    return None


def _loose_spelling(name: str) -> str:
    """Return a name in lower case with hyphens, so that `First steps` matches `first-steps`."""
    lower_case = composed(name).strip().lower()
    return re.sub(r"[\s_]+", "-", lower_case)


def _bundled_name(name: str) -> str | None:
    """Return the exact name of the bundled level that `name` means, if it means one."""
    loose_name = _loose_spelling(name)
    if loose_name in CAMPAIGN:
        return loose_name
    return None
