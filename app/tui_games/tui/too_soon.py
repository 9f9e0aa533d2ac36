"""Telling a key that answers a change on screen from one that was on its way before the change."""

from collections.abc import Collection

from textual import events

PAUSE_SECONDS = 0.4
"""A key that comes sooner than this after a change was chosen without looking at the screen."""
FIRST_REPEAT_SECONDS = 0.7
"""The longest that a keyboard waits before it repeats a key that is held down."""
NEXT_REPEAT_SECONDS = 0.15
"""The longest that it then waits between repeats."""


class ReadingTime:
    """The moment after an ending or a new floor appears, before the player can have seen it."""

    def __init__(self, keys: Collection[str], cause: str, began: float) -> None:
        """`keys` must wait until it is over. `cause` is the key that brought the change."""
        self._keys = keys
        self._cause = cause
        self._ends = began + PAUSE_SECONDS
        self._ends_for_cause = began + FIRST_REPEAT_SECONDS

    def refuses(self, event: events.Key | events.MouseDown) -> bool:
        """Return whether a key or click came too soon.

        A refused key makes the time a little longer, so that it lasts while a key is held down.
        """
        if isinstance(event, events.MouseDown):
            return event.time < self._ends
        if event.key not in self._keys:
            return False
        # The key that caused the change may still be down, and its first repeat is slow to come.
        ends = self._ends_for_cause if event.key == self._cause else self._ends
        if event.time >= ends:
            return False
        self._ends = max(self._ends, event.time + NEXT_REPEAT_SECONDS)
        self._ends_for_cause = max(self._ends_for_cause, self._ends)
        return True


def now() -> float:
    """Return the time on the clock that events use."""
    return events.Event().time
