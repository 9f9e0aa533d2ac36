"""Ignoring keys and clicks that come just after a sudden change on screen.

Such input was meant for what was on screen before, because the player has not yet seen the change.
"""

from collections.abc import Collection

from textual import events

PAUSE_SECONDS = 0.4
"""A key that comes sooner than this after a change was chosen without looking at the screen."""
FIRST_REPEAT_SECONDS = 0.7
"""The longest that a keyboard waits before it repeats a key that is held down."""
NEXT_REPEAT_SECONDS = 0.15
"""The longest that it then waits between repeats."""


class ReadingTime:
    """The short time after a game ends or a new floor appears, in which some input is ignored."""

    def __init__(self, keys: Collection[str], cause: str, began: float) -> None:
        """`keys` are the keys to ignore. `cause` is the key that caused the change on screen."""
        self._keys = keys
        self._cause = cause
        self._ends = began + PAUSE_SECONDS
        self._ends_for_cause = began + FIRST_REPEAT_SECONDS

    def refuses(self, event: events.Key | events.MouseDown) -> bool:
        """Return True if a key or click came too soon, and should be ignored.

        Each refused key extends the reading time a little, so that a key that is held down is
        refused until it is released.
        """
        if isinstance(event, events.MouseDown):
            return event.time < self._ends
        if event.key not in self._keys:
            return False
        # The key that caused the change is refused for longer. The player may still be holding it
        # down, and a keyboard waits a while before it first repeats a key.
        ends = self._ends_for_cause if event.key == self._cause else self._ends
        if event.time >= ends:
            return False
        self._ends = max(self._ends, event.time + NEXT_REPEAT_SECONDS)
        self._ends_for_cause = max(self._ends_for_cause, self._ends)
        return True


def now() -> float:
    """Return the time on the clock that events use."""
    return events.Event().time
