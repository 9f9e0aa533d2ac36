"""Many steps for one key or click. Each trip stops as soon as there is something to decide.

A cell is an index into the flat map, and is "known" if the fog does not hide it. A "route" is a
list of moves, and `ways` holds the walking distances from the player. On a level with `glint`, the
treasure, keys, lanterns, crates and plates show through the fog, and each of them is a "glint". A
snake is "caged" if it is shut in where it cannot reach the player.
"""

from collections.abc import Callable, Collection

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
    Cell,
    Level,
)
from tui_games.maze.position import Position
from tui_games.maze.routes import Distances
from tui_games.maze.rules import LANTERN_SIGHT, MazeRules
from tui_games.maze.snakes import bite_zone, is_awake
from tui_games.maze.threats import is_caged, may_be_cornered
from tui_games.maze.turn import gates_open
from tui_games.maze.view import View

MAX_STEPS = 2_000
"""The most steps for one key or click, so that no trip can go on for ever."""
WORTH_A_LOOK = frozenset((LANTERN, TREASURE, KEY, DOOR, CRATE, PLATE, GATE))
SNAKE_TOO_NEAR = 3
"""Travel stops for a snake in view this near, unless walls keep it from biting nearby."""
MAX_DETOUR = 6
"""A walk into the fog stops once the walls that it meets have added more steps than this."""


class _Trip:
    """The steps of one key or click, and the position after them."""

    def __init__(self, rules: MazeRules, state: Position) -> None:
        self.rules = rules
        self.state = state
        self.moves: list[Move] = []

    def step(self, move: Move) -> bool:
        """Make a move, unless it is blocked, is unsafe or would push a crate.

        Return True if the trip may go on. Return False if the move was not made, or if it was made
        and the player now has something to decide.
        """
        level = self.rules.level
        before = self.state
        after = self.rules.play(before, move)
        if after is None:  # The way is blocked.
            return False
        pushed_a_crate = after.crates != before.crates
        # Any snake that could bite is in sight, so refusing the move reveals no hidden snake.
        if after.bite or pushed_a_crate:
            return False
        if may_be_cornered(self.rules, before, after):
            return False
        self.moves.append(move)
        self.state = after
        if is_hunted(level, before) or is_hunted(level, after):
            return False
        return len(self.moves) < MAX_STEPS and not _is_worth_a_look(level, before, after)


def run(rules: MazeRules, start: Position, move: Move) -> list[Move]:
    """Return the moves of a run that sets off in the direction of `move`.

    In a corridor, follow the bends. Anywhere else, go straight on, and stop beside a narrow opening
    such as a doorway or a side passage. `_Trip.step` ends the run at a wall, or when the player has
    something to decide.
    """
    level = rules.level
    trip = _Trip(rules, start)
    before = start
    while trip.step(move):
        here = trip.state
        if here.player == start.player:  # The corridor is a loop.
            break
        exits = _directions_onward(level, here, move)
        # The corner of a room also has just one exit, so look at the cell before as well.
        if len(exits) == 1 and _leads_only_straight_on(level, before, heading=move):
            move = exits[0]  # This is a corridor, so follow it round any bend.
        elif _has_narrow_side_exit(level, here, exits, heading=move):
            break
        before = here
    return trip.moves


def _leads_only_straight_on(level: Level, state: Position, heading: Move) -> bool:
    """True if the way ahead of the player is clear and both sides are blocked, as in a corridor."""
    return _directions_onward(level, state, heading) == [heading]


def _has_narrow_side_exit(level: Level, state: Position, exits: list[Move], heading: Move) -> bool:
    """True if one of `exits` is to the side of `heading`, and is only one cell wide."""
    side_exits = [direction for direction in exits if direction != heading]
    return any(_is_narrow_opening(level, state, heading, side) for side in side_exits)


def walk_to(rules: MazeRules, start: Position, target: Cell) -> list[Move]:
    """Return the moves of a walk toward `target`, which stops early if there is a reason to.

    Take the shortest route over known cells. If there is no such route, head through the fog.
    """
    level = rules.level
    view = View(level, start, clear=not rules.fog)
    if not level.inside(target):
        return []
    known_route = []
    if view.known(target):
        if not _is_clear(level, start, target):
            return []
        known_route = _route_to(view, _known_ways(view), target)
    if not known_route:
        return _walk_through_fog(rules, view, target)
    trip = _Trip(rules, start)
    for move in known_route:
        if not trip.step(move):
            break
    return trip.moves


def _walk_through_fog(rules: MazeRules, view: View, target: Cell) -> list[Move]:
    """Head for `target` as if the fog hid only floor, and plan again when a wall is in the way."""
    trip = _Trip(rules, view.state)
    route = _route_through_fog(view, target)
    most_steps = len(route)
    # On a level with glints, finding the way round a wall is the player's job, so the walk makes
    # no detour. On any other level it may make a short detour.
    if not rules.level.glint:
        most_steps += MAX_DETOUR
    while route and len(trip.moves) + len(route) <= most_steps:
        move = route.pop(0)
        if not trip.step(move):
            break
        view = View(rules.level, trip.state)
        if _is_seen_to_be_blocked(view, route):
            route = _route_through_fog(view, target)
    return trip.moves


def _is_seen_to_be_blocked(view: View, route: list[Move]) -> bool:
    """True if a known obstacle lies on the first steps of a route.

    Only as many steps are checked as the player could see with a lantern. The walk asks again after
    every step, so it finds a later obstacle when it gets nearer.
    """
    cell = view.state.player
    for move in route[:LANTERN_SIGHT]:
        cell += view.level.steps[move]
        if view.known(cell) and not _is_clear(view.level, view.state, cell):
            return True
    return False


def explore(rules: MazeRules, start: Position) -> list[Move]:
    """Return the moves that explore one unseen place after another, until something new turns up.

    On a level with glints, the trip goes to just one place, the edge of the fog that is most nearly
    on the way to the next glint. The player can then look at the walls there.
    """
    level = rules.level
    if is_hunted(level, start) or _is_snake_near(level, start):
        return []  # Exploring does not plan ahead, so one step could get the player cornered.
    trip = _Trip(rules, start)
    while True:
        deadly_cells = _bite_zone_of_caged_snakes(level, trip.state)
        route = _route_to_explore(rules, trip.state, avoid=deadly_cells)
        if not route:
            return trip.moves
        was_quiet = not rules.hiss(trip.state)
        for move in route:
            if not trip.step(move):
                return trip.moves
        if level.glint:
            return trip.moves
        if was_quiet and rules.hiss(trip.state):  # A hidden snake has come within earshot.
            return trip.moves


def why_not_explore(rules: MazeRules, state: Position) -> str:
    """Say why `explore` makes no move."""
    view = View(rules.level, state)
    if is_hunted(rules.level, state):
        return "A hunter is awake, so choose each step yourself."
    if _route_to_explore(rules, state):  # There is somewhere to go, so a snake must be the reason.
        return "A snake is near, so choose each step yourself."
    explores_by_glints = rules.fog and rules.level.glint
    # With no glint left to head for, all that remains is to press the plates.
    if explores_by_glints and _next_glint(view, _known_ways(view)) is None:
        if state.crates:
            return "You can reach the crate and the plate. Push the crate on to the plate."
        return "You can reach the plate. Press it to open the gate."
    return "You have seen all that you can walk to."


def is_hunted(level: Level, state: Position) -> bool:
    """True while a hunter is awake and can follow. Each step is then the player's to choose."""
    for snake_index, snake in enumerate(state.snakes):
        is_hunting = state.pieces[snake_index] == HUNTER and is_awake(level, snake, state.player)
        if is_hunting and not is_caged(level, state, snake_index):
            return True
    return False


def _bite_zone_of_caged_snakes(level: Level, state: Position) -> set[Cell]:
    """Return the cells on and around the place where each caged snake was last seen."""
    snakes = []
    for snake_index, sighting in enumerate(state.sightings):
        if sighting and is_caged(level, state, snake_index):
            snakes.append(sighting.cell)
    return bite_zone(level, snakes)


def _route_to_explore(
    rules: MazeRules, state: Position, avoid: Collection[Cell] = ()
) -> list[Move]:
    """Return a route to a lantern, the treasure or a key, or else to the edge of the fog.

    The route keeps to known cells that are not in `avoid`. It is empty if there is nowhere to go.
    """
    level = rules.level
    knows_whole_map = not rules.fog or level.known
    if knows_whole_map:
        return []
    view = View(level, state)
    ways = _known_ways(view, avoid=avoid)
    prizes = [*_lanterns_to_fetch(view), level.treasure]
    if not state.key:
        prizes.extend(level.find(KEY))
    for prize in prizes:
        if not view.known(prize):
            continue
        if route := _route_to(view, ways, prize):
            return route
    edge = _edge_to_explore(view, ways)
    if edge is None:
        return []
    return _route_to(view, ways, edge)


def _edge_to_explore(view: View, ways: Distances) -> Cell | None:
    """Return the cell beside the fog to which to walk next, or None if there is no such cell.

    On a level without glints, choose the nearest. On a level with glints, choose the cell that
    would give the shortest walk to the next glint if the fog hid no walls.
    """
    level = view.level
    if not level.glint:
        for cell, _steps in ways.nearest_first():
            if _is_beside_fog(view, cell):
                return cell
        return None
    glint = _next_glint(view, ways)
    if glint is None:
        return None
    length_by_edge = {}
    for cell, steps in ways.nearest_first():
        if _is_beside_fog(view, cell):
            length_by_edge[cell] = steps + level.distance(cell, glint)
    return min(length_by_edge, key=lambda edge: length_by_edge[edge], default=None)


def _is_beside_fog(view: View, cell: Cell) -> bool:
    for side in view.level.sides:
        if not view.known(cell + side) and view.level.inside(cell + side):
            return True
    return False


def _next_glint(view: View, ways: Distances) -> Cell | None:
    """Return the cell of the glint that the player should head for next.

    A lantern comes first, and then a key. Next is the treasure, if no plate lacks a crate.
    Otherwise it is a plate or a crate that the player knows no way to. Return None if the player
    can reach all of those, and has only to press the plates.
    """
    level = view.level
    state = view.state
    if lanterns := _lanterns_to_fetch(view):
        return lanterns[0]
    if not state.key and KEY in level.cells:
        return level.cells.index(KEY)
    if all(plate in state.crates for plate in level.plates):
        return level.treasure
    for cell in (*level.plates, *state.crates):
        can_get_beside = any(ways.to(cell + side) is not None for side in level.sides)
        if not can_get_beside:
            return cell
    return None


def _lanterns_to_fetch(view: View) -> list[Cell]:
    """Return the lanterns that are worth fetching, with the nearest to the start first.

    A lantern is worth fetching if the player has none yet, it shows through the fog, and it is
    nearer to the start than the treasure is.
    """
    level = view.level
    if view.state.lantern or not level.glint:
        return []

    def from_start(cell: Cell) -> int:
        return level.distance(level.start, cell)

    near = [cell for cell in level.find(LANTERN) if from_start(cell) < from_start(level.treasure)]
    return sorted(near, key=from_start)


def _is_clear(level: Level, state: Position, cell: Cell) -> bool:
    """True if the player could now walk on to this cell without pushing anything."""
    piece = level.cells[cell]
    if piece == GATE:
        situation = state.situation
        if level.distance(cell, state.player) != 1:
            # To reach a distant gate, the player must step off any plate that they are pressing.
            # So ask whether the gates would be open with the player at the gate instead.
            situation = situation._replace(player=cell)
        return gates_open(level, situation)
    if piece == WALL or (piece == DOOR and not state.key):
        return False
    return cell not in state.crates


def _directions_onward(level: Level, state: Position, heading: Move) -> list[Move]:
    """Return the directions that are clear, other than the one straight back from `heading`."""
    backward = -level.steps[heading]
    directions = []
    for move in DIRECTIONS:
        offset = level.steps[move]
        if offset != backward and _is_clear(level, state, state.player + offset):
            directions.append(move)
    return directions


def _is_narrow_opening(level: Level, state: Position, heading: Move, side: Move) -> bool:
    """True if the opening on one `side` of the player is only one cell wide.

    Such an opening is a doorway or a corridor, and not just more of a room. `heading` is the
    direction in which the player is going.
    """
    opening = state.player + level.steps[side]
    ahead = level.steps[heading]
    is_wide = _is_clear(level, state, opening + ahead) or _is_clear(level, state, opening - ahead)
    return not is_wide


def _is_worth_a_look(level: Level, before: Position, after: Position) -> bool:
    """True if the step from `before` to `after` gives the player a reason to stop and look.

    The reasons are that the game is over, something was picked up, a snake is near, a snake has
    come into view, or an item has been seen for the first time.
    """
    picked_something_up = after.taken is not before.taken  # A pick-up makes a new `taken` set.
    if after.over or picked_something_up or _is_snake_near(level, after):
        return True
    for snake_index in range(len(after.snakes)):
        if _is_in_view(level, after, snake_index) and not _is_in_view(level, before, snake_index):
            return True
    if level.known:  # The map was shown from the start, so no item is new.
        return False
    for cell in after.visible:
        if level.cells[cell] in WORTH_A_LOOK and cell not in before.seen:
            return True
    return False


def _is_snake_near(level: Level, state: Position) -> bool:
    """True if a snake could bite the player after a walk of fewer than `SNAKE_TOO_NEAR` steps.

    A snake counts only if it is in view, is within `SNAKE_TOO_NEAR` cells, and is not caged.
    """
    close_snakes = []
    for snake_index, snake in enumerate(state.snakes):
        is_close = _is_in_view(level, state, snake_index, within=SNAKE_TOO_NEAR)
        if is_close and not is_caged(level, state, snake_index):
            close_snakes.append(snake)
    if not close_snakes:
        return False
    deadly = bite_zone(level, close_snakes)
    ways = _known_ways(View(level, state))
    for cell, steps in ways.nearest_first():
        if steps >= SNAKE_TOO_NEAR:
            break
        if cell in deadly:
            return True
    return False


def _is_in_view(
    level: Level, state: Position, snake_index: int, within: int = LANTERN_SIGHT
) -> bool:
    """True if the player can see this snake, and it is at most `within` cells away.

    There is a limit even by default, because a lit level shows every snake, however far off.
    """
    snake = state.snakes[snake_index]
    return state.shows(snake_index) and level.distance(snake, state.player) <= within


def _route_to(view: View, ways: Distances, target: Cell) -> list[Move]:
    """Return the moves of the shortest route to `target` in `ways`, or [] if there is none."""
    return view.level.moves_along(ways.way_to(target))


def _route_through_fog(view: View, target: Cell) -> list[Move]:
    """Return the shortest way to `target`, on the hope that the unseen cells are floor."""
    level = view.level
    reach = level.distance(view.state.player, target) + MAX_DETOUR

    def is_near_target(cell: Cell) -> bool:  # This keeps the search small on a large map.
        return level.distance(cell, target) <= reach

    ways = _known_ways(view, may_be_floor=is_near_target)
    return _route_to(view, ways, target)


def _known_ways(
    view: View,
    may_be_floor: Callable[[Cell], bool] | None = None,
    avoid: Collection[Cell] = (),
) -> Distances:
    """Return the walking distances from the player over the known cells that are clear.

    An unseen cell counts as clear too if `may_be_floor` returns True for it. A cell in `avoid` is
    never entered.
    """
    level = view.level
    state = view.state

    def is_open(cell: Cell) -> bool:
        if cell in avoid:
            return False
        if view.known(cell):
            return _is_clear(level, state, cell)
        if may_be_floor is None:
            return False
        return level.inside(cell) and may_be_floor(cell)

    return Distances(level.sides, is_open, {state.player: 0})
