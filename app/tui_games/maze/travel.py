"""Many steps for one key or click. Each stops as soon as there is something to decide."""

from collections.abc import Callable, Iterator

from tui_games.core.moves import DIRECTIONS, Move
from tui_games.maze.level import (
    CRATE,
    DOOR,
    GATE,
    KEY,
    LANTERN,
    PLATE,
    SNAKE,
    TREASURE,
    WALL,
    Cell,
    Level,
)
from tui_games.maze.position import Position
from tui_games.maze.rules import LANTERN_SIGHT, MazeRules
from tui_games.maze.snakes import strike_zone, wandering_steps
from tui_games.maze.turn import gates_open, is_bump
from tui_games.maze.view import View

MAX_STEPS = 2_000
"""So that one key never holds up the screen, even in a corridor that goes round for ever."""
WORTH_A_LOOK = frozenset((LANTERN, TREASURE, KEY, DOOR, CRATE, PLATE, GATE))
SNAKE_TOO_NEAR = 3
"""With a snake in view this near, each step is the player's own."""
PINNING_RANGE = 5
"""From further off, a snake cannot step to where it strikes any cell beside the player."""
MAX_DETOUR = 6
"""A walk into the fog stops once the walls that it meets have added more steps than this."""


def run(rules: MazeRules, state: Position, move: Move) -> list[Move]:
    """Go across a room to its far wall or a doorway, or along a corridor to its next junction."""
    level, start = rules.level, state.player
    moves: list[Move] = []
    while len(moves) < MAX_STEPS and (after := _safe_step(rules, state, move)):
        moves.append(move)
        if _worth_a_look(level, state, after) or after.player == start:
            break
        ways = _ways_on(level, after, move)
        if len(ways) == 1 and _ways_on(level, state, move) == [move]:
            move = ways[0]
        elif any(_is_turning(level, after, move, way) for way in ways if way != move):
            break
        state = after
    return moves


def walk_to(rules: MazeRules, state: Position, target: Cell) -> list[Move]:
    """Take the shortest known way. If there is none, try the way that the fog may allow."""
    level, view = rules.level, View(rules.level, state, clear=not rules.fog)
    if not level.inside(target) or (view.known(target) and not _is_clear(level, state, target)):
        return []
    if view.known(target) and (route := _Ways(view).to(target)):
        return _follow(rules, state, route)[0]
    moves: list[Move] = []
    route = _route_through_fog(view, target)
    # Under a glint, which way to go round a wall is the player's whole decision.
    most = min(len(route) + (0 if level.glint else MAX_DETOUR), MAX_STEPS)
    while route and len(moves) + len(route) <= most:
        made, after = _follow(rules, state, route[:1])
        moves += made
        if after is None:
            break
        state, route = after, route[1:]
        view, cell = View(level, state), state.player
        for move in route[:LANTERN_SIGHT]:
            cell += level.steps[move]
            if view.known(cell) and not _is_clear(level, state, cell):
                route = _route_through_fog(view, target)
                break
    return moves


def explore(rules: MazeRules, state: Position) -> list[Move]:
    """Walk to the nearest unseen ground, and on to the next, until something new turns up.

    Where the treasure glints, it takes the unseen ground that lies most nearly on the way. The
    walls are then the news, so it stops there.
    """
    level, moves = rules.level, list[Move]()
    if _is_snake_near(level, state):
        return []  # It does not look ahead, and one step could get the player cornered.
    while len(moves) < MAX_STEPS and (route := _way_to_explore(rules, state)):
        made, after = _follow(rules, state, route)
        moves += made
        if after is None or level.glint or (rules.hiss(after) and not rules.hiss(state)):
            break
        state = after
    return moves


def why_not_explore(rules: MazeRules, state: Position) -> str:
    """Say why `explore` makes no move."""
    if _way_to_explore(rules, state):
        return "A snake is near, so each step is yours to choose."
    return "There is no unseen ground within reach."


def _way_to_explore(rules: MazeRules, state: Position) -> list[Move]:
    """Return the known way to the treasure or a key, or else to a cell beside unseen ground."""
    level, view = rules.level, View(rules.level, state)
    if not rules.fog or level.known:
        return []
    ways = _Ways(view)
    keys = [] if state.key else list(filter(view.known, level.find(KEY)))
    for prize in filter(view.known, [level.treasure, *keys]):
        if route := ways.to(prize):
            return route

    def is_at_the_edge(cell: Cell) -> bool:
        beside = (cell + side for side in level.sides)
        return any(not view.known(to) and level.inside(to) for to in beside)

    edges = filter(is_at_the_edge, ways.cells())
    if not level.glint:
        return ways.to(next(edges, state.player))
    plates = () if gates_open(level, state.situation) else level.plates
    glint = (*keys, *plates, level.treasure)[0]

    def steps_by(edge: Cell) -> int:
        return len(ways.to(edge)) + level.distance(edge, glint)

    return ways.to(min(edges, key=steps_by, default=state.player))


def _follow(
    rules: MazeRules, state: Position, route: list[Move]
) -> tuple[list[Move], Position | None]:
    """Return the moves made, and the position after them unless there is reason to stop."""
    for done, move in enumerate(route[:MAX_STEPS]):
        after = _safe_step(rules, state, move)
        if after is None:
            return route[:done], None
        if _worth_a_look(rules.level, state, after):
            return route[: done + 1], None
        state = after
    return route[:MAX_STEPS], state


def _safe_step(rules: MazeRules, state: Position, move: Move) -> Position | None:
    """Travel never steps into a strike or a pin, and never pushes a crate."""
    to = state.player + rules.level.steps[move]
    # Any snake that could strike is in sight, so this gives nothing away.
    if to in strike_zone(rules.level, state.snakes) or to in state.crates:
        return None
    after = rules.play(state, move)
    return None if after and _may_be_pinned(rules, state, after) else after


def _may_be_pinned(rules: MazeRules, before: Position, after: Position) -> bool:
    """True if the snakes that show before a step could leave no safe move after it.

    The player cannot know which way a wanderer will go, so every way counts.
    """
    level, snakes = rules.level, list[Cell]()
    for number, was in enumerate(before.snakes):
        if level.distance(was, after.player) <= PINNING_RANGE and (
            not rules.fog or before.shows(number)
        ):
            wanders = before.pieces[number] == SNAKE
            snakes += (
                wandering_steps(level, was, after.crates) if wanders else [after.snakes[number]]
            )
    if after.over or not snakes:
        return False
    deadly = strike_zone(level, snakes) - {level.treasure}
    return all(
        after.player + offset in deadly or is_bump(level, after.situation, offset)
        for offset in level.steps.values()
    )


def _is_clear(level: Level, state: Position, cell: Cell) -> bool:
    """True if the player could now walk on to this cell without pushing anything."""
    if level.cells[cell] == GATE:
        return gates_open(level, state.situation)
    return level.ground(state.key)[cell] != WALL and cell not in state.crates


def _ways_on(level: Level, state: Position, heading: Move) -> list[Move]:
    onward = (move for move in DIRECTIONS if level.steps[move] != -level.steps[heading])
    return [move for move in onward if _is_clear(level, state, state.player + level.steps[move])]


def _is_turning(level: Level, state: Position, heading: Move, way: Move) -> bool:
    """True if the opening to one side is a doorway or a corridor, and not just more of a room."""
    opening, ahead = state.player + level.steps[way], level.steps[heading]
    return not any(_is_clear(level, state, opening + along) for along in (ahead, -ahead))


def _worth_a_look(level: Level, before: Position, after: Position) -> bool:
    """True at the end, on picking something up, for a snake, or when an item appears."""
    if after.over or after.taken is not before.taken or _is_snake_near(level, after):
        return True
    for number in range(len(after.snakes)):
        if _is_in_view(level, after, number) and not _is_in_view(level, before, number):
            return True
    return not level.known and any(
        level.cells[cell] in WORTH_A_LOOK and cell not in before.seen for cell in after.visible
    )


def _is_snake_near(level: Level, state: Position) -> bool:
    return any(
        _is_in_view(level, state, snake, SNAKE_TOO_NEAR) for snake in range(len(state.snakes))
    )


def _is_in_view(level: Level, state: Position, snake: int, within: int = LANTERN_SIGHT) -> bool:
    return state.shows(snake) and level.distance(state.snakes[snake], state.player) <= within


def _route_through_fog(view: View, target: Cell) -> list[Move]:
    level = view.level
    reach = level.distance(view.state.player, target) + MAX_DETOUR  # It bounds the search.
    return _Ways(view, lambda cell: level.distance(cell, target) <= reach).to(target)


class _Ways:
    """The shortest ways from the player, over known ground and any that `may_be_floor`."""

    def __init__(
        self, view: View, may_be_floor: Callable[[Cell], bool] = lambda unseen: False
    ) -> None:
        self._view, self._may_be_floor = view, may_be_floor
        self._arrived_by = {view.state.player: Move.WAIT}
        self._queue = [view.state.player]

    def cells(self) -> Iterator[Cell]:
        """Yield each cell within reach, the nearest first, searching only as far as is needed."""
        view, level, arrived_by = self._view, self._view.level, self._arrived_by
        for cell in self._queue:
            yield cell
            for move in DIRECTIONS:
                onto = cell + level.steps[move]
                if onto in arrived_by or not level.inside(onto):
                    continue
                if (
                    _is_clear(level, view.state, onto)
                    if view.known(onto)
                    else self._may_be_floor(onto)
                ):
                    arrived_by[onto] = move
                    self._queue.append(onto)

    def to(self, cell: Cell) -> list[Move]:
        """Return no moves if there is no way."""
        if cell not in self._arrived_by and cell not in self.cells():
            return []
        backward = []
        while cell != self._view.state.player:
            backward.append(move := self._arrived_by[cell])
            cell -= self._view.level.steps[move]
        return backward[::-1]
