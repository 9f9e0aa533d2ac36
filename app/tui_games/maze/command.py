"""How a command line names a level, so that a friend can play the same one."""

import shlex

from tui_games.maze.campaign import CAMPAIGN, bundled_level
from tui_games.maze.origin import Kind
from tui_games.maze.rules import MazeRules


def is_bundled(rules: MazeRules) -> bool:
    """False for a saved run on a bundled level that has since been redrawn or withdrawn."""
    kind, name = rules.origin.kind, rules.origin.name
    listed = kind is Kind.BUNDLED and name in CAMPAIGN
    return listed and bundled_level(name).digest == rules.level.digest


def level_argument(rules: MazeRules) -> str:
    """Return what follows `tui-games maze` to deal this map on any machine, quoted for a shell."""
    from tui_games.maze.formats.code import encode

    origin, level = rules.origin, rules.level
    if origin.generated:
        words = ["--random", f"{level.rows}x{level.columns}"]
        if origin.kind is Kind.MIXED:
            words.append("--mixed")
        if origin.seed != rules.seed:
            words += ["--map-seed", str(origin.seed)]
    elif origin.kind is Kind.PUZZLE:
        words = ["--puzzle", origin.name]
    elif is_bundled(rules):
        words = [origin.name]
    else:
        words = [encode(level)]
    return shlex.join(words)
