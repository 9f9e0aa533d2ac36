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


def is_jammed(view: View) -> bool:
    """True if no pushes lead to the treasure, or to any ground that the player has not seen."""
    level, visits = view.level, 0
    pending = [view.state.situation._replace(snakes=(), pieces=b"")]
    walked = defaultdict[tuple[bool, tuple[Cell, ...]], set[Cell]](set)

    def is_unseen(cell: Cell) -> bool:
        return not view.known(cell) and level.inside(cell)

    def is_new_floor(cell: Cell) -> bool:
        return not (level.cells[cell] in NOT_PLAIN_FLOOR or cell in now.crates or cell in area)

    while pending:
        now = pending.pop()
        area = walked[now.key, now.crates]
        if now.player in area:
            continue
        for cell, _ in Distances(level.sides, is_new_floor, {now.player: 0}).nearest_first():
            area.add(cell)
            visits += 1
            if cell == level.treasure or visits > MAX_CELLS:
                return False
            for side in level.sides:
                to = cell + side
                if is_unseen(to) or (to in now.crates and is_unseen(to + side)):
                    return False
                is_an_event = to in now.crates or level.cells[to] in (DOOR, GATE, KEY)
                if is_an_event and (after := _step(level, now._replace(player=cell), side)):
                    pending.append(after)
    return True


def _step(level: Level, now: Situation, side: int) -> Situation | None:
    """Make a step, taking a gate as open if snakes could stand on the plates that are free."""
    if level.cells[now.player + side] == GATE:
        free = [plate for plate in level.plates if not is_pressed(now, plate)]
        if len(free) <= len(level.snakes) and all(_snake_can_reach(level, each) for each in free):
            return now._replace(player=now.player + side)
    return step(level, now, side)


@lru_cache(maxsize=64)
def _snake_can_reach(level: Level, plate: Cell) -> bool:
    def is_open(cell: Cell) -> bool:
        return level.cells[cell] not in CLOSED_TO_SNAKES

    roaming = set()
    for snake, piece in zip(level.snakes, level.snake_pieces, strict=True):
        if piece not in PATROLLERS:
            roaming.add(snake)
        elif plate in lane(level, snake, piece):
            return True
    around = enumerate(Distances(level.neighbourhood, is_open, {plate: 0}).nearest_first())
    return bool(roaming) and any(cell in roaming or n > MAX_CELLS for n, (cell, _) in around)
