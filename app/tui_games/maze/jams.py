"""Whether the crates are jammed: pushed to where the level can no longer be won.

The search tries every push, with the snakes made harmless. So a jam that it finds is certain, and
it tells the player nothing about how to get past a snake.

A cell is an index into the flat map, and a "side" is what a step adds to a cell. Gates are open
while the player, a crate or a snake is pressing each of the plates.
"""

from collections import defaultdict
from functools import lru_cache

from tui_games.maze.level import DOOR, GATE, KEY, PATROLLERS, WALL, Cell, Level
from tui_games.maze.routes import Distances
from tui_games.maze.snakes import CLOSED_TO_SNAKES, lane
from tui_games.maze.turn import Situation, is_pressed, step
from tui_games.maze.view import View

MAX_CELLS = 10_000
"""The search gives up after visiting this many cells, since the player is waiting for it."""
NOT_PLAIN_FLOOR = frozenset((WALL, DOOR, GATE, KEY))

_Layout = tuple[bool, tuple[Cell, ...]]
"""Whether the player has a key, and where the crates are. Walking on floor changes neither."""


def is_jammed(view: View) -> bool:
    """True if no pushes lead to the treasure, or to any ground that the player has not seen.

    From each situation, the search visits all the plain floor that the player can walk to. A push,
    or a step on to a door, a gate or a key, gives another situation to try. If the search takes too
    long, the answer is False.
    """
    level = view.level
    without_snakes = view.state.situation._replace(snakes=(), pieces=b"")
    to_try = [without_snakes]
    # The cells already visited, for each combination of having a key and where the crates are.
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
                is_push_into_fog = is_push and _is_unseen(view, beside + side)
                if is_push_into_fog or _is_unseen(view, beside):
                    return False  # For all that the player knows, the fog hides a way to win.
                if is_push or level.cells[beside] in (DOOR, GATE, KEY):
                    after = _step_with_help_of_snakes(level, situation._replace(player=cell), side)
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


def _step_with_help_of_snakes(level: Level, situation: Situation, side: int) -> Situation | None:
    """Return the situation after a step, or None if the way is blocked.

    A gate counts as open if the level's snakes could press the plates.
    """
    target = situation.player + side
    if level.cells[target] == GATE and _snakes_could_open_gates(level, situation):
        return situation._replace(player=target)
    return step(level, situation, side)


def _snakes_could_open_gates(level: Level, situation: Situation) -> bool:
    """True if there is a snake for each unpressed plate, and a snake can reach each of them."""
    free_plates = [plate for plate in level.plates if not is_pressed(situation, plate)]
    if len(free_plates) > len(level.snakes):
        return False
    return all(_snake_can_reach(level, plate) for plate in free_plates)


@lru_cache(maxsize=64)
def _snake_can_reach(level: Level, plate: Cell) -> bool:
    """True if any snake might get from its start to a plate, or if that takes too long to tell."""

    def is_open(cell: Cell) -> bool:
        return level.cells[cell] not in CLOSED_TO_SNAKES

    roaming_snakes = set()  # Wanderers and hunters. A patroller keeps to its straight lane.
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
