"""Setting up a run: finding its level, and a seed on which it can be won."""

import re
import shlex
from os.path import exists, isfile  # Unlike Path's, these never raise on an impossible name.
from pathlib import Path
from time import monotonic

from tui_games.core.chance import daily_seed, seed_or_fresh
from tui_games.core.errors import InputError
from tui_games.core.text import printable, quoted
from tui_games.maze.level import Level
from tui_games.maze.levels.campaign import CAMPAIGN, bundled_level
from tui_games.maze.levels.text import LevelFile, read_level
from tui_games.maze.rules import MazeRules
from tui_games.maze.solver import solve

DAILY_SIZE = (19, 25)
SEARCH_SECONDS = 2.0
"""No further seed is tried after this long."""


def find_level(name: str) -> LevelFile:
    """Open a file or, if there is none of that name, a bundled level."""
    bundled = _bundled_name(name)
    if bundled and not isfile(name):
        return LevelFile(bundled_level(bundled), [])
    if not exists(name):
        raise InputError(f"{name}: there is no such file or bundled level. {_suggestion(name)}")
    return read_level(Path(name))


def origin_of(name: str) -> str:
    """Return how to ask for this level again, without giving away the player's folders."""
    return shlex.quote(printable(Path(name).name)) if isfile(name) else _bundled_name(name) or ""


def find_win(level: Level, seed: int | None) -> tuple[int, str | None]:
    """Return a seed and its shortest win. With no `seed`, draw fresh ones until one has a win."""
    deadline = monotonic() + SEARCH_SECONDS
    while True:
        drawn = seed_or_fresh(seed)
        solution = solve(level, drawn)
        if solution or seed is not None or monotonic() > deadline:
            return drawn, solution


def level_rules(level: Level, origin: str, seed: int | None = None) -> MazeRules:
    seed, solution = find_win(level, seed)
    return MazeRules(level, seed, len(solution) if solution else None, origin)


def named_rules(name: str, seed: int | None = None, own_levels: Path | None = None) -> MazeRules:
    """Set up whatever `LEVEL` names. `own_levels` is the folder of the player's own."""
    return level_rules(find_level(name).level, origin_of(name), seed)


def daily_rules(date: str) -> MazeRules:
    return random_rules(*DAILY_SIZE, daily_seed(date))


def bundled_rules(name: str) -> MazeRules:
    return level_rules(bundled_level(name), name)


def random_rules(rows: int, columns: int, map_seed: int, seed: int | None = None) -> MazeRules:
    from tui_games.maze.generator.classic import generate

    level, solution = generate(rows, columns, map_seed)
    origin = f"--random {rows}x{columns} --map-seed {map_seed}"
    if seed in (None, map_seed):
        return MazeRules(level, map_seed, len(solution), origin)
    return level_rules(level, origin, seed)


def parse_dimensions(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"\s*(\d{1,9})\s*[xX×*,]\s*(\d{1,9})\s*", text)
    if not found:
        raise InputError(f"{quoted(text)} is not a size: give rows and columns, such as 21x31")
    return int(found[1]), int(found[2])


def _bundled_name(name: str) -> str | None:
    """Accept a name as the picker shows it, too: `First steps` is `first-steps`."""
    plain = re.sub(r"[\s_]+", "-", name.strip().lower())
    return plain if plain in CAMPAIGN else None


def _suggestion(name: str) -> str:
    from difflib import get_close_matches

    if near := get_close_matches(Path(name).stem.lower()[:80], list(CAMPAIGN), n=1):
        return f"Did you mean {near[0]}?"
    return "`tui-games level list` names the bundled ones."
