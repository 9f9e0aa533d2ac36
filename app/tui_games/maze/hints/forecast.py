"""Where the patrollers and hunters that the player has seen will go, by their rules.

About unseen ground the forecast hopes for the best: it stops a hunter, and a patroller that enters
it is gone. A wrong hope teaches the player something, where a wrong fear could last for ever.
"""

from collections import defaultdict
from collections.abc import Collection, Hashable
from typing import NamedTuple

from tui_games.maze.hints.knowledge import UNSEEN, Knowledge, KnownMap, walled_in
from tui_games.maze.level import HUNTER, PATROLLERS, Cell
from tui_games.maze.position import Sighting
from tui_games.maze.snakes import HUNTING_RANGE, hunt, patrol
from tui_games.maze.turn import Situation, step

NEAR = 30
"""A patroller last seen further away than this is left out."""
ESCAPE_TURNS = 12
"""A player who can stay alive for this long has got away."""
HOPEFUL_TURNS = 6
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


class Forecast:
    def __init__(self, known: Knowledge) -> None:
        self._map = known_map = known.map
        self._hoped_for = walled_in(known_map)
        self._around = frozenset(known_map.neighbourhood)
        self._beats_near: dict[Cell, list[_Beat]] = defaultdict(list)
        """For each cell, the patrollers that strike it or a cell that one might wait on for it."""
        # Steering by a glint, it would follow one patroller into the dark again and again.
        lanes = self._hoped_for if known.glint and known.idle > HOPEFUL_TURNS else known_map
        for last in known.sightings:
            if last.cell in known_map.crates:
                continue  # It has moved on since, and the crate was pushed there.
            if last.piece in PATROLLERS and known_map.gap(last.cell, known.player) <= NEAR:
                beat = _beat(lanes, last, known.turn - last.turn)
                for cell in known_map.around(known_map.around(set(beat.cells))):
                    self._beats_near[cell].append(beat)
        self._hunters_near: dict[Cell, tuple[int, ...]] = {}
        self._hunters_after: dict[tuple[Cell, tuple[Cell, ...], bool], tuple[Cell, ...]] = {}
        """Where the hunters go next, or nothing if one strikes."""
        self._escapes: dict[tuple[Cell, Moment, int], bool] = {}
        # A hunter moves only while it is shown, so it is wherever it was last seen.
        self.now = Moment(0, tuple(last.cell for last in known.sightings if last.piece == HUNTER))
        self._hunter_pieces = bytes([HUNTER]) * len(self.now.hunters)
        self.is_calm = not (self._beats_near or self.now.hunters)
        """True if there is nothing to forecast."""

    def after(self, moment: Moment, player: Cell, *, wary: bool = False) -> Moment | None:
        """Return what follows the player's ending a step on this cell, or None for a strike.

        To be `wary` is to suppose that hunters can cross unseen ground after all.
        """
        known_map = self._map
        if player == known_map.treasure:
            return moment
        for beat in self._beats_near.get(player, ()):
            if beat.cells[beat.phase(moment.turns)] - player in self._around:
                return None
        if not moment.hunters:
            return Moment(moment.turns + 1, ())
        key = (player, moment.hunters, wary)
        if key not in self._hunters_after:
            # Arriving on a cell and waiting on it are the same to a snake.
            now = Situation(player, moment.hunters, self._hunter_pieces)
            after = step(known_map if wary else self._hoped_for, now, 0)
            self._hunters_after[key] = after.snakes if after and after.striker is None else ()
        hunters = self._hunters_after[key]
        return Moment(moment.turns + 1, hunters) if hunters else None

    def hunters_near(self, cells: Collection[Cell]) -> tuple[int, ...]:
        """Return the numbers of the hunters that are now near any of these cells."""
        return tuple(
            number
            for number, hunter in enumerate(self.now.hunters)
            if any(self._map.gap(hunter, cell) <= HUNTING_RANGE for cell in cells)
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
        known_map = self._map
        if not turns or player == known_map.treasure:
            return True
        if not moment.hunters and player not in self._beats_near:
            return True
        key = (player, moment, turns)
        if key not in self._escapes:
            steps = filter(known_map.walkable, (player + side for side in (0, *known_map.sides)))
            self._escapes[key] = any(
                (after := self.after(moment, to, wary=True))
                and self.can_escape(to, after, turns - 1)
                for to in steps
            )
        return self._escapes[key]

    def is_chased(self, player: Cell, moment: Moment) -> bool:
        """True if a hunter would catch a player who stood still here."""
        for hunter in moment.hunters:
            while (to := hunt(self._hoped_for, hunter, player)) != hunter:
                hunter = to
            if hunter - player in self._around:
                return True
        return False


def _beat(known_map: KnownMap, last: Sighting, turns_ago: int) -> _Beat:
    """Follow a patroller from where it was last seen, until it repeats or enters unseen ground."""
    cell, piece = last.cell, last.piece
    cells = [cell]
    while known_map.cells[cell] != UNSEEN:
        cell, piece = patrol(known_map, cell, piece)
        if (cell, piece) == (last.cell, last.piece):
            now = turns_ago % len(cells)
            return _Beat(cells[now:] + cells[:now], repeats=True)
        cells.append(cell)
    return _Beat([*cells[turns_ago:], _GONE], repeats=False)
