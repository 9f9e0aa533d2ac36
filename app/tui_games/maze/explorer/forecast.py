"""Where the patrollers and hunters that the player has seen will go, by their rules."""

from typing import NamedTuple

from tui_games.maze.explorer.knowledge import UNSEEN, Knowledge
from tui_games.maze.level import HUNTER, PATROLLERS, Cell
from tui_games.maze.position import Sighting
from tui_games.maze.snakes import CLOSED_TO_SNAKES, heading, hunt

NEAR = 10
"""A lane further from the player than this, diagonals included, is left out."""
ESCAPE_TURNS = 8
"""A player who can stay alive for this long has got away."""


class Moment(NamedTuple):
    """The state of the forecast after some moves."""

    turns: int
    """From now. It stops at the horizon, past which patrollers are not forecast."""
    hunters: tuple[Cell, ...]


class Forecast:
    def __init__(self, known: Knowledge, horizon: int) -> None:
        self._chart = chart = known.chart
        self._around = frozenset(chart.neighbourhood)
        self._escapes: dict[tuple[Cell, Moment, int], bool] = {}
        self._known = known
        beats = (self._beat(last) for last in known.sightings if last.piece in PATROLLERS)
        self._beats = [beat for beat in beats if beat]
        self._zones: dict[int, set[Cell]] = {}
        self._horizon = horizon if self._beats else 0
        # A hunter moves only while it is shown, so it is wherever it was last seen.
        self.now = Moment(0, tuple(last.cell for last in known.sightings if last.piece == HUNTER))

    def after(self, moment: Moment, player: Cell) -> Moment | None:
        """Return what follows the player's ending a step on this cell, or None for a strike."""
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
        moved = []
        for hunter in hunters:
            if hunter - player in self._around:
                return None
            moved.append(hunt(chart.ground, chart.stride, hunter, player))
        return Moment(turns, tuple(moved))

    def can_escape(self, player: Cell, moment: Moment, turns: int = ESCAPE_TURNS) -> bool:
        """True if a player here can stay alive without counting on unseen ground."""
        if not turns or player == self._chart.treasure:
            return True
        key = (player, moment, turns)
        if key not in self._escapes:
            steps = filter(
                self._chart.walkable, (player + side for side in (0, *self._chart.sides))
            )
            self._escapes[key] = any(
                (after := self.after(moment, to)) and self.can_escape(to, after, turns - 1)
                for to in steps
            )
        return self._escapes[key]

    def _patrolled(self, turns: int) -> set[Cell]:
        if turns not in self._zones:
            snakes = (beat[turns % len(beat)] for beat in self._beats)
            self._zones[turns] = {snake + offset for snake in snakes for offset in self._around}
        return self._zones[turns]

    def _beat(self, last: Sighting) -> list[Cell]:
        """Return where a patroller is on each turn of one round, from now, if that matters."""
        chart, known = self._chart, self._known
        step = heading(chart.stride, last.piece)
        if chart.gap(last.cell, known.player) > 3 * NEAR:
            return []
        cells = range(self._end(last.cell, -step), self._end(last.cell, step) + step, step)
        if min(chart.gap(cell, known.player) for cell in cells) > NEAR:
            return []
        beat = [*cells, *reversed(cells)]
        now = (cells.index(last.cell) + known.turn - last.turn) % len(beat)
        if last.turn < known.turn and beat[now] in known.visible:
            return []  # It is not there, so its lane is longer than was guessed.
        return beat[now:] + beat[:now]

    def _end(self, cell: Cell, step: int) -> Cell:
        """Follow a lane to its end. One that runs into the dark is taken to end just inside it."""
        ground = self._chart.ground
        while ground[cell] != UNSEEN and ground[cell + step] not in CLOSED_TO_SNAKES:
            cell += step
        return cell
