"""Where the patrollers and hunters that the player has seen will go, by their rules.

About unseen ground the forecast hopes for the best: it stops a hunter, and a patroller that enters
it is gone. A wrong hope teaches the player something, where a wrong fear could last for ever.
"""

from collections.abc import Collection, Hashable
from typing import NamedTuple

from tui_games.maze.explorer.knowledge import UNSEEN, Knowledge
from tui_games.maze.level import HUNTER, PATROLLERS, WALL, Cell
from tui_games.maze.position import Sighting
from tui_games.maze.snakes import CLOSED_TO_SNAKES, HUNTING_RANGE, heading, hunt

NEAR = 30
"""A patroller last seen further away than this is left out."""
ESCAPE_TURNS = 12
"""A player who can stay alive for this long has got away."""


class Moment(NamedTuple):
    """The state of the forecast after some moves."""

    turns: int
    """From now. It stops at the horizon, past which patrollers are not forecast."""
    hunters: tuple[Cell, ...]


class _Beat(NamedTuple):
    """Where a patroller is on each turn from now."""

    cells: list[Cell]
    repeats: bool

    def at(self, turns: int) -> Cell | None:
        return (
            self.cells[turns % len(self.cells)] if self.repeats or turns < len(self.cells) else None
        )


class _WalledIn(dict[Cell, int]):
    """Known ground, with a wall on every unseen cell."""

    def __init__(self, known: Knowledge) -> None:
        self._ground = known.chart.ground

    def __missing__(self, cell: Cell) -> int:
        piece = self[cell] = WALL if self._ground[cell] == UNSEEN else self._ground[cell]
        return piece


class Forecast:
    def __init__(self, known: Knowledge, horizon: int) -> None:
        self._chart = chart = known.chart
        self._hoped_for = _WalledIn(known)
        self._around = frozenset(chart.neighbourhood)
        beats = (
            self._beat(last, known.turn - last.turn)
            for last in known.sightings
            if last.piece in PATROLLERS and chart.gap(last.cell, known.player) <= NEAR
        )
        self._beats = [beat for beat in beats if beat.cells]
        self._horizon = horizon if self._beats else 0
        self._zones: dict[int, set[Cell]] = {}
        self._escapes: dict[tuple[Cell, Moment, int], bool] = {}
        self._near_lanes = chart.around(
            chart.around({cell for beat in self._beats for cell in beat.cells})
        )
        self._watched: dict[Cell, tuple[int, ...]] = {}
        # A hunter moves only while it is shown, so it is wherever it was last seen.
        self.now = Moment(0, tuple(last.cell for last in known.sightings if last.piece == HUNTER))

    def after(self, moment: Moment, player: Cell, *, wary: bool = False) -> Moment | None:
        """Return what follows the player's ending a step on this cell, or None for a strike.

        To be `wary` is to suppose that hunters can cross unseen ground after all.
        """
        chart = self._chart
        turns, hunters = moment
        if player == chart.treasure:
            return moment
        if turns < self._horizon:
            if player in self._patrolled(turns):
                return None
            turns += 1
        elif not hunters:
            return moment
        ground, moved = chart.ground if wary else self._hoped_for, []
        for hunter in hunters:
            if hunter - player in self._around:
                return None
            moved.append(hunt(ground, chart.stride, hunter, player))
        return Moment(turns, tuple(moved))

    def hunters_near(self, cells: Collection[Cell]) -> tuple[int, ...]:
        """Return the numbers of the hunters that are now within range of any of these cells."""
        return tuple(
            number
            for number, hunter in enumerate(self.now.hunters)
            if any(self._chart.gap(hunter, cell) <= HUNTING_RANGE for cell in cells)
        )

    def essentials(self, player: Cell, moment: Moment, guards: tuple[int, ...]) -> Hashable:
        """Return what tells this state from others, so that a search need not try them all.

        The time matters only near a lane, and a hunter only if it is near or one of the `guards`.
        """
        if player not in self._watched:
            self._watched[player] = self.hunters_near([player])
        hunters = moment.hunters
        return (
            player,
            moment.turns if player in self._near_lanes else 0,
            *[hunters[number] for number in self._watched[player] + guards],
        )

    def can_escape(self, player: Cell, moment: Moment, turns: int = ESCAPE_TURNS) -> bool:
        """True if a player here can stay alive without counting on unseen ground."""
        chart = self._chart
        if not turns or player == chart.treasure or not (self._beats or moment.hunters):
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
        chart = self._chart
        for hunter in moment.hunters:
            while (to := hunt(self._hoped_for, chart.stride, hunter, player)) != hunter:
                hunter = to
            if hunter - player in self._around:
                return True
        return False

    def _patrolled(self, turns: int) -> set[Cell]:
        if turns not in self._zones:
            snakes = (beat.at(turns) for beat in self._beats)
            self._zones[turns] = self._chart.around(filter(None, snakes))
        return self._zones[turns]

    def _beat(self, last: Sighting, turns_ago: int) -> _Beat:
        step = heading(self._chart.stride, last.piece)
        ground = self._chart.ground
        back, front = self._end(last.cell, -step), self._end(last.cell, step)
        lane = range(back, front + step, step)
        cells = [*lane, *reversed(lane)]
        now = lane.index(last.cell) + turns_ago
        if ground[front] == UNSEEN:
            return _Beat(cells[now : len(lane)], repeats=False)
        if ground[back] == UNSEEN:
            return _Beat(cells[now:], repeats=False)
        now %= len(cells)
        return _Beat(cells[now:] + cells[:now], repeats=True)

    def _end(self, cell: Cell, step: int) -> Cell:
        """Follow a lane to its end, or to its first unseen cell."""
        ground = self._chart.ground
        while ground[cell] != UNSEEN and ground[cell + step] not in CLOSED_TO_SNAKES:
            cell += step
        return cell
