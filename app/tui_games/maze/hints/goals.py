"""What the explorer may head for, in the order that it prefers. Costs are in steps.

A "glint" is an item that shows through the fog, before any way to it is known. An "edge" is a seen
cell that is beside an unseen cell. A "plan" is a series of moves that the search is trying.
`ground` is the map as the player knows it. A cell is an index into the flat map, so adding an
offset to a cell gives a neighbour.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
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
"""How many steps the explorer will add to its way to a glint, to fetch its first lantern."""
LANTERN_PATIENCE = 8
"""After this many turns with nothing new found, the explorer stops making for a lantern."""
PUSH_COST = 6
"""The estimate for moving a crate by one cell, which may take a walk round it."""
EDGE_COST_PER_STEP = 2
"""What an edge costs for each step between it and a glint, where the fog may hide walls."""


class Goal(ABC):
    """Something to head for. It tells the search how far away it is, and where a plan may end."""

    reason: str
    """What a hint says of a move toward it."""

    @abstractmethod
    def steps_left(self, situation: Situation) -> int | None:
        """Estimate the steps to the goal, ignoring snakes. Return None if it is out of reach."""

    @abstractmethod
    def cost_to_finish(self, situation: Situation) -> int | None:
        """Return the extra cost of ending a plan here, or None if a plan cannot end here."""


class _Reach(Goal):
    """The goal of reaching any one of several cells, over ground that has been seen."""

    def __init__(
        self, reason: str, ground: KnownMap, ends: Mapping[Cell, int], *, pushing: bool = False
    ) -> None:
        """Prepare a goal. `ends` maps each target cell to the extra cost of ending there.

        If `pushing` is true, cells with a crate or a gate count as open.
        """
        self.reason = reason
        self._ends = ends
        self._is_open = ground.passable if pushing else ground.walkable
        self._distances = _distances(ground.sides, self._is_open, tuple(ends.items()))

    def steps_left(self, situation: Situation) -> int | None:
        if not self._is_open(situation.player):
            return None
        return self._distances.to(situation.player)

    def cost_to_finish(self, situation: Situation) -> int | None:
        return self._ends.get(situation.player)


class _Steer(Goal):
    """Head for a glint. A plan ends there, or at the edge of the fog on the way."""

    def __init__(self, reason: str, ground: KnownMap, glint: Cell) -> None:
        self.reason = reason
        self._ground = ground
        self._glint = glint
        self._distances = _optimistic_distances(ground, glint)

    def steps_left(self, situation: Situation) -> int | None:
        if not self._ground.walkable(situation.player):
            return None
        return self._distances.to(situation.player)

    def cost_to_finish(self, situation: Situation) -> int | None:
        """Return the steps still to go to the glint, if a plan may end in this situation.

        A plan may end on the glint or the treasure, at no cost. It may also end beside unseen
        ground, where the cost assumes that the fog hides no walls. Anywhere else, return None.
        """
        if situation.player in (self._glint, self._ground.treasure):
            return 0
        ways_on = []
        for unseen in self._ground.unseen_beside(situation.player):
            steps = self._distances.to(unseen)
            if steps is not None:
                ways_on.append(1 + steps)
        return min(ways_on, default=None)


class _CoverPlates(Goal):
    """Push a crate on to every plate."""

    reason = "to open a way"

    def __init__(self, ground: KnownMap) -> None:
        self._ground = ground

    def steps_left(self, situation: Situation) -> int:
        """Estimate the walk to a crate, and the pushes that bring one to each plate."""
        pushes = 0
        for plate in self._ground.plates:
            pushes += self._distance_to_a_crate(plate, situation)
        return PUSH_COST * pushes + self._distance_to_a_crate(situation.player, situation)

    def cost_to_finish(self, situation: Situation) -> int | None:
        if set(situation.crates).issuperset(self._ground.plates):
            return 0
        return None

    def _distance_to_a_crate(self, cell: Cell, situation: Situation) -> int:
        return min(self._ground.distance(crate, cell) for crate in situation.crates)


def goals(known: Knowledge) -> Iterator[Goal]:
    """Yield the goals to try, the best first. Each is worked out only if it is asked for."""
    ground = known.map
    treasure = {} if ground.treasure is None else {ground.treasure: 0}
    if known.glint:
        yield from _glinting_goals(known)
    yield _Reach("to reach the treasure", ground, treasure)
    yield _Reach("to reach the key", ground, dict.fromkeys(ground.keys, 0))
    if known.wants_lantern and not known.glint:  # `_glinting_goals` deals with lanterns that glint.
        yield _Reach("to reach the lantern", ground, dict.fromkeys(ground.lanterns, 0))
    yield _Reach("to unexplored ground", ground, _edges(known, ground.walkable))
    if ground.crates or ground.plates:
        # As a last resort, push crates: to reach the treasure, or else to reach unseen ground.
        yield _Reach("to open a way", ground, treasure, pushing=True)
        yield _Reach("to open a way", ground, _ends_of_a_push(known), pushing=True)


def _glinting_goals(known: Knowledge) -> Iterator[Goal]:
    """Yield the goals for a level on which items show through the fog, the best first.

    These are any lantern on the way to the next glint, then pushing crates on to the plates, and
    then the glint itself. Yield nothing if the glint is too far away to plan for.
    """
    ground = known.map
    glint = _next_glint(ground)
    if ground.distance(known.player, glint.cell) > HORIZON:
        return
    if known.wants_lantern and known.idle < LANTERN_PATIENCE:
        for lantern in ground.lanterns:
            if _is_on_the_way(ground, known.player, lantern, glint.cell):
                yield _Steer("to reach the lantern", ground, lantern)
    # A plate is the next glint only while there is unseen ground beside it.
    is_still_exploring_a_plate = glint.cell in ground.plates
    if ground.gates_shut and ground.crates and not is_still_exploring_a_plate:
        yield _CoverPlates(ground)
    yield _Steer(glint.reason, ground, glint.cell)


def _is_on_the_way(ground: KnownMap, player: Cell, lantern: Cell, glint: Cell) -> bool:
    """True if fetching a lantern seems to add only a little to the way to a glint."""
    if ground.distance(player, lantern) > HORIZON:
        return False
    from_glint = _optimistic_distances(ground, glint)
    player_to_glint = from_glint.to(player)
    lantern_to_glint = from_glint.to(lantern)
    player_to_lantern = _optimistic_distances(ground, lantern).to(player)
    if player_to_glint is None or player_to_lantern is None or lantern_to_glint is None:
        return False
    detour = player_to_lantern + lantern_to_glint - player_to_glint
    return detour <= LANTERN_DETOUR


class _Glint(NamedTuple):
    cell: Cell
    reason: str


def _next_glint(ground: KnownMap) -> _Glint:
    """Choose the glint to head for: a key, else a plate beside unseen ground, else the treasure."""
    if ground.keys:
        return _Glint(ground.keys[0], "to reach the key")
    for plate in ground.plates:
        if ground.unseen_beside(plate):
            return _Glint(plate, "to reach the plate")
    assert ground.treasure is not None  # The treasure glints, so it is known from the start.
    return _Glint(ground.treasure, "to reach the treasure")


def _edges(known: Knowledge, is_open: Callable[[Cell], bool]) -> dict[Cell, int]:
    """Map each edge that the player can reach, over cells that pass `is_open`, to its cost.

    Edges that are more than `HORIZON` steps further than the nearest edge are left out.
    """
    if not known.exploring:
        return {}  # The whole map is known.
    ground = known.map
    edges = {}
    most_steps = None  # There is no limit until the nearest edge is found.
    for cell, steps in Distances(ground.sides, is_open, {known.player: 0}).nearest_first():
        if most_steps is not None and steps > most_steps:
            break
        if ground.unseen_beside(cell):
            edges[cell] = _edge_cost(known, cell)
            if most_steps is None:
                most_steps = steps + HORIZON
    return edges


def _ends_of_a_push(known: Knowledge) -> dict[Cell, int]:
    """Return target cells for exploring by pushing crates, each mapped to a cost of 0.

    The targets are the edges that could be reached if crates and gates gave way, and the cells
    beside those edges. A pushed crate stays ahead of the player, who may therefore never stand on
    the edge itself.
    """
    ground = known.map
    ends = {}
    for edge in _edges(known, ground.passable):
        for offset in (0, *ground.sides):
            if ground.passable(edge + offset):
                ends[edge + offset] = 0
    return ends


def _edge_cost(known: Knowledge, edge: Cell) -> int:
    """Return the extra cost of exploring at an edge.

    The explorer prefers a cheaper edge. If items glint, an edge costs less the nearer it is to the
    next glint. Otherwise, an edge costs less the less has been seen of the ground beyond it.
    """
    ground = known.map
    if known.glint:
        return EDGE_COST_PER_STEP * ground.distance(edge, _next_glint(ground).cell)
    return min(_count_seen_around(ground, unseen) for unseen in ground.unseen_beside(edge))


def _count_seen_around(ground: KnownMap, cell: Cell) -> int:
    """Look two cells away in each of the eight directions, and count those that have been seen."""
    # `neighbourhood` also has the offset 0, so the cell itself is among the samples.
    samples = [ground.cells[cell + 2 * offset] for offset in ground.neighbourhood]
    return len(samples) - samples.count(UNSEEN)


def _optimistic_distances(ground: KnownMap, glint: Cell) -> Distances:
    """Measure from a glint as if no unseen cell were a wall."""
    ends = {glint: 0}
    return _distances(ground.sides, ground.may_be_walkable, tuple(ends.items()))


@lru_cache(maxsize=8)
def _distances(
    sides: tuple[int, ...], is_open: Callable[[Cell], bool], ends: tuple[tuple[Cell, int], ...]
) -> Distances:
    """Return the distances from the nearest of `ends`, over the cells that pass `is_open`.

    Each of `ends` is a cell and the distance at which that cell starts. They are a tuple so that
    the result can be cached, since the map stays the same until something new is seen.
    """
    return Distances(sides, is_open, dict(ends))
