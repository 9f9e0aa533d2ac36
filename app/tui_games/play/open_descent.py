"""The owner of a descent: what a player can do there, beyond what any maze allows."""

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
    """A floor of the descent can no longer be won as it stands."""

    reason: str
    undos: int
    """How many lead back to where it can be won, or 0 if the oil is too low for any to help."""

    @property
    def advice(self) -> str:
        if self.undos == 0:
            return ""
        return f"It takes {counted(self.undos, 'undo')} to get back to where you can win."


class OpenDescent(OpenRun[DescentGame]):
    """Undos and hints are paid for in oil. There is no restart, rewind or shortest way to watch."""

    FOG_SWITCH = Help.DESCENT_FOG_SWITCH

    _last_floor_dealt = 0
    """The number of the last floor that was generated ahead of time."""

    @property
    def dead_end(self) -> DeadEnd | None:
        """What to say if the floor is known to be lost. Being told is not help."""
        if self.game.over:
            return None
        undos = self._known_undos_needed()
        if undos is None:
            undos = 0  # Until it is known, the floor is taken to be winnable.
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
        """Return how many undos make the floor winnable, or None until `look_ahead` finds out."""
        run = self.game.state
        return run.outlook.known_undos_back(run.trail())

    def look_ahead(self) -> None:
        """Find out whether the floor can still be won. It may be slow. Any thread may ask."""
        run = self.game.state
        run.outlook.undos_back(run.trail())  # The outlook remembers the answer.

    def toggle_fog(self) -> Outcome:
        if self.game.rules.fog and not self.game.state.floor.fog:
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
            return self._play(Move.WAIT)  # It is refused, with the reason.
        dead_end = self.dead_end
        if dead_end and dead_end.undos:  # The hint would say no more, and would cost oil.
            return Refused(f"{dead_end.reason} {dead_end.advice}")
        if self.hint is None and self.game.state.oil <= HINT_OIL:
            return Refused(f"A hint costs {HINT_OIL} oil. You do not have enough.")
        return super().take_hint()

    def preparation(self) -> Callable[[], object] | None:
        """Return a job that deals the next floor, so that reaching the treasure need not wait."""
        if self._is_next_floor_dealt():
            return None
        return partial(self._deal, self.game.state.number + 1)

    def waits_for_next_floor(self, move: Move) -> bool:
        """True of a step on to the treasure, if the floor below has yet to be dealt."""
        level = self.game.state.floor.level
        destination = self.game.state.position.player + level.steps[move]
        return destination == level.treasure and not self._is_next_floor_dealt()

    def _is_next_floor_dealt(self) -> bool:
        return self._last_floor_dealt == self.game.state.number + 1

    def _deal(self, number: int) -> None:
        self.game.rules.floor(number)  # This generates the floor, and caches it.
        self._last_floor_dealt = number
