"""Where the patrollers and hunters that the player has seen will go, by their rules.

About unseen ground the forecast hopes for the best: it stops a hunter, and a patroller that enters
it is gone. A wrong hope teaches the player something, where a wrong fear could last for ever.
"""

from collections import defaultdict
from collections.abc import Collection, Hashable
from typing import NamedTuple

from tui_games.maze.explorer.knowledge import UNSEEN, Chart, Knowledge
from tui_games.maze.level import HUNTER, PATROLLERS, WALL, Cell
from tui_games.maze.position import Sighting
from tui_games.maze.snakes import CLOSED_TO_SNAKES, HUNTING_RANGE, heading, hunt

NEAR = 30
"""A patroller last seen further away than this is left out."""
ESCAPE_TURNS = 12
"""A player who can stay alive for this long has got away."""
_GONE: Cell = -1_000_000
"""Far off every map."""


class Moment(NamedTuple):
    """The forecast after some moves."""

    turns: int
    hunters: tuple[Cell, ...]


class _Beat(NamedTuple):
    """Where a patroller is on each turn from now. One that does not repeat ends at `_GONE`."""

    cells: list[Cell]
    repeats: bool

    def phase(self, turns: int) -> int:
        return turns % len(self.cells) if self.repeats else min(turns, len(self.cells) - 1)


class _WalledIn(dict[Cell, int]):
    """Known ground, with a wall on every unseen cell."""

    def __init__(self, chart: Chart) -> None:
        self._ground = chart.ground

    def __missing__(self, cell: Cell) -> int:
        piece = self[cell] = WALL if self._ground[cell] == UNSEEN else self._ground[cell]
        return piece


class Forecast:
    def __init__(self, known: Knowledge) -> None:
        self._chart = chart = known.chart
        self._hoped_for = _WalledIn(chart)
        self._around = frozenset(chart.neighbourhood)
        self._beats_near: dict[Cell, list[_Beat]] = defaultdict(list)
        """For each cell, the patrollers that strike it or a cell that one might wait on for it."""
        for last in known.sightings:
            if last.piece in PATROLLERS and chart.gap(last.cell, known.player) <= NEAR:
                beat = _beat(chart, last, known.turn - last.turn)
                for cell in chart.around(chart.around(set(beat.cells))):
                    self._beats_near[cell].append(beat)
        self._hunters_near: dict[Cell, tuple[int, ...]] = {}
        self._escapes: dict[tuple[Cell, Moment, int], bool] = {}
        # A hunter moves only while it is shown, so it is wherever it was last seen.
        self.now = Moment(0, tuple(last.cell for last in known.sightings if last.piece == HUNTER))
        self.is_calm = not (self._beats_near or self.now.hunters)
        """True if there is nothing to forecast."""

    def after(self, moment: Moment, player: Cell, *, wary: bool = False) -> Moment | None:
        """Return what follows the player's ending a step on this cell, or None for a strike.

        To be `wary` is to suppose that hunters can cross unseen ground after all.
        """
        chart = self._chart
        if player == chart.treasure:
            return moment
        for beat in self._beats_near.get(player, ()):
            if beat.cells[beat.phase(moment.turns)] - player in self._around:
                return None
        ground, moved = chart.ground if wary else self._hoped_for, []
        for hunter in moment.hunters:
            if hunter - player in self._around:
                return None
            moved.append(hunt(ground, chart.stride, hunter, player))
        return Moment(moment.turns + 1, tuple(moved))

    def hunters_near(self, cells: Collection[Cell]) -> tuple[int, ...]:
        """Return the numbers of the hunters that are now near any of these cells."""
        return tuple(
            number
            for number, hunter in enumerate(self.now.hunters)
            if any(self._chart.gap(hunter, cell) <= HUNTING_RANGE for cell in cells)
        )

    def essentials(self, player: Cell, moment: Moment, guards: tuple[int, ...]) -> Hashable:
        """Return what tells this state from others, so that a search need not try them all.

        A snake matters only if it is near, or is one of the hunters numbered in `guards`.
        """
        if player not in self._hunters_near:
            self._hunters_near[player] = self.hunters_near([player])
        facts = [player]
        for number in self._hunters_near[player] + guards:
            facts.append(moment.hunters[number])
        for beat in self._beats_near.get(player, ()):
            facts.append(beat.phase(moment.turns))
        return tuple(facts)

    def can_escape(self, player: Cell, moment: Moment, turns: int = ESCAPE_TURNS) -> bool:
        """True if a player here can stay alive without counting on unseen ground."""
        chart = self._chart
        if not turns or player == chart.treasure:
            return True
        if not moment.hunters and player not in self._beats_near:
            return True
        key = (player, moment, turns)
        if key not in self._escapes:
            steps = filter(chart.walkable, (player + side for side in (0, *chart.sides)))
            self._escapes[key] = any(
                (after := self.after(moment, to, wary=True))
                and self.can_escape(to, after, turns - 1)
                for to in steps
            )
        return self._escapes[key]

    def is_chased(self, player: Cell, moment: Moment) -> bool:
        """True if a hunter would catch a player who stood still here."""
        for hunter in moment.hunters:
            while (to := hunt(self._hoped_for, self._chart.stride, hunter, player)) != hunter:
                hunter = to
            if hunter - player in self._around:
                return True
        return False


def _beat(chart: Chart, last: Sighting, turns_ago: int) -> _Beat:
    step = heading(chart.stride, last.piece)
    back, front = _lane_end(chart, last.cell, -step), _lane_end(chart, last.cell, step)
    lane = range(back, front + step, step)
    cells = [*lane, *reversed(lane)]
    now = lane.index(last.cell) + turns_ago
    if chart.ground[front] == UNSEEN:
        return _Beat([*cells[now : len(lane)], _GONE], repeats=False)
    if chart.ground[back] == UNSEEN:
        return _Beat([*cells[now:], _GONE], repeats=False)
    now %= len(cells)
    return _Beat(cells[now:] + cells[:now], repeats=True)


def _lane_end(chart: Chart, cell: Cell, step: int) -> Cell:
    """Follow a lane to its end, or to its first unseen cell."""
    while chart.ground[cell] != UNSEEN and chart.ground[cell + step] not in CLOSED_TO_SNAKES:
        cell += step
    return cell
