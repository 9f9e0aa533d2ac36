"""What can be told of a puzzle from its shortest win alone, which is cheap."""

from collections.abc import Sequence
from itertools import groupby, pairwise

from tui_games.maze.generate.difficulty import RETREAT_STEPS
from tui_games.maze.level import HUNTER, WALL, Level
from tui_games.maze.routes import steps_left
from tui_games.maze.turn import Situation

LONGEST_MARCH = 7
LONGEST_WAIT = 2
LONGEST_LULL = 11
"""The most turns in a row in which only the player moves."""
SHORTEST_TRAP = 4
"""A hunter that is brought to a halt for so many turns has been trapped."""

Win = Sequence[Situation]
"""Each position from the start to the treasure."""


def is_dull(win: Win) -> bool:
    """True if it has a long march, wait or lull, or leaves a snake or a crate where it was."""
    for offset, run in groupby(_offsets(win)):
        if len(list(run)) > (LONGEST_MARCH if offset else LONGEST_WAIT):
            return True
    scenes = groupby((now.snakes, now.crates) for now in win)
    if any(len(list(run)) > LONGEST_LULL + 1 for _, run in scenes):
        return True
    first = win[0]
    if any(len({now.snakes[number] for now in win}) == 1 for number in range(len(first.snakes))):
        return True
    return any(all(crate in now.crates for now in win) for crate in first.crates)


def has_idea(level: Level, win: Win) -> bool:
    """True if it traps a hunter, makes a snake hold a plate, or uses a crate for something else."""
    last = win[-1]
    if not set(last.snakes).isdisjoint(level.plates):
        return True
    return not set(last.crates).issubset(level.plates) or _traps(win) > 0


def retreats(level: Level, win: Win) -> int:
    """Count this win's retreats. A longer win may need fewer."""
    left = steps_left(level)
    distances = (left[now.key][now.player] for now in win)
    away = (after > before for before, after in pairwise(distances) if after != before)
    return sum(is_away and len(list(run)) >= RETREAT_STEPS for is_away, run in groupby(away))


def elegance(level: Level, win: Win) -> int:
    """Score a win for setting traps and using the whole room, and against fidgeting."""
    offsets = _offsets(win)
    fidgets = offsets.count(0) + sum(one == -other != 0 for one, other in pairwise(offsets))
    used = {cell for now in win for cell in (now.player, *now.snakes, *now.crates)}
    floor = len(level.cells) - level.cells.count(WALL)
    return 3 * min(_traps(win), 3) + 12 * len(used) // floor - fidgets


def _offsets(win: Win) -> list[int]:
    return [after.player - before.player for before, after in pairwise(win)]


def _traps(win: Win) -> int:
    traps = 0
    for number, piece in enumerate(win[0].pieces):
        if piece == HUNTER:
            stays = [len(list(run)) for _, run in groupby(now.snakes[number] for now in win)]
            traps += sum(stay > SHORTEST_TRAP for stay in stays[1:])
    return traps
