"""The owner of a descent: what a player can do there, beyond what any maze allows.

A descent is one maze floor after another, each ending at a treasure. Moves, undos and hints all
cost oil, and the game is over when the oil runs out. A floor's `outlook` works out, and remembers,
which of its positions can still be won.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from tui_games.core.moves import Move
from tui_games.core.text import counted
from tui_games.maze.descent import (
    HINT_OIL,
    DescentGame,
    is_short_of_oil,
    why_not_undo,
)
from tui_games.play.help import Help
from tui_games.play.open_game import (
    GAME_OVER,
    action,
)
from tui_games.play.open_run import OpenRun
from tui_games.play.outcomes import Outcome, Refused

NO_WAY = "You can't win this floor from here."
SHORT_OF_OIL = "You have too little oil to win this floor."


class DeadEnd(NamedTuple):
    """The news that the present floor can no longer be won from the present position."""

    reason: str
    undos: int
    """How many undos lead back to a winnable position, or 0 if there is too little oil to win."""

    @property
    def advice(self) -> str:
        if self.undos == 0:
            return ""
        return f"It takes {counted(self.undos, 'undo')} to get back to where you can win."


class OpenDescent(OpenRun[DescentGame]):
    """The owner of a descent: the one object that changes the game and saves it.

    Unlike a single level, a descent has no restart, rewind or shortest way to watch.
    """

    FOG_SWITCH = Help.DESCENT_FOG_SWITCH

    _last_floor_generated = 0
    """The number of the last floor that was generated ahead of time."""

    @property
    def dead_end(self) -> DeadEnd | None:
        """Why the floor can no longer be won, or None unless that is known to be so.

        Telling the player this does not count as help.
        """
        if self.game.over:
            return None
        undos = self._known_undos_needed()
        if undos is None:
            undos = 0  # `look_ahead` has not run yet, so assume that no undo is needed.
        if is_short_of_oil(self.game, undos):
            return DeadEnd(SHORT_OF_OIL, undos=0)
        if undos == 0:
            return None
        if jam := self.jam_warning():
            return DeadEnd(jam, undos)
        return DeadEnd(NO_WAY, undos)

    @property
    def needs_looking_ahead(self) -> bool:
        """True if `dead_end` may change once `look_ahead` has been called."""
        return not self.game.over and self._known_undos_needed() is None

    def _known_undos_needed(self) -> int | None:
        """Return how many undos make the floor winnable, or None until `look_ahead` finds out.

        It is 0 if the floor can be won from the present position.
        """
        run = self.game.state
        return run.outlook.known_undos_back(run.trail())

    def look_ahead(self) -> None:
        """Find out whether the floor can still be won. It may be slow. Any thread may call it."""
        run = self.game.state
        run.outlook.undos_back(run.trail())  # The outlook remembers the answer.

    def toggle_fog(self) -> Outcome:
        descent_has_fog = self.game.rules.fog
        floor_has_fog = self.game.state.floor.fog
        if descent_has_fog and not floor_has_fog:
            return Refused("The lantern has lit this floor, so it has no fog.")
        return super().toggle_fog()

    @action
    def undo(self) -> Outcome:
        if self.game.over:
            return GAME_OVER
        if reason := why_not_undo(self.game.state):
            return Refused(reason)
        return super().undo()

    @action
    def take_hint(self) -> Outcome:
        if self.cannot_move:
            return self._play(Move.WAIT)  # This move is refused, and the refusal says why.
        dead_end = self.dead_end
        if dead_end and dead_end.undos:
            # A hint would cost oil and could only advise undoing, so say that for free.
            return Refused(f"{dead_end.reason} {dead_end.advice}")
        is_new_hint = self.hint is None  # Repeating the hint that is already shown is free.
        would_use_up_the_oil = self.game.state.oil <= HINT_OIL  # That would end the game.
        if is_new_hint and would_use_up_the_oil:
            return Refused(f"A hint costs {HINT_OIL} oil. You do not have enough.")
        return super().take_hint()

    def preparation(self) -> Callable[[], object] | None:
        """Return a job that generates the next floor ahead of time, or None if it is ready."""
        if self._is_next_floor_ready():
            return None
        return partial(self._generate_floor, self.game.state.number + 1)

    def waits_for_next_floor(self, move: Move) -> bool:
        """True if `move` steps on to the treasure before the next floor has been generated."""
        level = self.game.state.floor.level
        # A cell is an index into the flattened map, and a step is an offset to add to it.
        destination = self.game.state.position.player + level.steps[move]
        return destination == level.treasure and not self._is_next_floor_ready()

    def _is_next_floor_ready(self) -> bool:
        return self._last_floor_generated == self.game.state.number + 1

    def _generate_floor(self, number: int) -> None:
        self.game.rules.floor(number)  # This generates the floor, and caches it.
        self._last_floor_generated = number
