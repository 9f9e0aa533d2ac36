"""Many steps for one key or click. Each stops as soon as there is something to decide."""

from collections.abc import Callable, Collection
from functools import partial
from itertools import takewhile

from tui_games.core.moves import DIRECTIONS, Move
from tui_games.maze.level import (
    CRATE,
    DOOR,
    GATE,
    HUNTER,
    KEY,
    LANTERN,
    PLATE,
    TREASURE,
    WALL,
    WANDERER,
    Cell,
    Level,
)
from tui_games.maze.position import Position
from tui_games.maze.routes import Distances
from tui_games.maze.rules import LANTERN_SIGHT, MazeRules
from tui_games.maze.snakes import CLOSED_TO_SNAKES, bite_zone, is_awake, wandering_steps
from tui_games.maze.turn import gates_open, is_bump
from tui_games.maze.view import View

MAX_STEPS = 2_000
"""The most steps for one key, so that a corridor that goes round for ever holds nothing up."""
WORTH_A_LOOK = frozenset((LANTERN, TREASURE, KEY, DOOR, CRATE, PLATE, GATE))
SNAKE_TOO_NEAR = 3
"""Travel stops for a snake in view this near, unless walls keep it from biting nearby."""
CORNERING_RANGE = 5
"""The furthest that a snake can be, and still step to where it can bite next to the player."""
MAX_DETOUR = 6
"""A walk into the fog stops once the walls that it meets have added more steps than this."""
LARGEST_CAGE = 100
"""A snake with more cells than this to move in is taken to be at large."""


class _Trip:
    """The steps of one key or click, and the position after them."""

    def __init__(self, rules: MazeRules, state: Position) -> None:
        self.rules, self.state = rules, state
        self.moves: list[Move] = []

    def step(self, move: Move) -> bool:
        """Make a move, if it is safe and pushes no crate. Return True if the trip may go on."""
        rules, before = self.rules, self.state
        after = rules.play(before, move)
        # Any snake that could bite is in sight, so looking ahead gives nothing away.
        if not after or after.bite or after.crates != before.crates:
            return False
        if _may_be_cornered(rules, before, after):
            return False
        self.moves.append(move)
        self.state = after
        if is_hunted(rules.level, before) or is_hunted(rules.level, after):
            return False
        return len(self.moves) < MAX_STEPS and not _worth_a_look(rules.level, before, after)


def run(rules: MazeRules, start: Position, move: Move) -> list[Move]:
    """Go across a room to its far wall or a doorway, or along a corridor to its next junction."""
    level, trip, before = rules.level, _Trip(rules, start), start
    while trip.step(move) and trip.state.player != start.player:
        ways = _ways_on(level, trip.state, move)
        if len(ways) == 1 and _ways_on(level, before, move) == [move]:
            move = ways[0]
        elif any(_is_turning(level, trip.state, move, way) for way in ways if way != move):
            break
        before = trip.state
    return trip.moves


def walk_to(rules: MazeRules, start: Position, target: Cell) -> list[Move]:
    """Take the shortest known way. If there is none, try the way that the fog may allow."""
    level, trip = rules.level, _Trip(rules, start)
    view = View(level, start, clear=not rules.fog)
    if not level.inside(target) or (view.known(target) and not _is_clear(level, start, target)):
        return []
    known_way = level.moves_along(_known_ways(view).way_to(target)) if view.known(target) else []
    route = known_way or _route_through_fog(view, target)
    # Where the treasure shows through the fog, choosing the way round a wall is the game.
    most = len(route) + (0 if level.glint else MAX_DETOUR)
    while route and len(trip.moves) + len(route) <= most and trip.step(route.pop(0)):
        view, cell = View(level, trip.state), trip.state.player
        for move in route[:LANTERN_SIGHT]:  # Plan again if a wall has come into view.
            cell += level.steps[move]
            if not known_way and view.known(cell) and not _is_clear(level, trip.state, cell):
                route = _route_through_fog(view, target)
                break
    return trip.moves


def explore(rules: MazeRules, start: Position) -> list[Move]:
    """Walk to the nearest unseen ground, and on to the next, until something new turns up.

    Where the treasure shows through the fog, it goes only to the unseen ground that lies most
    nearly on the way, so that the player can look at the walls there.
    """
    level = rules.level
    if is_hunted(level, start) or _is_snake_near(level, start):
        return []  # It does not look ahead, and one step could get the player cornered.
    trip = _Trip(rules, start)
    while route := _way_to_explore(rules, trip.state, _bitten_from_cages(level, trip.state)):
        was_quiet = not rules.hiss(trip.state)
        arrived = all(trip.step(move) for move in route)
        if not arrived or rules.level.glint or (was_quiet and rules.hiss(trip.state)):
            break
    return trip.moves


def why_not_explore(rules: MazeRules, state: Position) -> str:
    """Say why `explore` makes no move."""
    view = View(rules.level, state)
    if is_hunted(rules.level, state):
        return "A hunter is awake, so choose each step yourself."
    if _way_to_explore(rules, state):
        return "A snake is near, so choose each step yourself."
    if rules.fog and rules.level.glint and _next_glint(view, _known_ways(view)) is None:
        if state.crates:
            return "You can reach the crate and the plate. Push the crate on to the plate."
        return "You can reach the plate. Press it to open the gate."
    return "You have seen all that you can walk to."


def is_hunted(level: Level, state: Position) -> bool:
    """True while a hunter is awake and can follow. Each step is then the player's to choose."""
    for number, snake in enumerate(state.snakes):
        is_hunting = state.pieces[number] == HUNTER and is_awake(level, snake, state.player)
        if is_hunting and not _is_caged(level, state, number):
            return True
    return False


def _is_caged(level: Level, state: Position, number: int) -> bool:
    """True if a snake is shut in, where it can neither come up to the player nor press a plate.

    This looks at the far side of the cage even if the player has not, but tells them nothing more.
    """

    def is_open(cell: Cell) -> bool:
        return level.cells[cell] not in CLOSED_TO_SNAKES and cell not in state.crates

    steps = level.neighbourhood if state.pieces[number] == WANDERER else level.sides
    room = Distances(steps, is_open, {state.snakes[number]: 0})
    for count, (cell, _) in enumerate(room.nearest_first(), 1):
        is_by_player = cell - state.player in level.neighbourhood
        if is_by_player or cell in level.plates or count > LARGEST_CAGE:
            return False
    return True


def _bitten_from_cages(level: Level, state: Position) -> set[Cell]:
    """Return the cells round each caged snake that has been seen, which exploring goes round."""
    snakes = []
    for number, sighting in enumerate(state.sightings):
        if sighting and _is_caged(level, state, number):
            snakes.append(sighting.cell)
    return bite_zone(level, snakes)


def _way_to_explore(rules: MazeRules, state: Position, avoid: Collection[Cell] = ()) -> list[Move]:
    """Return the known way to the treasure or a key, or else to a cell beside unseen ground."""
    level, view = rules.level, View(rules.level, state)
    if not rules.fog or level.known:
        return []
    ways = _known_ways(view, avoid=avoid)
    keys = [] if state.key else level.find(KEY)
    prizes = [*_lanterns_to_fetch(view), level.treasure, *keys]
    for prize in filter(view.known, prizes):
        if route := level.moves_along(ways.way_to(prize)):
            return route

    def is_at_the_edge(cell: Cell) -> bool:
        beside = (cell + side for side in level.sides)
        return any(not view.known(to) and level.inside(to) for to in beside)

    edges = ((cell, steps) for cell, steps in ways.nearest_first() if is_at_the_edge(cell))
    best = None
    if not level.glint:
        best = next(edges, None)
    elif glint := _next_glint(view, ways):
        best = min(edges, key=lambda edge: edge[1] + level.distance(edge[0], glint), default=None)
    return level.moves_along(ways.way_to(best[0])) if best else []


def _next_glint(view: View, ways: Distances) -> Cell | None:
    """Return the next thing in the fog to find a way to. None if only plates are left to press."""
    level, state = view.level, view.state
    if lanterns := _lanterns_to_fetch(view):
        return lanterns[0]
    if not state.key and KEY in level.cells:
        return next(level.find(KEY))
    if set(level.plates) <= set(state.crates):
        return level.treasure
    for cell in (*level.plates, *state.crates):
        if all(ways.to(cell + side) is None for side in level.sides):
            return cell
    return None


def _lanterns_to_fetch(view: View) -> list[Cell]:
    """Return the lanterns that show through the fog, nearer the start than the treasure is."""
    level = view.level
    if view.state.lantern or not level.glint:
        return []
    distance = partial(level.distance, level.start)
    near = [cell for cell in level.find(LANTERN) if distance(cell) < distance(level.treasure)]
    return sorted(near, key=distance)


def _may_be_cornered(rules: MazeRules, before: Position, after: Position) -> bool:
    """True if the snakes that show before a step could leave no safe move after it.

    The player cannot know which way a wanderer will go, so every way counts.
    """
    level, snakes = rules.level, list[Cell]()
    for number, was in enumerate(before.snakes):
        is_shown = not rules.fog or before.shows(number)
        if is_shown and level.distance(was, after.player) <= CORNERING_RANGE:
            if before.pieces[number] == WANDERER:
                snakes += wandering_steps(level, was, after.crates)
            else:
                snakes.append(after.snakes[number])
    if after.over or not snakes:
        return False
    deadly = bite_zone(level, snakes)
    return all(
        after.player + offset in deadly or is_bump(level, after.situation, offset)
        for offset in level.steps.values()
    )


def _is_clear(level: Level, state: Position, cell: Cell) -> bool:
    """True if the player could now walk on to this cell without pushing anything."""
    if level.cells[cell] == GATE:
        # A player who holds a plate down must leave it to walk to any gate but one beside it.
        is_beside = level.distance(cell, state.player) == 1
        now = state.situation if is_beside else state.situation._replace(player=cell)
        return gates_open(level, now)
    barriers = (WALL,) if state.key else (WALL, DOOR)
    return level.cells[cell] not in barriers and cell not in state.crates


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
    """True if a snake in view is close and at large, and can bite a short walk away."""
    close = [
        snake
        for number, snake in enumerate(state.snakes)
        if _is_in_view(level, state, number, SNAKE_TOO_NEAR) and not _is_caged(level, state, number)
    ]
    if not close:
        return False
    ways, deadly = _known_ways(View(level, state)), bite_zone(level, close)
    nearby = takewhile(lambda reached: reached[1] < SNAKE_TOO_NEAR, ways.nearest_first())
    return any(cell in deadly for cell, _ in nearby)


def _is_in_view(level: Level, state: Position, snake: int, within: int = LANTERN_SIGHT) -> bool:
    return state.shows(snake) and level.distance(state.snakes[snake], state.player) <= within


def _route_through_fog(view: View, target: Cell) -> list[Move]:
    level = view.level
    reach = level.distance(view.state.player, target) + MAX_DETOUR  # It bounds the search.
    ways = _known_ways(view, lambda cell: level.distance(cell, target) <= reach)
    return level.moves_along(ways.way_to(target))


def _known_ways(
    view: View,
    may_be_floor: Callable[[Cell], bool] = lambda unseen: False,
    avoid: Collection[Cell] = (),
) -> Distances:
    """Measure from the player, over known ground and any unseen cell that `may_be_floor`."""
    level, state = view.level, view.state

    def is_open(cell: Cell) -> bool:
        if cell in avoid:
            return False
        if view.known(cell):
            return _is_clear(level, state, cell)
        return level.inside(cell) and may_be_floor(cell)

    return Distances(level.sides, is_open, {state.player: 0})
