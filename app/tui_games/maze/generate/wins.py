"""Judging a puzzle from its shortest win alone, which is much quicker than searching it again.

Changing any measure here would change which puzzle a seed deals. A cell is an index into the flat
map, and a move's "offset" is what the move adds to the player's cell.
"""

from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise

from tui_games.maze.generate.difficulty import RETREAT_STEPS
from tui_games.maze.level import HUNTER, WALL, Level
from tui_games.maze.routes import steps_left
from tui_games.maze.turn import Situation

Win = Sequence[Situation]
"""Each position from the start to the treasure."""

WAIT = 0
"""What waiting adds to the player's cell."""
LONGEST_MARCH = 7
"""The most turns in a row of walking one way."""
LONGEST_WAIT = 2
LONGEST_LULL = 11
"""The most turns in a row in which only the player moves."""
SHORTEST_TRAP = 4
"""A hunter that is brought to a halt for so many turns has been trapped."""
POINTS_PER_TRAP = 3
MOST_TRAPS_SCORED = 3
POINTS_FOR_THE_WHOLE_ROOM = 12


def is_dull(win: Win) -> bool:
    """True if a win repeats a move too often, or its snakes and crates move too little."""
    return _has_long_march_or_wait(win) or _has_long_lull(win) or _has_idle_piece(win)


def _has_long_march_or_wait(win: Win) -> bool:
    """True if the player makes the same move too many times in a row."""
    for offset, run in groupby(player_offsets(win)):
        longest = LONGEST_WAIT if offset == WAIT else LONGEST_MARCH
        if len(list(run)) > longest:
            return True
    return False


def _has_long_lull(win: Win) -> bool:
    """True if too many turns pass in which no snake or crate moves."""
    arrangements = [(situation.snakes, situation.crates) for situation in win]
    for _arrangement, run in groupby(arrangements):
        still_turns = len(list(run)) - 1  # The turns are the gaps between the run's positions.
        if still_turns > LONGEST_LULL:
            return True
    return False


def _has_idle_piece(win: Win) -> bool:
    """True if some snake or crate never leaves its cell."""
    start = win[0]
    for snake_index, first_cell in enumerate(start.snakes):
        if all(situation.snakes[snake_index] == first_cell for situation in win):
            return True
    unmoved_crates = set(start.crates)
    for situation in win:
        unmoved_crates.intersection_update(situation.crates)
    return bool(unmoved_crates)


def has_idea(level: Level, win: Win) -> bool:
    """True if the win uses at least one trick.

    The tricks are to end with a snake on a plate, to end with a crate that is not on a plate (so
    the crate served another purpose), and to trap a hunter.
    """
    end = win[-1]
    if any(snake in level.plates for snake in end.snakes):
        return True
    if any(crate not in level.plates for crate in end.crates):
        return True
    return _count_traps(win) > 0


def count_retreats(level: Level, win: Win) -> int:
    """Count the times that this win takes `RETREAT_STEPS` or more steps away from the treasure.

    A run of steps away counts once, and ends at the next step toward the treasure. A longer win of
    the same level may need fewer retreats.
    """
    retreats = 0
    steps_away = 0
    for before, after in pairwise(steps_to_treasure(level, win)):
        if after < before:
            steps_away = 0
        elif after > before:
            steps_away += 1
            if steps_away == RETREAT_STEPS:
                retreats += 1
    return retreats


def elegance(level: Level, win: Win) -> int:
    """Score how interesting a win is.

    It gains points for trapping hunters and for the share of the room that gets used. It loses a
    point for each wait, and for each step straight back.
    """
    trap_points = POINTS_PER_TRAP * min(_count_traps(win), MOST_TRAPS_SCORED)
    used_cells = set()
    for situation in win:
        used_cells.add(situation.player)
        used_cells.update(situation.snakes, situation.crates)
    floor_area = len(level.cells) - level.cells.count(WALL)
    room_points = POINTS_FOR_THE_WHOLE_ROOM * len(used_cells) // floor_area
    return trap_points + room_points - _count_fidgets(win)


def steps_to_treasure(level: Level, situations: Iterable[Situation]) -> list[int]:
    """Return the player's steps to the treasure in each situation, as if there were no snakes."""
    steps = steps_left(level)
    return [steps.given(situation.key)[situation.player] for situation in situations]


def player_offsets(win: Win) -> list[int]:
    """Return what each move adds to the player's cell."""
    return [after.player - before.player for before, after in pairwise(win)]


def _count_fidgets(win: Win) -> int:
    """Count the waits, and the steps that go straight back."""
    offsets = player_offsets(win)
    fidgets = offsets.count(WAIT)
    for offset, next_offset in pairwise(offsets):
        if offset != WAIT and next_offset == -offset:
            fidgets += 1
    return fidgets


def _count_traps(win: Win) -> int:
    """Count the times that a hunter moves, then stands still for at least `SHORTEST_TRAP` turns."""
    traps = 0
    for snake_index, piece in enumerate(win[0].pieces):  # `pieces` are the snakes' kinds.
        if piece != HUNTER:
            continue
        trail = [situation.snakes[snake_index] for situation in win]
        # A stay is the number of positions in a row that have the hunter on the same cell.
        stays = [len(list(run)) for _cell, run in groupby(trail)]
        for stay in stays[1:]:  # The first stay is the sleep before it wakes.
            still_turns = stay - 1  # In the stay's first position, the hunter has only just moved.
            if still_turns >= SHORTEST_TRAP:
                traps += 1
    return traps
