"""Whether the crates have been pushed to where the level cannot be won.

The search tries every push, with the snakes made harmless. So a jam that it finds is certain, and
it tells the player nothing about how to get past a snake.
"""

from collections import defaultdict
from functools import lru_cache

from tui_games.maze.level import DOOR, GATE, KEY, PATROLLERS, WALL, Cell, Level
from tui_games.maze.snakes import CLOSED_TO_SNAKES, lane
from tui_games.maze.turn import Situation, is_pressed, step
from tui_games.maze.view import View

MAX_CELLS = 10_000
"""The search runs between a key and its paint, so it gives up after visiting this many cells."""


def is_jammed(view: View) -> bool:
    """True if no pushes lead to the treasure, or to any ground that the player has not seen."""
    level, cells = view.level, view.level.cells
    in_fog = not (view.clear or level.known)
    pending = [view.state.situation._replace(snakes=(), pieces=b"")]
    reached = defaultdict[tuple[bool, tuple[Cell, ...]], set[Cell]](set)
    visits = 0
    while pending:
        now = pending.pop()
        area = reached[now.key, now.crates]
        walk = [] if now.player in area else [now.player]
        area.add(now.player)
        for cell in walk:
            visits += 1
            if cell == level.treasure or visits > MAX_CELLS:
                return False
            for side in level.sides:
                to = cell + side
                beyond = to + side if to in now.crates else to
                if in_fog and (_unseen(view, to) or _unseen(view, beyond)):
                    return False
                if to in area or cells[to] == WALL:
                    continue
                if to not in now.crates and cells[to] not in (DOOR, GATE, KEY):
                    area.add(to)
                    walk.append(to)
                elif after := _step(level, now._replace(player=cell), side):
                    pending.append(after)
    return True


def _unseen(view: View, cell: Cell) -> bool:
    return view.level.inside(cell) and not view.known(cell)


def _step(level: Level, now: Situation, side: int) -> Situation | None:
    """Make a step, taking a gate as open if snakes could stand on the plates that are free."""
    if level.cells[now.player + side] == GATE:
        free = [plate for plate in level.plates if not is_pressed(now, plate)]
        if len(free) <= len(level.snakes) and all(_snake_can_reach(level, each) for each in free):
            return now._replace(player=now.player + side)
    return step(level, now, side)


@lru_cache(maxsize=64)
def _snake_can_reach(level: Level, plate: Cell) -> bool:
    roaming = set()
    for snake, piece in zip(level.snakes, level.snake_pieces, strict=True):
        if piece not in PATROLLERS:
            roaming.add(snake)
        elif plate in lane(level, snake, piece, ()):
            return True
    area, walk = {plate}, [plate] if roaming else []
    for cell in walk:
        if cell in roaming or len(area) > MAX_CELLS:
            return True
        for to in (cell + offset for offset in level.neighbourhood):
            if to not in area and level.cells[to] not in CLOSED_TO_SNAKES:
                area.add(to)
                walk.append(to)
    return False
