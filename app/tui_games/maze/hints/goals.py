"""What the explorer may head for, in the order that it prefers. Costs are in steps.

A glint is an item that shows through the fog, before any way to it is known.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from tui_games.maze.hints.knowledge import Knowledge, KnownMap
from tui_games.maze.level import Cell
from tui_games.maze.routes import Distances
from tui_games.maze.snakes import UNSEEN
from tui_games.maze.turn import Situation

HORIZON = 60
"""How many steps ahead the explorer plans, so that a hint is quick on a map of any size."""
LANTERN_DETOUR = 12
"""How far it goes out of its way to a glint, to fetch a first lantern."""
LANTERN_PATIENCE = 8
"""After this many turns with nothing new seen, that detour has proved too long."""
PUSH_COST = 6
"""The estimate for moving a crate by one cell, which may take a walk round it."""


class Goal(NamedTuple):
    reason: str
    estimate: Callable[[Situation], int | None]
    """The steps that are left, snakes aside. None if the goal is out of reach from there."""
    finish: Callable[[Situation], int | None]
    """What is left to pay if a plan ends there. None if it cannot end there."""


def goals(known: Knowledge) -> Iterator[Goal]:
    ground = known.map
    treasure = {} if ground.treasure is None else {ground.treasure: 0}
    if known.glint:
        yield from _glinting_goals(known)
    yield _reach("to reach the treasure", ground, treasure)
    yield _reach("to reach the key", ground, dict.fromkeys(ground.keys, 0))
    if known.wants_lantern and not known.glint:
        yield _reach("to reach the lantern", ground, dict.fromkeys(ground.lanterns, 0))
    yield _reach("to unexplored ground", ground, _edges(known, ground.walkable))
    if ground.crates or ground.plates:
        yield _reach("to open a way", ground, treasure, pushing=True)
        # The crate goes ahead of the player, so a cell beside an edge is as near as they may get.
        edges = _edges(known, ground.passable)
        beside = (edge + side for edge in edges for side in (0, *ground.sides))
        ends = dict.fromkeys(filter(ground.passable, beside), 0)
        yield _reach("to open a way", ground, ends, pushing=True)


def _glinting_goals(known: Knowledge) -> Iterator[Goal]:
    ground, player = known.map, known.player
    reason, glint = _next_glint(ground)
    if ground.distance(player, glint) > HORIZON:
        return
    if known.wants_lantern and known.idle < LANTERN_PATIENCE:
        for lantern in ground.lanterns:
            if _is_on_the_way(ground, player, lantern, glint):
                yield _steer("to reach the lantern", ground, lantern)
    if ground.gates_shut and ground.crates and glint not in ground.plates:
        yield _cover_plates(ground)
    yield _steer(reason, ground, glint)


def _is_on_the_way(ground: KnownMap, player: Cell, lantern: Cell, glint: Cell) -> bool:
    if ground.distance(player, lantern) > HORIZON:
        return False
    to_glint = _hopeful_distances(ground, glint)
    direct, onward = to_glint.to(player), to_glint.to(lantern)
    there = _hopeful_distances(ground, lantern).to(player)
    if direct is None or there is None or onward is None:
        return False
    return there + onward - direct <= LANTERN_DETOUR


def _next_glint(ground: KnownMap) -> tuple[str, Cell]:
    """Return a key, or else a plate that has not been seen all round, or else the treasure."""
    if ground.keys:
        return "to reach the key", ground.keys[0]
    for plate in filter(ground.unseen_beside, ground.plates):
        return "to reach the plate", plate
    assert ground.treasure is not None
    return "to reach the treasure", ground.treasure


def _reach(
    reason: str, ground: KnownMap, ends: Mapping[Cell, int], *, pushing: bool = False
) -> Goal:
    """Go over seen ground to one of `ends`, each of which has a cost of its own."""
    is_open = ground.passable if pushing else ground.walkable
    distances = _distances(ground.sides, is_open, tuple(ends.items()))
    return Goal(
        reason,
        estimate=lambda now: distances.to(now.player) if is_open(now.player) else None,
        finish=lambda now: ends.get(now.player),
    )


def _steer(reason: str, ground: KnownMap, glint: Cell) -> Goal:
    """Head for a glint. A plan ends there, or at the edge of the fog on the way."""
    distances = _hopeful_distances(ground, glint)

    def estimate(now: Situation) -> int | None:
        return distances.to(now.player) if ground.walkable(now.player) else None

    def finish(now: Situation) -> int | None:
        if now.player in (glint, ground.treasure):
            return 0
        onward = map(distances.to, ground.unseen_beside(now.player))
        return min((steps + 1 for steps in onward if steps is not None), default=None)

    return Goal(reason, estimate, finish)


def _cover_plates(ground: KnownMap) -> Goal:
    distance, plates = ground.distance, ground.plates

    def estimate(now: Situation) -> int:
        pushes = sum(min(distance(crate, plate) for crate in now.crates) for plate in plates)
        return PUSH_COST * pushes + min(distance(crate, now.player) for crate in now.crates)

    def finish(now: Situation) -> int | None:
        return 0 if set(plates) <= set(now.crates) else None

    return Goal("to open a way", estimate, finish)


def _edges(known: Knowledge, is_open: Callable[[Cell], bool]) -> dict[Cell, int]:
    """Return the nearer cells that are beside unseen ground, each with a cost for choosing it."""
    if not known.exploring:
        return {}
    ground, edges = known.map, dict[Cell, int]()
    furthest = None
    for cell, steps in Distances(ground.sides, is_open, {known.player: 0}).nearest_first():
        if furthest and steps > furthest:
            break
        if ground.unseen_beside(cell):
            furthest = furthest or steps + HORIZON
            edges[cell] = _edge_cost(known, cell)
    return edges


def _edge_cost(known: Knowledge, cell: Cell) -> int:
    """Prefer an edge that is near a glint or, with none, one with much unseen ground beyond it."""
    ground = known.map
    if known.glint:
        return 2 * ground.distance(cell, _next_glint(ground)[1])
    return min(
        sum(ground.cells[unseen + 2 * offset] != UNSEEN for offset in ground.neighbourhood)
        for unseen in ground.unseen_beside(cell)
    )


def _hopeful_distances(ground: KnownMap, glint: Cell) -> Distances:
    """Measure from a glint as if no unseen cell were a wall."""
    return _distances(ground.sides, ground.may_be_walkable, ((glint, 0),))


@lru_cache(maxsize=8)
def _distances(
    sides: tuple[int, ...], is_open: Callable[[Cell], bool], ends: Iterable[tuple[Cell, int]]
) -> Distances:
    """Cached, since the map stays the same until something new is seen."""
    return Distances(sides, is_open, dict(ends))
