"""Whether the crates have been pushed to where the level cannot be won.

The search tries every push, with the snakes made harmless. So a jam that it finds is certain, and
it tells the player nothing about how to get past a snake.
"""

from collections import defaultdict
from functools import lru_cache

from tui_games.maze.level import DOOR, GATE, KEY, PATROLLERS, WALL, Cell, Level
from tui_games.maze.routes import Distances
from tui_games.maze.snakes import CLOSED_TO_SNAKES, lane
from tui_games.maze.turn import Situation, is_pressed, step
from tui_games.maze.view import View

MAX_CELLS = 10_000
"""The search runs between a key and its paint, so it gives up after visiting this many cells."""
NOT_PLAIN_FLOOR = frozenset((WALL, DOOR, GATE, KEY))

_Layout = tuple[bool, tuple[Cell, ...]]
"""Whether the player has a key, and where the crates are. Walking on floor changes neither."""


def is_jammed(view: View) -> bool:
    """True if no pushes lead to the treasure, or to any ground that the player has not seen.

    From each situation it walks all the plain floor within reach. A step off that floor, such as
    a push, gives another situation to try.
    """
    level = view.level
    without_snakes = view.state.situation._replace(snakes=(), pieces=b"")
    to_try = [without_snakes]
    walked_by_layout = defaultdict[_Layout, set[Cell]](set)
    visits = 0
    while to_try:
        situation = to_try.pop()
        walked = walked_by_layout[situation.key, situation.crates]
        if situation.player in walked:
            continue
        for cell, _steps in _plain_floor_around(level, situation, walked).nearest_first():
            walked.add(cell)
            visits += 1
            if cell == level.treasure or visits > MAX_CELLS:
                return False
            for side in level.sides:
                beside = cell + side
                is_push = beside in situation.crates
                if _is_unseen(view, beside) or (is_push and _is_unseen(view, beside + side)):
                    return False
                if is_push or level.cells[beside] in (DOOR, GATE, KEY):
                    after = _hopeful_step(level, situation._replace(player=cell), side)
                    if after is not None:
                        to_try.append(after)
    return True


def _is_unseen(view: View, cell: Cell) -> bool:
    """True for a cell of the map that is still in the fog. The frame round it does not count."""
    return not view.known(cell) and view.level.inside(cell)


def _plain_floor_around(level: Level, situation: Situation, walked: set[Cell]) -> Distances:
    """Measure from the player over the floor that has no crate on it and is not yet `walked`."""
    cells = level.cells
    crates = situation.crates

    def is_open(cell: Cell) -> bool:
        return cells[cell] not in NOT_PLAIN_FLOOR and cell not in crates and cell not in walked

    return Distances(level.sides, is_open, {situation.player: 0})


def _hopeful_step(level: Level, situation: Situation, side: int) -> Situation | None:
    """Make a step, taking a gate as open if snakes could press the plates. None is a bump."""
    target = situation.player + side
    if level.cells[target] == GATE and _snakes_could_open_gates(level, situation):
        return situation._replace(player=target)
    return step(level, situation, side)


def _snakes_could_open_gates(level: Level, situation: Situation) -> bool:
    """True if there are snakes enough for the plates not yet pressed, and each is within reach."""
    free_plates = [plate for plate in level.plates if not is_pressed(situation, plate)]
    if len(free_plates) > len(level.snakes):
        return False
    return all(_snake_can_reach(level, plate) for plate in free_plates)


@lru_cache(maxsize=64)
def _snake_can_reach(level: Level, plate: Cell) -> bool:
    """True if any snake might get from its start to a plate, or if that takes too long to tell."""

    def is_open(cell: Cell) -> bool:
        return level.cells[cell] not in CLOSED_TO_SNAKES

    roaming_snakes = set()
    for snake, piece in zip(level.snakes, level.snake_pieces, strict=True):
        if piece not in PATROLLERS:
            roaming_snakes.add(snake)
        elif plate in lane(level, snake, piece):
            return True
    if not roaming_snakes:
        return False
    from_plate = Distances(level.neighbourhood, is_open, {plate: 0})
    for visits, (cell, _steps) in enumerate(from_plate.nearest_first()):
        if cell in roaming_snakes or visits > MAX_CELLS:
            return True
    return False
